//! Beam search for the few obstacles and walls that make a board harder.
//!
//! A change can raise the optimum only if it spoils the shortest solution that is known, so only
//! the changes along that solution are tried. The search runs with ever wider beams. The first beam
//! is one board wide, which is the greedy search, so its result comes soon and is never lost.

use std::cmp::Reverse;
use std::sync::Arc;

use hashbrown::HashMap;
use itertools::Itertools;

use super::change::{Change, Variant, changed_board};
use super::trials::Trials;
use crate::search::{Control, Halt, Limits};
use crate::slide::packing::scramble;
use crate::slide::{Board, Direction, Obstruction, Region, Slide, Square, fast};

/// How many boards each pass keeps from one change to the next.
const BEAM_WIDTHS: [usize; 4] = [1, 6, 36, 216];
/// When the aim is a unique solution, the search tries the changes along this many of the present
/// solutions.
const SOLUTIONS_TO_SPOIL: u128 = 12;
/// A changed board gets `EXPANSION_FACTOR` times the expansions of the board before it, plus
/// `SPARE_EXPANSIONS`. Without a limit, proving that a large board has become unsolvable could take
/// all the time that there is.
const EXPANSION_FACTOR: u64 = 30;
const SPARE_EXPANSIONS: u64 = 100_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct HarderRequest {
    /// The optimum that is wanted, exactly. `None` asks for the highest.
    pub(crate) moves: Option<usize>,
    /// Whether the board must have only one distinct solution.
    pub(crate) unique: bool,
    pub(crate) max_changes: usize,
    /// The parts in which nothing may change.
    pub(crate) keep: Vec<Region>,
    /// Whether only obstacles may change, and no thin walls.
    pub(crate) obstacles_only: bool,
    /// Decides among boards that are equally good.
    pub(crate) seed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum HarderError {
    #[error("it has no solution to make harder")]
    Unsolvable,
    #[error(transparent)]
    Halted(#[from] Halt),
}

/// A changed board that has been solved.
struct Candidate {
    variant: Variant,
    /// Shortest solutions: one, or several distinct ones if the aim is to leave only one.
    solutions: Vec<Vec<Slide>>,
    expansions: u64,
}

struct Search<'a> {
    board: &'a Board,
    request: &'a HarderRequest,
    trials: Trials,
    /// Every set of changes that has been tried, with its result: `None` if no solution was found
    /// within the limits.
    tried: HashMap<Vec<Change>, Option<Arc<Candidate>>>,
}

impl HarderRequest {
    /// The board as it is, for comparison, and the best variant that the search finds within the
    /// time of `limits`. Among equally good variants, the one with the fewest changes is chosen.
    pub(crate) fn best(
        &self,
        board: &Board,
        limits: Limits,
        control: &Control,
    ) -> Result<(Variant, Option<Variant>), HarderError> {
        let mut best: Option<Variant> = None;
        let rank = |variant: &Variant| (variant.moves, Reverse(variant.changes.len()));
        let original = self.search(board, limits, control, |original, variant| {
            if self.is_met_by(variant, original) && best.as_ref().map(rank) < Some(rank(variant)) {
                best = Some(variant.clone());
            }
        })?;
        Ok((original, best))
    }

    fn is_met_by(&self, variant: &Variant, original: &Variant) -> bool {
        let least = original.moves + usize::from(!self.unique);
        self.moves
            .map_or(variant.moves >= least, |moves| variant.moves == moves)
            && (!self.unique || variant.solutions == Some(1))
    }

    /// Calls `found` with the unchanged board and each variant that has been solved, starting with
    /// the unchanged board itself. Running out of time is no error once the unchanged board has
    /// been solved.
    pub(super) fn search(
        &self,
        board: &Board,
        limits: Limits,
        control: &Control,
        mut found: impl FnMut(&Variant, &Variant),
    ) -> Result<Variant, HarderError> {
        let mut search = Search {
            board,
            request: self,
            trials: Trials::new(limits, control),
            tried: HashMap::new(),
        };
        let root = Arc::new(
            search
                .solve(Vec::new(), None)?
                .ok_or(HarderError::Unsolvable)?,
        );
        let original = &root.variant;
        found(original, original);
        let is_exact =
            |variant: &Variant| self.moves.is_some() && self.is_met_by(variant, original);
        if is_exact(original) {
            return Ok(original.clone());
        }
        for width in BEAM_WIDTHS {
            let mut beam = vec![root.clone()];
            for _ in 0..self.max_changes {
                let children = search.children(&beam, |variant| found(original, variant))?;
                let is_done = children.iter().any(|child| is_exact(&child.variant));
                if is_done || search.trials.control.check().is_err() {
                    return Ok(original.clone());
                }
                beam = search.best_of(children, width);
            }
        }
        Ok(original.clone())
    }
}

impl Search<'_> {
    /// Solves the board after some changes. `None` if it has no solution.
    fn solve(
        &self,
        changes: Vec<Change>,
        expansions: Option<u64>,
    ) -> Result<Option<Candidate>, Halt> {
        let board = changed_board(&changes, self.board);
        let monitor = &mut self.trials.monitor(expansions);
        let Ok(slides) = fast::shortest(&board, monitor)? else {
            return Ok(None);
        };
        let mut candidate = Candidate {
            variant: Variant {
                changes,
                moves: slides.len(),
                solutions: None,
            },
            expansions: monitor.counters().expanded,
            solutions: vec![slides],
        };
        if self.request.unique {
            let monitor = &mut self
                .trials
                .monitor(expansions.map(|own| own * EXPANSION_FACTOR));
            let all = fast::all_shortest(&board, candidate.variant.moves as u32, monitor)?;
            if let Some(distinct) = all.distinct(Slide::may_swap, monitor)? {
                let count = distinct.count(&all);
                let some =
                    (0..count.min(SOLUTIONS_TO_SPOIL)).map(|index| distinct.nth(&all, index));
                (candidate.variant.solutions, candidate.solutions) = (Some(count), some.collect());
            }
        }
        Ok(Some(candidate))
    }

    /// The changes outside the kept parts that would end some slide of a solution elsewhere.
    fn spoiling_changes(&self, parent: &Candidate) -> Vec<Change> {
        let board = changed_board(&parent.variant.changes, self.board);
        let mut changes = Vec::new();
        for solution in &parent.solutions {
            let mut tokens = board.start();
            for &slide in solution {
                let Some(after) = board.slide(&tokens, slide) else {
                    break;
                };
                let token = usize::from(slide.token);
                changes.extend(changes_along(
                    &board,
                    tokens[token],
                    after[token],
                    slide.direction,
                ));
                tokens = after;
            }
        }
        let is_allowed = |change: &Change| {
            let is_undoing = parent
                .variant
                .changes
                .iter()
                .any(|own| own.obstruction == change.obstruction);
            let is_wall = !matches!(change.obstruction, Obstruction::Obstacle(_));
            let mut kept_parts = self.request.keep.iter();
            let is_kept = kept_parts.any(|part| part.touches(change.obstruction));
            !(is_undoing || is_kept || is_wall && self.request.obstacles_only)
        };
        changes
            .into_iter()
            .filter(is_allowed)
            .sorted()
            .dedup()
            .collect()
    }

    /// The solvable boards that are one change on from those of the beam. `found` sees the new
    /// ones.
    fn children(
        &mut self,
        beam: &[Arc<Candidate>],
        mut found: impl FnMut(&Variant),
    ) -> Result<Vec<Arc<Candidate>>, Halt> {
        let mut children = Vec::new();
        for parent in beam {
            if self.trials.control.check().is_err() {
                break;
            }
            let with = |change| {
                parent
                    .variant
                    .changes
                    .iter()
                    .copied()
                    .chain([change])
                    .sorted()
                    .collect()
            };
            let sets: Vec<Vec<Change>> = self
                .spoiling_changes(parent)
                .into_iter()
                .map(with)
                .collect();
            let new = sets
                .iter()
                .filter(|&set| !self.tried.contains_key(set))
                .cloned()
                .collect_vec();
            let expansions = parent.expansions * EXPANSION_FACTOR + SPARE_EXPANSIONS;
            let solved = self
                .trials
                .run(&new, |set| self.solve(set.clone(), Some(expansions)))?;
            for (set, candidate) in new.into_iter().zip(solved) {
                let candidate = candidate.flatten().map(Arc::new);
                if let Some(candidate) = &candidate {
                    found(&candidate.variant);
                }
                self.tried.insert(set, candidate);
            }
            children.extend(sets.iter().filter_map(|set| self.tried[set].clone()));
        }
        Ok(children)
    }

    /// The `width` most promising boards. The seed decides among equals.
    fn best_of(&self, children: Vec<Arc<Candidate>>, width: usize) -> Vec<Arc<Candidate>> {
        let rank = |candidate: &Arc<Candidate>| {
            let Variant {
                changes,
                moves,
                solutions,
            } = &candidate.variant;
            let distance = self.request.moves.unwrap_or(usize::MAX).abs_diff(*moves);
            let lot = changes.iter().fold(self.request.seed, |lot, change| {
                let (square, bit) = change.obstruction.bit();
                scramble(lot ^ (8 * self.board.index(square) as u64 + u64::from(bit)))
            });
            (distance, solutions.unwrap_or(u128::MAX), lot)
        };
        let ranked = children.into_iter().sorted_by_cached_key(rank);
        ranked.dedup_by(Arc::ptr_eq).take(width).collect()
    }
}

/// The changes that would make a slide from `from` end sooner or later than on `to`.
fn changes_along(
    board: &Board,
    from: Square,
    to: Square,
    direction: Direction,
) -> impl Iterator<Item = Change> {
    let passed = std::iter::successors(Some(from), move |&at| {
        (at != to).then(|| at.step(direction))
    });
    let changes = passed
        .flat_map(move |at| Change::in_the_way(at, direction, board).map(move |own| (at, own)));
    // Behind the slide's end, only a removal matters.
    changes
        .filter(move |&(at, change)| at != to || !change.adds)
        .map(|(_, change)| change)
}
