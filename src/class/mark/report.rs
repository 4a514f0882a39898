//! The marks as a table, for a gradebook, as JSON, and as a note for each student.

use std::collections::HashSet;
use std::path::Path;

use serde::Serialize;

use super::marking::{Marks, Row};
use crate::check::answer::{CheckedAnswer, Verdict};
use crate::format::{self, Error};
use crate::system::names;
use crate::system::table::{Cell, aligned, csv_line};

const UNDER_A_READING: &str =
    "* The verdict holds under a reading of the student's own words, which their note gives.";
const NO_PUZZLE: &str = "no puzzle has this name";

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum MarkStyle {
    Table,
    Csv,
    Json,
}

impl Row {
    pub(crate) fn count(&self, grade: Verdict) -> u64 {
        self.marks
            .iter()
            .filter(|(_, judgement)| judgement.verdict == grade)
            .count() as u64
    }
}

impl Marks {
    /// The heading of each column of verdicts.
    pub(crate) fn columns(&self) -> Vec<&str> {
        match self.is_personal {
            true => vec!["verdict"],
            false => self.tasks.iter().map(|task| task.name.as_str()).collect(),
        }
    }

    pub(crate) fn render(&self, style: MarkStyle) -> String {
        let mut headings = [
            vec!["student"],
            self.columns(),
            vec!["optimal", "valid", "out_of"],
        ]
        .concat();
        let cells = |row: &Row, verdict: fn(&CheckedAnswer) -> String| {
            let mut cells = vec![Cell::Text(row.student.clone())];
            cells.extend(
                row.marks
                    .iter()
                    .map(|(_, judgement)| Cell::Text(verdict(judgement))),
            );
            cells.extend(
                row.marks
                    .is_empty()
                    .then(|| Cell::Text(NO_PUZZLE.to_owned())),
            );
            cells.extend(
                [
                    row.count(Verdict::Optimal),
                    row.count(Verdict::Valid),
                    row.marks.len() as u64,
                ]
                .map(Cell::Count),
            );
            cells
        };
        let has_reading = |row: &Row| {
            row.marks
                .iter()
                .any(|(_, judgement)| judgement.reading.is_some())
        };
        match style {
            MarkStyle::Table => {
                let rows: Vec<_> = self
                    .rows
                    .iter()
                    .map(|row| cells(row, CheckedAnswer::headline))
                    .collect();
                let note = if self.rows.iter().any(has_reading) {
                    format!("\n{UNDER_A_READING}\n")
                } else {
                    String::new()
                };
                format!("{}\n{note}", aligned(&headings, &rows))
            }
            MarkStyle::Csv => {
                headings.push("under_a_reading");
                let line = |row: &Row| {
                    csv_line(
                        cells(row, |judgement| judgement.verdict.to_string())
                            .into_iter()
                            .chain([Cell::Text(has_reading(row).to_string())]),
                    )
                };
                let heading = csv_line(
                    headings
                        .into_iter()
                        .map(|heading| Cell::Text(heading.to_owned())),
                );
                std::iter::once(heading)
                    .chain(self.rows.iter().map(line))
                    .collect()
            }
            MarkStyle::Json => self.json(),
        }
    }

    fn json(&self) -> String {
        #[derive(Serialize)]
        struct Mark<'a> {
            student: &'a str,
            puzzle: &'a str,
            #[serde(flatten)]
            judgement: &'a CheckedAnswer,
        }
        #[derive(Serialize)]
        struct All<'a> {
            marks: Vec<Mark<'a>>,
            /// With a puzzle for each student, those for whom there is none.
            unmatched: Vec<&'a str>,
        }
        let marks = self.rows.iter().flat_map(|row| {
            row.marks.iter().map(|(task, judgement)| Mark {
                student: &row.student,
                puzzle: &self.tasks[*task].name,
                judgement,
            })
        });
        let unmatched = self
            .rows
            .iter()
            .filter(|row| row.marks.is_empty())
            .map(|row| row.student.as_str());
        serde_json::to_string(&All {
            marks: marks.collect(),
            unmatched: unmatched.collect(),
        })
        .expect("all keys are strings")
            + "\n"
    }

    /// Writes a note for each student into a folder, which is made if need be. It replaces earlier notes.
    /// If any other file is in the way, such as a student's answer, it writes nothing.
    pub(crate) fn write_notes(&self, folder: &Path) -> Result<(), Error> {
        std::fs::create_dir_all(folder)
            .map_err(|error| Error::io("it cannot be made", &error).in_file(folder))?;
        let mut taken = HashSet::new();
        let mut notes = Vec::new();
        for row in &self.rows {
            let mut note = format!(
                "{}\n{} of {} optimal.\n",
                row.student,
                row.count(Verdict::Optimal),
                row.marks.len()
            );
            for (task, judgement) in &row.marks {
                note += &format!(
                    "\n{}: {}\n{}\n",
                    self.tasks[*task].name,
                    judgement.verdict,
                    judgement.sentences.join("\n")
                );
            }
            // Names that differ only in letter case are one file on some systems.
            let mut stem = names::file_stem(&row.student);
            while !taken.insert(stem.to_lowercase()) {
                stem.push('_');
            }
            let path = folder.join(format!("{stem}.txt"));
            if path.exists() && !is_note(&path) {
                let why =
                    "it is not an earlier note, so no note was written: choose another folder";
                return Err(Error::new(why).in_file(&path));
            }
            notes.push((path, note));
        }
        notes
            .iter()
            .try_for_each(|(path, note)| format::save(path, note.as_bytes()))
    }
}

fn is_note(path: &Path) -> bool {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    text.lines().take(3).any(|line| {
        let counts = line
            .strip_suffix(" optimal.")
            .and_then(|line| line.split_once(" of "));
        counts.is_some_and(|(some, all)| some.parse::<u64>().and(all.parse::<u64>()).is_ok())
    })
}
