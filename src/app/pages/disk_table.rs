//! The part of the Solve page that builds or deletes the large globe table.

use eframe::egui::{ProgressBar, Ui};

use crate::app::model::{Command, Job, Tone};
use crate::app::widgets;
use crate::app::widgets::PageContext;
use crate::globe::fast::disk_table::{self, BuildError, State};
use crate::puzzle::{Kind, new_monitor};
use crate::search::{Halt, Limits, Monitor, Progress};
use crate::system::memory::MIB;

enum Update {
    Progress(Box<Progress>),
    Ended(Result<(), BuildError>),
}

#[derive(Default)]
pub(super) struct DiskTablePanel {
    job: Job<Update>,
    progress: Progress,
    /// What is on disk. It is looked up when it is first shown, and after each change.
    state: Option<State>,
    looking: Job<Result<State, Halt>>,
    failure: Option<String>,
}

impl DiskTablePanel {
    pub(super) fn matters_to(&self, kind: Kind) -> bool {
        kind == Kind::Globe || self.is_building()
    }

    pub(super) fn is_building(&self) -> bool {
        self.job.is_running()
    }

    pub(super) fn stop(&self) {
        self.job.stop();
    }

    pub(super) fn receive(&mut self) {
        self.state = self.state.or(self.looking.result().and_then(Result::ok));
        while let Some(update) = self.job.next_update() {
            match update {
                Update::Progress(progress) => self.progress = *progress,
                Update::Ended(ended) => {
                    *self = Self {
                        failure: ended.err().map(|halt| format!("It was not built: {halt}.")),
                        ..Self::default()
                    }
                }
            }
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let size = disk_table::bytes().div_ceil(MIB);
        if self.is_building() {
            let (task, done) = self
                .progress
                .setup
                .map_or(("Starting", 0.0), |setup| (setup.task, setup.done));
            ui.add(ProgressBar::new(done).text(task));
            widgets::command_button(ui, Command::Stop, cx);
        } else if self.state.is_none() {
            if !self.looking.is_running() {
                self.looking = cx.workers.compute(|control| {
                    disk_table::state(&mut Monitor::new(Limits::default(), control.clone()))
                });
            }
            Tone::Quiet.label(ui, "Checking the large table…");
        } else if self.state == Some(State::Present) {
            Tone::Quiet.label(
                ui,
                format!("Fast uses the large table ({size} MiB) on the hardest globes."),
            );
            if widgets::button(
                ui,
                "Delete the table",
                "Free its room on disk. It can be built again",
            ) {
                *self = Self {
                    failure: disk_table::clear()
                        .err()
                        .map(|error| format!("It was not deleted: {error}.")),
                    ..Self::default()
                };
            }
        } else {
            Tone::Quiet.label(ui, format!("A large table makes Fast quicker on the hardest globes. It takes {size} MiB, on disk and in memory."));
            let free = cx.activity.is_none();
            if widgets::button_if(
                ui,
                free,
                "Build the table",
                "Build it once, and keep it in your cache folder",
            ) {
                self.build(cx.limit_choice.limits().with_time(None), cx);
            }
        }
        self.failure
            .iter()
            .for_each(|failure| drop(Tone::Bad.label(ui, failure)));
    }

    fn build(&mut self, limits: Limits, cx: &PageContext) {
        let job = cx.workers.start(move |sender| {
            let mut monitor =
                new_monitor(limits, &sender.control).observed_by(sender.observer(Update::Progress));
            sender.send(Update::Ended(disk_table::build(&mut monitor)));
        });
        *self = Self::default();
        self.job = job;
    }
}
