//! Finds the path among the headings, counters, times, arrays and legends that a program prints.
//!
//! A line is passed over only if it cannot change what the path means. In doubt the text is unreadable.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::claims::is_counter;
use super::figures::{BARE, without_figures};
use super::key::Key;
use super::labels::{Labels, NUMBERING, unlabelled};
use super::pattern;
use super::phrases::{Phrase, has_word};
use super::wording::Wording;
use crate::format::Naming;
use crate::format::text::{excerpt, is_space};
use crate::puzzle::{Move, Puzzle};

/// A path as it was written.
#[derive(Default)]
pub(super) struct Path {
    pub(super) phrases: Vec<Phrase<Move>>,
    /// The words of the text's own key that it uses, with their meanings.
    pub(super) keyed: Vec<(String, String)>,
    /// Whether it lists the start too, which its length may then count.
    pub(super) lists_start: bool,
}

enum Line {
    Moves {
        phrases: Vec<Phrase<Move>>,
        is_headed: bool,
    },
    /// Nothing, or a picture, an array or a counter. It may stand inside a path.
    Idle,
    /// Other words. They end a path.
    Prose,
    /// Something like a move that cannot be read. It must not stand next to a path.
    Doubtful(String),
}

/// Words that change what the moves beside them mean.
fn changes_moves(text: &str) -> bool {
    has_word(
        text,
        "twice thrice times repeat repeated again undo reverse reversed inverse except",
    ) || text.to_lowercase().contains("goal to start")
}

/// A square that is named, with the words before it.
static SQUARE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\b(to|from|start(?:ing)? at) *\( *(\d{1,6}) *, *(\d{1,6}) *\)"));
/// A member of a Python enum, as `<Action.UP: 3>`. The group is its name.
static ENUM_MEMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"<\w+\.(\w+): [^<>]{1,20}>"));
/// The bookkeeping of a PDDL plan.
static ASIDES: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\((?:step|stop-at-[a-z]+) [^()]*\)|^;.*|!$"));
const HEADING_WORDS: [&str; 11] = [
    "path", "solution", "moves", "steps", "actions", "answer", "plan", "sequence", "route",
    "result", "output",
];
/// A heading, up to what may be the path. It ends at its first colon, unless another heading follows at once,
/// since a move may hold a colon too. The group is what stands between its key word and that colon.
static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    let word = format!("(?:{})", HEADING_WORDS.join("|"));
    let verbs = "(?: taken| found| is| was)*";
    pattern(&format!(
        r"(?i)^[^:=]{{0,80}}?\b{word}\b{verbs}(?:([a-z ,_()*]{{0,50}})[:=]+(?: *{word}{verbs} *[:=]+)*)?"
    ))
});

/// The parts of a line's heading. Most lines of a long output have none, which is quick to see.
fn heading_in(line: &str) -> Option<Captures<'_>> {
    let lower = line.to_lowercase();
    HEADING_WORDS.iter().find(|word| lower.contains(**word))?;
    HEADING.captures(line)
}

struct Finder<'a> {
    puzzle: &'a Puzzle,
    naming: Naming,
    /// Whether a move on this puzzle reaches a square.
    has_squares: bool,
    key: Key,
    path: Path,
    labels: Labels,
}

