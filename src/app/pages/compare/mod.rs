//! The three pages that compare algorithms.

mod inside;
mod race;
mod results;
mod study;
mod tree;

pub(super) use inside::Inside;
pub(super) use race::Race;
pub(super) use study::Study;
