//! Names a puzzle: a file, or one of those built in. Finds the puzzles in a folder.

use std::path::{Path, PathBuf};

use super::naming::Naming;
use super::{Error, bundled};
use crate::puzzle::Puzzle;
use crate::search::{Control, Halt};

/// Where a puzzle comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    File(PathBuf),
    /// A bundled puzzle, by its name in [`bundled::PUZZLES`].
    Bundled(String),
}

/// How the command line names a bundled puzzle, or with nothing after it, all of them.
const BUNDLED_PREFIX: &str = "builtin:";

impl Source {
    /// What a path on the command line means.
    pub(crate) fn of(path: &Path) -> Self {
        match path.to_string_lossy().strip_prefix(BUNDLED_PREFIX) {
            Some(name) if !path.exists() => Self::Bundled(name.to_owned()),
            _ => Self::File(path.to_owned()),
        }
    }

    pub(crate) fn all_bundled() -> Vec<Self> {
        let names = bundled::PUZZLES.iter().map(|(name, _)| name.clone());
        names.map(Self::Bundled).collect()
    }

    /// The files among `paths` and the puzzles in and below the folders among them, in natural order.
    pub(crate) fn gather(paths: &[PathBuf], control: &Control) -> Vec<Self> {
        let mut sources = Vec::new();
        for path in paths {
            match Self::of(path) {
                Self::Bundled(name) if name.is_empty() => sources.extend(Self::all_bundled()),
                _ if path.is_dir() => {
                    let entries = walkdir::WalkDir::new(path)
                        .into_iter()
                        .filter_entry(|entry| {
                            entry.depth() == 0
                                || !entry.file_name().to_string_lossy().starts_with('.')
                        });
                    for entry in entries.take_while(|_| !control.is_cancelled()) {
                        // A folder that cannot be listed stays in, to be reported like a bad file.
                        let found = match entry {
                            Ok(entry) => Some(entry.into_path())
                                .filter(|path| path.is_file() && super::is_meant_as_puzzle(path)),
                            Err(error) => error.path().map(Path::to_owned),
                        };
                        sources.extend(found.map(Self::File));
                    }
                }
                source => sources.push(source),
            }
        }
        sources.sort_by(|a, b| natural_order(&a.label(), &b.label()));
        sources.dedup();
        sources
    }

    /// How answers in the notation of the puzzle's own format name its pieces.
    pub(crate) fn naming(&self) -> Naming {
        match self {
            // A pipe cannot be read again.
            Self::File(path) if path.is_file() => super::naming_of(path).unwrap_or_default(),
            _ => Naming::default(),
        }
    }

    pub(crate) fn label(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Bundled(name) => format!("{BUNDLED_PREFIX}{name}"),
        }
    }

    pub(crate) fn load(&self) -> Result<Puzzle, Error> {
        match self {
            Self::File(path) => super::read(path),
            Self::Bundled(name) => bundled::named(name).cloned().ok_or_else(|| {
                Error::new("no bundled puzzle has this name: `puzzlescope-cli list` shows them")
                    .in_file(self.label().as_ref())
            }),
        }
    }

    /// [`Source::load`], unless `control` ends it first. The largest files take seconds.
    pub(crate) fn load_within(&self, control: &Control) -> Result<Result<Puzzle, Error>, Halt> {
        if let Self::Bundled(_) = self {
            return Ok(self.load());
        }
        let source = self.clone();
        control.wait_for(move || source.load())
    }
}

/// The order that puts `Puzzle-2` before `Puzzle-10`.
pub(crate) fn natural_order(a: &str, b: &str) -> std::cmp::Ordering {
    alphanumeric_sort::compare_str(a.to_lowercase(), b.to_lowercase()).then_with(|| a.cmp(b))
}
