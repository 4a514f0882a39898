use std::path::Path;

use itertools::Itertools;

use super::*;
use crate::class::roster::Roster;
use crate::format::{self, Format};
use crate::puzzle::Body;
use crate::puzzle::generate::PuzzleSpec;
use crate::puzzle::samples::{board, scrambled};
use crate::search::{Control, Limits};

fn request(order: Order, members: Members, seed: u64) -> SetRequest {
    SetRequest {
        given: Vec::new(),
        order,
        members,
        seed: Some(seed),
        format: None,
        must_turn: None,
    }
}

fn made(request: SetRequest, existing: Option<&ExistingSet>) -> Result<Set, String> {
    let plan = request.plan(existing).map_err(|why| why.to_string())?;
    let made = plan.make(Limits::default(), &Control::default(), |_, _| ());
    made.map_err(|why| why.to_string())
}

/// A class of namesakes, whose ids are these numbers plus 100.
fn class(numbers: impl Iterator<Item = usize>) -> Members {
    let mut rows = numbers.map(|number| format!("Red Fox,{}", 100 + number));
    let roster = Roster::parse(&format!("Name,ID\n{}", rows.join("\n")), &[]);
    Members::Named(Box::new(roster.unwrap()))
}

fn small_boards() -> Order {
    Order::of(board(6, 6, 2, 5), None)
}

/// Makes a set in a folder, as `generate --force` does, and gives the puzzles as their files hold
/// them.
fn saved(path: &Path, request: SetRequest) -> Result<Vec<Body>, String> {
    let control = &Control::default();
    let reserved = SetFolder::reserve(path, true).unwrap();
    let mut set = made(request, ExistingSet::open(path, control).unwrap().as_ref())?;
    let documents = folder::Documents {
        files: Vec::new(),
        paper: "a4".to_owned(),
        warnings: Vec::new(),
    };
    (reserved.write(&mut set, documents, control)).map_err(|why| why.to_string())?;
    let read = |entry: &Entry| format::read(path.join(&entry.file)).unwrap().body;
    Ok(set.entries.iter().map(read).collect())
}

#[test]
fn a_seed_gives_the_same_set_with_any_number_of_threads() {
    // So few globes of four turns differ that workers often draw the same one.
    let globes = PuzzleSpec::Globe {
        moves: 4,
        unique: false,
    };
    for spec in [globes, board(6, 6, 2, 5)] {
        let with_threads = |threads| {
            let request = request(Order::of(spec, None), class(0..12), 3);
            let limits = Limits::default().with_threads(threads).with_memory(3 << 30);
            let set = request
                .plan(None)
                .unwrap()
                .make(limits, &Control::default(), |_, _| ());
            let entries = set.unwrap().entries.into_iter();
            entries
                .map(|entry| {
                    (
                        entry.puzzle.body,
                        entry.solution,
                        entry.counters,
                        entry.is_only,
                    )
                })
                .collect_vec()
        };
        assert_eq!(with_threads(1), with_threads(4));
    }
}

#[test]
fn a_classs_set_is_fair_and_has_no_puzzle_twice() {
    let order = Order::of(board(8, 8, 2, 9), None);
    let set = made(request(order, class(0..12), 7), None).unwrap();
    assert!(set.warnings.is_empty() && set.entries.iter().all(|entry| entry.solution.len() == 9));
    let efforts = set
        .entries
        .iter()
        .map(|entry| entry.counters[0].unwrap().expanded);
    let (least, most) = efforts.minmax().into_option().unwrap();
    assert!(2 * most <= 3 * least, "{least} to {most}");
    assert!(
        set.entries
            .iter()
            .map(|entry| entry.puzzle.shape())
            .all_unique()
    );
}

