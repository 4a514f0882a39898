//! A forecast in words.

use super::model::{Forecast, needs};
use crate::search::Progress;
use crate::system::words::{rough_bytes, rough_count, rough_range, rough_time};

impl Forecast {
    /// The range, such as "3 million to 20 million".
    pub(crate) fn in_words(self) -> String {
        rough_range(self.low as f64, self.high as f64, rough_count)
    }
}

/// Any forecast, as "about 3 million to 20 million expansions, which is 2 s to 12 s, and 400 MiB
/// to 2.6 GiB of memory".
pub(crate) fn in_words(progress: &Progress) -> Option<String> {
    let Forecast { low, high } = progress.forecast()?;
    let [(least_time, least_memory), (most_time, most_memory)] =
        [low, high].map(|count| needs(progress, count));
    let mut cost = rough_range(least_time, most_time, rough_time);
    if most_memory > 0.0 {
        let memory = rough_range(least_memory, most_memory, rough_bytes);
        cost += &format!(", and {memory} of memory");
    }
    let count = Forecast { low, high }.in_words();
    Some(format!("about {count} expansions, which is {cost}"))
}

/// The time that the whole search would take, such as "2 s to 12 s", if there is a forecast.
pub(crate) fn time_in_words(progress: &Progress) -> Option<String> {
    let Forecast { low, high } = progress.forecast()?;
    let [least, most] = [low, high].map(|count| needs(progress, count).0);
    Some(rough_range(least, most, rough_time))
}

/// "about 2 s to 12 s left", if there is a forecast.
pub(crate) fn time_left(progress: &Progress) -> Option<String> {
    let Forecast { low, high } = progress.forecast()?;
    let [least, most] = [low, high].map(|count| {
        needs(
            progress,
            count.saturating_sub(progress.counters.expanded.into()),
        )
        .0
    });
    Some(if least < 1.0 {
        format!("up to about {} left", rough_time(most))
    } else {
        format!("about {} left", rough_range(least, most, rough_time))
    })
}
