//! The verdict on one answer, as data, in words and as JSON.

use hashbrown::DefaultHashBuilder;
use itertools::Itertools;
use serde::Serialize;

use super::claims::Claims;
use super::grammar::Leftover;
use super::paths::Path;
use super::phrase::{CONVENTIONS, Mover};
use super::reading::{Answer, Reading};
use crate::check::reference::ReferenceRun;
use crate::check::verify::{PathCheck, Slip};
use crate::puzzle::{Algorithm, Cost, Kind, Move, Puzzle, count_moves};
use crate::slide::{Slide, Square, Tokens};
use crate::study::analysis::Optimum;
use crate::system::words::{all_of, counted, with_commas};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Verdict {
    Optimal,
    /// It solves the puzzle, and is longer than the optimum or not proven to be as short.
    Valid,
    Wrong,
    Unreadable,
    Missing,
}

/// The names of its JSON fields are public: add to them, but never change them.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct CheckedAnswer {
    pub(crate) verdict: Verdict,
    pub(crate) length: Option<usize>,
    optimum: Option<usize>,
    /// In words, the one mistake that accounts for a wrong answer, or why it cannot be read.
    slip: Option<String>,
    claimed: Claims,
    pub(crate) reading: Option<Reading>,
    ours: Option<ReferenceRun>,
    pub(crate) moves: Vec<Move>,
    /// The verdict, and all that explains it.
    pub(crate) sentences: Vec<String>,
    /// Whether the limits left it open if a right answer is optimal.
    #[serde(skip)]
    pub(crate) is_open: bool,
}

impl CheckedAnswer {
    fn without_path(verdict: Verdict, optimum: &Optimum, sentence: String) -> Self {
        Self {
            verdict,
            length: None,
            optimum: optimum
                .solution()
                .map(<[_]>::len)
                .filter(|_| matches!(optimum, Optimum::Known(_))),
            slip: (verdict != Verdict::Missing).then(|| sentence.clone()),
            claimed: Claims::default(),
            reading: None,
            ours: None,
            moves: Vec::new(),
            sentences: vec![sentence],
            is_open: false,
        }
    }

    pub(crate) fn missing(optimum: &Optimum) -> Self {
        Self::without_path(
            Verdict::Missing,
            optimum,
            "Nothing was handed in.".to_owned(),
        )
    }

    /// Judges an answer under a convention. `ours` runs one of our algorithms, if the answer claims counters.
    pub(crate) fn of(
        answer: &Answer,
        convention: usize,
        puzzle: &Puzzle,
        optimum: &Optimum,
        ours: impl FnOnce(Algorithm) -> Option<ReferenceRun>,
    ) -> Self {
        let claimed = answer.claims;
        let unreadable = |why: &str| Self {
            claimed,
            ..Self::unreadable(optimum, why)
        };
        if answer.paths.is_empty() {
            return if claimed.unsolvable {
                Self {
                    claimed,
                    ..Self::of_no_solution(optimum)
                }
            } else {
                unreadable(answer.unread.as_deref().unwrap_or_default())
            };
        }
        let mut allowed =
            (0..CONVENTIONS).filter(|&other| other == convention || !answer.has_open_words());
        let Some(convention) = allowed.find(|&convention| answer.allows(convention)) else {
            return unreadable("no one reading fits all that the writer's words say");
        };
        let distinct = answer.paths.iter().unique_by_with_hasher(
            |path| (&path.phrases, path.leftover.0),
            DefaultHashBuilder::default(),
        );
        let mut all = distinct
            .map(|path| Self::of_path(answer, path, convention, puzzle, optimum))
            .collect_vec();
        if !all.iter().map(|checked| checked.verdict).all_equal() {
            let each = (1..)
                .zip(&all)
                .take(10)
                .map(|(number, checked)| format!("path {number} is {}", checked.verdict));
            return unreadable(&format!(
                "it holds {} different paths, of which {}",
                all.len(),
                all_of(each)
            ));
        }
        if all.len() > 1
            && all[0].verdict == Verdict::Wrong
            && puzzle.is_solved_by(&all.iter().flat_map(|part| part.moves.clone()).collect_vec())
        {
            return unreadable(
                "none of its paths solves the puzzle, but they do when they are joined",
            );
        }
        let others = all.len() - 1;
        let mut first = Self {
            claimed,
            ..all.swap_remove(0)
        };
        first.sentences.extend(
            (others > 0)
                .then(|| format!("The same holds for its {}.", counted(others, "other path"))),
        );
        if first.verdict != Verdict::Unreadable && claimed.expanded.or(claimed.max_queue).is_some()
        {
            first.ours = ours(claimed.algorithm.unwrap_or(Algorithm::AStar));
            first.sentences.push(counters_in_words(claimed, first.ours));
        }
        first
    }

