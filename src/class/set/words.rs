//! What a teacher is told about a set that has been made.

use itertools::Itertools;

use super::making::{Entry, Set};
use crate::system::words::{all_of, counted};

/// A sentence names no more students than this.
const NAMES_SHOWN: usize = 8;

impl Set {
    pub(crate) fn size_in_words(&self) -> String {
        let size = counted(self.entries.len(), "puzzle");
        let is_kept = |entry: &&Entry| entry.earlier_file.is_some();
        match self.entries.iter().filter(is_kept).count() {
            0 => size,
            kept => format!("{size} ({kept} as before)"),
        }
    }

    /// In words, who has joined the set that was there, and who has left it.
    pub(crate) fn changes(&self) -> Vec<String> {
        let joined = (self.entries.iter())
            .filter(|entry| self.is_update && entry.earlier_file.is_none())
            .map(|entry| entry.student.label());
        let left = (self.former.iter())
            .filter(|former| former.is_leaving)
            .map(|former| former.recorded.student().label());
        [("New", joined.collect_vec()), ("Taken out", left.collect())]
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(what, names)| format!("{what}: {}.", some_of(names)))
            .collect()
    }
}

fn some_of(mut names: Vec<String>) -> String {
    if names.len() > NAMES_SHOWN {
        let more = names.drain(NAMES_SHOWN - 1..).count();
        names.push(format!("{more} more"));
    }
    all_of(names)
}
