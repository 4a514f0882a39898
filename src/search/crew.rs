//! Shares independent tasks among threads, under one monitor.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Halt, Monitor};

/// The monitor, as the threads of a crew see it.
pub(crate) struct Crew<'a>(Mutex<&'a mut Monitor>);

impl<'a> Crew<'a> {
    /// The monitor, for a moment. A pause holds whoever checks it, and so everybody else too.
    pub(crate) fn monitor(&self) -> MutexGuard<'_, &'a mut Monitor> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Does every task, with one thread for each of `hands`: the scratch space that a thread keeps between tasks.
/// The caller's thread is the first. After an error no further task is begun.
pub(crate) fn share<Hand: Send, Task>(
    monitor: &mut Monitor,
    hands: &mut [Hand],
    tasks: impl Iterator<Item = Task> + Send,
    work: impl Fn(&mut Hand, Task, &Crew) -> Result<(), Halt> + Sync,
) -> Result<(), Halt> {
    let crew = Crew(Mutex::new(monitor));
    let tasks = Mutex::new(Ok(tasks));
    let waiting = || tasks.lock().unwrap_or_else(PoisonError::into_inner);
    let serve = |hand: &mut Hand| {
        loop {
            let Some(task) = waiting().as_mut().ok().and_then(Iterator::next) else { return };
            let allowed = crew.monitor().check();
            if let Err(halt) = allowed.and_then(|()| work(hand, task, &crew)) {
                *waiting() = Err(halt);
            }
        }
    };
    std::thread::scope(|scope| {
        if let Some((first, others)) = hands.split_first_mut() {
            for hand in others {
                // If the system refuses a thread, the others do its share.
                std::thread::Builder::new().spawn_scoped(scope, || serve(hand)).ok();
            }
            serve(first);
        }
    });
    tasks.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
}
