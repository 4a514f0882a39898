//! Makes a puzzle to order. The same order and seed give the same puzzle on every machine.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Body, Puzzle, count_moves};
use crate::globe::{Globe, scramble};
use crate::search::{Halt, Monitor};
use crate::slide::{self, Layout, MOST_TOKENS};

/// How long an order is tried unless the user says otherwise.
pub(crate) const USUAL_TIME: std::time::Duration = std::time::Duration::from_secs(30);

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

#[derive(Clone, Debug)]
pub(crate) struct Generated {
    pub(crate) puzzle: Puzzle,
    /// Its optimum, unless it is a random globe.
    pub(crate) moves: Option<u32>,
    /// The limit that ended the search, if this is only the nearest that was found.
    pub(crate) short: Option<Halt>,
}

impl Order {
    /// `nearer` hears the optimum of each puzzle that comes nearer to the order than any before.
    pub(crate) fn fill(
        self,
        seed: u64,
        monitor: &mut Monitor,
        mut nearer: impl FnMut(u32),
    ) -> Result<Generated, Halt> {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut best: Option<(Body, u32)> = None;
        let mut found = |body: Body, moves: u32| {
            if best.as_ref().is_none_or(|(_, most)| moves > *most) {
                nearer(moves);
                best = Some((body, moves));
            }
        };
        let ended = match self {
            Self::RandomGlobe => {
                let puzzle = labelled(
                    Body::Globe(Globe::new(scramble::uniform(random))),
                    "Random globe".to_owned(),
                    seed,
                );
                return Ok(Generated { puzzle, moves: None, short: None });
            }
            Self::Globe { moves } => scramble::exactly(moves, random, monitor, |tiles, moves| {
                found(Body::Globe(Globe::new(tiles)), moves)
            }),
            Self::Board { width, height, tokens, moves } => {
                let empty = Layout::new(width.into(), height.into())
                    .map_err(|flaw| Halt::Failed(flaw.to_string()))?;
                let room = MOST_TOKENS.min(empty.area());
                if !(1..=room).contains(&tokens) {
                    return Err(Halt::Failed(format!(
                        "a board of {width} × {height} takes 1 to {room} tokens, not {tokens}"
                    )));
                }
                slide::generate::exactly(&empty, tokens, moves, random, monitor, |board, moves| {
                    found(Body::Slide(board), moves)
                })
            }
        };
        match (best, ended.err()) {
            (_, Some(Halt::Failed(why))) => Err(Halt::Failed(why)),
            (None, halt) => Err(halt.unwrap_or(Halt::Cancelled)),
            (Some((body, moves)), short) => {
                let what = if matches!(body, Body::Globe(_)) { "Globe" } else { "Board" };
                let puzzle = labelled(body, format!("{what} of {}", count_moves(moves as usize)), seed);
                Ok(Generated { puzzle, moves: Some(moves), short })
            }
        }
    }
}

fn labelled(body: Body, name: String, seed: u64) -> Puzzle {
    Puzzle { name, notes: format!("Generated from seed {seed}."), body }
}

/// A seed for those who give none: short enough to note down.
pub(crate) fn fresh_seed() -> u64 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(std::time::SystemTime::now()) % 1_000_000
}
