//! Right and wrong paths, printed in generated styles among generated noise.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Verdict;
use super::tests::judged;
use crate::format::{Naming, bundled};
use crate::puzzle::{Kind, Move, new_monitor};
use crate::search::{Control, Limits};

const NOISE: [&str; 12] = [
    "Total steps explored: #",
    "Nodes expanded: #",
    "Max queue size = #",
    "Time: 0.# s",
    "Reading the puzzle...",
    "----------",
    "Iteration # finished",
    "Depth limit reached #",
    "Goal found!",
    "",
    "Memory used: # KB",
    "Running search number #",
];

fn pick<T: Copy>(random: &mut ChaCha8Rng, choices: &[T]) -> T {
    *choices.choose(random).unwrap()
}

fn printed(moves: &[Move], kind: Kind, random: &mut ChaCha8Rng) -> String {
    let (subjects, actions): (&[&str], &[&str]) = match kind {
        Kind::Globe => (&["lon0", "lon90", "eq"], &["+", "-"]),
        _ => (&["A", "B"], &["up", "down", "left", "right"]),
    };
    let (own_subjects, own_actions): (&[&str], &[&str]) = match kind {
        Kind::Globe => (
            pick(
                random,
                &[
                    subjects,
                    &["0/180", "90/270", "equator"],
                    &["long_0", "long_90", "Equator"],
                ],
            ),
            pick(
                random,
                &[
                    &["inc", "dec"][..],
                    &["Increment", "Decrement"],
                    &["plus", "minus"],
                ],
            ),
        ),
        _ => (
            pick(
                random,
                &[subjects, &["red", "green"], &["token A", "token B"]],
            ),
            pick(
                random,
                &[
                    actions,
                    &["north", "south", "west", "east"],
                    &["↑", "↓", "←", "→"],
                ],
            ),
        ),
    };
    let form = pick(
        random,
        &[
            "$1 $2",
            "$2 $1",
            "$1_$2",
            "($1, $2)",
            "('$2', '$1')",
            "$1: $2",
        ],
    );
    let words = moves.iter().map(|step| {
        let code = step.to_string();
        let subject = subjects
            .iter()
            .position(|subject| code.starts_with(subject))
            .unwrap();
        let action = actions
            .iter()
            .position(|action| code.ends_with(action))
            .unwrap();
        form.replace("$1", own_subjects[subject])
            .replace("$2", own_actions[action])
    });
    let words = words.collect_vec();
    let label = pick(random, &["Path:", "Solution:", "Moves =", "Final path:"]);
    let path = match random.random_range(0..6) {
        0 => format!("{label} {}", words.join(", ")),
        1 => format!("{label} [{}]", words.join(", ")),
        2 => format!("{label} {}", words.join(" -> ")),
        3 => format!("{label}\n{}", words.join("\n")),
        4 => (1..)
            .zip(&words)
            .map(|(number, word)| format!("Step {number}: {word}"))
            .join("\n"),
        _ => (1..)
            .zip(&words)
            .map(|(number, word)| format!("{number}. {word}"))
            .join("\n"),
    };
    let mut noise = || {
        (0..random.random_range(0..4))
            .map(|_| pick(random, &NOISE).replace('#', &random.random_range(1..999).to_string()))
            .join("\n")
    };
    format!("{}\n{path}\n{}\n", noise(), noise())
}

#[test]
fn a_right_path_is_never_wrong_and_a_wrong_one_is_never_accepted() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let mut unread = Vec::new();
    for name in [
        "globe-02-turns",
        "globe-04-turns",
        "board-02-six-moves",
        "lesson-2-second-thoughts",
    ] {
        let puzzle = bundled::named(name).unwrap();
        let right = puzzle
            .shortest(&mut new_monitor(Limits::default(), &Control::default()))
            .unwrap()
            .unwrap();
        for _ in 0..100 {
            let mut moves = right.clone();
            if random.random_bool(0.5) {
                moves[random.random_range(0..right.len())] = pick(random, &puzzle.moves());
            }
            let text = printed(&moves, puzzle.kind(), random);
            match judged(&text, puzzle, Naming::Letters).verdict {
                Verdict::Unreadable => unread.push(text),
                verdict => assert_eq!(
                    verdict,
                    if puzzle.is_solved_by(&moves) {
                        Verdict::Optimal
                    } else {
                        Verdict::Wrong
                    },
                    "{text}"
                ),
            }
        }
    }
    assert!(unread.len() <= 400 / 20, "{}: {unread:#?}", unread.len());
}
