//! Questions that take more than one search. The results are data, which the window and the command line both show.

pub(crate) mod analysis;
pub(crate) mod answer;
pub(crate) mod audit;
pub(crate) mod chart;
pub(crate) mod compare;
pub(crate) mod difficulty;
pub(crate) mod export;

pub(crate) mod listing;

pub(crate) mod mark;
pub(crate) mod race;
pub(crate) mod record;
pub(crate) mod sets;
pub(crate) mod state_graph;
pub(crate) mod story;
#[cfg(test)]
mod tests;
pub(crate) mod verify;
