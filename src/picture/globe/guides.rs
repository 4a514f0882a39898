//! What is drawn over and around the sphere to explain it: names, arrows, and a tile's way home.

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2, vec2};
use glam::Vec3;

use super::face::{Face, HALF_BELT, along, axis};
use super::sphere::Sphere;
use super::tiles::{GAP, Tiles};
use crate::globe::Ring;
use crate::picture::fonts::text_width;
use crate::picture::{Colours, Mark, Pen};

/// How far a lit ring's outline lies from the ring's plane: just on its belt.
const RAIL: f32 = HALF_BELT - 0.006;
/// The colour of a tile's way home. No tile has this colour.
pub(super) const WAY: Color32 = Color32::from_rgb(120, 255, 255);

/// A line with a dark edge, which shows on any colour.
fn bright_line(points: Vec<Pos2>, pen: Pen) -> [Mark; 2] {
    [
        Mark::Line(points.clone(), Pen::new(pen.width + 2.5, GAP)),
        Mark::Line(points, pen),
    ]
}

/// A few white letters on a dark ground.
pub(super) fn tag(at: Pos2, size: f32, words: &str) -> [Mark; 2] {
    let rect = Rect::from_center_size(at, vec2(text_width(words, size) + 0.75 * size, size * 1.3));
    [
        Mark::Box(rect, size * 0.65, GAP, Pen::new(1.0, Color32::WHITE)),
        Mark::bold(at, size, words, Color32::WHITE),
    ]
}

impl Sphere {
    /// The rails of the lit ring, the arrows, the frames and the way home.
    pub(super) fn guides(&self, tiles: &Tiles, marks: &mut Vec<Mark>) {
        let width = (self.radius * 0.012).max(1.2);
        for (ring, side) in itertools::iproduct!(tiles.lit_ring, [-RAIL, RAIL]) {
            let start = beside(ring, ring.places()[0].point().into(), side);
            let circle = (0..=120_u8).map(|step| along(ring, start, f32::from(step) / 10.0));
            let pen = Pen::new(width * 0.7, Color32::WHITE);
            marks.extend(
                self.trace(circle)
                    .into_iter()
                    .map(|piece| Mark::Line(piece, pen)),
            );
        }
        for (from, turn) in tiles.way_home() {
            let sign = if turn.forward { 1.0 } else { -1.0 };
            // The arrow runs beside the labels, and not through them.
            let start = beside(turn.ring, from.point().into(), -0.15);
            self.arrow(
                turn.ring,
                start,
                [0.12 * sign, 0.88 * sign],
                Pen::new(width * 1.4, WAY),
                marks,
            );
        }
        for place in tiles.framed() {
            let face = Face::tile(place, None);
            let rim: Vec<Vec3> = self.rim(&face, 1.0).collect();
            let closed = rim.iter().chain(&rim[..2]).copied();
            marks.extend(
                self.trace(closed)
                    .into_iter()
                    .flat_map(|piece| bright_line(piece, Pen::new(width * 1.3, Color32::WHITE))),
            );
        }
        if let Some((ring, chosen)) = tiles.arrows.filter(|_| self.radius >= 90.0) {
            // While a tile's way home is shown, the ring's arrows matter less and are thinner.
            self.ways(
                ring,
                chosen,
                if tiles.hovered.is_some() {
                    1.0
                } else {
                    1.5 * width
                },
                marks,
            );
        }
    }

    /// An arrow beside a ring for each way that it turns, or only for the `chosen` way.
    fn ways(&self, ring: Ring, chosen: Option<bool>, width: f32, marks: &mut Vec<Mark>) {
        let eye = self.camera.inverse() * Vec3::Z;
        let nearest = eye
            .reject_from(axis(ring))
            .normalize_or(ring.places()[0].point().into());
        let start = beside(ring, nearest, 0.34_f32.copysign(eye.dot(axis(ring))));
        for (forward, sign, name) in [(true, 1.0, "+"), (false, -1.0, "−")] {
            if chosen.is_none_or(|chosen| chosen == forward) {
                let from = if chosen.is_some() { -0.9 } else { 0.15 };
                self.arrow(
                    ring,
                    start,
                    [from * sign, 0.8 * sign],
                    Pen::new(width, Color32::WHITE),
                    marks,
                );
                marks.extend(tag(
                    self.project(self.camera * along(ring, start, 1.1 * sign)),
                    13.0 + width,
                    name,
                ));
            }
        }
    }

