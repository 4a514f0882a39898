//! The one object that a search talks to. Each of its jobs is done by a part in a file of its own.

mod budget;
pub(super) mod clock;
pub(super) mod control;
pub(super) mod halt;
pub(super) mod limits;
pub(super) mod observation;
pub(super) mod progress;
mod reporter;

use std::time::Duration;

use bytemuck::Pod;

use self::budget::MemoryBudget;
use self::clock::{Clock, Timer};
use self::observation::Observation;
use self::progress::{Setup, SetupGauge};
use self::reporter::Reporter;
use super::support::trace::{Event, Node};
use super::{Control, Counters, Halt, Limits, Problem, Progress};
use crate::system::memory::Zeroed;

/// The clock is read about this often, however long an expansion takes.
const CHECK_INTERVAL: Duration = Duration::from_micros(500);
const MAX_EXPANSIONS_UNCHECKED: u64 = 1024;
/// About what a node costs in a recording, and in the tree that is made of it.
const BYTES_PER_RECORDED_NODE: usize = 400;

/// Follows a search from outside, for something that only one caller wants to know.
pub(crate) trait Observer: Send {
    /// Called for `count` expansions of nodes at this `depth`, whose estimate is `h`.
    fn expanded(&mut self, _depth: usize, _h: f64, _count: u64) {}

    /// Looks at the search whenever its expansions have grown by a thirty-second. An error ends the
    /// search.
    fn sample(&mut self, monitor: &mut Monitor) -> Result<(), Halt>;

    /// What the observer has found so far. Each [`Progress`] that is reported carries it.
    fn observation(&self) -> Option<Observation>;
}

/// The bookkeeping of one search. Its clock starts when it is made, so make a new monitor for each
/// search.
///
/// An algorithm of your own is counted, and obeys the limits and the [`Control`], if it gets its
/// successors from [`Monitor::expand`] and books what it stores. `examples/own_algorithm.rs` shows
/// such an algorithm.
pub struct Monitor {
    limits: Limits,
    control: Control,
    progress: Progress,
    clock: Clock,
    memory: MemoryBudget,
    reporter: Option<Reporter>,
    setup_gauge: SetupGauge,
    /// Whether the search keeps to one thread, whatever its limits allow.
    is_on_one_thread: bool,
    observers: Vec<Box<dyn Observer>>,
    /// How many of the problem's units make a cost of 1.
    cost_unit: f64,
    /// The events so far, if they are being recorded.
    pub(crate) events: Option<Vec<Event>>,
    /// Expansions between checks, and the counts at which the next check and sample are due.
    stride: u64,
    next_check: u64,
    next_sample: u64,
}

impl Default for Monitor {
    fn default() -> Self {
        Self::new(Limits::default(), Control::default())
    }
}

impl Monitor {
    /// A monitor that enforces `limits` and obeys `control`.
    pub fn new(limits: Limits, control: Control) -> Self {
        Self {
            limits: limits.with_time(limits.time.into_iter().chain(control.time_left()).min()),
            clock: Clock::start(control.clone()),
            control,
            progress: Progress::default(),
            memory: MemoryBudget::new(limits.memory),
            reporter: None,
            setup_gauge: SetupGauge::default(),
            is_on_one_thread: false,
            observers: Vec::new(),
            cost_unit: 1.0,
            events: None,
            stride: 1,
            next_check: 0,
            next_sample: 1,
        }
    }

    /// A monitor for a part of this search's work, which is timed in the same way.
    fn inner(&self, limits: Limits) -> Self {
        let mut inner = Self::new(limits, self.control.clone());
        inner.memory.make_room = self.memory.make_room;
        inner.is_on_one_thread = self.is_on_one_thread;
        if self.clock.is_on_core() {
            inner.timed_on_core()
        } else {
            inner
        }
    }

    /// Counts only the time that this thread spends on a core, so that searches which run side by
    /// side do not show in each other's time.
    pub(crate) fn timed_on_core(mut self) -> Self {
        self.clock.count_only_time_on_core();
        self
    }

