//! Mark a folder: a table of students against puzzles. A click on a cell replays that answer.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{self, Button, Panel, Ui};
use egui_extras::{Column, TableBuilder};

use super::parts::{self, path_field};
use crate::app::model::{Action, Activity, Job, PathField, Playback, Purpose, Question, Tone};
use crate::app::pages::Page;
use crate::app::widgets::{self, PageContext, transport};
use crate::check::answer::{CheckedAnswer, Verdict};
use crate::check::verify;
use crate::class::mark::{self, MarkStyle, Marks};
use crate::puzzle::Puzzle;
use crate::system::typed_paths::typed_path;
use crate::system::words::plain;

const PUZZLES: PathField = PathField::Folder("Choose the folder of the puzzles");
const ANSWERS: PathField = PathField::Folder("Choose the folder of the answers");
const NOTES: PathField = PathField::Folder("Choose a folder for the students' notes");

enum Update {
    Working(String),
    Ended(Result<Marks, String>),
}

#[derive(Default)]
pub(crate) struct Marking {
    puzzles: String,
    answers: String,
    must_turn: bool,
    job: Job<Update>,
    working_on: String,
    marks: Option<Result<Arc<Marks>, String>>,
    /// The row of the cell that was clicked, and its place in that row.
    chosen: Option<(usize, usize)>,
    playback: Option<Playback>,
    /// Writes the notes, and gives the action that says how that went.
    noting: Job<Action>,
}

impl Marking {
    fn marks(&self) -> Option<Arc<Marks>> {
        self.marks.clone()?.ok()
    }

    /// Replays the chosen answer, once its puzzle is the open one.
    fn replay(&mut self, cx: &PageContext) {
        let replay = |(marks, (row, place)): (Arc<Marks>, (usize, usize))| {
            let (task, judgement) = &marks.rows[row].marks[place];
            let marked = &marks.tasks[*task].puzzle;
            let is_open = |open: &&Puzzle| {
                (*open)
                    .clone()
                    .with_must_turn(Some(marked.must_turn()))
                    .body
                    == marked.body
            };
            let puzzle = cx.puzzle().ok().filter(is_open).and(Some(marked))?;
            Some(Playback::of(puzzle, &judgement.moves).playing())
        };
        self.playback = self.marks().zip(self.chosen).and_then(replay);
    }

    fn why_not(&self, cx: &PageContext) -> Option<String> {
        let is_lacking = self.puzzles.trim().is_empty() || self.answers.trim().is_empty();
        is_lacking
            .then(|| "Choose the puzzles and the answers first.".to_owned())
            .or(cx.why_not_run(false))
    }

    fn table(&mut self, ui: &mut Ui, marks: &Marks, cx: &mut PageContext) {
        let columns = marks.columns();
        let mut clicked = None;
        let cell = |ui: &mut Ui, judgement: &CheckedAnswer, is_chosen: bool| {
            let text = parts::tone(judgement.verdict).text(ui, judgement.headline());
            ui.add(Button::selectable(is_chosen, text))
                .on_hover_text(plain(&judgement.sentences.join(" ")))
                .clicked()
        };
        egui::ScrollArea::horizontal()
            .id_salt("marks")
            .show(ui, |ui| {
                let table = TableBuilder::new(ui)
                    .striped(true)
                    .cell_layout(egui::Layout::left_to_right(egui::Align::Center))
                    .auto_shrink(false)
                    .min_scrolled_height(40.0);
                let table = table
                    .column(Column::exact(170.0).clip(true))
                    .column(Column::exact(64.0))
                    .columns(Column::exact(96.0).clip(true), columns.len());
                let table = table.header(20.0, |mut header| {
                    for heading in ["Student", "Optimal"].iter().chain(&columns) {
                        header.col(|ui| {
                            drop(ui.add(
                                egui::Label::new(Tone::Quiet.text(ui, plain(heading))).truncate(),
                            ))
                        });
                    }
                });
                table.body(|body| {
                    body.rows(26.0, marks.rows.len(), |mut line| {
                        let (number, row) = (line.index(), &marks.rows[line.index()]);
                        line.col(|ui| {
                            drop(ui.add(egui::Label::new(plain(&row.student)).truncate()))
                        });
                        line.col(|ui| {
                            drop(ui.label(format!(
                                "{} of {}",
                                row.count(Verdict::Optimal),
                                row.marks.len()
                            )))
                        });
                        for (place, (_, judgement)) in row.marks.iter().enumerate() {
                            line.col(|ui| {
                                clicked = clicked.or(cell(
                                    ui,
                                    judgement,
                                    self.chosen == Some((number, place)),
                                )
                                .then_some((number, place)))
                            });
                        }
                        if row.marks.is_empty() {
                            line.col(|ui| drop(Tone::Quiet.label(ui, "no puzzle")));
                        }
                    });
                });
            });
        if let Some((row, place)) = clicked {
            self.chosen = clicked;
            self.replay(cx);
            if self.playback.is_none() {
                cx.send(Action::Open(
                    marks.tasks[marks.rows[row].marks[place].0].source.clone(),
                    None,
                ));
            }
        }
    }
}

