//! The board on the screen.

use eframe::egui;
use eframe::egui::{Color32, CursorIcon, Pos2, Rect, Response, RichText, Ui, pos2, vec2};

use itertools::Itertools;

use super::descriptions;
use super::raster::Raster;
use super::touch::{Touch, touches};
use super::view::ViewInput;
use super::viewport::{self, Controls, Viewport};
use super::{Gesture, Handling, Shown, View, paint, raster};
use crate::app::widgets::icons;
use crate::picture::board::{Grid, along};
use crate::picture::colours::{ink_on, token_colour};
use crate::picture::{Colours, Scene, board};
use crate::puzzle::{Move, Position, Puzzle, Sketch};
use crate::slide::Direction::{Down, Left, Right, Up};
use crate::slide::{Direction, Goal, Layout, Slide, Tokens, letter};

/// Smaller squares than this are drawn as a texture.
const SMALLEST_SHAPE: f32 = 7.0;
const LARGEST_SQUARE: f32 = 120.0;

#[derive(Default)]
pub(crate) struct BoardView {
    viewport: Viewport,
    raster: Option<Raster>,
    drag: Drag,
}

/// What the pointer is dragging.
#[derive(Clone, Copy, Default, PartialEq)]
enum Drag {
    #[default]
    Nothing,
    Board,
    /// A token, and the point where it was picked up.
    Token(usize, Pos2),
}

impl View for BoardView {
    fn show(&mut self, ui: &Ui, response: Response, scene: &Scene, input: ViewInput) -> Shown {
        let ViewInput { handling, keys, .. } = input;
        let Ok(layout) = <&Layout>::try_from(scene.sketch) else {
            return Shown::new(response, Vec::new(), None);
        };
        let colours = Colours::of(ui);
        let room = response.rect.shrink2(vec2(31.0, 22.0));
        let squares = vec2(layout.width().into(), layout.height().into());
        let cell = (room.size() / squares)
            .min_elem()
            .clamp(0.01, LARGEST_SQUARE);
        let controls = Controls {
            drag: self.drag == Drag::Board,

            keys,
            max_zoom: LARGEST_SQUARE / cell,
        };
        let placed = self.viewport.place(
            ui,
            &response,
            Rect::from_center_size(room.center(), squares * cell),
            controls,
        );
        let grid = Grid::new(placed.min, placed.width() / squares.x, response.rect);
        let gestures = self.handle(ui, &response, scene, &grid, handling);

        let painter = ui.painter_at(response.rect);
        let mut marks = Vec::new();
        if grid.cell < SMALLEST_SHAPE {
            let texture = raster::texture(&mut self.raster, ui.ctx(), layout, scene.tint, colours);
            painter.image(
                texture,
                placed,
                Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                Color32::WHITE,
            );
            marks.push(board::frame(placed, &grid, colours));
        } else {
            board::ground(layout, scene.tint, &grid, colours, &mut marks);
        }
        board::pieces(layout, scene, &grid, colours, &mut marks);
        board::numbers(layout, &grid, colours, &mut marks);
        paint(&painter, marks);
        Shown::new(response, gestures, Some(grid))
    }

