//! Lines and boxes on the page: where they meet, and curves between boxes.

use emath::{Pos2, Rect, Vec2};
use itertools::Itertools;

/// The straight pieces of a line.
pub(super) fn segments(line: &[Pos2]) -> impl Iterator<Item = [Pos2; 2]> + Clone {
    line.windows(2).map(|pair| [pair[0], pair[1]])
}

/// The fractions of a segment, from 0 to 1, at which it enters and leaves `rect`. `None` if it
/// misses.
fn part_inside([from, to]: [Pos2; 2], rect: Rect) -> Option<(f32, f32)> {
    let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
    for axis in 0..2 {
        let step = to[axis] - from[axis];
        let (low, high) = (rect.min[axis] - from[axis], rect.max[axis] - from[axis]);
        if step != 0.0 {
            enters = enters.max((low / step).min(high / step));
            leaves = leaves.min((low / step).max(high / step));
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (enters <= leaves).then_some((enters, leaves))
}

pub(super) fn meets(segment: [Pos2; 2], rect: Rect) -> bool {
    Rect::from_two_pos(segment[0], segment[1]).intersects(rect)
        && part_inside(segment, rect).is_some()
}

pub(super) fn length(line: &[Pos2]) -> f32 {
    segments(line).map(|[from, to]| from.distance(to)).sum()
}

/// The point that lies a `part` of the way along a line, and the line's direction there.
pub(super) fn point_along(line: &[Pos2], part: f32) -> (Pos2, Vec2) {
    let mut left = part * length(line);
    let mut found = (line[0], Vec2::RIGHT);
    for [from, to] in segments(line).filter(|[from, to]| from != to) {
        let (direction, length) = ((to - from).normalized(), from.distance(to));
        found = (from + direction * left.min(length), direction);
        if left <= length {
            break;
        }
        left -= length;
    }
    found
}

/// A parabola whose middle lies `bend` to the right of the straight line.
pub(super) fn arc([from, to]: [Pos2; 2], bend: f32) -> Vec<Pos2> {
    let pieces: u8 = if bend == 0.0 { 1 } else { 16 };
    let right = -(to - from).normalized().rot90();
    let point = |piece: u8| {
        let part = f32::from(piece) / f32::from(pieces);
        from.lerp(to, part) + right * (4.0 * bend * part * (1.0 - part))
    };
    (0..=pieces).map(point).collect()
}

/// A line between the centres of two boxes with rounded corners, without what lies inside them.
pub(super) fn between_edges(mut line: Vec<Pos2>, boxes: [Rect; 2], radius: f32) -> Vec<Pos2> {
    for rect in boxes {
        let core = rect.shrink(radius.min(rect.size().min_elem() / 2.0));
        let radius = (rect.width() - core.width()) / 2.0;
        let is_inside = |point: Pos2| core.distance_to_pos(point) <= radius;
        let leaving = line
            .iter()
            .tuple_windows()
            .position(|(_, &next)| !is_inside(next));
        if let Some(piece) = leaving.filter(|&piece| is_inside(line[piece])) {
            line.drain(..piece);
            let mut outside = line[1];
            for _ in 0..12 {
                let middle = line[0].lerp(outside, 0.5);
                *(if is_inside(middle) {
                    &mut line[0]
                } else {
                    &mut outside
                }) = middle;
            }
        }
        line.reverse();
    }
    line
}
