//! Textbook search algorithms, written once against [`Problem`]. Nothing here knows any puzzle.
//!
//! A move costs 1, unless the problem says otherwise. An algorithm takes a problem, a [`Heuristic`]
//! if it uses one, and a [`Monitor`], which counts its work and holds it to its [`Limits`]. It runs
//! on the caller's thread, and gives the same path and counters on every run and machine.
//!
//! "Russell and Norvig" is *Artificial Intelligence: A Modern Approach*, fourth edition, chapter 3.
//!
//! ```
//! use puzzlescope::search::{self, Monitor, Problem};
//!
//! /// Get from 1 to a number by doubling and adding one.
//! struct Reach(u32);
//!
//! impl Problem for Reach {
//!     type State = u32;
//!     type Move = &'static str;
//!
//!     fn start(&self) -> u32 {
//!         1
//!     }
//!
//!     fn is_goal(&self, number: &u32) -> bool {
//!         *number == self.0
//!     }
//!
//!     fn successors(&self, number: &u32, out: &mut Vec<(&'static str, u32)>) {
//!         out.extend([("double", number * 2), ("add one", number + 1)]);
//!     }
//! }
//!
//! let path = search::bfs(&Reach(10), &mut Monitor::default())?;
//! assert_eq!(path, Some(vec!["double", "double", "add one", "double"]));
//! # Ok::<(), search::Halt>(())
//! ```

mod astar;
pub(crate) mod best_first;
pub(crate) mod bfs;
pub(crate) mod bibfs;
pub(crate) mod conventions;
mod cost;
pub(crate) mod dfs;
pub(crate) mod greedy;
pub(crate) mod idastar;
pub(crate) mod iddfs;
pub(crate) mod monitor;
mod problem;
pub(crate) mod rbfs;
pub(crate) mod ruled;
pub(crate) mod support;
#[cfg(test)]
pub(crate) mod tests;
mod ucs;
mod wastar;

pub use astar::astar;
pub use bfs::bfs;
pub use bibfs::bibfs;
pub(crate) use cost::Cost;
pub use dfs::dfs;
pub use greedy::greedy;
pub use idastar::idastar;
pub use iddfs::iddfs;
pub use monitor::Monitor;
pub(crate) use monitor::Observer;
pub(crate) use monitor::clock::Timer;
pub use monitor::control::Control;
pub(crate) use monitor::control::Role;
pub(crate) use monitor::halt::{Bug, Stopped};
pub use monitor::halt::{Halt, InternalError};
pub use monitor::limits::Limits;
pub(crate) use monitor::observation::Observation;
pub(crate) use monitor::progress::SetupGauge;
pub use monitor::progress::{Counters, Progress};
pub use problem::{Heuristic, Outcome, Problem, Reversible};
pub use rbfs::rbfs;
pub use ucs::ucs;
pub use wastar::{Weight, wastar};

/// What a search that has tried everything has proven.
pub(crate) const EXHAUSTED: &str =
    "Every position that can be reached has been ruled out: none of them wins.";
