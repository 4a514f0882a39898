//! Where a map's places, roads and words stand on the page.

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2, vec2};
use itertools::Itertools;

use crate::map::{MapPlace, MapSketch, PlaceId, Point};
use crate::picture::Mark;
use crate::picture::fonts::text_width;

/// Below this size of text, a map is drawn without its words.
pub(super) const SMALLEST_TEXT: f32 = 6.5;

/// The room around a map's places for roads that bend and for labels, in sizes of the text.
pub(super) const MARGIN: f32 = 2.4;
/// Only this many places are measured to choose the size of the text, since every pair is compared.
const PLACES_MEASURED: usize = 400;

/// Where a map's points are on the page, and how large its words are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MapFrame {
    pub(super) middle: [f64; 2],
    pub(super) centre: Pos2,
    /// The horizontal and the vertical scale.
    pub(super) scale: [f64; 2],
    pub(crate) text: f32,
    /// The least width of a place's box, in sizes of the text.
    pub(super) narrowest: f32,
    /// The part of the page that can be seen. Nothing outside it is drawn.
    pub(super) visible: Rect,
    /// Whether even estimates of 0 are written, so that they can be clicked.
    pub(super) is_for_drawing: bool,
}

impl MapFrame {
    /// Fits some places into the middle of `room`. To fit, the map may be made taller or wider by
    /// up to `stretch`.
    pub(super) fn around(
        sketch: &MapSketch,
        places: &[PlaceId],
        room: Rect,
        stretch: f64,
        narrowest: f32,
    ) -> Self {
        let spans = [0, 1].map(|axis| {
            places
                .iter()
                .map(|&id| sketch.place(id).at.xy()[axis])
                .minmax()
                .into_option()
                .unwrap_or((0.0, 0.0))
        });
        let measured = places
            .iter()
            .take(PLACES_MEASURED)
            .map(|&id| sketch.place(id));
        let boxes = measured
            .map(|place| (place.at, box_width(&place.name, narrowest)))
            .collect_vec();
        let widest = boxes
            .iter()
            .map(|&(_, width)| width)
            .fold(narrowest, f32::max);
        let with_text = |text: f32| {
            let border = vec2(widest, 2.5) + Vec2::splat(2.0 * MARGIN);
            let inner = (room.size() - border * text).max(room.size() * 0.4);
            let most = [0, 1].map(|axis| f64::from(inner[axis]) / (spans[axis].1 - spans[axis].0));
            let even = Some(most[0].min(most[1])).filter(|scale| scale.is_finite() && *scale > 0.0);
            Self {
                middle: spans.map(|(low, high)| low.midpoint(high)),
                centre: room.center(),
                scale: most.map(|most| most.min(even.unwrap_or(1.0) * stretch)),
                text,
                narrowest,
                visible: Rect::EVERYTHING,
                is_for_drawing: false,
            }
        };
        let largest = ((room.area() / places.len().max(1) as f32).sqrt() / 8.5)
            .min(room.width() / 26.0)
            .clamp(2.0, 19.0);
        // The largest text at which a road and its cost fit between any two places of a frame.
        let fitting_in = |frame: Self| {
            let on_page = boxes
                .iter()
                .map(|&(at, width)| (frame.on_page(at), width))
                .collect_vec();
            let between = |[&(one, one_width), &(other, other_width)]: [&(Pos2, f32); 2]| {
                ((one - other).abs() / vec2(one_width.midpoint(other_width) + 2.4, 4.4)).max_elem()
            };
            on_page
                .iter()
                .array_combinations()
                .map(between)
                .fold(largest, f32::min)
        };
        // The text's size sets the border, and the border sets how large the text can be. The size
        // that fits is measured at `largest` and at `sure`, and interpolated to where the two
        // agree.
        let sure = fitting_in(with_text(largest));
        let spare = fitting_in(with_text(sure)) - sure;
        let text = sure + spare * (largest - sure) / (largest - sure + spare).max(f32::EPSILON);
        with_text(text.max(largest.min(7.0)).max(0.4 * largest))
    }

    pub(crate) fn centred(sketch: &MapSketch, room: Rect) -> Self {
        Self::around(sketch, &sketch.ids().collect_vec(), room, 1.0, 4.4)
    }

