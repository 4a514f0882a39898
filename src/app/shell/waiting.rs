//! Holds back what must not overtake a file that is being written: quitting, or other work in the open work's place.

use super::App;
use crate::app::model::{Question, Transition};

impl App {
    /// The place of the dialog that says so. To dismiss it gives up the transition.
    fn waiting_dialog(&self) -> Option<usize> {
        let mut dialogs = self.dialogs.iter();
        dialogs.position(|dialog| dialog.is_titled(Question::WRITING))
    }

    pub(super) fn wait_for_writing(&mut self, transition: Transition) {
        self.waiting = Some(transition);
        if self.waiting_dialog().is_none() {
            let text = "What you asked for follows as soon as it is written.".to_owned();
            self.ask(Question {
                dismissal: "Stay here",
                ..Question::new(Question::WRITING, text, Vec::new())
            });
        }
    }

    /// Goes on, once all files are written and heard of. If that brought an error or a question, it stays to show that.
    pub(super) fn stop_waiting(&mut self) {
        if let (Some(transition), Some(place)) = (self.waiting.take(), self.waiting_dialog()) {
            self.dialogs.remove(place);
            match place == self.dialogs.len() {
                true => self.go_to(transition),
                false => self.come_forward(),
            }
        }
    }
}
