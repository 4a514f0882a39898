//! The first steps of a search, as a tree of nodes and a list of what happened to them.
//!
//! The steps are the real algorithm's own events. All that is added here is the state and the move
//! of each node.

use std::ops::Range;

use derive_more::Constructor;
use hashbrown::HashMap;
use itertools::Itertools;

use super::domain::{Graph, GraphTask};
use super::explanation::{Explanation, Value};
use super::run::Searching;
use super::{Heuristic, Move, Position, Puzzle, Request, RunError, new_monitor};
use crate::puzzle::Cost;
use crate::search::conventions::Ties;
use crate::search::support::trace::{self, Event, Id};
use crate::search::{self, Control, Halt, Monitor, Progress};

/// A search that drops no repeats can go deeper for ever, and its paths grow with it. Unless the
/// user sets a limit, only so many of its expansions are recorded.
const RECORDED_WITHOUT_DROPPING: u64 = 1000;

/// A node of the search tree: a state, reached by one particular path.
#[derive(Clone, Debug, PartialEq, Constructor)]
pub(crate) struct TraceNode {
    /// The parent, which comes earlier in the list, and the move from it. A root has none.
    pub(crate) parent: Option<(usize, Move)>,
    /// The child nodes, one for each successor, if the node was ever expanded.
    pub(crate) children: Range<usize>,
    pub(crate) position: Position,
    /// The number of moves from the node's root, and their cost.
    pub(crate) depth: u32,
    pub(crate) g: Cost,
    /// Whether the node's root is a goal, as in the backward half of a bidirectional search.
    pub(crate) from_goal: bool,
    pub(crate) h: f64,
}

/// What happened to a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Happening {
    /// The node's successors were generated. It had been expanded `before` times already.
    Expand {
        before: u32,
    },
    /// The node joined the frontier, perhaps in place of a node that had the same state by a longer
    /// way.
    Generate {
        replaces: Option<usize>,
    },
    /// The node was dropped, because the node `twin` has the same state.
    Repeat {
        twin: usize,
    },
    /// The node was taken from the frontier and dropped, because its state had been expanded.
    Discard,
    /// The node was left unexpanded, because it lies past the bound.
    CutOff,
    /// The search returned from the node, and forgot its children.
    BackUp,
    /// The search began again from the node, under a higher bound.
    NewBound,
    Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Constructor)]
pub(crate) struct TraceStep {
    pub(crate) node: usize,
    pub(crate) happening: Happening,
    /// The node's value after the step. When the search backs up, this is the lowest `f` that was
    /// left below the node.
    pub(crate) f: f64,
    /// The highest `f` that a tree search may follow here.
    pub(crate) limit: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trace {
    pub(crate) nodes: Vec<TraceNode>,
    /// The start, and for a bidirectional search the goal, each with its `f`.
    pub(crate) roots: Vec<(usize, f64)>,
    pub(crate) steps: Vec<TraceStep>,
    /// Set if the search ended within the recording: with a solution, or with none to find.
    pub(crate) end: Option<Option<Vec<Move>>>,
    /// The puzzle that was searched.
    pub(crate) puzzle: Puzzle,
}

impl Puzzle {
    /// Records up to `expansions` expansions. At a limit of time or memory the trace is just
    /// shorter.
    pub(crate) fn trace(
        &self,
        request: &Request,
        expansions: u64,
        control: &Control,
    ) -> Result<Trace, RunError> {
        self.trace_watched(request, expansions, control, |_| ())
    }

    /// As [`Puzzle::trace`], and `observer` hears the progress, such as that of a table.
    pub(crate) fn trace_watched(
        &self,
        request: &Request,
        expansions: u64,
        control: &Control,
        observer: impl FnMut(&Progress) + Send + 'static,
    ) -> Result<Trace, RunError> {
        request.check(self.kind())?;
        let explanation = request
            .algorithm
            .row()
            .explanation
            .ok_or(RunError::NoSteps)?;
        let is_capped =
            self.drops_nothing(request.algorithm) && request.limits.expansions.is_none();
        let expansions = if is_capped {
            expansions.min(RECORDED_WITHOUT_DROPPING)
        } else {
            expansions
        };
        let limits = request.limits.with_expansions(expansions);
        let monitor = &mut new_monitor(limits, control).observed_by(observer);
        let heuristic = request.heuristic_for(self.kind());
        let heuristic = heuristic.unwrap_or(Heuristic::Zero);
        let tracing = Tracing {
            puzzle: self,
            request,
            explanation,
        };
        self.with_graph(tracing, &heuristic, monitor)
    }
}

struct Tracing<'a> {
    puzzle: &'a Puzzle,
    request: &'a Request,
    explanation: Explanation,
}

