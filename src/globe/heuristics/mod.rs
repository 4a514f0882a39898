//! The estimates for the globe, a file each. `docs/heuristics.md` proves that they are consistent.

pub(crate) mod pattern;
pub(crate) mod tiles;
