//! The verdict on one answer, as data, in words and as JSON.

use itertools::{Itertools, izip};
use serde::Serialize;

use super::claims::Claims;
use super::path::Path;
use super::reading::{Answer, Reading};
use crate::check::verify::PathCheck;
use crate::puzzle::{Algorithm, Move, Puzzle, Request, count_moves};
use crate::search::{Control, Limits};
use crate::study::analysis::Optimum;
use crate::system::words::with_commas;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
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

/// The counters of one of our own textbook algorithms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct ReferenceRun {
    #[serde(serialize_with = "by_name")]
    algorithm: Algorithm,
    pub(crate) expanded: u64,
    pub(crate) max_queue: u64,
}

fn by_name<S: serde::Serializer>(algorithm: &Algorithm, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(algorithm)
}

impl ReferenceRun {
    /// A run that needs more is not waited for.
    pub(crate) const MAX_EXPANSIONS: u64 = 300_000;

    /// Runs an algorithm with its default heuristic. `None` if it does not finish.
    pub(crate) fn of(
        puzzle: &Puzzle,
        algorithm: Algorithm,
        limits: Limits,
        control: &Control,
    ) -> Option<Self> {
        let request = Request::new(
            algorithm,
            None,
            limits.with_expansions(Self::MAX_EXPANSIONS),
        );
        let report = puzzle
            .solve_watched(&request, control.clone(), |_| ())
            .ok()?;
        let counters = report.progress.counters;
        report.status.is_answer().then_some(Self {
            algorithm,
            expanded: counters.expanded,
            max_queue: counters.max_queue,
        })
    }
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
            ..Self::without_path(
                Verdict::Unreadable,
                optimum,
                format!("It is unreadable: {why}."),
            )
        };
        let (path, moves) = match (&answer.path, answer.moves(convention)) {
            (Ok(path), Some(moves)) => (path, moves),
            (Ok(_), None) => {
                return unreadable("no one reading fits all that the writer's words say");
            }
            (Err(why), _) => return unreadable(why),
        };
        if moves.is_empty() && claimed.unsolvable {
            return Self {
                claimed,
                ..Self::of_no_solution(optimum)
            };
        }
        let verdict = PathCheck::of(puzzle, moves);
        let length = verdict.moves.len();
        let is_true =
            |claim: u64| claim == length as u64 || path.lists_start && claim == length as u64 + 1;
        let false_claim = claimed.length.filter(|&claim| !is_true(claim));
        let false_claim = false_claim.map(|claim| {
            format!(
                "It claims a length of {claim}, but lists {}.",
                count_moves(length)
            )
        });
        let false_claim = false_claim.or_else(|| false_square(path, puzzle, &verdict.moves));
        let is_optimal = verdict.is_optimal(optimum);
        let reading = answer.reading(convention, puzzle);
        let has_counters = claimed.expanded.or(claimed.max_queue).is_some();
        let ours = has_counters
            .then(|| ours(claimed.algorithm.unwrap_or(Algorithm::AStar)))
            .flatten();

        let mut sentences = verdict.sentences(puzzle);
        let is_illegal = verdict.legal < length;
        let slip = sentences
            .get(1)
            .or(sentences.first().filter(|_| is_illegal))
            .cloned()
            .or(false_claim.clone());
        sentences.push(verdict.against(optimum));
        sentences.extend(
            false_claim
                .as_ref()
                .map(|claim| format!("{claim} So the answer counts as wrong.")),
        );
        sentences.extend(reading.as_ref().map(|reading| {
            let entries = reading
                .iter()
                .map(|(words, step)| format!("“{words}” as {step}"))
                .join(", ");
            format!("This holds under a reading that takes {entries}.")
        }));
        sentences.extend(has_counters.then(|| counters_in_words(claimed, ours)));
        Self {
            verdict: match is_optimal {
                _ if !verdict.solves || false_claim.is_some() => Verdict::Wrong,
                Some(true) => Verdict::Optimal,
                _ => Verdict::Valid,
            },
            length: Some(length),
            is_open: verdict.solves && is_optimal.is_none(),
            moves: verdict.moves,
            slip,
            claimed,
            reading,
            ours,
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
            (Verdict::Valid, Some((length, optimum))) => {
                format!("valid +{}{mark}", length - optimum)
            }
            (verdict, _) => format!("{verdict}{mark}"),
        }
    }
}

/// In words, the first square that a move is said to leave or reach and does not, in the way of counting that fits longest.
fn false_square(path: &Path, puzzle: &Puzzle, moves: &[Move]) -> Option<String> {
    path.phrases
        .iter()
        .find(|phrase| phrase.squares != [None; 2])?;
    let mut countings: Option<Vec<usize>> = None;
    let positions = puzzle.replay(moves);
    for (number, phrase, &step, ends) in izip!(1.., &path.phrases, moves, positions.windows(2)) {
        for (said, position, verb) in izip!(phrase.squares, ends, ["leaves", "reaches"]) {
            let Some(said) = said else { continue };
            let names = puzzle.square_of_mover(position, step);
            let countings = countings.get_or_insert_with(|| (0..names.len()).collect());
            let ([x, y], [said_x, said_y]) = (*names.get(*countings.first()?)?, said);
            countings.retain(|&counting| names[counting] == said);
            if countings.is_empty() {
                return Some(format!(
                    "It says that move {number} {verb} ({said_x}, {said_y}), but it {verb} ({x}, {y})."
                ));
            }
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
