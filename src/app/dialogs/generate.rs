//! The generator's form.

use std::time::{Duration, Instant};

use eframe::egui::{DragValue, ProgressBar, TextEdit, Ui};

use super::buttons::{Reply, buttons};
use crate::app::model::{Action, Choice, Command, Destination, Document, Job, Tone, Transition};
use crate::app::widgets;
use crate::app::widgets::{PageContext, whole};
use crate::puzzle::generate::{self, Generated, Order, OrderError};
use crate::puzzle::{Kind, count_moves, new_monitor};
use crate::slide::generate::{BoardStyle, Wish};
use crate::slide::{MAX_SIDE, MAX_TOKENS};

#[derive(Clone, Copy, PartialEq, Eq)]
enum What {
    Board,
    Globe,
    RandomGlobe,
}

enum Update {
    Nearer(u32),
    Ended(Result<Generated, OrderError>),
}

pub(crate) struct Form {
    what: What,
    size: [u16; 2],
    style: BoardStyle,
    tokens: usize,
    moves: u32,
    unique: bool,
    /// The seed as text, so that any seed of the command line can be typed exactly.
    seed: String,
    seconds: u64,
    job: Job<Update>,
    started: Instant,
    nearest: u32,
    ended: Option<Result<Generated, String>>,
    /// The order that it is the end of.
    ordered: Order,
}

/// The size and the tokens that a style starts with.
fn usual(style: BoardStyle) -> ([u16; 2], usize) {
    match style {
        BoardStyle::Obstacles => ([8, 8], 2),
        BoardStyle::Walls => ([16, 16], 4),
    }
}

impl Form {
    pub(crate) fn new(kind: Kind) -> Self {
        let (size, tokens) = usual(BoardStyle::Obstacles);
        Self {
            what: if kind == Order::RandomGlobe.kind() {
                What::Globe
            } else {
                What::Board
            },
            size,
            style: BoardStyle::Obstacles,
            unique: false,
            tokens,
            moves: 12,
            seed: generate::fresh_seed().to_string(),
            seconds: generate::DEFAULT_TIME_LIMIT.as_secs(),
            job: Job::default(),
            started: Instant::now(),
            nearest: 0,
            ended: None,
            ordered: Order::RandomGlobe,
        }
    }

    pub(super) fn into_action(self) -> Option<Action> {
        let document = Document::unsaved(self.ended?.ok()?.puzzle.draft());
        Some(Action::GoTo(Transition::to(Destination::Puzzle(Box::new(
            document,
        )))))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PageContext) -> Option<Reply> {
        while let Some(update) = self.job.next_update() {
            match update {
                Update::Nearer(moves) => self.nearest = moves,
                Update::Ended(ended) => {
                    (self.ended, self.job) = (
                        Some(ended.map_err(|error| error.to_string())),
                        Job::default(),
                    )
                }
            }
        }
        ui.heading("Generate a puzzle");
        ui.add_enabled_ui(!self.job.is_running(), |ui| self.fields(ui));
        if self.job.is_running() {
            let text = format!(
                "The nearest so far takes {}, after {} s",
                count_moves(self.nearest as usize),
                self.started.elapsed().as_secs()
            );
            ui.add(ProgressBar::new(self.nearest as f32 / self.moves.max(1) as f32).text(text));
            ui.ctx().request_repaint_after_secs(0.25);
            if buttons(ui, &[], "Stop", true).is_some() {
                self.job.stop();
            }
            return None;
        }
        let mut choices = vec![Choice::Harmless("Generate")];
        match &self.ended {
            Some(Ok(generated)) => {
                let Some(shortfall) = generated.shortfall(self.ordered) else {
                    return Some(Reply::Chose(0));
                };
                Tone::Warning.label(ui, format!("{shortfall}."));
                choices.push(Choice::Harmless("Take the nearest"));
            }
            Some(Err(halt)) => {
                drop(Tone::Bad.label(ui, widgets::sentence(format!("No puzzle was made: {halt}"))))
            }
            None => {}
        }
        match buttons(ui, &choices, "Cancel", true)? {
            Reply::Chose(0) => self.start(cx),
            reply => return Some(reply),
        }
        ui.ctx().request_repaint();
        None
    }

