//! Saving and exporting. A file is replaced whole or not at all, and never over changes made elsewhere without asking.

use std::path::{Path, PathBuf};

use super::App;
use crate::app::dialogs::Dialog;
use crate::app::model::files::disk::DiskFile;
use crate::app::model::files::saves::{Save, Saved};
use crate::app::model::{Purpose, Transition, Work};
use crate::format::Error;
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

    /// Saves to the path that is given, or else to the work's own file if that can hold all of it.
    pub(super) fn save(&mut self, save: Save) {
        let Some(Save { work, path, then }) = self.saves.enqueue(save) else {
            return;
        };
        if let Some(path) = path {
            return self.start_saving(work, path, None, then);
        }
        let draft = self.workspace.document.draft();
        let own = match (work, &self.workspace.document.file) {
            (Work::Script, _) => self.workspace.script.file.clone(),
            (Work::Lesson, _) => self.workspace.lesson.file.clone(),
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
            Some(file) => self.start_saving(work, file.path.clone(), Some(file), then),
        }
    }

    fn start_saving(
        &mut self,
        work: Work,
        path: PathBuf,
        expected: Option<DiskFile>,
        then: Option<Transition>,
    ) {
        if self.can_save(work) {
            self.workspace
                .say(format!("Saving {}…", files::file_name(&path)));
            self.saves
                .start(work, path, expected, then.clone(), &self.workspace);
            if let Some(then) = then.filter(|then| !self.saves.would_be_undone_by(then)) {
                self.go_to(then);
            }
        }
    }

    /// Takes note of a save that has ended, and starts the next.
    pub(super) fn receive_saved(&mut self) {
        let Some((saved, queue)) = self.saves.finish() else {
            return;
        };
        let is_written = matches!(
            saved,
            Saved::Puzzle(..) | Saved::Script(..) | Saved::Lesson(..)
        );
        let workspace = &mut self.workspace;
        workspace.status.clear();
        match saved {
            Saved::Puzzle(file, format, draft) => {
                let caveat = format.leaves_out(&draft).map_or(String::new(), |lost| {
                    format!(", though that format has no place for {lost}")
                });
                workspace.say(format!("Saved {}{caveat}.", files::file_name(&file.path)));
                workspace.settings.note_recent(&file.path);
                self.library.forget(&file.path);
                workspace.document.saved_as(file, format, draft);
            }
            Saved::Script(file, text) => {
                workspace.say(format!("Saved {}.", files::file_name(&file.path)));
                workspace.script.saved_as(file, text);
            }
            Saved::Lesson(file, lesson) => {
                workspace.say(format!("Saved {}.", files::file_name(&file.path)));
                workspace.lesson.saved_as(file, lesson);
            }
            Saved::Held(question) => self.ask(question),
            Saved::Failed(error) => self.show_error(
                "It was not saved",
                format!("{error}.\n\nYour work and any earlier file are as they were."),
            ),
        }
        self.autosave.note(&self.workspace);
        // After a failure, another save to the same file would only bring the same question or error.
        queue
            .into_iter()
            .filter(|save| is_written || save.path.is_some())
            .for_each(|save| self.save(save));
    }

    /// Holds back what must not overtake a file that is being written: quitting, or opening other work.
    pub(super) fn wait_for_writing(&mut self, transition: Transition) {
        self.dialogs
            .retain(|dialog| !matches!(dialog, Dialog::Writing(_)));
        self.dialogs.push(Dialog::Writing(transition));
    }

    /// Goes on with that, once all files are written. If the writing brought an error or a question, it shows that instead.
    pub(super) fn stop_waiting(&mut self) {
        let is_waiting = |dialog: &mut Dialog| matches!(dialog, Dialog::Writing(_));
        if let Some(Dialog::Writing(transition)) = self.dialogs.pop_if(is_waiting) {
            self.go_to(transition);
        } else if self.dialogs.extract_if(.., is_waiting).count() > 0 {
            self.come_forward();
        }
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
