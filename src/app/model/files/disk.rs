//! A file, together with what it held when it was last read or written here.

use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use crate::format::{self, Error, text};

/// Recovery files hold these, so the fields and the hash are part of that format.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct DiskFile {
    pub(crate) path: PathBuf,
    fingerprint: u64,
}

impl DiskFile {
    fn holding(path: &Path, bytes: &[u8]) -> Self {
        Self {
            path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
            fingerprint: xxh3_64(bytes),
        }
    }

    pub(crate) fn read(path: &Path) -> Result<(Self, Vec<u8>), Error> {
        let bytes = text::read_bytes(path).map_err(|error| error.in_file(path))?;
        Ok((Self::holding(path, &bytes), bytes))
    }

    pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        format::save(path, bytes).map(|()| Self::holding(path, bytes))
    }

    /// What would be lost by writing it now, as a title and the rest of a sentence about it.
    pub(crate) fn loss(&self) -> Option<(&'static str, &'static str)> {
        match self.path.is_file().then(|| Self::read(&self.path))? {
            Ok((now, bytes)) if now.fingerprint == self.fingerprint => format::has_remarks(&bytes)
                .then_some((
                    "The file has comments",
                    "has comments or a title, which saving does not keep",
                )),
            _ => Some((
                "The file has changed on disk",
                "has been changed by something else since it was opened here",
            )),
        }
    }
}

/// Whether two paths lead to one file.
pub(crate) fn is_same(one: &Path, other: &Path) -> bool {
    one == other
        || one
            .canonicalize()
            .is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
