//! The tuned solver: iterative-deepening A* on batches of positions, shared among threads.
//!
//! A position stays in the search only if it passes a [`PruningTable`] in 24 look-ups: 12 symmetric
//! images of the position and 12 of its inverse, which are all equally far from solved. Each
//! look-up is done for a whole batch at once, so that the waits for memory overlap.

pub(crate) mod breadth_first;
pub(crate) mod disk_table;
pub(crate) mod distances;
pub(super) mod pattern;
mod sequences;
mod sweep;
pub(crate) mod table_cache;
pub(super) mod tables;
pub(super) mod vector;
use std::sync::{Arc, OnceLock};

use derive_more::Constructor;

use self::pattern::Pattern;
use self::sequences::{ALLOWED, Sequence};
use self::table_cache::TABLES;
use self::tables::{LARGE, MEDIUM, ON_DISK, PruningTable, SMALL, TableSpec};
use self::vector::indices;
use self::vector::packed::View;
use super::graph::TURNS;
use super::{Pairs, Turn};
use crate::search::support::parallel::{SharedMonitor, run_in_parallel};
use crate::search::{Bug, Halt, Monitor};
use crate::system::memory::prefetch;
use crate::system::vectors::with_wide_vectors;

/// How many positions are expanded together.
const BATCH: usize = 192;
/// The top of the tree is searched breadth first until it is this wide, and then shared out.
const WIDE_ENOUGH: usize = 600;
/// About how much more work an iteration is than the one before, which was two turns shallower.
const GROWTH: u64 = 20;
/// The expansions that take about as long as it takes to get the medium table, or a larger one.
const WORTH_MEDIUM: u64 = 30_000;
const WORTH_LARGE: u64 = 1_200_000;
/// The same for the large table, if it can be worked out from the cached distances.
const WORTH_LARGE_FROM_CACHE: u64 = 300_000;

/// A shortest solution.
pub(crate) fn solve(start: Pairs, monitor: &mut Monitor) -> Result<Vec<Turn>, Halt> {
    let mut in_use = TablesInUse::default();
    let mut expected = 0;
    for length in (start.possible_length(0)..=Sequence::LONGEST).step_by(2) {
        monitor.rule_out_below(f64::from(length));
        monitor.setup("Preparing tables", |monitor| {
            in_use.add_worthwhile(expected, monitor)
        })?;
        let before = monitor.counters().expanded;
        if let Some(solution) = Iteration::new(&in_use.tables, length).run(start, monitor)? {
            return Ok(solution.turns());
        }
        expected = (monitor.counters().expanded - before) * GROWTH;
    }
    Err(Bug::MissedSolution.into())
}

/// The tables of one run. A run starts with the smallest table, so that an easy puzzle never waits
/// for a large table.
#[derive(Default)]
struct TablesInUse {
    tables: Vec<Arc<PruningTable>>,
    tried_disk: bool,
}

impl TablesInUse {
    /// Adds the tables that fit in memory and are either at hand or worth their cost for `expected`
    /// expansions.
    fn add_worthwhile(&mut self, expected: u64, monitor: &mut Monitor) -> Result<(), Halt> {
        if self.tables.is_empty() {
            self.add(&SMALL, monitor)?;
        }
        if self.wants(&MEDIUM, expected >= WORTH_MEDIUM, monitor) {
            self.add(&MEDIUM, monitor)?;
        }
        if !self.tried_disk && self.wants(&ON_DISK, expected >= WORTH_LARGE, monitor) {
            self.tried_disk = true;
            self.tables.extend(disk_table::load(monitor)?);
        }
        let is_worth_large = expected >= WORTH_LARGE
            || expected >= WORTH_LARGE_FROM_CACHE && LARGE.cached_distances().is_some();
        if self.wants(&LARGE, is_worth_large, monitor) {
            self.add(&LARGE, monitor)?;
        }
        Ok(())
    }

    fn add(&mut self, spec: &TableSpec, monitor: &mut Monitor) -> Result<(), Halt> {
        let slot = TABLES.pruning(spec);
        self.tables
            .push(slot.get(spec.bytes(), monitor, |monitor| spec.load_or_build(monitor))?);
        Ok(())
    }

    fn wants(&self, spec: &TableSpec, worth_it: bool, monitor: &Monitor) -> bool {
        let mut sizes = self.tables.iter().map(|table| table.pattern.pairs());
        let better = sizes.all(|pairs| pairs < spec.pattern.pairs());
        better
            && spec.bytes() <= monitor.bytes_left()
            && (worth_it || TABLES.pruning(spec).is_filled())
    }
}

#[derive(Clone, Copy, Constructor)]
struct Node {
    /// The position and its inverse.
    sides: [Pairs; 2],
    path: Sequence,
}

/// The plane that a position must pass when it has a certain number of turns left.
struct Filter<'a> {
    pattern: Pattern,
    views: Vec<View>,
    plane: &'a [u8],
}

impl<'a> Filter<'a> {
    /// Any plane of depth `left` or more is a sound test, and the emptiest rejects the most. A
    /// plane that is nearly full costs more than it saves.
    fn best(tables: &'a [Arc<PruningTable>], left: u8) -> Option<Self> {
        let sound = tables.iter().filter_map(|table| {
            let layer = table.layers.iter().find(|layer| layer.depth >= left)?;
            Some((table.pattern, layer))
        });
        let (pattern, layer) = sound.min_by(|(_, a), (_, b)| a.fullness.total_cmp(&b.fullness))?;
        // A view that rejects a position mostly rejects its children too, one level later. So the
        // levels take the two halves of the views in turn, which is quicker than all on each.
        let mut views = pattern.views();
        let half = views.len() / 2;
        views.rotate_left(usize::from(left % 2) * half);
        views.truncate(half);
        (layer.fullness < 0.995).then(|| Self {
            pattern,
            views,
            plane: &layer.plane,
        })
    }

