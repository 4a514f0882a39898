//! The globe editor: turn rings, swap tiles, reset and scramble.

use eframe::egui::{ComboBox, Ui};
use rand::SeedableRng;

use super::findings::Findings;
use super::{redraw, tools};
use crate::app::canvas::Gesture;
use crate::app::canvas::hand::Hand;
use crate::app::command::Command;
use crate::app::desk::Desk;
use crate::app::document::Stroke;
use crate::app::playback::Playback;
use crate::app::widgets;
use crate::globe::{Arrangement, Globe, Place, scramble};
use crate::puzzle::generate::fresh_seed;
use crate::puzzle::{Move, Position, Sketch};

#[derive(Default)]
pub(super) struct GlobeEditor {
    hand: Hand,
    /// The last turn, while it is still being shown.
    turning: Option<Playback>,
    stroke: Option<Stroke>,
    /// The places to swap. A click on the canvas fills in the first, and then swaps with the second.
    picked: [Option<Place>; 2],
}

fn rearrange(globe: &Globe, tiles: Arrangement, stroke: Option<Stroke>, desk: &mut Desk) {
    redraw(Sketch::Globe(Globe { tiles, ..globe.clone() }), stroke, desk);
}

impl GlobeEditor {
    pub(super) fn puzzle_changed(&mut self, desk: &Desk) {
        self.turning =
            self.turning.take().filter(|turning| turning.position() == desk.document.draft().start());
    }

    fn turn(&mut self, globe: &Globe, step: Move, done: f32, desk: &mut Desk) {
        let mut turning = Playback::standing_at(Position::Globe(globe.tiles));
        if desk.document.puzzle().is_ok_and(|puzzle| turning.make(puzzle, step, done))
            && let Position::Globe(tiles) = turning.position()
        {
            rearrange(globe, tiles, self.stroke, desk);
            self.turning = Some(turning);
        }
    }

    fn swap(&mut self, globe: &Globe, desk: &mut Desk) {
        if let [Some(first), Some(second)] = self.picked {
            rearrange(globe, globe.tiles.swapped(first, second), None, desk);
            self.picked = [None; 2];
        }
    }

    pub(super) fn side(&mut self, ui: &mut Ui, globe: &Globe, desk: &mut Desk) {
        widgets::section(ui, "Turn a ring");
        if let Some(step) = self.hand.buttons(ui, &Position::Globe(globe.tiles)) {
            self.turn(globe, step, 0.0, desk);
        }
        widgets::section(ui, "Swap two tiles");
        ui.horizontal(|ui| {
            let mut places: Vec<Place> = Place::all().collect();
            places.sort_by_key(|place| place.degrees());
            for (picked, name) in self.picked.iter_mut().zip(["First place", "Second place"]) {
                let shown = picked.map_or_else(|| "Place".to_owned(), |place| place.to_string());
                let menu = ComboBox::from_id_salt(name).width(88.0).selected_text(shown).show_ui(ui, |ui| {
                    for &place in &places {
                        widgets::keep_in_view(&ui.selectable_value(picked, Some(place), place.to_string()));
                    }
                });
                menu.response.accessible_name(name);
            }
            let ready = self.picked.iter().all(Option::is_some);
            if ui
                .add_enabled_ui(ready, |ui| {
                    widgets::button(ui, "Swap", "No turn does this, so it may make the globe impossible")
                })
                .inner
            {
                self.swap(globe, desk);
            }
        });
    }

    pub(super) fn centre(&mut self, ui: &mut Ui, globe: &Globe, findings: &mut Findings, desk: &mut Desk) {
        ui.horizontal_wrapped(|ui| {
            if widgets::button(ui, "Reset", "Put every tile home") {
                rearrange(globe, Arrangement::solved(), None, desk);
            }
            if widgets::button(ui, "Scramble", "Any globe that can be solved, each as likely as any other") {
                rearrange(
                    globe,
                    scramble::uniform(&mut rand_chacha::ChaCha8Rng::seed_from_u64(fresh_seed())),
                    None,
                    desk,
                );
            }
            widgets::command_button(ui, Command::Generate, desk);
            tools::history(ui, desk);
        });
        if let Some(turning) = &mut self.turning {
            turning.clock.tick(ui, 1.0);
        }
        self.turning = self
            .turning
            .take()
            .filter(|turning| turning.clock.at < 1.0 || turning.position() != Position::Globe(globe.tiles));
        desk.canvas.marked = self.picked[0];
        let shown = findings.show_canvas(ui, Some((self.turning.as_ref(), self.hand.chosen)), desk);
        desk.canvas.marked = None;
        if shown.response.drag_started() {
            self.stroke = Some(Stroke::starting(ui));
        }
        if let Some(Gesture::Tile(place)) = shown.gesture {
            self.picked = self.picked[0].map_or([Some(place), None], |first| [Some(first), Some(place)]);
            self.swap(globe, desk);
            ui.ctx().request_repaint();
        }
        if let Some((step, done)) =
            self.hand.read(ui, &desk.canvas, shown.gesture, &Position::Globe(globe.tiles))
        {
            self.turn(globe, step, done, desk);
        }
        self.stroke = self.stroke.filter(|_| shown.response.dragged());
    }
}
