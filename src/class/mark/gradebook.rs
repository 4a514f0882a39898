//! The roster with the scores filled in. Importing this gradebook changes only what this marking
//! decided.

use std::collections::HashMap;

use itertools::Itertools;

use super::marks::Marks;
use super::points::{Points, share_of};
use crate::class::roster::table::{Row, number};
use crate::class::roster::{Roster, Student};
use crate::class::systems;
use crate::class::systems::layout::{Layout, ScoreColumn};
use crate::format::Error;
use crate::system::names;
use crate::system::table::{as_text_in_spreadsheet, csv_text, for_spreadsheet};
use crate::system::words::{counted, short_number};

/// What stands in a column of scores before the work is marked, in lower case.
const NOT_YET_MARKED: &str = "needs grading, needs marking, needs review, in progress, pending, \
    submitted, not graded, not marked, not yet graded, not yet marked, ungraded, unmarked, \
    benotung erforderlich, in bearbeitung, necesita calificación, en curso, à noter, en cours, \
    precisa de avaliação, em andamento, da valutare, in corso, beoordeling vereist, in uitvoering";
/// The grades that are words.
const GRADE_WORDS: [&str; 4] = ["complete", "incomplete", "pass", "fail"];

/// What the user has asked of the scores.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Grading {
    /// The points for an optimal answer. Without them, the roster's maximum decides, or else 1.
    pub(crate) optimal: Option<f64>,
    pub(crate) valid: Option<f64>,
    /// Whether a grade that the roster holds already is replaced.
    pub(crate) regrade: bool,
}

pub(crate) struct Gradebook {
    pub(crate) text: String,
    pub(crate) points: Points,
    /// In words, where the scores went.
    pub(crate) summary: String,
    /// In words, each student who did not get this marking's score, and each grade that was
    /// changed.
    pub(crate) remarks: Vec<String>,
    /// How many of the roster's grades regrading would replace.
    pub(crate) kept_grades: usize,
}

/// What a cell in the column of scores holds.
#[derive(Clone, Copy, PartialEq)]
enum Held {
    Nothing,
    Grade,
    /// A word such as `EX`, which says that the student is excused, or that is not known here.
    Status,
}

impl Held {
    fn of(cell: &str) -> Self {
        let words = names::parts(cell).join(" ");
        let is_letter_grade = matches!(words.as_bytes(), [b'a'..=b'f']);
        if ["", "-", "--", "–"].contains(&cell) || NOT_YET_MARKED.split(", ").contains(&&*words) {
            Self::Nothing
        } else if words.starts_with("ex") {
            Self::Status
        } else if is_letter_grade
            || GRADE_WORDS.contains(&&*words)
            || cell.contains(char::is_numeric)
        {
            Self::Grade
        } else {
            Self::Status
        }
    }
}

impl Marks {
    /// The points for scores that go into no gradebook. The roster's maximum is then only the
    /// default.
    pub(crate) fn points(&self, grading: Grading) -> Result<Points, Error> {
        let layout = (self.roster.as_ref()).and_then(|roster| layout(roster, &self.title).ok());
        let maximum = layout.as_ref().and_then(maximum);
        let share = maximum.map(|maximum| maximum / self.columns().len() as f64);
        Points::new(grading.optimal.or(share).unwrap_or(1.0), grading.valid)
    }

    /// The roster with the scores. Without a roster, the gradebook has the names and the ids.
    pub(crate) fn gradebook(&self, grading: Grading) -> Result<Gradebook, Error> {
        let Some(roster) = &self.roster else {
            return Ok(self.gradebook_without_roster(self.points(grading)?));
        };
        let layout = layout(roster, &self.title)?;
        let puzzles = self.columns().len();
        refuse_rounded_ids(roster, &layout)?;
        let optimal = match maximum(&layout) {
            Some(maximum) => share_of(maximum, puzzles, grading.optimal)?,
            None if grading.optimal.is_none() && has_lost_its_maximum(roster, &layout) => {
                return Err(Error::new(
                    "the roster does not state this assignment's full marks, which the course \
                     system has: export it again and use it as it is, or give the points",
                ));
            }
            None => grading.optimal.unwrap_or(1.0),
        };
        let points = Points::new(optimal, grading.valid)?;
        let mut sheet = Sheet {
            roster,
            layout,
            written: HashMap::new(),
            kept_grades: 0,
        };
        let mut remarks = Vec::new();
        for row in &self.rows {
            remarks.extend(sheet.enter(&row.student, row.score(points), grading.regrade));
        }
        let full_marks = optimal * puzzles as f64;
        let summary = sheet.summary(full_marks);
        sheet.head_new_column(full_marks);
        Ok(Gradebook {
            text: sheet.text(),
            points,
            summary,
            remarks,
            kept_grades: sheet.kept_grades,
        })
    }

