//! The globe editor: turn rings, swap tiles, reset and scramble.

use eframe::egui::{ComboBox, Ui};
use rand::SeedableRng;

use super::editor::{Editor, redraw};
use super::findings::Findings;
use super::tools;
use crate::app::canvas::{Gesture, MoveInput};
use crate::app::model::{Command, Playback, Stroke};
use crate::app::widgets;
use crate::app::widgets::{PageContext, transport};
use crate::globe::{Arrangement, Globe, Place, generate};
use crate::puzzle::generate::fresh_seed;
use crate::puzzle::{Domain, Draft, Move};

#[derive(Default)]
pub(super) struct GlobeEditor {
    input: MoveInput,
    /// The last turns, while they are still being shown.
    turning: Option<Playback>,
    stroke: Option<Stroke>,
    /// The places to swap. A click on the canvas fills in the first, and then swaps with the
    /// second.
    picked: [Option<Place>; 2],
}

fn rearrange(globe: &Globe, tiles: Arrangement, stroke: Option<Stroke>, cx: &mut PageContext) {
    redraw(globe.starting_from(&tiles), stroke, cx);
}

impl GlobeEditor {
    fn turn(&mut self, globe: &Globe, turns: &[(Move, f32)], cx: &mut PageContext) {
        let (Ok(puzzle), false) = (cx.puzzle(), turns.is_empty()) else {
            return;
        };
        let start = globe.tiles.into();
        let under_way = self
            .turning
            .take()
            .filter(|turning| turning.position() == start);
        let turning = self
            .turning
            .insert(under_way.unwrap_or_else(|| Playback::standing_at(start)));
        for &(step, done) in turns {
            if turning.make(puzzle, step, done)
                && let Ok(tiles) = turning.position().try_into()
            {
                rearrange(globe, tiles, self.stroke, cx);
            }
        }
    }

    fn swap(&mut self, globe: &Globe, cx: &mut PageContext) {
        if let [Some(first), Some(second)] = self.picked {
            // Opposite tiles always stay opposite, so the tiles opposite these two are swapped as
            // well.
            let swapped = globe.tiles.swapped(first, second);
            let tiles = if second == first.opposite() {
                swapped
            } else {
                swapped.swapped(first.opposite(), second.opposite())
            };
            rearrange(globe, tiles, None, cx);
            self.picked = [None; 2];
        }
    }
}

impl Editor for GlobeEditor {
    fn puzzle_changed(&mut self, draft: &Draft) {
        self.turning.take_if(|turning| {
            (1..=turning.clock.length).all(|made| turning.route.position(made) != draft.start())
        });
    }

    fn hint(&self) -> &'static str {
        "Drag a tile along its ring to turn it. Click two tiles to swap them. Drag elsewhere to \
         look around."
    }

    fn side(&mut self, ui: &mut Ui, _: &mut Findings, cx: &mut PageContext) {
        let (Ok(globe), Ok(puzzle)) = (<&Globe>::try_from(&cx.draft().sketch), cx.puzzle()) else {
            return;
        };
        widgets::section(ui, "Turn a ring");
        let position = globe.tiles.into();
        if let Some(step) = self.input.buttons(ui, cx.canvas, puzzle, &position) {
            self.turn(globe, &[(step, 0.0)], cx);
        }
        widgets::section(ui, "Swap two tiles");
        ui.horizontal(|ui| {
            let mut places: Vec<Place> = Place::all().collect();
            places.sort_by_key(|&place| globe.tiles.home_of(place).degrees());
            let label = |place| globe.tiles.home_of(place).label();
            for (picked, name) in self.picked.iter_mut().zip(["First tile", "Second tile"]) {
                let shown = picked.map_or_else(|| "Tile".to_owned(), label);
                let menu = ComboBox::from_id_salt(name)
                    .width(88.0)
                    .selected_text(shown)
                    .show_ui(ui, |ui| {
                        for &place in &places {
                            widgets::keep_in_view(&ui.selectable_value(
                                picked,
                                Some(place),
                                label(place),
                            ));
                        }
                    });
                menu.response.accessible_name(name);
            }
            let ready = self.picked.iter().all(Option::is_some);
            if widgets::button_if(ui, ready, "Swap", "Their opposites are swapped too") {
                self.swap(globe, cx);
            }
        });
    }

    fn centre(&mut self, ui: &mut Ui, findings: &mut Findings, cx: &mut PageContext) {
        let Ok(globe) = <&Globe>::try_from(&cx.draft().sketch) else {
            return;
        };
        ui.horizontal_wrapped(|ui| {
            if widgets::button(ui, "Reset", "Put every tile home") {
                rearrange(globe, Arrangement::solved(), None, cx);
            }
            if widgets::button(
                ui,
                "Scramble",
                "Any globe that can be solved, each as likely as any other",
            ) {
                rearrange(
                    globe,
                    generate::uniform(&mut rand_chacha::ChaCha8Rng::seed_from_u64(fresh_seed())),
                    None,
                    cx,
                );
            }
            widgets::command_button(ui, Command::Generate, cx);
            tools::history(ui, cx);
        });
        if let Some(turning) = &mut self.turning {
            transport::tick(ui, &mut turning.clock, 1.0);
        }
        self.turning
            .take_if(|turning| turning.clock.at >= turning.clock.length as f32);
        let still = Playback::standing_at(globe.tiles.into());
        let mut scene = self.turning.as_ref().unwrap_or(&still).scene(cx.draft());
        scene.chosen = Some(self.input.chosen);
        scene.marked = self.picked[0];
        let shown = findings.show_canvas(ui, Some(scene), cx);
        if shown.response.drag_started() {
            self.stroke = Some(Stroke::unique());
        }
        for &gesture in &shown.gestures {
            let Gesture::Tile(place) = gesture else {
                continue;
            };
            self.picked =
                self.picked[0].map_or([Some(place), None], |first| [Some(first), Some(place)]);
            self.swap(globe, cx);
            ui.ctx().request_repaint();
        }
        let turns = self
            .input
            .read(ui, cx.canvas, &shown.gestures, &globe.tiles.into());
        self.turn(globe, &turns, cx);
        self.stroke = self.stroke.filter(|_| shown.response.dragged());
    }
}
