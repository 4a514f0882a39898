//! Makes a set of puzzles for a class, and the facts for its key.

pub(crate) mod folder;
pub(crate) mod key;
mod making;
mod reading;
pub(crate) mod record;
#[cfg(test)]
mod tests;

pub(crate) use self::making::{Entry, FOR_STUDENTS, KEY_ALGORITHMS, Members, Set, SetSpec};
