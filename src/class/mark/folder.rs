//! Works out whose answer to which puzzle each file is, in a folder as a course site's download lays it out.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use crate::format::{Error, natural_order};
use crate::system::{files, names};

/// What is handed in beside an answer: programs, reports, and copies of the puzzles.
const NOT_ANSWERS: &str =
    "py pyc java class jar c cc cpp h hpp rs js ts go rb cs m sh bat exe o ipynb mb ron rhai";

/// What Moodle, Blackboard and Canvas add to a student's name. The groups are that name, and the file's own.
static DECORATIONS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        r"^(.+?)_\d+_assignsubmission_[a-z]+_?(.*)$",
        r"^.*_([^_]+)_attempt_[\d-]+_?(.*)$",
        r"^([^_]+)_(?:LATE_|late_)?\d{3,}_\d{3,}_(.*)$",
    ]
    .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
});

/// One student's files for each puzzle that is theirs to solve, the likeliest first.
pub(super) struct Student {
    pub(super) name: String,
    pub(super) answers: BTreeMap<usize, Vec<PathBuf>>,
}

/// The names by which a puzzle is known: that of its file, and its own.
pub(super) struct PuzzleNames {
    pub(super) stem: String,
    pub(super) title: String,
}

/// The student's name, and what is left of the file's own.
fn undecorated(name: &str) -> Option<(String, String)> {
    let found = DECORATIONS
        .iter()
        .find_map(|pattern| pattern.captures(name))?;
    Some((found[1].to_owned(), found[2].to_owned()))
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Finds puzzles by name, in time that does not grow with their number.
struct Index {
    by_parts: HashMap<Vec<String>, usize>,
    /// The puzzles whose names end in each number.
    by_number: HashMap<String, Vec<usize>>,
    /// By a person's name without its spaces, with the family name first or last.
    by_person: HashMap<String, usize>,
}

impl Index {
    fn of(puzzles: &[PuzzleNames]) -> Self {
        let mut index = Self {
            by_parts: HashMap::new(),
            by_number: HashMap::new(),
            by_person: HashMap::new(),
        };
        for (number, puzzle) in puzzles.iter().enumerate() {
            let parts = names::parts(&puzzle.stem);
            if let Some(last) = parts
                .last()
                .filter(|last| last.starts_with(|first: char| first.is_ascii_digit()))
            {
                index
                    .by_number
                    .entry(last.clone())
                    .or_default()
                    .push(number);
            }
            for mut parts in [names::parts(&puzzle.title), parts.clone()] {
                for _ in 0..parts.len() {
                    parts.rotate_left(1);
                    index.by_person.entry(parts.concat()).or_insert(number);
                }
            }
            index.by_parts.insert(parts, number);
        }
        for (number, puzzle) in puzzles.iter().enumerate() {
            index
                .by_person
                .insert(names::parts(&puzzle.stem).concat(), number);
        }
        index
    }

    /// The puzzle whose name is the longest part of `name`, and the rest of `name`.
    fn within(&self, name: &str) -> Option<(usize, Vec<String>)> {
        let parts = names::parts(name);
        let spans = (1..=parts.len())
            .rev()
            .flat_map(|length| (0..=parts.len() - length).map(move |start| start..start + length));
        { spans }.find_map(|span| {
            Some((
                *self.by_parts.get(&parts[span.clone()])?,
                [&parts[..span.start], &parts[span.end..]].concat(),
            ))
        })
    }

    /// The puzzle that a file is named for, in full or by its number alone, and how much else the name has.
    fn named(&self, name: &str) -> Option<(usize, usize)> {
        let by_number = || {
            let number = names::parts(name)
                .into_iter()
                .filter(|part| part.starts_with(|first: char| first.is_ascii_digit()))
                .exactly_one()
                .ok()?;
            Some((
                *self.by_number.get(&number)?.iter().exactly_one().ok()?,
                100,
            ))
        };
        self.within(name)
            .map(|(puzzle, rest)| (puzzle, rest.len()))
            .or_else(by_number)
    }

    fn of_person(&self, name: &str) -> Option<usize> {
        self.by_person.get(&names::parts(name).concat()).copied()
    }
}

/// Each student's files, with the name that each should be matched by. Links are not followed.
fn files_by_student(
    folder: &Path,
    index: &Index,
    is_one_puzzle: bool,
) -> Result<HashMap<String, Vec<(String, PathBuf)>>, Error> {
    let is_shown = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') && name != "__MACOSX"
    };
    std::fs::read_dir(folder)
        .map_err(|error| Error::io("it cannot be listed", &error).in_file(folder))?;
    let mut students: HashMap<String, Vec<_>> = HashMap::new();
    for entry in walkdir::WalkDir::new(folder)
        .min_depth(1)
        .into_iter()
        .filter_entry(is_shown)
        .flatten()
    {
        let path = entry.path();
        let is_answer = entry.file_type().is_file()
            && !NOT_ANSWERS
                .split(' ')
                .contains(&files::extension(path).as_str());
        let top = path
            .strip_prefix(folder)
            .ok()
            .and_then(|inside| inside.iter().next())
            .unwrap_or_default()
            .to_string_lossy();
        let (student, name) = match (
            entry.depth() == 1 && !entry.file_type().is_dir(),
            stem(path),
        ) {
            (false, stem) => (
                undecorated(&top).map_or(top.to_string(), |(student, _)| student),
                stem,
            ),
            (true, stem) => match (undecorated(&stem), index.within(&stem)) {
                (Some(decorated), _) => decorated,
                (_, Some((_, rest)))
                    if !rest.is_empty() && (is_one_puzzle || index.of_person(&stem).is_none()) =>
                {
                    (rest.join(" "), stem)
                }
                _ => (stem, String::new()),
            },
        };
        students
            .entry(student)
            .or_default()
            .extend(is_answer.then(|| (name, path.to_owned())));
    }
    Ok(students)
}

