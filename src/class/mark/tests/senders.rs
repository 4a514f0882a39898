//! Whose hand-in each file is.

use itertools::Itertools;

use super::marked;
use crate::class::hand_ins::origin::Sender;
use crate::class::mark::*;
use crate::class::roster::Roster;

#[test]
fn namesakes_stay_apart_and_the_last_attempt_counts() {
    let (marks, lines) = marked(&[
        ("set/one.txt", b"A.*\n..."),
        ("answers/foxred_11_501_one.txt", b"down"),
        ("answers/foxred_11_502_one-1.txt", b"right"),
        ("answers/foxred_LATE_12_503_one.txt", b"down"),
    ]);
    assert_eq!(lines, ["foxred: optimal", "foxred: wrong"]);
    assert_eq!(
        marks
            .rows
            .iter()
            .map(|row| row.marks[0].is_late)
            .collect_vec(),
        [false, true]
    );
}

#[test]
fn nobody_is_joined_lost_or_marked_on_an_earlier_attempt() {
    type Files<'a> = &'a [(&'a str, &'a str)];
    let cases: [(Files, &[&str]); 12] = [
        (
            &[
                ("HW_fox_attempt_2026-02-01-10-00-00_a.txt", "right"),
                (
                    "HW_fox_attempt_2026-02-02-10-00-00.txt",
                    "Name: Red Fox (fox)\nSubmission Field:\n\nComments:\nSorry",
                ),
            ],
            &["Red Fox: optimal"],
        ),
        (
            &[
                ("1-5 - Red Fox - 2026-01-28 1305/a.txt", "down"),
                ("1-5 - Red Fox - 2026-02-03 0905/a.txt", "right"),
            ],
            &["Red Fox: optimal"],
        ),
        (
            &[
                ("fox_1_text.html", "<p><s>down</s> <span>right</span></p>"),
                ("studenttest_2_501_a.txt", "down"),
            ],
            &["fox: optimal"],
        ),
        (
            &[
                ("anon_aB3xZ_501_a.txt", "right"),
                ("LATE_anon_k9Qp2_502_a.txt", "down"),
            ],
            &["anon: optimal", "anon: wrong"],
        ),
        (
            &[
                ("1-5 - Red Fox - 28 April 2026 0915/a.txt", "down"),
                ("1-5 - Red Fox - 3 Mai 2026 0915/a.txt", "right"),
            ],
            &["Red Fox: optimal"],
        ),
        (
            &[
                ("1-5 - Red Fox - Feb 3, 2026 1115 a.m./a.txt", "down"),
                ("1-5 - Red Fox - Feb 3, 2026 215 p.m./a.txt", "right"),
            ],
            &["Red Fox: optimal"],
        ),
        (
            &[
                ("fox/out_20260203_101500_a.txt", "right"),
                ("owl/out_20260203_111500_a.txt", "down"),
            ],
            &["fox: optimal", "owl: wrong"],
        ),
        (
            &[
                ("HW_red_fox_attempt_2026-02-02-10-00-00_a.txt", "down"),
                ("HW_fox_attempt_2026-02-01-10-00-00_a.txt", "right"),
            ],
            &["fox: optimal", "red_fox: wrong"],
        ),
        (
            &[("fox/index.html", "<p>right</p>"), ("owl/a.txt", "right")],
            &["fox: optimal", "owl: optimal"],
        ),
        (
            &[
                ("fox_1_501_out.txt", "right"),
                ("fox_1_502_out2.txt", "hello"),
            ],
            &["fox: optimal"],
        ),
        (
            &[
                ("fox/a.pdf", "%PDF"),
                ("fox/b.txt", "down"),
                ("owl/a.pdf", "%PDF"),
                ("owl/b.txt", "right"),
            ],
            &["fox: unreadable", "owl: optimal"],
        ),
        (
            &[
                ("fox/README.md", "Print a path such as: down"),
                ("fox/a.txt", "right"),
                ("owl/a.txt", "down"),
            ],
            &["fox: optimal", "owl: wrong"],
        ),
    ];
    for (answers, expected) in cases {
        let answers = answers
            .iter()
            .map(|(name, text)| (format!("answers/{name}"), text.as_bytes()))
            .collect_vec();
        let files = answers
            .iter()
            .map(|(name, text)| (name.as_str(), *text))
            .chain([("set/one.txt", &b"A.*\n..."[..])]);
        assert_eq!(marked(&files.collect_vec()).1, expected, "{answers:?}");
    }
}

#[test]
fn a_student_that_the_systems_own_list_names_is_not_missing() {
    let class = [
        ("set/Red Fox.txt", &b"A.*"[..]),
        ("set/Grey Owl.txt", b"A..*"),
        ("set/Brown Hare.txt", b"A...*"),
    ];
    let index = b"<table><tr><td>Owl, Grey</td></tr><tr><td>Comments: right</td></tr></table>";
    let list = b"submission_1:\n  :submitters:\n  - :name: Red Fox\n\
        submission_2:\n  :submitters:\n  - :name: Grey Owl\n";
    let downloads: [[(&str, &[u8]); 2]; 2] = [
        [
            ("answers/1-5 - Red Fox - Feb 3, 2026 215 PM/a.txt", b"right"),
            ("answers/index.html", index),
        ],
        [
            ("answers/submission_1/a.txt", b"right"),
            ("answers/submission_metadata.yml", list),
        ],
    ];
    for download in downloads {
        let (_, lines) = marked(&[&class[..], &download].concat());
        assert_eq!(
            lines,
            [
                "Brown Hare: missing",
                "Grey Owl: unreadable",
                "Red Fox: optimal"
            ]
        );
    }
}

#[test]
fn a_login_with_a_number_after_it_may_be_that_of_an_unlinked_student() {
    let roster = |last| {
        Roster::parse(
            &format!("identifier,github_username\nRed Fox,fox\nGrey Owl,{last}"),
            &[],
        )
        .unwrap()
    };
    let sender = [Sender {
        name: "week-fox-3".to_owned(),
        ids: Vec::new(),
    }];
    let found = ["owl", ""].map(|last| {
        senders::identify(&sender, &mut roster(last).students)
            .remove(0)
            .ok()
    });
    assert_eq!(found, [Some(0.into()), None]);
}

#[test]
fn an_id_that_matches_by_chance_gives_nobody_a_classmates_work() {
    let roster = "Name,ID\nRed Fox,5121\nGrey Owl,5122\nBrown Hare,5123";
    let found = |senders: [(&str, &str); 2]| {
        let senders = senders.map(|(name, id)| Sender {
            name: name.to_owned(),
            ids: vec![id.to_owned()],
        });
        let students = &mut Roster::parse(roster, &[]).unwrap().students;
        let identities = senders::identify(&senders, students).into_iter();
        identities
            .map(|own| own.ok().map(usize::from))
            .collect_vec()
    };
    for stranger in ["foxredmary", "José Ruiz"] {
        assert_eq!(
            found([(stranger, "5122"), ("harebrown", "7001")]),
            [None, Some(2)]
        );
    }
    // Where the roster has the system's ids, a student may go by another name there.
    assert_eq!(
        found([("hoots", "5122"), ("harebrown", "5123")]),
        [Some(1), Some(2)]
    );
}
