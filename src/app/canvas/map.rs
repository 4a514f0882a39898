//! A map on the screen.

use eframe::egui::{CursorIcon, Rect, Response, Ui};

use super::descriptions;
use super::paint;
use super::view::{Gesture, Handling, Shown, View, ViewInput};
use super::viewport::{self, Controls, Viewport};
use crate::map::{Drive, MapSketch, PlaceId};
use crate::picture::Scene;
use crate::picture::colours::Colours;
use crate::picture::map::{self, MapFrame};
use crate::picture::mark::Mark;
use crate::puzzle::{Move, Position, Puzzle, Sketch};

/// The most roads that get a button. A place may have thousands, and the others are taken by a
/// click on the map.
const MAX_BUTTONS: usize = 12;

#[derive(Default)]
pub(super) struct MapView {
    viewport: Viewport,
    /// The frame that is kept while the map is being edited, so that a new place does not move the
    /// others.
    held: Option<(Rect, MapFrame)>,
}

impl View for MapView {
    fn show(&mut self, ui: &Ui, response: Response, scene: &Scene, input: ViewInput) -> Shown {
        let Ok(sketch) = <&MapSketch>::try_from(scene.sketch) else {
            return Shown::new(response, Vec::new(), None);
        };
        let (room, colours) = (response.rect, Colours::of(ui));
        let is_drawing = input.handling == Handling::Draw;
        self.held.take_if(|(held, frame)| {
            !is_drawing
                || *held != room
                || sketch
                    .places
                    .iter()
                    .any(|place| !room.contains(frame.on_page(place.at)))
        });
        let (whole, frame) = if is_drawing {
            *self
                .held
                .get_or_insert_with(|| (room, MapFrame::for_drawing(sketch, room)))
        } else {
            (room, MapFrame::centred(sketch, room))
        };
        let placed = self.viewport.place(
            ui,
            &response,
            whole,
            Controls {
                drag: !is_drawing,
                keys: input.keys,
                max_zoom: 40.0,
            },
        );
        let frame = frame.zoomed(whole, placed);
        let mut marks = vec![Mark::filled(room, 8.0, colours.floor)];
        map::draw(sketch, scene, frame, colours, &mut marks);
        paint(&ui.painter_at(room), marks);

        let here = PlaceId::try_from(scene.route.position(scene.heading_for))
            .ok()
            .filter(|_| input.handling == Handling::Move);
        let pointed = here.zip(
            response
                .hover_pos()
                .and_then(|at| frame.place_under(sketch, at)),
        );
        let next = pointed.filter(|&way| {
            sketch
                .roads
                .iter()
                .any(|road| road.ways().any(|own| own == way))
        });
        if next.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        let gestures = next
            .filter(|_| response.clicked())
            .map(|(_, to)| Gesture::Move(Move::new(Drive(sketch.place(to).name)), 0.0));
        Shown {
            map: Some(frame),
            ..Shown::new(response, gestures.into_iter().collect(), None)
        }
    }

    fn hint(&self, handling: Handling) -> &'static str {
        match handling {
            Handling::Move => "Click a place at the end of a road to go there.",
            _ => viewport::HINT,
        }
    }

    fn puzzle_in_words(&self, sketch: &Sketch, _: Position) -> Option<String> {
        Some(descriptions::map(sketch.try_into().ok()?))
    }

    fn position_in_words(&self, sketch: &Sketch, position: Position) -> Option<String> {
        let MapSketch { places, start, .. } = <&MapSketch>::try_from(sketch).ok()?;
        // Until a map has a start, the position stands for no place.
        start.as_ref()?;
        let place = places.get(PlaceId::try_from(position).ok()?.0)?;
        Some(format!("At {}.", place.name))
    }

    fn move_buttons(
        &self,
        ui: &mut Ui,
        puzzle: &Puzzle,
        position: &Position,
        _: &mut usize,
    ) -> Option<Move> {
        let moves = puzzle.moves_from(position).into_iter().take(MAX_BUTTONS);
        ui.horizontal_wrapped(|ui| {
            moves.fold(None, |made, (step, _)| {
                made.or(ui.button(step.in_words()).clicked().then_some(step))
            })
        })
        .inner
    }
}
