//! An answer as it was written, and the choice of a reading for its open words.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use itertools::Itertools;

use super::claims::algorithm_in;
use super::grammar::{Grammar, Leftover};
use super::halves::HalfFinder;
use super::legend::Legend;
use super::lexer::Lexer;
use super::paths::{Findings, Path};
use super::phrase::{CONVENTIONS, Mover, Phrase};
use super::words::Token;
use crate::format::Naming;
use crate::puzzle::{Kind, Move, Puzzle};
use crate::slide::Board;

/// The writer's words that had to be worked out, each with what it was taken to mean.
pub(crate) type Reading = BTreeMap<String, String>;

#[derive(Clone, Debug, Default, derive_more::Deref)]
pub(crate) struct Answer {
    #[deref]
    found: Findings,
    has_legend: bool,
    letters_are_initials: bool,
}

impl Answer {
    /// An answer that could not even be opened.
    pub(crate) fn unreadable(why: String) -> Self {
        let mut answer = Self::default();
        answer.found.unread = Some(why);
        answer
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
            finder: HalfFinder {
                kind: puzzle.kind(),
                naming,
                tokens,
            },
            lexer,
        };
        let legend = match puzzle.kind() {
            Kind::Map => Legend::default(),
            _ => Legend::of(text, &grammar),
        };
        let has_legend = !legend.names.is_empty();
        if has_legend {
            grammar.lexer = Lexer::new(puzzle.kind(), legend.names);
        }
        let lines = text
            .lines()
            .enumerate()
            .filter(|(number, _)| !legend.lines.contains(number));
        let mut found = Findings::among(lines, &grammar);
        found.claims.algorithm = algorithm_in(text);
        if !found.is_readable() && found.unread.is_none() {
            let mut no_moves = Path::default();
            if text.trim().is_empty() || text.lines().any(|line| line.trim_end().ends_with("[]")) {
                found.paths.push(no_moves);
            } else if found.claims.length == Some(0) || text.contains("lready solved") {
                no_moves.leftover = (Leftover::Doubtful, "it lists no moves".to_owned());
                found.paths.push(no_moves);
            }
        }
        let unread = found.unread.as_deref().unwrap_or("no path was found in it");
        let examples = puzzle.kind().info().move_examples;
        found.unread = Some(format!("{unread}, but it should hold {examples}"));
        let fits = |are_initials| {
            let mut movers = found.words.keys().map(|phrase| phrase.mover);
            movers.all(|mover| {
                !matches!(mover, Mover::Letter(_)) || mover.is_among(tokens, are_initials)
            })
        };
        let usual = naming == Naming::Initials;
        Self {
            letters_are_initials: usual == (fits(usual) || !fits(!usual)),
            found,
            has_legend,
        }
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
        phrase.meaning(convention, self.letters_are_initials, &self.possible)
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
    let spellings = ["", "_", " "]
        .into_iter()
        .cartesian_product(places.zip(0..));
    spellings
        .map(|(space, (step, place))| {
            (
                step.to_string().to_uppercase().replace(' ', space),
                vec![Token::Place(place)],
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
                legal += puzzle.replay(&moves).count();
            }
        }
        (fitting, solved, legal)
    };
    (0..CONVENTIONS).rev().max_by_key(merit).unwrap_or(0)
}