    fn gradebook_without_roster(&self, points: Points) -> Gradebook {
        let mut rows = vec![["Student", "ID", &self.title].map(String::from)];
        for row in &self.rows {
            let Student { name, id, .. } = row.student.clone();
            let score = row.score(points).map(short_number);
            rows.push([name, id.unwrap_or_default(), score.unwrap_or_default()]);
        }
        let rows = rows.into_iter().map(|row| row.map(as_text).into());
        Gradebook {
            text: for_spreadsheet(&csv_text(rows, b',', false)),
            points,
            summary: "With no roster, the gradebook has the names and ids of the hand-ins.".into(),
            remarks: Vec::new(),
            kept_grades: 0,
        }
    }
}

/// Where the scores go. A list that no course system exported is the teacher's own, and keeps every
/// column.
fn layout(roster: &Roster, title: &str) -> Result<Layout, Error> {
    let headed = (roster.columns.heading_row).map(|row| roster.table.under(row));
    let of_system = roster.columns.system.and_then(|system| system.gradebook);
    if let Some((layout, headed)) = of_system.zip(headed) {
        return layout(headed, title);
    }
    if let Some(system) = headed.and_then(systems::former_exporter_of) {
        return Err(Error::new(format!(
            "the roster is from {}, but columns have been moved or deleted, so it is not clear \
            where the scores go: export it again, and use it as it is",
            system.title
        )));
    }
    let heading = title.to_owned();
    let scores = match headed {
        Some(headed) => ScoreColumn::find(headed, title, title_before_brackets, heading)?,
        None => ScoreColumn::New { heading },
    };
    let width = roster.table.width();
    let place = scores.existing().unwrap_or(width);
    // Gradescope's list of scores has each assignment's full marks in a column beside it.
    let maximum = headed.zip(scores.existing()).and_then(|(headed, column)| {
        let column = headed.column(&format!("{} Max Points", headed.headings()[column]))?;
        Some(headed.body().next()?.1.cell(column).to_owned())
    });
    Ok(Layout {
        maximum,
        after: (place + 1..width).collect(),
        ..Layout::after_columns(place, scores)
    })
}

/// The title in a heading such as "week2 (due Friday)".
fn title_before_brackets(heading: &str) -> Option<&str> {
    heading.split(['(', '[', '<']).next().map(str::trim_end)
}

/// Full marks, if the roster states them. A column of text has a maximum of 0, which counts as no
/// maximum.
fn maximum(layout: &Layout) -> Option<f64> {
    number(layout.maximum.as_ref()?).filter(|&maximum| maximum > 0.0)
}

/// Whether the scores go into a course system's own column, whose full marks the roster lacks.
fn has_lost_its_maximum(roster: &Roster, layout: &Layout) -> bool {
    let imports = (roster.columns.system).is_some_and(|system| system.gradebook.is_some());
    let stated = layout.maximum.as_deref().and_then(number);
    imports && layout.scores.existing().is_some() && stated.is_none()
}

/// Refuses ids such as `1.23E+11`, which a spreadsheet makes of long numbers. The import would give
/// their scores to nobody.
fn refuse_rounded_ids(roster: &Roster, layout: &Layout) -> Result<(), Error> {
    let rows = roster.table.rows.iter();
    let mut ids = rows.flat_map(|row| layout.imported.iter().map(|&column| row.cell(column)));
    match ids.find(|id| id.contains("E+") && number(id.trim_start_matches('#')).is_some()) {
        Some(id) => Err(Error::new(format!(
            "a spreadsheet has rounded an id in the roster to `{id}`: export it again, and use it \
             as it is"
        ))),
        None => Ok(()),
    }
}

/// A cell that a spreadsheet will not run as a formula. A lone dash or a negative number is not a
/// formula.
fn as_text(cell: String) -> String {
    if cell == "-" || number(&cell).is_some() {
        cell
    } else {
        as_text_in_spreadsheet(cell)
    }
}

