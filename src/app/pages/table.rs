//! The part of the Solve page that builds or deletes the large globe table.

use eframe::egui::{ProgressBar, Ui};

use crate::app::command::Command;
use crate::app::desk::Desk;
use crate::app::job::Job;
use crate::app::widgets::{self, Tone};
use crate::globe::cache::{self, State};
use crate::search::{Halt, Limits, Monitor, Progress};
use crate::system::memory::MIB;

enum News {
    Progress(Progress),
    Ended(Result<(), Halt>),
}

#[derive(Default)]
pub(super) struct LargeTable {
    job: Job<News>,
    progress: Progress,
    /// Looked up when it is first shown, and after each change.
    state: Option<State>,
    failure: Option<String>,
}

impl LargeTable {
    pub(super) fn is_building(&self) -> bool {
        self.job.is_running()
    }

    pub(super) fn stop(&self) {
        self.job.stop();
    }

    pub(super) fn receive(&mut self) {
        while let Some(news) = self.job.news() {
            match news {
                News::Progress(progress) => self.progress = progress,
                News::Ended(ended) => {
                    *self = Self {
                        failure: ended.err().map(|halt| format!("It was not built: {halt}.")),
                        ..Self::default()
                    }
                }
            }
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let size = cache::bytes().div_ceil(MIB);
        if self.is_building() {
            let (task, done) =
                self.progress.setup.map_or(("Starting", 0.0), |setup| (setup.task, setup.done));
            ui.add(ProgressBar::new(done).text(task));
            widgets::command_button(ui, Command::Stop, desk);
        } else if *self.state.get_or_insert_with(cache::state) == State::Present {
            Tone::Quiet.label(ui, format!("Fast uses the large table ({size} MiB) on the hardest globes."));
            if widgets::button(ui, "Delete the table", "Free its room on disk. It can be built again") {
                *self = Self {
                    failure: cache::clear().err().map(|error| format!("It was not deleted: {error}.")),
                    ..Self::default()
                };
            }
        } else {
            Tone::Quiet.label(ui, format!("A large table makes Fast quicker on the hardest globes. It takes {size} MiB, on disk and in memory."));
            let free = desk.activity.is_none();
            if ui
                .add_enabled_ui(free, |ui| {
                    widgets::button(ui, "Build the table", "Once, into this account's cache folder")
                })
                .inner
            {
                self.build(Limits { time: None, ..desk.allowance.limits() }, desk);
            }
        }
        self.failure.iter().for_each(|failure| drop(Tone::Bad.label(ui, failure)));
    }

    fn build(&mut self, limits: Limits, desk: &Desk) {
        let job = desk.workers.start(move |outbox| {
            let mut monitor =
                Monitor::new(limits, outbox.control.clone()).observed_by(outbox.observer(News::Progress));
            outbox.send(News::Ended(cache::build(&mut monitor)));
        });
        *self = Self { job, ..Self::default() };
    }
}
