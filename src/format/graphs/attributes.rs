//! A graph whose nodes and edges have named attributes, as in DOT and GraphML, and what those
//! attributes mean for a map.

use std::rc::Rc;
use std::sync::LazyLock;

use hashbrown::HashMap;
use itertools::Itertools;
use regex_lite::Regex;

use super::builder::{MapBuilder, looks_like_number};
use super::estimates::{self, Entry};
use super::fields::{COST, on_line};
use crate::format::Error;
use crate::format::text::excerpt;
use crate::map::{MAX_PLACES, MAX_ROADS, MapFault, MapSketch, PlaceId, Point};
use crate::search::conventions::Conventions;

/// Attributes that hold numbers, but only say how an edge is numbered or drawn.
const FOR_DRAWING: &[&str] = &[
    "id",
    "key",
    "size",
    "width",
    "fontsize",
    "penwidth",
    "arrowsize",
    "minlen",
    "color",
    "labelangle",
    "labeldistance",
    "labelfontsize",
];

/// Names in lower case, with their values. Of two with one name, the later counts. Defaults go to
/// every element, so clones share their texts.
#[derive(Clone, Default)]
pub(super) struct Attributes(Rc<Vec<(Rc<str>, Rc<str>)>>);

impl Attributes {
    /// The most attributes of one element, which is more than any real file gives.
    const MAX_COUNT: usize = 64;
    const MAX_LETTERS: usize = 200;

    pub(super) fn set(&mut self, name: &str, value: &str) {
        let [name, value] = [name, value].map(|text| {
            text.trim()
                .chars()
                .take(Self::MAX_LETTERS)
                .collect::<String>()
        });
        let name = name.to_lowercase();
        let all = Rc::make_mut(&mut self.0);
        all.retain(|(own, _)| **own != name);
        if !value.is_empty() && all.len() < Self::MAX_COUNT {
            all.push((name.into(), value.into()));
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        let found = self.iter().find(|&(own, _)| own == name);
        found.map(|(_, value)| value)
    }

    fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (&**name, &**value))
    }

    fn is_true(&self, name: &str) -> bool {
        self.get(name)
            .is_some_and(|value| ["true", "1", "yes"].contains(&value.to_lowercase().as_str()))
    }
}

pub(super) struct Node {
    id: String,
    line: usize,
    pub(super) attributes: Attributes,
}

pub(super) struct Edge {
    /// The numbers of the edge's nodes.
    pub(super) ends: [usize; 2],
    pub(super) one_way: bool,
    pub(super) line: usize,
    pub(super) attributes: Attributes,
}

#[derive(Default)]
pub(super) struct AttributedGraph {
    pub(super) attributes: Attributes,
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    numbers: HashMap<String, usize>,
}

impl AttributedGraph {
    /// The number of the node `id`. A new one starts with the `defaults`.
    pub(super) fn node(
        &mut self,
        id: &str,
        line: usize,
        defaults: &Attributes,
    ) -> Result<usize, Error> {
        if let Some(&number) = self.numbers.get(id) {
            return Ok(number);
        } else if self.nodes.len() == MAX_PLACES {
            return Err(Error::at(line, MapFault::TooLarge));
        }
        self.numbers.insert(id.to_owned(), self.nodes.len());
        self.nodes.push(Node {
            id: id.to_owned(),
            line,
            attributes: defaults.clone(),
        });
        Ok(self.nodes.len() - 1)
    }

    pub(super) fn add_edge(&mut self, edge: Edge) -> Result<(), Error> {
        if self.edges.len() == MAX_ROADS {
            return Err(Error::at(edge.line, MapFault::TooLarge));
        }
        self.edges.push(edge);
        Ok(())
    }

