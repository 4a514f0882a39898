//! What Set homework says of a set: its files before it is made, and its puzzles afterwards.

use eframe::egui::Ui;

use crate::app::model::Tone;
use crate::app::widgets::{self, tables};
use crate::class::set::{Entry, Set};
use crate::system::table::Cell;
use crate::system::words::plain;

/// The result card of a set that has been saved.
pub(super) fn saved(set: &Set, ui: &mut Ui) {
    let advice = "Hand out what is in for-students, and keep the rest.".to_owned();
    let seed = set.used_seed().map(|seed| format!("The seed was {seed}."));
    let sentences = set.changes().into_iter().chain([advice]).chain(seed);
    let sentences = sentences.chain(set.warnings.clone());
    let tone = if set.warnings.is_empty() {
        Tone::Good
    } else {
        Tone::Warning
    };
    let headline = format!("Saved {}", set.size_in_words());
    widgets::verdict(ui, tone, &headline, sentences);
}

/// Says what a set's folder will hold.
pub(super) fn files(ui: &mut Ui) {
    widgets::section(ui, "What you get");
    for (file, purpose) in [
        (
            "for-students",
            "a file for each puzzle, and sheet.pdf to print",
        ),
        ("key.pdf and key.csv", "the solutions, for you alone"),
    ] {
        ui.horizontal_wrapped(|ui| {
            ui.label(format!("{file}:"));
            Tone::Quiet.label(ui, purpose);
        });
    }
}

/// Shows how hard each puzzle is.
pub(super) fn table(set: &Set, ui: &mut Ui) {
    let row = |entry: &Entry| {
        let effort = entry
            .bfs()
            .map_or(Cell::Blank, |reference| Cell::Count(reference.expanded));
        let cost = entry.puzzle.cost(&entry.solution).to_string();
        let optimum = cost.parse().map_or(Cell::Text(cost), Cell::Count);
        vec![Cell::Text(plain(entry.puzzle.name())), optimum, effort]
    };
    let rows: Vec<_> = set.entries.iter().take(200).map(row).collect();
    widgets::section(ui, "The set");
    tables::of_cells(ui, "set", &["Puzzle", "Optimum", "BFS expands"], &rows);
}