    /// Makes the search call `observer` with its progress, about 30 times a second at most.
    #[must_use]
    pub fn observed_by(mut self, observer: impl FnMut(&Progress) + Send + 'static) -> Self {
        self.reporter = Some(Reporter::new(Box::new(observer), None));
        self
    }

    /// Lets `observer` follow the search.
    pub(crate) fn followed_by(mut self, observer: impl Observer + 'static) -> Self {
        self.observers.push(Box::new(observer));
        self
    }

    /// The progress as of the last check. Unlike [`Monitor::progress`], this method adds nothing to
    /// the history.
    pub(crate) fn progress_so_far(&self) -> &Progress {
        &self.progress
    }

    /// Sets how many of the problem's units make a cost of 1. The lower bound is then rounded down
    /// to whole costs.
    pub(crate) fn set_cost_unit(&mut self, unit: f64) {
        self.cost_unit = unit;
    }

    /// A monitor for a heuristic that builds tables during the search. It draws on the same memory
    /// and time.
    pub(crate) fn branch(&self) -> Self {
        let limits = self
            .limits
            .with_time(self.time_left())
            .with_expansions(None);
        Self {
            memory: self.memory.clone(),
            ..self.inner(limits)
        }
    }

    /// Makes the monitor call `make_room` with the bytes that are left, whenever the search books
    /// more.
    pub(crate) fn sharing_memory_with(mut self, make_room: fn(usize)) -> Self {
        self.memory.make_room = make_room;
        self
    }

    /// The counters so far. They are valid however the search ended.
    pub fn counters(&self) -> Counters {
        self.progress.counters
    }

    /// The counters, times and memory so far.
    pub fn progress(&mut self) -> Progress {
        self.read_clock();
        self.progress.peak_bytes = self.progress.peak_bytes.max(self.memory.booked());
        self.progress.sample();
        self.collect_observation();
        self.progress.clone()
    }

    /// Replaces `out` with the successors of a state that is `depth` moves from the start, and
    /// counts the expansion.
    ///
    /// # Errors
    /// As for [`Monitor::check`], which it calls as often as is needed.
    #[inline]
    pub fn expand<P: Problem + ?Sized>(
        &mut self,
        problem: &P,
        state: &P::State,
        depth: u32,
        out: &mut Vec<(P::Move, P::State)>,
    ) -> Result<(), Halt> {
        self.expand_node(problem, state, Node::uninformed(0, depth), None, out)
    }

    /// Notes how many states are waiting now, for [`Counters::max_queue`].
    #[inline]
    pub fn note_queue_size(&mut self, size: usize) {
        self.progress.queue = size as u64;
        self.progress.counters.max_queue = self.progress.counters.max_queue.max(size as u64);
    }

    /// Notes that every solution cheaper than `cost` is ruled out, for [`Counters::lower_bound`].
    #[inline]
    pub fn rule_out_below(&mut self, cost: f64) {
        self.progress.raise_bound(if self.cost_unit == 1.0 {
            cost
        } else {
            (cost / self.cost_unit).floor()
        });
    }

    /// Books memory that is about to be taken.
    ///
    /// # Errors
    /// [`Halt::MemoryLimit`] if there is not that much left. Nothing is booked then.
    pub fn book_memory(&mut self, bytes: usize) -> Result<(), Halt> {
        self.memory.book(bytes)?;
        self.progress.peak_bytes = self.progress.peak_bytes.max(self.memory.booked());
        Ok(())
    }

    /// Gives back booked memory that has been freed.
    pub fn release_memory(&mut self, bytes: usize) {
        self.memory.release(bytes);
    }

    /// Waits out a pause, reports progress if that is due, and says whether the search may go on. A
    /// loop that can run for more than a few milliseconds without an expansion must call this
    /// method.
    ///
    /// # Errors
    /// If the search was cancelled, or has used up its time or its expansions.
    #[cold]
    pub fn check(&mut self) -> Result<(), Halt> {
        self.check_time()?;
        match self.limits.expansions {
            Some(limit) if self.progress.counters.expanded >= limit => Err(Halt::ExpansionLimit),
            _ => Ok(()),
        }
    }

