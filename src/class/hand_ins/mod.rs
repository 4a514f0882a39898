//! What a class has handed in: the files of a download, and who sent each.

mod download;
mod systems;

pub(super) use download::Download;
pub(super) use systems::{Origin, Sender, origins};
