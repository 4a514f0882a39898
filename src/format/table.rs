//! The table of formats. Reading, writing, the file dialogs and their messages all go by it.

use std::path::Path;

use itertools::Itertools;

use super::{Error, droids, grid, marble, native, text};
use crate::puzzle::{Draft, Kind, Puzzle};
use crate::system::files;
use crate::system::words::one_of;

/// The formats that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The native format, `.ron`. It holds any puzzle whole.
    Ron,
    /// The course's `.mb`: a globe, without its name and notes.
    Marble,
    /// A text grid, `.txt`: a board with no thin walls and no owned targets, without its name and notes.
    Grid,
}

/// All that the programs know of a format.
pub(super) struct Row {
    /// What to tell someone whose file is in no known format.
    looks_like: fn() -> String,
    recognises: fn(&str) -> bool,
    /// Whether a text that it recognises is surely meant as a puzzle. Nearly any has a line that could be a grid's.
    pub(super) is_distinctive: bool,
    pub(super) read: fn(&str) -> Result<Puzzle, Error>,
    pub(super) writer: Option<Writer>,
}

/// How a format is written.
pub(crate) struct Writer {
    pub(crate) format: Format,
    /// The format's name in a file dialog.
    pub(crate) title: &'static str,
    pub(crate) extension: &'static str,
    /// The only kind that it holds, without a name or notes. `None` if it holds any puzzle whole.
    pub(crate) only: Option<Kind>,
    write: fn(&Draft) -> Result<String, Error>,
}

/// The first row that recognises a text reads it. RON leads, because its notes may quote any other format.
#[rustfmt::skip]
pub(super) static ROWS: &[Row] = &[
    Row {
        looks_like: native::openings, recognises: native::recognises, is_distinctive: true, read: native::read,
        writer: Some(Writer { format: Format::Ron, title: "Puzzlescope", extension: "ron", only: None, write: |draft| Ok(native::write(draft)) }),
    },
    Row {
        looks_like: || "a DriftingDroids dump".into(), recognises: droids::recognises, is_distinctive: true, read: droids::read,
        writer: None,
    },
    Row {
        looks_like: || "lines of `Tile(`".into(), recognises: marble::recognises, is_distinctive: true, read: marble::read,
        writer: Some(Writer { format: Format::Marble, title: "The course's format", extension: "mb", only: Some(Kind::Globe), write: marble::write }),
    },
    Row {
        looks_like: || "a grid of . # * and A to H".into(), recognises: grid::recognises, is_distinctive: false, read: grid::read,
        writer: Some(Writer { format: Format::Grid, title: "Text grid", extension: "txt", only: Some(Kind::Slide), write: grid::write }),
    },
];

/// The format that `text` is in.
pub(super) fn recognise(text: &str) -> Result<&'static Row, Error> {
    if text.trim_matches(text::is_space).is_empty() {
        return Err(Error::new("it is empty"));
    }
    ROWS.iter()
        .find(|row| (row.recognises)(text))
        .ok_or_else(|| {
            let rows = ROWS.iter().sorted_by_key(|row| row.writer.is_none());
            let mut looks = rows.map(|row| (row.looks_like)()).collect_vec();
            let last = looks.pop().unwrap_or_default();
            Error::new(format!(
                "this is not a recognised puzzle: expected {}, or {last}",
                looks.join(", ")
            ))
        })
}

impl Writer {
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        ROWS.iter().filter_map(|row| row.writer.as_ref())
    }

    /// The extensions that pick a format, as ".a, .b or .c".
    pub(crate) fn extensions() -> String {
        one_of(Self::all().map(|writer| format!(".{}", writer.extension)))
    }

    pub(crate) fn suits(&self, kind: Kind) -> bool {
        self.only.is_none_or(|only| only == kind)
    }
}

impl Format {
    pub(crate) fn writer(self) -> &'static Writer {
        Writer::all()
            .find(|writer| writer.format == self)
            .expect("every format has a row")
    }

    /// The format that a file's extension asks for.
    pub(crate) fn of(path: &Path) -> Result<Self, Error> {
        let found = Writer::all().find(|writer| writer.extension == files::extension(path));
        found.map(|writer| writer.format).ok_or_else(|| {
            let known = Writer::extensions();
            Error::new(format!(
                "the name must end in {known}, which picks the format"
            ))
            .in_file(path)
        })
    }

    /// Whether the draft has a name or notes that this format has no place for.
    pub(crate) fn drops_words_of(self, draft: &Draft) -> bool {
        self.writer().only.is_some() && !(draft.name.is_empty() && draft.notes.is_empty())
    }

    /// Whether this format can hold all of the draft.
    pub(crate) fn holds(self, draft: &Draft) -> bool {
        !self.drops_words_of(draft) && self.write(draft).is_ok()
    }

    pub(crate) fn write(self, draft: &Draft) -> Result<String, Error> {
        (self.writer().write)(draft)
    }
}
