//! The true distance of every position of a board.

use std::collections::VecDeque;

use crate::puzzle::domain::Graph;
use crate::search::support::chunked_list::ChunkedList;
use crate::search::support::reached::{Added, Reached};
use crate::search::support::trace::Id;
use crate::search::{Halt, Monitor};

type Distances = Vec<Option<u32>>;

/// Every position that can come up before the puzzle is won, and by its number, how far it is from winning.
pub(super) fn distances<G: Graph>(
    graph: &G,
    monitor: &mut Monitor,
) -> Result<(Reached<G::State>, Distances), Halt> {
    // The edges into each state form a linked list: (the state they come from, the edge before).
    const END: Id = Id::MAX;
    let mut seen = Reached::new(graph.start(), monitor)?;
    let (mut edges, mut last_edge): (ChunkedList<(Id, Id)>, ChunkedList<Id>) =
        (ChunkedList::new(), ChunkedList::new());
    last_edge.push(END, monitor)?;
    let mut queue = VecDeque::new();
    let mut successors = Vec::new();
    let mut id = 0;
    while id < seen.len() {
        if graph.is_goal(&seen[id]) {
            queue.push_back((id, 0));
        } else {
            monitor.expand(graph, &seen[id], 0, &mut successors)?;
        }
        for (_, next) in successors.drain(..) {
            let next = match seen.add(next, monitor)? {
                Added::Known(next) => next,
                Added::New(next) => last_edge.push(END, monitor).map(|()| next)?,
            };
            let before = std::mem::replace(&mut last_edge[next], edges.len());
            edges.push((id, before), monitor)?;
        }
        id += 1;
    }

    monitor.book_memory(seen.len() as usize * 2 * size_of::<Option<u32>>())?;
    let mut distances = vec![None; seen.len() as usize];
    queue
        .iter()
        .for_each(|&(goal, _)| distances[goal as usize] = Some(0));
    while let Some((id, distance)) = queue.pop_front() {
        if id.is_multiple_of(1024) {
            monitor.check()?;
        }
        let mut edge = last_edge[id];
        while edge != END {
            let from;
            (from, edge) = edges[edge];
            if distances[from as usize].is_none() {
                distances[from as usize] = Some(distance + 1);
                queue.push_back((from, distance + 1));
            }
        }
    }
    Ok((seen, distances))
}
