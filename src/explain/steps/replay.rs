//! The status of every node of a trace after some number of its steps.

use std::cmp::Ordering;

use hashbrown::HashMap;
use itertools::{Either, Itertools};

use crate::puzzle::explanation::{Explanation, Picks};
use crate::puzzle::trace::{Happening, Trace, TraceStep};
use crate::puzzle::{Algorithm, Position, Puzzle, Request, RunError};
use crate::search::conventions::{GoalTest, Repeats, Rules, Ties};
use crate::search::{Control, Progress, Weight};
use crate::system::names::natural_order;

/// How many expansions are recorded, unless more are asked for.
pub(crate) const MAX_EXPANSIONS: u64 = 20_000;

/// Two values of `f` that differ by less are the same number, added up in another order.
pub(super) const ROUNDING: f64 = 1e-6;

/// What has become of a node so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeStatus {
    /// The search has not come to the node yet.
    Unseen,
    Waiting,
    Expanded,
    /// Another node has the same state, and is kept in this one's place.
    Repeated,
    /// The node's value is infinite, or lies past the bound.
    CutOff,
    /// A tree search dropped the node from memory, in the step of this number.
    Forgotten(u32),
    /// Like `Forgotten`, for a node that was skipped as a repeat, and so never had an `f` that
    /// counted.
    ForgottenRepeat(u32),
    Goal,
}

/// A trace, and a position in it. Seeking forwards or backwards takes time in proportion to the
/// steps passed.
pub(crate) struct RecordedSearch {
    pub(crate) trace: Trace,
    pub(crate) explanation: Explanation,
    pub(crate) weight: Weight,
    pub(crate) algorithm: Algorithm,
    /// The conventions that the search follows, if it is one that conventions apply to.
    pub(crate) rules: Option<Rules>,
    /// The lines of the pseudocode. The words after `#` in each name the steps that light it.
    pub(super) pseudocode: String,
    /// How the conventions take away the algorithm's guarantee, if they do.
    pub(super) lost_guarantee: Option<String>,
    /// For [`Repeats::Expanded`], the step in which each position is expanded.
    pub(super) first_expansions: HashMap<Position, usize>,
    /// How many steps have been made.
    pub(crate) done: usize,
    /// The latest step so far that was an expansion.
    pub(crate) last_expansion: usize,
    /// Whether any node is ever cut off.
    pub(crate) has_cut_offs: bool,
    pub(crate) has_reopenings: bool,
    pub(crate) status: Vec<NodeStatus>,
    /// Each node's `f`, which RBFS raises.
    pub(crate) f: Vec<f64>,
    /// For a node that RBFS has just backed up from, its `f` before that.
    replaced_f: Vec<Option<f64>>,
    /// For each node on a tree search's path, the limit under which it was expanded.
    pub(crate) limits: Vec<f64>,
    /// A graph search's nodes in the order that they leave the frontier, and each node's index in
    /// that order.
    queue: Vec<usize>,
    pub(super) ranks: Vec<usize>,
    /// No node before this place in the queue is waiting.
    head: usize,
    /// The undo log: each node's state before each change, with the step that made the change.
    journal: Vec<(u32, u32, NodeStatus, f64, Option<f64>)>,
}

impl RecordedSearch {
    /// Runs a search for up to `expansions` expansions, and positions the recording before the
    /// first step.
    pub(crate) fn record(
        puzzle: &Puzzle,
        request: &Request,
        expansions: u64,
        control: &Control,
    ) -> Result<Self, RunError> {
        Self::record_watched(puzzle, request, expansions, control, |_| ())
    }

    /// As [`RecordedSearch::record`], and `observer` hears the progress, such as that of a table.
    pub(crate) fn record_watched(
        puzzle: &Puzzle,
        request: &Request,
        expansions: u64,
        control: &Control,
        observer: impl FnMut(&Progress) + Send + 'static,
    ) -> Result<Self, RunError> {
        let explanation = request
            .algorithm
            .row()
            .explanation
            .ok_or(RunError::NoSteps)?;
        let trace = puzzle.trace_watched(request, expansions, control, observer)?;
        let count = trace.nodes.len();
        let rules = puzzle.rules_for(request.algorithm);
        let mut recorded = Self {
            has_cut_offs: trace
                .steps
                .iter()
                .any(|step| step.happening == Happening::CutOff || step.f.is_infinite()),
            has_reopenings: false,
            last_expansion: 0,
            trace,
            explanation,
            weight: request.weight,
            algorithm: request.algorithm,
            rules,
            pseudocode: match rules.filter(|rules| !rules.are_default()) {
                Some(rules) => rules.pseudocode(),
                None => explanation.pseudocode.to_owned(),
            },
            lost_guarantee: puzzle.lost_guarantee(request),
            first_expansions: HashMap::new(),
            done: 0,
            status: vec![NodeStatus::Unseen; count],
            f: vec![0.0; count],
            replaced_f: vec![None; count],
            limits: Vec::new(),
            queue: Vec::new(),
            ranks: vec![0; count],
            head: 0,
            journal: Vec::new(),
        };
        recorded.has_reopenings = recorded
            .trace
            .steps
            .iter()
            .any(|step| recorded.is_reopening(step));
        if recorded.repeats() == Repeats::Expanded {
            for (number, step) in recorded.trace.steps.iter().enumerate() {
                if matches!(step.happening, Happening::Expand { .. }) {
                    recorded
                        .first_expansions
                        .insert(recorded.trace.nodes[step.node].position, number);
                }
            }
        }
        recorded.rewind();
        if recorded.explanation.picks == Picks::NextChild {
            recorded.seek(usize::MAX);
            recorded.has_cut_offs |= recorded.status.contains(&NodeStatus::CutOff);
            recorded.rewind();
        }
        if !recorded.is_tree_search() {
            // A graph search never changes a node's value, so one order serves for every step.
            recorded.seek(usize::MAX);
            recorded.queue = (0..count)
                .sorted_by(|&a, &b| recorded.order(a, b))
                .collect();
            for (rank, &node) in recorded.queue.iter().enumerate() {
                recorded.ranks[node] = rank;
            }
            recorded.rewind();
        }
        Ok(recorded)
    }