    /// Fills the map. A road's cost is the first attribute of `cost_names` that is a number on any
    /// road.
    pub(super) fn fill(&self, cost_names: &[&str], map: &mut MapBuilder) -> Result<(), Error> {
        let names = self.names();
        let mut entries = Vec::new();
        for (node, name) in self.nodes.iter().zip(&names) {
            node.add_to(name, map).map_err(on_line(node.line))?;
            let estimate = node.estimate().map(str::to_owned);
            entries.extend(estimate.map(|value| Entry {
                line: Some(node.line),
                name: (*name).to_owned(),
                value,
            }));
        }
        let cost_name = self.cost_name(cost_names, map)?;
        for Edge {
            ends,
            one_way,
            line,
            attributes,
        } in &self.edges
        {
            let ends = ends.map(|end| names[end]);
            let cost = cost_name.and_then(|name| attributes.get(name));
            if let (Some(name), None) = (cost_name, cost) {
                let [from, to] = ends.map(excerpt);
                return Err(Error::at(
                    *line,
                    format!("the road from {from} to {to} has no `{name}`, as the others have"),
                ));
            }
            map.road(ends, cost, Some(*one_way))
                .map_err(on_line(*line))?;
        }
        self.set_start_and_goals(&names, map)?;
        map.sketch.conventions = self.conventions()?;
        estimates::apply(entries, map)
    }

    /// Applies the graph's own `start` and `goal`, which may name nodes by their ids or labels.
    fn set_start_and_goals(&self, names: &[&str], map: &mut MapBuilder) -> Result<(), Error> {
        let find = |key: &str, name: &str| {
            let by_id = self.numbers.get(name).map(|&node| names[node]);
            let unknown = || Error::new(format!("the {key} {} is no place", excerpt(name)));
            map.find(by_id.unwrap_or(name)).ok_or_else(unknown)
        };
        let start = match self.attributes.get("start") {
            Some(name) if find("start", name).is_ok() || !is_layout_seed(name) => {
                Some(find("start", name)?)
            }
            _ => None,
        };
        let goals: Vec<PlaceId> = match self.attributes.get("goal") {
            None => Vec::new(),
            Some(name) if let Ok(only) = find("goal", name) => vec![only],
            Some(list) => list
                .split(',')
                .map(|name| find("goal", name.trim()))
                .try_collect()?,
        };
        map.sketch.start = map.sketch.start.or(start);
        for goal in goals {
            map.sketch.set_goal(goal, true);
        }
        Ok(())
    }

    /// The nodes' labels, if a program numbered the nodes and their labels differ. Otherwise their
    /// ids. A node without a label keeps its id.
    fn names(&self) -> Vec<&str> {
        let is_numbered = |node: &Node| {
            // yEd gives a node in a group an id such as `n0::n3`.
            let own = node.id.rsplit("::").next().unwrap_or_default();
            let digits = own
                .trim_start_matches("node")
                .trim_start_matches(['n', 'v', '_']);
            digits.parse::<u64>().is_ok()
        };
        let labels = self
            .nodes
            .iter()
            .map(|node| node.name_in_label().unwrap_or(&node.id));
        if self.nodes.iter().all(is_numbered) && labels.clone().all_unique() {
            labels.collect()
        } else {
            self.nodes.iter().map(|node| node.id.as_str()).collect()
        }
    }

    /// The attribute that holds the costs. One whose values are like `4 km` counts too, so that
    /// reading it gives an error, and no other attribute is silently taken in its place.
    fn cost_name<'a>(
        &'a self,
        preferred: &[&'a str],
        map: &mut MapBuilder,
    ) -> Result<Option<&'a str>, Error> {
        let values = |name| {
            self.edges
                .iter()
                .filter_map(move |edge| edge.attributes.get(name))
        };
        let known = preferred.iter().chain(COST).copied().unique();
        let mut meant = known.filter(|&name| values(name).any(is_meant_as_cost));
        match (meant.next(), meant.next()) {
            // Gephi gives each edge a weight of 1 unless it is told otherwise.
            (Some("weight"), Some(other))
                if values("weight").all(|value| value.parse() == Ok(1.0))
                    && values(other).all(looks_like_number) =>
            {
                map.only_cost_among(&[other])
            }
            (Some(first), _) => Ok(Some(first)),
            (None, _) => {
                let all = self.edges.iter().flat_map(|edge| edge.attributes.iter());
                let numeric = all
                    .filter(|(name, value)| !FOR_DRAWING.contains(name) && looks_like_number(value))
                    .map(|(name, _)| name);
                map.only_cost_among(&numeric.unique().collect_vec())
            }
        }
    }

    fn conventions(&self) -> Result<Conventions, Error> {
        fn choice<T: TryFrom<String, Error = String>>(
            all: &Attributes,
            name: &str,
        ) -> Result<Option<T>, Error> {
            let chosen = all
                .get(name)
                .map(|word| word.to_owned().try_into())
                .transpose();
            chosen.map_err(|why| Error::new(format!("`{name}`: {why}")))
        }
        Ok(Conventions {
            preset: choice(&self.attributes, "preset")?,
            goal_test: choice(&self.attributes, "goal_test")?,
            repeats: choice(&self.attributes, "repeats")?,
            ties: choice(&self.attributes, "ties")?,
        })
    }
}

