//! A study's results: the sortable table of runs, the summary and the plot.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use eframe::egui::{self, Button, Frame, Panel, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};
use itertools::Itertools;

use crate::app::model::document::kinds::{SharedRun, StudyResults};
use crate::app::model::{Action, Document, Load, LoadMode, Tone};
use crate::app::widgets;
use crate::app::widgets::nearer::NearerComparison;
use crate::app::widgets::scale;
use crate::app::widgets::{PageContext, plot, tables};
use crate::format::{Source, natural_order};
use crate::puzzle::Algorithm;
use crate::study::chart::Chart;
use crate::study::export::{self, RUN_COLUMNS, SUMMARY_COLUMNS};
use crate::study::names;
use crate::study::nearer::TooDeep;
use crate::study::record::Run;
use crate::study::summary;
use crate::study::summary::Summary;
use crate::system::table::Cell;
use crate::system::words::plain;

/// The column of a path's cost. Its cells are text, since a cost may have any number of decimals.
const COST: usize = 13;

/// Each of [`RUN_COLUMNS`] and its width, with those that matter most where they need no scrolling.
const LAYOUT: [(usize, f32); RUN_COLUMNS.len()] = [
    (0, 150.0),
    (1, 84.0),
    (2, 86.0),
    (3, 116.0),
    (4, 48.0),
    (COST, 48.0),
    (6, 82.0),
    (8, 88.0),
    (10, 70.0),
    (5, 80.0),
    (7, 88.0),
    (9, 48.0),
    (11, 70.0),
    (14, 100.0),
    (15, 100.0),
    (12, 420.0),
];

/// The summary names so many of a method's unfinished runs.
const MOST_NAMED: usize = 4;

/// The columns that hold numbers. They and their headings are aligned to the right.
const FIGURES: [usize; 8] = [4, 6, 7, 8, 9, 10, 11, COST];

#[derive(Default)]
pub(super) struct Results {
    /// The runs that the rows were made of, as the document holds them.
    shared: Vec<SharedRun>,
    /// The same runs, as the summary takes them.
    runs: Vec<Run>,
    /// What was studied. Files are named from the first of these.
    paths: Vec<PathBuf>,
    /// The rows, in the order shown.
    rows: Vec<Row>,
    /// The column that sorts, and whether the largest comes first.
    order: (usize, bool),
    /// The summary and the plot, which are made again when runs have come in.
    digest: Option<Digest>,
    pane: Pane,
    nearer: NearerComparison,
    /// The longest file name, for which the first column has room.
    longest: String,
}

/// What shows under the table of runs.
#[derive(Clone, Copy, Default, PartialEq)]
enum Pane {
    #[default]
    Summary,
    Plot,
    Writing,
}

/// What is worked out from all the runs. It names files without their folders.
struct Digest {
    summaries: Vec<Summary>,
    charts: [Chart; 2],
    failures: Vec<String>,
    too_deep: Option<TooDeep>,
}

impl Digest {
    fn of(runs: &[Run]) -> Self {
        let runs = names::shortened(runs);
        let mut summaries = summary::summarise(&runs);
        for summary in &mut summaries {
            retitle(&mut summary.algorithm);
        }
        let failure = |run: &Run| Some(format!("{}: {}", run.file, run.result.as_ref().err()?));
        Self {
            summaries,
            charts: summary::charts(&runs),
            failures: runs.iter().filter_map(failure).dedup().collect(),
            too_deep: TooDeep::among(&runs),
        }
    }
}

struct Row {
    run: usize,
    cells: [Cell; RUN_COLUMNS.len()],
}

