//! Judges the answer to an exercise that asks, for each of several algorithms, for the order of
//! expansion and the path.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;
use serde::Serialize;

use super::answer::{Answer, best_convention};
use super::order::{CheckedOrder, OrderError, OrderVerdict};
use crate::puzzle::{Algorithm, Move, Puzzle, Request, RunError};
use crate::search::conventions::Strategy;
use crate::search::{Control, Limits};

/// How students name each algorithm. Weighted A* comes before A*, whose name is a part of its own.
const NAMES: [(Strategy, &str); 6] = [
    (
        Strategy::WeightedAStar,
        r"weighted[ -]?a ?(?:\\?\*|[ -]?star\b)|wa\*|wastar\b",
    ),
    (Strategy::AStar, r"a ?\\?\*|a[ _-]?star\b"),
    (
        Strategy::Greedy,
        r"greedy(?:[ -]best[ -]first| bfs)?\b|gbfs\b|best[ -]first\b",
    ),
    (
        Strategy::UniformCost,
        r"ucs\b|uniform[ _-]?cost\b|dijkstra(?:'s)?\b",
    ),
    (Strategy::BreadthFirst, r"bfs\b|breadth[ _-]?first\b"),
    (Strategy::DepthFirst, r"dfs\b|depth[ _-]?first\b"),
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

static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let labels = r"(?:(?:final|solution) )?(?:path|route|solution)(?: found)?|(?:expansion |expanded )?order(?: of expansion)?";
    Regex::new(&format!(
        r"(?i)[,;|]?[ \t]*\b({labels})\b[ \t]*(?:is\b|[:=])?"
    ))
    .expect("the pattern is valid")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum PathVerdict {
    /// The path is the one that the algorithm finds, which need not be the cheapest.
    Right,
    Wrong,
    Unreadable,
    Missing,
}

/// One algorithm's part of an answer. The field names are public, as JSON: never change one.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct CheckedSearch {
    algorithm: Strategy,
    pub(crate) order: CheckedOrder,
    pub(crate) path: PathVerdict,
    /// The moves that the algorithm finds.
    expected_moves: Vec<Move>,
    #[serde(skip)]
    path_sentence: String,
}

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

/// The text that belongs to each algorithm. A section runs from the algorithm's name, or from the
/// start of that line if no other name is on it, up to the next section.
fn sections(text: &str) -> Vec<(Option<Strategy>, String)> {
    let mut sections = vec![(None, String::new())];
    for line in text[..text.floor_char_boundary(MAX_BYTES)]
        .replace("**", "")
        .lines()
    {
        let names = ANY_NAME.captures_iter(line).filter_map(|found| {
            let group = (0..NAMES.len()).find(|group| found.get(group + 1).is_some())?;
            Some((NAMES[group].0, found.get(0)?.range()))
        });
        let mut names = names.collect_vec();
        let first = names.first().map(|(_, range)| range.start);
        names.retain(|(_, range)| !is_in_passing(&line[..range.start], first != Some(range.start)));
        let is_about_one = names.iter().map(|(strategy, _)| strategy).all_equal();
        // "Order for BFS: S A" keeps the label before the name. "(a) BFS: S A" drops its numbering.
        let before = &line[..names.first().map_or(line.len(), |(_, range)| range.start)];
        let keeps_label = !names.is_empty() && is_about_one && LABEL.is_match(before);
        if names.is_empty()
            && let Some((_, section)) = sections.last_mut()
        {
            *section += line;
        }
        for (number, (strategy, range)) in names.iter().enumerate() {
            let end = names
                .get(number + 1)
                .map_or(line.len(), |(_, next)| next.start);
            let label = LABEL
                .find(before)
                .filter(|_| keeps_label && number == 0)
                .map_or("", |label| label.as_str());
            let rest = line[range.end..end]
                .trim_start_matches([' ', '\t', ':', ',', ';', '|', '-', ')', '=']);
            sections.push((Some(*strategy), format!("{label} {rest}")));
        }
        if let Some((_, section)) = sections.last_mut() {
            section.push('\n');
        }
    }
    sections
}

/// A section with its order and its path each on a labelled line. Two lists without labels are the
/// order and then the path, as the sheet asks for them.
fn labelled(section: &str) -> String {
    if LABEL.is_match(section) {
        let on_own_line = |found: &regex_lite::Captures| {
            if found[1].to_lowercase().contains("order") {
                "\nOrder: "
            } else {
                "\nPath: "
            }
        };
        return LABEL.replace_all(section, on_own_line).into_owned();
    }
    let lists = section
        .split(['\n', '|', '/', ';', '\t'])
        .filter(|list| list.contains(char::is_alphanumeric));
    match lists.collect_tuple() {
        Some((order, path)) if !section.contains(':') => format!("Order: {order}\nPath: {path}"),
        _ => section.to_owned(),
    }
}

