//! Set homework: a folder of puzzles, with a sheet to print and a key.

use std::time::Duration;

use eframe::egui::{self, ProgressBar, Ui};

use super::parts::path_field;
use crate::app::model::{Action, Activity, Choice, Job, PathField, Question, Tone};
use crate::app::pages::Page;
use crate::app::widgets::order::OrderFields;
use crate::app::widgets::{self, PageContext, tables, whole};
use crate::format::{Format, Writer};
use crate::picture::homework::{self, Paper};
use crate::study::export::Cell;
use crate::study::sets::{Members, Set, SetOrder, roster};
use crate::system::typed_paths::typed_path;

enum Update {
    Made(usize, usize),
    NotWritten(String),
    Ended(Result<Set, String>),
}

pub(crate) struct Homework {
    fields: OrderFields,
    has_roster: bool,
    roster: String,
    count: usize,
    /// Whether the optima rise, and to what.
    rises: bool,
    last_moves: u32,
    format: Format,
    paper: Paper,
    folder: String,
    job: Job<Update>,
    /// The puzzles that are made, of how many.
    progress: (usize, usize),
    ended: Option<Result<Set, String>>,
}

impl Default for Homework {
    fn default() -> Self {
        Self {
            fields: OrderFields::new(None),
            has_roster: false,
            roster: String::new(),
            count: 10,
            rises: false,
            last_moves: 16,
            format: Format::Ron,
            paper: Paper::A4,
            folder: String::new(),
            job: Job::default(),
            progress: (0, 1),
            ended: None,
        }
    }
}

impl Homework {
    fn form(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        widgets::section(ui, "The puzzles");
        self.fields.show(ui);
        let order = self.fields.order();
        widgets::section(ui, "For whom");
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.has_roster, false, "The same for everybody");
            ui.radio_value(&mut self.has_roster, true, "One for each student")
                .on_hover_text("Equally hard, and fixed by the seed and the name alone");
        });
        if self.has_roster {
            path_field(ui, "Names", PathField::Roster, &mut self.roster, cx);
        } else {
            widgets::field(ui, "How many", |ui| {
                ui.add(whole(&mut self.count, 1..=500).speed(0.1))
                    .accessible_name("How many");
                if let Some(first) = order.moves() {
                    ui.checkbox(&mut self.rises, "Rising to");
                    self.last_moves = self.last_moves.max(first);
                    ui.add_enabled(
                        self.rises,
                        whole(&mut self.last_moves, first..=9999)
                            .speed(0.1)
                            .suffix(" moves"),
                    )
                    .accessible_name("Last optimum");
                }
            });
        }
        widgets::section(ui, "The files");
        self.format = if self.format.writer().suits(order.kind()) {
            self.format
        } else {
            Format::Ron
        };
        widgets::field(ui, "Puzzles as", |ui| {
            for writer in Writer::all().filter(|writer| writer.suits(order.kind())) {
                ui.radio_value(
                    &mut self.format,
                    writer.format,
                    format!(".{}", writer.extension),
                )
                .on_hover_text(writer.title);
            }
        });
        widgets::field(ui, "Paper", |ui| {
            ui.radio_value(&mut self.paper, Paper::A4, "A4");
            ui.radio_value(&mut self.paper, Paper::Letter, "Letter");
        });
        path_field(ui, "Folder", PathField::NewSet, &mut self.folder, cx);
    }

    fn why_not(&self, cx: &PageContext) -> Option<String> {
        let lacks = [
            (
                self.has_roster && self.roster.trim().is_empty(),
                "Choose the list of names first.",
            ),
            (
                self.folder.trim().is_empty(),
                "Choose a folder for the set first.",
            ),
        ];
        lacks
            .into_iter()
            .find(|(is_lacking, _)| *is_lacking)
            .map(|(_, words)| words.to_owned())
            .or(cx.why_not_run(false))
    }

    fn start(&mut self, cx: &mut PageContext) {
        let seed = match self.fields.seed() {
            Ok(seed) => seed,
            Err(why) => return self.ended = Some(Err(why)),
        };
        let Self {
            count,
            format,
            paper,
            ..
        } = *self;
        let (order, folder) = (self.fields.order(), typed_path(&self.folder));
        let names = self.has_roster.then(|| typed_path(&self.roster));
        let numbered = Members::Numbered {
            count,
            last_moves: self.rises.then_some(self.last_moves),
        };
        let limits = cx
            .limit_choice
            .limits()
            .with_time(Duration::from_secs(self.fields.seconds));
        cx.send(Action::StopAllBut(cx.page));
        (self.ended, self.progress) = (None, (0, 1));
        self.job = cx.workers.start(move |sender| {
            let make = || -> Result<Set, Box<dyn std::error::Error>> {
                let members =
                    names.map_or(Ok(numbered), |path| roster::read(&path).map(Members::Named))?;
                let set = SetOrder {
                    order,
                    members,
                    seed,
                }
                .fill(limits, &sender.control, |done, all| {
                    sender.send(Update::Made(done, all))
                })?;
                let _writing = sender.writing();
                homework::write(&set, &folder, format, paper)
                    .inspect_err(|error| sender.send(Update::NotWritten(error.to_string())))?;
                Ok(set)
            };
            sender.send(Update::Ended(make().map_err(|error| error.to_string())));
        });
    }

    fn result(&self, ui: &mut Ui) {
        match &self.ended {
            None if self.job.is_running() => {
                let (done, all) = self.progress;
                ui.add(
                    ProgressBar::new(done as f32 / all as f32)
                        .text(format!("{done} of {all} are made")),
                );
            }
            None => {
                for (file, purpose) in [
                    (
                        "A file for each puzzle",
                        "For the students, and for their programs.",
                    ),
                    (
                        "sheet.pdf",
                        "To print for the class: the rules, the puzzles and room to answer.",
                    ),
                    (
                        "key.pdf and key.csv",
                        "For you alone: the optima, solutions, counters and seed.",
                    ),
                ] {
                    ui.label(file);
                    Tone::Quiet.label(ui, purpose);
                    ui.add_space(6.0);
                }
            }
            Some(Err(why)) => {
                widgets::verdict(ui, Tone::Bad, "No set was made", [widgets::sentence(why)])
            }
            Some(Ok(set)) => {
                let advice = format!(
                    "Hand out sheet.pdf and the puzzles, and keep the key. Seed {} makes the same set again.",
                    set.seed
                );
                let sentences = std::iter::once(advice).chain(
                    set.warnings
                        .iter()
                        .map(|warning| crate::system::words::plain(warning)),
                );
                widgets::verdict(
                    ui,
                    Tone::Good,
                    &format!("{} puzzles are saved", set.entries.len()),
                    sentences,
                );
                let row = |entry: &crate::study::sets::Entry| {
                    let effort =
                        entry.counters[0].map_or(Cell::Blank, |ours| Cell::Count(ours.expanded));
                    vec![
                        Cell::Text(crate::system::words::plain(entry.puzzle.name())),
                        Cell::Count(entry.solution.len() as u64),
                        effort,
                    ]
                };
                tables::of_cells(
                    ui,
                    "set",
                    &["Puzzle", "Optimum", "BFS expands"],
                    &set.entries.iter().take(200).map(row).collect::<Vec<_>>(),
                );
            }
        }
    }
}

