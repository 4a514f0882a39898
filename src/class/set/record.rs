//! A set's own record of its puzzles, and of whose each is.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::key;
use crate::class::roster::{Roster, Student};
use crate::format::{Error, stored, text};

pub(super) const FILE_NAME: &str = "set.record";
pub(super) const ROSTER_FILE: &str = "roster.csv";
const VERSION: u32 = 1;

/// The field names here are a file format: add to them, but never change them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(super) version: u32,
    pub(super) seed: u64,
    /// Whether each student has a puzzle of their own.
    pub(crate) is_personal: bool,
    /// The columns of the roster that the user named.
    pub(super) name_columns: Vec<String>,
    pub(crate) puzzles: Vec<Recorded>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Recorded {
    /// Its path in the set's folder.
    pub(crate) file: String,
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    pub(crate) must_turn: bool,
}

impl Recorded {
    pub(crate) fn student(&self) -> Student {
        Student::new(self.name.clone(), self.id.clone())
    }
}

impl Record {
    pub(super) fn new(
        seed: u64,
        is_personal: bool,
        name_columns: Vec<String>,
        puzzles: Vec<Recorded>,
    ) -> Self {
        Self {
            version: VERSION,
            seed,
            is_personal,
            name_columns,
            puzzles,
        }
    }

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
            .flat_map(|record| &record.puzzles)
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
