//! Compares heuristics on positions nearer the goal, for a puzzle that is too deep for them.

use std::time::Instant;

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::analysis::Optimum;
use super::record::Run;
use crate::puzzle::{Algorithm, Heuristic, Position, Puzzle, Report, Request};
use crate::search::{Control, Limits};
use crate::system::table::Cell;
use crate::system::words::with_commas;

/// The seconds that a comparison takes at most, where nothing else limits it.
pub(crate) const SECONDS: u64 = 5;
/// A heuristic drops out at the first position that takes it more expansions than this.
const MOST_EXPANSIONS: u64 = 20_000;
const LONGEST_WALK: usize = 20;
const MOST_ROWS: usize = 5;

/// A* with each of several heuristics, on positions of rising distance from the goal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Nearer {
    pub(crate) heuristics: Vec<Heuristic>,
    pub(crate) rows: Vec<Row>,
}

/// The runs on one position.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    /// The moves of the position's optimal solution.
    pub(crate) moves: usize,
    /// The expansions with each heuristic, where A* finished.
    pub(crate) expanded: Vec<Option<u64>>,
}

/// Positions that lead away from the goal, two moves at a time. They are a seeded scramble where
/// moves can be undone, and otherwise the end of a shortest solution.
fn away_from_goal(puzzle: &Puzzle, limits: Limits, control: &Control) -> Vec<Position> {
    let mut walk = Vec::new();
    if let Some(goal) = puzzle.goal() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        walk.push(goal);
        while walk.len() <= LONGEST_WALK {
            let mut onward = puzzle.moves_from(&walk[walk.len() - 1]);
            onward.retain(|(_, next)| !walk.contains(next));
            match onward.choose(&mut random) {
                Some(&(_, next)) => walk.push(next),
                None => break,
            }
        }
    } else if let Ok(optimum) = Optimum::of(puzzle, limits, control) {
        walk.extend(puzzle.replay(optimum.solution().unwrap_or_default()));
        walk.reverse();
    }
    walk.into_iter().step_by(2).skip(1).collect()
}

impl Nearer {
    /// Goes outwards until fewer than two heuristics keep up, or the time in `limits` is over.
    /// Gives `None` if no two of them finished on any position.
    pub(crate) fn of(
        puzzle: &Puzzle,
        heuristics: &[Heuristic],
        limits: Limits,
        control: &Control,
    ) -> Option<Self> {
        let started = Instant::now();
        // No run may take more than half of what is left, so a slow heuristic spares the others.
        let next_limits = || {
            let time = limits
                .time
                .map(|time| time.saturating_sub(started.elapsed()) / 2);
            limits.with_time(time).with_expansions(MOST_EXPANSIONS)
        };
        let mut keeps_up = vec![true; heuristics.len()];
        let mut rows: Vec<Row> = Vec::new();
        for position in away_from_goal(puzzle, next_limits().with_expansions(None), control) {
            let nearer = puzzle.starting_from(&position);
            let solve = |heuristic: &Heuristic| {
                let request =
                    Request::new(Algorithm::AStar, Some(heuristic.clone()), next_limits());
                let report = nearer.solve_watched(&request, control.clone(), |_| ()).ok();
                report.filter(|report| report.length().is_some())
            };
            let entrants = heuristics.iter().zip(&keeps_up);
            let reports = entrants
                .map(|(own, runs)| runs.then(|| solve(own))?)
                .collect_vec();
            keeps_up = reports.iter().map(Option::is_some).collect();
            let proven = reports.iter().flatten().find(|report| report.optimal);
            let moves = proven.map(|report| report.moves.len());
            if let Some(moves) = moves.filter(|&moves| rows.iter().all(|row| row.moves < moves)) {
                let count = |report: &Report| report.progress.counters.expanded;
                let expanded = reports
                    .iter()
                    .map(|report| report.as_ref().map(count))
                    .collect();
                rows.push(Row { moves, expanded });
            }
            if reports.iter().flatten().count() < 2 {
                break;
            }
        }
        rows.retain(|row| row.expanded.iter().flatten().count() >= 2);
        // The farthest positions tell the most, but one row must show every heuristic at work.
        let finishers = |row: &Row| row.expanded.iter().flatten().count();
        let fullest = rows.iter().max_by_key(|row| finishers(row))?.moves;
        let first_kept = rows[rows.len().saturating_sub(MOST_ROWS)].moves;
        rows.retain(|row| row.moves >= first_kept || row.moves == fullest);
        Some(Self {
            heuristics: heuristics.to_vec(),
            rows,
        })
    }

