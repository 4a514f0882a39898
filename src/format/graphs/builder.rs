//! Collects the places and roads that a reader finds, within the limits of a map.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

use crate::format::Error;
use crate::format::text::{excerpt, is_space};
use crate::map::{
    MAX_PLACES, MAX_ROADS, MapFault, MapPlace, MapSketch, PlaceId, Point, Road, is_good_name,
};
use crate::search::Cost;
use crate::system::names;

/// Which way the roads were taken to go, in a file that does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RoadDirection {
    BothWays,
    OneWay,
}

impl RoadDirection {
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::BothWays => "A road without an arrow was taken to go both ways.",
            Self::OneWay => {
                "Each road was taken to go one way, from its first place to its second."
            }
        }
    }
}

/// A map while it is read. A place comes into being when it is first named.
#[derive(Default)]
pub(in crate::format) struct MapBuilder {
    pub(in crate::format) sketch: MapSketch,
    ids: HashMap<String, PlaceId>,
    /// The roads that go both ways, so that one which is listed from both ends is added once.
    two_way: HashSet<(PlaceId, PlaceId, Cost)>,
    /// The places whose position the file gives.
    pub(in crate::format) placed: HashSet<PlaceId>,
    /// Set if the file leaves the direction of some road open.
    pub(in crate::format) direction: Option<RoadDirection>,
    /// What the user should know of how the file was read.
    pub(in crate::format) remarks: Vec<String>,
    /// What `--one-way` asks for.
    wants_one_way: bool,
}

impl MapBuilder {
    pub(in crate::format) fn new(wants_one_way: bool) -> Self {
        Self {
            wants_one_way,
            ..Self::default()
        }
    }

    /// A map that has been read whole, with its positions.
    pub(in crate::format) fn of_sketch(sketch: MapSketch) -> Self {
        Self {
            placed: sketch.ids().collect(),
            sketch,
            ..Self::default()
        }
    }

    pub(super) fn find(&self, name: &str) -> Option<PlaceId> {
        self.ids.get(name.trim_matches(is_space)).copied()
    }

    /// Whether a line that was not read may be a mistyped road: one of its first two words is a
    /// place, and a later word begins with a digit.
    pub(super) fn could_be_a_road(&self, line: &str) -> bool {
        let words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let words = words.filter(|word| !word.is_empty());
        let is_cost = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
        let is_place = |word: &str| !is_cost(word) && self.find(word).is_some();
        words.clone().take(2).any(is_place) && words.skip(2).any(is_cost)
    }

    pub(super) fn place(&mut self, name: &str) -> Result<PlaceId, Error> {
        if let Some(id) = self.find(name) {
            return Ok(id);
        }
        let written = name.trim_matches(is_space);
        let name = names::tidy(written);
        let id = self
            .find(&name)
            .unwrap_or(PlaceId(self.sketch.places.len()));
        if id.0 == self.sketch.places.len() {
            if id.0 == MAX_PLACES {
                return Err(Error::new(MapFault::TooLarge));
            } else if !is_good_name(&name) {
                let cause = "a place needs a name of 1 to 60 letters, on one line";
                return Err(Error::new(format!("{cause}, but found {}", excerpt(&name))));
            }
            let place = MapPlace {
                name: name.as_str().into(),
                at: Point::default(),
                estimate: Cost::ZERO,
            };
            Arc::make_mut(&mut self.sketch.places).push(place);
        }
        self.ids.extend([(name, id), (written.to_owned(), id)]);
        Ok(id)
    }

