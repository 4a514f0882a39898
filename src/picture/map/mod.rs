//! A map's picture, fitted into the room that it is given: whole, as a thumbnail, or with a search
//! on it.

mod drawing;
mod frame;
mod geometry;
mod labels;
mod plan;
mod routes;
#[cfg(test)]
mod tests;

use emath::Rect;
use itertools::Itertools;

use self::drawing::here;
pub(crate) use self::drawing::{draw, faults};
use self::frame::MARGIN;
pub(crate) use self::frame::MapFrame;
pub(crate) use self::plan::Plan;
use super::scene::Route;
use super::{Colours, Mark, Pen, Picture, Scene};
use crate::explain::steps::SearchOnMap;
use crate::map::{MapSketch, PlaceId, RoadMap};
use crate::puzzle::Sketch;
use crate::system::words::one_of;

const MOST_GOALS_NAMED: usize = 6;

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
            room.top()
                + rows.map_or(0.0, |(top, bottom)| bottom - top)
                + (2.5 + 2.0 * MARGIN) * frame.text,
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

    /// A position on a map is a place, so its thumbnail is just the map, with that place marked.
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
            Some(start) if sketch.goals.len() > MOST_GOALS_NAMED => {
                let count = sketch.goals.len();
                format!("Go from {} to any of the {count} goals.", name(start))
            }
            Some(start) => {
                let goals = one_of(sketch.goals.iter().copied().map(name));
                format!("Go from {} to {goals}.", name(start))
            }
            None => "Mark a start and a goal.".to_owned(),
        }
    }
}

/// If the sketch is a map, draws it in the middle of `room` with a search on it, and returns
/// `true`.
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
            let shown = search.reached.iter().chain(&sketch.goals);
            fitted(&shown.copied().unique().collect_vec())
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
