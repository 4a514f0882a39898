//! A move as it was written, and what it means under each convention for the words that leave that open.

use crate::globe::{Ring, Turn};
use crate::puzzle::Move;
use crate::slide::{Direction, MAX_TOKENS, Slide, TOKEN_COLOURS};

/// A convention for a globe says which ring is which, and for each ring which sense is the increment. One for a board
/// says whether tokens are numbered from 0 or from 1.
pub(super) const CONVENTIONS: usize = 48;
const RING_ORDERS: [[usize; 3]; 6] = [
    [2, 0, 1],
    [0, 1, 2],
    [2, 1, 0],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
];

/// What is moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mover {
    Token(usize),
    /// A capital, which is a token's own letter or the initial of its colour.
    Letter(u8),
    Numbered(usize),
    Ring(Ring),
    /// A ring by a number or a letter of the writer's own.
    OpenRing {
        label: usize,
        is_longitude: bool,
    },
}

/// Which way it is moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Way {
    Slide(Direction),
    /// "Clockwise (+)" has both a sense and a sign.
    Turn {
        sign: Option<bool>,
        sense: Option<bool>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phrase {
    Pair(Mover, Way),
    Place(Move),
}

impl Mover {
    /// The token that a letter stands for.
    pub(super) fn lettered(letter: u8, is_initial: bool) -> Option<usize> {
        match is_initial {
            true => TOKEN_COLOURS
                .iter()
                .position(|colour| colour.as_bytes()[0].eq_ignore_ascii_case(&letter)),
            false => Some(usize::from(letter - b'A')).filter(|&token| token < MAX_TOKENS),
        }
    }

    pub(super) fn ring(self, convention: usize) -> Option<Ring> {
        match self {
            Self::Ring(ring) => Some(ring),
            Self::OpenRing {
                label,
                is_longitude,
            } => Some(Ring::ALL[RING_ORDERS[convention / 8][label % 3]])
                .filter(|&ring| !is_longitude || ring != Ring::Equator),
            _ => None,
        }
    }
}

impl Phrase {
    /// Its move, unless the words rule the convention out.
    pub(super) fn meaning(self, convention: usize, letters_are_initials: bool) -> Option<Move> {
        match self {
            Self::Place(step) => Some(step),
            Self::Pair(mover, Way::Slide(direction)) => {
                let token = match mover {
                    Mover::Token(token) => token,
                    Mover::Letter(letter) => Mover::lettered(letter, letters_are_initials)?,
                    Mover::Numbered(number) => number.checked_sub(convention % 2)?,
                    _ => return None,
                };
                (token < MAX_TOKENS).then(|| {
                    Move::new(Slide {
                        token: token as u8,
                        direction,
                    })
                })
            }
            Self::Pair(mover, Way::Turn { sign, sense }) => {
                let ring = mover.ring(convention)?;
                let sensed = sense.map(|sense| sense == (convention >> ring as usize & 1 == 0));
                let forward = sign
                    .or(sensed)
                    .filter(|&forward| sensed.is_none_or(|sensed| sensed == forward))?;
                Some(Move::new(Turn { ring, forward }))
            }
        }
    }

    /// Whether its move depends on the convention.
    pub(super) fn is_open(self) -> bool {
        matches!(
            self,
            Self::Pair(Mover::Numbered(_) | Mover::OpenRing { .. }, _)
                | Self::Pair(_, Way::Turn { sign: None, .. })
        )
    }
}
