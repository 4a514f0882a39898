//! The lines of a list of roads or of neighbours that name the start and the goals, and the
//! estimates that follow the roads.

use itertools::Itertools;

use super::builder::MapBuilder;
use super::estimates;
use super::fields::{Separator, expected};
use crate::format::Error;
use crate::format::text::is_space;
use crate::map::PlaceId;

/// What a line such as `start: A` or `goals = B, C` says.
pub(super) enum Directive<'a> {
    Start(&'a str),
    Goals(&'a str),
    /// All the estimates on one line, as in `heuristic: A=2, B=1`.
    Estimates(&'a str),
    /// The lines that follow give estimates.
    EstimatesBelow,
}

impl<'a> Directive<'a> {
    pub(super) fn of(line: &'a str) -> Option<Self> {
        let (key, value) = line.split_once([':', '=']).unwrap_or((line, ""));
        if key.len() > 20 {
            return None;
        }
        let value = value.trim_matches(is_space);
        match key
            .trim_matches(is_space)
            .to_lowercase()
            .replace([' ', '-'], "_")
            .as_str()
        {
            "heuristic" | "heuristics" | "estimates" => match value {
                "" => Some(Self::EstimatesBelow),
                _ => value
                    .contains(char::is_numeric)
                    .then_some(Self::Estimates(value)),
            },
            _ if value.is_empty() => None,
            "start" | "start_state" | "start_node" | "initial" | "initial_state" => {
                Some(Self::Start(value))
            }
            "goal" | "goals" | "goal_state" | "goal_states" | "goal_node" | "end" | "target" => {
                Some(Self::Goals(value))
            }
            _ => None,
        }
    }
}

/// The place that a name on some line stands for.
pub(super) fn place(name: &str, line: usize, map: &MapBuilder) -> Result<PlaceId, Error> {
    let name = name.trim_matches(['"', '\'', ' ']);
    map.find(name)
        .ok_or_else(|| expected(line, "a place that has a road", name))
}

/// The one place of this name, or else the several places that it lists.
pub(super) fn places(names: &str, line: usize, map: &MapBuilder) -> Result<Vec<PlaceId>, Error> {
    if let Ok(only) = place(names, line, map) {
        return Ok(vec![only]);
    }
    let separator = if names.contains(',') {
        Separator::Mark(b',')
    } else {
        Separator::Spaces
    };
    let names = separator.split(names);
    names
        .iter()
        .map(|name| place(name, line, map))
        .try_collect()
}

/// Reads the directives and the estimates among some numbered lines.
pub(super) fn read<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    map: &mut MapBuilder,
) -> Result<(), Error> {
    let (mut estimate_lines, mut is_below) = (Vec::new(), false);
    for (number, line) in lines {
        match Directive::of(line) {
            Some(Directive::Start(name)) => map.sketch.start = Some(place(name, number, map)?),
            Some(Directive::Goals(names)) => {
                for goal in places(names, number, map)? {
                    map.sketch.set_goal(goal, true);
                }
            }
            Some(Directive::Estimates(all)) => {
                let entries = all.trim_matches(['{', '}']).split([',', ';']);
                estimate_lines.extend(entries.map(|entry| (number, entry.trim())));
            }
            Some(Directive::EstimatesBelow) => is_below = true,
            None if is_below => estimate_lines.push((number, line)),
            None => {}
        }
    }
    let entries = estimates::in_lines(estimate_lines.into_iter())?;
    estimates::apply(entries, map)
}
