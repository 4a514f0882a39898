//! The globe on the screen: the sphere that the user orbits, the flat rings, and the turning of
//! either by hand.

use eframe::egui::{CursorIcon, PointerButton, Response, Ui, Vec2};
use glam::{Quat, Vec3};

use super::descriptions;
use super::ring_drag::Hold;
use super::touch::touches;
use super::view::{ViewInput, take_pointed_at};
use super::viewport::alt_arrows;
use super::{Gesture, Handling, Shown, View, paint, point_at};
use crate::app::widgets::icons::{self, Icon};
use crate::format::text::excerpt;
use crate::globe::{Globe, Place, Ring, Turn};
use crate::picture::globe::face::axis;
use crate::picture::globe::sphere;
use crate::picture::globe::stage::Stage;
use crate::picture::globe::tiles::{Tiles, turning, twist_of};
use crate::picture::{Colours, Scene};
use crate::puzzle::{Move, Position, Puzzle, Sketch};
use crate::slide::Direction;
use crate::system::words::{counted, plain};

pub(crate) struct GlobeView {
    camera: Quat,
    hold: Hold,
}

impl Default for GlobeView {
    fn default() -> Self {
        Self {
            camera: sphere::default_camera(),
            hold: Hold::Nothing,
        }
    }
}

impl View for GlobeView {
    fn show(&mut self, ui: &Ui, response: Response, scene: &Scene, input: ViewInput) -> Shown {
        self.steer(ui, scene, input.follows, input.keys);
        let room = response.rect.shrink(4.0);
        let can_turn = input.handling != Handling::Look;
        let mut gestures = Vec::new();
        for touch in touches(ui, &response) {
            let stage = Stage::within(room, self.camera, input.shows_all);
            let dragged = self.hold.follow(touch, &stage, can_turn, &mut gestures);
            self.orbit(dragged / stage.sphere.radius);
        }
        if response.dragged() && !response.dragged_by(PointerButton::Primary) {
            self.orbit(response.drag_delta() / 200.0);
        }
        if let Ok(globe) = <&Globe>::try_from(scene.sketch) {
            // The scene does not have this frame's turns yet, so the ring is drawn as far as the
            // last of those turns has taken it.
            let made = gestures.iter().rev().find_map(|gesture| match *gesture {
                Gesture::Move(step, done) => twist_of(step, done),
                _ => None,
            });
            let tiles = Tiles::of(globe, scene, made.or(self.hold.twist()));
            draw(
                ui,
                &response,
                globe,
                tiles,
                &Stage::within(room, self.camera, input.shows_all),
                can_turn,
            );
        }
        Shown::new(response, gestures, None)
    }

    fn hint(&self, handling: Handling) -> &'static str {
        match handling {
            Handling::Move => {
                "Drag a tile along its ring, or press 1, 2 or 3 and then Left or Right. Drag \
                 elsewhere to look around. Point at a tile to see its home."
            }
            _ => {
                "Drag to look around the globe. Space plays a solution, and the arrow keys step \
                 through it."
            }
        }
    }

    fn puzzle_in_words(&self, _: &Sketch, position: Position) -> Option<String> {
        Some(descriptions::globe(&position.try_into().ok()?))
    }

    fn position_in_words(&self, _: &Sketch, position: Position) -> Option<String> {
        Some(descriptions::tiles_at_home(&position.try_into().ok()?))
    }

    fn move_buttons(
        &self,
        ui: &mut Ui,
        _: &Puzzle,
        _: &Position,
        chosen: &mut usize,
    ) -> Option<Move> {
        let mut made = None;
        for ring in Ring::ALL {
            ui.horizontal(|ui| {
                for (forward, icon) in [(false, Icon::Minus), (true, Icon::Plus)] {
                    let step = Move::new(Turn { ring, forward });
                    let button = icons::button(ui, icon, &step.in_words());
                    point_at(&button, &[step]);
                    made = made.or(button.clicked().then_some(step));
                }
                let name = ui.selectable_value(chosen, ring as usize, ring.title());
                point_at(
                    &name,
                    &[true, false].map(|forward| Move::new(Turn { ring, forward })),
                );
                name.on_hover_text("Choose this ring for the arrow keys");
            });
        }
        made
    }

    fn piece_count(&self, _: &Position) -> usize {
        Ring::ALL.len()
    }

    fn piece_in_words(&self, ring: usize) -> Option<String> {
        Some(format!("Turn the {} ring", Ring::ALL.get(ring)?.name()))
    }

    fn piece_of(&self, step: Move) -> Option<usize> {
        Some(Turn::try_from(step.0).ok()?.ring as usize)
    }

    fn arrow_move(&self, arrow: Direction, chosen: &mut usize) -> Option<Move> {
        if matches!(arrow, Direction::Up | Direction::Down) {
            *chosen = (*chosen + if arrow == Direction::Up { 2 } else { 1 }) % 3;
            return None;
        }
        let forward = arrow == Direction::Right;
        Some(Move::new(Turn::new(Ring::ALL[*chosen % 3], forward)))
    }

    fn camera(&self) -> Option<Quat> {
        Some(self.camera)
    }
}

