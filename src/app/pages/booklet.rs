//! Booklet: choose puzzles or generate them, order them, and print them.

use std::time::Duration;

use eframe::egui::{self, TextEdit, Ui};

use super::Page;
use crate::app::model::{Action, Activity, Job, Purpose, Tone};
use crate::app::widgets::spec_fields::SpecFields;
use crate::app::widgets::{self, PageContext, diagram, icons};
use crate::format::{self, Error};
use crate::picture::{export, mark};
use crate::print::booklet::{Booklet, BookletEntry, PER_PAGE};
use crate::print::paper::Paper;
use crate::puzzle::generate::{PuzzleSpec, fresh_seed};
use crate::puzzle::{Puzzle, new_monitor};
use crate::search::{Control, Limits};

/// A puzzle that is ready, and the number of the one that it replaces, if any.
type Arrival = Result<(BookletEntry, Option<usize>), String>;

pub(crate) struct BookletPage {
    booklet: Booklet,
    fields: SpecFields,
    count: u64,
    jobs: Vec<Job<Arrival>>,
    /// Whether the pages have yet to be set for the booklet as it is now.
    is_stale: bool,
    setting: Job<Vec<mark::Page>>,
    pages: Vec<mark::Page>,
    shown: usize,
}

impl Default for BookletPage {
    fn default() -> Self {
        let booklet = Booklet {
            title: "Puzzles".to_owned(),
            entries: Vec::new(),
            per_page: 4,
            has_solutions: true,
            paper: Paper::A4,
        };
        Self {
            booklet,
            fields: SpecFields::new(None),
            count: 10,
            jobs: Vec::new(),
            is_stale: false,
            setting: Job::default(),
            pages: Vec::new(),
            shown: 0,
        }
    }
}

fn generated(
    spec: PuzzleSpec,
    seed: u64,
    limits: Limits,
    control: &Control,
) -> Result<Puzzle, String> {
    let made = spec
        .generate(seed, &mut new_monitor(limits, control), |_| ())
        .map_err(|error| error.to_string())?;
    made.shortfall(spec).map_or(Ok(made.puzzle), Err)
}

impl BookletPage {
    /// Makes and solves `count` puzzles in the background.
    fn fetch(
        &mut self,
        count: u64,
        replaces: Option<usize>,
        cx: &PageContext,
        make: impl Fn(u64, Limits, &Control) -> Result<Puzzle, String> + Send + 'static,
    ) {
        let limits = cx
            .limit_choice
            .limits()
            .with_time(Duration::from_secs(self.fields.seconds));
        self.jobs.push(cx.workers.start(move |sender| {
            for number in (0..count).take_while(|_| !sender.control.is_cancelled()) {
                let entry = make(number, limits, &sender.control).and_then(|puzzle| {
                    BookletEntry::solve(puzzle, limits, &sender.control)
                        .map_err(|halt| halt.to_string())
                });
                sender.send(entry.map(|entry| (entry, replaces)));
            }
        }));
    }

    pub(crate) fn kept(&self) -> (String, Vec<Puzzle>) {
        (
            self.booklet.title.clone(),
            self.booklet
                .entries
                .iter()
                .map(|entry| entry.puzzle.clone())
                .collect(),
        )
    }

    pub(crate) fn take_up(&mut self, (title, puzzles): (String, Vec<Puzzle>), cx: &PageContext) {
        self.booklet.title = title;
        self.fetch(puzzles.len() as u64, None, cx, move |number, _, _| {
            Ok(puzzles[number as usize].clone())
        });
    }

    fn layout(&mut self, ui: &mut Ui) {
        let Booklet {
            title,
            per_page,
            has_solutions,
            paper,
            ..
        } = &mut self.booklet;
        let before = (title.clone(), *per_page, *has_solutions, *paper);
        widgets::field(ui, "Title", |ui| ui.add(TextEdit::singleline(title)));
        widgets::field(ui, "On a page", |ui| {
            PER_PAGE.map(|count| ui.selectable_value(per_page, count, count.to_string()))
        });
        widgets::field(ui, "Paper", |ui| {
            [(Paper::A4, "A4"), (Paper::Letter, "Letter")]
                .map(|(own, label)| ui.radio_value(paper, own, label))
        });
        ui.checkbox(has_solutions, "Solutions at the back");
        self.is_stale |= before != (title.clone(), *per_page, *has_solutions, *paper);
    }

