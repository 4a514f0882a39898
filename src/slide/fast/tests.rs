use std::collections::HashSet;

use proptest::prelude::*;

use super::backward::Backward;
use super::bulk::{Estimate, Search, Step};
use super::greedy::Greedy;
use super::novelty::Novelty;
use super::shorten::Shorten;
use super::worker::{Helper, HelperResult};
use super::*;
use crate::search::support::all_shortest::Solutions;
use crate::search::tests::seeded;
use crate::search::{Control, Limits};
use crate::slide::testing::{Naive, boards, by_bfs, random_board};
use crate::slide::{Layout, Square, Target, Tokens};

fn with_task<T>(board: &Board, work: impl FnOnce(Task<Wide>, &mut Monitor) -> T) -> T {
    let monitor = &mut Monitor::default();
    let graph = &BoardGraph::merging(board, board.interchangeable(), monitor).unwrap();
    work(
        Task {
            graph,
            relaxed: &Relaxed::new(board, monitor).unwrap(),
        },
        monitor,
    )
}

/// The estimates that the board can have, by their number of helpers. A board that is plainly lost
/// gets none.
fn estimates(task: Task<Wide>) -> Vec<usize> {
    let board = &task.graph.board;
    let applies =
        |&helpers: &usize| helpers == 0 || Estimate::table_bytes(board, helpers).is_some();
    (0..3)
        .filter(applies)
        .filter(|_| task.relaxed.moves(&board.start()).is_finite())
        .collect()
}

fn by_bulk(
    task: Task<Wide>,
    helpers: usize,
    too_long: u32,
    monitor: &mut Monitor,
) -> Option<Vec<Slide>> {
    let mut search = Search::new(task.graph, Estimate::new(task, helpers, monitor).unwrap());
    loop {
        match search.step(too_long, monitor).unwrap() {
            Step::Working => {}
            Step::Solved(slides) => return Some(slides),
            Step::NoneShorter => return None,
        }
    }
}

/// A helper's first result other than `Nothing`, or `GaveUp` if the helper has no more turns to
/// take.
fn first_result(
    mut helper: impl Helper,
    best: Option<&[Slide]>,
    monitor: &mut Monitor,
) -> HelperResult {
    while helper.next_effort(best).is_some() {
        match helper.take_turn(best, monitor).unwrap() {
            HelperResult::Nothing => {}
            news => return news,
        }
    }
    HelperResult::GaveUp
}

/// Every path of `length` slides from `tokens` that wins.
fn winning_paths(naive: &Naive, tokens: &Tokens, length: usize) -> Vec<Vec<Slide>> {
    if length == 0 {
        return Vec::from_iter(naive.is_won(tokens).then(Vec::new));
    }
    let onward = |(slide, next)| {
        winning_paths(naive, &next, length - 1)
            .into_iter()
            .map(move |rest| [vec![slide], rest].concat())
    };
    naive
        .successors(tokens)
        .into_iter()
        .flat_map(onward)
        .collect()
}

