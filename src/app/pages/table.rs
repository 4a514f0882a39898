//! The table of pages. The tabs, the View menu, the shortcuts and the help all read it.

use eframe::egui::{KeyboardShortcut, Modifiers};

use super::Page;
use super::check::Check;
use super::compare::{Inside, Race, Study};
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
    /// Whether it has lanes, tables or code, and so needs more width before the library fits beside it.
    pub(crate) wide: bool,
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
        wide: false,
        note_lines: 2,
        saves: Work::Puzzle,
        create: || Box::new(P::default()),
    }
}

const COMPARE: Option<&str> = Some("Compare");

#[rustfmt::skip]
pub(crate) const PAGES: &[PageRow] = &[
    page::<Solve>(PageId::SOLVE, "Find a shortest solution and watch it play"),
    PageRow { note_lines: 1, ..page::<Edit>(PageId::EDIT, "Draw a board or scramble a globe") },
    page::<Play>(PageId("Play"), "Try it by hand"),
    PageRow { group: COMPARE, wide: true, ..page::<Race>(PageId("Race"), "Run algorithms side by side") },
    PageRow { group: COMPARE, wide: true, ..page::<Inside>(PageId("Look inside"), "Step through searches one expansion at a time") },
    PageRow { group: COMPARE, wide: true, note_lines: 0, ..page::<Study>(PageId("Study a folder"), "Run algorithms on many puzzles, and sum up") },
    PageRow { wide: true, saves: Work::Script, ..page::<Heuristics>(PageId::HEURISTICS, "Write a heuristic and audit it") },
    page::<Check>(PageId("Check"), "Check an answer"),
];

impl PageRow {
    /// The first pages are reached with Ctrl and their number.
    pub(crate) fn shortcut(&self) -> Option<KeyboardShortcut> {
        let key = *DIGITS.get(PAGES.iter().position(|row| row.id == self.id)?)?;
        Some(KeyboardShortcut::new(Modifiers::COMMAND, key))
    }
}
