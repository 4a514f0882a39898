//! One run on one file, and its JSON.

use derive_more::Constructor;
use serde::{Serialize, Serializer};

use crate::puzzle::count_moves;
use crate::puzzle::{Algorithm, Heuristic, Kind, Move, Report};
use crate::system::words::with_commas;

#[derive(Clone, Debug, Constructor)]
pub(crate) struct Run {
    pub(crate) file: String,
    pub(crate) algorithm: Algorithm,
    pub(crate) heuristic: Option<Heuristic>,
    /// The error is that of a bad file or a failed script.
    pub(crate) result: Result<Report, String>,
}

impl Run {
    pub(crate) fn report(&self) -> Option<&Report> {
        self.result.as_ref().ok()
    }

    pub(crate) fn status(&self) -> String {
        self.report()
            .map_or_else(|| "error".to_owned(), |report| report.status.to_string())
    }

    /// How the run ended, on one line.
    pub(crate) fn in_words(&self) -> String {
        let method = method(self.algorithm, self.heuristic.as_ref());
        let Some(report) = self.report() else {
            return format!("{}: no run", self.file);
        };
        let result = report
            .length()
            .map_or(report.status.to_string(), count_moves);
        let expanded = with_commas(report.progress.counters.expanded);
        format!("{}: {method}: {result}, {expanded} expanded", self.file)
    }

    pub(crate) fn reason(&self) -> Option<&str> {
        match &self.result {
            Ok(report) => report.reason.as_deref(),
            Err(error) => Some(error),
        }
    }
}

/// An algorithm and its heuristic, as a legend names them.
pub(crate) fn method(algorithm: Algorithm, heuristic: Option<&Heuristic>) -> String {
    match heuristic {
        Some(heuristic) => format!("{} ({heuristic})", algorithm.title()),
        None => algorithm.title().to_owned(),
    }
}

/// These names and meanings are public: add to them, but never change them.
#[derive(Serialize)]
struct Json<'a> {
    file: &'a str,
    kind: Option<Kind>,
    algorithm: String,
    heuristic: Option<String>,
    weight: Option<f64>,
    status: String,
    length: Option<usize>,
    optimal: bool,
    moves: &'a [Move],
    best_length: Option<usize>,
    best_moves: Option<&'a [Move]>,
    expanded: Option<u64>,
    generated: Option<u64>,
    max_queue: Option<u64>,
    lower_bound: Option<u64>,
    seconds: Option<f64>,
    setup_seconds: Option<f64>,
    peak_bytes: Option<usize>,
    reason: Option<&'a str>,
}

impl Serialize for Run {
    fn serialize<G: Serializer>(&self, serializer: G) -> Result<G::Ok, G::Error> {
        let report = self.report();
        let progress = report.map(|report| &report.progress);
        let counters = progress.map(|progress| progress.counters);
        let best = report.and_then(|report| report.best.as_deref());
        let seconds = |time: std::time::Duration| time.as_micros() as f64 / 1e6;
        let json = Json {
            file: &self.file,
            kind: report.map(|report| report.kind),
            algorithm: self.algorithm.to_string(),
            heuristic: self.heuristic.as_ref().map(ToString::to_string),
            weight: report.and_then(|report| Some(report.weight?.get())),
            status: self.status(),
            length: report.and_then(Report::length),
            optimal: report.is_some_and(|report| report.optimal),
            moves: report.map_or(&[], |report| &report.moves),
            best_length: best.map(<[_]>::len),
            best_moves: best,
            expanded: counters.map(|counters| counters.expanded),
            generated: counters.map(|counters| counters.generated),
            max_queue: counters.map(|counters| counters.max_queue),
            lower_bound: counters.map(|counters| counters.lower_bound),
            seconds: progress.map(|progress| seconds(progress.search_time)),
            setup_seconds: progress.map(|progress| seconds(progress.setup_time)),
            peak_bytes: progress.map(|progress| progress.peak_bytes),
            reason: self.reason(),
        };
        json.serialize(serializer)
    }
}
