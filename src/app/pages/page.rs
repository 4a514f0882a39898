//! What the shell needs of a page.

use eframe::egui::Ui;
use std::path::PathBuf;

use crate::app::model::{Action, Activity, Bookmark, Command, PathField};
use crate::app::widgets::PageContext;
use crate::puzzle::Move;

pub(crate) trait Page: std::any::Any {
    /// Shows the panel at the right, if its row says that it has one.
    fn side(&mut self, _: &mut Ui, _: &mut PageContext) {}

    /// Shows the middle of the window.
    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext);

    /// What the status bar says when it has nothing else to.
    fn hint(&self, cx: &PageContext) -> &'static str;

    /// Takes in its jobs' updates, whether or not it is the page on show.
    fn receive(&mut self, _: &mut PageContext) {}

    /// Drops every job and result that belongs to the puzzle as it was.
    fn puzzle_changed(&mut self, _: &PageContext) {}

    /// Is offered each action while it is on show, and gives it back unless it has a use of its own for it.
    fn intercept(&mut self, action: Action, _: &mut PageContext) -> Option<Action> {
        Some(action)
    }

    /// Whether a command that it intercepts can be used now.
    fn allows(&self, _: Command) -> Option<bool> {
        None
    }

    /// Does what its main button does.
    fn run(&mut self, _: &mut PageContext) {}

    /// Does that, once the user has agreed to a question that `run` asked.
    fn run_confirmed(&mut self, _: &mut PageContext) {}

    /// Takes the path that it asked for.
    fn path_chosen(&mut self, _: PathField, _: PathBuf, _: &mut PageContext) {}

    fn stop(&mut self) {}

    fn activity(&self) -> Option<Activity> {
        None
    }

    /// Where it stands, if it shows a search.
    fn bookmark(&self) -> Option<Bookmark> {
        None
    }

    /// Goes back to where it stood.
    fn go_to(&mut self, _: Bookmark, _: &mut PageContext) {}

    /// The solution that it shows.
    fn solution(&self) -> Option<&[Move]> {
        None
    }
}
