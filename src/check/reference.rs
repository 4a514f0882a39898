//! A run of our own, to set beside the counters that somebody else reports.

use serde::Serialize;

use crate::puzzle::domain::{Graph, GraphTask};
use crate::puzzle::{Algorithm, Heuristic, Puzzle, Request, Status, new_monitor};
use crate::search::support::remembered::Remembered;
use crate::search::support::tree_size::must_expand_more_than;
use crate::search::{self, Control, Counters, Halt, Limits, Monitor, Outcome};

/// With more different states than this, a tree search comes back to each too seldom to repay
/// storing them.
const MAX_STATES_TO_REMEMBER: u64 = 100_000;

/// Why a run has no counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unfinished {
    OutOfMemory,
    /// It reached another limit, was cancelled or failed.
    Stopped,
}

/// The counters of one of our own textbook algorithms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct ReferenceRun {
    #[serde(serialize_with = "by_name")]
    pub(super) algorithm: Algorithm,
    pub(crate) expanded: u64,
    pub(crate) max_queue: u64,
}

fn by_name<S: serde::Serializer>(algorithm: &Algorithm, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(algorithm)
}

impl ReferenceRun {
    /// A search that needs more expansions than this is not waited for.
    pub(crate) const MAX_EXPANSIONS: u64 = 300_000;

    /// Runs an algorithm with its default heuristic. `None` if it does not finish.
    pub(crate) fn of(
        puzzle: &Puzzle,
        algorithm: Algorithm,
        limits: Limits,
        control: &Control,
    ) -> Option<Self> {
        let limits = limits.with_expansions(Self::MAX_EXPANSIONS);
        Self::within(puzzle, algorithm, limits, control).ok()
    }

    /// Runs an algorithm with its default heuristic, within the expansions that `limits` allow.
    pub(crate) fn within(
        puzzle: &Puzzle,
        algorithm: Algorithm,
        limits: Limits,
        control: &Control,
    ) -> Result<Self, Unfinished> {
        let heuristic = Heuristic::default_for(puzzle.kind());
        let request = Request::new(algorithm, Some(heuristic), limits);
        match puzzle.solve_under(&request, &mut new_monitor(limits, control)) {
            Ok(report) if report.status.is_answer() => {
                Ok(Self::new(algorithm, report.progress.counters))
            }
            Ok(report) if report.status == Status::MemoryLimit => Err(Unfinished::OutOfMemory),
            _ => Err(Unfinished::Stopped),
        }
    }

    /// What [`ReferenceRun::within`] gives for BFS, and more quickly for a caller with many
    /// puzzles.
    pub(crate) fn shared_bfs(
        puzzle: &Puzzle,
        limits: Limits,
        control: &Control,
    ) -> Result<Self, Unfinished> {
        match puzzle.shared_bfs_counters(&mut new_monitor(limits, control)) {
            Ok(Some(counters)) => Ok(Self::new(Algorithm::Bfs, counters)),
            Ok(None) | Err(Halt::MemoryLimit) => {
                Self::within(puzzle, Algorithm::Bfs, limits, control)
            }
            Err(_) => Err(Unfinished::Stopped),
        }
    }

    /// What [`ReferenceRun::within`] gives for IDA* and for RBFS, on a puzzle whose optimum is so
    /// many `moves`. `astar` is the run of A*, which tells about how many different states these
    /// two will expand.
    pub(crate) fn tree_searches(
        puzzle: &Puzzle,
        moves: usize,
        astar: Option<Self>,
        limits: Limits,
        control: &Control,
    ) -> [Result<Self, Unfinished>; 2] {
        let heuristic = Heuristic::default_for(puzzle.kind());
        let monitor = || new_monitor(limits, control);
        if let Some(most) = limits.expansions.filter(|_| puzzle.costs().is_none()) {
            let question = TreeIsTooLarge { moves, most };
            if let Ok(true) = puzzle.with_graph(question, &heuristic, &mut monitor()) {
                return [Err(Unfinished::Stopped); 2];
            }
        }
        let is_worth_remembering = puzzle.costs().is_none()
            && astar.is_some_and(|astar| astar.expanded <= MAX_STATES_TO_REMEMBER);
        if is_worth_remembering
            && let Ok(runs) = puzzle.with_graph(TreeSearches(limits), &heuristic, &mut monitor())
        {
            return runs;
        }
        [Algorithm::IdaStar, Algorithm::Rbfs]
            .map(|algorithm| Self::within(puzzle, algorithm, limits, control))
    }

    fn new(algorithm: Algorithm, counters: Counters) -> Self {
        Self {
            algorithm,
            expanded: counters.expanded,
            max_queue: counters.max_queue,
        }
    }
}