/// A roster while the scores are entered.
struct Sheet<'a> {
    roster: &'a Roster,
    layout: Layout,
    /// The new cells in the column of scores, by their rows.
    written: HashMap<usize, String>,
    kept_grades: usize,
}

impl Sheet<'_> {
    /// Enters a student's score, and returns any remark on that. An undecided score leaves the cell
    /// as it is.
    fn enter(&mut self, student: &Student, score: Option<f64>, regrade: bool) -> Option<String> {
        let label = student.label();
        let Some(row) = student.row else {
            return Some(format!("{label} is not in the roster, and gets no score."));
        };
        let column = self.layout.scores.existing();
        let cell = column.map_or("", |column| self.roster.table.rows[row].cell(column));
        match (Held::of(cell), score) {
            (Held::Nothing, None) => None,
            (held, Some(score)) if held == Held::Nothing || held == Held::Grade && regrade => {
                let new = self.local_number(score);
                let is_changed = held == Held::Grade && number(cell) != number(&new);
                let remark = format!("{label} had {cell}, and now gets {}.", short_number(score));
                self.written.insert(row, new);
                is_changed.then_some(remark)
            }
            (Held::Grade, Some(score)) => {
                self.kept_grades += 1;
                let score = short_number(score);
                Some(format!("{label} keeps {cell}. This marking gives {score}."))
            }
            _ => Some(format!("{label} keeps {cell}.")),
        }
    }

    fn head_new_column(&mut self, full_marks: f64) {
        if let ScoreColumn::New { heading } = &self.layout.scores {
            if let Some(row) = self.roster.columns.heading_row {
                self.written.insert(row, heading.clone());
            }
            if let Some(row) = self.layout.maximum_row {
                self.written.insert(row, self.local_number(full_marks));
            }
        }
    }

    /// A number with the decimal mark of the roster's maximum. Failing that, semicolons between the
    /// cells stand for a decimal comma.
    fn local_number(&self, value: f64) -> String {
        let marks = (self.layout.maximum.iter()).flat_map(|maximum| maximum.matches(['.', ',']));
        let is_semicolon = self.roster.table.separator == b';';
        let usual = if is_semicolon { "," } else { "." };
        short_number(value).replace('.', marks.last().unwrap_or(usual))
    }

    fn summary(&self, full_marks: f64) -> String {
        let heading_row = self.roster.columns.heading_row.unwrap_or(0);
        let column = match &self.layout.scores {
            &ScoreColumn::Existing(column) => {
                format!(
                    "the column `{}`",
                    self.roster.table.rows[heading_row].cell(column)
                )
            }
            _ if self.roster.columns.heading_row.is_none() => "a new column".to_owned(),
            ScoreColumn::New { heading } => format!("a new column `{heading}`"),
        };
        format!(
            "The gradebook has {}, in {column}. Full marks are {}.",
            counted(self.written.len(), "new score"),
            short_number(full_marks)
        )
    }

    fn text(&self) -> String {
        let table = &self.roster.table;
        let rows = table.rows.iter().enumerate();
        let rows = rows.map(|(number, row)| self.cells(number, row));
        // A list of names has a tab as its separator only so that "Fox, Red" stays one cell.
        let separator = if table.width() > 1 {
            table.separator
        } else {
            b','
        };
        // Blackboard quotes every cell, and expects the same in an import.
        let quotes_all = self.roster.text.starts_with('"');
        for_spreadsheet(&csv_text(rows, separator, quotes_all))
    }

    /// One row of the gradebook. The cells that a course system imports are never guarded as text.
    fn cells(&self, number: usize, row: &Row) -> Vec<String> {
        let Layout {
            before,
            after,
            scores,
            imported,
            ..
        } = &self.layout;
        let as_written = |column: usize| row.written.get(column).cloned().unwrap_or_default();
        let kept = |&column: &usize| {
            if imported.contains(&column) {
                as_written(column)
            } else {
                as_text(as_written(column))
            }
        };
        let new = self.written.get(&number).cloned();
        let mut score = new
            .or(scores.existing().map(as_written))
            .unwrap_or_default();
        if imported.is_empty() {
            score = as_text(score);
        }
        (before.iter().map(kept))
            .chain([score])
            .chain(after.iter().map(kept))
            .collect()
    }
}