impl GlobeView {
    fn orbit(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            self.camera =
                (Quat::from_scaled_axis(Vec3::new(by.y, by.x, 0.0)) * self.camera).normalize();
        }
    }

    /// Moves the camera for the keys, and to follow the ring that turns.
    fn steer(&mut self, ui: &Ui, scene: &Scene, follows: bool, keys: bool) {
        if keys {
            self.orbit(alt_arrows(ui) * 0.25);
        }
        if let Some((ring, _)) =
            turning(scene).filter(|_| follows && !ui.input(|input| input.pointer.any_down()))
        {
            // A ring is seen best when it crosses near the middle, which is when its axis lies
            // nearly flat.
            let now = self.camera * axis(ring);
            let depth = now.z.clamp(-0.25, 0.25);
            let wanted = (now.with_z(0.0).normalize_or(Vec3::Y) * (1.0 - depth * depth).sqrt())
                .with_z(depth);
            let part = 1.0 - (-5.0 * ui.input(|input| input.stable_dt).min(0.1)).exp();
            self.camera = (Quat::IDENTITY.slerp(Quat::from_rotation_arc(now, wanted), part)
                * self.camera)
                .normalize();
        }
    }
}

/// Draws the stage, with what the pointer asks to be shown.
fn draw(
    ui: &Ui,
    response: &Response,
    globe: &Globe,
    mut tiles: Tiles,
    stage: &Stage,
    can_turn: bool,
) {
    let pointer = response
        .hover_pos()
        .filter(|_| !response.dragged() && tiles.twist.is_none());
    tiles.hovered = pointer.and_then(|point| stage.place_under(point));
    let strip = pointer.and_then(|point| stage.strips?.ring_under(point));
    let ring = strip.or(tiles.hovered.map(Place::ring)).or(tiles
        .twist
        .map(|(ring, _)| ring)
        .filter(|_| response.dragged()));
    let steps = take_pointed_at(ui);
    let pointed = steps.first().and_then(|step| Turn::try_from(step.0).ok());
    let pointed = pointed.map(|turn| (turn.ring, (steps.len() == 1).then_some(turn.forward)));
    tiles.arrows = pointed.or(tiles.arrows).or(ring.map(|ring| (ring, None)));
    let mut marks = Vec::new();
    stage.draw(&tiles, Colours::of(ui), &mut marks);
    // The text stands in a corner, so that it does not hide the route which it describes.
    if let Some(place) = tiles.hovered {
        stage.note(&describe(globe, &tiles, place), Colours::of(ui), &mut marks);
        if can_turn && pointer.is_some_and(|point| stage.can_grab(point)) {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
    }
    paint(&ui.painter_at(response.rect), marks);
}

/// A few short lines on the tile at a place.
fn describe(globe: &Globe, tiles: &Tiles, place: Place) -> Vec<String> {
    let home = tiles.arrangement.home_of(place);
    let mut lines = match tiles.way_home().len() {
        0 => vec![format!("Tile {} is home.", home.label())],
        turns => vec![
            format!("Tile {} is at {},", home.label(), place.label()),
            format!("{} from home.", counted(turns, "turn")),
        ],
    };

    let id = &globe.ids[home.index()];
    lines.extend((*id != home.label()).then(|| format!("Its id is {}.", plain(&excerpt(id)))));
    lines
}
