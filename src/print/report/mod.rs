//! The report of a study, in the order that an assignment asks for: the heuristic, the results, the
//! hardest puzzles and the verdict. The author's own text goes among the program's.

mod appendix;
mod hardest;
mod heuristics;
pub(crate) mod notes;
mod numbering;
mod results;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use itertools::Itertools;

use self::notes::{Notes, Section};
use self::numbering::Numbering;
use super::document::{Block, Document};
use super::paper::Paper;
use crate::format::Error;
use crate::picture::export::{self, PictureFormat};
use crate::puzzle::{Algorithm, Heuristic, Kind, Report, Status};
use crate::search::Control;
use crate::study::compare::{Plan, Study};
use crate::study::record::Run;
use crate::study::{names, verdict};
use crate::system::files;
use crate::system::memory::MIB;
use crate::system::words::{all_of, capitalised, counted, with_commas};

/// The command that repeats a study names up to this many paths.
const MOST_PATHS: usize = 3;

/// What the names of a Markdown report's pictures begin with.
pub(crate) fn picture_prefix(report: &Path) -> String {
    format!(
        "{}-figure-",
        report.file_stem().unwrap_or_default().display()
    )
}

pub(crate) fn pdf(study: &Study, paper: Paper, control: &Control) -> Result<Vec<u8>, Error> {
    export::pdf(document(study, control).pages(paper)).map_err(Error::new)
}

/// The files of a report: a PDF, or if `path` ends in `.md`, Markdown with its pictures beside it.
pub(crate) fn files(
    study: &Study,
    path: &Path,
    paper: Paper,
    control: &Control,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
    if files::extension(path) != "md" {
        let bytes = pdf(study, paper, control).map_err(|error| error.in_file(path))?;
        return Ok(vec![(path.to_owned(), bytes)]);
    }
    let failed = |error| Error::new(error).in_file(path);
    let name = |number: usize| format!("{}{number}.png", picture_prefix(path));
    let (text, pictures) = document(study, control).markdown(name);
    let pictures = (1..).zip(pictures).map(|(number, page)| {
        Ok((
            path.with_file_name(name(number)),
            PictureFormat::Png.encode(page).map_err(failed)?,
        ))
    });
    pictures
        .chain([Ok((path.to_owned(), text.into_bytes()))])
        .collect()
}

/// The runs that took place on one kind of puzzle.
struct Part {
    kind: Kind,
    runs: Vec<Run>,
}

impl Part {
    fn all(runs: &[Run]) -> Vec<Self> {
        let kind_of = |run: &Run| run.report().map(|report| report.kind);
        let part = |kind| Self {
            kind,
            runs: runs
                .iter()
                .filter(|run| kind_of(run) == Some(kind))
                .cloned()
                .collect(),
        };
        runs.iter().filter_map(kind_of).unique().map(part).collect()
    }

    /// Such as "40 globes".
    fn in_words(&self) -> String {
        let puzzles = self.runs.iter().unique_by(|run| &run.file).count();
        counted(puzzles, self.kind.info().noun)
    }
}

/// The blocks that `write` gives for each part, under a subheading if there are several parts.
fn by_kind(parts: &[Part], mut write: impl FnMut(&Part) -> Vec<Block>) -> Vec<Block> {
    let mut blocks = Vec::new();
    for part in parts {
        if parts.len() > 1 {
            blocks.push(Block::Subheading(capitalised(format!(
                "{}s",
                part.kind.info().noun
            ))));
        }
        blocks.extend(write(part));
    }
    blocks
}

fn document(study: &Study, control: &Control) -> Document {
    let runs = names::shortened(&study.runs);
    let parts = Part::all(&runs);
    let heuristics = runs.iter().filter_map(|run| run.heuristic.as_ref());
    let heuristics = heuristics.map(ToString::to_string).unique().collect_vec();
    let mut notes = Notes::parse(&study.writing, &heuristics);
    let has_justification = notes.has(Section::Heuristic);
    let mut blocks = title_blocks(study, &parts, &notes);
    blocks.extend(notes.take(None));

    let numbering = &mut Numbering::default();
    let limits = study.plan.limits;
    let mut number = 0;
    for &section in Section::ALL {
        let written = match section {
            Section::Heuristic => parts
                .iter()
                .flat_map(|part| {
                    heuristics::blocks(&part.runs, has_justification, limits, numbering, control)
                })
                .collect(),
            Section::Results => by_kind(&parts, |part| {
                results::blocks(&part.runs, limits, numbering, control)
            }),
            Section::Hardest => by_kind(&parts, |part| hardest::blocks(&part.runs, numbering)),
            Section::Verdict => by_kind(&parts, |part| {
                let paragraphs = verdict::sentences(&part.runs, part.kind);
                paragraphs.into_iter().map(Block::Paragraph).collect()
            }),
            Section::Method => method(study, &runs),
            Section::Appendix => {
                let mut blocks = by_kind(&parts, |part| appendix::tables(&part.runs, numbering));
                blocks.extend(appendix::failures(&runs));
                blocks
            }
        };
        let own = notes.take(Some(section));
        if written.is_empty() && own.is_none() {
            continue;
        }
        number += 1;
        blocks.push(Block::Heading(match section {
            Section::Appendix => format!("{}: every puzzle", section.title()),
            _ => format!("{number}. {}", section.title()),
        }));
        blocks.extend(own);
        blocks.extend(written);
    }
    Document(blocks)
}