impl Page for Homework {
    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.columns(2, |columns| {
                    let ui = &mut columns[0];
                    ui.add_enabled_ui(!self.job.is_running(), |ui| self.form(ui, cx));
                    ui.add_space(4.0);
                    ui.horizontal(|ui| {
                        widgets::run_button(ui, "Make the set", self.why_not(cx), cx);
                        widgets::stop_button(ui, self.job.is_running(), cx);
                    });
                    columns[1].vertical(|ui| {
                        widgets::section(ui, "The set");
                        self.result(ui);
                    });
                });
            });
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "When the answers are in, Mark a folder takes this folder and theirs."
    }

    fn receive(&mut self, cx: &mut PageContext) {
        while let Some(update) = self.job.next_update() {
            match update {
                Update::Made(done, all) => self.progress = (done, all),
                Update::NotWritten(why) => {
                    cx.send(Action::Ask(Question::message("The set was not saved", why)))
                }
                Update::Ended(ended) => self.ended = Some(ended),
            }
        }
    }

    fn intercept(&mut self, action: Action, cx: &mut PageContext) -> Option<Action> {
        match action {
            Action::FillField(PathField::Roster, path) => self.roster = path.display().to_string(),
            Action::FillField(PathField::NewSet, path) => self.folder = path.display().to_string(),
            Action::StartSet => self.start(cx),
            other => return Some(other),
        }
        None
    }

    fn run(&mut self, cx: &mut PageContext) {
        let folder = typed_path(&self.folder);
        if let Some(why) = self.why_not(cx) {
            cx.say(why);
        } else if homework::is_occupied(&folder) {
            let text = format!(
                "{} is not empty. The set would replace its files of the same names.",
                folder.display()
            );
            cx.send(Action::Ask(Question::new(
                "Replace the files?",
                text,
                vec![(Choice::Destructive("Replace"), Action::StartSet)],
            )));
        } else {
            self.start(cx);
        }
    }

    fn stop(&mut self) {
        self.job.stop();
    }

    fn activity(&self) -> Option<Activity> {
        Activity::lasting(self.job.is_running(), "Making a set")
    }
}
