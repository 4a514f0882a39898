//! What a study reports while it runs.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::record::Run;
use crate::search::Progress;

pub(crate) enum Update {
    /// The progress that follows is this run's. `done` is the part of the study that is over, from
    /// 0 to 1.
    Following {
        label: String,
        done: f32,
    },
    Progress(Box<Progress>),
    /// A run has ended. Runs are reported in the order of the plan, whichever ends first.
    Finished(Box<Run>),
}

/// The number of the run whose progress is reported. Several runs go at once, and their counters
/// must not be mixed.
#[derive(Clone, Default)]
pub(super) struct FollowedRun(Arc<Mutex<Option<usize>>>);

impl FollowedRun {
    fn lock(&self) -> MutexGuard<'_, Option<usize>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An observer for run `number`. It sends the run's progress unless another run is followed.
    pub(super) fn reporter<Sender: Fn(Update) + Clone>(
        &self,
        number: usize,
        label: String,
        done: f32,
        send: Sender,
    ) -> impl Fn(&Progress) + Clone + use<Sender> {
        let shared = self.clone();
        move |progress| {
            let mut followed = shared.lock();
            if followed.is_none() {
                let label = label.clone();
                send(Update::Following { label, done });
            }
            if *followed.get_or_insert(number) == number {
                send(Update::Progress(Box::new(progress.clone())));
            }
        }
    }

    /// Lets another run be followed, now that run `number` has ended.
    pub(super) fn release(&self, number: usize) {
        self.lock().take_if(|followed| *followed == number);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn one_run_is_followed_until_it_ends() {
        let sent = RefCell::new(String::new());
        let send = |update| match update {
            Update::Following { label, .. } => sent.borrow_mut().push_str(&label),
            _ => sent.borrow_mut().push('.'),
        };
        let followed = FollowedRun::default();
        let [first, second] = [0, 1].map(|run| followed.reporter(run, run.to_string(), 0.0, send));
        let progress = &Progress::default();
        for report in [&first, &second, &first] {
            report(progress);
        }
        followed.release(0);
        second(progress);
        assert_eq!(*sent.borrow(), "0..1.");
    }
}
