//! What a program's output says of its own search.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde::Serialize;

use super::pattern;
use crate::puzzle::Algorithm;

/// These names are public, as `claimed` in JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Claims {
    pub(crate) length: Option<u64>,
    pub(crate) expanded: Option<u64>,
    pub(crate) max_queue: Option<u64>,
    /// Whether it says that there is no solution.
    pub(crate) unsolvable: bool,
    #[serde(skip)]
    pub(crate) algorithm: Option<Algorithm>,
}

/// A whole number, which may be the name of a claim's value or stand before it. A decimal with more than zeroes is none.
const NUMBER: &str = r"(\d{1,3}(?:,\d{3})+|\d+)(?:\.0+)?(?:[^\d.]|\.?$|\.\D)";

/// The name and then the number, or the number and then the name.
fn claim(name: &str, after: &str) -> Regex {
    pattern(&format!(
        r"(?:{name})[a-z ()]{{0,40}}?[:=\- >]+{NUMBER}|\b(\d[\d,]*) +(?:{after})\b"
    ))
}

static LENGTH: LazyLock<Regex> = LazyLock::new(|| {
    let name = r"(?:path|solution|plan) ?(?:length|len|cost|size|depth)|(?:length|cost|size|depth) of (?:the )?(?:final |optimal )?(?:path|solution)|(?:number of|num|no\.? of|total) (?:moves|steps|actions)|^ *length|^ *(?:moves|steps) *(?:[:=] *\d+ *$)?";
    claim(name, r"moves?|steps?|rotations")
});
static NAMED_NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"_\d+"));
/// A number that names a token or a step, as in "robot 1 moves down" and "step 1 move A down".
static MOVER: LazyLock<Regex> = LazyLock::new(|| {
    let way = r"(?:up|down|left|right|north|south|east|west|[udlrnsew])\b|[↑↓←→⬆⬇⬅➡]";
    pattern(&format!(
        r"\b(?:step|robot|token) *#?\d+ +move|\d+ +moves? +(?:{way})"
    ))
});
static EXPANDED: LazyLock<Regex> = LazyLock::new(|| {
    claim(
        "expan[a-z]+|explored",
        "(?:states |nodes )?(?:expan[a-z]+|explored)",
    )
});
static QUEUE: LazyLock<Regex> =
    LazyLock::new(|| claim("queue|frontier|fringe|open list", "in (?:the )?queue"));

/// Whether a line gives a counter or a time.
pub(super) fn is_counter(line: &str) -> bool {
    let line = line.to_lowercase();
    let names = "length cost size depth expan explored visited generated queue frontier fringe time elapsed second secs memory number count bound";
    line.contains(|letter: char| letter.is_ascii_digit())
        && names
            .split(' ')
            .any(|name| line.contains(name) && !line.contains("counter"))
}

impl Claims {
    pub(super) fn of(text: &str) -> Self {
        let mut claims = Self::default();
        for line in text.lines().filter(|line| line.len() < 400) {
            // The number in a name such as `inc_0` is no count.
            let mut line = NAMED_NUMBER
                .replace_all(line, "")
                .to_lowercase()
                .replace(['_', '\t'], " ");
            if line.contains(" move") {
                line = MOVER.replace_all(&line, "mover").into_owned();
            }
            // A claim has one of its `words`, which is far quicker to look for than its pattern.
            let number = |pattern: &Regex, words: &str| {
                words.split(' ').find(|word| line.contains(word))?;
                let found = pattern.captures(&line)?;
                found
                    .get(1)
                    .or(found.get(2))?
                    .as_str()
                    .replace(',', "")
                    .parse::<u64>()
                    .ok()
            };
            // "Moves: 0U 1L" and "1 move up" are paths.
            let is_path = (line.trim_start().starts_with("moves")
                || line.trim_start().starts_with("steps"))
                && !line
                    .trim_end()
                    .ends_with(|last: char| last.is_ascii_digit())
                || line
                    .trim_start()
                    .starts_with(|first: char| first.is_ascii_digit())
                    && line.split_whitespace().count() > 2;
            // A report of progress is no claim about the result.
            let is_interim = ["current", "so far"]
                .iter()
                .any(|words| line.contains(words));
            if !is_interim && line.contains(|letter: char| letter.is_ascii_digit()) {
                claims.length = claims.length.or_else(|| {
                    number(
                        &LENGTH,
                        "path solution plan length move step action rotation",
                    )
                    .filter(|_| !is_path)
                });
                claims.expanded = number(&EXPANDED, "exp").or(claims.expanded);
                claims.max_queue =
                    number(&QUEUE, "queue frontier fringe open").or(claims.max_queue);
            }
            claims.unsolvable |= ["no solution", "unsolvable", "not solvable", "no path"]
                .iter()
                .any(|words| line.contains(words));
            let mut words = line
                .split(|letter: char| !letter.is_alphanumeric() && letter != '*')
                .filter(|word| (2..8).contains(&word.len()));
            claims.algorithm = claims.algorithm.or_else(|| {
                words.find_map(|word| word.parse().ok().filter(|&named| named != Algorithm::Fast))
            });
        }
        claims
    }
}
