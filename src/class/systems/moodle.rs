//! Moodle. Its roster is one assignment's grading worksheet.
//!
//! A worksheet's headings are in the teacher's language, so it is known by its shape:
//!
//! ```text
//! Participant 4101 | name, address, status… | grade | maximum | … | dates and texts
//! ```

use itertools::Itertools;

use super::layout::{Layout, ScoreColumn};
use super::system::{CourseSystem, Export};
use crate::class::roster::headings::Column;
use crate::class::roster::table::{Headed, Row, number};
use crate::format::Error;

pub(super) static MOODLE: CourseSystem = CourseSystem {
    title: "Moodle",
    export,
    was_exported,
    name_patterns: &[r"^(?<name>.+?)_(?<id>\d+)_assignsubmission_[a-z]+_?(?<file>.*)$"],
    gradebook: Some(gradebook),
    ..CourseSystem::PLAIN
};

/// Moodle writes no worksheet with fewer columns than this.
const FEWEST_COLUMNS: usize = 6;
/// What stands for no date, as Moodle writes it and as it is guarded for a spreadsheet.
const NO_DATE: [&str; 2] = ["-", "'-"];

/// The columns of a worksheet. The first always holds the participant's number.
struct Worksheet<'a> {
    participants: Vec<&'a Row>,
    grade: usize,
    /// The column with full marks, or with the words of a scale.
    maximum: Option<usize>,
    /// When the hand-in and the grade were last changed. The import refuses a file without the
    /// latter.
    dates: Vec<usize>,
}

/// The word in a cell such as "Participant 4101".
fn word_before_number(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let letters = word.chars().filter(|letter| letter.is_alphabetic());
    (word.len() < cell.len() && letters.count() >= 2).then_some(word)
}

/// Whether a cell is a date with a time of day, or the dash that stands for none.
fn is_date(cell: &str) -> bool {
    let runs = cell.split(|letter: char| !letter.is_ascii_digit());
    let numbers = runs.filter(|digits| !digits.is_empty()).collect_vec();
    let has_year = numbers.iter().any(|digits| digits.len() == 4);
    NO_DATE.contains(&cell) || has_year && (4..=6).contains(&numbers.len()) && cell.len() < 100
}

impl<'a> Worksheet<'a> {
    fn of(roster: Headed<'a>) -> Option<Self> {
        let rows = roster.body().map(|(_, row)| row);
        // A row that was added by hand may lack the word, so the most usual one counts.
        let words = rows
            .clone()
            .filter_map(|row| word_before_number(row.cell(0)));
        let (word, _) = words
            .counts()
            .into_iter()
            .max_by_key(|&(word, count)| (count, word))?;
        let is_participant = |row: &&Row| word_before_number(row.cell(0)) == Some(word);
        let mut participants = rows.filter(is_participant).collect_vec();
        // Such a row may also have only a name and an address, and then says nothing of the shape.
        let is_whole = |row: &&Row| row.cells.iter().skip(3).any(|cell| !cell.is_empty());
        if participants.iter().any(is_whole) {
            participants.retain(is_whole);
        }
        let cells = |column| participants.iter().map(move |row| row.cell(column));
        let width = roster.headings().len();
        let dates = (3..width).filter(|&column| cells(column).all(is_date));
        let dates = dates.collect_vec();

        let is_constant = |&column: &usize| cells(column).all_equal();
        let follows_grades = |&column: &usize| {
            number(participants[0].cell(column)).is_some()
                && cells(column - 1).all(|cell| cell.is_empty() || number(cell).is_some())
        };
        let is_scale = |&column: &usize| {
            (participants[0].written.get(column)).is_some_and(|cell| cell.contains('\n'))
        };
        let constants = (3..dates.last().copied().unwrap_or(0)).filter(is_constant);
        let maximum =
            (constants.clone().rfind(follows_grades)).or_else(|| constants.clone().find(is_scale));

        // A worksheet that has lost columns in a spreadsheet is still known by its headings.
        let kinds = roster.kinds();
        let by_heading = (kinds.iter())
            .position(|&kind| kind == Some(Column::Grade))
            .filter(|_| kinds[0] == Some(Column::Identifier));
        // A teacher's own list may well have one column of dates, after one with a year.
        let has_both_dates = |maximum| dates.iter().filter(|&&date| date > maximum).count() >= 2;
        let maximum = maximum.filter(|&column| by_heading.is_some() || has_both_dates(column));
        let grade = maximum.map(|maximum| maximum - 1).or(by_heading)?;
        // If this cell is empty or a number, the row is a title or a student's, and not the
        // headings.
        let heading = &roster.headings()[maximum.unwrap_or(grade)];
        heading.contains(char::is_alphabetic).then(|| Self {
            dates: dates.into_iter().filter(|&date| date > grade).collect(),
            participants,
            grade,
            maximum,
        })
    }
}

fn export(roster: Headed) -> Option<Export> {
    let worksheet = Worksheet::of(roster)?;
    let mut export = Export::with_identity(roster, worksheet.grade);
    // With anonymous marking the second column is the status, which most students share.
    let seconds = worksheet.participants.iter().map(|row| row.cell(1));
    let are_names = worksheet.grade > 2
        && 2 * seconds.filter(|cell| !cell.is_empty()).unique().count()
            >= worksheet.participants.len();
    if are_names {
        export.kinds[1].get_or_insert(Column::WholeName);
    }
    let has_names = export.kinds[1].is_some_and(|kind| kind != Column::Other);
    export.kinds[0] = Some(if has_names {
        Column::Participant
    } else {
        Column::NameOrId
    });
    Some(export)
}

/// Whether a roster has a column of participants and Moodle's dates, wherever they stand. One
/// column of dates counts only if it has Moodle's dash.
fn was_exported(roster: Headed) -> bool {
    let cells = |column| roster.body().map(move |(_, row)| row.cell(column));
    let has_participants = |column| {
        let word = cells(column).map(word_before_number).all_equal_value();
        matches!(word, Ok(Some(word)) if word.ends_with(' ')) && cells(column).all_unique()
    };
    let columns = || 0..roster.headings().len();
    let dates = columns()
        .filter(|&column| cells(column).all(is_date))
        .collect_vec();
    let has_dash = |&column: &usize| cells(column).any(|cell| NO_DATE.contains(&cell));
    columns().len() >= FEWEST_COLUMNS
        && columns().any(has_participants)
        && (dates.len() >= 2 || dates.iter().any(has_dash))
}

/// The feedback and the students' own text are left out. The import would take changed feedback as
/// new.
fn gradebook(roster: Headed, _title: &str) -> Result<Layout, Error> {
    let worksheet =
        Worksheet::of(roster).ok_or_else(|| Error::new("the roster is no grading worksheet"))?;
    let maximum = (worksheet.maximum).map(|column| worksheet.participants[0].cell(column));
    if maximum.is_some_and(|maximum| number(maximum).is_none()) {
        return Err(Error::new(
            "the assignment is graded on a scale, and Moodle would import no points: set its \
            grade type to Point, and download the worksheet again",
        ));
    }
    let dates = || worksheet.dates.iter().copied();
    Ok(Layout {
        after: worksheet.maximum.into_iter().chain(dates()).collect(),
        imported: dates().chain([0]).collect(),
        maximum: maximum.map(String::from),
        ..Layout::after_columns(worksheet.grade, ScoreColumn::Existing(worksheet.grade))
    })
}
