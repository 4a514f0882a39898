//! Sliding tokens: the rules, the heuristic, the tuned solvers and the generator.

mod backward;
pub(crate) mod decide;

mod edit;
pub(crate) mod fast;
pub(crate) mod generate;
mod guide;
pub(crate) mod heat;
mod hero;
mod layout;
mod pair;
mod relaxed;
mod rules;
pub(crate) mod space;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use layout::{Direction, Goal, Layout, Obstruction, Square, Target};
pub(crate) use relaxed::Relaxed;
pub(crate) use rules::{Board, Flaw, Slide, Tokens, letter};

/// The most squares along a side.
pub(crate) const MOST_SQUARES: u16 = 1024;
pub(crate) const MOST_TOKENS: usize = 8;
pub(crate) const MOST_TARGETS: usize = 64;
