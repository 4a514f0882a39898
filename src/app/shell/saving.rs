//! Saving and exporting. A file is replaced whole or not at all, and never over changes made elsewhere without asking.

use std::path::{Path, PathBuf};

use super::App;
use crate::app::model::files::disk::DiskFile;
use crate::app::model::{Action, Choice, Purpose, Question, Transition, Work};
use crate::format::{Error, Format};
use crate::system::files;

impl App {
    /// Whether the work can be saved. It says so if the draft lacks something. Such a file would not open again.
    fn can_save(&mut self, work: Work) -> bool {
        let flaw = self.workspace.document.puzzle().err();
        let Some(flaw) = flaw.filter(|_| work == Work::Puzzle) else {
            return true;
        };
        let text = format!(
            "It is not a puzzle yet: {flaw}. If you quit, it can be kept for next time as it is."
        );
        self.show_error("It cannot be saved yet", text);
        false
    }

    pub(super) fn save_as(&mut self, work: Work, then: Option<Transition>) {
        if self.can_save(work) {
            self.ask_for_path(Purpose::Save(work, then));
        }
    }

    /// Saves to the work's own file, if it has one that can hold all of it.
    pub(super) fn save(&mut self, work: Work, then: Option<Transition>) {
        let draft = self.workspace.document.draft();

        let own = match (work, &self.workspace.document.file) {
            (Work::Script, _) => self.workspace.script.file.clone(),
            (Work::Puzzle, Some((file, Some(format)))) if format.holds(draft) => Some(file.clone()),
            (Work::Puzzle, _) => None,
        };
        match own {
            None => {
                if self.workspace.document.file.is_some() && work == Work::Puzzle {
                    self.workspace
                        .say("The format of its own file cannot hold all of it. A .ron file can.");
                }
                self.save_as(work, then);
            }
            Some(_) if !self.can_save(work) => {}
            Some(file) => {
                let Some((title, loss)) = file.loss() else {
                    return self.save_to(work, file.path, then);
                };
                let text = format!("{} {loss}.", file.path.display());
                let save_as = Action::AskForPath(Purpose::Save(work, then.clone()));
                let choices = vec![
                    (Choice::Harmless("Save as…"), save_as),
                    (
                        Choice::Destructive("Overwrite"),
                        Action::SaveTo(work, file.path, then),
                    ),
                ];
                self.ask(Question::new(title, text, choices));
            }
        }
    }

    pub(super) fn save_to(&mut self, work: Work, path: PathBuf, then: Option<Transition>) {
        let written = match work {
            Work::Puzzle => self.write_puzzle(&path),
            Work::Script => DiskFile::write(&path, self.workspace.script.text.as_bytes())
                .inspect(|file| self.workspace.script.saved_as(file.clone())),
        };
        let file = match written {
            Ok(file) => file,
            Err(error) => {
                return self.show_error(
                    "It was not saved",
                    format!("{error}.\n\nYour work and any earlier file are as they were."),
                );
            }
        };
        self.autosave.note(&self.workspace);
        let document = &self.workspace.document;
        let format = document
            .file
            .as_ref()
            .and_then(|(_, format)| *format)
            .filter(|_| work == Work::Puzzle);
        let lost = format.and_then(|format| format.leaves_out(document.draft()));
        let caveat = lost.map_or(String::new(), |lost| {
            format!(", though that format has no place for {lost}")
        });
        self.workspace
            .say(format!("Saved {}{caveat}.", files::file_name(&path)));
        // To go on to an earlier reading of the file that was just written would undo the save.
        if let Some(transition) =
            then.filter(|then| !then.path().is_some_and(|opened| file.is_at(opened)))
        {
            self.go_to(transition);
        }
    }

    fn write_puzzle(&mut self, path: &Path) -> Result<DiskFile, Error> {
        let document = &mut self.workspace.document;
        // A file keeps its format, whatever it is called.
        let own = document
            .file
            .as_ref()
            .filter(|(file, _)| file.is_at(path))
            .and_then(|(_, format)| *format);
        let own = own.filter(|format| format.holds(document.draft()));
        let format = own.map_or_else(|| Format::of(path), Ok)?;
        let text = format
            .write(document.draft())
            .map_err(|error| error.in_file(path))?;
        let file = DiskFile::write(path, text.as_bytes())?;
        document.saved_as(file.clone(), format);
        self.workspace.settings.note_recent(&file.path);
        self.library.forget(&file.path);
        Ok(file)
    }

    /// Makes the content and writes it, off the interface's thread.
    pub(crate) fn export(
        &mut self,
        path: PathBuf,
        write: impl FnOnce(&Path) -> Result<(), Error> + Send + 'static,
    ) {
        self.exports
            .push(self.workspace.workers.write(|| write(&path).map(|()| path)));
    }

    pub(super) fn receive_exported(&mut self) {
        while let Some(exported) = self.exports.iter_mut().find_map(|job| job.next_update()) {
            match exported {
                Ok(path) => self.workspace.say(format!("Exported {}.", path.display())),
                Err(error) => self.show_error("It was not exported", error),
            }
        }
        self.exports.retain(|job| job.is_running());
    }
}
