//! Solve: run one search, watch its counters, and play what it finds.

use eframe::egui::Ui;

use super::Page;
use super::disk_table::DiskTablePanel;
use crate::app::canvas::{Gesture, Handling};
use crate::app::model::{
    Action, Bookmark, Command, Method, Playback, SearchInput, SearchOutput, SearchRun, SearchTask,
    Tone, Workspace,
};
use crate::app::widgets;
use crate::app::widgets::{PageContext, choices, meters, plot, rounds, transport};
use crate::explain::lesson::SceneView;
use crate::explain::race;
use crate::puzzle::{Move, Puzzle, Report, Request, Status};
use crate::search::Limits;
use crate::study::record;

#[derive(Default)]
pub(crate) struct Solve {
    pub(crate) method: Method,
    search: SearchTask,
    table: DiskTablePanel,
    /// The move of the solution to jump to once the search has ended.
    resumed: Option<usize>,
}

fn playback_of(run: &mut SearchRun) -> Option<&mut Playback> {
    run.output_mut()?.playback.as_mut()
}

impl Solve {
    /// Shows a result from a study or a race, unless the puzzle has changed since.
    pub(crate) fn show_report(
        &mut self,
        (studied, report): (Puzzle, Report),
        cx: &mut PageContext,
    ) {
        let as_studied = |puzzle: &Puzzle| puzzle.clone().with_conventions(studied.conventions());
        if !cx
            .puzzle()
            .is_ok_and(|puzzle| as_studied(puzzle).body == studied.body)
        {
            return cx.say("The file has changed since the study, so its result is not shown.");
        } else if cx.puzzle().is_ok_and(|puzzle| puzzle.body != studied.body) {
            return cx.say("The study used other conventions, so its result is not shown.");
        }
        let name = record::method(report.algorithm, report.heuristic.as_ref());
        cx.say(format!("This is the result of {name}."));
        let mut request = Request::new(
            report.algorithm,
            report.heuristic.clone(),
            Limits::default(),
        );
        request.weight = report.weight.unwrap_or_default();
        self.method = Method::of_request(request, &cx.usual_heuristic());
        if let Some(input) = SearchInput::of(&self.method, cx) {
            self.search = SearchTask::finished(input, SearchOutput::of(&studied, Ok(report)));
        }
    }

    /// The search of the current puzzle by the chosen method, if that has been started.
    pub(crate) fn search(&mut self, workspace: &Workspace) -> Option<&mut SearchRun> {
        self.search.get(&SearchInput::of(&self.method, workspace)?)
    }

    /// [`Solve::search`], as it was last seen.
    fn last_search(&self, workspace: &Workspace) -> Option<&SearchRun> {
        self.search.peek(&SearchInput::of(&self.method, workspace)?)
    }

    fn controls(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        ui.horizontal(|ui| {
            widgets::run_button(ui, "Solve", cx.why_not_search(), cx);
            widgets::pause_and_stop(ui, self.search(cx).map(|run| &*run).as_slice());
        });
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
            if DiskTablePanel::applies_to(cx.kind()) {
                self.table.show(ui, cx);
            }
        });
    }
}

/// The exercise's answer, TRUE or FALSE, once the search has settled it.
fn answer(search: &SearchRun) -> Option<&'static str> {
    match search.report() {
        Some(report) if report.status == Status::Unsolvable => Some("FALSE"),
        Some(report) if report.length().is_some() || report.best.is_some() => Some("TRUE"),
        Some(_) => None,
        None => search.progress().best_length.map(|_| "TRUE"),
    }
}

fn show_result(ui: &mut Ui, search: &SearchRun) {
    let (tone, mut headline) = search.headline();
    if let Some(answer) = answer(search) {
        headline = format!("{answer}: {}", headline.to_lowercase());
    }
    let progress = search.counters();
    let solved = search.report().filter(|report| report.length().is_some());
    let time = meters::duration(progress.search_time + progress.setup_time);
    let details = search.explanation().into_iter();
    widgets::steady_verdict(
        ui,
        tone,
        &headline,
        details.chain(solved.map(|_| format!("Solved in {time}."))),
    );
}

