//! Runs a request, and says no more of the result than has been proven.

use super::algorithm::{Family, Inputs, Optimality};
use super::domain::{Graph, GraphTask, SolutionOrProof, Solving};
use super::explanation::Value;
use super::{
    Algorithm, Body, Heuristic, Move, Puzzle, Report, Request, RequestError, RunError, Status,
    dispatch, new_monitor,
};
use crate::search::conventions::{GoalTest, Repeats, Rules};
use crate::search::ruled::RuledSearch;
use crate::search::{
    self, Control, Counters, EXHAUSTED, Halt, Monitor, Outcome, Progress, Stopped,
};

use crate::system::memory::MIB;
use crate::system::words::with_commas;

/// The expansions that the check before a tree search may take.
const SHORT_CHECK: u64 = 3_000_000;
/// A search that drops no repeats may never end. Unless the user sets a limit, it gets this one.
const EXPANSIONS_WITHOUT_DROPPING: u64 = 100_000;

impl Puzzle {
    /// The rules by which an algorithm searches this puzzle, if it is one that conventions apply
    /// to.
    pub(crate) fn rules_for(&self, algorithm: Algorithm) -> Option<Rules> {
        Some(self.conventions().rules(algorithm.strategy()?))
    }

    /// Whether an algorithm drops no repeats on this puzzle, and so may go round in circles.
    pub(crate) fn drops_nothing(&self, algorithm: Algorithm) -> bool {
        self.rules_for(algorithm)
            .is_some_and(|rules| rules.repeats == Repeats::None)
    }

    /// Searches on this thread until there is an answer or a limit is reached.
    ///
    /// # Errors
    /// If the request does not suit the puzzle, or its script fails. Reaching a limit is no error.
    pub fn solve(&self, request: &Request) -> Result<Report, RequestError> {
        self.solve_watched(request, Control::default(), |_| ())
    }

    /// Like [`Puzzle::solve`], but `control` can pause or cancel the search, and `observer` is
    /// called with its progress.
    ///
    /// # Errors
    /// As for [`Puzzle::solve`].
    pub fn solve_watched(
        &self,
        request: &Request,
        control: Control,
        observer: impl FnMut(&Progress) + Send + 'static,
    ) -> Result<Report, RequestError> {
        self.solve_under(
            request,
            &mut new_monitor(request.limits, &control).observed_by(observer),
        )
    }

    /// Like [`Puzzle::solve`], under a new monitor that has the request's limits.
    pub(crate) fn solve_under(
        &self,
        request: &Request,
        monitor: &mut Monitor,
    ) -> Result<Report, RequestError> {
        request.check(self.kind())?;
        let heuristic = request.heuristic_for(self.kind());
        let is_capped =
            self.drops_nothing(request.algorithm) && request.limits.expansions.is_none();
        if is_capped {
            monitor.limit_expansions_by_default(EXPANSIONS_WITHOUT_DROPPING);
        }
        let mut best = None;
        let (status, moves, reason) = match self.answer(request, &mut best, monitor) {
            Ok(Ok(moves)) => (Status::Solved, moves, None),
            Ok(Err(proof)) | Err(RunError::Impossible(proof)) => {
                (Status::Unsolvable, Vec::new(), Some(proof))
            }
            Err(RunError::Halted(Halt::ExpansionLimit)) if is_capped => {
                let why = format!(
                    "A search that drops no repeats can go round in circles for ever, so it was \
                     ended after {} expansions.",
                    with_commas(EXPANSIONS_WITHOUT_DROPPING)
                );
                (Status::ExpansionLimit, Vec::new(), Some(why))
            }
            Err(RunError::Halted(halt)) if !halt.is_failure() => {
                let (status, why) = stopped(&halt, request);
                (status, Vec::new(), Some(why))
            }
            Err(error) => return Err(RequestError::Failed(error.to_string())),
        };
        let mut report = Report {
            kind: self.kind(),
            algorithm: request.algorithm,
            heuristic,
            weight: request.algorithm.uses_weight().then_some(request.weight),
            status,
            path_cost: self.path_cost(&moves),
            moves,
            best,
            optimal: false,
            reason,
            progress: monitor.progress(),
        };
        let counts_moves = request
            .algorithm
            .row()
            .explanation
            .is_some_and(|own| own.value == Value::Depth);
        if counts_moves && self.costs().is_some() {
            // A bound on the number of moves says nothing of their cost, which may be 0.
            report.progress.counters.lower_bound = 0;
        }
        let overestimate = || self.given_estimates()?.overestimate();
        match report.heuristic {
            Some(Heuristic::Script(_)) => self.confirm(&mut report, request, monitor.control()),
            Some(Heuristic::Given) if let Some(why) = overestimate() => {
                if report.status == Status::Unsolvable
                    && self.disprove(&mut new_monitor(
                        request.limits.with_expansions(None),
                        monitor.control(),
                    )) == Ok(None)
                {
                    let cause = "An infinite estimate made the search drop every way to a goal.";
                    return Err(RequestError::Failed(format!("{cause} {why}")));
                }
                report.progress.counters.lower_bound = 0;
                report
                    .reason
                    .get_or_insert(format!("{why} So this may not be optimal."));
            }
            _ if report.length().is_some() => {
                report.reason = self
                    .lost_guarantee(request)
                    .or_else(|| self.doubt(&report, request));
                report.optimal = report.reason.is_none();
                if report.optimal {
                    report.progress.counters.lower_bound = report.paid().as_f64() as u64;
                }
            }
            _ => {}
        }
        Ok(report)
    }

