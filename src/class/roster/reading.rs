//! Reads a roster, and adds or removes a student. The roster's text is kept, so that no cell is
//! lost.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use super::columns::Columns;
use super::student::{Student, Students};
use super::table::Table;
use crate::format::{Error, text};
use crate::system::table::csv_text;
use crate::system::{files, names};

const WORKBOOKS: [&str; 4] = ["xlsx", "xls", "ods", "numbers"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Roster {
    pub(crate) students: Students,
    pub(in crate::class) text: String,
    /// The columns of the name, if the user had to name them.
    pub(in crate::class) name_columns: Vec<String>,
    pub(in crate::class) table: Table,
    pub(in crate::class) columns: Columns,
}

impl Roster {
    /// `name_columns` are the headings, or the numbers from 1, of the columns with the name. It may
    /// be empty.
    pub(crate) fn read(path: &Path, name_columns: &[String]) -> Result<Self, Error> {
        let is_workbook = WORKBOOKS.contains(&files::extension(path).as_str());
        let as_text = |bytes: Vec<u8>| match text::decode(&bytes) {
            Ok(text) => Self::parse(&text, name_columns),
            Err(_) if is_workbook => Err(Error::new("it is a workbook: save it as CSV")),
            Err(error) => Err(error),
        };
        text::read_bytes(path)
            .and_then(as_text)
            .map_err(|error| error.in_file(path))
    }

    /// Reads a later export of the same class. Its names are in the same columns.
    pub(crate) fn read_newer(&self, path: &Path) -> Result<Self, Error> {
        Self::read(path, &self.name_columns)
    }

    pub(crate) fn parse(text: &str, name_columns: &[String]) -> Result<Self, Error> {
        let table = Table::parse(text)?;
        let columns = Columns::of(&table, name_columns)?;
        let mut students = Students::new();
        let mut first_lines = HashMap::new();
        for &row in &columns.body {
            let Some(student) = columns.student(&table, row) else {
                continue;
            };
            let line = table.rows[row].line;
            if let Some(earlier) = first_lines.insert(names::key(&student.label()), line) {
                let why = format!(
                    "{} is on line {earlier} already: add a column of ids, or make the two names \
                    differ",
                    text::excerpt(&student.label())
                );
                return Err(Error::at(line, why));
            }
            students.push(student);
        }
        if students.is_empty() {
            return Err(Error::new("there are no names in it"));
        }
        Ok(Self {
            students,
            text: text.to_owned(),
            name_columns: name_columns.to_vec(),
            table,
            columns,
        })
    }

    /// A roster with a column of names and a column of ids.
    pub(in crate::class) fn of<'a>(
        students: impl IntoIterator<Item = &'a Student>,
    ) -> Result<Self, Error> {
        let mut rows = vec![vec!["Name".to_owned(), "ID".to_owned()]];
        for Student { name, id, .. } in students {
            rows.push(vec![name.clone(), id.clone().unwrap_or_default()]);
        }
        Self::parse(&csv_text(rows, b',', false), &[])
    }

    /// In words, each row that was left out though it could be a student's.
    pub(crate) fn doubts(&self) -> impl Iterator<Item = String> {
        self.columns.doubtful_titles.iter().map(|&row| {
            let row = &self.table.rows[row];
            format!(
                "{} on line {} of the roster was taken as a title. If that is a student, put a row \
                 of headings above it.",
                text::excerpt(row.cell(0)),
                row.line
            )
        })
    }

    pub(crate) fn has_ids(&self) -> bool {
        self.id_column().is_some()
    }

    fn id_column(&self) -> Option<usize> {
        let mut columns = self.columns.identifiers.iter().copied();
        columns.find(|column| !self.columns.name.contains(column))
    }

    /// The roster with one more row, after the last student's. `id` may be empty.
    pub(crate) fn with_student(&self, name: &str, id: &str) -> Result<Self, Error> {
        let name = name.trim();
        let id_or_none = Some(id.trim().to_owned()).filter(|id| !id.is_empty());
        let label = names::key(&Student::new(name.to_owned(), id_or_none).label());
        if let Some(twin) = self
            .students
            .iter()
            .find(|own| names::key(&own.label()) == label)
        {
            return Err(Error::new(format!(
                "{} is in the class already",
                twin.label()
            )));
        }
        let mut cells = vec![String::new(); self.table.width()];
        match (&self.columns.name[..], name.rsplit_once(' ')) {
            (&[given, .., family], Some((given_name, family_name))) => {
                cells[given] = given_name.to_owned();
                cells[family] = family_name.to_owned();
            }
            (columns, _) => cells[columns[0]] = name.to_owned(),
        }
        if let Some(column) = self.id_column() {
            cells[column] = id.trim().to_owned();
        }
        let last_row = self.students.iter().filter_map(|student| student.row).max();
        let end = last_row.map_or(self.text.len(), |row| self.table.rows[row].bytes.end);
        let line_end = if self.text[..end].ends_with('\n') {
            ""
        } else {
            "\n"
        };
        let row = csv_text([cells], self.table.separator, false);
        let longer = self.with_text_replaced(end..end, &format!("{line_end}{row}"))?;
        if longer.students.len() != self.students.len() + 1 {
            let why = format!("{} is not read as a student's name", text::excerpt(name));
            return Err(Error::new(why));
        }
        Ok(longer)
    }

    /// The roster without a student's row.
    pub(crate) fn without_student(&self, student: &Student) -> Result<Self, Error> {
        let bytes = student.row.map(|row| self.table.rows[row].bytes.clone());
        self.with_text_replaced(bytes.unwrap_or_default(), "")
    }

    fn with_text_replaced(&self, bytes: Range<usize>, new: &str) -> Result<Self, Error> {
        let mut text = self.text.clone();
        text.replace_range(bytes, new);
        Self::parse(&text, &self.name_columns)
    }
}