    /// Adds a road. Without a `cost` it costs 1, and an infinite cost stands for no road.
    /// `one_way` is `None` if the file leaves that open.
    pub(super) fn road(
        &mut self,
        [from, to]: [&str; 2],
        cost: Option<&str>,
        one_way: Option<bool>,
    ) -> Result<(), Error> {
        // A cost with a unit is not seen as a cost, and would become a part of the name.
        let cost = cost.or(self
            .find(to)
            .is_none()
            .then(|| amount_with_unit(to))
            .flatten());
        let cost = cost.map_or(Ok(Cost::ONE), number).map_err(|why| {
            let [from, to] = [from, to].map(excerpt);
            Error::new(format!("the cost of the road from {from} to {to} is {why}"))
        })?;
        let (from, to) = (self.place(from)?, self.place(to)?);
        if one_way.is_none() {
            let taken = if self.wants_one_way {
                RoadDirection::OneWay
            } else {
                RoadDirection::BothWays
            };
            self.direction = Some(taken);
        }
        let one_way = one_way.unwrap_or(self.wants_one_way);
        if !cost.is_finite() || !one_way && !self.two_way.insert((from.min(to), from.max(to), cost))
        {
            return Ok(());
        } else if self.sketch.roads.len() == MAX_ROADS {
            return Err(Error::new(MapFault::TooLarge));
        }
        self.sketch.roads_mut().push(Road {
            from,
            to,
            cost,
            one_way,
        });
        Ok(())
    }

    /// Of the `numeric` values that a road has, none of which is called a cost, the only one.
    pub(super) fn only_cost_among<'a>(
        &mut self,
        numeric: &[&'a str],
    ) -> Result<Option<&'a str>, Error> {
        match *numeric {
            [] => Ok(None),
            [only] => {
                self.remarks.push(format!(
                    "Each road's {} was taken as its cost.",
                    excerpt(only)
                ));
                Ok(Some(only))
            }
            [one, other, ..] => {
                let [one, other] = [one, other].map(excerpt);
                Err(Error::new(format!(
                    "the cost of a road could be {one} or {other}: call it `weight`"
                )))
            }
        }
    }

    /// Remarks on two names that differ only by a closing full stop or by the width of their
    /// letters.
    pub(in crate::format) fn remark_on_lookalikes(&mut self) {
        let mut seen = HashMap::new();
        for place in self.sketch.places.iter() {
            let plain: String = place.name.trim_end_matches('.').nfkc().collect();
            if let Some(other) = seen.insert(plain, place.name) {
                let [one, other] = [&other, &place.name].map(|name| excerpt(name));
                return self
                    .remarks
                    .push(format!("{one} and {other} were taken as two places."));
            }
        }
    }

    pub(super) fn start(&mut self, name: &str) -> Result<(), Error> {
        let start = self.place(name)?;
        if self
            .sketch
            .start
            .replace(start)
            .is_some_and(|other| other != start)
        {
            return Err(Error::new(format!(
                "a map has one start, and {} is a second",
                excerpt(name)
            )));
        }
        Ok(())
    }

    pub(super) fn goal(&mut self, name: &str) -> Result<(), Error> {
        let goal = self.place(name)?;
        if !self.sketch.goals.contains(&goal) {
            self.sketch.goals.push(goal);
        }
        Ok(())
    }
}

/// A cost or an estimate as people and programs write it. The error quotes the text and says why it
/// is not a valid number.
pub(super) fn number(text: &str) -> Result<Cost, String> {
    let text = text.trim_matches(is_space);
    let bad = |why: &dyn std::fmt::Display| format!("{}: {why}", excerpt(text));
    if let Some((whole, rest)) = text.split_once(',') {
        let has_point = text.contains('.');
        let may_be_thousands = rest.len() == 3 && (1..=3).contains(&whole.len()) && whole != "0";
        if whole.is_empty() || has_point || may_be_thousands || rest.contains(',') {
            let why = "its comma could mark decimals or thousands. Write it with a decimal point, \
                       and with nothing between the thousands";
            return Err(bad(&why));
        }
    }
    text.replace(',', ".").parse().map_err(|why| bad(&why))
}

/// The end of a name such as `B 4 km` or `B(4km)`.
fn amount_with_unit(name: &str) -> Option<&str> {
    let name = name.trim_end_matches(')');
    let units = ["km", "mi", "miles", "min", "minutes", "hours"];
    let before = units
        .iter()
        .find_map(|unit| name.strip_suffix(unit))?
        .trim_end();
    let start = before.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    (start.len() < before.len()).then(|| &name[start.len()..])
}

/// Whether a word is meant as a number, even one that [`number`] refuses.
pub(super) fn looks_like_number(word: &str) -> bool {
    let word = word.trim_matches(is_space).trim_start_matches('−');
    // In `Arad ,366` the comma is a separator.
    word == "∞" || !word.starts_with(',') && word.replace(',', "").parse::<f64>().is_ok()
}
