//! Heuristics: write one, see its value on the canvas as you type, and audit it.

mod auditing;
mod editor;
pub(in crate::app) mod starters;

use eframe::egui::{self, Frame, Panel, RichText, Ui};

use self::auditing::Auditing;
use super::{Activity, Page};
use crate::app::action::Action;
use crate::app::canvas::Handling;
use crate::app::canvas::hand::Hand;
use crate::app::command::Command;
use crate::app::desk::Desk;
use crate::app::document::Work;
use crate::app::files::opening::{Departure, Destination};
use crate::app::job::Job;
use crate::app::playback::Playback;
use crate::app::widgets::{self, Tone, transport};
use crate::puzzle::script::Evaluator;
use crate::puzzle::{Position, Script, ScriptError};
use crate::search::Monitor;
use crate::study::short;

#[derive(Default)]
pub(in crate::app) struct Lab {
    /// What is on the canvas: the start, the user's own moves from it, or a counterexample.
    playback: Option<Playback>,
    hand: Hand,
    /// The script and the position that the value is for.
    asked: Option<(String, Position)>,
    job: Job<Result<Option<f64>, ScriptError>>,
    value: Option<Result<Option<f64>, ScriptError>>,
    auditing: Auditing,
}

impl Lab {
    /// Has the script run on the canvas's position, if either has changed.
    fn evaluate(&mut self, position: Position, desk: &Desk) {
        if self.asked.as_ref().is_some_and(|(text, asked)| *text == desk.script.text && *asked == position) {
            return;
        }
        let (text, puzzle) = (desk.script.text.clone(), desk.document.puzzle().ok().cloned());
        self.asked = Some((text.clone(), position));
        self.job = desk.workers.compute(move |control| {
            let (script, monitor) =
                (Script::new("", &text)?, &mut Monitor::new(Desk::background_limits(10), control.clone()));
            let evaluator = puzzle.and_then(|puzzle| Evaluator::new(&script, &puzzle, monitor).ok());
            evaluator.map(|evaluator| evaluator.call(&position)).transpose()
        });
    }

    fn editor(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal(|ui| {
            ui.menu_button("Starters", |ui| {
                for starter in
                    starters::ALL.iter().filter(|starter| starter.kind == desk.document.draft().kind())
                {
                    if ui.button(starter.title).clicked() {
                        desk.actions
                            .push(Action::Depart(Departure::to(Destination::Script(starter.document()))));
                    }
                }
            });
            widgets::command_button(ui, Command::Open, desk);
            widgets::command_button(ui, Command::Save(Work::Script), desk);
            let mark = if desk.script.is_unsaved() { "* " } else { "" };
            ui.add(
                egui::Label::new(RichText::new(format!("{mark}{}", desk.script.name())).weak()).truncate(),
            );
        });
        let (serial, error) =
            (desk.script.serial, self.value.as_ref().and_then(|value| value.as_ref().err()));
        widgets::card(ui)
            .inner_margin(4)
            .show(ui, |ui| editor::show(ui, serial, &mut desk.script.text, error));
    }
}

impl Page for Lab {
    fn side(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let (tone, headline, detail) = match &self.value {
            Some(Ok(Some(value))) => (
                Tone::Plain,
                format!("Estimate: {}", short(*value)),
                "Your script's value for the position on the canvas.".to_owned(),
            ),
            Some(Err(error)) => (Tone::Bad, "The script has an error".to_owned(), widgets::sentence(error)),
            Some(Ok(None)) | None => {
                (Tone::Quiet, "No estimate".to_owned(), desk.hindrance(true).unwrap_or_default())
            }
        };
        widgets::verdict(ui, tone, &headline, [detail]);
        widgets::fold(ui, "What a script can read", false, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (name, meaning) in starters::readable(desk.kind()) {
                ui.monospace(*name);
                Tone::Quiet.label(ui, *meaning);
                ui.add_space(4.0);
            }
            Tone::Quiet.label(ui, "All are whole numbers, so 7 / 2 is 3. Write 7 / 2.0 for a fraction, and .ceiling() to round it up.");
        });
        if let Some(counterexample) = self.auditing.show(ui, desk) {
            self.playback = Some(counterexample);
        }
    }

    fn centre(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let height = ui.available_height();
        let panel = Panel::bottom("editor")
            .frame(Frame::new())
            .resizable(true)
            .default_size(height * 0.42)
            .size_range(110.0..=height * 0.75);
        panel.show(ui, |ui| {
            ui.add_space(6.0);
            self.editor(ui, desk);
        });
        let playback =
            self.playback.get_or_insert_with(|| Playback::standing_at(desk.document.draft().start()));
        ui.scope_builder(
            egui::UiBuilder::new().max_rect(ui.available_rect_before_wrap().shrink2(egui::vec2(0.0, 4.0))),
            |ui| {
                transport::bar(ui, &mut playback.clock, false, desk);
                desk.canvas.follows = false;
                let shown = desk.canvas.show(
                    ui,
                    &playback.scene(desk.document.draft()).choosing(self.hand.chosen),
                    Handling::Move,
                );
                if let (Some((step, done)), Ok(puzzle)) = (
                    self.hand.read(ui, &desk.canvas, shown.gesture, &playback.position()),
                    desk.document.puzzle(),
                ) {
                    playback.make(puzzle, step, done);
                    ui.ctx().request_repaint();
                }
            },
        );
        let position = playback.position();
        self.evaluate(position, desk);
    }

    fn hint(&self, _: &Desk) -> &'static str {
        "Make moves on the canvas to see the estimate change. Your script is in every list of heuristics, under its name."
    }

    fn receive(&mut self, desk: &mut Desk) {
        while let Some(value) = self.job.news() {
            self.value = Some(value);
        }
        if let Some(counterexample) = self.auditing.receive(desk) {
            self.playback = Some(counterexample);
        }
    }

    fn puzzle_changed(&mut self, desk: &Desk) {
        *self = Self { auditing: self.auditing.afresh(desk), ..Self::default() };
    }

    fn run(&mut self, desk: &mut Desk) {
        self.auditing.start(desk);
    }

    fn stop(&mut self) {
        self.auditing.job.stop();
    }

    fn activity(&self) -> Option<Activity> {
        Activity::brief(self.auditing.job.is_running(), "An audit")
    }
}
