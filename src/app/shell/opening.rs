//! Everything that would put an end to the open work, and the one gate that it all passes: [`App::go_to`].
//!
//! A file is read and checked whole first, so a bad one leaves what is open as it was.

use std::path::{Path, PathBuf};

use super::App;
use crate::app::dialogs::Dialog;
use crate::app::model::files::recovery::{RecoveredWork, recovered_work};
use crate::app::model::files::saves::Save;
use crate::app::model::{
    Action, Choice, Destination, Document, PageId, Question, ScriptDocument, Transition,
    UnsavedChoice, Work,
};
use crate::app::pages::learn::Lessons;
use crate::format::{self, Source};
use crate::puzzle::{Puzzle, Report};

impl App {
    /// Reads a puzzle in the background. `report` is a result from earlier, with the puzzle that it is about.
    pub(super) fn open_puzzle(&mut self, source: Source, report: Option<Box<(Puzzle, Report)>>) {
        self.loading = self.workspace.workers.compute(move |_| {
            let document = Box::new(Document::open(source)?);
            Ok(match report {
                Some(report) => Destination::Result(document, report),
                None => Destination::Puzzle(document),
            })
        });
    }

    pub(super) fn open_script(&mut self, path: PathBuf) {
        self.loading_script = self
            .workspace
            .workers
            .compute(|_| ScriptDocument::open(path).map(Destination::Script));
    }

    pub(super) fn open_pasted(&mut self, text: String) {
        self.loading = self.workspace.workers.compute(move |_| {
            let puzzle = format::parse(text.as_bytes())
                .map_err(|error| error.in_file("The pasted text".as_ref()))?;
            let document = Document::unsaved(puzzle.draft());
            Ok(Destination::Puzzle(Box::new(document)))
        });
    }

    /// Opens what has been read. A dialog is about the work that was open when it appeared, so nothing replaces that until it is answered.
    pub(super) fn receive_loaded(&mut self) {
        while self.dialogs.is_empty()
            && !self.saves.is_writing()
            && let Some(loaded) = self
                .loading
                .result()
                .or_else(|| self.loading_script.result())
        {
            match loaded {
                Ok(destination) => {
                    let transition = Transition::to(destination);
                    if !self.saves.would_be_undone_by(&transition) {
                        self.go_to(transition);
                    }
                }
                Err(error) => self.show_error("It cannot be opened", error),
            }
        }
        if !self.loading.is_running() && !self.loading_script.is_running() {
            self.saves.forget_written();
        }
    }

    /// Makes a transition, unless there is unsaved work to ask about first.
    pub(super) fn go_to(&mut self, transition: Transition) {
        if self.saves.is_writing() {
            return self.wait_for_writing(transition);
        }
        let at_risk = |&work: &Work| transition.endangers(work) && self.workspace.is_unsaved(work);
        if let Some(work) = Work::ALL.into_iter().find(at_risk) {
            self.come_forward();
            return self.ask_about_unsaved(work, transition);
        }
        let recovered_from = transition.recovered_from.as_deref();
        match transition.to {
            Destination::Puzzle(document) => self.open_document(*document, recovered_from),
            Destination::Draft(document) => {
                self.open_document(*document, recovered_from);
                self.turn_to(PageId::EDIT);
            }
            Destination::Game(document) => {
                self.open_document(*document, None);
                self.turn_to(PageId::PLAY);
            }
            Destination::Result(document, report) => {
                self.open_document(*document, recovered_from);
                self.actions.push(Action::ShowReport(report));
            }
            Destination::Lesson(lesson) => {
                self.autosave.start_over(Work::Lesson, recovered_from);
                self.workspace.lesson = lesson;
                self.turn_to(PageId::LESSONS);
                self.call_page(|lessons: &mut Lessons, _| lessons.leave());
            }
            Destination::Script(script) => {
                self.autosave.start_over(Work::Script, recovered_from);
                self.workspace.script = script;
                self.turn_to(PageId::HEURISTICS);
            }
            Destination::Exit => self.exit(transition.settled),
        }
    }

    /// Opens a document in place of the present one.
    pub(super) fn open_document(&mut self, document: Document, recovered_from: Option<&Path>) {
        self.autosave.start_over(Work::Puzzle, recovered_from);
        if let Some(path) = document.path() {
            self.workspace.settings.note_recent(path);
        }
        self.workspace.document = document;
        self.workspace.suit_puzzle();
        self.canvas.reset_view(self.workspace.kind());
        self.forget_results();
    }

    fn ask_about_unsaved(&mut self, work: Work, transition: Transition) {
        let (name, flaw) = match work {
            Work::Puzzle => (
                self.workspace.document.title(),
                self.workspace.document.puzzle().err(),
            ),
            Work::Script => (self.workspace.script.name().to_owned(), None),
            Work::Lesson => (self.workspace.lesson.title().to_owned(), None),
        };
        let text = match flaw {
            None => format!("“{name}” has changes that are not saved."),
            Some(flaw) => {
                format!("“{name}” is not saved, and cannot be until it is a puzzle: {flaw}.")
            }
        };
        let settle = |choice| Action::Settle(work, choice, transition.clone());
        let is_exit = matches!(transition.to, Destination::Exit);
        let choices = [
            flaw.is_none()
                .then(|| (Choice::Harmless("Save"), settle(UnsavedChoice::Save))),
            is_exit.then(|| {
                (
                    Choice::Harmless("Keep for next time"),
                    settle(UnsavedChoice::Keep),
                )
            }),
            Some((
                Choice::Destructive("Discard"),
                settle(UnsavedChoice::Discard),
            )),
        ];
        let choices = choices.into_iter().flatten().collect();
        self.dialogs.push(Dialog::Unsaved(Question::new(
            "Unsaved work",
            text,
            choices,
        )));
    }

    pub(super) fn settle(&mut self, work: Work, choice: UnsavedChoice, mut transition: Transition) {
        if choice == UnsavedChoice::Save {
            return self.save(Save {
                work,
                path: None,
                then: Some(transition),
            });
        }
        transition.settled.push((work, choice));
        self.go_to(transition);
    }

    /// Offers back what earlier windows left unsaved.
    pub(super) fn offer_recovered_work(&mut self) {
        let home = self.autosave.home.as_deref();
        let left_behind = home.map(recovered_work).unwrap_or_default();
        // The dialogs are a stack, and the newest should be on top.
        for recovered in left_behind.into_iter().rev() {
            let RecoveredWork { work, slot } = match recovered {
                Ok(recovered) => recovered,
                Err(kept) => {
                    let text = format!(
                        "It cannot be read. What is left of it is kept as {}.",
                        kept.display()
                    );
                    self.show_error("A recovery file is damaged", text);
                    continue;
                }
            };
            let what = match &work {
                Destination::Script(script) => format!("The script “{}”", script.name()),
                Destination::Lesson(lesson) => format!("The lesson “{}”", lesson.title()),
                Destination::Draft(document) => format!("The puzzle “{}”", document.title()),
                _ => continue,
            };
            let restore = Transition {
                recovered_from: Some(slot.path.clone()),
                ..Transition::to(work)
            };
            let choices = vec![
                (Choice::Harmless("Restore"), Action::GoTo(restore)),
                (
                    Choice::Destructive("Discard"),
                    Action::DeleteRecoveryFile(slot.path.clone()),
                ),
            ];
            self.autosave.offered.push(slot);
            let text = format!("{what} had unsaved changes when Puzzlescope last closed.");
            self.ask(Question {
                dismissal: "Later",
                ..Question::new("Restore unsaved work?", text, choices)
            });
        }
    }
}
