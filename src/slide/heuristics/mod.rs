//! The estimates for boards, a file each. `docs/heuristics.md` proves that they are consistent.

pub(crate) mod blockers;
pub(crate) mod relaxed;
