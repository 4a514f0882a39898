//! One search on the page: its menus, its tree, the sentence on its step, and the inspector.

use eframe::egui::{self, Rect, RichText, Ui};
use itertools::Itertools;

use super::inspector::{self, Pointed};
use super::quiz::Quiz;
use super::recording::Recording;
use super::table_view::TableView;
use super::tree_view::TreeView;
use crate::app::model::{Method, SearchInput, Task, Tone, Workspace};
use crate::app::widgets::scale;
use crate::app::widgets::{self, PageContext, choices, diagram};
use crate::explain::race;
use crate::explain::steps::{MAX_EXPANSIONS, RecordedSearch, Stride};
use crate::picture::tree;
use crate::puzzle::Algorithm;
use crate::search::{Progress, Role};
use crate::system::words::{short_number, with_commas};

const GAP: f32 = 6.0;
/// The width of the inspector beside a wide tree, and its height under a narrow one.
const BESIDE: f32 = 326.0;
const BELOW: f32 = 196.0;

type RecordingTask = Task<SearchInput, Result<Recording, String>, Progress>;

#[derive(Default)]
pub(super) struct Pane {
    pub(super) method: Method,
    task: RecordingTask,
    tree: TreeView,
    pub(super) shows_table: bool,
    table: TableView,
    /// The node of the frontier's row that is under the pointer.
    listed: Option<usize>,
}

impl Pane {
    pub(super) fn of(method: Method) -> Self {
        Self {
            method,
            ..Self::default()
        }
    }

    /// Whether a recording of the current puzzle by the chosen method has been started.
    pub(super) fn is_current(&mut self, cx: &PageContext) -> bool {
        SearchInput::of(&self.method, cx).is_some_and(|input| self.task.get(&input).is_some())
    }

    pub(super) fn record(&mut self, cx: &PageContext) {
        let Some(input) = SearchInput::of(&self.method, cx) else {
            return;
        };
        let limits = race::lane_limits(cx.search_limits().with_time(None), 2);
        let request = cx.request(&self.method, limits);
        let workers = cx.search_workers("A recording").with_role(Role::Lane);
        *self = Self::of(self.method.clone());
        self.task.start(input, &workers, move |input, handle| {
            let (puzzle, control) = (&input.puzzle(), &handle.control);
            RecordedSearch::record_watched(
                puzzle,
                &request?,
                MAX_EXPANSIONS,
                control,
                handle.observer(),
            )
            .map(Recording::of)
            .map_err(|error| error.to_string())
        });
    }

    pub(super) fn is_recording(&mut self) -> bool {
        self.task.latest().is_some_and(|(_, run)| run.is_running())
    }

    pub(super) fn recording(&mut self, workspace: &Workspace) -> Option<&mut Recording> {
        let run = self.task.get(&SearchInput::of(&self.method, workspace)?)?;
        run.output_mut()?.as_mut().ok()
    }

    /// The number of the decision that the recording stands at.
    pub(super) fn decision(&self, workspace: &Workspace) -> Option<usize> {
        let recording = outcome(&self.task, &self.method, workspace)?
            .as_ref()
            .ok()?;
        Some(
            recording
                .stops(Stride::Decision)
                .partition_point(|stop| stop.step <= recording.stop.step)
                - 1,
        )
    }

