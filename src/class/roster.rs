//! Reads a list of names, as a spreadsheet or a course site saves it.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;

use crate::format::{Error, text};
use crate::system::names;

const WHOLE_NAME: &str = "name, full name, student, student name, display name, participant";
const GIVEN_NAME: &str = "first name, firstname, given name, forename, first";
const FAMILY_NAME: &str = "last name, lastname, surname, family name, last";
const OTHER_HEADINGS: &str =
    "id, student id, email, e mail, email address, username, section, group, class";

/// These take no room, but are a part of a name's spelling in Persian and in India's scripts.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];

pub(crate) fn read(path: &Path) -> Result<Vec<String>, Error> {
    text::read_bytes(path)
        .and_then(|bytes| parse(&text::decode(&bytes)?))
        .map_err(|error| error.in_file(path))
}

/// The columns that hold the name, if the row is one of headings. They are none if it does not say.
fn name_columns(row: &[String]) -> Option<Vec<usize>> {
    let column = |headings: &str| {
        row.iter().position(|cell| {
            headings
                .split(", ")
                .contains(&names::parts(cell).join(" ").as_str())
        })
    };
    match (column(GIVEN_NAME), column(FAMILY_NAME), column(WHOLE_NAME)) {
        (Some(given), Some(family), _) | (Some(given), None, Some(family)) => {
            Some(vec![given, family])
        }
        (_, _, Some(only)) | (Some(only), ..) | (_, Some(only), _) => Some(vec![only]),
        _ => column(OTHER_HEADINGS).map(|_| Vec::new()),
    }
}

pub(crate) fn parse(text: &str) -> Result<Vec<String>, Error> {
    let (separator, body) = match text
        .strip_prefix("sep=")
        .and_then(|rest| rest.split_once('\n'))
    {
        Some((stated, _)) if stated.len() == 1 => (stated.as_bytes()[0], &text[5..]),
        _ => {
            let unquoted: String = text.split('"').step_by(2).collect();
            (
                *b"\t;,"
                    .iter()
                    .find(|&&mark| {
                        2 * unquoted
                            .lines()
                            .filter(|line| line.contains(char::from(mark)))
                            .count()
                            > text::lines(text).count()
                    })
                    .unwrap_or(&b','),
                text,
            )
        }
    };
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(body.as_bytes());
    let mut rows = Vec::new();
    for record in reader.records() {
        let record = record.map_err(Error::new)?;
        let start = record
            .position()
            .map_or(0, |position| position.byte() as usize);
        let blank = body[start..]
            .bytes()
            .take_while(|&byte| byte == b'\n')
            .count();
        let line = record
            .position()
            .map_or(1, |position| position.line() as usize)
            + blank;
        let cells = record
            .iter()
            .map(|cell| {
                cell.trim_matches(text::is_space)
                    .split(|letter| text::is_space(letter) && !JOINERS.contains(&letter))
                    .filter(|word| !word.is_empty())
                    .join(" ")
            })
            .collect_vec();
        // A row without a letter, a digit or an emoji is a rule, a fence or the like. Emoji begin after U+25FF.
        rows.extend(
            cells
                .iter()
                .any(|cell| {
                    cell.contains(char::is_alphanumeric) && !cell.starts_with("```")
                        || cell.contains(|letter| letter > '\u{25ff}')
                })
                .then_some((line, cells)),
        );
    }
    // A title may stand above the headings.
    let headings = rows
        .iter()
        .take(6)
        .enumerate()
        .find_map(|(number, (_, row))| Some((number + 1, name_columns(row)?)));
    let (first, columns) = headings.unwrap_or_default();
    let mut seen = HashMap::new();
    let mut roster = Vec::new();
    for (line, row) in &rows[first..] {
        let is_name = |cell: &&String| {
            !cell.is_empty()
                && !cell.contains(|letter: char| letter == '@' || letter.is_ascii_digit())
        };
        let name = match columns.is_empty() {
            true => Some(row.iter().filter(is_name).take(2).join(" "))
                .filter(|name| !name.is_empty())
                .or(row.iter().find(|cell| !cell.is_empty()).cloned()),
            false => Some(
                columns
                    .iter()
                    .filter_map(|&column| row.get(column))
                    .filter(|cell| !cell.is_empty())
                    .join(" "),
            ),
        };
        let name = name
            .filter(|name| !name.is_empty())
            .ok_or_else(|| Error::at(*line, "this row has no name"))?;
        if let Some(earlier) = seen.insert(names::key(&name), *line) {
            return Err(Error::at(
                *line,
                format!(
                    "{} is on line {earlier} already: make the two names differ",
                    text::excerpt(&name)
                ),
            ));
        }
        // Canvas puts a row of its own under the headings.
        roster.extend((name != "Points Possible").then_some(name));
    }
    if roster.is_empty() {
        Err(Error::new("there are no names in it"))
    } else {
        Ok(roster)
    }
}
