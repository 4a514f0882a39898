//! `key.csv`: a row for each puzzle of a set, with its solution and the textbook algorithms' counters.

use std::path::Path;

use itertools::Itertools;

use super::making::{Entry, KEY_ALGORITHMS, Set};
use crate::format::text;
use crate::system::table::{Cell, csv_line};

pub(super) const FILE_NAME: &str = "key.csv";

/// What a key says of the set in its folder.
pub(crate) struct Key {
    /// The names of the puzzles' files.
    pub(crate) files: Vec<String>,
    /// A key without the column `must_turn` is of a set that was made without that rule, even if it is of dumps.
    pub(crate) knows_must_turn: bool,
}

impl Key {
    /// The key in a folder, if it has one.
    pub(crate) fn read(folder: &Path) -> Option<Self> {
        let text = text::decode(&text::read_bytes(&folder.join(FILE_NAME)).ok()?).ok()?;
        // A spreadsheet may have saved it again, with another separator.
        let separator = *text.strip_prefix("name")?.as_bytes().first()?;
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .flexible(true)
            .from_reader(text.as_bytes());
        let headings = reader.headers().ok()?.clone();
        let column = |name| headings.iter().position(|heading| heading == name);
        let file = column("optimum").and(column("file"))?;
        let name = |row: csv::StringRecord| Some(Cell::text_from_csv(row.get(file)?).to_owned());
        Some(Self {
            files: reader.records().flatten().filter_map(name).collect(),
            knows_must_turn: column("must_turn").is_some(),
        })
    }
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
        .chain(["seed", "must_turn"].map(String::from));
    let line = |entry: &Entry| {
        let mut cells = vec![
            Cell::Text(entry.puzzle.name().to_owned()),
            Cell::Text(format!("{}.{extension}", entry.stem)),
            Cell::Count(entry.solution.len() as u64),
            Cell::Text(entry.solution.iter().join(" ")),
        ];
        cells.extend(entry.counters.iter().flat_map(|ours| {
            ours.map_or([Cell::Blank, Cell::Blank], |ours| {
                [ours.expanded, ours.max_queue].map(Cell::Count)
            })
        }));
        cells.extend([
            Cell::Count(set.seed),
            Cell::Text(entry.puzzle.must_turn().to_string()),
        ]);
        csv_line(cells)
    };
    let mut text = csv_line(headings.map(Cell::Text));
    text.extend(set.entries.iter().map(line));
    if !text.is_ascii() {
        // The mark makes a spreadsheet read the names as UTF-8.
        text.insert(0, '\u{feff}');
    }
    text
}
