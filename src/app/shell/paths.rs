//! Asks for a path: with the system's dialog where there is one, and otherwise by having it typed.

use std::path::{Path, PathBuf};
use std::pin::Pin;

use super::App;
use crate::app::dialogs::{Dialog, Picked};
use crate::app::model::document::FileType;
use crate::app::model::document::kinds::KINDS;
use crate::app::model::{Action, Choice, PathField, Purpose, Question, Save, Task};
use crate::format::Writer;
use crate::system::{files, names};

/// The extensions of puzzle formats that are only read.
const READ_ONLY_EXTENSIONS: [&str; 3] = ["asp", "pddl", "in"];

type DialogAnswer = Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>>;

/// Whether the system can show a file dialog. Without a desktop portal or zenity, a request for one
/// comes back just as if it had been cancelled. This may take a moment, so call it from a task.
#[cfg(not(any(windows, target_os = "macos")))]
fn has_file_dialog() -> bool {
    let portal_version = async {
        let bus = zbus::Connection::session().await?;
        let chooser = zbus::Proxy::new(
            &bus,
            "org.freedesktop.portal.Desktop",
            "/org/freedesktop/portal/desktop",
            "org.freedesktop.portal.FileChooser",
        );
        chooser.await?.get_property::<u32>("version").await
    };
    let zenity = || {
        std::process::Command::new("zenity")
            .arg("--version")
            .output()
    };
    pollster::block_on(portal_version).is_ok() || zenity().is_ok_and(|ran| ran.status.success())
}

/// Windows and macOS always have a file dialog.
#[cfg(any(windows, target_os = "macos"))]
fn has_file_dialog() -> bool {
    true
}

/// An extension as a dialog filter that matches it in any letter case. Windows ignores case, and
/// the other systems accept a glob.
fn case_insensitive_filter(extension: &str) -> String {
    let either = |letter: char| format!("[{letter}{}]", letter.to_ascii_uppercase());
    if cfg!(windows) {
        extension.to_owned()
    } else {
        extension.chars().map(either).collect()
    }
}

/// A file that is to be written: the name to offer, and its formats, the usual one first.
struct NewFile {
    stem: String,
    types: Vec<FileType>,
}

impl NewFile {
    fn name(&self) -> String {
        format!("{}.{}", self.stem, self.types[0].extension)
    }
}

impl App {
    /// The name and the formats to offer, if the path is wanted for a file to write.
    fn new_file(&self, purpose: &Purpose) -> Option<NewFile> {
        match purpose {
            Purpose::Open | Purpose::LibraryFolder | Purpose::Field(_) => None,
            Purpose::Save(save) => {
                let document = &self.workspace.tabs.get(save.document)?.document;
                Some(NewFile {
                    stem: names::file_stem(&document.file_stem()),
                    types: document.file_types(),
                })
            }
            Purpose::Export {
                stem, extensions, ..
            } => {
                let file_type = |&extension| FileType {
                    title: extension,
                    extension,
                };
                Some(NewFile {
                    stem: stem.clone(),
                    types: extensions.iter().map(file_type).collect(),
                })
            }
        }
    }

    /// The folder that a dialog starts in: that of the file which was used last.
    fn usual_folder(&self) -> PathBuf {
        let tab = self
            .workspace
            .tabs
            .latest(|tab| tab.document.path().is_some());
        let recent = self.workspace.settings.recent.first().map(PathBuf::as_path);
        let latest = tab.and_then(|tab| tab.document.path()).or(recent);
        match latest.and_then(Path::parent) {
            Some(folder) if folder.is_dir() => folder.to_owned(),
            _ => std::env::current_dir().unwrap_or_default(),
        }
    }

    /// Makes the system's file dialog. macOS requires that to be done on the main thread.
    fn system_dialog(&self, purpose: &Purpose) -> DialogAnswer {
        let mut dialog = (self.file_dialog)()
            .set_title(purpose.title())
            .set_directory(self.usual_folder());
        if let Some(file) = self.new_file(purpose) {
            for FileType { title, extension } in &file.types {
                dialog = dialog.add_filter(*title, &[extension]);
            }
            return Box::pin(dialog.set_file_name(file.name()).save_file());
        }
        match purpose {
            // On macOS the filters are merged into one, in which `*` matches nothing.
            Purpose::Open if !cfg!(target_os = "macos") => {
                let puzzles = Writer::all().map(|writer| writer.extension);
                let documents = KINDS.iter().map(|row| row.kind.extension);
                let known = puzzles.chain(documents).chain(READ_ONLY_EXTENSIONS);
                let known: Vec<_> = known.map(case_insensitive_filter).collect();
                let dialog = dialog.add_filter("Puzzlescope's files", &known);
                Box::pin(dialog.add_filter("All files", &["*"]).pick_file())
            }
            Purpose::Open | Purpose::Field(PathField::File(_)) => Box::pin(dialog.pick_file()),
            _ => Box::pin(dialog.pick_folder()),
        }
    }

    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        if !self.system_dialogs {
            return self.ask_to_type_path(purpose);
        }
        self.unanswered = None;
        let answer = self.system_dialog(&purpose);
        let mut task = Task::default();
        task.start((), &self.workspace.workers, |(), _| {
            if !has_file_dialog() {
                return Picked::NoDialog;
            }
            let file = pollster::block_on(answer);
            file.map_or(Picked::Nothing, |file| Picked::Path(file.path().to_owned()))
        });
        self.dialogs.push(Dialog::Picking(purpose, task));
    }

    pub(super) fn ask_to_type_path(&mut self, purpose: Purpose) {
        self.unanswered = None;
        let path = self
            .new_file(&purpose)
            .map(|file| self.usual_folder().join(file.name()));
        let text = path.map(|path| path.display().to_string());
        self.dialogs
            .push(Dialog::Path(purpose, text.unwrap_or_default()));
    }

    pub(super) fn use_path(&mut self, purpose: Purpose, mut path: PathBuf, mut confirmed: bool) {
        if let Some(NewFile { types, .. }) = self.new_file(&purpose) {
            if types
                .iter()
                .all(|own| own.extension != files::extension(&path))
            {
                path.add_extension(types[0].extension);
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
            Purpose::LibraryFolder if !path.is_dir() => self.ask(Question::no_folder(&path)),
            Purpose::Open | Purpose::LibraryFolder => self.open_paths(vec![path]),
            Purpose::Field(field) => {
                self.call(self.page.id, |page, cx| page.path_chosen(field, path, cx))
            }
            Purpose::Save(save) => self.save(Save {
                path: Some(path),
                ..save
            }),
            Purpose::Export { writer, .. } => self.export(path, writer),
        }
    }

    /// Opens a folder, or the folder that holds a file, in the system's file manager.
    pub(super) fn show_in_folder(&mut self, path: &Path) {
        let folder = path.parent().filter(|_| !path.is_dir()).unwrap_or(path);
        match open::that_detached(folder) {
            Ok(()) => self
                .workspace
                .say(format!("It is in {}.", folder.display())),
            Err(_) => self.show_error(
                "The file manager did not start",
                format!("The folder is {}", folder.display()),
            ),
        }
    }
}
