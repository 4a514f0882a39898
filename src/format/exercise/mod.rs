//! The sliding puzzle as the exercise poses it: `n`, the obstacles, the target and the tokens.
//!
//! ```text
//! n = 6
//! obstacles = [(0, 4), (3, 0)]
//! target = (2, 2)
//! tokens = [(1, 0), (4, 5)]
//! ```
//!
//! A square is `(x, y)`. To read it as row and column would only mirror the board, which changes no
//! answer. Whether squares count from 0 or from 1 does change the answer, so the origin is never
//! guessed.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use regex_lite::Regex;

use super::Error;
use super::text::{excerpt, is_space, lines};
use crate::puzzle::Puzzle;
use crate::slide::{Board, Layout, MAX_SIDE, Obstruction, Square, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Field {
    N,
    Obstacles,
    Target,
    Tokens,
    First,
}

impl Field {
    fn named(word: &str) -> Option<Self> {
        match word.to_lowercase().as_str() {
            "n" => Some(Self::N),
            "obstacle" | "obstacles" => Some(Self::Obstacles),
            "target" | "targets" => Some(Self::Target),
            "token" | "tokens" => Some(Self::Tokens),
            "first" => Some(Self::First),
            _ => None,
        }
    }
}

/// The number of the first row and the first column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Zero = 0,
    One = 1,
}

/// A field's numbers as they are written, and the line of its name.
struct Entry {
    field: Field,
    line: usize,
    numbers: Vec<u64>,
}

/// The fields of a text, with the squares not yet placed on a board.
struct Exercise(Vec<Entry>);

/// Brackets, separators and the signs after a name carry no meaning.
fn is_punctuation(mark: char) -> bool {
    is_space(mark) || "=:,;()[]{}\"'".contains(mark)
}

/// A line without any comment. In `#1 (3, 0)`, the `#` only numbers a square.
fn code_of(line: &str) -> &str {
    let is_comment = |&(at, _): &(usize, &str)| {
        let after_number = line[at + 1..].trim_start_matches(char::is_numeric);
        let has_number = after_number.len() < line.len() - at - 1;
        !has_number
            || !after_number
                .trim_start_matches([':', ' '])
                .starts_with(['(', '['])
    };
    let comment = line.match_indices('#').find(is_comment);
    let code = comment.map_or(line, |(at, _)| &line[..at]);
    code.split("//").next().unwrap_or(code)
}

/// The words and numbers of a line.
fn words_of(line: &str) -> impl Iterator<Item = &str> {
    let words = code_of(line).split(is_punctuation);
    words.filter(|word| !word.is_empty() && !word.starts_with('#'))
}

/// Whether a line is part of the exercise, as opposed to a title or a note. A line of data holds
/// only numbers, or begins with a field's name that is followed by a number or by no word at all.
fn is_data(line: &str) -> bool {
    let is_numeric = |word: &str| word.trim_start_matches('-').starts_with(char::is_numeric);
    let mut words = words_of(line);
    match words.next() {
        Some(first) if Field::named(first).is_some() => {
            let has_sign = line[line.find(first).unwrap_or(0) + first.len()..]
                .trim_start_matches(|mark| is_space(mark) || mark == '"')
                .starts_with(['=', ':']);
            has_sign || words.next().is_none_or(is_numeric)
        }
        Some(first) => is_numeric(first) && words.all(is_numeric),
        None => false,
    }
}

/// Whether a line that names no field might still list squares, as one with a mistyped name does.
fn may_hold_squares(line: &str) -> bool {
    // The numbers in a title have more digits, other signs around them, or a word after them.
    static SQUARE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?:^|[\s(\[=]|\D:)\d{1,3}(?: *, *|\s+)\d{1,3}\s*(?:$|[()\],;.]|\s\d)";
        Regex::new(pattern).expect("the pattern is valid")
    });
    SQUARE.is_match(code_of(line))
}

