//! Lines without a letter. Most are arrays, rules and counters, but a few are moves.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::labels::NUMBERING;
use super::pattern;
use super::wording::Wording;
use crate::puzzle::Puzzle;

/// What may be a move or a repeat count though it has no letter, as `90-` or `(2)`.
pub(super) static BARE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[+↑↓←→]|\d-(?:[ ,;]|$)|^[\[(]\d[\])]$"));
/// A dash that does not join two numbers.
static MINUS: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|\D)[-−–]|[-−–](?:\D|$)"));

/// The lines, less those without a letter that cannot be moves. A line such as `(90, 30)` or `90-30` may be a move,
/// unless it stands among the rows of an array. One with a sign of its own, as `0-180: -`, always may.
pub(super) fn without_figures<'a>(
    lines: &[(usize, &'a str)],
    puzzle: &Puzzle,
) -> Vec<(usize, &'a str)> {
    let is_figures = |line: &str| !line.contains(char::is_alphabetic);
    let is_like_a_move = |line: &str| {
        let start = NUMBERING.find(line).map_or(0, |numbering| numbering.end());
        puzzle.mentions_a_move(&line[start..])
            || start > 0 && puzzle.mentions_a_move(line) && line.contains(':')
    };
    let is_row = |line: &str| {
        let numbers = line.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
        numbers.filter(|number| !number.is_empty()).count() > 1 && !is_like_a_move(line)
    };
    let mut kept = Vec::new();
    for run in lines.chunk_by(|(_, one), (_, next)| is_figures(one) && is_figures(next)) {
        let is_array = run.len() > 1 && run.iter().any(|(_, line)| is_row(line));
        kept.extend(run.iter().filter(|(_, line)| {
            !is_figures(line)
                || BARE.is_match(line)
                || (!is_array || MINUS.is_match(line)) && is_like_a_move(line)
        }));
    }
    kept
}
