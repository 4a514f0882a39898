use itertools::iproduct;
use regex_lite::Regex;

use super::*;
use crate::explain::steps::Stride;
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
    last.strip_prefix('f')
        .or(last.strip_prefix("g "))?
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
    let Story { trace, status, .. } = picture.story;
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
        let Ok(mut story) = Story::record(puzzle, &request, 30, &Control::default()) else {
            continue;
        };
        let layers = layout(&story, story.trace.nodes.len());
        let frame = Frame {
            view: Rect::from_center_size(Pos2::ZERO, Vec2::splat(1e6)),
            centre: Pos2::ZERO,
            scale: READABLE,
        };
        for stop in [Stride::Event, Stride::Decision]
            .map(|stride| story.stops(stride))
            .concat()
        {
            let caption = story.sentence(stop.step);
            story.seek(stop.done);
            let place = &|node: usize| layers.places[node];
            let colours = &Colours::LIGHT;
            let picture = TreePicture {
                story: &story,
                layers: &layers,
                place,
                step: stop.step,
                frame,
                colours,
            };
            for (claim, pattern) in claims.iter().enumerate() {
                if let (Some(step), Some(found)) = (stop.step, pattern.captures(&caption)) {
                    let (node, number) = (
                        story.trace.steps[step].node,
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
