//! The buttons that save a study, its report and its tables.

use eframe::egui::Ui;

use crate::app::model::document::kinds::StudyResults;
use crate::app::model::{Action, Command, Purpose};
use crate::app::widgets::{self, PageContext};
use crate::print::paper::Paper;
use crate::print::report;
use crate::study::compare;
use crate::study::export::{self, Style};
use crate::system::table::for_spreadsheet;

pub(super) fn show(ui: &mut Ui, study: &StudyResults, cx: &mut PageContext) {
    type Export = fn(compare::Study) -> Purpose;
    let exports: [(&str, &str, Export); 4] = [
        (
            "Report…",
            "The heuristic, the results, the hardest puzzles and a verdict, with your text",
            |study| {
                Purpose::searched_pdf("report", "The export of a report", move |control| {
                    report::pdf(&study, Paper::default(), control)
                })
            },
        ),
        ("CSV", "Every run, for a spreadsheet", |study| {
            Purpose::text(
                "study",
                &["csv"],
                for_spreadsheet(&export::render(&study.runs, Style::Csv)),
            )
        }),
        ("Summary CSV", "The summary, for a spreadsheet", |study| {
            Purpose::text(
                "summary",
                &["csv"],
                for_spreadsheet(&export::render(&study.runs, Style::SummaryCsv)),
            )
        }),
        ("JSON", "Every run, for a program", |study| {
            Purpose::text("study", &["json"], export::render(&study.runs, Style::Json))
        }),
    ];
    widgets::section(ui, "Keep the results");
    ui.horizontal_wrapped(|ui| {
        if widgets::button(
            ui,
            "Save study",
            "Save it with its puzzles, to open and continue later",
        ) {
            cx.command(Command::Save);
        }
        for (label, tooltip, purpose) in exports {
            if widgets::button(ui, label, tooltip) {
                cx.send(Action::AskForPath(purpose(study.to_study())));
            }
        }
    });
}
