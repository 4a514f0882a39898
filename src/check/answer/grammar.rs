//! Reads one line.
//!
//! ```text
//! line = { label ":" } [ ordinal ] { move | anything else }
//! move = ( mover way | way mover | way ) [ repeat ] [ "(" comment ")" ]
//! ```
//!
//! A way stands alone if there is only one token, or if the token before it moves again.

use std::ops::Range;

use super::halves::{Half, HalfFinder, Part};
use super::lexer::{Lexed, Lexer};
use super::phrase::{Mover, Phrase, Way};
use super::words::Token::{self, *};
use crate::puzzle::{Kind, Puzzle};
use crate::slide::Direction;

/// A move that was read.
#[derive(Clone, Debug)]
pub(super) struct Said {
    pub(super) phrase: Phrase,
    pub(super) tokens: Range<usize>,
    /// The square that it is said to lead to.
    pub(super) square: Option<[u64; 2]>,
}

/// Words that were left over, by how much they matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Leftover {
    #[default]
    None,
    /// They may have been meant as a move, so a path that fails may have been misread.
    Doubtful,
    /// They are plainly a move, and it cannot be read.
    Unread,
}

#[derive(Debug, Default)]
pub(super) struct Line {
    /// `Path` if it announces the answer, and `Aside` if it announces something else.
    pub(super) label: Option<Token>,
    pub(super) ordinal: Option<u64>,
    pub(super) moves: Vec<Said>,
    pub(super) leftover: Leftover,
    /// How many halves of moves it has, paired or not.
    pub(super) halves: usize,
    /// Whether it is half a move and nothing else, as a field of a structure that is printed over several lines is.
    pub(super) is_half: bool,
    /// Whether all its words, after any label, belong in moves.
    pub(super) is_clean: bool,
    /// Whether it says that its moves are listed from last to first.
    pub(super) is_backwards: bool,
}

impl Line {
    pub(super) fn doubt_if(&mut self, is_doubtful: bool) {
        if is_doubtful {
            self.leftover = self.leftover.max(Leftover::Doubtful);
        }
    }
}

pub(super) struct Grammar<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) finder: HalfFinder,
    pub(super) lexer: Lexer,
}

pub(super) fn foreign_words(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.is_foreign()).count()
}

