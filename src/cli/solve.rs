//! `solve`, the course's form, `solvable` and `list`.

use std::path::Path;

use super::arguments::{LimitFlags, RunFlags, Solve};
use super::console::{Console, Ending, Exit};
use crate::format::Source;
use crate::puzzle::Algorithm;
use crate::puzzle::Heuristic;
use crate::puzzle::{Move, Puzzle, Report, Request, Status, count_moves};
use crate::study::export::{Cell, aligned};
use crate::study::listing::Listing;
use crate::study::record::Run;
use crate::system::typed_paths::expand_wildcards;
use crate::system::words::one_line;

/// The request that the flags make. It notes any flag that the algorithm has no use for.
pub(super) fn request(
    algorithm: Algorithm,
    heuristic: Option<Heuristic>,
    flags: &RunFlags,
    console: &Console,
) -> Request {
    if heuristic.is_some() && !algorithm.uses_heuristic() {
        console.remark(format_args!(
            "note: {algorithm} takes no heuristic; add --algorithm astar to use it"
        ));
    }
    if flags.weight.is_some() && !algorithm.uses_weight() {
        console.remark(format_args!(
            "note: {algorithm} takes no weight; add --algorithm wastar to use it"
        ));
    }
    let mut request = Request::new(algorithm, heuristic, flags.limits(None));
    request.weight = flags.weight.unwrap_or_default();
    request
}

/// One line of `solve --json`.
#[derive(serde::Serialize)]
struct Line {
    #[serde(flatten)]
    run: Run,
    #[serde(flatten)]
    listing: Option<Listing>,
}

pub(super) fn solve(flags: &Solve, console: &Console) -> Ending {
    let mut request = request(
        flags.algorithm,
        flags.heuristic.clone(),
        &flags.run,
        console,
    );
    request.any = flags.any;
    let mut exit = Exit::Answered;
    let paths = expand_wildcards(&flags.files);
    for (number, path) in paths.iter().enumerate() {
        let file = path.display().to_string();

        let puzzle = console.load(path).map_err(|error| error.without_file());
        let kind = puzzle.as_ref().ok().map(Puzzle::kind);
        let heuristic = kind.and_then(|kind| request.heuristic_for(kind));
        let mut listing = None;
        let result = puzzle.and_then(|puzzle| {
            let report =
                puzzle.solve_watched(&request, console.control.clone(), console.observer());
            let report = report.map_err(|error| error.to_string())?;
            if flags.all {
                let listed = Listing::of(
                    &puzzle,
                    &report,
                    flags.max,
                    request.limits,
                    &console.control,
                );
                listing = Some(listed.map_err(|error| error.to_string())?);
            }
            Ok(report)
        });
        match &result {
            Ok(report)
                if report.status.is_answer()
                    && listing.as_ref().is_none_or(Listing::is_complete) => {}
            Ok(_) => exit = exit.max(Exit::LimitReached),
            Err(error) => {
                console.error(format_args!("{}: {error}", one_line(&file)));
                exit = Exit::BadInput;
            }
        }
        if flags.json {
            let run = Run::new(file, request.algorithm, heuristic, result);
            console.line(serde_json::to_string(&Line { run, listing })?)?;
        } else if let Ok(report) = &result {
            if paths.len() > 1 {
                console.line(format_args!(
                    "{}{}",
                    if number > 0 { "\n" } else { "" },
                    one_line(&file)
                ))?;
            }
            console.print(&course_form(report))?;
            console.print(
                &listing
                    .map(|listing| listing.in_words())
                    .unwrap_or_default(),
            )?;
        }
        if !console.wants_more() {
            break;
        }
    }
    Ok(exit)
}

fn course_form(report: &Report) -> String {
    let counters = report.progress.counters;
    let reason = report.reason.as_deref().unwrap_or_default();
    let result = match report.status {
        Status::Solved => {
            let caveat = if report.optimal {
                String::new()
            } else {
                format!("Note: {reason}\n")
            };
            format!(
                "Path length: {}\nPath:\n{}{caveat}",
                report.moves.len(),
                Move::list(&report.moves)
            )
        }
        Status::Unsolvable => format!("Status: unsolvable\nReason: {reason}\n"),
        status => {
            let best = report.best.as_ref().map_or(String::new(), |best| {
                format!(
                    "Shortest found, not proven optimal: {}\n{}",
                    count_moves(best.len()),
                    Move::list(best)
                )
            });
            format!(
                "Status: {status}\nReason: {reason}\nLower bound: {}\n{best}",
                counters.lower_bound
            )
        }
    };
    format!(
        "States expanded: {}\nMaximum queue size: {}\n{result}",
        counters.expanded, counters.max_queue
    )
}

pub(super) fn solvable(file: &Path, limits: &LimitFlags, console: &Console) -> Ending {
    match console
        .load(file)?
        .disprove(&mut console.monitor(limits.or_time(None)))
    {
        Ok(proof) => console
            .line(if proof.is_none() { "TRUE" } else { "FALSE" })
            .map(|()| Exit::Answered),
        Err(halt) => console.line("UNKNOWN").and_then(|()| console.halted(halt)),
    }
}

pub(super) fn list(console: &Console) -> Ending {
    let mut rows = Vec::new();
    for source in Source::all_bundled() {
        rows.push([source.label(), source.load()?.name].map(Cell::Text).into());
    }
    console.line(aligned(&["File", "Name"], &rows))?;
    Ok(Exit::Answered)
}