impl Finder<'_> {
    /// The moves of a text that is all moves, or else the part of it that is not.
    fn moves(&mut self, text: &str) -> Result<Vec<Phrase<Move>>, String> {
        let mut text = text.trim().to_owned();
        if text.contains(['<', '(', ';', '!']) {
            text = ASIDES
                .replace_all(&ENUM_MEMBER.replace_all(&text, "$1"), "")
                .into_owned();
        }
        // The squares that the moves are said to leave, and to reach.
        let mut squares = [Vec::new(), Vec::new()];
        if self.has_squares && text.contains('(') {
            for found in SQUARE.captures_iter(&text) {
                if let Some(end) = ["from", "to"]
                    .iter()
                    .position(|word| found[1].eq_ignore_ascii_case(word))
                {
                    squares[end].push([2, 3].map(|group| found[group].parse().unwrap_or(0)));
                }
            }
            text = SQUARE.replace_all(&text, "").into_owned();
        }
        let text = text.trim();
        let mut phrases = self.unnumbered_moves(text)?;
        for (end, squares) in squares.into_iter().enumerate() {
            if !squares.is_empty() && squares.len() != phrases.len() {
                return Err(excerpt(text));
            }
            for (phrase, square) in phrases.iter_mut().zip(squares) {
                phrase.squares[end] = Some(square);
            }
        }
        Ok(phrases)
    }

    /// The moves after any numbering or label.
    fn unnumbered_moves(&mut self, line: &str) -> Result<Vec<Phrase<Move>>, String> {
        let numbering = NUMBERING
            .find(line)
            .map_or("", |numbering| numbering.as_str());
        // In "Move 90 down", a number without punctuation is a part of the move.
        let is_bare = numbering
            .trim_end_matches([' ', '-'])
            .ends_with(|last: char| last.is_ascii_digit());
        // So is that of "90: -" or "1: ↓", where only a sign or an arrow follows.
        let is_needed = || {
            let first = line[numbering.len()..]
                .split([',', ';'])
                .next()
                .unwrap_or_default();
            numbering.starts_with(|first: char| first.is_ascii_digit())
                && numbering.contains(':')
                && !first.contains(char::is_alphanumeric)
                && self
                    .puzzle
                    .phrases(first, self.naming)
                    .unwrap_or_default()
                    .is_empty()
        };
        if (is_bare || is_needed())
            && let Ok(phrases) = self.puzzle.phrases(line, self.naming)
        {
            return Ok(phrases);
        }
        let text = self
            .key
            .translate(&line[numbering.len()..], &mut self.path.keyed);
        self.puzzle.phrases(&text, self.naming).or_else(|at| {
            let labelled = self.puzzle.phrases(unlabelled(&text), self.naming).ok();
            let unread = text[at..].split([',', ';']).next().unwrap_or_default();
            labelled
                .filter(|phrases| phrases.len() == 1 && self.labels.take_next(&text))
                .ok_or_else(|| excerpt(unread.trim()))
        })
    }

    fn begins_with_a_move(&self, text: &str) -> bool {
        // In "d. Path" and "A* path", a letter is neither a way nor a token.
        let rest = unlabelled(text);
        let mut starts = rest
            .match_indices([' ', ',', ';'])
            .map(|(end, _)| &rest[..end])
            .filter(|start| start.len() > 1)
            .take(8);
        starts.any(|start| {
            self.puzzle
                .phrases(start, self.naming)
                .is_ok_and(|phrases| !phrases.is_empty())
        })
    }

    fn line(&mut self, line: &str) -> Line {
        let is_picture =
            2 * line.matches(['.', '#']).count() > line.split_whitespace().map(str::len).sum();
        // A `v` alone is the head of an arrow that is drawn downwards.
        if is_picture || line.eq_ignore_ascii_case("v") {
            return Line::Idle;
        }
        let found = match self.moves(line) {
            Ok(phrases) => {
                self.path.lists_start |= has_word(line, "start initial root");
                return if phrases.is_empty() && line.starts_with(['(', '[']) && BARE.is_match(line)
                {
                    Line::Doubtful(excerpt(line))
                } else if phrases.is_empty() {
                    Line::Idle
                } else {
                    Line::Moves {
                        phrases,
                        is_headed: false,
                    }
                };
            }
            Err(found) => found,
        };
        let spaced = line.replace('_', " ");
        if let Some(parts) = heading_in(&spaced) {
            let (heading, rest) = line.split_at(parts[0].len());
            let hides_a_move = parts
                .get(1)
                .is_some_and(|between| self.puzzle.mentions_a_move(between.as_str()))
                || self.begins_with_a_move(heading);
            let is_figures = !rest.contains(char::is_alphabetic) && !BARE.is_match(rest);
            match self.moves(rest) {
                _ if changes_moves(heading) => return Line::Doubtful(excerpt(heading)),
                Ok(phrases) if !phrases.is_empty() && hides_a_move => {
                    return Line::Doubtful(excerpt(heading));
                }
                Ok(phrases) if !phrases.is_empty() && !is_counter(&format!("{heading}0")) => {
                    self.path.lists_start |= has_word(rest, "start initial root");
                    return Line::Moves {
                        phrases,
                        is_headed: true,
                    };
                }
                Err(found)
                    if heading.ends_with([':', '='])
                        && !is_figures
                        && !is_counter(line)
                        && !has_word(rest, "no none not true yes found") =>
                {
                    return Line::Doubtful(found);
                }
                _ if is_figures => return Line::Prose,
                _ => {}
            }
        }
        let is_remark = has_word(
            line,
            "note key legend means turns algorithm running using file puzzle heuristic",
        ) || has_word(line, "is are") && !self.begins_with_a_move(line);
        match line {
            _ if is_counter(line) && !NUMBERING.is_match(line) => Line::Idle,
            _ if changes_moves(line) || line.starts_with(['x', '×', '*']) && line.len() < 5 => {
                Line::Doubtful(found)
            }
            _ if !is_remark && (self.puzzle.mentions_a_move(line) || NUMBERING.is_match(line)) => {
                Line::Doubtful(found)
            }
            _ => Line::Prose,
        }
    }
}