/// Every path that swapping neighbouring slides can make from `path`, found by trying every swap.
fn class_of(board: &Board, path: &[Slide]) -> HashSet<Vec<Slide>> {
    let end = |path: &[Slide]| {
        path.iter()
            .try_fold(board.start(), |tokens, &slide| board.slide(&tokens, slide))
    };
    let mut class = HashSet::from([path.to_vec()]);
    let mut waiting = vec![path.to_vec()];
    while let Some(path) = waiting.pop() {
        for second in (1..path.len()).filter(|&second| path[second - 1].token != path[second].token)
        {
            let mut swapped = path.clone();
            swapped.swap(second - 1, second);
            if end(&swapped[..=second]) == end(&path[..=second]) && class.insert(swapped.clone()) {
                waiting.push(swapped);
            }
        }
    }
    class
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_bulk_search_is_optimal_with_each_estimate_and_keeps_to_its_bound(board in boards()) {
        let naive = Naive::of(&board);
        let optimum = naive.optimum();
        with_task(&board, |task, monitor| {
            for helpers in estimates(task) {
                assert_eq!(
                    naive.length(by_bulk(task, helpers, u32::MAX, monitor)),
                    optimum,
                    "{helpers} helpers"
                );
                if let Some(optimum) = optimum {
                    assert_eq!(by_bulk(task, helpers, optimum as u32, monitor), None);
                    assert!(by_bulk(task, helpers, optimum as u32 + 1, monitor).is_some());
                }
            }
        });
    }

    #[test]
    fn the_helper_tables_are_consistent_and_never_below_the_relaxed_heuristic(
        seed: u64,
        tokens in 3..=4_usize,
    ) {
        let board = random_board(seed, 5, 8 - tokens as u16, tokens);
        let naive = Naive::of(&board);
        with_task(&board, |task, monitor| {
            let plain = Estimate::new(task, 0, monitor).unwrap();
            for helpers in estimates(task).into_iter().skip(1) {
                let estimate = Estimate::new(task, helpers, monitor).unwrap();
                let mut position = board.start();
                for step in 0..60 {
                    let (here, successors) = (estimate.of(&position), naive.successors(&position));
                    assert!(here >= plain.of(&position) && (here == 0 || !naive.is_won(&position)));
                    assert!(
                        successors
                            .iter()
                            .all(|(_, next)| here <= 1 + estimate.of(next))
                    );
                    let choice = crate::slide::packing::scramble(seed ^ step) as usize
                        % successors.len().max(1);
                    position = successors.get(choice).map_or(position, |(_, next)| *next);
                }
            }
        });
    }

    #[test]
    fn a_helper_finds_only_real_solutions_and_refutes_only_what_has_none(board in boards()) {
        let naive = Naive::of(&board);
        let is_solvable = naive.optimum().is_some();
        with_task(&board, |task, monitor| {
            let greedy = first_result(Greedy::new(task), None, monitor);
            assert_ne!(greedy, HelperResult::GaveUp);
            let novelty = first_result(Novelty::new(task), None, monitor);
            assert!(!matches!(novelty, HelperResult::Refuted(_)));
            for news in [greedy, novelty] {
                match news {
                    HelperResult::Found(slides) => {
                        let HelperResult::Found(short) =
                            first_result(Shorten::new(task.graph), Some(&slides), monitor)
                        else {
                            return assert!(slides.is_empty());
                        };
                        assert!(naive.length(Some(short)) <= naive.length(Some(slides)));
                    }
                    HelperResult::Refuted(_) => assert!(!is_solvable),
                    _ => {}
                }
            }
        });
    }

    #[test]
    fn the_bulk_search_misses_no_solution(seed: u64, tokens in 1..=4_usize) {
        let board = random_board(seed, 6, 5, tokens);
        let monitor = &mut Monitor::default();
        if let Some(slides) = shortest_within(&board, 7, monitor).unwrap() {
            let length = slides.len() as u32;
            let graph = BoardGraph::<u64>::new(&board, monitor).unwrap();
            let plain = Solutions::find(&graph, &|_: &u64| 0.0, length, monitor).unwrap();
            let all = all_shortest(&board, length, monitor).unwrap();
            prop_assert_eq!(all.count(), plain.count());
            prop_assert_eq!(all.nth(all.count() / 2), plain.nth(plain.count() / 2));
        }
    }

    #[test]
    fn distinct_solutions_are_the_classes_that_swaps_make(seed: u64, tokens in 2..=3_usize) {
        let board = random_board(seed, 5, 4, tokens);
        let naive = Naive::of(&board);
        let monitor = &mut Monitor::default();
        if let Some(length) = naive.optimum().filter(|&length| length <= 6) {
            let paths = winning_paths(&naive, &board.start(), length);
            let all = all_shortest(&board, length as u32, monitor).unwrap();
            prop_assert_eq!(
                &(0..all.count())
                    .map(|number| all.nth(number))
                    .collect::<Vec<_>>(),
                &paths
            );
            let distinct = all.distinct(Slide::may_swap, monitor).unwrap().unwrap();
            let classes: Vec<_> = (0..distinct.count(&all))
                .map(|number| class_of(&board, &distinct.nth(&all, number)))
                .collect();
            prop_assert!(
                paths.iter().all(|path| classes
                    .iter()
                    .filter(|class| class.contains(path))
                    .count()
                    == 1)
            );
            prop_assert_eq!(classes.iter().map(HashSet::len).sum::<usize>(), paths.len());
        }
    }
}

