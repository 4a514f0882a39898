//! How to search, as the user picks it.

use std::time::Duration;

use crate::puzzle::{Algorithm, Heuristic, Kind};
use crate::search::Limits;
use crate::system::memory::{MIB, default_budget};

/// A heuristic as the user picks it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Guide {
    /// The default for the open puzzle.
    #[default]
    Usual,
    BuiltIn(Heuristic),
    /// Whatever the script editor holds when the run starts.
    Script,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Method {
    pub(super) algorithm: Algorithm,
    pub(super) guide: Guide,
}

impl Method {
    pub(super) fn of(algorithm: Algorithm) -> Self {
        Self { algorithm, guide: Guide::Usual }
    }

    /// Falls back on what works for this kind of puzzle.
    pub(super) fn suit(&mut self, kind: Kind) {
        if !self.algorithm.suits(kind) {
            self.algorithm = Algorithm::Bfs;
        }
        if matches!(&self.guide, Guide::BuiltIn(heuristic) if !heuristic.suits(kind)) {
            self.guide = Guide::Usual;
        }
    }
}

/// Limits as the user picks them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Allowance {
    pub(super) timed: bool,
    pub(super) seconds: f64,
    pub(super) mebibytes: usize,
}

impl Allowance {
    pub(super) fn new(time: Option<Duration>) -> Self {
        Self {
            timed: time.is_some(),
            seconds: time.map_or(60.0, |time| time.as_secs_f64()),
            mebibytes: default_budget() / MIB,
        }
    }

    pub(super) fn limits(self) -> Limits {
        let time = self.timed.then(|| Duration::from_secs_f64(self.seconds));
        Limits { time, memory: self.mebibytes.saturating_mul(MIB), ..Limits::default() }
    }
}
