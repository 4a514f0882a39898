//! The tuned solver for boards with few enough positions to give each a bit, such as two tokens on 128 × 128.
//!
//! It is A* in which a packed state is its own place in the bitmap, so nothing is hashed. The relaxed heuristic
//! is consistent and whole, so the queue is a list for each value of `f`, and a state is expanded only once.

use super::space::{Narrow, SlideProblem};
use super::{Relaxed, Slide};
use crate::search::store::{Id, List};
use crate::search::{Monitor, Outcome, Problem, moves_through};

/// The bitmap then takes 32 MiB, of which only the pages that are touched cost anything.
pub(super) const MOST_BITS: u32 = 28;

#[derive(Clone, Copy)]
struct Node {
    state: u32,
    /// Its place among the expanded nodes. The start is its own parent.
    parent: Id,
}

/// `bits` is the size of a packed state.
pub(super) fn solve(
    problem: &SlideProblem<Narrow>,
    bits: u32,
    relaxed: &Relaxed,
    monitor: &mut Monitor,
) -> Outcome<Slide> {
    let mut closed = monitor.zeroed::<u64>((1_usize << bits).div_ceil(64))?;
    let closed = &mut *closed;
    let estimate = |state: &Narrow| relaxed.moves(&problem.tokens(state));
    let Some(mut f) = estimate(&problem.start()) else { return Ok(None) };
    // A move raises `f` by 0, 1 or 2.
    let mut waiting = [vec![Node { state: problem.start() as u32, parent: 0 }], Vec::new(), Vec::new()];
    let (mut expanded, mut successors, mut booked) = (List::<Node>::new(), Vec::new(), 0);

    while waiting.iter().any(|list| !list.is_empty()) {
        monitor.rule_out_below(f64::from(f));
        // The latest first, which heads for the goal.
        while let Some(node) = waiting[0].pop() {
            let (state, word, bit) =
                (Narrow::from(node.state), node.state as usize / 64, 1 << (node.state % 64));
            if closed[word] & bit != 0 {
                continue;
            }
            closed[word] |= bit;
            let (id, h) = (expanded.len(), estimate(&state).unwrap_or(0));
            expanded.push(node, monitor)?;
            if h == 0 && problem.is_goal(&state) {
                let ids = std::iter::successors(Some(id), |&id| (id != 0).then(|| expanded[id].parent));
                let path: Vec<Narrow> = ids.map(|id| expanded[id].state.into()).collect();
                return moves_through(problem, &path.iter().rev().collect::<Vec<_>>());
            }
            monitor.expand(problem, &state, f - h, &mut successors)?;
            for &(_, next) in &successors {
                if closed[next as usize / 64] >> (next % 64) & 1 == 0
                    && let Some(next_h) = estimate(&next)
                {
                    waiting[(1 + next_h - h) as usize].push(Node { state: next as u32, parent: id });
                }
            }
            let room: usize = waiting.iter().map(Vec::capacity).sum();
            if room > booked {
                monitor.claim((room - std::mem::replace(&mut booked, room)) * size_of::<Node>())?;
            }
            monitor.queue_is(waiting.iter().map(Vec::len).sum());
        }
        waiting.rotate_left(1);
        f += 1;
    }
    Ok(None)
}
