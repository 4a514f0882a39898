//! The table of pages. The tabs, the View menu, the shortcuts and the help all read it.

use eframe::egui::{KeyboardShortcut, Modifiers};

use super::Page;
use super::class::{Check, Homework, Marking};
use super::compare::{Graph, Inside, Race, Study};
use super::edit::Edit;
use super::heuristics::Heuristics;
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
        has_side: true,
        note_lines: 2,
        saves: Work::Puzzle,
        create: || Box::new(P::default()),
    }
}

const CLASS: Option<&str> = Some("Class");
const COMPARE: Option<&str> = Some("Compare");

#[rustfmt::skip]
pub(crate) const PAGES: &[PageRow] = &[
    page::<Solve>(PageId::SOLVE, "Find a shortest solution and watch it play"),
    PageRow { note_lines: 1, ..page::<Edit>(PageId::EDIT, "Draw a board or scramble a globe") },
    page::<Play>(PageId::PLAY, "Try it by hand"),
    PageRow { group: COMPARE, library_from: 1060.0, has_side: false, ..page::<Race>(PageId::RACE, "Watch algorithms search side by side") },
    PageRow { group: COMPARE, library_from: 1500.0, has_side: false, ..page::<Inside>(PageId::INSIDE, "Step through a search, and see why it does what it does") },
    PageRow { group: COMPARE, library_from: 1500.0, note_lines: 0, ..page::<Study>(PageId("Study a folder"), "Run algorithms on many puzzles, and sum up") },
    PageRow { library_from: 1060.0, saves: Work::Script, ..page::<Heuristics>(PageId::HEURISTICS, "Write a heuristic and audit it") },
    PageRow { group: CLASS, ..page::<Check>(PageId("Check an answer"), "Check one answer, or a program's whole output") },
    PageRow { group: COMPARE, library_from: 1060.0, has_side: false, ..page::<Graph>(PageId("Graph"), "See every position of a small puzzle, and the moves between them") },
    PageRow { group: CLASS, library_from: 1500.0, has_side: false, note_lines: 0, ..page::<Homework>(PageId("Set homework"), "Make puzzles for a class, with a sheet to print and a key") },
    PageRow { group: CLASS, library_from: 1500.0, note_lines: 0, ..page::<Marking>(PageId("Mark a folder"), "Mark a class's answers") },
];

impl PageRow {
    /// The first nine pages are reached with Ctrl and their number. Ctrl+0 resets the zoom.
    pub(crate) fn shortcut(&self) -> Option<KeyboardShortcut> {
        let key = *DIGITS[..9].get(PAGES.iter().position(|row| row.id == self.id)?)?;
        Some(KeyboardShortcut::new(Modifiers::COMMAND, key))
    }
}