/// A text is taken for the exercise if it names any two of `n`, the obstacles, the target and the
/// tokens.
pub(super) fn recognises(text: &str) -> bool {
    let names_field = |line: &&str| words_of(line).next().and_then(Field::named).is_some();
    let fields: Vec<Field> = lines(text)
        .map(|(_, line)| line)
        .filter(names_field)
        .filter(|line| is_data(line))
        .flat_map(|line| words_of(line).filter_map(Field::named))
        .take(100)
        .collect();
    let main = [Field::N, Field::Obstacles, Field::Target, Field::Tokens];
    main.iter().filter(|field| fields.contains(field)).count() >= 2
}

pub(super) fn read(text: &str) -> Result<Puzzle, Error> {
    let exercise = Exercise::parse(text)?;
    let origin = exercise.origin()?.ok_or_else(|| {
        Error::new(
            "the squares could count from 0 or from 1, since none of them has a 0 or n in it: add \
             the line `first = 0` or `first = 1`",
        )
    })?;
    exercise.puzzle(origin)
}

/// The boards that a text gives when its squares count from 0 and from 1, if it does not say which.
pub(crate) fn both_readings(text: &str) -> Option<[Puzzle; 2]> {
    let exercise = Exercise::parse(Some(text).filter(|text| recognises(text))?).ok()?;
    if exercise.origin().ok()?.is_some() {
        return None;
    }
    Some([
        exercise.puzzle(Origin::Zero).ok()?,
        exercise.puzzle(Origin::One).ok()?,
    ])
}

impl Exercise {
    fn parse(text: &str) -> Result<Self, Error> {
        let mut entries: Vec<Entry> = Vec::new();
        // A line of words between two lines of data might be a field with a typing mistake in it.
        let mut stray = None;
        for (line, content) in lines(text) {
            if !is_data(content) {
                let has_words = words_of(content).next().is_some();
                let is_a_setting = !entries.is_empty() && code_of(content).contains('=');
                if may_hold_squares(content) || is_a_setting {
                    return Err(unknown_line(line, content));
                } else if has_words && !entries.is_empty() {
                    stray.get_or_insert((line, content));
                }
                continue;
            }
            if let Some((line, content)) = stray {
                return Err(unknown_line(line, content));
            }
            for word in words_of(content) {
                Self::take_word(&mut entries, word).map_err(|cause| Error::at(line, cause))?;
                if let Some(entry) = entries.last_mut().filter(|entry| entry.line == 0) {
                    entry.line = line;
                }
            }
        }
        Ok(Self(entries))
    }

    /// Begins the field that `word` names, or adds its number to the latest field.
    fn take_word(entries: &mut Vec<Entry>, word: &str) -> Result<(), String> {
        match (Field::named(word), word.parse()) {
            (Some(field), _) if entries.iter().any(|entry| entry.field == field) => {
                return Err(format!("`{field}` is given twice"));
            }
            (Some(field), _) => entries.push(Entry {
                field,
                line: 0,
                numbers: Vec::new(),
            }),
            // Numbers above the first field belong to a title, such as a date.
            (None, Ok(number)) => {
                if let Some(entry) = entries.last_mut() {
                    entry.numbers.push(number);
                }
            }
            (None, Err(_)) if entries.is_empty() || word.eq_ignore_ascii_case("none") => {}
            (None, Err(_)) => {
                let word = excerpt(word);
                return Err(format!(
                    "expected a whole number from 0 up, but found {word}"
                ));
            }
        }
        Ok(())
    }