impl GraphTask for Tracing<'_> {
    type Output = Trace;

    fn run<G: Graph>(
        self,
        graph: &G,
        heuristic: &dyn search::Heuristic<G::State>,
        monitor: &mut Monitor,
    ) -> Result<Trace, Halt> {
        monitor.events = Some(Vec::new());
        let rules = self.puzzle.rules_for(self.request.algorithm);
        let searching = Searching {
            request: self.request,
            rules,
        };
        let end = match searching.run(graph, heuristic, monitor) {
            Err(halt) if halt.is_limit() => None,
            ended => Some(ended?),
        };
        let mut builder = TraceBuilder {
            graph,
            value: &|node| {
                self.explanation
                    .value
                    .of(node.depth, node.g, node.h, self.request.weight)
            },
            unit: if self.explanation.value == Value::Depth {
                1.0
            } else {
                graph.cost_unit()
            },
            trace: Trace {
                end,
                puzzle: self.puzzle.clone(),
                nodes: Vec::new(),
                roots: Vec::new(),
                steps: Vec::new(),
            },
            sorts_children: rules.is_some_and(|rules| rules.ties == Ties::Name),
            states: Vec::new(),
            times_expanded: Vec::new(),
            by_id: HashMap::new(),
            by_state: HashMap::new(),
            from_goal: false,
            limits: Vec::new(),
            unseen: 0..0,
        };
        let mut events = monitor.events.take().into_iter().flatten().peekable();
        while let Some(event) = events.next() {
            let kept = events.next_if(|next| matches!(next, Event::Keep(_)));
            builder.follow(kept.unwrap_or(event).divided_by(builder.unit));
        }
        Ok(builder.trace)
    }
}

/// Turns a search's events into a [`Trace`].
struct TraceBuilder<'a, G: Graph> {
    graph: &'a G,
    /// Works out `f` for a node to which the search gave no `f`.
    value: &'a dyn Fn(&TraceNode) -> f64,
    /// How many of the search's units make an `f` of 1.
    unit: f64,
    /// Whether the search generates children in the order of their names.
    sorts_children: bool,
    trace: Trace,
    /// For each node, its state and how often it has been expanded.
    states: Vec<G::State>,
    times_expanded: Vec<u32>,
    /// The latest node and `f` for each of the search's numbers, and the latest node for each
    /// state. The keys tell the two sides of a bidirectional search apart.
    by_id: HashMap<(bool, Id), (usize, f64)>,
    by_state: HashMap<(bool, G::State), usize>,
    from_goal: bool,
    /// For a tree search, the limit of each node on the current path.
    limits: Vec<f64>,
    /// The children of the last expansion that the search has not looked at yet.
    unseen: Range<usize>,
}

