//! Work off the interface's thread.
//!
//! Each job has a thread and a channel of its own, and dropping the job cancels the one and closes the other.
//! A page drops its jobs when the puzzle changes, so a stale result has no way to arrive.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::{Arc, Weak};

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use crate::search::{Control, Progress, Role};

/// Has the window draw a frame. Any thread may call it.
type Wake = Arc<dyn Fn() + Send + Sync>;

/// Starts jobs, and hears of those that panic.
#[derive(Clone)]
pub(crate) struct Workers {
    wake: Wake,
    failures: (Sender<String>, Rc<Receiver<String>>),
    /// Each thread holds a clone for as long as it lives.
    alive: Arc<()>,
    /// The role of the searches in the jobs that it starts.
    pub(super) role: Role,
    /// A clone is held for each file that is being written.
    writing: Arc<()>,
}

impl Workers {
    pub(crate) fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (report, failures) = mpsc::channel();
        Self {
            wake: Arc::new(wake),
            failures: (report, Rc::new(failures)),
            alive: Arc::default(),
            role: Role::Foreground,
            writing: Arc::default(),
        }
    }

    /// The same workers, for a job whose searches have another role.
    pub(crate) fn with_role(&self, role: Role) -> Self {
        Self {
            role,
            ..self.clone()
        }
    }

    pub(crate) fn start<Update: Send + 'static>(
        &self,
        work: impl FnOnce(&JobSender<Update>) + Send + 'static,
    ) -> Job<Update> {
        let (channel, inbox) = mpsc::channel();
        let control = Control::default().with_role(self.role);
        let sender = JobSender {
            channel,
            wake: self.wake.clone(),
            control: control.clone(),
            writing: Arc::downgrade(&self.writing),
        };
        let wake = self.wake.clone();
        let failures = self.failures.0.clone();
        let alive = self.alive.clone();
        let spawned = std::thread::Builder::new()
            .name("worker".to_owned())
            .spawn(move || {
                if let Err(panic) = catch_unwind(AssertUnwindSafe(move || work(&sender))) {
                    failures.send(panic_message(&*panic)).ok();
                }
                wake();
                drop(alive);
            });
        if let Err(error) = spawned {
            let why = format!("the system gave it no thread: {error}");
            self.failures.0.send(why).ok();
        }
        Job(Some(Running { control, inbox }))
    }

    /// A job whose only update is its result.
    pub(crate) fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Control) -> T + Send + 'static,
    ) -> Job<T> {
        self.start(|sender| sender.send(work(&sender.control)))
    }

    /// Like [`Workers::compute`], for work that quitting must wait for.
    pub(crate) fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Job<T> {
        let writing = self.writing.clone();
        self.start(move |sender| {
            sender.send(work());
            drop(writing);
        })
    }

    pub(crate) fn is_writing(&self) -> bool {
        Arc::strong_count(&self.writing) > 1
    }

    /// Why a job ended without its result, if one did.
    pub(crate) fn failure(&self) -> Option<String> {
        self.failures.1.try_recv().ok()
    }

    #[cfg(test)]
    pub(crate) fn threads(&self) -> usize {
        Arc::strong_count(&self.alive) - 1
    }
}

pub(crate) fn panic_message(panic: &(dyn std::any::Any + Send)) -> String {
    let text = panic
        .downcast_ref::<&str>()
        .copied()
        .or(panic.downcast_ref::<String>().map(String::as_str));
    text.unwrap_or("no reason was given").to_owned()
}

/// A job, as its own thread sees it.
pub(crate) struct JobSender<Update> {
    channel: Sender<Update>,
    wake: Wake,
    writing: Weak<()>,
    pub(crate) control: Control,
}

impl<Update: Send + 'static> JobSender<Update> {
    pub(crate) fn send(&self, update: Update) {
        self.relay()(update);
    }

    /// Quitting waits until this is dropped.
    #[must_use]
    pub(crate) fn writing(&self) -> impl Sized {
        self.writing.upgrade()
    }

    /// [`JobSender::send`], as a function that can be given away.
    pub(crate) fn relay(&self) -> impl Fn(Update) + Clone + Send + 'static {
        let channel = self.channel.clone();
        let wake = self.wake.clone();
        move |update| {
            if channel.send(update).is_ok() {
                wake();
            }
        }
    }

    /// An observer for a search, which passes its progress on.
    pub(crate) fn observer(
        &self,
        wrap: fn(Box<Progress>) -> Update,
    ) -> impl Fn(&Progress) + Send + 'static {
        let relay = self.relay();
        move |progress| relay(wrap(Box::new(progress.clone())))
    }
}

/// A job, as the interface sees it. The default is no job at all.
pub(crate) struct Job<Update>(Option<Running<Update>>);

struct Running<Update> {
    control: Control,
    inbox: Receiver<Update>,
}

impl<Update> Default for Job<Update> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Update> Drop for Running<Update> {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

impl<Update> Job<Update> {
    /// The next update that the job has sent, if there is any.
    pub(crate) fn next_update(&mut self) -> Option<Update> {
        let update = self.0.as_ref()?.inbox.try_recv();
        if matches!(update, Err(TryRecvError::Disconnected)) {
            self.0 = None;
        }
        update.ok()
    }

    /// The one update of a job from [`Workers::compute`], after which it is over.
    pub(crate) fn result(&mut self) -> Option<Update> {
        self.next_update().inspect(|_| self.0 = None)
    }

    /// A job counts as over the moment it is stopped, though its last words may still come.
    pub(crate) fn is_running(&self) -> bool {
        self.0
            .as_ref()
            .is_some_and(|running| !running.control.is_cancelled())
    }

    pub(crate) fn stop(&self) {
        if let Some(running) = &self.0 {
            running.control.cancel();
        }
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.0
            .as_ref()
            .is_some_and(|running| running.control.is_paused())
    }

    pub(crate) fn set_paused(&self, paused: bool) {
        if let Some(running) = &self.0 {
            running.control.set_paused(paused);
        }
    }
}
