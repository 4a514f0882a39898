use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow;

use itertools::Itertools;
use proptest::prelude::*;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::fast::pattern::Pattern;
use super::fast::table_cache::{TABLES, TableCache};
use super::fast::tables::{FOUR_PAIRS, SMALL};
use super::fast::vector;
use super::graph::{SYMMETRIES, TURNS};
use super::heuristics::pattern::{ChosenPairs, PatternHeuristic};
use super::heuristics::tiles::tiles;
use super::rules::Impossible;
use super::*;
use crate::search::support::fifo_queue::visit_all;
use crate::search::tests::seeded;
use crate::search::{self, Control, Halt, Heuristic, Limits, Monitor, Problem};

fn place(latitude: u32, longitude: u32) -> Place {
    Place::at(latitude, longitude).unwrap()
}

fn scrambled(turns: &[usize]) -> Arrangement {
    turns.iter().fold(Arrangement::solved(), |tiles, &turn| {
        tiles.after(Turn::ALL[turn])
    })
}

fn random_position(seed: u64) -> Pairs {
    Pairs::of(&generate::uniform(&mut ChaCha8Rng::seed_from_u64(seed))).unwrap()
}

/// Shows `visit` every position within `depth` turns of solved.
fn within(depth: u32, mut visit: impl FnMut(&Pairs, u32)) {
    let visit = |position: &Pairs, distance| {
        if distance > depth {
            ControlFlow::Break(())
        } else {
            visit(position, distance);
            ControlFlow::Continue(())
        }
    };
    visit_all(&GlobeGraph(Pairs::SOLVED), &mut Monitor::default(), visit).unwrap();
}

#[test]
fn the_rings_run_as_the_rules_list_them() {
    let listed = |ring: Ring| ring.places().map(|place| place.to_string()).join(" ");
    assert_eq!(
        listed(Ring::Longitude0),
        "(0,0) (30,0) (60,0) (90,0) (120,0) (150,0) (180,180) (150,180) (120,180) (90,180) \
         (60,180) (30,180)"
    );
    assert_eq!(
        listed(Ring::Longitude90),
        "(0,0) (30,90) (60,90) (90,90) (120,90) (150,90) (180,180) (150,270) (120,270) (90,270) \
         (60,270) (30,270)"
    );
    let equator: [Place; 12] = std::array::from_fn(|step| place(90, 30 * step as u32));
    assert_eq!(Ring::Equator.places(), equator);
    assert_eq!(
        equator[11].after(Turn::new(Ring::Equator, true)),
        equator[0]
    );
}

#[test]
fn the_positions_by_distance_are_the_known_counts() {
    let mut counts = [0; 9];
    within(8, |_, distance| counts[distance as usize] += 1);
    assert_eq!(counts, [1, 6, 30, 150, 750, 3646, 17655, 84792, 405_568]);
}

#[test]
fn the_24_symmetries_differ_and_map_turns_to_turns() {
    assert_eq!(SYMMETRIES.iter().unique().count(), 24);
    for (symmetry, turn) in itertools::iproduct!(SYMMETRIES.iter(), TURNS) {
        assert!(TURNS.contains(&symmetry.inverse().then(&turn).then(symmetry)));
    }
}

#[test]
fn the_heuristics_never_overestimate_and_never_jump() {
    let pattern = PatternHeuristic::five_pairs(&mut Monitor::default()).unwrap();
    let large = PatternHeuristic::six_pairs(&mut Monitor::default()).unwrap();
    let heuristics: [&dyn Heuristic<Pairs>; 3] = [&tiles, &pattern, &large];
    for heuristic in heuristics {
        let check = |position: &Pairs, distance: f64| {
            let estimate = heuristic.estimate(position).unwrap();
            let children = TURNS.map(|turn| position.then(&turn));
            let mut together = Vec::new();
            heuristic.estimate_children(estimate, &children, &mut together);
            assert!(
                together.is_empty()
                    || together == children.map(|child| heuristic.estimate(&child).unwrap())
            );
            assert!(estimate <= distance && (estimate == 0.0) == (distance == 0.0));
            assert!(TURNS.iter().all(|turn| {
                (heuristic.estimate(&position.then(turn)).unwrap() - estimate).abs() <= 1.0
            }));
        };
        within(6, |position, distance| check(position, distance.into()));
        for seed in 0..500 {
            check(&random_position(seed), f64::INFINITY);
        }
    }
}

