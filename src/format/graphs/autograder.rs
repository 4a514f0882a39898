//! A `.test` file of the autograder of Berkeley's CS 188. Its `graph` has the start, the goals and
//! a line for each road: from, action, to and perhaps cost. Roads go one way.

use itertools::Itertools;

use super::builder::MapBuilder;
use super::directives::Directive;
use super::estimates;
use super::fields::{expected, on_line, words};
use crate::format::Error;
use crate::format::text::{self, after};

const QUOTES: &str = "\"\"\"";

/// The lines of the value `key: """ … """`, or `None` if there is no such key.
fn block<'a>(text: &'a str, key: &str) -> Option<Result<Vec<(usize, &'a str)>, Error>> {
    let opens = |line: &str| after(line, key).and_then(|rest| after(rest, ":")) == Some(QUOTES);
    let mut lines = text::lines(text);
    let (first, _) = lines.find(|(_, line)| opens(line))?;
    let mut block = Vec::new();
    for (number, line) in lines {
        if line == QUOTES {
            return Some(Ok(block));
        } else if !line.starts_with('#') {
            block.push((number, line));
        }
    }
    Some(Err(Error::at(
        first,
        format!("`{key}` is never closed by {QUOTES}"),
    )))
}

pub(in crate::format) fn recognises(text: &str) -> bool {
    text.contains(QUOTES) && block(text, "graph").is_some()
}

pub(in crate::format) fn read(text: &str, map: &mut MapBuilder) -> Result<(), Error> {
    for (number, line) in block(text, "graph").transpose()?.unwrap_or_default() {
        let added = match (Directive::of(line), &words(line).take(5).collect_vec()[..]) {
            (Some(Directive::Start(name)), _) => map.start(name),
            (Some(Directive::Goals(names)), _) => {
                words(names).try_for_each(|name| map.goal(name.trim_end_matches(',')))
            }
            (_, [from, _action, to]) => map.road([from, to], None, Some(true)),
            (_, [from, _action, to, cost]) => map.road([from, to], Some(cost), Some(true)),
            _ => Err(expected(number, "a road such as `A 0:A->B B 1.0`", line)),
        };
        added.map_err(on_line(number))?;
    }
    let heuristic = block(text, "heuristic").transpose()?.unwrap_or_default();
    estimates::apply(estimates::in_lines(heuristic.into_iter())?, map)
}
