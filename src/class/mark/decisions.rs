//! What a teacher has decided by hand. It is kept with the set, and holds when the class is marked again.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::check::answer::Verdict;
use crate::class::hand_ins::Download;
use crate::format::{self, Error, stored, text};

const VERSION: u32 = 1;

/// The field names here are a file format: add to them, but never change them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Decisions {
    version: u32,
    /// By a file's path in the download and a hash of it, so that another file of that name is decided anew.
    pub(crate) files: BTreeMap<(String, u64), Assignment>,
    /// By the student, the puzzle and a hash of what was handed in, so that a new answer is marked anew.
    pub(crate) verdicts: BTreeMap<(String, String, u64), Verdict>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Assignment {
    Answer { student: String, puzzle: String },
    NoAnswer,
}

fn path(set: &Path) -> PathBuf {
    if set.is_dir() {
        set.join("decisions.record")
    } else {
        set.with_added_extension("record")
    }
}

impl Decisions {
    pub(super) fn read(set: &Path) -> Result<Self, Error> {
        let path = path(set);
        if !path.is_file() {
            return Ok(Self::default());
        }
        text::read_bytes(&path)
            .and_then(|bytes| stored::parse(&bytes, "record of decisions", VERSION))
            .map_err(|error| error.in_file(&path))
    }

    /// What has been decided about the files of a download, by their numbers.
    pub(super) fn about(&self, download: &mut Download) -> HashMap<usize, &Assignment> {
        let count = download.paths.len();
        let paths: HashSet<&String> = self.files.keys().map(|(path, _)| path).collect();
        let decided = |file: usize| {
            let path = (*paths.get(&download.paths[file])?).clone();
            Some((file, self.files.get(&(path, download.hash(file)))?))
        };
        (0..count).filter_map(decided).collect()
    }

    /// Changes those that are saved with a set.
    pub(crate) fn update(set: &Path, change: impl FnOnce(&mut Self)) -> Result<(), Error> {
        let mut decisions = Self {
            version: VERSION,
            ..Self::read(set)?
        };
        change(&mut decisions);
        format::save(&path(set), stored::to_text(&decisions).as_bytes())
    }
}
