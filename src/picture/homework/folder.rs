//! A set on disk: the sheet, the key, and the puzzles' files.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use itertools::Itertools;

use super::pages::{Paper, key_pages, sheet_page};
use crate::format::{self, Error, Format};
use crate::picture::pdf;
use crate::study::sets::{Entry, Set};
use crate::system::files;
use crate::system::folders::{self, Content};

/// Whether a set written there would meet other files.
pub(crate) fn is_occupied(folder: &Path) -> bool {
    fs::read_dir(folder).map_or(folder.exists(), |mut entries| entries.next().is_some())
}

/// Writes all of a set's files into a folder, in place of any of the same names, or else none.
/// The set gains a warning if other puzzles are left there.
pub(crate) fn write(
    set: &mut Set,
    folder: &Path,
    format: Format,
    paper: Paper,
) -> Result<(), Error> {
    let contents = contents(set, format, paper)?;
    folders::write(folder, &contents)
        .map_err(|(place, error)| Error::io("the set cannot be written", &error).in_file(&place))?;
    set.warnings.extend(strays(folder, &contents));
    Ok(())
}

fn contents(set: &Set, format: Format, paper: Paper) -> Result<Vec<Content>, Error> {
    let extension = format.writer().extension;
    let page = |entry: &Entry| sheet_page(&entry.puzzle, set.is_named, paper);
    let mut key = set.key_csv(extension);
    if !key.is_ascii() {
        // The mark makes a spreadsheet read the names as UTF-8.
        key.insert(0, '\u{feff}');
    }
    let mut contents = vec![
        (
            "sheet.pdf".to_owned(),
            pdf::document(set.entries.iter().map(page))?,
        ),
        ("key.pdf".to_owned(), pdf::document(key_pages(set, paper))?),
        ("key.csv".to_owned(), key.into()),
    ];
    for entry in &set.entries {
        let text = format::write(&entry.puzzle, format)?;
        contents.push((format!("{}.{extension}", entry.stem), text.into()));
    }
    Ok(contents)
}

/// In words, the folder's puzzles that are not the set's, such as those of a larger set that was there before.
fn strays(folder: &Path, contents: &[Content]) -> Option<String> {
    let own: HashSet<&String> = contents.iter().map(|(name, _)| name).collect();
    let paths = fs::read_dir(folder).ok()?.flatten().map(|file| file.path());
    let mut strays = paths
        .filter(|path| path.is_file() && format::is_meant_as_puzzle(path))
        .map(|path| files::file_name(&path))
        .filter(|name| !own.contains(name))
        .sorted();
    let first = strays.next()?;
    let named = match strays.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    };
    Some(format!(
        "The folder also holds {named}. Take out what is not of this set, or it will be marked too."
    ))
}
