//! What a search tells its monitor as it goes, if the monitor is recording.
//!
//! An event holds numbers and no states, so one compiled search serves with and without a recording.
//! A reader finds the states again by listing the successors of each node that is expanded.

/// The number by which a search knows a node.
pub(crate) type Id = u32;

/// A node of a search, without its state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Node {
    pub(crate) id: Id,
    /// The moves from the start.
    pub(crate) g: u32,
    /// The estimate of the moves that remain.
    pub(crate) h: f64,
    /// The value that the algorithm goes by. RBFS raises it when it backs up.
    pub(crate) f: f64,
}

impl Node {
    /// A node of a search that has no heuristic.
    pub(crate) fn uninformed(id: Id, g: u32) -> Self {
        let f = f64::from(g);
        Self { id, g, h: 0.0, f }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    /// The search begins with this node. A second root is the goal, in a bidirectional search.
    Root(Node),
    /// The events that follow, up to the next expansion, are about this side of a bidirectional search.
    Side { from_goal: bool },
    /// A node's successors are generated. A tree search gives the highest `f` that it may follow.
    Expand(Node, Option<f64>),
    /// The search looks at the next successor. Unless `Keep` follows, it drops it as a repeat.
    NextSuccessor,
    /// That successor becomes a node, in place of any earlier one with the same number.
    Keep(Node),
    /// A tree search leaves a node unexpanded, because it lies past the bound.
    CutOff(Id),
    /// A tree search returns from a node, and gives the lowest `f` that it left unexplored below it.
    BackUp(Id, f64),
    /// An iterative search begins again from the root, under this bound.
    NewBound(f64),
    /// The search ends at this node. `None` stands for the next successor, which never became a node.
    Goal(Option<Id>),
}
