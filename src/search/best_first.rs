//! Best-first search, after Russell and Norvig's figure 3.7. Its variants differ only in their `f`.

use super::problem::estimate;
use super::support::priority_queue::PriorityQueue;
use super::support::reached::{Added, Reached, START};
use super::support::trace::{Id, Node};
use super::{Heuristic, Monitor, Outcome, Problem};

/// An evaluation function: `f` is `g` and `h`, each times its weight.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub(super) g: f64,
    pub(super) h: f64,
}

/// Expands the node with the lowest `f`, again and again, until that node is a goal.
/// Ties go to the lower `h`, and then to the node that has waited longest.
pub(super) fn best_first<P: Problem>(
    problem: &P,
    heuristic: &dyn Heuristic<P::State>,
    weights: Weights,
    monitor: &mut Monitor,
) -> Outcome<P::Move> {
    let mut reached = Reached::new(problem.start(), monitor)?;
    let mut frontier = PriorityQueue::new();
    let h = estimate(heuristic, &reached[START])?;
    frontier.push(weights.node(START, 0, h), START, monitor)?;
    monitor.note_queue_size(frontier.len());
    let mut buffer = Vec::new();

    while let Some(node) = frontier.pop(monitor) {
        monitor.rule_out_below(weights.lower_bound(node));
        if problem.is_goal(&reached[node.id]) {
            return frontier.solution(problem, &reached, node, monitor);
        }
        for child in reached.expand(problem, node, &mut buffer, monitor)? {
            let g = node.g + 1;
            let id = match reached.add(child, monitor)? {
                Added::New(id) => id,
                // A shorter way to a known state gives it a lower `f`, unless `f` ignores `g`.
                Added::Known(id) if weights.g > 0.0 && g < frontier.g_of(id) => id,
                Added::Known(_) => continue,
            };
            let h = estimate(heuristic, &reached[id])?;
            frontier.push(weights.node(id, g, h), node.id, monitor)?;
        }
        monitor.note_queue_size(frontier.len());
    }
    Ok(None)
}

impl Weights {
    fn node(self, id: Id, g: u32, h: f64) -> Node {
        let f = self.g * f64::from(g) + self.h * h;
        Node { id, g, h, f }
    }

    /// The length below which there is no solution, given that `node` is the best of the frontier.
    fn lower_bound(self, node: Node) -> f64 {
        if node.id == START {
            node.h
        } else if self.g == 0.0 {
            // A search that ignores `g` proves no more than the estimate of its start.
            0.0
        } else {
            // Some node of a shortest path is waiting, with an `f` of at most the greater weight times that length.
            // The margin keeps a rounding error from adding a whole move.
            let weight = self.g.max(self.h);
            if weight == 1.0 {
                node.f
            } else {
                node.f / weight - 1e-9
            }
        }
    }
}

/// The algorithm as the window lists it. A word after `#` names the step that lights the line.
pub(crate) const PSEUDOCODE: &str = "\
frontier = a queue of the start #start
while the frontier is not empty:
  node = take the one with lowest f #expand
  if node is a goal: finish #goal
  for each child of node:
    if it is new: add it #generate #dead-end
    if this way is shorter: add it again #reopen
    otherwise: skip it #repeat";
