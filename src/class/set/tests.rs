use itertools::Itertools;

use super::*;
use crate::class::roster;
use crate::puzzle::generate::PuzzleSpec;
use crate::puzzle::samples::{board, scrambled};
use crate::search::{Control, Limits};

fn made(spec: PuzzleSpec, members: Members) -> Set {
    SetSpec {
        spec,
        members,
        seed: 7,
    }
    .generate(Limits::default(), &Control::default(), |_, _| ())
    .unwrap()
}

fn class(count: usize) -> Members {
    Members::Named(
        (0..count)
            .map(|number| format!("Student {number}"))
            .collect(),
    )
}

#[test]
fn a_classs_set_is_fair_and_a_late_joiner_changes_nobodys_puzzle() {
    let set = made(board(8, 8, 2, 9), class(12));
    assert!(set.warnings.is_empty() && set.entries.iter().all(|entry| entry.solution.len() == 9));
    let (least, most) = set
        .entries
        .iter()
        .map(|entry| entry.counters[0].unwrap().expanded)
        .minmax()
        .into_option()
        .unwrap();
    assert!(2 * most <= 3 * least, "{least} to {most}");
    let later = made(
        board(8, 8, 2, 9),
        Members::Named(vec!["Newcomer".to_owned(), "student  5".to_owned()]),
    );
    assert_eq!(later.entries[1].puzzle.body, set.entries[5].puzzle.body);
}

#[test]
fn numbered_puzzles_rise_and_differ_even_when_turned() {
    let set = made(
        board(6, 6, 2, 3),
        Members::Numbered {
            count: 3,
            last_moves: Some(7),
        },
    );
    assert_eq!(
        set.entries
            .iter()
            .map(|entry| (entry.stem.as_str(), entry.solution.len()))
            .collect_vec(),
        [("puzzle-01", 3), ("puzzle-02", 5), ("puzzle-03", 7)]
    );
    // Every single turn is the image of any other.
    assert_eq!(scrambled("eq+").shape(), scrambled("lon0-").shape());
    assert_ne!(scrambled("eq+ eq+").shape(), scrambled("eq+ lon0+").shape());
    let spec = SetSpec {
        spec: PuzzleSpec::Globe {
            moves: 1,
            unique: false,
        },
        members: Members::Numbered {
            count: 2,
            last_moves: None,
        },
        seed: 1,
    };
    assert!(
        spec.generate(Limits::default(), &Control::default(), |_, _| ())
            .unwrap_err()
            .to_string()
            .contains("only 1 different")
    );
    let [one, turned, other] = ["A.#\n..*", ".A\n..\n*#", "A#.\n..*"]
        .map(|grid| crate::format::parse(grid.as_bytes()).unwrap().shape());
    assert!(one == turned && one != other);
}

#[test]
fn rosters_load_as_spreadsheets_save_them() {
    for text in [
        "Red Fox\nGrey Owl\n",
        "Name\n\"Red Fox\"\n\n Grey  Owl \n,\n",
        "Class 7b\nID;Surname;First name;Email\n1;Fox;Red;r@x\n2;Owl;Grey;g@x\n",
        "sep=|\nStudent|ID\n    Points Possible|\nRed Fox|1\nGrey Owl|2\n",
        "```csv\nRed Fox\n---\nGrey Owl\n```\n",
        "17\tRed\tFox\n18\tGrey\tOwl\n",
    ] {
        assert_eq!(
            roster::parse(text).unwrap(),
            ["Red Fox", "Grey Owl"],
            "{text}"
        );
    }
    assert_eq!(
        roster::parse("Student,ID\n\"Fox, Red\",1\n").unwrap(),
        ["Fox, Red"]
    );
    assert_eq!(
        roster::parse("علی\u{200c}رضا\u{200b}\n").unwrap(),
        ["علی\u{200c}رضا"]
    );
    assert!(
        roster::parse("Red Fox\nGrey Owl\n\nred fox\n")
            .unwrap_err()
            .to_string()
            .starts_with("line 4: `red fox` is on line 1")
    );
}
