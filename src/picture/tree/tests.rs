use itertools::iproduct;
use regex_lite::Regex;

use super::*;
use crate::explain::steps::{Stop, Stride};
use crate::format::bundled;
use crate::puzzle::{Algorithm, Heuristic, Request};
use crate::search::{Control, Limits};

/// The texts that a picture has on a node.
fn texts(picture: &TreePicture, node: usize) -> Vec<String> {
    let mut marks = Vec::new();
    if picture.strength(node) > 0.0 {
        picture.node(node, false, &mut marks);
    }
    let text = |mark| match mark {
        Mark::Text(text) => Some(text.text),
        _ => None,
    };
    marks.into_iter().filter_map(text).collect()
}

/// The f that a node shows, if it shows one.
fn drawn_f(picture: &TreePicture, node: usize) -> Option<f64> {
    let last = texts(picture, node).pop()?;
    last.strip_prefix("f ")
        .or(last.strip_prefix("g "))
        .or(last.strip_prefix("h "))
        .or(last.strip_prefix("depth "))?
        .replace('∞', "inf")
        .parse()
        .ok()
}

/// What a caption can claim. The group is the number that it states.
const CLAIMS: [&str; 8] = [
    r"(?:its [fg] of|waits with f =|inherits f =|keeps) (\d+)",
    r"the best f below it is now (\d+)",
    r"of (\d+) was the lowest",
    r"the next best was (\d+)",
    r"of (\d+) is the best among its siblings",
    r"until f passes (\d+), the f of the alternative",
    r"^Skips()",
    r"No node is left with a lower f()",
];

/// Whether the picture bears out claim number `claim`, which is about `node` and states `number`.
fn is_borne_out(claim: usize, number: f64, node: usize, picture: &TreePicture) -> bool {
    let RecordedSearch { trace, status, .. } = picture.recorded;
    let lowest = |is_meant: &dyn Fn(usize) -> bool| {
        let meant = (0..trace.nodes.len()).filter(|&other| other != node && is_meant(other));
        meant
            .filter_map(|other| drawn_f(picture, other))
            .fold(f64::INFINITY, f64::min)
    };
    let parent = |of: usize| trace.nodes[of].parent.map(|(parent, _)| parent);
    let is_below = |other| trace.ancestry(other).any(|above| above == node);
    // An expansion is drawn with its children, which were not there to choose from.
    let was_waiting = |other| status[other] == NodeStatus::Waiting && !is_below(other);
    match claim {
        0 => drawn_f(picture, node) == Some(number),
        1 => lowest(&is_below) == number,
        2 => lowest(&was_waiting) >= number,
        3 | 5 => lowest(&was_waiting) == number,
        4 => lowest(&|other| parent(other) == parent(node)) >= number,
        6 => drawn_f(picture, node).is_none(),
        _ => drawn_f(picture, node).is_none_or(|own| lowest(&was_waiting) >= own),
    }
}

#[test]
fn every_caption_agrees_with_what_is_drawn() {
    let claims = CLAIMS.map(|claim| Regex::new(claim).unwrap());
    let mut checked = [0; CLAIMS.len()];
    let puzzles = [
        "lesson-1-disc-and-wedge",
        "lesson-2-second-thoughts",
        "lesson-3-more-haste",
        "board-02-six-moves",
        "globe-03-turns",
    ];
    let heuristics = [
        Heuristic::Zero,
        Heuristic::Relaxed,
        Heuristic::Blockers,
        Heuristic::Tiles,
    ];
    for (name, &algorithm, heuristic) in iproduct!(puzzles, Algorithm::ALL, heuristics) {
        let request = Request::new(algorithm, Some(heuristic), Limits::default());
        let puzzle = bundled::named(name).unwrap();
        let Ok(mut recorded) = RecordedSearch::record(puzzle, &request, 30, &Control::default())
        else {
            continue;
        };
        let layers = layout(&recorded, recorded.trace.nodes.len());
        let frame = Frame {
            view: Rect::from_center_size(Pos2::ZERO, Vec2::splat(1e6)),
            centre: Pos2::ZERO,
            scale: READABLE,
        };
        for stop in [Stride::Event, Stride::Decision]
            .map(|stride| recorded.stops(stride))
            .concat()
        {
            let caption = recorded.sentence(stop.step);
            recorded.seek(stop.done);
            let place = &|node: usize| layers.places[node];
            let colours = &Colours::LIGHT;
            let picture = TreePicture {
                recorded: &recorded,
                sketch: &puzzle.draft().sketch,
                layers: &layers,
                place,
                step: stop.step,
                frame,
                colours,
            };
            for (claim, pattern) in claims.iter().enumerate() {
                if let (Some(step), Some(found)) = (stop.step, pattern.captures(&caption)) {
                    let (node, number) = (
                        recorded.trace.steps[step].node,
                        found[1].parse().unwrap_or(0.0),
                    );
                    assert!(
                        is_borne_out(claim, number, node, &picture),
                        "{name}, {request:?}, step {step}, claim {claim}: {caption}"
                    );
                    checked[claim] += 1;
                }
            }
        }
    }
    assert!(checked.iter().all(|&count| count >= 10), "{checked:?}");
}

