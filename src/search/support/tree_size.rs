//! Tells that a tree search would take too long, in far less time than the search would take.

use super::reached::{Added, Reached};
use crate::search::problem::estimate;
use crate::search::{Halt, Heuristic, Monitor, Problem};

/// Whether IDA* and RBFS are sure to make more than `most` expansions, on a problem whose moves all
/// cost 1 and whose cheapest solution has `optimum` of them.
///
/// Both searches must expand the end of every path along which `f` stays below the optimum. One
/// breadth-first search counts the shortest of those paths, by adding up the paths into each state.
pub(crate) fn must_expand_more_than<P: Problem>(
    most: u64,
    problem: &P,
    heuristic: &dyn Heuristic<P::State>,
    optimum: u32,
    monitor: &mut Monitor,
) -> Result<bool, Halt> {
    let mut reached = Reached::new(problem.start(), monitor)?;
    let mut paths_to = vec![1_u64];
    let mut expansions = 0_u64;
    let mut layer = 0..1;
    let mut children = Vec::new();
    for depth in 0..optimum {
        for id in layer.clone() {
            if estimate(heuristic, &reached[id])? >= f64::from(optimum - depth) {
                continue;
            }
            let paths = paths_to[id as usize];
            expansions += paths;
            if expansions > most {
                return Ok(true);
            }
            monitor.expand(problem, &reached[id], depth, &mut children)?;
            for (_, child) in children.drain(..) {
                match reached.insert(child, monitor)? {
                    Added::New(_) => paths_to.push(paths),
                    Added::Known(child) if child >= layer.end => paths_to[child as usize] += paths,
                    Added::Known(_) => {}
                }
            }
        }
        layer = layer.end..reached.len();
    }
    Ok(false)
}
