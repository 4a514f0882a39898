//! Look inside: all the lanes, one expansion at a time.

use eframe::egui::{self, DragValue, Rect, RichText, Ui, UiBuilder, vec2};

use super::tree::TreeView;
use crate::app::canvas::{Canvas, Handling};
use crate::app::model::{Activity, Clock, Job, Method, Tone};
use crate::app::pages::Page;
use crate::app::widgets;
use crate::app::widgets::{PageContext, choices, transport};
use crate::picture::{Colours, Meaning, Route, Scene, Tint};
use crate::puzzle::count_moves;
use crate::puzzle::trace::Happening;
use crate::study::inside::{EXPANSIONS, Recording};
use crate::study::race;
use crate::system::words::{short_number, with_commas};

/// How many states at the head of the frontier are listed.
const FRONTIER_SHOWN: usize = 6;
const LOWEST_LANE: f32 = 176.0;
/// In a narrower lane the tree goes under the rest, at this height.
const NARROWEST_ROW: f32 = 540.0;
const TREE_BELOW: f32 = 130.0;

#[derive(Default)]
pub(crate) struct Inside {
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
    fn show(&mut self, ui: &mut Ui, number: usize, made: usize, height: f32, cx: &PageContext) {
        let (_, mut rect) = ui.allocate_space(vec2(ui.available_width(), height));
        let recording = self
            .recording
            .as_ref()
            .and_then(|recording| recording.as_ref().ok());
        let step =
            recording.and_then(|recording| made.min(recording.expansions.len()).checked_sub(1));
        let picture = Rect::from_min_size(rect.min, vec2(height.min(rect.width() * 0.25), height));
        rect.min.x = picture.right() + 8.0;
        let (words, tree) = match ui.available_width() < NARROWEST_ROW {
            true => (
                rect,
                ui.allocate_space(vec2(ui.available_width(), TREE_BELOW)).1,
            ),
            false => rect.split_left_right_at_x(rect.left() + 256.0),
        };

        let position = recording
            .zip(step)
            .map_or(cx.draft().start(), |(recording, step)| {
                recording.trace.nodes[recording.expanded(step).node].position
            });
        let visited = recording
            .and_then(|recording| recording.visited.clone())
            .zip(step);
        let tint =
            visited.map(|(values, step)| Tint::new(values, Meaning::Visited { now: step as u32 }));
        let route = Route::standing_at(position);
        self.canvas.show_in(
            ui,
            picture,
            &Scene::new(&cx.draft().sketch, &route, 0.0).tinted(tint.as_ref()),
            Handling::Glance,
        );
        if let (Some(recording), Some(step)) = (recording, step) {
            self.tree.show(ui, tree, &self.name, recording, step);
        }

        let ui = &mut ui.new_child(
            UiBuilder::new()
                .max_rect(words.with_max_x(words.right() - 6.0))
                .id_salt(number),
        );
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add(
            egui::Label::new(
                RichText::new(&self.name)
                    .size(15.0)
                    .color(Colours::of(ui).series(number)),
            )
            .truncate(),
        );
        match (&mut self.recording, step) {
            (None, _) => drop(Tone::Quiet.label(
                ui,
                if self.job.is_running() {
                    "Recording…"
                } else {
                    "Stopped."
                },
            )),
            (Some(Err(error)), _) => drop(Tone::Bad.label(ui, widgets::sentence(error))),
            (Some(Ok(recording)), step) => describe(ui, recording, step, made),
        }
    }
}

fn describe(ui: &mut Ui, recording: &mut Recording, step: Option<usize>, made: usize) {
    let frontier = step
        .map(|step| recording.frontier_after(step))
        .unwrap_or_default();
    let trace = &recording.trace;
    let line = |ui: &mut Ui, text: RichText| ui.add(egui::Label::new(text).truncate());
    let last = with_commas(recording.expansions.len() as u64);
    let ending = match &trace.end {
        _ if made < recording.expansions.len() => None,
        Some(Some(moves)) => Some(Tone::Good.text(
            ui,
            format!("Expansion {last}: solved in {}", count_moves(moves.len())),
        )),
        Some(None) => Some(Tone::Bad.text(ui, format!("Expansion {last}: nothing is left to try"))),
        None => Some(Tone::Warning.text(ui, format!("Expansion {last}: the recording ends"))),
    };
    let Some(number) = step else {
        line(
            ui,
            ending.unwrap_or_else(|| Tone::Quiet.text(ui, "Step on to expand the start.")),
        );
        return;
    };
    let step = recording.expanded(number);
    let again = match step.happening {
        Happening::Expand {
            before: before @ 1..,
        } => format!(", repeat {before} of this state"),
        _ => String::new(),
    };
    let heading = RichText::new(format!(
        "Expansion {}{again}",
        with_commas(number as u64 + 1)
    ))
    .weak();
    line(ui, ending.unwrap_or(heading).size(12.5));
    let room = (ui.available_width() / 6.95) as usize;
    let row = |ui: &mut Ui, [g, h, f]: [String; 3], path: String| {
        let numbers = format!("{g:>2} {h:>3} {f:>3} ");
        let shown = last_moves(&path, room.saturating_sub(numbers.chars().count()));
        let text = RichText::new(numbers + shown.as_str()).monospace();
        line(ui, text.size(11.5)).on_hover_text(path);
    };
    let scores =
        |node: usize, f| [trace.nodes[node].g.into(), trace.nodes[node].h, f].map(short_number);
    let heading = RichText::new(" g   h   f path").monospace();
    line(ui, heading.size(11.5).weak());
    row(ui, scores(step.node, step.f), trace.name(step.node));
    let more = if frontier.len() > FRONTIER_SHOWN {
        ". Its head"
    } else {
        ""
    };
    line(
        ui,
        RichText::new(format!(
            "Then the queue holds {}{more}:",
            with_commas(frontier.len() as u64)
        ))
        .weak()
        .size(12.5),
    );
    for &(node, f) in frontier.iter().take(FRONTIER_SHOWN) {
        row(ui, scores(node, f), trace.name(node));
    }
}