/// Says how the folder of answers is to be laid out.
fn layout_of_answers(ui: &mut Ui) {
    widgets::section(ui, "The answers");
    ui.label("A folder for each student, with a file named for each puzzle:");
    widgets::card(ui).show(ui, |ui| {
        ui.monospace("answers/\n  Ada/puzzle-01.txt\n  Ada/puzzle-02.txt\n  Bo/puzzle-01.txt")
    });
    Tone::Quiet.label(ui, "A file holds a list of moves, or all that the student's program printed. With one puzzle, or one for each student, a file for each student will do. A download from Moodle, Blackboard or Canvas only needs unpacking.");
}

impl Page for Marking {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        path_field(ui, "Puzzles", PUZZLES, &mut self.puzzles, cx);
        path_field(ui, "Answers", ANSWERS, &mut self.answers, cx);
        ui.checkbox(&mut self.must_turn, "Tokens must turn").on_hover_text("On every board, a token counts on a target only once it has turned, as in Ricochet Robots");
        ui.horizontal(|ui| {
            widgets::run_button(ui, "Mark", self.why_not(cx), cx);
            widgets::stop_button(ui, self.job.is_running(), cx);
        });
        let marks = match self.marks.clone() {
            None if self.job.is_running() => {
                return drop(Tone::Quiet.label(ui, format!("{}…", plain(&self.working_on))));
            }
            None => return,
            Some(Err(why)) => {
                return widgets::verdict(
                    ui,
                    Tone::Bad,
                    "Nothing was marked",
                    [widgets::sentence(why)],
                );
            }
            Some(Ok(marks)) => marks,
        };
        ui.horizontal_wrapped(|ui| {
            if widgets::button(ui, "Gradebook…", "Save the marks as CSV") {
                let text = marks.render(MarkStyle::Csv);
                cx.send(Action::AskForPath(Purpose::Export {
                    name: "marks.csv".to_owned(),
                    text,
                }));
            }
            if widgets::button(
                ui,
                "Notes…",
                "Save a note for each student, which names their slips",
            ) {
                cx.send(Action::AskForPath(Purpose::Field(NOTES)));
            }
        });
        let Some((row, place)) = self.chosen else {
            return drop(Tone::Quiet.label(ui, "Click a verdict to see why, and to replay that answer. A * marks one that holds under a reading of the student's own words."));
        };
        let (task, judgement) = &marks.rows[row].marks[place];
        ui.label(plain(&format!(
            "{}, on {}",
            marks.rows[row].student, marks.tasks[*task].name
        )));
        parts::verdict(ui, judgement);
        if let Some(playback) = &mut self.playback {
            transport::move_list(ui, playback);
        }
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        match self.marks() {
            Some(marks) if self.chosen.is_none() => return self.table(ui, &marks, cx),
            Some(marks) => {
                let height =
                    (ui.available_height() * 0.36).min(44.0 + 30.0 * marks.rows.len() as f32);
                Panel::top("marks")
                    .frame(egui::Frame::new())
                    .exact_size(height)
                    .show(ui, |ui| self.table(ui, &marks, cx));
            }
            None => return layout_of_answers(ui),
        }
        transport::stage(ui, self.playback.as_mut(), cx);
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "An answer is replayed up to where it goes wrong. No student's program is ever run."
    }

    fn receive(&mut self, cx: &mut PageContext) {
        while let Some(update) = self.job.next_update() {
            match update {
                Update::Working(words) => self.working_on = words,
                Update::Ended(marks) => self.marks = Some(marks.map(Arc::new)),
            }
        }
        self.noting
            .result()
            .into_iter()
            .for_each(|action| cx.send(action));
    }

    fn puzzle_changed(&mut self, cx: &PageContext) {
        self.replay(cx);
    }

    fn path_chosen(&mut self, field: PathField, path: PathBuf, cx: &mut PageContext) {
        match (field, self.marks()) {
            (PUZZLES, _) => self.puzzles = path.display().to_string(),
            (ANSWERS, _) => self.answers = path.display().to_string(),
            (NOTES, Some(marks)) => {
                self.noting = cx.workers.write(move || match marks.write_notes(&path) {
                    Ok(()) => Action::Say(format!(
                        "Saved {} notes in {}.",
                        marks.rows.len(),
                        path.display()
                    )),
                    Err(error) => {
                        Action::Ask(Question::message("The notes were not all saved", error))
                    }
                });
            }
            _ => {}
        }
    }

    fn run(&mut self, cx: &mut PageContext) {
        if let Some(why) = self.why_not(cx) {
            return cx.say(why);
        }
        let [puzzles, answers] = [&self.puzzles, &self.answers].map(|text| typed_path(text));
        let must_turn = self.must_turn.then_some(true);
        let limits = cx.limit_choice.limits();
        let limits = limits.with_time(limits.time.or(Some(verify::DEFAULT_TIME_LIMIT)));
        cx.send(Action::StopAllBut(cx.page));
        (self.marks, self.chosen, self.playback) = (None, None, None);
        self.job = cx.workers.start(move |sender| {
            let marks = mark::mark(
                &puzzles,
                &answers,
                must_turn,
                limits,
                &sender.control,
                |words| sender.send(Update::Working(words)),
            );
            sender.send(Update::Ended(marks.map_err(|error| error.to_string())));
        });
    }

    fn stop(&mut self) {
        self.job.stop();
    }

    fn activity(&self) -> Option<Activity> {
        Activity::lasting(self.job.is_running(), "Marking")
    }
}
