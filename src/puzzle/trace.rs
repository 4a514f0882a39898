//! The first expansions of a search, recorded so that they can be gone through in either direction.

use hashbrown::HashMap;

use super::space::{Space, Task};
use super::{Algorithm, Heuristic, Move, Position, Puzzle, Request};
use crate::search::trace::{Expansion, Scored, Tracer};
use crate::search::{self, Control, Halt, Limits, Monitor};

/// One expansion.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TraceStep {
    pub(crate) expanded: Scored<Position>,
    /// Its place in [`Trace::tree`].
    pub(crate) node: usize,
    /// How often that node had been expanded before.
    pub(crate) repeats: u32,
    /// The head of the frontier afterwards, and its whole size.
    pub(crate) frontier: Vec<Scored<Position>>,
    pub(crate) queue: usize,
}

/// A node of the search tree: a state, reached by one particular path.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TreeNode {
    /// It comes earlier in the list. A root has none.
    pub(crate) parent: Option<usize>,
    /// The steps that expanded it, in order. There is at least one.
    pub(crate) steps: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Trace {
    pub(crate) steps: Vec<TraceStep>,
    pub(crate) tree: Vec<TreeNode>,
    /// Set if the search ended within the recording: with a solution, or with none to find.
    pub(crate) end: Option<Option<Vec<Move>>>,
}

impl Puzzle {
    /// Records up to `expansions` expansions. At a limit of time or memory the trace is just shorter.
    pub(crate) fn trace(&self, request: &Request, expansions: u64, control: Control) -> Result<Trace, Halt> {
        let monitor = &mut Monitor::new(Limits { expansions, ..request.limits }, control);
        self.perform(
            Tracing(request.algorithm),
            &request.heuristic_for(self.kind()).unwrap_or(Heuristic::Zero),
            monitor,
        )
    }
}

struct Tracing(Algorithm);

impl Task for Tracing {
    type Output = Trace;

    fn run<S: Space>(
        self,
        space: &S,
        heuristic: &dyn search::Heuristic<S::State>,
        monitor: &mut Monitor,
    ) -> Result<Trace, Halt> {
        let mut recorder =
            Recorder { space, trace: Trace::default(), latest: HashMap::new(), nodes: HashMap::new() };
        match self.0.search(space, heuristic, monitor, &mut recorder) {
            Ok(path) => recorder.trace.end = Some(path.map(|path| path.into_iter().map(S::step).collect())),
            Err(halt) if halt.is_limit() => {}
            Err(halt) => return Err(halt),
        }
        Ok(recorder.trace)
    }
}

struct Recorder<'s, S: Space> {
    space: &'s S,
    trace: Trace,
    /// The node as which each state was last expanded. That is the node whose children come next.
    latest: HashMap<S::State, usize>,
    nodes: HashMap<(Option<usize>, S::State), usize>,
}

impl<S: Space> Tracer<S::State> for Recorder<'_, S> {
    fn record<'a>(&mut self, expansion: impl FnOnce() -> Expansion<'a, S::State>)
    where
        S::State: 'a,
    {
        let Expansion { node: expanded, parent, frontier, queue } = expansion();
        let Trace { steps, tree, .. } = &mut self.trace;
        let parent = parent.and_then(|parent| self.latest.get(parent).copied());
        let node = *self.nodes.entry((parent, expanded.state.clone())).or_insert_with(|| {
            tree.push(TreeNode { parent, steps: Vec::new() });
            tree.len() - 1
        });
        self.latest.insert(expanded.state.clone(), node);
        let repeats = tree[node].steps.len() as u32;
        tree[node].steps.push(steps.len());
        let shown = |Scored { state, g, h, f }| Scored { state: self.space.position(state), g, h, f };
        steps.push(TraceStep {
            expanded: shown(expanded),
            node,
            repeats,
            frontier: frontier.into_iter().map(shown).collect(),
            queue,
        });
    }
}
