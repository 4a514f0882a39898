//! An answer as it was written, and the choice of a reading for its open words.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use itertools::Itertools;

use super::claims::{Claims, algorithm_in};
use super::grammar::{Grammar, Leftover};
use super::legend::Legend;
use super::lexer::Lexer;
use super::paths::Path;
use super::phrase::{CONVENTIONS, Mover, Phrase};
use super::words::Token;
use crate::format::Naming;
use crate::puzzle::{Kind, Move, Puzzle};
use crate::slide::Board;

/// The writer's words that had to be worked out, each with what it was taken to mean.
pub(crate) type Reading = BTreeMap<String, String>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Answer {
    pub(crate) claims: Claims,
    pub(super) paths: Vec<Path>,
    /// In words, why there is no path.
    pub(super) unread: Option<String>,
    /// Each different phrase, with the words in which it was first written.
    pub(super) words: HashMap<Phrase, String>,
    has_legend: bool,
    letters_are_initials: bool,
}

impl Answer {
    /// An answer that could not even be opened.
    pub(crate) fn unreadable(why: String) -> Self {
        Self {
            unread: Some(why),
            ..Self::default()
        }
    }

    pub(crate) fn read(text: &str, puzzle: &Puzzle, naming: Naming) -> Self {
        // A JSON object, or Python's, is read with a line for each field.
        let object = text.starts_with('{').then(|| text.replace('\'', "\""));
        let fields: serde_json::Map<_, _> =
            serde_json::from_str(object.as_deref().unwrap_or(text)).unwrap_or_default();
        let lines: String = fields
            .iter()
            .map(|(name, value)| format!("{name}: {value}\n"))
            .collect();
        let text = if lines.is_empty() { text } else { &lines };
        let tokens = <&Board>::try_from(&puzzle.body).map_or(0, |board| board.tokens.len());
        let lexer = Lexer::new(puzzle.kind(), place_names(puzzle));
        let mut grammar = Grammar {
            puzzle,
            naming,
            tokens,
            lexer,
        };
        let legend = match puzzle.kind() {
            Kind::Map => Legend::default(),
            _ => Legend::of(text, &grammar),
        };
        let mut answer = Self {
            has_legend: !legend.names.is_empty(),
            ..Self::default()
        };
        if answer.has_legend {
            grammar.lexer = Lexer::new(puzzle.kind(), legend.names);
        }
        answer.take_in(
            text.lines()
                .enumerate()
                .filter(|(number, _)| !legend.lines.contains(number)),
            &grammar,
        );
        answer.claims.algorithm = algorithm_in(text);

        if !answer.is_readable() && answer.unread.is_none() {
            let mut no_moves = Path::default();
            if text.trim().is_empty() || text.lines().any(|line| line.trim_end().ends_with("[]")) {
                answer.paths.push(no_moves);
            } else if answer.claims.length == Some(0) || text.contains("lready solved") {
                no_moves.leftover = (Leftover::Doubtful, "it lists no moves".to_owned());
                answer.paths.push(no_moves);
            }
        }
        let unread = answer
            .unread
            .as_deref()
            .unwrap_or("no path was found in it");
        answer.unread = Some(format!(
            "{unread}, but it should hold {}",
            puzzle.kind().info().move_examples
        ));
        let letters = || {
            answer
                .words
                .keys()
                .map(|phrase| phrase.mover)
                .filter(|mover| matches!(mover, Mover::Letter(_)))
        };
        let fits = |are_initials| {
            letters().all(|mover| {
                mover
                    .token(0, are_initials)
                    .is_some_and(|token| token < tokens)
            })
        };
        let usual = naming == Naming::Initials;
        answer.letters_are_initials = if fits(usual) || !fits(!usual) {
            usual
        } else {
            !usual
        };
        answer
    }

    pub(crate) fn is_readable(&self) -> bool {
        !self.paths.is_empty() || self.claims.unsolvable
    }

    /// The moves of its first path, if their words leave nothing open.
    pub(crate) fn plain_moves(&self) -> Option<Vec<Move>> {
        let path = self.paths.first()?;
        let convention = (0..CONVENTIONS).find(|&convention| self.allows(convention))?;
        self.moves(path, convention)
            .filter(|_| !path.phrases.iter().any(|phrase| phrase.is_open()))
    }

    /// The moves of its first path, under the convention that serves it best.
    pub(crate) fn best_moves(&self, puzzle: &Puzzle) -> Option<Vec<Move>> {
        let convention = best_convention(std::iter::once((self, puzzle)));
        self.moves(self.paths.first()?, convention)
    }

    fn meaning(&self, phrase: &Phrase, convention: usize) -> Option<Move> {
        phrase.meaning(convention, self.letters_are_initials)
    }

    /// Whether every phrase has a meaning under a convention, and no ring has two names.
    pub(super) fn allows(&self, convention: usize) -> bool {
        let named = |phrase: &Phrase| {
            Some((
                phrase.mover.ring(convention)?,
                matches!(phrase.mover, Mover::Ring(_)),
            ))
        };
        let rings = self.words.keys().filter_map(named).unique();
        rings.map(|(ring, _)| ring).all_unique()
            && self
                .words
                .keys()
                .all(|phrase| self.meaning(phrase, convention).is_some())
    }

    pub(super) fn moves(&self, path: &Path, convention: usize) -> Option<Vec<Move>> {
        let meaning = |phrase| self.meaning(phrase, convention);
        path.phrases.iter().map(meaning).collect()
    }

    pub(super) fn has_open_words(&self) -> bool {
        self.words.keys().any(|phrase| phrase.is_open())
    }

    /// What had to be worked out under a convention, if anything.
    pub(super) fn reading(&self, convention: usize) -> Option<Reading> {
        let counts_from_zero = self
            .words
            .keys()
            .any(|phrase| phrase.mover == Mover::Numbered(0));
        let open = self
            .words
            .iter()
            .filter(|(phrase, _)| self.has_legend || phrase.is_open() && !counts_from_zero);
        let meanings = open.filter_map(|(phrase, words)| {
            Some((words.clone(), self.meaning(phrase, convention)?.to_string()))
        });
        Some(meanings.collect::<Reading>()).filter(|reading| !reading.is_empty())
    }
}

/// The places of a map by their names in capitals, with and without spaces.
fn place_names(puzzle: &Puzzle) -> HashMap<String, Vec<Token>> {
    let places = puzzle
        .moves()
        .into_iter()
        .filter(|_| puzzle.kind() == Kind::Map);
    let spellings = ["", "_", " "].into_iter().cartesian_product(places);
    spellings
        .map(|(space, step)| {
            (
                step.to_string().to_uppercase().replace(' ', space),
                vec![Token::Place(step)],
            )
        })
        .collect()
}

/// The one convention that serves a writer's answers best: it fits the words of the most, and then solves the most.
pub(crate) fn best_convention<'a>(
    answers: impl Iterator<Item = (&'a Answer, &'a Puzzle)>,
) -> usize {
    let open = answers
        .filter(|(answer, _)| answer.has_open_words())
        .collect_vec();
    let merit = |&convention: &usize| {
        let (mut fitting, mut solved, mut legal) = (0, 0, 0);
        for (answer, puzzle) in open.iter().filter(|(answer, _)| answer.allows(convention)) {
            fitting += 1;
            for path in &answer.paths {
                let moves = answer.moves(path, convention).unwrap_or_default();
                solved += usize::from(puzzle.is_solved_by(&moves));
                legal += puzzle.replay(&moves).len();
            }
        }
        (fitting, solved, legal)
    };
    (0..CONVENTIONS).rev().max_by_key(merit).unwrap_or(0)
}
