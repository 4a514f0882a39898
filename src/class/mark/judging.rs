//! Judges each student's files. One reading of the student's words must serve all their answers.

use std::collections::HashMap;

use itertools::Itertools;
use typed_index_collections::TiVec;
use xxhash_rust::xxh3::xxh3_64;

use super::decisions::{AnswerKey, Decisions};
use super::entrants::{AnswerFiles, Entrant};
use super::marks::{Mark, Row};
use super::matching::Fate;
use super::puzzles::{SetPuzzle, SetPuzzles, stem};
use crate::check::answer::{Answer, Convention, best_convention};
use crate::check::exercise::{CheckedSearch, names_an_algorithm};
use crate::check::reference::ReferenceRun;
use crate::check::verdict::{CheckedAnswer, Verdict};
use crate::class::hand_ins::download::Download;
use crate::class::hand_ins::origin::Origins;
use crate::class::ids::{FileId, PuzzleId};
use crate::puzzle::Algorithm;
use crate::search::conventions::Strategy;
use crate::search::{Control, Halt, Limits};
use crate::study::analysis::Optimum;

/// So much of an answer is kept, to be shown.
const SHOWN_BYTES: usize = 4000;

pub(super) fn shown(text: &str) -> String {
    text[..text.floor_char_boundary(SHOWN_BYTES)].to_owned()
}

pub(super) struct Judge<'a> {
    pub(super) download: &'a mut Download,
    pub(super) origins: &'a Origins,
    pub(super) fates: &'a mut TiVec<FileId, Fate>,
    pub(super) puzzles: &'a SetPuzzles,
    pub(super) is_personal: bool,
    pub(super) optima: TiVec<PuzzleId, Optimum>,
    pub(super) decisions: &'a Decisions,
    /// The runs of our own algorithms that have been needed, to compare claimed counters with.
    pub(super) references: HashMap<(PuzzleId, Algorithm), Option<ReferenceRun>>,
    /// The algorithms whose orders and paths are asked for. If there are none, an optimal path is.
    pub(super) algorithms: &'a [Strategy],
    pub(super) limits: Limits,
    pub(super) control: &'a Control,
}

struct ReadFile {
    file: FileId,
    /// Empty if the file is not plain text.
    text: String,
    answer: Answer,
}

/// The files that count for one puzzle, as they were read.
struct Attempt {
    puzzle: PuzzleId,
    files: Vec<ReadFile>,
}

