//! What the user adds to a map's file: a start, goals, estimates, a direction and conventions.

use std::path::PathBuf;

use itertools::Itertools;

use super::builder::MapBuilder;
use super::estimates::{self, PlaceFinder};
use crate::format::Error;
use crate::format::text::{self, excerpt};
use crate::map::{MapSketch, PlaceId};
use crate::search::conventions::Conventions;
use crate::system::files::file_name;

/// Each of these takes the place of what the file says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct MapOptions {
    pub(crate) start: Option<String>,
    pub(crate) goals: Vec<String>,
    pub(crate) estimates: Option<PathBuf>,
    /// Whether a road goes one way, in a file that leaves its direction open.
    pub(crate) one_way: bool,
    pub(crate) conventions: Conventions,
}

impl MapOptions {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The words of a command line that ask for these options. The estimates' folder is left out.
    pub(crate) fn as_flags(&self) -> Vec<String> {
        let Conventions {
            preset,
            goal_test,
            repeats,
            ties,
        } = self.conventions;
        let goals = self.goals.iter().map(|goal| ("--goal", Some(goal.clone())));
        let flags = [
            ("--start", self.start.clone()),
            ("--estimates", self.estimates.as_deref().map(file_name)),
            ("--conventions", preset.map(|own| own.to_string())),
            ("--goal-test", goal_test.map(|own| own.to_string())),
            ("--repeats", repeats.map(|own| own.to_string())),
            ("--ties", ties.map(|own| own.to_string())),
        ];
        let given = flags
            .into_iter()
            .chain(goals)
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
        given
            .flatten()
            .chain(self.one_way.then(|| "--one-way".to_owned()))
            .collect()
    }

    pub(in crate::format) fn apply(&self, map: &mut MapBuilder) -> Result<(), Error> {
        if self.is_empty() {
            return Ok(());
        }
        let finder = PlaceFinder::of(&map.sketch);
        let sketch = &mut map.sketch;
        let find =
            |name: &String, flag| finder.find(name).ok_or_else(|| unknown(sketch, name, flag));
        let start = self
            .start
            .as_ref()
            .map(|name| find(name, "--start"))
            .transpose()?;
        let goals: Vec<PlaceId> = self
            .goals
            .iter()
            .map(|name| find(name, "--goal"))
            .try_collect()?;
        sketch.start = start.or(sketch.start);
        if !goals.is_empty() {
            sketch.goals = goals.into_iter().unique().collect();
        }
        sketch.conventions = self.conventions.or(sketch.conventions);
        if let Some(path) = &self.estimates {
            text::read_bytes(path)
                .and_then(|bytes| estimates::read_file(&text::decode(&bytes)?, map))
                .map_err(|error| Error::new(format!("the estimates in {}", error.in_file(path))))?;
        }
        if self.one_way
            && map.direction.is_none()
            && map.sketch.roads.iter().any(|road| !road.one_way)
        {
            let remark = "The file says which way its roads go, so --one-way changes nothing.";
            map.remarks.push(remark.to_owned());
        }
        Ok(())
    }
}

fn unknown(sketch: &MapSketch, name: &str, flag: &str) -> Error {
    let distance =
        |place: &&str| strsim::damerau_levenshtein(&place.to_lowercase(), &name.to_lowercase());
    let nearest = sketch
        .places
        .iter()
        .map(|place| &*place.name)
        .min_by_key(distance);
    let hint = nearest.map_or(String::new(), |place| {
        format!(". The nearest name is {}", excerpt(place))
    });
    Error::new(format!(
        "{flag}: no place is called {}{hint}",
        excerpt(name)
    ))
}
