//! The halves of moves on a globe: rings and signs.

use super::lexer::{Lexeme, Token};
use super::line::{Half, Leftover, Line, Part};
use super::phrase::{Mover, Way};
use super::words::Word;
use crate::globe::Ring;

fn ring_at(degrees: u64) -> Option<Ring> {
    match degrees {
        0 | 180 | 1800 => Some(Ring::Longitude0),
        90 | 270 | 90270 | 27090 => Some(Ring::Longitude90),
        _ => None,
    }
}

fn signed(sign: bool) -> Part {
    Part::Way(Way::Turn {
        sign: Some(sign),
        sense: None,
    })
}

/// The ring that some tokens begin with, how many of them name it, and whether that is just a bare number.
fn ring(tokens: &[Token]) -> Option<(Part, usize, bool)> {
    let is_noun = |token: &Token| matches!(token, Token::Word(Word::Longitude | Word::AnyRing));
    let first = tokens
        .iter()
        .take(2)
        .take_while(|token| is_noun(token))
        .count();
    let is_longitude = tokens[..first].contains(&Token::Word(Word::Longitude));
    let open = |label| Mover::OpenRing {
        label,
        is_longitude,
    };
    let (mover, length, is_bare) = match tokens[first..] {
        [Token::Word(Word::Equator), Token::Number(90), ..]
            if !matches!(
                tokens.get(first + 2),
                Some(
                    Token::Number(270)
                        | Token::Sign(_)
                        | Token::Word(Word::Sign(_) | Word::Sense(_))
                )
            ) =>
        {
            (Mover::Ring(Ring::Equator), 2, false)
        }
        [Token::Word(Word::Equator), ..] => (Mover::Ring(Ring::Equator), 1, false),
        [Token::Letter(b'e' | b'E'), ..] => (Mover::Ring(Ring::Equator), 1, true),
        [Token::Number(one), Token::Number(other), ..] if one.abs_diff(other) == 180 => {
            (Mover::Ring(ring_at(one)?), 2, false)
        }
        [
            Token::Number(one),
            Token::Word(Word::Degrees),
            Token::Number(other),
            ..,
        ] if one.abs_diff(other) == 180 => (Mover::Ring(ring_at(one)?), 3, false),
        [Token::Number(0), ..] if first > 0 && !is_longitude => (open(0), 1, false),
        [Token::Number(degrees), ..] if let Some(ring) = ring_at(degrees) => {
            (Mover::Ring(ring), 1, true)
        }
        [Token::Number(label @ 1..=3), ..] if first > 0 => (open(label as usize), 1, false),
        [
            Token::Letter(letter @ (b'x'..=b'z' | b'X'..=b'Z')),
            ref rest @ ..,
        ] if !matches!(rest, [Token::Number(_), ..]) => (
            open(usize::from(letter.to_ascii_lowercase() - b'x')),
            1,
            true,
        ),
        _ => return is_longitude.then_some((Part::Vague, first, false)),
    };
    // A noun after it is its own, unless it begins the next ring.
    let end = first
        + length
        + usize::from(tokens.get(first + length) == Some(&Token::Word(Word::Degrees)));
    let has_noun = first == 0
        && tokens.get(end).is_some_and(is_noun)
        && !matches!(tokens.get(end + 1), Some(Token::Number(degrees)) if ring_at(*degrees).is_some());
    Some((
        Part::Mover(mover),
        end + usize::from(has_noun),
        is_bare && first == 0 && !has_noun,
    ))
}

