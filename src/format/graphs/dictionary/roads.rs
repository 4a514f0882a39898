//! The roads that a dictionary or a list gives.

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;

use crate::format::Error;
use crate::format::graphs::builder::MapBuilder;
use crate::format::graphs::fields::{COST, FROM, TO};
use crate::format::graphs::literal::Literal;
use crate::format::text::excerpt;

/// The keys that name the other end in a place's list of neighbours.
const NEIGHBOUR: &[&str] = &["to", "target", "dst", "v", "node", "name", "id"];
const ONE_WAY: &[&str] = &["directed", "oneway", "one_way"];

/// A road as a literal gives it.
pub(super) struct Found<'a> {
    from: &'a str,
    to: &'a str,
    cost: Option<&'a Literal>,
}

/// `["A", "B", 4]`, or `{"from": "A", "to": "B", "cost": 4}`.
pub(super) fn listed_road(road: &Literal) -> Option<Found<'_>> {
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

/// Adds a graph's roads. If they have no costs, those are taken from any second dictionary,
/// `costs`.
pub(super) fn add(
    graph: &Literal,
    costs: Option<&[(Literal, Literal)]>,
    is_directed: Option<bool>,
    map: &mut MapBuilder,
) -> Result<(), Error> {
    let (mut roads, one_way) = match graph {
        Literal::Wrapped(call, inner) => {
            let is_undirected = call.contains("Undirected") || call == "nx.Graph";
            return add(inner, costs, Some(!is_undirected), map);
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
    let mut is_weighted = roads.iter().any(|road| cost_of(road).is_some());
    if let Some(costs) = costs.filter(|_| !is_weighted) {
        let priced = roads_by_place(costs, &mut MapBuilder::default())?.into_iter();
        let priced: HashMap<_, _> = priced.map(|own| ([own.from, own.to], own.cost)).collect();
        for Found { from, to, cost } in &mut roads {
            let either_way = priced.get(&[*from, *to]).or(priced.get(&[*to, *from]));
            *cost = either_way.copied().flatten();
        }
        is_weighted = true;
    }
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
