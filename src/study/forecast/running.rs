//! Runs a search under a forecast, which ends the search if it is out of reach.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::model::{Forecast, Model, needs};
use crate::puzzle::{Heuristic, Puzzle, Report, Request, RequestError, Status, new_monitor};
use crate::search::{Control, Halt, Limits, Monitor, Observation, Observer, Progress};

/// How many expansions a run makes before time is spent on finding the puzzle's optimum. Most runs
/// with a pattern table end before then.
pub(super) const FIRST_LOOK: u64 = 20_000;
const FIRST_LOOK_WITH_TABLE: u64 = 12_000_000;
/// The time for finding the optimum after a run has stopped. A run that ran out of time must end
/// soon.
const AFTER_TIME_LIMIT: Duration = Duration::from_millis(600);
const AFTER_OTHER_LIMIT: Duration = Duration::from_secs(10);

/// The optimum of one puzzle, once any run of it has found that.
pub(crate) type KnownOptimum = Arc<OnceLock<usize>>;

/// When to abandon a run early because of its forecast. This applies only if the user has set no
/// limit.
#[derive(Clone, Copy)]
pub(crate) enum GiveUp {
    /// Give up if even the low estimate is 100 times past the limits.
    WhenHopeless,
    /// Give up if the middle of the range is past 0.4 of the limits. A study has many runs, so it
    /// skips those that may well not fit.
    WhenDoubtful,
}

impl GiveUp {
    fn applies(
        self,
        Forecast { low, high }: Forecast,
        progress: &Progress,
        limits: Limits,
    ) -> bool {
        let [least, most] = [low, high].map(|count| times_past(progress, count, limits));
        match self {
            Self::WhenHopeless => least > 100.0,
            // A run that may be near its end is left to finish.
            Self::WhenDoubtful => {
                (least * most).sqrt() > 0.4 && low > 2 * u128::from(progress.counters.expanded)
            }
        }
    }
}

/// A run that says what it would need if it stops early.
pub(crate) struct Forecasting<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) request: &'a Request,
    /// When to give up early, and the limits that the forecast is compared with.
    pub(crate) give_up_past: Option<(GiveUp, Limits)>,
    pub(crate) optimum: KnownOptimum,
}

impl<'a> Forecasting<'a> {
    /// A run outside a study. The run ends early if it is hopeless, unless the user set the limits.
    pub(crate) fn new(puzzle: &'a Puzzle, request: &'a Request, has_own_limits: bool) -> Self {
        Self {
            puzzle,
            request,
            give_up_past: (!has_own_limits).then_some((GiveUp::WhenHopeless, request.limits)),
            optimum: KnownOptimum::default(),
        }
    }

    pub(crate) fn solve(
        self,
        control: &Control,
        observer: impl FnMut(&Progress) + Send + 'static,
    ) -> Result<Report, RequestError> {
        let monitor = new_monitor(self.request.limits, control).observed_by(observer);
        self.solve_under(monitor, control)
    }

    /// As [`Forecasting::solve`], under a monitor that the caller has made with `control`.
    pub(crate) fn solve_under(
        self,
        mut monitor: Monitor,
        control: &Control,
    ) -> Result<Report, RequestError> {
        let Self {
            puzzle,
            request,
            give_up_past,
            optimum,
        } = self;
        let model = Model::of(puzzle, request);
        if let Some(model) = model {
            let has_table = matches!(
                request.heuristic_for(puzzle.kind()),
                Some(Heuristic::Pattern | Heuristic::PatternLarge)
            );
            monitor = monitor.followed_by(Forecaster {
                puzzle: puzzle.clone(),
                model,
                optimum: optimum.clone(),
                find_optimum_at: Some(if has_table {
                    FIRST_LOOK_WITH_TABLE
                } else {
                    FIRST_LOOK
                }),
                give_up_past,
                forecast: None,
            });
        }
        let mut report = puzzle.solve_under(request, &mut monitor)?;
        drop(monitor);
        if report.optimal {
            optimum.get_or_init(|| report.moves.len());
        }
        let model = model.filter(|_| !report.status.is_answer());
        if model.is_some() && optimum.get().is_none() {
            let time = if report.status == Status::TimeLimit {
                AFTER_TIME_LIMIT
            } else {
                AFTER_OTHER_LIMIT
            };
            let limits = request.limits.with_expansions(None).with_time(time);
            find_optimum(
                puzzle,
                &optimum,
                &mut new_monitor(limits, &control.without_deadline()),
            )
            .ok();
        }
        let forecast = model.and_then(|model| model.forecast(&report.progress, *optimum.get()?));
        let observations = &mut report.progress.observations;
        observations.retain(|earlier| earlier.get::<Forecast>().is_none());
        observations.extend(forecast.map(Observation::new));
        Ok(report)
    }
}

/// Follows a run, keeps its forecast up to date, and ends it if it is out of reach.
struct Forecaster {
    puzzle: Puzzle,
    model: Model,
    optimum: KnownOptimum,
    /// The expansions after which the optimum is looked for. It is looked for once only.
    find_optimum_at: Option<u64>,
    give_up_past: Option<(GiveUp, Limits)>,
    forecast: Option<Forecast>,
}

impl Observer for Forecaster {
    fn sample(&mut self, monitor: &mut Monitor) -> Result<(), Halt> {
        let expanded = monitor.counters().expanded;
        if self.optimum.get().is_none()
            && self.find_optimum_at.take_if(|at| expanded >= *at).is_some()
        {
            monitor.setup("Finding the optimum, for a forecast", |monitor| {
                find_optimum(&self.puzzle, &self.optimum, monitor)
            })?;
        }
        let progress = monitor.progress_so_far();
        self.forecast = self
            .optimum
            .get()
            .and_then(|&optimum| self.model.forecast(progress, optimum));
        if let Some((forecast, (rule, limits))) = self.forecast.zip(self.give_up_past)
            && expanded >= FIRST_LOOK
            && rule.applies(forecast, progress, limits)
        {
            return Err(Halt::OutOfReach);
        }
        Ok(())
    }

    fn observation(&self) -> Option<Observation> {
        self.forecast.map(Observation::new)
    }
}

pub(crate) fn find_optimum(
    puzzle: &Puzzle,
    optimum: &KnownOptimum,
    monitor: &mut Monitor,
) -> Result<(), Halt> {
    if let Some(Ok(moves)) = monitor.attempt(u64::MAX, |monitor| Ok(puzzle.shortest(monitor)?))? {
        optimum.get_or_init(|| moves.len());
    }
    Ok(())
}

/// What a run would need for `expansions` expansions, as a multiple of its limits.
fn times_past(progress: &Progress, expansions: u128, limits: Limits) -> f64 {
    let (seconds, bytes) = needs(progress, expansions);
    limits
        .time
        .map_or(0.0, |time| seconds / time.as_secs_f64())
        .max(bytes / limits.memory as f64)
}
