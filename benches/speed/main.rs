//! Times the solvers on the project's own puzzles. `cargo bench -- WORD` runs only the parts whose
//! names hold WORD.
//!
//! Each figure is the median of three runs, or of as many as fit in two seconds.

mod cliffs;
mod jobs;

use std::time::{Duration, Instant};

use arrayvec::ArrayVec;
use puzzlescope::format;
use puzzlescope::puzzle::{Explorer, Heuristic, Puzzle, Request};
use puzzlescope::search::{self, Monitor, Problem};

type Failure = Box<dyn std::error::Error>;

const MIB: f64 = 1024.0 * 1024.0;
/// Five tokens, four ways each.
const MAX_MOVES: usize = 20;

/// Counts the other crate's memory. Our memory is mapped as well as allocated, and is read from the
/// monitor.
#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

fn bundled(name: &str) -> Result<Puzzle, format::Error> {
    format::read(format!("{}/puzzles/{name}.ron", env!("CARGO_MANIFEST_DIR")))
}

fn median<T>(mut work: impl FnMut() -> T) -> (Duration, T) {
    let mut times = Vec::new();
    let began = Instant::now();
    loop {
        let started = Instant::now();
        let result = work();
        times.push(started.elapsed());
        if times.len() >= 3 && began.elapsed() > Duration::from_secs(2) {
            times.sort();
            return (times[times.len() / 2], result);
        }
    }
}

/// Times the tuned solvers. Tables are shared within a process, so the median leaves out the time
/// to build them.
fn fast() -> Result<(), Failure> {
    for name in [
        "globe-18-turns",
        "globe-random",
        "globe-25-turns",
        "board-07-four-robots-hard",
        "board-08-five-robots",
        "board-09-wide-field",
    ] {
        let puzzle = bundled(name)?;
        let (time, report) = median(|| puzzle.solve(&Request::default()));
        let report = report?;
        let expanded = report.progress.counters.expanded;
        let memory = report.progress.peak_bytes as f64 / MIB;
        println!(
            "{name:28} {:3} moves {expanded:10} expanded {time:10.1?} {memory:6.0} MiB",
            report.moves.len()
        );
    }
    Ok(())
}

/// Our search and the `pathfinding` crate's, on the same states, successors and heuristic.
struct Comparison {
    informed: bool,
}

impl Explorer for Comparison {
    type Output = String;

    fn explore<P: Problem>(
        self,
        problem: &P,
        heuristic: &dyn search::Heuristic<P::State>,
    ) -> String {
        let (ours, (length, our_expansions, our_bytes)) = median(|| {
            let monitor = &mut Monitor::default();
            let path = if self.informed {
                search::astar(problem, heuristic, monitor)
            } else {
                search::bfs(problem, monitor)
            };
            (
                path.ok().flatten().map(|path| path.len()),
                monitor.counters().expanded,
                monitor.progress().peak_bytes,
            )
        });
        let (theirs, (their_length, their_expansions, their_bytes)) = median(|| {
            let before = HEAP.current_usage();
            let mut expanded = 0_u64;
            let mut buffer = Vec::new();
            HEAP.reset_peak_usage();
            let mut successors = |state: &P::State| {
                expanded += 1;
                problem.successors(state, &mut buffer);
                // On the stack, so that the other crate does not pay for an allocation that ours
                // does not make.
                buffer
                    .drain(..)
                    .map(|(_, next)| next)
                    .collect::<ArrayVec<_, MAX_MOVES>>()
            };
            let is_goal = |state: &P::State| problem.is_goal(state);
            let path = if self.informed {
                let estimate = |state: &P::State| {
                    heuristic
                        .estimate(state)
                        .map_or(0, |moves| moves.min(1e6) as u32)
                };
                let weighted =
                    |state: &P::State| successors(state).into_iter().map(|next| (next, 1));
                pathfinding::prelude::astar(&problem.start(), weighted, estimate, is_goal)
                    .map(|(path, _)| path)
            } else {
                pathfinding::prelude::bfs(&problem.start(), successors, is_goal)
            };
            (
                path.map(|path| path.len() - 1),
                expanded,
                HEAP.peak_usage() - before,
            )
        });
        assert_eq!(length, their_length);
        let side = |time: Duration, expanded: u64, bytes: usize| {
            format!(
                "{time:8.1?} {:5.0} MiB {expanded:9} expanded",
                bytes as f64 / MIB
            )
        };
        let speed = theirs.div_duration_f64(ours);
        let memory = our_bytes as f64 / their_bytes as f64;
        format!(
            "ours {} | theirs {} | {speed:.1} times as fast in {memory:.2} of the memory",
            side(ours, our_expansions, our_bytes),
            side(theirs, their_expansions, their_bytes)
        )
    }
}

fn textbook() -> Result<(), Failure> {
    for (name, heuristic) in [
        ("globe-10-turns", None),
        ("board-07-four-robots-hard", None),
        ("globe-25-turns", Some(Heuristic::Pattern)),
        ("board-08-five-robots", Some(Heuristic::Relaxed)),
        // These searches fit in the processor's cache.
        ("board-09-wide-field", None),
        ("board-06-four-robots", None),
        ("globe-random", Some(Heuristic::Pattern)),
    ] {
        let method = heuristic
            .as_ref()
            .map_or_else(|| "BFS".to_owned(), |heuristic| format!("A* {heuristic}"));
        let duel = Comparison {
            informed: heuristic.is_some(),
        };
        println!(
            "{name:26} {method:11} {}",
            bundled(name)?.explore(&heuristic.unwrap_or(Heuristic::Zero), duel)?
        );
    }
    Ok(())
}

/// Boards with an obstacle on about every tenth square.
fn loading() -> Result<(), Failure> {
    for side in [100, 1024] {
        let square = |index: usize| match index {
            0 => 'A',
            1 => '*',
            _ if index * 7 % 71 < 7 => '#',
            _ => '.',
        };
        let grid: String = (0..side)
            .flat_map(|y| (0..side).map(move |x| square(y * side + x)).chain(['\n']))
            .collect();
        let ron = format::write(&format::parse(grid.as_bytes())?, format::Format::Ron)?;
        for (name, text) in [("grid", grid), ("RON", ron)] {
            let (time, parsed) = median(|| format::parse(text.as_bytes()));
            parsed?;
            println!(
                "{side:4} × {side:<4} {name:4} {:8} bytes {time:10.2?} {:5.0} ns a square",
                text.len(),
                time.as_secs_f64() * 1e9 / (side * side) as f64
            );
        }
    }
    Ok(())
}

fn main() -> Result<(), Failure> {
    let word = std::env::args()
        .skip(1)
        .find(|word| !word.starts_with('-'))
        .unwrap_or_default();
    for (name, part) in [
        ("fast", fast as fn() -> _),
        ("textbook", textbook),
        ("loading", loading),
        ("jobs", jobs::time_all),
        ("cliffs", cliffs::sweep),
    ] {
        if name.contains(&word) {
            println!("\n{name}");
            part()?;
        }
    }
    Ok(())
}
