//! The limits of a lesson's searches, and the button that runs them all for slides.

use eframe::egui::Ui;

use crate::app::model::{Action, Purpose, background_limits};
use crate::app::widgets::{self, PageContext};
use crate::explain::lesson::{Lesson, TIME_PER_SEARCH};
use crate::print::slides;
use crate::search::{Control, Limits};

/// The limits of each search of a lesson.
pub(super) fn limits() -> Limits {
    background_limits(TIME_PER_SEARCH.as_secs())
}

pub(super) fn slides_button(ui: &mut Ui, lesson: &Lesson, cx: &mut PageContext) {
    if widgets::button(ui, "Slides…", "Save it as a PDF, with a page for each step") {
        let (stem, lesson) = (format!("{} slides", lesson.title), lesson.clone());
        let make = move |control: &Control| slides::pdf(&lesson, limits(), control);
        let purpose = Purpose::searched_pdf(stem.trim(), "The export of slides", make);
        cx.send(Action::AskForPath(purpose));
    }
}