    /// Says that the table is not about the puzzle itself, and how to read it.
    pub(crate) fn explanation(&self) -> String {
        let mut words =
            "The puzzle is too deep to compare the heuristics on, so they are compared \
            on positions nearer the goal. The table gives the expansions of A*."
                .to_owned();
        if self.rows.iter().any(|row| row.expanded.contains(&None)) {
            words += &format!(
                " A dash means that it ran out of time, or passed {} expansions.",
                with_commas(MOST_EXPANSIONS)
            );
        }
        words
    }

    pub(crate) fn headings(&self) -> Vec<String> {
        let names = self.heuristics.iter().map(ToString::to_string);
        std::iter::once("Moves left".to_owned())
            .chain(names)
            .collect()
    }

    pub(crate) fn cells(&self) -> Vec<Vec<Cell>> {
        let cell = |count: &Option<u64>| count.map_or(Cell::Text("–".to_owned()), Cell::Count);
        let cells = |row: &Row| {
            let moves = Cell::Text(row.moves.to_string());
            std::iter::once(moves)
                .chain(row.expanded.iter().map(cell))
                .collect()
        };
        self.rows.iter().map(cells).collect()
    }
}

/// The distinct heuristics of some runs on one puzzle, if there are several and fewer than two of
/// them finished, so that the runs do not compare them.
pub(crate) fn uncompared<'a>(
    runs: impl IntoIterator<Item = (Option<&'a Heuristic>, &'a Report)>,
) -> Option<Vec<Heuristic>> {
    let (mut all, mut finished) = (Vec::new(), Vec::new());
    for (heuristic, report) in runs {
        let Some(heuristic) = heuristic else { continue };
        if !all.contains(heuristic) {
            all.push(heuristic.clone());
        }
        if report.status.is_answer() && !finished.contains(&heuristic) {
            finished.push(heuristic);
        }
    }
    (all.len() > 1 && finished.len() < 2).then_some(all)
}

/// The first puzzle of a study on which the runs do not compare their heuristics.
#[derive(Clone, PartialEq)]
pub(crate) struct TooDeep {
    pub(crate) file: String,
    pub(crate) puzzle: Puzzle,
    pub(crate) heuristics: Vec<Heuristic>,
}

impl TooDeep {
    pub(crate) fn among(runs: &[Run]) -> Option<Self> {
        runs.chunk_by(|a, b| a.file == b.file).find_map(|runs| {
            let made = runs.iter().filter(|run| run.is_finished());
            let made = made.filter_map(|run| Some((run.heuristic.as_ref(), run.report()?)));
            Some(Self {
                heuristics: uncompared(made)?,
                file: runs[0].file.clone(),
                puzzle: runs[0].subject.as_ref()?.1.clone(),
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::bundled;

    #[test]
    fn heuristics_that_cannot_finish_a_deep_globe_are_told_apart_on_nearer_positions() {
        let puzzle = bundled::named("globe-25-turns").unwrap();
        let heuristics = [Heuristic::Zero, Heuristic::Tiles];
        let limits = Limits::default().with_time(None);
        let nearer = Nearer::of(puzzle, &heuristics, limits, &Control::default()).unwrap();
        let farthest = nearer.rows.last().unwrap();
        assert!(farthest.moves >= 4);
        assert!(farthest.expanded[0].unwrap() > 2 * farthest.expanded[1].unwrap());
    }
}