impl Node {
    fn add_to(&self, name: &str, map: &mut MapBuilder) -> Result<(), Error> {
        let id = map.place(name)?;
        let coordinate = |name| {
            self.attributes
                .get(name)?
                .parse::<f64>()
                .ok()
                .filter(|along| along.is_finite())
        };
        if let Some((x, y)) = coordinate("x").zip(coordinate("y")) {
            map.sketch.place_mut(id).at = Point::new(x, y);
            map.placed.insert(id);
        }
        if self.attributes.is_true("start") {
            map.start(name)?;
        }
        if self.attributes.is_true("goal") {
            map.goal(name)?;
        }
        Ok(())
    }

    /// The first line of the label, without an estimate such as `(h=5)`.
    fn name_in_label(&self) -> Option<&str> {
        let label = self
            .attributes
            .get("label")
            .or(self.attributes.get("name"))?;
        let name = split_estimate(label)
            .map_or(label, |(name, _)| name)
            .lines()
            .next()?;
        Some(name.trim()).filter(|name| !name.is_empty())
    }

    fn estimate(&self) -> Option<&str> {
        let get = |name: &&str| self.attributes.get(name);
        let in_label = || {
            ["label", "xlabel"]
                .iter()
                .filter_map(get)
                .find_map(split_estimate)
                .map(|(_, estimate)| estimate)
        };
        ["estimate", "h", "heuristic"]
            .iter()
            .find_map(get)
            .or_else(in_label)
    }
}

/// Whether a value is a number, or is like `4 km`, `$4`, `(4)` or `w=4`, and not like `Route 66` or
/// `5th Avenue`.
fn is_meant_as_cost(value: &str) -> bool {
    let amount = value.rsplit(['=', ':']).next().unwrap_or_default();
    let amount = amount.trim_start_matches(|letter: char| !letter.is_alphanumeric());
    let after = amount.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_ordinal = ["st", "nd", "rd", "th"]
        .iter()
        .any(|end| after.starts_with(end));
    looks_like_number(value) || after.len() < amount.len() && !is_ordinal
}

/// Whether a graph's `start` is Graphviz's own, which says how its layout begins: `random7`, or
/// `7`.
fn is_layout_seed(value: &str) -> bool {
    let style = value.trim_end_matches(|letter: char| letter.is_ascii_digit());
    ["", "random", "regular", "self"].contains(&style)
}

/// The two parts of a label such as `Arad (h = 366)`.
fn split_estimate(label: &str) -> Option<(&str, &str)> {
    static ESTIMATE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?i)(?:^|[\s(\[,|])h(?:\([^)]*\))? *[=:] *([^\s)\]},]+(?:,\d+)?)";
        Regex::new(pattern).expect("the pattern is valid")
    });
    let found = ESTIMATE.captures(label)?;
    let estimate = found.get(1)?.as_str();
    let name = label[..found.get(0)?.start()].trim_end_matches([' ', '(', '[', ',', '\n']);
    looks_like_number(estimate).then_some((name, estimate))
}

/// The attributes that are written for a place, apart from its position.
pub(super) fn of_place(sketch: &MapSketch, id: PlaceId) -> Vec<(&'static str, String)> {
    let mut attributes = vec![("estimate", sketch.place(id).estimate.to_string())];
    if sketch.start == Some(id) {
        attributes.push(("start", "true".to_owned()));
    }
    if sketch.goals.contains(&id) {
        attributes.push(("goal", "true".to_owned()));
    }
    attributes
}
