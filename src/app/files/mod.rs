//! The window's dealings with the disk: opening, saving, settings and recovery.

pub(super) mod disk;
pub(super) mod keeper;
pub(super) mod opening;
pub(super) mod picker;
pub(super) mod recovery;
pub(super) mod saving;
pub(super) mod settings;
mod stored;
#[cfg(test)]
mod tests;
