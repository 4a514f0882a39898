//! One search, as a page follows it: from its start, through its progress, to its report.

use super::job::{Job, Workers};
use super::widgets::Tone;
use crate::puzzle::{Puzzle, Report, Request, Status, count_moves};
use crate::search::Progress;

pub(super) enum News {
    Progress(Progress),
    Ended(Box<Result<Report, String>>),
}

#[derive(Default)]
pub(super) struct Search {
    pub(super) job: Job<News>,
    pub(super) progress: Progress,
    pub(super) outcome: Option<Result<Report, String>>,
}

impl Search {
    /// A request that could not be made ends it at once.
    pub(super) fn start(puzzle: &Puzzle, request: Result<Request, String>, workers: &Workers) -> Self {
        let (puzzle, request) = match request {
            Ok(request) => (puzzle.clone(), request),
            Err(error) => return Self::ended(Err(error)),
        };
        let job = workers.start(move |outbox| {
            let ended =
                puzzle.solve_watched(&request, outbox.control.clone(), outbox.observer(News::Progress));
            outbox.send(News::Ended(Box::new(ended.map_err(|error| error.to_string()))));
        });
        Self { job, ..Self::default() }
    }

    pub(super) fn ended(outcome: Result<Report, String>) -> Self {
        let progress = outcome.as_ref().map(|report| report.progress.clone()).unwrap_or_default();
        Self { job: Job::default(), progress, outcome: Some(outcome) }
    }

    /// Takes in the news, and says whether the search has just ended.
    pub(super) fn receive(&mut self) -> bool {
        while let Some(news) = self.job.news() {
            match news {
                News::Progress(progress) => self.progress = progress,
                News::Ended(outcome) => {
                    *self = Self::ended(*outcome);
                    return true;
                }
            }
        }
        false
    }

    pub(super) fn report(&self) -> Option<&Report> {
        self.outcome.as_ref()?.as_ref().ok()
    }

    /// How it stands, in a few words.
    pub(super) fn headline(&self) -> (Tone, String) {
        let report = match (&self.outcome, self.progress.setup) {
            (Some(Ok(report)), _) => report,
            (Some(Err(_)), _) => return (Tone::Bad, "Failed".to_owned()),
            _ if !self.job.is_running() => return (Tone::Warning, "Stopped".to_owned()),
            _ if self.job.is_paused() => return (Tone::Plain, "Paused".to_owned()),
            (None, Some(setup)) => {
                return (Tone::Plain, format!("{}… {:.0}%", setup.task, 100.0 * setup.done.min(1.0)));
            }
            (None, None) => return (Tone::Plain, "Searching…".to_owned()),
        };
        match report.status {
            Status::Solved if report.optimal => {
                (Tone::Good, format!("{}, optimal", count_moves(report.moves.len())))
            }
            Status::Solved => {
                (Tone::Warning, format!("{}, not proven optimal", count_moves(report.moves.len())))
            }
            Status::Unsolvable => (Tone::Bad, "Unsolvable".to_owned()),
            Status::TimeLimit => (Tone::Warning, "Out of time".to_owned()),
            Status::MemoryLimit => (Tone::Warning, "Out of memory".to_owned()),
            Status::Cancelled => (Tone::Warning, "Stopped".to_owned()),
        }
    }

    /// What there is to add to the headline.
    pub(super) fn explanation(&self) -> Option<String> {
        let report = match self.outcome.as_ref()? {
            Ok(report) => report,
            Err(error) => return Some(error.clone()),
        };
        let (reason, bound) = (report.reason.clone()?, report.progress.counters.lower_bound as usize);
        let known = !report.status.is_answer() && bound > 0;
        Some(if known {
            format!("{reason} A solution takes at least {}.", count_moves(bound))
        } else {
            reason
        })
    }
}
