//! Look inside: one search or two, a step at a time.

mod inspector;
mod pane;
mod quiz;
mod recording;
mod table_view;
mod tree_view;

use eframe::egui::{self, Key, Modifiers, Ui};
use strum::VariantArray;

use self::pane::Pane;
use self::quiz::Quiz;
use crate::app::model::{Bookmark, Clock, Method, Seek, Workspace};
use crate::app::pages::Page;
use crate::app::widgets::scale;
use crate::app::widgets::transport::{self, SeekBar};
use crate::app::widgets::{self, PageContext};
use crate::explain::lesson::SceneView;
use crate::explain::steps::Stride;
use crate::puzzle::Algorithm;

/// Slows playback on this page, since a sentence takes longer to read than a move takes to watch.
const READING_SPEED: f32 = 0.3;

pub(crate) struct Inside {
    panes: Vec<Pane>,
    stride: Stride,
    /// The clock's step is an index into the recording's stops.
    clock: Clock,
    quiz: Option<Quiz>,
    /// Whether the worked table stands under each tree of a map.
    shows_table: bool,
    /// The decision to go to once the search is recorded.
    resumed: Option<usize>,
}

impl Default for Inside {
    fn default() -> Self {
        Self {
            panes: vec![Pane::of(Method::of(Algorithm::AStar))],
            stride: Stride::default(),
            clock: Clock::default(),
            quiz: None,
            shows_table: false,
            resumed: None,
        }
    }
}

impl Inside {
    /// Starts afresh, with one search.
    pub(crate) fn look_at(&mut self, method: Method) {
        *self = Self {
            panes: vec![Pane::of(method)],
            ..Self::default()
        };
    }

    fn start_over(&mut self) {
        self.clock = Clock::default();
        self.quiz = self.quiz.take().map(|_| Quiz::default());
    }

    /// Starts a recording for each pane that needs one. Merely opening this page must not stop a
    /// search on another page.
    fn record_panes(&mut self, ui: &Ui, cx: &PageContext) {
        let is_free = !cx.is_searching() || self.panes.iter_mut().any(Pane::is_recording);
        if !is_free || ui.input(|input| input.pointer.any_down()) {
            return;
        }
        for number in 0..self.panes.len() {
            if !self.panes[number].is_current(cx) {
                self.panes[number].record(cx);
                if number == 0 {
                    self.start_over();
                }
            }
        }
    }

    /// Changes the stride, and stays as near to the present step as that allows.
    fn set_stride(&mut self, stride: Stride, cx: &PageContext) {
        self.stride = stride;
        let stop = self.panes[0].recording(cx).map_or(0, |recording| {
            let stops = recording.stops(stride);
            stops.partition_point(|stop| stop.step <= recording.stop.step) - 1
        });
        self.measure(cx);
        self.clock.jump_to(stop);
    }

    fn measure(&mut self, cx: &PageContext) {
        let recordings = self.panes.iter_mut().filter_map(|pane| pane.recording(cx));
        let lengths = recordings.map(|recording| recording.stops(self.stride).len() - 1);
        self.clock.length = lengths.max().unwrap_or(0);
    }

    fn toolbar(&mut self, ui: &mut Ui, keys: bool, cx: &mut PageContext) {
        let pressed =
            |ui: &Ui, key| keys && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        ui.weak("Step by");
        ui.add_enabled_ui(self.quiz.is_none(), |ui| {
            let mut chosen = self.stride;
            let strides = Stride::VARIANTS.iter().map(|&own| (own, own.words().0));
            let choice = ui.scope(|ui| widgets::segmented(ui, &mut chosen, strides));
            choice
                .response
                .on_hover_text(format!("{} (S)", chosen.words().1));
            if choice.inner {
                self.set_stride(chosen, cx);
            }
            if ui.is_enabled() && pressed(ui, Key::S) {
                self.set_stride(
                    Stride::VARIANTS[(self.stride as usize + 1) % Stride::VARIANTS.len()],
                    cx,
                );
            }
        });
        ui.add_space(scale::APART);
        let toggle = |ui: &mut Ui, label: &str, on: bool, tooltip: &str| {
            ui.add(egui::Button::new(label).selected(on))
                .on_hover_text(tooltip)
                .clicked()
        };
        if toggle(
            ui,
            "Quiz me",
            self.quiz.is_some(),
            "Say what the search will do, before it does (Q)",
        ) || pressed(ui, Key::Q)
        {
            self.quiz = self.quiz.is_none().then(Quiz::default);
            self.panes.truncate(1);
            self.set_stride(
                if self.quiz.is_some() {
                    Stride::Decision
                } else {
                    self.stride
                },
                cx,
            );
        }
        if toggle(
            ui,
            "Side by side",
            self.panes.len() > 1,
            "Show a second search beside this one (B)",
        ) || pressed(ui, Key::B)
        {
            self.toggle_second(cx);
        }

        if cx
            .puzzle()
            .is_ok_and(|puzzle| puzzle.named_positions().is_some())
        {
            let tooltip =
                "Show the table that is worked by hand, with a row for each expansion (T)";
            // The table lists the frontier in order, which would give a quiz's answer away.
            let clicked = ui.add_enabled_ui(self.quiz.is_none(), |ui| {
                toggle(ui, "Table", self.shows_table, tooltip)
            });
            clicked
                .response
                .on_disabled_hover_text("It would give the quiz's answers away");
            self.shows_table ^= clicked.inner || self.quiz.is_none() && pressed(ui, Key::T);
        }
        widgets::conventions::button(ui, cx);

        widgets::at_right(ui, |ui| {
            let score = self.quiz.as_ref().map(Quiz::score).unwrap_or_default();
            ui.add(egui::Label::new(score).truncate());
        });
    }

