//! Set homework: a folder of puzzles, with a sheet to print and a key.

use std::time::Duration;

use eframe::egui::{self, Frame, Panel, ProgressBar, Ui};

use super::sheet::{Content, Sheet, Subject};
use crate::app::model::{Action, Activity, Choice, Job, PathField, Question, Tone};
use crate::app::pages::Page;
use crate::app::widgets::answers::path_field;
use crate::app::widgets::spec_fields::SpecFields;
use crate::app::widgets::{self, PageContext, diagram, tables, whole};
use crate::class::roster::Roster;
use crate::class::set::folder::{self, SetFolder};
use crate::class::set::{Entry, Members, Set, SetSpec};
use crate::format::{Format, Writer};
use crate::print::homework;
use crate::print::paper::Paper;
use crate::system::table::Cell;
use crate::system::typed_paths::typed_path;
use crate::system::words::plain;
use std::path::PathBuf;

const ROSTER: PathField = PathField::File("Choose the roster");
const FOLDER: PathField = PathField::Folder("Choose a folder for the set");
const FORM_WIDTH: f32 = 440.0;

enum Update {
    Made(usize, usize),
    NotWritten(String),
    Ended(Result<Set, String>),
}

pub(crate) struct Homework {
    fields: SpecFields,
    has_roster: bool,
    roster: String,
    name_columns: String,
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
    sheet: Sheet,
    /// The page of the set that is on show, until the form asks for another kind of page.
    shown: Option<usize>,
}

impl Default for Homework {
    fn default() -> Self {
        Self {
            fields: SpecFields::new(None),
            has_roster: false,
            roster: String::new(),
            name_columns: String::new(),
            count: 10,
            rises: false,
            last_moves: 16,
            format: Format::Ron,
            paper: Paper::A4,
            folder: String::new(),
            job: Job::default(),
            progress: (0, 1),
            ended: None,
            sheet: Sheet::default(),
            shown: None,
        }
    }
}

