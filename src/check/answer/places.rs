//! The moves on a map: the names of places.

use std::collections::HashMap;

use itertools::Itertools;

use super::lexer::{Lexeme, Token};
use super::line::{Leftover, Line, Said};
use super::phrase::Phrase;
use super::words::Word;
use crate::puzzle::{Kind, Move, Puzzle};

pub(super) struct Places {
    /// By their names in lower case, with and without spaces.
    moves: HashMap<String, Move>,
    /// The lengths that the names have in bytes, the longest first.
    lengths: Vec<usize>,
    has_numbers: bool,
}

impl Places {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let all = if puzzle.kind() == Kind::Map {
            puzzle.moves()
        } else {
            Vec::new()
        };
        let moves: HashMap<String, Move> = all
            .into_iter()
            .cartesian_product(["", "_", " "])
            .map(|(step, space)| (step.to_string().to_lowercase().replace(' ', space), step))
            .collect();
        let lengths = moves
            .keys()
            .map(String::len)
            .sorted()
            .dedup()
            .collect_vec()
            .into_iter()
            .rev()
            .collect();
        Self {
            has_numbers: moves.keys().any(|name| name.parse::<u64>().is_ok()),
            moves,
            lengths,
        }
    }

    /// Whether a number at the start of a line can only count the lines.
    pub(super) fn may_be_numbered(&self, text: &str) -> bool {
        let after = text
            .trim_start()
            .trim_start_matches(|letter: char| letter.is_ascii_digit());
        !self.has_numbers || after.starts_with(". ") || after.starts_with(") ")
    }

    pub(super) fn line(&self, text: &str, lexemes: &[Lexeme]) -> Line {
        let mut line = Line {
            is_clean: true,
            ..Line::default()
        };
        let mut read_to = 0;
        for (at, lexeme) in lexemes.iter().enumerate() {
            if lexeme.start < read_to {
                continue;
            }
            let rest = &text[lexeme.start..];
            let named = |&length: &usize| {
                let name = rest.get(..length).filter(|_| {
                    !rest[length..].starts_with(|next: char| next.is_alphanumeric() || next == '*')
                })?;
                let step = *self.moves.get(&name.to_lowercase())?;
                // As in "g = 3", "cost 3" and "0.1 s".
                let is_a_figure = rest[length..]
                    .trim_start()
                    .strip_prefix('=')
                    .is_some_and(|value| !value.starts_with(['>', '=']))
                    || name.starts_with(char::is_numeric)
                        && lexemes[..at]
                            .iter()
                            .rfind(|lexeme| !matches!(lexeme.token, Token::Colon))
                            .is_some_and(|before| before.token == Token::Word(Word::Length))
                    || length == 1 && step.to_string() != name && text.contains(char::is_uppercase);
                (!is_a_figure).then_some((step, length))
            };
            if let Some((step, length)) = self
                .lengths
                .iter()
                .find_map(named)
                .filter(|_| !text[..lexeme.start].ends_with(char::is_alphanumeric))
            {
                read_to = lexeme.start + length;
                line.moves.push(Said {
                    phrase: Phrase::Place(step),
                    bytes: lexeme.start..read_to,
                    square: None,
                });
            } else if lexeme.token.is_foreign() {
                line.is_clean = false;
                let is_item =
                    at > 0 && lexemes[at - 1].token == Token::Separator && !line.moves.is_empty();
                line.leftover = if is_item {
                    Leftover::Doubtful
                } else {
                    line.leftover
                };
            }
        }
        // Among other words, "a" and "2" are hardly places.
        if !line.is_clean && line.moves.len() == 1 && line.moves[0].bytes.len() <= 2 {
            line.moves.clear();
        }
        line
    }
}
