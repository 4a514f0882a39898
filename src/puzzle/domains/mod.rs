//! A file for each kind of puzzle, which implements [`Domain`](super::Domain) for it.

mod globe;
mod map;
mod slide;
