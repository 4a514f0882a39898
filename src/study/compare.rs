//! Runs files × algorithms × heuristics, on all cores.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::Duration;

use super::forecast::{Forecasting, GiveUp, KnownOptimum};
use crate::search::{Control, Limits, Progress, Role, Weight};

use super::forecast;
use super::record::{Run, method};
use super::updates::{FollowedRun, Update};
use crate::format::{MapOptions, Source};
use crate::puzzle::algorithm::Family;
use crate::puzzle::{Algorithm, Heuristic, Kind, Puzzle, Request, Status, new_monitor};
use crate::system::files::file_name;
use crate::system::memory::MIB;
use hashbrown::HashSet;
use itertools::Itertools;

/// The time that a run gets unless the user says otherwise.
pub(crate) const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

const TIME_FOR_OPTIMUM: Duration = Duration::from_millis(300);
/// Each of the runs that go in parallel has at least this much memory.
const SMALLEST_SHARE: usize = 512 * MIB;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plan {
    pub(crate) algorithms: Vec<Algorithm>,
    pub(crate) heuristics: Vec<Heuristic>,
    /// The limits of each run.
    pub(crate) limits: Limits,
    pub(crate) weight: Weight,
    /// Only the files whose names match this are run. `*` stands for any letters, and `?` for one.
    pub(crate) filter: String,
    /// Turns the rule that a token must turn on or off for every board.
    pub(crate) must_turn: Option<bool>,
    /// What is added to each map.
    pub(crate) maps: MapOptions,
    /// Whether the user set the limits. If so, each run continues until it reaches them, however
    /// hopeless its forecast is.
    pub(crate) has_own_limits: bool,
}

/// The sources that pass a filter. Letter case and the extension do not matter, and a filter with
/// no `*` or `?` may match any part of a name.
pub(crate) fn select(mut sources: Vec<Source>, filter: &str) -> Vec<Source> {
    let filter = filter.trim();
    let stars = if filter.contains(['*', '?']) { "" } else { "*" };
    // To `glob`, brackets and two stars in a row have meanings of their own.
    let pattern = format!("{stars}{filter}{stars}").to_lowercase();
    let pattern: String = pattern
        .chars()
        .dedup_by(|&a, &b| a == '*' && b == '*')
        .collect();
    let pattern = glob::Pattern::new(&pattern.replace('[', "[[]")).unwrap_or_default();
    sources.retain(|source| {
        let name = source.short_label().to_lowercase();
        pattern.matches(&name)
            || name
                .rsplit_once('.')
                .is_some_and(|(stem, _)| pattern.matches(stem))
    });
    sources
}

impl Plan {
    /// The runs for one kind of puzzle. An algorithm that takes no heuristic runs once. Where none
    /// of the heuristics suits the kind, the kind's default heuristic is used.
    fn requests(&self, kind: Kind) -> Vec<Request> {
        let suiting = self.heuristics.iter().filter(|own| own.suits(kind));
        let heuristics: Vec<_> = suiting.cloned().map(Some).collect();
        let mut requests = Vec::new();
        for &algorithm in self.algorithms.iter().filter(|own| own.suits(kind)) {
            let choices = if algorithm.uses_heuristic() && !heuristics.is_empty() {
                &heuristics[..]
            } else {
                &[None]
            };
            for heuristic in choices {
                let mut request = Request::new(algorithm, heuristic.clone(), self.limits);
                request.weight = self.weight;
                if !requests.contains(&request) {
                    requests.push(request);
                }
            }
        }
        requests
    }

    /// The runs of one file that are not `done`, or a single failed run if the file cannot be read.
    fn tasks(
        &self,
        source: &Source,
        done: &HashSet<RunKey>,
        control: &Control,
    ) -> Result<Vec<Task>, Box<Run>> {
        let file = source.label();
        let first = self.algorithms.first().copied().unwrap_or_default();
        let puzzle = match source.open_within(&self.maps, &control.within(self.limits.time)) {
            Ok(Ok(opened)) => opened.puzzle.with_must_turn(self.must_turn),
            Ok(Err(error)) => return Err(Run::failed(file, first, error.without_file()).into()),
            Err(halt) => return Err(Run::unread(file, first, halt).into()),
        };
        let kind = puzzle.kind();
        let mut requests = self.requests(kind);
        if requests.is_empty() {
            return Err(Run::failed(
                file,
                first,
                format!("none of the algorithms works on {}", kind.info().in_words),
            )
            .into());
        }
        requests.retain(|request| {
            !done.contains(&(
                source.clone(),
                method(request.algorithm, request.heuristic_for(kind).as_ref()),
            ))
        });
        let optimum = KnownOptimum::default();
        let task = |request| Task {
            source: source.clone(),
            puzzle: puzzle.clone(),
            request,
            optimum: optimum.clone(),
        };
        Ok(requests.into_iter().map(task).collect())
    }

