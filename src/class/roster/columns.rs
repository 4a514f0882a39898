//! Works out which row of a roster holds the headings, and which columns hold the names and the
//! ids.

use itertools::Itertools;

use super::headings::Column;
use super::student::Student;
use super::summaries;
use super::table::{HEADING_ROWS, Row, Table};
use crate::class::systems::{self, CourseSystem};
use crate::format::{Error, text};
use crate::system::names;

const UNCLEAR: &str = "it is not clear which columns hold the names, or whether the first row is \
    headings. Put `Name`, or `First name` and `Last name`, above them. Or give their headings or \
    numbers, such as 1,2, in the window's Names in or with --name-columns";
const STAFF_ROLES: [&str; 6] = [
    "instructor",
    "teacher",
    "ta",
    "reader",
    "observer",
    "designer",
];

/// Which rows and columns of a roster hold what.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Columns {
    /// The course system that exported the roster, if that can be told.
    pub(crate) system: Option<&'static CourseSystem>,
    pub(crate) heading_row: Option<usize>,
    /// The rows that may be students'.
    pub(super) body: Vec<usize>,
    pub(super) name: Vec<usize>,
    /// The columns of ids, logins and addresses. The student's own id comes first.
    pub(super) identifiers: Vec<usize>,
    kinds: Vec<Option<Column>>,
    /// In a list without headings, the rows above it that could be names but were taken as titles.
    pub(super) doubtful_titles: Vec<usize>,
}

/// Whether a cell has a digit or an @, as an id or an address does and a name does not.
fn is_coded(cell: &str) -> bool {
    cell.contains(|letter: char| letter == '@' || letter.is_ascii_digit())
}

impl Columns {
    /// `named` are the headings, or the numbers from 1, that the user gave for the name's columns.
    pub(super) fn of(table: &Table, named: &[String]) -> Result<Self, Error> {
        let is_content = |row: &Row| row.is_filled() && !summaries::is_summary(row);
        let filled = table.rows.iter().positions(is_content).collect_vec();
        let mut columns = Self::of_export(table, &filled)
            .unwrap_or_else(|| Self::of_plain_list(table, &filled, named));
        let widths = filled.iter().map(|&row| table.rows[row].cells.len());
        columns.kinds.resize(widths.max().unwrap_or(0), None);
        columns.name = if named.is_empty() {
            let found = columns.name_by_headings();
            let found = found.or_else(|| columns.name_by_cells(table));
            found.ok_or_else(|| Error::new(UNCLEAR))?
        } else {
            let found = named.iter().map(|name| columns.named(table, name));
            found.try_collect()?
        };
        columns.identifiers = columns.find_identifiers(table);
        Ok(columns)
    }

    fn new(heading_row: Option<usize>, body: Vec<usize>, kinds: Vec<Option<Column>>) -> Self {
        Self {
            system: None,
            heading_row,
            body,
            name: Vec::new(),
            identifiers: Vec::new(),
            kinds,
            doubtful_titles: Vec::new(),
        }
    }

    /// The rows and the kinds of column, if a course system knows the table as its own.
    fn of_export(table: &Table, filled: &[usize]) -> Option<Self> {
        filled.iter().take(HEADING_ROWS).find_map(|&heading_row| {
            let (system, export) = systems::exporter_of(table.under(heading_row))?;
            let is_body = |row: &usize| *row > heading_row && !export.added_rows.contains(row);
            let body = filled.iter().copied().filter(is_body).collect();
            Some(Self {
                system: Some(system),
                ..Self::new(Some(heading_row), body, export.kinds)
            })
        })
    }

    fn of_plain_list(table: &Table, filled: &[usize], named: &[String]) -> Self {
        let untitled = below_titles(table, filled);
        let heading_row = row_of_known_headings(table, filled, named)
            .or_else(|| row_above_codes(table, untitled));
        match heading_row {
            Some(heading) => {
                let body = filled.iter().copied().filter(|&row| row > heading);
                Self::new(heading_row, body.collect(), table.under(heading).kinds())
            }
            None => {
                let titles = filled[..filled.len() - untitled.len()].iter().copied();
                Self {
                    doubtful_titles: titles
                        .filter(|&row| !is_coded(table.rows[row].cell(0)))
                        .collect(),
                    ..Self::new(None, untitled.to_vec(), Vec::new())
                }
            }
        }
    }

