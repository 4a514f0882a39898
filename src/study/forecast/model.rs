//! Carries the growth of a search so far on to its end.

use crate::puzzle::algorithm::{Family, Optimality};
use crate::puzzle::{Algorithm, Heuristic, Puzzle, Report, Request};
use crate::search::Progress;

/// The fewest expansions below a bound that say anything of the growth.
const FEWEST_EXPANSIONS: u64 = 4;
const WIDEST_RANGE: f64 = 49.0;

/// An estimate of the expansions that a search needs in all. The field names are public, as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Forecast {
    pub(crate) low: u128,
    pub(crate) high: u128,
}

impl Forecast {
    /// The middle of the range on a logarithmic scale, as the best single guess.
    pub(crate) fn middle(self) -> f64 {
        (self.low as f64 * self.high as f64).sqrt()
    }
}

impl Progress {
    /// What the whole search is expected to need, if that has been worked out.
    pub(crate) fn forecast(&self) -> Option<Forecast> {
        self.observed().copied()
    }
}

/// How one algorithm's work grows with the bound.
#[derive(Clone, Copy)]
pub(super) struct Model {
    per_move: f64,
    /// A graph search expands each position once at most.
    most: f64,
    /// Whether the algorithm uses a heuristic, so that its growth is less regular and must be
    /// measured.
    is_informed: bool,
    /// Whether the algorithm heads straight for the goal once its bound is the optimum.
    finishes_early: bool,
}

impl Model {
    pub(super) fn of(puzzle: &Puzzle, request: &Request) -> Option<Self> {
        let growth = puzzle.regular_growth()?.growth();
        let row = request.algorithm.row();
        let is_informed = request
            .heuristic_for(puzzle.kind())
            .is_some_and(|heuristic| heuristic != Heuristic::Zero);
        let (per_move, most) = match row.family {
            _ if !matches!(row.optimality, Optimality::Proven | Optimality::FewestMoves) => {
                return None;
            }
            Family::Tuned => return None,
            // Each side goes half of the way.
            Family::GraphSearch if request.algorithm == Algorithm::BiBfs => {
                (growth.positions_per_move.sqrt(), growth.positions)
            }
            Family::GraphSearch => (growth.positions_per_move, growth.positions),
            Family::TreeSearch => (growth.paths_per_move, f64::INFINITY),
        };
        Some(Self {
            per_move,
            most,
            is_informed,
            finishes_early: is_informed && request.algorithm != Algorithm::IdaStar,
        })
    }

    /// A search ends after its bound has risen to the optimum, and before it would rise again.
    pub(super) fn forecast(self, progress: &Progress, optimum: usize) -> Option<Forecast> {
        let mut rises: Vec<(f64, f64)> = progress
            .history
            .iter()
            .map(|sample| (sample.lower_bound as f64, sample.expanded as f64))
            .collect();
        rises.dedup_by_key(|(bound, _)| *bound);
        let &[.., (earlier_bound, _), (bound, expanded)] = &rises[..] else {
            return None;
        };
        let (so_far, optimum) = (progress.counters.expanded as f64, optimum as f64);
        if bound > optimum || so_far < FEWEST_EXPANSIONS as f64 {
            return None;
        }
        let rise = (bound - earlier_bound).clamp(1.0, 2.0);
        let per_rise = self.per_move.powf(rise);
        // The work under the present bound may already be more than the usual growth predicts.
        let expanded = if bound < optimum {
            expanded.max(so_far / per_rise)
        } else {
            expanded
        };
        let at_optimum = expanded * self.per_move.powf(optimum - bound);
        let doubt = if bound == optimum {
            1.0
        } else if self.is_informed {
            1.3 + 0.05 * (optimum - bound) + 8.0 / expanded.sqrt()
        } else {
            1.15 + 0.03 * (optimum - bound)
        };
        let last_rise = if self.finishes_early {
            per_rise.sqrt() * 2.0
        } else {
            per_rise
        };
        let (mut low, mut high) = (
            (at_optimum / doubt).max(so_far),
            (at_optimum * last_rise * doubt).max(2.0 * so_far),
        );
        let excess = (high / low / WIDEST_RANGE).max(1.0).sqrt();
        (low, high) = (low * excess, high / excess);
        // Near the end of the graph, more and more of what the search generates has been seen
        // before.
        let capped = |count: f64| {
            if self.most.is_finite() {
                self.most * -(-count / self.most).exp_m1()
            } else {
                count
            }
        };
        Some(Forecast {
            low: capped(low).max(so_far) as u128,
            high: capped(high).ceil().min(self.most) as u128,
        })
    }
}

/// The seconds and the bytes that so many expansions would take, at the run's own rates.
pub(super) fn needs(progress: &Progress, expansions: u128) -> (f64, f64) {
    /// A state, its slot in the hash table, and its link.
    const BYTES_PER_STATE: f64 = 24.0;
    let times = expansions as f64 / progress.counters.expanded.max(1) as f64;
    let remembers = progress.counters.max_queue > progress.counters.expanded;
    let states = if remembers {
        (progress.counters.max_queue + progress.counters.expanded) as f64
    } else {
        0.0
    };
    (
        progress.search_time.as_secs_f64() * times,
        states * BYTES_PER_STATE * times,
    )
}

/// The largest queue that an unfinished graph search would come to. The queue keeps its present
/// ratio to the expansions at first, and falls behind as the unseen positions run out.
pub(crate) fn queue_forecast(puzzle: &Puzzle, report: &Report) -> Option<Forecast> {
    if report.algorithm.row().family != Family::GraphSearch {
        return None;
    }
    let Forecast { low, high } = report.progress.forecast()?;
    let positions = puzzle.regular_growth()?.growth().positions;
    let counters = report.progress.counters;
    let ratio = counters.max_queue.max(1) as f64 / counters.expanded.max(1) as f64;
    let queue_after = |expansions: u128| {
        // With the part `1 - e^-x` of the positions expanded, `1 - e^-(1 + ratio)x` have been seen.
        let x = -(-(expansions as f64 / positions).min(1.0)).ln_1p();
        let x = x.min(ratio.ln_1p() / ratio);
        let waiting = positions * (-x).exp() * -(-ratio * x).exp_m1();
        (waiting as u128).max(counters.max_queue.into())
    };
    Some(Forecast {
        low: queue_after(low),
        high: queue_after(high),
    })
}
