//! Panels read the state and return actions. [`App::apply`] is the one place where those change the user's work.

use std::path::PathBuf;

use super::App;
use super::command::Command;
use super::dialogs::Dialog;
use super::document::{Document, Stroke, Work};
use super::files::opening::{Departure, Fate};
use super::files::picker::Purpose;
use super::files::recovery::Slot;
use super::pages::PageId;
use crate::format::Source;
use crate::puzzle::{Draft, Puzzle, Report};

pub(super) enum Action {
    Command(Command),
    Edit(Draft, Option<Stroke>),
    Open(Source, Option<Box<(Puzzle, Report)>>),
    Paste(String),
    Depart(Departure),
    Settle(Work, Fate, Departure),
    /// Deletes a recovery copy.
    Forget(Slot),
    AskForPath(Purpose),
    TypePath(Purpose),
    UsePath {
        purpose: Purpose,
        path: PathBuf,
        confirmed: bool,
    },
    SaveTo(Work, PathBuf, Option<Departure>),
    /// Stops every search but this page's, which then has the whole memory budget.
    StopAllBut(PageId),
}

impl App {
    pub(super) fn apply(&mut self, action: Action) {
        match action {
            Action::Command(command) if self.allows(command) => self.obey(command),
            Action::Command(_) => {}
            Action::Edit(draft, stroke) => self.revise(|document| document.edit(draft, stroke)),
            Action::Open(source, report) => self.open_puzzle(source, report),
            Action::Paste(text) => self.open_pasted(text),
            Action::Depart(departure) => self.depart(departure),
            Action::Settle(work, fate, departure) => self.settle(work, fate, departure),
            Action::Forget(slot) => slot.clear(),
            Action::AskForPath(purpose) => self.ask_for_path(purpose),
            Action::TypePath(purpose) => self.ask_to_type_path(purpose),
            Action::UsePath { purpose, path, confirmed } => self.use_path(purpose, path, confirmed),
            Action::SaveTo(work, path, then) => self.save_to(work, path, then),
            Action::StopAllBut(spared) => {
                PageId::ALL
                    .into_iter()
                    .filter(|&page| page != spared)
                    .for_each(|page| self.pages.get(page).stop());
            }
        }
    }

    /// Changes the document. A new name or new notes leave the results standing.
    pub(super) fn revise(&mut self, change: impl FnOnce(&mut Document)) {
        let before = self.desk.document.draft().sketch.clone();
        change(&mut self.desk.document);
        if self.desk.document.draft().sketch != before {
            self.forget_results();
        }
    }

    /// Opens a document in place of the present one.
    pub(super) fn adopt(&mut self, document: Document) {
        if let Some(path) = document.path() {
            self.desk.settings.note_recent(path);
        }
        self.desk.document = document;
        self.desk.suit_puzzle();
        self.forget_results();
    }

    fn forget_results(&mut self) {
        self.desk.status.clear();
        PageId::ALL.into_iter().for_each(|page| self.pages.get(page).puzzle_changed(&self.desk));
    }

    pub(super) fn complain(&mut self, title: &'static str, text: impl ToString) {
        self.dialogs.push(Dialog::message(title, text.to_string()));
    }
}