/// Asks whether IDA* and RBFS must pass `most` expansions, where the optimum has so many `moves`.
struct TreeIsTooLarge {
    moves: usize,
    most: u64,
}

impl GraphTask for TreeIsTooLarge {
    type Output = bool;

    fn run<G: Graph>(
        self,
        graph: &G,
        heuristic: &dyn search::Heuristic<G::State>,
        monitor: &mut Monitor,
    ) -> Result<bool, Halt> {
        must_expand_more_than(self.most, graph, heuristic, self.moves as u32, monitor)
    }
}

/// Runs IDA* and RBFS, each within these limits, on one graph that remembers what both have seen.
struct TreeSearches(Limits);

impl GraphTask for TreeSearches {
    type Output = [Result<ReferenceRun, Unfinished>; 2];

    fn run<G: Graph>(
        self,
        graph: &G,
        heuristic: &dyn search::Heuristic<G::State>,
        monitor: &mut Monitor,
    ) -> Result<Self::Output, Halt> {
        let graph = &Remembered::new(graph, heuristic, monitor)?;
        let run = |algorithm, search: &dyn Fn(&mut Monitor) -> Outcome<()>| {
            let own = &mut new_monitor(self.0, monitor.control());
            match search(own) {
                Ok(_) => Ok(ReferenceRun::new(algorithm, own.counters())),
                Err(Halt::MemoryLimit) => Err(Unfinished::OutOfMemory),
                Err(_) => Err(Unfinished::Stopped),
            }
        };
        let runs = [
            run(Algorithm::IdaStar, &|own| {
                search::idastar(graph, graph, own)
            }),
            run(Algorithm::Rbfs, &|own| search::rbfs(graph, graph, own)),
        ];
        graph.check().map(|()| runs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::bundled;
    use crate::puzzle::generate::PuzzleSpec;

    fn globes() -> impl Iterator<Item = Puzzle> {
        itertools::iproduct!(0..=8, 0..4).map(|(moves, seed)| {
            let spec = PuzzleSpec::Globe {
                moves,
                unique: false,
            };
            let generated = spec.generate(seed, &mut Monitor::default(), |_| ());
            generated.unwrap().puzzle
        })
    }

    #[test]
    fn the_shared_bfs_counts_as_a_globes_own_does_also_at_the_limit() {
        let control = &Control::default();
        for puzzle in globes() {
            let own = ReferenceRun::of(&puzzle, Algorithm::Bfs, Limits::default(), control);
            let expanded = own.unwrap().expanded;
            let shared = |expansions: u64| {
                let limits = Limits::default().with_expansions(expansions);
                ReferenceRun::shared_bfs(&puzzle, limits, control).ok()
            };
            assert_eq!(shared(expanded.max(1)), own);
            assert!(expanded == 0 || shared(expanded - 1).is_none());
        }
    }

    fn optimum(puzzle: &Puzzle) -> usize {
        let solved = puzzle.shortest(&mut Monitor::default());
        solved.unwrap().unwrap().len()
    }

    #[test]
    fn the_quick_tree_searches_give_what_the_plain_ones_do_under_any_limit() {
        let control = &Control::default();
        let boards = ["board-02-six-moves", "board-06-four-robots"];
        for puzzle in globes().chain(boards.map(|name| bundled::named(name).unwrap().clone())) {
            let plain = |algorithm, expansions: u64| {
                let limits = Limits::default().with_expansions(expansions);
                ReferenceRun::within(&puzzle, algorithm, limits, control)
            };
            let astar = plain(Algorithm::AStar, 50_000).ok();
            let just_enough = plain(Algorithm::Rbfs, 50_000).map_or(50_000, |run| run.expanded);
            for most in [3, 1_000, just_enough.max(1)] {
                let limits = Limits::default().with_expansions(most);
                assert_eq!(
                    ReferenceRun::tree_searches(&puzzle, optimum(&puzzle), astar, limits, control),
                    [Algorithm::IdaStar, Algorithm::Rbfs].map(|own| plain(own, most))
                );
            }
        }
    }

    #[test]
    fn the_paths_of_a_tree_are_counted_and_not_only_its_states() {
        let puzzle = bundled::named("board-06-four-robots").unwrap();
        let (limits, control) = (Limits::default(), &Control::default());
        let astar = ReferenceRun::of(puzzle, Algorithm::AStar, limits, control).unwrap();
        let question = TreeIsTooLarge {
            moves: optimum(puzzle),
            most: 2 * astar.expanded,
        };
        let answer = puzzle.with_graph(question, &Heuristic::Relaxed, &mut Monitor::default());
        assert!(answer.unwrap());
    }
}
