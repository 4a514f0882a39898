//! Blackboard. Its roster is the gradebook's download, and each attempt comes with a receipt.

use std::collections::HashMap;

use itertools::Itertools;

use super::layout::{Layout, ScoreColumn, first_number};
use super::named_file::NamedFile;
use super::system::{CourseSystem, Export};
use crate::class::hand_ins::download::Download;
use crate::class::hand_ins::origin::{Origins, Sender};
use crate::class::hand_ins::web_page::shown_text;
use crate::class::roster::table::Headed;
use crate::format::Error;

pub(super) static BLACKBOARD: CourseSystem = CourseSystem {
    title: "Blackboard",
    export,
    is_placeholder: |student| (student.identifiers.iter()).any(|id| id.ends_with("_previewuser")),
    // `key` is the assignment's title and the student's login.
    name_patterns: &[concat!(
        r"^(?<key>.*_(?<id>[^_]+))_attempt_(?<attempt>\d{4}(?:-\d\d){5})",
        r"(?:_(?<file>.*)|(?<receipt>\.txt))$"
    )],
    describe,
    gradebook: Some(gradebook),
    ..CourseSystem::PLAIN
};

/// A download begins with the last name, the first name, the username and the student's id.
const IDENTITY_COLUMNS: usize = 4;
const USERNAME_COLUMN: usize = 2;

/// The heading of a column of grades, such as "Week 2 [Total Pts: 10 Score] |1234".
struct GradeHeading<'a> {
    title: &'a str,
    /// The words between the brackets.
    points: &'a str,
}

fn grade_heading(heading: &str) -> Option<GradeHeading<'_>> {
    let (words, number) = heading.rsplit_once('|')?;
    number.trim().parse::<u64>().ok()?;
    let (title, points) = words.rsplit_once('[').unwrap_or((words, ""));
    let title = title.trim_end();
    Some(GradeHeading { title, points })
}

fn first_grade_column(roster: Headed) -> Option<usize> {
    (roster.headings().iter()).position(|heading| grade_heading(heading).is_some())
}

fn identity_width(roster: Headed) -> usize {
    let grades = first_grade_column(roster).unwrap_or(roster.headings().len());
    let after_username = roster.column("Username").map_or(0, |column| column + 1);
    grades.min(IDENTITY_COLUMNS.max(after_username))
}

fn export(roster: Headed) -> Option<Export> {
    let has_headings = roster.column("Username").and(roster.column("Last Access"));
    first_grade_column(roster).or(has_headings)?;
    Some(Export::with_identity(roster, identity_width(roster)))
}

fn gradebook(roster: Headed, title: &str) -> Result<Layout, Error> {
    let scores = ScoreColumn::find(
        roster,
        title,
        |heading| Some(grade_heading(heading).map_or(heading, |parts| parts.title)),
        title.to_owned(),
    )?;
    let heading = scores.existing().map(|column| &roster.headings()[column]);
    Ok(Layout {
        imported: vec![roster.column("Username").unwrap_or(USERNAME_COLUMN)],
        maximum: heading.and_then(|heading| first_number(grade_heading(heading)?.points)),
        ..Layout::after_columns(identity_width(roster), scores)
    })
}

fn describe(named: &[NamedFile], download: &mut Download, origins: &mut Origins) {
    let title = common_title(named);
    let attempt_of = |file: &NamedFile| [file.group("key"), file.group("attempt")].join("/");
    let files_in_attempt = named.iter().counts_by(attempt_of);
    let mut senders = HashMap::new();
    for file in named {
        let origin = file.describe(origins);
        if !title.is_empty()
            && let Some(login) = file.group("key").strip_prefix(title)
        {
            origin.senders = vec![Sender {
                name: login.to_owned(),
                ids: vec![login.to_owned()],
            }];
        }
        if !file.group("receipt").is_empty() {
            let receipt = download.text(file.file).unwrap_or_default();
            if let Some(sender) = sender_in(&receipt) {
                senders.insert(file.group("key"), sender);
            }
            // With no file beside the receipt, the answer may stand anywhere in it.
            let is_alone = files_in_attempt[&attempt_of(file)] == 1;
            let typed = typed_answer_in(&receipt);
            origin.is_receipt = typed.is_none();
            origin.typed = typed.or(is_alone.then_some(receipt));
            origin.is_system_file = origin.typed.is_none();
        }
    }
    for file in named {
        if let Some(sender) = senders.get(file.group("key")) {
            origins[file.file].senders = vec![sender.clone()];
        }
    }
}

/// The assignment's title with its `_`. A login may hold `_` too, so the title is what all names
/// begin with.
fn common_title<'a>(named: &[NamedFile<'a>]) -> &'a str {
    let before_id = |file: &NamedFile<'a>| {
        let key = file.group("key");
        &key[..key.len() - file.group("id").len()]
    };
    let common_start = |title: &'a str, other: &'a str| {
        let pairs = title.split_inclusive('_').zip(other.split_inclusive('_'));
        let common = pairs.take_while(|(own, others)| own == others);
        &title[..common.map(|(part, _)| part.len()).sum()]
    };
    let titles = named.iter().map(before_id);
    titles.reduce(common_start).unwrap_or_default()
}

/// The student in a receipt's first line, "Name: Red Fox (rfox)".
fn sender_in(receipt: &str) -> Option<Sender> {
    let (_, student) = receipt.lines().next()?.split_once(": ")?;
    let (name, login) = student.trim().strip_suffix(')')?.rsplit_once(" (")?;
    Some(Sender {
        name: name.to_owned(),
        ids: vec![login.to_owned()],
    })
}

fn typed_answer_in(receipt: &str) -> Option<String> {
    let (_, rest) = receipt.split_once("Submission Field:")?;
    let field = rest.split("\nComments:").next()?.trim();
    let is_unused = field.is_empty()
        || field.starts_with("There is no student submission")
        || field.starts_with("(none");
    if is_unused {
        None
    } else if field.starts_with('<') || field.contains("<br") || field.contains("</") {
        Some(shown_text(field))
    } else {
        Some(field.to_owned())
    }
}
