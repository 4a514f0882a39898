//! A set of puzzles for a class, on paper and on disk.

mod folder;
mod pages;

pub(crate) use folder::{is_occupied, write};
pub(crate) use pages::{Paper, sheet_page};
