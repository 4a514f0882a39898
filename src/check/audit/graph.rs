//! The true distance of every position of a board or a map.

use std::collections::BTreeMap;

use crate::puzzle::domain::Graph;
use crate::search::support::chunked_list::ChunkedList;
use crate::search::support::reached::{Added, Reached};
use crate::search::support::trace::Id;
use crate::search::{Halt, Monitor};

type Distances = Vec<Option<u64>>;

/// The expansions after which the search asks whether it can hope to finish.
const FIRST_LOOK: Id = 200_000;
/// More than ten times the positions that the search gets through in a second.
const HOPELESS_PER_SECOND: f64 = 25e6;

/// Whether to skip the full search and sample instead. That is so if the frontier is still large
/// after [`FIRST_LOOK`] expansions, and the graph may hold far more positions than the time allows.
fn is_hopeless(graph: &impl Graph, seen: Id, monitor: &Monitor) -> bool {
    let seconds = monitor.time_left().map(|time| time.as_secs_f64());
    seen > FIRST_LOOK + FIRST_LOOK / 2
        && seconds.is_some_and(|left| graph.most_positions() > left * HOPELESS_PER_SECOND)
}

/// Every position that can come up before the puzzle is won, and each one's distance from a goal,
/// indexed by the position's number.
pub(super) fn distances<G: Graph>(
    graph: &G,
    monitor: &mut Monitor,
) -> Result<(Reached<G::State>, Distances), Halt> {
    // The edges into each state form a linked list: (the state they come from, the edge before, the
    // cost).
    const END: Id = Id::MAX;
    let mut seen = Reached::new(graph.start(), monitor)?;
    let (mut edges, mut last_edge): (ChunkedList<(Id, Id, u64)>, ChunkedList<Id>) =
        (ChunkedList::new(), ChunkedList::new());
    last_edge.push(END, monitor)?;
    let mut goals = Vec::new();
    let mut successors = Vec::new();
    let mut id = 0;
    while id < seen.len() {
        if id == FIRST_LOOK && is_hopeless(graph, seen.len(), monitor) {
            return Err(Halt::OutOfReach);
        }
        if graph.is_goal(&seen[id]) {
            goals.push(id);
        } else {
            monitor.expand(graph, &seen[id], 0, &mut successors)?;
        }
        for (step, next) in successors.drain(..) {
            let cost = graph.cost(&seen[id], &step);
            let next = match seen.add(next, monitor)? {
                Added::Known(next) => next,
                Added::New(next) => last_edge.push(END, monitor).map(|()| next)?,
            };
            let before = std::mem::replace(&mut last_edge[next], edges.len());
            edges.push((id, before, cost), monitor)?;
        }
        id += 1;
    }

    monitor.book_memory(seen.len() as usize * 2 * size_of::<Option<u64>>())?;
    let mut distances = vec![None; seen.len() as usize];
    // Dijkstra's search, backwards from the goals, with a list of states for each distance.
    let mut queue = BTreeMap::from([(0, goals)]);
    while let Some((distance, ids)) = queue.pop_first() {
        for id in ids {
            if id.is_multiple_of(1024) {
                monitor.check()?;
            }
            if *distances[id as usize].get_or_insert(distance) < distance {
                continue;
            }
            let mut edge = last_edge[id];
            while edge != END {
                let (from, before, cost) = edges[edge];
                if distances[from as usize].is_none_or(|known| distance + cost < known) {
                    distances[from as usize] = Some(distance + cost);
                    queue.entry(distance + cost).or_default().push(from);
                }
                edge = before;
            }
        }
    }
    Ok((seen, distances))
}
