//! Measures puzzles and algorithms. The results are data, which the window and the command line
//! both show.

pub(crate) mod analysis;
pub(crate) mod chart;
pub(crate) mod compare;
pub(crate) mod descent;
pub(crate) mod difficulty;
pub(crate) mod export;
pub(crate) mod forecast;
pub(crate) mod listing;
pub(crate) mod names;
pub(crate) mod nearer;
pub(crate) mod record;
pub(crate) mod saved;
pub(crate) mod summary;
#[cfg(test)]
mod tests;
pub(crate) mod updates;
pub(crate) mod verdict;
