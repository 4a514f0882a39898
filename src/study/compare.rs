//! Runs files × algorithms × heuristics, and sums up.

use std::time::Duration;

use derive_more::Constructor;
use serde::Serialize;

use super::chart::{Axis, Chart, Series};
use super::record::{Run, method};
use crate::format::Source;
use crate::puzzle::{Algorithm, Heuristic, Kind, Puzzle, Report, Request};
use crate::search::{Control, Limits, Progress, Weight};
use crate::system::files::file_name;
use itertools::Itertools;

/// The time that a run gets unless the user says otherwise.
pub(crate) const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, Constructor)]
pub(crate) struct Plan {
    pub(crate) algorithms: Vec<Algorithm>,
    pub(crate) heuristics: Vec<Heuristic>,
    /// The limits of each run.
    pub(crate) limits: Limits,
    pub(crate) weight: Weight,
    /// Only the files whose names match this are run. `*` stands for any letters, and `?` for one.
    pub(crate) filter: String,
    /// Turns the rule that a token must turn on or off for every board.
    pub(crate) must_turn: Option<bool>,
}

/// What a study has to tell as it goes.
pub(crate) enum Update {
    /// A run begins. `done` is the part of the study that is over, from 0 to 1.
    Starting {
        label: String,
        done: f32,
    },
    Progress(Progress),
    /// A run has ended. It comes with the puzzle as it was read, if it could be.
    Finished(Source, Option<Puzzle>, Box<Run>),
}

impl Plan {
    /// The sources that pass the filter. Letter case and the extension do not matter, and a filter
    /// with no `*` or `?` may match any part of a name.
    pub(crate) fn select(&self, mut sources: Vec<Source>) -> Vec<Source> {
        let filter = self.filter.trim();
        let stars = if filter.contains(['*', '?']) { "" } else { "*" };
        // To `glob`, brackets and two stars in a row have meanings of their own.
        let pattern = format!("{stars}{filter}{stars}").to_lowercase();
        let pattern: String = pattern
            .chars()
            .dedup_by(|&a, &b| a == '*' && b == '*')
            .collect();
        let pattern = glob::Pattern::new(&pattern.replace('[', "[[]")).unwrap_or_default();
        sources.retain(|source| {
            let name = match source {
                Source::File(path) => file_name(path),
                Source::Bundled(name) => name.clone(),
            }
            .to_lowercase();
            pattern.matches(&name)
                || name
                    .rsplit_once('.')
                    .is_some_and(|(stem, _)| pattern.matches(stem))
        });
        sources
    }

    /// The runs for one kind of puzzle. An algorithm that takes no heuristic runs once.
    /// Where none of the heuristics suits the kind, its default stands in.
    fn requests(&self, kind: Kind) -> Vec<Request> {
        let suiting = self.heuristics.iter().filter(|own| own.suits(kind));
        let heuristics: Vec<_> = suiting.cloned().map(Some).collect();
        let mut requests = Vec::new();
        for &algorithm in self.algorithms.iter().filter(|own| own.suits(kind)) {
            let choices = if algorithm.uses_heuristic() && !heuristics.is_empty() {
                &heuristics[..]
            } else {
                &[None]
            };
            for heuristic in choices {
                let mut request = Request::new(algorithm, heuristic.clone(), self.limits);
                request.weight = self.weight;
                if !requests.contains(&request) {
                    requests.push(request);
                }
            }
        }
        requests
    }

