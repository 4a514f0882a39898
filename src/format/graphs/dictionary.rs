//! A graph in JSON or Python: a dictionary from each place to its neighbours, whose roads go one
//! way, or a list of roads. Other keys or variables may give the start, the goals and the
//! estimates.

use hashbrown::HashSet;
use itertools::Itertools;

use super::builder::MapBuilder;
use super::estimates::{self, Entry};
use super::fields::{COST, FROM, TO};
use super::literal::{self, Literal};
use crate::format::Error;
use crate::format::text::excerpt;
use crate::system::words::all_of;

const GRAPH: &[&str] = &[
    "graph",
    "edges",
    "links",
    "roads",
    "adjacency",
    "neighbours",
    "neighbors",
];
const START: &[&str] = &["start", "start_node", "start_state", "initial", "source"];
const GOALS: &[&str] = &[
    "goal",
    "goals",
    "goal_node",
    "goal_state",
    "goal_states",
    "target",
    "end",
];
/// The keys that name the other end in a place's list of neighbours.
const NEIGHBOUR: &[&str] = &["to", "target", "dst", "v", "node", "name", "id"];
const ONE_WAY: &[&str] = &["directed", "oneway", "one_way"];

/// A road as a literal gives it.
struct Found<'a> {
    from: &'a str,
    to: &'a str,
    cost: Option<&'a Literal>,
}

pub(in crate::format) fn recognises(text: &str) -> bool {
    literal::recognises(text)
}

pub(in crate::format) fn read(text: &str, map: &mut MapBuilder) -> Result<(), Error> {
    let variables = literal::variables(text)?
        .into_iter()
        .flat_map(unpacked)
        .collect_vec();
    let named = |names: &[&str]| {
        let is_named =
            |(name, _): &&(String, Literal)| names.contains(&name.to_lowercase().as_str());
        variables.iter().rfind(is_named).map(|(_, value)| value)
    };
    let (name, graph) = the_graph(&variables)?;
    refuse_changes(text, name)?;
    let is_directed = match named(&["directed"]) {
        Some(&Literal::Bool(is_directed)) => Some(is_directed),
        _ => None,
    };
    let mut entries = Vec::new();
    if let Some(Literal::List(nodes)) = named(&["nodes", "vertices"]) {
        for node in nodes {
            let Some(name) = node.field(&["id", "name"]).unwrap_or(node).name() else {
                continue;
            };
            map.place(name)?;
            let estimate = node
                .field(&["h", "estimate", "heuristic"])
                .and_then(Literal::number);
            entries.extend(estimate.map(|value| Entry {
                line: None,
                name: name.to_owned(),
                value: value.to_owned(),
            }));
        }
    }
    add_roads(graph, is_directed, map)?;

    // A start that is no place belongs to other code in the file.
    map.sketch.start = named(START).and_then(|start| map.find(start.name()?));
    let goals = match named(GOALS) {
        Some(Literal::List(goals)) => goals.iter().collect(),
        goal => Vec::from_iter(goal),
    };
    let (known, unknown): (Vec<_>, Vec<_>) = goals
        .into_iter()
        .filter_map(Literal::name)
        .map(|name| map.find(name).ok_or(name))
        .partition_result();
    if let Some(name) = unknown.first().filter(|_| !known.is_empty()) {
        return Err(Error::new(format!(
            "the goal {} is no place",
            excerpt(name)
        )));
    }
    map.sketch.goals = known.into_iter().unique().collect();

    let is_for_estimates = |name: &str| {
        let name = name.to_lowercase();
        name == "h" || name.starts_with("h_") || name.contains("heur") || name.contains("estimate")
    };
    let candidates = variables.iter().filter(|(name, _)| is_for_estimates(name));
    let mut tables = candidates
        .filter_map(|(name, value)| Some((name, estimates::in_dictionary(value)?)))
        .collect_vec();
    if tables.len() > 1 {
        let names = all_of(tables.drain(..).map(|(name, _)| excerpt(name)));
        map.remarks.push(format!(
            "The file has several tables of estimates, {names}, so none is used."
        ));
    }
    if let Some((name, table)) = tables.pop() {
        refuse_changes(text, name)?;
        entries = table;
    }
    estimates::apply(entries, map)
}

