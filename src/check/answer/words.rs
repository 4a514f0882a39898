//! The table of words and symbols. To teach the reader a word, add it here.

use std::sync::LazyLock;

use hashbrown::{HashMap, HashSet};

use self::Token::*;
use crate::puzzle::Kind;
use crate::slide::{Direction, TOKEN_COLOURS};

/// What a word, a number or a symbol means. The table shows examples of most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Unknown,
    /// It may stand anywhere in a move, and adds nothing.
    Filler,
    By,
    /// It names the answer.
    Path,
    Moves,
    /// It announces moves that are not the answer, unless a `Path` stands beside it.
    Aside,
    /// It announces moves that are not the answer, even in "current path".
    Trial,
    No,
    Start,
    Goal,
    Backwards,
    Length,
    Expanded,
    Queue,
    Piece,
    Colour(u8),
    Heading(Direction),
    Arrow(Direction),
    Equator,
    Longitude,
    AnyRing,
    Degrees,
    /// Whether a word means an increment.
    SignWord(bool),
    Sign(bool),
    /// One of two opposites, of which either may be the increment.
    Sense(bool),
    Against,
    Truth(bool),
    /// A place of a map, by its number.
    Place(u16),
    Letter(u8),
    Number(u64),
    /// A number with a fraction, or too many digits.
    Fraction,
    Twice,
    Times,
    Separator,
    BackLink,
    Colon,
    Open,
    Close,
}

impl Token {
    /// Whether it is a word that has no place in a move.
    pub(super) fn is_foreign(&self) -> bool {
        matches!(self, Unknown | No | Aside | Trial | Expanded | Queue)
    }

    pub(super) fn is_punctuation(&self) -> bool {
        matches!(self, Separator | BackLink | Colon | Open | Close)
    }
}

/// What stands after a `/` may be cut short anywhere: `eq/uatorial` is also `equa` and `equator`.
type Table = &'static [(&'static str, Token)];

#[rustfmt::skip]
const ANY_KIND: Table = &[
    ("the to of at in on from is it its as an one first next finally final now move moved moving step action go/es \
      slide/s slid turn/s turned rotate/s rotation shift/s take apply direction dir towards drive name deque \
      shortest optimal", Filler),
    ("path solution/s answer plan route sequence result", Path),
    ("moves steps actions rotations", Moves),
    ("available possible legal note key legend last scramble/d generated tried within loaded limit successors \
      neighbours neighbors children time elapsed runtime", Aside),
    ("try/ing current partial testing considering checking example undo/ing backtrack/ing far failed", Trial),
    ("start initial root begin", Start), ("goal target end done solved", Goal), ("reverse/d", Backwards),
    ("no not cannot unsolvable", No), ("true", Truth(true)), ("false", Truth(false)),
    ("expan/ded expanding expansions explor/ed exploring visit/ed visiting", Expanded),
    ("queue frontier fringe open heap", Queue), ("len/gth cost", Length),
    ("then and , ; | . > ⇒ ⟶ ➔ ➜ » — → ➡ ▶", Separator), ("← ⬅ ◀ ⟵ ⇐", BackLink),
    (": =", Colon), ("( [ {", Open), (") ] }", Close), ("by", By), ("?", Unknown),
    ("twice", Twice), ("* ×", Times),
];

#[rustfmt::skip]
const BOARD: Table = &[
    ("robot token piece player", Piece),
    ("up/wards north/wards", Heading(Direction::Up)), ("↑ ⬆ ▲", Arrow(Direction::Up)),
    ("down/wards south/wards", Heading(Direction::Down)), ("↓ ⬇ ▼", Arrow(Direction::Down)),
    ("left/wards west/wards", Heading(Direction::Left)), ("← ⬅ ◀", Arrow(Direction::Left)),
    ("right/wards east/wards", Heading(Direction::Right)), ("→ ➡ ▶", Arrow(Direction::Right)),
];

#[rustfmt::skip]
const GLOBE: Table = &[
    ("eq/uatorial eqt/r lat/itudinal latitude hor/izontal", Equator),
    ("lon/gitudinal longitude lng mer/idian vert/ical", Longitude),
    ("ring axis circle", AnyRing), ("deg/rees °", Degrees), ("anti counter", Against),
    ("inc/remented incrementing incr/eased increasing plus positive", SignWord(true)), ("+", Sign(true)),
    ("dec/remented decrementing decr/eased decreasing minus negative", SignWord(false)), ("- − –", Sign(false)),
    ("clock/wise clk cw forw/ards fwd right down/wards east/wards south/wards", Sense(true)),
    ("ccw acw back/wards bwd left up/wards west/wards north/wards", Sense(false)),
];

/// The words that are still known with one slip of the keyboard.
#[rustfmt::skip]
const LONG_WORDS: [&str; 8] =
    ["equator", "latitude", "longitude", "increment", "decrement", "increase", "decrease", "clockwise"];
const MAX_WORD_BYTES: usize = 32;

pub(super) struct Vocabulary {
    /// Each word's token, and whether it is a part of a move. Only those run together, as in `inceq` and `greenleft`.
    words: HashMap<&'static [u8], (Token, bool)>,
    /// The first two letters of those that run together.
    beginnings: HashSet<[u8; 2]>,
}

impl Vocabulary {
    pub(super) fn of(kind: Kind) -> &'static Self {
        static ALL: LazyLock<[Vocabulary; 3]> = LazyLock::new(|| {
            let colours = TOKEN_COLOURS.into_iter().zip((0..).map(Colour));
            let board = BOARD.iter().copied().chain(colours).collect();
            [board, GLOBE.to_vec(), Vec::new()].map(|own| Vocabulary::new(&own))
        });
        &ALL[kind as usize]
    }

    fn new(own: &[(&str, Token)]) -> Self {
        let (mut words, mut beginnings) = (HashMap::new(), HashSet::new());
        for (row, &(names, token)) in ANY_KIND.iter().chain(own).enumerate() {
            for name in names.split_whitespace() {
                let (whole, joins) = (
                    name.replace('/', "").leak().as_bytes(),
                    row >= ANY_KIND.len(),
                );
                beginnings.extend(whole.first_chunk::<2>().filter(|_| joins));
                for length in name.find('/').unwrap_or(name.len())..=whole.len() {
                    words.insert(&whole[..length], (token, joins));
                }
            }
        }
        Self { words, beginnings }
    }

    pub(super) fn token(&self, word: &[u8]) -> Option<Token> {
        Some(self.words.get(word)?.0)
    }

    /// Adds the tokens of a run of letters, if it is made of known words.
    pub(super) fn look_up(&self, letters: &str, tokens: &mut Vec<Token>) -> bool {
        let mut buffer = [0; MAX_WORD_BYTES];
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
        self.token(lower).map(|token| tokens.push(token)).is_some()
            || self.split(lower, tokens)
            || LONG_WORDS
                .into_iter()
                .find(is_near)
                .is_some_and(|known| self.split(known.as_bytes(), tokens))
    }

    fn split(&self, letters: &[u8], tokens: &mut Vec<Token>) -> bool {
        let may_split = letters
            .first_chunk::<2>()
            .is_some_and(|first| self.beginnings.contains(first));
        for length in (2..=letters.len()).rev().take_while(|_| may_split) {
            if let Some(&(token, true)) = self.words.get(&letters[..length]) {
                tokens.push(token);
                if self.split(&letters[length..], tokens) {
                    return true;
                }
                tokens.pop();
            }
        }
        letters.is_empty()
    }
}
