//! The globe as a shaded ball with curved tiles, seen from far away.

use std::f32::consts::{FRAC_PI_2, TAU};

use derive_more::Constructor;
use ecolor::Color32;
use emath::{Pos2, Vec2, vec2};
use glam::{Quat, Vec3};

use super::tiles::{Tiles, tile_colour};
use crate::globe::{Place, Ring};
use crate::picture::colours::Colours;
use crate::picture::mark::{Mark, Pen, lit};

/// The angle from one place of a ring to the next.
pub(crate) const TILE_ANGLE: f32 = TAU / 12.0;
/// Half of a tile's side, on the plane that touches the unit sphere at its centre.
const HALF_SIDE: f32 = 0.245;

#[derive(Clone, Copy, Constructor)]
pub(crate) struct Sphere {
    pub(crate) centre: Pos2,
    pub(crate) radius: f32,
    /// From the globe's axes to the viewer's: x to the right, y up, z towards the eye.
    pub(crate) camera: Quat,
}

/// The camera with north up, and all three rings in sight.
pub(crate) fn default_camera() -> Quat {
    Quat::from_rotation_x(0.5 - FRAC_PI_2) * Quat::from_rotation_z(-FRAC_PI_2 - 0.66)
}

/// The axis about which an increment turns the ring, by the right hand.
pub(crate) fn axis(ring: Ring) -> Vec3 {
    let [first, .., last] = ring.places().map(|place| Vec3::from(place.point()));
    last.cross(first).normalize()
}

impl Sphere {
    /// A point of the globe as the viewer has it. One behind the horizon is brought to the horizon.
    fn seen(&self, point: Vec3) -> Vec3 {
        let seen = self.camera * point;
        if seen.z < 0.0 {
            seen.with_z(0.0).normalize_or(Vec3::X)
        } else {
            seen
        }
    }

    fn project(&self, seen: Vec3) -> Pos2 {
        self.centre + vec2(seen.x, -seen.y) * self.radius
    }

    /// The point of the globe under a point of the page, or the nearest on the horizon.
    pub(crate) fn point_under(&self, point: Pos2) -> Vec3 {
        let flat = (point - self.centre) / self.radius;
        self.camera.inverse()
            * Vec3::new(flat.x, -flat.y, (1.0 - flat.length_sq()).max(0.0).sqrt()).normalize()
    }

    pub(crate) fn place_under(&self, point: Pos2) -> Option<Place> {
        let nearness = |place: &Place| self.point_under(point).dot(place.point().into());
        let nearest = Place::all().max_by(|a, b| nearness(a).total_cmp(&nearness(b)))?;
        (point.distance(self.centre) <= self.radius
            && nearness(&nearest) > (TILE_ANGLE * 0.6).cos())
        .then_some(nearest)
    }

    pub(crate) fn draw(&self, tiles: &Tiles, colours: &Colours, marks: &mut Vec<Mark>) {
        marks.push(Mark::Ball(self.centre, self.radius, colours.ball));
        if let Some(ring) = tiles.lit_ring {
            self.rails(ring, marks);
        }
        let mut labels = Vec::new();
        for home in Place::all() {
            let place = tiles.arrangement.place_of(home);
            let ring = Ring::ALL
                .into_iter()
                .find(|ring| ring.places().contains(&place))
                .unwrap_or(Ring::Equator);
            let (ring, turned) = tiles.carried(place).unwrap_or((ring, 0.0));
            let middle =
                Quat::from_axis_angle(axis(ring), turned * TILE_ANGLE) * Vec3::from(place.point());
            let facing = (self.camera * middle).z;
            if facing < -HALF_SIDE {
                continue;
            }
            let across = axis(ring);
            let along = axis(ring).cross(middle);
            let colour = tile_colour(home);
            let corner = |number: u8| {
                // A square with rounded corners.
                let (sin, cos) = (f32::from(number) / 40.0 * TAU).sin_cos();
                let reach = HALF_SIDE / (sin.powi(10) + cos.powi(10)).powf(0.1);
                self.seen((middle + (across * sin + along * cos) * reach).normalize())
            };
            let shade = |seen: Vec3| (self.project(seen), lit(colour, seen));
            let rim: Vec<Vec3> = (0..40).map(corner).collect();
            // What is left of a tile at the horizon may not hold the tile's own middle.
            let inside = if facing > HALF_SIDE {
                self.seen(middle)
            } else {
                rim.iter().sum::<Vec3>() / 40.0
            };
            let centre = shade(inside);
            marks.push(Mark::Patch {
                centre,
                rim: rim.into_iter().map(shade).collect(),
                edge: tiles.edge(place, centre.1, colours),
            });
            if facing > 0.35 {
                tiles.label(
                    home,
                    centre.0,
                    Vec2::splat(self.radius * 1.8 * HALF_SIDE * facing),
                    centre.1,
                    &mut labels,
                );
            }
        }
        marks.append(&mut labels);
    }

    /// A bright line along each side of a ring.
    fn rails(&self, ring: Ring, marks: &mut Vec<Mark>) {
        let axis = axis(ring);
        let width = (self.radius * 0.012).max(1.0);
        let stroke = Pen::new(width, Color32::from_white_alpha(200));
        for side in [-1.0, 1.0] {
            let start = (Vec3::from(ring.places()[0].point()) + axis * side * (HALF_SIDE + 0.022))
                .normalize();
            let circle: Vec<Vec3> = (0..=120_u8)
                .map(|step| {
                    self.camera * Quat::from_axis_angle(axis, f32::from(step) / 120.0 * TAU) * start
                })
                .collect();
            let arcs = circle
                .split(|point| point.z < 0.0)
                .filter(|arc| arc.len() > 1);
            marks.extend(arcs.map(|arc| {
                Mark::Line(
                    arc.iter().map(|&point| self.project(point)).collect(),
                    stroke,
                )
            }));
        }
    }
}