    fn column(&self, kind: Column) -> Option<usize> {
        self.kinds.iter().position(|&own| own == Some(kind))
    }

    /// The filled cells of a column, below the headings.
    fn values<'a>(&'a self, table: &'a Table, column: usize) -> impl Iterator<Item = &'a str> {
        let cells = self
            .body
            .iter()
            .map(move |&row| table.rows[row].cell(column));
        cells.filter(|cell| !cell.is_empty())
    }

    /// The column that the user named, by its heading or by its number.
    fn named(&self, table: &Table, name: &str) -> Result<usize, Error> {
        let by_heading = self.heading_row.and_then(|row| {
            let mut headings = table.rows[row].cells.iter();
            headings.position(|heading| names::key(heading) == names::key(name))
        });
        let number = name.trim().parse::<usize>().ok();
        let by_number = number.and_then(|number| number.checked_sub(1));
        by_heading
            .or(by_number.filter(|&column| column < self.kinds.len()))
            .ok_or_else(|| Error::new(format!("it has no column {}", text::excerpt(name))))
    }

    fn name_by_headings(&self) -> Option<Vec<usize>> {
        if let Some(column) = self.column(Column::NameOrId) {
            return Some(vec![column]);
        }
        let [given, family, whole] = [Column::GivenName, Column::FamilyName, Column::WholeName]
            .map(|kind| self.column(kind));
        // Beside a given name, "Name" is the family name.
        match (given, family.or(whole)) {
            (Some(given), Some(family)) => Some(vec![given, family]),
            _ => Some(vec![whole.or(given).or(family)?]),
        }
    }

    /// The one or two columns without digits. `None` if the first row could be headings or a
    /// student.
    fn name_by_cells(&self, table: &Table) -> Option<Vec<usize>> {
        if self.kinds.len() <= 1 {
            return Some(vec![0]);
        }
        let is_filled = |column| self.values(table, column).next().is_some();
        let has_names = |&column: &usize| {
            self.kinds[column].is_none()
                && is_filled(column)
                && !self.values(table, column).any(is_coded)
        };
        let candidates = (0..self.kinds.len()).filter(has_names).collect_vec();
        let has_code = |&row: &usize| table.rows[row].cells.iter().any(|cell| is_coded(cell));
        let is_start_known = self.heading_row.is_some() || self.body.first().is_some_and(has_code);
        match candidates.len() {
            0 if is_start_known => Some(vec![0]),
            1 | 2 if is_start_known => Some(candidates),
            1 if !is_filled(1) => Some(candidates),
            _ => None,
        }
    }

    /// The columns whose heading says that they identify, and those whose cells are single words
    /// that all differ.
    fn find_identifiers(&self, table: &Table) -> Vec<usize> {
        let is_score = |cell: &str| {
            cell.len() < 3
                || cell.contains(['.', ',']) && cell.replace(',', ".").parse::<f64>().is_ok()
        };
        let is_id =
            |cell: &str| !cell.contains(' ') && (self.heading_row.is_none() || !is_score(cell));
        let identifies = |&column: &usize| match self.kinds[column] {
            Some(kind) => kind.identifies(),
            None => {
                !self.name.contains(&column)
                    && self.values(table, column).all_unique()
                    && self.values(table, column).all(is_id)
            }
        };
        let rank = |column: &usize| {
            let kind = self.kinds[*column].unwrap_or(Column::Other);
            (self.name.contains(column), kind)
        };
        let found = (0..self.kinds.len()).filter(identifies);
        found.sorted_by_key(rank).collect()
    }

