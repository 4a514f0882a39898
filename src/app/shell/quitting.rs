//! Quitting. The window normally asks nothing, because unsaved work comes back at the next start.
//! It waits for files that are being written, and stays open if unsaved work cannot be kept.

use std::time::Duration;

use eframe::egui::{UserAttentionType, ViewportCommand};

use super::App;
use crate::app::dialogs::Dialog;
use crate::app::model::{Action, Choice, Command, Question};
use crate::system::words::all_of;

const CANNOT_KEEP: &str = "Unsaved work cannot be kept for next time";

impl App {
    /// Turns a click on the window's cross, or the system's request, into the command to quit.
    pub(super) fn read_close_request(&mut self) {
        let is_requested = self
            .context
            .input(|input| input.viewport().close_requested());
        if is_requested && !self.closing {
            self.context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.command(Command::Quit);
        }
    }

    /// Whether anything might be lost if the program ended now.
    #[cfg(target_os = "macos")]
    pub(crate) fn must_ask_to_quit(&self) -> bool {
        let tabs = self.workspace.tabs.all();
        let is_unkept =
            tabs.iter().any(|tab| tab.document.is_unsaved()) && self.autosave.failure().is_some();
        !self.closing && (is_unkept || self.is_writing() || self.views.unkept_work().is_some())
    }

    /// Shows a window that is minimised or behind others, so that a question can be seen.
    fn raise_window(&self) {
        let window = self.context.input(|input| input.viewport().clone());
        if window.minimized == Some(true) || window.focused == Some(false) {
            // Wayland lets a window only ask for attention.
            let attention = ViewportCommand::RequestUserAttention(UserAttentionType::Critical);
            for command in [
                ViewportCommand::Minimized(false),
                ViewportCommand::Focus,
                attention,
            ] {
                self.context.send_viewport_cmd(command);
            }
        }
    }

    pub(super) fn quit(&mut self) {
        // Another click on the cross must not bring the same dialog again.
        self.dialogs.retain(|dialog| match dialog {
            Dialog::Question(question) => question.title != CANNOT_KEEP,
            other => !matches!(other, Dialog::Writing),
        });
        if self.is_writing() {
            return self.dialogs.push(Dialog::Writing);
        }
        self.schedule_autosave();
        let failures = self.autosave.wait();
        let unwritten = failures.first().map(|(_, error)| {
            let tabs = failures
                .iter()
                .filter_map(|&(id, _)| self.workspace.tabs.get(id));
            let titles = all_of(tabs.map(|tab| format!("“{}”", tab.document.title())));
            format!("{error}.\n\nTo keep {titles}, cancel and save first.")
        });
        let Some(text) = unwritten.or(self.views.unkept_work().map(str::to_owned)) else {
            return self.close_window();
        };
        let choices = vec![(Choice::Destructive("Quit anyway"), Action::QuitAnyway)];
        self.raise_window();
        self.ask(Question::new(CANNOT_KEEP, text, choices));
    }

    /// Quits, now that all files are written. If the writing brought an error or a question, the
    /// window stays to show that.
    pub(super) fn stop_waiting_to_quit(&mut self) {
        let is_waiting = |dialog: &mut Dialog| matches!(dialog, Dialog::Writing);
        if self.dialogs.pop_if(is_waiting).is_some() {
            self.quit();
        } else if self.dialogs.extract_if(.., is_waiting).count() > 0 {
            self.raise_window();
        }
    }

    pub(super) fn close_window(&mut self) {
        self.closing = true;
        self.context.send_viewport_cmd(ViewportCommand::Close);
    }

    /// The last chance to write, also when the system ends the program without asking.
    pub(super) fn finish_writing(&mut self) {
        while self.is_writing() {
            self.finish_saves();
            std::thread::sleep(Duration::from_millis(5));
        }
        self.schedule_autosave();
        self.autosave.wait();
    }
}
