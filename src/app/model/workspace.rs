//! The state that all the pages share. Pages read the workspace, and change it only by returning
//! actions.

use super::current_puzzle::CurrentPuzzle;
use super::document::kinds::ScriptText;
use super::document::{AnyDocument, Document, Tab, Tabs};
use super::files::settings::Settings;
use super::play_log::PlayLog;
use super::{Activity, HeuristicChoice, LimitChoice, Method, Workers, starters};
use crate::puzzle::{Algorithm, Draft, Heuristic, Kind, Pack, Puzzle, Request, Script};
use crate::search::{Limits, Role};
use crate::system::memory::default_budget;

pub(crate) struct Workspace {
    /// The open documents. At least one of them has a puzzle.
    pub(crate) tabs: Tabs,
    pub(crate) current: CurrentPuzzle,
    /// The script that is shown while no script is open. Its first edit gives it a tab.
    starter: Document<ScriptText>,
    pub(crate) settings: Settings,
    pub(crate) play_log: PlayLog,
    pub(crate) workers: Workers,
    /// The methods that a race compares.
    pub(crate) lanes: Vec<Method>,
    pub(crate) limit_choice: LimitChoice,
    /// How often this window has made or changed a homework set.
    pub(crate) sets_written: usize,
    /// The line in the status bar. While it is empty, the page's hint shows.
    pub(crate) status: String,
    /// Whether the page fills the screen, in large type.
    pub(crate) presenting: bool,
    /// Whether the current puzzle is still the one that the very first start opened, which the user
    /// has neither chosen nor changed.
    pub(crate) has_first_puzzle: bool,
}

impl Workspace {
    /// A workspace with one tab, which previews a puzzle.
    pub(crate) fn new(first: Document<Draft>, settings: Settings, workers: Workers) -> Self {
        let starter = starters::first_for(first.content().kind());
        let tab = Tab::new(first).previewed();
        let current =
            CurrentPuzzle::of(&tab, settings.conventions).expect("the tab holds a puzzle");
        let mut tabs = Tabs::default();
        tabs.insert(0, tab);
        Self {
            tabs,
            current,
            starter,
            settings,
            play_log: PlayLog::default(),
            workers,
            lanes: [Algorithm::Bfs, Algorithm::AStar, Algorithm::Rbfs]
                .map(Method::of)
                .into(),
            limit_choice: LimitChoice::new(None),
            sets_written: 0,
            status: String::new(),
            presenting: false,
            has_first_puzzle: true,
        }
    }

    /// Brings the current puzzle, and the choices that depend on its kind, in line with the tabs.
    /// If the last puzzle has been closed, a blank board takes its place.
    pub(crate) fn refresh(&mut self) {
        if self.tabs.all().iter().all(|tab| tab.draft().is_none()) {
            let selected = self.tabs.latest(|_| true).map(Tab::id);
            let blank = Document::fresh(Draft::blank(Kind::ALL[0]));
            self.tabs.insert(0, Tab::new(blank).previewed());
            if let Some(selected) = selected {
                self.tabs.select(selected);
            }
        }
        let latest = self.tabs.latest(|tab| tab.draft().is_some());
        let conventions = self.settings.conventions;
        let changed = latest.filter(|tab| !self.current.is_up_to_date_with(tab, conventions));
        if let Some(current) = changed.and_then(|tab| CurrentPuzzle::of(tab, conventions)) {
            self.current = current;
        }
        let kind = self.kind();
        for lane in &mut self.lanes {
            lane.adapt_to(kind);
        }
        let is_stray_starter = |tab: &Tab| {
            let script = tab.document.of::<ScriptText>().filter(|_| tab.is_preview);
            script.is_some_and(|script| starters::is_for_other_kind(script, kind))
        };
        if let Some(stray) = self.tabs.latest(is_stray_starter).map(Tab::id) {
            self.tabs.remove(stray);
        }
        let has_tab = self.tabs.get(self.starter.id()).is_some();
        if has_tab || starters::is_for_other_kind(&self.starter, kind) {
            self.starter = starters::first_for(kind);
        }
    }

    /// The current puzzle as it is drawn, which may be unfinished.
    pub(crate) fn draft(&self) -> &Draft {
        &self.current.draft
    }

