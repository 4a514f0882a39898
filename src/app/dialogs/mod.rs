//! What takes over the window for a moment: messages, questions, a typed path, the generator and the help.

pub(super) mod generate;
pub(super) mod help;

use eframe::egui::{self, Button, Key, Modal, RichText, TextEdit, Ui};

use super::App;
use super::action::Action;
use super::files::picker::{Picked, Purpose, typed_path};
use super::job::Job;
use super::widgets::{self, Tone};

pub(super) enum Dialog {
    /// With no choices it is just a message.
    Question {
        title: &'static str,
        text: String,
        choices: Vec<Choice>,
        dismissal: &'static str,
        answer: Option<Answer>,
    },
    /// The system's file dialog is open.
    Picking(Purpose, Job<Picked>),
    Path(Purpose, String),
    Generate(Box<generate::Form>),
    Help(help::Topic),
}

/// Makes an action of the number of a choice.
type Answer = Box<dyn FnOnce(usize) -> Action>;

pub(super) struct Choice {
    pub(super) label: &'static str,
    /// It loses something, so it is never the one that Enter takes.
    pub(super) destroys: bool,
}

/// What the user has done with a dialog.
enum Reply {
    Chose(usize),
    Dismissed,
}

impl Dialog {
    pub(super) const UNSAVED: &str = "Unsaved work";

    pub(super) fn message(title: &'static str, text: String) -> Self {
        Self::Question { title, text, choices: Vec::new(), dismissal: "OK", answer: None }
    }

    pub(super) fn question(
        title: &'static str,
        text: String,
        choices: Vec<Choice>,
        dismissal: &'static str,
        answer: impl FnOnce(usize) -> Action + 'static,
    ) -> Self {
        Self::Question { title, text, choices, dismissal, answer: Some(Box::new(answer)) }
    }

    /// Asks before an action that destroys something.
    pub(super) fn confirm(title: &'static str, text: String, label: &'static str, action: Action) -> Self {
        Self::question(title, text, vec![Choice { label, destroys: true }], "Cancel", |_| action)
    }

    pub(super) fn is_about_unsaved_work(&self) -> bool {
        matches!(self, Self::Question { title: Self::UNSAVED, .. })
    }

    fn conclude(self, choice: usize) -> Option<Action> {
        match self {
            Self::Question { answer, .. } => answer.map(|answer| answer(choice)),
            Self::Path(purpose, text) => {
                Some(Action::UsePath { purpose, path: typed_path(&text), confirmed: false })
            }
            Self::Picking(purpose, _) => Some(Action::TypePath(purpose)),
            Self::Generate(form) => form.into_action(),
            Self::Help(_) => None,
        }
    }
}

impl App {
    pub(super) fn show_dialog(&mut self) {
        let Some(mut dialog) = self.dialogs.pop() else { return };
        let picked = if let Dialog::Picking(_, job) = &mut dialog { job.news() } else { None };
        let reply = match (picked, dialog) {
            (Some(Picked::Path(path)), Dialog::Picking(purpose, _)) => {
                return self.desk.actions.push(Action::UsePath { purpose, path, confirmed: true });
            }
            (Some(Picked::NoDialog), dialog) => (Some(Reply::Chose(0)), dialog),
            (Some(_), dialog) => (Some(Reply::Dismissed), dialog),
            (None, mut dialog) => (self.show_modal(&mut dialog), dialog),
        };
        match reply {
            (None, dialog) => return self.dialogs.push(dialog),
            (Some(Reply::Chose(choice)), dialog) => self.desk.actions.extend(dialog.conclude(choice)),
            (Some(Reply::Dismissed), _) => {}
        }
        self.context.request_repaint();
    }

    fn show_modal(&mut self, dialog: &mut Dialog) -> Option<Reply> {
        let id = egui::Id::unique(("dialog", self.dialogs.len(), std::mem::discriminant(dialog)));
        let frame = egui::Frame::window(&self.context.global_style()).inner_margin(18);
        let shown = Modal::new(id).frame(frame).show(&self.context, |ui| {
            let widest: f32 = if matches!(dialog, Dialog::Help(_)) { 620.0 } else { 440.0 };
            ui.set_width(widest.min(ui.ctx().content_rect().width() - 60.0));
            match dialog {
                Dialog::Question { title, text, choices, dismissal, .. } => {
                    ui.heading(*title);
                    egui::ScrollArea::vertical()
                        .max_height(280.0)
                        .show(ui, |ui| ui.add(egui::Label::new(text.as_str()).selectable(true)));
                    buttons(ui, choices, dismissal, true)
                }
                Dialog::Picking(purpose, _) => {
                    ui.heading(purpose.title());
                    Tone::Quiet.label(ui, "Waiting for the system's file dialog.");
                    buttons(ui, &[Choice { label: "Type a path instead", destroys: false }], "Cancel", false)
                }
                Dialog::Path(purpose, text) => path(ui, purpose, text),
                Dialog::Generate(form) => form.show(ui, &mut self.desk),
                Dialog::Help(topic) => {
                    help::show(ui, topic);
                    buttons(ui, &[], "Close", true)
                }
            }
        });
        // A stray click beside it does not close it: a question would be gone unread.
        let escaped = !shown.any_popup_open && self.context.input(|input| input.key_pressed(Key::Escape));
        shown.inner.or(escaped.then_some(Reply::Dismissed))
    }
}

fn path(ui: &mut Ui, purpose: &Purpose, text: &mut String) -> Option<Reply> {
    ui.heading(purpose.title());
    let field = ui
        .add(TextEdit::singleline(text).hint_text("Type or paste a path").desired_width(f32::INFINITY))
        .accessible_name("Path");
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    let reply = buttons(ui, &[Choice { label: "OK", destroys: false }], "Cancel", false)
        .or(entered.then_some(Reply::Chose(0)));
    reply.filter(|reply| matches!(reply, Reply::Dismissed) || !text.trim().is_empty())
}

/// With `focus`, the first harmless button takes the keyboard.
fn buttons(ui: &mut Ui, choices: &[Choice], dismissal: &str, focus: bool) -> Option<Reply> {
    ui.add_space(10.0);
    let row = ui.horizontal_wrapped(|ui| {
        let (mut reply, mut harmless) = (None, None);
        for (number, choice) in choices.iter().enumerate() {
            let response = match choice {
                Choice { label, destroys: false } if number == 0 => widgets::primary(ui, label),
                Choice { label, destroys } => {
                    let text = if *destroys { Tone::Bad.text(ui, *label) } else { RichText::new(*label) };
                    ui.add(Button::new(text).min_size(egui::vec2(72.0, 28.0)))
                }
            };
            reply = reply.or(response.clicked().then_some(Reply::Chose(number)));
            harmless = harmless.or((!choice.destroys).then_some(response));
        }
        let dismiss = ui.add(Button::new(dismissal).min_size(egui::vec2(72.0, 28.0)));
        reply = reply.or(dismiss.clicked().then_some(Reply::Dismissed));
        if focus && ui.memory(|memory| memory.focused().is_none()) {
            harmless.unwrap_or(dismiss).request_focus();
        }
        reply
    });
    row.inner
}