#[test]
fn another_seed_changes_nobodys_puzzle_whoever_joins_leaves_or_returns() {
    let folder = tempfile::tempdir().unwrap();
    let set = folder.path().join("set");
    let save = |numbers, seed| saved(&set, request(small_boards(), class(numbers), seed)).unwrap();
    let first = save(1..4, 1);
    assert_eq!(save(1..4, 2), first);
    let grown = save(0..4, 3);
    assert_eq!(grown[1..], first);
    assert_eq!(save(0..4, 4), grown);
    assert_eq!(save(2..3, 5), first[1..2]);
    save(7..9, 6);
    assert_eq!(save(0..6, 7)[..4], grown);
}

#[test]
fn a_student_whose_id_has_changed_is_not_given_another_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let save = |id: &str| {
        let roster = Roster::parse(&format!("Name,ID\nRed Fox,101\nGrey Owl,{id}"), &[]).unwrap();
        let members = Members::Named(Box::new(roster));
        saved(
            &folder.path().join("set"),
            request(small_boards(), members, 1),
        )
    };
    let first = save("102").unwrap();
    assert!(save("202").unwrap_err().contains("same student"));
    assert_eq!(save("").unwrap(), first);
    assert_eq!(save("202").unwrap(), first);
}

#[test]
fn numbered_puzzles_are_kept_when_there_are_fewer_and_then_more() {
    let folder = tempfile::tempdir().unwrap();
    let set = folder.path().join("set");
    let save = |count, seed| {
        saved(
            &set,
            request(small_boards(), Members::Numbered(count), seed),
        )
        .unwrap()
    };
    let first = save(3, 1);
    assert_eq!(save(2, 2), first[..2]);
    assert_eq!(save(4, 3)[..3], first);
}

#[test]
fn a_rising_set_that_grows_never_falls() {
    let folder = tempfile::tempdir().unwrap();
    let order = || Order::of(board(6, 6, 2, 3), Some(7));
    saved(folder.path(), request(order(), Members::Numbered(3), 1)).unwrap();
    let existing = ExistingSet::open(folder.path(), &Control::default()).unwrap();
    let set = made(request(order(), Members::Numbered(5), 1), existing.as_ref()).unwrap();
    let optima = set.entries.iter().map(|entry| entry.solution.len());
    assert_eq!(optima.collect_vec(), [3, 5, 7, 7, 7]);
}

#[test]
fn a_name_that_is_taken_as_a_title_is_warned_of() {
    let warnings = |text: &str| {
        let members = Members::Named(Box::new(Roster::parse(text, &[]).unwrap()));
        made(request(small_boards(), members, 1), None)
            .unwrap()
            .warnings
            .join(" ")
    };
    assert!(warnings("Red Fox\nGrey Owl,102\nBrown Hare,103").contains("`Red Fox` on line 1"));
    assert!(!warnings("Week 3\nGrey Owl,102\nBrown Hare,103").contains("title"));
}

#[test]
fn a_reused_row_number_or_an_added_initial_moves_no_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let update = |set: &str, roster: &str| {
        let members = Members::Named(Box::new(Roster::parse(roster, &[]).unwrap()));
        saved(
            &folder.path().join(set),
            request(small_boards(), members, 1),
        )
    };
    let first = update("rows", "ID,Name\n1,Red Fox\n2,Grey Owl").unwrap();
    let second = update("rows", "ID,Name\n1,Red Vixen\n2,Brown Hare").unwrap();
    assert!(second[0] == first[0] && second[1] != first[1]);
    let third = update("rows", "ID,Name\n1,Red Vixen\n2,Grey Owl\n3,Brown Hare").unwrap();
    assert_eq!(third, [&first[..], &second[1..]].concat());

    update("names", "Red Fox\nGrey Owl").unwrap();
    let why = update("names", "Red M. Fox\nGrey Owl").unwrap_err();
    assert!(why.contains("now has Red M. Fox instead"), "{why}");
}

