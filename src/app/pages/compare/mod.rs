//! The pages that show searches and compare them.

mod graph;
mod inside;
mod race;
mod study;

pub(crate) use graph::Graph;
pub(crate) use inside::Inside;
pub(crate) use race::Race;
pub(crate) use study::Study;
