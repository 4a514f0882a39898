//! The halves of moves on a board: tokens and directions.

use super::lexer::{Lexeme, Token};
use super::line::{Half, Leftover, Line, Part};
use super::phrase::{Mover, Way};
use super::words::Word;
use crate::format::Naming;
use crate::slide::Direction;

/// The token that a PDDL plan means by `robot-1` to `robot-4`.
const PDDL_ROBOTS: [usize; 4] = [0, 2, 1, 3];

fn lettered_direction(letter: u8) -> Option<Direction> {
    match letter.to_ascii_uppercase() {
        b'U' | b'N' => Some(Direction::Up),
        b'D' | b'S' => Some(Direction::Down),
        b'L' | b'W' => Some(Direction::Left),
        b'R' | b'E' => Some(Direction::Right),
        _ => None,
    }
}

/// A line's directions are words if it has any, or else arrows, or else letters. Its tokens are named, or else numbered.
pub(super) fn halves(
    text: &str,
    lexemes: &[Lexeme],
    tokens: usize,
    naming: Naming,
    line: &mut Line,
) -> Vec<Half> {
    let trimmed = text.trim_start();
    if trimmed.starts_with("(step robot") || trimmed.starts_with("(stop robot") {
        return Vec::new();
    }
    let any = |is: fn(Token) -> bool| lexemes.iter().any(|lexeme| is(lexeme.token));
    let has_words = any(|token| matches!(token, Token::Word(Word::Direction(_))));
    let in_letters = !has_words && !any(|token| matches!(token, Token::Arrow(_)));
    let numbered = |number: u64| match naming {
        _ if trimmed.starts_with("(go robot") => Some(Mover::Token(
            *PDDL_ROBOTS.get((number as usize).checked_sub(1)?)?,
        )),
        Naming::Numbers(first) => (number as usize).checked_sub(first).map(Mover::Token),
        _ => Some(if tokens == 1 {
            Mover::Token(0)
        } else {
            Mover::Numbered(number as usize)
        }),
    };
    let is_joined = |lexeme: &Lexeme| text[..lexeme.start].ends_with(char::is_alphanumeric);
    let has_joined_arrows = lexemes.iter().any(|lexeme| {
        matches!(lexeme.token, Token::Arrow(way) if way != Direction::Right) && is_joined(lexeme)
    });
    let mut halves: Vec<Half> = Vec::new();
    let mut before = None;
    let mut has_colour = false;
    for (at, lexeme) in lexemes
        .iter()
        .enumerate()
        .filter(|(_, lexeme)| !lexeme.token.is_punctuation())
    {
        let follows_mover = matches!(
            halves.last(),
            Some(Half {
                part: Part::Mover(_),
                ..
            })
        );
        let is_numbered =
            matches!(before, Some(Token::Number(_))) && lexemes[at - 1].end == lexeme.start;
        let found = match lexeme.token {
            // A unit, as in "0.3 s".
            Token::Letter(_) if before == Some(Token::OtherNumber) => None,
            Token::Word(Word::Direction(way)) => Some((Part::Way(Way::Slide(way)), false)),
            // In "A↓ → B←" the arrow that stands apart is a link.
            Token::Arrow(Direction::Right) if has_joined_arrows && !is_joined(lexeme) => None,
            Token::Arrow(way) if !has_words => Some((Part::Way(Way::Slide(way)), false)),
            Token::Word(Word::Colour(token)) => Some((Part::Mover(Mover::Token(token)), false)),
            Token::Number(number) if before == Some(Token::Word(Word::Piece)) => {
                numbered(number).map(|mover| (Part::Mover(mover), false))
            }
            Token::Letter(letter)
                if in_letters
                    && (follows_mover || has_colour || is_numbered || tokens == 1)
                    && let Some(way) = lettered_direction(letter) =>
            {
                Some((Part::Way(Way::Slide(way)), true))
            }
            Token::Letter(letter) => {
                let capital = letter.to_ascii_uppercase();
                let is_token = [false, true].into_iter().any(|is_initial| {
                    Mover::lettered(capital, is_initial).is_some_and(|token| token < tokens.max(4))
                });
                let other = lettered_direction(letter)
                    .filter(|_| in_letters)
                    .map(|way| Part::Way(Way::Slide(way)));
                is_token
                    .then_some(Part::Mover(Mover::Letter(capital)))
                    .or(other)
                    .map(|part| (part, in_letters || letter == b'a'))
            }
            _ => None,
        };
        let is_stray = match (before, lexeme.token) {
            (
                Some(Token::Letter(b'A'..=b'J') | Token::Word(Word::Colour(_))),
                Token::Word(Word::Unknown),
            ) => at + 1 == lexemes.len() && at <= 4,
            (_, Token::Letter(b'U' | b'L' | b'R' | b'N' | b'S' | b'W')) => {
                has_words && found.is_none()
            }
            _ => false,
        };
        if is_stray {
            line.leftover = line.leftover.max(Leftover::Doubtful);
        }
        has_colour |= matches!(lexeme.token, Token::Word(Word::Colour(_)));
        before = Some(lexeme.token);
        match (
            found.filter(|&(_, is_weak)| line.is_clean || !is_weak),
            halves.last_mut(),
        ) {
            // "A (red)" names one token twice.
            (Some((Part::Mover(Mover::Token(_)), _)), Some(last))
                if follows_mover
                    && last.tokens.end + 1 == at
                    && lexemes[at - 1].token == Token::Open =>
            {
                last.tokens.end = at + 1
            }
            (Some((part, is_weak)), _) => halves.push(Half {
                part,
                tokens: at..at + 1,
                is_weak,
            }),
            _ => {}
        }
    }
    // In "← green East" the arrow is no link, and it disagrees.
    if let [Half { part: Part::Mover(_), .. }, Half { part: Part::Way(Way::Slide(way)), .. }] = halves[..]
        && lexemes.iter().any(|lexeme| matches!(lexeme.token, Token::Arrow(arrow) if arrow != way && arrow != Direction::Right))
    {
        line.leftover = Leftover::Unread;
    }
    if tokens > 1 && line.is_clean && halves.iter().all(|half| matches!(half.part, Part::Way(_))) {
        return with_numbers(lexemes, halves, numbered);
    }
    halves
}

/// Takes the number beside each direction as its token, as in `1D` and `(0, 'down')`.
fn with_numbers(
    lexemes: &[Lexeme],
    ways: Vec<Half>,
    numbered: impl Fn(u64) -> Option<Mover>,
) -> Vec<Half> {
    let mut halves: Vec<Half> = Vec::new();
    for way in ways {
        let free = halves.last().map_or(0, |last| last.tokens.end);
        let before = (free..way.tokens.start).rev().find(|&at| {
            !lexemes[at].token.is_punctuation()
                && !matches!(lexemes[at].token, Token::Word(Word::Filler | Word::Moves))
        });
        if let Some(at) = before
            && let Token::Number(number) = lexemes[at].token
            && let Some(mover) = numbered(number)
        {
            halves.push(Half {
                part: Part::Mover(mover),
                tokens: at..at + 1,
                is_weak: true,
            });
        }
        halves.push(way);
    }
    halves
}

/// The square in "to (3, 2)", among the tokens after a move.
pub(super) fn square(text: &str, after: &[Lexeme]) -> Option<[u64; 2]> {
    after
        .windows(5)
        .find_map(|five| match [1, 2, 3, 4].map(|at| five[at].token) {
            [
                Token::Open,
                Token::Number(x),
                Token::Separator,
                Token::Number(y),
            ] if &text[five[0].start..five[0].end] == "to" => Some([x, y]),
            _ => None,
        })
}
