//! Solves each puzzle once, and judges every student's answers under one reading for each student.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::folder::{self, PuzzleNames};
use crate::check::answer::{Answer, CheckedAnswer, ReferenceRun, best_convention};
use crate::class::set::key::Key;
use crate::format::Naming;
use crate::format::{Error, Source, text};
use crate::puzzle::Puzzle;
use crate::search::{Control, Halt, Limits};
use crate::study::analysis::Optimum;
use crate::system::files;
use crate::system::memory::MIB;

/// A larger file is not read. The longest real answers take about 1 MiB.
const MAX_ANSWER_BYTES: usize = 4 * MIB;

#[derive(Debug, thiserror::Error)]
pub(crate) enum MarkError {
    #[error(transparent)]
    File(#[from] Error),
    #[error(transparent)]
    Halted(#[from] Halt),
}

/// A puzzle that was set.
#[derive(Debug)]
pub(crate) struct Task {
    pub(crate) name: String,
    pub(crate) source: Source,
    pub(crate) puzzle: Puzzle,
    naming: Naming,
    optimum: Optimum,
}

#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) student: String,
    /// The number of each puzzle that was theirs to solve, and the verdict. With a puzzle each, one who has none has none.
    pub(crate) marks: Vec<(usize, CheckedAnswer)>,
}

#[derive(Debug)]
pub(crate) struct Marks {
    pub(crate) tasks: Vec<Task>,
    pub(crate) rows: Vec<Row>,
    /// Whether each student has a puzzle of their own.
    pub(crate) is_personal: bool,
}

fn read(path: &Path, task: &Task) -> Answer {
    let text = match std::fs::metadata(path) {
        Ok(facts) if facts.len() > MAX_ANSWER_BYTES as u64 => {
            Err(format!("it is larger than {} MiB", MAX_ANSWER_BYTES / MIB))
        }
        _ => text::read_bytes(path)
            .and_then(|bytes| text::decode(&bytes))
            .map_err(|error| match error.line() {
                Some(_) => "it is not plain text".to_owned(),
                None => error.without_file(),
            }),
    };
    match text {
        Ok(text) if text.trim().is_empty() => Answer::unreadable("it is empty".to_owned()),
        Ok(text) => Answer::read(&text, &task.puzzle, task.naming),
        Err(why) => Answer::unreadable(why),
    }
}

/// Marks the answers to the puzzles in a file or a folder. `limits` are for each puzzle, and `progress` hears
/// what is being worked on.
pub(crate) fn mark(
    puzzles: &Path,
    answers: &Path,
    must_turn: Option<bool>,
    limits: Limits,
    control: &Control,
    progress: impl Fn(String),
) -> Result<Marks, MarkError> {
    let is_answer = |source: &Source| matches!(source, Source::File(path) if path.starts_with(answers) && !puzzles.starts_with(answers));
    // A set whose key does not speak of that rule was made without it.
    let must_turn = must_turn.or_else(|| {
        Key::read(puzzles)
            .filter(|key| !key.knows_must_turn)
            .map(|_| false)
    });
    let mut loaded = Vec::new();
    for source in Source::gather(&[puzzles.to_owned()], control)
        .into_iter()
        .filter(|source| !is_answer(source))
    {
        let stem = PathBuf::from(source.label().trim_start_matches("builtin:"))
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        loaded.push((stem, source.load()?.with_must_turn(must_turn), source));
    }
    if loaded.is_empty() {
        return Err(Error::new("there are no puzzle files in this folder")
            .in_file(puzzles)
            .into());
    }
    let names: Vec<_> = loaded
        .iter()
        .map(|(stem, puzzle, _)| PuzzleNames {
            stem: stem.clone(),
            title: puzzle.name().to_owned(),
        })
        .collect();
    let (students, is_personal) = folder::students(answers, &names)?;
    let mut tasks = Vec::new();
    for (name, puzzle, source) in loaded {
        progress(format!("Solving {name}"));
        tasks.push(Task {
            optimum: Optimum::of(&puzzle, limits, control)?,
            naming: source.naming(),
            name,
            source,
            puzzle,
        });
    }

    let mut ours = HashMap::new();
    let mut rows = Vec::new();
    for student in students {
        if control.is_cancelled() {
            return Err(Halt::Cancelled.into());
        }
        progress(format!("Marking {}", student.name));
        // Of several files for one puzzle, the first that holds a path counts.
        let best = |(&task, paths): (&usize, &Vec<PathBuf>)| {
            let mut read = paths
                .iter()
                .map(|path| (read(path, &tasks[task]), files::file_name(path)));
            let chosen = read.next().map(|first| {
                if first.0.is_readable() {
                    first
                } else {
                    read.find(|(answer, _)| answer.is_readable())
                        .unwrap_or(first)
                }
            });
            (task, chosen, paths.len())
        };
        let answers: Vec<_> = student.answers.iter().map(best).collect();
        let handed_in = answers
            .iter()
            .filter_map(|(task, chosen, _)| Some((&chosen.as_ref()?.0, &tasks[*task].puzzle)));
        let convention = best_convention(handed_in);
        let mut marks = Vec::new();
        for (number, chosen, files) in answers {
            let Task {
                puzzle, optimum, ..
            } = &tasks[number];
            let judged = |(answer, file): (Answer, String)| {
                let counters = |algorithm| {
                    *ours
                        .entry((number, algorithm))
                        .or_insert_with(|| ReferenceRun::of(puzzle, algorithm, limits, control))
                };
                let mut judgement =
                    CheckedAnswer::of(&answer, convention, puzzle, optimum, counters);
                judgement.sentences.extend(
                    (files > 1)
                        .then(|| format!("Of {files} files for this puzzle, {file} was marked.")),
                );
                judgement
            };
            marks.push((
                number,
                chosen.map_or_else(|| CheckedAnswer::missing(optimum), judged),
            ));
        }
        rows.push(Row {
            student: student.name,
            marks,
        });
    }
    Ok(Marks {
        tasks,
        rows,
        is_personal,
    })
}
