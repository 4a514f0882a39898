//! Generates puzzles. The same spec and seed give the same puzzle on every machine.

use derive_more::Constructor;
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::domain::Sketching;
use super::{Draft, Kind, Puzzle, RunError, count_moves};
use crate::globe::{Globe, generate};
use crate::map::generate::{MapSpec, PLACES};
use crate::search::conventions::Strategy;
use crate::search::{Bug, Halt, Monitor};
use crate::slide::generate::{BoardSpec, BoardStyle, walls};
use crate::slide::{self, Board, Layout, LayoutError, MAX_TOKENS, Obstruction};
use crate::system::words::capitalised;

/// How long a spec is tried unless the user says otherwise.
pub(crate) const DEFAULT_TIME_LIMIT: std::time::Duration = std::time::Duration::from_secs(120);
/// A globe to play by hand is scrambled by this many turns.
const GAME_TURNS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleSpec {
    Board {
        width: u16,
        height: u16,
        board_spec: BoardSpec,
    },
    Globe {
        moves: u32,
        /// Whether there must be only one optimal solution.
        unique: bool,
    },
    /// Any globe that can be solved, each as likely as any other.
    RandomGlobe,
    /// A map to search by hand.
    Map(MapSpec),
}

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum GenerateError {
    #[error(transparent)]
    Size(#[from] LayoutError),
    #[error("a board of {width} × {height} takes 1 to {room} tokens, not {tokens}")]
    Tokens {
        width: u16,
        height: u16,
        room: usize,
        tokens: usize,
    },
    #[error("a board with walls needs at least {0} × {0} squares", walls::MIN_SIDE)]
    NoRoomForWalls,
    #[error("a map is generated with {} to {} places, not {asked}", PLACES.start(), PLACES.end())]
    Places { asked: usize },
    #[error(
        "no such map was found on which the algorithms all expand in different orders: ask for \
         more places, or for fewer algorithms"
    )]
    NoSuchMap,
    #[error(transparent)]
    Halted(#[from] Halt),
}

#[derive(Clone, Debug, Constructor)]
pub(crate) struct Generated {
    pub(crate) puzzle: Puzzle,
    /// The puzzle's optimum, unless it is a random globe or a map.
    pub(crate) moves: Option<u32>,
    /// The limit that ended the search, if this is only the nearest that was found.
    pub(crate) short: Option<Halt>,
}

impl Generated {
    /// In words, how the puzzle falls short of `spec`, if it does.
    pub(crate) fn shortfall(&self, spec: PuzzleSpec) -> Option<String> {
        let halt = self.short.as_ref()?;
        let nearest = count_moves(self.moves.unwrap_or(0) as usize);
        Some(if self.moves == spec.moves() {
            format!(
                "None with only one solution was found before {halt}. The nearest takes \
                 {nearest}, but may have more solutions"
            )
        } else {
            format!("None of that length was found before {halt}. The nearest takes {nearest}")
        })
    }
}

