//! What the user is asked to choose a path for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::DocumentId;
use super::file_writer::FileWriter;
use crate::format::{self, Error};
use crate::picture::{Page, export};
use crate::search::Control;
use crate::system::names;

/// A save that has been asked for.
#[derive(Clone)]
pub(crate) struct Save {
    pub(crate) document: DocumentId,
    /// A path that the user has agreed to. `None` stands for the document's own file.
    pub(crate) path: Option<PathBuf>,
    /// Whether to close the tab once all of the document is saved.
    pub(crate) then_close: bool,
}

/// A file or a folder that the page on show asks for, with the title of the dialog. The page gets
/// the chosen path in `Page::path_chosen`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathField {
    /// A file to choose.
    File(&'static str),
    Folder(&'static str),
}

impl PathField {
    pub(crate) fn title(self) -> &'static str {
        let (Self::File(title) | Self::Folder(title)) = self;
        title
    }
}

/// What a path is wanted for.
#[derive(Clone)]
pub(crate) enum Purpose {
    Open,
    LibraryFolder,
    Field(PathField),
    /// To save a document. The save has no path yet.
    Save(Save),
    /// To write a file. Its path may have any of the `extensions`, of which the first is the usual
    /// one.
    Export {
        stem: String,
        extensions: &'static [&'static str],
        writer: FileWriter,
    },
}

impl Purpose {
    pub(crate) fn export(
        stem: &str,
        extensions: &'static [&'static str],
        write: impl Fn(&Path) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        Self::Export {
            stem: names::file_stem(stem),
            extensions,
            writer: FileWriter {
                label: None,
                write: Arc::new(move |path, _| write(path)),
            },
        }
    }

    /// A PDF whose pages take searches to make. The status bar shows `label` meanwhile. If the work
    /// is stopped, nothing is written, because the searches have been cut short.
    pub(crate) fn searched_pdf(
        stem: &str,
        label: &'static str,
        make: impl Fn(&Control) -> Result<Vec<u8>, Error> + Send + Sync + 'static,
    ) -> Self {
        let write = move |path: &Path, control: &Control| {
            let made = make(control);
            control.check().map_err(Error::new)?;
            format::save(path, &made?)
        };
        Self::Export {
            stem: names::file_stem(stem),
            extensions: &["pdf"],
            writer: FileWriter {
                label: Some(label),
                write: Arc::new(write),
            },
        }
    }

    pub(crate) fn picture(stem: &str, page: impl Fn() -> Page + Send + Sync + 'static) -> Self {
        Self::export(stem, &["png", "svg", "pdf"], move |path| {
            export::save(page(), path)
        })
    }

    pub(crate) fn text(stem: &str, extensions: &'static [&'static str], text: String) -> Self {
        Self::export(stem, extensions, move |path| {
            format::save(path, text.as_bytes())
        })
    }

    pub(crate) fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a file",
            Self::LibraryFolder => "Add a folder to the library",
            Self::Field(field) => field.title(),
            Self::Save(_) => "Save",
            Self::Export { .. } => "Export",
        }
    }
}