    /// An arrow along a ring. Its ends are `from` and `to` tiles forward of `start`.
    fn arrow(
        &self,
        ring: Ring,
        start: Vec3,
        [from, to]: [f32; 2],
        pen: Pen,
        marks: &mut Vec<Mark>,
    ) {
        let points = (0..=16_u8)
            .map(|step| along(ring, start, emath::lerp(from..=to, f32::from(step) / 16.0)));
        for piece in self.trace(points) {
            let [.., before, tip] = piece[..] else {
                continue;
            };
            let direction = (tip - before).normalized() * (3.0 * pen.width + 4.0);
            marks.push(Mark::arrowhead(
                tip + direction * 0.9,
                direction * 1.55,
                GAP,
            ));
            marks.extend(bright_line(piece, pen));
            marks.push(Mark::arrowhead(
                tip + direction * 0.55,
                direction,
                pen.colour,
            ));
        }
    }

    /// The names of the poles that can be seen, and of each ring where it meets the horizon.
    pub(super) fn names(&self, colours: &Colours, marks: &mut Vec<Mark>) {
        let flat = |point: Vec3| vec2(point.x, -point.y).normalized();
        let mut taken: Vec<Vec2> = Vec::new();
        let mut name = |ends: &[Vec2], from: f32, words: &str, marks: &mut Vec<Mark>| {
            let clearance = |end: &&Vec2| {
                taken
                    .iter()
                    .map(|other| (**end - *other).length())
                    .fold(1.0, f32::min)
                    - 0.1 * end.x
            };
            let Some(&end) = ends
                .iter()
                .max_by(|a, b| clearance(a).total_cmp(&clearance(b)))
            else {
                return;
            };
            // Where two rings meet the horizon near a pole, not all of their names have room.
            let reach = vec2(100.0, 30.0) / self.radius;
            let is_near = |other: &Vec2| {
                let apart = (end - *other).abs();
                apart.x < reach.x && apart.y < reach.y
            };
            if taken.iter().any(is_near) {
                return;
            }
            taken.push(end);
            let [inner, outer] =
                [from * self.radius, self.radius + 6.0].map(|reach| self.centre + end * reach);
            marks.push(Mark::Line(vec![inner, outer], Pen::new(1.5, colours.quiet)));
            // At the sides there is no room for a long name on one line.
            let lines: Vec<&str> = if end.x.abs() > 0.5 {
                words.split(' ').collect()
            } else {
                vec![words]
            };
            let longest = lines
                .iter()
                .map(|line| text_width(line, 12.0))
                .fold(0.0, f32::max);
            let half = vec2(longest / 2.0 + 4.0, 7.0 * lines.len() as f32 + 1.0);
            let middle = outer + (end * 2.0).clamp(-Vec2::ONE, Vec2::ONE) * half;
            for (number, line) in (0_u8..).zip(lines) {
                let at = middle + vec2(0.0, 8.0 - half.y + 14.0 * f32::from(number));
                marks.push(Mark::label(at, 12.0, line, colours.quiet));
            }
        };
        for (pole, words) in [(Vec3::Z, "North pole"), (-Vec3::Z, "South pole")] {
            let seen = self.camera * pole;
            if seen.z > -0.1 {
                let end = if seen.z > 0.999 { Vec2::UP } else { flat(seen) };
                name(
                    &[end],
                    (seen.truncate().length() + 0.14 * seen.z).min(1.0),
                    words,
                    marks,
                );
            }
        }
        for ring in Ring::ALL {
            let end = flat(
                (self.camera * axis(ring))
                    .cross(Vec3::Z)
                    .normalize_or(Vec3::X),
            );
            name(&[end, -end], 1.0, ring.title(), marks);
        }
    }
}

/// The point of the sphere that lies to one side of a point of a ring.
fn beside(ring: Ring, point: Vec3, side: f32) -> Vec3 {
    point * (1.0 - side * side).sqrt() + axis(ring) * side
}
