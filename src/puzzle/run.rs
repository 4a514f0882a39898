//! Runs a request, and says no more of the result than has been proven.

use super::space::{Space, Task};
use super::{Algorithm, Body, Heuristic, Move, Puzzle, Report, Request, RequestError, Status};
use crate::globe::{self, Pairs};
use crate::search::trace::{Tracer, Untraced};
use crate::search::{self, Control, Halt, Monitor, Outcome, Progress};
use crate::slide::{
    self,
    decide::{self, Proof},
};

use crate::system::memory::MIB;

/// A solution, or the reason why there is none.
pub(crate) type Answer = Result<Vec<Move>, String>;

/// The expansions that the check before a depth-first search may take.
const SHORT_CHECK: u64 = 3_000_000;

impl Puzzle {
    /// Searches on this thread until there is an answer or a limit is reached.
    ///
    /// # Errors
    /// If the request does not suit the puzzle, or its script fails. Reaching a limit is no error.
    pub fn solve(&self, request: &Request) -> Result<Report, RequestError> {
        self.solve_watched(request, Control::default(), |_| ())
    }

    /// Like [`Puzzle::solve`], but `control` can pause or cancel it, and `observer` hears how it goes.
    ///
    /// # Errors
    /// As for [`Puzzle::solve`].
    pub fn solve_watched(
        &self,
        request: &Request,
        control: Control,
        observer: impl FnMut(&Progress) + Send + 'static,
    ) -> Result<Report, RequestError> {
        request.check(self.kind())?;
        let (algorithm, heuristic) = (request.algorithm, request.heuristic_for(self.kind()));
        let monitor = &mut Monitor::new(request.limits, control).observed_by(observer);
        let budget = request.limits.memory;
        let (status, moves, reason) = match self.answer(algorithm, heuristic.as_ref(), monitor) {
            Ok(Ok(moves)) => (Status::Solved, moves, None),
            Ok(Err(proof)) => (Status::Unsolvable, Vec::new(), Some(proof)),
            Err(Halt::Failed(why)) => return Err(RequestError::Failed(why)),
            Err(Halt::MemoryLimit) => {
                let why = format!("It needs more than its {} MiB of memory.", budget / MIB);
                (Status::MemoryLimit, Vec::new(), Some(why))
            }
            Err(Halt::Cancelled) => (Status::Cancelled, Vec::new(), Some("It was stopped.".to_owned())),
            Err(Halt::TimeLimit | Halt::ExpansionLimit) => {
                let why = format!(
                    "It needs more than its {} s.",
                    request.limits.time.unwrap_or_default().as_secs_f64()
                );
                (Status::TimeLimit, Vec::new(), Some(why))
            }
        };
        let progress = monitor.progress();
        let optimal = status == Status::Solved;
        let mut report =
            Report { kind: self.kind(), algorithm, heuristic, status, moves, optimal, reason, progress };
        if matches!(report.heuristic, Some(Heuristic::Script(_))) {
            self.confirm(&mut report, request, monitor.control());
        } else if optimal
            && algorithm == Algorithm::Greedy
            && report.progress.counters.lower_bound < report.moves.len() as u64
        {
            report.optimal = false;
            report.reason = Some(
                "Greedy search does not look for the shortest solution, so this may not be optimal."
                    .to_owned(),
            );
        } else if optimal {
            report.progress.counters.lower_bound = report.moves.len() as u64;
        }
        Ok(report)
    }

    /// A script may overestimate, so only the built-in solver can vouch for its length and its bound.
    fn confirm(&self, report: &mut Report, request: &Request, control: &Control) {
        report.progress.counters.lower_bound = 0;
        let Some(length) = report.length() else { return };
        let monitor = &mut Monitor::new(request.limits, control.clone());
        let shortest = self.shortest(monitor);
        let check = monitor.progress();
        report.progress.setup_time += check.setup_time + check.search_time;
        report.progress.counters.lower_bound = check.counters.lower_bound;
        report.reason = match shortest {
            Ok(Ok(best)) if best.len() == length => None,
            Ok(Ok(best)) => Some(format!(
                "It is {} longer than the optimum of {}.",
                count_moves(length - best.len()),
                best.len()
            )),
            _ => Some(
                "The built-in solver did not get as far as confirming this length, so it may not be optimal."
                    .to_owned(),
            ),
        };
        report.optimal = report.reason.is_none();
    }

