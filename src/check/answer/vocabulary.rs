//! The words that people use for rings and directions, also when they are cut short, run together or mistyped.

use std::sync::LazyLock;

use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    /// A ring, by its place in [`crate::globe::Ring::ALL`].
    Ring(usize),
    /// A ring by a number or a name of the writer's own, and whether it is said to be a longitude.
    OpenRing(usize, bool),
    /// A word for a ring that leaves open which, and whether it says that it is a longitude.
    SomeRing(bool),
    /// Whether it is an increment.
    Sign(bool),
    /// Whether it is the one of a pair of opposites that a convention speaks of.
    OpenSign(bool),
    /// "Anti" or "counter".
    Against,
}

/// What stands after a `|` may be cut short anywhere: `eq|uatorial` is also `equa` and `equator`.
const WORDS: &[(&str, Part)] = &[
    (
        "eq|uatorial eqt|r e lat|itudinal latitude hor|izontal",
        Part::Ring(2),
    ),
    (
        "lon|gitudinal longitude lng mer|idian vert|ical l",
        Part::SomeRing(true),
    ),
    ("ring axis circle", Part::SomeRing(false)),
    ("x", Part::OpenRing(0, false)),
    ("y", Part::OpenRing(1, false)),
    ("z", Part::OpenRing(2, false)),
    (
        "inc|remented incrementing increased increase increasing plus pos|itive add",
        Part::Sign(true),
    ),
    (
        "dec|remented decrementing decreased decrease decreasing minus neg|ative sub|tract",
        Part::Sign(false),
    ),
    (
        "clock|wise clk cw rc forw|ards fwd right down|wards east|wards south|wards",
        Part::OpenSign(true),
    ),
    (
        "ccw acw rcc cc back|wards bwd left up|wards west|wards north|wards",
        Part::OpenSign(false),
    ),
    ("anti counter", Part::Against),
];

/// Each of the [`WORDS`], as its stem and the ending that may be cut short.
static STEMS: LazyLock<Vec<(&str, &str, Part)>> = LazyLock::new(|| {
    let names = WORDS
        .iter()
        .flat_map(|&(names, part)| names.split(' ').map(move |name| (name, part)));
    let split = |(name, part): (&'static str, Part)| {
        let (stem, ending) = name.split_once('|').unwrap_or((name, ""));
        (stem, ending, part)
    };
    names.map(split).collect()
});

/// The words that are still known with one slip of the keyboard.
const LONG_WORDS: [&str; 9] = [
    "equator",
    "latitude",
    "longitude",
    "increment",
    "decrement",
    "increase",
    "decrease",
    "clockwise",
    "anticlockwise",
];

/// The parts that a word is made of, such as `inceq`.
pub(super) fn parts_of(word: &str) -> Option<Vec<Part>> {
    if word.len() > 40 {
        return None;
    }
    spelled(word, true).or_else(|| {
        let is_near = |known: &&str| {
            known.len().abs_diff(word.len()) <= 1 && strsim::osa_distance(word, known) == 1
        };
        spelled(
            LONG_WORDS.into_iter().filter(is_near).exactly_one().ok()?,
            true,
        )
    })
}

/// A single letter counts only if it `is_whole`, and not as a piece of a word.
fn spelled(word: &str, is_whole: bool) -> Option<Vec<Part>> {
    if word.is_empty() {
        return Some(Vec::new());
    }
    STEMS.iter().find_map(|&(stem, ending, part)| {
        let rest = word
            .strip_prefix(stem)
            .filter(|_| stem.len() > 1 || is_whole && word.len() == 1)?;
        let shared = rest
            .bytes()
            .zip(ending.bytes())
            .take_while(|(own, known)| own == known)
            .count();
        let others = (0..=shared)
            .rev()
            .find_map(|length| spelled(&rest[length..], false))?;
        Some([vec![part], others].concat())
    })
}
