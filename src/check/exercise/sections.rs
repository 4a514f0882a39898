//! Divides the answer to an exercise into a section for each algorithm.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::lists::{Heading, LABEL};
use crate::search::conventions::Strategy;

/// How students name each algorithm. Weighted A* comes before A*, whose name is a part of its own.
const NAMES: [(Strategy, &str); 6] = [
    (
        Strategy::WeightedAStar,
        r"weighted[ -]?a ?(?:\\?[*∗＊⋆]|[ -]?star\b)|wa\*|wastar\b",
    ),
    (Strategy::AStar, r"a ?\\?[*∗＊⋆]|a[ _-]?star\b"),
    (
        Strategy::Greedy,
        r"greedy(?:[ -]best[ -]first| bfs)?\b|gbfs\b|best[ -]first\b",
    ),
    (
        Strategy::UniformCost,
        r"ucs\b|u\.c\.s\.?|uniform[ _-]?cost\b|dijkstra(?:'s)?\b",
    ),
    (
        Strategy::BreadthFirst,
        r"bfs\b|b\.f\.s\.?|breadth[ _-]?first\b",
    ),
    (Strategy::DepthFirst, r"dfs\b|d\.f\.s\.?|depth[ _-]?first\b"),
];
/// An answer for one small map is far shorter, so the rest of a text is not read.
const MAX_BYTES: usize = 1 << 20;

static ANY_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let groups = NAMES
        .iter()
        .map(|(_, pattern)| format!("({pattern})"))
        .join("|");
    Regex::new(&format!(r"(?i)\b(?:{groups})(?: search\b)?")).expect("the patterns are valid")
});

/// Whether a text names any algorithm, as an answer to such an exercise does.
pub(crate) fn names_an_algorithm(text: &str) -> bool {
    ANY_NAME.is_match(&text[..text.floor_char_boundary(MAX_BYTES)])
}

/// Whether an algorithm is only mentioned, as in "unlike BFS" or "DFS (a stack, where BFS has a
/// queue)". `before` is the line up to its name, which `follows_a_name` if it is not the first.
fn is_in_passing(before: &str, follows_a_name: bool) -> bool {
    const COMPARING: [&str; 9] = [
        "unlike", "like", "than", "as", "vs", "vs.", "versus", "not", "whereas",
    ];
    let last_word = before
        .trim_end()
        .rsplit([' ', '(', ','])
        .next()
        .unwrap_or_default();
    let is_in_brackets = before.rfind('(') > before.rfind(')');
    COMPARING.contains(&last_word.to_lowercase().as_str()) || follows_a_name && is_in_brackets
}

/// The algorithms that a line is about, each with where its name stands.
fn names_in(line: &str) -> Vec<(Strategy, Range<usize>)> {
    let names = ANY_NAME.captures_iter(line).filter_map(|found| {
        let group = (0..NAMES.len()).find(|group| found.get(group + 1).is_some())?;
        Some((NAMES[group].0, found.get(0)?.range()))
    });
    let mut names = names.collect_vec();
    let first = names.first().map(|(_, range)| range.start);
    names.retain(|(_, range)| !is_in_passing(&line[..range.start], first != Some(range.start)));
    names
}

/// The text from one algorithm's name up to the next's.
#[derive(Default)]
pub(super) struct Section {
    /// `None` for the text above the first name.
    pub(super) algorithm: Option<Strategy>,
    pub(super) text: String,
    /// The latest heading above the section.
    pub(super) heading: Option<Heading>,
}

pub(super) fn sections(text: &str) -> Vec<Section> {
    let text = text[..text.floor_char_boundary(MAX_BYTES)].replace("**", "");
    let text = text.replace("_order", " order").replace("_path", " path");
    let lines = text
        .lines()
        .filter(|line| line.contains(char::is_alphanumeric));
    let mut lines = lines.map(|line| (line, names_in(line))).peekable();
    let (mut sections, mut heading) = (vec![Section::default()], None);
    while let Some((line, names)) = lines.next() {
        let is_above_a_name = lines.peek().is_some_and(|(_, next)| !next.is_empty());
        if !names.is_empty() {
            sections.extend(begun_in(line, &names, heading));
        } else if let Some(found) = Heading::of(line).filter(|_| is_above_a_name) {
            heading = Some(found);
        } else if let Some(section) = sections.last_mut() {
            section.text.extend([line, "\n"]);
        }
    }
    sections
}

/// The sections that begin at the `names` in a line, below any `heading`.
fn begun_in(
    line: &str,
    names: &[(Strategy, Range<usize>)],
    heading: Option<Heading>,
) -> impl Iterator<Item = Section> {
    // "Order for BFS: S A" keeps the label before the name. "(a) BFS: S A" drops its numbering.
    let is_about_one = names.iter().map(|(strategy, _)| strategy).all_equal();
    let label = LABEL
        .find(&line[..names[0].1.start])
        .filter(|_| is_about_one);
    let mut label = label.map(|label| label.as_str());
    let ends = names[1..].iter().map(|(_, next)| next.start);
    names
        .iter()
        .zip(ends.chain([line.len()]))
        .map(move |((strategy, name), end)| {
            let rest = line[name.end..end]
                .trim_start_matches([' ', '\t', ':', ',', ';', '|', '-', ')', '=']);
            Section {
                algorithm: Some(*strategy),
                text: format!("{} {rest}\n", label.take().unwrap_or_default()),
                heading,
            }
        })
}