/// Orders two rows by a column. Blanks come last in either direction, and ties stay in the order in
/// which they were run.
fn compare_rows(a: &Row, b: &Row, (column, falling): (usize, bool)) -> Ordering {
    let first = &a.cells[column];
    let second = &b.cells[column];
    let order = match (first, second) {
        (Cell::Text(first), Cell::Text(second)) if column == COST => {
            let [first, second] = [first, second].map(|cost| cost.parse().unwrap_or(0.0_f64));
            first.total_cmp(&second)
        }
        (Cell::Text(first), Cell::Text(second)) => natural_order(first, second),
        _ => first.partial_cmp(second).unwrap_or(Ordering::Equal),
    };
    let blanks = (*first == Cell::Blank).cmp(&(*second == Cell::Blank));
    blanks
        .then(if falling { order.reverse() } else { order })
        .then(a.run.cmp(&b.run))
}

/// Gives an algorithm the name that it has elsewhere in the window, in place of the command line's.
fn retitle(name: &mut String) {
    if let Ok(algorithm) = name.parse::<Algorithm>() {
        algorithm.title().clone_into(name);
    }
}

impl Results {
    /// Updates the rows to match a study. If the study has only grown, only its new runs are added.
    pub(super) fn follow(&mut self, study: &StudyResults) {
        if !study.runs.starts_with(&self.shared) || study.paths != self.paths {
            *self = Self {
                paths: study.paths.clone(),
                order: self.order,
                pane: self.pane,
                ..Self::default()
            };
        }
        for run in &study.runs[self.shared.len()..] {
            self.add(Run::clone(run));
            self.shared.push(run.clone());
        }
    }

    fn add(&mut self, run: Run) {
        let inside = self
            .paths
            .first()
            .and_then(|folder| Path::new(&run.file).strip_prefix(folder).ok());
        let name = inside.map_or(run.file.trim_start_matches("builtin:").to_owned(), |path| {
            path.display().to_string()
        });
        if name.len() > self.longest.len() {
            self.longest = Cell::Text(name.clone()).shown();
        }
        let mut row = Row {
            run: self.runs.len(),
            cells: export::run_cells(&run),
        };
        row.cells[0] = Cell::Text(name);
        if let Cell::Text(algorithm) = &mut row.cells[1] {
            retitle(algorithm);
        }
        let report = run.report();
        row.cells[3] = Cell::Text(
            report
                .map_or("Failed", |report| report.status.in_words())
                .to_owned(),
        );
        if let Some(report) = report.filter(|report| report.length().is_some()) {
            row.cells[5] = Cell::Text(if report.optimal { "Yes" } else { "Not proven" }.to_owned());
        }
        self.rows.insert(
            self.rows
                .partition_point(|other| compare_rows(other, &row, self.order).is_lt()),
            row,
        );
        self.runs.push(run);
        self.digest = None;
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        study: &Document<StudyResults>,
        cx: &mut PageContext,
    ) {
        let height = ui.available_height();
        let panel = Panel::bottom("summary")
            .frame(Frame::new())
            .resizable(true)
            .default_size(height * 0.52)
            .size_range(90.0..=(height * 0.62).max(90.0));
        panel.show_separator_line(false).show(ui, |ui| {
            ui.add_space(scale::NEAR);
            widgets::card(ui).show(ui, |ui| self.lower_pane(ui, study, cx));
        });
        widgets::card(ui).show(ui, |ui| {
            egui::ScrollArea::horizontal()
                .auto_shrink(false)
                .show(ui, |ui| self.table(ui, cx))
        });
    }

