//! Copies of unsaved work, which outlive a kill.
//!
//! Each copy has a lock file beside it, which its window holds. The system lets go of a dead window's locks,
//! so a copy whose lock can be taken has no owner, and two windows never take each other's.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::disk::DiskFile;
use super::stored;
use super::stored::{Stored, VERSION};
use crate::app::model::document::LessonDocument;
use crate::app::model::{Destination, Document, ScriptDocument, Work};
use crate::explain::lesson::Lesson;
use crate::format::{Error, Format, Source, native};
use crate::puzzle::Draft;
use crate::system::files;

/// A copy of unsaved work. The field names are a file format: add to them, but never change them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct RecoveryFile {
    version: u32,
    work: Work,
    /// The file that it was opened from.
    file: Option<DiskFile>,
    /// A script's name. A puzzle's is in its text.
    name: Option<String>,
    /// A puzzle's RON, which may lack tokens or targets, or a script, or a lesson.
    text: String,
}

/// Unsaved work at one moment. It is quick to take, as a puzzle becomes text only when it is written.
#[derive(Clone, PartialEq)]
pub(super) enum Snapshot {
    Puzzle {
        draft: Draft,
        file: Option<DiskFile>,
    },
    Script {
        name: String,
        text: String,
        file: Option<DiskFile>,
    },
    Lesson {
        lesson: Lesson,
        file: Option<DiskFile>,
    },
}

impl Snapshot {
    pub(super) fn of_puzzle(document: &Document) -> Self {
        Self::Puzzle {
            draft: document.draft().clone(),
            file: document.file.as_ref().map(|(file, _)| file.clone()),
        }
    }

    pub(super) fn of_script(script: &ScriptDocument) -> Self {
        Self::Script {
            name: script.name().to_owned(),
            text: script.text.clone(),
            file: script.file.clone(),
        }
    }
}

impl RecoveryFile {
    fn of(snapshot: &Snapshot) -> Self {
        let (work, file, name, text) = match snapshot {
            Snapshot::Puzzle { draft, file } => (Work::Puzzle, file, None, native::write(draft)),
            Snapshot::Lesson { lesson, file } => (Work::Lesson, file, None, lesson.to_text()),
            Snapshot::Script { name, text, file } => {
                (Work::Script, file, Some(name.clone()), text.clone())
            }
        };
        let file = file.clone().filter(|file| file.path.to_str().is_some());
        Self {
            version: VERSION,
            work,
            file,
            name,
            text,
        }
    }

    fn restore(self) -> Result<Destination, Error> {
        if self.work == Work::Lesson {
            return Ok(Destination::Lesson(LessonDocument::unsaved(
                Lesson::parse(self.text.as_bytes())?,
                self.file,
            )));
        }
        if self.work == Work::Script {
            let name = self.name.as_deref().unwrap_or("untitled.rhai");
            return Ok(Destination::Script(ScriptDocument::unsaved(
                name, self.text, self.file,
            )));
        }
        let mut document = Document::unsaved(native::read_draft(&self.text, false)?);
        if let Some(file) = self.file {
            document.source = Some(Source::File(file.path.clone()));
            document.file = Some((file.clone(), Format::of(&file.path).ok()));
        }
        Ok(Destination::Draft(Box::new(document)))
    }
}

/// The place of one copy, held by this window. Dropping it leaves the copy for the next start.
pub(crate) struct Slot {
    pub(crate) path: PathBuf,
    _lock: File,
}

fn folder(home: &Path) -> PathBuf {
    home.join("recovery")
}

impl Slot {
    /// Takes the place at `path`, or gives `None` if another window holds it.
    fn take(path: PathBuf) -> Result<Option<Self>, Error> {
        let lock_path = path.with_extension("lock");
        // Windows locks only a file that is open for reading or writing, and not one that is open for appending alone.
        let lock = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(lock_path);
        // In a read-only folder the copy can still be offered.
        let lock = lock.or_else(|error| {
            File::open(path.with_extension("lock"))
                .or_else(|_| File::open(&path))
                .map_err(|_| error)
        });
        let lock =
            lock.map_err(|error| Error::io("it cannot be written", &error).in_file(&path))?;
        // On a file system with no locks, it is better to offer a copy twice than never.
        Ok((!matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
            .then_some(Self { path, _lock: lock }))
    }

    pub(crate) fn new(home: Option<&Path>) -> Result<Self, Error> {
        let home =
            home.ok_or_else(|| Error::new("this account has no folder for application data"))?;
        let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
        let process = std::process::id();
        let name = format!("{}-{:09}-{process}.ron", now.as_secs(), now.subsec_nanos());
        let path = folder(home).join(name);
        stored::make_folder_of(&path)?;
        Self::take(path)?.ok_or_else(|| Error::new("another window holds the recovery file"))
    }

    pub(super) fn keep(&self, snapshot: &Snapshot) -> Result<(), Error> {
        stored::write(&self.path, &RecoveryFile::of(snapshot))
    }

    /// Deletes the copy. If that fails it is only offered once more.
    pub(crate) fn clear(self) {
        let Self { path, _lock: lock } = self;
        fs::remove_file(&path).ok();
        drop(lock);
        fs::remove_file(path.with_extension("lock")).ok();
    }
}

/// Work that a window left behind.
pub(crate) struct RecoveredWork {
    pub(crate) work: Destination,
    pub(crate) slot: Slot,
}

/// The work that earlier windows left, the newest first. A damaged one is set aside, and its new name given instead.
pub(crate) fn recovered_work(home: &Path) -> Vec<Result<RecoveredWork, PathBuf>> {
    let entries = fs::read_dir(folder(home)).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|path| files::extension(path) == "ron")
        .collect();
    paths.sort_by(|a, b| b.cmp(a));
    let recover = |path: PathBuf| {
        let slot = Slot::take(path).ok()??;
        let found = match stored::read::<RecoveryFile>(&slot.path) {
            Stored::Read(copy) => copy
                .restore()
                .map_or_else(|_| stored::set_aside(&slot.path), Stored::Read),
            Stored::SetAside(kept) => Stored::SetAside(kept),
            Stored::Missing | Stored::Foreign => return None,
        };
        match found {
            Stored::Read(work) => Some(Ok(RecoveredWork { work, slot })),
            Stored::SetAside(kept) => {
                slot.clear();
                Some(Err(kept))
            }
            Stored::Missing | Stored::Foreign => None,
        }
    };
    paths.into_iter().filter_map(recover).collect()
}
