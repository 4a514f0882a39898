//! Starts the threads of tasks, and keeps track of those that the user can see and stop.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};

use crate::app::model::{Action, DocumentId, Question};
use crate::search::{Control, Role};

/// Work that the user asked for, which the status bar names and Stop ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Activity {
    /// The subject of "… is running", such as "A study".
    pub(crate) label: &'static str,
    /// Whether the work has too much to lose for a new search to stop it without asking.
    pub(crate) is_lasting: bool,
    /// The document that the work adds to. Closing that document stops the work.
    pub(crate) document: Option<DocumentId>,
}

impl Activity {
    pub(crate) const fn brief(label: &'static str) -> Self {
        Self {
            label,
            is_lasting: false,
            document: None,
        }
    }

    pub(crate) const fn lasting(label: &'static str) -> Self {
        Self {
            label,
            is_lasting: true,
            document: None,
        }
    }
}

/// How a thread reaches the window.
#[derive(Clone)]
pub(super) struct Messenger {
    wake: Arc<dyn Fn() + Send + Sync>,
    actions: Sender<Action>,
    writing: Weak<()>,
}

impl Messenger {
    /// Asks the window to draw a frame.
    pub(super) fn wake(&self) {
        (self.wake)();
    }

    pub(super) fn send(&self, action: Action) {
        // Sending fails only after the window has closed.
        self.actions.send(action).ok();
        self.wake();
    }

    pub(super) fn writing(&self) -> Option<Arc<()>> {
        self.writing.upgrade()
    }
}

/// A thread that was started, and may have ended since.
struct Started {
    activity: Option<Activity>,
    control: Control,
    /// The thread holds the matching `Arc` for as long as it lives.
    alive: Weak<()>,
}

struct Shared {
    messenger: Messenger,
    actions: Receiver<Action>,
    started: RefCell<Vec<Started>>,
    /// A clone is held for each file that is being written.
    writing: Arc<()>,
}

/// Starts threads. Its clones share one list of threads, and differ in how they label new ones.
#[derive(Clone)]
pub(crate) struct Workers {
    shared: Rc<Shared>,
    role: Role,
    activity: Option<Activity>,
}

impl Workers {
    /// `wake` asks the window to draw a frame. Any thread may call it.
    pub(crate) fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (sender, actions) = mpsc::channel();
        let writing = Arc::default();
        let messenger = Messenger {
            wake: Arc::new(wake),
            actions: sender,
            writing: Arc::downgrade(&writing),
        };
        Self {
            shared: Rc::new(Shared {
                messenger,
                actions,
                started: RefCell::default(),
                writing,
            }),
            role: Role::Foreground,
            activity: None,
        }
    }

    /// The same workers, for a task whose searches have another role.
    #[must_use]
    pub(crate) fn with_role(&self, role: Role) -> Self {
        Self {
            role,
            ..self.clone()
        }
    }

    /// The same workers, for a task that the status bar names and that Stop ends.
    #[must_use]
    pub(crate) fn with_activity(&self, activity: Activity) -> Self {
        Self {
            activity: Some(activity),
            ..self.clone()
        }
    }

    pub(super) fn new_control(&self) -> Control {
        Control::default().with_role(self.role)
    }

    pub(super) fn messenger(&self) -> Messenger {
        self.shared.messenger.clone()
    }

    /// Runs `work` on a new thread. If it panics, the user gets a message.
    pub(super) fn spawn(&self, control: &Control, work: impl FnOnce() + Send + 'static) {
        let alive = Arc::new(());
        let mut started = self.shared.started.borrow_mut();
        started.retain(|thread| thread.alive.strong_count() > 0);
        started.push(Started {
            activity: self.activity,
            control: control.clone(),
            alive: Arc::downgrade(&alive),
        });
        let messenger = self.messenger();
        let builder = std::thread::Builder::new().name("worker".to_owned());
        let spawned = builder.spawn(move || {
            if let Err(panic) = catch_unwind(AssertUnwindSafe(work)) {
                messenger.send(breakdown(&panic_message(&*panic)));
            }
            drop(alive);
            messenger.wake();
        });
        if let Err(error) = spawned {
            let why = format!("the system gave it no thread: {error}");
            self.shared.messenger.send(breakdown(&why));
        }
    }

    /// Writes files on a new thread, which quitting waits for. Stop reaches it only if it is an
    /// activity. The window then applies the action that `work` returns.
    pub(crate) fn write(&self, work: impl FnOnce(&Control) -> Action + Send + 'static) {
        let (messenger, writing) = (self.messenger(), self.shared.writing.clone());
        let control = self.new_control();
        self.spawn(&control.clone(), move || {
            messenger.send(work(&control));
            drop(writing);
        });
    }

    pub(crate) fn is_writing(&self) -> bool {
        Arc::strong_count(&self.shared.writing) > 1
    }

    /// The actions that threads have sent since the last call.
    pub(crate) fn take_actions(&self) -> impl Iterator<Item = Action> {
        self.shared.actions.try_iter()
    }

    /// The activities that have neither ended nor been stopped.
    fn activities(&self) -> Vec<Activity> {
        let started = self.shared.started.borrow();
        let running = started
            .iter()
            .filter(|thread| thread.alive.strong_count() > 0 && !thread.control.is_cancelled());
        running.filter_map(|thread| thread.activity).collect()
    }

    /// What is running now. A lasting activity goes before a brief one.
    pub(crate) fn activity(&self) -> Option<Activity> {
        let activities = self.activities().into_iter();
        activities.max_by_key(|activity| activity.is_lasting)
    }

    /// Whether work is under way whose results go into this document.
    pub(crate) fn is_adding_to(&self, document: DocumentId) -> bool {
        let mut activities = self.activities().into_iter();
        activities.any(|activity| activity.document == Some(document))
    }

    /// Stops every activity that `is_meant` picks.
    pub(crate) fn stop(&self, is_meant: impl Fn(Activity) -> bool) {
        for thread in self.shared.started.borrow().iter() {
            if thread.activity.is_some_and(&is_meant) {
                thread.control.cancel();
            }
        }
    }

    /// How many threads are alive.
    #[cfg(test)]
    pub(crate) fn threads(&self) -> usize {
        let started = self.shared.started.borrow();
        started
            .iter()
            .filter(|thread| thread.alive.strong_count() > 0)
            .count()
    }
}

fn breakdown(why: &str) -> Action {
    let text = format!(
        "A background task broke down: {why}.\n\nThis is a fault in Puzzlescope. Your work is safe."
    );
    Action::Ask(Question::message("Something went wrong", text))
}

pub(crate) fn panic_message(panic: &(dyn std::any::Any + Send)) -> String {
    let text = panic
        .downcast_ref::<&str>()
        .copied()
        .or(panic.downcast_ref::<String>().map(String::as_str));
    text.unwrap_or("no reason was given").to_owned()
}
