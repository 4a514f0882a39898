//! Makes a set of puzzles for a class, and the facts for its key.
//!
//! A [`SetRequest`] and any [`ExistingSet`] in the folder give a plan, in which the puzzles that
//! were handed out are kept. The plan draws the rest, and a [`SetFolder`] writes the whole.

mod dealing;
mod drawing;
mod existing;
pub(crate) mod folder;
mod key;
mod making;
mod order;
mod planning;
pub(crate) mod record;
#[cfg(test)]
mod tests;
mod titles;
mod words;

pub(crate) use self::existing::ExistingSet;
pub(crate) use self::folder::SetFolder;
pub(crate) use self::making::{Entry, FOR_STUDENTS, KEY_ALGORITHMS, Set};
pub(crate) use self::order::{Order, fitted};
pub(crate) use self::planning::{Members, SetRequest};
