//! Random boards, and a naive simulator that the tests compare the real rules with.

use std::collections::{HashMap, HashSet, VecDeque};

use proptest::prelude::*;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::graph::BoardGraph;
use super::packing::Wide;
use super::*;
use crate::search::{self, Control, Limits, Monitor};

/// A board of every rule variant: obstacles, walls, owned and several targets, and each goal and
/// rule.
pub(crate) fn random_board(seed: u64, width: u16, height: u16, tokens: usize) -> Board {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut layout = Layout::new(width.into(), height.into()).unwrap();
    let mut squares: Vec<Square> = layout.squares().collect();
    squares.shuffle(random);
    layout.tokens = squares.iter().copied().take(tokens).collect();
    for _ in 0..[1, 1, 2, 3][random.random_range(0..4)] {
        let is_owned = random.random_bool(0.5);
        let owner = is_owned.then(|| random.random_range(0..layout.tokens.len()));
        let at = squares[random.random_range(0..squares.len())];
        layout.targets.push(Target::new(at, owner));
    }
    layout.goal = match random.random_range(0..10) {
        0..4 => Goal::All,
        4 => Goal::Only(random.random_range(0..layout.targets.len())),
        _ => Goal::Any,
    };
    layout.rules = Rules {
        must_turn: random.random_bool(0.2),
        targets_stop: random.random_bool(0.2),
    };
    let density = random.random_range(0.0..0.15);
    for obstruction in squares
        .into_iter()
        .flat_map(Obstruction::all_at)
        .filter(|_| random.random_bool(density))
    {
        match obstruction {
            Obstruction::Obstacle(square) => layout.block(square),
            wall => layout.set(wall, true),
        }
    }
    Board::new(layout).unwrap()
}

/// Small enough to list every position.
pub(crate) fn boards() -> impl Strategy<Value = Board> {
    (1..=MAX_TOKENS).prop_flat_map(|tokens| {
        let side: u16 = [12, 8, 4, 3, 2, 2, 2, 2, 2, 2][tokens - 1];
        (any::<u64>(), 1..=side + 1, 2..=side)
            .prop_map(move |(seed, width, height)| random_board(seed, width, height, tokens))
    })
}

/// The rules once more, a square at a time, with nothing of the code under test but the list of
/// obstructions.
pub(super) struct Naive<'a>(&'a Board, Vec<Obstruction>);

impl<'a> Naive<'a> {
    pub(super) fn of(board: &'a Board) -> Self {
        Self(board, board.obstructions().collect())
    }

    pub(super) fn targets(&self) -> Vec<Target> {
        let counts = |number| !matches!(self.0.goal, Goal::Only(only) if only != number);
        (0..self.0.targets.len())
            .filter(|&number| counts(number))
            .map(|number| self.0.targets[number])
            .collect()
    }

    /// Where a token ends from `from`, if others stand on `others` and it stays on any of `traps`.
    pub(super) fn end(
        &self,
        from: Square,
        direction: Direction,
        others: &[Square],
        traps: &[Square],
    ) -> Square {
        let mut here = from;
        loop {
            let Square { x, y } = here;
            let (next, wall) = match direction {
                Direction::Up if y > 0 => (
                    Square::new(x, y - 1),
                    Obstruction::SouthWall(Square::new(x, y - 1)),
                ),
                Direction::Left if x > 0 => (
                    Square::new(x - 1, y),
                    Obstruction::EastWall(Square::new(x - 1, y)),
                ),
                Direction::Down if y + 1 < self.0.height() => {
                    (Square::new(x, y + 1), Obstruction::SouthWall(here))
                }
                Direction::Right if x + 1 < self.0.width() => {
                    (Square::new(x + 1, y), Obstruction::EastWall(here))
                }
                _ => return here,
            };
            if others.contains(&next)
                || self.1.contains(&wall)
                || self.1.contains(&Obstruction::Obstacle(next))
            {
                return here;
            }
            if self.0.rules.targets_stop && traps.contains(&next) {
                return next;
            }
            here = next;
        }
    }

