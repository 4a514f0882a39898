//! Dragging on the globe: a ring by one of its tiles, or the view by anything else.

use eframe::egui::{Pos2, Vec2};

use super::Gesture;
use super::touch::Touch;
use crate::globe::{Ring, Turn};
use crate::picture::globe::face::{TILE_ANGLE, axis};
use crate::picture::globe::sphere::Sphere;
use crate::picture::globe::stage::Stage;
use crate::puzzle::Move;

/// How far the pointer must go before a press is a drag.
const SLACK: f32 = 6.0;
/// A ring that is released after at least this fraction of a turn completes the turn.
const ENOUGH: f32 = 0.35;

/// What the pointer is dragging, and where the pointer was last.
#[derive(Clone, Copy, Default)]
pub(super) enum Hold {
    #[default]
    Nothing,
    /// The pointer has not moved yet, so the press may be a click.
    Undecided(Pos2),
    View(Pos2),
    Ring {
        ring: Ring,
        /// Whether the ring was picked up by its flat strip, and not on the sphere.
        is_flat: bool,
        /// How far the ring has been dragged since its last whole turn, in tiles.
        turned: f32,
        pointer: Pos2,
    },
}

impl Hold {
    /// Takes in a touch, and gives how far it dragged the view.
    pub(super) fn follow(
        &mut self,
        touch: Touch,
        stage: &Stage,
        can_turn: bool,
        gestures: &mut Vec<Gesture>,
    ) -> Vec2 {
        let turn = |ring, turned: f32| {
            Gesture::Move(
                Move::new(Turn::new(ring, turned > 0.0)),
                turned.abs().min(1.0),
            )
        };
        match (touch, &mut *self) {
            (Touch::Down(at), _) => *self = Self::Undecided(at),
            (Touch::Move(to), &mut Self::Undecided(from)) if from.distance(to) >= SLACK => {
                *self = take_ring(stage, from, to)
                    .filter(|_| can_turn)
                    .unwrap_or(Self::View(from));
                return self.follow(touch, stage, can_turn, gestures);
            }
            (Touch::Move(to), Self::View(from)) => return to - std::mem::replace(from, to),
            (
                Touch::Move(to),
                Self::Ring {
                    ring,
                    is_flat,
                    turned,
                    pointer,
                },
            ) => {
                *turned += match stage.strips.filter(|_| *is_flat) {
                    Some(strips) => (to.x - pointer.x) / strips.cell,
                    None => tiles_between(*ring, &stage.sphere, *pointer, to),
                };
                *pointer = to;
                while turned.abs() >= 1.0 {
                    gestures.push(turn(*ring, *turned));
                    *turned -= turned.signum();
                }
            }
            (Touch::Move(_), _) => {}
            (Touch::Up, _) => gestures.extend(match std::mem::take(self) {
                Self::Undecided(at) => stage.place_under(at).map(Gesture::Tile),
                Self::Ring { ring, turned, .. } if turned.abs() > ENOUGH => {
                    Some(turn(ring, turned))
                }
                _ => None,
            }),
        }
        Vec2::ZERO
    }

    /// The ring that is being dragged, and how far it has been turned.
    pub(super) fn twist(self) -> Option<(Ring, f32)> {
        match self {
            Self::Ring { ring, turned, .. } => Some((ring, turned)),
            _ => None,
        }
    }
}

/// The angle about a ring's axis from one point of the page to another, in tiles.
fn tiles_between(ring: Ring, sphere: &Sphere, from: Pos2, to: Pos2) -> f32 {
    let [from, to] = [from, to].map(|point| sphere.point_under(point).reject_from(axis(ring)));
    from.cross(to).dot(axis(ring)).atan2(from.dot(to)) / TILE_ANGLE
}

/// Where two rings cross, the one that runs along the drag is taken.
fn take_ring(stage: &Stage, from: Pos2, to: Pos2) -> Option<Hold> {
    let on_sphere = || {
        let place = stage.sphere.place_under(from)?;
        let pull = |ring: &Ring| tiles_between(*ring, &stage.sphere, from, to).abs();
        let rings = Ring::ALL
            .into_iter()
            .filter(|ring| ring.places().contains(&place));
        rings.max_by(|a, b| pull(a).total_cmp(&pull(b)))
    };
    let flat = stage.strips.and_then(|strips| strips.ring_under(from));
    Some(Hold::Ring {
        ring: flat.or_else(on_sphere)?,
        is_flat: flat.is_some(),
        turned: 0.0,
        pointer: from,
    })
}