/// Refuses a file whose code goes on to change the variable `name`.
fn refuse_changes(text: &str, name: &str) -> Result<(), Error> {
    let Some(line) = literal::line_that_changes(text, name) else {
        return Ok(());
    };
    let cause = format!(
        "this line changes `{name}`, but nothing in the file is run: write everything in its value"
    );
    Err(Error::at(line, cause))
}

/// The keys of a dictionary such as `{"graph": …, "start": …}` as variables, or else the variable
/// itself.
fn unpacked((name, value): (String, Literal)) -> Vec<(String, Literal)> {
    let holds_graph = GRAPH
        .iter()
        .any(|key| value.field(&[key]).is_some_and(is_graph));
    match value {
        Literal::Dictionary(pairs) if holds_graph => pairs
            .into_iter()
            .filter_map(|(key, value)| Some((key.name()?.to_owned(), value)))
            .collect(),
        value => vec![(name, value)],
    }
}

/// Whether a value is meant as a graph, even a broken one. A table of coordinates is not.
fn is_graph(value: &Literal) -> bool {
    match value {
        Literal::Wrapped(_, inner) => is_graph(inner),
        Literal::List(roads) => roads
            .first()
            .is_some_and(|road| listed_road(road).is_some()),
        Literal::Dictionary(pairs) => pairs.iter().any(|(key, onward)| match (key, onward) {
            (Literal::List(ends), _) => ends.len() == 2 && onward.number().is_some(),
            (Literal::Text(_), Literal::List(items)) => {
                items.iter().any(|item| item.number().is_none())
            }
            (_, Literal::List(items)) => !items.is_empty(),
            (_, Literal::Dictionary(inner)) => !inner.is_empty(),
            _ => false,
        }),
        _ => false,
    }
}

fn the_graph(variables: &[(String, Literal)]) -> Result<&(String, Literal), Error> {
    let is_about_nodes =
        |name: &str| ["nodes", "vertices"].contains(&name) || name.ends_with("locations");
    let graphs = variables
        .iter()
        .filter(|(name, value)| !is_about_nodes(name) && is_graph(value))
        .collect_vec();
    let by_name = graphs
        .iter()
        .filter(|(name, _)| GRAPH.contains(&name.to_lowercase().as_str()));
    match (&graphs[..], by_name.exactly_one()) {
        ([only], _) | (_, Ok(only)) => Ok(only),
        ([], _) => Err(Error::new(
            "it has no graph: expected one such as {\"Arad\": {\"Sibiu\": 140, \"Zerind\": 75}}",
        )),
        _ => {
            let names = all_of(graphs.iter().take(5).map(|(name, _)| excerpt(name)));
            Err(Error::new(format!(
                "it has several graphs, {names}: keep just one"
            )))
        }
    }
}

/// `["A", "B", 4]`, or `{"from": "A", "to": "B", "cost": 4}`.
fn listed_road(road: &Literal) -> Option<Found<'_>> {
    let (from, to, cost) = match road {
        Literal::List(items) if (2..=3).contains(&items.len()) => {
            (&items[0], &items[1], items.get(2))
        }
        _ => (
            road.field(FROM)?,
            road.field(TO).or(road.field(NEIGHBOUR))?,
            Some(road),
        ),
    };
    Some(Found {
        from: from.name()?,
        to: to.name()?,
        cost,
    })
}

/// `"B"`, `("B", 4)`, `(4, "B")` or `{"to": "B", "cost": 4}`, among the neighbours of `from`.
fn neighbour<'a>(from: &'a str, item: &'a Literal) -> Option<Found<'a>> {
    let (to, cost) = match item {
        Literal::List(pair) => match &pair[..] {
            [cost @ Literal::Number(_), to @ Literal::Text(_)] | [to, cost] => (to, Some(cost)),
            [to] => (to, None),
            _ => return None,
        },
        Literal::Dictionary(pairs) => match (item.field(NEIGHBOUR), &pairs[..]) {
            (Some(to), _) => (to, Some(item)),
            (None, [(to, cost)]) => (to, Some(cost)),
            _ => return None,
        },
        to => (to, None),
    };
    Some(Found {
        from,
        to: to.name()?,
        cost,
    })
}

