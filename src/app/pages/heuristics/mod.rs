//! Heuristics: write one, see its value on the canvas as you type, and audit it.

mod auditing;
mod editor;

use eframe::egui::{self, Frame, Panel, RichText, Ui};

use self::auditing::Auditing;
use super::Page;
use crate::app::canvas::{Handling, MoveInput};
use crate::app::model::{
    Action, Activity, Command, Destination, Job, Playback, Tone, Transition, Work,
    background_limits, starters,
};
use crate::app::widgets;
use crate::app::widgets::{PageContext, transport};
use crate::puzzle::script::Evaluator;
use crate::puzzle::{Position, Script, ScriptError, new_monitor};
use crate::search::Role;
use crate::system::words::short_number;

#[derive(Default)]
pub(crate) struct Heuristics {
    /// What is on the canvas: the start, the user's own moves from it, or a counterexample.
    playback: Option<Playback>,
    input: MoveInput,
    /// The script and the position that the value is for.
    asked: Option<(String, Position)>,
    job: Job<Result<Option<f64>, ScriptError>>,
    value: Option<Result<Option<f64>, ScriptError>>,
    auditing: Auditing,
}

impl Heuristics {
    /// Has the script run on the canvas's position, if either has changed.
    fn evaluate(&mut self, position: Position, cx: &PageContext) {
        if self
            .asked
            .as_ref()
            .is_some_and(|(text, asked)| *text == cx.script.text && *asked == position)
        {
            return;
        }
        let text = cx.script.text.clone();
        let puzzle = cx.puzzle().ok().cloned();
        self.asked = Some((text.clone(), position));
        self.job = cx
            .workers
            .with_role(Role::Background)
            .compute(move |control| {
                let script = Script::new("", &text)?;
                let monitor = &mut new_monitor(background_limits(10), control);
                let evaluator =
                    puzzle.and_then(|puzzle| Evaluator::new(&script, &puzzle, monitor).ok());
                evaluator
                    .map(|evaluator| evaluator.call(&position))
                    .transpose()
            });
    }

    fn editor(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        ui.horizontal(|ui| {
            ui.menu_button("Starters", |ui| {
                let kind = cx.kind();
                for starter in starters::ALL.iter().filter(|starter| starter.kind == kind) {
                    if ui.button(starter.title).clicked() {
                        cx.send(Action::GoTo(Transition::to(Destination::Script(
                            starter.document(),
                        ))));
                    }
                }
            });
            widgets::command_button(ui, Command::Open, cx);
            widgets::command_button(ui, Command::Save(Work::Script), cx);
            let mark = if cx.script.is_unsaved() { "* " } else { "" };
            ui.add(
                egui::Label::new(RichText::new(format!("{mark}{}", cx.script.name())).weak())
                    .truncate(),
            );
        });
        let serial = cx.script.serial;
        let error = self.value.as_ref().and_then(|value| value.as_ref().err());
        let mut text = cx.script.text.clone();
        widgets::card(ui)
            .inner_margin(4)
            .show(ui, |ui| editor::show(ui, serial, &mut text, error));
        if text != cx.script.text {
            cx.send(Action::EditScript(text));
        }
    }
}

impl Page for Heuristics {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let (tone, headline, detail) = match &self.value {
            Some(Ok(Some(value))) => (
                Tone::Plain,
                format!("Estimate: {}", short_number(*value)),
                "Your script's value for the position on the canvas.".to_owned(),
            ),
            Some(Err(error)) => (
                Tone::Bad,
                "The script has an error".to_owned(),
                widgets::sentence(error),
            ),
            Some(Ok(None)) | None => (
                Tone::Quiet,
                "No estimate".to_owned(),
                cx.why_not_run(true).unwrap_or_default(),
            ),
        };
        widgets::verdict(ui, tone, &headline, [detail]);
        widgets::fold(ui, "What a script can read", false, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (name, meaning) in cx.kind().info().script_fields {
                ui.monospace(*name);
                Tone::Quiet.label(ui, *meaning);
                ui.add_space(4.0);
            }
            Tone::Quiet.label(ui, "All are whole numbers, so 7 / 2 is 3. Write 7 / 2.0 for a fraction, and .ceiling() to round it up.");
        });
        if let Some(counterexample) = self.auditing.show(ui, cx) {
            self.playback = Some(counterexample);
        }
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let height = ui.available_height();
        let panel = Panel::bottom("editor")
            .frame(Frame::new())
            .resizable(true)
            .default_size(height * 0.42)
            .size_range(110.0..=height * 0.75);
        panel.show(ui, |ui| {
            ui.add_space(6.0);
            self.editor(ui, cx);
        });
        if self
            .playback
            .as_ref()
            .is_some_and(|playback| playback.route.position(0) != cx.draft().start())
        {
            ui.horizontal(|ui| {
                ui.label(Tone::Warning.text(ui, "This is the audit's counterexample."));
                if widgets::button(
                    ui,
                    "Back to the start",
                    "Put the puzzle's own position on the canvas",
                ) {
                    self.playback = None;
                }
            });
        }
        let playback = self
            .playback
            .get_or_insert_with(|| Playback::standing_at(cx.draft().start()));
        ui.scope_builder(
            egui::UiBuilder::new().max_rect(
                ui.available_rect_before_wrap()
                    .shrink2(egui::vec2(0.0, 4.0)),
            ),
            |ui| {
                transport::bar(ui, &mut playback.clock, false, cx);
                let shown = cx.canvas.show(
                    ui,
                    &playback.scene(cx.draft()).choosing(self.input.chosen),
                    Handling::Move,
                );
                let moves = self
                    .input
                    .read(ui, cx.canvas, &shown.gestures, &playback.position());
                for (puzzle, (step, done)) in itertools::iproduct!(cx.puzzle(), moves) {
                    playback.make(puzzle, step, done);
                    ui.ctx().request_repaint();
                }
            },
        );
        let position = playback.position();
        self.evaluate(position, cx);
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "Make moves on the canvas to see the estimate change. Your script is in every list of heuristics, under its name."
    }

    fn receive(&mut self, cx: &mut PageContext) {
        while let Some(value) = self.job.next_update() {
            self.value = Some(value);
        }
        if let Some(counterexample) = self.auditing.receive(cx) {
            self.playback = Some(counterexample);
        }
    }

    fn puzzle_changed(&mut self, cx: &PageContext) {
        self.auditing = std::mem::take(self).auditing.afresh(cx);
    }

    fn run(&mut self, cx: &mut PageContext) {
        self.playback = None;
        self.auditing.start(cx);
    }

    fn stop(&mut self) {
        self.auditing.job.stop();
    }

    fn activity(&self) -> Option<Activity> {
        Activity::brief(self.auditing.job.is_running(), "An audit")
    }
}
