//! What takes over the window for a moment: messages, questions, a typed path, the generator and the help.

mod buttons;
pub(super) mod generate;
mod help;

use std::path::PathBuf;

use eframe::egui::{self, Key, Modal, TextEdit, Ui};

use self::buttons::{Reply, buttons};
use super::model::{Action, Choice, Job, Purpose, Question, Tone, Topic, Transition};
use super::widgets::PageContext;
use crate::system::typed_paths::typed_path;

pub(super) enum Dialog {
    Question(Question),
    /// Asks what to do with unsaved work that stands in the way of a transition.
    Unsaved(Question),
    /// Holds a transition back until the files that are being written are done. Dismissing it gives the transition up.
    Writing(Transition),
    /// The system's file dialog is open.
    Picking(Purpose, Job<Picked>),
    Path(Purpose, String),
    Generate(Box<generate::Form>),
    Help(Topic),
}

/// What the system's dialog came back with.
pub(crate) enum Picked {
    Path(PathBuf),
    Cancelled,
    NoDialog,
}

impl Dialog {
    /// The action that a choice stands for.
    fn conclude(self, choice: usize) -> Option<Action> {
        match self {
            Self::Question(mut question) | Self::Unsaved(mut question) => {
                Some(question.choices.swap_remove(choice).1)
            }
            Self::Path(purpose, text) => Some(Action::UsePath {
                purpose,
                path: typed_path(&text),
                confirmed: false,
            }),
            Self::Picking(purpose, _) => Some(Action::TypePath(purpose)),
            Self::Generate(form) => form.into_action(),
            Self::Help(_) | Self::Writing(_) => None,
        }
    }
}

/// Shows the last of a stack of dialogs, and takes it off once it is answered.
pub(super) fn show_top(dialogs: &mut Vec<Dialog>, context: &egui::Context, cx: &mut PageContext) {
    let Some(mut dialog) = dialogs.pop() else {
        return;
    };
    let picked = if let Dialog::Picking(_, job) = &mut dialog {
        job.next_update()
    } else {
        None
    };
    let reply = match (picked, &dialog) {
        (Some(Picked::Path(path)), Dialog::Picking(purpose, _)) => {
            return cx.send(Action::UsePath {
                purpose: purpose.clone(),
                path,
                confirmed: true,
            });
        }
        (Some(Picked::NoDialog), _) => Some(Reply::Chose(0)),
        (Some(_), _) => Some(Reply::Dismissed),
        (None, _) => show_modal(&mut dialog, dialogs.len(), context, cx),
    };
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
        let is_help = matches!(dialog, Dialog::Help(_));
        let widest: f32 = if is_help { 620.0 } else { 440.0 };
        ui.set_width(widest.min(ui.ctx().content_rect().width() - 60.0));
        match dialog {
            Dialog::Writing(_) => {
                ui.heading("Writing a file");
                ui.label("What you asked for follows as soon as it is written.");
                buttons(ui, &[], "Stay here", true)
            }
            Dialog::Question(question) | Dialog::Unsaved(question) => {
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
                Tone::Quiet.label(ui, "Waiting for the system's file dialog.");
                let choice = Choice::Harmless("Type a path instead");
                buttons(ui, &[choice], "Cancel", false)
            }
            Dialog::Path(purpose, text) => path(ui, purpose, text),
            Dialog::Generate(form) => form.show(ui, cx),
            Dialog::Help(topic) => {
                help::show(ui, topic);
                buttons(ui, &[], "Close", true)
            }
        }
    });
    // A stray click beside it does not close it: a question would be gone unread.
    let escaped = !shown.any_popup_open && context.input(|input| input.key_pressed(Key::Escape));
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
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    let reply = buttons(ui, &[Choice::Harmless("OK")], "Cancel", false)
        .or(entered.then_some(Reply::Chose(0)));
    reply.filter(|reply| matches!(reply, Reply::Dismissed) || !text.trim().is_empty())
}
