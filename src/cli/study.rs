//! `compare` and `audit`.

use std::path::Path;
use std::time::Duration;

use super::arguments::{Audit, Compare};
use super::console::{Console, Ending, Exit, Failure};
use super::overwrite::Overwrite;
use crate::check::audit;
use crate::format::{self, Format, Source, text};
use crate::picture::chart;
use crate::picture::fonts;
use crate::print::paper::Paper;
use crate::print::report;
use crate::puzzle::RunError;
use crate::study::compare::{self, Plan, Study, Writing};
use crate::study::nearer::{self, Nearer, TooDeep};
use crate::study::updates::Update;
use crate::study::{export, summary};
use crate::system::{files, table};

use crate::study::export::Style;
use crate::system::typed_paths::expand_wildcards;
use crate::system::words::one_line;

pub(super) fn compare(flags: Compare, console: &Console) -> Ending {
    flags
        .plot
        .iter()
        .chain(&flags.output)
        .try_for_each(|path| flags.overwrite.check(path))?;
    if let Some(path) = flags
        .output
        .as_ref()
        .filter(|path| files::extension(path) == "md")
    {
        let pictures = (1..100).map(|number| {
            path.with_file_name(format!("{}{number}.png", report::picture_prefix(path)))
        });
        { pictures }.try_for_each(|path| flags.overwrite.check(&path))?;
    }
    let writing = writing(&flags)?;
    let sources = Source::gather(&expand_wildcards(&flags.paths), &console.control);
    if sources.is_empty() {
        return Err(Failure::BadInput(format!(
            "{}: there are no puzzle files in this folder",
            flags.paths[0].display()
        )));
    }
    let plan = Plan {
        algorithms: flags.algorithms,
        heuristics: flags.heuristics,
        limits: flags.run.limits(Some(compare::DEFAULT_TIME_LIMIT)),
        weight: flags.run.weight.unwrap_or_default(),
        filter: flags.only.unwrap_or_default(),
        must_turn: console.must_turn,
        maps: console.maps.clone(),
        has_own_limits: flags.run.has_limit(),
    };
    let sources = compare::select(sources, &plan.filter);
    if sources.is_empty() {
        return Err(Failure::BadInput(format!(
            "no file's name matches {:?}",
            plan.filter
        )));
    }
    // CSV can be printed a line at a time. The other formats need every run, so until the end each
    // run is only noted on standard error.
    let streams = flags.format == Style::Csv;
    let mut printed = if streams {
        console.print(&table::csv_heading(&export::RUN_COLUMNS))
    } else {
        Ok(())
    };
    let mut runs = Vec::new();
    let mut exit = Exit::Answered;
    let (sender, updates) = std::sync::mpsc::channel();
    let control = &console.control;
    std::thread::scope(|scope| {
        scope.spawn(|| {
            plan.run(&sources, &[], control, move |update| {
                drop(sender.send(update))
            })
        });
        for update in updates {
            match update {
                Update::Following { label, done } => {
                    console
                        .bar
                        .set_prefix(format!("{:.0}%, {}: ", 100.0 * done, one_line(&label)))
                }
                Update::Progress(progress) => console.observer()(&progress),
                Update::Finished(run) => {
                    if let Err(error) = &run.result {
                        console.error(format_args!("{}: {error}", one_line(&run.file)));
                        exit = Exit::BadInput;
                    } else if !streams {
                        console.remark(run.in_words());
                    }
                    if streams && printed.is_ok() {
                        printed = console.print(&table::csv_line(export::run_cells(&run)));
                    }
                    runs.push(*run);
                }
            }
        }
    });
    // Neither result may be lost because the other could not be written.
    let plotted = flags.plot.map_or(Ok(()), |path| {
        flags
            .overwrite
            .save_picture(&path, chart::page(&summary::charts(&runs)[0]))
    });
    let study = Study {
        plan,
        paths: flags.paths,
        runs,
        writing,
    };
    let saved = flags.output.map_or(Ok(()), |path| {
        save(&study, &path, flags.paper, flags.overwrite, console)
    });
    printed?;
    if !streams {
        console.print(&export::render(&study.runs, flags.format))?;
    }
    if flags.format == Style::Table
        && let Some(deep) = TooDeep::among(&study.runs)
    {
        let limits = study
            .plan
            .limits
            .with_time(Duration::from_secs(nearer::SECONDS));
        if let Some(nearer) = Nearer::of(&deep.puzzle, &deep.heuristics, limits, control) {
            console.line(format_args!(
                "\n{}. {}",
                one_line(&deep.file),
                nearer_table(&nearer)
            ))?;
        }
    }
    plotted?;
    saved?;
    Ok(exit)
}