impl PuzzleSpec {
    /// The spec of another puzzle of the same kind and size, with this optimum. A map is not made
    /// for an optimum.
    pub(crate) fn like(puzzle: &Puzzle, moves: usize) -> Option<Self> {
        let moves = moves as u32;
        let Ok(board) = <&Board>::try_from(&puzzle.body) else {
            return (puzzle.kind() == Kind::Globe).then_some(Self::Globe {
                moves,
                unique: false,
            });
        };
        let has_walls = board
            .obstructions()
            .any(|found| !matches!(found, Obstruction::Obstacle(_)));
        let style = if has_walls {
            BoardStyle::Walls
        } else {
            BoardStyle::Obstacles
        };
        let board_spec = BoardSpec {
            style,
            tokens: board.tokens.len(),
            moves,
            unique: false,
            must_turn: board.rules.must_turn,
            shared_target: false,
        };
        Some(Self::Board {
            width: board.width(),
            height: board.height(),
            board_spec,
        })
    }

    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Board { .. } => Kind::Slide,
            Self::Globe { .. } | Self::RandomGlobe => Kind::Globe,
            Self::Map(_) => Kind::Map,
        }
    }

    /// The algorithms that the puzzle is to be searched with by hand. Only a map has any.
    pub(crate) fn algorithms(self) -> Vec<Strategy> {
        match self {
            Self::Map(spec) => spec.algorithms.into(),
            _ => Vec::new(),
        }
    }

    /// The optimum that is asked for.
    pub(crate) fn moves(self) -> Option<u32> {
        match self {
            Self::Board {
                board_spec: BoardSpec { moves, .. },
                ..
            }
            | Self::Globe { moves, .. } => Some(moves),
            Self::RandomGlobe | Self::Map(_) => None,
        }
    }

    /// The same spec, for another optimum.
    pub(crate) fn with_moves(mut self, wanted: u32) -> Self {
        if let Self::Board {
            board_spec: BoardSpec { moves, .. },
            ..
        }
        | Self::Globe { moves, .. } = &mut self
        {
            *moves = wanted;
        }
        self
    }

    /// Makes the puzzle. `nearer` is called with the optimum of each puzzle that comes nearer to
    /// the spec than any before.
    pub(crate) fn generate(
        self,
        seed: u64,
        monitor: &mut Monitor,
        mut nearer: impl FnMut(u32),
    ) -> Result<Generated, GenerateError> {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let notes = format!("Generated from seed {seed}.");
        let mut best: Option<(Puzzle, u32)> = None;
        let mut found = |puzzle: Puzzle, moves: u32| {
            let most = best.as_ref().map(|(_, most)| *most);
            if most < Some(moves) {
                nearer(moves);
            }
            // Of several puzzles with the right length, the last is the nearest to having one
            // solution.
            if most < Some(moves) || Some(moves) == self.moves() {
                best = Some((puzzle, moves));
            }
        };
        let ended = match self {
            Self::RandomGlobe => {
                let body = Globe::new(generate::uniform(random)).into();
                let puzzle = Puzzle::new("Random globe".to_owned(), notes, body);
                return Ok(Generated::new(puzzle, None, None));
            }
            Self::Map(spec) if !PLACES.contains(&spec.places) => {
                return Err(GenerateError::Places { asked: spec.places });
            }
            Self::Map(spec) => {
                let map = crate::map::generate::generate(spec, random, monitor)?;
                let name = format!("Map of {} places", spec.places);
                let puzzle = Puzzle::new(name, notes, map.ok_or(GenerateError::NoSuchMap)?.into());
                return Ok(Generated::new(puzzle, None, None));
            }
            Self::Globe { moves, unique } => globe(moves, unique, random, monitor, &mut found),
            Self::Board {
                width,
                height,
                board_spec,
            } => {
                let tokens = board_spec.tokens;
                let mut empty = Layout::new(width.into(), height.into())?;
                empty.rules.must_turn = board_spec.must_turn;
                let room = MAX_TOKENS.min(empty.area());
                if !(1..=room).contains(&tokens) {
                    return Err(GenerateError::Tokens {
                        width,
                        height,
                        room,
                        tokens,
                    });
                }
                if board_spec.style == BoardStyle::Walls && width.min(height) < walls::MIN_SIDE {
                    return Err(GenerateError::NoRoomForWalls);
                }
                slide::generate::exactly(&empty, board_spec, random, monitor, |board, moves| {
                    found(Puzzle::unnamed(board), moves)
                })
            }
        };
        match (best, ended.err()) {
            (_, Some(halt)) if halt.is_failure() => Err(halt.into()),
            (None, halt) => Err(halt.unwrap_or(Halt::Cancelled).into()),
            (Some((Puzzle { body, .. }, moves)), short) => {
                let name = generated_name(self.kind(), moves as usize);
                let puzzle = Puzzle { name, notes, body };
                Ok(Generated::new(puzzle, Some(moves), short))
            }
        }
    }
}

/// Such as "Board of 5 moves".
pub(crate) fn generated_name(kind: Kind, moves: usize) -> String {
    format!(
        "{} of {}",
        capitalised(kind.info().noun),
        count_moves(moves)
    )
}

/// Makes globes of `moves` turns until one meets the spec.
fn globe(
    moves: u32,
    unique: bool,
    random: &mut ChaCha8Rng,
    monitor: &mut Monitor,
    found: &mut impl FnMut(Puzzle, u32),
) -> Result<(), Halt> {
    loop {
        let mut last = None;
        let made = monitor.attempt(u64::MAX, |monitor| {
            generate::exactly(moves, random, monitor, |tiles, moves| {
                found(
                    last.insert(Puzzle::unnamed(Globe::new(tiles))).clone(),
                    moves,
                )
            })
        })?;
        let puzzle = made.and(last).ok_or(Halt::MemoryLimit)?;
        let count = |monitor: &mut Monitor| match puzzle.optimal_solutions(moves as usize, monitor)
        {
            Ok(all) => Ok(all.count()),
            Err(RunError::Halted(halt)) => Err(halt),
            Err(_) => Err(Bug::InvalidPuzzle.into()),
        };
        if !unique || monitor.attempt(u64::MAX, count)?.ok_or(Halt::MemoryLimit)? == 1 {
            return Ok(());
        }
    }
}

/// A fresh board for a game in rounds.
pub(crate) fn game(kind: Kind, seed: u64) -> Draft {
    if kind == Kind::Globe {
        let solved = Puzzle::unnamed(Globe::blank());
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (turns, mut position, mut last) = (
            solved.moves(),
            solved.goal().unwrap_or(solved.start()),
            None,
        );
        for _ in 0..GAME_TURNS {
            let step = turns
                .iter()
                .copied()
                .filter(|step| step.ring() != last)
                .choose(&mut random)
                .unwrap_or(turns[0]);
            (position, last) = (
                solved.after(&position, step).unwrap_or(position),
                step.ring(),
            );
        }
        return Draft {
            name: format!("Game {seed}"),
            ..solved.starting_from(&position).draft()
        };
    }
    let layout =
        walls::game(&mut ChaCha8Rng::seed_from_u64(seed)).expect("its size is within the limits");
    Draft::new(format!("Game {seed}"), String::new(), layout.into())
}

/// A seed for when the user gives none. The number is short enough to note down.
pub(crate) fn fresh_seed() -> u64 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(std::time::SystemTime::now()) % 1_000_000
}
