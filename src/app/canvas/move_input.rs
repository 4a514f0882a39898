//! Making moves by hand: by dragging on the canvas, by keys and by buttons.

use eframe::egui::Key::{A, B, C, D, E, F, G, H};
use eframe::egui::{Key, Modifiers, Ui};

use super::{ARROWS, Canvas, DIGITS, Gesture};
use crate::puzzle::{Move, Position, Puzzle};

const LETTERS: [Key; 8] = [A, B, C, D, E, F, G, H];

/// Which token or ring the keys move.
#[derive(Clone, Copy, Default)]
pub(crate) struct MoveInput {
    pub(crate) chosen: usize,
}

impl MoveInput {
    /// The move that was made on the canvas or by key, and how much of it a drag has shown already.
    pub(crate) fn read(
        &mut self,
        ui: &Ui,
        canvas: &Canvas,
        gesture: Option<Gesture>,
        position: &Position,
    ) -> Option<(Move, f32)> {
        match gesture {
            Some(Gesture::Move(step, done)) => {
                return Some((self.choose_piece_of(step, canvas), done));
            }
            Some(Gesture::Choose(piece)) => self.chosen = piece,
            Some(Gesture::Tile(_)) | None => {}
        }
        if !canvas.has_keys(ui) {
            return None;
        }
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let count = canvas.view.piece_count(position);
        if let Some(chosen) =
            (0..count).find(|&number| pressed(DIGITS[number]) || pressed(LETTERS[number]))
        {
            self.chosen = chosen;
            ui.ctx().request_repaint();
        }
        let (_, direction) = ARROWS.into_iter().find(|&(key, _)| pressed(key))?;
        ui.ctx().request_repaint();
        Some((canvas.view.arrow_move(direction, &mut self.chosen)?, 0.0))
    }

    /// Chooses the token or the ring that makes a move, and gives the move back.
    pub(crate) fn choose_piece_of(&mut self, step: Move, canvas: &Canvas) -> Move {
        self.chosen = canvas.view.piece_of(step).unwrap_or(self.chosen);
        step
    }

    pub(crate) fn buttons(
        &mut self,
        ui: &mut Ui,
        canvas: &Canvas,
        puzzle: &Puzzle,
        position: &Position,
    ) -> Option<Move> {
        let step = canvas
            .view
            .move_buttons(ui, puzzle, position, &mut self.chosen)?;
        Some(self.choose_piece_of(step, canvas))
    }
}
