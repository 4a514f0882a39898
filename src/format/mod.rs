//! Text in, puzzle out, and back. A file is recognised by its content, never by its name.
//! `docs/formats.md` describes each format.

pub(crate) mod bundled;
mod droids;
mod error;
pub(crate) mod exercise;
mod foreign;
mod graphs;
mod grid;
mod marble;
mod naming;
pub(crate) mod native;
mod opening;
#[cfg(test)]
mod property_tests;
mod source;
pub(crate) mod stored;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod tiles;

use std::path::Path;

pub use error::Error;
pub(crate) use graphs::{MapOptions, RoadDirection, with_estimates};
pub(crate) use naming::Naming;
pub(crate) use opening::{Opened, Opening};
pub(crate) use source::{Source, natural_order};
pub use table::Format;
pub(crate) use table::Writer;

use crate::puzzle::{Pack, Puzzle, Script};
use crate::system::files;

/// Reads the puzzle in a file of any format.
///
/// # Errors
/// If the file cannot be read, is past the limits, or holds no well-formed puzzle.
pub fn read(path: impl AsRef<Path>) -> Result<Puzzle, Error> {
    let path = path.as_ref();
    text::read_bytes(path)
        .and_then(|bytes| parse(&bytes))
        .map_err(|error| error.in_file(path))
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
fn parse_with_format(bytes: &[u8]) -> Result<(Puzzle, Option<Format>), Error> {
    let opened = Opening::parse(bytes, &MapOptions::default())?;
    let format = opened.format;
    let puzzle = opened.finish()?.puzzle;
    Ok((puzzle, format))
}

/// The writer of the format that a file's content is in, if that format can be written.
pub(crate) fn writer_of(bytes: &[u8]) -> Option<&'static Writer> {
    table::recognise(&text::decode(bytes).ok()?)
        .ok()?
        .writer
        .as_ref()
}

/// The text of a file that holds `pack`, unless it would be too large to open again.
pub(crate) fn write_pack(pack: &Pack) -> Result<String, Error> {
    Pack::check_count(pack.levels.len()).map_err(Error::new)?;
    text::check_size(native::pack::write(pack))
}

fn naming_of(path: &Path) -> Result<Naming, Error> {
    Ok(table::recognise(&text::decode(&text::read_bytes(path)?)?)?.naming)
}

/// Whether a puzzle's or a pack's file has words, such as comments or a title, that would be gone
/// if it were written again.
pub(crate) fn has_remarks(bytes: &[u8]) -> bool {
    let words = |text: &str| -> hashbrown::HashSet<String> {
        text.split(|letter: char| !letter.is_alphabetic())
            .filter(|word| word.len() > 1)
            .map(str::to_lowercase)
            .collect()
    };
    let written = match (parse_pack(bytes), parse_with_format(bytes)) {
        (Ok(pack), _) => native::pack::write(&pack),
        (_, Ok((puzzle, Some(format)))) => write(&puzzle, format).unwrap_or_default(),
        _ => return false,
    };
    // In RON a line break inside a string is written as `\n`, which must not join the next word.
    let mut kept = words(&written.replace("\\n", " "));
    kept.extend(words(&written));
    kept.extend(words(&native::words().join(" ")));
    kept.extend(words(&native::pack::WORDS.join(" ")));
    !words(&text::decode(bytes).unwrap_or_default()).is_subset(&kept)
}

/// Reads a pack from the content of its file.
pub(crate) fn parse_pack(bytes: &[u8]) -> Result<Pack, Error> {
    native::pack::read(&text::decode(bytes)?, true)
}

/// Whether a file found in a folder is meant to be a puzzle, even a broken one.
pub(crate) fn is_meant_as_puzzle(path: &Path) -> bool {
    let extension = files::extension(path);
    let has_its_extension =
        |row: &table::Row| matches!(&row.writer, Some(own) if own.extension == extension);
    let mut distinctive = table::ROWS.iter().filter(|row| row.is_distinctive);
    if extension == native::pack::EXTENSION || distinctive.any(has_its_extension) {
        return true;
    }
    let by_content = |bytes: Vec<u8>| {
        let row = text::decode(&bytes).and_then(|text| table::recognise(&text));
        row.is_ok_and(|row| row.is_distinctive || has_its_extension(row) || parse(&bytes).is_ok())
    };
    let is_other_text = [
        "md", "html", "svg", "json", "rs", "py", "rhai", "lesson", "study", "record",
    ]
    .contains(&extension.as_str());
    !is_other_text && text::read_bytes(path).is_ok_and(by_content)
}

/// Reads and compiles a heuristic script, which takes the path as its name: two students' scripts
/// may both be `h.rhai`.
pub(crate) fn read_script(path: &Path) -> Result<Script, Error> {
    let source = text::read_bytes(path)
        .and_then(|bytes| text::decode(&bytes))
        .map_err(|error| error.in_file(path))?;
    Script::new(&path.display().to_string(), &source)
        .map_err(|error| Error::new(error.cause).on_line(error.line).in_file(path))
}

/// Replaces a file. If writing fails, the old file stays as it was.
pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    files::write(path, bytes)
        .map_err(|error| Error::io("it cannot be written", &error).in_file(path))
}
