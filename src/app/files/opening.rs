//! Everything that would put an end to the open work, and the one gate that it all passes: [`App::depart`].
//!
//! A file is read and checked whole first, so a bad one leaves what is open as it was.

use std::path::PathBuf;

use eframe::egui::ViewportCommand;

use super::recovery::{Orphan, Restored, Slot};
use crate::app::App;
use crate::app::action::Action;
use crate::app::dialogs::{Choice, Dialog};
use crate::app::document::{Document, ScriptDocument, Work};
use crate::app::pages::PageId;
use crate::format::{self, Source};
use crate::puzzle::{Puzzle, Report};

pub(in crate::app) enum Destination {
    /// With a result to show, or a page to turn to.
    Puzzle {
        document: Box<Document>,
        report: Option<Box<(Puzzle, Report)>>,
        page: Option<PageId>,
    },
    Script(ScriptDocument),
    Exit,
}

pub(in crate::app) struct Departure {
    to: Destination,
    /// The recovery copy that the new work comes from.
    slot: Option<Slot>,
    /// Unsaved work that the user has dealt with, and whether it is to be kept for the next start.
    settled: Vec<(Work, bool)>,
}

/// What the user wants done with unsaved work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::app) enum Fate {
    Save,
    Keep,
    Discard,
}

impl Departure {
    pub(in crate::app) fn to(to: Destination) -> Self {
        Self { to, slot: None, settled: Vec::new() }
    }

    pub(in crate::app) fn to_puzzle(document: Document, page: Option<PageId>) -> Self {
        Self::to(Destination::Puzzle { document: Box::new(document), report: None, page })
    }

    pub(in crate::app) fn to_orphan(Orphan { work, slot }: Orphan) -> Self {
        let departure = match work {
            Restored::Puzzle(document) => Self::to_puzzle(*document, Some(PageId::Edit)),
            Restored::Script(script) => Self::to(Destination::Script(script)),
        };
        Self { slot: Some(slot), ..departure }
    }

    /// The file that it would open.
    pub(super) fn path(&self) -> Option<&std::path::Path> {
        match &self.to {
            _ if self.slot.is_some() => None,
            Destination::Puzzle { document, .. } => document.path(),
            Destination::Script(script) => script.file.as_ref().map(|file| file.path.as_path()),
            Destination::Exit => None,
        }
    }

    #[must_use]
    pub(super) fn having_settled(mut self, work: Work, keep: bool) -> Self {
        self.settled.push((work, keep));
        self
    }

    fn endangers(&self, work: Work) -> bool {
        let replaced = match self.to {
            Destination::Puzzle { .. } => work == Work::Puzzle,
            Destination::Script(_) => work == Work::Script,
            Destination::Exit => true,
        };
        replaced && self.settled.iter().all(|&(settled, _)| settled != work)
    }
}

impl App {
    /// `report` is a result from earlier, with the puzzle that it is about.
    pub(in crate::app) fn open_puzzle(&mut self, source: Source, report: Option<Box<(Puzzle, Report)>>) {
        let page = report.as_ref().map(|_| PageId::Solve);
        self.loading = self.desk.workers.compute(move |_| {
            Document::open(source).map(|document| Destination::Puzzle {
                document: Box::new(document),
                report,
                page,
            })
        });
    }

    pub(in crate::app) fn open_script(&mut self, path: PathBuf) {
        self.loading_script =
            self.desk.workers.compute(|_| ScriptDocument::open(path).map(Destination::Script));
    }

    pub(in crate::app) fn open_pasted(&mut self, text: String) {
        self.loading = self.desk.workers.compute(move |_| {
            let puzzle =
                format::parse(text.as_bytes()).map_err(|error| error.in_file("The pasted text".as_ref()))?;
            Ok(Departure::to_puzzle(Document::unsaved(puzzle.draft()), None).to)
        });
    }

    /// A dialog is about the work that was open when it appeared, so nothing replaces that until it is answered.
    pub(in crate::app) fn receive_loaded(&mut self) {
        while self.dialogs.is_empty()
            && let Some(loaded) = self.loading.result().or_else(|| self.loading_script.result())
        {
            match loaded {
                Ok(destination) => self.depart(Departure::to(destination)),
                Err(error) => self.complain("It cannot be opened", error),
            }
        }
    }

