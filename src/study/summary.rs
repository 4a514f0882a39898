//! Sums up a study's runs, by method.

use itertools::Itertools;
use serde::Serialize;

use super::chart::{Axis, Chart, Series};
use super::forecast::{self, Forecast};
use super::record::{Run, method};
use crate::puzzle::{Kind, Report};
use crate::system::table::Cell;
use hashbrown::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Spread {
    pub(crate) min: Option<u64>,
    pub(crate) mean: Option<f64>,
    pub(crate) max: Option<u64>,
}

impl Spread {
    pub(crate) fn cells(self) -> [Cell; 3] {
        [
            self.min,
            self.mean.map(|mean| mean.round() as u64),
            self.max,
        ]
        .map(|value| value.map_or(Cell::Blank, Cell::Count))
    }

    pub(crate) fn of(values: Vec<u64>) -> Self {
        let mean =
            (!values.is_empty()).then(|| values.iter().sum::<u64>() as f64 / values.len() as f64);
        Self {
            min: values.iter().copied().min(),
            mean,
            max: values.iter().copied().max(),
        }
    }
}

/// One of the two counters that a study compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counter {
    Expanded,
    Queue,
}

impl Counter {
    pub(crate) const BOTH: [Self; 2] = [Self::Expanded, Self::Queue];

    /// The count when the run ended, whether or not it had finished.
    pub(crate) fn reached(self, report: &Report) -> u64 {
        match self {
            Self::Expanded => report.progress.counters.expanded,
            Self::Queue => report.progress.counters.max_queue,
        }
    }

    /// What the count of an unfinished run would come to, if that can be estimated.
    pub(crate) fn forecast(self, run: &Run) -> Option<Forecast> {
        let report = run.report().filter(|report| !report.status.is_answer())?;
        match self {
            Self::Expanded => report.progress.forecast(),
            Self::Queue => forecast::queue_forecast(&run.subject.as_ref()?.1, report),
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
    /// Over the answered runs only: a run that hit a limit says nothing of what the puzzle takes.
    pub(crate) expanded: Spread,
    pub(crate) max_queue: Spread,
    /// The file that takes the most expansions, if that is known or can be estimated.
    pub(crate) hardest: Option<String>,
    /// Whether `hardest` rests on a forecast.
    pub(crate) hardest_is_estimated: bool,
    pub(crate) hardest_answered: Option<String>,
    pub(crate) unanswered: Vec<String>,
}

/// The runs that took place, by kind, algorithm and heuristic, in the order those first appear.
pub(crate) fn by_method(runs: &[Run]) -> Vec<Vec<(&Run, &Report)>> {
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

/// The run that takes the most expansions. Unfinished runs count by their forecasts. An unfinished
/// run without a forecast could take any number, so it is the hardest if it is the only such run
/// and is ahead already. Otherwise the hardest is unknown.
pub(crate) fn hardest<'a>(group: &[(&'a Run, &'a Report)]) -> Option<(&'a Run, &'a Report)> {
    let needs = |report: &Report| {
        report
            .progress
            .forecast()
            .map_or(report.progress.counters.expanded.into(), |forecast| {
                forecast.low.midpoint(forecast.high)
            })
    };
    let most = group.iter().rev().max_by_key(|(_, report)| needs(report))?;
    let mut open = group
        .iter()
        .filter(|(_, report)| !report.status.is_answer() && report.progress.forecast().is_none());
    open.all(|other| std::ptr::eq(other, most)).then_some(*most)
}

pub(crate) fn summarise(runs: &[Run]) -> Vec<Summary> {
    let summary = |group: Vec<(&Run, &Report)>| {
        let (answered, unanswered): (Vec<_>, Vec<_>) = group
            .iter()
            .copied()
            .partition(|(_, report)| report.status.is_answer());
        let counters = || answered.iter().map(|(_, report)| report.progress.counters);
        let hardest_answered = answered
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
            hardest: hardest(&group).map(|(run, _)| run.file.clone()),
            hardest_is_estimated: hardest(&group)
                .is_some_and(|(_, report)| report.progress.forecast().is_some()),
            hardest_answered: hardest_answered.map(|(run, _)| run.file.clone()),
            unanswered: unanswered.iter().map(|(run, _)| run.file.clone()).collect(),
        }
    };
    by_method(runs).into_iter().map(summary).collect()
}

/// Expansions, and the largest queue, against the length of the optimal solution. An unfinished run
/// is drawn as the range of its forecast, or without one at the count that it had reached. It is
/// left out if its puzzle's length is not known.
pub(crate) fn charts(runs: &[Run]) -> [Chart; 2] {
    let is_mixed = !runs
        .iter()
        .filter_map(Run::report)
        .map(|report| report.kind)
        .all_equal();
    let optima: HashMap<&String, usize> = runs
        .iter()
        .filter_map(|run| Some((&run.file, run.optimum?)))
        .collect();
    let chart = |title, axis, counter: Counter| {
        let series = |group: Vec<(&Run, &Report)>| {
            let (run, first) = group[0];
            let mut series = Series::new(method(run.algorithm, run.heuristic.as_ref()), Vec::new());
            if is_mixed {
                series.name += &format!(", {}s", first.kind.info().noun);
            }
            for (run, report) in group {
                let Some(length) = optima.get(&run.file).copied().or(report.length()) else {
                    continue;
                };
                // A logarithmic axis has no place for 0.
                let point = |count: u128| [length as f64, count.max(1) as f64];
                let reached = point(counter.reached(report).into());
                match counter.forecast(run) {
                    Some(Forecast { low, high }) => series.forecasts.push([low, high].map(point)),
                    None if report.status.is_answer() => series.points.push(reached),
                    None => series.unfinished.push(reached),
                }
            }
            series
        };
        Chart {
            title,
            axes: [Axis::linear("Solution length"), Axis::count(axis)],
            joined: false,
            series: by_method(runs).into_iter().map(series).collect(),
        }
    };
    [
        chart(
            "Expansions against solution length",
            "Expanded",
            Counter::Expanded,
        ),
        chart(
            "Largest queue against solution length",
            "Largest queue",
            Counter::Queue,
        ),
    ]
}
