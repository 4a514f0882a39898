//! A set on disk: the sheet, the key, and the puzzles' files.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::key::{self, Key};
use super::making::Set;
use crate::format::{self, Error, Format};
use crate::search::Control;
use crate::system::files;
use crate::system::folders::{FolderUpdate, NamedFile};

/// Whether a set written there would meet other files.
pub(crate) fn is_occupied(folder: &Path) -> bool {
    fs::read_dir(folder).map_or(folder.exists(), |mut entries| entries.next().is_some())
}

/// A folder that a set is about to be written to. No other run can have it meanwhile.
pub(crate) struct SetFolder {
    path: PathBuf,
    update: FolderUpdate,
}

impl SetFolder {
    /// Takes a folder that is new or empty, or with `may_replace`, one that holds files.
    pub(crate) fn reserve(path: &Path, may_replace: bool) -> Result<Self, Error> {
        let update = FolderUpdate::begin(path).map_err(|error| not_written(path, &error))?;
        if is_occupied(path) && !(may_replace && path.is_dir()) {
            let why = "it is there already: name a new or empty folder, or add --force to replace the set in it";
            return Err(Error::new(why).in_file(path));
        }
        Ok(Self {
            path: path.to_owned(),
            update,
        })
    }

    /// Writes the set and its `documents` in place of any earlier set, or changes nothing. Other files stay, and the
    /// set gains a warning if some of them are puzzles.
    pub(crate) fn write(
        self,
        set: &mut Set,
        format: Format,
        documents: Vec<NamedFile>,
        control: &Control,
    ) -> Result<(), Error> {
        let extension = format.writer().extension;
        let mut new_files = documents;
        new_files.push(NamedFile::new(key::FILE_NAME, key::text(set, extension)));
        for entry in &set.entries {
            let text = format::write(&entry.puzzle, format)?;
            new_files.push(NamedFile::new(format!("{}.{extension}", entry.stem), text));
        }
        let earlier_puzzles = Key::read(&self.path)
            .map(|key| key.files)
            .unwrap_or_default();
        let written = self
            .update
            .commit(&new_files, &earlier_puzzles, || !control.is_cancelled());
        written.map_err(|error| not_written(&self.path, &error))?;
        set.warnings.extend(other_puzzles(&self.path, &new_files));
        Ok(())
    }
}

fn not_written(folder: &Path, error: &std::io::Error) -> Error {
    Error::io("the set cannot be written", error).in_file(folder)
}

/// In words, the folder's puzzles that are not the set's.
fn other_puzzles(folder: &Path, own: &[NamedFile]) -> Option<String> {
    let own: HashSet<&String> = own.iter().map(|file| &file.name).collect();
    let paths = fs::read_dir(folder).ok()?.flatten().map(|file| file.path());
    let mut others = paths
        .filter(|path| !own.contains(&files::file_name(path)))
        .filter(|path| path.is_file() && format::is_meant_as_puzzle(path))
        .map(|path| files::file_name(&path))
        .sorted();
    let first = others.next()?;
    let named = match others.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    };
    Some(format!(
        "The folder also holds {named}. Take out what is not of this set, or it will be marked too."
    ))
}
