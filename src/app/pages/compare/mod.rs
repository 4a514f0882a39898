//! The three pages that compare algorithms.

mod inside;
mod race;
mod results;
mod study;
mod tree;

pub(crate) use inside::Inside;
pub(crate) use race::Race;
pub(crate) use study::Study;