    /// A sentence on how the conventions take away the algorithm's guarantee, if they do.
    pub(crate) fn lost_guarantee(&self, request: &Request) -> Option<String> {
        let rules = self.rules_for(request.algorithm)?;
        if rules.strategy.cares_for_cost() && rules.goal_test == GoalTest::Generated {
            let why = "The search ends at the first goal that it generates, which may not be the \
                       cheapest.";
            return Some(why.to_owned());
        }
        let never_reopens = rules.strategy.adds_g_and_h() && rules.repeats == Repeats::Expanded;
        if !never_reopens || request.heuristic_for(self.kind()) != Some(Heuristic::Given) {
            return None;
        }
        let why = self.given_estimates()?.inconsistency()?;
        Some(format!(
            "{why} Nothing is reopened, so this may not be optimal."
        ))
    }

    /// Why a solution that was found with an admissible heuristic may still not be optimal. `None`
    /// if it is optimal.
    fn doubt(&self, report: &Report, request: &Request) -> Option<String> {
        let row = request.algorithm.row();
        let bound = report.progress.counters.lower_bound;
        match row.optimality {
            _ if bound as f64 >= report.paid().as_f64() => None,
            _ if request.any && row.family == Family::Tuned && self.costs().is_none() => {
                Some(format!(
                    "It is the first solution that was found. At least {bound} moves are needed."
                ))
            }
            Optimality::Proven => None,
            Optimality::FewestMoves if self.costs().is_none_or(|costs| costs.has_one_cost()) => {
                None
            }
            Optimality::FewestMoves => Some(format!(
                "{} finds the fewest moves, which may not be the cheapest way.",
                row.title
            )),
            Optimality::NotProven(why) => Some(why.to_owned()),
            Optimality::WithinWeight if request.weight.get() == 1.0 => None,
            Optimality::WithinWeight => Some(format!(
                "It is at most {} times as long as the optimum, which is at least {bound}.",
                request.weight
            )),
        }
    }

    /// Checks the result of a run that used a script. A script may overestimate, so only the
    /// built-in solver can confirm the solution's length and the lower bound.
    fn confirm(&self, report: &mut Report, request: &Request, control: &Control) {
        report.progress.counters.lower_bound = 0;
        if report.length().is_none() {
            return;
        }
        let monitor = &mut new_monitor(request.limits.with_expansions(None), control);
        let shortest = self.shortest(monitor);
        let check = monitor.progress();
        report.progress.setup_time += check.setup_time + check.search_time;
        report.progress.counters.lower_bound = check.counters.lower_bound;
        report.reason = match shortest {
            Ok(Ok(best)) if !report.paid().exceeds(self.cost(&best)) => None,
            Ok(Ok(best)) => Some(format!(
                "It is {} than the optimum of {}.",
                self.excess(&report.moves, &best),
                self.cost(&best)
            )),
            _ => Some(
                "The built-in solver did not get as far as confirming this length, so it may not \
                 be optimal."
                    .to_owned(),
            ),
        };
        report.optimal = report.reason.is_none();
    }

