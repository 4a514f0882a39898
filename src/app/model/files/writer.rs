//! The thread that writes the settings and the recovery copies. It goes by its own clock, so it works on
//! while the window is hidden, and a slow disk never holds up a frame.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};

use super::recovery::{Slot, Snapshot};
use super::settings::{Settings, SettingsFile};
use crate::app::model::Work;
use crate::format::Error;

/// How long a change may wait for its write.
const DELAY: Duration = Duration::from_millis(400);

/// Why the copy of each [`Work`] is out of date, if it is.
pub(super) type Failures = [Option<Error>; Work::ALL.len()];

pub(super) enum WriteRequest {
    /// Keep a copy of this, or with `None`, delete the copy.
    Keep(Work, Option<Snapshot>),
    KeepSettings(Settings),
    /// Delete the copy, and use this slot from now on.
    ReplaceSlot(Work, Option<Slot>),
    /// Write at once, and say how that went.
    Flush(Sender<Failures>),
}

pub(super) struct Writer {
    home: Option<PathBuf>,
    file: SettingsFile,
    slots: [Option<Slot>; Work::ALL.len()],
    /// What is yet to be written.
    settings: Option<Settings>,
    unwritten: [Option<Snapshot>; Work::ALL.len()],
}

impl Writer {
    pub(super) fn new(home: Option<PathBuf>, file: SettingsFile) -> Self {
        Self {
            home,
            file,
            slots: Default::default(),
            settings: None,
            unwritten: Default::default(),
        }
    }

    /// Runs requests until no more can come. `report` hears after each write why it failed, if it did.
    pub(super) fn run(mut self, requests: &Receiver<WriteRequest>, report: impl Fn(Option<Error>)) {
        let mut due = None;
        loop {
            let request = match due {
                Some(due) if Instant::now() >= due => Err(RecvTimeoutError::Timeout),
                Some(due) => requests.recv_timeout(due - Instant::now()),
                None => requests.recv().map_err(RecvTimeoutError::from),
            };
            due.get_or_insert(Instant::now() + DELAY);
            match request {
                Ok(WriteRequest::Keep(work, Some(snapshot))) => {
                    self.unwritten[work as usize] = Some(snapshot)
                }
                Ok(WriteRequest::Keep(work, None)) => self.replace_slot(work, None),
                Ok(WriteRequest::KeepSettings(settings)) => self.settings = Some(settings),
                Ok(WriteRequest::ReplaceSlot(work, slot)) => self.replace_slot(work, slot),
                Ok(WriteRequest::Flush(answer)) => drop(answer.send(self.write(&report))),
                Err(RecvTimeoutError::Timeout) => {
                    self.write(&report);
                    due = None;
                }
                Err(RecvTimeoutError::Disconnected) => return drop(self.write(&report)),
            }
        }
    }

    fn replace_slot(&mut self, work: Work, slot: Option<Slot>) {
        self.unwritten[work as usize] = None;
        if let Some(old) = std::mem::replace(&mut self.slots[work as usize], slot) {
            old.clear();
        }
    }

    /// What cannot be written is tried again the next time.
    fn write(&mut self, report: &impl Fn(Option<Error>)) -> Failures {
        let failures = Work::ALL.map(|work| self.write_copy(work).err());
        let unsaved = self
            .settings
            .as_ref()
            .and_then(|settings| self.file.save(settings).err());
        report(failures.iter().flatten().next().cloned().or(unsaved));
        failures
    }

    fn write_copy(&mut self, work: Work) -> Result<(), Error> {
        if let Some(snapshot) = &self.unwritten[work as usize] {
            let slot = match &mut self.slots[work as usize] {
                Some(slot) => slot,
                empty => empty.insert(Slot::new(self.home.as_deref())?),
            };
            slot.keep(snapshot)?;
        }
        self.unwritten[work as usize] = None;
        Ok(())
    }
}
