//! Study a folder: files × algorithms × heuristics, through the same code as `compare`.

mod exports;
mod results;
mod running;
mod writing;

use std::path::PathBuf;

use eframe::egui::{self, ProgressBar, Ui};

use self::results::Results;
use self::running::{RunUnderWay, kinds_in, lacks_runs, make_runs};
use crate::app::model::document::Home;
use crate::app::model::document::kinds::{SharedRun, StudyResults};
use crate::app::model::{
    Action, Activity, AnyDocument, Document, DocumentId, HeuristicChoice, LimitChoice, PathField,
    Purpose, Question, Tab, Task, Tone, starters,
};
use crate::app::pages::Page;
use crate::app::widgets::icons::Icon;
use crate::app::widgets::{self, PageContext, choices, meters, scale};
use crate::puzzle::{Algorithm, Heuristic, Kind};
use crate::search::Weight;
use crate::study::compare::{self, Plan};
use crate::system::files;

pub(crate) struct Study {
    /// The folder to study, or `None` for the bundled puzzles.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) algorithms: Vec<Algorithm>,
    heuristics: Vec<HeuristicChoice>,
    weight: Weight,
    filter: String,
    limit_choice: LimitChoice,
    /// Adds runs to a study. The task's input is the study's document.
    task: Task<DocumentId, (), RunUnderWay>,
    /// Finds out whether a study lacks any run. Its input is the study's document and its runs.
    checking: Task<(DocumentId, Vec<SharedRun>), bool>,
    /// Finds the kinds of puzzle in the folder that pass the filter.
    finding_kinds: Task<(Option<PathBuf>, String), Vec<Kind>>,
    /// The kinds that were last found, whose heuristics are offered.
    kinds: Option<Vec<Kind>>,
    results: Results,
    /// The study that the form was last filled in from.
    followed: Option<DocumentId>,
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
            task: Task::default(),
            checking: Task::default(),
            finding_kinds: Task::default(),
            kinds: None,
            results: Results::default(),
            followed: None,
        }
    }
}

/// Shows a row of check boxes. `chosen` is kept in the order of the boxes.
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
    /// Fills the form in with the puzzles and the algorithms of a study that has come on show.
    fn follow(&mut self, document: &Document<StudyResults>) {
        if self.followed.replace(document.id()) == self.followed {
            return;
        }
        let StudyResults { plan, paths, .. } = document.content();
        self.folder = paths.first().filter(|path| path.is_dir()).cloned();
        self.filter.clone_from(&plan.filter);
        self.algorithms.clone_from(&plan.algorithms);
        self.weight = plan.weight;
    }

    fn choose_puzzles(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let name = self
            .folder
            .as_deref()
            .map_or_else(|| "The bundled puzzles".to_owned(), files::file_name);
        ui.add(egui::Label::new(egui::RichText::new(name).size(scale::LEAD)).truncate());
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
    }

    fn choose_methods(&mut self, ui: &mut Ui, cx: &mut PageContext) {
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
        let input = (self.folder.clone(), self.filter.clone());
        let found =
            self.finding_kinds
                .get_or_start(input, &cx.workers, |(folder, filter), handle| {
                    kinds_in(folder, &filter, &handle.control)
                });
        // A filter that is half typed may match nothing, which must not clear the ticks.
        if let Some(kinds) = found
            .output()
            .filter(|kinds| !kinds.is_empty() || self.kinds.is_none())
        {
            self.kinds = Some(kinds.clone());
        }
        if let Some(kinds) = &self.kinds {
            let suits_script = kinds
                .iter()
                .any(|&kind| !starters::is_for_other_kind(cx.script(), kind));
            let heuristics = Heuristic::built_in()
                .filter(|heuristic| kinds.iter().any(|&kind| heuristic.suits(kind)))
                .map(HeuristicChoice::BuiltIn)
                .chain(suits_script.then_some(HeuristicChoice::Script));
            let named = heuristics.map(|choice| (choice.clone(), cx.heuristic_name(&choice)));
            tick_boxes(ui, &mut self.heuristics, named);
        } else {
            Tone::Quiet.label(ui, "Reading the folder…");
        }
        widgets::fold(ui, "Limits of each run", false, |ui| {
            choices::limits(ui, &mut self.limit_choice);
        });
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
            maps: Default::default(),
            algorithms: self.algorithms.clone(),
            heuristics,
            limits: self.limit_choice.limits(),
            weight: self.weight,
            filter: self.filter.clone(),
            must_turn: None,
            has_own_limits,
        };
        let study = StudyResults {
            plan,
            paths: self.folder.iter().cloned().collect(),
            runs: Vec::new(),
            // A study that is run again, with other choices, is mostly for the same report.
            writing: cx
                .document::<StudyResults>()
                .map(|last| last.content().writing.clone())
                .unwrap_or_default(),
        };
        let folder = self
            .folder
            .as_deref()
            .map_or("the examples".to_owned(), files::file_name);
        let document = Document::fresh(study).at_home(Home {
            name: Some(format!("Study of {folder}")),
            ..Home::default()
        });
        // The tab is opened before the first run arrives, because its action is sent from here.
        if cx.why_busy().is_none() {
            cx.send(Action::Open(
                Tab::new(document.clone()).previewed(),
                Some(cx.page),
            ));
        }
        self.carry_out(&document, cx);
    }

    fn carry_out(&mut self, document: &Document<StudyResults>, cx: &mut PageContext) {
        let activity = Activity {
            document: Some(document.id()),
            ..Activity::lasting("A study")
        };
        if let Some(workers) = cx.make_way_for(activity) {
            let study = document.content().clone();
            self.task.start(document.id(), &workers, move |id, handle| {
                make_runs(id, &study, handle)
            });
        }
    }

    /// Whether a study has been begun, is known to lack runs, and could make them now.
    fn can_continue(&mut self, document: &Document<StudyResults>, cx: &PageContext) -> bool {
        if document.content().runs.is_empty() || cx.why_busy().is_some() {
            return false;
        }
        let study = document.content().clone();
        let input = (document.id(), study.runs.clone());
        let check = self
            .checking
            .get_or_start(input, &cx.workers, move |_, handle| {
                lacks_runs(&study, &handle.control)
            });
        check.output() == Some(&true)
    }

    /// The buttons that start, continue and stop a study, and the progress of the one that runs.
    fn controls(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let document = cx.document::<StudyResults>();
        let unfinished = document.filter(|own| self.can_continue(own, cx));
        ui.horizontal(|ui| {
            let why_not = self
                .algorithms
                .is_empty()
                .then(|| "Tick an algorithm first.".to_owned());
            widgets::run_button(ui, "Run", why_not.or(cx.why_busy()), cx);
            if let Some(document) = unfinished
                && widgets::button(
                    ui,
                    "Continue",
                    "Make the runs that the study on show still lacks",
                )
            {
                // The form shows what is run, and that is the study's own plan.
                self.followed = None;
                self.carry_out(document, cx);
            }
            widgets::pause_and_stop(ui, self.task.latest().map(|(_, run)| &*run).as_slice());
        });
        if let Some((&id, run)) = self.task.latest().filter(|(_, run)| run.is_running()) {
            if document.is_none_or(|document| document.id() != id) {
                Tone::Quiet.label(ui, "The study that is running is in another tab.");
            }
            let RunUnderWay {
                label,
                done,
                progress,
            } = run.progress();
            ui.add(ProgressBar::new(*done).show_percentage());
            ui.add(egui::Label::new(label).truncate());
            meters::show(
                ui,
                &[meters::EXPANDED, meters::BOUND, meters::TIME],
                progress,
            );
        }
    }
}

