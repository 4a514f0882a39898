//! Sliding tokens: the rules, the heuristics, the generator and the tuned solvers.

mod edit;
mod error;
pub(crate) mod fast;
pub(crate) mod generate;
mod geometry;
pub(crate) mod graph;
pub(crate) mod heat;
pub(crate) mod heuristics;
mod layout;
pub(crate) mod notation;
pub(crate) mod packing;
mod part;
pub(crate) mod reach;
mod region;
mod rounds;
mod rules;
mod symmetry;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod tokens;
pub(crate) mod variants;

pub(crate) use error::LayoutError;
pub(crate) use geometry::{Direction, Obstruction, Square};
pub(crate) use layout::{Goal, Layout, Rules, Symbol, Target};
pub(crate) use notation::TOKEN_COLOURS;
pub(crate) use part::{Floating, Part, PartTurn};
pub(crate) use region::Region;
pub(crate) use rules::{Board, Slide};
pub(crate) use symmetry::Symmetry;
pub(crate) use tokens::{Axes, Tokens};

/// The most squares along a side of a board.
pub(crate) const MAX_SIDE: u16 = 4096;
pub(crate) const MAX_TOKENS: usize = 10;
pub(crate) const MAX_TARGETS: usize = 64;

/// `A` for the first token, and so on.
pub(crate) fn letter(token: usize) -> char {
    char::from(b'A' + token.min(25) as u8)
}
