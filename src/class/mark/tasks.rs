//! The puzzles that were set, and which of them a file is named for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::class::roster::Student;
use crate::class::set::record::Record;
use crate::format::{Error, Naming, Source};
use crate::puzzle::Puzzle;
use crate::search::Control;
use crate::system::names;

pub(crate) struct Task {
    /// The name of its file, without the extension.
    pub(crate) name: String,
    pub(crate) puzzle: Puzzle,
    pub(super) naming: Naming,
    /// Whose it is, if each student has their own.
    pub(super) owner: Student,
}

pub(super) fn stem(path: &str) -> String {
    PathBuf::from(path)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// The puzzles that a set's record names, or else all those in a file or a folder.
pub(super) fn load(
    set: &Path,
    record: Option<&Record>,
    hand_ins: &Path,
    must_turn: Option<bool>,
    control: &Control,
) -> Result<Vec<Task>, Error> {
    let task = |source: Source, must_turn, owner: Option<Student>| {
        let puzzle = source.load()?.with_must_turn(must_turn);
        let name = stem(source.label().trim_start_matches("builtin:"));
        let owner = owner.unwrap_or_else(|| {
            Student::new(
                if puzzle.name().is_empty() {
                    &name
                } else {
                    puzzle.name()
                }
                .to_owned(),
                None,
            )
        });
        Ok(Task {
            naming: source.naming(),
            name,
            puzzle,
            owner,
        })
    };
    let is_answer = |source: &Source| matches!(source, Source::File(path) if path.starts_with(hand_ins) && !set.starts_with(hand_ins));
    let tasks: Vec<Task> = match record {
        Some(record) => record
            .puzzles
            .iter()
            .map(|own| {
                task(
                    Source::File(set.join(&own.file)),
                    must_turn.or(Some(own.must_turn)),
                    Some(own.student()),
                )
            })
            .collect::<Result<_, Error>>(),
        None => Source::gather(&[set.to_owned()], control)
            .into_iter()
            .filter(|source| !is_answer(source))
            .map(|source| task(source, must_turn, None))
            .collect(),
    }?;
    if tasks.is_empty() {
        Err(Error::new("there are no puzzle files in this folder").in_file(set))
    } else {
        Ok(tasks)
    }
}

/// Finds puzzles by name, in time that does not grow with their number.
pub(super) struct TaskIndex {
    by_words: HashMap<Vec<String>, Vec<usize>>,
    /// The puzzles whose names end in each number.
    by_number: HashMap<String, Vec<usize>>,
}

fn is_number(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit())
}

impl TaskIndex {
    pub(super) fn of(tasks: &[Task]) -> Self {
        let words = || tasks.iter().map(|task| names::parts(&task.name)).zip(0..);
        Self {
            by_words: words().into_group_map(),
            by_number: words()
                .filter_map(|(mut words, task)| {
                    Some((words.pop().filter(|word| is_number(word))?, task))
                })
                .into_group_map(),
        }
    }

    /// The puzzle whose name is the longest part of `name`, and the other words of `name`.
    pub(super) fn within(&self, name: &str) -> Option<(usize, Vec<String>)> {
        let words = names::parts(name);
        let mut spans = (1..=words.len().min(12))
            .rev()
            .flat_map(|length| (0..=words.len() - length).map(move |start| start..start + length));
        let (tasks, span) =
            spans.find_map(|span| Some((self.by_words.get(&words[span.clone()])?, span)))?;
        let rest = [&words[..span.start], &words[span.end..]].concat();
        let names_another = words.len() <= 24
            && !rest.iter().all(|word| is_number(word))
            && self
                .within(&rest.join(" "))
                .is_some_and(|(other, _)| !tasks.contains(&other));
        Some((
            *tasks.iter().exactly_one().ok().filter(|_| !names_another)?,
            rest,
        ))
    }

    /// The puzzle that a file is named for, in full or by its number alone. If it `may_be_renamed`, it may end in "-1".
    pub(super) fn named(&self, name: &str, may_be_renamed: bool) -> Option<usize> {
        let by_number = |name: &str| {
            self.by_number
                .get(
                    &names::parts(name)
                        .into_iter()
                        .filter(|word| is_number(word))
                        .exactly_one()
                        .ok()?,
                )?
                .iter()
                .copied()
                .exactly_one()
                .ok()
        };
        // A browser adds " (1)" to a name that is taken.
        let copy = name
            .strip_suffix(')')
            .and_then(|name| name.rsplit_once('('))
            .or(name.rsplit_once('-').filter(|_| may_be_renamed));
        let original = copy
            .filter(|(_, count)| count.parse::<u8>().is_ok())
            .map(|(original, _)| original);
        self.within(name)
            .map(|(task, _)| task)
            .or_else(|| by_number(original?))
            .or_else(|| by_number(name))
    }
}
