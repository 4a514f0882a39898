//! A map: its places, its roads, and a route or a search on them.

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2, pos2, vec2};
use itertools::Itertools;

use super::colours::ink_on;
use super::fonts::text_width;
use super::scene::Route;
use super::{Colours, Mark, Pen, Picture, Scene};
use crate::explain::steps::{NodeStatus, SearchOnMap};
use crate::map::estimates::EstimateFaults;
use crate::map::{MapSketch, PlaceId, Point, Road, RoadMap};
use crate::puzzle::Sketch;

/// Below this size of text, a map is drawn without its words.
const SMALLEST_TEXT: f32 = 6.5;

/// Where a map's points are on the page, and how large its words are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MapFrame {
    middle: [f64; 2],
    centre: Pos2,
    scale: f64,
    pub(crate) text: f32,
    /// What lies outside this is not drawn.
    visible: Rect,
    /// Whether even estimates of 0 are written, so that they can be clicked.
    is_for_drawing: bool,
}

impl MapFrame {
    /// Fits a map into `room`, and gives the part of that which it takes.
    pub(crate) fn fit(sketch: &MapSketch, room: Rect) -> (Self, Rect) {
        let span = |axis: usize| {
            sketch
                .places
                .iter()
                .map(|place| place.at.xy()[axis])
                .minmax()
                .into_option()
                .unwrap_or((0.0, 0.0))
        };
        let [(left, right), (top, bottom)] = [span(0), span(1)];
        let text = ((room.area() / sketch.places.len().max(1) as f32).sqrt() / 8.5)
            .min(room.width() / 26.0)
            .clamp(2.0, 19.0);
        let longest = sketch
            .places
            .iter()
            .map(|place| text_width(&place.name, text))
            .fold(6.0 * text, f32::max);
        let margin = vec2(
            (longest / 2.0 + text).min(room.width() / 5.0),
            (2.8 * text).min(room.height() / 5.0),
        );
        let inner = room.size() - 2.0 * margin;
        let scale = (f64::from(inner.x) / (right - left)).min(f64::from(inner.y) / (bottom - top));
        let scale = if scale.is_finite() && scale > 0.0 {
            scale
        } else {
            1.0
        };
        let taken = room.with_max_y(room.top() + ((bottom - top) * scale) as f32 + 2.0 * margin.y);
        (
            Self {
                middle: [left.midpoint(right), top.midpoint(bottom)],
                centre: taken.center(),
                scale,
                text,
                visible: Rect::EVERYTHING,
                is_for_drawing: false,
            },
            taken,
        )
    }

    /// The same, in the middle of `room`.
    pub(crate) fn centred(sketch: &MapSketch, room: Rect) -> Self {
        Self {
            centre: room.center(),
            ..Self::fit(sketch, room).0
        }
    }

    /// A frame with room around the map for more places.
    pub(crate) fn for_drawing(sketch: &MapSketch, room: Rect) -> Self {
        let fitted = Self::centred(sketch, room.shrink(room.size().min_elem() / 14.0));
        let scale = if sketch.places.len() < 3 {
            f64::from(room.width()) / 100.0
        } else {
            fitted.scale
        };
        Self {
            scale,
            text: fitted.text.min(16.0),
            is_for_drawing: true,
            ..fitted
        }
    }

    /// The same, with what filled `room` now filling `placed`.
    pub(crate) fn zoomed(self, room: Rect, placed: Rect) -> Self {
        let zoom = placed.width() / room.width();
        Self {
            centre: placed.center(),
            scale: self.scale * f64::from(zoom),
            text: (self.text * zoom).min(self.text.max(15.0)),
            visible: room.expand(80.0),
            ..self
        }
    }

    pub(crate) fn place_under(self, sketch: &MapSketch, at: Pos2) -> Option<PlaceId> {
        sketch.ids().find(|&id| {
            self.on_page(sketch.place(id).at).distance(at) < 200.0
                && self.place_box(sketch, id).expand(3.0).contains(at)
        })
    }

    pub(crate) fn shows(self, sketch: &MapSketch, from: PlaceId, to: PlaceId) -> bool {
        Rect::from_two_pos(
            self.on_page(sketch.place(from).at),
            self.on_page(sketch.place(to).at),
        )
        .intersects(self.visible)
    }

