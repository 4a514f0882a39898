//! How every node of a trace stands after some number of its steps.

use itertools::Itertools;

use crate::puzzle::trace::{Happening, Trace, TraceStep};

/// What has become of a node so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeStatus {
    /// The search has not come to it yet.
    Unseen,
    Waiting,
    Expanded,
    /// Another node has the same state, and is kept in its place.
    Repeated,
    /// Its estimate is infinite, or it lies past the bound.
    CutOff,
    /// A tree search has dropped it from memory.
    Forgotten,
    Goal,
}

/// A place in a trace. Going forward costs the steps between, and going back replays from the start.
pub(crate) struct Replay {
    done: usize,
    pub(crate) status: Vec<NodeStatus>,
    /// Each node's `f`, which RBFS raises.
    pub(crate) f: Vec<f64>,
    /// A graph search's nodes, in the order that its frontier would give them up.
    queue_order: Option<Vec<usize>>,
}

impl Replay {
    /// The replay before the first step.
    pub(crate) fn new(trace: &Trace) -> Self {
        let is_graph_search = trace.steps.iter().all(|step| step.limit.is_none());
        let is_new = |step: &&TraceStep| matches!(step.happening, Happening::Generate { .. });
        let generated = trace.steps.iter().filter(is_new);
        let generated = generated.map(|step| (step.node, step.f));
        let queue_order = is_graph_search.then(|| {
            let queued = trace.roots.iter().copied().chain(generated);
            let sorted = queued.sorted_by(|a, b| by_value(trace, *a, *b));
            sorted.map(|(node, _)| node).collect()
        });
        let mut replay = Self {
            done: 0,
            status: vec![NodeStatus::Unseen; trace.nodes.len()],
            f: vec![0.0; trace.nodes.len()],
            queue_order,
        };
        replay.rewind(trace);
        replay
    }

    fn rewind(&mut self, trace: &Trace) {
        self.done = 0;
        self.status.fill(NodeStatus::Unseen);
        for &(root, f) in &trace.roots {
            self.status[root] = NodeStatus::Waiting;
            self.f[root] = f;
        }
    }

    /// Goes to just after the first `steps` steps.
    pub(crate) fn seek(&mut self, trace: &Trace, steps: usize) {
        let steps = steps.min(trace.steps.len());
        if steps < self.done {
            self.rewind(trace);
        }
        for step in &trace.steps[self.done..steps] {
            self.apply(trace, step);
        }
        self.done = steps;
    }

    fn apply(&mut self, trace: &Trace, step: &TraceStep) {
        let TraceStep { node, f, .. } = *step;
        match step.happening {
            Happening::Generate {
                replaces: Some(old),
            } if self.status[old] == NodeStatus::Waiting => {
                self.status[old] = NodeStatus::Repeated;
            }
            Happening::BackUp => {
                self.status[trace.nodes[node].children.clone()].fill(NodeStatus::Forgotten)
            }
            _ => {}
        }
        self.status[node] = match step.happening {
            Happening::Expand { .. } => NodeStatus::Expanded,
            // An iterative search is done with a node that it leaves. RBFS may come back to it.
            Happening::BackUp if trace.steps[0].happening == Happening::NewBound => return,
            Happening::Generate { .. } | Happening::BackUp if f.is_infinite() => NodeStatus::CutOff,
            Happening::Generate { .. } | Happening::BackUp | Happening::NewBound => {
                NodeStatus::Waiting
            }
            Happening::Repeat { .. } => NodeStatus::Repeated,
            Happening::CutOff => NodeStatus::CutOff,
            Happening::Goal => NodeStatus::Goal,
        };
        self.f[node] = f;
    }

    /// The nodes that are waiting. A tree search's are the children along its path, the deepest first.
    pub(crate) fn frontier(&self, trace: &Trace) -> Vec<usize> {
        let is_waiting = |&node: &usize| self.status[node] == NodeStatus::Waiting;
        if let Some(order) = &self.queue_order {
            return order.iter().copied().filter(is_waiting).collect();
        }
        let is_iterative = trace.steps[0].happening == Happening::NewBound;
        let mut frontier = Vec::new();
        for parent in trace.ancestry(trace.steps[self.done.saturating_sub(1)].node) {
            let children = trace.nodes[parent].children.clone();
            let mut level = children.filter(is_waiting).collect_vec();
            if !is_iterative {
                level.sort_by(|&a, &b| by_value(trace, (a, self.f[a]), (b, self.f[b])));
            }
            frontier.extend(level);
        }
        frontier.extend(Some(0).filter(is_waiting));
        frontier
    }
}

/// Orders two nodes, each with its `f`: the lower `f` first, and then the lower `h`.
fn by_value(trace: &Trace, (a, a_f): (usize, f64), (b, b_f): (usize, f64)) -> std::cmp::Ordering {
    a_f.total_cmp(&b_f)
        .then(trace.nodes[a].h.total_cmp(&trace.nodes[b].h))
}
