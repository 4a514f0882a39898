//! What goes back to each course system.

use super::try_marking;
use crate::class::mark::{Gradebook, Grading};

const REGRADE: Grading = Grading {
    optimal: None,
    valid: None,
    regrade: true,
};

/// The gradebook for `week2`, which has two puzzles. Red Fox has one optimal and one valid answer,
/// Grey Owl two optimal ones, and Old Mole a PDF. Anyone else has handed in nothing.
fn gradebook(roster: &str, grading: Grading) -> Result<Gradebook, String> {
    let files: [(&str, &[u8]); 7] = [
        ("set/one.txt", b"A.*\n..."),
        ("set/two.txt", b"A..\n*.."),
        ("answers/Red Fox/one.txt", b"right"),
        ("answers/Red Fox/two.txt", b"right down left"),
        ("answers/Grey Owl/one.txt", b"right"),
        ("answers/Grey Owl/two.txt", b"down"),
        ("answers/Old Mole/one.pdf", b"%PDF"),
    ];
    let is_in_class = |(name, _): &(&str, _)| !name.contains("Mole") || roster.contains("Mole");
    let files: Vec<_> = files.into_iter().filter(is_in_class).collect();
    let mut marks = try_marking(&files, Some(roster)).unwrap();
    marks.title = "week2".to_owned();
    marks.gradebook(grading).map_err(|why| why.to_string())
}

fn text(roster: &str, grading: Grading) -> String {
    let gradebook = gradebook(roster, grading).unwrap();
    gradebook.text.strip_prefix('\u{feff}').unwrap().to_owned()
}

const CANVAS: &str = "\
Student,ID,SIS Login ID,Section,Notes,week1 (71),Week 2 (72),week20 (73),Current Score
    Points Possible,,,,,20.00,10.00,5.00,(read only)
\"Fox, Red\",901,fox,A,shy,17.00,,1.00,85
\"Owl, Grey\",902,-owl,A,,,7.50,2.00,75
\"Hare, Brown\",903,hare,A,,12.00,EX,3.00,60
\"Mole, Old\",904,mole,A,,12.00,4.00,3.00,60
=Vole,905,vole,A,,19.00,,4.00,95
";

#[test]
fn canvas_gets_only_this_assignment_and_keeps_its_grades() {
    let expected = "\
Student,ID,SIS Login ID,Section,Week 2 (72)
    Points Possible,,,,10.00
\"Fox, Red\",901,fox,A,7.5
\"Owl, Grey\",902,-owl,A,7.50
\"Hare, Brown\",903,hare,A,EX
\"Mole, Old\",904,mole,A,4.00
'=Vole,905,vole,A,0
";
    assert_eq!(text(CANVAS, Grading::default()), expected);
    assert_eq!(text(CANVAS, REGRADE), expected.replace("7.50", "10"));
    assert_eq!(
        gradebook(CANVAS, Grading::default()).unwrap().remarks,
        [
            "Hare, Brown (903) keeps EX.",
            "Mole, Old (904) keeps 4.00.",
            "Owl, Grey (902) keeps 7.50. This marking gives 10."
        ]
    );
}

#[test]
fn regrading_lists_each_grade_that_it_changes() {
    let remarks = gradebook(CANVAS, REGRADE).unwrap().remarks;
    let changed: Vec<_> = remarks.iter().filter(|own| own.contains("had")).collect();
    assert_eq!(changed, ["Owl, Grey (902) had 7.50, and now gets 10."]);
}

