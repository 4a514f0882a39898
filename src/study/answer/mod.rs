//! Reads an answer, which may be a program's whole output, and judges it.

mod claims;
mod figures;
mod judgement;
mod key;
mod labels;
pub(crate) mod notation;
mod path;
mod reading;
#[cfg(test)]
mod tests;

pub(crate) use self::judgement::{Grade, Judgement, Ours};
pub(crate) use self::reading::{Answer, best_convention};