    /// A frame with room around the map for more places.
    pub(crate) fn for_drawing(sketch: &MapSketch, room: Rect) -> Self {
        let fitted = Self::centred(sketch, room.shrink(room.size().min_elem() / 14.0));
        // The first two places stay where they were clicked, unless they would be out of sight.
        let unfitted = Self {
            scale: [f64::from(room.width()) / 100.0; 2],
            ..fitted
        };
        let is_in_sight = |place: &MapPlace| room.contains(unfitted.on_page(place.at));
        let is_new = sketch.places.len() < 3 && sketch.places.iter().all(is_in_sight);
        let scale = if is_new { unfitted.scale } else { fitted.scale };
        Self {
            scale,
            text: fitted.text.min(16.0),
            is_for_drawing: true,
            ..fitted
        }
    }

    /// The same frame, zoomed so that what filled `room` now fills `placed`.
    pub(crate) fn zoomed(self, room: Rect, placed: Rect) -> Self {
        let zoom = placed.width() / room.width();
        Self {
            centre: placed.center(),
            scale: self.scale.map(|scale| scale * f64::from(zoom)),
            text: (self.text * zoom).min(self.text.max(15.0)),
            visible: room.expand(80.0),
            ..self
        }
    }

    /// The place at a point of the page. Of several, it is the last, which is drawn on top.
    pub(crate) fn place_under(self, sketch: &MapSketch, at: Pos2) -> Option<PlaceId> {
        // Measuring a name is slow, so places at another height are passed over first.
        let is_level = |&id: &PlaceId| {
            (self.on_page(sketch.place(id).at).y - at.y).abs() < 2.0 * self.text + 3.0
        };
        let holds_it = |&id: &PlaceId| self.place_box(sketch, id).expand(3.0).contains(at);
        sketch.ids().filter(is_level).filter(holds_it).last()
    }

    pub(crate) fn shows(self, sketch: &MapSketch, from: PlaceId, to: PlaceId) -> bool {
        Rect::from_two_pos(
            self.on_page(sketch.place(from).at),
            self.on_page(sketch.place(to).at),
        )
        .expand(MARGIN * self.text)
        .intersects(self.visible)
    }

    pub(crate) fn on_page(self, point: Point) -> Pos2 {
        let [x, y] =
            [0, 1].map(|axis| ((point.xy()[axis] - self.middle[axis]) * self.scale[axis]) as f32);
        self.centre + vec2(x, y)
    }

    pub(crate) fn on_map(self, at: Pos2) -> Point {
        let [x, y] = [0, 1]
            .map(|axis| self.middle[axis] + f64::from((at - self.centre)[axis]) / self.scale[axis]);
        Point::new(x, y)
    }

    /// The box that holds a place's name, and under that its estimate or its value in a search.
    pub(crate) fn place_box(self, sketch: &MapSketch, id: PlaceId) -> Rect {
        let place = sketch.place(id);
        let size = if self.text < SMALLEST_TEXT {
            vec2(1.7, 1.7)
        } else {
            vec2(box_width(&place.name, self.narrowest), 2.5)
        };
        Rect::from_center_size(self.on_page(place.at), size * self.text)
    }

    /// Where a place's estimate is written.
    pub(crate) fn estimate_at(self, sketch: &MapSketch, id: PlaceId) -> Pos2 {
        self.on_page(sketch.place(id).at) + vec2(0.0, 0.58 * self.text)
    }

    /// Words on a patch of the ground, so that no road runs through them.
    pub(crate) fn tag(self, at: Pos2, words: &str, ink: Color32, ground: Color32) -> Vec<Mark> {
        let size = 0.88 * self.text;
        let patch =
            Rect::from_center_size(at, vec2(text_width(words, size) + 0.5 * size, 1.25 * size));
        if self.text < SMALLEST_TEXT {
            Vec::new()
        } else {
            vec![
                Mark::filled(patch, 0.3 * size, ground),
                Mark::label(at, size, words, ink),
            ]
        }
    }
}

/// The width of the box of a place with this name, in sizes of the text.
fn box_width(name: &str, narrowest: f32) -> f32 {
    (text_width(name, 1.0) * 1.06 + 0.9).max(narrowest)
}