#[test]
fn full_marks_are_found_after_a_spreadsheet_and_never_guessed() {
    let points_row = "    Points Possible,,,,,20.00,10.00,5.00,(read only)\n";
    let without = CANVAS.replace(points_row, "");
    let moodle = "Identifier,Full name,Email,Status,Grade,Maximum Grade,Open,Sent,Graded\n\
        Participant 41,Red Fox,f@x.org,Ok,,10,Yes,-,-\nParticipant 42,Grey Owl,o@x.org\n";
    let blackboard = "Last Name,First Name,Username,\"week2 [Total Pts: 1,000 Score] |2\"\n\
        Fox,Red,fox,\nOwl,Grey,owl,\n";
    let gradescope = "Name,Week 2,Week 2 - Max Points\nRed Fox,,8.0\nGrey Owl,,8.0\n";
    for (roster, optimal) in [
        (gradescope, 4.0),
        (&*format!("{without}{points_row}"), 5.0),
        (moodle, 5.0),
        (blackboard, 500.0),
    ] {
        let points = gradebook(roster, Grading::default()).unwrap().points;
        assert_eq!(points.optimal, optimal, "{roster}");
    }
    let brightspace = "OrgDefinedId,Last Name,First Name,week2 Scheme Symbol,End-of-Line \
        Indicator\n#11,Fox,Red,80 %,#\n#12,Owl,Grey,,#\n";
    for (roster, cause) in [
        (&*without, "does not state this assignment's full marks"),
        (brightspace, "only as symbols"),
        (&CANVAS.replace("901", "1.23E+11"), "has rounded an id"),
    ] {
        let why = gradebook(roster, Grading::default()).err().unwrap();
        assert!(why.contains(cause), "{why}");
    }
}

#[test]
fn a_list_that_only_resembles_an_export_keeps_its_columns() {
    for [headings, fox, owl] in [
        [
            "Login,Name,Email,Quiz,Year,Registered,week2",
            "st101,Red Fox,a@x.org,8,2,2026-02-03 10:00,",
            "st102,Grey Owl,b@x.org,,2,2026-02-03 10:05,",
        ],
        [
            "Name,Seat,Group,Quiz,Registered,week2",
            "Red Fox,Seat 1,A,8,2026-02-03 10:00,",
            "Grey Owl,Seat 2,B,7,2026-02-03 10:05,",
        ],
        [
            "Student,ID,Section,Quiz 1 (10),week2",
            "Red Fox,901,A,8,",
            "Grey Owl,902,A,7,",
        ],
        ["Name,ID,SIS ID,week2", "Red Fox,901,8,", "Grey Owl,902,7,"],
    ] {
        assert_eq!(
            text(&format!("{headings}\n{fox}\n{owl}\n"), REGRADE),
            format!("{headings}\n{fox}1.5\n{owl}2\n")
        );
    }
}

#[test]
fn a_new_column_in_canvas_states_its_full_marks() {
    let grading = Grading {
        optimal: Some(3.0),
        ..Grading::default()
    };
    let text = text(&CANVAS.replace("Week 2", "Quiz"), grading);
    let start = "Student,ID,SIS Login ID,Section,week2\n    Points Possible,,,,6\n";
    assert!(
        text.starts_with(start) && text.contains("fox,A,4.5\n"),
        "{text}"
    );
}

#[test]
fn points_that_disagree_with_the_roster_or_each_other_are_refused() {
    let refusal = |optimal, valid| {
        let regrade = false;
        gradebook(
            CANVAS,
            Grading {
                optimal,
                valid,
                regrade,
            },
        )
        .err()
    };
    assert!(
        refusal(Some(10.0), None)
            .unwrap()
            .contains("gets 5, not 10")
    );
    assert!(
        refusal(None, Some(6.0))
            .unwrap()
            .contains("more than the 5")
    );
    assert_eq!(refusal(Some(5.0), Some(5.0)), None);
    let twice = gradebook(&CANVAS.replace("week20", "Week 02"), Grading::default());
    assert!(twice.err().unwrap().contains("several columns"));
}

