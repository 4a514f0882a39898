//! The clock of one search. It stands still during a pause.

use std::time::{Duration, Instant};

use super::control::Control;
use crate::system::thread_time::thread_time;

pub(super) struct Clock {
    control: Control,
    /// Whether to count only the time that this thread spends on a core.
    own_time: bool,
    epoch: Instant,
    /// What [`Clock::now`] gave at the start.
    started: Duration,
    /// The time from the start to the last lap.
    pub(super) elapsed: Duration,
}

impl Clock {
    pub(super) fn start(control: Control, own_time: bool) -> Self {
        // Earlier searches may have been paused through the same control.
        let now = Instant::now();
        let epoch = now.checked_sub(control.time_paused()).unwrap_or(now);
        let mut clock = Self {
            control,
            own_time,
            epoch,
            started: Duration::ZERO,
            elapsed: Duration::ZERO,
        };
        clock.started = clock.now();
        clock
    }

    /// The time since the last lap.
    pub(super) fn lap(&mut self) -> Duration {
        let lap = self.now().saturating_sub(self.started + self.elapsed);
        self.elapsed += lap;
        lap
    }

    fn now(&self) -> Duration {
        let on_core = self.own_time.then(thread_time).flatten();
        let paused = self.control.time_paused();
        on_core.unwrap_or_else(|| self.epoch.elapsed().saturating_sub(paused))
    }
}
