//! Turns as people write them.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Ring, Turn};

static TURN: LazyLock<Regex> = LazyLock::new(|| {
    let longitude = |near: u16, far: u16| {
        format!(r"(?:long?(?:itude)?[ _-]*\(?{near}(?: *[/_-] *{far})?\)?|{near} *[/_-] *{far})")
    };
    let ring = format!(
        "(?:({})|({})|(eq(?:uator)?))",
        longitude(0, 180),
        longitude(90, 270)
    );
    let sign = "(inc(?:rement|rease)?|dec(?:rement|rease)?)";
    let turn = format!(r"^(?:{sign}[ _:-]*(?:the )?{ring}|{ring}(?: *([+-])|[ _:]*{sign}))");
    Regex::new(&turn).expect("the pattern is valid")
});

/// The turn that `text`, in lower case, begins with, and its length in bytes.
pub(crate) fn first_turn(text: &str) -> Option<(Turn, usize)> {
    let found = TURN.captures(text)?;
    let ring = (2..8).position(|group| found.get(group).is_some())?;
    let sign = [1, 8, 9]
        .into_iter()
        .find_map(|group| found.get(group))?
        .as_str();
    let forward = sign == "+" || sign.starts_with("inc");
    Some((
        Turn {
            ring: Ring::ALL[ring % 3],
            forward,
        },
        found[0].len(),
    ))
}
