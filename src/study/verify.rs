//! Checks somebody's answer, and if it is wrong, looks for the usual slips.

use super::analysis::Optimum;
use crate::globe::Ring;
use crate::puzzle::{Move, Puzzle, Step, count_moves};

use crate::slide::letter;

/// The time for finding the optimum unless the user says otherwise.
pub(crate) const USUAL_TIME: std::time::Duration = std::time::Duration::from_secs(60);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub(crate) moves: Vec<Move>,
    /// How many of them can be made.
    pub(crate) legal: usize,
    pub(crate) solves: bool,
    pub(crate) slip: Option<Slip>,
}

/// One mistake that accounts for a wrong path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slip {
    /// It had won after this many moves.
    WentOn(usize),
    MissingLast(Move),
    ReversedOrder,
    Scramble,
    RingSwapped(Ring),
    AllSwapped,
}

impl Slip {
    fn find(puzzle: &Puzzle, moves: &[Move]) -> Option<Self> {
        let positions = puzzle.replay(moves);
        if let Some(won) = positions.iter().position(|position| puzzle.is_won(position)) {
            return Some(Self::WentOn(won));
        }
        let onward = positions.get(moves.len()).map(|end| puzzle.moves_from(end)).unwrap_or_default();
        let last =
            onward.into_iter().find(|(_, next)| puzzle.is_won(next)).map(|(step, _)| Self::MissingLast(step));

        let backwards = |moves: &[Move]| moves.iter().rev().copied().collect::<Vec<_>>();
        let swapped = |ring: Option<Ring>| -> Vec<Move> {
            let affected =
                |step: &Move| ring.is_none_or(|ring| matches!(step.0, Step::Turn(turn) if turn.ring == ring));
            moves.iter().map(|step| if affected(step) { step.reversed() } else { *step }).collect()
        };
        let mut mended = vec![(Self::ReversedOrder, backwards(moves))];
        if puzzle.kind() == crate::puzzle::Kind::Globe {
            mended.push((Self::Scramble, backwards(&swapped(None))));
            mended.extend(Ring::ALL.map(|ring| (Self::RingSwapped(ring), swapped(Some(ring)))));
        }
        mended.push((Self::AllSwapped, swapped(None)));
        mended.into_iter().find(|(_, moves)| puzzle.is_solved_by(moves)).map(|(slip, _)| slip).or(last)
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
                "The direction of the {} ring is swapped: with its + and - exchanged, the path solves it.",
                ring.name()
            ),
            Self::AllSwapped => {
                "Every direction is swapped: with each move made the other way, the path solves it."
                    .to_owned()
            }
        }
    }
}

impl Verdict {
    pub(crate) fn of(puzzle: &Puzzle, moves: Vec<Move>) -> Self {
        let solves = puzzle.is_solved_by(&moves);
        let slip = if solves { None } else { Slip::find(puzzle, &moves) };
        Self { legal: puzzle.replay(&moves).len() - 1, solves, slip, moves }
    }

    /// The verdict first, and then what explains it.
    pub(crate) fn sentences(&self, puzzle: &Puzzle) -> Vec<String> {
        let length = self.moves.len();
        let mut sentences = vec![match self.moves.get(self.legal) {
            _ if self.solves => format!("It solves the puzzle in {}.", count_moves(length)),
            None => format!("It does not solve the puzzle: after {} it is not won.", count_moves(length)),
            Some(&step) => format!(
                "It does not solve the puzzle: move {} ({step}) is illegal. {}",
                self.legal + 1,
                self.obstacle(puzzle, step)
            ),
        }];
        sentences.extend(self.slip.map(Slip::in_words));
        sentences
    }

    /// How it stands to the optimum, which may take far longer to find.
    pub(crate) fn against(&self, optimum: &Optimum) -> String {
        let length = self.moves.len();
        match optimum {
            Optimum::Known(Ok(best)) if self.solves && best.len() == length => "That is optimal.".to_owned(),
            Optimum::Known(Ok(best)) if self.solves => format!(
                "That is {} longer than the optimum of {}.",
                count_moves(length - best.len()),
                best.len()
            ),
            Optimum::Known(Ok(best)) => format!("The optimum is {}.", count_moves(best.len())),
            Optimum::Known(Err(proof)) => format!("No path does. {proof}"),
            Optimum::AtLeast { moves, .. } => {
                format!("The optimum was not found within the limits: it is at least {moves}.")
            }
        }
    }

    fn obstacle(&self, puzzle: &Puzzle, step: Move) -> String {
        let (Step::Slide(slide), Some(crate::puzzle::Position::Slide(tokens))) =
            (step.0, puzzle.replay(&self.moves).pop())
        else {
            return String::new();
        };
        let name = letter(slide.token.into());
        match tokens.get(usize::from(slide.token)) {
            Some(at) => format!("Token {name} is at {at}, and is blocked from going {}.", slide.way.name()),
            None => format!("There is no token {name}."),
        }
    }
}
