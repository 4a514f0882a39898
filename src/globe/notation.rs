//! Turns as people write them.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Ring, Turn};

static TURN: LazyLock<Regex> = LazyLock::new(|| {
    let longitude = |near: u16, far: u16| {
        format!(r"(?:long?(?:itude)?[ _-]*\(?{near}(?: *[/_-] *{far})?\)?|{near} *[/_-] *{far})")
    };
    let [first, second] = [longitude(0, 180), longitude(90, 270)];
    let ring = format!("(?:({first})|({second})|(eq(?:uator)?))");
    let sign = "(inc(?:rement|rease)?|dec(?:rement|rease)?)";
    let turn = format!(r"^(?:{sign}[ _:-]*(?:the )?{ring}|{ring}(?: *([+-])|[ _:]*{sign}))");
    Regex::new(&turn).expect("the pattern is valid")
});

/// The turn that `text`, in lower case, begins with, and its length in bytes.
pub(crate) fn first_turn(text: &str) -> Option<(Turn, usize)> {
    let found = TURN.captures(text)?;
    let ring = (2..8).position(|group| found.get(group).is_some())?;
    let sign = found.get(1).or(found.get(8)).or(found.get(9))?.as_str();
    let forward = sign == "+" || sign.starts_with("inc");
    Some((Turn::new(Ring::ALL[ring % 3], forward), found[0].len()))
}
