use std::collections::HashSet;

use proptest::prelude::*;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::graph::BoardGraph;
use super::heat::Heat;
use super::heuristics::blockers::blockers;
use super::heuristics::relaxed::Relaxed;
use super::packing::Narrow;
use super::testing::{Naive, boards, by_bfs, random_board};
use super::*;
use crate::search::tests::seeded;
use crate::search::{self, Monitor};

fn by_fast(board: &Board) -> Option<Vec<Slide>> {
    fast::shortest(board, &mut Monitor::default()).unwrap().ok()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_solver_agrees_with_a_naive_simulator(board in boards()) {
        let naive = Naive::of(&board);
        let monitor = &mut Monitor::default();
        let optimum = naive.optimum();
        let relaxed = Relaxed::new(&board, monitor).unwrap();
        prop_assert_eq!(naive.length(by_fast(&board)), optimum);
        prop_assert_eq!(naive.length(by_bfs(&board, u64::MAX).unwrap()), optimum);
        prop_assert_eq!(
            naive
                .length(fast::any(&board, monitor).unwrap().ok())
                .is_some(),
            optimum.is_some()
        );
        let problem = BoardGraph::<Narrow>::new(&board, monitor).unwrap();
        let estimate = |state: &Narrow| relaxed.moves(&problem.tokens(state));
        prop_assert_eq!(
            naive.length(search::astar(&problem, &estimate, monitor).unwrap()),
            optimum
        );
        for search in [search::rbfs, search::idastar]
            .into_iter()
            .filter(|_| optimum.is_some_and(|moves| moves <= 6))
        {
            prop_assert_eq!(
                naive.length(search(&problem, &estimate, monitor).unwrap()),
                optimum
            );
        }
    }

    /// Zero at every goal and consistent, and therefore never above the exact distance.
    #[test]
    fn the_heuristics_are_consistent(board in boards(), is_relaxed: bool) {
        let naive = Naive::of(&board);
        let monitor = &mut Monitor::default();
        let heuristic = if is_relaxed {
            Box::new(Relaxed::new(&board, monitor).unwrap())
        } else {
            blockers(&board, monitor).unwrap()
        };
        let estimate = |tokens: &Tokens| heuristic.estimate(tokens).unwrap();
        prop_assert!(
            estimate(&board.start()) <= naive.optimum().map_or(f64::INFINITY, |moves| moves as f64)
        );
        for (tokens, _) in naive
            .positions()
            .into_iter()
            .filter(|(_, moves)| *moves <= 3)
        {
            prop_assert_eq!(estimate(&tokens) == 0.0, naive.is_won(&tokens));
            let nexts = naive.successors(&tokens).into_iter().map(|(_, next)| next);
            prop_assert!(
                estimate(&tokens)
                    <= 1.0
                        + nexts
                            .map(|next| estimate(&next))
                            .fold(f64::INFINITY, f64::min)
            );
        }
    }

    /// The widths lie on both sides of each size of integer that a row can have.
    #[test]
    fn the_bitboards_of_blockers_agree_with_plain_sets(
        seed: u64,
        width in prop::sample::select(&[3, 7, 16, 17, 64, 65, 256, 257][..]),
        tokens in 1..=3_usize,
    ) {
        let board = random_board(
            seed,
            width,
            if width < 20 { 5 } else { 2 },
            if width < 100 { tokens } else { tokens.min(2) },
        );
        let heuristic = blockers(&board, &mut Monitor::default()).unwrap();
        prop_assert_eq!(
            heuristic.estimate(&board.tokens.iter().copied().collect()),
            Ok(Naive::of(&board).rounds(&board.tokens))
        );
    }

    #[test]
    fn the_heat_map_holds_the_optimum_of_a_target_on_each_square(
        board in boards(),
        token in prop::option::of(0..MAX_TOKENS),
        square: usize,
    ) {
        let token = token.map(|token| token % board.tokens.len());
        let square = square % board.area();
        let mut aimed = Layout::clone(&board);
        (aimed.targets, aimed.goal) = (vec![Target::new(board.square(square), token)], Goal::Any);
        let optimum = Board::new(aimed)
            .ok()
            .and_then(|aimed| Naive::of(&aimed).optimum());
        let heat = Heat::of(&board, token, &mut Monitor::default()).unwrap();
        prop_assert_eq!(
            (heat.moves[square], heat.cut_at),
            (optimum.map(|moves| moves as u32), None)
        );
    }

    #[test]
    fn a_slide_in_play_ends_where_the_naive_simulator_says(board in boards()) {
        for slide in Slide::all(board.tokens.len()) {
            let naive = Naive::of(&board).slide(&board.start(), slide);
            prop_assert_eq!(
                board.slide(&board.start(), slide),
                Some(naive).filter(|after| *after != board.start())
            );
        }
    }

    #[test]
    fn turning_or_flipping_a_board_keeps_its_optimum(board in boards()) {
        let length = |layout: Layout| by_fast(&Board::new(layout).unwrap()).map(|path| path.len());
        for changed in [
            board.rotated(),
            board.flipped_left_right(),
            board.flipped_top_bottom(),
        ] {
            prop_assert_eq!(length(changed.unwrap()), length(Layout::clone(&board)));
        }
        let round = (0..4).fold(Layout::clone(&board), |layout, _| layout.rotated().unwrap());
        prop_assert_eq!(&round, &*board);
    }
}