    /// [`Monitor::check`], for the work that finishes an expansion which was allowed already.
    pub(crate) fn check_time(&mut self) -> Result<(), Halt> {
        self.control.wait_while_paused();
        let quick = self.read_clock() < CHECK_INTERVAL;
        let stride = if quick {
            self.stride * 2
        } else {
            self.stride / 4
        };
        self.stride = stride.clamp(1, MAX_EXPANSIONS_UNCHECKED);
        let expanded = self.progress.counters.expanded;
        if expanded >= self.next_sample {
            self.progress.sample();
            self.next_sample = expanded + expanded / 32 + 1;
            let mut observers = std::mem::take(&mut self.observers);
            let sampled = observers.iter_mut().try_for_each(|own| own.sample(self));
            self.observers = observers;
            sampled?;
        }
        self.next_check = (expanded + self.stride)
            .min(self.next_sample)
            .min(self.limits.expansions.unwrap_or(u64::MAX));
        if self.reporter.as_ref().is_some_and(Reporter::is_due) {
            self.report();
        }
        if self.control.is_cancelled() {
            Err(Halt::Cancelled)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(Halt::TimeLimit)
        } else {
            Ok(())
        }
    }

    fn report(&mut self) {
        self.collect_observation();
        if let Some(reporter) = &mut self.reporter {
            reporter.report(&self.progress);
        }
    }

    fn collect_observation(&mut self) {
        let found = self.observers.iter().filter_map(|own| own.observation());
        self.progress.observations = found.collect();
    }

    pub(crate) fn control(&self) -> &Control {
        &self.control
    }

    /// A timer for a heuristic, which has no monitor to ask, but may take long over one estimate.
    pub(crate) fn timer(&self) -> Timer {
        Timer::new(self.clock.clone(), self.limits.time)
    }

    /// Sets a limit on expansions, unless there is one already.
    pub(crate) fn limit_expansions_by_default(&mut self, limit: u64) {
        self.limits.expansions.get_or_insert(limit);
    }

    pub(crate) fn expansions_left(&self) -> u64 {
        let limit = self.limits.expansions.unwrap_or(u64::MAX);
        limit.saturating_sub(self.progress.counters.expanded)
    }

    pub(crate) fn threads(&self) -> usize {
        if self.is_on_one_thread {
            1
        } else {
            self.limits.threads.max(1)
        }
    }

    /// Keeps the search to one thread, apart from what it does in [`Monitor::on_every_thread`].
    pub(crate) fn on_one_thread(mut self) -> Self {
        self.is_on_one_thread = true;
        self
    }

