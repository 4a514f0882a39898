//! The shapes on the unit sphere: a tile, and the cues to where each colour belongs.

use std::f32::consts::TAU;

use glam::{Quat, Vec3, Vec3Swizzles};
use itertools::iproduct;

use crate::globe::{Place, Ring};

/// The angle from one place of a ring to the next.
pub(crate) const TILE_ANGLE: f32 = TAU / 12.0;
/// How far a tile reaches from the plane of its ring, and how far the dark belt under it does.
const HALF_TILE: f32 = 0.249;
pub(super) const HALF_BELT: f32 = 0.268;

/// The axis about which an increment turns the ring, by the right hand.
pub(crate) fn axis(ring: Ring) -> Vec3 {
    let [first, .., last] = ring.places().map(|place| Vec3::from(place.point()));
    last.cross(first).normalize()
}

/// A point of a ring, turned forward by some tiles.
pub(super) fn along(ring: Ring, point: Vec3, tiles: f32) -> Vec3 {
    Quat::from_axis_angle(axis(ring), tiles * TILE_ANGLE) * point
}

/// The square of a tile on the unit sphere.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub(super) middle: Vec3,
    /// The axis of the tile's ring.
    across: Vec3,
}

/// The point of the unit sphere, on the side of `up`, that is `x` along `right` and `y` along
/// `down`.
fn lifted([up, right, down]: [Vec3; 3], x: f32, y: f32) -> Vec3 {
    up * (1.0 - x * x - y * y).sqrt() + right * x + down * y
}

impl Face {
    /// The tile at a place, perhaps carried some way by a ring.
    pub(super) fn tile(place: Place, carried: Option<(Ring, f32)>) -> Self {
        let (ring, turned) = carried.unwrap_or((place.ring(), 0.0));
        Self {
            middle: along(ring, place.point().into(), turned),
            across: axis(ring),
        }
    }

    /// The directions from the middle to the four sides.
    pub(super) fn sides(&self) -> [Vec3; 4] {
        let forward = self.across.cross(self.middle);
        [forward, self.across, -forward, -self.across]
    }

    /// `count` points around the face, at `size` times its own size. They make a square with
    /// rounded corners, and crowd together at those corners.
    pub(super) fn rim(self, size: f32, count: u8) -> impl Iterator<Item = Vec3> {
        let [forward, across, ..] = self.sides();
        (0..count).map(move |number| {
            let around = f32::from(number) / f32::from(count);
            let (sin, cos) = ((around + (around * 4.0 * TAU).sin() * 0.022) * TAU).sin_cos();
            let reach = size * HALF_TILE / (sin.powi(18) + cos.powi(18)).powf(1.0 / 18.0);
            lifted([self.middle, forward, across], cos * reach, sin * reach)
        })
    }
}

/// The lines on the body that show where each colour belongs. Each runs round one corner of a
/// crossing of two rings, and comes with the point of that crossing.
pub(super) fn colour_cues() -> impl Iterator<Item = (Vec3, Vec<Vec3>)> {
    const NEAR: f32 = HALF_BELT + 0.04;
    const FAR: f32 = 0.56;
    let signs = [1.0, -1.0];
    iproduct!(Vec3::AXES, signs, signs, signs).map(|(first, a, b, c)| {
        let axes = [first * a, first.zxy() * b, first.yzx() * c];
        let point = |step: i8| {
            let out = |step: i8| emath::lerp(NEAR..=FAR, f32::from(step.max(0)) / 5.0);
            lifted(axes, out(step), out(-step))
        };
        (axes[0], (-5..=5).map(point).collect())
    })
}
