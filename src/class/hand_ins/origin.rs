//! What a download says of one of its files: who sent it, and when.

use typed_index_collections::TiVec;

use super::download::{is_hidden, is_program};
use crate::class::ids::FileId;

pub(crate) type Origins = TiVec<FileId, Origin>;

/// Who sent a file, as far as the download says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sender {
    pub(crate) name: String,
    /// The sender's ids in the course system, the main one first. With none, `name` is that of a
    /// file or a folder.
    pub(crate) ids: Vec<String>,
}

impl Sender {
    pub(crate) fn without_id(name: String) -> Self {
        let ids = Vec::new();
        Self { name, ids }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// Several, for work done in a group. None, if no course system has named the file.
    pub(crate) senders: Vec<Sender>,
    /// The parts of the path below the student's own file or folder, as the student named them.
    pub(crate) own_path: Vec<String>,
    /// Numbers that are greater for a later attempt. None, if the download does not say.
    pub(crate) attempt: Vec<u64>,
    pub(crate) is_late: bool,
    /// Whether the file is the course system's or the operating system's, and no student's.
    pub(crate) is_system_file: bool,
    pub(crate) is_program: bool,
    /// Whether the course system numbers files, not attempts, and adds "-1" to a name that is used
    /// again.
    pub(crate) may_be_renamed: bool,
    /// An answer that was typed in, if the file holds more than that answer.
    pub(crate) typed: Option<String>,
    /// Whether the file is the course system's record of an attempt in which no answer was typed.
    pub(crate) is_receipt: bool,
    /// If the file lists who has handed in, the words in it that may be their names.
    pub(crate) listed_names: Vec<String>,
}

impl Origin {
    /// What a path says by itself, before a course system has read it.
    pub(crate) fn plain(path: &str) -> Self {
        Self {
            own_path: path.split('/').map(String::from).collect(),
            is_system_file: is_hidden(path),
            is_program: is_program(path),
            ..Self::default()
        }
    }
}
