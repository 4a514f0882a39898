//! Text in, puzzle out, and back. A file is recognised by its content, never by its name.
//! `docs/formats.md` describes each format.

pub(crate) mod bundled;
mod droids;
mod error;
mod grid;
mod marble;
pub(crate) mod native;
mod source;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod tiles;

use std::path::Path;

pub use error::Error;
pub(crate) use source::{Source, natural_order};

use crate::puzzle::{Draft, Puzzle, Script};
use crate::system::files;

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

impl Format {
    /// The format that a file's extension asks for.
    pub(crate) fn of(path: &Path) -> Result<Self, Error> {
        match files::extension(path).as_str() {
            "ron" => Ok(Self::Ron),
            "mb" => Ok(Self::Marble),
            "txt" => Ok(Self::Grid),
            _ => {
                Err(Error::new("the name must end in .ron, .mb or .txt, which picks the format")
                    .in_file(path))
            }
        }
    }

    /// Whether the draft has a name or notes that this format has no place for.
    pub(crate) fn drops_words_of(self, draft: &Draft) -> bool {
        self != Self::Ron && !(draft.name.is_empty() && draft.notes.is_empty())
    }

    /// Whether it can hold all of the draft.
    pub(crate) fn holds(self, draft: &Draft) -> bool {
        !self.drops_words_of(draft) && self.write(draft).is_ok()
    }

    pub(crate) fn write(self, draft: &Draft) -> Result<String, Error> {
        match self {
            Self::Ron => Ok(native::write(draft)),
            Self::Marble => marble::write(draft),
            Self::Grid => grid::write(draft),
        }
    }
}

/// Reads the puzzle in a file of any format.
///
/// # Errors
/// If the file cannot be read, is past the limits, or holds no well-formed puzzle.
pub fn read(path: impl AsRef<Path>) -> Result<Puzzle, Error> {
    let path = path.as_ref();
    text::read_bytes(path).and_then(|bytes| parse(&bytes)).map_err(|error| error.in_file(path))
}

/// Reads a puzzle from the content of a file of any format.
///
/// # Errors
/// If it is past the limits, or is no well-formed puzzle.
pub fn parse(bytes: &[u8]) -> Result<Puzzle, Error> {
    parse_with_format(bytes).map(|(puzzle, _)| puzzle)
}

/// The text of a file that holds `puzzle`.
///
/// # Errors
/// If the format cannot hold it. Leaving out a name or notes is no error.
pub fn write(puzzle: &Puzzle, format: Format) -> Result<String, Error> {
    format.write(&puzzle.draft())
}

/// The puzzle, and the format it is in if that can be written.
pub(crate) fn parse_with_format(bytes: &[u8]) -> Result<(Puzzle, Option<Format>), Error> {
    let text = text::decode(bytes)?;
    let (read, format) = recognise(&text).ok_or_else(|| match text.trim_matches(text::is_space) {
        "" => Error::new("it is empty"),
        _ => Error::new(
            "this is not a recognised puzzle: expected `Slide(` or `Globe(`, lines of `Tile(`, \
             a grid of . # * and A to H, or a DriftingDroids dump",
        ),
    })?;
    Ok((read(&text)?, format))
}

/// Whether a file has words, such as comments or a title, that would be gone if its puzzle were written again.
pub(crate) fn has_remarks(bytes: &[u8]) -> bool {
    let words = |text: &str| -> hashbrown::HashSet<String> {
        text.split(|letter: char| !letter.is_alphabetic())
            .filter(|word| word.len() > 1)
            .map(str::to_lowercase)
            .collect()
    };
    let Ok((puzzle, Some(format))) = parse_with_format(bytes) else { return false };
    let kept = words(&[write(&puzzle, format).unwrap_or_default(), native::WORDS.join(" ")].join(" "));
    !words(&text::decode(bytes).unwrap_or_default()).is_subset(&kept)
}

type Reader = fn(&str) -> Result<Puzzle, Error>;

/// RON comes first, because its notes may quote any other format.
fn recognise(text: &str) -> Option<(Reader, Option<Format>)> {
    Some(match text {
        _ if native::recognises(text) => (native::read, Some(Format::Ron)),
        _ if droids::recognises(text) => (droids::read, None),
        _ if marble::recognises(text) => (marble::read, Some(Format::Marble)),
        _ if grid::recognises(text) => (grid::read, Some(Format::Grid)),
        _ => return None,
    })
}

/// Whether a file found in a folder is meant to be a puzzle, be it a broken one.
fn is_meant_as_puzzle(path: &Path) -> bool {
    // Nearly any text has a line that could be a grid's, so a grid must also load.
    let by_content = |bytes: Vec<u8>| match text::decode(&bytes).ok().and_then(|text| recognise(&text)) {
        Some((_, Some(Format::Grid))) => files::extension(path) == "txt" || parse(&bytes).is_ok(),
        found => found.is_some(),
    };
    match files::extension(path).as_str() {
        "ron" | "mb" => true,
        "md" | "html" | "svg" | "json" | "rs" | "py" | "rhai" => false,
        _ => text::read_bytes(path).is_ok_and(by_content),
    }
}

/// Reads and compiles a heuristic script, which takes the path as its name: two students' may both be `h.rhai`.
pub(crate) fn read_script(path: &Path) -> Result<Script, Error> {
    let source =
        text::read_bytes(path).and_then(|bytes| text::decode(&bytes)).map_err(|error| error.in_file(path))?;
    Script::new(&path.display().to_string(), &source)
        .map_err(|error| Error::new(error.cause).on_line(error.line).in_file(path))
}

/// Replaces a file, or leaves it as it was.
pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    files::write(path, bytes).map_err(|error| Error::io("it cannot be written", &error).in_file(path))
}
