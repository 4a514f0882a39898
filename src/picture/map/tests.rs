//! Checks that the pictures of laid-out maps are clear enough for a presentation slide. The
//! geometry here samples points, and shares no code with the layout.

use emath::{Pos2, Rect, vec2};
use itertools::Itertools;
use proptest::prelude::*;

use crate::map::layout::lay_out;
use crate::map::{MapSketch, PlaceId, Point, Road, RoadMap};
use crate::picture::fonts::text_width;
use crate::picture::scene::Route;
use crate::picture::{Colours, Mark, Picture, Scene};
use crate::search::Cost;
use crate::search::tests::seeded;

/// A map without positions. Each road is its two places' numbers, its cost and whether it is one
/// way.
fn sketch(names: &[String], roads: &[(usize, usize, u64, bool)]) -> MapSketch {
    let mut sketch = MapSketch::default();
    for name in names {
        let id = sketch.add_place(Point::default());
        sketch.place_mut(id).name = name.as_str().into();
    }
    sketch.goals = vec![PlaceId(names.len() - 1)];
    for &(from, to, cost, one_way) in roads {
        sketch.roads_mut().push(Road {
            from: PlaceId(from),
            to: PlaceId(to),
            cost: Cost::whole(cost),
            one_way,
        });
    }
    sketch
}

fn laid_out(mut sketch: MapSketch) -> MapSketch {
    let all = sketch.ids().collect_vec();
    lay_out(&mut sketch, &all);
    sketch
}

/// What is wrong with the picture of a map on a slide.
fn faults(sketch: &MapSketch) -> Vec<String> {
    let (any, route) = (sketch.clone().into(), Route::standing_at(PlaceId(0).into()));
    let (slide, mut marks) = (
        Rect::from_min_size(Pos2::ZERO, vec2(1200.0, 700.0)),
        Vec::new(),
    );
    let taken = <RoadMap as Picture>::draw(
        sketch,
        &Scene::new(&any, &route, 0.0),
        slide,
        &Colours::LIGHT,
        &mut marks,
    );
    let (mut places, mut roads, mut labels) = (Vec::new(), Vec::<Vec<Pos2>>::new(), Vec::new());
    for mark in &marks[1..] {
        match mark {
            Mark::Box(rect, _, fill, _) if fill.is_opaque() => places.push(*rect),
            Mark::Line(line, _) => {
                let points = |(&from, &to): (&Pos2, &Pos2)| {
                    let steps = from.distance(to).ceil().max(1.0);
                    (0..=steps as u16).map(move |step| from.lerp(to, f32::from(step) / steps))
                };
                roads.push(line.iter().tuple_windows().flat_map(points).collect());
            }
            Mark::Text(text) if !text.bold && !text.text.starts_with("h =") => {
                let size = vec2(text_width(&text.text, text.size), 0.8 * text.size);
                labels.push((Rect::from_center_size(text.at, size), &text.text));
            }
            _ => {}
        }
    }
    assert_eq!(
        (places.len(), roads.len()),
        (sketch.places.len(), sketch.roads.len())
    );
    assert_eq!(
        labels.len(),
        roads.len() + 2,
        "each road has its cost, and the start and the goal a word"
    );
    let covers = |rect: Rect, line: &[Pos2]| line.iter().any(|&point| rect.contains(point));
    let mut faults = Vec::new();
    for (number, (road, line)) in sketch.roads.iter().zip(&roads).enumerate() {
        let others = sketch.ids().filter(|id| ![road.from, road.to].contains(id));
        faults.extend(
            others
                .filter(|id| covers(places[id.0], line))
                .map(|id| format!("road {number} runs through {id:?}")),
        );
        let middle = line[line.len() / 2];
        for (other, other_line) in sketch.roads.iter().zip(&roads).take(number) {
            let is_the_way_back = (other.from, other.to) == (road.to, road.from);
            if is_the_way_back && other_line.iter().any(|point| point.distance(middle) < 4.0) {
                faults.push(format!("road {number} lies on the road back"));
            }
        }
    }
    for (number, &(label, words)) in labels.iter().enumerate() {
        let mut boxes = places
            .iter()
            .chain(labels[..number].iter().map(|(rect, _)| rect));
        if roads.iter().any(|line| covers(label, line))
            || boxes.any(|rect| rect.intersects(label))
            || !taken.contains_rect(label)
        {
            faults.push(format!(
                "the label {words} covers something, or lies outside"
            ));
        }
    }
    faults.extend(
        places
            .iter()
            .array_combinations()
            .filter(|[a, b]| a.intersects(**b))
            .map(|_| "two places overlap".to_owned()),
    );
    faults
}

