//! The tuned solver for the classic game: two tokens, one target to reach, and up to 128 × 128 squares.
//!
//! It is A* with a bit for every pair of squares, so nothing is hashed. The relaxed heuristic is consistent
//! and whole, so the queue is a list for each value of `f`, and a state is expanded only once.

use std::hint::select_unpredictable as select;

use derive_more::Constructor;

use crate::search::support::chunked_list::ChunkedList;
use crate::search::support::trace::Id;
use crate::search::{Monitor, Outcome};
use crate::slide::graph::Stops;
use crate::slide::heuristics::relaxed::Relaxed;
use crate::slide::{Board, Direction, Slide, Square, Tokens};

/// The largest board, whose bitmap takes 32 MiB.
const MAX_AREA: usize = 128 * 128;
/// Expansions between two looks at the monitor.
const CHECK_EVERY: u32 = 256;
/// The level of a square from which no target can be reached.
const HOPELESS: u32 = u32::MAX / 2;

/// The two tokens' squares, by their numbers. If their letters do not matter, the lower is first.
type Pair = [u16; 2];

#[derive(Clone, Copy, Constructor)]
struct Node {
    pair: Pair,
    /// The parent's place among the expanded nodes. The start is its own parent.
    parent: Id,
}

/// What there is to know of a square.
#[derive(Clone, Copy)]
struct SquareFacts {
    /// Where a lone token stops: up, down, left and right.
    stops: [u16; 4],
    /// Where a token that comes from each direction stops if the other token is on this square.
    stops_against: [u16; 4],
    column: u16,
    /// Each token's relaxed distance from here.
    levels: [u32; 2],
}

struct MoveTable {
    squares: Vec<SquareFacts>,

    interchangeable: bool,
}

impl MoveTable {
    #[inline]
    fn pair(&self, first: u16, second: u16) -> Pair {
        if self.interchangeable {
            [first.min(second), first.max(second)]
        } else {
            [first, second]
        }
    }

    #[inline]
    fn estimate(&self, [first, second]: Pair) -> u32 {
        self.squares[usize::from(first)].levels[0].min(self.squares[usize::from(second)].levels[1])
    }

    /// Picks each stop from the tables. Whether the other token is in the way is a toss-up to the processor, so there is no branch on it.
    #[inline]
    fn stops(&self, mover: u16, other: u16) -> [u16; 4] {
        let SquareFacts { stops, column, .. } = self.squares[usize::from(mover)];
        let [up, down, left, right] = stops;
        let blocker = &self.squares[usize::from(other)];
        let against = blocker.stops_against;
        let in_column = column == blocker.column;
        let before = other < mover;
        [
            select(in_column & before & (other >= up), against[0], up),
            select(in_column & !before & (other <= down), against[1], down),
            select(before & (other >= left), against[2], left),
            select(!before & (other <= right), against[3], right),
        ]
    }

    /// The pairs after each slide. A token that cannot move gives the pair itself.
    #[inline]
    fn successors(&self, [first, second]: Pair) -> [[Pair; 4]; 2] {
        [
            self.stops(first, second).map(|to| self.pair(to, second)),
            self.stops(second, first).map(|to| self.pair(first, to)),
        ]
    }

    /// The word and the bit that stand for a pair.
    #[inline]
    fn place(&self, [first, second]: Pair) -> (usize, u64) {
        let number = usize::from(first) * self.squares.len() + usize::from(second);
        (number / 64, 1 << (number % 64))
    }
}

/// This solver takes two tokens and one target to reach, if the bitmap leaves enough memory for the states.
pub(super) fn takes(board: &Board, monitor: &Monitor) -> bool {
    let fits = board.area() <= MAX_AREA && board.area().pow(2) / 8 <= monitor.bytes_left() / 4;
    fits && board.tokens.len() == 2 && board.needs_one_target()
}

pub(super) fn solve(board: &Board, relaxed: &Relaxed, monitor: &mut Monitor) -> Outcome<Slide> {
    let stops = Stops::new(board, monitor)?;
    let number = |square| board.index(square) as u16;
    let against = |blocker: Square, direction: Direction| {
        let farthest = stops.from(blocker, &[])[direction.reversed() as usize];
        number(stops.from(farthest, &[blocker])[direction as usize])
    };
    let facts = |square| SquareFacts {
        stops: stops.from(square, &[]).map(number),
        stops_against: Direction::ALL.map(|direction| against(square, direction)),
        column: square.x,
        levels: [0, 1].map(|token| relaxed.distance(token, square).unwrap_or(HOPELESS)),
    };
    let table = MoveTable {
        squares: board.squares().map(facts).collect(),
        interchangeable: board.interchangeable().len() == 2,
    };
    let pair_of = |tokens: &Tokens| table.pair(number(tokens[0]), number(tokens[1]));
    let Some(path) = search(&table, pair_of(&board.start()), monitor)? else {
        return Ok(None);
    };
    Ok(Some(board.slides_through(path, |tokens, pair| {
        pair_of(tokens) == *pair
    })?))
}

/// The pairs of a shortest solution, without the start.
fn search(table: &MoveTable, start: Pair, monitor: &mut Monitor) -> Outcome<Pair> {
    let mut closed = monitor.zeroed::<u64>(table.squares.len().pow(2).div_ceil(64))?;
    let closed = &mut *closed;
    // A move raises `f` by 0, 1 or 2.
    let mut waiting = [vec![Node::new(start, 0)], Vec::new(), Vec::new()];
    let mut f = table.estimate(start);
    let mut expanded = ChunkedList::<Node>::new();
    let mut booked = 0;

    while f < HOPELESS && waiting.iter().any(|list| !list.is_empty()) {
        monitor.rule_out_below(f64::from(f));
        // The latest first, which heads for the goal.
        while let Some(node) = waiting[0].pop() {
            let (word, bit) = table.place(node.pair);
            let id = expanded.len();
            let h = table.estimate(node.pair);
            if closed[word] & bit != 0 {
                continue;
            }
            closed[word] |= bit;
            expanded.push(node, monitor)?;
            if h == 0 {
                let ids = std::iter::successors(Some(id), |&id| Some(expanded[id].parent))
                    .take_while(|&id| id != 0);
                return Ok(Some(
                    ids.map(|id| expanded[id].pair)
                        .collect::<Vec<_>>()
                        .into_iter()
                        .rev()
                        .collect(),
                ));
            }
            let mut open = [Pair::default(); 8];
            let mut count = 0;
            let mut generated = 0;
            for &next in table.successors(node.pair).as_flattened() {
                let (word, bit) = table.place(next);
                open[count] = next;
                count += usize::from(closed[word] & bit == 0);
                generated += u64::from(next != node.pair);
            }
            // Relaxed moves can be undone, so no move makes a position hopeless.
            open[..count].iter().for_each(|&pair| {
                waiting[(1 + table.estimate(pair) - h) as usize].push(Node { pair, parent: id })
            });
            monitor.count((f - h) as usize, 1, generated);
            monitor.note_queue_size(waiting.iter().map(Vec::len).sum());
            if id.is_multiple_of(CHECK_EVERY) {
                let room = waiting.iter().map(Vec::capacity).sum::<usize>() * size_of::<Node>();
                monitor.book_memory(room - std::mem::replace(&mut booked, room))?;
                monitor.check()?;
            }
        }
        waiting.rotate_left(1);
        f += 1;
    }
    Ok(None)
}
