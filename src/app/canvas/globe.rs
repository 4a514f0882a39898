//! The globe on the screen: the sphere that the user orbits, the flat rings, and the turning of either by hand.

use std::f32::consts::FRAC_PI_2;

use eframe::egui::{CursorIcon, PointerButton, Pos2, Rect, Response, Ui, Vec2};
use glam::{Quat, Vec3};

use super::lens::alt_arrows;
use super::{Gesture, Handling};
use crate::app::picture::globe::Tiles;
use crate::app::picture::sphere::{Sphere, TILE_ANGLE, axis};
use crate::app::picture::strips::Strips;
use crate::app::picture::{self, Scene};
use crate::app::theme::Colours;
use crate::globe::{Globe, Place, Ring, Turn};
use crate::puzzle::{Move, Position, Step};

pub(super) struct GlobeView {
    pub(super) camera: Quat,
    grip: Option<Grip>,
}

/// A ring in the hand.
#[derive(Clone, Copy)]
struct Grip {
    ring: Ring,
    /// Whether it was taken in the flat view.
    flat: bool,
    /// How far it has been carried since its last whole turn, in tiles.
    turned: f32,
    pointer: Pos2,
}

impl Default for GlobeView {
    /// North is up, and all three rings show.
    fn default() -> Self {
        Self {
            camera: Quat::from_rotation_x(0.5 - FRAC_PI_2) * Quat::from_rotation_z(-FRAC_PI_2 - 0.66),
            grip: None,
        }
    }
}

/// The ring that a scene has turning, and how far.
fn turning(scene: &Scene) -> Option<(Ring, f32)> {
    match scene.motion()? {
        (Move(Step::Turn(turn)), done) => Some((turn.ring, if turn.forward { done } else { -done })),
        _ => None,
    }
}

impl GlobeView {
    fn orbit(&mut self, by: Vec2) {
        self.camera = (Quat::from_scaled_axis(Vec3::new(by.y, by.x, 0.0)) * self.camera).normalize();
    }

