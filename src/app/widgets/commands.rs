//! Buttons that send commands.

use eframe::egui::{Button, KeyboardShortcut, Ui, vec2};

use super::{PageContext, button, primary};
use crate::app::model::{Action, Command, Purpose};
use crate::picture::Page;

/// The button that starts a page's search. It says why when it cannot.
pub(crate) fn run_button(ui: &mut Ui, label: &str, why_not: Option<String>, cx: &mut PageContext) {
    let response = ui
        .add_enabled_ui(why_not.is_none(), |ui| primary(ui, label))
        .inner;

    if response
        .on_hover_text(with_shortcut(ui, label, Command::Run.shortcut()))
        .on_disabled_hover_text(why_not.unwrap_or_default())
        .clicked()
    {
        cx.command(Command::Run);
    }
}

/// The buttons Pause and Stop. Gives the new state of the pause, if the user changed it.
pub(crate) fn pause_and_stop(
    ui: &mut Ui,
    running: bool,
    paused: bool,
    cx: &mut PageContext,
) -> Option<bool> {
    if !running {
        return None;
    }
    let (label, tooltip) = if paused {
        ("Resume", "Let the search go on")
    } else {
        ("Pause", "Hold the search and its clock")
    };
    let toggled = ui
        .add(Button::new(label).min_size(vec2(68.0, 28.0)))
        .on_hover_text(tooltip)
        .clicked();
    stop_button(ui, running, cx);
    toggled.then_some(!paused)
}

pub(crate) fn stop_button(ui: &mut Ui, running: bool, cx: &mut PageContext) {
    if running
        && ui
            .add(Button::new("Stop").min_size(vec2(56.0, 28.0)))
            .on_hover_text(tooltip(ui, Command::Stop))
            .clicked()
    {
        cx.command(Command::Stop);
    }
}

/// What a command does, and its shortcut.
pub(crate) fn tooltip(ui: &Ui, command: Command) -> String {
    with_shortcut(ui, command.words().1, command.shortcut())
}

pub(crate) fn with_shortcut(ui: &Ui, text: &str, keys: Option<KeyboardShortcut>) -> String {
    keys.map_or_else(
        || text.to_owned(),
        |keys| format!("{text} ({})", ui.ctx().format_shortcut(&keys)),
    )
}

pub(crate) fn command_button(ui: &mut Ui, command: Command, cx: &mut PageContext) {
    if button(ui, &command.words().0, &tooltip(ui, command)) {
        cx.command(command);
    }
}

/// A button that saves a picture, as a file whose name begins with `stem`.
pub(crate) fn export_button(
    ui: &mut Ui,
    stem: &str,
    cx: &mut PageContext,
    page: impl FnOnce() -> Page,
) {
    if button(ui, "Export…", "Save this picture as PNG, SVG or PDF") {
        let page = page();
        cx.send(Action::AskForPath(Purpose::picture(
            &stem.to_lowercase(),
            move || page.clone(),
        )));
    }
}
