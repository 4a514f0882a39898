//! A board as a search sees it: small states, and slides that take constant time.

use std::marker::PhantomData;

use super::packing::{Code, Coding, Mover, Packed};
use super::rules::slide_ends;
use super::{Board, Direction, Layout, MAX_TOKENS, Slide, Square, Tokens};
use crate::search::{Bug, Halt, Monitor, Problem};

/// The rule of sliding in constant time: a table of where a lone token stops, from every square.
pub(super) struct Stops {
    width: usize,
    /// By square and direction, the row or the column where a lone token stops.
    ends: Vec<[u16; 4]>,
}

impl Stops {
    /// Fills the table in linear time: a token stops where it would from the next square, and the
    /// next square is filled in first.
    pub(super) fn new(layout: &Layout, monitor: &mut Monitor) -> Result<Self, Halt> {
        monitor.book_memory(layout.area() * size_of::<[u16; 4]>())?;
        let mut ends = vec![[0; 4]; layout.area()];
        let mut fill = |square: Square, direction: Direction, next: Option<Square>| {
            ends[layout.index(square)][direction as usize] = next
                .map_or(square.along(direction), |next| {
                    ends[layout.index(next)][direction as usize]
                });
        };
        for square in layout.squares() {
            fill(square, Direction::Up, layout.passage(square, Direction::Up));
            fill(
                square,
                Direction::Left,
                layout.passage(square, Direction::Left),
            );
        }
        for square in layout.squares().rev() {
            fill(
                square,
                Direction::Down,
                layout.passage(square, Direction::Down),
            );
            fill(
                square,
                Direction::Right,
                layout.passage(square, Direction::Right),
            );
        }
        let width = layout.width().into();
        Ok(Self { width, ends })
    }

    /// For each direction, the row or the column where a lone token stops from the square of this
    /// number.
    #[inline(always)]
    pub(super) fn alone(&self, square: usize) -> [u16; 4] {
        self.ends[square]
    }

    /// Where the token on `from` stops in each of [`Direction::ALL`], among `tokens` and `traps`.
    #[inline(always)]
    pub(super) fn from(&self, from: Square, tokens: &[Square], traps: &[Square]) -> [Square; 4] {
        let alone = self.alone(usize::from(from.y) * self.width + usize::from(from.x));
        slide_ends(from, alone, tokens, traps)
    }
}

/// The graph of a board's positions.
pub(crate) struct BoardGraph<State> {
    pub(super) board: Board,
    pub(super) stops: Stops,
    pub(super) coding: Coding,
    /// For each token, the squares that end its slides.
    pub(super) traps: [Vec<Square>; MAX_TOKENS],
    /// The mover for each token and direction.
    movers: [[Mover; 4]; MAX_TOKENS],
    /// Tokens that are kept in sorted order, so that positions which differ only in their letters
    /// are one state.
    pub(super) merged: Vec<usize>,
    state: PhantomData<State>,
}

impl<State: Packed> BoardGraph<State> {
    /// The graph as the rules give it, with every token under its own letter.
    pub(crate) fn new(board: &Board, monitor: &mut Monitor) -> Result<Self, Halt> {
        Self::merging(board, Vec::new(), monitor)
    }

    /// A smaller graph with the same distances. Its paths must go through
    /// [`BoardGraph::slides_through`].
    pub(super) fn merging(
        board: &Board,
        merged: Vec<usize>,
        monitor: &mut Monitor,
    ) -> Result<Self, Halt> {
        let stops = monitor.setup("Reading the board", |monitor| Stops::new(board, monitor))?;
        let coding = Coding::of(board);
        let movers_of = |token| {
            Direction::ALL.map(|direction| Mover::new(coding, direction, board.must_turn(token)))
        };
        Ok(Self {
            board: board.clone(),
            stops,
            coding,
            traps: std::array::from_fn(|token| board.traps_of(token)),
            movers: std::array::from_fn(movers_of),
            merged,
            state: PhantomData,
        })
    }

    /// The ways to put each token on some square that nothing walls it off from.
    pub(crate) fn placements(&self) -> f64 {
        let board = &self.board;
        let onward = |&at: &Square| {
            Direction::ALL
                .into_iter()
                .filter_map(move |way| board.passage(at, way))
        };
        let room = |&token: &Square| pathfinding::prelude::bfs_reach(token, onward).count() as f64;
        board.tokens.iter().map(room).product()
    }

    #[inline]
    pub(super) fn code(&self, state: &State, token: usize) -> Code {
        state.get(token, self.coding.bits)
    }

    #[inline]
    pub(super) fn with(&self, state: State, token: usize, code: Code) -> State {
        state.with(token, code, self.coding.bits)
    }

    #[inline]
    pub(crate) fn tokens(&self, state: &State) -> Tokens {
        let mut tokens = Tokens::default();
        tokens.squares.set_len(self.board.tokens.len());
        for (token, square) in tokens.squares.iter_mut().enumerate() {
            let code = self.code(state, token);
            *square = self.coding.square(code);
            tokens.axes[token] = self.coding.axes(code);
        }
        tokens
    }

    pub(super) fn pack(&self, tokens: &Tokens) -> State {
        let with_token = |all, token: usize| {
            self.with(
                all,
                token,
                self.coding.code(tokens[token], tokens.axes[token]),
            )
        };
        self.sorted((0..tokens.len()).fold(State::default(), with_token))
    }

