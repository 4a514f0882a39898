//! The estimates of a map's places, from a part of its file or from a second file.

use hashbrown::HashMap;
use itertools::Itertools;

use super::builder::{MapBuilder, looks_like_number, number};
use super::estimate_table::EstimateTable;
use super::fields::{self, SAMPLE, Separator, expected};
use super::literal::{self, Literal};
use crate::format::Error;
use crate::format::text::{excerpt, is_space};
use crate::map::{MAX_PLACES, MapFault, MapSketch, PlaceId};
use crate::system::names;
use crate::system::words::counted;

/// One place's estimate, as it is written.
pub(super) struct Entry {
    pub(super) line: Option<usize>,
    pub(super) name: String,
    pub(super) value: String,
}

/// A line such as `Arad 366`, `Arad: 366`, `Arad,366` or `h(Arad) = 366`.
fn entry((line, text): (usize, &str)) -> Result<Entry, Error> {
    let text = text.trim_end_matches([',', ';']);
    let by_sign = text
        .rsplit_once([':', '='])
        .map(|(name, value)| vec![name.to_owned(), value.to_owned()]);
    // In `Arad 3,5` the comma marks decimals.
    let by_space = text
        .rsplit_once(is_space)
        .filter(|(name, _)| !name.ends_with([',', ';', '|']) && !text.contains(['\t', ';', '"']));
    let by_space = by_space.map(|(name, value)| vec![name.to_owned(), value.to_owned()]);
    let by_separator = Separator::ALL.iter().map(|separator| separator.split(text));
    let mut pairs = by_sign
        .into_iter()
        .chain(by_space)
        .chain(by_separator)
        .flat_map(<[String; 2]>::try_from);
    let [name, value] = pairs
        .find(|[_, value]| looks_like_number(value))
        .ok_or_else(|| expected(line, "a place and its estimate, such as `Arad 366`", text))?;
    let name = name.trim_matches(is_space);
    let bare = name
        .strip_prefix("h(")
        .and_then(|rest| rest.strip_suffix(')'))
        .unwrap_or(name);
    Ok(Entry {
        line: Some(line),
        name: bare.to_owned(),
        value,
    })
}

pub(super) fn in_lines<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Vec<Entry>, Error> {
    within_limit(lines.map(entry))
}

fn in_table(text: &str, table: &EstimateTable) -> Result<Vec<Entry>, Error> {
    within_limit(table.rows(text).map(|(line, row)| {
        let [name, value] = table
            .place_and_estimate(row)
            .ok_or_else(|| expected(line, "a place and its estimate, as the headings say", row))?;
        Ok(Entry {
            line: Some(line),
            name,
            value,
        })
    }))
}

fn within_limit(entries: impl Iterator<Item = Result<Entry, Error>>) -> Result<Vec<Entry>, Error> {
    let entries: Vec<Entry> = entries.take(MAX_PLACES + 1).try_collect()?;
    if entries.len() > MAX_PLACES {
        return Err(Error::new(MapFault::TooLarge));
    }
    Ok(entries)
}

/// The entries of a dictionary that has only numbers as its values. If the map `is_numbered` from
/// 0, a list of numbers will do.
pub(super) fn in_literal(value: &Literal, is_numbered: bool) -> Option<Vec<Entry>> {
    let entry = |name: String, value: &Literal| {
        Some(Entry {
            line: None,
            name,
            value: value
                .name()
                .filter(|text| looks_like_number(text))?
                .to_owned(),
        })
    };
    let entries: Option<Vec<Entry>> = match value {
        Literal::Dictionary(pairs) => {
            let pairs = pairs.iter();
            pairs
                .map(|(name, value)| entry(name.name()?.to_owned(), value))
                .collect()
        }
        Literal::List(values) if is_numbered => {
            let numbered = values.iter().enumerate();
            numbered
                .map(|(place, value)| entry(place.to_string(), value))
                .collect()
        }
        _ => None,
    };
    entries.filter(|entries| !entries.is_empty())
}

