//! Reads one line.
//!
//! ```text
//! line  = { label ":" } [ ordinal ] { move | anything else }
//! move  = ( mover way | way mover | way ) [ repeat ]
//! ```
//!
//! A way stands alone if there is only one token, or if the token before it moves again.

use std::ops::Range;

use itertools::Itertools;

use super::lexer::{Lexeme, Token};
use super::line::{Half, Label, Leftover, Line, Part, Said};
use super::phrase::{Mover, Phrase, Way};
use super::places::Places;
use super::words::Word;
use super::{slides, turns};
use crate::format::Naming;
use crate::puzzle::{Kind, Puzzle};
use crate::slide::{Board, Direction};

pub(super) struct Grammar<'a> {
    pub(super) puzzle: &'a Puzzle,
    naming: Naming,
    /// How many tokens there are, on a board.
    pub(super) tokens: usize,
    places: Places,
}

pub(super) fn has(lexemes: &[Lexeme], word: Word) -> bool {
    lexemes
        .iter()
        .any(|lexeme| lexeme.token == Token::Word(word))
}

pub(super) fn foreign_words(lexemes: &[Lexeme]) -> usize {
    lexemes
        .iter()
        .filter(|lexeme| lexeme.token.is_foreign())
        .count()
}

fn label_of(words: &[Lexeme]) -> Label {
    let is_aside = [Word::Aside, Word::Expanded, Word::Queue]
        .into_iter()
        .any(|word| has(words, word));
    if has(words, Word::Trial) || is_aside && !has(words, Word::Path) {
        Label::Aside
    } else if has(words, Word::Path) || has(words, Word::Moves) {
        Label::Path
    } else {
        Label::None
    }
}