impl Grammar<'_> {
    pub(super) fn line(&self, line: &Lexed) -> Line {
        // A PDDL plan spells each slide out again, square by square.
        if line.text.starts_with("(step robot") || line.text.starts_with("(stop") {
            return Line::default();
        }
        let (tokens, end) = (&line.tokens, line.tokens.len());
        let (label, start) = self.split_label(line);
        let numbered = ordinal(line, start).map(|(number, next)| Line {
            ordinal: Some(number),
            ..self.moves(line, next..end)
        });
        let mut read = numbered
            .filter(|read| !read.moves.is_empty() && read.leftover != Leftover::Unread)
            .unwrap_or_else(|| self.moves(line, start..end));
        read.label = self
            .label(label)
            .filter(|_| start > 0 || !matches!(label, [Start | Goal]));
        // "The target is on the left" is no move.
        if let [only] = &read.moves[..]
            && tokens[start..only.tokens.start]
                .windows(2)
                .any(|two| two == [Goal, Filler])
        {
            read.label = Some(Aside);
        }
        read.is_backwards =
            label.contains(&Backwards) || read.is_backwards && tokens[start] != Start;
        read
    }

    /// The last label before the moves, or else the first word, and where the rest begins.
    fn split_label<'a>(&self, line: &'a Lexed) -> (&'a [Token], usize) {
        let (tokens, on_a_map) = (&line.tokens, self.lexer.kind == Kind::Map);
        let (mut label, mut start, mut ends_a_label) = (&tokens[..tokens.len().min(1)], 0, false);
        for (at, token) in tokens.iter().enumerate() {
            match token {
                Colon if ends_a_label => {
                    // "Path from Arad to Sibiu" names places, and is a label all the same.
                    let first_word = tokens[start..at]
                        .iter()
                        .find(|token| !token.is_punctuation());
                    let is_label = on_a_map
                        && !matches!(first_word, Some(Place(_)))
                        && self.label(&tokens[start..at]).is_some();
                    if !is_label && !self.moves(line, start..at).moves.is_empty() {
                        break;
                    }
                    (label, start, ends_a_label) = (&tokens[start..at], at + 1, false);
                }
                Path | Moves | Length | Start | Goal | Backwards => ends_a_label = true,
                Place(_) | Number(_) | Fraction | Sign(_) | Open | Close => {}
                _ => ends_a_label = token.is_foreign() || ends_a_label && on_a_map,
            }
        }
        (label, start)
    }

    fn label(&self, words: &[Token]) -> Option<Token> {
        let has = |any: &[Token]| words.iter().any(|word| any.contains(word));
        // On a map, the start, the goal and a cost all look like a path of one place.
        let names_a_place = self.lexer.kind == Kind::Map
            && (words.last() == Some(&Length) || has(&[Start, Goal]) && !has(&[Path, Moves]));
        let is_aside =
            names_a_place || has(&[Trial]) || has(&[Aside, Expanded, Queue]) && !has(&[Path]);
        is_aside
            .then_some(Aside)
            .or(has(&[Path, Moves]).then_some(Path))
    }

    /// Pairs the halves among some of a line's tokens.
    fn moves(&self, line: &Lexed, range: Range<usize>) -> Line {
        let tokens = &line.tokens[..range.end];
        let is_clean = foreign_words(&tokens[range.clone()]) == 0;
        // Most lines of a log hold only other words and numbers.
        let is_plain = |token: &Token| {
            token.is_foreign()
                || token.is_punctuation()
                || matches!(token, Filler | Path | Moves | Length | Number(_) | Fraction)
        };
        if !is_clean && tokens[range.clone()].iter().all(is_plain) {
            return Line::default();
        }
        let halves = self.finder.halves(line, range.clone());
        let mut read = Line {
            is_clean,
            halves: halves.len(),
            ..Line::default()
        };
        let words_between = |from: usize, to: usize| foreign_words(&tokens[from..to]);
        // The mover of the last move, while it came first and nothing else has been said since.
        let (mut carried, mut read_to, mut comment_end) = (None, range.start, 0);
        let mut rest = halves.iter().peekable();
        while let Some(half) = rest.next() {
            let Range { start, end } = half.tokens;
            if start < comment_end {
                continue;
            }
            let next = rest.peek().filter(|next| match tokens[next.tokens.start] {
                // After a slide's way, a number is its token only as in "(down, 1)".
                Number(_) if self.finder.tokens > 0 && matches!(half.part, Part::Way(_)) => {
                    matches!(tokens[end..], [Separator | Open, Number(_), Close, ..])
                }
                _ => {
                    words_between(end, next.tokens.start)
                        <= usize::from(!half.is_weak && !next.is_weak)
                }
            });
            let stands_alone = self.finder.tokens == 1
                && (is_clean
                    || start > 0 && matches!(tokens[start - 1], Filler | Moves | Separator));
            carried = carried.filter(|_| words_between(read_to, start) == 0);
            let (mover, way, last) = match (half.part, next.map(|next| next.part), carried) {
                (Part::Way(way @ Way::Slide(_)), _, Some(mover)) => (mover, way, half),
                (Part::Mover(mover), Some(Part::Way(way)), _)
                | (Part::Way(way), Some(Part::Mover(mover)), _) => {
                    carried = Some(mover).filter(|_| half.part == Part::Mover(mover));
                    (mover, way, rest.next().unwrap_or(half))
                }
                (Part::Way(way), ..) if stands_alone || matches!(way, Way::Road(_)) => {
                    (Mover::Token(0), way, half)
                }
                _ => {
                    (read.leftover, carried) =
                        (read.leftover.max(leftover(tokens, half, is_clean)), None);
                    continue;
                }
            };
            // Among other words, two bare letters or signs are hardly a move.
            if !is_clean && half.is_weak && last.is_weak {
                read.doubt_if(true);
                continue;
            }
            read_to = last.tokens.end;
            comment_end = read_to + comment(&tokens[read_to..]);
            let next_half = rest.clone().find(|next| next.tokens.start >= comment_end);
            let after = &tokens[read_to..next_half.map_or(range.end, |next| next.tokens.start)];
            let is_linked_back =
                after.contains(&BackLink) || after.contains(&Arrow(Direction::Left));
            if next_half.is_some() {
                read.is_backwards = is_linked_back && (read.is_backwards || read.moves.is_empty());
            }
            let (times, is_doubtful) = repeats(
                after,
                next_half.is_some() || matches!(way, Way::Road(_)),
                read.moves.len(),
            );
            read.doubt_if(is_doubtful || next_half.is_some() && after.contains(&Path));
            let square = (read_to..read_to + after.len()).find_map(|at| square(line, at));
            let said = Said {
                phrase: Phrase { mover, way },
                tokens: start..read_to,
                square,
            };
            read.moves.extend(std::iter::repeat_n(said, times));
        }
        // Among other words, "a" and "2" are hardly places.
        if let [only] = &read.moves[..]
            && self.lexer.kind == Kind::Map
            && !is_clean
            && line.spans[only.tokens.start].len() <= 2
        {
            read.moves.clear();
        }
        // A sentence can name places in any order.
        read.doubt_if(
            !read.moves.is_empty()
                && (tokens[range.clone()].contains(&Aside)
                    || self.lexer.kind == Kind::Map && !is_clean),
        );
        // A prime may stand for the opposite move.
        let has_prime =
            |said: &Said| line.text[line.spans[said.tokens.end - 1].end..].starts_with('\'');
        if is_clean && read.moves.iter().any(has_prime) && line.text.matches('\'').count() % 2 == 1
        {
            read.leftover = Leftover::Unread;
        }
        read.is_half = is_clean
            && read.moves.is_empty()
            && halves.len() == 1
            && tokens[range].contains(&Colon);
        read
    }
}