fn show_counters(ui: &mut Ui, search: &SearchRun, cx: &mut PageContext) {
    let progress = search.counters();
    widgets::section(ui, "Work");
    meters::show(ui, &[meters::EXPANDED, meters::QUEUE], progress);
    widgets::fold(ui, "More counters", false, |ui| {
        meters::show(ui, &meters::ALL[2..], progress);
        let [queue, bound, ..] = race::charts(&[(String::new(), progress)]);
        for chart in [bound, queue] {
            plot::titled(ui, &chart, 92.0, cx);
        }
    });
}

impl Page for Solve {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        match (self.search(cx), cx.why_not_search()) {
            (Some(search), _) => show_result(ui, search),
            (None, Some(_)) => return widgets::not_a_puzzle_yet(ui, cx),
            (None, None) => {
                let advice =
                    "Press Solve to watch a best solution, or make a move to try it yourself.";
                widgets::steady_verdict(ui, Tone::Plain, "Can it be solved?", [advice.to_owned()]);
            }
        }
        self.controls(ui, cx);
        let Some(search) = self.search(cx) else {
            widgets::section(ui, "The rule");
            Tone::Quiet.label(ui, cx.kind().info().rule);
            return;
        };
        show_counters(ui, search, cx);
        if let Some(playback) = playback_of(search) {
            rounds::continue_button(ui, &playback.route.position(playback.clock.length), cx);
            ui.horizontal(|ui| {
                widgets::section(ui, "Solution");
                let tooltip = Command::CopySolution.words().1;
                if widgets::at_right(ui, |ui| widgets::small_button(ui, "Copy", tooltip)) {
                    cx.command(Command::CopySolution);
                }
            });
            transport::move_list(ui, playback);
        }
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let search = SearchInput::of(&self.method, cx).and_then(|input| self.search.get(&input));
        let handling = if search.is_none() {
            Handling::Move
        } else {
            Handling::Look
        };
        let mut playback = search.and_then(playback_of);
        if let Some(playback) = &mut playback
            && let Some(step) = self.resumed.take()
        {
            playback.clock.jump_to(step);
        }
        let shown = transport::stage(ui, playback, handling, cx);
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

    fn puzzle_changed(&mut self, workspace: &Workspace) {
        self.search.clear();
        self.resumed = None;
        self.method.adapt_to(workspace.kind());
    }

    fn for_new_tab(&self) -> Option<Box<dyn Page>> {
        Some(Box::new(Self {
            method: self.method.clone(),
            ..Self::default()
        }))
    }

    fn run(&mut self, cx: &mut PageContext) {
        if cx.make_way_for_search().is_some() {
            let workers = cx.search_workers("A search");
            self.search
                .search(&self.method, cx.search_limits(), &workers, cx);
            self.resumed = None;
        }
    }

    fn bookmark(&self, workspace: &Workspace) -> Option<Bookmark> {
        let search = self.last_search(workspace)?;
        Some(Bookmark {
            view: SceneView::Puzzle,
            methods: vec![self.method.clone()],
            step: search.output()?.playback.as_ref()?.clock.step(),
            is_quick: search.was_quick(),
        })
    }

    fn go_to(&mut self, mut bookmark: Bookmark, cx: &mut PageContext) {
        self.method = bookmark.methods.pop().unwrap_or_default();
        if bookmark.is_quick {
            self.run(cx);
            self.resumed = Some(bookmark.step);
        }
    }

    fn solution(&self, workspace: &Workspace) -> Option<&[Move]> {
        let playback = self.last_search(workspace)?.output()?.playback.as_ref();
        Some(playback?.route.moves())
    }
}
