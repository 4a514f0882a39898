//! What makes a layout a puzzle, how tokens move, and when they have won.

use std::sync::Arc;

use derive_more::Constructor;
use itertools::Itertools;

use super::{
    Axes, Direction, Goal, Layout, LayoutError, MAX_TARGETS, MAX_TOKENS, Square, Target, Tokens,
    letter,
};

/// The rule of sliding: where the token on `from` ends, in each of [`Direction::ALL`].
///
/// On an empty board the token would run to `alone`, the row or column before the edge, an obstacle
/// or a wall. The nearest of `tokens` that stands in its line stops it sooner, and so does any of
/// `traps`, on which the token stays. Play calls this function, and so does every solver.
#[inline(always)]
pub(super) fn slide_ends(
    from: Square,
    alone: [u16; 4],
    tokens: &[Square],
    traps: &[Square],
) -> [Square; 4] {
    let [mut up, mut down, mut left, mut right] = alone;
    let mut stop_short_of = |other: &Square, gap: u16| {
        if other.x == from.x && other.y != from.y {
            if other.y < from.y {
                up = up.max(other.y + gap)
            } else {
                down = down.min(other.y - gap)
            }
        } else if other.y == from.y && other.x != from.x {
            if other.x < from.x {
                left = left.max(other.x + gap)
            } else {
                right = right.min(other.x - gap)
            }
        }
    };
    for token in tokens {
        stop_short_of(token, 1);
    }
    for trap in traps {
        stop_short_of(trap, 0);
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
    /// Whether the two slides could be made in either order, to the same effect. Two slides of one
    /// token never can: the first decides where the second starts.
    pub(crate) fn may_swap(&self, other: &Self) -> bool {
        self.token != other.token
    }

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

    /// The targets that count in this round.
    #[inline]
    pub(crate) fn active_targets(&self) -> &[Target] {
        match self.goal {
            Goal::Only(target) => self.targets.get(target..=target).unwrap_or_default(),
            Goal::Any | Goal::All => &self.targets,
        }
    }

    /// Whether the board has several targets, which must all be covered at once.
    pub(crate) fn needs_every_target(&self) -> bool {
        self.goal == Goal::All && self.targets.len() > 1
    }

    /// Checks that the layout is valid, except that it may still lack a token or a target. The
    /// squares of its tokens and targets must be on the board.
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
        for (target, &Target { at, owner, .. }) in self.targets.iter().enumerate() {
            if self.is_obstacle(at) {
                return Err(LayoutError::TargetBlocked { target, at });
            }
            if let Some(owner) = owner.filter(|&owner| owner >= self.tokens.len()) {
                return Err(LayoutError::NoSuchOwner { target, at, owner });
            }
        }
        match self.goal {
            Goal::Only(target) if target >= self.targets.len().max(1) => {
                Err(LayoutError::NoSuchTarget(target))
            }
            _ => Ok(()),
        }
    }
}

/// A layout that is a puzzle, though perhaps one with no solution.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Deref)]
pub(crate) struct Board {
    #[deref(forward)]
    layout: Arc<Layout>,
    /// What the tokens have done already, if the puzzle starts in the middle of a game.
    axes: [Axes; MAX_TOKENS],
}

impl Board {
    pub(crate) fn new(layout: Layout) -> Result<Self, LayoutError> {
        if layout.tokens.is_empty() {
            return Err(LayoutError::NoToken);
        }
        if layout.targets.is_empty() {
            return Err(LayoutError::NoTarget);
        }
        layout.check_draft()?;
        Ok(Self {
            layout: Arc::new(layout),
            axes: Default::default(),
        })
    }

    /// The same board, with the tokens starting from a position that moves have led to.
    pub(crate) fn with_tokens(&self, tokens: &Tokens) -> Self {
        let mut layout = Layout::clone(self);
        layout.tokens = tokens.to_vec();
        Self {
            layout: Arc::new(layout),
            axes: tokens.axes,
        }
    }

    /// The same board, with the rule that a token must turn on or off.
    pub(crate) fn with_must_turn(&self, must_turn: bool) -> Self {
        let mut layout = Layout::clone(self);
        layout.rules.must_turn = must_turn;
        Self {
            layout: Arc::new(layout),
            axes: Default::default(),
        }
    }