    /// Gives it the verdict that a teacher has decided on.
    pub(crate) fn overrule(&mut self, verdict: Verdict) {
        self.sentences.insert(
            0,
            format!(
                "The teacher has marked it as {verdict}. On its own, the program found it {}.",
                self.verdict
            ),
        );
        (self.verdict, self.is_open) = (verdict, false);
    }

    pub(crate) fn unreadable(optimum: &Optimum, why: &str) -> Self {
        Self::without_path(
            Verdict::Unreadable,
            optimum,
            format!("It is unreadable: {why}."),
        )
    }

    fn of_path(
        answer: &Answer,
        path: &Path,
        convention: usize,
        puzzle: &Puzzle,
        optimum: &Optimum,
    ) -> Self {
        let check = PathCheck::of(puzzle, answer.moves(path, convention).unwrap_or_default());
        let length = check.moves.len();
        let is_true = |claim: u64| {
            claim == length as u64
                || puzzle.kind().info().has_costs
                    && Cost::nearest(claim as f64) == puzzle.cost(&check.moves)
        };
        let false_length = answer.claims.length.filter(|&claim| !is_true(claim));
        let disagreement = false_length.map(|claim| {
            format!(
                "claims a length of {claim}, but lists {}",
                count_moves(length)
            )
        });
        let doubt = match &path.leftover {
            (Leftover::Unread, place) => Some(format!(
                "{place}, which cannot all be read: expected {}",
                puzzle.kind().info().move_examples
            )),
            _ if check.solves => ends_in_a_solution(path, &check.moves, puzzle).then(|| {
                "its last line solves the puzzle alone, so it is not clear where the path begins".to_owned()
            }),
            (Leftover::Doubtful, place) => Some(format!(
                "the moves that were found do not solve the puzzle, but {place}, so they may have been misread"
            )),
            _ => disagreement
                .as_ref()
                .map(|words| format!("it {words}, which may have been misread"))
                .or_else(|| other_reading(path, &check, puzzle)),
        };
        if let Some(why) = doubt {
            return Self::unreadable(optimum, &why);
        }
        let is_optimal = check.is_optimal(puzzle, optimum);
        let reading = answer.reading(convention);
        let mut sentences = check.sentences(puzzle);
        let slip = sentences
            .get(1)
            .or(sentences.first().filter(|_| check.legal < length))
            .cloned();
        sentences.push(check.against(puzzle, optimum));
        let remarks = disagreement
            .map(|words| format!("It {words}."))
            .into_iter()
            .chain(false_square(path, puzzle, &check.moves));
        sentences.extend(remarks.map(|remark| format!("{remark} The path decides.")));
        sentences.extend(reading.as_ref().map(|reading| {
            let entries = reading
                .iter()
                .map(|(words, step)| format!("“{words}” as {step}"))
                .join(", ");
            format!("This holds under a reading that takes {entries}.")
        }));
        Self {
            verdict: match is_optimal {
                _ if !check.solves => Verdict::Wrong,
                Some(true) => Verdict::Optimal,
                _ => Verdict::Valid,
            },
            length: Some(length),
            is_open: is_optimal.is_none(),
            moves: check.moves,
            slip,
            reading,
            sentences,
            ..Self::missing(optimum)
        }
    }

    /// Judges the claim that there is no solution.
    fn of_no_solution(optimum: &Optimum) -> Self {
        let says = |verdict, rest: &str| {
            Self::without_path(
                verdict,
                optimum,
                format!("It says that there is no solution, {rest}."),
            )
        };
        match (optimum, optimum.solution()) {
            (_, Some(moves)) => says(
                Verdict::Wrong,
                &format!("but it can be done in {}", count_moves(moves.len())),
            ),
            (Optimum::Known(_), None) => Self {
                slip: None,
                ..says(Verdict::Optimal, "and that is right")
            },
            _ => Self {
                is_open: true,
                ..says(
                    Verdict::Unreadable,
                    "which could not be checked within the limits",
                )
            },
        }
    }

    /// The same, with only what it says of the path itself, for while the optimum is being worked out.
    #[must_use]
    pub(crate) fn without_optimum(mut self) -> Self {
        self.sentences.truncate(1);
        self
    }

    /// The verdict in a word or two.
    pub(crate) fn headline(&self) -> String {
        let mark = if self.reading.is_some() { "*" } else { "" };
        match (self.verdict, self.length.zip(self.optimum)) {
            (Verdict::Valid, Some((length, optimum))) if length > optimum => {
                format!("valid +{}{mark}", length - optimum)
            }
            (verdict, _) => format!("{verdict}{mark}"),
        }
    }
}

