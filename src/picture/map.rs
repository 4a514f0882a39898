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
    /// Across, and down.
    scale: [f64; 2],
    pub(crate) text: f32,
    /// The least width of a place's box, in sizes of the text.
    narrowest: f32,
    /// What lies outside this is not drawn.
    visible: Rect,
    /// Whether even estimates of 0 are written, so that they can be clicked.
    is_for_drawing: bool,
}

impl MapFrame {
    /// Fits some places into the middle of `room`. For that the map may be made taller or wider by up to `stretch`.
    fn around(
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
        let text = ((room.area() / places.len().max(1) as f32).sqrt() / 8.5)
            .min(room.width() / 26.0)
            .clamp(2.0, 19.0);
        let inner = (room.size() - vec2(7.0, 5.4) * text).max(room.size() * 0.6);
        let most = [0, 1].map(|axis| f64::from(inner[axis]) / (spans[axis].1 - spans[axis].0));
        let even = Some(most[0].min(most[1]))
            .filter(|scale| scale.is_finite() && *scale > 0.0)
            .unwrap_or(1.0);
        let middle = spans.map(|(low, high)| low.midpoint(high));
        let frame = Self {
            middle,
            centre: room.center(),
            scale: most.map(|most| most.min(even * stretch)),
            text,
            narrowest,
            visible: Rect::EVERYTHING,
            is_for_drawing: false,
        };
        // The text is made smaller, within reason, until each road has room for its cost between its places.
        let fitting = |road: &Road| {
            ((frame.on_page(sketch.place(road.from).at) - frame.on_page(sketch.place(road.to).at))
                .abs()
                / vec2(narrowest + 2.6, 4.2))
            .max_elem()
        };
        Self {
            text: sketch
                .roads
                .iter()
                .take(200)
                .map(fitting)
                .fold(text, f32::min)
                .max(text.min(9.0))
                .max(0.6 * text),
            ..frame
        }
    }

    pub(crate) fn centred(sketch: &MapSketch, room: Rect) -> Self {
        Self::around(sketch, &sketch.ids().collect_vec(), room, 1.0, 4.4)
    }

    /// A frame with room around the map for more places.
    pub(crate) fn for_drawing(sketch: &MapSketch, room: Rect) -> Self {
        let fitted = Self::centred(sketch, room.shrink(room.size().min_elem() / 14.0));
        let scale = if sketch.places.len() < 3 {
            [f64::from(room.width()) / 100.0; 2]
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
            scale: self.scale.map(|scale| scale * f64::from(zoom)),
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
        let name = if self.text < SMALLEST_TEXT {
            0.0
        } else {
            text_width(&place.name, self.text) * 1.06 + 0.9 * self.text
        };
        let least = if self.text < SMALLEST_TEXT {
            vec2(1.7, 1.7)
        } else {
            vec2(self.narrowest, 2.5)
        };
        Rect::from_center_size(
            self.on_page(place.at),
            (least * self.text).max(vec2(name, 0.0)),
        )
    }

    /// Where a place's estimate is written.
    pub(crate) fn estimate_at(self, sketch: &MapSketch, id: PlaceId) -> Pos2 {
        self.on_page(sketch.place(id).at) + vec2(0.0, 0.58 * self.text)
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
        let frame = MapFrame::centred(sketch, room);
        let rows = sketch
            .places
            .iter()
            .map(|place| frame.on_page(place.at).y)
            .minmax()
            .into_option();
        let taken = room.with_max_y(
            room.top() + rows.map_or(0.0, |(top, bottom)| bottom - top) + 6.0 * frame.text,
        );
        let frame = MapFrame {
            centre: taken.center(),
            ..frame
        };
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
    places().for_each(|id| {
        draw_place(
            sketch,
            id,
            has_estimates,
            scene.search,
            frame,
            colours,
            marks,
        )
    });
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
            frame.estimate_at(sketch, id) + vec2(0.0, 0.35 * frame.text),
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
    // Where the whole map would be hard to read, only the part that the search comes to is shown.
    let fitted = |places: &[PlaceId]| MapFrame::around(sketch, places, room, 1.6, 5.6);
    let whole = fitted(&sketch.ids().collect_vec());
    let frame = search
        .filter(|_| whole.text < 13.0)
        .map_or(whole, |search| {
            fitted(&[&search.reached[..], &sketch.goals].concat())
        });
    let mut own = Vec::new();
    draw(
        sketch,
        &Scene {
            search,
            ..Scene::new(any, &route, 0.0)
        },
        MapFrame {
            visible: room,
            ..frame
        },
        colours,
        &mut own,
    );
    marks.push(Mark::Clipped(room, own));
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
    has_estimates: bool,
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
    if text >= SMALLEST_TEXT {
        let value = visit
            .map(|visit| visit.sum.clone())
            .or_else(|| has_estimates.then(|| format!("h = {}", sketch.place(id).estimate)));
        marks.push(Mark::bold(
            rect.center() - vec2(0.0, if value.is_some() { 0.5 * text } else { 0.0 }),
            text,
            sketch.place(id).name,
            ink_on(fill),
        ));
        marks.extend(value.map(|value| {
            Mark::label(
                frame.estimate_at(sketch, id),
                0.86 * text,
                value,
                ink_on(fill),
            )
        }));
    }
    let above = pos2(rect.left() + 0.9 * text, rect.top() - 0.7 * text);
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
