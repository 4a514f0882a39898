//! Makes a set of puzzles for a class, and the facts for its key.

mod making;
pub(crate) mod roster;
#[cfg(test)]
mod tests;

pub(crate) use self::making::{Entry, KEY_ALGORITHMS, Members, Set, SetOrder};
