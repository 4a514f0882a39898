//! `mark`: the verdicts on a class's answers.

use super::arguments::Mark;
use super::console::{Console, Ending, Exit};
use crate::check::verify::DEFAULT_TIME_LIMIT;
use crate::class::mark::{self, MarkError};
use crate::system::words::one_line;

pub(super) fn mark(flags: &Mark, console: &Console) -> Ending {
    let limits = flags.limits.or_time(Some(DEFAULT_TIME_LIMIT));
    let progress = |text: String| console.bar.set_message(one_line(&text));
    let marks = match mark::mark(
        &flags.puzzles,
        &flags.answers,
        console.must_turn,
        limits,
        &console.control,
        progress,
    ) {
        Err(MarkError::Halted(halt)) => return Err(halt.into()),
        marks => marks?,
    };
    // Neither result may be lost because the other could not be written.
    let noted = flags
        .feedback
        .as_ref()
        .map_or(Ok(()), |folder| marks.write_notes(folder));
    console.print(&marks.render(flags.format))?;
    noted?;
    let is_open = marks
        .rows
        .iter()
        .flat_map(|row| &row.marks)
        .any(|(_, judgement)| judgement.is_open);
    if is_open {
        console.remark("note: some optimum was not found within the limits, so a valid answer may yet be optimal");
    }
    Ok(if is_open {
        Exit::LimitReached
    } else {
        Exit::Answered
    })
}
