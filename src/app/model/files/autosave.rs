//! Hands each change of the settings and of unsaved work to the thread that keeps them on disk.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use std::sync::mpsc::{self, Sender};

use super::recovery::{Slot, Snapshot};
use super::settings::{Settings, SettingsFile};
use super::writer::{WriteRequest, Writer};
use crate::app::model::{Work, Workspace};
use crate::format::Error;

pub(crate) struct Autosave {
    pub(crate) home: Option<PathBuf>,
    /// The copies that earlier windows left, while the user is being asked about them.
    pub(crate) offered: Vec<Slot>,
    /// What the writer was last given. For a [`Work`], `None` stands for nothing unsaved.
    settings: Settings,
    snapshots: [Option<Snapshot>; Work::ALL.len()],
    writer: Option<(Sender<WriteRequest>, JoinHandle<()>)>,
    failure: Arc<Mutex<Option<Error>>>,
}

impl Autosave {
    /// `wake` is called when [`Autosave::failure`] changes.
    pub(crate) fn new(
        home: Option<PathBuf>,
        file: SettingsFile,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let settings = file.known.clone();
        let writer = Writer::new(home.clone(), file);
        let (sender, requests) = mpsc::channel();
        let failure = Arc::new(Mutex::new(None));
        let reported = failure.clone();
        let report = move |failure| {
            let mut known = reported.lock().unwrap_or_else(PoisonError::into_inner);
            if std::mem::replace(&mut *known, failure) != *known {
                wake();
            }
        };
        let thread = std::thread::Builder::new().name("writer".to_owned());
        let thread = thread.spawn(move || writer.run(&requests, report));
        Self {
            home,
            offered: Vec::new(),
            settings,
            snapshots: Default::default(),
            writer: thread.ok().map(|thread| (sender, thread)),
            failure,
        }
    }

    fn send(&self, request: WriteRequest) {
        if let Some((sender, _)) = &self.writer {
            sender.send(request).ok();
        }
    }

    /// Why the last write failed.
    pub(crate) fn failure(&self) -> Option<Error> {
        match &self.writer {
            Some((_, thread)) if !thread.is_finished() => self.failure.lock().ok()?.clone(),
            _ => Some(no_writer()),
        }
    }

    /// Has what has changed written soon.
    pub(crate) fn note(&mut self, workspace: &Workspace) {
        if workspace.settings != self.settings {
            self.settings = workspace.settings.clone();
            self.send(WriteRequest::KeepSettings(self.settings.clone()));
        }
        for work in Work::ALL {
            let snapshot = workspace.is_unsaved(work).then(|| match work {
                Work::Puzzle => Snapshot::of_puzzle(&workspace.document),
                Work::Script => Snapshot::of_script(&workspace.script),
                Work::Lesson => Snapshot::Lesson {
                    lesson: workspace.lesson.lesson.clone(),
                    file: workspace.lesson.file.clone(),
                },
            });
            if snapshot != self.snapshots[work as usize] {
                self.send(WriteRequest::Keep(work, snapshot.clone()));
                self.snapshots[work as usize] = snapshot;
            }
        }
    }

    /// Waits until all that was noted is written. For each [`Work`], it gives why its copy could not be.
    pub(crate) fn wait(&self) -> [Option<Error>; Work::ALL.len()] {
        let (answer, answered) = mpsc::channel();
        self.send(WriteRequest::Flush(answer));
        answered
            .recv()
            .unwrap_or_else(|_| Work::ALL.map(|_| Some(no_writer())))
    }

    /// Takes the slot of a copy that is on offer.
    pub(crate) fn take_offered(&mut self, path: &Path) -> Option<Slot> {
        let found = self.offered.iter().position(|slot| slot.path == path)?;
        Some(self.offered.remove(found))
    }

    /// Deletes the copy of work that is being given up, and takes on the slot of the copy that replaces it, if any.
    pub(crate) fn start_over(&mut self, work: Work, recovered_from: Option<&Path>) {
        let slot = recovered_from.and_then(|path| self.take_offered(path));
        self.send(WriteRequest::ReplaceSlot(work, slot));
        self.snapshots[work as usize] = None;
    }
}

fn no_writer() -> Error {
    Error::new("the thread that writes them is not running")
}

impl Drop for Autosave {
    /// Waits for the last writes.
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}
