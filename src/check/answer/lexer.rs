//! Cuts a line into tokens.

use super::words::{Vocabulary, Word};
use crate::puzzle::Kind;
use crate::slide::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Word(Word),
    /// A single letter, as it was written.
    Letter(u8),
    Number(u64),
    /// A number with a fraction, or too many digits.
    OtherNumber,
    /// `+` or `-`.
    Sign(bool),
    /// An arrow of one character, which may be a direction or a link.
    Arrow(Direction),
    /// `<-`.
    BackLink,
    /// What stands between the items of a list, `->` too.
    Separator,
    /// `:` or `=`.
    Colon,
    Open,
    Close,
    Times,
}

/// A token, and the bytes of the line that it comes from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lexeme {
    pub(super) token: Token,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Token {
    /// Whether it is a word that has no place in a move.
    pub(super) fn is_foreign(self) -> bool {
        matches!(
            self,
            Self::Word(Word::Unknown | Word::Aside | Word::Trial | Word::Expanded | Word::Queue)
        )
    }

    pub(super) fn is_punctuation(self) -> bool {
        matches!(
            self,
            Self::Separator | Self::Colon | Self::Open | Self::Close
        )
    }
}

pub(super) fn lex(line: &str, kind: Kind) -> Vec<Lexeme> {
    let mut lexemes = Vec::with_capacity(line.len() / 3);
    let mut words = Vec::new();
    let mut start = 0;
    while let Some(first) = line[start..].chars().next() {
        let (before, rest) = line.split_at(start);
        let (length, token) = match first {
            _ if rest.starts_with("A*") || rest.starts_with("a*") => {
                (2, Some(Token::Word(Word::Unknown)))
            }
            _ if first.is_alphabetic() => {
                let letters = &rest[..word_length(rest)];
                read_word(letters, kind, &mut words, |token| {
                    lexemes.push(Lexeme {
                        token,
                        start,
                        end: start + letters.len(),
                    })
                });
                (letters.len(), None)
            }
            '0'..='9' => number(rest),
            '-' | '=' | '<' => line_or_arrow(before, rest),
            _ => (first.len_utf8(), symbol(first)),
        };
        lexemes.extend(token.map(|token| Lexeme {
            token,
            start,
            end: start + length,
        }));
        start += length;
    }
    lexemes
}

/// The length of the word that a text begins with. A capital begins a new one, as in `incLon` and `BDown`.
fn word_length(text: &str) -> usize {
    let mut previous = ' ';
    for (at, letter) in text.char_indices() {
        let is_new = at > 0
            && letter.is_ascii_uppercase()
            && (previous.is_lowercase() || text[at + 1..].starts_with(char::is_lowercase));
        if is_new || !letter.is_alphabetic() {
            return at;
        }
        previous = letter;
    }
    text.len()
}

fn read_word(letters: &str, kind: Kind, words: &mut Vec<Word>, mut add: impl FnMut(Token)) {
    let bytes = letters.as_bytes();
    let all_in = |bytes: &[u8], set: &[u8]| {
        bytes
            .iter()
            .all(|byte| set.contains(&byte.to_ascii_uppercase()))
    };
    let vocabulary = Vocabulary::of(kind);
    if bytes.len() > 1 && vocabulary.look_up(letters, words) {
        words.drain(..).for_each(|word| {
            add(if word == Word::Then {
                Token::Separator
            } else {
                Token::Word(word)
            })
        });
    } else if bytes.len() == 1
        || kind == Kind::Slide
            && (all_in(bytes, b"UDLR")
                || all_in(bytes, b"NSEW")
                || bytes.len() == 2 && all_in(&bytes[1..], b"UDLRNSEW"))
    {
        bytes.iter().for_each(|&letter| add(Token::Letter(letter)));
    } else if bytes[0].is_ascii_uppercase()
        && vocabulary.look_up(&letters[1..], words)
        && let [way @ Word::Direction(_)] = words[..]
    {
        // As in `Cright`.
        add(Token::Letter(bytes[0]));
        add(Token::Word(way));
    } else {
        add(Token::Word(Word::Unknown));
    }
    words.clear();
}

fn number(text: &str) -> (usize, Option<Token>) {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits(text);
    let fraction = text[whole..]
        .strip_prefix('.')
        .map_or("", |rest| &rest[..digits(rest)]);
    let value = text[..whole]
        .parse()
        .ok()
        .filter(|_| fraction.bytes().all(|digit| digit == b'0'));
    (
        whole + fraction.len() + usize::from(!fraction.is_empty()),
        Some(value.map_or(Token::OtherNumber, Token::Number)),
    )
}

/// Reads what begins with a dash, `=` or `<`: an arrow, a rule, a hyphen or a sign.
fn line_or_arrow(before: &str, text: &str) -> (usize, Option<Token>) {
    let length = 1 + text[1..]
        .bytes()
        .take_while(|byte| b"-=".contains(byte))
        .count();
    let (run, after) = text.split_at(length);
    let is_hyphen = before.ends_with(char::is_alphabetic)
        && after.starts_with(char::is_alphanumeric)
        || before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric);
    match run {
        "<" => (1, None),
        _ if run.starts_with('<') => (length, Some(Token::BackLink)),
        // The first dash of `eq-->` may be the move's.
        "--" if after.starts_with('>') && before.ends_with(char::is_alphanumeric) => {
            (1, Some(Token::Sign(false)))
        }
        _ if after.starts_with('>') => (length + 1, Some(Token::Separator)),
        "=" | "=-" => (1, Some(Token::Colon)),
        "-" => (1, (!is_hyphen).then_some(Token::Sign(false))),
        _ => (length, Some(Token::Separator)),
    }
}

fn symbol(symbol: char) -> Option<Token> {
    Some(match symbol {
        '+' => Token::Sign(true),
        '−' | '–' => Token::Sign(false),
        '↑' | '⬆' | '▲' => Token::Arrow(Direction::Up),
        '↓' | '⬇' | '▼' => Token::Arrow(Direction::Down),
        '←' | '⬅' | '◀' => Token::Arrow(Direction::Left),
        '→' | '➡' | '▶' => Token::Arrow(Direction::Right),
        '⟵' | '⇐' => Token::BackLink,
        ',' | ';' | '|' | '.' | '>' | '⇒' | '⟶' | '➔' | '➜' | '»' | '—' => {
            Token::Separator
        }
        ':' => Token::Colon,
        '(' | '[' | '{' => Token::Open,
        ')' | ']' | '}' => Token::Close,
        '*' | '×' => Token::Times,
        '°' => Token::Word(Word::Degrees),
        _ => return None,
    })
}