    /// Goes, unless there is unsaved work to ask about first.
    pub(in crate::app) fn depart(&mut self, departure: Departure) {
        let at_risk = |&work: &Work| departure.endangers(work) && self.desk.is_unsaved(work);
        if let Some(work) = [Work::Puzzle, Work::Script].into_iter().find(at_risk) {
            return self.ask_about_unsaved(work, departure);
        }
        match departure.to {
            Destination::Puzzle { document, report, page } => {
                self.keeper.start_over(Work::Puzzle, departure.slot);
                self.adopt(*document);
                self.page = page.unwrap_or(self.page);
                if let Some(report) = report {
                    self.pages.solve.show_report(*report, &mut self.desk);
                }
            }
            Destination::Script(script) => {
                self.keeper.start_over(Work::Script, departure.slot);
                self.desk.script = script;
                self.page = PageId::Lab;
            }
            Destination::Exit => self.exit(&departure.settled),
        }
    }

    fn exit(&mut self, settled: &[(Work, bool)]) {
        self.keeper.flush(&self.desk);
        for &(work, _) in settled.iter().filter(|(_, keep)| *keep) {
            if let Err(error) = self.keeper.keep(work, &self.desk) {
                return self.complain("It cannot be kept for next time", error);
            }
        }
        settled.iter().filter(|(_, keep)| !keep).for_each(|&(work, _)| self.keeper.hand_over(work, None));
        self.closing = true;
        self.context.send_viewport_cmd(ViewportCommand::Close);
    }

    fn ask_about_unsaved(&mut self, work: Work, departure: Departure) {
        let (name, flaw) = match work {
            Work::Puzzle => (self.desk.document.title(), self.desk.document.puzzle().err()),
            Work::Script => (self.desk.script.name().to_owned(), None),
        };
        let text = match flaw {
            None => format!("“{name}” has changes that are not saved."),
            Some(flaw) => format!("“{name}” is not saved, and cannot be until it is a puzzle: {flaw}."),
        };
        let fates = [
            (Fate::Save, "Save", flaw.is_none()),
            (Fate::Keep, "Keep for next time", matches!(departure.to, Destination::Exit)),
            (Fate::Discard, "Discard", true),
        ];
        let fates: Vec<_> = fates.into_iter().filter(|(.., offered)| *offered).collect();
        let choices =
            fates.iter().map(|&(fate, label, _)| Choice { label, destroys: fate == Fate::Discard }).collect();
        let answer = move |choice: usize| Action::Settle(work, fates[choice].0, departure);
        self.dialogs.push(Dialog::question(Dialog::UNSAVED, text, choices, "Cancel", answer));
    }

    pub(in crate::app) fn settle(&mut self, work: Work, fate: Fate, departure: Departure) {
        match fate {
            Fate::Save => self.save(work, Some(departure)),
            Fate::Keep | Fate::Discard => self.depart(departure.having_settled(work, fate == Fate::Keep)),
        }
    }

    /// Offers back what earlier windows left unsaved.
    pub(in crate::app) fn offer_orphans(&mut self) {
        let orphans = self.keeper.home.as_deref().map(super::recovery::orphans).unwrap_or_default();
        // The dialogs are a stack, and the newest should be on top.
        for orphan in orphans.into_iter().rev() {
            let orphan = match orphan {
                Ok(orphan) => orphan,
                Err(kept) => {
                    let text =
                        format!("It cannot be read. What is left of it is kept as {}.", kept.display());
                    self.complain("A recovery file is damaged", text);
                    continue;
                }
            };
            let what = match &orphan.work {
                Restored::Puzzle(document) => format!("The puzzle “{}”", document.title()),
                Restored::Script(script) => format!("The script “{}”", script.name()),
            };
            let choices = vec![
                Choice { label: "Restore", destroys: false },
                Choice { label: "Discard", destroys: true },
            ];
            let answer = move |choice: usize| match choice {
                0 => Action::Depart(Departure::to_orphan(orphan)),
                _ => Action::Forget(orphan.slot),
            };
            let text = format!("{what} had unsaved changes when Puzzlescope last closed.");
            self.dialogs.push(Dialog::question("Restore unsaved work?", text, choices, "Later", answer));
        }
    }
}
