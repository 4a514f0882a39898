//! Reads an answer, which may be a program's whole output, and judges it.
//!
//! `lexer` cuts each line into tokens with the table in `words`. `grammar` pairs them into moves, with `slides`,
//! `turns` and `places` for each kind of puzzle. `paths` groups the lines into paths, and `judgement` replays those.

mod claims;
mod grammar;
mod judgement;
mod legend;
mod lexer;
mod line;
mod paths;
mod phrase;
mod places;
mod reading;
mod slides;
#[cfg(test)]
mod style_tests;
#[cfg(test)]
mod tests;
mod turns;
mod words;

pub(crate) use self::judgement::{CheckedAnswer, ReferenceRun, Verdict};
pub(crate) use self::reading::{Answer, best_convention};