    pub(crate) fn on_page(self, point: Point) -> Pos2 {
        let [x, y] =
            [0, 1].map(|axis| ((point.xy()[axis] - self.middle[axis]) * self.scale) as f32);
        self.centre + vec2(x, y)
    }

    pub(crate) fn on_map(self, at: Pos2) -> Point {
        let [x, y] =
            [0, 1].map(|axis| self.middle[axis] + f64::from((at - self.centre)[axis]) / self.scale);
        Point::new(x, y)
    }

    /// The box that holds a place's name.
    pub(crate) fn place_box(self, sketch: &MapSketch, id: PlaceId) -> Rect {
        let place = sketch.place(id);
        let name = if self.text < SMALLEST_TEXT {
            0.0
        } else {
            text_width(&place.name, self.text) * 1.06 + 1.1 * self.text
        };
        Rect::from_center_size(
            self.on_page(place.at),
            vec2(name.max(1.7 * self.text), 1.7 * self.text),
        )
    }

    /// Where a place's estimate is written.
    pub(crate) fn estimate_at(self, sketch: &MapSketch, id: PlaceId) -> Pos2 {
        self.on_page(sketch.place(id).at) + vec2(0.0, 1.6 * self.text)
    }

    /// A road's ends, at the edges of its places. One that goes one way keeps to the right, to leave room for the way back.
    pub(crate) fn ends(
        self,
        sketch: &MapSketch,
        from: PlaceId,
        to: PlaceId,
        one_way: bool,
    ) -> [Pos2; 2] {
        let [start, end] = [from, to].map(|id| self.place_box(sketch, id));
        let along = (end.center() - start.center()).normalized();
        let aside = if one_way {
            -0.3 * self.text * along.rot90()
        } else {
            Vec2::ZERO
        };
        let to_edge = |place: Rect| {
            along * (place.size() / 2.0 / along.abs().max(Vec2::splat(1e-3))).min_elem()
        };
        [
            start.center() + to_edge(start) + aside,
            end.center() - to_edge(end) + aside,
        ]
    }

