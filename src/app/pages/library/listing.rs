//! The puzzles and packs of a folder, by their titles.

use std::path::Path;

use crate::format::Source;
use crate::search::Control;
use crate::system::words::on_one_line;

/// One line of the library.
#[derive(Clone)]
pub(super) struct Item {
    pub(super) source: Source,
    /// The puzzle's or the pack's own title, or else its file's name.
    pub(super) title: String,
    /// The title and the file's name in lower case, for the filter.
    searchable: String,
}

impl Item {
    pub(super) fn new(source: Source, title: &str, file: &str) -> Self {
        let title = Some(title.trim())
            .filter(|title| !title.is_empty())
            .unwrap_or(file);
        Self {
            searchable: format!("{title}\n{file}").to_lowercase(),
            title: on_one_line(title),
            source,
        }
    }

    /// Whether the title or the file's name holds a text, which must be in lower case.
    pub(super) fn mentions(&self, text: &str) -> bool {
        self.searchable.contains(text)
    }
}

/// Reads every puzzle and pack in and below a folder for its title. Call it from a task.
pub(super) fn list(folder: &Path, control: &Control) -> Vec<Item> {
    if !folder.is_dir() {
        return Vec::new();
    }
    let item = |source: Source| {
        let title = if source.is_pack() {
            source.load_pack().map(|pack| pack.title)
        } else {
            source.load().map(|puzzle| puzzle.name)
        };
        let label = source.label();
        let file = Path::new(&label)
            .strip_prefix(folder)
            .unwrap_or(label.as_ref());
        Item::new(source, &title.unwrap_or_default(), &file.to_string_lossy())
    };
    let sources = Source::find_files(&[folder.to_owned()], control).into_iter();
    sources
        .take_while(|_| !control.is_cancelled())
        .map(item)
        .collect()
}
