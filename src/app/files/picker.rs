//! Asks for a path: with the system's dialog where there is one, and otherwise by having it typed.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::{Duration, Instant};

use super::opening::Departure;
use crate::app::App;
use crate::app::action::Action;
use crate::app::dialogs::Dialog;
use crate::app::document::Work;
use crate::app::picture::handout::{Handout, Image};
use crate::format::Source;
use crate::puzzle::Kind;
use crate::system::files;

/// With no dialog to show, the system answers as if it had been cancelled, but sooner than a person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(300);

/// What a path is wanted for.
pub(in crate::app) enum Purpose {
    Open,
    LibraryFolder,
    StudyFolder,
    /// And then, if it is saved, what it stood in the way of.
    Save(Work, Option<Departure>),
    Picture(Box<Handout>, Image),
    Export {
        name: String,
        text: String,
    },
}

/// What the system's dialog came back with.
pub(in crate::app) enum Picked {
    Path(PathBuf),
    Cancelled,
    NoDialog,
}

impl Purpose {
    pub(in crate::app) fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a puzzle or a script",
            Self::LibraryFolder => "Add a folder to the library",
            Self::StudyFolder => "Choose a folder to study",
            Self::Save(Work::Puzzle, _) => "Save the puzzle",
            Self::Save(Work::Script, _) => "Save the script",
            Self::Picture(..) => "Export the picture",
            Self::Export { .. } => "Export",
        }
    }
}

impl App {
    /// The name to offer for a file that is to be written.
    fn suggested_name(&self, purpose: &Purpose) -> Option<String> {
        let stem = self.desk.document.file_stem();
        match purpose {
            Purpose::Open | Purpose::LibraryFolder | Purpose::StudyFolder => None,
            Purpose::Save(Work::Puzzle, _) => Some(format!("{stem}.ron")),
            Purpose::Save(Work::Script, _) => Some(self.desk.script.name().to_owned()),
            Purpose::Picture(_, image) => Some(format!("{stem}.{}", image.extension())),
            Purpose::Export { name, .. } => Some(name.clone()),
        }
    }

    fn usual_folder(&self) -> PathBuf {
        let latest = self.desk.document.path().or(self.desk.settings.recent.first().map(PathBuf::as_path));
        let folder = latest.and_then(Path::parent).filter(|folder| folder.is_dir());
        folder.map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_owned)
    }

    pub(in crate::app) fn ask_for_path(&mut self, purpose: Purpose) {
        if !self.system_dialogs {
            return self.ask_to_type_path(purpose);
        }
        let dialog =
            rfd::AsyncFileDialog::new().set_title(purpose.title()).set_directory(self.usual_folder());
        // macOS wants the dialog made on this thread. Only the waiting is done on another.
        let answer: Pin<Box<dyn Future<Output = _> + Send>> = match (&purpose, self.suggested_name(&purpose))
        {
            (Purpose::Open, _) => {
                let dialog = dialog.add_filter("Puzzles and scripts", &["ron", "mb", "txt", "rhai"]);
                Box::pin(dialog.add_filter("All files", &["*"]).pick_file())
            }
            (_, None) => Box::pin(dialog.pick_folder()),
            (Purpose::Save(Work::Puzzle, _), Some(name)) => {
                let (other, extension) = match self.desk.kind() {
                    Kind::Globe => ("The course's format", "mb"),
                    Kind::Slide => ("Text grid", "txt"),
                };
                let dialog = dialog.add_filter("Puzzlescope", &["ron"]).add_filter(other, &[extension]);
                Box::pin(dialog.set_file_name(name).save_file())
            }
            (_, Some(name)) => Box::pin(dialog.set_file_name(name).save_file()),
        };
        let job = self.desk.workers.compute(|_| {
            let asked = Instant::now();
            match pollster::block_on(answer) {
                Some(file) => Picked::Path(file.path().to_owned()),
                None if asked.elapsed() < QUICKEST_CANCEL => Picked::NoDialog,
                None => Picked::Cancelled,
            }
        });
        self.dialogs.push(Dialog::Picking(purpose, job));
    }

    pub(in crate::app) fn ask_to_type_path(&mut self, purpose: Purpose) {
        let text =
            self.suggested_name(&purpose).map(|name| self.usual_folder().join(name).display().to_string());
        self.dialogs.push(Dialog::Path(purpose, text.unwrap_or_default()));
    }

    /// `confirmed` says that the user has agreed to replace any file of just that name.
    pub(in crate::app) fn use_path(&mut self, purpose: Purpose, mut path: PathBuf, mut confirmed: bool) {
        if let Some(suggested) = self.suggested_name(&purpose) {
            let extension = files::extension(suggested.as_ref());
            let is_puzzle = matches!(purpose, Purpose::Save(Work::Puzzle, _));
            if files::extension(&path) != extension
                && !(is_puzzle && crate::format::Format::of(&path).is_ok())
            {
                path.add_extension(extension);
                confirmed = false;
            }
            if !confirmed && path.exists() {
                let question = format!("{} exists already.", path.display());
                let replace = Action::UsePath { purpose, path, confirmed: true };
                return self.dialogs.push(Dialog::confirm("Replace the file?", question, "Replace", replace));
            }
        }
        match purpose {
            Purpose::Open => self.open_path(path),
            Purpose::LibraryFolder | Purpose::StudyFolder if !path.is_dir() => {
                self.complain("That is not a folder", format!("There is no folder {}.", path.display()));
            }
            Purpose::LibraryFolder => self.open_path(path),
            Purpose::StudyFolder => self.pages.study.folder = Some(path),
            Purpose::Save(work, then) => self.save_to(work, path, then),
            Purpose::Picture(handout, image) => self.export(path, move || handout.render(image)),
            Purpose::Export { text, .. } => self.export(path, move || Ok(text.into_bytes())),
        }
    }

    /// Opens whatever it is: a puzzle, a script or a folder.
    pub(in crate::app) fn open_path(&mut self, path: PathBuf) {
        if path.is_dir() {
            let folder = std::path::absolute(&path).unwrap_or(path);
            self.library.forget(&folder);
            self.desk.settings.folders.retain(|known| *known != folder);
            self.desk.settings.folders.push(folder);
            self.desk.settings.show_library = true;
        } else if files::extension(&path) == "rhai" {
            self.open_script(path);
        } else {
            self.open_puzzle(Source::of(&path), None);
        }
    }
}

/// A path as people paste it: perhaps in quotes, perhaps from `~`.
pub(in crate::app) fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    match (Path::new(text).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(text),
    }
}