impl Homework {
    fn form(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        widgets::section(ui, "The puzzles");
        self.fields.show(ui);
        let spec = self.fields.spec();
        widgets::section(ui, "For whom");
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.has_roster, false, "The same for everybody");
            ui.radio_value(&mut self.has_roster, true, "One for each student")
                .on_hover_text("All different, and equally hard");
        });
        if self.has_roster {
            path_field(ui, "Roster", ROSTER, &mut self.roster, cx);
            widgets::field(ui, "Names in", |ui| {
                ui.add(
                    egui::TextEdit::singleline(&mut self.name_columns)
                        .hint_text("the columns, only if asked for"),
                )
            });
        } else {
            widgets::field(ui, "How many", |ui| {
                ui.add(whole(&mut self.count, 1..=500).speed(0.1))
                    .accessible_name("How many");
                if let Some(first) = spec.moves() {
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
        self.format = if self.format.writer().suits(spec.kind()) {
            self.format
        } else {
            Format::Ron
        };
        widgets::field(ui, "Puzzles as", |ui| {
            for writer in Writer::all().filter(|writer| writer.suits(spec.kind())) {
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
        path_field(ui, "Folder", FOLDER, &mut self.folder, cx);
    }

    fn why_not(&self, cx: &PageContext) -> Option<String> {
        let lacks = [
            (
                self.has_roster && self.roster.trim().is_empty(),
                "Choose the roster first.",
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

    fn start(&mut self, may_replace: bool, cx: &mut PageContext) {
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
        let (spec, folder) = (self.fields.spec(), typed_path(&self.folder));
        let names = self.has_roster.then(|| typed_path(&self.roster));
        let columns: Vec<String> = self
            .name_columns
            .split(',')
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .map(String::from)
            .collect();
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
                let members = names.map_or(Ok(numbered), |path| {
                    Roster::read(&path, &columns).map(Members::Named)
                })?;
                let spec = format
                    .fit(spec)
                    .ok_or("that format cannot hold this kind of puzzle: use .ron")?;
                let folder = SetFolder::reserve(&folder, may_replace)
                    .inspect_err(|error| sender.send(Update::NotWritten(error.to_string())))?;
                let earlier = folder.earlier(&members, Some(seed))?;
                let mut set = SetSpec {
                    spec,
                    members,
                    seed,
                }
                .generate(earlier, limits, &sender.control, |done, all| {
                    sender.send(Update::Made(done, all))
                })?;
                let documents = homework::documents(&set, paper)?;
                let _writing = sender.writing();
                folder
                    .write(&mut set, format, documents, &sender.control)
                    .inspect_err(|error| sender.send(Update::NotWritten(error.to_string())))?;
                Ok(set)
            };
            sender.send(Update::Ended(make().map_err(|error| error.to_string())));
        });
    }

    /// The sample that the form asks for.
    fn sample(&self) -> Subject {
        Subject {
            content: Content::Sample(self.fields.spec(), self.fields.seed().unwrap_or(0)),
            is_named: self.has_roster,
            paper: self.paper,
        }
    }

    /// Shows how the making goes, or went.
    fn outcome(&self, ui: &mut Ui) {
        match &self.ended {
            None if self.job.is_running() => {
                let (done, all) = self.progress;
                let text = format!("{done} of {all} are made");
                ui.add(ProgressBar::new(done as f32 / all as f32).text(text));
            }
            None => {}
            Some(Err(why)) => {
                widgets::verdict(ui, Tone::Bad, "No set was made", [widgets::sentence(why)])
            }
            Some(Ok(set)) => {
                let advice = format!(
                    "Hand out what is in for-students, and keep the rest. The seed was {}.",
                    set.seed
                );
                let sentences = std::iter::once(advice).chain(set.warnings.clone());
                let tone = if set.warnings.is_empty() {
                    Tone::Good
                } else {
                    Tone::Warning
                };
                let headline = format!("Saved {}", set.size_in_words());
                widgets::verdict(ui, tone, &headline, sentences);
            }
        }
    }

    /// Says which page of the sheet is on show, and gives it.
    fn page_chooser(&mut self, ui: &mut Ui) -> Subject {
        let (Some(Ok(set)), Some(shown)) = (&self.ended, &mut self.shown) else {
            ui.vertical_centered(|ui| widgets::section(ui, "A sample page"));
            return self.sample();
        };
        diagram::page_chooser(ui, shown, set.entries.len());
        Subject {
            content: Content::Made(set.entries[*shown].puzzle.clone()),
            ..self.sample()
        }
    }
}

/// Says what a set's folder will hold.
fn files_of_a_set(ui: &mut Ui) {
    widgets::section(ui, "What you get");
    for (file, purpose) in [
        (
            "for-students",
            "a file for each puzzle, and sheet.pdf to print",
        ),
        ("key.pdf and key.csv", "the solutions, for you alone"),
    ] {
        ui.horizontal_wrapped(|ui| {
            ui.label(format!("{file}:"));
            Tone::Quiet.label(ui, purpose);
        });
    }
}

/// Shows how hard each puzzle is.
fn table_of(set: &Set, ui: &mut Ui) {
    let row = |entry: &Entry| {
        let effort =
            entry.counters[0].map_or(Cell::Blank, |reference| Cell::Count(reference.expanded));
        let optimum = Cell::Count(entry.solution.len() as u64);
        vec![Cell::Text(plain(entry.puzzle.name())), optimum, effort]
    };
    let rows: Vec<_> = set.entries.iter().take(200).map(row).collect();
    widgets::section(ui, "The set");
    tables::of_cells(ui, "set", &["Puzzle", "Optimum", "BFS expands"], &rows);
}

impl Page for Homework {
    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let before = self.sample();
        let width = FORM_WIDTH.min(ui.available_width() * 0.6);
        let form = Panel::left("homework")
            .frame(Frame::new())
            .exact_size(width);
        form.resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| {
                egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| {
                        ui.add_enabled_ui(!self.job.is_running(), |ui| self.form(ui, cx));
                        ui.add_space(4.0);
                        ui.horizontal(|ui| {
                            widgets::run_button(ui, "Make the set", self.why_not(cx), cx);
                            widgets::stop_button(ui, self.job.is_running(), cx);
                        });
                        match &self.ended {
                            Some(Ok(set)) => table_of(set, ui),
                            _ => files_of_a_set(ui),
                        }
                    })
            });
        if self.sample() != before {
            self.shown = None;
        }
        Frame::new()
            .inner_margin(egui::Margin {
                left: 12,
                bottom: 4,
                ..Default::default()
            })
            .show(ui, |ui| {
                self.outcome(ui);
                let subject = self.page_chooser(ui);
                self.sheet.show(ui, subject, &cx.workers);
            });
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "When the answers are in, drop their download on Mark."
    }

    fn receive(&mut self, cx: &mut PageContext) {
        while let Some(update) = self.job.next_update() {
            match update {
                Update::Made(done, all) => self.progress = (done, all),
                Update::NotWritten(why) => {
                    cx.send(Action::Ask(Question::message("The set was not saved", why)))
                }
                Update::Ended(ended) => {
                    cx.actions.extend(
                        ended
                            .is_ok()
                            .then(|| Action::NoteSet(typed_path(&self.folder))),
                    );
                    (self.ended, self.shown) = (Some(ended), Some(0));
                }
            }
        }
    }

    fn path_chosen(&mut self, field: PathField, path: PathBuf, _: &mut PageContext) {
        let text = if field == ROSTER {
            &mut self.roster
        } else {
            &mut self.folder
        };
        *text = path.display().to_string();
    }

    fn run_confirmed(&mut self, cx: &mut PageContext) {
        self.start(true, cx);
    }

    fn run(&mut self, cx: &mut PageContext) {
        let folder = typed_path(&self.folder);
        if let Some(why) = self.why_not(cx) {
            cx.say(why);
        } else if folder::is_occupied(&folder) {
            let text = format!(
                "{} is not empty. The set would replace any earlier set in it. If the roster has gained a student, the others keep their puzzles.",
                folder.display()
            );
            cx.send(Action::Ask(Question::new(
                "Replace the files?",
                text,
                vec![(Choice::Destructive("Replace"), Action::RunConfirmed)],
            )));
        } else {
            self.start(false, cx);
        }
    }

    fn stop(&mut self) {
        self.job.stop();
    }

    fn activity(&self) -> Option<Activity> {
        Activity::lasting(self.job.is_running(), "Making a set")
    }
}