    /// Runs the request. If it stops early, `best` is the shortest solution that it had found.
    fn answer(
        &self,
        request: &Request,
        best: &mut Option<Vec<Move>>,
        monitor: &mut Monitor,
    ) -> Result<SolutionOrProof<Move>, RunError> {
        match request.algorithm.row().family {
            Family::Tuned if request.any => return Ok(self.any_solution(monitor)?),
            Family::Tuned => {
                return self.shortest(monitor).map_err(|stopped| {
                    *best = stopped.best;
                    stopped.halt.into()
                });
            }
            // A tree search could never find out by itself that there is no solution.
            Family::TreeSearch => {
                let check = |monitor: &mut Monitor| {
                    monitor.attempt(SHORT_CHECK, |monitor| self.disprove(monitor))
                };
                if let Some(Some(proof)) = monitor.setup("Checking that it can be solved", check)? {
                    return Ok(Err(proof));
                }
            }
            Family::GraphSearch => {}
        }
        let heuristic = request
            .heuristic_for(self.kind())
            .unwrap_or(Heuristic::Zero);
        let rules = self.rules_for(request.algorithm);
        let path = self.with_graph(Searching { request, rules }, &heuristic, monitor)?;
        // If nothing was expanded, the proof is that the start's estimate is infinite.
        let proof = match monitor.counters().expanded {
            0 => heuristic.row().if_infinite,
            _ => EXHAUSTED,
        };
        Ok(path.ok_or_else(|| proof.to_owned()))
    }

    /// What [`Algorithm::Fast`] finds.
    pub(crate) fn shortest(
        &self,
        monitor: &mut Monitor,
    ) -> Result<SolutionOrProof<Move>, Stopped<Move>> {
        let answer: SolutionOrProof<Move> = dispatch!(&self.body, Body(body) => {
            match body.shortest(monitor) {
                Ok(answer) => answer.map(Move::all_of),
                Err(Stopped { halt, best }) => {
                    return Err(Stopped { halt, best: best.map(Move::all_of) });
                }
            }
        });
        if self.costs().is_none() {
            monitor.rule_out_below(answer.as_ref().map_or(0, Vec::len) as f64);
        }
        Ok(answer)
    }

    /// See [`Solving::shared_bfs_counters`].
    pub(crate) fn shared_bfs_counters(
        &self,
        monitor: &mut Monitor,
    ) -> Result<Option<Counters>, Halt> {
        dispatch!(&self.body, Body(body) => body.shared_bfs_counters(monitor))
    }

    /// The first solution that turns up, which need not be a shortest one.
    pub(crate) fn any_solution(
        &self,
        monitor: &mut Monitor,
    ) -> Result<SolutionOrProof<Move>, Halt> {
        dispatch!(&self.body, Body(body) => Ok(body.any_solution(monitor)?.map(Move::all_of)))
    }

    /// Why there is no solution, or `None` if there is one. This is often far quicker than finding
    /// the shortest.
    pub(crate) fn disprove(&self, monitor: &mut Monitor) -> Result<Option<String>, Halt> {
        match self.solvability_test() {
            Some(test) => Ok(test.why_unsolvable()),
            None => Ok(self.any_solution(monitor)?.err()),
        }
    }
}

/// The status of a run that ended at a limit or was stopped, and the sentence that explains it.
fn stopped(halt: &Halt, Request { limits, .. }: &Request) -> (Status, String) {
    let needs = |what: String| format!("It needs more than its {what}.");
    let seconds = limits.time.unwrap_or_default().as_secs_f64();
    match halt {
        Halt::MemoryLimit => (
            Status::MemoryLimit,
            needs(format!("{} MiB of memory", limits.memory / MIB)),
        ),
        Halt::ExpansionLimit => {
            let limit = with_commas(limits.expansions.unwrap_or_default());
            (Status::ExpansionLimit, needs(format!("{limit} expansions")))
        }
        Halt::OutOfReach => (
            Status::OutOfReach,
            "By its estimate it is unlikely to fit in its limits, so it was not run to them."
                .to_owned(),
        ),
        Halt::Cancelled => (Status::Cancelled, "It was stopped.".to_owned()),
        _ => (Status::TimeLimit, needs(format!("{seconds} s"))),
    }
}

/// Runs a request's algorithm on a graph.
pub(super) struct Searching<'a> {
    pub(super) request: &'a Request,
    pub(super) rules: Option<Rules>,
}

impl GraphTask for Searching<'_> {
    type Output = Option<Vec<Move>>;

    fn run<G: Graph>(
        self,
        graph: &G,
        heuristic: &dyn search::Heuristic<G::State>,
        monitor: &mut Monitor,
    ) -> Outcome<Move> {
        let Request {
            algorithm, weight, ..
        } = *self.request;
        let path = match self.rules.filter(|rules| !rules.are_default()) {
            Some(rules) => {
                let name_rank = |state: &G::State| graph.name_rank(state);
                RuledSearch::new(graph, heuristic, &name_rank, rules, weight).run(monitor)?
            }
            None => algorithm.search(Inputs::new(graph, heuristic, weight, monitor))?,
        };
        Ok(path.map(Move::all_of))
    }
}