impl<'a> Grammar<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, naming: Naming) -> Self {
        let tokens = <&Board>::try_from(&puzzle.body).map_or(0, |board| board.tokens.len());
        Self {
            puzzle,
            naming,
            tokens,
            places: Places::of(puzzle),
        }
    }

    pub(super) fn line(&self, text: &str, lexemes: &[Lexeme]) -> Line {
        let (label, body) = self.split_label(text, lexemes);
        let numbered = ordinal(body).map(|(number, rest)| Line {
            ordinal: Some(number),
            ..self.body(text, rest)
        });
        let numbered = numbered.filter(|line| {
            !line.moves.is_empty()
                && line.leftover != Leftover::Unread
                && self.places.may_be_numbered(text)
        });
        let mut line = numbered.unwrap_or_else(|| self.body(text, body));
        line.label = label_of(if label.is_empty() {
            &body[..body.len().min(1)]
        } else {
            label
        });
        let names_an_end = has(label, Word::Start) || has(label, Word::Goal);
        let names_a_count = label
            .last()
            .is_some_and(|last| last.token == Token::Word(Word::Length));
        if (line.label == Label::None && names_an_end || names_a_count)
            && self.puzzle.kind() == Kind::Map
        {
            line.label = Label::Aside;
        }
        let is_left_arrow = |lexeme: &Lexeme| {
            lexeme.token == Token::Arrow(Direction::Left)
                && !line
                    .moves
                    .iter()
                    .any(|said| said.bytes.contains(&lexeme.start))
        };
        let points_back = line.moves.len() > 1
            && body
                .iter()
                .any(|lexeme| lexeme.token == Token::BackLink || is_left_arrow(lexeme));
        line.is_backwards =
            has(label, Word::Backwards) || points_back && !has(&body[..1], Word::Start);
        line
    }

    /// The last label that stands before the moves, and all that follows it.
    fn split_label<'b>(&self, text: &str, lexemes: &'b [Lexeme]) -> (&'b [Lexeme], &'b [Lexeme]) {
        let (mut label, mut start) = (&lexemes[..0], 0);
        let mut ends_a_label = false;
        for (at, lexeme) in lexemes.iter().enumerate() {
            match lexeme.token {
                Token::Colon if ends_a_label => {
                    let words = &lexemes[start..at];
                    let is_heading =
                        self.puzzle.kind() == Kind::Map && label_of(words) != Label::None;
                    if !is_heading && !self.body(text, words).moves.is_empty() {
                        break;
                    }
                    (label, start, ends_a_label) = (words, at + 1, false);
                }
                Token::Word(
                    Word::Path
                    | Word::Moves
                    | Word::Length
                    | Word::Start
                    | Word::Goal
                    | Word::Backwards,
                ) => ends_a_label = true,
                Token::Word(_) | Token::Letter(_) => {
                    ends_a_label =
                        lexeme.token.is_foreign() || ends_a_label && self.puzzle.kind() == Kind::Map
                }
                _ => {}
            }
        }
        (label, &lexemes[start..])
    }

    fn body(&self, text: &str, lexemes: &[Lexeme]) -> Line {
        let mut line = Line {
            is_clean: foreign_words(lexemes) == 0,
            ..Line::default()
        };
        let halves = match self.puzzle.kind() {
            Kind::Slide => slides::halves(text, lexemes, self.tokens, self.naming, &mut line),
            Kind::Globe => turns::halves(text, lexemes, &mut line),
            Kind::Map => return self.places.line(text, lexemes),
        };
        let (pairs, rest) = self.pair(lexemes, &halves, line.is_clean);
        line.is_half = line.is_clean
            && pairs.is_empty()
            && rest.len() == 1
            && lexemes.iter().any(|lexeme| lexeme.token == Token::Colon);
        let span = pairs
            .first()
            .zip(pairs.last())
            .map_or(0..0, |((_, first), (_, last))| first.start..last.end);
        if has(&lexemes[span], Word::Path) || !pairs.is_empty() && has(lexemes, Word::Aside) {
            line.leftover = line.leftover.max(Leftover::Doubtful);
        }
        for half in rest {
            line.leftover = line.leftover.max(leftover(lexemes, half, line.is_clean));
        }
        for (number, (phrase, tokens)) in pairs.iter().enumerate() {
            let after = &lexemes[tokens.end
                ..pairs
                    .get(number + 1)
                    .map_or(lexemes.len(), |(_, next)| next.start.max(tokens.end))];
            let bytes = lexemes[tokens.start].start..lexemes[tokens.end - 1].end;
            // Our own lists give each move twice: "Increment equator (eq+)".
            let restates = pairs.len() == 2
                && number == 1
                && pairs[0].0 == *phrase
                && text.matches('(').count() == 1
                && text[..bytes.start].ends_with(" (");
            let (times, doubt) = repeats(after, number + 1 < pairs.len(), number);
            line.leftover = line.leftover.max(doubt);
            line.moves.extend(std::iter::repeat_n(
                Said {
                    phrase: *phrase,
                    bytes,
                    square: slides::square(text, after),
                },
                if restates { 0 } else { times },
            ));
        }
        if line.is_clean
            && pairs
                .iter()
                .any(|(_, tokens)| text[lexemes[tokens.end - 1].end..].starts_with('\''))
            && text.matches('\'').count() % 2 == 1
        {
            // A prime may stand for the opposite move.
            line.leftover = Leftover::Unread;
        }
        line
    }

    /// The moves with their tokens, and the halves that found no partner.
    fn pair<'b>(
        &self,
        lexemes: &[Lexeme],
        halves: &'b [Half],
        is_clean: bool,
    ) -> (Vec<(Phrase, Range<usize>)>, Vec<&'b Half>) {
        let (mut pairs, mut rest): (Vec<(Phrase, Range<usize>)>, _) = (Vec::new(), Vec::new());
        let words_between = |from: usize, to: usize| foreign_words(&lexemes[from.min(to)..to]);
        // The mover of the last move, if it came first and nothing else has been said since.
        let mut carried = None;
        let mut halves = halves.iter().peekable();
        while let Some(half) = halves.next() {
            carried = carried.filter(|_| {
                pairs
                    .last()
                    .is_some_and(|(_, last)| words_between(last.end, half.tokens.start) == 0)
            });
            let next = halves.peek().filter(|next| {
                words_between(half.tokens.end, next.tokens.start)
                    <= usize::from(!half.is_weak && !next.is_weak)
            });
            let follows_filler = half.tokens.start > 0
                && matches!(
                    lexemes[half.tokens.start - 1].token,
                    Token::Word(Word::Filler | Word::Moves) | Token::Separator
                );
            let (mover, way, last) = match (half.part, next.map(|next| next.part), carried) {
                (Part::Way(way @ Way::Slide(_)), _, Some(mover)) => (mover, way, half),
                (Part::Mover(mover), Some(Part::Way(way)), _)
                | (Part::Way(way), Some(Part::Mover(mover)), _) => {
                    carried = Some(mover).filter(|_| half.part == Part::Mover(mover));
                    (mover, way, halves.next().unwrap_or(half))
                }
                (Part::Way(way), ..) if self.tokens == 1 && (is_clean || follows_filler) => {
                    (Mover::Token(0), way, half)
                }
                _ => {
                    rest.push(half);
                    carried = None;
                    continue;
                }
            };
            pairs.push((Phrase::Pair(mover, way), half.tokens.start..last.tokens.end));
        }
        (pairs, rest)
    }
}