    /// One run at a time, so that each has the machine and the whole budget.
    pub(crate) fn run(
        &self,
        sources: &[Source],
        control: &Control,
        send: impl Fn(Update) + Clone + Send + 'static,
    ) {
        let wanted = sources.iter().take_while(|_| !control.is_cancelled());
        for (number, source) in wanted.enumerate() {
            let file = source.label();
            let first = self.algorithms.first().copied().unwrap_or_default();
            let failed = |run| Update::Finished(source.clone(), None, Box::new(run));
            // The time that the file takes to read counts against its first run.
            let mut timed = control.within(self.limits.time);
            let puzzle = match source.load_within(&timed) {
                Ok(Ok(puzzle)) => puzzle.with_must_turn(self.must_turn),
                Ok(Err(error)) => {
                    send(failed(Run::failed(file, first, error.without_file())));
                    continue;
                }
                Err(halt) => {
                    send(failed(Run::unread(file, first, halt)));
                    continue;
                }
            };
            let requests = self.requests(puzzle.kind());
            if requests.is_empty() {
                send(failed(Run::failed(
                    file.clone(),
                    first,
                    format!(
                        "none of the algorithms works on {}",
                        puzzle.kind().info().in_words
                    ),
                )));
            }
            for (step, request) in requests
                .iter()
                .enumerate()
                .take_while(|_| !control.is_cancelled())
            {
                let algorithm = request.algorithm;
                let heuristic = request.heuristic_for(puzzle.kind());
                let done =
                    (number as f32 + step as f32 / requests.len() as f32) / sources.len() as f32;
                send(Update::Starting {
                    label: format!(
                        "{} on {}",
                        method(algorithm, heuristic.as_ref()),
                        file_name(file.as_ref())
                    ),
                    done,
                });
                let relay = send.clone();
                let result = puzzle.solve_watched(request, timed, move |progress| {
                    relay(Update::Progress(progress.clone()))
                });
                timed = control.within(self.limits.time);
                send(Update::Finished(
                    source.clone(),
                    Some(puzzle.clone()),
                    Box::new(Run::of(file.clone(), request, puzzle.kind(), result)),
                ));
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Spread {
    pub(crate) min: Option<u64>,
    pub(crate) mean: Option<f64>,
    pub(crate) max: Option<u64>,
}

impl Spread {
    fn of(values: Vec<u64>) -> Self {
        let mean =
            (!values.is_empty()).then(|| values.iter().sum::<u64>() as f64 / values.len() as f64);
        Self {
            min: values.iter().copied().min(),
            mean,
            max: values.iter().copied().max(),
        }
    }
}

/// One algorithm and heuristic over all the files of one kind. The field names are public, as JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Summary {
    pub(crate) kind: Kind,
    pub(crate) algorithm: String,
    pub(crate) heuristic: Option<String>,
    pub(crate) runs: usize,
    pub(crate) answered: usize,
    /// Over the answered runs only: one that hit a limit says nothing of what the puzzle takes.
    pub(crate) expanded: Spread,
    pub(crate) max_queue: Spread,
    pub(crate) hardest: Option<String>,
    pub(crate) unanswered: Vec<String>,
}

/// The runs that took place, by kind, algorithm and heuristic, in the order those first appear.
fn by_method(runs: &[Run]) -> Vec<Vec<(&Run, &Report)>> {
    let key = |(run, report): (&Run, &Report)| (report.kind, run.algorithm, run.heuristic.clone());
    let mut groups: Vec<Vec<(&Run, &Report)>> = Vec::new();
    for (run, report) in runs.iter().filter_map(|run| Some((run, run.report()?))) {
        match groups
            .iter_mut()
            .find(|group| key(group[0]) == key((run, report)))
        {
            Some(group) => group.push((run, report)),
            None => groups.push(vec![(run, report)]),
        }
    }
    groups
}

pub(crate) fn summarise(runs: &[Run]) -> Vec<Summary> {
    let summary = |group: Vec<(&Run, &Report)>| {
        let (answered, unanswered): (Vec<_>, Vec<_>) = group
            .iter()
            .copied()
            .partition(|(_, report)| report.status.is_answer());
        let counters = || answered.iter().map(|(_, report)| report.progress.counters);
        let hardest = answered
            .iter()
            .rev()
            .max_by_key(|(_, report)| report.progress.counters.expanded);
        Summary {
            kind: group[0].1.kind,
            algorithm: group[0].0.algorithm.to_string(),
            heuristic: group[0].0.heuristic.as_ref().map(ToString::to_string),
            runs: group.len(),
            answered: answered.len(),
            expanded: Spread::of(counters().map(|counters| counters.expanded).collect()),
            max_queue: Spread::of(counters().map(|counters| counters.max_queue).collect()),
            hardest: hardest.map(|(run, _)| run.file.clone()),
            unanswered: unanswered.iter().map(|(run, _)| run.file.clone()).collect(),
        }
    };
    by_method(runs).into_iter().map(summary).collect()
}

/// Expansions against solution length. A run that ended at a limit stands at its bound.
pub(crate) fn chart(runs: &[Run]) -> Chart {
    let is_mixed = !runs
        .iter()
        .filter_map(Run::report)
        .map(|report| report.kind)
        .all_equal();
    let series = |group: Vec<(&Run, &Report)>| {
        let first = group[0].1;
        let mut series = Series::new(
            method(first.algorithm, group[0].0.heuristic.as_ref()),
            Vec::new(),
        );
        if is_mixed {
            series.name += &format!(", {}s", first.kind.info().noun);
        }
        for (_, report) in group {
            let counters = report.progress.counters;
            // A logarithmic axis has no place for 0.
            let expanded = counters.expanded.max(1) as f64;
            match report.length() {
                Some(length) => series.points.push([length as f64, expanded]),
                None if report.status.is_answer() => {}
                None => series
                    .unfinished
                    .push([counters.lower_bound as f64, expanded]),
            }
        }
        series
    };
    Chart {
        title: "Expansions against solution length",
        axes: [Axis::linear("Solution length"), Axis::count("Expanded")],
        joined: false,
        series: by_method(runs).into_iter().map(series).collect(),
    }
}
