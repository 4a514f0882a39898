//! The climb for scattered obstacles that judges every square at once.
//!
//! One breadth-first search gives the optimum for every square as the target. The climb changes the board a
//! little, keeps the change if the hardest square gets no easier, and stops when that square is hard enough.
//! With many tokens the search cannot see far, and `by_solving.rs` takes over.
//!
//! Every constant here decides what some seed generates, so none may change.

use rand::{Rng, RngExt};

use super::draw::below;
use super::scatter::{changed, scattered};
use super::wish::Wish;
use crate::search::{Bug, Halt, Monitor};
use crate::slide::heat::Heat;
use crate::slide::{Board, Layout, Target};

/// The positions that one candidate may cost. It is a count and not a time, so that a seed always gives the same board.
const MAX_EXPANSIONS_PER_CANDIDATE: u64 = 400_000;
/// Candidates without progress before the climb starts afresh.
const MAX_CANDIDATES_WITHOUT_PROGRESS: u32 = 1500;

/// The successors that it may generate for candidates which it cannot see to the end. The larger number takes more
/// than half a minute. The smaller is for the orders that it has not been seen to fill in that time.
fn patience(empty: &Layout, wish: Wish) -> u64 {
    let too_many_moves = match wish.tokens {
        ..=3 => u32::MAX,
        4 => 15,
        5 => 11,
        _ => 10,
    };
    if empty.width().min(empty.height()) >= 16 && wish.moves >= too_many_moves {
        30_000_000
    } else {
        1_200_000_000
    }
}

/// Shows `found` each board on the way with its optimum, and says whether the last is the one that was wished for.
pub(super) fn climb(
    empty: &Layout,
    wish: Wish,
    random: &mut impl Rng,
    monitor: &mut Monitor,
    found: &mut impl FnMut(Board, u32),
) -> Result<bool, Halt> {
    let mut patience = patience(empty, wish);
    loop {
        let mut layout = scattered(empty, wish.tokens, random);
        let mut hardest = 0;
        let mut stuck = 0;
        while stuck < MAX_CANDIDATES_WITHOUT_PROGRESS {
            let mut candidate = changed(&layout, random);
            let judged = monitor.attempt(MAX_EXPANSIONS_PER_CANDIDATE, |monitor| {
                Ok((
                    Heat::of(&candidate, None, wish.moves, monitor)?,
                    monitor.counters().generated,
                ))
            })?;
            let (heat, generated) = judged.ok_or(Halt::MemoryLimit)?;
            match heat.limit {
                Some(Halt::ExpansionLimit) => patience = patience.saturating_sub(generated),
                // A map that the clock or the memory cut short depends on the machine, and must not be used.
                Some(limit) => return Err(limit),
                None => {}
            }
            let reached = heat.hardest().ok_or(Bug::InvalidPuzzle)?;
            stuck = if reached > hardest { 0 } else { stuck + 1 };
            // Now and then a step down leads off a low summit.
            if reached >= hardest || reached + 1 == hardest && random.random_ratio(1, 50) {
                (layout, hardest) = (candidate.clone(), reached);
                let squares = heat.squares_at(&candidate, reached);
                candidate.targets = vec![Target::new(squares[below(squares.len(), random)], None)];
                let board = Board::new(candidate).map_err(|_| Bug::InvalidPuzzle)?;
                found(board, reached);
            }
            if reached == wish.moves || patience == 0 {
                return Ok(reached == wish.moves);
            }
        }
    }
}
