//! What all the pages share.

use std::time::Duration;

use super::action::Action;
use super::canvas::Canvas;
use super::command::Command;
use super::document::{Document, ScriptDocument, Work};
use super::files::settings::Settings;
use super::job::Workers;
use super::method::{Allowance, Guide, Method};
use super::pages::{Activity, PageId, lab};
use crate::puzzle::{Algorithm, Heuristic, Kind, Puzzle, Request};
use crate::search::Limits;
use crate::system::memory::default_budget;

pub(super) struct Desk {
    /// Pages change it through [`Desk::actions`] only.
    pub(super) document: Document,
    pub(super) script: ScriptDocument,
    pub(super) settings: Settings,
    /// The large one. Its view stays as it is from page to page.
    pub(super) canvas: Canvas,
    pub(super) workers: Workers,
    /// Those of a race, and of the look inside it.
    pub(super) lanes: Vec<Method>,
    pub(super) allowance: Allowance,
    /// What is running now, on any page.
    pub(super) activity: Option<Activity>,
    pub(super) status: String,
    pub(super) actions: Vec<Action>,
}

impl Desk {
    pub(super) fn new(document: Document, settings: Settings, workers: Workers) -> Self {
        Self {
            script: lab::starters::first_for(document.draft().kind()),
            document,
            settings,
            canvas: Canvas::named("Puzzle"),
            workers,
            lanes: [Algorithm::Bfs, Algorithm::AStar, Algorithm::Rbfs].map(Method::of).into(),
            allowance: Allowance::new(None),
            activity: None,
            status: String::new(),
            actions: Vec::new(),
        }
    }

    pub(super) fn kind(&self) -> Kind {
        self.document.draft().kind()
    }

    pub(super) fn is_unsaved(&self, work: Work) -> bool {
        match work {
            Work::Puzzle => self.document.is_unsaved(),
            Work::Script => self.script.is_unsaved(),
        }
    }

    pub(super) fn order(&mut self, command: Command) {
        self.actions.push(Action::Command(command));
    }

    /// Puts a line in the status bar.
    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.status = text.into();
    }

    /// Adapts the view and the choices to a puzzle that has just been opened.
    pub(super) fn suit_puzzle(&mut self) {
        let kind = self.kind();
        self.canvas.reset_view();
        self.lanes.iter_mut().for_each(|lane| lane.suit(kind));
        if lab::starters::is_untouched_and_unsuited(&self.script, kind) {
            self.script = lab::starters::first_for(kind);
        }
    }

    /// Why no search can start now, if none can.
    pub(super) fn hindrance(&self, needs_puzzle: bool) -> Option<String> {
        let flaw = self
            .document
            .puzzle()
            .err()
            .filter(|_| needs_puzzle)
            .map(|flaw| format!("This is not a puzzle yet: {flaw}."));
        let lasting = self.activity.filter(|activity| activity.lasting);
        flaw.or(lasting.map(|activity| format!("{} has the memory. Stop it first.", activity.label)))
    }

    /// The puzzle, for `page` to search with the whole budget. Other pages' searches are stopped.
    pub(super) fn claim(&mut self, page: PageId) -> Option<Puzzle> {
        if let Some(hindrance) = self.hindrance(true) {
            self.say(hindrance);
            return None;
        }
        self.status.clear();
        self.actions.push(Action::StopAllBut(page));
        self.document.puzzle().ok().cloned()
    }

    /// The limits of what runs unasked beside the searches: the analysis, hints and previews.
    pub(super) fn background_limits(seconds: u64) -> Limits {
        Limits {
            time: Some(Duration::from_secs(seconds)),
            memory: default_budget() / 8,
            threads: 1,
            ..Limits::default()
        }
    }

    pub(super) fn heuristic(&self, guide: &Guide) -> Result<Heuristic, String> {
        match guide {
            Guide::Usual => Ok(Heuristic::default_for(self.kind())),
            Guide::BuiltIn(heuristic) => Ok(heuristic.clone()),
            Guide::Script => self
                .script
                .compile()
                .map(Heuristic::Script)
                .map_err(|error| format!("{}: {error}", self.script.name())),
        }
    }

    pub(super) fn request(&self, method: &Method, limits: Limits) -> Result<Request, String> {
        let heuristic =
            method.algorithm.uses_heuristic().then(|| self.heuristic(&method.guide)).transpose()?;
        Ok(Request { algorithm: method.algorithm, heuristic, limits })
    }

    pub(super) fn guide_name(&self, guide: &Guide) -> String {
        match guide {
            Guide::Usual => Heuristic::default_for(self.kind()).to_string(),
            Guide::BuiltIn(heuristic) => heuristic.to_string(),
            Guide::Script => self.script.name().to_owned(),
        }
    }

    /// Each lane's name. They are numbered, as two may be alike.
    pub(super) fn lane_names(&self) -> Vec<String> {
        let name = |(number, lane): (u8, &Method)| match lane.algorithm.uses_heuristic() {
            true => format!("{number}. {} ({})", lane.algorithm.title(), self.guide_name(&lane.guide)),
            false => format!("{number}. {}", lane.algorithm.title()),
        };
        (1..).zip(&self.lanes).map(name).collect()
    }
}
