//! A study's results: the sortable table of runs, the summary and the plot.

use std::cmp::Ordering;
use std::path::PathBuf;

use eframe::egui::{self, Button, Frame, Panel, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use crate::app::action::Action;
use crate::app::desk::Desk;
use crate::app::widgets::{self, Tone, plot, tables};
use crate::format::{Source, natural_order};
use crate::puzzle::Puzzle;
use crate::study::chart::Chart;
use crate::study::compare::{self, Summary};
use crate::study::export::{self, Cell, RUN_COLUMNS, SUMMARY_COLUMNS};
use crate::study::record::Run;

const WIDTHS: [f32; RUN_COLUMNS.len()] =
    [170.0, 68.0, 76.0, 84.0, 54.0, 56.0, 88.0, 88.0, 96.0, 50.0, 64.0, 56.0, 420.0];

#[derive(Default)]
pub(in crate::app) struct Results {
    pub(in crate::app) runs: Vec<Run>,
    /// Names are shown from here on.
    folder: Option<PathBuf>,
    /// In the order shown.
    rows: Vec<Row>,
    /// The column that sorts, and whether the largest comes first.
    order: (usize, bool),
    /// Made again when runs have come in.
    digest: Option<(Vec<Summary>, Chart)>,
}

struct Row {
    run: usize,
    source: Source,
    puzzle: Option<Puzzle>,
    cells: [Cell; RUN_COLUMNS.len()],
}

/// Blanks come last either way, and ties stay in the order they were run.
fn compare_rows(a: &Row, b: &Row, (column, falling): (usize, bool)) -> Ordering {
    let (first, second) = (&a.cells[column], &b.cells[column]);
    let order = match (first, second) {
        (Cell::Text(first), Cell::Text(second)) => natural_order(first, second),
        _ => first.partial_cmp(second).unwrap_or(Ordering::Equal),
    };
    let blanks = (*first == Cell::Blank).cmp(&(*second == Cell::Blank));
    blanks.then(if falling { order.reverse() } else { order }).then(a.run.cmp(&b.run))
}

impl Results {
    pub(super) fn within(folder: Option<PathBuf>) -> Self {
        Self { folder, ..Self::default() }
    }

    pub(super) fn add(&mut self, source: Source, puzzle: Option<Puzzle>, mut run: Run) {
        run.file = match (&source, &self.folder) {
            (Source::File(path), Some(folder)) => {
                path.strip_prefix(folder).unwrap_or(path).display().to_string()
            }
            (Source::Bundled(name), _) => name.clone(),
            (Source::File(_), None) => run.file,
        };
        let row = Row { run: self.runs.len(), source, puzzle, cells: export::run_cells(&run) };
        self.rows
            .insert(self.rows.partition_point(|other| compare_rows(other, &row, self.order).is_lt()), row);
        self.runs.push(run);
        self.digest = None;
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let height = ui.available_height();
        let panel = Panel::bottom("summary")
            .frame(Frame::new())
            .resizable(true)
            .default_size(height * 0.52)
            .size_range(60.0..=height * 0.8);
        panel.show_separator_line(false).show(ui, |ui| {
            ui.add_space(6.0);
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| widgets::card(ui).show(ui, |ui| self.summary(ui)));
        });
        widgets::card(ui).show(ui, |ui| {
            egui::ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| self.table(ui, desk))
        });
    }

    fn summary(&mut self, ui: &mut Ui) {
        let (summaries, chart) =
            self.digest.get_or_insert_with(|| (compare::summarise(&self.runs), compare::chart(&self.runs)));
        tables::of_cells(
            ui,
            "summary",
            &SUMMARY_COLUMNS,
            &summaries.iter().map(export::summary_cells).collect::<Vec<_>>(),
        );
        for sentence in summaries.iter().filter_map(export::left_out) {
            Tone::Warning.label(ui, Cell::Text(sentence).shown());
        }
        plot::show(ui, chart, 220.0);
    }

    fn table(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let table = TableBuilder::new(ui)
            .striped(true)
            .resizable(true)
            .sense(Sense::CLICK)
            .auto_shrink(false)
            .min_scrolled_height(40.0);
        let table =
            WIDTHS.into_iter().fold(table, |table, width| table.column(Column::initial(width).clip(true)));
        let before = self.order;
        let table =
            table.cell_layout(egui::Layout::left_to_right(egui::Align::Center)).header(24.0, |mut header| {
                for (column, (heading, _)) in RUN_COLUMNS.into_iter().enumerate() {
                    header.col(|ui| {
                        ui.spacing_mut().button_padding.x = 2.0;
                        let button =
                            Button::selectable(before.0 == column, RichText::new(heading).size(12.5));
                        if ui
                            .add(button)
                            .on_hover_text("Sort by this column, or the other way round")
                            .clicked()
                        {
                            self.order = (column, before == (column, false));
                        }
                    });
                }
            });
        table.body(|body| {
            body.rows(22.0, self.rows.len(), |mut line| {
                let (row, mut opened) = (&self.rows[line.index()], false);
                // The name is a button too, for the keyboard.
                line.col(|ui| {
                    opened = ui.add(Button::new(row.cells[0].shown()).frame(false).truncate()).clicked()
                });
                row.cells[1..].iter().for_each(|cell| drop(line.col(|ui| tables::cell(ui, cell))));
                let (run, response) = (&self.runs[row.run], line.response());
                if opened || response.clicked() {
                    desk.actions.push(Action::Open(
                        row.source.clone(),
                        row.puzzle.clone().zip(run.report().cloned()).map(Box::new),
                    ));
                }
                run.reason()
                    .into_iter()
                    .for_each(|reason| drop(response.clone().on_hover_text_at_pointer(reason)));
            });
        });
        if self.order != before {
            self.rows.sort_by(|a, b| compare_rows(a, b, self.order));
        }
    }
}