#[test]
fn a_moodle_worksheet_is_known_by_its_shape() {
    for (headings, word) in [
        (
            "Identificador,Nome completo,Email,Status,Nota,Máxima,Alterável,Envio,Texto,Data,Notas",
            "Participante ",
        ),
        (
            "Identificativo,Nome,Posta,Stato,Voto,Massimo,Modificabile,Invio,Testo,Data,Note",
            "Partecipante ",
        ),
        (
            "Identificatie,Naam,Adres,Status,Cijfer,Max,Open,Inzending,Tekst,Datum,Feedback",
            "Deelnemer",
        ),
    ] {
        let date = "\"3 feb. 2026, 09:15\"";
        let roster = format!(
            "{headings}\n{word}41,Red Fox,f@x.org,Ok,,\"5,00\",Ja,{date},=1+1,-,- see class \
             3\n{word}42,Grey Owl,o@x.org,Ok,\"1,00\",\"5,00\",Ja,{date},\"a\nb\",{date},\n"
        );
        let all: Vec<_> = headings.split(',').collect();
        let kept = [&all[..6], &[all[7], all[9]]].concat().join(",");
        let expected = format!(
            "{kept}\n{word}41,Red Fox,f@x.org,Ok,\"3,75\",\"5,00\",{date},-\n{word}42,Grey \
             Owl,o@x.org,Ok,\"1,00\",\"5,00\",{date},{date}\n"
        );
        assert_eq!(text(&roster, Grading::default()), expected);
        assert_eq!(text(&expected, REGRADE), expected.replace("\"1,00\"", "5"));
        let on_a_scale = roster.replace("\"1,00\"", "").replace("5,00", "Poor\nGood");
        assert!(
            gradebook(&on_a_scale, REGRADE)
                .err()
                .unwrap()
                .contains("scale")
        );
    }
}

#[test]
fn blackboard_gets_scores_in_place_of_its_words_for_unmarked_work() {
    let roster = r#""Last Name","First Name","Username","Student ID","Last Access","Total [Total Pts: up to 30 Score] |1","week2 [Total Pts: 8 Score] |2"
"Fox","Red","fox","","2026-02-01","100","Needs Marking"
"Owl","Grey","+owl","","2026-02-02","200","Needs Grading"
"Hare","Brown","hare","","2026-02-03","300","Exempt"
"#;
    let expected = r#""Last Name","First Name","Username","Student ID","week2 [Total Pts: 8 Score] |2"
"Fox","Red","fox","","6"
"Owl","Grey","+owl","","8"
"Hare","Brown","hare","","Exempt"
"#;
    assert_eq!(text(roster, Grading::default()), expected);
    assert_eq!(text(roster, REGRADE), expected);
}

#[test]
fn brightspace_keeps_its_last_column_last() {
    let roster = |title: &str| {
        format!(
            "OrgDefinedId,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:9>,{title} \
             Points Grade <Numeric MaxPoints:4 Weight:10>,End-of-Line \
             Indicator\n#11,Fox,Red,9,,#\n#12,Owl,Grey,8,,#\n"
        )
    };
    assert_eq!(
        text(&roster("week2"), Grading::default()),
        "OrgDefinedId,Last Name,First Name,week2 Points Grade <Numeric MaxPoints:4 \
         Weight:10>,End-of-Line Indicator\n#11,Fox,Red,3,#\n#12,Owl,Grey,4,#\n"
    );
    assert_eq!(
        text(&roster("week1"), Grading::default()),
        "OrgDefinedId,Last Name,First Name,week2 Points Grade,End-of-Line \
         Indicator\n#11,Fox,Red,1.5,#\n#12,Owl,Grey,2,#\n"
    );
}

#[test]
fn a_teachers_own_list_keeps_every_row_and_column() {
    assert_eq!(
        text(
            "Name;Quiz;Note\nRed Fox;8;=A1\nGrey Owl;-6;\nTotal;2;\n",
            Grading::default()
        ),
        "Name;Quiz;Note;week2\nRed Fox;8;'=A1;1,5\nGrey Owl;-6;;2\nTotal;2;;\n"
    );
}

#[test]
fn an_export_whose_columns_were_moved_is_not_taken_for_a_list_of_ones_own() {
    for roster in [
        "ID,Student,week1 (71),week2 (72)\n,Points Possible,5,10\n901,Red Fox,3,\n902,Grey Owl,4,",
        "Student,ID,week1 (71),week2 (72),Section\n    Points Possible,,5,10,\nRed Fox,901,3,,A\n\
         Grey Owl,902,4,,A",
        "Name,Kennung,Status,Punkte,Maximum,Datum\nRed Fox,Teilnehmer 41,,,5,-\nGrey \
         Owl,Teilnehmer 42,,,5,-",
    ] {
        let why = gradebook(roster, Grading::default()).err().unwrap();
        assert!(why.contains("columns have been moved"), "{why}");
    }
}
