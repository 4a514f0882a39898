//! The table of words. To teach the reader a word, add it here.

use std::sync::LazyLock;

use crate::puzzle::Kind;
use crate::slide::{Direction, TOKEN_COLOURS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Unknown,
    /// It may stand anywhere in a move, and adds nothing.
    Filler,
    /// It names the answer, as "path" does.
    Path,
    /// It may name the answer, and may be a verb, as "moves".
    Moves,
    /// It announces moves that are not the answer, unless a [`Word::Path`] stands beside it.
    Aside,
    /// It announces moves that are not the answer, as in "current path".
    Trial,
    Start,
    Goal,
    Backwards,
    Then,
    Twice,
    Degrees,
    Length,
    Expanded,
    Queue,
    /// A word for a token, which a number may follow.
    Piece,
    Colour(usize),
    Direction(Direction),
    Equator,
    Longitude,
    AnyRing,
    /// Whether it is an increment.
    Sign(bool),
    /// One of two opposites, such as "clockwise", of which either may be the increment.
    Sense(bool),
    /// "Anti" or "counter".
    Against,
}

/// What stands after a `|` may be cut short anywhere: `eq|uatorial` is also `equa` and `equator`.
type Table = &'static [(&'static str, Word)];

#[rustfmt::skip]
const ANY_KIND: Table = &[
    ("the to by of at in on from is it its as an one first next finally final now move moved moving step action go|es \
      slide|s slid turn|s turned rotate|s rotation shift|s take apply direction dir towards via drive name deque", Word::Filler),
    ("path solution|s answer plan route sequence result", Word::Path),
    ("moves steps actions rotations", Word::Moves),
    ("available possible legal note key legend last scramble|d generated tried within loaded limit successors \
      neighbours neighbors children time elapsed runtime false", Word::Aside),
    ("try|ing current partial testing considering checking example undo|ing backtrack|ing far failed", Word::Trial),
    ("start initial root begin", Word::Start),
    ("goal target end done solved", Word::Goal),
    ("reverse|d", Word::Backwards),
    ("then and", Word::Then),
    ("twice", Word::Twice),
    ("len|gth cost", Word::Length),
    ("expan|ded expanding expansions explor|ed exploring visit|ed visiting", Word::Expanded),
    ("queue frontier fringe open heap", Word::Queue),
];

#[rustfmt::skip]
const BOARD: Table = &[
    ("robot token piece player", Word::Piece),
    ("up|wards north|wards", Word::Direction(Direction::Up)),
    ("down|wards south|wards", Word::Direction(Direction::Down)),
    ("left|wards west|wards", Word::Direction(Direction::Left)),
    ("right|wards east|wards", Word::Direction(Direction::Right)),
];

#[rustfmt::skip]
const GLOBE: Table = &[
    ("eq|uatorial eqt|r lat|itudinal latitude hor|izontal", Word::Equator),
    ("lon|gitudinal longitude lng mer|idian vert|ical", Word::Longitude),
    ("ring axis circle", Word::AnyRing),
    ("deg|rees", Word::Degrees),
    ("inc|remented incrementing incr|eased increasing plus positive", Word::Sign(true)),
    ("dec|remented decrementing decr|eased decreasing minus negative", Word::Sign(false)),
    ("clock|wise clk cw forw|ards fwd right down|wards east|wards south|wards", Word::Sense(true)),
    ("ccw acw back|wards bwd left up|wards west|wards north|wards", Word::Sense(false)),
    ("anti counter", Word::Against),
];

/// The words that are still known with one slip of the keyboard.
const LONG_WORDS: [&str; 8] = [
    "equator",
    "latitude",
    "longitude",
    "increment",
    "decrement",
    "increase",
    "decrease",
    "clockwise",
];
const LONGEST_WORD: usize = 32;

struct Entry {
    stem: &'static str,
    ending: &'static str,
    word: Word,
    /// Whether it is a part of a move. Only those are run together, as in `inceq` and `greenleft`.
    joins: bool,
}

/// The words for one kind of puzzle, by their first byte.
pub(super) struct Vocabulary(Vec<Vec<Entry>>);

impl Vocabulary {
    pub(super) fn of(kind: Kind) -> &'static Self {
        static ALL: LazyLock<[Vocabulary; 3]> = LazyLock::new(|| {
            let colours = TOKEN_COLOURS
                .iter()
                .enumerate()
                .map(|(token, &name)| (name, Word::Colour(token)));
            [
                BOARD.iter().copied().chain(colours).collect(),
                GLOBE.to_vec(),
                Vec::new(),
            ]
            .map(Vocabulary::new)
        });
        &ALL[kind as usize]
    }

    fn new(own: Vec<(&'static str, Word)>) -> Self {
        let mut entries: Vec<Vec<Entry>> = (0..=u8::MAX).map(|_| Vec::new()).collect();
        for (table, joins) in [(&own[..], true), (ANY_KIND, false)] {
            for &(names, word) in table {
                for name in names.split_whitespace() {
                    let (stem, ending) = name.split_once('|').unwrap_or((name, ""));
                    entries[usize::from(stem.as_bytes()[0])].push(Entry {
                        stem,
                        ending,
                        word,
                        joins,
                    });
                }
            }
        }
        Self(entries)
    }

    /// Adds the words that a run of letters is made of, if it is made of known ones.
    pub(super) fn look_up(&self, letters: &str, found: &mut Vec<Word>) -> bool {
        let mut buffer = [0; LONGEST_WORD];
        let Some(lower) = buffer.get_mut(..letters.len()) else {
            return false;
        };
        lower.copy_from_slice(letters.as_bytes());
        lower.make_ascii_lowercase();
        let is_near = |known: &&str| {
            known.as_bytes()[0] == lower[0]
                && known.len().abs_diff(lower.len()) <= 1
                && strsim::osa_distance(&letters.to_lowercase(), known) == 1
        };
        self.split(lower, true, found)
            || LONG_WORDS
                .into_iter()
                .find(is_near)
                .is_some_and(|known| self.split(known.as_bytes(), true, found))
    }

    fn split(&self, letters: &[u8], is_whole: bool, found: &mut Vec<Word>) -> bool {
        let Some(&first) = letters.first() else {
            return true;
        };
        for entry in self.0[usize::from(first)]
            .iter()
            .filter(|entry| is_whole || entry.joins)
        {
            let Some(rest) = letters.strip_prefix(entry.stem.as_bytes()) else {
                continue;
            };
            let rest = &rest[rest
                .iter()
                .zip(entry.ending.bytes())
                .take_while(|&(&own, known)| own == known)
                .count()..];
            found.push(entry.word);
            if rest.is_empty() || entry.joins && self.split(rest, false, found) {
                return true;
            }
            found.pop();
        }
        false
    }
}