    pub(super) fn slide(&self, tokens: &Tokens, slide: Slide) -> Tokens {
        let token = usize::from(slide.token);
        let own: Vec<_> = self
            .targets()
            .into_iter()
            .filter(|target| target.accepts(token))
            .map(|target| target.at)
            .collect();
        let mut after = *tokens;
        after.squares[token] = self.end(tokens[token], slide.direction, tokens, &own);
        if self.0.rules.must_turn && !own.is_empty() && after[token] != tokens[token] {
            after.axes[token].0 |= if after[token].x == tokens[token].x {
                1
            } else {
                2
            };
        }
        after
    }

    pub(super) fn successors(&self, tokens: &Tokens) -> Vec<(Slide, Tokens)> {
        let all = Slide::all(tokens.len()).map(|slide| (slide, self.slide(tokens, slide)));
        all.filter(|(_, next)| next != tokens).collect()
    }

    pub(super) fn is_met(&self, is_covered: impl Fn(&Target) -> bool) -> bool {
        let targets = self.targets();
        let needed = if self.0.goal == Goal::All {
            targets.len()
        } else {
            1
        };
        targets.into_iter().filter(is_covered).count() >= needed
    }

    pub(super) fn is_won(&self, tokens: &Tokens) -> bool {
        let counts = |token: usize| !self.0.rules.must_turn || tokens.axes[token].0 == 3;
        self.is_met(|target| {
            (0..tokens.len())
                .any(|token| tokens[token] == target.at && target.accepts(token) && counts(token))
        })
    }

    /// Every position that can be reached, with its distance from the start.
    pub(super) fn positions(&self) -> HashMap<Tokens, usize> {
        let mut found = HashMap::from([(self.0.start(), 0)]);
        let mut queue = VecDeque::from([self.0.start()]);
        while let Some(tokens) = queue.pop_front() {
            for (_, next) in self.successors(&tokens) {
                if !found.contains_key(&next) {
                    found.insert(next, found[&tokens] + 1);
                    queue.push_back(next);
                }
            }
        }
        found
    }

    pub(super) fn optimum(&self) -> Option<usize> {
        self.positions()
            .into_iter()
            .filter(|(tokens, _)| self.is_won(tokens))
            .map(|(_, moves)| moves)
            .min()
    }

    /// The blockers heuristic, a square at a time.
    pub(super) fn rounds(&self, tokens: &[Square]) -> f64 {
        let mut sets: Vec<HashSet<Square>> = tokens.iter().map(|&square| [square].into()).collect();
        let traps: Vec<Square> = self.targets().iter().map(|target| target.at).collect();
        let mut round = 0.0_f64;
        loop {
            if self.is_met(|target| {
                (0..sets.len())
                    .any(|token| target.accepts(token) && sets[token].contains(&target.at))
            }) {
                return round.max(self.0.rules.must_turn.into());
            }
            let mut next = sets.clone();
            for (token, direction) in itertools::iproduct!(0..sets.len(), Direction::ALL) {
                let others = sets.iter().enumerate().filter(|&(other, _)| other != token);
                let stoppers: Vec<Square> =
                    others.flat_map(|(_, set)| set.iter().copied()).collect();
                for &from in &sets[token] {
                    next[token].insert(self.end(from, direction, &[], &[]));
                    next[token].extend(
                        traps
                            .iter()
                            .map(|&trap| self.end(from, direction, &[], &[trap])),
                    );
                    let in_line = stoppers
                        .iter()
                        .filter(|at| at.x == from.x || at.y == from.y);
                    next[token]
                        .extend(in_line.map(|&stopper| self.end(from, direction, &[stopper], &[])));
                }
            }
            if std::mem::replace(&mut sets, next) == sets {
                return f64::INFINITY;
            }
            round += 1.0;
        }
    }

    /// The length of a path, which must win, and make no empty move.
    pub(super) fn length(&self, path: Option<Vec<Slide>>) -> Option<usize> {
        let mut end = self.0.start();
        for slide in path.as_ref()? {
            let next = self.slide(&end, *slide);
            assert_ne!(std::mem::replace(&mut end, next), end);
        }
        assert!(self.is_won(&end));
        path.map(|path| path.len())
    }
}

pub(super) fn by_bfs(board: &Board, expansions: u64) -> search::Outcome<Slide> {
    let limits = Limits::default().with_expansions(expansions);
    let monitor = &mut Monitor::new(limits, Control::default());
    search::bfs(&BoardGraph::<Wide>::new(board, monitor)?, monitor)
}