    /// Whether some run that could be made is not among `earlier`. A file that cannot be read has
    /// no runs to make.
    pub(crate) fn lacks_runs(
        &self,
        sources: &[Source],
        earlier: &[Run],
        control: &Control,
    ) -> bool {
        let done = keys(earlier);
        let mut wanted = sources.iter().take_while(|_| !control.is_cancelled());
        wanted.any(|source| {
            self.tasks(source, &done, control)
                .is_ok_and(|own| !own.is_empty())
        })
    }

    /// Makes every run that is not among `earlier`. Several runs go in parallel, each with a share
    /// of the memory. A run that outgrows its share is made again alone, so no counter depends on
    /// the number of cores.
    pub(crate) fn run(
        &self,
        sources: &[Source],
        earlier: &[Run],
        control: &Control,
        send: impl Fn(Update) + Clone + Send + Sync + 'static,
    ) {
        let done = keys(earlier);
        let mut numbers = 0..;
        let queue = sources
            .iter()
            .enumerate()
            .take_while(|_| !control.is_cancelled())
            .flat_map(|(place, source)| {
                let tasks = self.tasks(source, &done, control).map_or_else(
                    |run| vec![Err(run)],
                    |tasks| tasks.into_iter().map(Ok).collect(),
                );
                let mut numbered: Vec<_> = tasks
                    .into_iter()
                    .zip(&mut numbers)
                    .map(|(task, number)| (number, place, task))
                    .collect();
                // Runs with a heuristic go first, because they usually find the optimum that the
                // other runs' forecasts need.
                numbered.sort_by_key(|(.., task)| {
                    task.as_ref()
                        .is_ok_and(|task: &Task| !task.request.algorithm.uses_heuristic())
                });
                numbered
            });
        let queue = Mutex::new(queue);
        let workers = self
            .limits
            .threads
            .min(self.limits.memory / SMALLEST_SHARE)
            .max(1);
        let machine = RwLock::new(());
        let followed = FollowedRun::default();
        let in_order = Mutex::new((0_usize, BTreeMap::new()));
        let work = || {
            let next = || {
                queue
                    .lock()
                    .ok()?
                    .next()
                    .filter(|_| !control.is_cancelled())
            };
            while let Some((number, place, task)) = next() {
                let run = task.map_or_else(
                    |failed| *failed,
                    |task| {
                        let (label, done) = (task.label(), place as f32 / sources.len() as f32);
                        let report = followed.reporter(number, label, done, send.clone());
                        report(&Progress::default());
                        let run = self.run_task(&task, workers, &machine, control, &report);
                        followed.release(number);
                        run
                    },
                );
                let (due, waiting) = &mut *in_order.lock().unwrap_or_else(PoisonError::into_inner);
                waiting.insert(number, run);
                while let Some(run) = waiting.remove(due) {
                    send(Update::Finished(Box::new(run)));
                    *due += 1;
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..workers {
                scope.spawn(work);
            }
            work();
        });
        // After a stop, these are the runs that ended while an earlier one never began.
        let (_, waiting) = in_order
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        for run in waiting.into_values() {
            send(Update::Finished(Box::new(run)));
        }
    }

    /// A run that goes beside others holds `machine` for reading, and a run that goes alone holds
    /// it for writing.
    fn run_task(
        &self,
        task: &Task,
        workers: usize,
        machine: &RwLock<()>,
        control: &Control,
        report: &(impl Fn(&Progress) + Clone + Send + 'static),
    ) -> Run {
        let Task {
            source,
            puzzle,
            request,
            optimum,
        } = task;
        let solve = |memory: usize, role| {
            let heuristic = request.heuristic_for(puzzle.kind());
            let request = &Request {
                heuristic,
                limits: self.limits.with_memory(memory),
                ..request.clone()
            };
            let give_up_past =
                (!self.has_own_limits).then_some((GiveUp::WhenDoubtful, self.limits));
            Forecasting {
                puzzle,
                request,
                give_up_past,
                optimum: optimum.clone(),
            }
            .solve(&control.with_role(role), report.clone())
        };
        let can_share = workers > 1 && request.algorithm.row().family != Family::Tuned;
        let shared = can_share.then(|| {
            let _beside_others = machine.read();
            solve(self.limits.memory / workers, Role::Study)
        });
        let fitted = shared.filter(|result| {
            !result
                .as_ref()
                .is_ok_and(|report| report.status == Status::MemoryLimit)
        });
        let result = fitted.unwrap_or_else(|| {
            let _alone = machine.write();
            solve(self.limits.memory, Role::Foreground)
        });
        if optimum.get().is_none()
            && result
                .as_ref()
                .is_ok_and(|report| !report.status.is_answer())
            && request.algorithm.row().family != Family::Tuned
        {
            // The plots show an unfinished run at its puzzle's true length.
            let _beside_others = machine.read();
            let limits = Limits {
                time: Some(TIME_FOR_OPTIMUM),
                expansions: None,
                memory: self.limits.memory / workers,
                threads: 1,
            };
            forecast::find_optimum(puzzle, optimum, &mut new_monitor(limits, control)).ok();
        }
        Run {
            subject: Some((source.clone(), puzzle.clone())),
            optimum: optimum.get().copied(),
            ..Run::of(source.label(), request, puzzle.kind(), result)
        }
    }

    /// The command that repeats the study.
    pub(crate) fn command(&self, paths: &[PathBuf]) -> String {
        let mut words = vec!["puzzlescope-cli".to_owned(), "compare".to_owned()];
        words.extend(paths.iter().map(|path| path.display().to_string()));
        let own = |value: Option<String>| value.filter(|_| self.has_own_limits);
        let flags = [
            ("--algorithms", Some(self.algorithms.iter().join(","))),
            ("--heuristics", Some(self.heuristics.iter().join(","))),
            ("--only", Some(self.filter.clone())),
            (
                "--weight",
                self.algorithms
                    .iter()
                    .any(|algorithm| algorithm.uses_weight())
                    .then(|| self.weight.to_string()),
            ),
            (
                "--time-limit",
                own(self.limits.time.map(|time| time.as_secs_f64().to_string())),
            ),
            (
                "--expansion-limit",
                own(self.limits.expansions.map(|limit| limit.to_string())),
            ),
            (
                "--memory-limit",
                own(Some((self.limits.memory / MIB).to_string())),
            ),
        ];
        for (flag, value) in flags {
            words.extend(
                value
                    .filter(|value| !value.is_empty())
                    .into_iter()
                    .flat_map(|value| [flag.to_owned(), value]),
            );
        }
        words.extend(
            self.must_turn
                .map(|on| if on { "--must-turn" } else { "--no-must-turn" }.to_owned()),
        );
        words.extend(self.maps.as_flags());
        shell_words::join(words)
    }
}

/// A puzzle, and the name of a method.
type RunKey = (Source, String);

fn keys(runs: &[Run]) -> HashSet<RunKey> {
    let key = |run: &Run| {
        let (source, _) = run.subject.as_ref()?;
        Some((
            source.clone(),
            method(run.algorithm, run.heuristic.as_ref()),
        ))
    };
    runs.iter().filter_map(key).collect()
}

/// One run that is to be made.
struct Task {
    source: Source,
    puzzle: Puzzle,
    request: Request,
    optimum: KnownOptimum,
}

impl Task {
    fn label(&self) -> String {
        let heuristic = self.request.heuristic_for(self.puzzle.kind());
        format!(
            "{} on {}",
            method(self.request.algorithm, heuristic.as_ref()),
            file_name(self.source.label().as_ref())
        )
    }
}

/// A plan, the files and folders that it is run on, and the runs so far.
#[derive(Clone, Debug)]
pub(crate) struct Study {
    pub(crate) plan: Plan,
    pub(crate) paths: Vec<PathBuf>,
    pub(crate) runs: Vec<Run>,
    pub(crate) writing: Writing,
}

/// What the author adds to a study's report. Each part may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Writing {
    pub(crate) title: String,
    pub(crate) author: String,
    /// The author's own text, in Markdown.
    pub(crate) notes: String,
}
