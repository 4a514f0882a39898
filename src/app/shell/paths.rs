//! Asks for a path: with the system's dialog where there is one, and otherwise by having it typed.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::{Duration, Instant};

use super::App;
use crate::app::dialogs::{Dialog, Picked};
use crate::app::model::files::saves::Save;
use crate::app::model::{Action, Choice, PathField, Purpose, Question, Work};
use crate::format::{self, Format, Source, Writer};
use crate::picture::export::{self, PictureFormat};
use crate::system::files;

/// With no dialog to show, the system answers as if it had been cancelled, but sooner than a person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(300);

/// An extension as a filter that matches it in any letter case. Windows ignores case, and the others take a glob.
fn in_any_case(extension: &str) -> String {
    let either = |letter: char| format!("[{letter}{}]", letter.to_ascii_uppercase());
    match cfg!(windows) {
        true => extension.to_owned(),
        false => extension.chars().map(either).collect(),
    }
}

impl App {
    /// The name to offer for a file that is to be written.
    fn suggested_name(&self, purpose: &Purpose) -> Option<String> {
        let stem = self.workspace.document.file_stem();
        match purpose {
            Purpose::Open | Purpose::LibraryFolder | Purpose::Field(_) => None,
            Purpose::Save(Work::Puzzle, _) => Some(format!("{stem}.ron")),
            Purpose::Save(Work::Script, _) => Some(self.workspace.script.name().to_owned()),
            Purpose::Picture { name, .. } | Purpose::Export { name, .. } => Some(name.clone()),
        }
    }

    fn usual_folder(&self) -> PathBuf {
        let latest = self.workspace.document.path().or(self
            .workspace
            .settings
            .recent
            .first()
            .map(PathBuf::as_path));
        match latest.and_then(Path::parent) {
            Some(folder) if folder.is_dir() => folder.to_owned(),
            _ => std::env::current_dir().unwrap_or_default(),
        }
    }

    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        if !self.system_dialogs {
            return self.ask_to_type_path(purpose);
        }
        let dialog = (self.file_dialog)()
            .set_title(purpose.title())
            .set_directory(self.usual_folder());
        // macOS wants the dialog made on this thread. Only the waiting is done on another.
        let answer: Pin<Box<dyn Future<Output = _> + Send>> =
            match (&purpose, self.suggested_name(&purpose)) {
                // On macOS the filters are merged into one, in which `*` matches nothing.
                (Purpose::Open, _) if cfg!(target_os = "macos") => Box::pin(dialog.pick_file()),
                (Purpose::Open, _) => {
                    let known: Vec<_> = Writer::all()
                        .map(|writer| writer.extension)
                        .chain(["rhai", "asp", "pddl", "in"])
                        .map(in_any_case)
                        .collect();
                    let dialog = dialog.add_filter("Puzzles and scripts", &known);
                    Box::pin(dialog.add_filter("All files", &["*"]).pick_file())
                }
                (Purpose::Field(PathField::File(_)), _) => Box::pin(dialog.pick_file()),
                (_, None) => Box::pin(dialog.pick_folder()),
                (Purpose::Save(Work::Puzzle, _), Some(name)) => {
                    let writers =
                        Writer::all().filter(|writer| writer.suits(self.workspace.kind()));
                    let dialog = writers.fold(dialog, |dialog, writer| {
                        dialog.add_filter(writer.title, &[writer.extension])
                    });
                    Box::pin(dialog.set_file_name(name).save_file())
                }
                (_, Some(name)) => Box::pin(dialog.set_file_name(name).save_file()),
            };
        let job = self.workspace.workers.compute(|_| {
            let asked = Instant::now();
            match pollster::block_on(answer) {
                Some(file) => Picked::Path(file.path().to_owned()),
                None if asked.elapsed() < QUICKEST_CANCEL => Picked::NoDialog,
                None => Picked::Cancelled,
            }
        });
        self.dialogs.push(Dialog::Picking(purpose, job));
    }

    pub(super) fn ask_to_type_path(&mut self, purpose: Purpose) {
        let text = self
            .suggested_name(&purpose)
            .map(|name| self.usual_folder().join(name).display().to_string());
        self.dialogs
            .push(Dialog::Path(purpose, text.unwrap_or_default()));
    }

    pub(super) fn use_path(&mut self, purpose: Purpose, mut path: PathBuf, mut confirmed: bool) {
        if let Some(suggested) = self.suggested_name(&purpose) {
            let extension = files::extension(suggested.as_ref());
            let names_a_format = match purpose {
                Purpose::Save(Work::Puzzle, _) => Format::of(&path).is_ok(),
                Purpose::Picture { .. } => PictureFormat::of(&path).is_ok(),
                _ => files::extension(&path) == extension,
            };
            if !names_a_format {
                path.add_extension(extension);
                confirmed = false;
            }
            if !confirmed && path.exists() {
                let question = format!("{} exists already.", path.display());
                let replace = Action::UsePath {
                    purpose,
                    path,
                    confirmed: true,
                };
                let choices = vec![(Choice::Destructive("Replace"), replace)];
                return self.ask(Question::new("Replace the file?", question, choices));
            }
        }
        match purpose {
            Purpose::Open => self.open_path(path),
            Purpose::LibraryFolder if !path.is_dir() => {
                self.show_error(
                    "That is not a folder",
                    format!("There is no folder {}.", path.display()),
                );
            }
            Purpose::LibraryFolder => self.open_path(path),
            Purpose::Field(field) => {
                self.call(self.page, |page, cx| page.path_chosen(field, path, cx))
            }
            Purpose::Save(work, then) => self.save(Save {
                work,
                path: Some(path),
                then,
            }),
            Purpose::Picture { drawing, .. } => {
                self.export(path, |path| export::save(drawing.into_page(), path))
            }
            Purpose::Export { mut text, .. } => {
                // Without a byte-order mark, Excel does not read it as UTF-8.
                if files::extension(&path) == "csv" {
                    text.insert(0, '\u{feff}');
                }
                self.export(path, move |path| format::save(path, text.as_bytes()))
            }
        }
    }

    /// Opens whatever it is: a puzzle, a script or a folder.
    pub(super) fn open_path(&mut self, path: PathBuf) {
        if path.is_dir() {
            let folder = std::path::absolute(&path).unwrap_or(path);
            self.library.forget(&folder);
            let folders = &mut self.workspace.settings.folders;
            folders.retain(|known| *known != folder);
            folders.push(folder);
            self.workspace.settings.show_library = true;
        } else if files::extension(&path) == "rhai" {
            self.open_script(path);
        } else {
            self.open_puzzle(Source::of(&path), None);
        }
    }
}
