//! A*.

use super::frontier::Frontier;
use super::problem::moves_through;
use super::store::{Added, Store};
use super::trace::{Scored, Tracer, Untraced};
use super::{Heuristic, Monitor, Outcome, Problem};

/// A* graph search. It finds a shortest path if `heuristic` never overestimates.
///
/// It expands the state with the lowest `f = g + h`; ties go to the lower `h`, then to the state that has
/// waited longest. It tests for the goal when a state is chosen, and reopens a state when it finds a
/// shorter way to it, which only an inconsistent heuristic makes necessary.
///
/// # Errors
/// The [`Halt`](super::Halt) that stopped it.
pub fn astar<P: Problem>(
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
    frontier.push(Scored { state: 0, g: 0, h, f: h }, 0, monitor)?;
    monitor.queue_is(frontier.len());
    let mut successors = Vec::new();

    while let Some(node) = frontier.pop(monitor) {
        monitor.rule_out_below(node.f);
        if problem.is_goal(&seen[node.state]) {
            return moves_through(problem, &seen.path_to(node.state, |id| frontier.links[id].parent));
        }
        monitor.expand(problem, &seen[node.state], node.g, &mut successors)?;
        seen.expect(&successors);
        let g = node.g + 1;
        for (_, next) in successors.drain(..) {
            let id = match seen.add(next, monitor)? {
                Added::New(id) => id,
                Added::Known(id) if g < frontier.links[id].g() => id,
                Added::Known(_) => continue,
            };
            let h = heuristic.estimate(&seen[id])?;
            frontier.push(Scored { state: id, g, h, f: f64::from(g) + h }, node.state, monitor)?;
        }
        monitor.queue_is(frontier.len());
        tracer.record(|| frontier.describe(&seen, node));
    }
    Ok(None)
}
