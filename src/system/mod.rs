//! What everything else stands on: folders, safe file writes, large blocks of memory, a thread's clock
//! and the writing of numbers.

pub(crate) mod files;
pub(crate) mod memory;
pub(crate) mod names;
pub(crate) mod phrases;
pub(crate) mod thread_time;
pub(crate) mod vectors;
pub(crate) mod words;
