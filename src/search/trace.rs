//! A way to watch a search one expansion at a time.

/// How much of the frontier an [`Expansion`] shows.
pub(crate) const FRONTIER_SHOWN: usize = 6;

/// A state with the numbers that a search holds for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scored<State> {
    pub(crate) state: State,
    /// Moves from the start.
    pub(crate) g: u32,
    /// The estimate of the moves that remain.
    pub(crate) h: f64,
    /// What the algorithm orders by: for RBFS, the backed-up value.
    pub(crate) f: f64,
}

impl<State> Scored<State> {
    /// A state of a search that has no heuristic.
    pub(super) fn blind(state: State, g: u32) -> Self {
        Self { state, g, h: 0.0, f: f64::from(g) }
    }
}

/// A state that has just been expanded.
pub(crate) struct Expansion<'a, State> {
    pub(crate) node: Scored<&'a State>,
    pub(crate) parent: Option<&'a State>,
    /// The first states waiting, once the successors have joined them.
    pub(crate) frontier: Vec<Scored<&'a State>>,
    pub(crate) queue: usize,
}

/// Is told of each expansion.
pub(crate) trait Tracer<State> {
    fn record<'a>(&mut self, expansion: impl FnOnce() -> Expansion<'a, State>)
    where
        State: 'a;
}

/// No tracing. The expansion is never described, so the call compiles to nothing.
pub(crate) struct Untraced;

impl<State> Tracer<State> for Untraced {
    #[inline(always)]
    fn record<'a>(&mut self, _: impl FnOnce() -> Expansion<'a, State>)
    where
        State: 'a,
    {
    }
}
