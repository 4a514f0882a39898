//! An answer as it was written, and the choice of a reading for its open words.

use std::collections::BTreeMap;

use super::claims::Claims;
use super::phrases::Phrase;
use super::wording::Wording;
use super::{notation, path};
use crate::format::Naming;
use crate::puzzle::{Move, Puzzle};

/// The writer's words that had to be worked out, each with what it was taken to mean.
pub(crate) type Reading = BTreeMap<String, String>;

pub(crate) struct Answer {
    pub(super) claims: Claims,
    /// The path, or in words why none can be read.
    pub(super) path: Result<path::Path, String>,
}

impl Answer {
    /// An answer that could not even be opened.
    pub(crate) fn unreadable(why: String) -> Self {
        Self {
            claims: Claims::default(),
            path: Err(why),
        }
    }

    pub(crate) fn read(text: &str, puzzle: &Puzzle, naming: Naming) -> Self {
        let is_odd_space = |letter: char| letter.is_whitespace() && !letter.is_ascii();
        let text = &json_in_lines(text).unwrap_or_else(|| text.replace(is_odd_space, " "));
        let claims = Claims::of(text);
        let in_notation = notation::parse(text, puzzle.kind());
        let plain = |step: Move| Phrase::new(step.to_string(), vec![Some(step)]);
        let path = match in_notation {
            Ok(moves) => Ok(path::Path {
                phrases: moves.into_iter().map(plain).collect(),
                ..Default::default()
            }),
            Err(unreadable) => match by_parts(text, puzzle, naming) {
                Ok(path)
                    if path.phrases.is_empty()
                        && !claims.unsolvable
                        && claims.length != Some(0) =>
                {
                    Err(match text.trim().lines().count() {
                        1 => unreadable.to_string(),
                        _ => "no path was found in it".to_owned(),
                    })
                }
                path => path,
            },
        };
        Self { claims, path }
    }

    pub(crate) fn is_readable(&self) -> bool {
        self.path.is_ok()
    }

    fn phrases(&self) -> &[Phrase<Move>] {
        self.path.as_ref().map_or(&[], |path| &path.phrases)
    }

    /// The moves under a convention, unless the words rule that out. Where no word is open, any will do.
    pub(super) fn moves(&self, convention: usize) -> Option<Vec<Move>> {
        let plain: Option<Vec<_>> = self.phrases().iter().map(Phrase::plain).collect();
        plain.or_else(|| {
            self.phrases()
                .iter()
                .map(|phrase| *phrase.meanings.get(convention)?)
                .collect()
        })
    }

    /// What had to be worked out under a convention, if anything.
    pub(super) fn reading(&self, convention: usize, puzzle: &Puzzle) -> Option<Reading> {
        let settled = |phrase: &Phrase<Move>| {
            phrase
                .plain()
                .or(*phrase.meanings.get(convention)?)
                .map(|step| step.to_string())
        };
        let open = self
            .phrases()
            .iter()
            .filter(|phrase| phrase.plain().is_none());
        let mut reading: Reading = open
            .filter_map(|phrase| Some((phrase.words.clone(), settled(phrase)?)))
            .collect();
        for (word, meaning) in &self.path.as_ref().ok()?.keyed {
            let phrases = puzzle.phrases(meaning, Naming::Letters).unwrap_or_default();
            reading.insert(
                word.clone(),
                phrases.first().and_then(settled).unwrap_or(meaning.clone()),
            );
        }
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

/// Reads by parts. A path that cannot be read by letter may name its tokens by their colours' initials.
fn by_parts(text: &str, puzzle: &Puzzle, naming: Naming) -> Result<path::Path, String> {
    let own = puzzle.moves();
    let is_sound = |path: &path::Path| {
        path.phrases.iter().all(|phrase| {
            phrase
                .meanings
                .iter()
                .flatten()
                .any(|step| own.contains(step))
        })
    };
    let first = path::find(text, puzzle, naming);
    match first
        .as_ref()
        .is_ok_and(|path| is_sound(path) && !path.phrases.is_empty())
    {
        true => first,
        false => {
            let other = if naming == Naming::Initials {
                Naming::Letters
            } else {
                Naming::Initials
            };
            path::find(text, puzzle, other)
                .ok()
                .filter(|path| is_sound(path) && !path.phrases.is_empty())
                .map_or(first, Ok)
        }
    }
}

/// The one convention that serves a writer's answers best: it fits the words of the most, and then solves the most.
pub(crate) fn best_convention<'a>(
    answers: impl Iterator<Item = (&'a Answer, &'a Puzzle)> + Clone,
) -> usize {
    let open = answers.filter(|(answer, _)| {
        answer.phrases().iter().any(|phrase| {
            phrase
                .meanings
                .iter()
                .any(|meaning| *meaning != phrase.meanings[0])
        })
    });
    let conventions = open
        .clone()
        .flat_map(|(answer, _)| answer.phrases())
        .map(|phrase| phrase.meanings.len())
        .max()
        .unwrap_or(1);
    let merit = |&convention: &usize| {
        let mut merit = [0; 3];
        for (answer, puzzle) in open.clone() {
            let moves: Option<Vec<Move>> = answer
                .phrases()
                .iter()
                .map(|phrase| *phrase.meanings.get(convention)?)
                .collect();
            if let Some(moves) = moves {
                let positions = puzzle.replay(&moves);
                merit[0] += 1;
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
    (0..conventions).rev().max_by_key(merit).unwrap_or(0)
}
