//! Cuts a line into tokens.

use std::ops::Range;

use hashbrown::HashMap;

use super::words::Token::{self, *};
use super::words::Vocabulary;
use crate::puzzle::Kind;

pub(super) struct Lexed<'a> {
    pub(super) text: &'a str,
    pub(super) tokens: Vec<Token>,
    /// The bytes of the text that each token comes from.
    pub(super) spans: Vec<Range<usize>>,
}

pub(super) struct Lexer {
    pub(super) kind: Kind,
    /// The names that count before the table does: a map's places, or the words of the text's own legend.
    names: HashMap<String, Vec<Token>>,
    /// The lengths that those have in bytes, the longest first.
    lengths: Vec<usize>,
    /// For each value of [`initial`], whether a name may begin so. It spares most words the look-up.
    initials: [bool; 129],
}

impl Lexer {
    pub(super) fn new(kind: Kind, names: HashMap<String, Vec<Token>>) -> Self {
        let mut lengths: Vec<usize> = names.keys().map(String::len).collect();
        lengths.sort_by(|one, other| other.cmp(one));
        lengths.dedup();
        let mut initials = [false; 129];
        for first in names.keys().filter_map(|name| name.bytes().next()) {
            initials[initial(first)] = true;
        }
        // Any letter outside ASCII is tried, since its capital may be ASCII: ß becomes SS.
        initials[128] = !names.is_empty();
        Self {
            initials,
            kind,
            names,
            lengths,
        }
    }

    pub(super) fn lex<'a>(&self, text: &'a str) -> Lexed<'a> {
        let vocabulary = Vocabulary::of(self.kind);
        let (mut tokens, mut spans) = (Vec::with_capacity(16), Vec::with_capacity(16));
        let (mut start, mut depth) = (0, 0);
        let is_all_small = self.kind == Kind::Map && !text.contains(char::is_uppercase);
        while let Some(first) = text[start..].chars().next() {
            let (before, rest) = text.split_at(start);
            let (length, token) = match first {
                ' ' | '\t' => {
                    start += 1;
                    continue;
                }
                _ if let Some((length, meaning)) =
                    self.name(before, rest, &tokens, is_all_small) =>
                {
                    tokens.extend(meaning);
                    (length, None)
                }
                'A' | 'a' if rest[1..].starts_with('*') && !rest[1..].starts_with("**") => {
                    (2, Some(Unknown))
                }
                _ if first.is_alphabetic() => (self.word(rest, &mut tokens), None),
                '0'..='9' => number(rest),
                '-' | '=' | '<' => dashes(before, rest, vocabulary),
                '*' if rest.starts_with("**") => (2, None),
                '\'' if rest.starts_with("'s ") => (2, None),
                '(' if rest.starts_with("(+)") || rest.starts_with("(-)") => {
                    (3, Some(SignWord(&rest[1..2] == "+")))
                }
                _ => (
                    first.len_utf8(),
                    vocabulary.token(&rest.as_bytes()[..first.len_utf8()]),
                ),
            };
            match (token, &mut tokens[..]) {
                (Some(Open), _) => depth += 1,
                (Some(Close), _) => depth -= 1,
                // The name of a field, as in `{"who": "A"}`, says nothing.
                (Some(Colon), [.., field @ Unknown]) if depth > 0 => *field = Filler,
                _ => {}
            }
            tokens.extend(token);
            spans.resize(tokens.len(), start..start + length);
            start += length;
        }
        Lexed {
            text,
            tokens,
            spans,
        }
    }

    /// The length and the tokens of the name that `rest` begins with.
    fn name(
        &self,
        before: &str,
        rest: &str,
        tokens: &[Token],
        is_all_small: bool,
    ) -> Option<(usize, &[Token])> {
        if !self.initials[initial(rest.as_bytes()[0])] || before.ends_with(char::is_alphanumeric) {
            return None;
        }
        let found = |&length: &usize| {
            let (name, after) = rest.split_at_checked(length)?;
            if after.starts_with(|next: char| next.is_alphanumeric() || next == '*') {
                return None;
            }
            // A small letter among capitals is no place.
            let ignores_case = self.kind == Kind::Map && (length > 1 || is_all_small);
            let meaning = self
                .names
                .get(name)
                .or_else(|| self.names.get(&ignores_case.then(|| name.to_uppercase())?))?;
            // As in "g = 3", "cost: 3" and "3. Sibiu".
            let is_variable = after
                .trim_start()
                .strip_prefix('=')
                .is_some_and(|value| !value.starts_with(['>', '=']));
            let is_count = matches!(
                tokens,
                [.., Length | Expanded | Queue] | [.., Length | Expanded | Queue, Colon]
            ) || tokens.is_empty()
                && (after.starts_with(". ") || after.starts_with(") "));
            (!(is_variable || is_count && name.starts_with(char::is_numeric)))
                .then_some((length, &meaning[..]))
        };
        self.lengths.iter().find_map(found)
    }

    /// Adds the tokens of the word that a text begins with, and gives its length.
    fn word(&self, text: &str, tokens: &mut Vec<Token>) -> usize {
        // A capital begins a new word, as in `incLon` and `BDown`.
        let ends = |&(at, letter): &(usize, char)| {
            !letter.is_alphabetic()
                || at > 0
                    && letter.is_ascii_uppercase()
                    && (text[..at].ends_with(char::is_lowercase)
                        || text[at + 1..].starts_with(char::is_lowercase))
        };
        let word = &text[..text
            .char_indices()
            .find(ends)
            .map_or(text.len(), |(at, _)| at)];
        let (bytes, vocabulary) = (word.as_bytes(), Vocabulary::of(self.kind));
        let all_in = |from: usize, set: &[u8]| {
            bytes[from..]
                .iter()
                .all(|byte| set.contains(&byte.to_ascii_uppercase()))
        };
        let are_headings = || {
            all_in(0, b"UDLR") || all_in(0, b"NSEW") || bytes.len() == 2 && all_in(1, b"UDLRNSEW")
        };
        match bytes {
            [_, _, ..] if vocabulary.look_up(word, tokens) => {}
            _ if bytes.len() == 1 || self.kind == Kind::Slide && are_headings() => {
                tokens.extend(bytes.iter().copied().map(Letter))
            }
            // As in `Cright`.
            &[letter @ b'A'..=b'Z', ..]
                if let Some(way @ Heading(_)) = vocabulary.token(&bytes[1..]) =>
            {
                tokens.extend([Letter(letter), way])
            }
            _ => tokens.push(Unknown),
        }
        word.len()
    }
}