impl Page for Study {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        if let Some(document) = cx.document() {
            self.follow(document);
        }
        let is_running = self.task.latest().is_some_and(|(_, run)| run.is_running());
        ui.add_enabled_ui(!is_running, |ui| self.choose_puzzles(ui, cx));
        ui.add_space(scale::TIGHT);
        self.controls(ui, cx);
        ui.add_enabled_ui(!is_running, |ui| self.choose_methods(ui, cx));
        let study = cx.document::<StudyResults>().map(Document::content);
        if let Some(study) = study.filter(|study| !study.runs.is_empty()) {
            exports::show(ui, study, cx);
        }
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let words = match cx.document::<StudyResults>() {
            Some(study) if !study.content().runs.is_empty() => {
                self.results.follow(study.content());
                return self.results.show(ui, study, cx);
            }
            Some(study)
                if self
                    .task
                    .peek(&study.id())
                    .is_some_and(|run| run.is_running()) =>
            {
                "The first run is under way."
            }
            Some(study) if !study.content().plan.filter.trim().is_empty() => {
                "No puzzle was run: no name matches the filter."
            }
            Some(_) => "No puzzle was run. A folder needs .ron, .mb or .txt files.",
            None => {
                let title = "Compare algorithms on many puzzles";
                let advice = "Choose a folder, and press Run. Each puzzle is run with each algorithm \
                              and heuristic that suits it.";
                if widgets::empty_state(
                    ui,
                    Icon::ChartColumn,
                    title,
                    advice,
                    "Study the easy globes",
                ) {
                    (self.folder, self.filter) = (None, "globe-0".to_owned());
                    self.run(cx);
                }
                return;
            }
        };
        ui.centered_and_justified(|ui| ui.weak(words));
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "Click a heading to sort, and a row to open that puzzle with its solution."
    }

    fn path_chosen(&mut self, _: PathField, path: PathBuf, cx: &mut PageContext) {
        if path.is_dir() {
            self.folder = Some(path);
        } else {
            cx.send(Action::Ask(Question::no_folder(&path)));
        }
    }

    fn run(&mut self, cx: &mut PageContext) {
        if !self.algorithms.is_empty() {
            self.start(cx);
        }
    }
}