    fn lower_pane(&mut self, ui: &mut Ui, study: &Document<StudyResults>, cx: &mut PageContext) {
        ui.horizontal(|ui| {
            let panes = [
                ("Summary", Pane::Summary),
                ("Plot", Pane::Plot),
                ("Your text for the report", Pane::Writing),
            ];
            for (label, pane) in panes {
                if widgets::tab(ui, None, label, self.pane == pane).clicked() {
                    self.pane = pane;
                }
            }
        });
        let digest = self.digest.get_or_insert_with(|| Digest::of(&self.runs));
        let plot_height = (ui.available_height() - 36.0).max(150.0);
        let area = egui::ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        area.show(ui, |ui| match self.pane {
            Pane::Writing => super::writing::show(ui, study, cx),
            Pane::Plot => ui.columns(2, |columns| {
                for (ui, chart) in columns.iter_mut().zip(&digest.charts) {
                    plot::titled(ui, chart, plot_height, cx);
                }
            }),
            Pane::Summary => {
                let rows: Vec<_> = digest.summaries.iter().map(export::summary_cells).collect();
                tables::of_cells(
                    ui,
                    "summary",
                    &SUMMARY_COLUMNS.map(|(heading, _)| heading),
                    &rows,
                );
                for summary in &digest.summaries {
                    if let Some(sentence) = export::left_out(summary, MOST_NAMED) {
                        Tone::Warning.label(ui, Cell::Text(sentence).shown());
                    }
                }
                for failure in &digest.failures {
                    Tone::Bad.label(ui, Cell::Text(failure.clone()).shown());
                }
                // While runs come in, the last puzzle's heuristics are not all known.
                if let Some(deep) = digest.too_deep.as_ref().filter(|_| cx.why_busy().is_none()) {
                    widgets::section(ui, &format!("Heuristics on {}", deep.file));
                    self.nearer.show(ui, &deep.puzzle, &deep.heuristics, cx);
                }
            }
        });
    }

    fn table(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let font = egui::TextStyle::Button.resolve(ui.style());
        let longest =
            ui.painter()
                .layout_no_wrap(self.longest.clone(), font, egui::Color32::PLACEHOLDER);
        let names = Column::initial(100.0).at_least(longest.size().x * 1.1 + 12.0);
        let table = TableBuilder::new(ui)
            .striped(true)
            .resizable(true)
            .sense(Sense::CLICK)
            .auto_shrink(false)
            .min_scrolled_height(40.0);
        let mut reports = self.runs.iter().filter_map(Run::report);
        let has_costs = reports.any(|report| report.path_cost.is_some());
        let layout = LAYOUT
            .into_iter()
            .filter(|&(column, _)| column != COST || has_costs);
        let layout = layout.collect_vec();
        let table = layout[1..]
            .iter()
            .fold(table.column(names), |table, &(_, width)| {
                table.column(Column::initial(width).clip(true))
            });
        let before = self.order;
        let table = table
            .cell_layout(egui::Layout::left_to_right(egui::Align::Center))
            .header(24.0, |mut header| {
                for &(column, _) in &layout {
                    header.col(|ui| {
                        ui.spacing_mut().button_padding.x = 2.0;
                        let button = Button::selectable(
                            before.0 == column,
                            RichText::new(if column == 10 {
                                "Time"
                            } else {
                                RUN_COLUMNS[column].0
                            })
                            .size(scale::SMALL),
                        );
                        let add = |ui: &mut Ui| ui.add(button);
                        let heading = if FIGURES.contains(&column) {
                            widgets::at_right(ui, add)
                        } else {
                            add(ui)
                        };
                        if heading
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
                let row = &self.rows[line.index()];
                let mut opened = false;
                // The name is a button too, for the keyboard.
                line.col(|ui| {
                    opened = ui
                        .add(Button::new(row.cells[0].shown()).frame(false))
                        .clicked()
                });
                for &(column, _) in &layout[1..] {
                    let is_figure = FIGURES.contains(&column);
                    line.col(|ui| tables::cell(ui, &row.cells[column], is_figure));
                }
                let run = &self.runs[row.run];
                let response = line.response();
                if opened || response.clicked() {
                    let (source, puzzle) = run.subject.clone().unzip();
                    cx.send(Action::Load(Load {
                        source: source.unwrap_or(Source::of(run.file.as_ref())),
                        mode: LoadMode::Preview,
                        report: puzzle.zip(run.report().cloned()).map(Box::new),
                    }));
                }
                if let Some(reason) = run.reason() {
                    response.clone().on_hover_text_at_pointer(plain(&reason));
                }
            });
        });
        if self.order != before {
            self.rows.sort_by(|a, b| compare_rows(a, b, self.order));
        }
    }
}