    /// Does `work` with all the threads that the limits allow. It suits a table that other runs
    /// wait for.
    pub(crate) fn on_every_thread<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_on_one_thread = std::mem::replace(&mut self.is_on_one_thread, false);
        let result = work(self);
        self.is_on_one_thread = was_on_one_thread;
        result
    }

    /// Records an event, if events are being recorded.
    #[inline]
    pub(super) fn trace(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.events {
            std::hint::cold_path();
            events.push(event());
        }
    }

    /// [`Monitor::expand`], for a node that a recording can follow.
    #[inline(always)]
    pub(super) fn expand_node<P: Problem + ?Sized>(
        &mut self,
        problem: &P,
        state: &P::State,
        node: Node,
        limit: Option<f64>,
        out: &mut Vec<(P::Move, P::State)>,
    ) -> Result<(), Halt> {
        self.expand_by(node, limit, out, |out| problem.successors(state, out))
    }

    /// [`Monitor::expand_node`], where `fill` puts the successors into the empty `out`.
    #[inline(always)]
    pub(super) fn expand_by<Child>(
        &mut self,
        node: Node,
        limit: Option<f64>,
        out: &mut Vec<Child>,
        fill: impl FnOnce(&mut Vec<Child>),
    ) -> Result<(), Halt> {
        if self.progress.counters.expanded >= self.next_check {
            self.check()?;
        }
        out.clear();
        fill(out);
        if self.events.is_some() {
            self.book_memory((1 + out.len()) * BYTES_PER_RECORDED_NODE)?;
            self.trace(|| Event::Expand(node, limit));
        }
        self.count_at(node.depth as usize, node.h, 1, out.len() as u64);
        Ok(())
    }

    /// Counts expansions that a tuned solver made by itself.
    #[inline]
    pub(crate) fn count(&mut self, depth: usize, expanded: u64, generated: u64) {
        self.count_at(depth, 0.0, expanded, generated);
    }

    #[inline]
    fn count_at(&mut self, depth: usize, h: f64, expanded: u64, generated: u64) {
        for observer in &mut self.observers {
            observer.expanded(depth, h, expanded);
        }
        self.progress.count(depth, expanded, generated);
    }

    /// Counts the expansions of a search that only helps the main one, and so has no depth in the
    /// main search.
    #[inline]
    pub(crate) fn count_aside(&mut self, expanded: u64, generated: u64) {
        self.progress.counters.expanded += expanded;
        self.progress.counters.generated += generated;
    }

    /// Notes the length of a solution that has been found, and may yet be beaten.
    pub(crate) fn note_solution(&mut self, length: usize) {
        self.progress.best_length = Some(length);
    }

    /// The time that was left at the last check.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        Some(self.limits.time?.saturating_sub(self.clock.elapsed))
    }

    pub(crate) fn bytes_left(&self) -> usize {
        self.memory.left()
    }

    /// Does `work`, and keeps `held` up to date with the memory that it books and gives back.
    pub(crate) fn tracking<T>(&mut self, held: &mut usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.memory.booked();
        let result = work(self);
        *held = (*held + self.memory.booked()).saturating_sub(before);
        result
    }

    /// Books and takes a slice of zeroes.
    pub(crate) fn zeroed<T: Pod>(&mut self, length: usize) -> Result<Zeroed<T>, Halt> {
        self.book_memory(length.saturating_mul(size_of::<T>()))?;
        Zeroed::new(length).ok_or(Halt::MemoryLimit)
    }

    /// Does `work` on the setup clock instead of the search's.
    pub(crate) fn setup<T>(&mut self, task: &'static str, work: impl FnOnce(&mut Self) -> T) -> T {
        self.read_clock();
        let outer = self.progress.setup.replace(Setup { task, done: 0.0 });
        let result = work(self);
        self.read_clock();
        self.progress.setup = outer;
        result
    }

    /// Notes how much of the setup is done, from 0 to 1.
    pub(crate) fn setup_done(&mut self, done: f32) {
        if let Some(setup) = &mut self.progress.setup {
            setup.done = done;
        }
        self.setup_gauge.set(done);
    }

    /// Follows [`Monitor::setup_done`] from now on.
    pub(crate) fn setup_gauge(&self) -> SetupGauge {
        self.setup_gauge.set(0.0);
        self.setup_gauge.clone()
    }

    /// Does `work` outside this monitor's counters, within what is left of its limits and within
    /// `expansions`. Gives `None` if that was not enough memory or expansions.
    pub(crate) fn attempt<T>(
        &mut self,
        expansions: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        self.check()?;
        let limits = self.limits.with_time(self.time_left());
        let limits = limits
            .with_memory(self.bytes_left())
            .with_expansions(expansions);
        let mut inner = self.inner(limits);
        let result = work(&mut inner);
        let peak = self.memory.booked() + inner.progress.peak_bytes;
        self.progress.peak_bytes = self.progress.peak_bytes.max(peak);
        match result {
            Err(Halt::MemoryLimit | Halt::ExpansionLimit) => Ok(None),
            other => other.map(Some),
        }
    }

    /// Adds the time since the last reading to the search or to the setup, and returns it.
    fn read_clock(&mut self) -> Duration {
        let lap = self.clock.lap();
        match self.progress.setup {
            Some(_) => self.progress.setup_time += lap,
            None => self.progress.search_time += lap,
        }
        lap
    }
}
