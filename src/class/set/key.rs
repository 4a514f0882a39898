//! `key.csv`: a row for each puzzle of a set, with its solution and the textbook algorithms' counters.

use std::path::Path;

use itertools::Itertools;

use super::making::{Entry, KEY_ALGORITHMS, Set};
use super::record::{Record, Recorded};
use crate::format::{self, Format, text};
use crate::system::table::{Cell, csv_line, for_spreadsheet};

pub(super) const FILE_NAME: &str = "key.csv";

/// What the key in a folder says of its set, if it has one.
pub(super) fn as_record(folder: &Path) -> Option<Record> {
    let text = text::decode(&text::read_bytes(&folder.join(FILE_NAME)).ok()?).ok()?;
    // A spreadsheet may have saved it again, with another separator.
    let separator = *text.strip_prefix("name")?.as_bytes().first()?;
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .flexible(true)
        .from_reader(text.as_bytes());
    let headings = reader.headers().ok()?.clone();
    let cell = |row: &csv::StringRecord, name| {
        Some(
            Cell::text_from_csv(row.get(headings.iter().position(|heading| heading == name)?)?)
                .to_owned(),
        )
        .filter(|cell| !cell.is_empty())
    };
    let rows = reader.records().flatten().collect_vec();
    let recorded = |row| {
        let file = cell(row, "file")?;
        // A key without the column is of a set whose dumps were solved without the rule. Other files state it themselves.
        let stated = || {
            !Format::of(file.as_ref()).is_ok_and(Format::implies_must_turn)
                && format::read(folder.join(&file)).is_ok_and(|puzzle| puzzle.must_turn())
        };
        let must_turn =
            cell(row, "must_turn").map_or_else(stated, |on| on.eq_ignore_ascii_case("true"));
        Some(Recorded {
            name: cell(row, "name")?,
            id: cell(row, "id"),
            must_turn,
            file,
        })
    };
    let puzzles = rows.iter().filter_map(recorded).collect_vec();
    let is_numbered = |puzzle: &Recorded| {
        puzzle
            .name
            .strip_prefix("Puzzle ")
            .is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let seed = cell(rows.first()?, "seed")
        .and_then(|seed| seed.parse().ok())
        .unwrap_or(0);
    (!puzzles.is_empty())
        .then(|| Record::new(seed, !puzzles.iter().all(is_numbered), Vec::new(), puzzles))
}

/// The key for a spreadsheet. A counter is blank if its algorithm did not finish.
pub(super) fn text(set: &Set, extension: &str) -> String {
    let counters = KEY_ALGORITHMS.iter().flat_map(|algorithm| {
        ["expanded", "max_queue"].map(|counter| format!("{algorithm}_{counter}"))
    });
    let headings = ["name", "file", "optimum", "solution"]
        .map(String::from)
        .into_iter();
    let headings = headings
        .chain(counters)
        .chain(["seed", "must_turn", "id"].map(String::from));
    let line = |entry: &Entry| {
        let mut cells = vec![
            Cell::Text(entry.puzzle.name().to_owned()),
            Cell::Text(entry.file(extension)),
            Cell::Count(entry.solution.len() as u64),
            Cell::Text(entry.solution.iter().join(" ")),
        ];
        cells.extend(entry.counters.iter().flat_map(|reference| {
            reference.map_or([Cell::Blank, Cell::Blank], |reference| {
                [reference.expanded, reference.max_queue].map(Cell::Count)
            })
        }));
        cells.extend([
            Cell::Count(set.seed),
            Cell::Text(entry.puzzle.must_turn().to_string()),
            Cell::text(entry.id.as_ref()),
        ]);
        csv_line(cells)
    };
    let mut text = csv_line(headings.map(Cell::Text));
    text.extend(set.entries.iter().map(line));
    if text.is_ascii() {
        text
    } else {
        for_spreadsheet(&text)
    }
}
