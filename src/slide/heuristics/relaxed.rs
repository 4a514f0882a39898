//! The relaxed heuristic: the moves needed if a token could stop anywhere and pass through other tokens.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::search::{Halt, Heuristic, Monitor};
use crate::slide::{Board, Direction, Goal, Layout, MAX_TOKENS, Square, Target, Tokens};

/// The distance of a square from which no target can be reached. Sums of a few of these do not overflow.
pub(in crate::slide) const UNREACHABLE: u32 = 1 << 28;

/// For each square, the relaxed moves from it to the nearest of `goals`.
///
/// A relaxed move can be undone, so this is a breadth-first search from the goals. It takes linear time,
/// because it runs along each stretch of a row or a column only once.
pub(in crate::slide) fn distances(
    layout: &Layout,
    goals: &[Square],
    monitor: &mut Monitor,
) -> Result<Vec<u32>, Halt> {
    monitor.check()?;
    monitor.book_memory(layout.area() * size_of::<u32>())?;
    let mut distances = vec![UNREACHABLE; layout.area()];
    let mut crossed = vec![[false; 2]; layout.area()];
    goals
        .iter()
        .for_each(|&goal| distances[layout.index(goal)] = 0);
    let mut queue: VecDeque<Square> = goals.iter().copied().collect();
    while let Some(square) = queue.pop_front() {
        let here = layout.index(square);
        let done = std::mem::replace(&mut crossed[here], [true; 2]);
        let is_new = |direction: &Direction| !done[direction.axis()];
        for direction in Direction::ALL.into_iter().filter(is_new) {
            for reached in layout.ray(square, direction) {
                let there = layout.index(reached);
                crossed[there][direction.axis()] = true;
                if distances[there] == UNREACHABLE {
                    distances[there] = distances[here] + 1;
                    queue.push_back(reached);
                }
            }
        }
    }
    Ok(distances)
}

/// The relaxed distances of one board.
pub(crate) struct Relaxed {
    board: Board,
    /// For each token, the distances to the nearest target that counts for it.
    nearest: Vec<Arc<[u32]>>,
    /// For the goal `All`, the distances to each square that must be covered. Empty if they cannot all be.
    demands: Vec<(Target, Arc<[u32]>)>,
}

impl Relaxed {
    pub(crate) fn new(board: &Board, monitor: &mut Monitor) -> Result<Self, Halt> {
        monitor.setup("Measuring distances", |monitor| {
            let mut made: Vec<(Vec<Square>, Arc<[u32]>)> = Vec::new();
            let mut map_to = |goals: Vec<Square>| {
                if let Some((_, map)) = made.iter().find(|(known, _)| *known == goals) {
                    return Ok(map.clone());
                }
                let map: Arc<[u32]> = distances(board, &goals, monitor)?.into();
                made.push((goals, map.clone()));
                Ok::<_, Halt>(map)
            };
            let nearest = (0..board.tokens.len())
                .map(|token| map_to(board.goals_of(token)))
                .collect::<Result<_, _>>()?;
            let demands = board.demands().filter(|_| board.goal == Goal::All);
            let with_map = |demand: Target| map_to(vec![demand.at]).map(|map| (demand, map));
            let demands = Result::from_iter(demands.into_iter().flatten().map(with_map))?;
            Ok(Self {
                board: board.clone(),
                nearest,
                demands,
            })
        })
    }

    /// The relaxed moves from a square to the nearest target that counts for `token`, if there is a way.
    pub(crate) fn distance(&self, token: usize, square: Square) -> Option<u32> {
        Some(self.nearest[token][self.board.index(square)])
            .filter(|&distance| distance < UNREACHABLE)
    }

    /// The relaxed moves that a position needs. They are infinite if it cannot be won even so.
    #[inline]
    pub(crate) fn moves(&self, tokens: &Tokens) -> f64 {
        let moves = match self.board.goal {
            Goal::Any => tokens
                .iter()
                .zip(&self.nearest)
                .map(|(&at, map)| map[self.board.index(at)])
                .min(),
            Goal::All => self.cheapest_assignment(tokens),
        };
        moves
            .filter(|&moves| moves < UNREACHABLE)
            .map_or(f64::INFINITY, f64::from)
    }

    /// The least total distance with which each demand gets a token of its own.
    fn cheapest_assignment(&self, tokens: &Tokens) -> Option<u32> {
        // `cost[set]`: the cheapest way for that set of tokens to meet as many demands, from the first on.
        let mut cost = [UNREACHABLE; 1 << MAX_TOKENS];
        cost[0] = 0;
        let mut best = None;
        for set in 1_usize..1 << tokens.len() {
            let met = set.count_ones() as usize;
            let Some((demand, map)) = self.demands.get(met - 1) else {
                continue;
            };
            for (token, &at) in tokens.iter().enumerate() {
                if set >> token & 1 == 1 && demand.accepts(token) {
                    cost[set] = cost[set].min(cost[set ^ 1 << token] + map[self.board.index(at)]);
                }
            }
            if met == self.demands.len() {
                best = Some(cost[set].min(best.unwrap_or(UNREACHABLE)));
            }
        }
        best
    }
}

impl Heuristic<Tokens> for Relaxed {
    fn estimate(&self, tokens: &Tokens) -> Result<f64, Halt> {
        Ok(self.moves(tokens))
    }
}