impl Judge<'_> {
    /// Marks one student. `reading` limits the time for reading the files.
    pub(super) fn row(&mut self, entrant: Entrant, reading: &Control) -> Result<Row, Halt> {
        let mut attempts = Vec::new();
        for answer in entrant.answers {
            attempts.push(self.read(answer, reading)?);
        }
        let puzzles = self.puzzles;
        let convention = best_convention(attempts.iter().flat_map(|attempt| {
            let puzzle = &puzzles[attempt.puzzle].puzzle;
            attempt.files.iter().map(move |read| (&read.answer, puzzle))
        }));
        let mut marks = Vec::new();
        for attempt in &attempts {
            let checked = self.judge(attempt, convention, entrant.doubt);
            marks.push(self.mark(entrant.student.label(), attempt, checked));
        }
        Ok(Row {
            student: entrant.student,
            marks,
        })
    }

    /// Reads the files for one puzzle. If any holds a path, a README and the texts that hold none
    /// are no answers.
    fn read(&mut self, answer: AnswerFiles, reading: &Control) -> Result<Attempt, Halt> {
        let AnswerFiles { puzzle, files: ids } = answer;
        let mut files = Vec::new();
        for file in ids {
            reading.check()?;
            files.push(self.read_file(file, puzzle));
        }
        let is_readme = |read: &ReadFile| {
            let name = self.origins[read.file].own_path.last();
            name.is_some_and(|name| name.to_lowercase().starts_with("readme"))
        };
        let is_exercise = !self.algorithms.is_empty();
        let has_path = |read: &ReadFile| {
            read.answer.is_readable()
                || is_exercise && (names_an_algorithm(&read.text) || !read.answer.order.is_empty())
        };
        if files.iter().any(has_path) {
            let has_other_answer = files.iter().any(|read| has_path(read) && !is_readme(read));
            let is_no_answer = |read: &mut ReadFile| {
                !has_path(read) && !read.text.is_empty() || has_other_answer && is_readme(read)
            };
            for read in files.extract_if(.., is_no_answer) {
                self.fates[read.file] = Fate::Other;
            }
        }
        Ok(Attempt { puzzle, files })
    }

    fn read_file(&mut self, file: FileId, puzzle: PuzzleId) -> ReadFile {
        let SetPuzzle { puzzle, naming, .. } = &self.puzzles[puzzle];
        let typed = self.origins[file].typed.clone();
        let text = typed.map_or_else(|| self.download.text(file), Ok);
        let answer = match &text {
            Ok(text) if text.trim().is_empty() => Answer::unreadable("it is empty".to_owned()),
            Ok(text) => Answer::read(text, puzzle, *naming),
            Err(why) => Answer::unreadable(why.clone()),
        };
        let text = text.unwrap_or_default();
        ReadFile { file, text, answer }
    }

    /// The one verdict on all of an attempt's files. `doubt` is a file that may be the student's
    /// too.
    fn judge(
        &mut self,
        attempt: &Attempt,
        convention: Convention,
        doubt: Option<FileId>,
    ) -> CheckedAnswer {
        let puzzle = &self.puzzles[attempt.puzzle].puzzle;
        let optimum = &self.optima[attempt.puzzle];
        let has_text = attempt
            .files
            .iter()
            .any(|read| !read.text.trim().is_empty());
        if has_text && !self.algorithms.is_empty() {
            return self.judge_searches(attempt, doubt);
        }
        let mut all = Vec::new();
        for read in &attempt.files {
            let reference = |algorithm| {
                let run = || ReferenceRun::of(puzzle, algorithm, self.limits, self.control);
                *(self.references.entry((attempt.puzzle, algorithm))).or_insert_with(run)
            };
            let checked = CheckedAnswer::of(&read.answer, convention, puzzle, optimum, reference);
            all.push((read, checked));
        }
        let has = |verdict| all.iter().any(|(_, checked)| checked.verdict == verdict);
        let has_unreadable_text = (all.iter())
            .any(|(read, checked)| checked.verdict == Verdict::Unreadable && !read.text.is_empty());
        let has_unmatched =
            doubt.is_some_and(|file| matches!(self.fates[file], Fate::Unmatched(_)));
        // A PDF or an unmatched file may hold a better answer. That matters only if this one fails.
        if (has(Verdict::Optimal) || has(Verdict::Valid)) && !has_unreadable_text {
            all.retain(|(_, checked)| checked.verdict != Verdict::Unreadable);
        } else if has(Verdict::Wrong) && has_unmatched {
            let why = "this answer fails, but a file that could not be placed may take its place";
            return CheckedAnswer::unreadable(optimum, why);
        }
        if !all.iter().map(|(_, checked)| checked.verdict).all_equal() {
            let mut each = all.iter().map(|(read, checked)| {
                let name = self.origins[read.file].own_path.concat();
                format!("{name} is {}", checked.verdict)
            });
            let why = format!("its files differ: {}", each.join(", "));
            return CheckedAnswer::unreadable(optimum, &why);
        }
        match (all.into_iter().next(), doubt) {
            (Some((_, checked)), _) => checked,
            // The file is not named, since it may be a classmate's.
            (None, Some(_)) => CheckedAnswer::unreadable(
                optimum,
                "no answer to this puzzle was found, but a file that could not be marked may \
                hold it",
            ),
            (None, None) => CheckedAnswer::missing(optimum),
        }
    }

    /// The verdict on each algorithm's order and path, which may be spread over several files.
    fn judge_searches(&self, attempt: &Attempt, doubt: Option<FileId>) -> CheckedAnswer {
        let (puzzle, optimum) = (
            &self.puzzles[attempt.puzzle].puzzle,
            &self.optima[attempt.puzzle],
        );
        // A file such as `bfs.txt` need not name its algorithm inside.
        let with_name = |read: &ReadFile| match self.origins[read.file].own_path.last() {
            Some(name) if names_an_algorithm(&stem(name)) && !names_an_algorithm(&read.text) => {
                format!("{}\n{}", stem(name), read.text)
            }
            _ => read.text.clone(),
        };
        let text = attempt.files.iter().map(with_name).join("\n");
        let checked = match CheckedSearch::all_in(
            &text,
            puzzle,
            self.algorithms,
            self.limits,
            self.control,
        ) {
            Ok(searches) => CheckedAnswer::of_searches(searches, optimum),
            Err(why) => CheckedAnswer::unreadable(optimum, &why.to_string()),
        };
        let has_other_file = attempt.files.iter().any(|read| read.text.is_empty())
            || doubt.is_some_and(|file| matches!(self.fates[file], Fate::Unmatched(_)));
        if has_other_file && checked.searches.iter().any(CheckedSearch::is_missing) {
            let why =
                "some algorithms have no answer, but a file that could not be marked may hold them";
            return CheckedAnswer::unreadable(optimum, why);
        }
        checked
    }

    /// The mark for a verdict, or for the one that the teacher has given in its place.
    fn mark(&self, student: String, attempt: &Attempt, mut checked: CheckedAnswer) -> Mark {
        let content = |read: &ReadFile| match read.text.as_str() {
            "" => self.download.checksum(read.file).to_string(),
            text => text.to_owned(),
        };
        let key = AnswerKey {
            student,
            shared_puzzle: (!self.is_personal).then(|| self.puzzles[attempt.puzzle].name.clone()),
            hash: xxh3_64(attempt.files.iter().map(content).join("\n").as_bytes()),
        };
        let own_verdict = checked.verdict;
        let given = self.decisions.verdict_on(&key);
        if let Some(verdict) = given {
            checked.overrule(verdict);
        }
        let with_text = attempt.files.iter().find(|read| !read.text.is_empty());
        let main = with_text.or(attempt.files.first());
        Mark {
            puzzle: attempt.puzzle,
            checked,
            changed_from: given.map(|_| own_verdict),
            file: main.map(|read| self.download.paths[read.file].clone()),
            is_late: (attempt.files.iter()).any(|read| self.origins[read.file].is_late),
            text: main.map(|read| shown(&read.text)).unwrap_or_default(),
            key,
            solves_puzzle_of: None,
        }
    }
}

/// Notes, on each wrong answer that solves a classmate's puzzle, whose puzzle that is.
pub(super) fn note_classmates_puzzles(rows: &mut [Row], puzzles: &SetPuzzles) {
    let mut solved_puzzles = HashMap::new();
    for mark in rows.iter_mut().flat_map(|row| &mut row.marks) {
        let moves = &mark.checked.moves;
        if mark.checked.verdict == Verdict::Wrong && !moves.is_empty() {
            let solved = *solved_puzzles
                .entry(moves.clone())
                .or_insert_with(|| puzzles.position(|own| own.puzzle.is_solved_by(moves)));
            // A teacher may have called an answer wrong that solves the student's own puzzle.
            let other = solved.filter(|&puzzle| puzzle != mark.puzzle);
            mark.solves_puzzle_of = other.map(|puzzle| puzzles[puzzle].owner.label());
        }
    }
}
