//! The globe on the screen: the sphere that the user orbits, the flat rings, and the turning of either by hand.

use derive_more::Constructor;
use eframe::egui::{CursorIcon, PointerButton, Pos2, Rect, Response, Ui, Vec2};
use glam::{Quat, Vec3};

use super::view::ViewInput;
use super::viewport::alt_arrows;
use super::{Gesture, Handling, Shown, View, paint};
use crate::app::widgets::icons;
use crate::app::widgets::icons::Icon;
use crate::globe::{Arrangement, Globe, Ring, Turn};
use crate::picture::globe::sphere;
use crate::picture::globe::sphere::{Sphere, TILE_ANGLE, axis};
use crate::picture::globe::strips::Strips;
use crate::picture::globe::tiles::{Tiles, turning};
use crate::picture::{Colours, Scene};
use crate::puzzle::{Move, Position, Puzzle};
use crate::slide::Direction;

pub(crate) struct GlobeView {
    camera: Quat,
    drag: Option<Drag>,
}

/// A ring that is being dragged.
#[derive(Clone, Copy, Constructor)]
struct Drag {
    ring: Ring,
    /// Whether it was taken in the flat view.
    flat: bool,
    /// How far it has been carried since its last whole turn, in tiles.
    turned: f32,
    pointer: Pos2,
}

impl Default for GlobeView {
    fn default() -> Self {
        Self {
            camera: sphere::default_camera(),
            drag: None,
        }
    }
}

impl View for GlobeView {
    fn show(&mut self, ui: &Ui, response: Response, scene: &Scene, input: ViewInput) -> Shown {
        self.steer(ui, scene, input.follows, input.keys);
        let gesture = self.draw_and_handle(ui, &response, scene, input.handling);
        Shown::new(response, gesture, None)
    }