    /// Shows or hides the second search, which starts with the method of another lane of the race.
    fn toggle_second(&mut self, cx: &PageContext) {
        if self.panes.len() > 1 {
            return self.panes.truncate(1);
        }
        let is_other = |lane: &&Method| {
            **lane != self.panes[0].method && lane.algorithm.row().explanation.is_some()
        };
        let other = cx.lanes.iter().rfind(is_other).cloned();
        self.panes
            .push(Pane::of(other.unwrap_or(Method::of(Algorithm::Bfs))));
        self.quiz = None;
        self.set_stride(Stride::Decision, cx);
    }

    fn run_clock(&mut self, ui: &mut Ui, keys: bool, cx: &mut PageContext) {
        self.measure(cx);
        if let Some(step) = self.resumed.take_if(|_| {
            self.panes
                .iter_mut()
                .all(|pane| pane.recording(cx).is_some())
        }) {
            self.clock.jump_to(step);
        }
        if self.clock.step() > self.clock.length {
            self.clock.jump_to(self.clock.length);
        }
        for seek in SeekBar::of(&self.clock).show(ui, keys, cx) {
            self.clock.seek(seek);
        }
        transport::tick(ui, &mut self.clock, cx.settings.speed * READING_SPEED);
        for recording in self.panes.iter_mut().filter_map(|pane| pane.recording(cx)) {
            let stops = recording.stops(self.stride);
            let stop = stops[self.clock.step().min(stops.len() - 1)];
            if stop != recording.stop {
                recording.go_towards(stop);
                ui.ctx().request_repaint();
            }
        }
    }
}

impl Page for Inside {
    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        if cx.puzzle().is_err() {
            return widgets::not_a_puzzle_yet(ui, cx);
        }
        let keys = cx.canvas.has_keys(ui);
        ui.horizontal(|ui| self.toolbar(ui, keys, cx));
        self.record_panes(ui, cx);
        self.run_clock(ui, keys, cx);
        let (_, all) = ui.allocate_space(ui.available_size());
        let width = (all.width() + 6.0) / self.panes.len() as f32;
        for (number, pane) in self.panes.iter_mut().enumerate() {
            let left = all.left() + width * number as f32;
            let rect = all.with_min_x(left).with_max_x(left + width - 6.0);
            pane.shows_table = self.shows_table && self.quiz.is_none();
            if pane.show(ui, rect, number, self.quiz.as_mut(), cx) {
                self.clock.seek(Seek::Forward);
            }
        }
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "Left and Right step. Point at a node to see its position. Drag the tree to pan it, and \
         scroll to zoom."
    }

    fn for_new_tab(&self) -> Option<Box<dyn Page>> {
        Some(Box::new(Self {
            panes: self
                .panes
                .iter()
                .map(|pane| Pane::of(pane.method.clone()))
                .collect(),
            stride: self.stride,
            shows_table: self.shows_table,
            ..Self::default()
        }))
    }

    fn puzzle_changed(&mut self, workspace: &Workspace) {
        for pane in &mut self.panes {
            *pane = Pane::of(pane.method.clone());
            pane.method.adapt_to(workspace.kind());
        }
        self.start_over();
    }

    fn run(&mut self, cx: &mut PageContext) {
        if cx.make_way_for_search().is_some() {
            self.puzzle_changed(cx);
        }
    }

    fn bookmark(&self, workspace: &Workspace) -> Option<Bookmark> {
        let step = self.panes[0]
            .decision(workspace)?
            .max(if self.stride == Stride::Decision {
                self.clock.step()
            } else {
                0
            });
        Some(Bookmark {
            view: SceneView::Tree,
            methods: self.panes.iter().map(|pane| pane.method.clone()).collect(),
            step,
            is_quick: true,
        })
    }

    fn go_to(&mut self, bookmark: Bookmark, _: &mut PageContext) {
        if !bookmark.methods.is_empty() {
            (self.panes, self.resumed) = (
                bookmark.methods.into_iter().take(2).map(Pane::of).collect(),
                Some(bookmark.step),
            );
        }
    }
}
