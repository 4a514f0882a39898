//! The exercise as it is posed: a form for its numbers, and the question of how its squares count.

use eframe::egui::{ScrollArea, TextBuffer, TextEdit, Ui, Vec2};
use itertools::Itertools;

use super::buttons::{Reply, buttons};
use crate::app::canvas::paint;
use crate::app::model::{Action, Choice, Document, PageId, Tab, Task, Tone, background_limits};
use crate::app::widgets::{self, PageContext};
use crate::format;
use crate::picture::{Colours, thumbnail};
use crate::puzzle::{Draft, Puzzle};
use crate::search::Role;
use crate::slide::{Layout, MAX_SIDE, Obstruction, Square};
use crate::study::analysis::{self, Optimum};

/// A board with more obstacles than this does not fill in the form.
const MAX_OBSTACLES_SHOWN: usize = 200;
const PICTURE: f32 = 190.0;

pub(crate) struct Form {
    n: u16,
    obstacles: String,
    target: String,
    tokens: String,
    /// The number of the first row and column: 0 or 1.
    first: u8,
    /// The text that was last made from the fields, and what reading it gave.
    parsed_text: String,
    board: Result<Puzzle, String>,
    answer: Task<Puzzle, Option<Optimum>>,
}

impl Form {
    /// The form starts with the numbers of `draft` if the exercise can pose it, or else with an
    /// example.
    pub(crate) fn new(draft: &Draft) -> Self {
        let example = || Self {
            n: 6,
            obstacles: "(0, 4), (3, 0)".to_owned(),
            target: "(2, 2)".to_owned(),
            tokens: "(1, 0), (4, 5)".to_owned(),
            first: 0,
            parsed_text: String::new(),
            board: Err(String::new()),
            answer: Task::default(),
        };
        let Ok(layout) = <&Layout>::try_from(&draft.sketch) else {
            return example();
        };
        let square = |obstruction: Obstruction| obstruction.squares()[0];
        let obstacles = layout.obstructions().take(MAX_OBSTACLES_SHOWN).map(square);
        let own = Self {
            n: layout.width(),
            obstacles: obstacles.map(|at: Square| at.to_string()).join(", "),
            target: layout.targets.iter().map(|target| target.at).join(", "),
            tokens: layout.tokens.iter().join(", "),
            ..example()
        };
        let is_same = |puzzle: Puzzle| puzzle.draft().sketch == draft.sketch;
        if format::parse(own.text().as_bytes()).is_ok_and(is_same) {
            own
        } else {
            example()
        }
    }

    /// The fields as the text of a file, which the usual reader checks.
    fn text(&self) -> String {
        let [obstacles, target, tokens] =
            [&self.obstacles, &self.target, &self.tokens].map(|text| text.replace('\n', " "));
        format!(
            "n = {}\nfirst = {}\nobstacles = {obstacles}\ntarget = {target}\ntokens = {tokens}",
            self.n, self.first
        )
    }

    pub(super) fn into_action(self) -> Option<Action> {
        Some(open(self.board.ok()?.draft()))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &PageContext) -> Option<Reply> {
        ui.heading("A board from numbers");
        Tone::Quiet.label(
            ui,
            "Can a token be stopped on the target of this n × n board?",
        );
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - PICTURE - 12.0);
                self.fields(ui);
            });
            let text = self.text();
            if text != self.parsed_text {
                let read = format::parse(text.as_bytes());
                self.board = read.map_err(|error| error.on_line(None).to_string());
                self.parsed_text = text;
            }
            picture(ui, self.board.as_ref().ok().map(Puzzle::draft).as_ref());
        });
        let top = ui.cursor().top();
        self.show_answer(ui, cx);
        // The buttons stay put, whatever the answer's height.
        ui.add_space((top + 84.0 - ui.cursor().top()).max(0.0));
        let open = if self.board.is_ok() {
            Choice::Harmless
        } else {
            Choice::Unavailable
        };
        buttons(ui, &[open("Open it")], "Cancel", self.board.is_ok())
    }

    fn fields(&mut self, ui: &mut Ui) {
        widgets::field(ui, "n", |ui| {
            ui.add(widgets::whole(&mut self.n, 1..=MAX_SIDE))
        });
        for (label, text, rows) in [
            ("Obstacles", &mut self.obstacles, 3),
            ("Target", &mut self.target, 1),
            ("Tokens", &mut self.tokens, 1),
        ] {
            widgets::field(ui, label, |ui| {
                let mut add = |ui: &mut Ui, edit: fn(&mut dyn TextBuffer) -> TextEdit| {
                    let edit = edit(text).hint_text("(x, y)").desired_rows(rows);
                    ui.add(edit.desired_width(f32::INFINITY))
                        .accessible_name(label);
                };
                if rows > 1 {
                    let scroll = ScrollArea::vertical().id_salt(label).max_height(64.0);
                    scroll.show(ui, |ui| add(ui, |text| TextEdit::multiline(text)));
                } else {
                    add(ui, |text| TextEdit::singleline(text));
                }
            });
        }
        widgets::field(ui, "Squares", |ui| {
            widgets::segmented(
                ui,
                &mut self.first,
                [(0, "Count from 0"), (1, "Count from 1")],
            )
        });
    }

    fn show_answer(&mut self, ui: &mut Ui, cx: &PageContext) {
        let puzzle = match &self.board {
            Ok(puzzle) => puzzle,
            Err(why) => {
                return widgets::verdict(
                    ui,
                    Tone::Warning,
                    "Not a board yet",
                    [widgets::sentence(why)],
                );
            }
        };
        let workers = cx.workers.with_role(Role::Background);
        let run = self
            .answer
            .get_or_start(puzzle.clone(), &workers, |puzzle, handle| {
                Optimum::of(
                    &puzzle,
                    background_limits(analysis::SECONDS),
                    &handle.control,
                )
                .ok()
            });
        match run.output() {
            Some(Some(optimum)) => {
                let (tone, headline, detail) = widgets::optimum_in_words(puzzle, optimum);
                widgets::verdict(ui, tone, &headline, detail);
            }
            _ => widgets::verdict(ui, Tone::Quiet, "Analysing…", []),
        }
    }
}

/// The action that opens a board which was given as numbers.
pub(super) fn open(draft: Draft) -> Action {
    Action::Open(Tab::new(Document::unsaved(draft)), Some(PageId::DRAW))
}

fn picture(ui: &mut Ui, draft: Option<&Draft>) {
    let (_, room) = ui.allocate_space(Vec2::splat(PICTURE));
    if let Some(draft) = draft {
        paint(
            ui.painter(),
            thumbnail(&draft.sketch, draft.start(), room, Colours::of(ui)),
        );
    }
}

/// Shows the two boards that the exercise's numbers may mean. The reply is the index of one.
pub(super) fn ask_how_squares_count(ui: &mut Ui, boards: &[Draft; 2]) -> Option<Reply> {
    const LABELS: [&str; 2] = ["Count from 0", "Count from 1"];
    ui.heading("Do the squares count from 0 or from 1?");
    Tone::Plain.label(
        ui,
        "No square has a 0 or n in it, so the numbers fit both boards. To settle it in the file, \
         add the line first = 0 or first = 1.",
    );
    let mut chosen = None;
    ui.columns(2, |columns| {
        for (index, ui) in columns.iter_mut().enumerate() {
            ui.vertical(|ui| {
                picture(ui, Some(&boards[index]));
                if widgets::primary(ui, LABELS[index]).clicked() {
                    chosen = Some(Reply::Chose(index));
                }
            });
        }
    });
    chosen.or(buttons(ui, &[], "Cancel", true))
}