/// The number that a line begins with, as in `3.` and `Step 3/6:`, and what follows it.
fn ordinal(lexemes: &[Lexeme]) -> Option<(u64, &[Lexeme])> {
    let at = lexemes
        .iter()
        .position(|lexeme| !matches!(lexeme.token, Token::Word(Word::Filler) | Token::Open))?;
    let Token::Number(number) = lexemes[at].token else {
        return None;
    };
    // Neither `2D` nor `0/180` begins with one.
    let is_part_of_a_move = lexemes.get(at + 1).is_some_and(|next| match next.token {
        Token::Letter(_) => next.start == lexemes[at].end,
        Token::Number(other) => next.start == lexemes[at].end + 1 && other.abs_diff(number) == 180,
        _ => false,
    });
    (!is_part_of_a_move).then_some((number, &lexemes[at + 1..]))
}

/// How much it matters that a half has no partner.
fn leftover(lexemes: &[Lexeme], half: &Half, is_clean: bool) -> Leftover {
    let is_word = |lexeme: &&Lexeme| lexeme.token != Token::Separator;
    let before = lexemes[..half.tokens.start]
        .iter()
        .rev()
        .take(3)
        .take_while(is_word);
    let after = lexemes[half.tokens.end..]
        .iter()
        .take(3)
        .take_while(is_word)
        .map(|lexeme| lexeme.token)
        .collect_vec();
    let is_item = before
        .filter(|lexeme| {
            !lexeme.token.is_punctuation() && !matches!(lexeme.token, Token::Number(_))
        })
        .count()
        == 0
        && matches!(
            after[..],
            [] | [Token::Close]
                | [Token::Word(Word::Unknown)]
                | [
                    Token::Colon | Token::Word(Word::Unknown),
                    Token::Word(Word::Unknown) | Token::Close
                ]
        );
    match half.part {
        _ if half.is_weak && !(is_clean && matches!(half.part, Part::Way(_))) => Leftover::None,
        Part::Way(_) if is_clean => Leftover::Unread,
        _ if is_item => Leftover::Unread,
        // A token may be named as what stops a slide, or with the square that it is on.
        Part::Mover(Mover::Token(_) | Mover::Letter(_) | Mover::Numbered(_)) => Leftover::None,
        _ => Leftover::Doubtful,
    }
}

/// How often move `number` of a line is made, by the tokens `after` it, and any doubt that they raise.
fn repeats(after: &[Lexeme], is_followed: bool, number: usize) -> (usize, Leftover) {
    let mut tokens = after
        .iter()
        .map(|lexeme| lexeme.token)
        .filter(|token| !matches!(token, Token::Open | Token::Close));
    match [tokens.next(), tokens.next(), tokens.next()] {
        [Some(Token::Word(Word::Twice)), ..] => (2, Leftover::Doubtful),
        [
            Some(Token::Times | Token::Letter(b'x')),
            Some(Token::Number(times @ 1..=11)),
            _,
        ] => (times as usize, Leftover::Doubtful),
        [
            Some(Token::Number(count @ 2..=11)),
            None | Some(Token::Word(_)),
            _,
        ] if count != number as u64 + 2 || !is_followed => (1, Leftover::Doubtful),
        [
            Some(Token::Separator),
            Some(Token::Word(Word::Unknown)),
            Some(Token::Separator),
        ] if is_followed => (1, Leftover::Doubtful),
        _ => (1, Leftover::None),
    }
}
