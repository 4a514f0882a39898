//! Which column of a list of roads holds what, by its headings.

use itertools::Itertools;

use super::builder::looks_like_number;
use super::fields::{COST, FROM, TO};

/// The headings of a column that only numbers the rows.
pub(super) const NUMBERING: &[&str] = &[
    "", "#", "id", "key", "no", "no.", "index", "edge", "edge_id", "row",
];

/// A road as one line gives it.
pub(super) struct Row {
    pub(super) ends: [String; 2],
    pub(super) cost: Option<String>,
    pub(super) one_way: Option<bool>,
}

/// Where a row's values stand, by a line of headings.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) cost: Option<usize>,
    /// A column that says yes or no to whether the road goes one way.
    one_way: Option<usize>,
    /// A column that says yes or no to whether the road goes both ways.
    both_ways: Option<usize>,
    /// A column that may say `Directed` or `Undirected`, as Gephi writes it.
    kind: Option<usize>,
    count: usize,
}

/// Whether a heading is, or begins with, one of `names`.
pub(super) fn is_named(heading: &str, names: &[&str]) -> bool {
    let heading = heading.to_lowercase();
    let first_word = heading
        .split([' ', '_', '-', '('])
        .next()
        .unwrap_or_default();
    names.contains(&first_word) || names.contains(&heading.replace([' ', '_', '-'], "").as_str())
}

/// The column that is named by the first of `names` that any heading has.
pub(super) fn named_column(headings: &[String], names: &[&str]) -> Option<usize> {
    let column = |&name| headings.iter().position(|own| is_named(own, &[name]));
    names.iter().find_map(column)
}

impl Columns {
    pub(super) fn of(headings: &[String]) -> Option<Self> {
        let column = |names| named_column(headings, names);
        let (from, to) = (column(FROM)?, column(TO)?);
        let mut columns = Self {
            from,
            to,
            cost: column(COST),
            one_way: column(&["directed", "isdirected", "oneway"]),
            both_ways: column(&["bidirectional", "twoway", "undirected"]),
            kind: column(&["type", "direction"]),
            count: headings.len(),
        };
        columns.cost = columns.cost.or(columns.others(headings).exactly_one().ok());
        // `u v 3` and `Start End` are roads between places of those names.
        let is_a_road = headings.iter().any(|heading| looks_like_number(heading))
            || headings.len() == 2
                && (headings[0].len() == 1 || headings[0].eq_ignore_ascii_case("start"));
        (!is_a_road).then_some(columns)
    }

    /// The columns that could hold the cost, though their headings do not say so.
    pub(super) fn others(self, headings: &[String]) -> impl Iterator<Item = usize> {
        let known = [
            Some(self.from),
            Some(self.to),
            self.one_way,
            self.both_ways,
            self.kind,
        ];
        (0..headings.len()).filter(move |&at| {
            let heading = headings[at].to_lowercase();
            !known.contains(&Some(at)) && !NUMBERING.contains(&heading.as_str())
        })
    }

    pub(super) fn row(self, fields: &[String]) -> Option<Row> {
        let field = |column: usize| {
            fields
                .get(column)
                .filter(|field| !field.is_empty())
                .cloned()
        };
        let word = |column: Option<usize>| column.and_then(field).map(|word| word.to_lowercase());
        let one_way = match (word(self.one_way), word(self.both_ways)) {
            (Some(word), _) => Some(means_one_way(&word)?),
            (None, Some(word)) => Some(!means_one_way(&word)?),
            // In this column, N may be north.
            (None, None) => word(self.kind)
                .filter(|word| word.len() > 1)
                .and_then(|word| means_one_way(&word)),
        };
        // A number past the last heading is most likely the rest of a cost with a decimal comma.
        let has_spilt = fields
            .get(self.count)
            .is_some_and(|extra| looks_like_number(extra));
        let row = Row {
            ends: [field(self.from)?, field(self.to)?],
            cost: self.cost.and_then(field),
            one_way,
        };
        (!has_spilt).then_some(row)
    }
}

fn means_one_way(word: &str) -> Option<bool> {
    match word {
        "directed" | "true" | "t" | "yes" | "y" | "1" | "1.0" | "one-way" | "one way"
        | "oneway" => Some(true),
        "undirected" | "false" | "f" | "no" | "n" | "0" | "0.0" | "two-way" | "two way"
        | "both" => Some(false),
        _ => None,
    }
}
