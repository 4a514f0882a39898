//! What a page, a dialog or a control is handed in each frame.

use derive_more::Constructor;

use crate::app::canvas::Canvas;
use crate::app::model::document::{Content, DocumentEdit};
use crate::app::model::{
    Action, Activity, AnyDocument, Command, Document, PageId, PuzzleEdit, Stroke, Tab, Workers,
    Workspace,
};
use crate::puzzle::{Draft, Puzzle};

/// A page's access to the rest of the window. It dereferences to the [`Workspace`] for reading, and
/// collects the page's actions.
#[derive(Constructor, derive_more::Deref)]
pub(crate) struct PageContext<'a> {
    #[deref(forward)]
    pub(crate) workspace: &'a Workspace,
    /// The current puzzle's canvas, whose zoom and camera stay as they are from page to page.
    pub(crate) canvas: &'a mut Canvas,
    /// The page that is being called.
    pub(crate) page: PageId,
    pub(crate) actions: &'a mut Vec<Action>,
}

impl<'a> PageContext<'a> {
    /// Like [`Workspace::draft`], but the result does not borrow the context, so actions can be
    /// sent while it is held.
    pub(crate) fn draft(&self) -> &'a Draft {
        self.workspace.draft()
    }

    /// Like [`Workspace::puzzle`], but the result does not borrow the context.
    pub(crate) fn puzzle(&self) -> Result<&'a Puzzle, &'a str> {
        self.workspace.puzzle()
    }

    /// The document of this kind that was selected last, if any is open.
    pub(crate) fn document<T: Content>(&self) -> Option<&'a Document<T>> {
        self.workspace.tabs.current()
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

    /// Gives a document a tab unless it has one, and stays on this page.
    pub(crate) fn keep_open<T: Content>(&mut self, document: &Document<T>) {
        if self.tabs.get(document.id()).is_none() {
            self.send(Action::Open(Tab::new(document.clone()), Some(self.page)));
        }
    }

    /// Replaces a document's content, as one undo step or as part of the step of a `stroke`. A
    /// document that has no tab yet gets one.
    pub(crate) fn edit<T: Content>(
        &mut self,
        document: &Document<T>,
        content: T,
        stroke: Option<Stroke>,
    ) {
        self.keep_open(document);
        let edit = DocumentEdit::new(document.id(), stroke, |old: &mut T| *old = content);
        self.send(Action::Edit(edit));
    }

    /// The action that replaces the current puzzle with `draft`.
    pub(crate) fn puzzle_edit(&self, draft: Draft, stroke: Option<Stroke>) -> Action {
        Action::EditPuzzle(PuzzleEdit {
            document: self.current.document,
            level: self.current.level,
            draft,
            stroke,
        })
    }

    /// Makes way for a search of the current puzzle, by stopping the other brief searches. If there
    /// is no puzzle yet, it says so and returns `None`.
    pub(crate) fn make_way_for_search(&mut self) -> Option<&'a Puzzle> {
        if let Some(reason) = self.why_not_search() {
            self.say(reason);
            return None;
        }
        self.workers.stop(|activity| !activity.is_lasting);
        self.puzzle().ok()
    }

    /// Makes way for lasting work, which needs all of the memory, and returns the workers to start
    /// it with. If other lasting work is running, it says so and returns `None`.
    pub(crate) fn make_way_for(&mut self, activity: Activity) -> Option<Workers> {
        if let Some(reason) = self.why_busy() {
            self.say(reason);
            return None;
        }
        self.workers.stop(|_| true);
        Some(self.workers.with_activity(activity))
    }
}
