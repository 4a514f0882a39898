//! The findings, in the side panel and on the canvas.

use eframe::egui::{self, ComboBox, Ui, Vec2};

use super::Findings;
use crate::app::canvas::{Handling, Shown, paint};
use crate::app::model::{Playback, Tone};
use crate::app::widgets;
use crate::app::widgets::icons::Icon;
use crate::app::widgets::{PageContext, icons, transport};
use crate::picture::board::Grid;
use crate::picture::{Colours, Mark, Pen, Scene, Tint};
use crate::puzzle::{Puzzle, count_moves};
use crate::search::support::all_shortest::Solutions;
use crate::slide::{Direction, Layout, letter};
use crate::study::analysis::{Idle, Optimum};
use crate::system::words::with_commas;

impl Findings {
    fn is_working(&self) -> bool {
        !self.started || self.job.is_running()
    }

    /// Shows the verdict. It keeps one height through the usual cases, so that the controls under it stay put.
    pub(crate) fn summary(&self, ui: &mut Ui, cx: &PageContext) {
        let impossible = cx.puzzle().ok().and_then(Puzzle::obvious_proof);
        let (tone, headline, detail) = match (cx.puzzle(), impossible, &self.optimum) {
            (Err(flaw), ..) => (
                Tone::Warning,
                "Not a puzzle yet".to_owned(),
                widgets::sentence(flaw),
            ),
            (_, Some(why), _) => (Tone::Bad, "Impossible".to_owned(), why),
            (.., None) => (Tone::Quiet, "Analysing…".to_owned(), String::new()),
            (.., Some(Optimum::Known(Err(proof)))) => {
                (Tone::Bad, "Unsolvable".to_owned(), proof.clone())
            }
            (.., Some(Optimum::Known(Ok(moves)))) if moves.is_empty() => (
                Tone::Plain,
                "Solved already".to_owned(),
                "It takes no moves.".to_owned(),
            ),
            (.., Some(Optimum::Known(Ok(moves)))) => (
                Tone::Good,
                format!("Solvable in {}", count_moves(moves.len())),
                self.count_in_words(),
            ),
            (.., Some(Optimum::AtLeast { moves, solvable })) => {
                let headline = if *solvable {
                    "Solvable"
                } else {
                    "Too large to decide here"
                };
                (
                    Tone::Warning,
                    headline.to_owned(),
                    format!(
                        "It takes at least {}. Solve can search for longer.",
                        count_moves(*moves as usize)
                    ),
                )
            }
        };
        let top = ui.cursor().top();
        widgets::verdict(ui, tone, &headline, [detail]);
        ui.add_space((top + 82.0 - ui.cursor().top()).max(0.0));
    }

    fn count_in_words(&self) -> String {
        let counted = self.solutions.as_ref().map(Option::as_ref);
        match counted.map(|solutions| solutions.map(Solutions::count)) {
            None => "Counting the optimal solutions…".to_owned(),
            Some(None) => {
                "The puzzle is too large for its optimal solutions to be counted.".to_owned()
            }
            Some(Some(1)) => "There is just one optimal solution.".to_owned(),
            Some(Some(count @ ..1_000_000_000_000)) => {
                format!("There are {} optimal solutions.", with_commas(count))
            }
            Some(Some(_)) => "There are a trillion optimal solutions or more.".to_owned(),
        }
    }

