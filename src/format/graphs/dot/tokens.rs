//! Divides DOT into its keywords, signs and words.

use crate::format::Error;
use crate::format::text::{excerpt, is_space, line_of};
use crate::map::MapFault;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const MAX_TOKENS: usize = 4_000_000;
/// A graph's first brace comes within so many bytes.
const LONGEST_OPENING: usize = 2000;

#[derive(Clone, PartialEq)]
pub(super) enum Token {
    /// A keyword or a sign.
    Fixed(&'static str),
    Word(String),
}

/// Whether a text begins as a graph does: `strict digraph name {`, or a part of that.
pub(super) fn open_a_graph(text: &str) -> bool {
    let mut rest = &text[..text.floor_char_boundary(LONGEST_OPENING)];
    let scan = || {
        let (token, length) = next_token(rest)?;
        rest = &rest[length..];
        Some(token)
    };
    let tokens = std::iter::from_fn(scan).flatten();
    let mut tokens = tokens.skip_while(|token| *token == Token::Fixed("strict"));
    let brace = Some(Token::Fixed("{"));
    matches!(tokens.next(), Some(Token::Fixed("graph" | "digraph")))
        && match tokens.next() {
            Some(Token::Word(_)) => tokens.next() == brace,
            other => other == brace,
        }
}

/// The tokens from the offset `start` on, each with its line.
pub(super) fn all(source: &str, start: usize) -> Result<Vec<(Token, usize)>, Error> {
    let mut tokens = Vec::new();
    let (mut rest, mut line) = (&source[start..], line_of(source, start));
    while !rest.is_empty() {
        let (token, length) = next_token(rest).ok_or_else(|| {
            let found = excerpt(rest.lines().next().unwrap_or_default());
            Error::at(
                line,
                format!("this is not valid DOT: {found} is never closed, or has a stray sign"),
            )
        })?;
        tokens.extend(token.map(|token| (token, line)));
        if tokens.len() > MAX_TOKENS {
            return Err(Error::at(line, MapFault::TooLarge));
        }
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    Ok(tokens)
}

/// The token at the start of `text`, if that is no space or comment, and its length.
fn next_token(text: &str) -> Option<(Option<Token>, usize)> {
    let first = text.chars().next()?;
    let length_while = |is_wanted: &dyn Fn(char) -> bool| {
        text.find(|letter| !is_wanted(letter)).unwrap_or(text.len())
    };
    let signs = ["->", "--", "{", "}", "[", "]", "=", ";", ",", ":"];
    if is_space(first) {
        Some((None, length_while(&is_space)))
    } else if ["#", "//", "```"].iter().any(|mark| text.starts_with(mark)) {
        Some((None, length_while(&|letter| letter != '\n')))
    } else if let Some(comment) = text.strip_prefix("/*") {
        Some((None, comment.find("*/")? + 4))
    } else if let Some(sign) = signs.iter().find(|sign| text.starts_with(**sign)) {
        Some((Some(Token::Fixed(sign)), sign.len()))
    } else if first == '"' || first == '“' {
        quoted(text, if first == '"' { '"' } else { '”' })
    } else if first == '<' {
        html(text)
    } else {
        // A minus sign belongs to a number at its start, or in its exponent.
        let is_number = first.is_ascii_digit() || first == '-' || first == '.';
        let ends = |&(at, letter): &(usize, char)| {
            let is_sign = "+-".contains(letter)
                && !text[at..].starts_with("->")
                && !text[at..].starts_with("--");
            let is_in_number =
                is_number && is_sign && (at == 0 || text[..at].ends_with(['e', 'E']));
            !(letter.is_alphanumeric()
                || "_.".contains(letter)
                || !letter.is_ascii() && !is_space(letter)
                || is_in_number)
        };
        let length = text
            .char_indices()
            .find(ends)
            .map_or(text.len(), |(at, _)| at);
        let word = &text[..length];
        let keyword = KEYWORDS
            .iter()
            .find(|keyword| keyword.eq_ignore_ascii_case(word));
        (length > 0).then(|| {
            (
                Some(keyword.map_or_else(
                    || Token::Word(word.to_owned()),
                    |keyword| Token::Fixed(keyword),
                )),
                length,
            )
        })
    }
}

fn quoted(text: &str, close: char) -> Option<(Option<Token>, usize)> {
    let mut word = String::new();
    let mut letters = text.char_indices().skip(1);
    loop {
        match letters.next()? {
            (at, letter) if letter == close => {
                return Some((Some(Token::Word(word)), at + close.len_utf8()));
            }
            (_, '\\') => match letters.next()?.1 {
                'n' | 'l' | 'r' => word.push('\n'),
                '\n' => {}
                escaped @ ('"' | '\\') => word.push(escaped),
                other => word.extend(['\\', other]),
            },
            (_, letter) => word.push(letter),
        }
    }
}

/// A label in angle brackets, as its text without the tags.
fn html(text: &str) -> Option<(Option<Token>, usize)> {
    let (mut word, mut depth) = (String::new(), 0);
    for (at, letter) in text.char_indices() {
        match letter {
            '<' => depth += 1,
            '>' if depth == 1 => return Some((Some(Token::Word(word)), at + 1)),
            '>' => {
                depth -= 1;
                word.push(' ');
            }
            _ if depth == 1 => word.push(letter),
            _ => {}
        }
    }
    None
}
