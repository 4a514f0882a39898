//! Tells the order from the path, in one algorithm's section of an answer.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::{Captures, Regex};

use crate::check::answer::{Answer, RouteEnds};
use crate::puzzle::{Move, Puzzle};

const ORDER: &str = "Order:";
const PATH: &str = "Path:";
/// A line with more words is a sentence, and not a table's headings.
const MOST_WORDS_OF_HEADINGS: usize = 8;
/// A section of more pieces than this is not searched for two lists without labels.
const MOST_PIECES: usize = 200;

/// A label such as "Order of expansion:" or "final path is", with its words as group 1.
pub(super) static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let path = "(?:(?:final|solution) )?(?:path|route|solution)(?: found)?";
    let order = "(?:expansion |expanded )?order(?: of expansion)?";
    Regex::new(&format!(
        r"(?i)[,;|]?[ \t]*\b({path}|{order})\b[ \t]*(?:is\b|[:=])?"
    ))
    .expect("the pattern is valid")
});

/// One label for both lists, such as "order and path:".
static BOTH_LABELS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\border *(?:and|&|/) *path *[:=]").expect("the pattern is valid")
});

fn is_order(label: &Captures) -> bool {
    label[1].to_lowercase().contains("order")
}

/// A line above the algorithms' lines, which says what those hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    Orders,
    Paths,
    OrderThenPath,
    PathThenOrder,
}

impl Heading {
    pub(super) fn of(line: &str) -> Option<Self> {
        let words = line.split(|letter: char| !letter.is_alphanumeric());
        let words = words.filter(|word| !word.is_empty()).collect_vec();
        let singular = words
            .iter()
            .map(|word| word.trim_end_matches('s'))
            .join(" ");
        // "Solutions" is a title, though a path may be labelled "solution".
        let is_only_labels = LABEL.replace_all(&singular, "").trim().is_empty()
            && !singular.eq_ignore_ascii_case("solution");
        let has_cells = line.contains(['|', ',', ';', '\t']) || line.trim().contains("  ");
        // With a colon, as in "Order: S A, path: S G", the lists follow on the same line.
        let is_table = has_cells
            && !line.contains([':', '='])
            && words.len() <= MOST_WORDS_OF_HEADINGS
            && words.iter().all(|word| word.len() > 1);
        let labels = LABEL.captures_iter(&singular).map(|own| is_order(&own));
        match labels.dedup().collect_vec()[..] {
            [true] if is_only_labels => Some(Self::Orders),
            [false] if is_only_labels => Some(Self::Paths),
            [true, false] if is_table => Some(Self::OrderThenPath),
            [false, true] if is_table => Some(Self::PathThenOrder),
            _ => None,
        }
    }

    /// A section below this heading. If the heading is of one kind of list, and the section is one
    /// list without a label, it gets that label.
    pub(super) fn applied_to(self, section: &str, puzzle: &Puzzle) -> String {
        let is_bare = || !LABEL.is_match(section) && two_lists(section, puzzle).is_none();
        match self {
            Self::Orders if is_bare() => format!("{ORDER}{section}"),
            Self::Paths if is_bare() => format!("{PATH}{section}"),
            _ => section.to_owned(),
        }
    }
}

/// Whether a section has two labelled orders, so that one may be another algorithm's.
pub(super) fn has_two_orders(section: &str) -> bool {
    LABEL.captures_iter(section).filter(is_order).count() > 1
}

/// A section with its order and its path each on a labelled line. Two lists without labels are the
/// order and then the path, as the sheet asks for them, unless the section `has_path_first`.
pub(super) fn labelled(section: &str, has_path_first: bool, puzzle: &Puzzle) -> String {
    let both = |[order, path]: [&str; 2]| format!("{ORDER} {order}\n{PATH} {path}");
    if let Some(labels) = BOTH_LABELS.find(section) {
        let rest = &section[labels.end()..];
        return match two_lists(rest, puzzle) {
            Some([order, path]) => both([&order, &path]),
            None => both([rest, rest]),
        };
    }
    if LABEL.is_match(section) {
        let on_own_line =
            |label: &Captures| format!("\n{} ", if is_order(label) { ORDER } else { PATH });
        return LABEL.replace_all(section, on_own_line).into_owned();
    }
    match two_lists(section, puzzle) {
        Some([path, order]) if has_path_first => both([&order, &path]),
        Some([order, path]) => both([&order, &path]),
        None => section.to_owned(),
    }
}

/// The two lists of a text without labels. What follows them and names no place, such as a cost or
/// a signature, is left out.
fn two_lists(text: &str, puzzle: &Puzzle) -> Option<[String; 2]> {
    let pieces = text.split(['\n', '|', '/', ';', '\t']);
    let mut pieces = pieces
        .filter(|piece| piece.contains(char::is_alphanumeric))
        .collect_vec();
    if pieces.len() > MOST_PIECES {
        return None;
    }
    // A lone letter may be a mistyped place.
    let is_remark = |piece: &mut &str| {
        let is_letter = piece
            .trim()
            .chars()
            .exactly_one()
            .is_ok_and(char::is_alphabetic);
        !is_letter && Answer::read_with_order(piece, puzzle).order.is_empty()
    };
    while pieces.pop_if(is_remark).is_some() {}
    if pieces.iter().any(|piece| piece.contains(':')) {
        return None;
    }
    let joined = pieces.join("\n");
    let lists = match (&pieces[..], second_start(&joined, puzzle)) {
        (_, Some(at)) => [&joined[..at], &joined[at..]],
        (&[first, second], None) => [first, second],
        _ => return None,
    };
    Some(lists.map(|list| list.trim_matches([' ', '\n', ',', '"']).replace('\n', " ")))
}

/// Where a second list begins: at the second and last mention of the start, if that comes straight
/// after a goal, or after another separator than the first list has.
fn second_start(text: &str, puzzle: &Puzzle) -> Option<usize> {
    let start = puzzle.name_of(&puzzle.start())?;
    let is_gap = |letter: char| !letter.is_alphanumeric();
    let is_word = |&at: &usize| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + start.len()..].starts_with(char::is_alphanumeric)
    };
    let mentions = text.match_indices(&start).map(|(at, _)| at).filter(is_word);
    let (first, last) = mentions.collect_tuple()?;
    let after_first = &text[first + start.len()..];
    let separator =
        &after_first[..after_first.len() - after_first.trim_start_matches(is_gap).len()];
    let before = text[..last].trim_end_matches(is_gap);
    let follows_a_goal = goal_names(puzzle).iter().any(|goal| before.ends_with(goal));
    (follows_a_goal || text[before.len()..last] != *separator).then_some(last)
}

pub(super) fn goal_names(puzzle: &Puzzle) -> Vec<String> {
    let goals = RouteEnds::of(puzzle).goals;
    goals.iter().map(Move::to_string).collect()
}
