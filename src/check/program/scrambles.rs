//! The globes that a program is tried on.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::trial::Case;
use crate::globe::{Arrangement, Globe, Place, Turn};
use crate::puzzle::{Move, Puzzle};
use crate::search::{Control, Halt};

/// How many globes are drawn at each depth, to choose from.
const DRAWS: usize = 40;

/// The globe that these moves solve.
fn solved_by(turns: &[Turn]) -> Arrangement {
    turns
        .iter()
        .rev()
        .fold(Arrangement::solved(), |tiles, turn| {
            tiles.after(turn.reversed())
        })
}

fn puzzle(tiles: Arrangement) -> Puzzle {
    Puzzle::unnamed(Globe::new(tiles))
}

/// A globe whose optimum is these moves. A single turn, or a part of an optimal solution, is that.
pub(super) fn case(moves: &[Move]) -> Case {
    let turns = moves
        .iter()
        .filter_map(|step| Turn::try_from(step.0).ok())
        .collect_vec();
    Case {
        puzzle: puzzle(solved_by(&turns)),
        solution: Some(moves.to_vec()),
    }
}

/// The sum of the tiles' own distances from home. Left undivided, it is the usual heuristic that overestimates.
fn distance_sum(tiles: &Arrangement) -> usize {
    let distance = |home: Place| {
        let layers = std::iter::successors(Some(vec![tiles.place_of(home)]), |layer| {
            Some(
                layer
                    .iter()
                    .flat_map(|place| Turn::ALL.map(|turn| place.after(turn)))
                    .unique()
                    .collect_vec(),
            )
        });
        layers.take_while(|layer| !layer.contains(&home)).count()
    };
    Place::all().map(distance).sum()
}

/// How far a search that follows that sum is led astray: the steps of the solution on which another turn looks better.
fn misleads(turns: &[Turn]) -> usize {
    let lure = |made: usize| {
        let here = solved_by(&turns[made..]);
        let others = Turn::ALL
            .into_iter()
            .filter(|&turn| turn != turns[made])
            .map(|turn| distance_sum(&here.after(turn)));
        distance_sum(&here.after(turns[made])).saturating_sub(others.min().unwrap_or(0))
    };
    (0..turns.len()).map(lure).sum()
}

/// Up to `count` different globes whose optimum is `depth`. The first is any, and the others are the most misleading.
pub(super) fn at_depth(
    depth: usize,
    count: usize,
    seed: u64,
    control: &Control,
) -> Result<Vec<Case>, Halt> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed ^ (depth as u64) << 48);
    let mut walk = || {
        let mut turns: Vec<Turn> = Vec::new();
        while turns.len() < depth {
            // Two turns of one ring would read the same backwards.
            turns.extend(Turn::ALL.choose(random).filter(|turn| {
                turns.last().is_none_or(|last| {
                    last.reversed() != **turn && (depth > 2 || last.ring != turn.ring)
                })
            }));
        }
        turns
    };
    let mut walks = std::iter::repeat_with(&mut walk)
        .take(DRAWS)
        .unique()
        .collect_vec();
    walks[1..].sort_by_cached_key(|turns| std::cmp::Reverse(misleads(turns)));
    let cases = walks
        .iter()
        .map(|turns| Case::of(puzzle(solved_by(turns)), control));
    cases
        .filter_ok(|case| case.depth() == depth)
        .take(count)
        .collect()
}
