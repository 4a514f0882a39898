//! The fields for the title, the name and the text that the author adds to a study's report.

use eframe::egui::{TextEdit, Ui};
use itertools::Itertools;

use crate::app::model::document::DocumentEdit;
use crate::app::model::document::kinds::StudyResults;
use crate::app::model::{Action, AnyDocument, Document, Tone};
use crate::app::widgets::{self, PageContext};
use crate::print::report::notes::Section;

pub(super) fn show(ui: &mut Ui, document: &Document<StudyResults>, cx: &mut PageContext) {
    let mut writing = document.content().writing.clone();
    ui.horizontal_wrapped(|ui| {
        widgets::field(ui, "Title", |ui| {
            ui.text_edit_singleline(&mut writing.title)
        });
        widgets::field(ui, "Your name", |ui| {
            ui.text_edit_singleline(&mut writing.author)
        });
    });
    ui.horizontal_wrapped(|ui| {
        let tooltip = "Begin your text with a heading for each of the assignment's questions";
        if widgets::button_if(
            ui,
            writing.notes.trim().is_empty(),
            "Add the headings",
            tooltip,
        ) {
            let asked = [
                Section::Heuristic,
                Section::Results,
                Section::Hardest,
                Section::Verdict,
            ];
            writing.notes = asked
                .iter()
                .map(|section| format!("## {}\n\n", section.title()))
                .join("\n");
        }
        Tone::Quiet.label(
            ui,
            "Text under a section's heading goes there. Other text opens the report.",
        );
    });
    let notes = TextEdit::multiline(&mut writing.notes)
        .hint_text("Your own text, in Markdown")
        .desired_rows(6)
        .desired_width(f32::INFINITY);
    ui.add(notes).accessible_name("Notes");
    if writing != document.content().writing {
        // What is typed in one field is one undo step. Only the writing is replaced, because runs
        // may be coming in.
        let stroke = widgets::field_stroke(ui.ctx());
        let change = move |study: &mut StudyResults| study.writing = writing;
        cx.send(Action::Edit(DocumentEdit::new(
            document.id(),
            stroke,
            change,
        )));
    }
}
