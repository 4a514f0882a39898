//! Marks a class's answers. It reads files, and never runs one.

mod decisions;
mod gradebook;
mod marking;
mod matching;
pub(crate) mod notes;
mod report;
mod senders;
mod tasks;
#[cfg(test)]
mod tests;

pub(crate) use self::decisions::{Assignment, Decisions};
pub(crate) use self::gradebook::Points;
pub(crate) use self::marking::{MarkError, MarkRequest, Marks};
pub(crate) use self::report::MarkStyle;
