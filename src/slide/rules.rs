//! What makes a layout a puzzle, how tokens move, and when they have won.

use std::sync::Arc;

use derive_more::Constructor;
use itertools::Itertools;

use super::{
    Direction, Goal, Layout, LayoutError, MAX_TARGETS, MAX_TOKENS, Square, Target, letter,
};
use crate::search::Bug;

/// Where each token is, from `A` on.
pub(crate) type Tokens = tinyvec::ArrayVec<[Square; MAX_TOKENS]>;

/// The rule of sliding: where the token on `from` ends, in each of [`Direction::ALL`].
///
/// Alone it would run to `alone`, the row or column before the edge, an obstacle or a wall. The nearest of
/// `tokens` that stands in its line stops it sooner. Play calls this, and every solver calls it or fills
/// its tables from it.
#[inline]
pub(super) fn slide_ends(from: Square, alone: [u16; 4], tokens: &[Square]) -> [Square; 4] {
    let [mut up, mut down, mut left, mut right] = alone;
    for other in tokens {
        if other.x == from.x && other.y != from.y {
            if other.y < from.y {
                up = up.max(other.y + 1)
            } else {
                down = down.min(other.y - 1)
            }
        } else if other.y == from.y && other.x != from.x {
            if other.x < from.x {
                left = left.max(other.x + 1)
            } else {
                right = right.min(other.x - 1)
            }
        }
    }
    let Square { x, y } = from;
    [(x, up), (x, down), (left, y), (right, y)].map(|(x, y)| Square::new(x, y))
}

/// A move: one token, as far as it can go in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Constructor, derive_more::Display)]
#[display("{}:{direction}", letter((*token).into()))]
pub(crate) struct Slide {
    pub(crate) token: u8,
    pub(crate) direction: Direction,
}

impl Slide {
    /// Every slide that `count` tokens might make, in the order that searches try them.
    pub(crate) fn all(count: usize) -> impl Iterator<Item = Self> {
        (0..count as u8).flat_map(|token| Direction::ALL.map(|direction| Self { token, direction }))
    }
}

impl Layout {
    /// Where the tokens start.
    pub(crate) fn start(&self) -> Tokens {
        self.tokens.iter().copied().collect()
    }

    /// Whether it has several targets, which must all be covered at once.
    pub(crate) fn needs_every_target(&self) -> bool {
        self.goal == Goal::All && self.targets.len() > 1
    }

    /// Checks everything but that there is a token and a target. Its squares must be on the board.
    pub(crate) fn check_draft(&self) -> Result<(), LayoutError> {
        if self.tokens.len() > MAX_TOKENS {
            return Err(LayoutError::TooManyTokens);
        }
        if self.targets.len() > MAX_TARGETS {
            return Err(LayoutError::TooManyTargets);
        }
        for (token, &at) in self.tokens.iter().enumerate() {
            if self.is_obstacle(at) {
                return Err(LayoutError::TokenBlocked { token, at });
            }
            if let Some(other) = self.token_at(at).filter(|&other| other < token) {
                return Err(LayoutError::TokensTogether { token, other, at });
            }
        }
        for (target, &Target { at, owner }) in self.targets.iter().enumerate() {
            if self.is_obstacle(at) {
                return Err(LayoutError::TargetBlocked { target, at });
            }
            if let Some(owner) = owner.filter(|&owner| owner >= self.tokens.len()) {
                return Err(LayoutError::NoSuchOwner { target, at, owner });
            }
        }
        Ok(())
    }
}

/// A layout that is a puzzle, though perhaps one with no solution.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Deref)]
#[deref(forward)]
pub(crate) struct Board(Arc<Layout>);

impl Board {
    pub(crate) fn new(layout: Layout) -> Result<Self, LayoutError> {
        if layout.tokens.is_empty() {
            return Err(LayoutError::NoToken);
        }
        if layout.targets.is_empty() {
            return Err(LayoutError::NoTarget);
        }
        layout.check_draft().map(|()| Self(Arc::new(layout)))
    }

    /// The same board, with the tokens starting from a position that moves have led to.
    pub(crate) fn with_tokens(&self, tokens: &Tokens) -> Self {
        let mut layout = Layout::clone(self);
        layout.tokens = tokens.to_vec();
        Self(Arc::new(layout))
    }

    /// The tokens after a slide, or `None` if there is no such token or it cannot move that way.
    pub(crate) fn slide(&self, tokens: &Tokens, slide: Slide) -> Option<Tokens> {
        let token = usize::from(slide.token);
        let from = *tokens.get(token)?;
        let end = |direction| self.ray(from, direction).last().unwrap_or(from);
        let alone = Direction::ALL.map(|direction| end(direction).along(direction));
        let mut after = *tokens;
        after[token] = slide_ends(from, alone, tokens)[slide.direction as usize];
        (after[token] != from).then_some(after)
    }

    /// The rule of winning, for tokens that are wherever `square_of` says.
    #[inline]
    pub(crate) fn is_won_with(&self, square_of: impl Fn(usize) -> Square) -> bool {
        let mut covered = self.targets.iter().map(|target| match target.owner {
            Some(owner) => square_of(owner) == target.at,
            None => (0..self.tokens.len()).any(|token| square_of(token) == target.at),
        });
        match self.goal {
            Goal::Any => covered.any(|covered| covered),
            Goal::All => covered.all(|covered| covered),
        }
    }

    /// The squares of the targets that count for a token.
    pub(super) fn goals_of(&self, token: usize) -> Vec<Square> {
        let counting = self.targets.iter().filter(|target| target.accepts(token));
        counting.map(|target| target.at).collect()
    }

    /// The squares that must all be covered, each with the token it needs. `None` if no position covers them.
    pub(super) fn demands(&self) -> Option<Vec<Target>> {
        let mut demands: Vec<Target> = Vec::new();
        for &target in &self.targets {
            match demands.iter_mut().find(|demand| demand.at == target.at) {
                Some(demand) if target.owner.is_some_and(|owner| !demand.accepts(owner)) => {
                    return None;
                }
                Some(demand) => demand.owner = demand.owner.or(target.owner),
                None => demands.push(target),
            }
        }
        let owners_differ = demands.iter().filter_map(|own| own.owner).all_unique();
        (demands.len() <= self.tokens.len() && owners_differ).then_some(demands)
    }

    /// Whether to cover any one target wins.
    pub(super) fn needs_one_target(&self) -> bool {
        !self.needs_every_target()
    }

    /// The tokens that own no target. Exchanging any two of them changes nothing but letters.
    pub(super) fn interchangeable(&self) -> Vec<usize> {
        (0..self.tokens.len())
            .filter(|&token| self.targets.iter().all(|own| own.owner != Some(token)))
            .collect()
    }

    /// The slides from the start that lead through positions which `matches` accepts, one for each step.
    pub(super) fn slides_through<Step>(
        &self,
        steps: impl IntoIterator<Item = Step>,
        matches: impl Fn(&Tokens, &Step) -> bool,
    ) -> Result<Vec<Slide>, Bug> {
        let mut tokens = self.start();
        let follow = |step: Step| {
            let mut moves = Slide::all(tokens.len())
                .filter_map(|slide| Some((slide, self.slide(&tokens, slide)?)));
            let (slide, next) = moves.find(|(_, next)| matches(next, &step))?;
            tokens = next;
            Some(slide)
        };
        let slides: Option<_> = steps.into_iter().map(follow).collect();
        slides.ok_or(Bug::LostPath)
    }
}
