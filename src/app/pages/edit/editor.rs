//! What the Draw page needs of each kind of puzzle.

use eframe::egui::Ui;

use super::findings::Findings;
use crate::app::model::{Action, Command, Stroke};
use crate::app::widgets::PageContext;
use crate::puzzle::{Draft, Sketch};

pub(super) trait Editor {
    /// Shows the editor's part of the panel at the right.
    fn side(&mut self, ui: &mut Ui, findings: &mut Findings, cx: &mut PageContext);

    /// Shows the tools and the canvas.
    fn centre(&mut self, ui: &mut Ui, findings: &mut Findings, cx: &mut PageContext);

    /// What the status bar says of how to edit.
    fn hint(&self) -> &'static str;

    /// Called when the puzzle has been edited or replaced.
    fn puzzle_changed(&mut self, _: &Draft) {}

    /// Called when another puzzle has replaced this one, so that the editor can drop its selection.
    fn puzzle_replaced(&mut self) {}

    /// Whether a command about the selection can be used now. `None` if the editor does not handle
    /// that command.
    fn allows(&self, _: Command) -> Option<bool> {
        None
    }

    /// Takes an action that is about the selection, and gives any other back.
    fn intercept(&mut self, action: Action, _: &mut PageContext) -> Option<Action> {
        Some(action)
    }
}

/// Sends the action that replaces the current puzzle's sketch.
pub(super) fn redraw(sketch: impl Into<Sketch>, stroke: Option<Stroke>, cx: &mut PageContext) {
    let mut draft = cx.draft().clone();
    draft.sketch = sketch.into();
    cx.send(cx.puzzle_edit(draft, stroke));
}