    /// Shows the pane in `rect`, and returns whether the quiz has just been answered correctly.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        number: usize,
        quiz: Option<&mut Quiz>,
        cx: &mut PageContext,
    ) -> bool {
        let is_quiz = quiz.is_some();
        let is_wide = rect.width() >= 780.0;
        // Before the first step the tree is only its root, and the sentence tells all the rules.
        let is_opening = matches!(
            outcome(&self.task, &self.method, cx),
            Some(Ok(recording)) if recording.stop.step.is_none()
        );
        let lines = if is_wide { 2.0 } else { 3.0 }
            + if is_quiz {
                3.6
            } else {
                2.0 * f32::from(is_opening)
            };
        let sentence_height = 20.0 + 19.5 * lines;
        let below = if is_wide || rect.height() < 560.0 {
            0.0
        } else {
            BELOW + GAP
        };
        let (upper, lower) = rect.split_top_bottom_at_y(rect.bottom() - below - sentence_height);
        let (sentence, under) = lower.split_top_bottom_at_y(lower.top() + sentence_height);
        let upper = upper.with_max_y(upper.bottom() - GAP);
        let (tree, beside) =
            upper.split_left_right_at_x(upper.right() - if is_wide { BESIDE + GAP } else { 0.0 });

        let has_tree = matches!(outcome(&self.task, &self.method, cx), Some(Ok(_)));
        let tree = self.table_under(ui, if has_tree { tree } else { rect }, number, cx);
        let pointed = diagram::card_at(ui, tree, ("tree", number), |ui| {
            ui.horizontal(|ui| self.header(ui, number, cx));
            let Some(Ok(recording)) = outcome(&self.task, &self.method, cx) else {
                let (tone, words) = self.why_no_tree(cx);
                ui.add_space(ui.available_height() * 0.4);
                ui.vertical_centered(|ui| {
                    tone.label(ui, words);
                    if tone == Tone::Bad {
                        widgets::run_button(ui, "Record again", None, cx);
                    }
                });
                return Pointed::default();
            };
            bounds(ui, recording);
            self.tree.has_tooltips = !is_wide;
            self.tree.is_asking = is_quiz;
            self.tree.show(
                ui,
                &format!("Tree {}", number + 1),
                recording,
                self.listed,
                cx,
            )
        });
        let Some(Ok(recording)) = outcome(&self.task, &self.method, cx) else {
            return false;
        };
        let listed = if is_wide {
            diagram::card_at(
                ui,
                beside.with_min_x(beside.left() + GAP),
                ("inspector", number),
                |ui| {
                    let shown = pointed
                        .hovered
                        .or(self.listed)
                        .filter(|&node| node < recording.recorded.status.len());
                    let side = (beside.height() * 0.26).clamp(76.0, 150.0);
                    inspector::node(
                        ui,
                        recording,
                        shown.unwrap_or(recording.current()),
                        side,
                        cx,
                    );
                    inspector::pseudocode(ui, recording);
                    inspector::frontier(ui, recording, is_quiz)
                },
            )
        } else if below > 0.0 {
            diagram::card_at(
                ui,
                under.with_min_y(under.top() + GAP),
                ("inspector", number),
                |ui| {
                    ui.columns_const(|[left, right]| {
                        left.vertical(|ui| inspector::pseudocode(ui, recording));
                        right
                            .vertical(|ui| inspector::frontier(ui, recording, is_quiz))
                            .inner
                    })
                },
            )
        } else {
            Pointed::default()
        };
        if std::mem::replace(&mut self.listed, listed.hovered) != listed.hovered {
            ui.ctx().request_repaint();
        }
        diagram::card_at(ui, sentence, ("sentence", number), |ui| {
            let size = tell(ui, recording, is_quiz, self.method.algorithm);
            quiz.is_some_and(|quiz| {
                quiz.show(ui, recording, pointed.clicked.or(listed.clicked), size)
            })
        })
    }

    /// Shows the worked table at the bottom of `room`, if it is wanted, and gives what is left.
    fn table_under(
        &mut self,
        ui: &mut Ui,
        room: Rect,
        number: usize,
        cx: &mut PageContext,
    ) -> Rect {
        let recording =
            outcome(&self.task, &self.method, cx).and_then(|outcome| outcome.as_ref().ok());
        let shown = recording
            .filter(|_| self.shows_table)
            .and_then(|recording| Some((recording, recording.table.as_ref()?)));
        let Some((recording, table)) = shown else {
            return room;
        };
        let (above, below) = room.split_top_bottom_at_fraction(0.62);
        diagram::card_at(ui, below, ("table", number), |ui| {
            self.table.show(ui, recording, table, cx)
        });
        above.with_max_y(above.bottom() - GAP)
    }

    fn why_no_tree(&mut self, cx: &PageContext) -> (Tone, String) {
        let is_waiting = !self.is_current(cx) && cx.is_searching();
        let setup = self.task.latest().and_then(|(_, run)| run.progress().setup);
        match (outcome(&self.task, &self.method, cx), cx.why_not_search()) {
            (Some(Err(error)), _) => (Tone::Bad, widgets::sentence(error)),
            (_, Some(reason)) => (Tone::Warning, reason),
            _ if is_waiting => {
                let words = "Another search is running. The recording starts when it ends.";
                (Tone::Quiet, words.to_owned())
            }
            _ if let Some(setup) = setup => (Tone::Quiet, setup.to_string()),
            _ => (Tone::Quiet, "Recording…".to_owned()),
        }
    }

    fn header(&mut self, ui: &mut Ui, number: usize, cx: &mut PageContext) {
        let Self {
            method, tree, task, ..
        } = self;
        let has_room = ui.available_width()
            >= if method.algorithm.uses_weight() {
                588.0
            } else {
                418.0
            };
        choices::algorithm(
            ui,
            &format!("Algorithm {}", number + 1),
            &mut method.algorithm,
            cx.kind(),
            70.0,
        );
        if method.algorithm.uses_heuristic() {
            choices::heuristic(
                ui,
                &format!("Heuristic {}", number + 1),
                &mut method.heuristic,
                cx,
                if has_room { 124.0 } else { 96.0 },
            );
        }
        if method.algorithm.uses_weight() {
            choices::weight(ui, &mut method.weight, 150.0);
        }
        let Some(Ok(recording)) = outcome(task, method, cx).filter(|_| has_room) else {
            return;
        };
        widgets::at_right(ui, |ui| {
            let sketch = cx.draft().sketch.clone();
            let title = format!("{} on {}", cx.method_name(method), cx.current.title);
            widgets::export_button(ui, "tree", cx, || {
                tree::page(&recording.recorded, &sketch, recording.stop.step, &title)
            });
            if diagram::zoom_buttons(ui, &mut tree.camera) {
                tree.followed = None;
            }
            let count = format!("{} expanded", with_commas(recording.expansions() as u64));
            if ui.available_width() > 110.0 {
                ui.weak(count);
            }
        });
    }
}