#[test]
fn an_order_of_another_difficulty_is_refused_with_the_recorded_one() {
    let folder = tempfile::tempdir().unwrap();
    let set = folder.path().join("set");
    let same = || request(small_boards(), class(0..2), 1);
    let first = saved(&set, same()).unwrap();
    let specs = [
        board(6, 6, 2, 6),
        board(7, 6, 2, 5),
        board(6, 6, 3, 5),
        PuzzleSpec::RandomGlobe,
    ];
    let other_orders = specs.map(|spec| request(Order::of(spec, None), class(0..3), 1));
    let mut other_rule = same();
    other_rule.must_turn = Some(true);
    let for_everybody = request(small_boards(), Members::Numbered(2), 1);
    for other in other_orders.into_iter().chain([other_rule, for_everybody]) {
        let why = saved(&set, other).unwrap_err();
        assert!(
            why.contains("slide --size 6x6 --tokens 2 --moves 5 --seed 1"),
            "{why}"
        );
    }
    assert_eq!(saved(&set, same()).unwrap(), first);
}

#[test]
fn another_format_holds_the_same_puzzles_or_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, tokens, format| {
        let mut request = request(Order::of(board(6, 6, tokens, 5), None), class(0..3), 1);
        request.format = Some(format);
        saved(&folder.path().join(name), request)
    };
    let first = save("plain", 2, Format::Ron).unwrap();
    assert_eq!(save("plain", 2, Format::Grid).unwrap(), first);
    assert!(
        save("plain", 2, Format::Droids)
            .unwrap_err()
            .contains("must turn")
    );
    assert_eq!(save("plain", 2, Format::Ron).unwrap(), first);

    let dumps = save("turning", 3, Format::Droids).unwrap();
    assert_eq!(save("turning", 3, Format::Ron).unwrap(), dumps);
    assert_eq!(save("turning", 3, Format::Droids).unwrap(), dumps);

    let owned = save("owned", 3, Format::Ron).unwrap();
    assert!(
        save("owned", 3, Format::Grid)
            .unwrap_err()
            .contains("cannot hold")
    );
    assert_eq!(save("owned", 3, Format::Ron).unwrap(), owned);
}

#[test]
fn numbered_puzzles_rise_and_differ_even_when_turned() {
    let rising = Order::of(board(6, 6, 2, 3), Some(7));
    let set = made(request(rising, Members::Numbered(3), 7), None).unwrap();
    let described = |entry: &Entry| format!("{} {}", entry.file, entry.solution.len());
    assert_eq!(
        set.entries
            .iter()
            .map(described)
            .join(", ")
            .replace("for-students/", ""),
        "puzzle-01.ron 3, puzzle-02.ron 5, puzzle-03.ron 7"
    );
    // Every single turn is the image of any other.
    assert_eq!(scrambled("eq+").shape(), scrambled("lon0-").shape());
    assert_ne!(scrambled("eq+ eq+").shape(), scrambled("eq+ lon0+").shape());
    let one_turn = Order::of(
        PuzzleSpec::Globe {
            moves: 1,
            unique: false,
        },
        None,
    );
    let why = made(request(one_turn, Members::Numbered(2), 1), None).unwrap_err();
    assert!(why.contains("only 1 different"));
    let [one, turned, other] = ["A.#\n..*", ".A\n..\n*#", "A#.\n..*"]
        .map(|grid| format::parse(grid.as_bytes()).unwrap().shape());
    assert!(one == turned && one != other);
}

#[test]
fn a_set_without_a_recorded_order_shows_it_in_its_optima() {
    let globe = scrambled("eq+");
    let shown = |optima: &[u32], is_personal| {
        Order::shown_by(&globe, optima, is_personal)
            .unwrap()
            .as_flags()
    };
    assert_eq!(shown(&[8, 8, 8], true), "globe --moves 8");
    assert_eq!(shown(&[9, 8, 8], true), "globe --moves 8");
    assert_eq!(shown(&[4, 6, 8], false), "globe --moves 4..8");
    assert_eq!(shown(&[25, 24, 26], true), "globe --random");
}