/// Maps as courses draw them: a tree, up to half as many roads again, and some in both directions.
fn maps() -> impl Strategy<Value = MapSketch> {
    let road = (any::<usize>(), any::<usize>(), 1..300_u64, 0..6_u8);
    (
        2..=30_usize,
        prop::collection::vec(road, 45),
        1..10_usize,
        0..=15_usize,
    )
        .prop_map(|(count, drawn, letters, extra)| {
            let names = (0..count)
                .map(|number| format!("{}{number}", &"Timisoara"[..letters]))
                .collect_vec();
            let mut roads = Vec::new();
            let mut joined = std::collections::HashSet::new();
            for (number, (a, b, cost, kind)) in drawn
                .into_iter()
                .enumerate()
                .take(count - 1 + extra.min(count / 2))
            {
                let (from, to) = if number + 1 < count {
                    (a % (number + 1), number + 1)
                } else {
                    (a % count, b % count)
                };
                if joined.insert((from.min(to), from.max(to))) {
                    roads.push((from, to, cost, kind < 3));
                    roads.extend((kind == 0 && from != to).then_some((to, from, cost + 1, true)));
                }
            }
            laid_out(sketch(&names, &roads))
        })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_road_runs_through_a_place_and_no_label_covers_anything(sketch in maps()) {
        prop_assert_eq!(faults(&sketch), [""; 0]);
    }
}

#[test]
fn a_grid_of_100_places_is_drawn_as_a_grid() {
    let names = (0..100).map(|number| number.to_string()).collect_vec();
    let across = (0..100)
        .filter(|at| at % 10 < 9)
        .map(|at| (at, at + 1, 1, false));
    let roads = across
        .chain((0..90).map(|at| (at, at + 10, 1, false)))
        .collect_vec();
    let grid = laid_out(sketch(&names, &roads));
    assert_eq!(faults(&grid), [""; 0]);
    for road in grid.roads.iter() {
        let ([x, y], [other_x, other_y]) =
            (grid.place(road.from).at.xy(), grid.place(road.to).at.xy());
        let (across, down) = ((x - other_x).abs(), (y - other_y).abs());
        assert!(
            across.min(down) < 0.5 * across.max(down),
            "{road:?} is slanted"
        );
    }
}

#[test]
fn a_road_bends_round_places_that_the_user_put_in_its_way() {
    let names = ["A", "B", "C", "D"].map(String::from);
    let mut row = sketch(
        &names,
        &[
            (0, 3, 9, false),
            (0, 1, 2, true),
            (1, 0, 3, true),
            (2, 2, 1, true),
        ],
    );
    for id in row.ids() {
        row.place_mut(id).at = Point::new(10.0 * id.0 as f64, 0.0);
    }
    assert_eq!(faults(&row), [""; 0]);
}

#[test]
fn two_far_places_stay_in_sight_and_a_click_takes_the_one_on_top() {
    let map = crate::format::parse(b"start: A\ngoal: B\nA B 1").unwrap();
    let mut sketch = MapSketch::try_from(map.draft().sketch).unwrap();
    let room = Rect::from_min_size(emath::Pos2::ZERO, emath::vec2(800.0, 600.0));
    let (first, second) = sketch.ids().collect_tuple().unwrap();
    sketch.place_mut(first).at = crate::map::Point::new(0.0, 0.0);
    for x in [400.0, 0.0] {
        sketch.place_mut(second).at = crate::map::Point::new(x, 0.0);
        let frame = super::MapFrame::for_drawing(&sketch, room);
        let at = frame.on_page(sketch.place(second).at);
        assert!(room.contains(at), "{at}");
        assert_eq!(frame.place_under(&sketch, at), Some(second));
    }
}
