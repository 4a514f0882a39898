//! Solve: run one search, watch its counters, and play what it finds.

use eframe::egui::{self, Ui};

use super::table::LargeTable;
use super::{Activity, Page, PageId};
use crate::app::command::Command;
use crate::app::desk::Desk;
use crate::app::method::Method;
use crate::app::playback::Playback;
use crate::app::search::Search;
use crate::app::widgets::{self, Tone, choices, meters, plot, transport};
use crate::puzzle::{Kind, Move, Puzzle, Report, Status};
use crate::study::race;

#[derive(Default)]
pub(in crate::app) struct Solve {
    pub(in crate::app) method: Method,
    pub(in crate::app) search: Option<Search>,
    pub(in crate::app) playback: Option<Playback>,
    table: LargeTable,
}

impl Solve {
    /// Shows a result from a study, unless the file has changed since.
    pub(in crate::app) fn show_report(&mut self, (studied, report): (Puzzle, Report), desk: &mut Desk) {
        if !desk.document.puzzle().is_ok_and(|puzzle| puzzle.body == studied.body) {
            return desk.say("The file has changed since the study, so its result is not shown.");
        }
        desk.say(format!(
            "This is the study's result for {}.",
            crate::study::record::method(report.algorithm, report.heuristic.as_ref())
        ));
        self.search = Some(Search::ended(Ok(report)));
        self.play(desk);
    }

    fn play(&mut self, desk: &Desk) {
        let found = desk.document.puzzle().ok().zip(self.solution());
        self.playback = found.map(|(puzzle, moves)| Playback::of(puzzle, moves).playing());
    }

    fn controls(&mut self, ui: &mut Ui, desk: &mut Desk) {
        widgets::field(ui, "Algorithm", |ui| {
            choices::algorithm(ui, "Algorithm", &mut self.method.algorithm, desk.kind(), ui.available_width())
        });
        if self.method.algorithm.uses_heuristic() {
            widgets::field(ui, "Heuristic", |ui| {
                choices::guide(ui, "Heuristic", &mut self.method.guide, desk, 0.0)
            });
        }
        widgets::fold(ui, "Limits and tables", false, |ui| {
            choices::limits(ui, &mut desk.allowance);
            if desk.kind() == Kind::Globe || self.table.is_building() {
                self.table.show(ui, desk);
            }
        });
        ui.horizontal(|ui| {
            widgets::run_button(ui, "Solve", desk.hindrance(true), desk);
            let job = self.search.as_ref().map(|search| &search.job).filter(|job| job.is_running());
            let change =
                widgets::pause_and_stop(ui, job.is_some(), job.is_some_and(|job| job.is_paused()), desk);
            job.zip(change).into_iter().for_each(|(job, paused)| job.set_paused(paused));
        });
    }
}

impl Page for Solve {
    fn side(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.controls(ui, desk);
        ui.add_space(2.0);
        let Some(search) = &self.search else {
            let advice =
                "Press Solve to find a shortest solution and watch it play. Or try it yourself, under Play.";
            Tone::Quiet.label(ui, desk.hindrance(true).unwrap_or_else(|| advice.to_owned()));
            return;
        };
        let (tone, headline) = search.headline();
        widgets::verdict(ui, tone, &headline, search.explanation());
        meters::show(ui, &meters::ALL, &search.progress);
        // In a low window the moves matter more than the plot.
        if self.playback.is_none() || ui.clip_rect().height() > 620.0 {
            let [queue, bound, ..] = race::charts(&[(String::new(), &search.progress)]);
            plot::show(ui, &bound, 92.0);
            if self.playback.is_none() {
                plot::show(ui, &queue, 92.0);
            }
        }
        if let Some(playback) = &mut self.playback {
            ui.horizontal(|ui| {
                widgets::section(ui, "Solution");
                let copy = |ui: &mut Ui| {
                    ui.small_button("Copy").on_hover_text(Command::CopySolution.words().1).clicked()
                };
                if ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), copy).inner {
                    desk.order(Command::CopySolution);
                }
            });
            transport::move_list(ui, playback);
        }
    }

    fn centre(&mut self, ui: &mut Ui, desk: &mut Desk) {
        transport::stage(ui, self.playback.as_mut(), desk);
    }

    fn hint(&self, desk: &Desk) -> &'static str {
        match desk.kind() {
            Kind::Slide => {
                "Scroll to zoom, and drag to pan. Space plays a solution, and the arrow keys step through it."
            }
            Kind::Globe => {
                "Drag to look around the globe. Space plays a solution, and the arrow keys step through it."
            }
        }
    }

    fn receive(&mut self, desk: &mut Desk) {
        self.table.receive();
        if self.search.as_mut().is_some_and(Search::receive) {
            self.play(desk);
            if let Some(Report { status: Status::Solved, progress, .. }) =
                self.search.as_ref().and_then(Search::report)
            {
                desk.say(format!(
                    "Solved in {}.",
                    meters::duration(progress.search_time + progress.setup_time)
                ));
            }
        }
    }

    fn puzzle_changed(&mut self, desk: &Desk) {
        (self.search, self.playback) = (None, None);
        self.method.suit(desk.kind());
    }

    fn run(&mut self, desk: &mut Desk) {
        if let Some(puzzle) = desk.claim(PageId::Solve) {
            self.playback = None;
            self.search = Some(Search::start(
                &puzzle,
                desk.request(&self.method, desk.allowance.limits()),
                &desk.workers,
            ));
        }
    }

    fn stop(&mut self) {
        self.search.iter().for_each(|search| search.job.stop());
        self.table.stop();
    }

    fn activity(&self) -> Option<Activity> {
        let searching = self.search.as_ref().is_some_and(|search| search.job.is_running());
        Activity::lasting(self.table.is_building(), "The building of the table")
            .or(Activity::brief(searching, "A search"))
    }

    fn solution(&self) -> Option<&[Move]> {
        let report = self.search.as_ref()?.report()?;
        (report.status == Status::Solved).then_some(&report.moves)
    }
}
