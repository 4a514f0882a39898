//! Saving and exporting. A file is replaced whole or not at all, and never over changes made elsewhere without asking.

use std::path::PathBuf;

use super::disk::DiskFile;
use super::opening::Departure;
use super::picker::Purpose;
use crate::app::App;
use crate::app::action::Action;
use crate::app::dialogs::{Choice, Dialog};
use crate::app::document::Work;
use crate::format::{self, Error, Format};
use crate::system::files;

impl App {
    /// Says so if the draft lacks something. Such a file would not open again.
    fn can_save(&mut self, work: Work) -> bool {
        let flaw = self.desk.document.puzzle().err().filter(|_| work == Work::Puzzle);
        if let Some(flaw) = flaw {
            let text = format!(
                "It is not a puzzle yet: {flaw}. If you quit, it can be kept for next time as it is."
            );
            self.complain("It cannot be saved yet", text);
        }
        flaw.is_none()
    }

    pub(in crate::app) fn save_as(&mut self, work: Work, then: Option<Departure>) {
        if self.can_save(work) {
            self.ask_for_path(Purpose::Save(work, then));
        }
    }

    /// To its own file, if it has one that can hold all of it.
    pub(in crate::app) fn save(&mut self, work: Work, then: Option<Departure>) {
        let draft = self.desk.document.draft();

        let own = match (work, &self.desk.document.file) {
            (Work::Script, _) => self.desk.script.file.clone(),
            (Work::Puzzle, Some((file, Some(format)))) if format.holds(draft) => Some(file.clone()),
            (Work::Puzzle, _) => None,
        };
        match own {
            None => {
                if self.desk.document.file.is_some() && work == Work::Puzzle {
                    self.desk.say("The format of its own file cannot hold all of it. A .ron file can.");
                }
                self.save_as(work, then);
            }
            Some(_) if !self.can_save(work) => {}
            Some(file) => {
                let Some((title, loss)) = file.loss() else { return self.save_to(work, file.path, then) };
                let text = format!("{} {loss}.", file.path.display());
                let choices = vec![
                    Choice { label: "Save as…", destroys: false },
                    Choice { label: "Overwrite", destroys: true },
                ];
                let answer = move |choice: usize| match choice {
                    0 => Action::AskForPath(Purpose::Save(work, then)),
                    _ => Action::SaveTo(work, file.path, then),
                };
                self.dialogs.push(Dialog::question(title, text, choices, "Cancel", answer));
            }
        }
    }

    pub(in crate::app) fn save_to(&mut self, work: Work, path: PathBuf, then: Option<Departure>) {
        let written = match work {
            Work::Puzzle => self.write_puzzle(&path),
            Work::Script => DiskFile::write(&path, self.desk.script.text.as_bytes())
                .inspect(|file| self.desk.script.saved_as(file.clone())),
        };
        let file = match written {
            Ok(file) => file,
            Err(error) => {
                return self.complain(
                    "It was not saved",
                    format!("{error}.\n\nYour work and any earlier file are as they were."),
                );
            }
        };
        self.keeper.flush(&self.desk);
        let caveat = if self.desk.is_unsaved(work) {
            ", without the name and notes: that format has no place for them"
        } else {
            ""
        };
        self.desk.say(format!("Saved {}{caveat}.", files::file_name(&path)));
        // To go on to an earlier reading of the file that was just written would undo the save.
        if let Some(departure) = then.filter(|then| !then.path().is_some_and(|opened| file.is_at(opened))) {
            self.depart(departure);
        }
    }

    fn write_puzzle(&mut self, path: &std::path::Path) -> Result<DiskFile, Error> {
        let document = &mut self.desk.document;
        // A file keeps its format, whatever it is called.
        let own = document.file.as_ref().filter(|(file, _)| file.is_at(path)).and_then(|(_, format)| *format);
        let own = own.filter(|format| format.holds(document.draft()));
        let format = own.map_or_else(|| Format::of(path), Ok)?;
        let text = format.write(document.draft()).map_err(|error| error.in_file(path))?;
        let file = DiskFile::write(path, text.as_bytes())?;
        document.saved_as(file.clone(), format);
        self.desk.settings.note_recent(&file.path);
        self.library.forget(&file.path);
        Ok(file)
    }

    /// Makes the content and writes it, off the interface's thread.
    pub(super) fn export(
        &mut self,
        path: PathBuf,
        content: impl FnOnce() -> Result<Vec<u8>, Error> + Send + 'static,
    ) {
        self.exports.push(self.desk.workers.compute(|_| format::save(&path, &content()?).map(|()| path)));
    }

    pub(in crate::app) fn receive_exported(&mut self) {
        while let Some(exported) = self.exports.iter_mut().find_map(|job| job.news()) {
            match exported {
                Ok(path) => self.desk.say(format!("Exported {}.", path.display())),
                Err(error) => self.complain("It was not exported", error),
            }
        }
        self.exports.retain(|job| job.is_running());
    }
}
