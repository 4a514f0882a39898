//! What all the pages share. They read it, and change it only by returning actions.

use derive_more::Constructor;

use super::document::LessonDocument;
use super::files::settings::Settings;
use super::{
    Document, HeuristicChoice, LimitChoice, Method, ScriptDocument, Work, Workers, starters,
};
use crate::puzzle::{Algorithm, Heuristic, Kind, Request};
use crate::search::Limits;

/// A search that has the memory budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Constructor)]
pub(crate) struct Activity {
    pub(crate) label: &'static str,
    /// Whether it has too much to lose for another search to stop it unasked.
    pub(crate) lasting: bool,
}

impl Activity {
    pub(crate) fn brief(running: bool, label: &'static str) -> Option<Self> {
        running.then_some(Self::new(label, false))
    }

    pub(crate) fn lasting(running: bool, label: &'static str) -> Option<Self> {
        running.then_some(Self::new(label, true))
    }
}

pub(crate) struct Workspace {
    pub(crate) document: Document,
    pub(crate) script: ScriptDocument,
    pub(crate) lesson: LessonDocument,
    pub(crate) settings: Settings,

    pub(crate) workers: Workers,
    /// The methods that a race compares.
    pub(crate) lanes: Vec<Method>,
    pub(crate) limit_choice: LimitChoice,
    /// What is running now, on any page.
    pub(crate) activity: Option<Activity>,
    /// The line in the status bar. While it is empty, the page's hint shows.
    pub(crate) status: String,
    /// Whether the page fills the screen, in large type.
    pub(crate) presenting: bool,
    /// Whether the open puzzle is still the one that the window started with, unchosen and unchanged.
    pub(crate) has_first_puzzle: bool,
}

impl Workspace {
    pub(crate) fn new(document: Document, settings: Settings, workers: Workers) -> Self {
        Self {
            script: starters::first_for(document.draft().kind()),
            lesson: LessonDocument::default(),
            document,
            settings,
            workers,
            lanes: [Algorithm::Bfs, Algorithm::AStar, Algorithm::Rbfs]
                .map(Method::of)
                .into(),
            limit_choice: LimitChoice::new(None),
            activity: None,
            status: String::new(),
            presenting: false,
            has_first_puzzle: true,
        }
    }

    pub(crate) fn kind(&self) -> Kind {
        self.document.draft().kind()
    }

    pub(crate) fn is_unsaved(&self, work: Work) -> bool {
        match work {
            Work::Puzzle => self.document.is_unsaved(),
            Work::Script => self.script.is_unsaved(),
            Work::Lesson => self.lesson.is_unsaved(),
        }
    }

    /// Puts a line in the status bar.
    pub(crate) fn say(&mut self, text: impl Into<String>) {
        self.status = text.into();
    }

    /// Adapts the choices to a puzzle that has just been opened.
    pub(crate) fn suit_puzzle(&mut self) {
        let kind = self.kind();

        self.lanes.iter_mut().for_each(|lane| lane.suit(kind));
        if starters::is_untouched_and_unsuited(&self.script, kind) {
            self.script = starters::first_for(kind);
        }
    }

    /// Why no search can start now, if none can.
    pub(crate) fn why_not_run(&self, needs_puzzle: bool) -> Option<String> {
        let flaw = self
            .document
            .puzzle()
            .err()
            .filter(|_| needs_puzzle)
            .map(|flaw| format!("This is not a puzzle yet: {flaw}."));
        let lasting = self.activity.filter(|activity| activity.lasting);
        flaw.or(lasting.map(|activity| {
            format!(
                "{} is using the memory for searches. Stop it first.",
                activity.label
            )
        }))
    }

    pub(crate) fn usual_heuristic(&self) -> Heuristic {
        // A race shares the memory among its lanes, and every page should name the same default.
        Heuristic::best_to_watch(
            self.document.draft(),
            self.limit_choice.limits().memory / self.lanes.len().max(2),
        )
    }

    pub(crate) fn heuristic(&self, heuristic: &HeuristicChoice) -> Result<Heuristic, String> {
        match heuristic {
            HeuristicChoice::Default => Ok(self.usual_heuristic()),
            HeuristicChoice::BuiltIn(heuristic) => Ok(heuristic.clone()),
            HeuristicChoice::Script => self
                .script
                .compile()
                .map(Heuristic::Script)
                .map_err(|error| format!("{}: {error}", self.script.name())),
        }
    }

    pub(crate) fn request(&self, method: &Method, limits: Limits) -> Result<Request, String> {
        let heuristic = method
            .algorithm
            .uses_heuristic()
            .then(|| self.heuristic(&method.heuristic))
            .transpose()?;
        let mut request = Request::new(method.algorithm, heuristic, limits);
        request.weight = method.weight;
        Ok(request)
    }

    pub(crate) fn heuristic_name(&self, heuristic: &HeuristicChoice) -> String {
        match heuristic {
            HeuristicChoice::Default => self.usual_heuristic().to_string(),
            HeuristicChoice::BuiltIn(heuristic) => heuristic.to_string(),
            HeuristicChoice::Script => self.script.name().to_owned(),
        }
    }

    /// A method's name, such as "A* (relaxed)".
    pub(crate) fn method_name(&self, method: &Method) -> String {
        let title = method.algorithm.title();
        let heuristic = self.heuristic_name(&method.heuristic);
        match (
            method.algorithm.uses_heuristic(),
            method.algorithm.uses_weight(),
        ) {
            (_, true) => format!("{title} ({} × {heuristic})", method.weight),
            (true, _) => format!("{title} ({heuristic})"),
            _ => title.to_owned(),
        }
    }

    /// Each lane's name. An algorithm that only one lane has goes by its title, and lanes that are alike by their numbers.
    pub(crate) fn lane_names(&self) -> Vec<String> {
        let name = |(number, lane): (u8, &Method)| {
            let same: Vec<_> = self
                .lanes
                .iter()
                .filter(|other| other.algorithm == lane.algorithm)
                .collect();
            let full = self.method_name(lane);
            match same
                .iter()
                .filter(|other| self.method_name(other) == full)
                .count()
            {
                _ if same.len() == 1 => lane.algorithm.title().to_owned(),
                1 => full,
                _ => format!("{full} in lane {number}"),
            }
        };
        (1..).zip(&self.lanes).map(name).collect()
    }
}
