//! A pack as a booklet: the choices of layout, the preview and the PDF.

use std::path::Path;
use std::time::Duration;

use eframe::egui::Ui;

use super::facts::Level;
use crate::app::model::{Action, AnyDocument, Document, DocumentId, Purpose, Question, Task, Tone};
use crate::app::widgets::{self, PageContext, choices, diagram};
use crate::format::{self, Error};
use crate::picture::{export, mark};
use crate::print::booklet::{Booklet, BookletEntry, PER_PAGE};
use crate::print::paper::Paper;
use crate::puzzle::Pack;

/// The time limit for finding a level's par, if the page's own short search did not find the
/// optimum.
const TIME_FOR_PAR: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, PartialEq)]
struct PrintChoices {
    per_page: usize,
    has_solutions: bool,
    paper: Paper,
}

pub(super) struct Printing {
    choices: PrintChoices,
    /// Lays out the booklet's pages for one revision of a pack.
    pages: Task<(DocumentId, u64, PrintChoices), Vec<mark::Page>>,
    shown: usize,
    finding_pars: Task<(), ()>,
}

impl Default for Printing {
    fn default() -> Self {
        Self {
            choices: PrintChoices {
                per_page: 4,
                has_solutions: true,
                paper: Paper::A4,
            },
            pages: Task::default(),
            shown: 0,
            finding_pars: Task::default(),
        }
    }
}

impl PrintChoices {
    fn booklet(self, pack: &Pack, entries: Vec<BookletEntry>) -> Booklet {
        let title = Some(pack.title.trim()).filter(|title| !title.is_empty());
        Booklet {
            title: title.unwrap_or("Puzzles").to_owned(),
            notes: pack.notes.clone(),
            entries,
            per_page: self.per_page,
            has_solutions: self.has_solutions,
            paper: self.paper,
        }
    }
}

impl Printing {
    pub(super) fn options(&mut self, ui: &mut Ui) {
        let PrintChoices {
            per_page,
            has_solutions,
            paper,
        } = &mut self.choices;
        widgets::field(ui, "On a page", |ui| {
            widgets::segmented(
                ui,
                per_page,
                PER_PAGE.map(|count| (count, count.to_string())),
            )
        });
        choices::paper(ui, paper);
        ui.checkbox(has_solutions, "Solutions at the back");
    }

    pub(super) fn preview(
        &mut self,
        ui: &mut Ui,
        document: &Document<Pack>,
        levels: &[Level],
        cx: &PageContext,
    ) {
        let input = (document.id(), document.revision(), self.choices);
        if self.pages.get(&input).is_none() {
            let Some(entries) = levels.iter().map(Level::booklet_entry).collect() else {
                let is_unfinished = levels.iter().any(|level| level.puzzle.is_none());
                let words = match is_unfinished.then(|| document.flaw()).flatten() {
                    Some(flaw) => format!("It cannot be printed yet: {flaw}."),
                    None if levels.iter().any(Level::is_pending) => {
                        "Working out each level's par…".to_owned()
                    }
                    None => "A level's par takes long to find, so there is no preview. \
                             Save as PDF searches for longer."
                        .to_owned(),
                };
                ui.centered_and_justified(|ui| Tone::Quiet.label(ui, words));
                return;
            };
            let booklet = self.choices.booklet(document.content(), entries);
            self.pages
                .start(input, &cx.workers, move |_, _| booklet.pages());
        }
        if let Some(pages) = self.pages.peek(&input).and_then(|run| run.output()) {
            diagram::page_chooser(ui, &mut self.shown, pages.len());
            diagram::paper(ui, &pages[self.shown], "A page of the booklet");
        }
    }

    /// Works out any par that is not known yet, and then asks where to save the PDF.
    pub(super) fn save(
        &mut self,
        document: &Document<Pack>,
        levels: &[Level],
        cx: &mut PageContext,
    ) {
        let refusal = |why| Action::Ask(Question::message("It cannot be printed yet", why));
        let (pack, choices) = (document.content().clone(), self.choices);
        let puzzles = match pack.puzzles() {
            Ok(puzzles) => puzzles,
            Err(flaw) => return cx.send(refusal(widgets::sentence(flaw))),
        };
        let known: Vec<_> = levels.iter().map(Level::booklet_entry).collect();
        let limits = cx.search_limits().with_time(TIME_FOR_PAR);
        let stem = <dyn AnyDocument>::file_stem(document);
        let workers = cx.search_workers("The search for each par");
        self.finding_pars.start((), &workers, move |(), handle| {
            let mut entries = Vec::new();
            for (index, (puzzle, known)) in puzzles.into_iter().zip(known).enumerate() {
                let name = Pack::name_level(index, puzzle.name());
                let solve = || BookletEntry::solve(puzzle, limits, &handle.control);
                match known.map_or_else(solve, Ok) {
                    Ok(entry) => entries.push(entry),
                    Err(_) if handle.control.is_cancelled() => return,
                    Err(why) => return handle.send(refusal(format!("The par of {name}: {why}."))),
                }
            }
            let write = move |path: &Path| {
                let pages = choices.booklet(&pack, entries.clone()).pages();
                format::save(path, &export::pdf(pages).map_err(Error::new)?)
            };
            handle.send(Action::AskForPath(Purpose::export(&stem, &["pdf"], write)));
        });
    }
}
