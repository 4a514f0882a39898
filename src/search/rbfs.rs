//! Recursive best-first search.
//!
//! ```text
//! RBFS(node, limit):
//!     if node is a goal: finish
//!     children = successors of node, each with f = max(g + h, node.f)     (1) inherit
//!     loop:
//!         best, alternative = the two children with the lowest f          (2) choose
//!         if best.f > limit: return best.f                                (3) back up
//!         best.f = RBFS(best, min(limit, alternative.f))                  (4) recurse
//! ```

use super::descent::{Descent, Level};
use super::trace::{Tracer, Untraced};
use super::{Heuristic, Monitor, Outcome, Problem};

/// Korf's recursive best-first search. It finds a shortest path if `heuristic` never overestimates,
/// in memory that grows only with the path's length. Ties go to the lower `h`.
///
/// It skips states on the current path and remembers no others, so on a graph with cycles and no
/// solution it takes far too long to end.
///
/// # Errors
/// The [`Halt`](super::Halt) that stopped it.
pub fn rbfs<P: Problem>(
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
    loop {
        // (2) Choose. A level is kept sorted, so its best child is its first.
        let level = stack.level();
        let f_of = |rank: usize| level.children.get(rank).map_or(f64::INFINITY, |child| child.f);
        let (best, alternative, limit) = (f_of(0), f_of(1), level.limit);

        // (3) Back up: forget this subtree, but let its root remember how good it looked.
        if best > limit {
            if stack.depth() == 0 {
                return Ok(None);
            }
            stack.ascend();
            stack.level().children[0].f = best;
            sort(stack.level());
            continue;
        }

        // (4) Recurse.
        monitor.rule_out_below(best);
        if problem.is_goal(&stack.level().children[0].state) {
            return Ok(Some(stack.path()));
        }
        stack.descend(limit.min(alternative), monitor)?;

        // (1) Inherit. A node expanded before has a backed-up value, and nothing below it is better than that.
        for child in &mut stack.level().children {
            child.f = child.f.max(best);
        }
        sort(stack.level());
        tracer.record(|| stack.describe());
    }
}

fn sort<P: Problem>(level: &mut Level<P>) {
    level.children.sort_by(|a, b| a.f.total_cmp(&b.f).then(a.h.total_cmp(&b.h)));
}
