//! Marks a class's answers. It reads files, and never runs one.

mod folder;
mod marking;
mod report;
#[cfg(test)]
mod tests;

pub(crate) use self::marking::{MarkError, Marks, mark};
pub(crate) use self::report::MarkStyle;
