//! Reads an answer, which may be a program's whole output, and judges it.
//!
//! `lexer` cuts each line into tokens with the table in `words`. `halves` finds what is moved and which way, and
//! `grammar` pairs those into moves. `paths` groups the lines into paths, and `judgement` replays those.

mod claims;
mod grammar;
mod halves;
mod judgement;
mod legend;
mod lexer;
mod paths;
mod phrase;
mod reading;
#[cfg(test)]
mod style_tests;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use self::judgement::{CheckedAnswer, Verdict};
pub(crate) use self::reading::{Answer, best_convention};
