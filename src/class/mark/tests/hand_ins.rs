//! Whose answer to which puzzle each file is.

use itertools::Itertools;

use super::{marked, try_marking};
use crate::check::verdict::Verdict;
use crate::class::mark::matching::Fate;
use crate::class::mark::*;
use crate::format::{self, Format};
use crate::puzzle::samples::scrambled;
use crate::search::{Control, Limits};

#[test]
fn a_course_sites_folders_are_marked_whatever_is_in_them() {
    let huge = vec![b'x'; 5 << 20];
    let (marks, lines) = marked(&[
        ("set/puzzle-1.txt", b"A.*\n..."),
        ("set/puzzle-10.txt", b"A..\n..*"),
        (
            "answers/Red Fox_4411_assignsubmission_file_/out/Puzzle-01_bfs.txt",
            b"\x1b[32mright\x1b[0m",
        ),
        (
            "answers/Red Fox_4411_assignsubmission_file_/puzzle-10.py",
            b"print('down')",
        ),
        (
            "answers/Red Fox_4411_assignsubmission_file_/q10.txt",
            b"right left down right",
        ),
        ("answers/greyowl_551_9001_puzzle-1.txt", b"down"),
        (
            "answers/greyowl_551_9002_puzzle-10.txt",
            b"\x00\x01\x02\x03binary",
        ),
        ("answers/=hare/puzzle-1.txt", b""),
        ("answers/=hare/puzzle-10.txt", &huge),
        ("answers/mole/.DS_Store", b"x"),
    ]);
    assert_eq!(
        lines,
        [
            "=hare: unreadable, unreadable",
            "greyowl: wrong, unreadable",
            "mole: missing, missing",
            "Red Fox: optimal, valid +2"
        ]
    );
    let csv = marks.render(MarkStyle::Csv, Points::new(1.0, None).unwrap());
    assert!(
        csv.starts_with(
            "student,puzzle-1,puzzle-10,optimal,valid,out_of,under_a_reading,id,late,score\n'=hare,"
        ),
        "{csv}"
    );
}

#[test]
fn one_reading_must_serve_all_of_a_students_answers() {
    let [one, two] =
        ["eq+", "eq- eq-"].map(|turns| format::write(&scrambled(turns), Format::Marble).unwrap());
    let (_, lines) = marked(&[
        ("set/one.mb", one.as_bytes()),
        ("set/two.mb", two.as_bytes()),
        ("answers/steady/one.txt", b"equator clockwise"),
        (
            "answers/steady/two.txt",
            b"equator anticlockwise, equator anticlockwise",
        ),
        ("answers/wavering/one.txt", b"equator clockwise"),
        (
            "answers/wavering/two.txt",
            b"equator clockwise, equator clockwise",
        ),
    ]);
    assert_eq!(lines[0], "steady: optimal*, optimal*");
    assert_eq!(
        (
            lines[1].matches("optimal*").count(),
            lines[1].matches("wrong*").count()
        ),
        (1, 1)
    );
}

#[test]
fn with_a_puzzle_each_a_file_for_each_student_will_do() {
    let (marks, lines) = marked(&[
        ("set/Red Fox.txt", b"A.*\n..."),
        ("set/Grey Owl.txt", b"A..\n*.."),
        ("set/Brown Hare.txt", b"A..\n..*"),
        ("answers/red_fox.txt", b"right"),
        ("answers/owlgrey_551_9001_output.txt", b"right down"),
        ("answers/stranger.txt", b"right"),
    ]);
    assert_eq!(
        lines,
        [
            "Brown Hare: unreadable",
            "Grey Owl: wrong",
            "Red Fox: optimal"
        ]
    );
    assert_eq!(
        marks.unmatched().map(|(file, _)| file).collect_vec(),
        ["stranger.txt"]
    );
    let folder = tempfile::tempdir().unwrap();
    marks.write_notes(folder.path(), false).unwrap();
    assert!(
        std::fs::read_to_string(folder.path().join("Grey Owl.txt"))
            .unwrap()
            .contains("The last move is missing")
    );
    marks.write_notes(folder.path(), false).unwrap();
    let answer = folder.path().join("Red Fox.txt");
    std::fs::write(&answer, "right").unwrap();
    assert!(
        marks
            .write_notes(folder.path(), false)
            .unwrap_err()
            .to_string()
            .contains("not a note as it was written")
    );
    assert_eq!(std::fs::read_to_string(answer).unwrap(), "right");
}

#[test]
fn every_file_has_a_fate_and_nobody_with_an_answer_is_missing() {
    use rand::{RngExt, SeedableRng};
    let random = &mut rand_chacha::ChaCha8Rng::seed_from_u64(3);
    let styles = [
        "fox@_1@_50#_%.txt",
        "Red Fox@_2@_assignsubmission_file_/%.txt",
        "Work_user@_attempt_2026-01-0#-10-00-00_%.txt",
        "Owl@/%.txt",
    ];
    for style in styles.iter().cycle().take(40) {
        let name = |_| {
            style
                .replace('@', &random.random_range(1..4).to_string())
                .replace('#', &random.random_range(1..4).to_string())
                .replace('%', ["one", "two", "other"][random.random_range(0..3)])
        };
        let names = (0..6)
            .map(name)
            .unique()
            .map(|name| format!("answers/{name}"))
            .collect_vec();
        let files = names
            .iter()
            .map(|name| (name.as_str(), &b"right"[..]))
            .chain([("set/one.txt", &b"A.*"[..]), ("set/two.txt", b"A..*")]);
        let (marks, _) = marked(&files.collect_vec());
        assert_eq!(marks.files.len(), names.len());
        for (file, fate) in &marks.files {
            let is_placed = matches!(fate, Fate::Marked | Fate::Replaced);
            assert_eq!(is_placed, !file.ends_with("other.txt"), "{file}: {fate:?}");
            assert!(
                is_placed || marks.unmatched().any(|(listed, _)| listed == file),
                "{file}: {fate:?}"
            );
        }
        let count = |verdict| {
            marks
                .rows
                .iter()
                .map(|row| row.count(verdict) as usize)
                .sum::<usize>()
        };
        assert_eq!(
            count(Verdict::Optimal),
            marks
                .files
                .iter()
                .filter(|(_, fate)| *fate == Fate::Marked)
                .count(),
            "{names:?}"
        );
    }
}

