//! Breadth-first search.

use std::hash::Hash;

use super::flood::Flood;
use super::problem::moves_through;
use super::store::Id;
use super::trace::{Expansion, FRONTIER_SHOWN, Scored, Tracer, Untraced};
use super::{Monitor, Outcome, Problem};

/// Breadth-first graph search. It finds a shortest path, and tests for the goal when a state is generated.
///
/// # Errors
/// The [`Halt`](super::Halt) that stopped it.
pub fn bfs<P: Problem>(problem: &P, monitor: &mut Monitor) -> Outcome<P::Move> {
    traced(problem, monitor, &mut Untraced)
}

pub(crate) fn traced<P: Problem>(
    problem: &P,
    monitor: &mut Monitor,
    tracer: &mut impl Tracer<P::State>,
) -> Outcome<P::Move> {
    if problem.is_goal(&problem.start()) {
        return Ok(Some(Vec::new()));
    }
    let mut flood = Flood::from(problem.start(), monitor)?;
    monitor.queue_is(1);
    let mut successors = Vec::new();

    while let Some((id, depth)) = flood.pop(monitor)? {
        monitor.rule_out_below(f64::from(depth + 1));
        monitor.expand(problem, &flood.seen[id], depth, &mut successors)?;
        flood.seen.expect(&successors);
        let mut goal = None;
        for (_, next) in successors.drain(..) {
            if problem.is_goal(&next) {
                goal = Some(next);
                break;
            }
            flood.push(next, monitor)?;
        }
        monitor.queue_is(flood.queue().len());
        tracer.record(|| describe(&flood, id, depth));
        if let Some(goal) = goal {
            let mut path = flood.path_to(id);
            path.push(&goal);
            return moves_through(problem, &path);
        }
    }
    Ok(None)
}

pub(super) fn describe<State: Eq + Hash>(flood: &Flood<State>, id: Id, depth: u32) -> Expansion<'_, State> {
    let waiting = flood.queue().take(FRONTIER_SHOWN);
    Expansion {
        node: Scored::blind(&flood.seen[id], depth),
        parent: flood.parent(id).map(|parent| &flood.seen[parent]),
        frontier: waiting.map(|id| Scored::blind(&flood.seen[id], flood.depth_of_waiting(id))).collect(),
        queue: flood.queue().len(),
    }
}
