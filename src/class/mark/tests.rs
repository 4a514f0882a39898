use std::path::Path;

use itertools::Itertools;

use super::*;
use crate::class::mark;
use crate::format::{self, Format};
use crate::puzzle::samples::scrambled;
use crate::search::{Control, Limits};

/// Marks the files under `answers/` against those under `set/`, and gives a line for each student.
fn marked(files: &[(&str, &[u8])]) -> (Marks, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(Path::new(""))).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let [set, answers] = ["set", "answers"].map(|name| folder.path().join(name));
    let marks = mark(
        &set,
        &answers,
        None,
        Limits::default(),
        &Control::default(),
        |_| (),
    )
    .unwrap();
    let line = |row: &marking::Row| {
        format!(
            "{}: {}",
            row.student,
            row.marks
                .iter()
                .map(|(_, judgement)| judgement.headline())
                .join(", ")
        )
    };
    let lines = marks.rows.iter().map(line).collect();
    (marks, lines)
}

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
    let csv = marks.render(MarkStyle::Csv);
    assert!(
        csv.starts_with("student,puzzle-1,puzzle-10,optimal,valid,out_of,under_a_reading\n'=hare,"),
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
            "Brown Hare: missing",
            "Grey Owl: wrong",
            "Red Fox: optimal",
            "stranger: "
        ]
    );
    let folder = tempfile::tempdir().unwrap();
    marks.write_notes(folder.path()).unwrap();
    assert!(
        std::fs::read_to_string(folder.path().join("Grey Owl.txt"))
            .unwrap()
            .contains("The last move is missing")
    );
    marks.write_notes(folder.path()).unwrap();
    let answer = folder.path().join("Red Fox.txt");
    std::fs::write(&answer, "right").unwrap();
    assert!(
        marks
            .write_notes(folder.path())
            .unwrap_err()
            .to_string()
            .contains("not an earlier note")
    );
    assert_eq!(std::fs::read_to_string(answer).unwrap(), "right");
}
