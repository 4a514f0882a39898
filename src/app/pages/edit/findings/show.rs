//! The findings, in the side panel and on the canvas.

use eframe::egui::{self, Ui, Vec2};

use super::Findings;
use crate::app::canvas::{Handling, Shown, paint};
use crate::app::model::{Playback, Tone};
use crate::app::widgets;
use crate::app::widgets::icons::Icon;
use crate::app::widgets::{PageContext, icons, transport};
use crate::picture::board::Grid;
use crate::picture::{Colours, Mark, Pen, Scene};
use crate::puzzle::{OptimalSolutions, Puzzle};

use crate::slide::Layout;
use crate::study::analysis::{Idle, Optimum};
use crate::system::words::with_commas;

impl Findings {
    /// Shows the verdict. It keeps one height through the usual cases, so that the controls under
    /// it stay put.
    pub(crate) fn summary(&self, ui: &mut Ui, cx: &PageContext) {
        let impossible = cx.puzzle().ok().and_then(Puzzle::obvious_proof);
        let impossible = impossible.map(|proof| Optimum::Known(Err(proof)));
        let (tone, headline, detail) = match (cx.puzzle(), impossible.as_ref().or(self.optimum())) {
            (Err(flaw), _) => (
                Tone::Warning,
                "Not a puzzle yet".to_owned(),
                widgets::sentence(flaw),
            ),
            (_, None) => (Tone::Quiet, "Analysing…".to_owned(), String::new()),
            (Ok(puzzle), Some(optimum)) => {
                let (tone, headline, detail) = widgets::optimum_in_words(puzzle, optimum);
                (
                    tone,
                    headline,
                    detail.unwrap_or_else(|| self.count_in_words()),
                )
            }
        };
        widgets::steady_verdict(ui, tone, &headline, [detail]);
    }

    fn count_in_words(&self) -> String {
        let all = match &self.found.solutions {
            None => return "Counting the optimal solutions…".to_owned(),
            Some(None) => {
                return "The puzzle is too large for its optimal solutions to be counted."
                    .to_owned();
            }
            Some(Some(all)) => all,
        };
        let number = |count: u128| match count {
            ..1_000_000_000_000 => with_commas(count),
            _ => "over a trillion".to_owned(),
        };
        match (all.distinct_count(), all.count()) {
            (_, 1) => "There is just one optimal solution.".to_owned(),
            (Some(1), count) => format!(
                "There is just one distinct solution, in {} orders of its moves.",
                number(count)
            ),
            (Some(distinct), count) if distinct < count => {
                format!(
                    "There are {} distinct solutions, or {} with every order of their moves.",
                    number(distinct),
                    number(count)
                )
            }
            (Some(_), count) => format!(
                "There are {} optimal solutions, all distinct.",
                number(count)
            ),
            (None, count) => format!("There are {} optimal solutions.", number(count)),
        }
    }

    pub(crate) fn overlays(&mut self, ui: &mut Ui, layout: &Layout) {
        self.heat_map(ui, layout);
        let waiting = if self.is_working {
            "Working…"
        } else {
            "The optimum must be known first."
        };
        ui.checkbox(&mut self.shows_idle, "Idle obstacles and walls")
            .on_hover_text("Cross out each one whose removal would not change the optimum");
        if self.shows_idle {
            let words = self.idle.as_deref().map(|Idle { found, tried, all }| {
                let idle = found.len();
                if tried == all {
                    format!("{idle} of {all} could go, one at a time.")
                } else {
                    format!("There was time to try {tried} of {all}. Of those, {idle} could go.")
                }
            });
            Tone::Quiet.label(ui, words.unwrap_or_else(|| waiting.to_owned()));
        }
    }