    fn answer(
        &self,
        algorithm: Algorithm,
        heuristic: Option<&Heuristic>,
        monitor: &mut Monitor,
    ) -> Result<Answer, Halt> {
        if algorithm == Algorithm::Fast {
            return self.shortest(monitor);
        }
        // An impossible globe is plain to see. A board needs a search, which only the algorithms that could
        // never exhaust it by themselves are spared.
        let proof = match self.body {
            Body::Globe(_) => self.disprove(monitor)?,
            Body::Slide(_) if matches!(algorithm, Algorithm::Rbfs | Algorithm::IdaStar) => monitor
                .setup("Checking that it can be solved", |monitor| {
                    monitor.attempt(SHORT_CHECK, |monitor| self.disprove(monitor))
                })?
                .flatten(),
            Body::Slide(_) => None,
        };
        if let Some(proof) = proof {
            return Ok(Err(proof));
        }
        let path = self.perform(algorithm, heuristic.unwrap_or(&Heuristic::Zero), monitor)?;
        // With nothing expanded, it was the estimate of the start that settled it.
        let proof = if monitor.counters().expanded == 0 { Proof::CutOff } else { Proof::Exhausted };
        Ok(path.ok_or_else(|| proof.to_string()))
    }

    /// What [`Algorithm::Fast`] finds.
    pub(crate) fn shortest(&self, monitor: &mut Monitor) -> Result<Answer, Halt> {
        let answer: Answer = match &self.body {
            Body::Slide(board) => match slide::fast::solve(board, monitor)? {
                Ok(slides) => Ok(slides.into_iter().map(Move::slide).collect()),
                Err(proof) => Err(proof.to_string()),
            },
            Body::Globe(globe) => match Pairs::of(&globe.tiles) {
                Ok(start) => Ok(globe::fast::solve(start, monitor)?.into_iter().map(Move::turn).collect()),
                Err(impossible) => Err(impossible.to_string()),
            },
        };
        monitor.rule_out_below(answer.as_ref().map_or(0, Vec::len) as f64);
        Ok(answer)
    }

    /// Why there is no solution, or `None` if there is one. This is often far quicker than finding the shortest.
    pub(crate) fn disprove(&self, monitor: &mut Monitor) -> Result<Option<String>, Halt> {
        Ok(match &self.body {
            Body::Slide(board) => decide::disprove(board, monitor)?.map(|proof| proof.to_string()),
            Body::Globe(globe) => globe.tiles.check().err().map(|impossible| impossible.to_string()),
        })
    }
}

/// "1 move", "2 moves".
pub(crate) fn count_moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}

impl Algorithm {
    /// Runs the textbook algorithm of this name.
    pub(super) fn search<S: Space>(
        self,
        space: &S,
        heuristic: &dyn search::Heuristic<S::State>,
        monitor: &mut Monitor,
        tracer: &mut impl Tracer<S::State>,
    ) -> Outcome<S::Move> {
        match self {
            Self::Bfs => search::bfs::traced(space, monitor, tracer),
            Self::AStar => search::astar::traced(space, heuristic, monitor, tracer),
            Self::Rbfs => search::rbfs::traced(space, heuristic, monitor, tracer),
            Self::IdaStar => search::idastar::traced(space, heuristic, monitor, tracer),
            Self::Greedy => search::greedy::traced(space, heuristic, monitor, tracer),
            Self::BiBfs => space.bibfs(monitor, tracer),
            Self::Fast => {
                Err(Halt::Failed("Fast works in bulk, so it has no single expansions to show.".to_owned()))
            }
        }
    }
}

impl Task for Algorithm {
    type Output = Option<Vec<Move>>;

    fn run<S: Space>(
        self,
        space: &S,
        heuristic: &dyn search::Heuristic<S::State>,
        monitor: &mut Monitor,
    ) -> Outcome<Move> {
        Ok(self
            .search(space, heuristic, monitor, &mut Untraced)?
            .map(|path| path.into_iter().map(S::step).collect()))
    }
}
