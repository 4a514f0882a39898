//! The halves of a move: what is moved, and which way. Each arm of a `match` here is one way to write a half.

use std::ops::Range;

use super::lexer::Lexed;
use super::phrase::{Mover, Way};
use super::words::Token::{self, *};
use crate::format::Naming;
use crate::globe::Ring;
use crate::puzzle::Kind;
use crate::slide::Direction;

/// The token that a PDDL plan means by `robot-1` to `robot-4`.
const PDDL_ROBOTS: [u8; 4] = [0, 2, 1, 3];
const EQUATOR: Mover = Mover::Ring(Ring::Equator);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Mover(Mover),
    Way(Way),
    /// It belongs to a move and cannot be used, as "by 60".
    Unusable,
}

#[derive(Debug)]
pub(super) struct Half {
    pub(super) part: Part,
    pub(super) tokens: Range<usize>,
    /// Whether it could well be something else, as a bare number could.
    pub(super) is_weak: bool,
}

/// How a way is written, the surest first. On one line only the surest counts, so in "A↓ → B←" the middle arrow is a link.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    Word,
    Attached,
    Apart,
    /// A dash that begins a line may be a bullet.
    First,
    Letter,
}

/// A part, how many tokens it takes, and whether it is weak.
type Found = Option<(Part, usize, bool)>;

/// What it takes to find the halves in an answer to one puzzle.
pub(super) struct HalfFinder {
    pub(super) kind: Kind,
    pub(super) naming: Naming,
    /// How many tokens there are, on a board.
    pub(super) tokens: usize,
}

impl HalfFinder {
    pub(super) fn halves(&self, line: &Lexed, range: Range<usize>) -> Vec<Half> {
        let follows_word =
            |at: usize| line.text[..line.spans[at].start].ends_with(char::is_alphanumeric);
        let form = |at: usize| match line.tokens[at] {
            Heading(_) | SignWord(_) | Sense(_) => Some(Form::Word),
            Sign(_) if line.text[line.spans[at].end..].starts_with(char::is_alphanumeric) => {
                Some(Form::Attached)
            }
            Sign(false) if at == 0 => Some(Form::First),
            Arrow(_) | Sign(_) => Some(if follows_word(at) {
                Form::Attached
            } else {
                Form::Apart
            }),
            _ => None,
        };
        let begins_a_comment = |at: usize| {
            at > range.start
                && line.tokens[at] == Open
                && form(at - 1) == Some(Form::Attached)
                && follows_word(at - 1)
        };
        let surest = range
            .clone()
            .take_while(|&at| !begins_a_comment(at))
            .filter_map(form)
            .min()
            .unwrap_or(Form::Letter);
        let counts = |&at: &usize| {
            !line.tokens[at].is_punctuation() && form(at).is_none_or(|own| own == surest)
        };
        // Reserving the room saves growing it, on every line.
        let mut places = Vec::with_capacity(range.len());
        places.extend(range.filter(counts));
        let tokens: Vec<Token> = places.iter().map(|&at| line.tokens[at]).collect();
        let has_colour = tokens.iter().any(|token| matches!(token, Colour(_)));
        let is_name = |token: &Token| match token {
            Letter(b'D' | b'E' | b'R') => surest != Form::Letter,
            _ => {
                matches!(token, Colour(_) | Piece | Letter(b'A'..=b'C' | b'a'..=b'c' | b'F'..=b'J' | b'Y'))
            }
        };
        let has_names = tokens.iter().any(is_name);
        let (mut halves, mut at) = (Vec::<Half>::new(), 0);
        while let Some(&place) = places.get(at) {
            let last = halves
                .last()
                .filter(|last| matches!(last.part, Part::Mover(_)));
            let found = match (self.kind, &tokens[at..]) {
                (_, &[Place(place), ..]) => Some((Part::Way(Way::Road(place)), 1, false)),
                // A unit, as in "0.3 s".
                (_, [Fraction, Letter(_), ..]) => {
                    at += 1;
                    None
                }
                // A count, as in "moves left: 5", but not `<Dir.LEFT: 3>`.
                (Kind::Slide, [Heading(_) | Letter(b'L' | b'N'), ..])
                    if last.is_none()
                        && matches!(line.tokens[place + 1..], [Colon, Number(_), ..])
                        && !line.text[line.spans[place + 2].end..].starts_with('>') =>
                {
                    at += 1;
                    None
                }
                (Kind::Slide, &[Number(number), ..]) if !has_names && self.tokens > 1 => {
                    self.numbered(number, line).map(|mover| (mover, 1, true))
                }
                (Kind::Slide, rest) => self.on_a_board(
                    rest,
                    line,
                    surest == Form::Letter,
                    last.is_some() || has_colour || self.tokens == 1,
                ),
                (Kind::Globe, rest) => {
                    let follows_ring = halves.len() % 2 == 1
                        && last.is_some_and(|last| {
                            !last.is_weak && last.tokens.end == places[at - 1] + 1
                        });
                    on_a_globe(rest, surest == Form::Word, follows_ring)
                }
                (Kind::Map, _) => None,
            };
            let length = found.map_or(1, |(_, length, _)| length);
            if let Some((part, _, is_weak)) = found {
                halves.push(Half {
                    part,
                    tokens: place..places[at + length - 1] + 1,
                    is_weak,
                });
            }
            at += length;
        }
        halves
    }

