//! The settings for points, and the gradebook that is worked out from them.

use eframe::egui::{DragValue, Ui};

use crate::app::model::{Action, Purpose, Tone};
use crate::app::widgets::{self, PageContext};
use crate::class::mark::{Gradebook, Grading, Marks, Points};

const MAX_POINTS: f64 = 1e4;
/// So many remarks are listed. The rest are only counted.
const REMARKS_SHOWN: usize = 50;

#[derive(Default)]
pub(super) struct Scoring {
    grading: Grading,
    /// `None` until there are marks.
    scored: Option<Scored>,
}

/// The scores and the gradebook that the marks give under one [`Grading`].
struct Scored {
    grading: Grading,
    points: Option<Points>,
    /// The gradebook, or in words why there is none.
    gradebook: Result<Gradebook, String>,
}

impl Scoring {
    /// Works out the scores and the gradebook of new marks.
    pub(super) fn score(&mut self, marks: &Marks) {
        let grading = self.grading;
        let gradebook = marks.gradebook(grading).map_err(widgets::sentence);
        let points = gradebook.as_ref().map(|gradebook| gradebook.points).ok();
        self.scored = Some(Scored {
            grading,
            points: points.or(marks.points(grading).ok()),
            gradebook,
        });
    }

    /// Turns regrading off, so that it is never carried over from one class to the next.
    pub(super) fn turn_off_regrading(&mut self) {
        self.grading.regrade = false;
    }

    pub(super) fn points(&self) -> Option<Points> {
        self.scored.as_ref()?.points
    }

    /// The controls for the points.
    pub(super) fn controls(&mut self, ui: &mut Ui) {
        let shown = self.points().map_or(1.0, |points| points.optimal);
        let Grading { optimal, valid, .. } = &mut self.grading;
        let mut is_automatic = optimal.is_none();
        let automatic = ui
            .checkbox(&mut is_automatic, "Full marks as in the roster")
            .on_hover_text("The assignment's maximum, shared among the puzzles, or else 1 each");
        if automatic.changed() {
            (*optimal, *valid) = ((!is_automatic).then_some(shown), None);
        }
        let mut full = optimal.unwrap_or(shown);
        let field = widgets::field(ui, "Optimal", |ui| {
            ui.add_enabled(!is_automatic, points_field(&mut full, MAX_POINTS))
        });
        if field.changed() && !is_automatic {
            (*optimal, *valid) = (Some(full), None);
        }
        let mut part = valid.unwrap_or(full / 2.0);
        if widgets::field(ui, "Valid", |ui| ui.add(points_field(&mut part, full))).changed() {
            *valid = Some(part);
        }
    }

    /// The button that saves the gradebook. It is off while there is none.
    pub(super) fn gradebook_button(&mut self, ui: &mut Ui, marks: &Marks, cx: &mut PageContext) {
        if (self.scored.as_ref()).is_none_or(|scored| scored.grading != self.grading) {
            self.score(marks);
        }
        let gradebook = (self.scored.as_ref()).and_then(|scored| scored.gradebook.as_ref().ok());
        let tooltip = "Save the roster with the scores filled in, ready to import";
        if widgets::button_if(ui, gradebook.is_some(), "Gradebook…", tooltip)
            && let Some(gradebook) = gradebook
        {
            let purpose = Purpose::text("gradebook", &["csv"], gradebook.text.clone());
            cx.send(Action::AskForPath(purpose));
        }
    }

    /// Explains where the scores go in the gradebook, and which students' scores are left out.
    pub(super) fn about_gradebook(&mut self, ui: &mut Ui) {
        let gradebook = match self.scored.as_ref().map(|scored| &scored.gradebook) {
            Some(Ok(gradebook)) => gradebook,
            Some(Err(why)) => {
                return widgets::verdict(ui, Tone::Bad, "No gradebook", [why.clone()]);
            }
            None => return,
        };
        Tone::Quiet.label(ui, &gradebook.summary);
        if gradebook.kept_grades > 0 || self.grading.regrade {
            ui.checkbox(&mut self.grading.regrade, "Replace the roster's grades")
                .on_hover_text("An excused student stays excused");
        }
        let remarks = &gradebook.remarks;
        if !remarks.is_empty() {
            let title = format!("Left as they are: {}", remarks.len());
            widgets::fold(ui, title, remarks.len() <= 3, |ui| {
                for remark in remarks.iter().take(REMARKS_SHOWN) {
                    Tone::Warning.label(ui, remark);
                }
                if let more @ 1.. = remarks.len().saturating_sub(REMARKS_SHOWN) {
                    ui.weak(format!("And {more} more"));
                }
            });
        }
    }
}

fn points_field(points: &mut f64, most: f64) -> DragValue<'_> {
    let field = DragValue::new(points).range(0.0..=most);
    field.speed(0.1).suffix(" points")
}