    fn fields(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 18.0;
            for (what, label) in [
                (What::Board, "Board"),
                (What::Globe, "Globe"),
                (What::RandomGlobe, "Random globe"),
            ] {
                ui.radio_value(&mut self.what, what, label);
            }
        });
        if self.what == What::Board {
            widgets::field(ui, "Style", |ui| {
                let before = self.style;
                ui.radio_value(&mut self.style, BoardStyle::Obstacles, "Obstacles")
                    .on_hover_text("Blocked squares, scattered over the board");
                ui.radio_value(&mut self.style, BoardStyle::Walls, "Walls")
                    .on_hover_text("A blocked centre and L-shaped corners, as in Ricochet Robots");
                if self.style != before && (self.size, self.tokens) == usual(before) {
                    (self.size, self.tokens) = usual(self.style);
                }
            });
            widgets::field(ui, "Size", |ui| {
                ui.add(whole(&mut self.size[0], 1..=MAX_SIDE))
                    .accessible_name("Width");
                ui.label("×");
                ui.add(whole(&mut self.size[1], 1..=MAX_SIDE))
                    .accessible_name("Height");
            });
            widgets::field(ui, "Tokens", |ui| {
                ui.add(whole(&mut self.tokens, 1..=MAX_TOKENS).speed(0.05))
            });
        }
        if self.what == What::RandomGlobe {
            Tone::Quiet.label(
                ui,
                "Any globe that can be solved, each as likely as any other. Most take 24 to 26 moves.",
            );
        } else {
            widgets::field(ui, "Moves", |ui| {
                ui.add(DragValue::new(&mut self.moves).range(0..=9999).speed(0.1))
                    .on_hover_text("The optimum, exactly");
                ui.checkbox(&mut self.unique, "Only one solution").on_hover_text("Only one optimal solution, apart from the order of moves that do not affect each other")
            });
            widgets::field(ui, "Try for", |ui| {
                ui.add(whole(&mut self.seconds, 1..=3600).speed(1).suffix(" s"))
            });
        }
        widgets::field(ui, "Seed", |ui| {
            ui.add(TextEdit::singleline(&mut self.seed).desired_width(120.0))
                .accessible_name("Seed")
                .on_hover_text("The same seed gives the same puzzle")
        });
    }

    fn order(&self) -> Order {
        let Self {
            style,
            tokens,
            moves,
            unique,
            size: [width, height],
            ..
        } = *self;
        match self.what {
            What::Board => Order::Board {
                width,
                height,
                wish: Wish {
                    style,
                    tokens,
                    moves,
                    unique,
                },
            },
            What::Globe => Order::Globe { moves, unique },
            What::RandomGlobe => Order::RandomGlobe,
        }
    }

    fn start(&mut self, cx: &mut PageContext) {
        let Ok(seed) = self.seed.trim().parse() else {
            self.ended = Some(Err("a seed is a whole number from 0 up".to_owned()));
            return;
        };
        if let Some(reason) = cx.why_not_run(false) {
            self.ended = Some(Err(reason));
            return;
        }
        cx.command(Command::Stop);
        let order = self.order();
        self.ordered = order;
        let limits = cx
            .limit_choice
            .limits()
            .with_time(Duration::from_secs(self.seconds));
        (self.started, self.nearest, self.ended) = (Instant::now(), 0, None);
        self.job = cx.workers.start(move |sender| {
            let monitor = &mut new_monitor(limits, &sender.control);
            sender.send(Update::Ended(
                order.fill(seed, monitor, |moves| sender.send(Update::Nearer(moves))),
            ));
        });
    }
}
