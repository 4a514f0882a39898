//! What makes a layout a puzzle, how tokens move, and when they have won.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::{Direction, Goal, Layout, MOST_SQUARES, MOST_TARGETS, MOST_TOKENS, Square};

/// `A` for the first token, and so on.
pub(crate) fn letter(token: usize) -> char {
    char::from(b'A' + token.min(25) as u8)
}

/// Why a layout is not a puzzle. Tokens and targets are given by their positions in their lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("the {side} is {length}, but a board's size is 1 to {MOST_SQUARES} squares each way")]
    Size { side: &'static str, length: u64 },
    #[error("there is no token: a puzzle needs at least one")]
    NoToken,
    #[error("there is no target: a puzzle needs at least one")]
    NoTarget,
    #[error("a board holds at most {MOST_TOKENS} tokens")]
    TooManyTokens,
    #[error("a board holds at most {MOST_TARGETS} targets")]
    TooManyTargets,
    #[error("token {} at {at} is on an obstacle: move one of them", letter(*token))]
    TokenBlocked { token: usize, at: Square },
    #[error("tokens {} and {} are on the same square, {at}: move one of them", letter(*other), letter(*token))]
    TokensTogether { token: usize, other: usize, at: Square },
    #[error("the target at {at} is on an obstacle: move one of them")]
    TargetBlocked { target: usize, at: Square },
    #[error(
        "the target at {at} belongs to token {owner}, but there is no such token: they are counted from 0"
    )]
    NoSuchOwner { target: usize, at: Square, owner: usize },
}

/// Where each token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tokens {
    squares: [Square; MOST_TOKENS],
    count: u8,
}

impl Tokens {
    #[inline]
    pub(crate) fn from_fn(count: usize, mut square: impl FnMut(usize) -> Square) -> Self {
        let mut tokens = Self { squares: [Square::default(); MOST_TOKENS], count: count as u8 };
        tokens.iter_mut().enumerate().for_each(|(token, place)| *place = square(token));
        tokens
    }
}

impl Deref for Tokens {
    type Target = [Square];

    #[inline]
    fn deref(&self) -> &[Square] {
        &self.squares[..usize::from(self.count)]
    }
}

impl DerefMut for Tokens {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Square] {
        &mut self.squares[..usize::from(self.count)]
    }
}

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slide {
    pub(crate) token: u8,
    pub(crate) way: Direction,
}

impl Slide {
    /// Every slide that `count` tokens might make, in the order that searches try them.
    pub(crate) fn all(count: usize) -> impl Iterator<Item = Self> {
        (0..count as u8).flat_map(|token| Direction::ALL.map(|way| Self { token, way }))
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", letter(self.token.into()), self.way.name())
    }
}

impl Layout {
    /// Whether it has several targets, which must all be covered at once.
    pub(crate) fn needs_every_target(&self) -> bool {
        self.goal == Goal::All && self.targets.len() > 1
    }

    /// Checks everything but that there is a token and a target. Its squares must be on the board.
    pub(crate) fn check_draft(&self) -> Result<(), Flaw> {
        if self.tokens.len() > MOST_TOKENS {
            return Err(Flaw::TooManyTokens);
        }
        if self.targets.len() > MOST_TARGETS {
            return Err(Flaw::TooManyTargets);
        }
        for (token, &at) in self.tokens.iter().enumerate() {
            if self.is_obstacle(at) {
                return Err(Flaw::TokenBlocked { token, at });
            }
            if let Some(other) = self.token_at(at).filter(|&other| other < token) {
                return Err(Flaw::TokensTogether { token, other, at });
            }
        }
        for (target, &super::Target { at, owner }) in self.targets.iter().enumerate() {
            if self.is_obstacle(at) {
                return Err(Flaw::TargetBlocked { target, at });
            }
            if let Some(owner) = owner.filter(|&owner| owner >= self.tokens.len()) {
                return Err(Flaw::NoSuchOwner { target, at, owner });
            }
        }
        Ok(())
    }
}

/// A layout that is a puzzle, though perhaps one with no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board(Arc<Layout>);

impl Deref for Board {
    type Target = Layout;

    fn deref(&self) -> &Layout {
        &self.0
    }
}

impl Board {
    pub(crate) fn new(layout: Layout) -> Result<Self, Flaw> {
        if layout.tokens.is_empty() {
            return Err(Flaw::NoToken);
        }
        if layout.targets.is_empty() {
            return Err(Flaw::NoTarget);
        }
        layout.check_draft().map(|()| Self(Arc::new(layout)))
    }

    pub(crate) fn start(&self) -> Tokens {
        Tokens::from_fn(self.tokens.len(), |token| self.tokens[token])
    }

    /// The same board, with the tokens starting from a position that moves have led to.
    pub(crate) fn starting_from(&self, tokens: &Tokens) -> Self {
        let mut layout = Layout::clone(self);
        layout.tokens = tokens.to_vec();
        Self(Arc::new(layout))
    }

    /// The tokens after a slide, or `None` if there is no such token or it cannot move that way.
    pub(crate) fn after(&self, tokens: &Tokens, slide: Slide) -> Option<Tokens> {
        let (mut after, token) = (*tokens, usize::from(slide.token));
        let free = self.ray(*tokens.get(token)?, slide.way).take_while(|square| !tokens.contains(square));
        after[token] = free.last()?;
        Some(after)
    }

    pub(crate) fn is_won(&self, tokens: &Tokens) -> bool {
        self.is_won_with(|token| tokens[token])
    }

    #[inline]
    pub(super) fn is_won_with(&self, square_of: impl Fn(usize) -> Square) -> bool {
        let mut covered = self.targets.iter().map(|target| match target.owner {
            Some(owner) => square_of(owner) == target.at,
            None => (0..self.tokens.len()).any(|token| square_of(token) == target.at),
        });
        match self.goal {
            Goal::Any => covered.any(|covered| covered),
            Goal::All => covered.all(|covered| covered),
        }
    }

    /// Whether to cover any one target wins.
    pub(super) fn needs_one_target(&self) -> bool {
        !self.needs_every_target()
    }

    /// The tokens that own no target. Exchanging any two of them changes nothing but letters.
    pub(super) fn interchangeable(&self) -> Vec<usize> {
        (0..self.tokens.len())
            .filter(|&token| self.targets.iter().all(|target| target.owner != Some(token)))
            .collect()
    }

    /// The slides from the start that lead through positions which `matches` accepts, one for each step.
    pub(super) fn slides_through<Step>(
        &self,
        steps: impl IntoIterator<Item = Step>,
        matches: impl Fn(&Tokens, &Step) -> bool,
    ) -> Option<Vec<Slide>> {
        let mut tokens = self.start();
        let follow = |step: Step| {
            let mut moves =
                Slide::all(tokens.len()).filter_map(|slide| Some((slide, self.after(&tokens, slide)?)));
            let (slide, next) = moves.find(|(_, next)| matches(next, &step))?;
            tokens = next;
            Some(slide)
        };
        steps.into_iter().map(follow).collect()
    }
}