    fn entry(&self, field: Field) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.field == field)
    }

    fn size(&self) -> Result<u64, Error> {
        let entry = self.entry(Field::N);
        match entry.map(|entry| &entry.numbers[..]) {
            Some(&[n]) if (1..=MAX_SIDE.into()).contains(&n) => Ok(n),
            _ => Err(
                Error::new(format!("`n` must be one number from 1 to {MAX_SIDE}"))
                    .on_line(entry.map(|entry| entry.line)),
            ),
        }
    }

    /// How the squares count, if `first` says so or a square shows it.
    fn origin(&self) -> Result<Option<Origin>, Error> {
        if let Some(entry) = self.entry(Field::First) {
            return match entry.numbers[..] {
                [0] => Ok(Some(Origin::Zero)),
                [1] => Ok(Some(Origin::One)),
                _ => Err(Error::at(entry.line, "`first` must be 0 or 1")),
            };
        }
        let n = self.size()?;
        let line_with = |number: u64| {
            let mut squares = self.0.iter().filter(|entry| entry.field != Field::N);
            Some(squares.find(|entry| entry.numbers.contains(&number))?.line)
        };
        match (line_with(0), line_with(n)) {
            (Some(zero), Some(last)) => Err(Error::at(
                last,
                format!(
                    "a square has {n} in it, and one on line {zero} has 0: they count either from \
                     0 to {} or from 1 to {n}",
                    n - 1
                ),
            )),
            (Some(_), None) => Ok(Some(Origin::Zero)),
            (None, Some(_)) => Ok(Some(Origin::One)),
            // Any other fault is reported first, since it is a fault whether squares count from 0
            // or from 1.
            (None, None) => self.puzzle(Origin::One).map(|_| None),
        }
    }

    fn squares(&self, field: Field, origin: Origin) -> Result<Vec<Square>, Error> {
        let Some(entry) = self.entry(field) else {
            return Ok(Vec::new());
        };
        let (first, n) = (origin as u64, self.size()?);
        let (pairs, []) = entry.numbers.as_chunks() else {
            let cause = format!("`{field}` has an odd count of numbers, but a square is two");
            return Err(Error::at(entry.line, cause));
        };
        let square = |&[x, y]: &[u64; 2]| {
            let range = first..first + n;
            if range.contains(&x) && range.contains(&y) {
                return Ok(Square::new((x - first) as u16, (y - first) as u16));
            }
            let last = first + n - 1;
            let cause = format!(
                "({x}, {y}) in `{field}` is outside the board, which runs from ({first}, {first}) \
                 to ({last}, {last})"
            );
            Err(Error::at(entry.line, cause))
        };
        pairs.iter().map(square).collect()
    }

    fn puzzle(&self, origin: Origin) -> Result<Puzzle, Error> {
        let n = self.size()?;
        let mut layout = Layout::new(n, n).map_err(Error::new)?;
        for square in self.squares(Field::Obstacles, origin)? {
            layout.set(Obstruction::Obstacle(square), true);
        }
        let targets = self.squares(Field::Target, origin)?;
        layout.tokens = self.squares(Field::Tokens, origin)?;
        layout.targets = targets.iter().map(|&at| Target::new(at, None)).collect();
        // These two faults are worded here, so that they name a square as the text does.
        let fault = |field, square: Square, what: &str| {
            let [x, y] = [square.x, square.y].map(|own| own + origin as u16);
            Error::new(format!("({x}, {y}) in `{field}` {what}"))
                .on_line(self.entry(field).map(|entry| entry.line))
        };
        for (field, squares) in [(Field::Target, &targets), (Field::Tokens, &layout.tokens)] {
            let mut seen = hashbrown::HashSet::new();
            for &square in squares {
                if layout.is_obstacle(square) {
                    return Err(fault(field, square, "is an obstacle too"));
                } else if !seen.insert(square) {
                    return Err(fault(field, square, "is listed twice"));
                }
            }
        }
        Board::new(layout).map(Puzzle::unnamed).map_err(Error::new)
    }
}

fn unknown_line(line: usize, content: &str) -> Error {
    let found = excerpt(content);
    let cause = format!("expected n, obstacles, target, tokens or first, but found {found}");
    Error::at(line, cause)
}
