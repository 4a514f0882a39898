//! What the Edit page needs of each kind of puzzle.

use eframe::egui::Ui;

use super::findings::Findings;
use crate::app::model::{Action, Stroke};
use crate::app::widgets::PageContext;
use crate::puzzle::{Draft, Sketch};

pub(super) trait Editor {
    /// Shows the editor's part of the panel at the right.
    fn side(&mut self, ui: &mut Ui, findings: &mut Findings, cx: &mut PageContext);

    /// Shows the tools and the canvas.
    fn centre(&mut self, ui: &mut Ui, findings: &mut Findings, cx: &mut PageContext);

    /// What the status bar says of how to edit.
    fn hint(&self) -> &'static str;

    fn puzzle_changed(&mut self, _: &Draft) {}
}

/// Returns the action that replaces the sketch.
pub(super) fn redraw(sketch: impl Into<Sketch>, stroke: Option<Stroke>, cx: &mut PageContext) {
    let mut draft = cx.draft().clone();
    draft.sketch = sketch.into();
    cx.send(Action::Edit(draft, stroke));
}