/// As many whole moves from the end of a path as fit in `room` letters. The end tells more than the start.
fn last_moves(path: &str, room: usize) -> String {
    let tails = path.match_indices(' ').map(|(space, _)| &path[space..]);
    match tails
        .clone()
        .find(|tail| tail.len() < room)
        .or(tails.clone().next_back())
    {
        Some(tail) if path.len() > room => format!("…{tail}"),
        _ => path.to_owned(),
    }
}

impl Page for Inside {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        choices::lanes(ui, cx);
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
                self.run(cx);
            }
        });
        cx.why_not_run(true)
            .into_iter()
            .for_each(|reason| drop(Tone::Warning.label(ui, reason)));
        widgets::section(ui, "How to read it");
        for text in [
            &format!(
                "Each lane shows the state being expanded, and the head of its queue just after. Up to {} expansions are recorded.",
                with_commas(EXPANSIONS)
            ),
            "A state is named by the moves that led to it. g counts those, h is the estimate of the rest, and f orders the queue. For RBFS, f is the backed-up value.",
            "In the tree, the blue line leads to the state being expanded. Orange diamonds have been expanded more than once.",
            "On a board, shaded squares have held a token in some expanded state.",
        ] {
            Tone::Quiet.label(ui, text);
        }
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let is_current = self
            .made_for
            .as_ref()
            .is_some_and(|(methods, script)| *methods == cx.lanes && *script == cx.script.text);
        // A mere look at this page must not stop a search on another.
        match cx.activity.filter(|_| self.activity().is_none()) {
            _ if is_current => {}
            Some(other) => {
                let words = format!(
                    "{} is running. The recording starts when it ends, or when you press Record again.",
                    other.label
                );
                return drop(ui.centered_and_justified(|ui| ui.weak(words)));
            }
            None if cx.why_not_run(true).is_none() => self.run(cx),
            None => {}
        }
        let keys = cx.canvas.has_keys(ui);
        transport::bar(ui, &mut self.clock, keys, cx);
        let height =
            (ui.available_height() / self.lanes.len().max(1) as f32 - 24.5).max(LOWEST_LANE);
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                for (number, lane) in self.lanes.iter_mut().enumerate() {
                    widgets::card(ui).show(ui, |ui| {
                        lane.show(ui, number, self.clock.step(), height, cx)
                    });
                }
            });
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "Left and Right step through the expansions. Pinch, or scroll with Ctrl, to zoom a tree, and drag to pan it."
    }

    fn receive(&mut self, _: &mut PageContext) {
        for lane in &mut self.lanes {
            while let Some(recording) = lane.job.next_update() {
                self.clock.length = self.clock.length.max(
                    recording
                        .as_ref()
                        .map_or(0, |recording| recording.expansions.len()),
                );
                self.clock.jump_to(self.clock.step().max(1));
                lane.recording = Some(recording);
            }
        }
    }

    fn puzzle_changed(&mut self, _: &PageContext) {
        *self = Self::default();
    }

    fn run(&mut self, cx: &mut PageContext) {
        let Some(puzzle) = cx.start_run() else { return };
        let limits = race::lane_limits(cx.limit_choice.limits().with_time(None), cx.lanes.len());
        let lane = |(name, method): (String, &Method)| {
            let puzzle = puzzle.clone();
            let request = cx.request(method, limits);
            let job = cx.workers.compute(move |control| {
                Recording::of(&puzzle, &request?, control).map_err(|halt| halt.to_string())
            });
            Lane {
                canvas: Canvas::new(&format!("State of {name}"), cx.kind()),
                name,
                job,
                recording: None,
                tree: TreeView::default(),
            }
        };
        let named = cx.lane_names().into_iter().zip(&cx.lanes);
        let lanes = named.map(lane).collect();
        *self = Self {
            made_for: Some((cx.lanes.clone(), cx.script.text.clone())),
            lanes,
            clock: Clock::default(),
        };
    }

    fn stop(&mut self) {
        self.lanes.iter().for_each(|lane| lane.job.stop());
    }

    fn activity(&self) -> Option<Activity> {
        Activity::brief(
            self.lanes.iter().any(|lane| lane.job.is_running()),
            "A recording",
        )
    }
}
