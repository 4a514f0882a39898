//! Study a folder: files × algorithms × heuristics, through the same code as `compare`.

mod results;

use std::path::PathBuf;

use eframe::egui::{self, ProgressBar, Ui};

use self::results::Results;
use crate::app::model::{
    Action, Activity, Choice, HeuristicChoice, Job, LimitChoice, PathField, Purpose, Question,
};
use crate::app::pages::Page;
use crate::app::widgets;
use crate::app::widgets::{PageContext, choices, meters};
use crate::format::Source;
use crate::puzzle::heuristic::Usage;
use crate::puzzle::{Algorithm, Heuristic};
use crate::search::{Progress, Weight};
use crate::study::compare::{self, Plan, Update};
use crate::study::export::{self, Style};
use crate::system::files;

pub(crate) struct Study {
    /// The folder to study, or `None` for the bundled puzzles.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) algorithms: Vec<Algorithm>,
    heuristics: Vec<HeuristicChoice>,
    weight: Weight,
    filter: String,
    limit_choice: LimitChoice,
    job: Job<Update>,
    /// The run under way, the part of the study that is over, and the run's counters.
    now: Option<(String, f32, Progress)>,
    pub(crate) results: Option<Results>,
}

impl Default for Study {
    fn default() -> Self {
        Self {
            folder: None,
            algorithms: vec![Algorithm::Bfs, Algorithm::AStar, Algorithm::Rbfs],
            heuristics: Heuristic::built_in()
                .filter(|own| own.row().usage == Usage::Default)
                .map(HeuristicChoice::BuiltIn)
                .collect(),
            weight: Weight::default(),
            filter: String::new(),
            limit_choice: LimitChoice::new(Some(compare::DEFAULT_TIME_LIMIT)),
            job: Job::default(),
            now: None,
            results: None,
        }
    }
}

/// A row of check boxes. `chosen` keeps their order.
fn tick_boxes<T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut Vec<T>,
    offered: impl Iterator<Item = (T, String)>,
) {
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
    fn plan(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let name = self
            .folder
            .as_deref()
            .map_or_else(|| "The bundled puzzles".to_owned(), files::file_name);
        ui.add(egui::Label::new(egui::RichText::new(name).size(16.0)).truncate());
        ui.horizontal(|ui| {
            if widgets::button(
                ui,
                "Choose a folder…",
                "Every puzzle in it, and in the folders below it",
            ) {
                cx.send(Action::AskForPath(Purpose::Field(PathField::Folder(
                    "Choose a folder to study",
                ))));
            }
            if self.folder.is_some()
                && widgets::button(
                    ui,
                    "Bundled",
                    "Study the puzzles that come with Puzzlescope",
                )
            {
                self.folder = None;
            }
        });
        widgets::field(ui, "Only names", |ui| {
            let field =
                egui::TextEdit::singleline(&mut self.filter).hint_text("all, or like Puzzle2-*");
            ui.add(field).on_hover_text(
                "Run only the files whose names match. * stands for any letters, and ? for one",
            );
        });
        widgets::section(ui, "Algorithms");
        tick_boxes(
            ui,
            &mut self.algorithms,
            Algorithm::ALL
                .iter()
                .copied()
                .map(|algorithm| (algorithm, algorithm.title().to_owned())),
        );
        if self
            .algorithms
            .iter()
            .any(|algorithm| algorithm.uses_weight())
        {
            ui.horizontal(|ui| choices::weight(ui, &mut self.weight, ui.available_width()));
        }
        widgets::section(ui, "Heuristics");
        let heuristics = Heuristic::built_in()
            .map(HeuristicChoice::BuiltIn)
            .chain([HeuristicChoice::Script]);
        tick_boxes(
            ui,
            &mut self.heuristics,
            heuristics.map(|heuristic| (heuristic.clone(), cx.heuristic_name(&heuristic))),
        );
        widgets::section(ui, "Limits of each run");
        choices::limits(ui, &mut self.limit_choice);
    }

    fn start(&mut self, cx: &mut PageContext) {
        let heuristics = self.heuristics.iter().map(|choice| cx.heuristic(choice));
        let heuristics = match heuristics.collect() {
            Ok(heuristics) => heuristics,
            Err(error) => return cx.say(format!("The study cannot start. {error}")),
        };
        let plan = Plan::new(
            self.algorithms.clone(),
            heuristics,
            self.limit_choice.limits(),
            self.weight,
            self.filter.clone(),
            None,
        );
        let folder = self.folder.clone();
        cx.send(Action::StopAllBut(cx.page));
        self.now = None;
        self.results = Some(Results::within(folder.clone()));
        self.job = cx.workers.start(move |sender| {
            let sources = folder.map_or_else(Source::all_bundled, |folder| {
                Source::gather(&[folder], &sender.control)
            });
            plan.run(&plan.select(sources), &sender.control, sender.relay());
        });
    }

    fn exports(ui: &mut Ui, results: &Results, cx: &mut PageContext) {
        widgets::section(ui, "Export");
        ui.horizontal_wrapped(|ui| {
            for (label, name, style) in [
                ("CSV", "study.csv", Style::Csv),
                ("Summary CSV", "summary.csv", Style::SummaryCsv),
                ("Markdown", "study.md", Style::Markdown),
                ("JSON", "study.json", Style::Json),
            ] {
                if widgets::button(ui, label, &format!("Save as {name}, or under another name")) {
                    let text = export::render(&results.runs, style);
                    cx.send(Action::AskForPath(Purpose::Export {
                        name: name.to_owned(),
                        text,
                    }));
                }
            }
        });
    }
}

