//! Work off the interface's thread.
//!
//! Each job has a thread and a channel of its own, and dropping the job cancels the one and closes the other.
//! A page drops its jobs when the puzzle changes, so a stale result has no way to arrive.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crossbeam_channel::{Receiver, Sender, TryRecvError, unbounded};
use eframe::egui;

use crate::search::{Control, Progress};

/// Starts jobs, and hears of those that break down.
pub(super) struct Workers {
    context: egui::Context,
    breakdowns: (Sender<String>, Receiver<String>),
    /// Each thread holds a clone for as long as it lives.
    alive: std::sync::Arc<()>,
}

impl Workers {
    pub(super) fn new(context: &egui::Context) -> Self {
        Self { context: context.clone(), breakdowns: unbounded(), alive: std::sync::Arc::default() }
    }

    pub(super) fn start<News: Send + 'static>(
        &self,
        work: impl FnOnce(&Outbox<News>) + Send + 'static,
    ) -> Job<News> {
        let ((sender, inbox), control) = (unbounded(), Control::default());
        let outbox = Outbox { sender, context: self.context.clone(), control: control.clone() };
        let (context, breakdowns, alive) =
            (self.context.clone(), self.breakdowns.0.clone(), self.alive.clone());
        let spawned = std::thread::Builder::new().name("worker".to_owned()).spawn(move || {
            if let Err(panic) = catch_unwind(AssertUnwindSafe(move || work(&outbox))) {
                breakdowns.send(panic_message(&*panic)).ok();
            }
            context.request_repaint();
            drop(alive);
        });
        if let Err(error) = spawned {
            self.breakdowns.0.send(format!("the system gave it no thread: {error}")).ok();
        }
        Job(Some(Running { control, inbox }))
    }

    /// A job whose only news is its result.
    pub(super) fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Control) -> T + Send + 'static,
    ) -> Job<T> {
        self.start(|outbox| outbox.send(work(&outbox.control)))
    }

    /// Why a job ended without its result, if one did.
    pub(super) fn breakdown(&self) -> Option<String> {
        self.breakdowns.1.try_recv().ok()
    }

    #[cfg(test)]
    pub(super) fn threads(&self) -> usize {
        std::sync::Arc::strong_count(&self.alive) - 1
    }
}

pub(super) fn panic_message(panic: &(dyn std::any::Any + Send)) -> String {
    let text = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
    text.unwrap_or("no reason was given").to_owned()
}

/// A job, as its own thread sees it.
pub(super) struct Outbox<News> {
    sender: Sender<News>,
    context: egui::Context,
    pub(super) control: Control,
}

impl<News: Send + 'static> Outbox<News> {
    pub(super) fn send(&self, news: News) {
        self.relay()(news);
    }

    /// [`Outbox::send`], as a function that can be given away.
    pub(super) fn relay(&self) -> impl Fn(News) + Clone + Send + 'static {
        let (sender, context) = (self.sender.clone(), self.context.clone());
        move |news| {
            if sender.send(news).is_ok() {
                context.request_repaint();
            }
        }
    }

    /// An observer for a search, which passes its progress on.
    pub(super) fn observer(&self, wrap: fn(Progress) -> News) -> impl Fn(&Progress) + Send + 'static {
        let relay = self.relay();
        move |progress| relay(wrap(progress.clone()))
    }
}

/// A job, as the interface sees it. The default is no job at all.
pub(super) struct Job<News>(Option<Running<News>>);

struct Running<News> {
    control: Control,
    inbox: Receiver<News>,
}

impl<News> Default for Job<News> {
    fn default() -> Self {
        Self(None)
    }
}

impl<News> Drop for Running<News> {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

impl<News> Job<News> {
    /// The next thing that it has said, if there is any.
    pub(super) fn news(&mut self) -> Option<News> {
        let news = self.0.as_ref()?.inbox.try_recv();
        if matches!(news, Err(TryRecvError::Disconnected)) {
            self.0 = None;
        }
        news.ok()
    }

    /// The one piece of news of a job from [`Workers::compute`], after which it is over.
    pub(super) fn result(&mut self) -> Option<News> {
        self.news().inspect(|_| self.0 = None)
    }

    /// A job counts as over the moment it is stopped, though its last words may still come.
    pub(super) fn is_running(&self) -> bool {
        self.0.as_ref().is_some_and(|running| !running.control.is_cancelled())
    }

    pub(super) fn stop(&self) {
        if let Some(running) = &self.0 {
            running.control.cancel();
        }
    }

    pub(super) fn is_paused(&self) -> bool {
        self.0.as_ref().is_some_and(|running| running.control.is_paused())
    }

    pub(super) fn set_paused(&self, paused: bool) {
        if let Some(running) = &self.0 {
            running.control.set_paused(paused);
        }
    }
}