    /// Where a token stops in each of [`Direction::ALL`]: on its own square if it cannot move.
    #[inline(always)]
    pub(super) fn ends(&self, token: usize, squares: &[Square]) -> [Square; 4] {
        self.stops.from(squares[token], squares, &self.traps[token])
    }

    #[inline(always)]
    pub(super) fn mover(&self, slide: Slide) -> Mover {
        self.movers[usize::from(slide.token)][slide.direction as usize]
    }

    /// Shows `visit` each slide that can be made, with the new code of its token.
    #[inline]
    pub(super) fn each_slide(&self, state: &State, mut visit: impl FnMut(Slide, Code)) {
        let mut squares = [Square::default(); MAX_TOKENS];
        let squares = &mut squares[..self.board.tokens.len()];
        for (token, square) in squares.iter_mut().enumerate() {
            *square = self.coding.square(self.code(state, token));
        }
        for (token, &from) in squares.iter().enumerate() {
            let before = self.code(state, token);
            for (direction, end) in Direction::ALL.into_iter().zip(self.ends(token, squares)) {
                if end != from {
                    let slide = Slide::new(token as u8, direction);
                    visit(slide, self.mover(slide).after(before, end.along(direction)));
                }
            }
        }
    }

    /// The state with its merged tokens in rising order.
    #[inline]
    pub(super) fn sorted(&self, state: State) -> State {
        let mut states = [state];
        self.sort_each(&mut states);
        states[0]
    }

    #[inline(always)]
    pub(super) fn sort_each(&self, states: &mut [State]) {
        // With a constant count, the loops are unrolled into code without branches.
        match self.merged.len() {
            0 | 1 => {}
            2 => self.sort_up_to::<2>(states, 2),
            3 => self.sort_up_to::<3>(states, 3),
            4 => self.sort_up_to::<4>(states, 4),
            5 => self.sort_up_to::<5>(states, 5),
            count => self.sort_up_to::<MAX_TOKENS>(states, count),
        }
    }

    #[inline(always)]
    fn sort_up_to<const N: usize>(&self, states: &mut [State], count: usize) {
        let bits = self.coding.bits;
        let mut merged = [0; N];
        merged[..count].copy_from_slice(&self.merged);
        for state in states {
            let mut codes = [0; N];
            for last in 0..count {
                let mut carried = state.get(merged[last], bits);
                for code in &mut codes[..last] {
                    (*code, carried) = (carried.min(*code), carried.max(*code));
                }
                codes[last] = carried;
            }
            *state = (0..count).fold(*state, |state, place| {
                state.with(merged[place], codes[place], bits)
            });
        }
    }

    /// The slides, in the letters of the board's own tokens, that lead from the start through
    /// `states`.
    pub(super) fn slides_through(
        &self,
        states: impl IntoIterator<Item = State>,
    ) -> Result<Vec<Slide>, Bug> {
        let mut lettered = self.board.start();
        let follow = |state: State| {
            let mut slides = Slide::all(lettered.len());
            let made = |slide| Some((slide, self.after_slide(&lettered, slide)?));
            let (slide, next) = slides
                .by_ref()
                .filter_map(made)
                .find(|(_, next)| self.pack(next) == state)?;
            lettered = next;
            Some(slide)
        };
        states
            .into_iter()
            .map(follow)
            .collect::<Option<_>>()
            .ok_or(Bug::LostPath)
    }

    /// The states after each slide of a solution.
    pub(super) fn states_along(&self, slides: &[Slide]) -> Vec<State> {
        let states = slides.iter().scan(self.board.start(), |tokens, &slide| {
            *tokens = self.after_slide(tokens, slide)?;
            Some(self.pack(tokens))
        });
        states.collect()
    }

    /// [`Board::slide`], in constant time.
    pub(super) fn after_slide(&self, tokens: &Tokens, slide: Slide) -> Option<Tokens> {
        let token = usize::from(slide.token);
        let mut after = *tokens;
        after.squares[token] = self.ends(token, tokens)[slide.direction as usize];
        after.axes[token] = self.coding.axes(
            self.mover(slide)
                .after(self.coding.code(tokens[token], tokens.axes[token]), 0),
        );
        (after[token] != tokens[token]).then_some(after)
    }
}

impl<State: Packed> Problem for BoardGraph<State> {
    type State = State;
    type Move = Slide;

    fn start(&self) -> State {
        self.pack(&self.board.start())
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        self.board.is_won_with(|token| {
            let code = self.code(state, token);
            (self.coding.square(code), self.coding.axes(code))
        })
    }

    #[inline]
    fn successors(&self, state: &State, out: &mut Vec<(Slide, State)>) {
        let first = out.len();
        self.each_slide(state, |slide, code| {
            out.push((slide, self.with(*state, slide.token.into(), code)));
        });
        if self.merged.len() > 1 {
            for (_, next) in &mut out[first..] {
                *next = self.sorted(*next);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_that_are_walled_off_add_no_placements() {
        let puzzle = crate::format::parse(b"AB#...\n.*#...").unwrap();
        let board = <&Board>::try_from(&puzzle.body).unwrap();
        let graph = BoardGraph::<u64>::new(board, &mut Monitor::default()).unwrap();
        assert_eq!(graph.placements(), 16.0);
    }
}
