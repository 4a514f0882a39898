//! Look inside: all the lanes, one expansion at a time.

use eframe::egui::{self, DragValue, Rect, RichText, Ui, UiBuilder, vec2};

use super::tree::TreeView;
use crate::app::canvas::{Canvas, Handling};
use crate::app::desk::Desk;
use crate::app::job::Job;
use crate::app::method::Method;
use crate::app::pages::{Activity, Page, PageId};
use crate::app::picture::{Meaning, Route, Scene, Tint};
use crate::app::playback::Clock;
use crate::app::theme::Colours;
use crate::app::widgets::{self, Tone, choices, transport};
use crate::puzzle::count_moves;
use crate::search::Limits;
use crate::study::inside::{EXPANSIONS, Recording};
use crate::study::{grouped, race, short};

const LOWEST_LANE: f32 = 176.0;
/// In a narrower lane the tree goes under the rest, at this height.
const NARROWEST_ROW: f32 = 540.0;
const TREE_BELOW: f32 = 130.0;

#[derive(Default)]
pub(in crate::app) struct Inside {
    /// What the lanes were made for, and the script as it was then.
    made_for: Option<(Vec<Method>, String)>,
    lanes: Vec<Lane>,
    /// Its step is the number of expansions made.
    clock: Clock,
}

struct Lane {
    name: String,
    job: Job<Result<Recording, String>>,
    recording: Option<Result<Recording, String>>,
    canvas: Canvas,
    tree: TreeView,
}

impl Lane {
    fn show(&mut self, ui: &mut Ui, number: usize, made: usize, height: f32, desk: &Desk) {
        let (_, mut rect) = ui.allocate_space(vec2(ui.available_width(), height));
        let recording = self.recording.as_ref().and_then(|recording| recording.as_ref().ok());
        let step = recording.and_then(|recording| made.min(recording.trace.steps.len()).checked_sub(1));
        let picture = Rect::from_min_size(rect.min, vec2(height.min(rect.width() * 0.25), height));
        rect.min.x = picture.right() + 8.0;
        let (words, tree) = match ui.available_width() < NARROWEST_ROW {
            true => (rect, ui.allocate_space(vec2(ui.available_width(), TREE_BELOW)).1),
            false => rect.split_left_right_at_x(rect.left() + 256.0),
        };

        let position = recording.zip(step).map_or(desk.document.draft().start(), |(recording, step)| {
            recording.trace.steps[step].expanded.state
        });
        let visited = recording.and_then(|recording| recording.visited.clone()).zip(step);
        let tint =
            visited.map(|(values, step)| Tint { values, meaning: Meaning::Visited { now: step as u32 } });
        let route = Route::standing_at(position);
        self.canvas.show_in(
            ui,
            picture,
            &Scene::new(&desk.document.draft().sketch, &route, 0.0).tinted(tint.as_ref()),
            Handling::Glance,
        );
        if let (Some(recording), Some(step)) = (recording, step) {
            self.tree.show(ui, tree, &self.name, recording, step);
        }

        let ui = &mut ui
            .new_child(UiBuilder::new().max_rect(words.with_max_x(words.right() - 6.0)).id_salt(number));
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add(
            egui::Label::new(RichText::new(&self.name).size(15.0).color(Colours::of(ui).series(number)))
                .truncate(),
        );
        match (&self.recording, step) {
            (None, _) => {
                drop(Tone::Quiet.label(ui, if self.job.is_running() { "Recording…" } else { "Stopped." }))
            }
            (Some(Err(error)), _) => drop(Tone::Bad.label(ui, widgets::sentence(error))),
            (Some(Ok(recording)), step) => describe(ui, recording, step, made),
        }
    }
}

fn describe(ui: &mut Ui, recording: &Recording, step: Option<usize>, made: usize) {
    let (trace, line) =
        (&recording.trace, |ui: &mut Ui, text: RichText| ui.add(egui::Label::new(text).truncate()));
    let last = grouped(trace.steps.len() as u64);
    let ending = match &trace.end {
        _ if made < trace.steps.len() => None,
        Some(Some(moves)) => {
            Some(Tone::Good.text(ui, format!("Expansion {last}: solved in {}", count_moves(moves.len()))))
        }
        Some(None) => Some(Tone::Bad.text(ui, format!("Expansion {last}: nothing is left to try"))),
        None => Some(Tone::Warning.text(ui, format!("Expansion {last}: the recording ends"))),
    };
    let Some(number) = step else {
        line(ui, ending.unwrap_or_else(|| Tone::Quiet.text(ui, "Step on to expand the start.")));
        return;
    };
    let step = &trace.steps[number];
    let again =
        if step.repeats > 0 { format!(", repeat {} of this state", step.repeats) } else { String::new() };
    let heading = RichText::new(format!("Expansion {}{again}", grouped(number as u64 + 1))).weak();
    line(ui, ending.unwrap_or(heading).size(12.5));
    let room = (ui.available_width() / 6.95) as usize;
    let row = |ui: &mut Ui, [g, h, f]: [String; 3], path: String| {
        let numbers = format!("{g:>2} {h:>3} {f:>3} ");
        let shown = last_moves(&path, room.saturating_sub(numbers.chars().count()));
        line(ui, RichText::new(numbers + shown.as_str()).monospace().size(11.5)).on_hover_text(path);
    };
    let scores = |scored: &crate::search::trace::Scored<_>| [scored.g.into(), scored.h, scored.f].map(short);
    line(ui, RichText::new(" g   h   f path").monospace().size(11.5).weak());
    row(ui, scores(&step.expanded), recording.name(step.node));
    let more = if step.queue > step.frontier.len() { ". Its head" } else { "" };
    line(
        ui,
        RichText::new(format!("Then the queue holds {}{more}:", grouped(step.queue as u64)))
            .weak()
            .size(12.5),
    );
    for (rank, waiting) in step.frontier.iter().enumerate() {
        row(ui, scores(waiting), recording.name_waiting(number, rank));
    }
}

