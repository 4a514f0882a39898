//! A graph in JSON or Python: a dictionary from each place to its neighbours, whose roads go one
//! way, or a list of roads. Other keys or variables may give the start, the goals and the
//! estimates.

mod roads;

use itertools::Itertools;

use self::roads::listed_road;
use super::builder::MapBuilder;
use super::estimates::{self, Entry};
use super::literal::{self, Literal};
use crate::format::Error;
use crate::format::text::excerpt;
use crate::system::names;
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
    roads::add(graph, the_costs(&variables, name), is_directed, map)?;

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

    if let Some((name, table)) = the_estimates(&variables, map)? {
        refuse_changes(text, name)?;
        entries = table;
    }
    estimates::apply(entries, map)
}

/// The one variable that is named as estimates, with its entries. A remark tells of tables that are
/// passed over.
fn the_estimates<'a>(
    variables: &'a [(String, Literal)],
    map: &mut MapBuilder,
) -> Result<Option<(&'a str, Vec<Entry>)>, Error> {
    let (mut named, mut unused) = (Vec::new(), None);
    for (name, value) in variables {
        match (
            literal::names_estimates(name),
            estimates::in_literal(value, map.find("0").is_some()),
        ) {
            (true, Some(table)) => named.push((name.as_str(), table)),
            (true, None) if is_graph(value) => unused = Some(excerpt(name)),
            (true, None) if matches!(value, Literal::Dictionary(pairs) if !pairs.is_empty()) => {
                let cause = format!("{} does not give each place a number", excerpt(name));
                return Err(Error::new(cause));
            }
            (false, Some(table))
                if table.len() + 1 >= map.sketch.places.len().max(3)
                    && table.iter().all(|entry| map.find(&entry.name).is_some()) =>
            {
                unused = Some(excerpt(name));
            }
            _ => {}
        }
    }
    let remark = match (&named[..], unused) {
        ([_], _) | ([], None) => return Ok(named.pop()),
        ([], Some(name)) => {
            format!("{name} is not used. The estimates must be one table called `h`.")
        }
        (several, _) => {
            let names = all_of(several.iter().map(|(name, _)| excerpt(name)));
            format!("The file has several tables of estimates, {names}, so none is used.")
        }
    };
    map.remarks.push(remark);
    Ok(None)
}

/// The pairs of a second dictionary that holds the costs of a graph's roads, such as
/// `cost = {('S', 'A'): 1}`.
fn the_costs<'a>(
    variables: &'a [(String, Literal)],
    graph: &str,
) -> Option<&'a [(Literal, Literal)]> {
    variables.iter().find_map(|(name, value)| {
        let Literal::Dictionary(pairs) = value else {
            return None;
        };
        let is_cost = |word: &String| {
            ["cost", "weight", "distance", "dist"].contains(&word.trim_end_matches('s'))
        };
        let is_named = names::parts(name).iter().any(is_cost);
        // A search's own table, such as `cost = {'S': 0}`, is by places and not by roads.
        let has_parts = |own: &Literal| matches!(own, Literal::List(_) | Literal::Dictionary(_));
        let is_by_roads = pairs
            .iter()
            .any(|(key, value)| has_parts(key) || has_parts(value));
        (is_named && is_by_roads && name != graph).then_some(&pairs[..])
    })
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
