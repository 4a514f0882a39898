//! The pages. Each has a middle, a side panel, and its own jobs.

mod celebration;
mod check;
mod compare;
mod edit;
pub(super) mod lab;
mod play;
mod solve;
mod table;

use eframe::egui::Ui;

use super::desk::Desk;
use crate::puzzle::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PageId {
    Solve,
    Edit,
    Play,
    Race,
    Inside,
    Study,
    Lab,
    Check,
}

impl PageId {
    pub(super) const ALL: [Self; 8] =
        [Self::Solve, Self::Edit, Self::Play, Self::Race, Self::Inside, Self::Study, Self::Lab, Self::Check];
    /// Those under the tab "Compare".
    pub(super) const COMPARE: [Self; 3] = [Self::Race, Self::Inside, Self::Study];

    /// Its label, and its tooltip.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Solve => ("Solve", "Find a shortest solution and watch it play"),
            Self::Edit => ("Edit", "Draw a board or scramble a globe"),
            Self::Play => ("Play", "Try it by hand"),
            Self::Race => ("Race", "Run algorithms side by side"),
            Self::Inside => ("Look inside", "Step through searches one expansion at a time"),
            Self::Study => ("Study a folder", "Run algorithms on many puzzles, and sum up"),
            Self::Lab => ("Heuristics", "Write a heuristic and audit it"),
            Self::Check => ("Check", "Check an answer"),
        }
    }
}

/// A search that has the memory budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Activity {
    pub(super) label: &'static str,
    /// It has too much to lose for another search to stop it unasked.
    pub(super) lasting: bool,
}

impl Activity {
    fn brief(running: bool, label: &'static str) -> Option<Self> {
        running.then_some(Self { label, lasting: false })
    }

    fn lasting(running: bool, label: &'static str) -> Option<Self> {
        running.then_some(Self { label, lasting: true })
    }
}

pub(super) trait Page {
    fn side(&mut self, ui: &mut Ui, desk: &mut Desk);

    fn centre(&mut self, ui: &mut Ui, desk: &mut Desk);

    /// What the status bar says when it has nothing else to.
    fn hint(&self, desk: &Desk) -> &'static str;

    /// Takes in its jobs' news, whether or not it is the page on show.
    fn receive(&mut self, desk: &mut Desk);

    /// Drops every job and result that belongs to the puzzle as it was.
    fn puzzle_changed(&mut self, desk: &Desk);

    /// Does what its main button does.
    fn run(&mut self, _: &mut Desk) {}

    fn stop(&mut self) {}

    fn activity(&self) -> Option<Activity> {
        None
    }

    /// The solution that it shows.
    fn solution(&self) -> Option<&[Move]> {
        None
    }
}

#[derive(Default)]
pub(super) struct Pages {
    pub(super) solve: solve::Solve,
    pub(super) edit: edit::Edit,
    pub(super) play: play::Play,
    pub(super) race: compare::Race,
    pub(super) inside: compare::Inside,
    pub(super) study: compare::Study,
    pub(super) lab: lab::Lab,
    pub(super) check: check::Check,
}

impl Pages {
    pub(super) fn get(&mut self, page: PageId) -> &mut dyn Page {
        match page {
            PageId::Solve => &mut self.solve,
            PageId::Edit => &mut self.edit,
            PageId::Play => &mut self.play,
            PageId::Race => &mut self.race,
            PageId::Inside => &mut self.inside,
            PageId::Study => &mut self.study,
            PageId::Lab => &mut self.lab,
            PageId::Check => &mut self.check,
        }
    }

    pub(super) fn activity(&mut self) -> Option<Activity> {
        PageId::ALL
            .into_iter()
            .filter_map(|page| self.get(page).activity())
            .max_by_key(|activity| activity.lasting)
    }
}
