//! Keeps the settings and the recovery copies on disk up to date, without writing at every frame.

use std::path::{Path, PathBuf};

use super::recovery::{RecoveryFile, Slot};
use super::settings::{Settings, SettingsFile};
use crate::app::model::{Work, Workspace};
use crate::format::Error;
use crate::puzzle::Draft;

/// The seconds that a change may wait for its write.
const DELAY: f64 = 0.4;

/// What is on disk, or would be if it could be written. `None` stands for nothing unsaved.
#[derive(PartialEq)]
struct Kept {
    settings: Settings,
    draft: Option<Draft>,
    script: Option<String>,
}

impl Kept {
    fn of(workspace: &Workspace) -> Self {
        Self {
            settings: workspace.settings.clone(),
            draft: workspace
                .document
                .is_unsaved()
                .then(|| workspace.document.draft().clone()),
            script: workspace
                .script
                .is_unsaved()
                .then(|| workspace.script.text.clone()),
        }
    }
}

pub(crate) struct Autosave {
    pub(crate) home: Option<PathBuf>,
    settings: SettingsFile,
    /// The place of the copy of each [`Work`].
    slots: [Option<Slot>; 2],
    /// The copies that earlier windows left, while the user is being asked about them.
    pub(crate) offered: Vec<Slot>,
    kept: Kept,
    due: Option<f64>,
    /// Why the last write failed.
    pub(crate) failure: Option<Error>,
}

impl Autosave {
    pub(crate) fn new(home: Option<PathBuf>, settings: SettingsFile) -> Self {
        let kept = Kept {
            settings: settings.known.clone(),
            draft: None,
            script: None,
        };
        Self {
            home,
            settings,
            slots: [None, None],
            offered: Vec::new(),
            kept,
            due: None,
            failure: None,
        }
    }

    /// Writes what has changed, once it has waited long enough. `now` is in seconds, and so is the result:
    /// how soon to call again, if anything was or is to be written.
    pub(crate) fn write_if_due(&mut self, workspace: &Workspace, now: f64) -> Option<f64> {
        if Kept::of(workspace) == self.kept {
            return None;
        }
        let due = *self.due.get_or_insert(now + DELAY);
        if now >= due {
            self.flush(workspace);
        }
        Some((due - now).max(0.0))
    }

    /// Takes the slot of a copy that is on offer.
    pub(crate) fn take_offered(&mut self, path: &Path) -> Option<Slot> {
        let found = self.offered.iter().position(|slot| slot.path == path)?;
        Some(self.offered.remove(found))
    }

    /// Writes what has changed.
    pub(crate) fn flush(&mut self, workspace: &Workspace) {
        let earlier = std::mem::replace(&mut self.kept, Kept::of(workspace));
        let Kept { draft, script, .. } = &self.kept;
        let changed = [earlier.draft != *draft, earlier.script != *script];
        let retry = self.failure.take().is_some();
        self.due = None;
        for work in [Work::Puzzle, Work::Script]
            .into_iter()
            .filter(|&work| retry || changed[work as usize])
        {
            self.failure = self.keep(work, workspace).err().or(self.failure.take());
        }
        let saved = self.settings.save(&workspace.settings);
        self.failure = self.failure.take().or(saved.err());
    }

    /// Brings one recovery copy up to date now.
    pub(crate) fn keep(&mut self, work: Work, workspace: &Workspace) -> Result<(), Error> {
        if !workspace.is_unsaved(work) {
            self.replace_slot(work, None);
            return Ok(());
        }
        let slot = match &mut self.slots[work as usize] {
            Some(slot) => slot,
            empty => empty.insert(Slot::new(self.home.as_deref())?),
        };
        slot.keep(&match work {
            Work::Puzzle => RecoveryFile::of_puzzle(&workspace.document),
            Work::Script => RecoveryFile::of_script(&workspace.script),
        })
    }

    /// Deletes the copy of work that is being given up, and takes on the slot of what replaces it.
    pub(crate) fn replace_slot(&mut self, work: Work, slot: Option<Slot>) {
        if let Some(old) = std::mem::replace(&mut self.slots[work as usize], slot) {
            old.clear();
        }
    }

    /// Like [`Autosave::replace_slot`], for a document that has just been replaced: whatever it holds now is news.
    pub(crate) fn start_over(&mut self, work: Work, recovered_from: Option<&Path>) {
        let slot = recovered_from.and_then(|path| self.take_offered(path));
        self.replace_slot(work, slot);
        match work {
            Work::Puzzle => self.kept.draft = None,
            Work::Script => self.kept.script = None,
        }
    }
}
