//! What an export writes, once the user has chosen a path.

use std::path::Path;
use std::sync::Arc;

use super::Activity;
use crate::format::Error;
use crate::search::Control;

/// Makes a file's content and writes it. That may take long, so it is left to another thread.
#[derive(Clone)]
pub(crate) struct FileWriter {
    /// Set if the content takes searches to make, which Stop can then end.
    pub(crate) activity: Option<Activity>,
    pub(crate) write: Arc<WriteFile>,
}

type WriteFile = dyn Fn(&Path, &Control) -> Result<(), Error> + Send + Sync;
