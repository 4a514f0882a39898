//! The three-ring globe: the rules, the heuristics, the generator and the tuned solver.

pub(crate) mod fast;
pub(crate) mod generate;
mod geometry;
mod graph;
pub(crate) mod heuristics;
mod rules;
#[cfg(test)]
mod tests;

pub(crate) use fast::vector::packed::Pairs;
pub(crate) use geometry::{PLACES, Place, Ring, Turn};
pub(crate) use graph::GlobeGraph;
pub(crate) use rules::{Arrangement, Globe};
