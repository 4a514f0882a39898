//! Any puzzle comes back from its formats, and no damaged file makes a reader panic.

use proptest::prelude::*;
use rand::SeedableRng;

use super::tests::{BOARD, GLOBE, GRID, MARBLE, dump, dump_stream, read, wrap_dump};
use super::*;
use crate::globe::{Globe, Place, generate};
use crate::puzzle::Body;
use crate::search::tests::seeded;
use crate::slide::testing::boards;

/// Random globes, including some that cannot be solved and some with odd ids.
fn globes() -> impl Strategy<Value = Globe> {
    (
        any::<u64>(),
        0..30_usize,
        prop::option::of(prop::collection::vec("(?s).{0,6}", 30)),
    )
        .prop_map(|(seed, swap, ids)| {
            let places: Vec<Place> = Place::all().collect();
            let globe = Globe::new(
                generate::uniform(&mut rand_chacha::ChaCha8Rng::seed_from_u64(seed))
                    .swapped(places[0], places[swap]),
            );
            Globe {
                ids: ids.map_or(globe.ids, Into::into),
                ..globe
            }
        })
}

fn damaged(mut bytes: Vec<u8>, harms: Vec<(prop::sample::Index, u8, u8)>) -> Vec<u8> {
    for (place, harm, byte) in harms {
        let at = place.index(bytes.len() + 1);
        let end = bytes.len().min(at + usize::from(byte % 12));
        let patch = match harm % 5 {
            0 => Vec::new(),
            1 => vec![byte],
            2 => bytes[at..end].repeat(3),
            3 => [
                "\"",
                "(",
                ")",
                "/*",
                "r#",
                "\\",
                "\n",
                "é",
                "99999999999999999999",
                "-1",
                "#",
                "!",
            ][usize::from(byte % 12)]
            .into(),
            _ => return bytes[..at].to_vec(),
        };
        bytes.splice(at..end, patch);
    }
    bytes
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_puzzle_survives_saving_and_loading(
        body in prop_oneof![boards().prop_map(Body::from), globes().prop_map(Body::from)],
        name in "(?s).{0,12}",
        notes in "(?s)(.|\r|\"|Tile\\(|\n#\\.\\*A){0,12}",
    ) {
        let puzzle = Puzzle { name, notes, body };
        prop_assert_eq!(&read(&write(&puzzle, Format::Ron).unwrap()), &puzzle);
        for text in [Format::Marble, Format::Grid]
            .into_iter()
            .filter_map(|format| write(&puzzle, format).ok())
        {
            // A grid keeps the meaning, though not the order of the targets.
            let again = read(&text);
            prop_assert_eq!(again.start(), puzzle.start());
            prop_assert!(
                [Format::Marble, Format::Grid]
                    .iter()
                    .any(|&format| write(&again, format).as_ref() == Ok(&text))
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_damaged_file_is_refused_or_is_a_sound_puzzle(
        sample in 0..6_usize,
        harms in prop::collection::vec(any::<(prop::sample::Index, u8, u8)>(), 1..4),
    ) {
        let bytes = match [BOARD, GLOBE, MARBLE, GRID, &dump()].get(sample) {
            Some(text) => damaged(text.as_bytes().to_vec(), harms),
            // Damage the bytes before the checksum is made, so that the damage reaches the stream's
            // reader.
            None => wrap_dump(&damaged(dump_stream(), harms), 200).into_bytes(),
        };
        if let Ok(puzzle) = parse(&bytes) {
            prop_assert_eq!(read(&write(&puzzle, Format::Ron).unwrap()), puzzle);
        }
    }
}