/// Reads a file that holds only estimates, and gives them to the map's places.
pub(super) fn read_file(text: &str, map: &mut MapBuilder) -> Result<(), Error> {
    let finder = PlaceFinder::of(&map.sketch);
    let entries = if literal::recognises(text) {
        let values = literal::variables(text)?;
        let found = values
            .iter()
            .filter_map(|(_, value)| in_literal(value, finder.find("0").is_some()))
            .exactly_one();
        found.map_err(|_| Error::new("expected one dictionary from places to numbers"))?
    } else if let Some(table) = EstimateTable::of(text, |name| finder.find(name).is_some())? {
        in_table(text, &table)?
    } else {
        // A title or a heading has no estimate, and does not begin with a place.
        let is_heading = |&line: &(usize, &str)| {
            let first = line
                .1
                .split([' ', '\t', ',', ';', ':', '='])
                .next()
                .unwrap_or_default();
            entry(line).is_err() && finder.find(first).is_none()
        };
        in_lines(fields::lines(text).skip_while(is_heading))?
    };
    if entries.is_empty() {
        return Err(Error::new(
            "it has no line with just a place and then its estimate, such as `Arad 366`",
        ));
    }
    for id in map.sketch.ids() {
        map.sketch.place_mut(id).estimate = Default::default();
    }
    apply(entries, map)
}

/// The map with the estimates that a text lists, or the fault in that list. `None` if the text is
/// no list of this map's estimates.
pub(crate) fn with_estimates(sketch: &MapSketch, text: &str) -> Option<Result<MapSketch, Error>> {
    let mut map = MapBuilder::of_sketch(sketch.clone());
    if let Err(error) = read_file(text, &mut map) {
        let finder = PlaceFinder::of(sketch);
        let lines = fields::lines(text).take(SAMPLE).collect_vec();
        let places = lines
            .iter()
            .filter_map(|&line| finder.find(&entry(line).ok()?.name));
        let is_meant = places.clone().all_unique() && 2 * places.count() > lines.len();
        return is_meant.then_some(Err(error));
    }
    let has_any = map
        .sketch
        .places
        .iter()
        .any(|place| place.estimate != Default::default());
    has_any.then_some(Ok(map.sketch))
}

/// Gives the places their estimates. An unknown name is an error if it could be a misspelt one.
pub(super) fn apply(entries: Vec<Entry>, map: &mut MapBuilder) -> Result<(), Error> {
    let finder = PlaceFinder::of(&map.sketch);
    let mut given = HashMap::new();
    let mut unknown = None;
    for Entry { line, name, value } in &entries {
        let bad = |why: String| {
            Error::new(format!("the estimate of {} is {why}", excerpt(name))).on_line(*line)
        };
        let estimate = number(value).map_err(bad)?;
        match finder.find(name) {
            Some(id)
                if given
                    .insert(id, estimate)
                    .is_some_and(|other| other != estimate) =>
            {
                return Err(bad("given twice, with different values".to_owned()));
            }
            Some(id) => map.sketch.place_mut(id).estimate = estimate,
            None => unknown = unknown.or(Some((*line, name))),
        }
    }
    let lacks = |id: &PlaceId| !given.contains_key(id) && !map.sketch.goals.contains(id);
    let lacking = map.sketch.ids().filter(lacks).collect_vec();
    let Some(&first) = lacking.first().filter(|_| !entries.is_empty()) else {
        return Ok(());
    };
    let first = excerpt(&map.sketch.place(first).name);
    if let Some((line, name)) = unknown {
        let cause = format!(
            "{} has an estimate but is no place, and {first} has none",
            excerpt(name)
        );
        return Err(Error::new(cause).on_line(line));
    }
    let count = counted(lacking.len(), "place");
    map.remarks.push(format!(
        "No estimate is given for {count}, such as {first}, so 0 is taken."
    ));
    Ok(())
}

/// Finds a place by its name, whatever the letter case.
pub(super) struct PlaceFinder(HashMap<String, PlaceId>);

impl PlaceFinder {
    pub(super) fn of(sketch: &MapSketch) -> Self {
        Self(
            sketch
                .ids()
                .map(|id| (names::key(&sketch.place(id).name), id))
                .collect(),
        )
    }

    pub(super) fn find(&self, name: &str) -> Option<PlaceId> {
        self.0.get(&names::key(name)).copied()
    }
}