    /// Moves the camera for the keys, and to follow the ring that turns.
    pub(super) fn steer(&mut self, ui: &Ui, scene: &Scene, follows: bool, keys: bool) {
        if keys {
            self.orbit(alt_arrows(ui) * 0.25);
        }
        if let Some((ring, _)) =
            turning(scene).filter(|_| follows && !ui.input(|input| input.pointer.any_down()))
        {
            // A ring is seen best when it crosses near the middle, which is when its axis lies nearly flat.
            let now = self.camera * axis(ring);
            let depth = now.z.clamp(-0.25, 0.25);
            let wanted = (now.with_z(0.0).normalize_or(Vec3::Y) * (1.0 - depth * depth).sqrt()).with_z(depth);
            let part = 1.0 - (-5.0 * ui.input(|input| input.stable_dt).min(0.1)).exp();
            self.camera =
                (Quat::IDENTITY.slerp(Quat::from_rotation_arc(now, wanted), part) * self.camera).normalize();
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        response: &Response,
        globe: &Globe,
        scene: &Scene,
        handling: Handling,
        marked: Option<Place>,
    ) -> Option<Gesture> {
        let Position::Globe(arrangement) = scene.position() else { return None };
        let (mut sphere, strips) = self.arrange(response.rect.shrink(4.0));
        let place_under = |point| {
            strips
                .and_then(|strips| strips.place_under(point))
                .map(|(_, place)| place)
                .or(sphere.place_under(point))
        };
        let movable = matches!(handling, Handling::Move | Handling::Draw);
        let hovered = response.hover_pos().and_then(place_under).filter(|_| !response.dragged());
        let clicked = response.interact_pointer_pos().filter(|_| response.clicked()).and_then(place_under);
        if let Some(place) = hovered.filter(|_| handling != Handling::Glance) {
            let home = arrangement.home_of(place);
            let id = crate::format::text::excerpt(&globe.ids[home.index()]);
            response.clone().on_hover_text_at_pointer(format!(
                "Tile {} is at {place}, and belongs at {home}",
                id.trim_matches('`')
            ));
            ui.ctx().set_cursor_icon(if movable { CursorIcon::Grab } else { CursorIcon::Default });
        }
        if movable && response.drag_started_by(PointerButton::Primary) {
            self.grip = take_hold(ui, &sphere, strips);
        }
        match (&mut self.grip, response.interact_pointer_pos()) {
            (Some(grip), Some(pointer)) => grip.follow(pointer, &sphere, strips),
            _ if response.dragged() => self.orbit(response.drag_delta() / sphere.radius),
            _ => {}
        }

        let twist = self.grip.map(|grip| (grip.ring, grip.turned.clamp(-1.0, 1.0))).or(turning(scene));
        let lit_ring =
            twist.map(|(ring, _)| ring).or(scene.chosen.and_then(|ring| Ring::ALL.get(ring).copied()));
        let (tiles, mut marks) =
            (Tiles { ids: &globe.ids, arrangement, twist, lit_ring, marked }, Vec::new());
        sphere.camera = self.camera;
        sphere.draw(&tiles, Colours::of(ui), &mut marks);
        if let Some(strips) = strips {
            strips.draw(&tiles, Colours::of(ui), &mut marks);
        }
        picture::paint(&ui.painter_at(response.rect), marks);
        self.completed_turn(ui, response).or(clicked.map(Gesture::Tile))
    }

    /// The sphere gets what the flat rings leave. A small canvas has no flat rings.
    fn arrange(&self, mut room: Rect) -> (Sphere, Option<Strips>) {
        let mut strips = None;
        if room.width() >= 300.0 && room.height() >= 330.0 {
            strips = Some(Strips::within(room.with_min_y(room.bottom() - room.height() * 0.38)));
        } else if room.width() >= 520.0 && room.height() >= 140.0 {
            let beside = room.with_min_x(room.left() + (room.height() + 12.0).min(room.width() * 0.4));
            strips = Some(Strips::within(beside.with_max_y(room.bottom().min(room.center().y + 82.0))));
        }
        match strips {
            Some(strips) if room.height() >= 330.0 => room.max.y = strips.rect.top() - 4.0,
            Some(strips) => room.max.x = strips.rect.left() - 12.0,
            None => {}
        }
        (
            Sphere {
                centre: room.center(),
                radius: (room.size().min_elem() / 2.0).max(4.0),
                camera: self.camera,
            },
            strips,
        )
    }

    /// A ring turns once for each tile that it is carried, and once more if it is let go well on the way.
    fn completed_turn(&mut self, ui: &Ui, response: &Response) -> Option<Gesture> {
        let grip = self.grip.as_mut()?;
        let (turn, part) = (Turn { ring: grip.ring, forward: grip.turned > 0.0 }, grip.turned.abs().min(1.0));
        ui.ctx().request_repaint();
        if part == 1.0 {
            grip.turned -= grip.turned.signum();
        } else if response.dragged() {
            return None;
        } else {
            self.grip = None;
        }
        (part > 0.35).then_some(Gesture::Move(Move::turn(turn), part))
    }
}

/// The angle about a ring's axis from one point of the page to another, in tiles.
fn tiles_between(ring: Ring, sphere: &Sphere, from: Pos2, to: Pos2) -> f32 {
    let [from, to] = [from, to].map(|point| sphere.point_under(point).reject_from(axis(ring)));
    from.cross(to).dot(axis(ring)).atan2(from.dot(to)) / TILE_ANGLE
}

/// Where two rings cross, the one that runs along the drag is taken.
fn take_hold(ui: &Ui, sphere: &Sphere, strips: Option<Strips>) -> Option<Grip> {
    let (from, to) = ui.input(|input| input.pointer.press_origin().zip(input.pointer.latest_pos()))?;
    if let Some((ring, _)) = strips.and_then(|strips| strips.place_under(from)) {
        return Some(Grip { ring, flat: true, turned: 0.0, pointer: from });
    }
    let (place, pull) =
        (sphere.place_under(from)?, |ring: &Ring| tiles_between(*ring, sphere, from, to).abs());
    let ring = Ring::ALL
        .into_iter()
        .filter(|ring| ring.places().contains(&place))
        .max_by(|a, b| pull(a).total_cmp(&pull(b)))?;
    Some(Grip { ring, flat: false, turned: 0.0, pointer: from })
}

impl Grip {
    fn follow(&mut self, pointer: Pos2, sphere: &Sphere, strips: Option<Strips>) {
        self.turned += match strips.filter(|_| self.flat) {
            Some(strips) => (pointer.x - self.pointer.x) / strips.cell,
            None => tiles_between(self.ring, sphere, self.pointer, pointer),
        };
        self.pointer = pointer;
    }
}