/// Each text of some marks, with its rectangle.
fn written(marks: &[Mark]) -> Vec<(&str, Rect)> {
    let texts = marks.iter().filter_map(|mark| {
        if let Mark::Text(text) = mark {
            Some(text)
        } else {
            None
        }
    });
    texts
        .map(|text| {
            (
                text.text.as_str(),
                emath::Align2([text.align, emath::Align::Center]).anchor_size(
                    text.at,
                    vec2(
                        crate::picture::fonts::text_width(&text.text, text.size),
                        0.8 * text.size,
                    ),
                ),
            )
        })
        .collect()
}

#[test]
fn on_a_projector_the_current_family_is_whole_and_no_words_overlap() {
    // The room that one of two trees gets on a 1280 × 720 screen in Present mode.
    let view = Rect::from_min_size(Pos2::ZERO, vec2(390.0, 170.0));
    let puzzles = [
        "map-1-romania",
        "map-4-reopening",
        "lesson-2-second-thoughts",
        "board-02-six-moves",
        "globe-04-turns",
    ];
    for (name, algorithm) in iproduct!(
        puzzles,
        [
            Algorithm::Bfs,
            Algorithm::AStar,
            Algorithm::IdaStar,
            Algorithm::Rbfs
        ]
    ) {
        let puzzle = bundled::named(name).unwrap();
        let request = Request::new(
            algorithm,
            name.starts_with("globe").then_some(Heuristic::Tiles),
            Limits::default(),
        );
        let recorded =
            &mut RecordedSearch::record(puzzle, &request, 14, &Control::default()).unwrap();
        let layers = &layout(recorded, recorded.trace.nodes.len());
        for Stop { step, done } in recorded.stops(Stride::Decision) {
            recorded.seek(done);
            let layers = &aligned(recorded, layers, step, view).unwrap_or(layers.clone());
            let frame = frame(recorded, layers, step, view, Some(Pos2::ZERO));
            let picture = TreePicture {
                recorded,
                layers,
                sketch: &puzzle.draft().sketch,
                place: &|node| layers.places[node],
                step,
                frame,
                colours: &Colours::LIGHT,
            };
            let current = recorded.node_of(step);
            for node in recorded.trace.nodes[current]
                .children
                .clone()
                .chain([current])
                .filter(|&node| {
                    matches!(
                        recorded.status[node],
                        NodeStatus::Waiting | NodeStatus::Expanded
                    )
                })
            {
                assert!(
                    view.contains_rect(picture.node_rect(node))
                        && !texts(&picture, node).is_empty(),
                    "{name}, {algorithm}, {step:?}: {node}"
                );
            }
            let mut marks = Vec::new();
            picture.draw(&mut marks);
            let covered = itertools::Itertools::array_combinations(written(&marks).into_iter())
                .find(|[one, other]| one.1.intersects(other.1));
            assert_eq!(covered, None, "{name}, {algorithm}, {step:?}");
        }
    }
}

#[test]
fn small_or_close_costs_do_not_look_alike() {
    let shown = [0.01, 0.04, 1.21, 1.24, 5.0 / 12.0, 17.0 / 12.0].map(super::glyph::brief);
    assert_eq!(shown, ["0.01", "0.04", "1.21", "1.24", "0.42", "1.4"]);
}