    fn hint(&self, handling: Handling) -> &'static str {
        match handling {
            Handling::Move => {
                "Drag a tile along its ring, or press 1, 2 or 3 and then Left or Right. Drag elsewhere to look around."
            }
            _ => {
                "Drag to look around the globe. Space plays a solution, and the arrow keys step through it."
            }
        }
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
                    made = made.or(icons::button(ui, icon, &step.in_words())
                        .clicked()
                        .then_some(step));
                }
                ui.selectable_value(chosen, ring as usize, ring.title())
                    .on_hover_text("Choose this ring for the arrow keys");
            });
        }
        made
    }

    fn piece_count(&self, _: &Position) -> usize {
        Ring::ALL.len()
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
        self.camera =
            (Quat::from_scaled_axis(Vec3::new(by.y, by.x, 0.0)) * self.camera).normalize();
    }

    /// Moves the camera for the keys, and to follow the ring that turns.
    fn steer(&mut self, ui: &Ui, scene: &Scene, follows: bool, keys: bool) {
        if keys {
            self.orbit(alt_arrows(ui) * 0.25);
        }
        if let Some((ring, _)) =
            turning(scene).filter(|_| follows && !ui.input(|input| input.pointer.any_down()))
        {
            // A ring is seen best when it crosses near the middle, which is when its axis lies nearly flat.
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

    fn draw_and_handle(
        &mut self,
        ui: &Ui,
        response: &Response,
        scene: &Scene,
        handling: Handling,
    ) -> Option<Gesture> {
        let globe = <&Globe>::try_from(scene.sketch).ok()?;
        let arrangement = Arrangement::try_from(scene.position()).ok()?;
        let (mut sphere, strips) = self.arrange(response.rect.shrink(4.0));
        let place_under = |point| {
            strips
                .and_then(|strips| strips.place_under(point))
                .map(|(_, place)| place)
                .or(sphere.place_under(point))
        };
        let movable = matches!(handling, Handling::Move | Handling::Draw);
        let hovered = response.hover_pos().filter(|_| !response.dragged());
        let clicked = response.interact_pointer_pos();
        let clicked = clicked.filter(|_| response.clicked()).and_then(place_under);
        let hovered = hovered.and_then(place_under);
        if let Some(place) = hovered.filter(|_| handling != Handling::Glance) {
            let home = arrangement.home_of(place);
            let id = crate::format::text::excerpt(&globe.ids[home.index()]);
            response.clone().on_hover_text_at_pointer(format!(
                "Tile {} is at {place}, and belongs at {home}",
                id.trim_matches('`')
            ));
            if movable {
                ui.ctx().set_cursor_icon(CursorIcon::Grab);
            }
        }
        if movable && response.drag_started_by(PointerButton::Primary) {
            self.drag = take_hold(ui, &sphere, strips);
        }
        match (&mut self.drag, response.interact_pointer_pos()) {
            (Some(drag), Some(pointer)) => drag.follow(pointer, &sphere, strips),
            _ if response.dragged() => self.orbit(response.drag_delta() / sphere.radius),
            _ => {}
        }

        let dragged = self
            .drag
            .map(|drag| (drag.ring, drag.turned.clamp(-1.0, 1.0)));
        let tiles = Tiles::of(globe, scene, dragged);
        let mut marks = Vec::new();
        sphere.camera = self.camera;
        sphere.draw(&tiles, Colours::of(ui), &mut marks);
        if let Some(strips) = strips {
            strips.draw(&tiles, Colours::of(ui), &mut marks);
        }
        paint(&ui.painter_at(response.rect), marks);
        self.completed_turn(ui, response)
            .or(clicked.map(Gesture::Tile))
    }

    /// The sphere gets what the flat rings leave. A small canvas has no flat rings.
    fn arrange(&self, mut room: Rect) -> (Sphere, Option<Strips>) {
        let mut strips = None;
        if room.width() >= 300.0 && room.height() >= 330.0 {
            strips = Some(Strips::within(
                room.with_min_y(room.bottom() - room.height() * 0.38),
            ));
        } else if room.width() >= 520.0 && room.height() >= 140.0 {
            let beside =
                room.with_min_x(room.left() + (room.height() + 12.0).min(room.width() * 0.4));
            strips = Some(Strips::within(
                beside.with_max_y(room.bottom().min(room.center().y + 82.0)),
            ));
        }
        match strips {
            Some(strips) if room.height() >= 330.0 => room.max.y = strips.rect.top() - 4.0,
            Some(strips) => room.max.x = strips.rect.left() - 12.0,
            None => {}
        }
        let radius = (room.size().min_elem() / 2.0).max(4.0);
        (Sphere::new(room.center(), radius, self.camera), strips)
    }

    /// A ring turns once for each tile that it is carried, and once more if it is let go well on the way.
    fn completed_turn(&mut self, ui: &Ui, response: &Response) -> Option<Gesture> {
        let drag = self.drag.as_mut()?;
        let turn = Turn::new(drag.ring, drag.turned > 0.0);
        let part = drag.turned.abs().min(1.0);
        ui.ctx().request_repaint();
        if part == 1.0 {
            drag.turned -= drag.turned.signum();
        } else if response.dragged() {
            return None;
        } else {
            self.drag = None;
        }
        (part > 0.35).then_some(Gesture::Move(Move::new(turn), part))
    }
}

/// The angle about a ring's axis from one point of the page to another, in tiles.
fn tiles_between(ring: Ring, sphere: &Sphere, from: Pos2, to: Pos2) -> f32 {
    let [from, to] = [from, to].map(|point| sphere.point_under(point).reject_from(axis(ring)));
    from.cross(to).dot(axis(ring)).atan2(from.dot(to)) / TILE_ANGLE
}

/// Where two rings cross, the one that runs along the drag is taken.
fn take_hold(ui: &Ui, sphere: &Sphere, strips: Option<Strips>) -> Option<Drag> {
    let (from, to) =
        ui.input(|input| input.pointer.press_origin().zip(input.pointer.latest_pos()))?;
    if let Some((ring, _)) = strips.and_then(|strips| strips.place_under(from)) {
        return Some(Drag::new(ring, true, 0.0, from));
    }
    let place = sphere.place_under(from)?;
    let pull = |ring: &Ring| tiles_between(*ring, sphere, from, to).abs();
    let ring = Ring::ALL
        .into_iter()
        .filter(|ring| ring.places().contains(&place))
        .max_by(|a, b| pull(a).total_cmp(&pull(b)))?;
    Some(Drag::new(ring, false, 0.0, from))
}

impl Drag {
    fn follow(&mut self, pointer: Pos2, sphere: &Sphere, strips: Option<Strips>) {
        self.turned += match strips.filter(|_| self.flat) {
            Some(strips) => (pointer.x - self.pointer.x) / strips.cell,
            None => tiles_between(self.ring, sphere, self.pointer, pointer),
        };
        self.pointer = pointer;
    }
}
