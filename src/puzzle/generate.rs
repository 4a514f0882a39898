//! Makes a puzzle to order. The same order and seed give the same puzzle on every machine.

use derive_more::Constructor;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Kind, Puzzle, count_moves};
use crate::globe::{Globe, generate};
use crate::search::{Halt, Monitor};
use crate::slide::{self, Layout, LayoutError, MAX_TOKENS};
use crate::system::words::capitalised;

/// How long an order is tried unless the user says otherwise.
pub(crate) const DEFAULT_TIME_LIMIT: std::time::Duration = std::time::Duration::from_secs(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Board {
        width: u16,
        height: u16,
        tokens: usize,
        moves: u32,
    },
    Globe {
        moves: u32,
    },
    /// Any globe that can be solved, each as likely as any other.
    RandomGlobe,
}

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum OrderError {
    #[error(transparent)]
    Size(#[from] LayoutError),
    #[error("a board of {width} × {height} takes 1 to {room} tokens, not {tokens}")]
    Tokens {
        width: u16,
        height: u16,
        room: usize,
        tokens: usize,
    },
    #[error(transparent)]
    Halted(#[from] Halt),
}

#[derive(Clone, Debug, Constructor)]
pub(crate) struct Generated {
    pub(crate) puzzle: Puzzle,
    /// The puzzle's optimum, unless it is a random globe.
    pub(crate) moves: Option<u32>,
    /// The limit that ended the search, if this is only the nearest that was found.
    pub(crate) short: Option<Halt>,
}

impl Order {
    pub(crate) fn kind(self) -> Kind {
        if matches!(self, Self::Board { .. }) {
            Kind::Slide
        } else {
            Kind::Globe
        }
    }

    /// Makes the puzzle. `nearer` hears the optimum of each puzzle that comes nearer to the order than any before.
    pub(crate) fn fill(
        self,
        seed: u64,
        monitor: &mut Monitor,
        mut nearer: impl FnMut(u32),
    ) -> Result<Generated, OrderError> {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let notes = format!("Generated from seed {seed}.");
        let mut best: Option<(Puzzle, u32)> = None;
        let mut found = |puzzle: Puzzle, moves: u32| {
            if best.as_ref().is_none_or(|(_, most)| moves > *most) {
                nearer(moves);
                best = Some((puzzle, moves));
            }
        };
        let ended = match self {
            Self::RandomGlobe => {
                let body = Globe::new(generate::uniform(random)).into();
                let puzzle = Puzzle::new("Random globe".to_owned(), notes, body);
                return Ok(Generated::new(puzzle, None, None));
            }
            Self::Globe { moves } => generate::exactly(moves, random, monitor, |tiles, moves| {
                found(Puzzle::unnamed(Globe::new(tiles)), moves)
            }),
            Self::Board {
                width,
                height,
                tokens,
                moves,
            } => {
                let empty = Layout::new(width.into(), height.into())?;
                let room = MAX_TOKENS.min(empty.area());
                if !(1..=room).contains(&tokens) {
                    return Err(OrderError::Tokens {
                        width,
                        height,
                        room,
                        tokens,
                    });
                }
                slide::generate::exactly(&empty, tokens, moves, random, monitor, |board, moves| {
                    found(Puzzle::unnamed(board), moves)
                })
            }
        };
        match (best, ended.err()) {
            (_, Some(halt)) if halt.is_failure() => Err(halt.into()),
            (None, halt) => Err(halt.unwrap_or(Halt::Cancelled).into()),
            (Some((Puzzle { body, .. }, moves)), short) => {
                let noun = capitalised(self.kind().info().noun);
                let name = format!("{noun} of {}", count_moves(moves as usize));
                let puzzle = Puzzle { name, notes, body };
                Ok(Generated::new(puzzle, Some(moves), short))
            }
        }
    }
}

/// A seed for those who give none: short enough to note down.
pub(crate) fn fresh_seed() -> u64 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(std::time::SystemTime::now()) % 1_000_000
}
