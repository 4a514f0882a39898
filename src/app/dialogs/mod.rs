//! What takes over the window for a moment: messages, questions, a typed path, the generator and
//! the help.

mod buttons;
pub(super) mod exercise;
pub(super) mod generate;
mod help;
pub(super) mod palette;

use std::path::PathBuf;

use eframe::egui::{self, Key, Modal, TextEdit, Ui};

use self::buttons::{Reply, buttons};
use super::model::{Action, Choice, Purpose, Question, Task, Tone, Topic};
use super::widgets::PageContext;
use crate::puzzle::Draft;
use crate::system::typed_paths::typed_path;
use crate::system::words::one_of;

pub(super) enum Dialog {
    Question(Question),
    /// Holds quitting back until the files that are being written are done.
    Writing,
    /// The system's file dialog is open.
    Picking(Purpose, Task<(), Picked>),
    /// The exercise's numbers, to type.
    Exercise(Box<exercise::Form>),
    /// Asks whether the exercise's squares count from 0 or from 1, and shows the board of each.
    Counting(Box<[Draft; 2]>),
    Path(Purpose, String),
    Generate(Box<generate::Form>),
    Help(Topic),
    Palette(palette::Palette),
}

/// What the system's dialog came back with.
pub(crate) enum Picked {
    Path(PathBuf),
    /// The dialog was cancelled, or it failed. The system does not say which.
    Nothing,
    NoDialog,
}

impl Dialog {
    /// The action that a choice stands for.
    fn conclude(self, choice: usize) -> Option<Action> {
        match self {
            Self::Question(mut question) => Some(question.choices.swap_remove(choice).1),
            Self::Path(purpose, text) => Some(Action::UsePath {
                purpose,
                path: typed_path(&text),
                confirmed: false,
            }),
            Self::Picking(purpose, _) => Some(Action::TypePath(purpose)),
            Self::Generate(form) => form.into_action(),
            Self::Exercise(form) => form.into_action(),
            Self::Counting(boards) => boards.into_iter().nth(choice).map(exercise::open),
            Self::Palette(palette) => Some(palette.into_action(choice)),
            Self::Help(_) | Self::Writing => None,
        }
    }
}

/// Shows the last of a stack of dialogs, and takes it off once it is answered.
pub(super) fn show_top(dialogs: &mut Vec<Dialog>, context: &egui::Context, cx: &mut PageContext) {
    let Some(mut dialog) = dialogs.pop() else {
        return;
    };
    if let Dialog::Picking(purpose, task) = &mut dialog
        && let Some(((), picked)) = task.take_ended()
    {
        let purpose = purpose.clone();
        return cx.send(match picked {
            Some(Picked::Path(path)) => Action::UsePath {
                purpose,
                path,
                confirmed: true,
            },
            Some(Picked::Nothing) => Action::NoPathChosen(purpose),
            Some(Picked::NoDialog) | None => Action::TypePath(purpose),
        });
    }
    let reply = show_modal(&mut dialog, dialogs.len(), context, cx);
    match reply {
        None => return dialogs.push(dialog),
        Some(Reply::Chose(choice)) => cx.actions.extend(dialog.conclude(choice)),
        Some(Reply::Dismissed) => {}
    }
    context.request_repaint();
}

fn show_modal(
    dialog: &mut Dialog,
    depth: usize,
    context: &egui::Context,
    cx: &mut PageContext,
) -> Option<Reply> {
    let id = egui::Id::unique(("dialog", depth, std::mem::discriminant(dialog)));
    let frame = egui::Frame::window(&context.global_style()).inner_margin(18);
    let shown = Modal::new(id).frame(frame).show(context, |ui| {
        let is_wide = matches!(dialog, Dialog::Help(_) | Dialog::Exercise(_));
        let widest: f32 = if is_wide { 620.0 } else { 440.0 };
        ui.set_width(widest.min(ui.ctx().content_rect().width() - 60.0));
        match dialog {
            Dialog::Writing => {
                ui.heading("Writing a file");
                ui.label("Puzzlescope quits as soon as it is written.");
                buttons(ui, &[], "Stay here", true)
            }
            Dialog::Question(question) => {
                let Question {
                    title,
                    text,
                    choices,
                    dismissal,
                } = question;
                ui.heading(*title);
                egui::ScrollArea::vertical()
                    .max_height(280.0)
                    .show(ui, |ui| {
                        ui.add(
                            egui::Label::new(Tone::Plain.text(ui, text.as_str())).selectable(true),
                        )
                    });
                let choices: Vec<_> = choices.iter().map(|(choice, _)| *choice).collect();
                buttons(ui, &choices, dismissal, true)
            }
            Dialog::Picking(purpose, _) => {
                ui.heading(purpose.title());
                if let Purpose::Export { extensions, .. } = purpose {
                    let endings =
                        one_of(extensions.iter().map(|extension| format!(".{extension}")));
                    ui.weak(format!("The name may end in {endings}."));
                }
                Tone::Quiet.label(ui, "Waiting for the system's file dialog.");
                let choice = Choice::Harmless("Type a path instead");
                buttons(ui, &[choice], "Cancel", false)
            }
            Dialog::Path(purpose, text) => path(ui, purpose, text),
            Dialog::Exercise(form) => form.show(ui, cx),
            Dialog::Counting(boards) => exercise::ask_how_squares_count(ui, boards),
            Dialog::Generate(form) => form.show(ui, cx),
            Dialog::Palette(palette) => palette.show(ui),
            Dialog::Help(topic) => {
                help::show(ui, topic);
                buttons(ui, &[], "Close", true)
            }
        }
    });
    // A click beside a dialog closes only the palette, since a question could vanish unread.
    let is_left = matches!(dialog, Dialog::Palette(_)) && shown.backdrop_response.clicked();
    let escaped =
        is_left || !shown.any_popup_open && context.input(|input| input.key_pressed(Key::Escape));
    shown.inner.or(escaped.then_some(Reply::Dismissed))
}

fn path(ui: &mut Ui, purpose: &Purpose, text: &mut String) -> Option<Reply> {
    ui.heading(purpose.title());
    let field = ui
        .add(
            TextEdit::singleline(text)
                .hint_text("Type or paste a path")
                .desired_width(f32::INFINITY),
        )
        .accessible_name("Path");
    let reply = buttons(ui, &[Choice::Harmless("OK")], "Cancel", false);
    if ui.memory(|memory| memory.focused().is_none()) {
        // The suggestion is selected, so that typing or pasting replaces it.
        let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
        let ends = [0, text.chars().count()].map(egui::text::CCursor::new);
        (state.cursor).set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
        state.store(ui.ctx(), field.id);
        field.request_focus();
    }
    reply.filter(|reply| matches!(reply, Reply::Dismissed) || !text.trim().is_empty())
}
