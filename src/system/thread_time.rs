//! The time that this thread has spent on a core.

use std::time::Duration;

/// The processor time of the calling thread, or `None` if the system will not say.
pub(crate) fn thread_time() -> Option<Duration> {
    cfg_select! {
        unix => { rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok() }
        windows => {
            let (_, _, kernel, user) = winsafe::HTHREAD::GetCurrentThread().GetThreadTimes().ok()?;
            Some(Duration::from_nanos(100 * (u64::from(kernel) + u64::from(user))))
        }
        _ => { None }
    }
}
