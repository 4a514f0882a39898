//! The end of the window, which waits for the user's word on unsaved work, and for files that are being written.

use std::time::Duration;

use eframe::egui::{UserAttentionType, ViewportCommand};

use super::App;
use crate::app::dialogs::Dialog;
use crate::app::model::{Command, Destination, Transition, UnsavedChoice, Work};

impl App {
    /// Turns a click on the window's cross, or the system's request, into the command to quit.
    pub(super) fn read_close_request(&mut self) {
        let is_requested = self
            .context
            .input(|input| input.viewport().close_requested());
        if is_requested && !self.closing {
            self.context.send_viewport_cmd(ViewportCommand::CancelClose);
            // Another click on the cross must not ask the same question again.
            self.dialogs
                .retain(|dialog| !matches!(dialog, Dialog::Unsaved(_) | Dialog::Writing(_)));
            self.command(Command::Quit);
        }
    }

    /// Whether anything would be lost if the program ended now.
    #[cfg(target_os = "macos")]
    pub(crate) fn must_ask_to_quit(&self) -> bool {
        let is_unsaved = Work::ALL
            .iter()
            .any(|&work| self.workspace.is_unsaved(work));
        !self.closing && (is_unsaved || self.workspace.workers.is_writing())
    }

    /// Shows a window that is minimised or behind others, so that a question can be seen.
    pub(super) fn come_forward(&self) {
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

    pub(super) fn exit(&mut self, settled: Vec<(Work, UnsavedChoice)>) {
        if self.workspace.workers.is_writing() {
            return self.wait_for_writing(Transition {
                settled,
                ..Transition::to(Destination::Exit)
            });
        }
        let chosen = |wanted| settled.iter().filter(move |(_, choice)| *choice == wanted);
        self.autosave.note(&self.workspace);
        let failures = self.autosave.wait();
        if let Some(error) =
            chosen(UnsavedChoice::Keep).find_map(|&(work, _)| failures[work as usize].as_ref())
        {
            return self.show_error("It cannot be kept for next time", error);
        }
        chosen(UnsavedChoice::Discard).for_each(|&(work, _)| self.autosave.start_over(work, None));
        self.note_session();
        self.closing = true;
        self.context.send_viewport_cmd(ViewportCommand::Close);
    }

    /// The last chance to write, also when the system ends the program without asking.
    pub(super) fn finish_writing(&mut self) {
        if !self.closing {
            self.autosave.note(&self.workspace);
            self.note_session();
        }
        self.autosave.wait();
        while self.workspace.workers.is_writing() {
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}
