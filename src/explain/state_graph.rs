//! All the positions of a small puzzle, and the moves between them.

use hashbrown::HashMap;

use crate::puzzle::{Move, Position, Puzzle, count_moves};
use crate::system::words::{counted, with_commas};

/// A layer is added only if the graph then has no more positions than this.
const MAX_POSITIONS: usize = 4000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Vertex {
    pub(crate) position: Position,
    /// The fewest moves from the start, and the previous vertex on a shortest path.
    pub(crate) distance: u32,
    pub(crate) parent: Option<usize>,
    pub(crate) is_goal: bool,
    pub(crate) edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub(crate) step: Move,
    pub(crate) to: usize,
    /// Whether no single move leads back.
    pub(crate) one_way: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StateGraph {
    /// The positions in order of distance, in whole layers.
    pub(crate) vertices: Vec<Vertex>,
    /// Whether `vertices` holds every position that can be reached.
    pub(crate) is_whole: bool,
}

impl StateGraph {
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        let vertex = |position, distance, parent| Vertex {
            position,
            distance,
            parent,
            is_goal: puzzle.is_won(&position),
            edges: Vec::new(),
        };
        let mut vertices = vec![vertex(puzzle.start(), 0, None)];
        let mut numbers: HashMap<Position, usize> = HashMap::from([(puzzle.start(), 0)]);
        let mut from = 0;
        while from < vertices.len() && vertices.len() <= MAX_POSITIONS {
            for (step, next) in puzzle.moves_from(&vertices[from].position) {
                let to = *numbers.entry(next).or_insert_with(|| {
                    vertices.push(vertex(next, vertices[from].distance + 1, Some(from)));
                    vertices.len() - 1
                });
                let leads_back = |(_, back): &(Move, Position)| *back == vertices[from].position;
                let one_way = !puzzle.moves_from(&next).iter().any(leads_back);
                vertices[from].edges.push(Edge { step, to, one_way });
            }
            from += 1;
        }
        let is_whole = vertices.len() <= MAX_POSITIONS;
        let graph = Self { vertices, is_whole };
        if is_whole {
            graph
        } else {
            // The last layer is unfinished.
            graph.within(graph.depth() - 1)
        }
    }

    /// The distance of the last layer.
    pub(crate) fn depth(&self) -> usize {
        self.vertices
            .last()
            .map_or(0, |last| last.distance as usize)
    }

    /// The positions within so many moves, and the moves between them.
    pub(crate) fn within(&self, moves: usize) -> Self {
        let kept = self
            .vertices
            .partition_point(|vertex| vertex.distance as usize <= moves);
        let mut vertices = self.vertices[..kept].to_vec();
        for vertex in &mut vertices {
            vertex.edges.retain(|edge| edge.to < kept);
        }
        Self {
            is_whole: self.is_whole && kept == self.vertices.len(),
            vertices,
        }
    }

    /// The vertices from `vertex` back to the start, by a shortest way.
    pub(crate) fn way_back(&self, vertex: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(vertex), |&vertex| self.vertices[vertex].parent)
    }

    pub(crate) fn nearest_goal(&self) -> Option<usize> {
        self.vertices.iter().position(|vertex| vertex.is_goal)
    }

    /// The answer to "can it be solved?", if the graph shows it, and a sentence on what the graph
    /// holds.
    pub(crate) fn verdict(&self) -> (Option<bool>, String) {
        let edges = counted(
            self.vertices.iter().map(|vertex| vertex.edges.len()).sum(),
            "edge",
        );
        let count = match self.vertices.len() {
            1 => format!("1 vertex and {edges}"),
            vertices => format!("{} vertices and {edges}", with_commas(vertices as u64)),
        };
        let moves = |vertex: &Vertex| count_moves(vertex.distance as usize);
        let shown = match self.vertices.last() {
            Some(last) if !self.is_whole => {
                format!("Within {} of the start, the graph has {count}", moves(last))
            }

            _ => format!("All that can be reached is {count}"),
        };
        match self.nearest_goal() {
            Some(goal) => (
                Some(true),
                format!(
                    "{shown}. The nearest goal is {} away.",
                    moves(&self.vertices[goal])
                ),
            ),
            None if self.is_whole => (
                Some(false),
                format!("{shown}. No move leads anywhere else, and there is no goal here."),
            ),
            None => (
                None,
                format!("{shown}. There is no goal among them, but one may lie further out."),
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{self, bundled};

    #[test]
    fn an_unsolvable_board_is_shown_whole_with_its_one_way_moves() {
        // The token can leave the middle either way, and never stop there again.
        let graph = StateGraph::of(&format::parse(b".A*.").unwrap());
        let one_way = |vertex: &Vertex| vertex.edges.iter().map(|edge| edge.one_way).collect();
        let edges: Vec<Vec<bool>> = graph.vertices.iter().map(one_way).collect();
        assert_eq!(edges, [vec![true, true], vec![false], vec![false]]);
        assert_eq!(graph.verdict().0, Some(false));
    }

    #[test]
    fn a_graph_that_is_cut_short_does_not_call_its_puzzle_unsolvable() {
        let verdict = |name| StateGraph::of(bundled::named(name).unwrap()).verdict();
        assert_eq!(verdict("globe-18-turns").0, None);
        assert!(
            verdict("board-02-six-moves")
                .1
                .ends_with("is 6 moves away.")
        );
    }
}