/// As many whole moves from the end of a path as fit in `room` letters. The end tells more than the start.
fn last_moves(path: &str, room: usize) -> String {
    let tails = path.match_indices(' ').map(|(space, _)| &path[space..]);
    match tails.clone().find(|tail| tail.len() < room).or(tails.clone().next_back()) {
        Some(tail) if path.len() > room => format!("…{tail}"),
        _ => path.to_owned(),
    }
}

impl Page for Inside {
    fn side(&mut self, ui: &mut Ui, desk: &mut Desk) {
        choices::lanes(ui, desk);
        widgets::field(ui, "Expansion", |ui| {
            let mut step = self.clock.step();
            if ui
                .add(DragValue::new(&mut step).range(0..=self.clock.length))
                .on_hover_text("Go to this expansion")
                .changed()
            {
                self.clock.jump_to(step);
            }
            if widgets::button(ui, "Record again", "Start all the lanes afresh") {
                self.run(desk);
            }
        });
        desk.hindrance(true).into_iter().for_each(|hindrance| drop(Tone::Warning.label(ui, hindrance)));
        widgets::section(ui, "How to read it");
        for text in [
            &format!(
                "Each lane shows the state being expanded, and the head of its queue just after. Up to {} expansions are recorded.",
                grouped(EXPANSIONS)
            ),
            "A state is named by the moves that led to it. g counts those, h is the estimate of the rest, and f orders the queue. For RBFS, f is the backed-up value.",
            "In the tree, the blue line leads to the state being expanded. Orange diamonds have been expanded more than once.",
            "On a board, shaded squares have held a token in some expanded state.",
        ] {
            Tone::Quiet.label(ui, text);
        }
    }

    fn centre(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let is_current = self
            .made_for
            .as_ref()
            .is_some_and(|(methods, script)| *methods == desk.lanes && *script == desk.script.text);
        // A mere look at this page must not stop a search on another.
        match desk.activity.filter(|_| self.activity().is_none()) {
            _ if is_current => {}
            Some(other) => {
                let words = format!(
                    "{} is running. The recording starts when it ends, or when you press Record again.",
                    other.label
                );
                return drop(ui.centered_and_justified(|ui| ui.weak(words)));
            }
            None if desk.hindrance(true).is_none() => self.run(desk),
            None => {}
        }
        let keys = desk.canvas.has_keys(ui);
        transport::bar(ui, &mut self.clock, keys, desk);
        let height = (ui.available_height() / self.lanes.len().max(1) as f32 - 24.5).max(LOWEST_LANE);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (number, lane) in self.lanes.iter_mut().enumerate() {
                widgets::card(ui).show(ui, |ui| lane.show(ui, number, self.clock.step(), height, desk));
            }
        });
    }

    fn hint(&self, _: &Desk) -> &'static str {
        "Left and Right step through the expansions. Pinch, or scroll with Ctrl, to zoom a tree, and drag to pan it."
    }

    fn receive(&mut self, _: &mut Desk) {
        for lane in &mut self.lanes {
            while let Some(recording) = lane.job.news() {
                self.clock.length = self
                    .clock
                    .length
                    .max(recording.as_ref().map_or(0, |recording| recording.trace.steps.len()));
                self.clock.jump_to(self.clock.step().max(1));
                lane.recording = Some(recording);
            }
        }
    }

    fn puzzle_changed(&mut self, _: &Desk) {
        *self = Self::default();
    }

    fn run(&mut self, desk: &mut Desk) {
        let Some(puzzle) = desk.claim(PageId::Inside) else { return };
        let limits = race::lane_limits(Limits { time: None, ..desk.allowance.limits() }, desk.lanes.len());
        let lane = |(name, method): (String, &Method)| {
            let (puzzle, request) = (puzzle.clone(), desk.request(method, limits));
            let job = desk.workers.compute(move |control| {
                Recording::of(&puzzle, &request?, control).map_err(|halt| halt.to_string())
            });
            Lane {
                canvas: Canvas::named(&format!("State of {name}")),
                name,
                job,
                recording: None,
                tree: TreeView::default(),
            }
        };
        let lanes = desk.lane_names().into_iter().zip(&desk.lanes).map(lane).collect();
        *self = Self {
            made_for: Some((desk.lanes.clone(), desk.script.text.clone())),
            lanes,
            clock: Clock::default(),
        };
    }

    fn stop(&mut self) {
        self.lanes.iter().for_each(|lane| lane.job.stop());
    }

    fn activity(&self) -> Option<Activity> {
        Activity::brief(self.lanes.iter().any(|lane| lane.job.is_running()), "A recording")
    }
}
