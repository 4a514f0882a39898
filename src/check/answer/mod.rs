//! Reads an answer, which may be a program's whole output, and judges it.

mod claims;
mod figures;
mod judgement;
mod key;
mod labels;
pub(crate) mod notation;
mod path;
mod phrases;
mod reading;
mod slides;
#[cfg(test)]
mod tests;
mod turns;
mod vocabulary;
mod wording;

pub(crate) use self::judgement::{CheckedAnswer, ReferenceRun, Verdict};
pub(crate) use self::reading::{Answer, best_convention};

/// Compiles a regular expression that is written in the code, and so cannot be invalid.
fn pattern(text: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(text).expect("the pattern is valid")
}