    /// The current puzzle, or in words what its draft lacks.
    pub(crate) fn puzzle(&self) -> Result<&Puzzle, &str> {
        self.current.puzzle.as_ref().map_err(String::as_str)
    }

    pub(crate) fn kind(&self) -> Kind {
        self.draft().kind()
    }

    /// The document that holds the current puzzle: the puzzle's own, or its pack.
    pub(crate) fn puzzle_document(&self) -> &dyn AnyDocument {
        let tab = self.tabs.get(self.current.document);
        &*tab
            .expect("the current puzzle is refreshed after each action")
            .document
    }

    /// The current puzzle's document, unless it is a level of a pack, which has no rounds.
    pub(crate) fn game(&self) -> Option<&Document<Draft>> {
        self.puzzle_document().of()
    }

    /// The pack that the current puzzle is a level of, and that level's index.
    pub(crate) fn level(&self) -> Option<(&Pack, usize)> {
        Some(self.puzzle_document().of::<Pack>()?.content()).zip(self.current.level)
    }

    /// The script that the heuristic menus offer: the one that was selected last, or a starter.
    pub(crate) fn script(&self) -> &Document<ScriptText> {
        self.tabs.current().unwrap_or(&self.starter)
    }

    /// Puts a line in the status bar.
    pub(crate) fn say(&mut self, text: impl Into<String>) {
        self.status = text.into();
    }

    /// Why the current puzzle cannot be searched, if it cannot.
    pub(crate) fn why_not_search(&self) -> Option<String> {
        let flaw = self.puzzle().err()?;
        Some(format!("This is not a puzzle yet: {flaw}."))
    }

    /// The study, or other long work, that has the memory for searches now.
    pub(crate) fn lasting_activity(&self) -> Option<Activity> {
        self.workers
            .activity()
            .filter(|activity| activity.is_lasting)
    }

    /// Whether a search is running that a new search would stop. Work that starts by itself waits
    /// until this is false.
    pub(crate) fn is_searching(&self) -> bool {
        self.workers
            .activity()
            .is_some_and(|activity| !activity.is_lasting)
    }

    /// Why new lasting work cannot start now. `None` if it can.
    pub(crate) fn why_busy(&self) -> Option<String> {
        let label = self.lasting_activity()?.label;
        Some(format!(
            "{label} is using the memory for searches. Stop it first."
        ))
    }

    /// The limits of a search that starts now. Beside lasting work it gets one thread and an eighth
    /// of the usual memory, so that a small search need not wait.
    pub(crate) fn search_limits(&self) -> Limits {
        let mut limits = self.limit_choice.limits();
        if self.lasting_activity().is_some() {
            (limits.memory, limits.threads) = (limits.memory.min(default_budget() / 8), 1);
        }
        limits
    }

    /// Workers for a search that starts now. Beside lasting work, the search may not evict any
    /// cached table.
    pub(crate) fn search_workers(&self, label: &'static str) -> Workers {
        let workers = self.workers.with_activity(Activity::brief(label));
        match self.lasting_activity() {
            Some(_) => workers.with_role(Role::Background),
            None => workers,
        }
    }

    pub(crate) fn usual_heuristic(&self) -> Heuristic {
        // A race shares the memory among its lanes, and every page should name the same default.
        Heuristic::best_to_watch(
            self.draft(),
            self.limit_choice.limits().memory / self.lanes.len().max(2),
        )
    }

    pub(crate) fn heuristic(&self, heuristic: &HeuristicChoice) -> Result<Heuristic, String> {
        match heuristic {
            HeuristicChoice::Default => Ok(self.usual_heuristic()),
            HeuristicChoice::BuiltIn(heuristic) => Ok(heuristic.clone()),
            HeuristicChoice::Script => {
                let name = self.script().title();
                let script = Script::new(&name, &self.script().content().0);
                script
                    .map(Heuristic::Script)
                    .map_err(|error| format!("{name}: {error}"))
            }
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
            HeuristicChoice::Script => self.script().title(),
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

    /// Each lane's name. An algorithm that only one lane has goes by its title, and lanes that are
    /// alike go by their numbers.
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
