//! Reads what a folder records of its set.

use std::path::Path;

use super::key;
use super::record::{FILE_NAME, ROSTER_FILE, Record, Recorded, VERSION};
use crate::class::roster::Roster;
use crate::format::{Error, stored, text};

impl Record {
    /// The record of the set in a folder, if it is one. A set without that file has its key as its record.
    pub(crate) fn read(folder: &Path) -> Result<Option<Self>, Error> {
        let path = folder.join(FILE_NAME);
        let record = match path.is_file() {
            true => Some(
                text::read_bytes(&path)
                    .and_then(|bytes| stored::parse::<Self>(&bytes, "record of a set", VERSION))
                    .map_err(|error| error.in_file(&path))?,
            ),
            false => key::as_record(folder),
        };
        let leaves_the_folder = |puzzle: &&Recorded| {
            !Path::new(&puzzle.file)
                .components()
                .all(|part| matches!(part, std::path::Component::Normal(_)))
        };
        match record
            .iter()
            .flat_map(|record| record.puzzles.iter().chain(&record.former))
            .find(leaves_the_folder)
        {
            Some(outside) => Err(Error::new(format!(
                "its record names {}, which is not inside it",
                text::excerpt(&outside.file)
            ))
            .in_file(folder)),
            None => Ok(record),
        }
    }

    /// The roster that the set was made from, if it is still there.
    pub(crate) fn roster(&self, folder: &Path) -> Result<Option<Roster>, Error> {
        let path = folder.join(ROSTER_FILE);
        (self.is_personal && folder.join(FILE_NAME).is_file() && path.is_file())
            .then(|| Roster::read(&path, &self.name_columns))
            .transpose()
    }
}
