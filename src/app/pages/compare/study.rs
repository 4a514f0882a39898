//! Study a folder: files × algorithms × heuristics, through the same code as `compare`.

use std::path::PathBuf;

use eframe::egui::{self, ProgressBar, Ui};

use super::results::Results;
use crate::app::action::Action;
use crate::app::desk::Desk;
use crate::app::files::picker::Purpose;
use crate::app::job::Job;
use crate::app::method::{Allowance, Guide};
use crate::app::pages::{Activity, Page, PageId};
use crate::app::widgets::{self, choices, meters};
use crate::format::Source;
use crate::puzzle::{Algorithm, Heuristic};
use crate::search::Progress;
use crate::study::compare::{self, News, Plan};
use crate::study::export::{self, Style};
use crate::system::files;

pub(in crate::app) struct Study {
    /// `None` for the bundled puzzles.
    pub(in crate::app) folder: Option<PathBuf>,
    pub(in crate::app) algorithms: Vec<Algorithm>,
    guides: Vec<Guide>,
    allowance: Allowance,
    job: Job<News>,
    /// The run under way, the part of the study that is over, and the run's counters.
    now: Option<(String, f32, Progress)>,
    pub(in crate::app) results: Option<Results>,
}

impl Default for Study {
    fn default() -> Self {
        Self {
            folder: None,
            algorithms: vec![Algorithm::Bfs, Algorithm::AStar, Algorithm::Rbfs],
            guides: [Heuristic::Pattern, Heuristic::Relaxed].map(Guide::BuiltIn).into(),
            allowance: Allowance::new(Some(compare::USUAL_TIME)),
            job: Job::default(),
            now: None,
            results: None,
        }
    }
}

/// A row of check boxes. `chosen` keeps their order.
fn tick_boxes<T: PartialEq>(ui: &mut Ui, chosen: &mut Vec<T>, offered: impl Iterator<Item = (T, String)>) {
    let shown = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 12.0;
        let ticked = |(choice, label): (T, String)| {
            let mut ticked = chosen.contains(&choice);
            ui.checkbox(&mut ticked, label);
            ticked.then_some(choice)
        };
        offered.filter_map(ticked).collect()
    });
    *chosen = shown.inner;
}

impl Study {
    fn plan(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let name = self.folder.as_deref().map_or_else(|| "The bundled puzzles".to_owned(), files::file_name);
        ui.add(egui::Label::new(egui::RichText::new(name).size(16.0)).truncate());
        ui.horizontal(|ui| {
            if widgets::button(ui, "Choose a folder…", "Every puzzle in it, and in the folders below it") {
                desk.actions.push(Action::AskForPath(Purpose::StudyFolder));
            }
            if self.folder.is_some()
                && widgets::button(ui, "Bundled", "Study the puzzles that come with Puzzlescope")
            {
                self.folder = None;
            }
        });
        widgets::section(ui, "Algorithms");
        tick_boxes(
            ui,
            &mut self.algorithms,
            Algorithm::ALL.into_iter().map(|algorithm| (algorithm, algorithm.title().to_owned())),
        );
        widgets::section(ui, "Heuristics");
        let guides = Heuristic::BUILT_IN.into_iter().map(Guide::BuiltIn).chain([Guide::Script]);
        tick_boxes(ui, &mut self.guides, guides.map(|guide| (guide.clone(), desk.guide_name(&guide))));
        widgets::section(ui, "Limits of each run");
        choices::limits(ui, &mut self.allowance);
    }

    fn exports(ui: &mut Ui, results: &Results, desk: &mut Desk) {
        widgets::section(ui, "Export");
        ui.horizontal_wrapped(|ui| {
            let styles = [
                ("CSV", "csv", Some(Style::Csv)),
                ("Markdown", "md", Some(Style::Markdown)),
                ("JSON", "json", Some(Style::Json)),
                ("Plot", "svg", None),
            ];
            for (label, extension, style) in styles {
                if widgets::button(ui, label, &format!("Save as a .{extension} file")) {
                    let text = style.map_or_else(
                        || compare::chart(&results.runs).svg(),
                        |style| export::render(&results.runs, style),
                    );
                    desk.actions.push(Action::AskForPath(Purpose::Export {
                        name: format!("study.{extension}"),
                        text,
                    }));
                }
            }
        });
    }
}

impl Page for Study {
    fn side(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let running = self.job.is_running();
        ui.add_enabled_ui(!running, |ui| self.plan(ui, desk));
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let hindrance = self.algorithms.is_empty().then(|| "Tick an algorithm first.".to_owned());
            widgets::run_button(ui, "Run", hindrance.or(desk.hindrance(false)), desk);
            if let Some(paused) = widgets::pause_and_stop(ui, running, self.job.is_paused(), desk) {
                self.job.set_paused(paused);
            }
        });
        if let Some((label, done, progress)) = self.now.as_ref().filter(|_| running) {
            ui.add(ProgressBar::new(*done).show_percentage());
            ui.add(egui::Label::new(label).truncate());
            meters::show(ui, &[meters::EXPANDED, meters::BOUND, meters::TIME], progress);
        }
        if let Some(results) = self.results.as_ref().filter(|results| !results.runs.is_empty()) {
            Self::exports(ui, results, desk);
        }
    }

    fn centre(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let words = match &mut self.results {
            Some(results) if !results.runs.is_empty() => return results.show(ui, desk),
            Some(_) if self.job.is_running() => "The first run is under way.",
            Some(_) => "No puzzle was run. A folder needs .ron, .mb or .txt files.",
            None => {
                "Choose a folder, or keep the bundled puzzles, and press Run.\nEach puzzle is run with each algorithm and heuristic that suits it."
            }
        };
        ui.centered_and_justified(|ui| ui.weak(words));
    }

    fn hint(&self, _: &Desk) -> &'static str {
        "Click a heading to sort, and a row to open that puzzle with its solution."
    }

    fn receive(&mut self, _: &mut Desk) {
        while let Some(news) = self.job.news() {
            match news {
                News::Starting { label, done } => self.now = Some((label, done, Progress::default())),
                News::Progress(latest) => {
                    self.now.iter_mut().for_each(|(.., progress)| *progress = latest.clone())
                }
                News::Finished(source, puzzle, run) => {
                    self.results.get_or_insert_default().add(source, puzzle, *run)
                }
            }
        }
    }

    /// A study is not about the open puzzle.
    fn puzzle_changed(&mut self, _: &Desk) {}

    fn run(&mut self, desk: &mut Desk) {
        if desk.hindrance(false).is_some() || self.algorithms.is_empty() {
            return;
        }
        let heuristics = match self.guides.iter().map(|guide| desk.heuristic(guide)).collect() {
            Ok(heuristics) => heuristics,
            Err(error) => return desk.say(format!("The study cannot start. {error}")),
        };
        let (plan, folder) = (
            Plan { algorithms: self.algorithms.clone(), heuristics, limits: self.allowance.limits() },
            self.folder.clone(),
        );
        desk.status.clear();
        desk.actions.push(Action::StopAllBut(PageId::Study));
        (self.now, self.results) = (None, Some(Results::within(self.folder.clone())));
        self.job = desk.workers.start(move |outbox| {
            let sources =
                folder.map_or_else(Source::all_bundled, |folder| Source::gather(&[folder], &outbox.control));
            plan.run(&sources, &outbox.control, outbox.relay());
        });
    }

    fn stop(&mut self) {
        self.job.stop();
    }

    fn activity(&self) -> Option<Activity> {
        Activity::lasting(self.job.is_running(), "A study")
    }
}
