//! The three-ring globe: its rules, heuristics, tables, tuned solver and scrambler.

pub(crate) mod cache;
pub(crate) mod fast;
mod geometry;
pub(crate) mod heuristics;
mod pairs;
mod pattern;
mod rules;
pub(crate) mod scramble;
mod sequences;
mod sweep;
pub(crate) mod tables;
#[cfg(test)]
mod tests;
mod vector;

pub(crate) use geometry::{PLACES, Place, Ring, Turn};
pub(crate) use pairs::{GlobeProblem, Pairs};
pub(crate) use rules::{Arrangement, Globe};
