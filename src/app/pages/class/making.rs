//! Makes a homework set in the background.

use std::error::Error;
use std::path::PathBuf;

use super::order_form::MemberSource;
use crate::app::model::{Action, Question, TaskHandle};
use crate::class::set::{ExistingSet, Members, Order, Set, SetFolder, SetRequest};
use crate::format::{self, Format};
use crate::print::homework;
use crate::print::paper::Paper;
use crate::puzzle::Puzzle;
use crate::search::Limits;

/// How many of a set's puzzles have been made so far, and how many there will be.
#[derive(Clone, Copy, Default)]
pub(super) struct Made {
    pub(super) done: usize,
    pub(super) all: usize,
}

/// Everything that a background thread needs to make or update a set.
#[derive(Clone)]
pub(super) struct Making {
    pub(super) folder: PathBuf,
    pub(super) order: Order,
    pub(super) members: MemberSource,
    /// The puzzles of a pack, if the order asks for those in place of generated ones.
    pub(super) given: Vec<Puzzle>,
    pub(super) seed: u64,
    pub(super) format: Format,
    pub(super) paper: Paper,
    pub(super) limits: Limits,
    /// Whether the set may be written to a folder that already holds files.
    pub(super) may_replace: bool,
    /// Whether the puzzles of a set in the folder are replaced.
    pub(super) redraws: bool,
}

impl Making {
    pub(super) fn run(self, handle: &TaskHandle<Made>) -> Result<Set, Box<dyn Error>> {
        let control = &handle.control;
        let report = |error: &format::Error| {
            handle.send(Action::Ask(Question::message(
                "The set was not saved",
                error,
            )))
        };
        let request = SetRequest {
            order: self.order,
            members: match self.members.read()? {
                Members::Numbered(_) if !self.given.is_empty() => {
                    Members::Numbered(self.given.len())
                }
                members => members,
            },
            given: self.given,
            seed: Some(self.seed),
            format: Some(self.format),
            must_turn: None,
        };
        let folder = SetFolder::reserve(&self.folder, self.may_replace).inspect_err(report)?;
        let existing = if self.redraws {
            None
        } else {
            ExistingSet::open(&self.folder, control)?
        };
        let progress = |done, all| handle.update(|made| *made = Made { done, all });
        let plan = request.plan(existing.as_ref())?;
        let mut set = plan.make(self.limits, control, progress)?;
        let documents = homework::documents(&set, self.paper)?;
        let _writing = handle.writing();
        folder
            .write(&mut set, documents, control)
            .inspect_err(report)?;
        handle.send(Action::CountSetWritten);
        handle.send(Action::NoteSet(self.folder));
        Ok(set)
    }
}