#[test]
fn a_decision_holds_for_a_file_and_not_for_another_of_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    };
    // These files are too large to be read.
    let hand_in = |byte: u8| {
        write("answers/scan.pdf", &vec![byte; 5 << 20]);
        write("answers/Red Fox.pdf", &vec![byte; 5 << 20]);
    };
    write("set/Red Fox.txt", b"A.*");
    let request = MarkRequest {
        set: folder.path().join("set"),
        hand_ins: folder.path().join("answers"),
        roster: None,
        must_turn: None,
        maps: Default::default(),
        algorithms: Vec::new(),
        limits: Limits::default(),
    };
    let mark = || request.mark(&Control::default(), |_| ()).unwrap();
    let outcome = |marks: Marks| {
        (
            marks.unmatched().count(),
            marks.rows[0].marks[0].checked.verdict,
        )
    };
    hand_in(1);
    let first = mark();
    let set_aside = Decision::Give {
        path: "scan.pdf".to_owned(),
        checksum: first.previews["scan.pdf"].checksum,
        to: Assignment::NoAnswer,
    };
    let valid = Decision::Judge {
        answer: first.rows[0].marks[0].key.clone(),
        verdict: Some(Verdict::Valid),
    };
    for decision in [set_aside, valid] {
        decision.save(&request.set).unwrap();
    }
    assert_eq!(outcome(mark()), (0, Verdict::Valid));
    hand_in(2);
    assert_eq!(outcome(mark()), (1, Verdict::Unreadable));
}

#[test]
fn a_download_without_any_hand_in_is_refused() {
    for litter in [
        "answers/.DS_Store",
        "answers/Red Fox/.DS_Store",
        "answers/__MACOSX/x",
        "answers/index.html",
        "answers/submission_metadata.yml",
    ] {
        let files = [("set/Red Fox.txt", &b"A.*"[..]), (litter, b"{}")];
        let why = try_marking(&files, None).err().unwrap().to_string();
        assert!(why.contains("no hand-in"), "{litter}: {why}");
    }
}

#[test]
fn a_later_file_that_is_no_text_replaces_no_text() {
    for (earlier, later) in [
        ("fox_1_501_hw", "fox_1_502_hw"),
        (
            "W_fox_attempt_2026-02-01-10-00-00_hw",
            "W_fox_attempt_2026-02-02-10-00-00_hw",
        ),
        (
            "1-5 - fox - Feb 3, 2026 215 PM/hw",
            "1-5 - fox - Feb 4, 2026 215 PM/hw",
        ),
    ] {
        for (first, second, verdict) in [
            (("txt", "right"), ("pdf", "%PDF"), "optimal"),
            (("txt", "right"), ("txt", ""), "optimal"),
            (("txt", "down"), ("pdf", "%PDF"), "unreadable"),
            (("pdf", "%PDF"), ("txt", "down"), "wrong"),
            (("txt", "right"), ("md", "down"), "wrong"),
        ] {
            let (_, lines) = marked(&[
                ("set/one.txt", b"A.*\n..."),
                (
                    &format!("answers/{earlier}.{}", first.0),
                    first.1.as_bytes(),
                ),
                (
                    &format!("answers/{later}.{}", second.0),
                    second.1.as_bytes(),
                ),
            ]);
            assert_eq!(
                lines,
                [format!("fox: {verdict}")],
                "{later} {first:?} {second:?}"
            );
        }
    }
}

#[test]
fn an_exact_spelling_of_a_puzzles_name_wins_over_a_loosened_one() {
    for second_attempt in ["Maze-2-1", "maze-2-1", "Maze-2 (1)"] {
        let (_, lines) = marked(&[
            ("set/Maze-2.txt", b"A.*\n..."),
            ("set/Maze2-1.txt", b"A..\n*.."),
            ("answers/fox_1_501_Maze2-1.txt", b"down"),
            (&format!("answers/fox_1_503_{second_attempt}.txt"), b"right"),
            ("answers/owl_2_504_Maze-2.txt", b"down"),
            ("answers/owl_2_505_Maze-2-1.txt", b"right"),
            ("answers/owl_2_506_maze_2_1.txt", b"down"),
        ]);
        assert_eq!(
            lines,
            ["fox: optimal, optimal", "owl: optimal, optimal"],
            "{second_attempt}"
        );
    }
}

#[test]
fn an_answer_typed_as_preformatted_text_is_read_as_it_is_shown() {
    let typed = "<pre>right<br>down</pre>";
    for (name, page) in [
        (
            "fox_1_text.html",
            format!("<h1>Week 2: Up Fox</h1><div>{typed}</div>"),
        ),
        (
            "fox_1_assignsubmission_onlinetext/onlinetext.html",
            typed.to_owned(),
        ),
        (
            "W_fox_attempt_2026-02-01-10-00-00.txt",
            format!("Name: fox (fox)\nSubmission Field:\n{typed}\nComments:\nnone"),
        ),
    ] {
        let answer = format!("answers/{name}");
        let (_, lines) = marked(&[("set/one.txt", b"A..\n..*"), (&answer, page.as_bytes())]);
        assert_eq!(lines, ["fox: optimal"], "{name}");
    }
}
