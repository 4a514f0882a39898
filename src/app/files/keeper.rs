//! Keeps the settings and the recovery copies on disk up to date, without writing at every frame.

use std::path::PathBuf;

use eframe::egui;

use super::recovery::{Copy, Slot};
use super::settings::{Settings, SettingsFile};
use crate::app::desk::Desk;
use crate::app::document::Work;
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
    fn of(desk: &Desk) -> Self {
        Self {
            settings: desk.settings.clone(),
            draft: desk.document.is_unsaved().then(|| desk.document.draft().clone()),
            script: desk.script.is_unsaved().then(|| desk.script.text.clone()),
        }
    }
}

pub(in crate::app) struct Keeper {
    pub(in crate::app) home: Option<PathBuf>,
    settings: SettingsFile,
    /// By [`Work`].
    slots: [Option<Slot>; 2],
    kept: Kept,
    due: Option<f64>,
    /// Why the last write failed.
    pub(in crate::app) failure: Option<Error>,
}

impl Keeper {
    pub(in crate::app) fn new(home: Option<PathBuf>, settings: SettingsFile) -> Self {
        let kept = Kept { settings: settings.known.clone(), draft: None, script: None };
        Self { home, settings, slots: [None, None], kept, due: None, failure: None }
    }

    /// Call it every frame. It never writes in the middle of a stroke.
    pub(in crate::app) fn tend(&mut self, desk: &Desk, context: &egui::Context) {
        let (now, busy) = context.input(|input| (input.time, input.pointer.any_down()));
        if busy || Kept::of(desk) == self.kept {
            return;
        }
        let due = *self.due.get_or_insert(now + DELAY);
        if now < due {
            context.request_repaint_after_secs((due - now) as f32);
        } else {
            self.flush(desk);
            context.request_repaint();
        }
    }

    /// Writes what has changed.
    pub(in crate::app) fn flush(&mut self, desk: &Desk) {
        let earlier = std::mem::replace(&mut self.kept, Kept::of(desk));
        let changed = [earlier.draft != self.kept.draft, earlier.script != self.kept.script];
        let retry = self.failure.take().is_some();
        self.due = None;
        for work in [Work::Puzzle, Work::Script].into_iter().filter(|&work| retry || changed[work as usize]) {
            self.failure = self.keep(work, desk).err().or(self.failure.take());
        }
        self.failure = self.failure.take().or(self.settings.save(&desk.settings).err());
    }

    /// Brings one recovery copy up to date now.
    pub(in crate::app) fn keep(&mut self, work: Work, desk: &Desk) -> Result<(), Error> {
        if !desk.is_unsaved(work) {
            self.hand_over(work, None);
            return Ok(());
        }
        let slot = match &mut self.slots[work as usize] {
            Some(slot) => slot,
            empty => empty.insert(Slot::new(self.home.as_deref())?),
        };
        slot.keep(&match work {
            Work::Puzzle => Copy::of_puzzle(&desk.document),
            Work::Script => Copy::of_script(&desk.script),
        })
    }

    /// Deletes the copy of work that is being given up, and takes on the slot of what replaces it.
    pub(in crate::app) fn hand_over(&mut self, work: Work, slot: Option<Slot>) {
        if let Some(old) = std::mem::replace(&mut self.slots[work as usize], slot) {
            old.clear();
        }
    }

    /// Like [`Keeper::hand_over`], for a document that has just been replaced: whatever it holds now is news.
    pub(in crate::app) fn start_over(&mut self, work: Work, slot: Option<Slot>) {
        self.hand_over(work, slot);
        match work {
            Work::Puzzle => self.kept.draft = None,
            Work::Script => self.kept.script = None,
        }
    }
}