/// The recording of the current puzzle by `method`, or why it failed, once it has ended.
fn outcome<'a>(
    task: &'a RecordingTask,
    method: &Method,
    workspace: &Workspace,
) -> Option<&'a Result<Recording, String>> {
    task.peek(&SearchInput::of(method, workspace)?)?.output()
}

/// The bounds that an iterative search has had so far.
fn bounds(ui: &mut Ui, recording: &Recording) {
    if recording.bounds.is_empty() {
        return;
    }
    let passed = recording
        .bounds
        .partition_point(|&(step, _)| step < recording.stop.done);
    let name = if recording.recorded.explanation.value.is_blind() {
        "Depth limit"
    } else {
        "Bound on f"
    };
    ui.horizontal(|ui| {
        let Some(((_, now), earlier)) = recording.bounds[..passed].split_last() else {
            return drop(ui.weak(format!("{name}: not set yet")));
        };
        ui.label(
            Tone::Plain
                .text(ui, format!("{name}: {}", short_number(*now)))
                .size(scale::LEAD),
        );
        if !earlier.is_empty() {
            let earlier = earlier
                .iter()
                .tail(12)
                .map(|&(_, bound)| short_number(bound));
            ui.add(
                egui::Label::new(RichText::new(format!("after {}", earlier.format(", "))).weak())
                    .truncate(),
            );
        }
    });
}

/// Shows the sentence on the present step, and returns the font size that it used.
fn tell(ui: &mut Ui, recording: &Recording, is_quiz: bool, algorithm: Algorithm) -> f32 {
    let ending = match recording.recorded.trace.end {
        _ if recording.stop.step.is_none() && !is_quiz && !recording.is_at_end() => {
            " Press Right to take the first step."
        }
        _ if !recording.is_at_end() => "",
        Some(Some(_)) => "",
        Some(None) => " Nothing is left to try, so it ends without a solution.",
        None => " The recording ends here, though the search would go on.",
    };
    let name = recording
        .stop
        .step
        .map_or(format!("{}. ", algorithm.row().summary), |_| String::new());
    let text = format!("{name}{}{ending}", recording.sentence);
    let lines = (ui.available_height() / 19.5).floor() - 3.0 * f32::from(is_quiz);
    let room = lines * ui.available_width() / text.len() as f32;
    let size = (room * 2.1).clamp(11.0, 16.0).floor();
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.add(egui::Label::new(RichText::new(text).size(size)).wrap());
    size.min(15.0)
}