/// The students in natural order, and whether each has a puzzle of their own.
pub(super) fn students(
    folder: &Path,
    puzzles: &[PuzzleNames],
) -> Result<(Vec<Student>, bool), Error> {
    let index = Index::of(puzzles);
    let handed_in = files_by_student(folder, &index, puzzles.len() == 1)?;
    let with_own = handed_in
        .keys()
        .filter(|student| index.of_person(student).is_some())
        .count();
    let is_personal = puzzles.len() > 1 && with_own > 0 && 2 * with_own >= handed_in.len();

    let mut students: HashMap<String, Student> = HashMap::new();
    let title = |puzzle: usize| {
        Some(&puzzles[puzzle].title)
            .filter(|title| !title.is_empty())
            .unwrap_or(&puzzles[puzzle].stem)
            .clone()
    };
    let new = |name: &String, set: std::ops::Range<usize>| Student {
        name: name.clone(),
        answers: set.map(|puzzle| (puzzle, Vec::new())).collect(),
    };
    if is_personal {
        students.extend(
            (0..puzzles.len())
                .map(|puzzle| (title(puzzle), new(&title(puzzle), puzzle..puzzle + 1))),
        );
    }
    for (name, files) in handed_in.into_iter().sorted() {
        let own = if is_personal {
            index.of_person(&name)
        } else {
            (puzzles.len() == 1).then_some(0)
        };
        let name = own.filter(|_| is_personal).map_or(name, title);
        let student = students
            .entry(name.clone())
            .or_insert_with(|| new(&name, if is_personal { 0..0 } else { 0..puzzles.len() }));
        let matched = files.into_iter().filter_map(|(name, path)| {
            let named = index
                .named(&name)
                .filter(|(puzzle, _)| own.is_none_or(|own| own == *puzzle));
            let is_text = matches!(files::extension(&path).as_str(), "txt" | "out" | "log" | "");
            let (puzzle, rest) = named.or(own.map(|own| {
                (
                    own,
                    200 + usize::from(name.to_lowercase().contains("readme")),
                )
            }))?;
            Some(((!is_text, rest), puzzle, path))
        });
        for (_, puzzle, path) in matched.sorted() {
            student
                .answers
                .get_mut(&puzzle)
                .into_iter()
                .for_each(|files| files.push(path.clone()));
        }
    }
    Ok((
        students
            .into_values()
            .sorted_by(|a, b| natural_order(&a.name, &b.name))
            .collect(),
        is_personal,
    ))
}
