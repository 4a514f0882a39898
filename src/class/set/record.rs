//! A set's own record of its puzzles, and of whose each is.

use serde::{Deserialize, Serialize};

use crate::class::roster::Student;

pub(super) const FILE_NAME: &str = "set.record";
pub(super) const ROSTER_FILE: &str = "roster.csv";
pub(super) const VERSION: u32 = 1;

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
    /// Those of students who have left the roster. One who returns gets the same again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) former: Vec<Recorded>,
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
            former: Vec::new(),
        }
    }
}
