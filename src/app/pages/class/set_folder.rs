//! The folder that a set goes into, and any set that is in it already.

use std::path::{Path, PathBuf};

use eframe::egui::Ui;

use super::open_set::OpenSet;
use crate::app::model::{Action, PathField, Purpose, Task, Tone};
use crate::app::widgets::{self, PageContext};
use crate::format;
use crate::system::files::file_name;
use crate::system::typed_paths::typed_path;
use crate::system::words::plain;

pub(super) const SET: PathField = PathField::Folder("Choose a set to open");

#[derive(Default)]
pub(super) struct FolderChoice {
    /// The folder as it is typed.
    pub(super) text: String,
    /// The `text` when the folder was last searched for a set. `None` has it searched again.
    searched: Option<String>,
    opening: Task<PathBuf, Result<Option<OpenSet>, format::Error>>,
    pub(super) open: Option<OpenSet>,
    /// Why the set in the folder cannot be opened.
    unopened: Option<String>,
}

impl FolderChoice {
    pub(super) fn is_named(&self) -> bool {
        !self.text.trim().is_empty()
    }

    /// Whether it is not known yet if the folder holds a set.
    pub(super) fn is_unread(&self) -> bool {
        self.open.is_none() && self.opening.has_run()
    }

    /// Whether leaving the open set would lose changes to its class.
    pub(super) fn has_changes(&self) -> bool {
        self.open.as_ref().is_some_and(OpenSet::has_changes)
    }

    /// Has the next [`FolderChoice::search`] read the same folder again.
    pub(super) fn read_again(&mut self) {
        self.searched = None;
    }

    /// Starts to look for a set, if that is due. Returns whether another folder has been named.
    pub(super) fn search(&mut self, cx: &PageContext) -> bool {
        if self.searched.as_ref() == Some(&self.text) {
            return false;
        }
        let is_other = self.searched.replace(self.text.clone()).is_some();
        self.open.take_if(|_| is_other);
        self.unopened = None;
        self.opening.clear();
        if self.is_named() {
            let folder = typed_path(&self.text);
            self.opening.start(folder, &cx.workers, |folder, handle| {
                OpenSet::read(&folder, &handle.control)
            });
        }
        is_other
    }

    /// Takes in the result of the search, and gives the set if one has just been opened.
    pub(super) fn take_opened(&mut self) -> Option<&OpenSet> {
        let opened = self.opening.take_ended()?.1?;
        self.unopened = opened.as_ref().err().map(widgets::sentence);
        self.open = opened.ok().flatten();
        self.open.as_ref()
    }

    /// The buttons that open a set that was made earlier, or leave it.
    pub(super) fn buttons(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        ui.horizontal_wrapped(|ui| {
            if self.has_changes() {
                if widgets::button(
                    ui,
                    "Discard the changes",
                    "Read the set again as it was saved",
                ) {
                    self.read_again();
                }
                return;
            }
            if widgets::button(ui, "Open a set…", "Add or remove students in a set") {
                cx.send(Action::AskForPath(Purpose::Field(SET)));
            }
            let latest = &cx.settings.last_set;
            if self.open.is_some() {
                if widgets::button(ui, "New set", "Leave this set as it is, and order another") {
                    self.text.clear();
                }
            } else if !latest.is_empty() {
                let label = format!("Open {}", plain(&file_name(Path::new(latest))));
                if widgets::button(ui, &label, &plain(latest)) {
                    self.text = latest.clone();
                }
            }
        });
        if let Some(why) = &self.unopened {
            Tone::Bad.label(ui, why);
        }
    }
}
