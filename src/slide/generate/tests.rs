use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::search::{Control, Limits};
use crate::slide::testing::by_bfs;
use crate::slide::{Direction, Obstruction, Square, fast};

fn made(side: u64, spec: BoardSpec, seed: u64, limits: Limits) -> Result<Board, Halt> {
    let (random, monitor) = (
        &mut ChaCha8Rng::seed_from_u64(seed),
        &mut Monitor::new(limits, Control::default()),
    );
    let mut last = None;
    exactly(
        &Layout::new(side, side).unwrap(),
        spec,
        random,
        monitor,
        |board, _| last = Some(board),
    )?;
    Ok(last.unwrap())
}

fn spec(style: BoardStyle, tokens: usize, moves: u32, unique: bool) -> BoardSpec {
    BoardSpec {
        style,
        tokens,
        moves,
        unique,
        must_turn: false,
        shared_target: false,
    }
}

#[test]
fn a_board_with_walls_has_a_blocked_centre_a_corner_target_and_the_requested_optimum() {
    for (side, tokens, moves) in [(6, 2, 6), (7, 1, 0), (16, 4, 7), (11, 3, 9)] {
        let board = made(
            side,
            spec(BoardStyle::Walls, tokens, moves, false),
            side,
            Limits::default(),
        )
        .unwrap();
        assert_eq!(
            by_bfs(&board, u64::MAX).unwrap().unwrap().len(),
            moves as usize
        );
        assert!(board.is_obstacle(Square::new(side as u16 / 2, side as u16 / 2)));
        let is_walled =
            Direction::ALL.map(|side| board.has(Obstruction::wall(board.targets[0].at, side)));
        assert!(
            is_walled[0] != is_walled[1] && is_walled[2] != is_walled[3],
            "{board:?}"
        );
    }
}

#[test]
fn a_unique_board_has_one_distinct_solution() {
    for (seed, style) in itertools::iproduct!(0..6, [BoardStyle::Obstacles, BoardStyle::Walls]) {
        let board = made(
            8,
            spec(style, 2 + seed as usize % 2, 8, true),
            seed,
            Limits::default(),
        )
        .unwrap();
        assert_eq!(by_bfs(&board, u64::MAX).unwrap().unwrap().len(), 8);
        assert_eq!(
            fast::distinct_count(&board, 8, &mut Monitor::default()),
            Ok(Some(1))
        );
    }
}

#[test]
fn limits_give_the_same_board_or_none() {
    for spec in [
        spec(BoardStyle::Obstacles, 3, 14, false),
        spec(BoardStyle::Walls, 3, 11, true),
    ] {
        let usual = made(24, spec, 2, Limits::default()).unwrap();
        let tight = |memory| {
            made(
                24,
                spec,
                2,
                Limits {
                    threads: 1,
                    memory,
                    ..Limits::default()
                },
            )
        };
        assert_eq!(tight(64 << 20), Ok(usual));
        assert_eq!(tight(1 << 17), Err(Halt::MemoryLimit));
    }
}
