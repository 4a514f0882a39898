//! Asks for a path: with the system's dialog where there is one, and otherwise by having it typed.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::{Duration, Instant};

use eframe::egui;

use super::App;
use super::frame::LIBRARY_POPUP;
use crate::app::dialogs::{Dialog, Picked};
use crate::app::model::files::saves::Save;
use crate::app::model::{Action, Choice, LessonDocument, PathField, Purpose, Question, Work};
use crate::app::pages::compare::Study;
use crate::app::shell::Destination;
use crate::explain::lesson;
use crate::format::{Format, Source, Writer};
use crate::study::saved;
use crate::system::{files, names};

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
            Purpose::Save(Work::Lesson, _) => Some(format!(
                "{}.{}",
                names::file_stem(self.workspace.lesson.title()),
                lesson::EXTENSION
            )),
            Purpose::Export {
                stem, extensions, ..
            } => Some(format!("{stem}.{}", extensions[0])),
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
                        .chain([
                            "rhai",
                            lesson::EXTENSION,
                            saved::EXTENSION,
                            "asp",
                            "pddl",
                            "in",
                        ])
                        .map(in_any_case)
                        .collect();
                    let dialog = dialog.add_filter("Puzzlescope's files", &known);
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
                (Purpose::Export { extensions, .. }, Some(name)) => {
                    let dialog = extensions.iter().fold(dialog, |dialog, extension| {
                        dialog.add_filter(extension.to_uppercase(), &[extension])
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
                Purpose::Export { extensions, .. } => {
                    extensions.contains(&files::extension(&path).as_str())
                }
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
            Purpose::Export { writer, .. } => self.export(path, move |path| writer.0(path)),
        }
    }

    /// Opens whatever it is: a puzzle, a script, a lesson, a study or a folder.
    pub(super) fn open_path(&mut self, path: PathBuf) {
        if path.is_dir() {
            let folder = std::path::absolute(&path).unwrap_or(path);
            self.library.forget(&folder);
            let folders = &mut self.workspace.settings.folders;
            folders.retain(|known| *known != folder);
            folders.push(folder);
            self.workspace.settings.show_library = true;
            if !self.has_room_for_library() {
                egui::Popup::open_id(&self.context, egui::Id::unique(LIBRARY_POPUP));
            }
        } else if files::extension(&path) == "rhai" {
            self.open_script(path);
        } else if files::extension(&path) == lesson::EXTENSION {
            self.loading = self
                .workspace
                .workers
                .compute(move |_| LessonDocument::open(&path).map(Destination::Lesson));
        } else if files::extension(&path) == saved::EXTENSION {
            self.page = self.number_of::<Study>();
            self.call_page(|study: &mut Study, cx| study.open(path, cx));
        } else {
            self.open_puzzle(Source::of(&path), None);
        }
    }
}