    /// Where a road's cost is written.
    pub(crate) fn cost_at(self, sketch: &MapSketch, road: &Road) -> Pos2 {
        let [from, to] = self.ends(sketch, road.from, road.to, road.one_way);
        from.lerp(to, if road.one_way { 0.38 } else { 0.5 })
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

impl Picture for RoadMap {
    fn draw(
        sketch: &MapSketch,
        scene: &Scene,
        room: Rect,
        colours: &Colours,
        marks: &mut Vec<Mark>,
    ) -> Rect {
        let (frame, taken) = MapFrame::fit(sketch, room);
        marks.push(Mark::Box(
            taken,
            8.0,
            colours.floor,
            Pen::new(1.0, colours.border),
        ));
        draw(sketch, scene, frame, colours, marks);
        taken
    }

    /// A position on a map is a place, so it is just the map, with that place marked.
    fn thumbnail(
        sketch: &MapSketch,
        scene: &Scene,
        room: Rect,
        colours: &Colours,
        marks: &mut Vec<Mark>,
    ) {
        let frame = MapFrame {
            text: 2.2,
            ..MapFrame::centred(sketch, room)
        };
        marks.push(Mark::filled(room, 3.0, colours.floor));
        for road in sketch.roads.iter().take(300) {
            marks.push(Mark::Line(
                [road.from, road.to]
                    .map(|id| frame.on_page(sketch.place(id).at))
                    .into(),
                Pen::new(1.0, colours.quiet),
            ));
        }
        let ends = sketch
            .goals
            .iter()
            .take(20)
            .map(|&goal| (goal, colours.good))
            .chain(here(sketch, scene, 0).map(|place| (place, colours.accent)));
        marks.extend(ends.map(|(id, colour)| {
            Mark::Disc(frame.on_page(sketch.place(id).at), 3.0, colour, Pen::NONE)
        }));
    }

    fn draw_goal(
        sketch: &MapSketch,
        room: Rect,
        colours: &Colours,
        marks: &mut Vec<Mark>,
    ) -> String {
        marks.push(Mark::star(room.center(), room.height() / 3.0, colours.good));
        let name = |id: PlaceId| sketch.place(id).name;
        match sketch.start.filter(|_| !sketch.goals.is_empty()) {
            Some(start) => format!(
                "Go from {} to {}.",
                name(start),
                crate::system::words::one_of(sketch.goals.iter().take(6).copied().map(name))
            ),
            None => "Mark a start and a goal.".to_owned(),
        }
    }
}

/// The place that a scene's route has reached after so many moves.
fn here(sketch: &MapSketch, scene: &Scene, moves: usize) -> Option<PlaceId> {
    PlaceId::try_from(scene.route.position(moves))
        .ok()
        .filter(|place| sketch.start.is_some() && place.0 < sketch.places.len())
}

/// Draws a map where `frame` puts it.
pub(crate) fn draw(
    sketch: &MapSketch,
    scene: &Scene,
    frame: MapFrame,
    colours: &Colours,
    marks: &mut Vec<Mark>,
) {
    let text = frame.text;
    let line = |from, to, pen| Mark::Line(frame.ends(sketch, from, to, false).into(), pen);
    let roads = || {
        sketch
            .roads
            .iter()
            .filter(|road| frame.shows(sketch, road.from, road.to))
    };
    let places = || sketch.ids().filter(|&id| frame.shows(sketch, id, id));
    for road in roads() {
        let [from, to] = frame.ends(sketch, road.from, road.to, road.one_way);
        let ink = colours.quiet.lerp_to_gamma(colours.floor, 0.45);
        marks.push(Mark::Line(
            vec![from, to],
            Pen::new((text / 9.0).max(0.4), ink),
        ));
        marks
            .extend(road.one_way.then(|| {
                Mark::arrowhead(to, (to - from).normalized() * 0.7 * text, colours.quiet)
            }));
    }
    let shown = if scene.whole_trail {
        scene.route.moves().len()
    } else {
        scene.made()
    };
    let travelled = (0..=shown)
        .filter_map(|moves| here(sketch, scene, moves))
        .collect_vec();
    let mut route = &travelled;
    if let Some(search) = scene.search {
        for (&to, visit) in search.visits.iter().sorted_by_key(|(id, _)| **id) {
            marks.extend(visit.from.map(|from| {
                line(
                    from,
                    to,
                    Pen::new(text / 4.0, side_colour(visit.from_goal, colours)),
                )
            }));
        }
        marks.extend(search.replaced.iter().flat_map(|&(from, to)| {
            crossed_out(frame.ends(sketch, from, to, false), text, colours)
        }));
        route = &search.solution;
    }
    marks.extend(
        route
            .iter()
            .tuple_windows()
            .map(|(&from, &to)| line(from, to, Pen::new(text / 2.6, colours.good))),
    );
    let hinted = scene.hint.and_then(|step| {
        sketch
            .ids()
            .find(|&id| *sketch.place(id).name == *step.to_string())
    });
    marks.extend(
        hinted
            .zip(here(sketch, scene, scene.made()))
            .map(|(to, from)| line(from, to, Pen::new(text / 2.6, colours.warning))),
    );
    marks.extend(roads().flat_map(|road| {
        frame.tag(
            frame.cost_at(sketch, road),
            &road.cost.to_string(),
            colours.text,
            colours.floor,
        )
    }));
    let has_estimates = frame.is_for_drawing
        || scene.search.is_none() && sketch.places.iter().any(|place| place.estimate.0 > 0);
    for id in places() {
        let visit = scene.search.and_then(|search| search.visits.get(&id));
        let words = visit
            .map(|visit| visit.sum.clone())
            .or_else(|| has_estimates.then(|| format!("h = {}", sketch.place(id).estimate)));
        let ink = visit.map_or(colours.quiet, |visit| side_colour(visit.from_goal, colours));
        marks.extend(
            words.iter().flat_map(|words| {
                frame.tag(frame.estimate_at(sketch, id), words, ink, colours.floor)
            }),
        );
    }
    places().for_each(|id| draw_place(sketch, id, scene.search, frame, colours, marks));
    if let [Some(from), Some(to)] = [0, 1].map(|later| here(sketch, scene, scene.made() + later))
        && scene.search.is_none()
        && !frame.is_for_drawing
    {
        let [from, to] = [from, to].map(|id| frame.place_box(sketch, id).expand(0.22 * text));
        marks.push(Mark::outline(
            from.lerp_towards(&to, scene.motion().map_or(0.0, |(_, part)| part)),
            1.1 * text,
            Pen::new(text / 5.0, colours.accent),
        ));
    }
}

/// Writes beside each estimate that is too high, and each road that breaks consistency, the numbers that show it.
pub(crate) fn faults(
    sketch: &MapSketch,
    faults: &EstimateFaults,
    frame: MapFrame,
    colours: &Colours,
) -> Vec<Mark> {
    let estimate = |id| sketch.place(id).estimate;
    let too_high = faults
        .too_high
        .iter()
        .filter(|&&(id, _)| frame.shows(sketch, id, id));
    let too_high = too_high.map(|&(id, cost)| {
        (
            frame.estimate_at(sketch, id),
            format!("too high: {} > {cost}", estimate(id)),
        )
    });
    let inconsistent = faults
        .inconsistent
        .iter()
        .filter(|&&(_, from, to)| frame.shows(sketch, from, to))
        .map(|&(road, from, to)| {
            let road = &sketch.roads[road];
            (
                frame.cost_at(sketch, road),
                format!(
                    "inconsistent: {} > {} + {}",
                    estimate(from),
                    road.cost,
                    estimate(to)
                ),
            )
        });
    too_high
        .chain(inconsistent)
        .flat_map(|(at, words)| {
            frame.tag(
                at + vec2(0.0, 1.15 * frame.text),
                &words,
                colours.bad,
                colours.floor,
            )
        })
        .collect()
}

/// If the sketch is a map, draws it in the middle of `room` with a search on it, and says that it did.
pub(crate) fn draw_search(
    any: &Sketch,
    search: Option<&SearchOnMap>,
    room: Rect,
    colours: &Colours,
    marks: &mut Vec<Mark>,
) -> bool {
    let Ok(sketch) = <&MapSketch>::try_from(any) else {
        return false;
    };
    let route = Route::standing_at(sketch.start.unwrap_or_default().into());
    marks.push(Mark::filled(room, 8.0, colours.floor));
    draw(
        sketch,
        &Scene {
            search,
            ..Scene::new(any, &route, 0.0)
        },
        MapFrame::centred(sketch, room),
        colours,
        marks,
    );
    true
}

fn side_colour(from_goal: bool, colours: &Colours) -> Color32 {
    if from_goal {
        colours.bad.lerp_to_gamma(colours.accent, 0.4)
    } else {
        colours.accent
    }
}

fn crossed_out([from, to]: [Pos2; 2], text: f32, colours: &Colours) -> [Mark; 2] {
    let at = from.lerp(to, 0.75);
    [vec2(0.5, 0.5), vec2(0.5, -0.5)].map(|arm| {
        Mark::Line(
            vec![at - arm * text, at + arm * text],
            Pen::new(text / 5.0, colours.bad),
        )
    })
}

/// A place that waits has a thick edge, one that is expanded is filled, and the current one has a ring.
fn draw_place(
    sketch: &MapSketch,
    id: PlaceId,
    search: Option<&SearchOnMap>,
    frame: MapFrame,
    colours: &Colours,
    marks: &mut Vec<Mark>,
) {
    let (rect, text) = (frame.place_box(sketch, id), frame.text);
    let visit = search.and_then(|search| search.visits.get(&id));
    let (fill, edge) =
        match visit.map(|visit| (visit.status, side_colour(visit.from_goal, colours))) {
            Some((NodeStatus::Goal, _)) => (colours.good, Pen::NONE),
            Some((NodeStatus::Expanded, side)) => (side, Pen::NONE),
            Some((NodeStatus::Waiting, side)) => (colours.floor, Pen::new(text / 5.0, side)),
            _ => (colours.control, Pen::new(text / 14.0, colours.quiet)),
        };
    marks.push(Mark::Box(rect, 0.85 * text, fill, edge));
    if search.is_some_and(|search| search.current == Some(id)) {
        marks.push(Mark::outline(
            rect.expand(0.3 * text),
            1.15 * text,
            Pen::new(text / 7.0, colours.text),
        ));
    }
    marks.extend(
        (text >= SMALLEST_TEXT)
            .then(|| Mark::bold(rect.center(), text, sketch.place(id).name, ink_on(fill))),
    );
    let above = pos2(rect.center().x, rect.top() - 0.9 * text);
    let roles = [
        (
            search.is_some_and(|search| search.meeting == Some(id)),
            "they meet",
        ),
        (sketch.start == Some(id), "start"),
        (sketch.goals.contains(&id), "goal"),
    ];
    let roles = roles
        .iter()
        .filter(|(is, _)| *is)
        .map(|(_, role)| role)
        .join(", ");
    if !roles.is_empty() {
        marks.extend(frame.tag(above, &roles, colours.good, colours.floor));
    }
}
