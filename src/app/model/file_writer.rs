//! What an export writes, once the user has chosen a path.

use std::path::Path;
use std::sync::Arc;

use crate::format::Error;
use crate::search::Control;

/// Makes a file's content and writes it. That may take long, so it is left to another thread.
#[derive(Clone)]
pub(crate) struct FileWriter {
    /// If the content takes searches to make, what the status bar calls that work. Stop can end it.
    pub(crate) label: Option<&'static str>,
    pub(crate) write: Arc<WriteFile>,
}

type WriteFile = dyn Fn(&Path, &Control) -> Result<(), Error> + Send + Sync;
