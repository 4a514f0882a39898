//! The generator's form.

use std::time::{Duration, Instant};

use eframe::egui::{ProgressBar, Ui};

use super::buttons::{Reply, buttons};
use crate::app::model::{Action, Choice, Command, Destination, Document, Job, Tone, Transition};
use crate::app::widgets;
use crate::app::widgets::PageContext;
use crate::app::widgets::spec_fields::SpecFields;
use crate::puzzle::generate::{GenerateError, Generated, PuzzleSpec};
use crate::puzzle::{Kind, count_moves, new_monitor};

enum Update {
    Nearer(u32),
    Ended(Result<Generated, GenerateError>),
}

pub(crate) struct Form {
    fields: SpecFields,
    job: Job<Update>,
    started: Instant,
    nearest: u32,
    ended: Option<Result<Generated, String>>,
    /// The spec that it is the end of.
    requested: PuzzleSpec,
}

impl Form {
    pub(crate) fn new(kind: Kind) -> Self {
        Self {
            fields: SpecFields::new(Some(kind)),
            job: Job::default(),
            started: Instant::now(),
            nearest: 0,
            ended: None,
            requested: PuzzleSpec::RandomGlobe,
        }
    }

    pub(super) fn into_action(self) -> Option<Action> {
        let document = Document::unsaved(self.ended?.ok()?.puzzle.draft());
        Some(Action::GoTo(Transition::to(Destination::Puzzle(Box::new(
            document,
        )))))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PageContext) -> Option<Reply> {
        while let Some(update) = self.job.next_update() {
            match update {
                Update::Nearer(moves) => self.nearest = moves,
                Update::Ended(ended) => {
                    (self.ended, self.job) = (
                        Some(ended.map_err(|error| error.to_string())),
                        Job::default(),
                    )
                }
            }
        }
        ui.heading("Generate a puzzle");
        ui.add_enabled_ui(!self.job.is_running(), |ui| self.fields.show(ui));
        if self.job.is_running() {
            let text = format!(
                "The nearest so far takes {}, after {} s",
                count_moves(self.nearest as usize),
                self.started.elapsed().as_secs()
            );
            ui.add(
                ProgressBar::new(
                    self.nearest as f32 / self.requested.moves().unwrap_or(1).max(1) as f32,
                )
                .text(text),
            );
            ui.ctx().request_repaint_after_secs(0.25);
            if buttons(ui, &[], "Stop", true).is_some() {
                self.job.stop();
            }
            return None;
        }
        let mut choices = vec![Choice::Harmless("Generate")];
        match &self.ended {
            Some(Ok(generated)) => {
                let Some(shortfall) = generated.shortfall(self.requested) else {
                    return Some(Reply::Chose(0));
                };
                Tone::Warning.label(ui, format!("{shortfall}."));
                choices.push(Choice::Harmless("Take the nearest"));
            }
            Some(Err(halt)) => {
                drop(Tone::Bad.label(ui, widgets::sentence(format!("No puzzle was made: {halt}"))))
            }
            None => {}
        }
        match buttons(ui, &choices, "Cancel", true)? {
            Reply::Chose(0) => self.start(cx),
            reply => return Some(reply),
        }
        ui.ctx().request_repaint();
        None
    }

    fn start(&mut self, cx: &mut PageContext) {
        let seed = match self.fields.seed() {
            Ok(seed) => seed,
            Err(why) => return self.ended = Some(Err(why)),
        };
        if let Some(reason) = cx.why_not_run(false) {
            self.ended = Some(Err(reason));
            return;
        }
        cx.command(Command::Stop);
        let spec = self.fields.spec();
        self.requested = spec;
        let limits = cx
            .limit_choice
            .limits()
            .with_time(Duration::from_secs(self.fields.seconds));
        (self.started, self.nearest, self.ended) = (Instant::now(), 0, None);
        self.job = cx.workers.start(move |sender| {
            let monitor = &mut new_monitor(limits, &sender.control);
            sender.send(Update::Ended(spec.generate(seed, monitor, |moves| {
                sender.send(Update::Nearer(moves))
            })));
        });
    }
}
