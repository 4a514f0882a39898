//! The board on the screen.

use eframe::egui::{Color32, CursorIcon, PointerButton, Pos2, Rect, Response, Ui, pos2, vec2};

use super::lens::{Controls, Lens};
use super::raster::{self, Raster};
use super::{Gesture, Handling};
use crate::app::picture::board::{self, Grid, along};
use crate::app::picture::{self, Scene};
use crate::app::theme::Colours;
use crate::puzzle::{Move, Position};
use crate::slide::{Direction, Layout, Slide};

/// Smaller squares than this are drawn as a texture.
const SMALLEST_SHAPE: f32 = 7.0;
const LARGEST_SQUARE: f32 = 120.0;

#[derive(Default)]
pub(super) struct BoardView {
    pub(super) lens: Lens,
    raster: Option<Raster>,
    grip: Grip,
}

/// What the pointer has hold of.
#[derive(Clone, Copy, Default, PartialEq)]
enum Grip {
    #[default]
    Nothing,
    Board,
    Token(usize),
    /// It has flicked a token, and must let go before it does more.
    Spent,
}

impl BoardView {
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        response: &Response,
        layout: &Layout,
        scene: &Scene,
        handling: Handling,
        keys: bool,
    ) -> (Option<Gesture>, Grid) {
        let (colours, roomy) = (Colours::of(ui), handling != Handling::Glance);
        let room = response.rect.shrink2(if roomy { vec2(31.0, 22.0) } else { vec2(4.0, 4.0) });
        let squares = vec2(layout.width().into(), layout.height().into());
        let cell = (room.size() / squares).min_elem().clamp(0.01, LARGEST_SQUARE);
        let controls =
            Controls { drag: self.grip == Grip::Board, wheel: roomy, keys, most_zoom: LARGEST_SQUARE / cell };
        let placed =
            self.lens.place(ui, response, Rect::from_center_size(room.center(), squares * cell), controls);
        let grid = Grid { origin: placed.min, cell: placed.width() / squares.x, visible: response.rect };
        let gesture = self.handle(ui, response, scene, &grid, handling);

        let (painter, mut marks) = (ui.painter_at(response.rect), Vec::new());
        if grid.cell < SMALLEST_SHAPE {
            let texture = raster::texture(&mut self.raster, ui.ctx(), layout, scene.tint, colours);
            painter.image(texture, placed, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
            marks.push(board::frame(placed, &grid, colours));
        } else {
            board::ground(layout, scene.tint, &grid, colours, &mut marks);
        }
        board::targets(layout, &grid, colours, &mut marks);
        board::trails(scene, &grid, colours, &mut marks);
        board::tokens(scene, &grid, colours, &mut marks);
        if roomy {
            board::numbers(layout, &grid, colours, &mut marks);
        }
        picture::paint(&painter, marks);
        (gesture, grid)
    }

    fn handle(
        &mut self,
        ui: &Ui,
        response: &Response,
        scene: &Scene,
        grid: &Grid,
        handling: Handling,
    ) -> Option<Gesture> {
        let token_under = |point: Pos2| match scene.position() {
            Position::Slide(tokens) if handling == Handling::Move => tokens
                .iter()
                .position(|&square| grid.centre(square).distance(point) <= grid.token_radius() * 1.35),
            _ => None,
        };
        if response.hover_pos().and_then(token_under).is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
        let held = response.is_pointer_button_down_on()
            && ui.input(|input| input.pointer.button_down(PointerButton::Primary));
        let (Some(from), Some(to), true) =
            (ui.input(|input| input.pointer.press_origin()), response.interact_pointer_pos(), held)
        else {
            self.grip = Grip::Nothing;
            return response
                .interact_pointer_pos()
                .filter(|_| response.clicked())
                .and_then(token_under)
                .map(Gesture::Token);
        };
        if self.grip == Grip::Nothing && handling != Handling::Draw {
            self.grip = token_under(from).map_or(Grip::Board, Grip::Token);
        }
        let Grip::Token(token) = self.grip else { return None };
        let pull = |way: &Direction| along(*way).dot(to - from);
        let way = Direction::ALL.into_iter().max_by(|a, b| pull(a).total_cmp(&pull(b)))?;
        if pull(&way) < (grid.cell * 0.4).clamp(10.0, 24.0) {
            return Some(Gesture::Token(token));
        }
        self.grip = Grip::Spent;
        Some(Gesture::Move(Move::slide(Slide { token: token as u8, way }), 0.0))
    }
}