#[test]
fn working_backward_refutes_most_of_what_has_no_solution_and_nothing_else() {
    let (mut unsolvable, mut refuted) = (0, 0);
    for board in (0..600).map(|seed| random_board(seed, 2 + seed as u16 % 12, 9, 2)) {
        let news = with_task(&board, |task, monitor| {
            Some(first_result(Backward::new(task.graph)?, None, monitor))
        });
        let is_unsolvable = news.is_some() && Naive::of(&board).optimum().is_none();
        let is_refuted = matches!(news, Some(HelperResult::Refuted(_)));
        assert!(is_unsolvable || !is_refuted, "{board:?}");
        unsolvable += usize::from(is_unsolvable);
        refuted += usize::from(is_refuted);
    }
    assert!(unsolvable >= 40);
    assert!(2 * refuted > unsolvable, "{refuted} of {unsolvable}");
}

/// The sizes cover each type of packed state, the quick first searches of a large board, and both
/// widths of lanes.
#[test]
fn fast_agrees_with_breadth_first_search_on_larger_boards() {
    for (side, tokens) in [
        (16, 3),
        (12, 4),
        (7, 5),
        (40, 2),
        (140, 2),
        (20, 3),
        (17, 6),
        (17, 7),
        (600, 10),
    ] {
        let mut compared = 0;
        for board in
            (0..30).map(|seed| random_board(seed, side, if tokens < 10 { side } else { 5 }, tokens))
        {
            let Ok(expected) = by_bfs(&board, 15_000) else {
                continue;
            };
            let found = shortest(&board, &mut Monitor::default()).unwrap().ok();
            assert_eq!(
                Naive::of(&board).length(found),
                expected.map(|path| path.len()),
                "{board:?}"
            );
            compared += 1;
        }
        assert!(compared > 0, "{side} squares wide with {tokens} tokens");
    }
}

fn bundled(name: &str) -> Board {
    crate::format::bundled::named(name)
        .unwrap()
        .body
        .clone()
        .try_into()
        .unwrap()
}

#[test]
fn threads_change_neither_the_solution_nor_the_counters() {
    let run = |threads| {
        let monitor = &mut Monitor::new(
            Limits {
                threads,
                ..Limits::default()
            },
            Control::default(),
        );
        (
            shortest(&bundled("board-07-four-robots-hard"), monitor),
            monitor.counters(),
        )
    };
    let (alone, counters) = run(1);
    assert!(counters.expanded > 50_000, "too small to be shared");
    assert_eq!(run(3), (alone, counters));
}

#[test]
fn a_run_that_is_out_of_memory_keeps_a_solution_and_does_not_call_it_optimal() {
    let board = bundled("board-07-four-robots-hard");
    let monitor = &mut Monitor::new(Limits::default().with_memory(6 << 20), Control::default());
    let stopped = shortest(&board, monitor).unwrap_err();
    assert_eq!(stopped.halt, Halt::MemoryLimit);
    let length = Naive::of(&board).length(stopped.best).unwrap();
    assert_eq!(monitor.progress().best_length, Some(length));
    assert!(monitor.counters().lower_bound < length as u64);
}

#[test]
fn an_easy_puzzle_on_a_large_board_takes_few_expansions() {
    let mut layout = Layout::new(1024, 1024).unwrap();
    layout.tokens = vec![Square::new(7, 2), Square::new(11, 5)];
    layout.targets = vec![Target::new(Square::new(0, 1), None)];
    let monitor = &mut Monitor::default();
    let found = shortest(&Board::new(layout).unwrap(), monitor)
        .unwrap()
        .unwrap();
    assert_eq!(found.len(), 4);
    assert!(monitor.counters().expanded < 100 && monitor.progress().peak_bytes < 10 << 20);
}
