//! An answer as it was written, and the choice of a reading for its open words.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::claims::{self, Claims};
use super::grammar::Grammar;
use super::legend::Legend;
use super::lexer::lex;
use super::line::Leftover;
use super::paths::{self, Path};
use super::phrase::{CONVENTIONS, Mover, Phrase};
use crate::format::Naming;
use crate::puzzle::{Kind, Move, Puzzle};

/// The writer's words that had to be worked out, each with what it was taken to mean.
pub(crate) type Reading = BTreeMap<String, String>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Answer {
    pub(crate) claims: Claims,
    pub(super) paths: Vec<Path>,
    /// In words, why there is no path.
    pub(super) why_none: String,
    /// Each different phrase, with the words in which it was written.
    words: HashMap<Phrase, String>,
    legend: Vec<(String, Phrase)>,
    letters_are_initials: bool,
}

impl Answer {
    /// An answer that could not even be opened.
    pub(crate) fn unreadable(why_none: String) -> Self {
        Self {
            why_none,
            ..Self::default()
        }
    }

    pub(crate) fn read(text: &str, puzzle: &Puzzle, naming: Naming) -> Self {
        let lines = json_in_lines(text);
        let text = lines.as_deref().unwrap_or(text);
        let grammar = Grammar::new(puzzle, naming);
        let legend = if puzzle.kind() == Kind::Map {
            Legend::default()
        } else {
            Legend::of(text, &grammar)
        };
        let paths::Found {
            mut paths,
            claims,
            words,
            unread,
        } = paths::find(text, &legend, &grammar);
        if paths.is_empty() && unread.is_none() && !claims.unsolvable {
            let is_empty_list =
                text.trim().is_empty() || text.lines().any(|line| line.trim_end().ends_with("[]"));
            let leftover = (
                if is_empty_list {
                    Leftover::None
                } else {
                    Leftover::Doubtful
                },
                "it lists no moves".to_owned(),
            );
            if is_empty_list || claims.length == Some(0) || text.contains("lready solved") {
                paths.push(Path::default());
                paths[0].leftover = leftover;
            }
        }
        let fits = |is_initial| {
            words.keys().all(|phrase| match *phrase {
                Phrase::Pair(Mover::Letter(letter), _) => {
                    Mover::lettered(letter, is_initial).is_some_and(|token| token < grammar.tokens)
                }
                _ => true,
            })
        };
        let usual = naming == Naming::Initials;
        let keyed = |(word, meaning): (&&str, &&str)| {
            let first = |text: &str| {
                grammar
                    .line(text, &lex(text, puzzle.kind()))
                    .moves
                    .first()
                    .map(|said| said.phrase)
            };
            let phrase = first(meaning).or_else(|| first(&format!("{meaning} eq")))?;
            (first(word) != Some(phrase)).then(|| ((*word).to_owned(), phrase))
        };
        Self {
            claims: Claims {
                algorithm: claims::algorithm_in(text),
                ..claims
            },
            paths,
            why_none: format!(
                "{}, but it should hold {}",
                unread.unwrap_or("no path was found in it".to_owned()),
                puzzle.kind().info().move_examples
            ),
            letters_are_initials: if fits(usual) || !fits(!usual) {
                usual
            } else {
                !usual
            },
            words,
            legend: legend.entries.iter().filter_map(keyed).collect(),
        }
    }

    pub(crate) fn is_readable(&self) -> bool {
        !self.paths.is_empty() || self.claims.unsolvable
    }

    /// The moves of its first path, if their words leave nothing open.
    pub(crate) fn plain_moves(&self) -> Option<Vec<Move>> {
        let path = self
            .paths
            .first()
            .filter(|path| !path.phrases.iter().any(|phrase| phrase.is_open()))?;
        self.moves(
            path,
            (0..CONVENTIONS).find(|&convention| self.allows(convention))?,
        )
    }

    /// The moves of its first path, under the convention that serves it best.
    pub(crate) fn best_moves(&self, puzzle: &Puzzle) -> Option<Vec<Move>> {
        self.moves(
            self.paths.first()?,
            best_convention(std::iter::once((self, puzzle))),
        )
    }

    /// Whether every phrase has a meaning under a convention, and no ring has two names.
    pub(super) fn allows(&self, convention: usize) -> bool {
        let movers = self.words.keys().filter_map(|phrase| {
            if let Phrase::Pair(mover, _) = *phrase {
                Some(mover)
            } else {
                None
            }
        });
        let mut rings = movers
            .filter_map(|mover| Some((mover.ring(convention)?, matches!(mover, Mover::Ring(_)))))
            .unique()
            .map(|(ring, _)| ring);
        rings.all_unique()
            && self.words.keys().all(|phrase| {
                phrase
                    .meaning(convention, self.letters_are_initials)
                    .is_some()
            })
    }

    pub(super) fn moves(&self, path: &Path, convention: usize) -> Option<Vec<Move>> {
        path.phrases
            .iter()
            .map(|phrase| phrase.meaning(convention, self.letters_are_initials))
            .collect()
    }

    pub(super) fn has_open_words(&self) -> bool {
        self.words.keys().any(|phrase| phrase.is_open())
    }

    /// What had to be worked out under a convention, if anything.
    pub(super) fn reading(&self, convention: usize) -> Option<Reading> {
        let counts_from_zero = self
            .words
            .keys()
            .any(|phrase| matches!(phrase, Phrase::Pair(Mover::Numbered(0), _)));
        let open = self
            .words
            .iter()
            .filter(|(phrase, _)| phrase.is_open() && !counts_from_zero)
            .map(|(phrase, words)| (words, phrase));
        let entries = open.chain(self.legend.iter().map(|(word, phrase)| (word, phrase)));
        let reading: Reading = entries
            .filter_map(|(words, phrase)| {
                Some((
                    words.clone(),
                    phrase
                        .meaning(convention, self.letters_are_initials)?
                        .to_string(),
                ))
            })
            .collect();
        (!reading.is_empty()).then_some(reading)
    }
}

/// A JSON object, with a line for each field.
fn json_in_lines(text: &str) -> Option<String> {
    let fields: serde_json::Map<_, _> = serde_json::from_str(text).ok()?;
    Some(
        fields
            .iter()
            .map(|(name, value)| format!("{name}: {value}\n"))
            .collect(),
    )
}

/// The one convention that serves a writer's answers best: it fits the words of the most, and then solves the most.
pub(crate) fn best_convention<'a>(
    answers: impl Iterator<Item = (&'a Answer, &'a Puzzle)>,
) -> usize {
    let open = answers
        .filter(|(answer, _)| answer.has_open_words())
        .collect_vec();
    let merit = |&convention: &usize| {
        let mut merit = [0; 3];
        for (answer, puzzle) in open.iter().filter(|(answer, _)| answer.allows(convention)) {
            merit[0] += 1;
            for moves in answer
                .paths
                .iter()
                .filter_map(|path| answer.moves(path, convention))
            {
                let positions = puzzle.replay(&moves);
                merit[1] += usize::from(
                    positions
                        .get(moves.len())
                        .is_some_and(|end| puzzle.is_won(end)),
                );
                merit[2] += positions.len();
            }
        }
        merit
    };
    (0..CONVENTIONS).rev().max_by_key(merit).unwrap_or(0)
}