#[test]
fn removing_a_token_keeps_the_others_targets() {
    let mut layout = Layout::new(3, 2).unwrap();
    layout.tokens = (0..3).map(|x| Square::new(x, 0)).collect();
    let owned = |x| Target::new(Square::new(x, 1), Some(x.into()));
    layout.targets = (0..3).map(owned).collect();
    let before = layout.clone();
    layout.erase(Square::new(1, 0));
    let told = layout.side_effects_since(&before);
    assert_eq!(
        told.unwrap(),
        "The target for B went with its token. C is now B."
    );
    assert_eq!(
        layout
            .targets
            .iter()
            .map(|target| target.owner)
            .collect::<Vec<_>>(),
        [Some(0), Some(1)]
    );
}

#[test]
fn rounds_go_through_every_target_and_survive_the_loss_of_one() {
    let mut layout = generate::walls::game(&mut ChaCha8Rng::seed_from_u64(5)).unwrap();
    let looks: HashSet<_> = (0..17)
        .map(|target| (layout.targets[target].owner, layout.symbol_of(target) as u8))
        .collect();
    assert_eq!((layout.targets.len(), looks.len()), (17, 17));
    let mut drawn = Vec::new();
    for _ in 0..17 {
        let board = Board::new(layout.clone()).unwrap();
        let end = fast::shortest(&board, &mut Monitor::default())
            .unwrap()
            .unwrap()
            .into_iter()
            .try_fold(board.start(), |tokens, slide| board.slide(&tokens, slide))
            .unwrap();
        drawn.extend(board.round_target());
        layout = board.next_round(&end, &drawn).unwrap();
        assert!(layout.tokens == *end && layout.is_same_game(&board));
    }
    assert_eq!(HashSet::<usize>::from_iter(drawn).len(), 17);

    layout.goal = Goal::Only(9);
    let active = layout.targets[9];
    layout.keep_targets(|target| target.owner != Some(0));
    assert_eq!(
        layout.rotated().unwrap().active_targets()[0].owner,
        active.owner
    );
    assert_eq!(layout.active_targets(), [active]);
    layout.keep_targets(|target| *target != active);
    assert_eq!(layout.goal, Goal::Only(0));
}

#[test]
fn the_heat_map_can_count_the_distinct_solutions_for_each_square() {
    let mut layout = Layout::new(3, 2).unwrap();
    layout.tokens = vec![Square::new(0, 0)];
    let monitor = &mut Monitor::default();
    let counts = Heat::of(&layout, None, monitor)
        .unwrap()
        .distinct_counts(&layout, None, monitor);
    assert_eq!(
        counts,
        Ok(vec![Some(1), None, Some(1), Some(1), None, Some(2)])
    );
}

#[test]
fn blockers_reaches_across_the_widest_board() {
    let mut layout = Layout::new(MAX_SIDE.into(), 2).unwrap();
    layout.tokens = vec![Square::new(0, 0), Square::new(0, 1)];
    layout.targets = vec![Target::new(Square::new(MAX_SIDE - 2, 0), Some(0))];
    let board = Board::new(layout).unwrap();
    // B goes right and then up, and A stops against it.
    assert_eq!(
        blockers(&board, &mut Monitor::default())
            .unwrap()
            .estimate(&board.start()),
        Ok(3.0)
    );
}