    fn keep_passing(&self, nodes: &mut Vec<Node>, scratch: &mut Scratch) {
        let Scratch { alive, entries } = scratch;
        alive.clear();
        alive.extend(0..nodes.len() as u32);
        entries.resize(entries.len().max(nodes.len()), 0);
        for look in 0..2 * self.views.len() {
            // Alternating between the position and its inverse rejects sooner, because those two
            // are less alike than two views of one side.
            let view = &self.views[look / 2];
            let entries = &mut entries[..alive.len()];
            // Slices that the closure owns stay in registers.
            let (all, numbers) = (&nodes[..], &alive[..entries.len()]);
            let (plane, side) = (self.plane, look % 2);
            let input = move |n: usize| (&all[numbers[n] as usize].sides[side], view);
            indices(self.pattern.pairs(), input, entries, move |entry| {
                prefetch(plane, entry / 8)
            });
            let (mut kept, numbers) = (0, &mut alive[..entries.len()]);
            for (n, &entry) in entries.iter().enumerate() {
                numbers[kept] = numbers[n];
                kept += usize::from(plane[entry / 8] >> (entry % 8) & 1);
            }
            alive.truncate(kept);
            if kept == 0 {
                break;
            }
        }
        for (to, &from) in alive.iter().enumerate() {
            nodes[to] = nodes[from as usize];
        }
        nodes.truncate(alive.len());
    }
}

#[derive(Clone, Default)]
struct Scratch {
    alive: Vec<u32>,
    entries: Vec<usize>,
}

/// One search for a solution of exactly `length` turns.
struct Iteration<'a> {
    length: usize,
    /// The filter for each number of turns left.
    filters: Vec<Option<Filter<'a>>>,
    solution: OnceLock<Sequence>,
}

impl<'a> Iteration<'a> {
    fn new(tables: &'a [Arc<PruningTable>], length: u8) -> Self {
        let filters = (0..length).map(|left| Filter::best(tables, left)).collect();
        Self {
            length: length.into(),
            filters,
            solution: OnceLock::new(),
        }
    }

    fn run(self, start: Pairs, monitor: &mut Monitor) -> Result<Option<Sequence>, Halt> {
        let mut top = vec![Node::new([start, start.inverse()], Sequence::EMPTY)];
        let mut depth = 0;
        while depth < self.length && top.len() < WIDE_ENOUGH {
            let parents = top;
            let mut children = Vec::new();
            let generated = self.expand(&parents, depth, &mut children, &mut Scratch::default());
            monitor.count(depth, parents.len() as u64, generated);
            monitor.note_queue_size(children.len());
            (top, depth) = (children, depth + 1);
        }
        let is_wide = top.len() >= WIDE_ENOUGH;
        let threads = if is_wide { monitor.threads() } else { 1 };
        let mut scratches = vec![Scratch::default(); threads];
        let tasks = top
            .chunks(BATCH / 4)
            .take_while(|_| self.solution.get().is_none());
        run_in_parallel(monitor, &mut scratches, tasks, |scratch, nodes, shared| {
            self.descend(nodes, depth, top.len(), scratch, shared)
        })?;
        Ok(self.solution.into_inner())
    }

    /// Searches depth first below `nodes`. `held` counts the nodes of the levels so far.
    fn descend(
        &self,
        nodes: &[Node],
        depth: usize,
        held: usize,
        scratch: &mut Scratch,
        shared: &SharedMonitor,
    ) -> Result<(), Halt> {
        if depth == self.length {
            if let Some(goal) = nodes.iter().find(|node| node.sides[0] == Pairs::SOLVED) {
                self.solution.get_or_init(|| goal.path);
            }
            return Ok(());
        }
        let is_unsolved = |_: &_| self.solution.get().is_none();
        for parents in nodes.chunks(BATCH).take_while(is_unsolved) {
            let mut children = Vec::with_capacity(parents.len() * 6);
            let generated = self.expand(parents, depth, &mut children, scratch);
            let mut monitor = shared.lock();
            monitor.count(depth, parents.len() as u64, generated);
            monitor.note_queue_size(held + children.len());
            monitor.check()?;
            drop(monitor);
            self.descend(&children, depth + 1, held + children.len(), scratch, shared)?;
        }
        Ok(())
    }

    /// Leaves in `children` the successors that may still finish in time, and returns how many
    /// successors there were before filtering.
    fn expand(
        &self,
        parents: &[Node],
        depth: usize,
        children: &mut Vec<Node>,
        scratch: &mut Scratch,
    ) -> u64 {
        let allowed = &*ALLOWED;
        with_wide_vectors(
            #[inline(always)]
            || {
                for Node { sides, path } in parents {
                    let [position, inverse] = sides;
                    let mut turns = allowed[path.recent()];
                    while turns != 0 {
                        // Turns that undo each other are neighbours in the list.
                        let turn = turns.trailing_zeros() as usize;
                        let sides = [position.then(&TURNS[turn]), TURNS[turn ^ 1].then(inverse)];
                        children.push(Node::new(sides, path.then(turn)));
                        turns &= turns - 1;
                    }
                }
            },
        );
        let generated = children.len() as u64;
        if let Some(filter) = &self.filters[self.length - depth - 1] {
            filter.keep_passing(children, scratch);
        }
        generated
    }
}