    pub(crate) fn is_tree_search(&self) -> bool {
        matches!(self.explanation.picks, Picks::BestChild | Picks::NextChild)
    }

    /// Who wins a tie. A search that takes no conventions prefers the lower estimate, if it has
    /// any.
    pub(super) fn ties(&self) -> Ties {
        self.rules.map_or(Ties::LowerH, |rules| rules.ties)
    }

    pub(crate) fn repeats(&self) -> Repeats {
        let own = if self.is_tree_search() {
            Repeats::Path
        } else {
            Repeats::Reached
        };
        self.rules.map_or(own, |rules| rules.repeats)
    }

    /// Whether the search ends at a goal as soon as it generates one.
    pub(super) fn tests_children(&self) -> bool {
        let own = self.explanation.picks == Picks::Oldest;
        self.rules
            .map_or(own, |rules| rules.goal_test == GoalTest::Generated)
    }

    /// Which of two waiting nodes comes first. For a tree search they must be siblings.
    pub(super) fn order(&self, a: usize, b: usize) -> Ordering {
        let [first, second] = [a, b].map(|node| &self.trace.nodes[node]);
        let by_rule = match self.explanation.picks {
            Picks::Oldest => first.depth.cmp(&second.depth),
            Picks::Newest => second.depth.cmp(&first.depth),
            Picks::NextChild => Ordering::Equal,
            Picks::LowestValue | Picks::BestChild => self.f[a].total_cmp(&self.f[b]),
        };
        let name = |node| self.trace.own_name(node).unwrap_or_default();
        let by_ties = || match (self.ties(), self.explanation.picks) {
            (Ties::Newest, _) => b.cmp(&a),
            (Ties::Name, Picks::LowestValue) => natural_order(&name(a), &name(b)),
            (Ties::LowerH, Picks::LowestValue | Picks::BestChild) => first.h.total_cmp(&second.h),
            _ => Ordering::Equal,
        };
        by_rule.then_with(by_ties).then(a.cmp(&b))
    }

    fn rewind(&mut self) {
        self.done = 0;
        self.head = 0;
        self.last_expansion = 0;
        self.limits.clear();
        self.journal.clear();
        self.replaced_f.fill(None);
        self.status.fill(NodeStatus::Unseen);
        for &(root, f) in &self.trace.roots {
            self.status[root] = if f.is_finite() {
                NodeStatus::Waiting
            } else {
                NodeStatus::CutOff
            };
            self.f[root] = f;
        }
    }

    /// Goes to just after the first `steps` steps.
    pub(crate) fn seek(&mut self, steps: usize) {
        if steps < self.done {
            self.undo_to(steps);
        }
        while self.done < steps.min(self.trace.steps.len()) {
            self.apply(self.trace.steps[self.done]);
            self.done += 1;
        }
        while self
            .queue
            .get(self.head)
            .is_some_and(|&node| !self.is_waiting(node))
        {
            self.head += 1;
        }
    }

    fn undo_to(&mut self, steps: usize) {
        while let Some((_, node, status, f, replaced_f)) =
            self.journal.pop_if(|(step, ..)| *step as usize >= steps)
        {
            self.put(node as usize, status, f);
            self.replaced_f[node as usize] = replaced_f;
        }
        for step in self.trace.steps[steps..self.done].iter().rev() {
            match step.happening {
                Happening::Expand { .. } => {
                    self.limits.pop();
                }
                Happening::BackUp => self.limits.extend(step.limit),
                _ => {}
            }
        }
        let expands = |step: &TraceStep| matches!(step.happening, Happening::Expand { .. });
        self.last_expansion = self.trace.steps[..steps]
            .iter()
            .rposition(expands)
            .unwrap_or(0);
        self.done = steps;
    }

    fn put(&mut self, node: usize, status: NodeStatus, f: f64) {
        self.status[node] = status;
        self.f[node] = f;
        if status == NodeStatus::Waiting {
            self.head = self.head.min(self.ranks[node]);
        }
    }

