//! The pages that compare searches.

mod race;
mod study;

pub(crate) use race::Race;
pub(crate) use study::Study;
