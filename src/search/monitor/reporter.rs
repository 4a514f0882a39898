//! Tells an observer how a search goes, without flooding it.

use std::time::{Duration, Instant};

use derive_more::Constructor;

use super::progress::Progress;

/// The observer hears of progress about 30 times a second at most.
const REPORT_INTERVAL: Duration = Duration::from_millis(34);

#[derive(Constructor)]
pub(super) struct Reporter {
    pub(super) observer: Box<dyn FnMut(&Progress) + Send>,
    pub(super) last_report: Option<Instant>,
}

impl Reporter {
    pub(super) fn report_if_due(&mut self, progress: &Progress) {
        let is_due = |last: Instant| last.elapsed() >= REPORT_INTERVAL;
        if self.last_report.is_none_or(is_due) {
            self.last_report = Some(Instant::now());
            (self.observer)(progress);
        }
    }
}