/// The number that the tokens from `start` begin with, as in `3.` and `Step 3:`, and where the rest begins.
fn ordinal(line: &Lexed, start: usize) -> Option<(u64, usize)> {
    let at = (start..line.tokens.len()).find(|&at| !matches!(line.tokens[at], Filler | Open))?;
    match line.tokens[at..] {
        // Neither `2D` nor `0/180` begins with one.
        [_, Letter(_), ..] if line.spans[at].end == line.spans[at + 1].start => None,
        [Number(one), Number(other), ..] | [Number(one), Separator, Number(other), ..]
            if one.abs_diff(other) == 180 =>
        {
            None
        }
        [Number(number), ..] => Some((number, at + 1)),
        _ => None,
    }
}

/// The square in "to (3, 2)", if those tokens begin at `at`.
fn square(line: &Lexed, at: usize) -> Option<[u64; 2]> {
    let [Filler, Open, Number(x), Separator, Number(y), ..] = line.tokens[at..] else {
        return None;
    };
    (&line.text[line.spans[at].clone()] == "to").then_some([x, y])
}

/// How many tokens a comment in brackets takes, as in "Increment equator (eq+)". Only the end of an item can follow it.
fn comment(after: &[Token]) -> usize {
    let close = after.iter().take(20).position(|&token| token == Close);
    close
        .filter(|&at| after[0] == Open && matches!(after.get(at + 1), None | Some(Separator)))
        .unwrap_or(0)
}

/// How much it matters that a half has no partner.
fn leftover(tokens: &[Token], half: &Half, is_clean: bool) -> Leftover {
    let in_item = |token: &&Token| **token != Separator;
    let mut before = tokens[..half.tokens.start]
        .iter()
        .rev()
        .take(3)
        .take_while(in_item);
    let after = tokens[half.tokens.end..].iter().take(3).take_while(in_item);
    let is_item = before.all(|token| token.is_punctuation() || matches!(token, Number(_)))
        && after
            .filter(|token| !token.is_punctuation())
            .all(|&token| token == Unknown)
        && !tokens[half.tokens.end..].starts_with(&[Unknown; 3]);
    match half.part {
        Part::Way(_) if is_clean => Leftover::Unread,
        // As in "90 1", which may be a turn or a square.
        Part::Mover(Mover::Ring(_))
            if half.is_weak
                && tokens.len() < 8
                && is_clean
                && (tokens.contains(&Number(1)) || tokens.contains(&Number(30))) =>
        {
            Leftover::Doubtful
        }
        _ if half.is_weak => Leftover::None,
        // A token may be named as what stops a slide, or with the square that it is on.
        Part::Mover(Mover::Token(_) | Mover::Letter(_) | Mover::Numbered(_)) => match is_item {
            true => Leftover::Doubtful,
            false => Leftover::None,
        },
        part if is_item || is_clean || part == Part::Unusable => Leftover::Unread,
        _ => Leftover::Doubtful,
    }
}

/// How often a move is made, by the tokens `after` it, and whether they raise a doubt. `before` moves came before it.
fn repeats(after: &[Token], is_followed: bool, before: usize) -> (usize, bool) {
    let mut tokens = after.iter().filter(|token| !matches!(token, Open | Close));
    match [(); 3].map(|()| tokens.next().copied()) {
        [Some(Twice), ..] => (2, true),
        [Some(Times | Letter(b'x')), Some(Number(times @ 1..=11)), _] => (times as usize, true),
        // A small number may be a count, unless it is the next move's ordinal.
        [Some(Number(count @ 2..=11)), next, _]
            if !next.is_some_and(|next| next.is_punctuation()) =>
        {
            (1, count != before as u64 + 2 || !is_followed)
        }
        [
            Some(Separator),
            Some(Unknown),
            None | Some(Separator | Unknown),
        ] => (1, is_followed),
        _ => (1, false),
    }
}