/// The title, the author's name, and a statement of who wrote what.
fn title_blocks(study: &Study, parts: &[Part], notes: &Notes) -> Vec<Block> {
    let runs = parts.iter().flat_map(|part| &part.runs);
    let algorithms = all_of(runs.map(|run| run.algorithm.title()).unique());
    let subject = match parts {
        [] => "A study in which no run took place".to_owned(),
        _ => format!(
            "{algorithms} on {}",
            all_of(parts.iter().map(Part::in_words))
        ),
    };
    let author = study.writing.author.split_whitespace().join(" ");
    let program = format!("Puzzlescope {}", env!("CARGO_PKG_VERSION"));
    let credit = if notes.is_empty() {
        format!(
            "The program {program} ran the searches, and wrote all of the text, tables and figures."
        )
    } else {
        format!(
            "The passages with a bar at their left are by {}. The program {program} ran the \
             searches, and wrote all of the other text, tables and figures.",
            if author.is_empty() {
                "the author"
            } else {
                &author
            }
        )
    };
    let mut blocks = vec![Block::Title(notes.title.clone().unwrap_or(subject.clone()))];
    let byline = [
        Some(author).filter(|name| !name.is_empty()),
        notes.title.is_some().then_some(subject),
    ];
    blocks.extend(byline.into_iter().flatten().map(Block::Paragraph));
    blocks.push(Block::Remark(credit));
    let reports = study.runs.iter().filter_map(Run::report);
    let stopped = reports
        .filter(|own| own.status == Status::Cancelled)
        .count();
    if stopped > 0 {
        blocks.push(Block::Paragraph(format!(
            "The study was stopped by hand, which cut {} short. Runs that had not begun are \
             left out.",
            counted(stopped, "run")
        )));
    }
    blocks
}

/// How the counting was done, and the command that repeats the study. It names no folder.
fn method(study: &Study, runs: &[Run]) -> Vec<Block> {
    let limits = study.plan.limits;
    let limits = [
        limits.time.map(|time| format!("{} s", time.as_secs_f64())),
        limits
            .expansions
            .map(|count| format!("{} expansions", with_commas(count))),
        Some(format!(
            "{} MiB of memory",
            with_commas((limits.memory / MIB) as u64)
        )),
    ];
    let varies = |report: &Report| report.algorithm == Algorithm::Fast;
    let exception = if runs.iter().filter_map(Run::report).any(varies) {
        ", except those of Fast, which may depend on its threads and tables"
    } else {
        ""
    };
    let mut words = format!(
        "A state is expanded each time that its successors are generated. The counts of a finished \
         run are the same on every machine{exception}. Each run could take {}.",
        all_of(limits.into_iter().flatten())
    );
    let mut reports = runs.iter().filter_map(Run::report);
    if reports.any(|report| report.progress.forecast().is_some()) {
        words += " An estimate carries the growth of an unfinished run on to the length of its \
                  puzzle's optimal solution.";
        if !study.plan.has_own_limits {
            words += " A run was ended early if its estimate put it out of reach.";
        }
    }
    let short = |path: &PathBuf| match path.to_string_lossy() {
        bundled if bundled.starts_with("builtin:") => path.clone(),
        _ => path.file_name().map_or(".".into(), PathBuf::from),
    };
    let paths = match study.paths.len() {
        0 => vec!["builtin:".into()],
        1..=MOST_PATHS => study.paths.iter().map(short).collect(),
        _ => vec!["PUZZLES".into()],
    };
    words += if study.paths.len() > MOST_PATHS {
        " This command repeats the study, with the files of the appendix in place of PUZZLES:"
    } else {
        " This command repeats the study:"
    };
    let renamed = |heuristic: &Heuristic| {
        let used = study
            .runs
            .iter()
            .position(|run| run.heuristic.as_ref() == Some(heuristic))?;
        runs[used].heuristic.clone()
    };
    let plan = Plan {
        heuristics: study.plan.heuristics.iter().filter_map(renamed).collect(),
        ..study.plan.clone()
    };
    vec![Block::Paragraph(words), Block::Code(plan.command(&paths))]
}
