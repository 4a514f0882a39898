//! Reads a text that is a path and nothing else, in notation or in our own words.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::pattern;
use crate::format::text::{excerpt, is_space};
use crate::puzzle::{Kind, Move};

/// Text that is not a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, derive_more::Constructor)]
#[error("move {number}, on line {line}, cannot be read: found {found}, but expected {}", kind.info().move_examples)]
pub(crate) struct Unreadable {
    number: usize,
    line: usize,
    found: String,
    kind: Kind,
}

/// What may stand between moves: punctuation, a few words, and the headings of our own output.
static GAP: LazyLock<Regex> = LazyLock::new(|| {
    let heading =
        r"(?:states expanded|maximum queue size|path length): *\d+|(?:path|solution|moves):";

    let gap = format!(r#"^(?:{heading}|[\s,;.:|>=()\[\]{{}}"'`•#-]|\*\*|(?:then|and)\b)"#);
    pattern(&gap)
});

/// A move's number, and the punctuation after it.
static NUMBERING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^(?:(?:step|move) *\d+|\d+ *[.):\]])[\s,;.:|>=()\[\]{}"'`*-]*"#));

/// The move that `text` begins with, and its length.
fn first_move(text: &str, kind: Kind) -> Option<(Move, usize)> {
    let (step, length) = Move::first_in(text, kind)?;
    // "A upward" and "increment longitude 05" are not moves with something after them.
    let runs_on = text[..length].ends_with(char::is_alphanumeric)
        && text[length..].starts_with(char::is_alphanumeric);
    (!runs_on).then_some((step, length))
}

/// Whether the move of this length ends in a sign that is written twice, as in `lon0--`.
fn is_doubled(text: &str, length: usize) -> bool {
    let after = text[length..]
        .strip_prefix('-')
        .filter(|_| text[..length].ends_with(['+', '-']));
    after.is_some_and(|after| {
        !after.starts_with(char::is_alphabetic)
            && !after.trim_start_matches('-').starts_with([',', '>'])
    })
}

/// Reads all the moves. A repeat count or a prime would change the path if it were skipped, so either is an error.
pub(crate) fn parse(text: &str, kind: Kind) -> Result<Vec<Move>, Unreadable> {
    let mut moves = Vec::new();
    let mut is_numbered = false;
    for (line, text) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let plain = text
            .to_lowercase()
            .replace(is_space, " ")
            .replace(['−', '–', '—'], "-")
            .replace('°', "");
        let plain = plain
            .replace("->", ",")
            .replace(['→', '⇒', '⟶', '➔', '➜', '»'], ",");
        let mut rest = plain.trim_start().strip_prefix("* ").unwrap_or(&plain);
        while !rest.is_empty() {
            let head = &rest[..rest.floor_char_boundary(200)];
            let is_quoted = plain[..plain.len() - rest.len()].ends_with('\'');
            let found = first_move(head, kind).filter(|&(_, length)| {
                (is_quoted || !rest[length..].starts_with('\'')) && !is_doubled(rest, length)
            });
            if let Some((step, length)) = found {
                moves.push(step);
                // Our own lists give each move twice: "Increment equator (eq+)".
                let in_words = !rest[..length].eq_ignore_ascii_case(&step.to_string());
                rest = rest[length..].trim_start();
                rest = rest
                    .strip_prefix(&format!("({step})").to_lowercase())
                    .filter(|_| in_words)
                    .unwrap_or(rest);
            } else if let Some(numbering) = NUMBERING.find(head).filter(|numbering| {
                // A number that stands after a move, and before none, may be a count.
                let before = &plain[..plain.len() - rest.len()];
                let leads_line = !before.contains(char::is_alphanumeric);
                let is_apart = before
                    .trim_end_matches(['(', '['])
                    .ends_with([' ', ',', ';']);
                leads_line
                    && (rest.len() > numbering.end()
                        || rest.starts_with(char::is_alphabetic)
                        || !before.contains(['(', '[']))
                    || is_numbered
                        && is_apart
                        && first_move(&head[numbering.end()..], kind).is_some()
            }) {
                is_numbered |= moves.is_empty();
                rest = &rest[numbering.end()..];
            } else if let Some(end) = GAP
                .find(head)
                .map(|gap| gap.end())
                .or_else(|| bare_number(head, moves.len() + 1, kind))
            {
                rest = &rest[end..];
            } else {
                let found = excerpt(head.split([',', ';']).next().unwrap_or(head).trim());
                return Err(Unreadable::new(moves.len() + 1, line, found, kind));
            }
        }
    }
    Ok(moves)
}

/// The length of the numbering that `text` begins with, if it is `number` and a move follows.
fn bare_number(text: &str, number: usize, kind: Kind) -> Option<usize> {
    let after = text
        .trim_start_matches('0')
        .strip_prefix(&number.to_string())?
        .trim_start_matches([' ', ',', ';', '-', '|']);
    first_move(after, kind).map(|_| text.len() - after.len())
}