/// An ASCII byte as a capital, or 128 for any other byte.
fn initial(first: u8) -> usize {
    first.to_ascii_uppercase().min(128).into()
}

fn number(text: &str) -> (usize, Option<Token>) {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits(text);
    let decimals = text[whole..].strip_prefix('.').map_or(0, digits);
    let length = whole + decimals + usize::from(decimals > 0);
    let value = text[..whole]
        .parse()
        .ok()
        .filter(|_| text[whole..length].trim_matches(['.', '0']).is_empty());
    (length, Some(value.map_or(Fraction, Number)))
}

/// Reads what begins with a dash, `=` or `<`: an arrow, a rule, a hyphen or a sign.
fn dashes(before: &str, text: &str, vocabulary: &Vocabulary) -> (usize, Option<Token>) {
    let after = text[1..].trim_start_matches(['-', '=']);
    let run = &text[..text.len() - after.len()];
    let is_hyphen = before.ends_with(char::is_alphabetic)
        && after.starts_with(char::is_alphanumeric)
        || before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric);
    match run {
        // The first dash of `eq-->` may be the move's.
        "--" if after.starts_with('>') && before.ends_with(char::is_alphanumeric) => {
            (1, vocabulary.token(b"-"))
        }
        "-" if is_hyphen => (1, None),
        "-" | "=" | "=-" | "<" if !after.starts_with('>') => {
            (1, vocabulary.token(&run.as_bytes()[..1]))
        }
        _ if run.starts_with('<') => (run.len(), Some(BackLink)),
        _ => (
            run.len() + usize::from(after.starts_with('>')),
            Some(Separator),
        ),
    }
}