    fn list(&mut self, ui: &mut Ui, cx: &PageContext) {
        let (mut change, mut replaced) = (None, None);
        let entries = &mut self.booklet.entries;
        for (
            number,
            BookletEntry {
                puzzle, solution, ..
            },
        ) in entries.iter().enumerate()
        {
            ui.horizontal(|ui| {
                widgets::at_right(ui, |ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    change = change.or(icons::order_buttons(ui, "puzzle", number, entries.len()));
                    let spec = solution
                        .as_ref()
                        .and_then(|moves| PuzzleSpec::like(puzzle, moves.len()));
                    if spec.is_some()
                        && widgets::small_button(
                            ui,
                            "Replace",
                            "Replace it with another of its size and par",
                        )
                    {
                        replaced = spec.map(|spec| (number, spec));
                    }
                    let label =
                        egui::Label::new(format!("{}. {}", number + 1, puzzle.name())).truncate();
                    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                        ui.add(label)
                    });
                })
            });
        }
        self.is_stale |= change.is_some();
        change.into_iter().for_each(|change| change.apply(entries));
        if let Some((number, spec)) = replaced {
            self.fetch(1, Some(number), cx, move |_, limits, control| {
                generated(spec, fresh_seed(), limits, control)
            });
        }
    }
}

impl Page for BookletPage {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        self.layout(ui);
        ui.horizontal(|ui| {
            widgets::run_button(
                ui,
                "Save as PDF…",
                self.booklet
                    .entries
                    .is_empty()
                    .then(|| "Add a puzzle first.".to_owned()),
                cx,
            );
            widgets::stop_button(ui, !self.jobs.is_empty(), cx);
        });
        widgets::section(ui, "Puzzles");
        // The list stays as it is until a replacement has found its place.
        ui.add_enabled_ui(self.jobs.is_empty(), |ui| self.list(ui, cx));
        if let Ok(puzzle) = cx.puzzle().cloned()
            && widgets::button(ui, "Add the open puzzle", &cx.document.title())
        {
            self.fetch(1, None, cx, move |_, _, _| Ok(puzzle.clone()));
        }
        widgets::fold(ui, "Generate a set", false, |ui| {
            self.fields.show(ui);
            let is_asked = widgets::field(ui, "How many", |ui| {
                ui.add(widgets::whole(&mut self.count, 1..=100));
                widgets::button(ui, "Add them", "Generate them, and add them to the booklet")
            });
            let (spec, first) = (self.fields.spec(), self.booklet.entries.len() as u64);
            match is_asked.then(|| self.fields.seed()) {
                Some(Ok(seed)) => {
                    self.fetch(self.count, None, cx, move |number, limits, control| {
                        generated(spec, seed.wrapping_add(first + number), limits, control)
                    })
                }
                Some(Err(why)) => cx.say(widgets::sentence(why)),
                None => {}
            }
        });
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        if std::mem::take(&mut self.is_stale) {
            let booklet = self.booklet.clone();
            self.setting = cx.workers.compute(move |_| booklet.pages());
        }
        if self.booklet.entries.is_empty() || self.pages.is_empty() {
            return drop(ui.centered_and_justified(|ui| {
                Tone::Quiet.label(
                    ui,
                    "Click puzzles in the library to add them to the booklet, or generate a set.",
                )
            }));
        }
        diagram::page_chooser(ui, &mut self.shown, self.pages.len());
        diagram::paper(ui, &self.pages[self.shown], "A page of the booklet");
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "A click in the library adds that puzzle. Its par is worked out as it is added."
    }

    fn receive(&mut self, cx: &mut PageContext) {
        // Only the oldest job is heard, so that the puzzles come in the order that they were asked for.
        while let Some(job) = self.jobs.first_mut() {
            match job.next_update() {
                Some(Ok((entry, Some(number)))) => self.booklet.entries[number] = entry,
                Some(Ok((entry, None))) => self.booklet.entries.push(entry),
                Some(Err(why)) => {
                    cx.say(widgets::sentence(format!("A puzzle was not added: {why}")))
                }
                None if job.is_running() => break,
                None => drop(self.jobs.remove(0)),
            }
            self.is_stale = true;
        }
        self.pages = self
            .setting
            .result()
            .unwrap_or(std::mem::take(&mut self.pages));
    }

    fn intercept(&mut self, action: Action, cx: &mut PageContext) -> Option<Action> {
        let Action::Open(source, None) = action else {
            return Some(action);
        };
        self.fetch(1, None, cx, move |_, _, _| {
            source.load().map_err(|error| error.to_string())
        });
        None
    }

    fn run(&mut self, cx: &mut PageContext) {
        let booklet = self.booklet.clone();
        let write = move |path: &std::path::Path| {
            format::save(path, &export::pdf(booklet.pages()).map_err(Error::new)?)
        };
        cx.actions
            .extend((!self.booklet.entries.is_empty()).then(|| {
                Action::AskForPath(Purpose::export(&self.booklet.title, &["pdf"], write))
            }));
    }

    fn stop(&mut self) {
        self.jobs.clear();
    }

    fn activity(&self) -> Option<Activity> {
        Activity::lasting(!self.jobs.is_empty(), "Adding to the booklet")
    }
}
