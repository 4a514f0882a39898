//! What the operating system provides: folders, safe file writes and large blocks of memory.

pub(crate) mod files;
pub(crate) mod memory;