#[test]
fn a_table_holds_the_distances_that_a_plain_search_of_four_tiles_finds() {
    let home = |&slot| Place::in_slot(slot, false);
    let homes: Vec<Place> = FOUR_PAIRS.0.iter().map(home).collect();
    let homes: [Place; 4] = homes.try_into().unwrap();
    let mut exact = HashMap::from([(homes, 0)]);
    let mut queue = VecDeque::from([homes]);
    while let Some(places) = queue.pop_front() {
        let further = exact[&places] + 1;
        for next in Turn::ALL.map(|turn| places.map(|place| place.after(turn))) {
            exact.entry(next).or_insert_with(|| {
                queue.push_back(next);
                further
            });
        }
    }
    let distances = TABLES
        .distances(FOUR_PAIRS, &mut Monitor::default())
        .unwrap();
    let table = SMALL.build(&mut Monitor::default()).unwrap();
    assert_eq!(FOUR_PAIRS.entries(), exact.len());
    let plain = FOUR_PAIRS.views()[0];
    for position in (0..3000).map(random_position) {
        let mut index = [0];
        let distance = exact[&homes.map(|home| position.place_of(home))];
        vector::indices(4, |_| (&position, &plain), &mut index, |_| ());
        assert_eq!(distances.farthest(&index), distance);
        assert!(
            table.layers.iter().all(
                |layer| (layer.plane[index[0] / 8] >> (index[0] % 8) & 1 == 1)
                    == (distance <= layer.depth)
            )
        );
    }
}

#[test]
fn a_table_that_no_run_uses_is_dropped_when_another_run_needs_the_room() {
    let cache = TableCache::new();
    let slot = cache.pruning(&SMALL);
    let held = slot
        .get(600, &mut Monitor::default(), |monitor| SMALL.build(monitor))
        .unwrap();
    cache.shrink_to(599);
    let again = slot.get(600, &mut Monitor::default(), |_| Err(Halt::Cancelled));
    assert!(again.is_ok_and(|again| std::sync::Arc::ptr_eq(&again, &held)));
    drop(held);
    cache.shrink_to(600);
    assert!(slot.is_filled());
    cache.shrink_to(599);
    assert!(!slot.is_filled());
}

#[test]
fn a_paused_build_does_not_hold_up_another_run() {
    let cache = TableCache::new();
    let slot = cache.pruning(&SMALL);
    let control = crate::search::Control::default();
    let paused = &mut Monitor::new(crate::search::Limits::default(), control.clone());
    let mut second = None;
    let first = slot.get(600, paused, |monitor| {
        control.set_paused(true);
        // The limit only keeps a failure from hanging.
        let limits = crate::search::Limits::default().with_time(std::time::Duration::from_secs(60));
        second = Some(slot.get(
            600,
            &mut Monitor::new(limits, Default::default()),
            |monitor| SMALL.build(monitor),
        )?);
        control.set_paused(false);
        SMALL.build(monitor)
    });
    assert!(std::sync::Arc::ptr_eq(&first.unwrap(), &second.unwrap()));
}

#[test]
fn an_impossible_globe_says_why() {
    let north = place(0, 0);
    let south = place(180, 180);
    let check = |other| Arrangement::solved().swapped(north, other).check();
    assert_eq!(check(south), Err(Impossible::Parity));
    let parted = Impossible::Parted {
        home: north,
        at: place(30, 0),
        partner_at: south,
    };
    assert_eq!(check(place(30, 0)), Err(parted));
}

#[test]
fn random_globes_put_a_tile_everywhere_equally_often() {
    let mut counts = [0; PLACES];
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..30_000 {
        let tiles = generate::uniform(&mut random);
        assert_eq!(tiles.check(), Ok(()));
        counts[tiles.place_of(place(0, 0)).index()] += 1;
    }
    // Five standard deviations.
    let is_near = |count| (845..1155).contains(count);
    assert!(counts.iter().all(is_near), "{counts:?}");
}