    fn hint(&self, handling: Handling) -> &'static str {
        match handling {
            Handling::Move => {
                "Flick a token, or press its letter and an arrow key. In a game of rounds, click \
                 another target to play for that one."
            }
            _ => viewport::HINT,
        }
    }

    fn puzzle_in_words(&self, sketch: &Sketch, _: Position) -> Option<String> {
        Some(descriptions::board(sketch.try_into().ok()?))
    }

    fn position_in_words(&self, _: &Sketch, position: Position) -> Option<String> {
        Some(descriptions::tokens(&Tokens::try_from(position).ok()?))
    }

    fn move_buttons(
        &self,
        ui: &mut Ui,
        _: &Puzzle,
        position: &Position,
        chosen: &mut usize,
    ) -> Option<Move> {
        let mut made = None;
        ui.horizontal_wrapped(|ui| {
            for token in 0..self.piece_count(position) {
                let fill = token_colour(token);
                let edge = if token == *chosen {
                    ui.visuals().selection.stroke
                } else {
                    egui::Stroke::NONE
                };
                let button = egui::Button::new(RichText::new(letter(token)).color(ink_on(fill)))
                    .fill(fill)
                    .stroke(edge);
                if ui
                    .add(button.corner_radius(13).min_size(egui::vec2(26.0, 26.0)))
                    .on_hover_text("Choose this token")
                    .clicked()
                {
                    *chosen = token;
                }
            }
        });
        ui.horizontal(|ui| {
            for direction in [Left, Up, Down, Right] {
                let step = Move::new(Slide::new(*chosen as u8, direction));
                made = made.or(icons::button(ui, icons::arrow(direction), &step.in_words())
                    .clicked()
                    .then_some(step));
            }
        });
        made
    }

    fn piece_count(&self, &position: &Position) -> usize {
        Tokens::try_from(position).map_or(0, |tokens| tokens.len())
    }

    fn piece_in_words(&self, token: usize) -> Option<String> {
        Some(format!("Move token {}", letter(token)))
    }

    fn piece_of(&self, step: Move) -> Option<usize> {
        Some(Slide::try_from(step.0).ok()?.token.into())
    }

    fn arrow_move(&self, direction: Direction, chosen: &mut usize) -> Option<Move> {
        Some(Move::new(Slide::new(*chosen as u8, direction)))
    }

    fn goal_note(&self, sketch: &Sketch) -> Option<String> {
        let layout = <&Layout>::try_from(sketch).ok()?;
        let all = layout
            .needs_every_target()
            .then_some("cover all targets at once");
        Some(all.into_iter().chain(layout.rules.in_words()).join(" · "))
            .filter(|note| !note.is_empty())
    }

    fn reveal(&mut self, part: Rect, view: Rect) {
        self.viewport.reveal(part, view);
    }
}

impl BoardView {
    fn handle(
        &mut self,
        ui: &Ui,
        response: &Response,
        scene: &Scene,
        grid: &Grid,
        handling: Handling,
    ) -> Vec<Gesture> {
        let tokens = Tokens::try_from(scene.route.position(scene.heading_for))
            .ok()
            .filter(|_| handling == Handling::Move);
        let token_under = |point: Pos2| {
            // On small squares the reach of several tokens overlaps, and the nearest is meant.
            let distances = tokens?
                .into_iter()
                .map(|own| grid.centre(own).distance(point));
            let (nearest, distance) = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
            (distance <= grid.token_radius() * 1.35).then_some(nearest)
        };
        if response.hover_pos().and_then(token_under).is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
        let waiting_under = |point: Pos2| {
            let layout = <&Layout>::try_from(scene.sketch)
                .ok()
                .filter(|_| handling != Handling::Draw && token_under(point).is_none())?;
            let found = layout
                .targets
                .iter()
                .position(|target| grid.rect(target.at).contains(point))?;
            matches!(layout.goal, Goal::Only(active) if active != found).then_some(found)
        };
        if response.hover_pos().and_then(waiting_under).is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        let clicked = response
            .interact_pointer_pos()
            .filter(|_| response.clicked());
        let mut gestures = Vec::from_iter(clicked.and_then(waiting_under).map(Gesture::Aim));

        for touch in touches(ui, response) {
            match (touch, self.drag) {
                (Touch::Down(at), _) if handling != Handling::Draw => {
                    let token = token_under(at);
                    gestures.extend(token.map(Gesture::Choose));
                    self.drag = token.map_or(Drag::Board, |token| Drag::Token(token, at));
                }
                (Touch::Move(to), Drag::Token(token, from))
                    if from.distance(to) >= (grid.cell * 0.4).clamp(10.0, 24.0) =>
                {
                    let pull = |direction: &Direction| along(*direction).dot(to - from);
                    let direction = Direction::ALL
                        .into_iter()
                        .max_by(|a, b| pull(a).total_cmp(&pull(b)));
                    gestures.extend(direction.map(|direction| {
                        Gesture::Move(Move::new(Slide::new(token as u8, direction)), 0.0)
                    }));
                    self.drag = Drag::Nothing;
                }
                (Touch::Up, _) => self.drag = Drag::Nothing,
                _ => {}
            }
        }
        gestures
    }
}
