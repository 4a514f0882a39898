//! `mark`: the verdicts on a class's answers.

use super::arguments::Mark;
use super::console::{Console, Ending, Exit};
use crate::check::verify::DEFAULT_TIME_LIMIT;
use crate::class::mark::{MarkError, MarkRequest, Points, notes};
use crate::class::roster::Roster;
use crate::system::words::one_line;

pub(super) fn mark(flags: &Mark, console: &Console) -> Ending {
    flags
        .gradebook
        .iter()
        .try_for_each(|path| flags.overwrite.check(path))?;
    flags
        .feedback
        .iter()
        .filter(|_| !flags.overwrite.force)
        .try_for_each(|folder| notes::check_unchanged(folder))?;
    let request = MarkRequest {
        set: flags.set.clone(),
        hand_ins: flags.hand_ins.clone(),
        roster: flags
            .roster
            .as_ref()
            .map(|path| Roster::read(path, &flags.name_columns))
            .transpose()?,
        must_turn: console.must_turn,
        limits: flags.limits.or_time(Some(DEFAULT_TIME_LIMIT)),
    };
    let marks = match request.mark(&console.control, |text| {
        console.bar.set_message(one_line(&text))
    }) {
        Err(MarkError::Halted(halt)) => return Err(halt.into()),
        marks => marks?,
    };
    let points = Points {
        optimal: flags.points,
        valid: flags.valid_points.unwrap_or(flags.points / 2.0),
    };
    // No result may be lost because another could not be written.
    let noted = flags
        .feedback
        .iter()
        .try_for_each(|folder| marks.write_notes(folder, flags.overwrite.force));
    let booked = flags.gradebook.iter().try_for_each(|path| {
        flags
            .overwrite
            .save(path, marks.gradebook(&request.title(), points).as_bytes())
    });
    console.print(&marks.render(flags.format, points))?;
    marks
        .remarks()
        .iter()
        .for_each(|remark| console.remark(remark));
    noted.and(booked)?;
    let is_open = marks
        .rows
        .iter()
        .flat_map(|row| &row.marks)
        .any(|mark| mark.checked.is_open);
    if is_open {
        console.remark("note: some optimum was not found within the limits, so a valid answer may yet be optimal");
    }
    Ok(match marks.unmatched().next() {
        Some(_) => Exit::FaultFound,
        None if is_open => Exit::LimitReached,
        None => Exit::Answered,
    })
}