    fn on_a_board(
        &self,
        tokens: &[Token],
        line: &Lexed,
        in_letters: bool,
        expects_a_way: bool,
    ) -> Found {
        let slide = |way| Part::Way(Way::Slide(way));
        Some(match *tokens {
            [Heading(way) | Arrow(way), ..] => (slide(way), 1, false),
            [Colour(token), ..] => (Part::Mover(Mover::Token(token)), 1, false),
            [Piece, Number(number), ..] => (self.numbered(number, line)?, 2, false),
            [Letter(b'a'), Unknown | Path, ..] => return None,
            [Letter(letter), ref rest @ ..] => {
                let mover = Mover::Letter(letter.to_ascii_uppercase());
                let is_among =
                    |tokens| mover.is_among(tokens, false) || mover.is_among(tokens, true);
                let is_before_a_mover = matches!(
                    rest.iter().find(|&&next| next != Filler),
                    Some(Letter(b'A'..=b'C' | b'a'..=b'c') | Colour(_) | Piece | Number(_))
                );
                let way = heading(letter).filter(|_| {
                    in_letters && (expects_a_way || is_before_a_mover || !is_among(self.tokens))
                });
                (
                    way.map(slide)
                        .or(is_among(self.tokens.max(4)).then_some(Part::Mover(mover)))?,
                    1,
                    in_letters && (way.is_some() || rest != [Unknown]),
                )
            }
            _ => return None,
        })
    }

    fn numbered(&self, number: u64, line: &Lexed) -> Option<Part> {
        let number = u8::try_from(number).unwrap_or(u8::MAX);
        Some(Part::Mover(match self.naming {
            _ if line.text.starts_with("(go robot") => {
                Mover::Token(*PDDL_ROBOTS.get(usize::from(number).checked_sub(1)?)?)
            }
            Naming::Numbers(first) => Mover::Token(number.checked_sub(first as u8)?),
            _ if self.tokens == 1 => Mover::Token(0),
            _ => Mover::Numbered(number),
        }))
    }
}

fn heading(letter: u8) -> Option<Direction> {
    match letter.to_ascii_uppercase() {
        b'U' | b'N' => Some(Direction::Up),
        b'D' | b'S' => Some(Direction::Down),
        b'L' | b'W' => Some(Direction::Left),
        b'R' | b'E' => Some(Direction::Right),
        _ => None,
    }
}

