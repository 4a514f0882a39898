use itertools::Itertools;

use super::*;
use crate::class::roster::Roster;
use crate::format::Format;
use crate::puzzle::Body;
use crate::puzzle::generate::PuzzleSpec;
use crate::puzzle::samples::{board, scrambled};
use crate::search::{Control, Limits};

fn made(spec: PuzzleSpec, members: Members) -> Set {
    SetSpec {
        spec,
        members,
        seed: 7,
    }
    .generate(
        Vec::new(),
        Limits::default(),
        &Control::default(),
        |_, _| (),
    )
    .unwrap()
}

fn class(numbers: impl Iterator<Item = usize>) -> Members {
    Members::Named(
        Roster::parse(
            &format!(
                "Name,ID\n{}",
                numbers
                    .map(|number| format!("Red Fox,{}", 100 + number))
                    .join("\n")
            ),
            &[],
        )
        .unwrap(),
    )
}

fn names(text: &str) -> Vec<String> {
    Roster::parse(text, &[])
        .unwrap()
        .students
        .into_iter()
        .map(|student| student.name)
        .collect()
}

#[test]
fn a_classs_set_is_fair_and_has_no_puzzle_twice() {
    let set = made(board(8, 8, 2, 9), class(0..12));
    assert!(set.warnings.is_empty() && set.entries.iter().all(|entry| entry.solution.len() == 9));
    let (least, most) = set
        .entries
        .iter()
        .map(|entry| entry.counters[0].unwrap().expanded)
        .minmax()
        .into_option()
        .unwrap();
    assert!(2 * most <= 3 * least, "{least} to {most}");
    assert!(
        set.entries
            .iter()
            .map(|entry| entry.puzzle.shape())
            .all_unique()
    );
}

/// Makes a set in a folder, as `generate --force` does, and gives each student's puzzle.
fn saved(folder: &std::path::Path, members: Members, seed: u64) -> Vec<Body> {
    let reserved = folder::SetFolder::reserve(folder, true).unwrap();
    let earlier = reserved.earlier(&members, Some(seed)).unwrap();
    let mut set = SetSpec {
        spec: board(6, 6, 2, 5),
        members,
        seed,
    }
    .generate(earlier, Limits::default(), &Control::default(), |_, _| ())
    .unwrap();
    reserved
        .write(&mut set, Format::Ron, Vec::new(), &Control::default())
        .unwrap();
    set.entries
        .into_iter()
        .map(|entry| entry.puzzle.body)
        .collect()
}

#[test]
fn a_late_joiner_changes_nobodys_puzzle_whatever_the_seed() {
    let folder = tempfile::tempdir().unwrap();
    let set = folder.path().join("set");
    let first = saved(&set, class(1..4), 1);
    assert_eq!(saved(&set, class(0..4), 2)[1..], first);
}

#[test]
fn a_student_who_leaves_and_returns_has_the_same_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let set = folder.path().join("set");
    let first = saved(&set, class(1..4), 1);
    saved(&set, class(2..5), 2);
    saved(&set, class(2..6), 3);
    assert_eq!(saved(&set, class(1..6), 4)[..3], first);
}

#[test]
fn a_roster_in_another_script_reads_in_the_encoding_that_excel_gives_it() {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1253};
    for (encoding, list) in [
        (WINDOWS_1251, "Иван Петров\nМария Сидорова\nОльга Кузнецова"),
        (
            WINDOWS_1253,
            "Γιώργος Παπαδόπουλος\nΜαρία Νικολάου\nΕλένη Γεωργίου",
        ),
        (
            WINDOWS_1250,
            "Łukasz Wiśniewski\nMałgorzata Dąbrowska\nPaweł Woźniak",
        ),
        (GBK, "王小明\n张伟\n李娜\n刘洋\n陈静"),
        (SHIFT_JIS, "山田 太郎\n鈴木 さくら\n佐藤 ひろし"),
    ] {
        assert_eq!(
            names(&crate::format::text::decode(&encoding.encode(list).0).unwrap()).join("\n"),
            list
        );
    }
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
        spec.generate(
            Vec::new(),
            Limits::default(),
            &Control::default(),
            |_, _| ()
        )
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
    assert_eq!(
        Roster::parse("Name,ID\nRed Fox,101.0", &[])
            .unwrap()
            .students[0]
            .label(),
        "Red Fox (101)"
    );
    for text in [
        "Red Fox\nGrey Owl\n",
        "Name\n\"Red Fox\"\n\n Grey  Owl \n,\n",
        "Class 7b\nID;Surname;First name;Email\n1;Fox;Red;r@x\n2;Owl;Grey;g@x\n",
        "sep=|\nStudent|ID\n    Points Possible|\nRed Fox|1\nGrey Owl|2\n",
        "```csv\nRed Fox\n---\nGrey Owl\n```\n",
        "17\tRed\tFox\n18\tGrey\tOwl\n",
    ] {
        assert_eq!(names(text), ["Red Fox", "Grey Owl"], "{text}");
    }
    assert_eq!(names("Student,ID\n\"Fox, Red\",1\n"), ["Fox, Red"]);
    assert_eq!(names("علی\u{200c}رضا\u{200b}\n"), ["علی\u{200c}رضا"]);
    assert!(
        Roster::parse("Red Fox\nGrey Owl\n\nred fox\n", &[])
            .unwrap_err()
            .to_string()
            .starts_with("line 4: `red fox` is on line 1")
    );
}
