//! What the searches that take turns have in common.

use crate::search::{EXHAUSTED, Halt, Monitor};
use crate::slide::Slide;
use crate::slide::graph::BoardGraph;
use crate::slide::heuristics::relaxed::Relaxed;

/// Work, in units of about a nanosecond. It is counted and not timed, so that every run takes the
/// same turns.
pub(super) type Effort = u64;

/// About how long a helper works in one turn.
pub(super) const TURN: Effort = 300_000;

/// A proof that a board cannot be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Proof {
    #[error("The targets must all be covered at once, but there are too few tokens for them.")]
    TooFewTokens,
    #[error("The tokens could not get to the targets even if they could stop anywhere.")]
    CutOff,
    #[error(
        "Working back from the targets finds every position that could win, and the start is not \
         among them."
    )]
    NothingLeadsThere,
    #[error("{EXHAUSTED}")]
    Exhausted,
}

/// A solution, or a proof that there is none.
pub(super) type SlidesOrProof = Result<Vec<Slide>, Proof>;

/// The board to solve, with the tables that every worker reads.
#[derive(Clone, Copy)]
pub(super) struct Task<'a, State> {
    /// The graph in which interchangeable tokens have no letters.
    pub(super) graph: &'a BoardGraph<State>,
    pub(super) relaxed: &'a Relaxed,
}

/// What came of a helper's turn.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum HelperResult {
    Nothing,
    /// A solution, with no claim that it is a shortest one.
    Found(Vec<Slide>),
    Refuted(Proof),
    /// The helper has nothing left to try, and has proven nothing.
    GaveUp,
}

/// A search that works a little at a time, beside the search that proves the optimum.
pub(super) trait Helper {
    /// What the helper's next turn will cost, or `None` if the helper has nothing to do for now.
    /// `best` is the shortest solution that anyone has found.
    fn next_effort(&self, best: Option<&[Slide]>) -> Option<Effort>;

    fn take_turn(
        &mut self,
        best: Option<&[Slide]>,
        monitor: &mut Monitor,
    ) -> Result<HelperResult, Halt>;
}