    /// Changes a node in a way that can be undone.
    fn change(&mut self, node: usize, status: NodeStatus, f: f64) {
        self.journal.push((
            self.done as u32,
            node as u32,
            self.status[node],
            self.f[node],
            self.replaced_f[node].take(),
        ));
        self.put(node, status, f);
    }

    fn apply(&mut self, step: TraceStep) {
        let TraceStep { node, f, .. } = step;
        match step.happening {
            Happening::Expand { .. } => {
                self.limits.extend(step.limit);
                self.last_expansion = self.done;
            }
            Happening::Generate {
                replaces: Some(old),
            } if self.is_waiting(old) => self.change(old, NodeStatus::Repeated, self.f[old]),
            Happening::BackUp => {
                self.limits.pop();
                for child in self.trace.nodes[node].children.clone() {
                    let forgotten = match self.status[child] {
                        NodeStatus::Repeated => NodeStatus::ForgottenRepeat,
                        _ => NodeStatus::Forgotten,
                    };
                    self.change(child, forgotten(self.done as u32), self.f[child]);
                }
            }
            _ => {}
        }
        let status = match step.happening {
            Happening::Expand { .. } => NodeStatus::Expanded,
            // An iterative search is done with a node that it leaves. RBFS may come back to it.
            Happening::BackUp if self.explanation.picks == Picks::NextChild => return,
            Happening::Generate { .. } | Happening::BackUp if f.is_infinite() => NodeStatus::CutOff,
            // IDA* comes to such a child only later, but it is no candidate meanwhile.
            Happening::Generate { .. } if self.is_past_bound(f) => NodeStatus::CutOff,
            Happening::Generate { .. } | Happening::BackUp | Happening::NewBound => {
                NodeStatus::Waiting
            }
            Happening::Repeat { .. } | Happening::Discard => NodeStatus::Repeated,
            Happening::CutOff => NodeStatus::CutOff,
            Happening::Goal => NodeStatus::Goal,
        };
        let before = self.f[node];
        self.change(node, status, f);
        self.replaced_f[node] =
            (step.happening == Happening::BackUp && before < f).then_some(before);
    }

    /// Whether a child with this `f` lies past the present bound of an iterative search.
    pub(super) fn is_past_bound(&self, f: f64) -> bool {
        self.explanation.picks == Picks::NextChild
            && self.limits.last().is_some_and(|&bound| f > bound)
    }

    /// The node's previous `f`, if RBFS has raised it.
    pub(crate) fn outdated_f(&self, node: usize) -> Option<f64> {
        let traced = &self.trace.nodes[node];
        let own = traced.g.as_f64() + traced.h;
        self.replaced_f[node].or(Some(own).filter(|own| {
            self.explanation.picks == Picks::BestChild && self.f[node] > own + ROUNDING
        }))
    }

    /// The node that a step is about. A `step` of `None` gives the start node.
    pub(crate) fn node_of(&self, step: Option<usize>) -> usize {
        step.map_or(0, |step| self.trace.steps[step].node)
    }

    /// How many nodes the search has come to after so many steps.
    pub(crate) fn nodes_seen(&self, steps: usize) -> usize {
        self.trace.steps[..steps]
            .iter()
            .map(|step| step.node + 1)
            .fold(self.trace.roots.len(), usize::max)
    }

    pub(super) fn is_waiting(&self, node: usize) -> bool {
        self.status[node] == NodeStatus::Waiting
    }

    /// A node's waiting children, the best first.
    pub(super) fn waiting_children(&self, node: usize) -> impl Iterator<Item = usize> {
        let children = self.trace.nodes[node].children.clone();
        children
            .filter(|&child| self.is_waiting(child))
            .sorted_by(|&a, &b| self.order(a, b))
    }

    /// The nodes that are waiting, in order. A tree search's are the children along its path, the
    /// deepest first.
    pub(crate) fn frontier(&self) -> impl Iterator<Item = usize> {
        if !self.is_tree_search() {
            let rest = self.queue[self.head..].iter().copied();
            return Either::Left(rest.filter(|&node| self.is_waiting(node)));
        }
        let latest = self.trace.steps[..self.done]
            .last()
            .map_or(0, |step| step.node);
        let children = self
            .trace
            .ancestry(latest)
            .flat_map(|node| self.waiting_children(node));
        Either::Right(children.chain(Some(0).filter(|&root| self.is_waiting(root))))
    }

    /// For RBFS, the waiting node whose `f` is the limit of `node`: the best sibling of it or of an
    /// ancestor.
    pub(crate) fn alternative(&self, node: usize) -> Option<usize> {
        let parents = self.trace.ancestry(node).skip(1);
        let siblings =
            parents.filter_map(|parent| self.waiting_children(parent).find(|&other| other != node));
        let best = siblings.min_by(|&a, &b| self.f[a].total_cmp(&self.f[b]));
        best.filter(|_| self.explanation.picks == Picks::BestChild)
    }
}
