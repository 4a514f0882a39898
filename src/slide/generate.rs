//! Makes boards of a chosen difficulty.

use rand::{Rng, RngExt};

use super::heat::Heat;
use super::{Board, Layout, Obstruction, Square, Target};
use crate::search::{Bug, Halt, Monitor};

/// The positions that one candidate may cost. It is a count and not a time, so that a seed always gives the same board.
const MAX_EXPANSIONS_PER_CANDIDATE: u64 = 400_000;
/// Candidates without progress before the climb starts afresh.
const MAX_CANDIDATES_WITHOUT_PROGRESS: u32 = 1500;

/// Fills `empty` with obstacles, `tokens` tokens and a target that is exactly `moves` away, and shows `found`
/// each board on the way with its optimum. The board must have room for the tokens and the target.
///
/// One breadth-first search gives the optimum for every square as the target. So the generator climbs: it
/// changes the board a little, keeps the change if the hardest square gets no easier, and stops when that
/// square is hard enough.
pub(crate) fn exactly(
    empty: &Layout,
    tokens: usize,
    moves: u32,
    random: &mut impl Rng,
    monitor: &mut Monitor,
    mut found: impl FnMut(Board, u32),
) -> Result<(), Halt> {
    loop {
        let mut layout = scatter(empty, tokens, random);
        let mut hardest = 0;
        let mut stuck = 0;
        while stuck < MAX_CANDIDATES_WITHOUT_PROGRESS {
            let mut candidate = changed(&layout, random);
            let heat = monitor.attempt(MAX_EXPANSIONS_PER_CANDIDATE, |monitor| {
                Heat::of(&candidate, None, moves, monitor)
            })?;
            // A map that the clock cut short depends on the machine, and must not be used.
            monitor.check()?;
            let (heat, reached) = heat
                .and_then(|heat| heat.hardest().map(|most| (heat, most)))
                .ok_or(Halt::MemoryLimit)?;
            stuck = if reached > hardest { 0 } else { stuck + 1 };
            // Now and then a step down leads off a low summit.
            if reached >= hardest || reached + 1 == hardest && random.random_ratio(1, 50) {
                (layout, hardest) = (candidate.clone(), reached);
                let squares = heat.squares_at(&candidate, reached);
                candidate.targets = vec![Target::new(squares[below(squares.len(), random)], None)];
                let board = Board::new(candidate).map_err(|_| Bug::InvalidPuzzle)?;
                found(board, reached);
            }
            if reached == moves {
                return Ok(());
            }
        }
    }
}

/// A random number below `count`. It is drawn as a `u32`, so that 32-bit and 64-bit machines agree.
fn below(count: usize, random: &mut impl Rng) -> usize {
    random.random_range(0..count as u32) as usize
}

fn any_square(layout: &Layout, random: &mut impl Rng) -> Square {
    layout.square(below(layout.area(), random))
}

fn scatter(empty: &Layout, tokens: usize, random: &mut impl Rng) -> Layout {
    let mut layout = empty.clone();
    while layout.tokens.len() < tokens && layout.add_token(any_square(empty, random)).is_ok() {}
    // About one obstacle to a line: more give a large board more positions than can be searched.
    let count = (empty.area() / 10).min(usize::from(empty.width() + empty.height()) / 2);
    (0..count).for_each(|_| layout.block(any_square(empty, random)));
    layout
}

/// The layout with a token moved, or an obstacle added, removed or moved.
fn changed(layout: &Layout, random: &mut impl Rng) -> Layout {
    let mut layout = layout.clone();
    let square = any_square(&layout, random);
    let change = below(4, random);
    let obstacles: Vec<Obstruction> = layout.obstructions().collect();
    if change == 0 && !layout.is_obstacle(square) && layout.token_at(square).is_none() {
        let token = below(layout.tokens.len(), random);
        layout.tokens[token] = square;
    }
    if change >= 2 && !obstacles.is_empty() {
        layout.set(obstacles[below(obstacles.len(), random)], false);
    }
    if change % 2 == 1 {
        layout.block(square);
    }
    layout
}
