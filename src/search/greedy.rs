//! Greedy best-first search.

use super::frontier::Frontier;
use super::problem::moves_through;
use super::store::{Added, Store};
use super::trace::{Scored, Tracer, Untraced};
use super::{Heuristic, Monitor, Outcome, Problem};

/// Greedy best-first graph search: it expands the state that looks nearest to a goal, however far it is
/// from the start. Its path may be far from the shortest.
///
/// # Errors
/// The [`Halt`](super::Halt) that stopped it.
pub fn greedy<P: Problem>(
    problem: &P,
    heuristic: &dyn Heuristic<P::State>,
    monitor: &mut Monitor,
) -> Outcome<P::Move> {
    traced(problem, heuristic, monitor, &mut Untraced)
}

pub(crate) fn traced<P: Problem>(
    problem: &P,
    heuristic: &dyn Heuristic<P::State>,
    monitor: &mut Monitor,
    tracer: &mut impl Tracer<P::State>,
) -> Outcome<P::Move> {
    let mut seen = Store::starting_with(problem.start(), monitor)?;
    let mut frontier = Frontier::new();
    let h = heuristic.estimate(&seen[0])?;
    // The first estimate is all that this search ever proves.
    monitor.rule_out_below(h);
    frontier.push(Scored { state: 0, g: 0, h, f: h }, 0, monitor)?;
    monitor.queue_is(frontier.len());
    let mut successors = Vec::new();

    while let Some(node) = frontier.pop(monitor) {
        if problem.is_goal(&seen[node.state]) {
            return moves_through(problem, &seen.path_to(node.state, |id| frontier.links[id].parent));
        }
        monitor.expand(problem, &seen[node.state], node.g, &mut successors)?;
        seen.expect(&successors);
        for (_, next) in successors.drain(..) {
            if let Added::New(id) = seen.add(next, monitor)? {
                let h = heuristic.estimate(&seen[id])?;
                frontier.push(Scored { state: id, g: node.g + 1, h, f: h }, node.state, monitor)?;
            }
        }
        monitor.queue_is(frontier.len());
        tracer.record(|| frontier.describe(&seen, node));
    }
    Ok(None)
}
