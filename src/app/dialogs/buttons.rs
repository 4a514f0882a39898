//! The row of buttons at the foot of a dialog.

use eframe::egui::{self, Button, Ui};

use crate::app::model::{Choice, Tone};
use crate::app::widgets;
use crate::app::widgets::scale;

/// What the user has done with a dialog.
pub(super) enum Reply {
    Chose(usize),
    Dismissed,
}

/// Shows the choices and the dismissal. With `focus`, the first harmless button takes the keyboard.
pub(super) fn buttons(
    ui: &mut Ui,
    choices: &[Choice],
    dismissal: &str,
    focus: bool,
) -> Option<Reply> {
    ui.add_space(scale::APART);
    let row = ui.horizontal_wrapped(|ui| {
        let mut reply = None;
        let mut harmless = None;
        for (number, choice) in choices.iter().enumerate() {
            let sized =
                |text: egui::RichText| Button::new(text).min_size(egui::vec2(72.0, scale::BAR));
            let response = match *choice {
                Choice::Harmless(label) if number == 0 => widgets::primary(ui, label),
                Choice::Harmless(label) => ui.add(sized(label.into())),
                Choice::Unavailable(label) => ui.add_enabled(false, sized(label.into())),
                Choice::Destructive(label) => ui.add(sized(Tone::Bad.text(ui, label))),
            };
            reply = reply.or(response.clicked().then_some(Reply::Chose(number)));
            harmless = harmless.or(matches!(choice, Choice::Harmless(_)).then_some(response));
        }
        let dismiss = ui.add(Button::new(dismissal).min_size(egui::vec2(72.0, scale::BAR)));
        reply = reply.or(dismiss.clicked().then_some(Reply::Dismissed));
        let is_free = ui.memory(|memory| memory.focused().is_none());
        // A field of one line lets go of the keyboard at Enter, which then presses the main button.
        if let [Choice::Harmless(_), ..] = choices
            && is_free
            && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter))
        {
            reply = reply.or(Some(Reply::Chose(0)));
        }
        if focus && is_free {
            harmless.unwrap_or(dismiss).request_focus();
        }
        reply
    });
    row.inner
}
