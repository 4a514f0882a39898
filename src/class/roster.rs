//! A class list, as a spreadsheet or a course system saves it. Every row keeps all its cells.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;

use super::headings::Column;
use crate::format::{Error, text};
use crate::system::names;

/// These take no room, but are a part of a name's spelling in Persian and in India's scripts.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
/// The rows that course systems add, which are no students.
const NO_STUDENTS: [&str; 7] = [
    POINTS_POSSIBLE,
    "mögliche punkte",
    "points possibles",
    "puntos posibles",
    "testteilnehmer",
    "student, test",
    "test student",
];
pub(super) const POINTS_POSSIBLE: &str = "points possible";

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Student {
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    /// Every id, login and address that is theirs.
    pub(super) identifiers: Vec<String>,
    /// Their row of the roster.
    pub(super) row: Option<usize>,
}

impl Student {
    pub(super) fn new(name: String, id: Option<String>) -> Self {
        Self {
            name,
            identifiers: id.iter().cloned().collect(),
            id,
            row: None,
        }
    }

    /// The name, and the id if there is one. No two students of a class have the same.
    pub(crate) fn label(&self) -> String {
        match self.id.as_ref().filter(|&id| *id != self.name) {
            Some(id) => format!("{} ({id})", self.name),
            None => self.name.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Roster {
    pub(crate) students: Vec<Student>,
    pub(super) text: String,
    /// The columns that the user named, if any.
    pub(super) name_columns: Vec<String>,
    pub(super) separator: u8,
    pub(super) rows: Vec<Vec<String>>,
    pub(super) heading_row: Option<usize>,
}

impl Roster {
    /// `name_columns` are the headings, or the numbers from 1, of the columns with the name. It may be empty.
    pub(crate) fn read(path: &Path, name_columns: &[String]) -> Result<Self, Error> {
        text::read_bytes(path)
            .and_then(|bytes| Self::parse(&text::decode(&bytes)?, name_columns))
            .map_err(|error| error.in_file(path))
    }

    pub(crate) fn parse(text: &str, name_columns: &[String]) -> Result<Self, Error> {
        let (separator, lines, rows) = split(text)?;
        let tidy = rows
            .iter()
            .map(|row| row.iter().map(|cell| tidy(cell)).collect_vec())
            .collect_vec();
        // A row without a letter, a digit or an emoji is a rule, a fence or the like. Emoji begin after U+25FF.
        let is_filled = |cell: &String| {
            cell.contains(char::is_alphanumeric) && !cell.starts_with("```")
                || cell.contains(|letter| letter > '\u{25ff}')
        };
        let filled = (0..rows.len())
            .filter(|&row| tidy[row].iter().any(is_filled))
            .collect_vec();
        let columns = Columns::of(&tidy, &filled, name_columns)?;
        let mut students = Vec::new();
        let mut seen = HashMap::new();
        for &row in filled.iter().filter(|&&row| row >= columns.first_row) {
            let Some(student) = columns.student(&tidy[row], row) else {
                continue;
            };
            if let Some(earlier) = seen.insert(names::key(&student.label()), lines[row]) {
                let why = format!(
                    "{} is on line {earlier} already: add a column of ids, or make the two names differ",
                    text::excerpt(&student.label())
                );
                return Err(Error::at(lines[row], why));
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
            separator,
            rows,
            heading_row: columns.heading_row,
        })
    }
}

fn tidy(cell: &str) -> String {
    let words = cell
        .trim_matches(text::is_space)
        .split(|letter| text::is_space(letter) && !JOINERS.contains(&letter));
    words.filter(|word| !word.is_empty()).join(" ")
}

type Rows = Vec<Vec<String>>;

/// The separator, the line that each row begins on, and the rows.
fn split(text: &str) -> Result<(u8, Vec<usize>, Rows), Error> {
    let (separator, body) = match text
        .strip_prefix("sep=")
        .and_then(|rest| rest.split_once('\n'))
    {
        Some((stated, _)) if stated.len() == 1 => (stated.as_bytes()[0], &text[5..]),
        // "Fox, Red" on every line is a list of names.
        _ if text::lines(text).all(|(_, line)| {
            line.matches(',').count() <= 1
                && line.contains(", ") == line.contains(',')
                && !line.contains(|letter: char| letter.is_ascii_digit() || "@;\t".contains(letter))
        }) && !text::lines(text).take(6).any(|(_, line)| {
            line.contains(',') && line.split(',').any(|cell| Column::of(cell).is_some())
        }) =>
        {
            (b'\t', text)
        }
        _ => {
            let unquoted: String = text.split('"').step_by(2).collect();
            let is_usual = |&mark: &u8| {
                2 * unquoted
                    .lines()
                    .filter(|line| line.contains(char::from(mark)))
                    .count()
                    > text::lines(text).count()
            };
            (b"\t;,".iter().copied().find(is_usual).unwrap_or(b','), text)
        }
    };
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(body.as_bytes());
    let row = |record: csv::Result<csv::StringRecord>| {
        let record = record.map_err(Error::new)?;
        let (start, line) = record.position().map_or((0, 1), |position| {
            (position.byte() as usize, position.line() as usize)
        });
        Ok((
            line + body[start..]
                .bytes()
                .take_while(|&byte| byte == b'\n')
                .count(),
            record.iter().map(String::from).collect(),
        ))
    };
    let (lines, rows) = reader.records().map(row).collect::<Result<_, Error>>()?;
    Ok((separator, lines, rows))
}

/// Which columns hold what.
struct Columns {
    heading_row: Option<usize>,
    first_row: usize,
    name: Vec<usize>,
    /// The student's own id comes first.
    identifiers: Vec<usize>,
    role: Option<usize>,
}

fn is_coded(cell: &str) -> bool {
    cell.contains(|letter: char| letter == '@' || letter.is_ascii_digit())
}

impl Columns {
    fn of(rows: &Rows, filled: &[usize], named: &[String]) -> Result<Self, Error> {
        let cell = |row: usize, column: usize| rows[row].get(column).map_or("", String::as_str);
        let width = filled.iter().map(|&row| rows[row].len()).max().unwrap_or(0);
        // A title may stand above the headings, and has fewer cells.
        let is_title = |&row: &usize| {
            width > 1
                && rows[row].iter().filter(|cell| !cell.is_empty()).count() == 1
                && filled.iter().any(|&other| !cell(other, 1).is_empty())
        };
        let table = &filled[filled
            .iter()
            .take(5)
            .take_while(|row| is_title(row))
            .count()
            .min(filled.len().saturating_sub(1))..];
        let is_named = |heading: &String| {
            named
                .iter()
                .any(|name| names::key(name) == names::key(heading))
        };
        let is_someones = |row: usize| {
            rows[row]
                .iter()
                .any(|cell| cell.contains('@') || cell.len() > 2 && cell.parse::<u64>().is_ok())
                && rows[row]
                    .iter()
                    .filter(|cell| Column::of(cell).is_some())
                    .count()
                    < 2
        };
        let known = filled
            .iter()
            .take(6)
            .copied()
            .filter(|&row| !is_someones(row))
            .find(|&row| {
                rows[row]
                    .iter()
                    .any(|heading| is_named(heading) || Column::of(heading).is_some())
            });
        // In any language, a heading has no digit or @ where all the cells below it have.
        let heads_codes = |column: usize| {
            let mut below = table[1..]
                .iter()
                .map(|&row| cell(row, column))
                .filter(|cell| !cell.is_empty())
                .peekable();
            !cell(table[0], column).is_empty()
                && !is_coded(cell(table[0], column))
                && below.peek().is_some()
                && below.all(is_coded)
        };
        let heading_row = known.or(table
            .first()
            .copied()
            .filter(|_| (0..width).any(heads_codes)));
        let first_row = heading_row.map_or(table.first().copied().unwrap_or(0), |row| row + 1);
        let values = |column: usize| {
            filled
                .iter()
                .filter(move |&&row| row >= first_row)
                .map(move |&row| cell(row, column))
                .filter(|cell| !cell.is_empty())
        };
        let kinds = (0..width)
            .map(|column| heading_row.and_then(|row| Column::of(cell(row, column))))
            .collect_vec();
        let column = |kind| kinds.iter().position(|&own| own == Some(kind));
        let is_classroom = heading_row
            .is_some_and(|row| rows[row].iter().any(|heading| heading == "github_username"));
        let name = match (
            column(Column::GivenName),
            column(Column::FamilyName),
            column(Column::WholeName),
        ) {
            _ if !named.is_empty() => {
                let by_heading = |name: &String| {
                    rows[heading_row?]
                        .iter()
                        .position(|heading| names::key(heading) == names::key(name))
                };
                let by_number = |name: &String| {
                    name.trim()
                        .parse::<usize>()
                        .ok()?
                        .checked_sub(1)
                        .filter(|&column| column < width)
                };
                named
                    .iter()
                    .map(|name| {
                        by_heading(name).or(by_number(name)).ok_or_else(|| {
                            Error::new(format!("it has no column {}", text::excerpt(name)))
                        })
                    })
                    .try_collect()?
            }
            _ if is_classroom && let Some(identifier) = column(Column::Identifier) => {
                vec![identifier]
            }
            (Some(given), Some(family), _) | (Some(given), None, Some(family)) => {
                vec![given, family]
            }
            (_, _, Some(only)) | (Some(only), ..) | (_, Some(only), _) => vec![only],
            _ if width <= 1 => vec![0],
            _ => {
                let has_names = |&column: &usize| {
                    kinds[column].is_none()
                        && values(column).next().is_some()
                        && !values(column).any(is_coded)
                };
                let candidates = (0..width).filter(has_names).collect_vec();
                let first_is_a_student = table
                    .first()
                    .is_some_and(|&row| rows[row].iter().any(|cell| is_coded(cell)));
                match candidates.len() {
                    0 if heading_row.is_some() || first_is_a_student => vec![0],
                    1 | 2 if heading_row.is_some() || first_is_a_student => candidates,
                    1 if values(1).next().is_none() => candidates,
                    _ => {
                        return Err(Error::new(
                            "it is not clear which columns hold the names, or whether the first row is headings. Name them with --name-columns: by their headings, or if there are none, by their numbers, such as 1,2",
                        ));
                    }
                }
            }
        };
        let is_score = |cell: &str| {
            cell.len() < 3
                || cell.contains(['.', ',']) && cell.replace(',', ".").parse::<f64>().is_ok()
        };
        let identifies = |&column: &usize| match kinds[column] {
            Some(kind) => kind.identifies(),
            None => {
                !name.contains(&column)
                    && values(column).all_unique()
                    && values(column).all(|cell| {
                        !cell.contains(' ') && (heading_row.is_none() || !is_score(cell))
                    })
            }
        };
        let identifiers = (0..width)
            .filter(identifies)
            .sorted_by_key(|&column| {
                (
                    name.contains(&column),
                    kinds[column].unwrap_or(Column::Other),
                )
            })
            .collect();
        Ok(Self {
            heading_row,
            first_row,
            name,
            identifiers,
            role: column(Column::Role),
        })
    }

    fn student(&self, cells: &[String], row: usize) -> Option<Student> {
        let filled = |columns: &[usize]| {
            columns
                .iter()
                .filter_map(|&column| cells.get(column))
                .filter(|cell| !cell.is_empty())
                .collect_vec()
        };
        // Brightspace puts # before an id, and Moodle a word before a participant's number.
        // A spreadsheet may have saved an id as 101.0.
        let bare = |cell: &String| {
            let cell = cell
                .strip_suffix(".0")
                .filter(|whole| whole.parse::<u64>().is_ok())
                .unwrap_or(cell);
            let number = cell.trim_start_matches(|letter: char| !letter.is_ascii_digit());
            let is_participant = number.parse::<u64>().is_ok()
                && cell[..cell.len() - number.len()].contains([' ', '/']);
            if is_participant {
                number
            } else {
                cell.trim_start_matches('#')
            }
            .to_owned()
        };
        let identifiers = filled(&self.identifiers)
            .into_iter()
            .map(bare)
            .collect_vec();
        let name = Some(filled(&self.name).iter().join(" "))
            .filter(|name| !name.is_empty())
            .or(identifiers.first().cloned().filter(|id| is_coded(id)))?;
        let role = self
            .role
            .and_then(|column| cells.get(column))
            .map(|role| role.to_lowercase());
        let is_staff = role.is_some_and(|role| {
            [
                "instructor",
                "teacher",
                "ta",
                "reader",
                "observer",
                "designer",
            ]
            .contains(&role.as_str())
        });
        let is_added = NO_STUDENTS.contains(&names::key(&name).as_str())
            || identifiers.iter().any(|id| id.ends_with("_previewuser"));
        let id = identifiers.first().filter(|&id| *id != name).cloned();
        (!is_staff && !is_added).then_some(Student {
            name,
            id,
            identifiers,
            row: Some(row),
        })
    }
}