    /// The list of one optimal solution, with buttons to go to the others.
    pub(crate) fn solutions(&mut self, ui: &mut Ui, cx: &PageContext) {
        let (Ok(puzzle), Some(first)) = (
            cx.puzzle(),
            self.found.optimum.as_ref().and_then(Optimum::solution),
        ) else {
            return;
        };
        let is_optimal = matches!(self.found.optimum, Some(Optimum::Known(_)));
        if first.is_empty() || is_optimal && self.found.solutions.is_none() {
            return;
        }
        let all = self.found.solutions.as_ref().and_then(Option::as_deref);
        let before = self.number;
        let count = all
            .map_or(1, |all| all.distinct_count().unwrap_or(all.count()))
            .max(1);
        let heading = match all.and_then(OptimalSolutions::distinct_count) {
            Some(_) => "Distinct solutions",
            None if is_optimal => "Optimal solutions",
            None => "The shortest found",
        };
        widgets::section(ui, heading);
        ui.horizontal(|ui| {
            ui.add_enabled_ui(count > 1, |ui| {
                if icons::button(ui, Icon::ChevronLeft, "The solution before").clicked() {
                    self.number = self.number.checked_sub(1).unwrap_or(count - 1);
                }
                if icons::button(ui, Icon::ChevronRight, "The next solution").clicked() {
                    self.number = (self.number + 1) % count;
                }
            });
            ui.add(
                egui::Label::new(if all.is_some() {
                    format!("{} of {}", with_commas(self.number + 1), with_commas(count))
                } else {
                    "One of them".to_owned()
                })
                .truncate(),
            );
        });
        let moves = || all.map_or_else(|| first.to_vec(), |all| all.nth_distinct(self.number));
        let shown = || Playback::of(puzzle, &moves());
        if self.number != before {
            self.playback = Some(shown().playing());
        }
        transport::move_list(ui, self.playback.get_or_insert_with(shown));
    }

    pub(crate) fn shows_start(&self) -> bool {
        self.playback
            .as_ref()
            .is_none_or(|playback| playback.clock.at == 0.0)
    }

    /// Shows the canvas with the findings on it. An editor may pass its `own` scene. If that scene
    /// has moves, it is shown in place of the solution. Otherwise its marks are drawn on the
    /// solution.
    pub(crate) fn show_canvas(
        &mut self,
        ui: &mut Ui,
        own: Option<Scene>,
        cx: &mut PageContext,
    ) -> Shown {
        let mut still = Playback::standing_at(cx.draft().start());
        let solution = self.playback.as_mut().unwrap_or(&mut still);
        // The playback bar's room is kept even without a solution, so that the canvas does not move
        // under the pointer.
        egui::Panel::bottom("solution")
            .frame(egui::Frame::new())
            .exact_size(34.0)
            .resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| transport::bar(ui, &mut solution.clock, false, cx));
        let scene = match own {
            Some(own) if !own.route.moves().is_empty() => own,
            Some(Scene { chosen, marked, .. }) => Scene {
                chosen,
                marked,
                ..solution.scene(cx.draft())
            },
            None => solution.scene(cx.draft()),
        };
        let heat = self.heat.as_ref();
        let shown = cx.canvas.show(
            ui,
            &scene.tinted(heat.map(|heat| &heat.tint)),
            Handling::Draw,
        );
        // Edits apply to the start position, so a press on the canvas rewinds the solution.
        if shown.response.is_pointer_button_down_on() || shown.response.clicked() {
            solution.clock.jump_to(0);
        }
        if let (Some(grid), Some(idle)) = (shown.grid, self.idle.as_ref()) {
            let marks = crosses(idle, &grid, Colours::of(ui));
            paint(&ui.painter_at(shown.response.rect), marks);
        }
        shown
    }
}

fn crosses(idle: &Idle, grid: &Grid, colours: &Colours) -> Vec<Mark> {
    let mut marks = Vec::new();
    let radius = (grid.cell * 0.17).max(4.0);
    for centre in idle.found.iter().map(|&found| grid.shape(found).center()) {
        let edge = Pen::new(1.0, colours.bad);
        marks.push(Mark::Disc(centre, radius, colours.floor, edge));
        let arms = [Vec2::splat(1.0), Vec2::new(1.0, -1.0)].map(|arm| arm * radius * 0.45);
        marks.extend(
            arms.map(|arm| {
                Mark::Line(vec![centre - arm, centre + arm], Pen::new(2.0, colours.bad))
            }),
        );
    }
    marks
}