impl CheckedSearch {
    /// Judges the part of a text for each algorithm. If there is only one, the text need not name
    /// it.
    pub(crate) fn all_in(
        text: &str,
        puzzle: &Puzzle,
        algorithms: &[Strategy],
        limits: Limits,
        control: &Control,
    ) -> Result<Vec<Self>, OrderError> {
        let sections = sections(text);
        let check = |&strategy: &Strategy| {
            let is_its = |(named, _): &&(Option<Strategy>, String)| {
                *named == Some(strategy) || sections.len() == 1 && algorithms.len() == 1
            };
            let section: String = sections
                .iter()
                .filter(is_its)
                .map(|(_, text)| text.as_str())
                .collect();
            let request = Request::new(Algorithm::of_strategy(strategy), None, limits);
            Self::of(strategy, &labelled(&section), puzzle, &request, control)
        };
        algorithms.iter().map(check).collect()
    }

    fn of(
        algorithm: Strategy,
        text: &str,
        puzzle: &Puzzle,
        request: &Request,
        control: &Control,
    ) -> Result<Self, OrderError> {
        let answer = Answer::read_with_order(text, puzzle);
        let order = CheckedOrder::of(&answer, puzzle, request, control)?;
        let report = puzzle.solve_watched(request, control.clone(), |_| ());
        let report = report.map_err(RunError::from)?;
        if !report.status.is_answer() {
            control.check().map_err(RunError::from)?;
            return Err(OrderError::NoEnd(request.algorithm.title()));
        }
        let (is_solved, expected_moves) = (report.length().is_some(), report.moves);
        let convention = answer.fitting(best_convention([(&answer, puzzle)].into_iter()));
        let paths = answer.paths(puzzle, convention).map(|paths| {
            let written = paths
                .into_iter()
                .filter(|path| !path.moves.is_empty() || path.unread.is_some());
            written
                .map(|path| (path.moves, path.unread))
                .dedup()
                .collect_vec()
        });
        let has_doubt = answer.unread.is_some() || answer.doubt.is_some();
        let path = match paths.as_deref() {
            Ok([(moves, None)]) if *moves == expected_moves && answer.unread.is_none() => {
                PathVerdict::Right
            }
            Ok([(_, None)]) if !has_doubt => PathVerdict::Wrong,
            Ok([]) if expected_moves.is_empty() && answer.is_readable() => PathVerdict::Right,
            Ok([]) if !has_doubt => PathVerdict::Missing,
            _ => PathVerdict::Unreadable,
        };
        let start = puzzle.name_of(&puzzle.start()).into_iter();
        let places = start
            .chain(expected_moves.iter().map(Move::to_string))
            .join(", ");
        let path_sentence = match path {
            PathVerdict::Right => "The path is right.".to_owned(),
            PathVerdict::Wrong if !is_solved => "The path is wrong: there is none.".to_owned(),
            PathVerdict::Wrong => format!("The path is wrong: the algorithm finds {places}."),
            PathVerdict::Unreadable => "The path cannot be read as one list of places.".to_owned(),
            PathVerdict::Missing => "No path was found.".to_owned(),
        };
        Ok(Self {
            algorithm,
            order,
            path,
            expected_moves,
            path_sentence,
        })
    }

    /// How many of the answer's two parts, the order and the path, are right.
    pub(crate) fn parts_right(&self) -> usize {
        usize::from(self.order.verdict == OrderVerdict::Right)
            + usize::from(self.path == PathVerdict::Right)
    }

    pub(crate) fn is_missing(&self) -> bool {
        self.order.verdict == OrderVerdict::Missing && self.path == PathVerdict::Missing
    }

    pub(crate) fn is_unreadable(&self) -> bool {
        self.order.verdict == OrderVerdict::Unreadable || self.path == PathVerdict::Unreadable
    }

    /// The verdicts on the order and the path, in a paragraph that begins with the algorithm's
    /// name.
    pub(crate) fn in_words(&self) -> String {
        let title = Algorithm::of_strategy(self.algorithm).title();
        format!(
            "{title}: {} {}",
            self.order.sentences.join(" "),
            self.path_sentence
        )
    }
}
