//! Pictures, as lists of marks. The screen and the exported files are drawn from the same lists,
//! and nothing here needs a window.

pub(crate) mod board;
pub(crate) mod chart;
pub(crate) mod colours;
pub(crate) mod globe;
pub(crate) mod handout;
pub(crate) mod mark;
mod scene;
mod svg;

pub(crate) use colours::Colours;
pub(crate) use mark::{Mark, Pen};
pub(crate) use scene::{Meaning, Picture, Route, Scene, Tint};
