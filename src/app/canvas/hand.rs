//! Making moves by hand: by dragging on the canvas, by keys and by buttons.

use eframe::egui::{self, Key, Modifiers, RichText, Ui};

use super::{Canvas, Gesture};
use crate::app::theme::{ink_on, token_colour};
use crate::app::widgets::icons::{self, Icon};
use crate::globe::{Ring, Turn};
use crate::puzzle::{Move, Position, Step};
use crate::slide::{Direction, Slide, letter};

pub(in crate::app) const ARROWS: [(Key, Direction); 4] = [
    (Key::ArrowUp, Direction::Up),
    (Key::ArrowDown, Direction::Down),
    (Key::ArrowLeft, Direction::Left),
    (Key::ArrowRight, Direction::Right),
];
pub(in crate::app) const DIGITS: [Key; 8] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8];
const LETTERS: [Key; 8] = [Key::A, Key::B, Key::C, Key::D, Key::E, Key::F, Key::G, Key::H];

/// Which token or ring the keys move.
#[derive(Clone, Copy, Default)]
pub(in crate::app) struct Hand {
    pub(in crate::app) chosen: usize,
}

impl Hand {
    /// The move that was made on the canvas or by key, and how much of it a drag has shown already.
    pub(in crate::app) fn read(
        &mut self,
        ui: &Ui,
        canvas: &Canvas,
        gesture: Option<Gesture>,
        position: &Position,
    ) -> Option<(Move, f32)> {
        match gesture {
            Some(Gesture::Move(step, done)) => return Some((self.take(step), done)),
            Some(Gesture::Token(token)) => self.chosen = token,
            Some(Gesture::Tile(_)) | None => {}
        }
        if !canvas.has_keys(ui) {
            return None;
        }
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let count = if let Position::Slide(tokens) = position { tokens.len() } else { Ring::ALL.len() };
        if let Some(chosen) = (0..count).find(|&number| pressed(DIGITS[number]) || pressed(LETTERS[number])) {
            self.chosen = chosen;
            ui.ctx().request_repaint();
        }
        let (_, way) = ARROWS.into_iter().find(|&(key, _)| pressed(key))?;
        ui.ctx().request_repaint();
        let step = match (position, way) {
            (Position::Slide(_), way) => Move::slide(Slide { token: self.chosen as u8, way }),
            (Position::Globe(_), Direction::Up | Direction::Down) => {
                self.chosen = (self.chosen + if way == Direction::Up { 2 } else { 1 }) % 3;
                return None;
            }
            (Position::Globe(_), way) => {
                Move::turn(Turn { ring: Ring::ALL[self.chosen % 3], forward: way == Direction::Right })
            }
        };
        Some((step, 0.0))
    }

    /// Takes up the token or the ring that makes a move.
    pub(in crate::app) fn take(&mut self, step: Move) -> Move {
        self.chosen = match step.0 {
            Step::Slide(slide) => slide.token.into(),
            Step::Turn(turn) => turn.ring as usize,
        };
        step
    }

    pub(in crate::app) fn buttons(&mut self, ui: &mut Ui, position: &Position) -> Option<Move> {
        let mut made = None;
        if let Position::Slide(tokens) = position {
            ui.horizontal_wrapped(|ui| {
                for token in 0..tokens.len() {
                    let (fill, edge) = (
                        token_colour(token),
                        if token == self.chosen { ui.visuals().selection.stroke } else { egui::Stroke::NONE },
                    );
                    let button = egui::Button::new(RichText::new(letter(token)).color(ink_on(fill)))
                        .fill(fill)
                        .stroke(edge);
                    if ui
                        .add(button.corner_radius(13).min_size(egui::vec2(26.0, 26.0)))
                        .on_hover_text("Choose this token")
                        .clicked()
                    {
                        self.chosen = token;
                    }
                }
            });
            ui.horizontal(|ui| {
                for way in [Direction::Left, Direction::Up, Direction::Down, Direction::Right] {
                    let step = Move::slide(Slide { token: self.chosen as u8, way });
                    made = made
                        .or(icons::button(ui, Icon::Arrow(way), &step.in_words()).clicked().then_some(step));
                }
            });
        } else {
            for ring in Ring::ALL {
                ui.horizontal(|ui| {
                    for (forward, icon) in [(false, Icon::Minus), (true, Icon::Plus)] {
                        let step = Move::turn(Turn { ring, forward });
                        made = made.or(icons::button(ui, icon, &step.in_words()).clicked().then_some(step));
                    }
                    ui.selectable_value(&mut self.chosen, ring as usize, ring.title())
                        .on_hover_text("Choose this ring for the arrow keys");
                });
            }
        }
        made.map(|step| self.take(step))
    }
}
