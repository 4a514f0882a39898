//! Slides as people write them.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Direction, MAX_TOKENS, Slide};

/// The colour of each token, in the window and in words. The first five are those of Ricochet Robots.
pub(crate) const TOKEN_COLOURS: [&str; MAX_TOKENS] = [
    "red", "green", "blue", "yellow", "silver", "purple", "orange", "cyan", "pink", "brown",
];
const DIRECTIONS: [&str; 8] = [
    "up", "down", "left", "right", "north", "south", "west", "east",
];

static SLIDE: LazyLock<Regex> = LazyLock::new(|| {
    let token = format!("([a-j]|{})", TOKEN_COLOURS.join("|"));
    let direction = DIRECTIONS.join("|");
    let slide = format!(
        r"^(?:(?:slide|move) +)?(?:(?:token|robot) +)?{token}(?: +(?:token|robot))?[ :_-]+({direction})"
    );
    Regex::new(&slide).expect("the pattern is valid")
});

/// The slide that `text`, in lower case, begins with, and its length in bytes.
pub(crate) fn first_slide(text: &str) -> Option<(Slide, usize)> {
    let found = SLIDE.captures(text)?;
    let by_colour = TOKEN_COLOURS.iter().position(|&colour| *colour == found[1]);
    let token = by_colour.map_or(found[1].as_bytes()[0] - b'a', |token| token as u8);
    let direction = DIRECTIONS.iter().position(|&word| *word == found[2])?;
    let slide = Slide::new(token, Direction::ALL[direction % 4]);
    Some((slide, found[0].len()))
}
