//! A move as it was written, and what it means under each convention for the words that leave that open.

use crate::globe::{Ring, Turn};
use crate::puzzle::Move;
use crate::slide::{Direction, MAX_TOKENS, Slide, TOKEN_COLOURS};

/// A convention for a globe says which ring is which, and for each ring which sense is the increment. One for a board
/// says whether tokens are numbered from 0 or from 1.
pub(super) const CONVENTIONS: usize = 48;
#[rustfmt::skip]
const RING_ORDERS: [[usize; 3]; 6] = [[2, 0, 1], [0, 1, 2], [2, 1, 0], [0, 2, 1], [1, 0, 2], [1, 2, 0]];

/// What is moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mover {
    Token(u8),
    /// A capital, which is a token's own letter or the initial of its colour.
    Letter(u8),
    Numbered(u8),
    Ring(Ring),
    /// A ring by a number or a letter of the writer's own.
    OpenRing {
        label: u8,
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
    /// To the place of this number.
    Road(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Phrase {
    pub(super) mover: Mover,
    pub(super) way: Way,
}

impl Mover {
    pub(super) fn token(self, convention: usize, letters_are_initials: bool) -> Option<usize> {
        let token = match self {
            Self::Token(token) => token.into(),
            Self::Letter(letter) if letters_are_initials => TOKEN_COLOURS
                .iter()
                .position(|colour| colour.as_bytes()[0].eq_ignore_ascii_case(&letter))?,
            Self::Letter(letter) => usize::from(letter - b'A'),
            Self::Numbered(number) => usize::from(number).checked_sub(convention % 2)?,
            _ => return None,
        };
        (token < MAX_TOKENS).then_some(token)
    }

    /// Whether it names one of so many tokens.
    pub(super) fn is_among(self, tokens: usize, letters_are_initials: bool) -> bool {
        self.token(0, letters_are_initials)
            .is_some_and(|token| token < tokens)
    }

    pub(super) fn ring(self, convention: usize) -> Option<Ring> {
        match self {
            Self::Ring(ring) => Some(ring),
            Self::OpenRing {
                label,
                is_longitude,
            } => {
                let ring = Ring::ALL[RING_ORDERS[convention / 8][usize::from(label) % 3]];
                (!is_longitude || ring != Ring::Equator).then_some(ring)
            }
            _ => None,
        }
    }
}

impl Phrase {
    /// Its move, unless the words rule the convention out. On a map, `possible` has the move to each place.
    pub(super) fn meaning(
        self,
        convention: usize,
        letters_are_initials: bool,
        possible: &[Move],
    ) -> Option<Move> {
        match self.way {
            Way::Road(place) => possible.get(usize::from(place)).copied(),
            Way::Slide(direction) => {
                let token = self.mover.token(convention, letters_are_initials)? as u8;
                Some(Move::new(Slide { token, direction }))
            }
            Way::Turn { sign, sense } => {
                let ring = self.mover.ring(convention)?;
                let sensed = sense.map(|sense| sense == (convention >> ring as usize & 1 == 0));
                let forward = sign.or(sensed)?;
                (sensed != Some(!forward)).then(|| Move::new(Turn { ring, forward }))
            }
        }
    }

    /// Whether its move depends on the convention.
    pub(super) fn is_open(self) -> bool {
        matches!(self.mover, Mover::Numbered(_) | Mover::OpenRing { .. })
            || matches!(self.way, Way::Turn { sign: None, .. })
    }
}
