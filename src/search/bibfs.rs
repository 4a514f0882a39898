//! Bidirectional breadth-first search.

use super::support::fifo_queue::FifoQueue;
use super::support::reached::{Added, Reached, START, moves_through};
use super::support::trace::Event;
use super::{Monitor, Outcome, Reversible};

/// Breadth-first search from the start and from the goal, a whole layer of each in turn, until they meet.
/// It finds a shortest path. It is the search of Russell and Norvig's section 3.4.5, for moves of one cost.
///
/// There must be one goal, and every move must have a move that undoes it.
///
/// # Example
#[doc = include_str!("support/doc_example.md")]
/// let path = search::bibfs(&Walk, &mut Monitor::default())?;
/// assert_eq!(path.map(|path| path.len()), Some(3));
/// # Ok::<(), search::Halt>(())
/// ```
///
/// # Errors
/// The [`Halt`](super::Halt) that stopped it.
pub fn bibfs<P: Reversible + ?Sized>(problem: &P, monitor: &mut Monitor) -> Outcome<P::Move> {
    if problem.is_goal(&problem.start()) {
        return Ok(Some(Vec::new()));
    }
    // Side 0 searches from the start, and side 1 from the goal.
    let mut frontiers = [FifoQueue::new(), FifoQueue::new()];
    for frontier in &mut frontiers {
        frontier.push(START, None, monitor);
    }
    let mut reached = [
        Reached::new(problem.start(), monitor)?,
        Reached::new(problem.goal(), monitor)?,
    ];
    monitor.note_queue_size(2);
    let mut buffer = Vec::new();

    // Before each layer the two sides have no state in common, so no path is shorter than `length`.
    // The first meeting gives a path of just that length.
    for (length, near) in (1..u32::MAX).zip([0, 1].into_iter().cycle()) {
        let far = 1 - near;
        monitor.rule_out_below(f64::from(length));
        monitor.trace(|| Event::Side {
            from_goal: near == 1,
        });
        if frontiers[near].len() == 0 {
            break;
        }
        for _ in 0..frontiers[near].len() {
            let Some(node) = frontiers[near].pop(monitor)? else {
                break;
            };
            for child in reached[near].expand(problem, node, &mut buffer, monitor)? {
                if let Some(meeting) = reached[far].find(&child) {
                    monitor.note_queue_size(frontiers[0].len() + frontiers[1].len());
                    monitor.trace(|| Event::Goal(None));
                    let mut path = frontiers[near].path_to(node.id, &reached[near]);
                    path.extend(frontiers[far].path_to(meeting, &reached[far]).iter().rev());
                    if near == 1 {
                        path.reverse();
                    }
                    return moves_through(problem, &path);
                }
                if let Added::New(id) = reached[near].add(child, monitor)? {
                    frontiers[near].push(id, Some(node), monitor);
                }
            }
            monitor.note_queue_size(frontiers[0].len() + frontiers[1].len());
        }
    }
    Ok(None)
}

/// The algorithm as the window lists it. A word after `#` names the step that lights the line.
pub(crate) const PSEUDOCODE: &str = "\
one queue holds the start, one the goal #start
for each side in turn, a whole layer:
  node = take that side's oldest #expand
  for each child of node:
    if the other side has it: finish #goal
    if this side has it: skip #repeat
    add it to this side's queue #generate";
