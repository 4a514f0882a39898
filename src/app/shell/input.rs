//! The shortcuts, drops and pastes that are meant for the whole window.

use eframe::egui::{Event, Key, Modifiers};

use super::App;
use crate::app::model::{Action, Command};
use crate::app::pages::PAGES;
use crate::system::files;

impl App {
    /// Turns the input that is meant for the whole window into actions.
    pub(super) fn read_input(&mut self) {
        let context = self.context.clone();

        let dropped = context.input(|input| input.raw.dropped_files.clone());

        self.actions
            .extend((!dropped.is_empty()).then(|| {
                Action::Drop(dropped.iter().map(|file| file.path().to_owned()).collect())
            }));
        if !self.dialogs.is_empty() {
            return;
        }
        let is_free =
            !context.any_popup_open() && context.memory(|memory| memory.focused().is_none());
        let pressed = |key| context.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if self.workspace.presenting && is_free && pressed(Key::Escape) {
            self.command(Command::Present);
        }
        let typing = context.text_edit_focused();
        let for_text = |command: &Command| {
            use Command::{CopyPuzzle, Paste, Redo, Undo};
            matches!(command, Undo | Redo | CopyPuzzle | Paste)
        };
        for command in Command::with_shortcuts(PAGES[self.page].saves)
            .filter(|command| !(typing && for_text(command)))
        {
            let presses = command.shortcut().map_or(0, |keys| {
                context.input_mut(|input| {
                    input.count_and_consume_key(keys.modifiers, keys.logical_key)
                })
            });
            // A key that is held must not open a dialog many times over.
            let most = if matches!(command, Command::Undo | Command::Redo) {
                presses
            } else {
                1
            };
            (0..presses.min(most)).for_each(|_| self.command(command));
        }
        for page in PAGES {
            if page
                .shortcut()
                .is_some_and(|keys| context.input_mut(|input| input.consume_shortcut(&keys)))
            {
                self.actions.push(Action::Show(page.id));
            }
        }
        if typing {
            return;
        }
        for _ in
            0..context.input_mut(|input| input.count_and_consume_key(Modifiers::COMMAND, Key::Y))
        {
            self.command(Command::Redo);
        }
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::Copy => self.command(Command::CopyPuzzle),

                Event::Paste(text) => self.actions.push(Action::Paste(text)),
                _ => {}
            }
        }
    }

    /// Opens the first puzzle among them. The others wait in the library's list of recent files.
    pub(crate) fn open_paths(&mut self, paths: Vec<std::path::PathBuf>) {
        let several = paths.len() > 1;
        for path in paths.into_iter().rev() {
            if several
                && path.is_file()
                && !["rhai", "lesson", "study"].contains(&files::extension(&path).as_str())
            {
                self.workspace
                    .settings
                    .note_recent(&std::path::absolute(&path).unwrap_or_else(|_| path.clone()));
            }
            self.open_path(path);
        }
    }
}