    /// The position that a solution starts from.
    pub(crate) fn start(&self) -> Tokens {
        Tokens {
            axes: self.axes,
            ..self.layout.start()
        }
    }

    /// The tokens after a slide, or `None` if there is no such token or it cannot move that way.
    pub(crate) fn slide(&self, tokens: &Tokens, slide: Slide) -> Option<Tokens> {
        let token = usize::from(slide.token);
        let from = *tokens.get(token)?;
        // Only the slide's own direction is scanned, because a line can be thousands of squares
        // long.
        let mut alone = Direction::ALL.map(|direction| from.along(direction));
        alone[slide.direction as usize] = self
            .ray(from, slide.direction)
            .last()
            .unwrap_or(from)
            .along(slide.direction);
        let mut after = *tokens;
        let ends = slide_ends(from, alone, tokens, &self.traps_of(token));
        after.squares[token] = ends[slide.direction as usize];
        if self.must_turn(token) {
            after.axes[token].0 |= Axes::of(slide.direction).0;
        }
        (after[token] != from).then_some(after)
    }

    /// The rule of winning. `token_at` gives each token's square and the axes along which it has
    /// slid.
    #[inline]
    pub(crate) fn is_won_with(&self, token_at: impl Fn(usize) -> (Square, Axes)) -> bool {
        let counts_on = |token: usize, target: &Target| {
            let (at, axes) = token_at(token);
            at == target.at && (axes == Axes::BOTH || !self.rules.must_turn)
        };
        // One covered target settles a goal of any, and one uncovered target a goal of all.
        let needs_all = self.goal == Goal::All;
        for target in self.active_targets() {
            let is_covered = match target.owner {
                Some(owner) => counts_on(owner, target),
                None => (0..self.tokens.len()).any(|token| counts_on(token, target)),
            };
            if is_covered != needs_all {
                return is_covered;
            }
        }
        needs_all
    }

    pub(crate) fn is_won_by(&self, tokens: &Tokens) -> bool {
        self.is_won_with(|token| (tokens[token], tokens.axes[token]))
    }

    /// A token that stands on one of its targets, but does not count there because it has not
    /// turned.
    pub(crate) fn yet_to_turn(&self, tokens: &Tokens) -> Option<usize> {
        let is_waiting = |&token: &usize| {
            tokens.axes[token] != Axes::BOTH && self.goals_of(token).contains(&tokens[token])
        };
        (0..tokens.len())
            .filter(|&token| self.must_turn(token))
            .find(is_waiting)
    }

    /// Whether all the slides can be made, and the last one wins.
    pub(super) fn is_solved_by(&self, slides: &[Slide]) -> bool {
        let end = slides
            .iter()
            .try_fold(self.start(), |tokens, &slide| self.slide(&tokens, slide));
        end.is_some_and(|tokens| self.is_won_by(&tokens))
    }

    /// The squares of the targets that count for a token.
    pub(super) fn goals_of(&self, token: usize) -> Vec<Square> {
        let counting = self
            .active_targets()
            .iter()
            .filter(|target| target.accepts(token));
        counting.map(|target| target.at).collect()
    }

    /// The squares that end a token's slide when it reaches them.
    pub(super) fn traps_of(&self, token: usize) -> Vec<Square> {
        if self.rules.targets_stop {
            self.goals_of(token)
        } else {
            Vec::new()
        }
    }

    /// Whether it matters along which axes a token has slid.
    pub(crate) fn must_turn(&self, token: usize) -> bool {
        self.rules.must_turn
            && self
                .active_targets()
                .iter()
                .any(|target| target.accepts(token))
    }

    /// The squares that must all be covered, each with the token it needs. `None` if no position
    /// covers them.
    pub(super) fn demands(&self) -> Option<Vec<Target>> {
        let mut demands: Vec<Target> = Vec::new();
        for &target in self.active_targets() {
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

    /// Whether covering any one target wins.
    pub(super) fn needs_one_target(&self) -> bool {
        !self.needs_every_target()
    }

    /// The tokens that own no target. Exchanging any two of them changes nothing but letters.
    pub(super) fn interchangeable(&self) -> Vec<usize> {
        (0..self.tokens.len())
            .filter(|&token| {
                self.active_targets()
                    .iter()
                    .all(|own| own.owner != Some(token))
            })
            .collect()
    }
}
