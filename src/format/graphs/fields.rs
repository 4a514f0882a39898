//! Lines of text and their fields, as the layouts without a grammar of their own have them.

use crate::format::Error;
use crate::format::text::{self, is_space};

/// A layout is recognised by this many lines.
pub(super) const SAMPLE: usize = 60;
/// No line of a list of roads or of estimates has more fields.
const MAX_FIELDS: usize = 200;

/// What a road's two ends and its cost are called, as headings or as keys.
pub(super) const FROM: &[&str] = &[
    "from", "source", "src", "origin", "start", "u", "node1", "city1", "tail",
];
pub(super) const TO: &[&str] = &[
    "to",
    "target",
    "dst",
    "dest",
    "destination",
    "end",
    "v",
    "node2",
    "city2",
    "head",
];
pub(super) const COST: &[&str] = &[
    "cost", "weight", "distance", "dist", "length", "km", "miles", "time", "w", "value",
];

/// The lines that hold data, trimmed and numbered: up to any `END OF INPUT`, and without comments.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_comment = |line: &str| {
        ["#", "//", "%", "```"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    let is_empty_row = |line: &str| {
        line.chars()
            .all(|letter| is_space(letter) || ",;|\"-=".contains(letter))
    };
    // Below a line with only a name, such as the start's, `End` is the name of a place.
    let mut follows_data = false;
    let mut is_end = move |line: &str| {
        let said =
            || itertools::join(words(line.trim_matches([',', ';', '"'])), " ").to_uppercase();
        let is_end = line.len() < 40
            && match said().as_str() {
                "END" => follows_data,
                other => other == "END OF INPUT",
            };
        follows_data = !line
            .chars()
            .all(|letter| letter.is_alphabetic() || letter == '*');
        is_end
    };
    text::lines(text)
        .filter(move |(_, line)| !is_comment(line) && !is_empty_row(line))
        .take_while(move |(_, line)| !is_end(line))
        .map(|(number, line)| (number, without_comment(line)))
}

fn without_comment(line: &str) -> &str {
    // `Gate #2` and `Gate #B` are names.
    let hashes = line.match_indices('#').map(|(at, _)| at).filter(|&at| {
        line[..at].ends_with([' ', '\t'])
            && (line[at + 1..].starts_with(' ')
                || line[at + 1..]
                    .chars()
                    .take_while(|next| next.is_alphabetic())
                    .count()
                    > 1)
    });
    let comment = hashes.chain(line.find(" // ")).min();
    let is_quoted = |at: &usize| line[..*at].matches('"').count() % 2 == 1;
    comment
        .filter(|at| !is_quoted(at))
        .map_or(line, |at| line[..at].trim_end())
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_space).filter(|word| !word.is_empty())
}

/// What stands between the fields of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    Mark(u8),
    Spaces,
}

impl Separator {
    /// Where several suit a file equally well, the first wins.
    pub(super) const ALL: [Self; 5] = [
        Self::Mark(b'\t'),
        Self::Mark(b';'),
        Self::Mark(b'|'),
        Self::Mark(b','),
        Self::Spaces,
    ];

    /// The fields of a line, trimmed and unquoted, without empty ones at the end.
    pub(super) fn split(self, line: &str) -> Vec<String> {
        let mark = match self {
            Self::Mark(mark) => mark,
            Self::Spaces => b' ',
        };
        let tidy = |field: &str| {
            let field = field.trim_matches(is_space);
            let unquoted = [['"', '"'], ['\'', '\''], ['“', '”']]
                .iter()
                .find_map(|&[open, close]| field.strip_prefix(open)?.strip_suffix(close));
            unquoted.unwrap_or(field).to_owned()
        };
        // Making a CSV reader is slow, so it is left to lines whose quotation marks do more than
        // wrap a field.
        let is_simple = |field: &str| {
            let field = field.trim_matches(is_space);
            !field
                .strip_prefix('"')
                .and_then(|rest| rest.strip_suffix('"'))
                .unwrap_or(field)
                .contains('"')
        };
        let needs_reader = line.contains('"') && !line.split(char::from(mark)).all(is_simple);
        let mut fields: Vec<String> = if needs_reader {
            let line = if self == Self::Spaces {
                line.replace(is_space, " ")
            } else {
                line.to_owned()
            };
            let mut reader = csv::ReaderBuilder::new()
                .has_headers(false)
                .delimiter(mark)
                .buffer_capacity(256)
                .from_reader(line.as_bytes());
            let record = reader.records().flatten().next().unwrap_or_default();
            record.iter().take(MAX_FIELDS).map(tidy).collect()
        } else if self == Self::Spaces {
            words(line).take(MAX_FIELDS).map(tidy).collect()
        } else {
            line.split(char::from(mark))
                .take(MAX_FIELDS)
                .map(tidy)
                .collect()
        };
        if self == Self::Spaces || self == Self::Mark(b'|') {
            fields.retain(|field| !field.is_empty());
        }
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        fields
    }
}

/// Puts an error on a line.
pub(super) fn on_line(line: usize) -> impl Fn(Error) -> Error {
    move |error| error.on_line(Some(line))
}

pub(super) fn expected(line: usize, what: &str, found: &str) -> Error {
    Error::at(
        line,
        format!("expected {what}, but found {}", text::excerpt(found)),
    )
}
