//! Breadth-first search.

use super::support::batch::Batch;
use super::support::fifo_queue::FifoQueue;
use super::support::reached::{Added, Reached, START};
use super::{Monitor, Outcome, Problem};

/// Breadth-first graph search, after Russell and Norvig's figure 3.9. It finds a path of the fewest
/// moves, which is the cheapest only if all moves cost the same.
///
/// The search tests for the goal when a state is generated, since no later path has fewer moves. It
/// keeps every state that it reaches, so all the states within the solution's length must fit in
/// memory. In a large search, it asks for the successors of a few states ahead of their turn.
///
/// # Example
#[doc = include_str!("support/doc_example.md")]
/// let path = search::bfs(&Walk, &mut Monitor::default())?;
/// assert_eq!(path, Some(vec![1, 3, 3]));
/// # Ok::<(), search::Halt>(())
/// ```
///
/// # Errors
/// The [`Halt`](super::Halt) that stopped it.
pub fn bfs<P: Problem>(problem: &P, monitor: &mut Monitor) -> Outcome<P::Move> {
    if problem.is_goal(&problem.start()) {
        return Ok(Some(Vec::new()));
    }
    let mut reached = Reached::new(problem.start(), monitor)?;
    let mut frontier = FifoQueue::new();
    frontier.push(START, None, monitor);
    let (mut batch, mut children) = (Batch::new(), Vec::new());

    while let Some(parent) = frontier.pop(monitor)? {
        monitor.rule_out_below(f64::from(parent.depth + 1));
        // An ordinary expansion. `Batch` prepares the next few early, to hide waits for memory.
        batch.expand(problem, &reached, parent, &mut children, monitor)?;
        for (_, child) in children.drain(..) {
            if problem.is_goal(&child) {
                return frontier.solution(problem, &reached, parent, &child, monitor);
            }
            if let Added::New(id) = reached.add(child, monitor)? {
                frontier.push(id, Some(parent), monitor);
            }
        }
        monitor.note_queue_size(frontier.len());
    }
    Ok(None)
}

/// The algorithm as the window lists it. A word after `#` names the step at which the line is
/// highlighted.
pub(crate) const PSEUDOCODE: &str = "\
frontier = a queue of the start #start
while the frontier is not empty:
  node = take the oldest #expand
  for each child of node:
    if it is a goal: finish #goal
    if it was reached before: skip #repeat
    add it to the frontier #generate";