impl<G: Graph> TraceBuilder<'_, G> {
    fn follow(&mut self, event: Event) -> Option<()> {
        let limit = self.limits.last().copied();
        let (node, happening, f, limit) = match event {
            Event::Root(root) => {
                self.from_goal = !self.trace.roots.is_empty();
                let state = if self.from_goal {
                    self.graph
                        .reversible()?
                        .goals()
                        .into_iter()
                        .unique()
                        .nth(root.id as usize)?
                } else {
                    self.graph.start()
                };
                let node = self.add(None, Cost::ZERO, state);
                self.trace.roots.push((node, root.f));
                self.keep(node, root);
                return None;
            }
            Event::Side { from_goal } => {
                self.from_goal = from_goal;
                return None;
            }
            Event::Expand(expanded, limit) => {
                let (node, _) = self.find(expanded.id)?;
                self.limits.extend(limit);
                (node, self.expand(node), expanded.f, limit)
            }
            Event::Keep(kept) => {
                let node = self.unseen.next()?;
                let replaces = self.keep(node, kept);
                (node, Happening::Generate { replaces }, kept.f, limit)
            }
            Event::NextSuccessor => {
                let node = self.unseen.next()?;
                let twin = *self
                    .by_state
                    .get(&(self.from_goal, self.states[node].clone()))?;
                self.trace.nodes[node].h = self.trace.nodes[twin].h;
                (
                    node,
                    Happening::Repeat { twin },
                    (self.value)(&self.trace.nodes[node]),
                    limit,
                )
            }
            Event::Discard(id) => self
                .find(id)
                .map(|(node, f)| (node, Happening::Discard, f, limit))?,
            Event::CutOff(id) => self
                .find(id)
                .map(|(node, f)| (node, Happening::CutOff, f, limit))?,
            Event::BackUp(id, f) => {
                let (node, _) = self.find(id)?;
                (node, Happening::BackUp, f, self.limits.pop())
            }
            Event::NewBound(bound) => (0, Happening::NewBound, self.trace.roots[0].1, Some(bound)),
            Event::Goal(id) => {
                let node = id.map_or(self.unseen.next(), |id| Some(self.find(id)?.0))?;
                let kept = id.and_then(|id| self.find(id));
                let f = kept.map_or((self.value)(&self.trace.nodes[node]), |(_, f)| f);
                (node, Happening::Goal, f, limit)
            }
        };
        let step = TraceStep::new(node, happening, f, limit);
        self.trace.steps.push(step);
        Some(())
    }

    fn find(&self, id: Id) -> Option<(usize, f64)> {
        self.by_id.get(&(self.from_goal, id)).copied()
    }

    fn add(&mut self, parent: Option<(usize, Move)>, g: Cost, state: G::State) -> usize {
        let depth = parent.map_or(0, |(parent, _)| self.trace.nodes[parent].depth + 1);
        let position = self.graph.position(&state);
        let node = TraceNode::new(parent, 0..0, position, depth, g, self.from_goal, 0.0);
        self.trace.nodes.push(node);
        self.states.push(state);
        self.times_expanded.push(0);
        self.states.len() - 1
    }

    /// Notes the number that the search gave to a node, and returns the node that had that number
    /// before.
    fn keep(&mut self, node: usize, kept: trace::Node) -> Option<usize> {
        self.trace.nodes[node].h = kept.h;
        self.by_state
            .insert((self.from_goal, self.states[node].clone()), node);
        let earlier = self.by_id.insert((self.from_goal, kept.id), (node, kept.f));
        earlier.map(|(earlier, _)| earlier)
    }

    /// The cost of the move between a node and its child. Searching backwards, the real move leads
    /// from the child.
    fn cost(&self, node: usize, step: &G::Move, child: &G::State) -> Cost {
        let state = &self.states[node];
        if !self.from_goal {
            return self.graph.exact_cost(state, step);
        }
        let mut onward = Vec::new();
        self.graph.successors(child, &mut onward);
        let back = onward.iter().find(|(_, next)| next == state);
        back.map_or(Cost::ZERO, |(step, _)| self.graph.exact_cost(child, step))
    }

    /// A node that is expanded again keeps the children that it had.
    fn expand(&mut self, node: usize) -> Happening {
        let before = self.times_expanded[node];
        self.times_expanded[node] += 1;
        if before == 0 {
            let first = self.states.len();
            let mut successors = Vec::new();
            match self.graph.reversible().filter(|_| self.from_goal) {
                Some(both_ways) => both_ways.predecessors(&self.states[node], &mut successors),
                None => self.graph.successors(&self.states[node], &mut successors),
            }
            if self.sorts_children {
                successors.sort_by_key(|(_, state)| self.graph.name_rank(state));
            }
            for (step, state) in successors {
                let g = self.trace.nodes[node].g + self.cost(node, &step, &state);
                self.add(Some((node, Move::new(step))), g, state);
            }
            self.trace.nodes[node].children = first..self.states.len();
        }
        self.unseen = self.trace.nodes[node].children.clone();
        Happening::Expand { before }
    }
}

impl Trace {
    /// The nodes from `node` up to its root.
    pub(crate) fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| Some(self.nodes[node].parent?.0))
    }

    /// The moves from a node's root to the node.
    pub(crate) fn path(&self, node: usize) -> Vec<Move> {
        let edges = self
            .ancestry(node)
            .filter_map(|node| self.nodes[node].parent);
        let mut moves: Vec<Move> = edges.map(|(_, step)| step).collect();
        moves.reverse();
        moves
    }

    /// The name of a node's position, if positions have names.
    pub(crate) fn own_name(&self, node: usize) -> Option<String> {
        self.puzzle.name_of(&self.nodes[node].position)
    }

    /// A node's name: its position's name, or else the last `moves` moves to the node. In the
    /// backward half of a bidirectional search, the moves lead from the goal.
    pub(crate) fn name(&self, node: usize, moves: usize) -> String {
        if let Some(name) = self.own_name(node) {
            return name;
        }
        let mut words = Vec::new();
        for above in self.ancestry(node).take(moves.saturating_add(1)) {
            match self.nodes[above].parent {
                Some(_) if words.len() == moves => words.push("…".to_owned()),
                Some((_, step)) => words.push(step.to_string()),
                None if above > 0 => words.push("the goal".to_owned()),
                None if words.is_empty() => words.push("the start".to_owned()),
                None => {}
            }
        }
        words.iter().rev().join(" ")
    }
}