    /// The student in a row, unless it is a member of staff, a course system's placeholder or a
    /// summary.
    pub(super) fn student(&self, table: &Table, number: usize) -> Option<Student> {
        let row = &table.rows[number];
        let identifiers = (self.identifiers.iter())
            .filter(|&&column| !row.cell(column).is_empty())
            .map(|&column| bare_id(row.cell(column), self.kinds[column]).to_owned())
            .collect_vec();
        let name_parts = self.name.iter().map(|&column| row.cell(column));
        let name = Some(name_parts.filter(|part| !part.is_empty()).join(" "))
            .filter(|name| !name.is_empty())
            .or(identifiers.first().cloned().filter(|id| is_coded(id)))?;
        let student = Student {
            id: identifiers.first().filter(|&id| *id != name).cloned(),
            name,
            identifiers,
            row: Some(number),
        };
        let role = self.column(Column::Role).map(|column| row.cell(column));
        let is_staff = role.is_some_and(|role| STAFF_ROLES.contains(&role.to_lowercase().as_str()));
        let lacks_its_id = student.identifiers.is_empty() && !self.identifiers.is_empty();
        let is_summary = summaries::has_label_as_name(row, &student.name, lacks_its_id);
        (!is_staff && !is_summary && !systems::is_placeholder(&student)).then_some(student)
    }
}

/// The rows without any titles above the table. A title has one cell where other rows have more.
fn below_titles<'a>(table: &Table, filled: &'a [usize]) -> &'a [usize] {
    let has_columns = filled
        .iter()
        .any(|&row| !table.rows[row].cell(1).is_empty());
    let is_title = |&&row: &&usize| {
        let cells = table.rows[row].cells.iter();
        has_columns && cells.filter(|cell| !cell.is_empty()).count() == 1
    };
    let titles = filled.iter().take(HEADING_ROWS - 1).take_while(is_title);
    &filled[titles.count().min(filled.len().saturating_sub(1))..]
}

/// The first row with a heading that is known, or that the user named.
fn row_of_known_headings(table: &Table, filled: &[usize], named: &[String]) -> Option<usize> {
    let is_known = |cell: &&String| Column::of(cell).is_some();
    let is_named = |cell: &String| {
        named
            .iter()
            .any(|name| names::key(name) == names::key(cell))
    };
    let is_id = |cell: &String| cell.contains('@') || cell.len() > 2 && cell.parse::<u64>().is_ok();
    let is_headings = |&row: &usize| {
        let cells = &table.rows[row].cells;
        let known = cells.iter().filter(is_known).count();
        // A student may be called Ad or Nama, and then has an id beside the name.
        let is_a_student = known < 2 && cells.iter().any(is_id);
        !is_a_student && (known > 0 || cells.iter().any(is_named))
    };
    filled.iter().copied().take(HEADING_ROWS).find(is_headings)
}

/// The first row, if it has a word where all the cells below have a digit or an @. That holds in
/// any language.
fn row_above_codes(table: &Table, rows: &[usize]) -> Option<usize> {
    let (&first, below) = rows.split_first()?;
    let heads_codes = |(column, heading): (usize, &String)| {
        let cells = below.iter().map(|&row| table.rows[row].cell(column));
        let mut cells = cells.filter(|cell| !cell.is_empty()).peekable();
        !heading.is_empty() && !is_coded(heading) && cells.peek().is_some() && cells.all(is_coded)
    };
    let mut headings = table.rows[first].cells.iter().enumerate();
    headings.any(heads_codes).then_some(first)
}

/// An id without what is written around it: `101.0`, `#101` and `Participant 101` are all 101.
fn bare_id(cell: &str, kind: Option<Column>) -> &str {
    let is_whole = |digits: &&str| digits.parse::<u64>().is_ok();
    let cell = cell.strip_suffix(".0").filter(is_whole).unwrap_or(cell);
    let digits = cell.trim_start_matches(|letter: char| !letter.is_ascii_digit());
    let has_word =
        kind == Some(Column::Participant) || cell[..cell.len() - digits.len()].contains([' ', '/']);
    if has_word && is_whole(&digits) {
        digits
    } else {
        cell.trim_start_matches('#')
    }
}
