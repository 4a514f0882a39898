//! What a page, a dialog or a control is handed in each frame.

use derive_more::Constructor;

use crate::app::canvas::Canvas;
use crate::app::model::{Action, Command, PageId, Workspace};
use crate::puzzle::{Draft, Puzzle};

/// The workspace to read, which it dereferences to, and a list to return actions in.
#[derive(Constructor, derive_more::Deref)]
pub(crate) struct PageContext<'a> {
    #[deref(forward)]
    pub(crate) workspace: &'a Workspace,
    /// The large canvas, whose zoom and camera stay as they are from page to page.
    pub(crate) canvas: &'a mut Canvas,
    /// The page that is being called.
    pub(crate) page: PageId,
    pub(crate) actions: &'a mut Vec<Action>,
}

impl<'a> PageContext<'a> {
    pub(crate) fn draft(&self) -> &'a Draft {
        self.workspace.document.draft()
    }

    /// The open puzzle, or what the draft lacks to be one.
    pub(crate) fn puzzle(&self) -> Result<&'a Puzzle, &'a str> {
        self.workspace.document.puzzle()
    }

    pub(crate) fn send(&mut self, action: Action) {
        self.actions.push(action);
    }

    pub(crate) fn command(&mut self, command: Command) {
        self.send(Action::Command(command));
    }

    /// Puts a line in the status bar.
    pub(crate) fn say(&mut self, text: impl Into<String>) {
        self.send(Action::Say(text.into()));
    }

    /// The puzzle, for this page to search with the whole budget. Other pages' searches are stopped.
    pub(crate) fn start_run(&mut self) -> Option<Puzzle> {
        if let Some(reason) = self.why_not_run(true) {
            self.say(reason);
            return None;
        }
        self.send(Action::StopAllBut(self.page));
        self.puzzle().ok().cloned()
    }
}
