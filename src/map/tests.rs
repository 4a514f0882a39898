use std::sync::Arc;

use pathfinding::prelude::dijkstra;
use proptest::prelude::*;

use super::estimates::{EstimateFaults, fill_from_straight_lines};
use super::*;
use crate::search::tests::seeded;
use crate::search::{self, Monitor, Outcome, Problem, Weight};

/// Small maps with one-way roads, several goals that may be out of reach, and any estimates.
fn maps() -> impl Strategy<Value = RoadMap> {
    let places = prop::collection::vec((0..6000_u64, 0..50_u8, 0..50_u8), 2..8);
    let roads = prop::collection::vec((0..8_usize, 1..8_usize, 1..4000_u64, any::<bool>()), 0..12);
    (places, roads, prop::collection::btree_set(0..8_usize, 1..3)).prop_map(
        |(places, roads, goals)| {
            let mut sketch = MapSketch::default();
            for &(estimate, x, y) in &places {
                let id = sketch.add_place(Point::new(x.into(), y.into()));
                sketch.place_mut(id).estimate = Cost(estimate);
            }
            let id = |number: usize| PlaceId(number % places.len());
            let roads = roads.into_iter().map(|(from, on, cost, one_way)| Road {
                from: id(from),
                to: id(from + on),
                cost: Cost(cost),
                one_way,
            });
            sketch.roads = Arc::new(roads.filter(|road| road.from != road.to).collect());
            sketch.goals = goals.into_iter().map(id).collect();
            RoadMap::new(sketch).unwrap()
        },
    )
}

/// The least that a way from `from` to a goal weighs, by a library's search of the list of roads.
fn least(map: &MapSketch, from: PlaceId, weight: fn(Cost) -> u64) -> Option<u64> {
    let onward = |&at: &PlaceId| {
        let ends = move |road: &Road| match at {
            _ if road.from == at => Some((road.to, weight(road.cost))),
            _ if road.to == at && !road.one_way => Some((road.from, weight(road.cost))),
            _ => None,
        };
        map.roads.iter().filter_map(ends)
    };
    dijkstra(&from, onward, |at| map.goals.contains(at)).map(|(_, cost)| cost)
}

/// The roads and the cost of a path, which must lead to a goal.
fn measure(map: &RoadMap, outcome: Outcome<Drive>) -> Option<(u64, u64)> {
    let path = outcome.unwrap()?;
    let step = |(at, paid), &drive| map.road(at, drive).map(|(to, cost)| (to, paid + cost.0));
    let (end, paid) = path.iter().try_fold((map.start(), 0), step).unwrap();
    assert!(map.is_goal(&end));
    Some((path.len() as u64, paid))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_algorithm_keeps_its_guarantee(map in maps()) {
        let monitor = &mut Monitor::default();
        let truth = |at: PlaceId| least(&map, at, |cost| cost.0);
        let (cheapest, fewest) = (truth(map.start()), least(&map, map.start(), |_| 1));
        let given = |at: &PlaceId| map.place(*at).estimate.0 as f64;
        // These are admissible, and mostly inconsistent.
        let capped = |at: &PlaceId| given(at).min(truth(*at).unwrap_or(u64::MAX) as f64);
        let cost = |outcome| measure(&map, outcome).map(|(_, cost)| cost);

        prop_assert_eq!(cost(search::ucs(&map, monitor)), cheapest);
        for search in [search::astar, search::rbfs, search::idastar] {
            prop_assert_eq!(cost(search(&map, &capped, monitor)), cheapest);
            prop_assert_eq!(cost(search(&map, &given, monitor)).is_some(), cheapest.is_some());
        }
        for search in [search::bfs, search::iddfs, search::bibfs] {
            prop_assert_eq!(measure(&map, search(&map, monitor)).map(|(roads, _)| roads), fewest);
        }
        let weighted = cost(search::wastar(&map, &capped, Weight::default(), monitor));
        prop_assert!(cheapest <= weighted && weighted <= cheapest.map(|cost| 2 * cost));
        prop_assert_eq!(cost(search::greedy(&map, &given, monitor)).is_some(), cheapest.is_some());
        prop_assert_eq!(cost(search::dfs(&map, monitor)).is_some(), cheapest.is_some());
    }

    #[test]
    fn estimates_that_are_too_high_are_found_and_straight_lines_give_none(map in maps()) {
        let too_high = map.ids().filter_map(|at| Some((at, Cost(least(&map, at, |cost| cost.0)?)))).filter(|&(at, cost)| map.place(at).estimate > cost);
        prop_assert_eq!(EstimateFaults::of(&map).too_high, too_high.collect::<Vec<_>>());
        let mut filled = MapSketch::clone(&map);
        fill_from_straight_lines(&mut filled);
        prop_assert_eq!(EstimateFaults::of(&filled), EstimateFaults::default());
    }
}

#[test]
fn costs_are_exact() {
    let cost = |text: &str| text.parse::<Cost>();
    assert_eq!(
        (cost("0.1").unwrap() + cost("0.2").unwrap()).to_string(),
        "0.3"
    );
    assert!(
        ["0.0001", "-1", "NaN", "1e9", ""]
            .map(cost)
            .iter()
            .all(Result::is_err)
    );
}
