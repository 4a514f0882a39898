//! Runs a student's program on puzzles, and says what is wrong with it.
//!
//! The program runs with the user's rights. Only a command that the user has typed may be given to this module.

mod boards;
mod dialect;
mod findings;
mod globes;
mod process;
mod report;
mod running;
mod scrambles;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use findings::{Fault, Findings};
pub(crate) use report::ResultStyle;
pub(crate) use trial::{Trial, TrialError};
