//! Bidirectional breadth-first search.

use super::bfs::describe;
use super::flood::Flood;
use super::problem::moves_through;
use super::trace::{Expansion, Tracer, Untraced};
use super::{Monitor, Outcome, Reversible};

/// Breadth-first search from the start and from the goal, a whole layer of each in turn, until they meet.
/// It finds a shortest path.
///
/// # Errors
/// The [`Halt`](super::Halt) that stopped it.
pub fn bibfs<P: Reversible>(problem: &P, monitor: &mut Monitor) -> Outcome<P::Move> {
    traced(problem, monitor, &mut Untraced)
}

pub(crate) fn traced<P: Reversible>(
    problem: &P,
    monitor: &mut Monitor,
    tracer: &mut impl Tracer<P::State>,
) -> Outcome<P::Move> {
    if problem.is_goal(&problem.start()) {
        return Ok(Some(Vec::new()));
    }
    let mut forward = Flood::from(problem.start(), monitor)?;
    let mut backward = Flood::from(problem.goal(), monitor)?;
    monitor.queue_is(2);
    let mut successors = Vec::new();

    // Before each layer the two sides have no state in common, so no path is shorter than `length`.
    // The first meeting gives a path of just that length.
    let mut length = 0_u32;
    loop {
        length += 1;
        monitor.rule_out_below(f64::from(length));
        let from_start = length % 2 == 1;
        let (near, far) = if from_start { (&mut forward, &backward) } else { (&mut backward, &forward) };
        if near.queue().is_empty() {
            return Ok(None);
        }
        for _ in near.queue() {
            let Some((id, depth)) = near.pop(monitor)? else { break };
            monitor.expand(problem, &near.seen[id], depth, &mut successors)?;
            near.seen.expect(&successors);
            far.seen.expect(&successors);
            let mut meeting = None;
            for (_, next) in successors.drain(..) {
                meeting = far.seen.find(&next);
                if meeting.is_some() {
                    break;
                }
                near.push(next, monitor)?;
            }
            let queue = near.queue().len() + far.queue().len();
            monitor.queue_is(queue);
            tracer.record(|| Expansion { queue, ..describe(near, id, depth) });
            if let Some(meeting) = meeting {
                let mut path = near.path_to(id);
                path.extend(far.path_to(meeting).into_iter().rev());
                if !from_start {
                    path.reverse();
                }
                return moves_through(problem, &path);
            }
        }
    }
}