fn add_roads(
    graph: &Literal,
    is_directed: Option<bool>,
    map: &mut MapBuilder,
) -> Result<(), Error> {
    let (roads, one_way) = match graph {
        Literal::Wrapped(call, inner) => {
            let is_undirected = call.contains("Undirected") || call == "nx.Graph";
            return add_roads(inner, Some(!is_undirected), map);
        }
        Literal::List(items) => {
            let road = |(number, item)| {
                listed_road(item).ok_or_else(|| {
                    Error::new(format!(
                        "road {number} is not like [\"Arad\", \"Sibiu\", 140]"
                    ))
                })
            };
            ((1..).zip(items).map(road).try_collect()?, is_directed)
        }
        Literal::Dictionary(pairs) => (roads_by_place(pairs, map)?, is_directed.or(Some(true))),
        _ => (Vec::new(), None),
    };
    fn cost_of<'a>(road: &Found<'a>) -> Option<&'a Literal> {
        match road.cost? {
            attributes @ Literal::Dictionary(_) => attributes.field(COST),
            Literal::List(attributes) if attributes.is_empty() => None,
            cost => Some(cost),
        }
    }
    let is_weighted = roads.iter().any(|road| cost_of(road).is_some());
    for road in &roads {
        let cost = cost_of(road).and_then(Literal::name);
        let has_other_numbers = || match road.cost {
            Some(Literal::Dictionary(pairs)) => {
                let is_end = |key: &Literal| {
                    key.name()
                        .is_some_and(|key| [FROM, TO, NEIGHBOUR, &["key"]].concat().contains(&key))
                };
                pairs
                    .iter()
                    .any(|(key, value)| value.number().is_some() && !is_end(key))
            }
            _ => false,
        };
        if cost.is_none() && (is_weighted || has_other_numbers()) {
            let [from, to] = [road.from, road.to].map(excerpt);
            return Err(Error::new(format!(
                "the road from {from} to {to} has no `cost` or `weight`"
            )));
        }
        let one_way = match road.cost.and_then(|attributes| attributes.field(ONE_WAY)) {
            Some(&Literal::Bool(own)) => Some(own),
            _ => one_way,
        };
        map.road([road.from, road.to], cost, one_way)?;
    }
    Ok(())
}

/// The roads of a dictionary whose keys are places, or pairs of places.
fn roads_by_place<'a>(
    pairs: &'a [(Literal, Literal)],
    map: &mut MapBuilder,
) -> Result<Vec<Found<'a>>, Error> {
    let mut roads = Vec::new();
    let mut seen = HashSet::new();
    for (key, onward) in pairs {
        if let Some(road) = listed_road(key) {
            roads.push(Found {
                cost: Some(onward),
                ..road
            });
            continue;
        }
        let from = key
            .name()
            .ok_or_else(|| Error::new("each key must be the name of a place"))?;
        if !seen.insert(map.place(from)?) {
            return Err(Error::new(format!(
                "{} is a key twice: join its two lists",
                excerpt(from)
            )));
        }
        if let Literal::Dictionary(inner) = onward
            && let Some(twice) = inner
                .iter()
                .filter_map(|(to, _)| to.name())
                .duplicates()
                .next()
        {
            let [twice, from] = [twice, from].map(excerpt);
            return Err(Error::new(format!(
                "{twice} is a key twice among the neighbours of {from}"
            )));
        }
        let found: Option<Vec<Found>> = match onward {
            Literal::Dictionary(inner) => inner
                .iter()
                .map(|(to, cost)| {
                    Some(Found {
                        from,
                        to: to.name()?,
                        cost: Some(cost),
                    })
                })
                .collect(),
            Literal::List(items) => items.iter().map(|item| neighbour(from, item)).collect(),
            Literal::Null => Some(Vec::new()),
            _ => None,
        };
        roads.extend(found.ok_or_else(|| {
            Error::new(format!(
                "the neighbours of {} are not like {{\"Sibiu\": 140}} or [(\"Sibiu\", 140)]",
                excerpt(from)
            ))
        })?);
    }
    Ok(roads)
}
