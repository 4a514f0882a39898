//! Iterative-deepening A*.

use super::descent::Descent;
use super::trace::{Tracer, Untraced};
use super::{Heuristic, Monitor, Outcome, Problem};

/// Iterative-deepening A*: depth-first searches that cut off where `g + h` passes a bound, each with the
/// lowest bound that lets it go further than the last. It finds a shortest path if `heuristic` never
/// overestimates, in memory that grows only with the path's length.
///
/// It skips states on the current path and remembers no others, so on a graph with cycles and no
/// solution it takes far too long to end.
///
/// # Errors
/// The [`Halt`](super::Halt) that stopped it.
pub fn idastar<P: Problem>(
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
    let mut stack = Descent::new(problem, heuristic, monitor)?;
    let mut bound = stack.level().children[0].f;

    while bound.is_finite() {
        monitor.rule_out_below(bound);
        let mut next_bound = f64::INFINITY;
        loop {
            match stack.level().children.first() {
                Some(node) if node.f > bound => {
                    next_bound = next_bound.min(node.f);
                    stack.discard();
                }
                Some(node) if problem.is_goal(&node.state) => return Ok(Some(stack.path())),
                Some(_) => {
                    stack.descend(bound, monitor)?;
                    tracer.record(|| stack.describe());
                }
                None => {
                    stack.ascend();
                    if stack.depth() == 0 {
                        break;
                    }
                    stack.discard();
                }
            }
        }
        bound = next_bound;
    }
    Ok(None)
}
