use itertools::Itertools;
use strum::VariantArray;

use super::*;
use crate::format::{self, bundled};
use crate::puzzle::explanation::Picks;
use crate::puzzle::trace::Happening;
use crate::puzzle::{Algorithm, Heuristic, Request};
use crate::search::{Control, Limits};

fn story(puzzle: &str, algorithm: Algorithm) -> Story {
    let puzzle = bundled::named(puzzle).unwrap();
    let request = Request::new(
        algorithm,
        Some(Heuristic::best_to_watch(&puzzle.draft(), usize::MAX)),
        Limits::default(),
    );
    Story::record(puzzle, &request, 150, &Control::default()).unwrap()
}

/// A story of each algorithm that has steps, on a board and on a globe.
fn stories() -> impl Iterator<Item = Story> {
    let all = itertools::iproduct!(["lesson-3-more-haste", "globe-04-turns"], Algorithm::ALL);
    all.filter(|(puzzle, algorithm)| {
        algorithm.row().explanation.is_some()
            && algorithm.suits(bundled::named(puzzle).unwrap().kind())
    })
    .map(|(puzzle, &algorithm)| story(puzzle, algorithm))
}

#[test]
fn every_step_lights_the_pseudocode_and_has_a_sentence() {
    for mut story in stories() {
        for step in (0..story.trace.steps.len()).map(Some).chain([None]) {
            let lit = story.pseudocode(step).filter(|(_, is_lit)| *is_lit).count();
            let sentence = story.sentence(step);
            assert!(
                (1..=2).contains(&lit),
                "{sentence}\n{}",
                story.explanation.pseudocode
            );
            assert!(
                sentence.ends_with('.') && !sentence.contains("inf "),
                "{sentence}"
            );
        }
    }
}

#[test]
fn a_graph_search_takes_the_head_of_the_frontier_that_is_shown() {
    for mut story in
        stories().filter(|story| !story.is_tree_search() && story.trace.roots.len() == 1)
    {
        while let Some(choice) = story.next_choice() {
            story.seek(choice);
            assert_eq!(
                story.frontier().next(),
                Some(story.trace.steps[choice].node)
            );
            story.seek(choice + 1);
        }
        assert!(story.done > 10);
    }
}

#[test]
fn the_quiz_has_one_right_answer_and_a_reason_against_each_other() {
    for mut story in stories() {
        for stop in story.stops(Stride::Decision).into_iter().take(30) {
            story.seek(stop.done);
            let Some(choice) = story.next_choice() else {
                continue;
            };
            let right = story.trace.steps[choice].node;
            assert_ne!(
                story.status[right],
                NodeStatus::Unseen,
                "it must be there to click"
            );
            let nodes = 0..story.trace.nodes.len().min(right + 40);
            let accepted: Vec<_> = nodes
                .filter(|&node| story.why_not(node).is_none())
                .collect();
            assert_eq!(accepted, [right]);
        }
    }
}

#[test]
fn stepping_back_gives_what_stepping_on_gave() {
    for mut story in stories() {
        for &stride in Stride::VARIANTS {
            let stops = story.stops(stride);
            assert_eq!(stops.last().unwrap().done, story.trace.steps.len());
            let mut at = |stop: &Stop| {
                story.seek(stop.done);
                let frontier: Vec<_> = story.frontier().collect();
                (
                    story.status.clone(),
                    story.f.clone(),
                    story.limits.clone(),
                    story.last_expansion,
                    frontier,
                )
            };
            let onwards: Vec<_> = stops.iter().take(25).map(&mut at).collect();
            assert!(
                stops
                    .iter()
                    .take(25)
                    .rev()
                    .map(at)
                    .eq(onwards.into_iter().rev())
            );
        }
    }
}

#[test]
fn rbfs_forgets_a_subtree_keeps_its_value_and_comes_back() {
    let mut story = story("lesson-2-second-thoughts", Algorithm::Rbfs);
    assert_eq!(story.explanation.picks, Picks::BestChild);
    let steps = story.trace.steps.clone();
    let leaves_first_move = |step: &usize| {
        steps[*step].happening == Happening::BackUp
            && story.trace.nodes[steps[*step].node].depth == 1
    };
    let number = (0..steps.len()).find(leaves_first_move).unwrap();
    let node = steps[number].node;
    assert!(
        story
            .sentence(Some(number))
            .contains("the best f below it is now 5, past its limit of 4")
    );
    assert_eq!(
        (story.status[node], story.f[node]),
        (NodeStatus::Waiting, 5.0)
    );
    let mut children = story.trace.nodes[node].children.clone();
    assert!(children.all(|child| matches!(
        story.status[child],
        NodeStatus::Forgotten(_) | NodeStatus::ForgottenRepeat(_)
    )));

    // While the other branch is tried, the first is the alternative that sets its limit.
    let other = story.next_choice().unwrap();
    story.seek(other + 1);
    assert_eq!(
        (story.alternative(steps[other].node), steps[other].limit),
        (Some(node), Some(5.0))
    );
    assert!(
        steps[other..]
            .iter()
            .any(|step| step.node == node && step.happening == Happening::Expand { before: 1 })
    );
}

#[test]
fn a_reopening_is_a_stop_and_says_so() {
    let mut story = story("lesson-3-more-haste", Algorithm::WeightedAStar);
    let stops = story.stops(Stride::Decision);
    let reopenings = stops
        .iter()
        .filter(|stop| story.sentence(stop.step).starts_with("Reopens"));
    assert_eq!(reopenings.count(), 1);
}

#[test]
fn a_story_matches_a_trace_worked_out_on_paper() {
    // A* from the top left corner. Down and right both have f = 1 + 1, and down came first.
    let board = format::parse(b"A..\n...\n..*").unwrap();
    let mut story = Story::record(
        &board,
        &Request::of(Algorithm::AStar),
        9,
        &Control::default(),
    )
    .unwrap();
    let stops = story.stops(Stride::Decision);
    let told = |stop: &Stop| {
        let sentence = story.sentence(stop.step);
        story.seek(stop.done);
        let waiting = story
            .frontier()
            .map(|node| format!("{} f={}", story.name(node), story.f[node]));
        format!("{sentence} [{}]", waiting.format(", "))
    };
    let expected = [
        "Expands the start: to expand a node is to list every position that is one move on. [A:down f=2, A:right f=2]",
        "Expands A:down: its f of 2 was the lowest, and of those that tied on f and on h it had waited longest. [A:down A:right f=2, A:right f=2]",
        "Takes A:down A:right, which is a goal, and ends with a solution of 2 moves. No node is left with a lower f, so if h never guesses too high, none is shorter. [A:right f=2]",
    ];
    assert_eq!(stops[1..].iter().map(told).collect_vec(), expected);
}
