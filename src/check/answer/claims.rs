//! What a program's output says of its own search.

use serde::Serialize;

use super::grammar::{foreign_words, has};
use super::lexer::{Lexeme, Token};
use super::words::Word;
use crate::puzzle::Algorithm;

/// These names are public, as `claimed` in JSON. Of several claims of one kind, the last counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Claims {
    pub(crate) length: Option<u64>,
    pub(crate) expanded: Option<u64>,
    pub(crate) max_queue: Option<u64>,
    /// Whether it says that there is no solution.
    pub(crate) unsolvable: bool,
    #[serde(skip)]
    pub(crate) algorithm: Option<Algorithm>,
}

const DENIALS: [&str; 6] = [
    "no solution",
    "no path",
    "no route",
    "unsolvable",
    "not solvable",
    "cannot be solved",
];

pub(super) fn denies_a_solution(line: &str) -> bool {
    let lower = line.to_lowercase();
    DENIALS.iter().any(|words| lower.contains(words))
        && !lower.contains("false")
        && !lower.trim_end().ends_with(" no")
}

impl Claims {
    /// Takes in the claims among some tokens of a line. A number goes by the words before it, or else by those after it.
    pub(super) fn take_in(&mut self, line: &str, lexemes: &[Lexeme]) {
        let is_number =
            |lexeme: &Lexeme| matches!(lexeme.token, Token::Number(_) | Token::OtherNumber);
        let mut rest = lexemes;
        while let Some(at) = rest.iter().position(is_number) {
            let (number, length) = with_thousands(line, &rest[at..]);
            let before = rest[..at]
                .rsplit(|lexeme| lexeme.token == Token::Separator)
                .find(|words| !words.is_empty())
                .unwrap_or_default();
            rest = &rest[at + length..];
            let after = rest
                .split(|lexeme| is_number(lexeme) || lexeme.token.is_punctuation())
                .next()
                .unwrap_or_default();
            let is_named = before.last().is_some_and(|last| last.token == Token::Colon);
            if has(before, Word::Trial)
                || has(after, Word::Trial)
                || self.note(before, number)
                || is_named
            {
                continue;
            }
            if foreign_words(before) <= 1 && !has(before, Word::Aside) && self.note(after, number) {
                rest = &rest[after.len()..];
            }
        }
        if rest.len() == lexemes.len() && lexemes.len() < 20 && !lexemes.is_empty() {
            self.unsolvable |= denies_a_solution(line);
        }
    }

    /// Notes a number, and says whether the words are those of a claim.
    fn note(&mut self, words: &[Lexeme], number: Option<u64>) -> bool {
        let is_length = has(words, Word::Moves) && foreign_words(words) <= 1
            || has(words, Word::Length) && (has(words, Word::Path) || foreign_words(words) == 0);
        let claim = match () {
            () if has(words, Word::Queue) => &mut self.max_queue,
            () if has(words, Word::Expanded) => &mut self.expanded,
            () if is_length && !has(words, Word::Aside) => &mut self.length,
            () => return false,
        };
        *claim = number.or(*claim);
        true
    }
}

/// The number that some tokens begin with, as in `1,204`, and how many of them it takes.
fn with_thousands(line: &str, lexemes: &[Lexeme]) -> (Option<u64>, usize) {
    let Token::Number(mut number) = lexemes[0].token else {
        return (None, 1);
    };
    let mut length = 1;
    while let [
        comma,
        Lexeme {
            token: Token::Number(group),
            end,
            ..
        },
        ..,
    ] = lexemes[length..]
        && line[comma.start..].starts_with(',')
        && end == comma.start + 4
        && comma.start == lexemes[length - 1].end
        && !line[comma.end..].starts_with(' ')
    {
        number = number.saturating_mul(1000).saturating_add(group);
        length += 2;
    }
    (Some(number), length)
}

/// The algorithm that the start of a text names.
pub(super) fn algorithm_in(text: &str) -> Option<Algorithm> {
    let mut words = text
        .split(|letter: char| !letter.is_alphanumeric() && letter != '*')
        .take(500);
    words.find_map(|word| word.parse().ok().filter(|&named| named != Algorithm::Fast))
}
