//! `compare`, `verify` and `audit`.

use std::path::Path;
use std::time::Duration;

use super::arguments::{Audit, Compare, LimitFlags};
use super::console::{Console, Ending, Exit, Failure};
use crate::format::{self, Format, Source};
use crate::puzzle::RunError;
use crate::study::analysis::Optimum;
use crate::study::compare::{self, Plan, Update};
use crate::study::{audit, export, notation, verify};

pub(super) fn compare(flags: Compare, console: &Console) -> Ending {
    let sources = Source::gather(&flags.paths, &console.control);
    if sources.is_empty() {
        return Err(Failure(format!(
            "{}: there are no puzzle files in this folder",
            flags.paths[0].display()
        )));
    }
    let plan = Plan::new(
        flags.algorithms,
        flags.heuristics,
        flags.limits.or_time(Some(compare::DEFAULT_TIME_LIMIT)),
    );
    let (sender, finished) = crossbeam_channel::unbounded();
    let bar = console.bar.clone();
    let observer = console.observer();
    plan.run(&sources, &console.control, move |update| match update {
        Update::Starting { label, done } => {
            bar.set_prefix(format!("{:.0}%, {label}: ", 100.0 * done))
        }
        Update::Progress(progress) => observer(&progress),
        Update::Finished(.., run) => drop(sender.send(*run)),
    });
    let runs: Vec<_> = finished.try_iter().collect();
    let mut exit = Exit::Answered;
    for run in &runs {
        if let Err(error) = &run.result {
            console.error(format_args!("{}: {error}", run.file));
            exit = Exit::BadInput;
        }
    }
    // Neither result may be lost because the other could not be written.
    let plotted = flags.plot.map_or(Ok(()), |path| {
        format::save(&path, compare::chart(&runs).svg().as_bytes())
    });
    console.print(&export::render(&runs, flags.format))?;
    plotted?;
    Ok(exit)
}

pub(super) fn verify(file: &Path, moves: &str, limits: &LimitFlags, console: &Console) -> Ending {
    let puzzle = Source::of(file).load()?;
    let text = if moves == "-" {
        console.read()?
    } else {
        moves.to_owned()
    };
    let verdict = verify::Verdict::of(&puzzle, notation::parse(&text, puzzle.kind())?);
    console.line(verdict.sentences(&puzzle).join("\n"))?;
    let optimum = match Optimum::of(
        &puzzle,
        limits.or_time(Some(verify::DEFAULT_TIME_LIMIT)),
        &console.control,
    ) {
        Ok(optimum) => optimum,
        Err(halt) => return console.halted(halt),
    };
    console.line(verdict.against(&optimum))?;
    Ok(match optimum {
        _ if !verdict.solves => Exit::FaultFound,
        Optimum::Known(_) => Exit::Answered,
        Optimum::AtLeast { .. } => Exit::LimitReached,
    })
}

pub(super) fn audit(flags: &Audit, console: &Console) -> Ending {
    let puzzle = Source::of(&flags.file).load()?;
    console.bar.set_message("Auditing");
    console.bar.enable_steady_tick(Duration::from_millis(100));
    let limits = flags.limits.or_time(None);
    let audit = match audit::audit(&puzzle, &flags.heuristic, limits, &console.control) {
        Ok(audit) => audit,
        Err(RunError::Halted(halt)) => return console.halted(halt),
        Err(error) => return Err(error.into()),
    };
    if flags.json {
        console.line(audit.json(&puzzle))?;
    } else {
        console.line(audit.headline())?;
        audit
            .faults()
            .try_for_each(|fault| console.line(fault.in_words()))?;
        console.line(format_args!(
            "{}\n\n{}",
            audit.coverage(),
            export::aligned(&audit::Audit::TRIAL_COLUMNS, &audit.trial_cells())
        ))?;
        if let Some(fault) = audit.counterexample() {
            let text = format::write(&fault.puzzle(&puzzle), Format::Ron)?;
            console.print(&format!("\n{text}"))?;
        }
    }
    if let Some(path) = &flags.plot {
        format::save(path, audit.chart().svg().as_bytes())?;
    }
    let fault = audit.counterexample();
    Ok(fault.map_or(Exit::Answered, |_| Exit::FaultFound))
}
