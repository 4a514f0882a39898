//! The table of pages. The tabs, the View menu, the shortcuts and the help all read it.

use eframe::egui::{KeyboardShortcut, Modifiers};

use super::Page;
use super::booklet::BookletPage;
use super::check::{Check, Program};
use super::class::{Homework, Marking};
use super::compare::{Race, Study};
use super::edit::Edit;
use super::heuristics::Heuristics;
use super::learn::{Graph, Inside, Lessons};
use super::play::Play;
use super::solve::Solve;
use crate::app::canvas::DIGITS;
use crate::app::model::{PageId, Work};

pub(crate) struct PageRow {
    pub(crate) id: PageId,
    pub(crate) tooltip: &'static str,
    /// The tab that the page shares with its neighbours in the table, if it has none of its own.
    pub(crate) group: Option<&'static str>,
    /// The width of window from which the library fits beside it.
    pub(crate) library_from: f32,
    /// A page without a tab is reached from the menus.
    pub(crate) has_tab: bool,
    /// The digit that leads to it, with Ctrl.
    digit: Option<usize>,
    /// Whether it has a panel at the right.
    pub(crate) has_side: bool,
    /// How many lines of the puzzle's notes it shows. With 0 it is not about the open puzzle at all.
    pub(crate) note_lines: usize,
    /// What the shortcut for saving saves.
    pub(crate) saves: Work,
    pub(crate) create: fn() -> Box<dyn Page>,
}

const fn page<P: Page + Default>(id: PageId, tooltip: &'static str) -> PageRow {
    PageRow {
        id,
        tooltip,
        group: None,
        library_from: 960.0,
        has_tab: true,
        digit: None,
        has_side: true,
        note_lines: 2,
        saves: Work::Puzzle,
        create: || Box::new(P::default()),
    }
}

const LEARN: Option<&str> = Some("Learn");
const COMPARE: Option<&str> = Some("Compare");
const CHECK: Option<&str> = Some("Check");
const CLASS: Option<&str> = Some("Class");

#[rustfmt::skip]
pub(crate) const PAGES: &[PageRow] = &[
    PageRow { group: LEARN, library_from: f32::INFINITY, has_side: false, note_lines: 0, saves: Work::Lesson, ..page::<Lessons>(PageId::LESSONS, "Take a lesson, or make your own") },
    PageRow { group: LEARN, digit: Some(5), library_from: 1500.0, has_side: false, ..page::<Inside>(PageId::INSIDE, "Step through a search, and see why it does what it does") },
    PageRow { group: LEARN, digit: Some(9), library_from: 1060.0, has_side: false, ..page::<Graph>(PageId("Graph"), "See the positions of a small puzzle, and the moves between them") },
    PageRow { digit: Some(1), ..page::<Solve>(PageId::SOLVE, "Find a best solution and watch it play") },
    PageRow { digit: Some(2), note_lines: 1, ..page::<Edit>(PageId::EDIT, "Draw a board or a map, or scramble a globe") },
    PageRow { digit: Some(3), ..page::<Play>(PageId::PLAY, "Try it by hand") },
    PageRow { group: COMPARE, digit: Some(4), library_from: 1060.0, has_side: false, ..page::<Race>(PageId::RACE, "Watch algorithms search side by side") },
    PageRow { group: COMPARE, digit: Some(6), library_from: 1500.0, note_lines: 0, ..page::<Study>(PageId("Study a folder"), "Run algorithms on many puzzles, and get a report") },
    PageRow { group: CHECK, digit: Some(8), ..page::<Check>(PageId("An answer"), "Check one answer, or a program's whole output") },
    PageRow { group: CHECK, library_from: f32::INFINITY, note_lines: 0, ..page::<Program>(PageId("A program"), "Run a student's program on fresh puzzles, and find its faults") },
    PageRow { group: CHECK, digit: Some(7), library_from: 1060.0, saves: Work::Script, ..page::<Heuristics>(PageId::HEURISTICS, "Write a heuristic and audit it") },
    PageRow { group: CLASS, library_from: 1500.0, has_side: false, note_lines: 0, ..page::<Homework>(PageId("Set homework"), "Make puzzles for a class, with a sheet to print and a key") },
    PageRow { group: CLASS, library_from: 1500.0, note_lines: 0, ..page::<Marking>(PageId("Mark"), "Mark a class's answers") },
    PageRow { has_tab: false, library_from: 0.0, note_lines: 0, ..page::<BookletPage>(PageId::BOOKLET, "Print puzzles, with their solutions at the back") },
];

impl PageRow {
    pub(crate) fn shortcut(&self) -> Option<KeyboardShortcut> {
        Some(KeyboardShortcut::new(
            Modifiers::COMMAND,
            DIGITS[self.digit? - 1],
        ))
    }
}
