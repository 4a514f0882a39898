//! What a textbook algorithm would need to finish. `docs/algorithms.md` explains the method.

mod model;
mod running;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use self::model::{Forecast, queue_forecast};
pub(super) use self::running::find_optimum;
pub(crate) use self::running::{Forecasting, GiveUp, KnownOptimum};
pub(crate) use self::words::{in_words, time_in_words, time_left};
