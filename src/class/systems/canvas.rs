//! Canvas. Its roster is the export of the whole gradebook, with a row of "Points Possible".

use itertools::Itertools;

use super::layout::{Layout, ScoreColumn};
use super::named_file::NamedFile;
use super::system::{CourseSystem, Export};
use crate::class::hand_ins::download::Download;
use crate::class::hand_ins::origin::Origins;
use crate::class::hand_ins::web_page::shown_text;
use crate::class::roster::headings::Column;
use crate::class::roster::table::{Headed, Row};
use crate::format::Error;
use crate::system::names;

pub(super) static CANVAS: CourseSystem = CourseSystem {
    title: "Canvas",
    export,
    was_exported,
    is_placeholder: |student| {
        let name = names::key(&student.name);
        is_points_label(&name) || TEST_STUDENT.contains(&name.as_str())
    },
    name_patterns: &[
        // With anonymous grading.
        concat!(
            r"^(?<late>LATE_)?(?<name>anon)_(?<id>[0-9A-Za-z]{5})_",
            r"(?:(?<attempt>\d+)_(?<file>.*)|(?:text|link)\.html)$"
        ),
        concat!(
            r"^(?<name>[^_]*)_(?<late>(?i:late)_)?(?<id>\d+)_",
            r"(?:(?<attempt>\d{3,})_(?<file>.*)|(?:text|link)\.html)$"
        ),
    ],
    could_have_named: |place| place.is_at_class_level && place.is_file,
    describe,
    gradebook: Some(gradebook),
};

const POINTS_POSSIBLE: [&str; 4] = [
    "points possible",
    "mögliche punkte",
    "points possibles",
    "puntos posibles",
];
const TEST_STUDENT: [&str; 3] = ["student, test", "test student", "testteilnehmer"];

/// The column of Canvas's own id, which follows the name's one or two columns.
fn id_column(roster: Headed) -> Option<usize> {
    roster
        .column("ID")
        .filter(|column| (1..=2).contains(column))
}

fn is_points_label(cell: &str) -> bool {
    POINTS_POSSIBLE.contains(&names::key(cell).as_str())
}

/// The row with each assignment's full marks. In any language it is indented, and has no id. It is
/// one of the first two, unless the rows have been sorted since.
fn points_row(roster: Headed<'_>) -> Option<(usize, &Row)> {
    let id = id_column(roster)?;
    let is_indented =
        |(_, row): &(usize, &Row)| row.written[0].starts_with("    ") && row.cell(id).is_empty();
    let labelled = roster.body().find(|(_, row)| is_points_label(row.cell(0)));
    labelled.or_else(|| roster.body().take(2).find(is_indented))
}

fn first_assignment(roster: Headed) -> Option<usize> {
    let mut headings = roster.headings().iter();
    headings.position(|heading| numbered_title(heading).is_some())
}

/// Whether a roster has headings that a teacher would not write in a list of their own. A teacher
/// may put full marks in brackets, where Canvas puts an assignment's much larger id.
fn has_canvas_headings(roster: Headed) -> bool {
    let has = |heading| roster.column(heading).is_some();
    let has_large_id = |heading: &String| numbered(heading).is_some_and(|(_, id)| id > 100);
    let has_assignment =
        has("Student") && has("Section") && roster.headings().iter().any(has_large_id);
    has("ID") && (has("SIS User ID") || has("SIS Login ID") || has_assignment)
}

fn numbered_title(heading: &str) -> Option<&str> {
    numbered(heading).map(|(title, _)| title)
}

/// The title and the number in a heading such as "Week 2 (312)".
fn numbered(heading: &str) -> Option<(&str, u64)> {
    let (title, number) = heading
        .strip_suffix([')', '）'])?
        .rsplit_once(['(', '（'])?;
    Some((title.trim_end(), number.parse().ok()?))
}

/// How many columns say who a student is. The last is the section, and the import needs them all.
fn identity_width(roster: Headed) -> usize {
    let headings = roster.headings();
    let points = points_row(roster);
    let has_scores = |&column: &usize| {
        numbered_title(&headings[column]).is_some()
            || points.is_some_and(|(_, row)| !row.cell(column).is_empty())
    };
    let after_section = roster.column("Section").map(|section| section + 1);
    after_section
        .or_else(|| (2..headings.len()).find(has_scores))
        .unwrap_or(headings.len())
}

fn export(roster: Headed) -> Option<Export> {
    let id = id_column(roster)?;
    let points = points_row(roster);
    let section_and_scores = roster.column("Section").zip(first_assignment(roster));
    let is_moved = section_and_scores.is_some_and(|(section, scores)| scores < section);
    if points.is_none() && !has_canvas_headings(roster) || is_moved {
        return None;
    }
    let mut export = Export::with_identity(roster, identity_width(roster));
    if id == 1 {
        export.kinds[0].get_or_insert(Column::WholeName);
    }
    export.added_rows.extend(points.map(|(number, _)| number));
    Some(export)
}

fn was_exported(roster: Headed) -> bool {
    let mut cells = roster.body().flat_map(|(_, row)| &row.cells);
    let has_marks = has_canvas_headings(roster) || cells.any(|cell| is_points_label(cell));
    first_assignment(roster).is_some() && has_marks
}

fn gradebook(roster: Headed, title: &str) -> Result<Layout, Error> {
    let scores = ScoreColumn::find(
        roster,
        title,
        |heading| numbered_title(heading).or(Some(heading)),
        title.to_owned(),
    )?;
    let points = points_row(roster);
    let stated = points.zip(scores.existing());
    let width = identity_width(roster);
    let is_id = |&column: &usize| roster.headings()[column].contains("ID");
    Ok(Layout {
        imported: (0..width).filter(is_id).collect(),
        maximum: stated.map(|((_, row), column)| row.cell(column).to_owned()),
        maximum_row: points.map(|(number, _)| number),
        ..Layout::after_columns(width, scores)
    })
}

fn describe(named: &[NamedFile], download: &mut Download, origins: &mut Origins) {
    // If two names have one id, the number is a date or the like, and the download is not Canvas's.
    let senders = named
        .iter()
        .map(|file| (file.group("id"), file.group("name")));
    if !senders.unique().map(|(id, _)| id).all_unique() {
        return;
    }
    for file in named {
        if TEST_STUDENT
            .iter()
            .any(|name| names::parts(name).concat() == file.group("name"))
        {
            origins[file.file].is_system_file = true;
            continue;
        }
        let origin = file.describe(origins);
        origin.is_late = !file.group("late").is_empty();
        origin.may_be_renamed = true;
        // The page of a typed answer is headed with the names of the assignment and the student.
        if file.part().ends_with("_text.html")
            && let Some(page) = download.markup(file.file)
            && let Some((_, typed)) = page.split_once("</h1>")
        {
            origin.typed = Some(shown_text(typed));
        }
    }
}
