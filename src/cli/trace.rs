//! `trace`: the steps that the window shows, as JSON.

use super::arguments::Trace;
use super::console::{Console, Ending, Exit};
use super::solve::request;

use crate::picture::export::Drawing;
use crate::picture::tree;
use crate::puzzle::trace::Happening;
use crate::puzzle::{Puzzle, Request, RunError};
use crate::study::story::{MAX_EXPANSIONS, Story};
use crate::system::words::with_commas;

pub(super) fn trace(flags: &Trace, console: &Console) -> Ending {
    let puzzle = console.load(&flags.file)?;
    let request = request(
        flags.algorithm,
        flags.heuristic.clone(),
        &flags.run,
        console,
    );
    let wanted = flags.steps.map(usize::from);
    let mut story = match record(&puzzle, &request, wanted, console) {
        Ok(story) => story,
        Err(RunError::Halted(halt)) => return console.halted(halt),
        Err(RunError::Impossible(proof)) => {
            console.remark(format_args!("There is nothing to search. {proof}"));
            return Ok(Exit::Answered);
        }
        Err(error) => return Err(error.into()),
    };
    let count = story.trace.steps.len().min(wanted.unwrap_or(usize::MAX));
    for number in (0..count).take_while(|_| console.wants_more()) {
        console.line(serde_json::to_string(&story.json(number))?)?;
    }
    if let Some(path) = &flags.tree {
        story.seek(count);
        Drawing::Sheet(tree::sheet(
            &story,
            count.checked_sub(1),
            flags.algorithm.title(),
        ))
        .save(path)?;
    }
    if story.trace.end.is_some() || wanted == Some(count) {
        return Ok(Exit::Answered);
    }
    let expanded = with_commas(expansions(&story));
    console.remark(format_args!(
        "The search goes on past these {expanded} expansions: raise --steps, or any limit that you set, to see more."
    ));
    Ok(Exit::LimitReached)
}

fn expansions(story: &Story) -> u64 {
    let happenings = story.trace.steps.iter().map(|step| step.happening);
    happenings
        .filter(|happening| matches!(happening, Happening::Expand { .. }))
        .count() as u64
}

/// Records as much as the window does, and then ever more until there are `steps` steps or a limit is reached.
fn record(
    puzzle: &Puzzle,
    request: &Request,
    steps: Option<usize>,
    console: &Console,
) -> Result<Story, RunError> {
    let allowed = request.limits.expansions.unwrap_or(u64::MAX);
    let mut limit = steps.map_or(
        request.limits.expansions.unwrap_or(MAX_EXPANSIONS),
        |steps| MAX_EXPANSIONS.min(steps as u64),
    );
    loop {
        let story = Story::record(puzzle, request, limit.min(allowed), &console.control)?;
        let is_short = steps.is_some_and(|steps| story.trace.steps.len() < steps);
        if !is_short || story.trace.end.is_some() || expansions(&story) < limit {
            return Ok(story);
        }
        limit *= 4;
    }
}