/// A line's signs are words if it has any, or else `+` and `-`, the letters I and D, or a bare 1 or 30.
pub(super) fn halves(text: &str, lexemes: &[Lexeme], line: &mut Line) -> Vec<Half> {
    let is_kept = |&(at, lexeme): &(usize, &Lexeme)| {
        // A dash with a space on both sides and more to follow is a bullet or a link.
        let is_link = || {
            text[lexeme.end..].starts_with(' ')
                && !text[..lexeme.start].ends_with(|last| last != ' ')
                && lexemes[at + 1..].iter().take(5).any(|later| {
                    matches!(later.token, Token::Sign(_))
                        && text[..later.start].ends_with(char::is_alphanumeric)
                })
        };
        !(lexeme.token.is_punctuation() || lexeme.token == Token::Sign(false) && is_link())
    };
    let (places, tokens): (Vec<usize>, Vec<Token>) = lexemes
        .iter()
        .enumerate()
        .filter(is_kept)
        .map(|(at, lexeme)| (at, lexeme.token))
        .unzip();
    let is_sign_word = |token: &Token| matches!(token, Token::Word(Word::Sign(_) | Word::Sense(_)));
    let has_words = tokens.iter().any(is_sign_word);
    let mut halves: Vec<Half> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let rest = &tokens[at..];
        let follows_ring = halves.len() % 2 == 1
            && halves.last().is_some_and(|last| {
                matches!(last.part, Part::Mover(_)) && last.tokens.end == places[at - 1] + 1
            });
        let is_amount = at > 0 && text[lexemes[places[at - 1]].start..].starts_with("by ")
            || halves.len().is_multiple_of(2)
                && !halves.is_empty()
                && rest.get(1) == Some(&Token::Word(Word::Degrees));
        let found = match *rest {
            [Token::Number(2..=29 | 31..), ..]
            | [Token::Sign(_), Token::Number(2..=29 | 31..), ..]
                if is_amount =>
            {
                line.leftover = Leftover::Unread;
                None
            }
            [
                Token::Word(Word::Against),
                Token::Word(Word::Sense(sense)),
                ..,
            ] => Some(with_sign(&tokens[at + 2..], !sense, 2, |offset| {
                is_bracketed(lexemes, places[at + offset])
            })),
            [Token::Word(Word::Sense(sense)), ..] => {
                Some(with_sign(&tokens[at + 1..], sense, 1, |offset| {
                    is_bracketed(lexemes, places[at + offset])
                }))
            }
            [Token::Word(Word::Sign(sign)), ..] => Some((signed(sign), 1, false)),
            [Token::Sign(_), ..] if has_words && at > 0 && is_bracketed(lexemes, places[at]) => {
                line.leftover = line.leftover.max(Leftover::Doubtful);
                None
            }
            [Token::Sign(sign), Token::Number(1 | 30), ..] if !has_words => {
                Some((signed(sign), 2, true))
            }
            [Token::Sign(sign), ..] if !has_words => Some((signed(sign), 1, true)),
            [Token::Letter(letter @ (b'I' | b'D')), ..] if !has_words && line.is_clean => {
                Some((signed(letter == b'I'), 1, true))
            }
            [Token::Number(1 | 30), ..]
                if !has_words
                    && follows_ring
                    && line.is_clean
                    && halves.last().is_some_and(|ring| !ring.is_weak) =>
            {
                Some((signed(true), 1, true))
            }
            [Token::Number(1 | 30), ref after @ ..]
                if !has_words
                    && (follows_ring && after.is_empty()
                        || at == 0
                            && line.is_clean
                            && ring(after).is_some_and(|(_, length, _)| length == after.len())) =>
            {
                line.leftover = line.leftover.max(Leftover::Doubtful);
                None
            }
            _ => ring(rest).filter(|&(_, length, is_bare)| {
                !is_bare
                    || line.is_clean
                    || rest.get(length).is_some_and(is_sign_word)
                    || at > 0 && is_sign_word(&tokens[at - 1])
            }),
        };
        if let Some((part, length, is_weak)) = found {
            halves.push(Half {
                part,
                tokens: places[at]..places[at + length - 1] + 1,
                is_weak,
            });
        }
        at += found.map_or(1, |(_, length, _)| length);
    }
    halves
}

fn is_bracketed(lexemes: &[Lexeme], at: usize) -> bool {
    lexemes[at - 1].token == Token::Open
        && lexemes
            .get(at + 1)
            .is_some_and(|next| next.token == Token::Close)
}

/// A sense of `length` tokens, with any sign in brackets after it, as in "clockwise (+)".
fn with_sign(
    after: &[Token],
    sense: bool,
    length: usize,
    is_bracketed: impl Fn(usize) -> bool,
) -> (Part, usize, bool) {
    let sign = match after.first() {
        Some(&(Token::Sign(sign) | Token::Word(Word::Sign(sign)))) if is_bracketed(length) => {
            Some(sign)
        }
        _ => None,
    };
    (
        Part::Way(Way::Turn {
            sign,
            sense: Some(sense),
        }),
        length + usize::from(sign.is_some()),
        false,
    )
}