#[test]
fn fast_agrees_with_a_star_on_deep_globes_whatever_tables_fit() {
    for seed in 0..3 {
        let mut deep = Arrangement::solved();
        generate::exactly(
            21,
            &mut ChaCha8Rng::seed_from_u64(seed),
            &mut Monitor::default(),
            |tiles, _| deep = tiles,
        )
        .unwrap();
        let start = Pairs::of(&deep).unwrap();
        let heuristic = PatternHeuristic::six_pairs(&mut Monitor::default()).unwrap();
        assert_eq!(
            search::astar(&GlobeGraph(start), &heuristic, &mut Monitor::default())
                .unwrap()
                .unwrap()
                .len(),
            21
        );
        for mebibytes in [2, 32] {
            let mut monitor = Monitor::new(
                Limits::default().with_memory(mebibytes << 20),
                Control::default(),
            );
            let turns = fast::solve(start, &mut monitor).unwrap();
            assert_eq!(turns.len(), 21);
            let end = turns.iter().fold(deep, |tiles, &turn| tiles.after(turn));
            assert!(end.is_solved());
        }
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_turn_of_the_pairs_is_that_turn_of_the_tiles(
        turns in prop::collection::vec(0..6_usize, 0..40),
    ) {
        let tiles = scrambled(&turns);
        let mut successors = Vec::new();
        let pairs = Pairs::of(&tiles).unwrap();
        GlobeGraph(pairs).successors(&pairs, &mut successors);
        prop_assert!(
            successors
                .iter()
                .all(|(turn, next)| next.arrangement() == tiles.after(*turn))
        );
        prop_assert_eq!(usize::from(pairs.possible_length(0)), turns.len() % 2);
    }

    #[test]
    fn fast_agrees_with_breadth_first_search(turns in prop::collection::vec(0..6_usize, 0..18)) {
        let tiles = scrambled(&turns);
        let problem = GlobeGraph(Pairs::of(&tiles).unwrap());
        let fast = fast::solve(problem.0, &mut Monitor::default()).unwrap();
        prop_assert_eq!(
            fast.len(),
            search::bibfs(&problem, &mut Monitor::default())
                .unwrap()
                .unwrap()
                .len()
        );
        if fast.len() <= 7 {
            prop_assert_eq!(
                fast.len(),
                search::bfs(&problem, &mut Monitor::default())
                    .unwrap()
                    .unwrap()
                    .len()
            );
        }
        prop_assert!(
            fast.into_iter()
                .fold(tiles, |tiles, turn| tiles.after(turn))
                .is_solved()
        );
    }

    #[test]
    fn the_vector_code_agrees_with_its_portable_twin(
        seed: u64,
        pairs in 4..=7_usize,
        count in 0..=24_usize,
    ) {
        let first = random_position(seed);
        let second = random_position(!seed);
        prop_assert_eq!(
            vector::compose(&first, &second),
            vector::portable::compose(&first, &second)
        );
        let pattern = Pattern(&[14, 0, 3, 9, 7, 12, 1][..pairs]);
        let views = pattern.views();
        let [mut quick, mut plain] = [vec![0; count], vec![0; count]];
        vector::indices(pairs, |view| (&first, &views[view]), &mut quick, |_| ());
        vector::portable::indices(pairs, |view| (&first, &views[view]), &mut plain, |_| ());
        prop_assert_eq!(quick, plain);
    }
}

#[test]
fn chosen_pairs_need_the_turns_that_a_plain_search_of_their_tiles_finds() {
    for slots in [&[9][..], &[4, 13], &[0, 8, 11]] {
        let homes: Vec<Place> = slots
            .iter()
            .map(|&slot| Place::in_slot(slot, false))
            .collect();
        let turned = |places: &Vec<Place>| {
            Turn::ALL.map(|turn| (places.iter().map(|place| place.after(turn)).collect(), 1))
        };
        let exact = pathfinding::prelude::dijkstra_all(&homes, turned);
        let chosen = ChosenPairs::new(slots, &mut Monitor::default()).unwrap();
        for position in (0..300).map(random_position) {
            let places: Vec<Place> = homes.iter().map(|&home| position.place_of(home)).collect();
            assert_eq!(
                chosen.turns(&position),
                exact.get(&places).map_or(0, |(_, turns)| *turns)
            );
        }
    }
}
