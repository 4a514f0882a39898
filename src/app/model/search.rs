//! One search, as a page follows it: from its start, through its progress, to its report.

use super::document::kinds::ScriptText;
use super::{HeuristicChoice, Method, Playback, Task, TaskRun, Workers, Workspace};
use crate::explain::race::{self, Replay};
use crate::puzzle::{Body, Puzzle, Report, Request, Status, count_moves};
use crate::search::{Limits, Progress, Role};
use crate::study::forecast::{self, Forecasting};

/// Whether a message is good news, bad news or neither. The tone sets only the colour, so the
/// message's words must say the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Quiet,
    Good,
    Warning,
    Bad,
}

/// All that decides what a search finds, apart from its limits.
#[derive(Clone, PartialEq)]
pub(crate) struct SearchInput {
    puzzle: Body,
    /// The algorithm with its heuristic and its weight, by name.
    method: String,
    /// The script's text, if the method uses the script.
    script: Option<ScriptText>,
}

impl SearchInput {
    /// A search of the current puzzle. `None` while that is unfinished.
    pub(crate) fn of(method: &Method, workspace: &Workspace) -> Option<Self> {
        let uses_script =
            method.algorithm.uses_heuristic() && method.heuristic == HeuristicChoice::Script;
        Some(Self {
            puzzle: workspace.puzzle().ok()?.body.clone(),
            method: workspace.method_name(method),
            script: uses_script.then(|| workspace.script().content().clone()),
        })
    }

    pub(crate) fn puzzle(&self) -> Puzzle {
        Puzzle::unnamed(self.puzzle.clone())
    }
}

/// What a search ended with, and what the pages show of it.
pub(crate) struct SearchOutput {
    /// The report, or in words why the search failed.
    pub(crate) report: Result<Report, String>,
    /// The shortest solution that was found.
    pub(crate) playback: Option<Playback>,
    /// For a lane of a race, each node of a short search.
    pub(crate) replay: Option<Replay>,
    /// Whether the search had less than its usual memory, because lasting work was running.
    had_less_memory: bool,
}

impl SearchOutput {
    pub(crate) fn of(puzzle: &Puzzle, report: Result<Report, String>) -> Self {
        let solution = report.as_ref().ok().and_then(|report| match report.status {
            Status::Solved => Some(&report.moves),
            _ => report.best.as_ref(),
        });
        Self {
            playback: solution.map(|moves| Playback::of(puzzle, moves).playing()),
            replay: None,
            report,
            had_less_memory: false,
        }
    }
}

pub(crate) type SearchTask = Task<SearchInput, SearchOutput, Progress>;
pub(crate) type SearchRun = TaskRun<SearchOutput, Progress>;

impl SearchTask {
    /// Starts a search of the current puzzle. Solve and the lanes of a race both start here, so
    /// both end a hopeless search by its forecast, unless the user has set a limit.
    pub(crate) fn search(
        &mut self,
        method: &Method,
        limits: Limits,
        workers: &Workers,
        workspace: &Workspace,
    ) {
        let Some(input) = SearchInput::of(method, workspace) else {
            return self.clear();
        };
        let request = workspace.request(method, limits);
        let had_less_memory = workspace.lasting_activity().is_some();
        let has_own_limits = workspace.limit_choice.is_own() || had_less_memory;
        self.start(input, workers, move |input, handle| {
            let (puzzle, control) = (&input.puzzle(), &handle.control);
            let solve = |request: &Request| {
                let search = Forecasting::new(puzzle, request, has_own_limits);
                let ended = match control.role() {
                    Role::Lane => race::run_lane(search, control, handle.observer()),
                    _ => search.solve(control, handle.observer()),
                };
                ended.map_err(|error| error.to_string())
            };
            let report = request.as_ref().map_err(String::clone).and_then(solve);
            let mut output = SearchOutput::of(puzzle, report);
            if let (Ok(request), Ok(report), Role::Lane) =
                (&request, &output.report, control.role())
            {
                let expanded = report.progress.counters.expanded;
                output.replay = Replay::record(puzzle, request, expanded, control);
            }
            SearchOutput {
                had_less_memory,
                ..output
            }
        });
    }
}

impl SearchRun {
    /// The counters at the end, or else the latest ones.
    pub(crate) fn counters(&self) -> &Progress {
        self.report()
            .map_or(self.progress(), |report| &report.progress)
    }

    /// Whether the search has ended, and took so little time that it may be run again unasked.
    pub(crate) fn was_quick(&self) -> bool {
        self.report().is_some_and(|report| {
            report.status.is_answer() && report.progress.search_time.as_secs() < 2
        })
    }

    pub(crate) fn report(&self) -> Option<&Report> {
        self.output()?.report.as_ref().ok()
    }

    /// How the search stands, in a few words.
    pub(crate) fn headline(&self) -> (Tone, String) {
        let report = match (
            self.output().map(|output| &output.report),
            self.progress().setup,
        ) {
            (Some(Ok(report)), _) => report,
            (Some(Err(_)), _) => return (Tone::Bad, "Failed".to_owned()),
            _ if !self.is_running() => return (Tone::Warning, "Stopped".to_owned()),
            _ if self.is_paused() => return (Tone::Plain, "Paused".to_owned()),
            (None, _) if let Some(best) = self.progress().best_length => {
                return (Tone::Plain, self.best_so_far(best));
            }
            (None, Some(setup)) => return (Tone::Plain, setup.to_string()),
            (None, None) => return (Tone::Plain, "Searching…".to_owned()),
        };
        match report.status {
            Status::Solved if report.optimal => {
                (Tone::Good, format!("{}, optimal", report.measure()))
            }
            Status::Solved => (
                Tone::Warning,
                format!("{}, not proven optimal", report.measure()),
            ),
            Status::Unsolvable => (Tone::Bad, report.status.in_words().to_owned()),
            _ if let Some(best) = &report.best => (Tone::Warning, self.best_so_far(best.len())),
            status => (Tone::Warning, status.in_words().to_owned()),
        }
    }

    fn best_so_far(&self, length: usize) -> String {
        format!(
            "{}; at least {} are needed",
            count_moves(length),
            self.counters().counters.lower_bound
        )
    }

    /// What there is to add to the headline.
    pub(crate) fn explanation(&self) -> Option<String> {
        let Some(output) = self.output() else {
            let keeps = "It is looking for a shorter one. Stop keeps this one.";
            let left =
                forecast::time_left(self.progress()).map(|left| format!("Estimate: {left}."));
            return self
                .progress()
                .best_length
                .map(|_| keeps.to_owned())
                .or(left);
        };
        let report = match &output.report {
            Ok(report) => report,
            Err(error) => return Some(error.clone()),
        };
        let mut reason = report.reason.clone()?;
        if output.had_less_memory && report.status == Status::MemoryLimit {
            reason += " Other work was running, and had the rest of the memory.";
        }
        if report.best.is_some() {
            return Some(format!(
                "{reason} This is the shortest solution that it had found, and it may not be \
                 optimal."
            ));
        }
        if let Some(needs) = forecast::in_words(&report.progress) {
            return Some(format!("{reason} Estimate: it would need {needs}."));
        }
        let bound = report.progress.counters.lower_bound as usize;
        let known = !report.status.is_answer() && bound > 0 && report.path_cost.is_none();
        Some(if known {
            format!("{reason} A solution takes at least {}.", count_moves(bound))
        } else {
            reason
        })
    }
}