/// Whether the path's last line, below others, is a list that solves the puzzle alone.
fn ends_in_a_solution(path: &Path, moves: &[Move], puzzle: &Puzzle) -> bool {
    let last_part = path.breaks.last().map_or(&[][..], |&last| &moves[last..]);
    path.ends_with_a_list && !last_part.is_empty() && puzzle.is_solved_by(last_part)
}

/// In words, another way to take a failed path's lines, under which they solve the puzzle.
fn other_reading(path: &Path, check: &PathCheck, puzzle: &Puzzle) -> Option<String> {
    let moves = &check.moves[..];
    if path.is_backwards && puzzle.is_solved_by(&moves.iter().rev().copied().collect_vec()) {
        return Some("it says that it lists its moves from last to first, but they solve the puzzle from first to last".to_owned());
    }
    let possible = puzzle.moves();
    // A count, as in "0 moves left", looks like the move of a numbered token.
    let mixes_numbers_and_names = !path
        .phrases
        .iter()
        .map(|phrase| matches!(phrase.mover, Mover::Numbered(_)))
        .all_equal();
    let is_echoed = moves.len().is_multiple_of(2)
        && (puzzle.is_solved_by(&moves[..moves.len() / 2])
            && moves.starts_with(&moves[moves.len() / 2..])
            || moves.len() > 2
                && moves.chunks(2).all(|two| two[0] == two[1])
                && puzzle.is_solved_by(&moves.iter().step_by(2).copied().collect_vec()));
    // A place's name may stand anywhere in a text, as a word or a number.
    let has_stray_names = puzzle.kind() == Kind::Map
        && (!path.breaks.is_empty() || matches!(check.slip, Some(Slip::WentOn(_))));
    if is_echoed
        || has_stray_names
        || mixes_numbers_and_names
        || puzzle.kind() == Kind::Slide && moves.iter().any(|step| !possible.contains(step))
    {
        return Some("the moves that were found do not solve the puzzle, but not all of them may have been meant as its path".to_owned());
    }
    // Breaks after most of the moves are just its layout.
    let (&first, &last) = path
        .breaks
        .first()
        .zip(path.breaks.last())
        .filter(|_| 2 * path.breaks.len() < moves.len())?;
    let is_several = puzzle.is_solved_by(&moves[..first])
        || puzzle.is_solved_by(&moves[last..])
        || puzzle.is_solved_by(&moves[first..]);
    is_several.then(|| "a part of its moves solves the puzzle, but it is not clear that the rest is another path".to_owned())
}

/// In words, the first square that a move is said to reach and does not, in the way of counting that fits longest.
fn false_square(path: &Path, puzzle: &Puzzle, moves: &[Move]) -> Option<String> {
    path.squares.first()?;
    let positions = puzzle.replay(moves).collect_vec();
    let mut countings = vec![(false, 1), (false, 0), (true, 1), (true, 0)];
    for &(number, said) in &path.squares {
        let slide = Slide::try_from(moves.get(number)?.0).ok()?;
        let tokens = Tokens::try_from(*positions.get(number + 1)?).ok()?;
        let Square { x, y } = tokens[usize::from(slide.token)];
        let named = |(is_row_first, first): (bool, u64)| {
            if is_row_first { [y, x] } else { [x, y] }.map(|along| along as u64 + first)
        };
        let ([x, y], [said_x, said_y]) = (named(countings[0]), said);
        countings.retain(|&counting| named(counting) == said);
        if countings.is_empty() {
            return Some(format!(
                "It says that move {} reaches ({said_x}, {said_y}), but it reaches ({x}, {y}).",
                number + 1
            ));
        }
    }
    None
}

fn counters_in_words(claimed: Claims, ours: Option<ReferenceRun>) -> String {
    let both = |expanded: Option<u64>, queue: Option<u64>| {
        let expanded = expanded.map(|count| format!("{} expansions", with_commas(count)));
        expanded
            .into_iter()
            .chain(queue.map(|count| format!("a queue of {}", with_commas(count))))
            .join(" and ")
    };
    let ours = ours.map_or("our own search did not finish".to_owned(), |ours| {
        format!(
            "our {} has {}",
            ours.algorithm.title(),
            both(Some(ours.expanded), Some(ours.max_queue))
        )
    });
    format!(
        "It claims {}; {ours}. That is only for information: honest programs differ.",
        both(claimed.expanded, claimed.max_queue)
    )
}
