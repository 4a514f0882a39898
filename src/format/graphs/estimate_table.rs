//! Which columns of a table of estimates hold the places and the values, by its headings.

use itertools::Itertools;

use super::builder::looks_like_number;
use super::columns::{NUMBERING, is_named};
use super::fields::{self, COST, SAMPLE, Separator};
use crate::format::Error;
use crate::format::text::excerpt;
use crate::system::words::all_of;

const ESTIMATE: &[&str] = &[
    "h",
    "heuristic",
    "heuristics",
    "estimate",
    "estimates",
    "estimated",
    "sld",
    "straight",
];
const PLACE: &[&str] = &["name", "place", "node", "city", "state", "vertex"];
/// Headings are looked for in so many lines from the top.
const HEADING_LINES: usize = 8;

/// A table that has more than a place and then its estimate in each row, or has them the other way
/// round.
pub(super) struct EstimateTable {
    separator: Separator,
    heading_line: usize,
    place: usize,
    estimate: usize,
}

impl EstimateTable {
    /// `None` if the text has no headings, or if they only say what a plain list means anyway.
    pub(super) fn of(text: &str, is_place: impl Fn(&str) -> bool) -> Result<Option<Self>, Error> {
        let sample = fields::lines(text).take(SAMPLE).collect_vec();
        let starts = (0..sample.len().min(HEADING_LINES)).cartesian_product(Separator::ALL);
        for (at, separator) in starts {
            let (heading_line, line) = sample[at];
            let headings = separator.split(line);
            let rows = sample[at + 1..].iter().map(|(_, row)| separator.split(row));
            let rows = rows.collect_vec();
            // Spaces also stand within names and titles, so they divide columns only if all agree.
            let is_even = |row: &Vec<String>| row.len() == headings.len();
            if headings.iter().any(|heading| looks_like_number(heading))
                || separator == Separator::Spaces && !rows.iter().all(is_even)
            {
                continue;
            }
            let estimates = estimate_columns(&headings);
            let fit = |&column: &usize| {
                let cells = rows.iter().filter_map(|row| row.get(column));
                let places = cells.filter(|cell| is_place(cell)).unique().count();
                let heading = headings[column].to_lowercase();
                (
                    places,
                    is_named(&heading, PLACE),
                    !NUMBERING.contains(&&*heading),
                    !heading.is_empty(),
                )
            };
            let others = (0..headings.len()).filter(|column| !estimates.contains(column));
            let place = others.rev().max_by_key(fit).filter(|best| fit(best).0 > 0);
            // On a map of numbers, a title such as "Heuristic values" can look like swapped
            // headings.
            let is_plain = headings.len() == 2 && fit(&0).0 == rows.len();
            match (place, &estimates[..]) {
                _ if is_plain && !is_named(&headings[1], PLACE) => {}
                (None, _) | (_, []) => {}
                (Some(0), [1]) if headings.len() == 2 => return Ok(None),
                (Some(place), &[estimate]) => {
                    return Ok(Some(Self {
                        separator,
                        heading_line,
                        place,
                        estimate,
                    }));
                }
                (_, several) => {
                    let names = all_of(several.iter().map(|&column| excerpt(&headings[column])));
                    let cause = format!("{names} could each hold the estimates: keep only one");
                    return Err(Error::at(heading_line, cause));
                }
            }
        }
        Ok(None)
    }

    /// The numbered lines below the headings.
    pub(super) fn rows<'a>(&self, text: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
        fields::lines(text).skip_while(|&(line, _)| line <= self.heading_line)
    }

    pub(super) fn place_and_estimate(&self, row: &str) -> Option<[String; 2]> {
        let fields = self.separator.split(row);
        let cell = |column: usize| fields.get(column).cloned();
        let value = cell(self.estimate).filter(|value| looks_like_number(value))?;
        Some([cell(self.place)?, value])
    }
}

/// The columns that are headed as estimates, such as `h`, `h(n)` and `h2`, or else as distances.
fn estimate_columns(headings: &[String]) -> Vec<usize> {
    let headed = |names| {
        let stems = headings
            .iter()
            .map(|heading| heading.trim_end_matches(char::is_numeric));
        stems.positions(|stem| is_named(stem, names)).collect_vec()
    };
    Some(headed(ESTIMATE))
        .filter(|columns| !columns.is_empty())
        .unwrap_or_else(|| headed(COST))
}