/// The path in a text, or in words why none can be read. A text without any moves gives an empty one.
pub(super) fn find(text: &str, puzzle: &Puzzle, naming: Naming) -> Result<Path, String> {
    let mut finder = Finder {
        puzzle,
        naming,
        has_squares: puzzle
            .moves()
            .first()
            .is_some_and(|&step| !puzzle.square_of_mover(&puzzle.start(), step).is_empty()),
        key: Key::default(),
        path: Path::default(),
        labels: Labels::default(),
    };
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(|line| line.trim_matches(is_space))) {
        if !finder.key.learn(line, puzzle, naming)? {
            lines.push((number, line));
        }
    }
    let unreadable = |(number, found): (usize, String)| {
        format!(
            "on line {number}, found {found}, but expected {}",
            puzzle.kind().info().move_examples
        )
    };
    // Each run of moves, with the line that it begins on.
    let mut paths: Vec<(usize, Vec<Phrase<Move>>)> = Vec::new();
    let (mut is_in_path, mut doubt, mut first_doubt) = (false, None, None);
    for (number, text) in without_figures(&lines, puzzle) {
        match finder.line(text) {
            Line::Idle => {}
            Line::Prose => (is_in_path, doubt, finder.labels) = (false, None, Labels::default()),
            Line::Doubtful(found) if is_in_path || heading_in(text).is_some() => {
                return Err(unreadable((number, found)));
            }
            Line::Doubtful(found) => {
                first_doubt.get_or_insert((number, found.clone()));
                doubt = Some((number, found));
            }
            Line::Moves { phrases, is_headed } => {
                if let Some(doubt) = doubt.take().filter(|_| !is_headed) {
                    return Err(unreadable(doubt));
                }
                match paths.last_mut().filter(|_| is_in_path && !is_headed) {
                    Some((_, path)) => path.extend(phrases),
                    None => paths.push((number, phrases)),
                }
                is_in_path = true;
            }
        }
    }
    let mut paths = paths.into_iter();
    let Some((first, phrases)) = paths.next() else {
        return first_doubt.map_or(Ok(finder.path), |doubt| Err(unreadable(doubt)));
    };
    let meanings = |path: &[Phrase<Move>]| {
        path.iter()
            .map(|phrase| phrase.meanings.clone())
            .collect::<Vec<_>>()
    };
    match paths.find(|(_, other)| meanings(other) != meanings(&phrases)) {
        Some((second, _)) => Err(format!(
            "it has two different paths, on lines {first} and {second}"
        )),
        None => Ok(Path {
            phrases,
            ..finder.path
        }),
    }
}
