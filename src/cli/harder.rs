//! `generate harder`: a few changes that raise a board's optimum.

use std::time::Duration;

use super::arguments::Harder;
use super::console::{Console, Ending, Exit, Failure};
use crate::format::{self, Format, Source};
use crate::puzzle::generate::generated_name;
use crate::puzzle::{Puzzle, count_moves};
use crate::slide::Board;
use crate::slide::variants::{HarderError, HarderRequest};
use crate::system::words::counted;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(20);

pub(super) fn harder(flags: &Harder, console: &Console) -> Ending {
    let (file, output) = (flags.file.display(), &flags.output);
    let format = Format::of(output)?;
    flags.overwrite.check(output)?;
    let puzzle = console.load(&Source::of(&flags.file), &console.control)?;
    let refusal = |why: &dyn std::fmt::Display| Failure::BadInput(format!("{file}: {why}"));
    let board = <&Board>::try_from(&puzzle.body)
        .map_err(|_| refusal(&"only a board can be made harder"))?;
    if let Some(outside) = flags.keep.iter().find(|part| !part.fits(board)) {
        let (width, height) = (board.width(), board.height());
        let why = format!("--keep {outside} reaches past this board of {width}x{height}");
        return Err(refusal(&why));
    }
    let request = HarderRequest {
        moves: flags.moves.map(usize::from),
        unique: flags.unique,
        max_changes: flags.changes.get(),
        keep: flags.keep.clone(),
        obstacles_only: format == Format::Grid,
        seed: flags.seed,
    };
    let limits = flags.limits.or_time(Some(DEFAULT_TIME_LIMIT));
    console.bar.set_message("Trying changes");
    let (original, best) = match request.best(board, limits, &console.control) {
        Ok(found) => found,
        Err(HarderError::Halted(halt)) => return Err(halt.into()),
        Err(error) => return Err(refusal(&error)),
    };
    let before = count_moves(original.moves);
    let Some(best) = best else {
        console.remark(format_args!(
            "Nothing was saved. The optimum is {before}, and no board with {} was found within {}. \
             More changes, fewer kept parts or more time may find one.",
            aim(&request),
            counted(request.max_changes, "change"),
        ));
        return Ok(Exit::LimitReached);
    };
    let changed = Board::new(best.apply_to(board))?;
    let mut changed = Puzzle::new(puzzle.name.clone(), puzzle.notes.clone(), changed.into());
    if puzzle.name == generated_name(puzzle.kind(), original.moves) {
        changed.name = generated_name(puzzle.kind(), best.moves);
        changed.notes = format!("{} Then made harder.", puzzle.notes)
            .trim()
            .to_owned();
    }
    let text = format::write(&changed, format).map_err(|error| error.in_file(output))?;
    flags.overwrite.save(output, text.as_bytes())?;
    console.line(format_args!(
        "Saved {}: {}{}, from {before}, with {}",
        output.display(),
        count_moves(best.moves),
        if request.unique {
            " and one solution"
        } else {
            ""
        },
        counted(best.changes.len(), "change"),
    ))?;
    for change in &best.changes {
        console.line(format_args!("  {change}"))?;
    }
    console.line(super::solvable::HOW_SQUARES_COUNT)?;
    Ok(Exit::Answered)
}

/// What the request asks of a board, in words that follow "a board with".
fn aim(request: &HarderRequest) -> String {
    match (request.moves.map(count_moves), request.unique) {
        (Some(moves), true) => format!("one solution of {moves}"),
        (Some(moves), false) => format!("an optimum of {moves}"),
        (None, true) => "one solution, and no shorter an optimum,".to_owned(),
        (None, false) => "a higher one".to_owned(),
    }
}
