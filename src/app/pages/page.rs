//! What the shell needs of a page.

use std::path::PathBuf;

use eframe::egui::Ui;

use crate::app::model::{Action, Bookmark, Command, PathField, Workspace};
use crate::app::widgets::PageContext;
use crate::puzzle::Move;

/// A page needs only [`Page::centre`] and [`Page::hint`]. It keeps its background work in `Task`s,
/// which need no help from the shell.
pub(crate) trait Page: std::any::Any {
    /// Shows the panel at the right, if the page's row says that it has one.
    fn side(&mut self, _: &mut Ui, _: &mut PageContext) {}

    /// Shows the middle of the window.
    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext);

    /// What the status bar says while there is no news.
    fn hint(&self, cx: &PageContext) -> &'static str;

    /// The current puzzle has been edited or replaced. The page drops the view state that belonged
    /// to the old one. Only pages about the puzzle hear of this.
    fn puzzle_changed(&mut self, _: &Workspace) {}

    /// Called before [`Page::puzzle_changed`] when another puzzle has replaced the current one. It
    /// is not called for an edit.
    fn puzzle_replaced(&mut self) {}

    /// A page with this one's choices and no results, for a new tab. `None` gives the default page.
    fn for_new_tab(&self) -> Option<Box<dyn Page>> {
        None
    }

    /// The page on show is offered each action. It gives the action back unless it has its own use
    /// for it.
    fn intercept(&mut self, action: Action, _: &mut PageContext) -> Option<Action> {
        Some(action)
    }

    /// Whether a command that the page intercepts can be used now. `None` leaves that to the shell.
    fn allows(&self, _: Command, _: &Workspace) -> Option<bool> {
        None
    }

    /// In words, any work on the page that quitting would lose, because it is in no document.
    fn unkept_work(&self) -> Option<&'static str> {
        None
    }

    /// Does what the page's main button does.
    fn run(&mut self, _: &mut PageContext) {}

    /// Goes on with [`Page::run`], once the user has agreed to a question that it asked.
    fn run_confirmed(&mut self, _: &mut PageContext) {}

    /// Takes a path that the page asked for.
    fn path_chosen(&mut self, _: PathField, _: PathBuf, _: &mut PageContext) {}

    /// The search and the step that the page shows, if it shows a search.
    fn bookmark(&self, _: &Workspace) -> Option<Bookmark> {
        None
    }

    /// Goes back to a bookmark.
    fn go_to(&mut self, _: Bookmark, _: &mut PageContext) {}

    /// The solution that the page shows.
    fn solution(&self, _: &Workspace) -> Option<&[Move]> {
        None
    }

    /// Whether an exported picture includes [`Page::solution`]. It must not if the user never asked
    /// for a solution.
    fn exports_solution(&self) -> bool {
        true
    }
}
