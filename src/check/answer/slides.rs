//! Slides as programs print them, read by their parts: a token, and then one or more ways.
//!
//! There are two conventions: the writer numbers the tokens from 0, or from 1.

use std::ops::Range;

use super::phrases::{Atom, Phrase, Phrases, Placed, atoms, is_filler};
use crate::format::Naming;
use crate::slide::notation::TOKEN_COLOURS;
use crate::slide::{Direction, MAX_TOKENS, Slide};

/// The tokens of PDDL's `robot-1` to `robot-5`: red, blue, green, yellow and silver.
const PLANNED_ROBOTS: [usize; 5] = [0, 2, 1, 3, 4];

fn way(word: &str) -> Option<Direction> {
    const WAYS: [&str; 4] = [
        "up upward upwards north u n ↑ ⬆",
        "down downward downwards south d s ↓ ⬇",
        "left west l w ← ⬅",
        "right east r e → ➡",
    ];
    WAYS.iter()
        .position(|names| names.split(' ').any(|name| name == word))
        .map(|number| Direction::ALL[number])
}

fn colour(word: &str) -> Option<usize> {
    TOKEN_COLOURS
        .iter()
        .position(|&colour| colour == word)
        .or(matches!(word, "grey" | "gray").then_some(4))
}

/// Whether a line holds a word for a way or a colour, begins with a token's letter, or is two letters as in `L G`.
pub(crate) fn is_mentioned(line: &str) -> bool {
    let is_part = |(place, (atom, _)): (usize, &Placed)| match atom {
        Atom::Word(word) if word.len() == 1 => {
            place == 0 && line.starts_with(|letter| ('A'..='J').contains(&letter))
        }
        Atom::Word(word) => way(word).is_some() || colour(word).is_some(),
        _ => false,
    };
    let atoms = atoms(line);
    let is_pair = matches!(&atoms[..], [(Atom::Word(one), _), (Atom::Word(other), _)]
        if one.len() == 1 && other.len() == 1 && way(one).or(way(other)).is_some());
    is_pair || atoms.iter().enumerate().any(is_part)
}

/// The token under each convention.
type Token = [Option<usize>; 2];

struct Reader<'a> {
    line: &'a str,
    tokens: usize,
    naming: Naming,
    /// The token that the next way is for, and where it was named.
    token: Option<(Token, Range<usize>)>,
    /// Whether that token has yet to get a way, and whether single letters after its first are further ways.
    is_waiting: bool,
    takes_many: bool,
    /// A way that came before its token, and where.
    ahead: Option<(Direction, Range<usize>)>,
    /// The way that an arrow has just given, which a word may repeat.
    by_arrow: Option<Direction>,
    phrases: Vec<Phrase<Slide>>,
}

impl Reader<'_> {
    fn by_letter(&self, letter: char) -> Option<Token> {
        let token = match self.naming {
            Naming::Initials => TOKEN_COLOURS[..5]
                .iter()
                .position(|colour| colour.starts_with(letter))?,
            _ => (letter as usize)
                .checked_sub('a' as usize)
                .filter(|&token| token < MAX_TOKENS)?,
        };
        Some([Some(token); 2])
    }

    fn by_number(&self, number: usize) -> Token {
        let token = |first| {
            number
                .checked_sub(first)
                .filter(|&token| token < self.tokens)
        };
        match self.naming {
            Naming::Numbers(first) => [token(first); 2],
            _ => [0, 1].map(token),
        }
    }

    fn name(&mut self, token: Token, at: Range<usize>, takes_many: bool) -> Result<(), usize> {
        self.finish_token()?;
        if token == [None; 2] {
            return Err(at.start);
        }
        (self.token, self.is_waiting, self.takes_many, self.by_arrow) =
            (Some((token, at)), true, takes_many, None);
        if let Some((direction, at)) = self.ahead.take() {
            self.go(direction, at.clone())?;
            self.by_arrow =
                Some(direction).filter(|_| !self.line[at].starts_with(char::is_alphabetic));
            self.token.take_if(|_| self.by_arrow.is_none());
        }
        Ok(())
    }

    fn finish_token(&self) -> Result<(), usize> {
        self.token
            .as_ref()
            .filter(|_| self.is_waiting)
            .map_or(Ok(()), |(_, at)| Err(at.start))
    }

    fn go(&mut self, direction: Direction, at: Range<usize>) -> Result<(), usize> {
        let is_word = self.line[at.clone()].starts_with(char::is_alphabetic);
        if let Some(shown) = self.by_arrow.take().filter(|_| is_word) {
            return if shown == direction {
                Ok(())
            } else {
                Err(at.start)
            };
        }
        let lone = (self.tokens == 1).then(|| ([Some(0); 2], at.clone()));
        let Some((token, named)) = self.token.clone().or(lone) else {
            return self
                .ahead
                .replace((direction, at))
                .map_or(Ok(()), |(_, earlier)| Err(earlier.start));
        };
        let words = match named == at {
            true => self.line[at].to_owned(),
            false => format!("{} {}", &self.line[named], &self.line[at]),
        };
        let meanings = token
            .map(|token| token.map(|token| Slide::new(token as u8, direction)))
            .into();
        self.phrases.push(Phrase::new(words, meanings));
        (self.is_waiting, self.by_arrow) = (false, Some(direction).filter(|_| !is_word));
        Ok(())
    }

    /// Reads a word that is none of the long ones, a letter at a time.
    fn letters(&mut self, word: &str, at: &Range<usize>, has_colon: bool) -> Result<(), usize> {
        let letters: Vec<_> = word
            .char_indices()
            .map(|(offset, letter)| (letter, at.start + offset..at.start + offset + 1))
            .collect();
        let way_of = |letter: char| way(letter.encode_utf8(&mut [0; 4]));
        let is_bare = self.tokens == 1 && self.token.is_none() && self.naming != Naming::Initials;
        // A longer word is a run of ways only in one alphabet, since "end" and "used" are not.
        let is_run = ["udlr", "nsew"]
            .iter()
            .any(|alphabet| word.chars().all(|letter| alphabet.contains(letter)));
        let are_ways = is_run
            && !has_colon
            && (is_bare || self.is_waiting || self.token.is_some() && self.takes_many);
        match &letters[..] {
            _ if !word.is_ascii() || word.len() != at.len() => Err(at.start),
            _ if are_ways => letters
                .into_iter()
                .try_for_each(|(letter, at)| self.go(way_of(letter).ok_or(at.start)?, at)),
            [(letter, _)] => self.name(self.by_letter(*letter).ok_or(at.start)?, at.clone(), false),
            [(letter, named), (second, going)] => {
                self.name(
                    self.by_letter(*letter).ok_or(at.start)?,
                    named.clone(),
                    false,
                )?;
                self.go(way_of(*second).ok_or(at.start)?, going.clone())
            }
            // A token and a way that are run together, as `ADown` or `redleft`.
            _ => {
                let split = |length: usize| {
                    let (name, rest) = word.split_at(length);
                    let by_letter = || self.by_letter(letters[0].0).filter(|_| length == 1);
                    let token = colour(name)
                        .map(|token| [Some(token); 2])
                        .or_else(by_letter)?;
                    Some((token, way(rest)?, at.start + length))
                };
                let (token, direction, middle) = (1..word.len()).find_map(split).ok_or(at.start)?;
                self.name(token, at.start..middle, false)?;
                self.go(direction, middle..at.end)
            }
        }
    }
}