fn on_a_globe(tokens: &[Token], in_words: bool, follows_ring: bool) -> Found {
    let turn = |sign, sense| Part::Way(Way::Turn { sign, sense });
    Some(match *tokens {
        [By, Number(2..=29 | 31..), ..] | [By, Sign(_), Number(2..=29 | 31..), ..] => {
            (Part::Unusable, 2, false)
        }
        [Against, Sense(sense), SignWord(sign), ..] => (turn(Some(sign), Some(!sense)), 3, false),
        [Against, Sense(sense), ..] => (turn(None, Some(!sense)), 2, false),
        [Sense(sense), SignWord(sign), ..] => (turn(Some(sign), Some(sense)), 2, false),
        [Sense(sense), Truth(holds), ..] => (turn(None, Some(sense == holds)), 2, false),
        [SignWord(sign), Truth(holds), ..] => (turn(Some(sign == holds), None), 2, false),
        [Sense(sense), ..] => (turn(None, Some(sense)), 1, false),
        [SignWord(sign), ..] => (turn(Some(sign), None), 1, false),
        [Sign(sign), Number(1 | 30), ..] => (turn(Some(sign), None), 2, true),
        [Sign(sign), ..] => (turn(Some(sign), None), 1, true),
        [Letter(letter @ (b'I' | b'D')), ..] if !in_words => {
            (turn(Some(letter == b'I'), None), 1, true)
        }
        [By, Number(1 | 30), ..] if !in_words => (turn(Some(true), None), 2, true),
        [Number(1 | 30), ..] if !in_words && follows_ring => (turn(Some(true), None), 1, true),
        _ => return ring(tokens),
    })
}

/// A ring, with any nouns before it or one after it.
fn ring(tokens: &[Token]) -> Found {
    let is_noun = |token: &&Token| matches!(token, Longitude | AnyRing);
    let nouns = tokens.iter().take(2).take_while(is_noun).count();
    let is_longitude = tokens[..nouns].contains(&Longitude);
    let open = |label| Mover::OpenRing {
        label,
        is_longitude,
    };
    let at = |degrees| match degrees {
        0 | 180 | 1800 => Some(Mover::Ring(Ring::Longitude0)),
        90 | 270 | 90270 | 27090 => Some(Mover::Ring(Ring::Longitude90)),
        _ => None,
    };
    let (mover, length, is_bare) = match tokens[nouns..] {
        [Equator, Number(90), ref rest @ ..] if !rest.starts_with(&[Number(270)]) => {
            (EQUATOR, 2, false)
        }
        [first @ (Equator | Letter(b'e' | b'E')), ..] => (EQUATOR, 1, first != Equator),
        [Number(one), Number(other), ..] if one.abs_diff(other) == 180 => (at(one)?, 2, false),
        [Number(one), Degrees, Number(other), ..] if one.abs_diff(other) == 180 => {
            (at(one)?, 3, false)
        }
        [Number(label @ 0..=3), ..] if nouns > 0 && (label > 0 || !is_longitude) => {
            (open(label as u8), 1, false)
        }
        [Number(degrees), ..] if let Some(ring) = at(degrees) => (ring, 1, true),
        [Letter(_), Number(_), ..] => return None,
        [Letter(axis @ (b'x'..=b'z' | b'X'..=b'Z')), ..] => {
            (open(axis.to_ascii_lowercase() - b'x'), 1, true)
        }
        _ => return None,
    };
    let end = nouns + length + usize::from(tokens.get(nouns + length) == Some(&Degrees));
    // A noun after it is its own, unless it begins the next ring.
    let begins_next =
        matches!(tokens.get(end + 1), Some(&Number(degrees)) if at(degrees).is_some());
    let end =
        end + usize::from(nouns == 0 && !begins_next && tokens.get(end).filter(is_noun).is_some());
    Some((Part::Mover(mover), end, is_bare && end == 1))
}
