//! Solve: run one search, watch its counters, and play what it finds.

use eframe::egui::Ui;

use super::Page;
use super::disk_table::DiskTablePanel;
use crate::app::canvas::{Gesture, Handling};
use crate::app::model::{
    Action, Activity, Bookmark, Command, Job, Method, Playback, Search, Tone, Update,
};
use crate::app::widgets;
use crate::app::widgets::{PageContext, choices, meters, plot, rounds, transport};
use crate::explain::lesson::SceneView;
use crate::explain::race;
use crate::puzzle::{Move, Puzzle, Report, Status};

#[derive(Default)]
pub(crate) struct Solve {
    pub(crate) method: Method,
    pub(crate) search: Option<Search>,
    pub(crate) playback: Option<Playback>,
    table: DiskTablePanel,
    /// The move to stand at once the search has ended.
    resumed: Option<usize>,
}

impl Solve {
    /// Shows a result from a study or a race, unless the file has changed since.
    pub(crate) fn show_report(
        &mut self,
        (studied, report): (Puzzle, Report),
        cx: &mut PageContext,
    ) {
        if !cx.puzzle().is_ok_and(|puzzle| puzzle.body == studied.body) {
            return cx.say("The file has changed since the study, so its result is not shown.");
        }
        cx.say(format!(
            "This is the result of {}.",
            crate::study::record::method(report.algorithm, report.heuristic.as_ref())
        ));
        self.search = Some(Search::ended(Ok(report)));
        self.play(cx);
    }

    fn running_job(&self) -> Option<&Job<Update>> {
        Some(&self.search.as_ref()?.job).filter(|job| job.is_running())
    }

    fn play(&mut self, cx: &PageContext) {
        let found = cx.puzzle().ok().zip(self.solution());
        self.playback = found.map(|(puzzle, moves)| Playback::of(puzzle, moves).playing());
        self.playback
            .iter_mut()
            .zip(self.resumed.take())
            .for_each(|(playback, step)| playback.clock.jump_to(step));
    }

    fn controls(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        widgets::field(ui, "Algorithm", |ui| {
            choices::algorithm(
                ui,
                "Algorithm",
                &mut self.method.algorithm,
                cx.kind(),
                ui.available_width(),
            )
        });
        if self.method.algorithm.uses_heuristic() {
            widgets::field(ui, "Heuristic", |ui| {
                choices::heuristic(
                    ui,
                    "Heuristic",
                    &mut self.method.heuristic,
                    cx,
                    ui.available_width(),
                )
            });
        }
        if self.method.algorithm.uses_weight() {
            ui.horizontal(|ui| choices::weight(ui, &mut self.method.weight, ui.available_width()));
        }
        widgets::fold(ui, "Limits and tables", false, |ui| {
            choices::shared_limits(ui, cx);
            if self.table.matters_to(cx.kind()) {
                self.table.show(ui, cx);
            }
        });
        ui.horizontal(|ui| {
            widgets::run_button(ui, "Solve", cx.why_not_run(true), cx);
            let job = self.running_job();
            let change = widgets::pause_and_stop(
                ui,
                job.is_some(),
                job.is_some_and(|job| job.is_paused()),
                cx,
            );
            job.zip(change)
                .into_iter()
                .for_each(|(job, paused)| job.set_paused(paused));
        });
    }
}

impl Page for Solve {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        self.controls(ui, cx);
        ui.add_space(2.0);
        let Some(search) = &self.search else {
            let advice = "Press Solve to find a best solution and watch it play, or make a move to try it yourself.";
            Tone::Quiet.label(ui, cx.why_not_run(true).unwrap_or(advice.into()));
            Tone::Plain.label(ui, cx.kind().info().rule);

            return;
        };
        let (tone, headline) = search.headline();
        widgets::verdict(ui, tone, &headline, search.explanation());
        meters::show(ui, &[meters::EXPANDED, meters::QUEUE], &search.progress);
        widgets::fold(ui, "More counters", false, |ui| {
            meters::show(ui, &meters::ALL[2..], &search.progress);
            let [queue, bound, ..] = race::charts(&[(String::new(), &search.progress)]);
            [bound, queue]
                .iter()
                .for_each(|chart| plot::titled(ui, chart, 92.0, cx));
        });
        if let Some(playback) = &mut self.playback {
            rounds::continue_button(ui, &playback.route.position(playback.clock.length), cx);
            ui.horizontal(|ui| {
                widgets::section(ui, "Solution");
                let copy = |ui: &mut Ui| {
                    ui.small_button("Copy")
                        .on_hover_text(Command::CopySolution.words().1)
                        .clicked()
                };
                if widgets::at_right(ui, copy) {
                    cx.command(Command::CopySolution);
                }
            });
            transport::move_list(ui, playback);
        }
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let handling = if self.search.is_none() {
            Handling::Move
        } else {
            Handling::Look
        };
        let shown = transport::stage(ui, self.playback.as_mut(), handling, cx);
        for gesture in &shown.gestures {
            if let Gesture::Move(step, _) = *gesture {
                cx.send(Action::PlayMove(step));
            }
        }
        rounds::follow_clicks(&shown.gestures, cx);
    }

    fn hint(&self, cx: &PageContext) -> &'static str {
        cx.canvas.view.hint(Handling::Look)
    }

    fn receive(&mut self, cx: &mut PageContext) {
        self.table.receive();
        if self.search.as_mut().is_some_and(Search::receive) {
            self.play(cx);
            let report = self.search.as_ref().and_then(Search::report);
            if let Some(Report { progress, .. }) = report.filter(|report| report.length().is_some())
            {
                cx.say(format!(
                    "Solved in {}.",
                    meters::duration(progress.search_time + progress.setup_time)
                ));
            }
        }
    }

    fn puzzle_changed(&mut self, cx: &PageContext) {
        (self.search, self.playback, self.resumed) = (None, None, None);
        self.method.suit(cx.kind());
    }

    fn run(&mut self, cx: &mut PageContext) {
        if let Some(puzzle) = cx.start_run() {
            self.playback = None;
            self.search = Some(Search::start(
                &puzzle,
                cx.request(&self.method, cx.limit_choice.limits()),
                &cx.workers,
            ));
        }
    }

    fn bookmark(&self) -> Option<Bookmark> {
        let step = self.playback.as_ref()?.clock.step();
        Some(Bookmark {
            view: SceneView::Puzzle,
            methods: vec![self.method.clone()],
            step,
            is_quick: self.search.as_ref()?.was_quick(),
        })
    }

    fn go_to(&mut self, mut bookmark: Bookmark, cx: &mut PageContext) {
        self.method = bookmark.methods.pop().unwrap_or_default();
        if bookmark.is_quick {
            self.run(cx);
            self.resumed = Some(bookmark.step);
        }
    }

    fn stop(&mut self) {
        self.search.iter().for_each(|search| search.job.stop());
        self.table.stop();
    }

    fn activity(&self) -> Option<Activity> {
        let searching = self.running_job().is_some();
        Activity::lasting(self.table.is_building(), "Building the large table")
            .or(Activity::brief(searching, "A search"))
    }

    fn solution(&self) -> Option<&[Move]> {
        let report = self.search.as_ref()?.report()?;
        (report.status == Status::Solved)
            .then_some(&report.moves[..])
            .or(report.best.as_deref())
    }
}
