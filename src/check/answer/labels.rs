//! The numbers and labels of a list of moves, some of which might also be a part of a move, or a repeat count: `3`, `iv` or `b.`.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::pattern;

/// A move's number at the start of a line.
pub(super) static NUMBERING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:[*•] +|(?:step|move|action) *#? *\d+ *[.):\-]*|(?:depth|level) *\d+ *:|[\[(]?\d+ *[.):\]](?: +|$))",
    )
});

static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)^(?:([ivxl]{1,7})[.):]?\s+|([a-z])[.)]\s+|(\d{1,6})(?:\s+|[.)]))")
});

/// The line without what looks like a label.
pub(super) fn unlabelled(line: &str) -> &str {
    &line[LABEL.find(line).map_or(0, |label| label.end())..]
}

/// Follows the labels of a list. They are labels only for as long as they count up from the first.
#[derive(Default)]
pub(super) struct Labels {
    last: Option<u32>,
}

impl Labels {
    /// Whether the line begins with the next label, which is then used up.
    pub(super) fn take_next(&mut self, line: &str) -> bool {
        let Some(label) = LABEL.captures(line) else {
            return false;
        };
        let label = (1..=3)
            .find_map(|group| label.get(group))
            .map_or("", |found| found.as_str())
            .to_lowercase();
        let as_letter = matches!(label.as_bytes(), [b'a'..=b'z'])
            .then(|| u32::from(label.as_bytes()[0] - b'a') + 1);
        let is_next = |number: &u32| self.last.map_or(*number <= 1, |last| *number == last + 1);
        let next = [label.parse().ok(), roman(&label), as_letter]
            .into_iter()
            .flatten()
            .find(is_next);
        self.last = next.or(self.last);
        next.is_some()
    }
}

fn roman(numeral: &str) -> Option<u32> {
    let value = |digit| Some([1, 5, 10, 50]["ivxl".find(digit)?]);
    let digits: Vec<i32> = numeral.chars().map(value).collect::<Option<_>>()?;
    let signed = |(place, &digit): (usize, &i32)| {
        if digits.get(place + 1) > Some(&digit) {
            -digit
        } else {
            digit
        }
    };
    digits
        .iter()
        .enumerate()
        .map(signed)
        .sum::<i32>()
        .try_into()
        .ok()
}
