//! Reads a path as a person or their program wrote it.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::format::text::{excerpt, is_space};
use crate::globe::{Ring, Turn};
use crate::puzzle::{Kind, Move};
use crate::slide::{Direction, MOST_TOKENS, Slide};

/// The colour of each token, in the window and in words. The first five are those of Ricochet Robots.
pub(crate) const TOKEN_COLOURS: [&str; MOST_TOKENS] =
    ["red", "green", "blue", "yellow", "silver", "purple", "orange", "cyan"];

/// Text that is not a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}, on line {line}, cannot be read: found {found}, but expected {}", examples(*kind))]
pub(crate) struct Unreadable {
    number: usize,
    line: usize,
    found: String,
    kind: Kind,
}

pub(crate) fn examples(kind: Kind) -> &'static str {
    match kind {
        Kind::Slide => "a move like `A:down`, `A down` or `red left`",
        Kind::Globe => "a move like `lon0+`, `eq-`, `Increment Long 90/270` or `decrement equator`",
    }
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// What may stand between moves: punctuation, numbering, a few words, and the headings of our own output.
static GAP: LazyLock<Regex> = LazyLock::new(|| {
    let heading = r"(?:states expanded|maximum queue size|path length): *\d+|(?:path|solution|moves):";
    let numbering = r"(?:step|move) *\d+|\d+ *[.):\]]";
    pattern(&format!(r#"^(?:{heading}|{numbering}|[\s,;.:|>=()\[\]{{}}"'`•#-]|\*\*|(?:then|and)\b)"#))
});

static TURN: LazyLock<Regex> = LazyLock::new(|| {
    let longitude = |near: u16, far: u16| {
        format!(r"(?:long?(?:itude)?[ _-]*\(?{near}(?: *[/_-] *{far})?\)?|{near} *[/_-] *{far})")
    };
    let ring = format!("(?:({})|({})|(eq(?:uator)?))", longitude(0, 180), longitude(90, 270));
    let way = "(inc(?:rement|rease)?|dec(?:rement|rease)?)";
    pattern(&format!(r"^(?:{way}[ _:-]*(?:the )?{ring}|{ring}(?: *([+-])|[ _:]*{way}))"))
});

static SLIDE: LazyLock<Regex> = LazyLock::new(|| {
    let token = format!("([a-h]|{})", TOKEN_COLOURS.join("|"));
    pattern(&format!(
        r"^(?:(?:slide|move) +)?(?:(?:token|robot) +)?{token}(?: +(?:token|robot))?[ :_-]+(up|north|down|south|left|west|right|east)"
    ))
});

fn turn(found: &Captures) -> Option<Move> {
    let ring = [2, 3, 4, 5, 6, 7].iter().position(|&group| found.get(group).is_some())?;
    let way = [1, 8, 9].into_iter().find_map(|group| found.get(group))?.as_str();
    Some(Move::turn(Turn { ring: Ring::ALL[ring % 3], forward: way == "+" || way.starts_with("inc") }))
}

fn slide(found: &Captures) -> Option<Move> {
    let by_colour = TOKEN_COLOURS.iter().position(|&colour| *colour == found[1]);
    let token = by_colour.map_or(found[1].as_bytes()[0] - b'a', |token| token as u8);
    let way = ["up", "down", "left", "right", "north", "south", "west", "east"]
        .iter()
        .position(|&way| *way == found[2])?;
    Some(Move::slide(Slide { token, way: Direction::ALL[way % 4] }))
}

/// The move that `text` begins with, and its length.
fn first_move(text: &str, kind: Kind) -> Option<(Move, usize)> {
    let found = if kind == Kind::Globe { &TURN } else { &SLIDE }.captures(text)?;
    let step = if kind == Kind::Globe { turn(&found) } else { slide(&found) }?;
    let length = found[0].len();
    // "A upward" and "increment longitude 05" are not moves with something after them.
    let runs_on =
        found[0].ends_with(char::is_alphanumeric) && text[length..].starts_with(char::is_alphanumeric);
    (!runs_on).then_some((step, length))
}

/// A repeat count or a prime would change the path if it were skipped, so either is an error.
pub(crate) fn parse(text: &str, kind: Kind) -> Result<Vec<Move>, Unreadable> {
    let mut moves = Vec::new();
    for (line, text) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let plain = text.to_lowercase().replace(is_space, " ").replace(['−', '–', '—'], "-").replace('°', "");
        let plain = plain.replace("->", ",").replace(['→', '⇒', '⟶', '➔', '➜', '»'], ",");
        let mut rest = plain.trim_start().strip_prefix("* ").unwrap_or(&plain);
        while !rest.is_empty() {
            let head = &rest[..rest.floor_char_boundary(200)];
            let is_quoted = plain[..plain.len() - rest.len()].ends_with('\'');
            let found =
                first_move(head, kind).filter(|&(_, length)| is_quoted || !rest[length..].starts_with('\''));
            if let Some((step, length)) = found {
                moves.push(step);
                // Our own lists give each move twice: "Increment equator (eq+)".
                let in_words = !rest[..length].eq_ignore_ascii_case(&step.to_string());
                rest = rest[length..].trim_start();
                rest = rest
                    .strip_prefix(&format!("({step})").to_lowercase())
                    .filter(|_| in_words)
                    .unwrap_or(rest);
            } else if let Some(end) =
                GAP.find(head).map(|gap| gap.end()).or_else(|| bare_number(head, moves.len() + 1, kind))
            {
                rest = &rest[end..];
            } else {
                let found = excerpt(head.split([',', ';']).next().unwrap_or(head).trim());
                return Err(Unreadable { number: moves.len() + 1, line, found, kind });
            }
        }
    }
    Ok(moves)
}

/// The length of the numbering that `text` begins with, if it is `number` and a move follows.
fn bare_number(text: &str, number: usize, kind: Kind) -> Option<usize> {
    let after = text
        .trim_start_matches('0')
        .strip_prefix(&number.to_string())?
        .trim_start_matches([' ', ',', ';', '-', '|']);
    first_move(after, kind).map(|_| text.len() - after.len())
}