/// The title, the name and the notes for the report. They are read before any run is made.
fn writing(flags: &Compare) -> Result<Writing, Failure> {
    let mut writing = Writing {
        title: flags.title.clone().unwrap_or_default(),
        author: flags.author.clone().unwrap_or_default(),
        notes: String::new(),
    };
    let output = flags.output.clone().unwrap_or_default();
    if let Some(path) = &flags.notes {
        if files::is_same_file(path, &output) {
            let why = "the report would replace its own notes: give --output another name";
            return Err(format::Error::new(why).in_file(path).into());
        }
        let notes = text::read_bytes(path).and_then(|bytes| text::decode(&bytes));
        writing.notes = notes.map_err(|error| error.in_file(path))?;
    }
    if writing != Writing::default() && !["pdf", "md"].contains(&&*files::extension(&output)) {
        let why = "--title, --author and --notes are for a report, which ends in .pdf or .md";
        return Err(format::Error::new(why).in_file(&output).into());
    }
    if files::extension(&output) == "pdf" {
        let text = [&*writing.title, &writing.author, &writing.notes].join(" ");
        fonts::check_letters(&text).map_err(|why| format::Error::new(why).in_file(&output))?;
    }
    Ok(writing)
}

fn nearer_table(nearer: &Nearer) -> String {
    let headings = nearer.headings();
    let headings: Vec<&str> = headings.iter().map(String::as_str).collect();
    format!(
        "{}\n{}",
        nearer.explanation(),
        table::aligned(&headings, &nearer.cells())
    )
}

/// Saves the runs or the report, as the extension asks.
fn save(
    study: &Study,
    path: &Path,
    paper: Paper,
    overwrite: Overwrite,
    console: &Console,
) -> Result<(), format::Error> {
    let runs = |text: String| vec![(path.to_owned(), text.into_bytes())];
    let files = match files::extension(path).as_str() {
        "csv" => runs(table::for_spreadsheet(&export::render(
            &study.runs,
            Style::Csv,
        ))),
        "json" => runs(export::render(&study.runs, Style::Json)),
        _ => report::files(study, path, paper, &console.control)?,
    };
    files
        .iter()
        .try_for_each(|(path, bytes)| overwrite.save(path, bytes))?;
    console.remark(format_args!("Saved {}.", path.display()));
    Ok(())
}

pub(super) fn audit(flags: &Audit, console: &Console) -> Ending {
    flags
        .plot
        .iter()
        .try_for_each(|path| flags.overwrite.check(path))?;
    let limits = flags.limits.or_time(Some(audit::DEFAULT_TIME_LIMIT));
    let control = &console.timed(limits);
    let puzzle = console.load(&Source::of(&flags.file), control)?;
    console.bar.set_message("Auditing");
    console.bar.enable_steady_tick(Duration::from_millis(100));
    let limits = limits.with_time(control.time_left());
    let audit = match audit::audit(&puzzle, &flags.heuristic, limits, &console.control) {
        Ok(audit) => audit,
        Err(RunError::Halted(halt)) => return Err(halt.into()),
        Err(error) => return Err(error.into()),
    };
    if flags.json {
        console.line(audit.json(&puzzle))?;
    } else {
        console.line(audit.headline())?;
        audit
            .faults()
            .try_for_each(|fault| console.line(fault.in_words()))?;
        console.line(audit.coverage())?;
        if !audit.trials.is_empty() {
            let trials = table::aligned(&audit::Audit::TRIAL_COLUMNS, &audit.trial_cells());
            console.line(format_args!("\n{trials}"))?;
        }
        if let Some(nearer) = &audit.nearer {
            console.line(format_args!("\n{}", nearer_table(nearer)))?;
        }
        if let Some(fault) = audit.counterexample() {
            let text = format::write(&fault.puzzle(&puzzle), Format::Ron)?;
            console.print(&format!("\n{text}"))?;
        }
    }
    if let Some(path) = &flags.plot {
        flags
            .overwrite
            .save_picture(path, chart::page(&audit.chart()))?;
    }
    Ok(match audit.counterexample() {
        Some(_) => Exit::FaultFound,
        None if audit.has_checked_enough() => Exit::Answered,
        None => Exit::LimitReached,
    })
}
