//! A board as a search sees it: small states, and slides that take constant time.

use std::hash::Hash;
use std::marker::PhantomData;

use super::rules::slide_ends;
use super::{Board, Direction, Layout, MAX_TOKENS, Slide, Square, Tokens};
use crate::search::{Bug, Halt, Monitor, Problem};

/// The rule of sliding in constant time: a table of where a lone token stops, from every square.
pub(super) struct Stops {
    width: usize,
    /// By square and direction, the row or the column where it stops.
    ends: Vec<[u16; 4]>,
}

impl Stops {
    /// Fills the table in linear time: a token stops where it would from the next square, and that one is done first.
    pub(super) fn new(layout: &Layout, monitor: &mut Monitor) -> Result<Self, Halt> {
        monitor.book_memory(layout.area() * size_of::<[u16; 4]>())?;
        let mut ends = vec![[0; 4]; layout.area()];
        let mut fill = |square: Square, directions: [Direction; 2]| {
            for direction in directions {
                let next = layout.passage(square, direction);
                ends[layout.index(square)][direction as usize] = next
                    .map_or(square.along(direction), |next| {
                        ends[layout.index(next)][direction as usize]
                    });
            }
        };
        for square in layout.squares() {
            fill(square, [Direction::Up, Direction::Left]);
        }
        for square in layout.squares().rev() {
            fill(square, [Direction::Down, Direction::Right]);
        }
        let width = layout.width().into();
        Ok(Self { width, ends })
    }

    /// Where the token on `from` stops in each of [`Direction::ALL`], among `tokens`.
    #[inline]
    pub(super) fn from(&self, from: Square, tokens: &[Square]) -> [Square; 4] {
        let alone = self.ends[usize::from(from.y) * self.width + usize::from(from.x)];
        slide_ends(from, alone, tokens)
    }
}

/// How many bits a column and a whole square take on some board.
#[derive(Clone, Copy)]
pub(crate) struct Bits {
    x: u32,
    square: u32,
}

impl Bits {
    fn of(layout: &Layout) -> Self {
        let bits = |length: u16| u16::BITS - (length - 1).leading_zeros();
        Self {
            x: bits(layout.width()),
            square: bits(layout.width()) + bits(layout.height()),
        }
    }
}

/// The tokens' squares, packed to be stored by the million.
pub(crate) trait Packed: Copy + Eq + Hash + Default + 'static {
    fn get(&self, token: usize, bits: Bits) -> Square;
    #[must_use]
    fn with(self, token: usize, square: Square, bits: Bits) -> Self;
}

/// A state with room for eight tokens on 16 × 16, or three on the largest board.
pub(crate) type Narrow = u64;
/// A state with room for any board.
pub(crate) type Wide = [Square; MAX_TOKENS];

pub(crate) fn is_narrow(board: &Board) -> bool {
    Bits::of(board).square as usize * board.tokens.len() <= 64
}

impl Packed for Narrow {
    #[inline]
    fn get(&self, token: usize, bits: Bits) -> Square {
        let code = self >> (token as u32 * bits.square) & ((1 << bits.square) - 1);
        Square::new((code & ((1 << bits.x) - 1)) as u16, (code >> bits.x) as u16)
    }

    #[inline]
    fn with(self, token: usize, square: Square, bits: Bits) -> Self {
        let code = u64::from(square.y) << bits.x | u64::from(square.x);
        let shift = token as u32 * bits.square;
        self & !(((1 << bits.square) - 1) << shift) | code << shift
    }
}

impl Packed for Wide {
    fn get(&self, token: usize, _: Bits) -> Square {
        self[token]
    }

    fn with(mut self, token: usize, square: Square, _: Bits) -> Self {
        self[token] = square;
        self
    }
}

/// The graph of a board's positions.
pub(crate) struct BoardGraph<State> {
    pub(super) board: Board,
    pub(super) stops: Stops,
    bits: Bits,
    /// Tokens that are kept in sorted order, so that positions which differ only in their letters are one state.
    merged: Vec<usize>,
    state: PhantomData<State>,
}

impl<State: Packed> BoardGraph<State> {
    /// The graph as the rules give it, with every token under its own letter.
    pub(crate) fn new(board: &Board, monitor: &mut Monitor) -> Result<Self, Halt> {
        Self::merging(board, Vec::new(), monitor)
    }

    /// A smaller graph with the same distances. Its moves must go through [`BoardGraph::relabel`].
    pub(super) fn merging(
        board: &Board,
        merged: Vec<usize>,
        monitor: &mut Monitor,
    ) -> Result<Self, Halt> {
        let stops = monitor.setup("Reading the board", |monitor| Stops::new(board, monitor))?;
        Ok(Self {
            board: board.clone(),
            stops,
            bits: Bits::of(board),
            merged,
            state: PhantomData,
        })
    }

    #[inline]
    pub(crate) fn tokens(&self, state: &State) -> Tokens {
        let mut tokens = Tokens::from_array_len(Wide::default(), self.board.tokens.len());
        for (token, square) in tokens.iter_mut().enumerate() {
            *square = state.get(token, self.bits);
        }
        tokens
    }

    fn pack(&self, tokens: &Tokens) -> State {
        let packed = tokens
            .iter()
            .enumerate()
            .fold(State::default(), |all, (token, &at)| {
                all.with(token, at, self.bits)
            });
        self.sorted(packed)
    }

    #[inline]
    fn sorted(&self, mut state: State) -> State {
        for unsorted in 1..self.merged.len() {
            for pair in self.merged[..=unsorted].windows(2).rev() {
                let first = state.get(pair[0], self.bits);
                let second = state.get(pair[1], self.bits);
                if first <= second {
                    break;
                }
                state = state
                    .with(pair[0], second, self.bits)
                    .with(pair[1], first, self.bits);
            }
        }
        state
    }

    /// A path of this graph, in the letters of the board's own tokens.
    pub(super) fn relabel(&self, path: &[Slide]) -> Result<Vec<Slide>, Bug> {
        let states = path.iter().scan(self.start(), |state, &slide| {
            *state = self.pack(&self.board.slide(&self.tokens(state), slide)?);
            Some(*state)
        });
        self.board
            .slides_through(states, |tokens, state| self.pack(tokens) == *state)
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
        self.board.is_won_with(|token| state.get(token, self.bits))
    }

    #[inline]
    fn successors(&self, state: &State, out: &mut Vec<(Slide, State)>) {
        let tokens = self.tokens(state);
        for (token, &from) in tokens.iter().enumerate() {
            let ends = self.stops.from(from, &tokens);
            for (direction, to) in Direction::ALL.into_iter().zip(ends) {
                if to != from {
                    out.push((
                        Slide::new(token as u8, direction),
                        self.sorted(state.with(token, to, self.bits)),
                    ));
                }
            }
        }
    }
}
