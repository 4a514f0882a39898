//! Saving and exporting. A file is replaced whole or not at all, and never over changes made
//! elsewhere without asking. Saves are written off the interface's thread, one after the other.

use std::path::{Path, PathBuf};

use super::App;
use crate::app::model::document::{SaveError, Saved};
use crate::app::model::{
    Action, Activity, Choice, DocumentId, FileWriter, Purpose, Question, Save, Tab, TabAction,
};
use crate::format::Error;
use crate::system::files;

impl App {
    /// Whether any save or export has yet to be written.
    pub(super) fn is_writing(&self) -> bool {
        self.saves.writing.has_run() || self.workspace.workers.is_writing()
    }

    /// Whether a document can be saved. If it cannot, the user is told why.
    fn can_save(&mut self, id: DocumentId) -> bool {
        let Some(tab) = self.workspace.tabs.get(id) else {
            return false;
        };
        let Some(flaw) = tab.document.flaw() else {
            return true;
        };
        let text = format!(
            "It is not finished: {flaw}. Its tab stays as it is, also when you quit and come back."
        );
        self.show_error("It cannot be saved yet", text);
        false
    }

    pub(super) fn save_as(&mut self, save: Save) {
        if self.can_save(save.document) {
            // A preview must not lose its tab while the dialog is open.
            self.apply_to_tab(save.document, TabAction::Keep);
            self.ask_for_path(Purpose::Save(save));
        }
    }

    /// Saves to the path that is given, or else to the document's own file if that can hold it all.
    pub(super) fn save(&mut self, save: Save) {
        if self.saves.writing.has_run() {
            return self.saves.waiting.push_back(save);
        }
        if !self.can_save(save.document) {
            return;
        }
        let Some(Tab { document, .. }) = self.workspace.tabs.get(save.document) else {
            return;
        };
        let own = || Some(document.file_that_fits()?.path.clone());
        let Some(path) = save.path.clone().or_else(own) else {
            if document.path().is_some() {
                let extension = document.kind().extension;
                self.workspace.say(format!(
                    "The format of its own file cannot hold all of it. A .{extension} file can."
                ));
            }
            return self.save_as(save);
        };
        let write = document.prepare_save(path.clone(), save.path.is_some());
        self.workspace
            .say(format!("Saving {}…", files::file_name(&path)));
        let writing = &mut self.saves.writing;
        writing.start((save, path), &self.workspace.workers, |_, _| write());
    }

    /// Takes note of a save that has ended, and starts the next.
    pub(super) fn finish_saves(&mut self) {
        let Some(((save, path), ended)) = self.saves.writing.take_ended() else {
            return;
        };
        self.workspace.status.clear();
        let mut waiting = std::mem::take(&mut self.saves.waiting);
        match ended.unwrap_or_else(|| Err(SaveError::Failed(Error::new("the writing broke down"))))
        {
            Ok(saved) => self.note_saved(&save, saved),
            Err(error) => {
                // Another save to the same file would only bring the same question or error.
                waiting.retain(|other| other.document != save.document || other.path.is_some());
                self.ask(question_about(error, save, path));
            }
        }
        self.refresh();
        self.schedule_autosave();
        for save in waiting {
            self.save(save);
        }
    }

    fn note_saved(&mut self, save: &Save, saved: Saved) {
        let (id, path) = (save.document, saved.file.path.clone());
        let caveat = saved
            .left_out
            .map(|lost| format!(", though that format has no place for {lost}"));
        self.workspace
            .tabs
            .change(id, |document| document.note_saved(saved));
        self.library.forget(&path);
        self.note_in_library(id, &path);
        let tab = self.workspace.tabs.get(id);
        if save.then_close && tab.is_some_and(|tab| !tab.document.is_unsaved()) {
            self.close_tab(id);
        }
        let name = files::file_name(&path);
        self.workspace
            .say(format!("Saved {name}{}.", caveat.unwrap_or_default()));
    }

    /// Lists a document's file in the library, if it is a puzzle or a pack.
    pub(super) fn note_in_library(&mut self, id: DocumentId, path: &Path) {
        match self.workspace.tabs.get(id) {
            Some(tab) if tab.pack().is_some() => self.workspace.settings.note_pack(path),
            Some(tab) if tab.draft().is_some() => self.workspace.settings.note_recent(path),
            _ => {}
        }
    }

    /// Makes a file's content and writes it, off the interface's thread.
    pub(super) fn export(&mut self, path: PathBuf, writer: FileWriter) {
        let FileWriter { label, write } = writer;
        let name = files::file_name(&path);
        self.workspace.say(format!("Writing {name}…"));
        let workers = &self.workspace.workers;
        let activity = label.map(Activity::lasting);
        let workers = activity.map_or(workers.clone(), |own| workers.with_activity(own));
        workers.write(move |control| match write(&path, control) {
            Ok(()) => Action::Say(format!("Exported {}.", path.display())),
            Err(_) if control.is_cancelled() => {
                Action::Say(format!("Stopped, so {name} was not written."))
            }
            Err(error) => Action::Ask(Question::message("It was not exported", error)),
        });
    }
}

/// What to tell or to ask when nothing was written to `path`.
fn question_about(error: SaveError, save: Save, path: PathBuf) -> Question {
    let (title, loss) = match error {
        SaveError::Failed(error) => {
            let text = format!("{error}.\n\nYour work and any earlier file are as they were.");
            return Question::message("It was not saved", text);
        }
        SaveError::ChangedOnDisk => (
            "The file has changed on disk",
            "has been changed by something else since it was opened here",
        ),
        SaveError::HasRemarks => (
            "The file has comments",
            "has comments or a title, which saving does not keep",
        ),
    };
    let text = format!("{} {loss}.", path.display());
    let overwrite = Action::Save(Save {
        path: Some(path),
        ..save.clone()
    });
    let choices = vec![
        (
            Choice::Harmless("Save as…"),
            Action::AskForPath(Purpose::Save(save)),
        ),
        (Choice::Destructive("Overwrite"), overwrite),
    ];
    Question::new(title, text, choices)
}