impl Page for Study {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let running = self.job.is_running();
        ui.add_enabled_ui(!running, |ui| self.plan(ui, cx));
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let is_empty = self.algorithms.is_empty();
            let why_not = is_empty.then(|| "Tick an algorithm first.".to_owned());
            widgets::run_button(ui, "Run", why_not.or(cx.why_not_run(false)), cx);
            if let Some(paused) = widgets::pause_and_stop(ui, running, self.job.is_paused(), cx) {
                self.job.set_paused(paused);
            }
        });
        if let Some((label, done, progress)) = self.now.as_ref().filter(|_| running) {
            ui.add(ProgressBar::new(*done).show_percentage());
            ui.add(egui::Label::new(label).truncate());
            let shown = [meters::EXPANDED, meters::BOUND, meters::TIME];
            meters::show(ui, &shown, progress);
        }
        if let Some(results) = self.results.as_ref().filter(|own| !own.runs.is_empty()) {
            Self::exports(ui, results, cx);
        }
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let words = match &mut self.results {
            Some(results) if !results.runs.is_empty() => return results.show(ui, cx),
            Some(_) if self.job.is_running() => "The first run is under way.",
            Some(_) if !self.filter.trim().is_empty() => {
                "No puzzle was run: no name matches the filter."
            }
            Some(_) => "No puzzle was run. A folder needs .ron, .mb or .txt files.",
            None => {
                "Choose a folder, or keep the bundled puzzles, and press Run.\nEach puzzle is run with each algorithm and heuristic that suits it."
            }
        };
        ui.centered_and_justified(|ui| ui.weak(words));
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "Click a heading to sort, and a row to open that puzzle with its solution."
    }

    fn receive(&mut self, _: &mut PageContext) {
        while let Some(update) = self.job.next_update() {
            match update {
                Update::Starting { label, done } => {
                    self.now = Some((label, done, Progress::default()))
                }
                Update::Progress(latest) => self
                    .now
                    .iter_mut()
                    .for_each(|(.., progress)| *progress = latest.clone()),
                Update::Finished(source, puzzle, run) => self
                    .results
                    .get_or_insert_default()
                    .add(source, puzzle, *run),
            }
        }
    }

    fn path_chosen(&mut self, _: PathField, path: PathBuf, cx: &mut PageContext) {
        match path.is_dir() {
            true => self.folder = Some(path),
            false => cx.send(Action::Ask(Question::message(
                "That is not a folder",
                format!("There is no folder {}.", path.display()),
            ))),
        }
    }

    fn run_confirmed(&mut self, cx: &mut PageContext) {
        self.start(cx);
    }

    fn run(&mut self, cx: &mut PageContext) {
        if cx.why_not_run(false).is_some() || self.algorithms.is_empty() {
            return;
        }
        if self
            .results
            .as_ref()
            .is_none_or(|results| results.runs.is_empty())
        {
            return self.start(cx);
        }
        let text = "A new study takes the place of the results that are on show. To keep them, cancel and export them first.";
        let choices = vec![(Choice::Destructive("Replace"), Action::RunConfirmed)];
        cx.send(Action::Ask(Question::new(
            "Replace the results?",
            text.to_owned(),
            choices,
        )));
    }

    fn stop(&mut self) {
        self.job.stop();
    }

    fn activity(&self) -> Option<Activity> {
        Activity::lasting(self.job.is_running(), "A study")
    }
}
