//! The view of a kind of puzzle that has none of its own.

use eframe::egui::{Response, Ui};

use super::view::ViewInput;
use super::{Handling, Shown, View, paint};
use crate::picture::{Colours, Scene};
use crate::puzzle::{Move, Position, Puzzle};

pub(super) struct PlainView;

impl View for PlainView {
    fn show(&mut self, ui: &Ui, response: Response, scene: &Scene, _: ViewInput) -> Shown {
        let mut marks = Vec::new();
        scene.draw(response.rect, Colours::of(ui), &mut marks);
        paint(&ui.painter_at(response.rect), marks);
        Shown::new(response, Vec::new(), None)
    }

    fn hint(&self, _: Handling) -> &'static str {
        ""
    }

    fn move_buttons(
        &self,
        ui: &mut Ui,
        puzzle: &Puzzle,
        position: &Position,
        _: &mut usize,
    ) -> Option<Move> {
        let mut moves = puzzle
            .moves_from(position)
            .into_iter()
            .map(|(step, _)| step);
        ui.horizontal_wrapped(|ui| moves.find(|step| ui.button(step.in_words()).clicked()))
            .inner
    }
}
