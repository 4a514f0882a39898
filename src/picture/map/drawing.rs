//! The marks of a map: its roads and places, a route or a search on them, and the faults of its
//! estimates.

use ecolor::Color32;
use emath::{Pos2, vec2};
use hashbrown::HashMap;
use itertools::Itertools;

use super::frame::{MapFrame, SMALLEST_TEXT};
use super::geometry::point_along;
use super::plan::{ARROWHEAD, Plan, cost_in_words, role_in_words};
use super::routes::CORNER;
use crate::explain::steps::{NodeStatus, SearchOnMap};
use crate::map::estimates::EstimateFaults;
use crate::map::{MapSketch, PlaceId};
use crate::picture::colours::ink_on;
use crate::picture::{Colours, Mark, Pen, Scene};
use crate::search::Cost;

/// The place that a scene's route has reached after so many moves.
pub(super) fn here(sketch: &MapSketch, scene: &Scene, moves: usize) -> Option<PlaceId> {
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
    let (text, plan) = (frame.text, Plan::of(sketch, frame));
    let is_shown =
        |&road: &usize| frame.shows(sketch, sketch.roads[road].from, sketch.roads[road].to);
    let roads = (0..sketch.roads.len()).filter(is_shown).collect_vec();
    let pen = Pen::new(
        (text / 9.0).max(0.4),
        colours.quiet.lerp_to_gamma(colours.floor, 0.45),
    );
    marks.extend(roads.iter().map(|&road| Mark::Line(plan.line(road), pen)));
    draw_ways(sketch, scene, &plan, &roads, text, colours, marks);
    for &road in &roads {
        if sketch.roads[road].one_way {
            let (tip, direction) = point_along(&plan.line(road), 1.0);
            marks.push(Mark::arrowhead(
                tip,
                direction * ARROWHEAD * text,
                colours.quiet,
            ));
        }
    }
    let label = |at, words: &str, ink| {
        if plan.has_free_labels() {
            vec![Mark::label(at, plan.label_size(), words, ink)]
        } else {
            frame.tag(at, words, ink, colours.floor)
        }
    };
    let has_words = text >= SMALLEST_TEXT;
    for &road in roads.iter().filter(|_| has_words) {
        marks.extend(label(
            plan.cost_at(road),
            &cost_in_words(sketch, road),
            colours.text,
        ));
    }
    let has_estimates = frame.is_for_drawing
        || scene.search.is_none()
            && sketch
                .places
                .iter()
                .any(|place| place.estimate > Cost::ZERO);
    for id in sketch.ids().filter(|&id| frame.shows(sketch, id, id)) {
        draw_place(
            sketch,
            id,
            has_estimates,
            scene.search,
            frame,
            colours,
            marks,
        );
        let is_meeting = scene
            .search
            .is_some_and(|search| search.meeting == Some(id));
        let roles = [
            if is_meeting { "they meet" } else { "" },
            role_in_words(sketch, id),
        ];
        let roles = roles.iter().filter(|role| !role.is_empty()).join(", ");
        if has_words && !roles.is_empty() {
            marks.extend(label(plan.role_at(id), &roles, colours.good));
        }
    }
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

/// Highlights the roads in a search's tree, on the route so far, and in a hint.
fn draw_ways(
    sketch: &MapSketch,
    scene: &Scene,
    plan: &Plan,
    roads: &[usize],
    text: f32,
    colours: &Colours,
    marks: &mut Vec<Mark>,
) {
    let shown = if scene.whole_trail {
        scene.route.moves().len()
    } else {
        scene.made()
    };
    let travelled = (0..=shown)
        .filter_map(|moves| here(sketch, scene, moves))
        .collect_vec();
    if scene.search.is_none() && scene.hint.is_none() && travelled.len() < 2 {
        return;
    }
    // Of several roads between two places, a search takes the cheapest.
    let mut cheapest = HashMap::new();
    for &road in roads {
        for way in sketch.roads[road].ways() {
            let known = cheapest.entry(way).or_insert(road);
            if sketch.roads[road].cost < sketch.roads[*known].cost {
                *known = road;
            }
        }
    }
    let line = |from, to| Some(plan.line(*cheapest.get(&(from, to))?));
    let stroke = |from, to, width: f32, colour| {
        Some(Mark::Line(line(from, to)?, Pen::new(width * text, colour)))
    };
    if let Some(search) = scene.search {
        for (&place, visit) in search.visits.iter().sorted_by_key(|(id, _)| **id) {
            let Some(parent) = visit.from else { continue };
            let (from, to) = if visit.from_goal {
                (place, parent)
            } else {
                (parent, place)
            };
            marks.extend(stroke(
                from,
                to,
                0.25,
                side_colour(visit.from_goal, colours),
            ));
        }
        for line in search
            .replaced
            .iter()
            .filter_map(|&(from, to)| line(from, to))
        {
            marks.extend(cross(point_along(&line, 0.8).0, text, colours));
        }
    }
    let route = scene.search.map_or(&travelled, |search| &search.solution);
    for (&from, &to) in route.iter().tuple_windows() {
        marks.extend(stroke(from, to, 0.38, colours.good));
    }
    let hinted = scene.hint.and_then(|step| {
        sketch
            .ids()
            .find(|&id| *sketch.place(id).name == *step.to_string())
    });
    if let Some((from, to)) = here(sketch, scene, scene.made()).zip(hinted) {
        marks.extend(stroke(from, to, 0.38, colours.warning));
    }
}

/// Writes beside each estimate that is too high, and each road that breaks consistency, the numbers
/// that show it.
pub(crate) fn faults(
    sketch: &MapSketch,
    faults: &EstimateFaults,
    frame: MapFrame,
    colours: &Colours,
) -> Vec<Mark> {
    let plan = Plan::of(sketch, frame);
    let estimate = |id| sketch.place(id).estimate.short();
    let too_high = faults
        .too_high
        .iter()
        .filter(|&&(id, _)| frame.shows(sketch, id, id));
    let too_high = too_high.map(|&(id, cost)| {
        (
            frame.estimate_at(sketch, id) + vec2(0.0, 0.35 * frame.text),
            format!("too high: {} > {}", estimate(id), cost.short()),
        )
    });
    let inconsistent = faults
        .inconsistent
        .iter()
        .filter(|&&(_, from, to)| frame.shows(sketch, from, to))
        .map(|&(road, from, to)| {
            (
                plan.cost_at(road),
                format!(
                    "inconsistent: {} > {} + {}",
                    estimate(from),
                    cost_in_words(sketch, road),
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

fn side_colour(from_goal: bool, colours: &Colours) -> Color32 {
    if from_goal {
        colours.bad.lerp_to_gamma(colours.accent, 0.4)
    } else {
        colours.accent
    }
}

fn cross(at: Pos2, text: f32, colours: &Colours) -> [Mark; 2] {
    [vec2(0.5, 0.5), vec2(0.5, -0.5)].map(|arm| {
        Mark::Line(
            vec![at - arm * text, at + arm * text],
            Pen::new(text / 5.0, colours.bad),
        )
    })
}

/// Draws a place. A waiting place has a thick edge, an expanded place is filled, and the current
/// place has a ring.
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
            Some((NodeStatus::CutOff, _)) => (colours.floor, Pen::new(text / 12.0, colours.bad)),
            _ => (colours.control, Pen::new(text / 14.0, colours.quiet)),
        };
    marks.push(Mark::Box(rect, CORNER * text, fill, edge));
    if search.is_some_and(|search| search.current == Some(id)) {
        marks.push(Mark::outline(
            rect.expand(0.3 * text),
            1.15 * text,
            Pen::new(text / 7.0, colours.text),
        ));
    }
    if text >= SMALLEST_TEXT {
        let value = visit.map(|visit| visit.sum.clone()).or_else(|| {
            has_estimates.then(|| format!("h = {}", sketch.place(id).estimate.short()))
        });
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
}