    pub(crate) fn overlays(&mut self, ui: &mut Ui, layout: &Layout) {
        self.token.take_if(|token| *token >= layout.tokens.len());
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.shows_heat, "Heat map")
                .on_hover_text("The fewest moves that stop a token on each square");
            let whose = |token: Option<usize>| {
                token.map_or_else(
                    || "of any token".to_owned(),
                    |token| format!("of {}", letter(token)),
                )
            };
            let before = self.token;
            let menu = ComboBox::from_id_salt("heat")
                .selected_text(whose(self.token))
                .show_ui(ui, |ui| {
                    for token in std::iter::once(None).chain((0..layout.tokens.len()).map(Some)) {
                        ui.selectable_value(&mut self.token, token, whose(token));
                    }
                });
            menu.response.accessible_name("Token of the heat map");
            if self.token != before {
                self.shows_heat = true;
                self.forget();
            }
        });
        let waiting = if self.is_working() {
            "Working…"
        } else {
            "The optimum must be known first."
        };
        if self.shows_heat {
            Tone::Quiet.label(ui, self.heat_in_words(layout).unwrap_or(waiting.into()));
        }
        ui.checkbox(&mut self.shows_idle, "Idle obstacles and walls")
            .on_hover_text("Cross out each one whose removal would not change the optimum");
        if self.shows_idle {
            let words = self.idle.as_ref().map(|Idle { found, tried, all }| {
                let idle = found.len();
                match tried == all {
                    true => format!("{idle} of {all} could go, one at a time."),
                    false => format!(
                        "There was time to try {tried} of {all}. Of those, {idle} could go."
                    ),
                }
            });
            Tone::Quiet.label(ui, words.unwrap_or_else(|| waiting.to_owned()));
        }
    }

    fn heat_in_words(&self, layout: &Layout) -> Option<String> {
        let (Tint { values, hardest }, cut_at) = self.heat.as_ref()?;

        let Some(index) = values.iter().position(|moves| *moves == Some(*hardest)) else {
            return Some("It needs a token.".to_owned());
        };
        let square = layout.square(index);
        let moves = count_moves(*hardest as usize);
        Some(match cut_at {
            None => format!(
                "A number is the fewest moves that stop a token there. The hardest square is {square}, at {moves}."
            ),
            Some(cut) => format!(
                "Too large to finish: blank squares take {cut} or more. The hardest known is {square}, at {moves}."
            ),
        })
    }

    /// The list of one optimal solution, with buttons to go to the others.
    pub(crate) fn solutions(&mut self, ui: &mut Ui, cx: &PageContext) {
        let (Ok(puzzle), Some(Optimum::Known(Ok(first)))) = (cx.puzzle(), &self.optimum) else {
            return;
        };
        if first.is_empty() || self.solutions.is_none() {
            return;
        }
        let all = self.solutions.as_ref().and_then(Option::as_ref);
        let before = self.number;
        let count = all.map_or(1, Solutions::count).max(1);
        widgets::section(ui, "Optimal solutions");
        ui.horizontal(|ui| {
            ui.add_enabled_ui(count > 1, |ui| {
                if icons::button(ui, Icon::Step(Direction::Left), "The solution before").clicked() {
                    self.number = self.number.checked_sub(1).unwrap_or(count - 1);
                }
                if icons::button(ui, Icon::Step(Direction::Right), "The next solution").clicked() {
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
        let moves = || all.map_or_else(|| first.clone(), |all| all.nth(self.number));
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

    /// The canvas, with the findings on it. An editor may give a scene of its `own`, whose marks
    /// show on the solution too, and whose move takes the solution's place while it lasts.
    pub(crate) fn show_canvas(
        &mut self,
        ui: &mut Ui,
        own: Option<Scene>,
        cx: &mut PageContext,
    ) -> Shown {
        let mut still = Playback::standing_at(cx.draft().start());
        let solution = self.playback.as_mut().unwrap_or(&mut still);
        transport::bar(ui, &mut solution.clock, false, cx);
        let scene = match own {
            Some(own) if !own.route.moves().is_empty() => own,
            Some(Scene { chosen, marked, .. }) => Scene {
                chosen,
                marked,
                ..solution.scene(cx.draft())
            },
            None => solution.scene(cx.draft()),
        };
        let heat = self.heat.as_ref().filter(|_| self.shows_heat);
        let shown = cx.canvas.show(
            ui,
            &scene.tinted(heat.map(|(tint, _)| tint)),
            Handling::Draw,
        );
        // It is the start that is edited, so a touch brings the start back.
        if shown.response.is_pointer_button_down_on() || shown.response.clicked() {
            solution.clock.jump_to(0);
        }
        if let (Some(grid), Some(idle)) =
            (shown.grid, self.idle.as_ref().filter(|_| self.shows_idle))
        {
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
