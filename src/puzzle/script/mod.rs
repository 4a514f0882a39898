//! The user's own heuristic, written in Rhai.

pub(super) mod board;
mod error;
mod evaluator;
mod functions;
pub(super) mod globe;
mod limits;
pub(super) mod map;
mod program;
#[cfg(test)]
mod tests;

pub use self::error::ScriptError;
pub(crate) use self::evaluator::Evaluator;
pub(super) use self::limits::on_deep_stack;
pub use self::program::Script;
