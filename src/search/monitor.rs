//! Counts a search's work, holds it to its limits and tells an observer how it goes.

use std::time::{Duration, Instant};

use bytemuck::Pod;

use super::progress::{Sample, Setup};
use super::{Control, Counters, Halt, Limits, Problem, Progress};
use crate::system::memory::Zeroed;

/// The observer hears of progress about 30 times a second at most.
const REPORT_INTERVAL: Duration = Duration::from_millis(34);
/// The clock is read about this often, however long an expansion takes.
const CHECK_INTERVAL: Duration = Duration::from_micros(500);
const MOST_EXPANSIONS_UNCHECKED: u64 = 1024;

/// Each rise of the bound is a point of the history, unless there are thousands of them.
const MOST_SAMPLES_OF_BOUNDS: usize = 500;

type Observer = Box<dyn FnMut(&Progress) + Send>;

/// The bookkeeping of one search. Its clock starts when it is made, so make a new one for each.
pub struct Monitor {
    limits: Limits,
    control: Control,
    observer: Option<Observer>,
    progress: Progress,
    bytes: usize,
    made: Instant,
    /// What [`Monitor::clock`] read at the start, and at the last check.
    started: Duration,
    checked: Duration,
    last_report: Option<Instant>,
    /// Expansions between checks, and the count at which the next check and sample are due.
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
        let mut monitor = Self {
            limits,
            control,
            observer: None,
            progress: Progress::default(),
            bytes: 0,
            made: Instant::now(),
            started: Duration::ZERO,
            checked: Duration::ZERO,
            last_report: None,
            stride: 1,
            next_check: 0,
            next_sample: 1,
        };
        monitor.made = monitor.made.checked_sub(monitor.control.time_paused()).unwrap_or(monitor.made);
        monitor.started = monitor.clock();
        monitor
    }

    /// Has `observer` called from the search, about 30 times a second at most.
    #[must_use]
    pub fn observed_by(mut self, observer: impl FnMut(&Progress) + Send + 'static) -> Self {
        self.observer = Some(Box::new(observer));
        self
    }

    /// The counters so far. They stand however the search ended.
    pub fn counters(&self) -> Counters {
        self.progress.counters
    }

    /// The counters, times and memory so far.
    pub fn progress(&mut self) -> Progress {
        self.read_clock();
        self.sample();
        self.progress.clone()
    }

    pub(crate) fn control(&self) -> &Control {
        &self.control
    }

    pub(crate) fn threads(&self) -> usize {
        if self.limits.own_time { 1 } else { self.limits.threads.max(1) }
    }

    /// Replaces `out` with the successors of a state that is `depth` moves from the start, and counts that.
    #[inline]
    pub(crate) fn expand<P: Problem>(
        &mut self,
        problem: &P,
        state: &P::State,
        depth: u32,
        out: &mut Vec<(P::Move, P::State)>,
    ) -> Result<(), Halt> {
        if self.progress.counters.expanded >= self.next_check {
            self.check()?;
        }
        out.clear();
        problem.successors(state, out);
        self.count(depth as usize, 1, out.len() as u64);
        Ok(())
    }

    /// Counts expansions that a tuned solver made by itself.
    #[inline]
    pub(crate) fn count(&mut self, depth: usize, expanded: u64, generated: u64) {
        if self.progress.expanded_at.len() <= depth {
            self.progress.expanded_at.resize(depth + 1, 0);
        }
        self.progress.expanded_at[depth] += expanded;
        self.progress.counters.expanded += expanded;
        self.progress.counters.generated += generated;
    }

    /// Notes how many states are waiting now.
    #[inline]
    pub(crate) fn queue_is(&mut self, size: usize) {
        self.progress.queue = size as u64;
        self.progress.counters.max_queue = self.progress.counters.max_queue.max(size as u64);
    }

    /// Notes that every solution shorter than `length` is ruled out.
    #[inline]
    pub(crate) fn rule_out_below(&mut self, length: f64) {
        let bound = &mut self.progress.counters.lower_bound;
        if length > *bound as f64 && length.is_finite() {
            *bound = length.ceil() as u64;
            if self.progress.history.len() < MOST_SAMPLES_OF_BOUNDS {
                self.sample();
            }
        }
    }

    /// Books memory that is about to be taken.
    pub(crate) fn claim(&mut self, bytes: usize) -> Result<(), Halt> {
        if bytes > self.bytes_left() {
            return Err(Halt::MemoryLimit);
        }
        self.bytes += bytes;
        super::shared::fit_into(self.bytes_left());
        self.progress.peak_bytes = self.progress.peak_bytes.max(self.bytes);
        Ok(())
    }

    pub(crate) fn release(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_sub(bytes);
    }

    pub(crate) fn bytes_left(&self) -> usize {
        self.limits.memory.saturating_sub(self.bytes)
    }

    /// Books and takes a slice of zeroes.
    pub(crate) fn zeroed<T: Pod>(&mut self, length: usize) -> Result<Zeroed<T>, Halt> {
        self.claim(length.saturating_mul(size_of::<T>()))?;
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
    }

    /// Does `work` outside this monitor's counters, within what is left of its limits and within
    /// `expansions`. Gives `None` if that was not enough memory or expansions.
    pub(crate) fn attempt<T>(
        &mut self,
        expansions: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        self.check()?;
        let time = self.limits.time.map(|limit| limit.saturating_sub(self.checked));
        let limits = Limits { time, memory: self.bytes_left(), expansions, ..self.limits };
        let mut inner = Self::new(limits, self.control.clone());
        let result = work(&mut inner);
        self.progress.peak_bytes = self.progress.peak_bytes.max(self.bytes + inner.progress.peak_bytes);
        match result {
            Err(Halt::MemoryLimit | Halt::ExpansionLimit) => Ok(None),
            other => other.map(Some),
        }
    }

    /// Waits out a pause, reports progress if that is due, and says whether the search may go on.
    /// Any loop that can run for more than a few milliseconds must come through here.
    #[cold]
    pub(crate) fn check(&mut self) -> Result<(), Halt> {
        self.control.wait_while_paused();
        let quick = self.read_clock() < CHECK_INTERVAL;
        self.stride =
            if quick { self.stride * 2 } else { self.stride / 4 }.clamp(1, MOST_EXPANSIONS_UNCHECKED);
        let expanded = self.progress.counters.expanded;
        if expanded >= self.next_sample {
            self.sample();
            self.next_sample = expanded + expanded / 32 + 1;
        }
        self.next_check = (expanded + self.stride).min(self.next_sample).min(self.limits.expansions);
        if let Some(observer) = &mut self.observer
            && self.last_report.is_none_or(|last| last.elapsed() >= REPORT_INTERVAL)
        {
            self.last_report = Some(Instant::now());
            observer(&self.progress);
        }
        if self.control.is_cancelled() {
            Err(Halt::Cancelled)
        } else if self.limits.time.is_some_and(|limit| self.checked >= limit) {
            Err(Halt::TimeLimit)
        } else if expanded >= self.limits.expansions {
            Err(Halt::ExpansionLimit)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn sample(&mut self) {
        let Progress { counters, queue, search_time, .. } = self.progress;
        self.progress.history.push(Sample {
            expanded: counters.expanded,
            queue,
            lower_bound: counters.lower_bound,
            seconds: search_time.as_secs_f64(),
        });
    }

    /// Adds the time since the last reading to the search or to the setup, and returns it.
    fn read_clock(&mut self) -> Duration {
        let passed = self.clock().saturating_sub(self.started + self.checked);
        self.checked += passed;
        match self.progress.setup {
            Some(_) => self.progress.setup_time += passed,
            None => self.progress.search_time += passed,
        }
        passed
    }

    fn clock(&self) -> Duration {
        match self.limits.own_time.then(cpu_time::ThreadTime::try_now) {
            Some(Ok(on_core)) => on_core.as_duration(),
            _ => self.made.elapsed().saturating_sub(self.control.time_paused()),
        }
    }
}
