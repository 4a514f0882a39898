//! The call stack of the two depth-first searches, kept on the heap so that no path is too long for it.

use hashbrown::HashSet;

use super::problem::checked;
use super::trace::{Expansion, FRONTIER_SHOWN, Scored};
use super::{Halt, Heuristic, Monitor, Problem};

/// A node of the search tree, with the move that led to it. The root has none.
pub(super) struct Node<P: Problem> {
    step: Option<P::Move>,
    pub(super) state: P::State,
    pub(super) h: f64,
    /// `g + h` to begin with. RBFS raises it.
    pub(super) f: f64,
}

/// One level of the recursion. The first child is the one being looked at.
pub(super) struct Level<P: Problem> {
    pub(super) children: Vec<Node<P>>,
    /// The highest `f` that may be expanded at this level.
    pub(super) limit: f64,
}

/// The levels from the root down. Level 0 holds the root alone, so level `g` holds nodes `g` moves deep.
pub(super) struct Descent<'a, P: Problem> {
    problem: &'a P,
    heuristic: &'a dyn Heuristic<P::State>,
    levels: Vec<Level<P>>,
    on_path: HashSet<P::State>,
    /// The nodes of all levels, and the most memory that has been booked for them.
    held: usize,
    booked: usize,
    successors: Vec<(P::Move, P::State)>,
}

impl<'a, P: Problem> Descent<'a, P> {
    /// A stack with the root on it, under no limit.
    pub(super) fn new(
        problem: &'a P,
        heuristic: &'a dyn Heuristic<P::State>,
        monitor: &mut Monitor,
    ) -> Result<Self, Halt> {
        let state = problem.start();
        let h = checked(heuristic.estimate(&state)?)?;
        let levels = vec![Level { children: vec![Node { step: None, state, h, f: h }], limit: f64::MAX }];
        monitor.queue_is(1);
        Ok(Self {
            problem,
            heuristic,
            levels,
            on_path: HashSet::new(),
            held: 1,
            booked: 0,
            successors: Vec::new(),
        })
    }

    pub(super) fn depth(&self) -> u32 {
        self.levels.len() as u32 - 1
    }

    pub(super) fn level(&mut self) -> &mut Level<P> {
        let deepest = self.levels.len() - 1;
        &mut self.levels[deepest]
    }

    /// The recursive call: expands the first child of the deepest level into a new level.
    /// Successors that are already on the path are left out.
    pub(super) fn descend(&mut self, limit: f64, monitor: &mut Monitor) -> Result<(), Halt> {
        let (g, state) = (self.depth(), self.level().children[0].state.clone());
        monitor.expand(self.problem, &state, g, &mut self.successors)?;
        self.on_path.insert(state);
        let mut children = Vec::with_capacity(self.successors.len());
        for (step, state) in self.successors.drain(..) {
            if !self.on_path.contains(&state) {
                let h = checked(self.heuristic.estimate(&state)?)?;
                children.push(Node { step: Some(step), state, h, f: f64::from(g + 1) + h });
            }
        }
        self.held += children.len();
        self.levels.push(Level { children, limit });
        monitor.queue_is(self.held);
        let bytes = 2 * (self.held * size_of::<Node<P>>() + self.levels.len() * size_of::<Level<P>>());
        if bytes > self.booked {
            monitor.claim(bytes - self.booked)?;
            self.booked = bytes;
        }
        Ok(())
    }

    /// The return: forgets the deepest level. The root's level must stay.
    pub(super) fn ascend(&mut self) {
        self.held -= self.levels.pop().map_or(0, |level| level.children.len());
        if let Some(level) = self.levels.last() {
            self.on_path.remove(&level.children[0].state);
        }
    }

    /// Forgets the first child of the deepest level.
    pub(super) fn discard(&mut self) {
        self.level().children.remove(0);
        self.held -= 1;
    }

    /// The moves to the first child of the deepest level.
    pub(super) fn path(&self) -> Vec<P::Move> {
        self.levels.iter().filter_map(|level| level.children[0].step.clone()).collect()
    }

    /// Describes the expansion that made the deepest level. The frontier is the nodes off the path, deepest first.
    pub(super) fn describe(&self) -> Expansion<'_, P::State> {
        let scored = |g: usize, index: usize| {
            let node = &self.levels[g].children[index];
            Scored { state: &node.state, g: g as u32, h: node.h, f: node.f }
        };
        let deepest = self.levels.len() - 1;
        let waiting = (0..=deepest).rev().flat_map(|g| {
            (usize::from(g < deepest)..self.levels[g].children.len()).map(move |index| scored(g, index))
        });
        Expansion {
            node: scored(deepest - 1, 0),
            parent: deepest.checked_sub(2).map(|g| scored(g, 0).state),
            frontier: waiting.take(FRONTIER_SHOWN).collect(),
            queue: self.held,
        }
    }
}
