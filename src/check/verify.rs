//! Checks somebody's answer, and if it is wrong, looks for the usual slips.

use itertools::Itertools;

use crate::puzzle::{Move, Puzzle, count_moves};
use crate::study::analysis::Optimum;

/// The time for finding the optimum unless the user says otherwise.
pub(crate) const DEFAULT_TIME_LIMIT: std::time::Duration = std::time::Duration::from_secs(60);

#[derive(Clone, Debug, PartialEq, Eq, derive_more::Constructor)]
pub(crate) struct PathCheck {
    pub(crate) moves: Vec<Move>,
    /// How many of the moves can be made.
    pub(crate) legal: usize,
    pub(crate) solves: bool,
    pub(crate) slip: Option<Slip>,
}

/// One mistake that accounts for a wrong path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slip {
    /// The path had won after this many moves.
    WentOn(usize),
    MissingLast(Move),
    ReversedOrder,
    Scramble,
    /// The two directions of the ring of this name are exchanged.
    RingSwapped(&'static str),
    AllSwapped,
}

impl Slip {
    fn find(puzzle: &Puzzle, moves: &[Move]) -> Option<Self> {
        let positions = puzzle.replay(moves);
        if let Some(won) = positions.iter().position(|at| puzzle.is_won(at)) {
            return Some(Self::WentOn(won));
        }
        let onward = positions
            .get(moves.len())
            .map(|end| puzzle.moves_from(end))
            .unwrap_or_default();
        let last = onward
            .into_iter()
            .find(|(_, next)| puzzle.is_won(next))
            .map(|(step, _)| Self::MissingLast(step));

        let backwards = |moves: &[Move]| moves.iter().rev().copied().collect::<Vec<_>>();
        let swapped = |ring: Option<&str>| -> Vec<Move> {
            let affected = |step: &Move| ring.is_none() || step.ring() == ring;
            let mut moves = moves.to_vec();
            for step in moves.iter_mut().filter(|step| affected(step)) {
                *step = step.reversed();
            }
            moves
        };
        let mut mended = vec![(Self::ReversedOrder, backwards(moves))];
        if puzzle.kind().info().reversible {
            mended.push((Self::Scramble, backwards(&swapped(None))));
        }
        let rings = puzzle.moves().into_iter().filter_map(Move::ring).unique();
        mended.extend(rings.map(|ring| (Self::RingSwapped(ring), swapped(Some(ring)))));
        mended.push((Self::AllSwapped, swapped(None)));
        mended
            .into_iter()
            .find(|(_, moves)| puzzle.is_solved_by(moves))
            .map(|(slip, _)| slip)
            .or(last)
    }

    fn in_words(self) -> String {
        match self {
            Self::WentOn(moves) => format!("It had won after {}, and then went on.", count_moves(moves)),
            Self::MissingLast(step) => {
                format!("The last move is missing: {} ({step}) would finish it.", step.in_words())
            }
            Self::ReversedOrder => {
                "The moves are in reversed order: read from last to first, they solve it.".to_owned()
            }
            Self::Scramble => {
                "This is the scramble, not its solution: it leads from the solved globe to this one. \
                               Take the moves from last to first, each the other way."
                    .to_owned()
            }
            Self::RingSwapped(ring) => format!(
                "The direction of the {ring} ring is swapped: with its + and - exchanged, the path solves it."
            ),
            Self::AllSwapped => {
                "Every direction is swapped: with each move made the other way, the path solves it."
                    .to_owned()
            }
        }
    }
}

impl PathCheck {
    pub(crate) fn of(puzzle: &Puzzle, moves: Vec<Move>) -> Self {
        let solves = puzzle.is_solved_by(&moves);
        let slip = (!solves).then(|| Slip::find(puzzle, &moves)).flatten();
        Self::new(moves.clone(), puzzle.replay(&moves).len() - 1, solves, slip)
    }

    /// The verdict first, and then what explains it.
    pub(crate) fn sentences(&self, puzzle: &Puzzle) -> Vec<String> {
        let length = self.moves.len();
        let mut sentences = vec![match self.moves.get(self.legal) {
            _ if self.solves => format!("It solves the puzzle in {}.", puzzle.measure(&self.moves)),
            None => format!(
                "It does not solve the puzzle: after {} it is not won.",
                count_moves(length)
            ),
            Some(&step) => format!(
                "It does not solve the puzzle: move {} ({step}) is illegal. {}",
                self.legal + 1,
                puzzle
                    .why_illegal(&puzzle.replay(&self.moves)[self.legal], step)
                    .unwrap_or_default()
            ),
        }];
        sentences.extend(
            puzzle
                .replay(&self.moves)
                .get(length)
                .and_then(|end| puzzle.why_not_won(end))
                .filter(|_| !self.solves),
        );
        sentences.extend(self.slip.map(Slip::in_words));
        sentences
    }

    /// Whether a right path is a shortest one, if that is known.
    pub(crate) fn is_optimal(&self, puzzle: &Puzzle, optimum: &Optimum) -> Option<bool> {
        let length = self.moves.len();
        match optimum {
            _ if optimum
                .solution()
                .is_some_and(|best| puzzle.cost(best) < puzzle.cost(&self.moves)) =>
            {
                Some(false)
            }
            Optimum::AtLeast { moves, .. }
                if *moves < length as u64 || puzzle.kind().info().has_costs =>
            {
                None
            }
            _ => Some(self.solves),
        }
    }

    /// How the path stands to the optimum, which may take far longer to find.
    pub(crate) fn against(&self, puzzle: &Puzzle, optimum: &Optimum) -> String {
        let length = self.moves.len();
        match optimum {
            Optimum::Known(Ok(best)) if self.is_optimal(puzzle, optimum) == Some(true) => {
                "That is optimal.".to_owned()
            }
            Optimum::Known(Ok(best)) if self.solves => format!(
                "That is {} than the optimum of {}.",
                puzzle.excess(&self.moves, best),
                puzzle.cost(best)
            ),
            Optimum::Known(Ok(best)) => format!("The optimum is {}.", puzzle.measure(best)),
            Optimum::Known(Err(proof)) => format!("No path does. {proof}"),
            Optimum::AtLeast { .. } if self.is_optimal(puzzle, optimum) == Some(true) => {
                "That is optimal.".to_owned()
            }
            Optimum::AtLeast {
                moves,
                best: Some(best),
            } if self.solves && best.len() < length => format!(
                "That is not optimal: it can be done in {}. The optimum was not found within the limits: it is at least {moves}.",
                count_moves(best.len())
            ),
            Optimum::AtLeast { moves, best } => {
                let most = best.as_ref().map_or(String::new(), |best| {
                    format!(", and at most {}", best.len())
                });
                format!(
                    "The optimum was not found within the limits: it is at least {moves}{most}."
                )
            }
        }
    }
}