/// The slides of a line, on a board with so many `tokens`.
pub(crate) fn phrases(line: &str, tokens: usize, naming: Naming) -> Phrases<Slide> {
    let atoms = atoms(line);
    let atom_at = |place: usize| atoms.get(place).map(|(atom, _)| atom);
    let is_word = |place: usize, wanted: &str| matches!(atom_at(place), Some(Atom::Word(word)) if word == wanted);
    let has_way_words = atoms.iter().any(|(atom, _)| matches!(atom, Atom::Word(word) if way(word).is_some() && word.len() > 1 || word.len() == 2 && !is_filler(word)));
    let mut reader = Reader {
        line,
        tokens,
        naming,
        token: None,
        is_waiting: false,
        takes_many: false,
        ahead: None,
        by_arrow: None,
        phrases: Vec::new(),
    };
    for (place, (atom, at)) in atoms.iter().enumerate() {
        let has_colon = atom_at(place + 1) == Some(&Atom::Mark(':'));
        match atom {
            Atom::Word(word) if is_filler(word) || matches!(word.as_str(), "robot" | "token") => {}
            Atom::Word(word) => match (colour(word), way(word).filter(|_| word.len() > 1)) {
                (Some(token), _) => reader.name([Some(token); 2], at.clone(), true)?,
                (_, Some(direction)) => reader.go(direction, at.clone())?,
                _ => reader.letters(word, at, has_colon)?,
            },
            Atom::Number(number) => {
                let number = number.parse::<usize>().map_err(|_| at.start)?;
                let is_planned =
                    is_word(place.wrapping_sub(3), "go") && is_word(place.wrapping_sub(2), "robot");
                let planned = PLANNED_ROBOTS.get(number.wrapping_sub(1)).copied();
                // With one token, "2 down" would more likely mean twice down.
                if tokens == 1 && number > 1 {
                    return Err(at.start);
                }
                reader.name(
                    if is_planned {
                        [planned; 2]
                    } else {
                        reader.by_number(number)
                    },
                    at.clone(),
                    false,
                )?;
            }
            // Between two moves, this arrow only parts them.
            Atom::Mark('→')
                if has_way_words
                    && !reader.is_waiting
                    && place > 0
                    && atom_at(place - 1) != Some(&Atom::Break) => {}
            Atom::Mark(arrow) if let Some(direction) = way(&arrow.to_string()) => {
                reader.go(direction, at.clone())?
            }
            Atom::Mark(':') => {
                reader.takes_many |= reader.is_waiting && line[at.end..].starts_with(' ')
            }
            Atom::Break if reader.is_waiting && &line[at.clone()] != ";" => {}
            Atom::Break => {
                reader.finish_token()?;
                reader.by_arrow = None;
                reader
                    .token
                    .take_if(|_| !reader.takes_many || &line[at.clone()] == ";");
            }
            Atom::Mark('(' | ')' | '[' | ']' | '{' | '}' | '.' | '-' | '=') => {}
            Atom::Mark(_) => return Err(at.start),
        }
    }
    reader.finish_token()?;
    reader
        .ahead
        .map_or(Ok(reader.phrases), |(_, at)| Err(at.start))
}
