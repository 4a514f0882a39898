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
use crate::format;
use crate::format::Source;
use crate::print::paper::Paper;
use crate::print::report;
use crate::puzzle::{Algorithm, Heuristic};
use crate::search::{Control, Progress, Weight};
use crate::study::compare::{self, Plan, Update};
use crate::study::export::{self, Style};
use crate::study::saved;
use crate::system::files;
use crate::system::table::for_spreadsheet;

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
    /// The plan that the results come from, and whether all its runs are known to be made.
    plan: Option<Plan>,
    is_complete: bool,
    is_stopped: bool,
    loading: Job<Result<compare::Study, format::Error>>,
    /// A study that was opened, and waits for leave to replace the results.
    opened: Option<compare::Study>,
}

impl Default for Study {
    fn default() -> Self {
        Self {
            folder: None,
            algorithms: vec![Algorithm::Bfs, Algorithm::AStar, Algorithm::Rbfs],
            heuristics: Vec::new(),
            weight: Weight::default(),
            filter: String::new(),
            limit_choice: LimitChoice::new(Some(compare::DEFAULT_TIME_LIMIT)),
            job: Job::default(),
            now: None,
            results: None,
            plan: None,
            is_complete: false,
            is_stopped: false,
            loading: Job::default(),
            opened: None,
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
        widgets::section(ui, "Heuristics, if not the default");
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
        let has_own_limits =
            self.limit_choice != LimitChoice::new(Some(compare::DEFAULT_TIME_LIMIT));
        let plan = Plan {
            algorithms: self.algorithms.clone(),
            heuristics,
            limits: self.limit_choice.limits(),
            weight: self.weight,
            filter: self.filter.clone(),
            must_turn: None,
            has_own_limits,
        };
        self.carry_out(
            compare::Study {
                plan,
                paths: self.folder.iter().cloned().collect(),
                runs: Vec::new(),
            },
            cx,
        );
    }

    /// Makes the runs that a study lacks.
    fn carry_out(&mut self, study: compare::Study, cx: &mut PageContext) {
        cx.send(Action::StopAllBut(cx.page));
        self.show_study(study.clone());
        let compare::Study { plan, paths, runs } = study;
        self.job = cx.workers.start(move |sender| {
            let sources = if paths.is_empty() {
                Source::all_bundled()
            } else {
                Source::gather(&paths, &sender.control)
            };
            sender.send(Update::Starting {
                label: String::new(),
                done: 0.0,
            });
            plan.run(
                &plan.select(sources),
                &runs,
                &sender.control,
                sender.relay(),
            );
        });
    }

    fn show_study(&mut self, compare::Study { plan, paths, runs }: compare::Study) {
        (self.job, self.now, self.is_complete, self.is_stopped) =
            (Job::default(), None, false, false);
        let results = self.results.insert(Results::within(paths));
        runs.into_iter().for_each(|run| results.add(run));
        self.plan = Some(plan);
    }

    fn study(&self) -> Option<compare::Study> {
        let results = self.results.as_ref()?;
        Some(compare::Study {
            plan: self.plan.clone()?,
            paths: results.paths.clone(),
            runs: results.runs.clone(),
        })
    }

    fn has_results(&self) -> bool {
        self.results
            .as_ref()
            .is_some_and(|results| !results.runs.is_empty())
    }

    pub(crate) fn open(&mut self, path: PathBuf, cx: &PageContext) {
        self.loading = cx.workers.compute(move |_| {
            format::text::read_bytes(&path)
                .and_then(|bytes| compare::Study::parse(&bytes))
                .map_err(|error| error.in_file(&path))
        });
    }

    /// Starts a study, or shows the one that was opened, once the user has agreed to lose any results.
    fn replace_results(&mut self, cx: &mut PageContext) {
        if !self.has_results() {
            return self.run_confirmed(cx);
        }
        let text = "Another study takes the place of the results that are on show. To keep them, cancel and save them first.";
        cx.send(Action::Ask(Question::new(
            "Replace the results?",
            text.to_owned(),
            vec![(Choice::Destructive("Replace"), Action::RunConfirmed)],
        )));
    }

    fn exports(&self, ui: &mut Ui, cx: &mut PageContext) {
        type Export = fn(compare::Study) -> Purpose;
        let exports: [(&str, &str, Export); 5] = [
            (
                "Report…",
                "A PDF with the table, the plots, the hardest puzzles and a verdict",
                |study| {
                    Purpose::export("report", &["pdf"], move |path| {
                        report::files(&study, path, Paper::default(), &Control::default())?
                            .iter()
                            .try_for_each(|(path, bytes)| format::save(path, bytes))
                    })
                },
            ),
            (
                "Save study…",
                "Save it with its puzzles, to open and continue later",
                |study| Purpose::text("study", &[saved::EXTENSION], study.to_text()),
            ),
            ("CSV", "Every run, for a spreadsheet", |study| {
                Purpose::text(
                    "study",
                    &["csv"],
                    for_spreadsheet(&export::render(&study.runs, Style::Csv)),
                )
            }),
            ("Summary CSV", "The summary, for a spreadsheet", |study| {
                Purpose::text(
                    "summary",
                    &["csv"],
                    for_spreadsheet(&export::render(&study.runs, Style::SummaryCsv)),
                )
            }),
            ("JSON", "Every run, for a program", |study| {
                Purpose::text("study", &["json"], export::render(&study.runs, Style::Json))
            }),
        ];
        widgets::section(ui, "Keep the results");
        ui.horizontal_wrapped(|ui| {
            for (label, tooltip, purpose) in exports {
                if widgets::button(ui, label, tooltip) {
                    cx.actions
                        .extend(self.study().map(purpose).map(Action::AskForPath));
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
            if !running
                && !self.is_complete
                && self.has_results()
                && cx.why_not_run(false).is_none()
                && widgets::button(
                    ui,
                    "Continue",
                    "Make the runs that the study on show still lacks",
                )
                && let Some(mut study) = self.study()
            {
                study.drop_unfinished();
                self.carry_out(study, cx);
            }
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
        if self.has_results() {
            self.exports(ui, cx);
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

    fn receive(&mut self, cx: &mut PageContext) {
        while let Some(update) = self.job.next_update() {
            match update {
                Update::Starting { label, done } => {
                    self.now = Some((label, done, Progress::default()))
                }
                Update::Progress(latest) => self
                    .now
                    .iter_mut()
                    .for_each(|(.., progress)| progress.clone_from(&latest)),
                Update::Finished(run) => self.results.get_or_insert_default().add(*run),
            }
        }
        self.is_complete |= self.now.is_some() && !self.is_stopped && !self.job.is_running();
        match self.loading.result() {
            Some(Ok(study)) => {
                self.opened = Some(study);
                self.replace_results(cx);
            }
            Some(Err(error)) => {
                cx.send(Action::Ask(Question::message("It cannot be opened", error)))
            }
            None => {}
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
        match self.opened.take() {
            Some(study) => self.show_study(study),
            None => self.start(cx),
        }
    }

    fn run(&mut self, cx: &mut PageContext) {
        if cx.why_not_run(false).is_some() || self.algorithms.is_empty() {
            return;
        }
        self.opened = None;
        self.replace_results(cx);
    }

    fn stop(&mut self) {
        self.is_stopped |= self.job.is_running();
        self.job.stop();
    }

    fn activity(&self) -> Option<Activity> {
        Activity::lasting(self.job.is_running(), "A study")
    }
}
