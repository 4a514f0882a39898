//! One game by hand: its moves, and what the solver knows that the player may ask for.

use crate::app::canvas::{MoveInput, View};
use crate::app::model::{Job, Playback, Tone, background_limits};
use crate::app::widgets::PageContext;
use crate::puzzle::{Move, Position, Puzzle, count_moves};
use crate::search::Halt;
use crate::study::analysis::Optimum;

/// The seconds that the solver gets for a position.
const SOLVER_SECONDS: u64 = 30;

/// How much has been given away about the position now. Each hint adds to the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hint {
    None,
    Distance,
    Piece,
    Move,
}

pub(super) struct Game {
    pub(super) puzzle: Puzzle,
    pub(super) playback: Playback,
    pub(super) input: MoveInput,
    start: Evaluation,
    /// The evaluation of the position now, unless that is the start.
    here: Option<Evaluation>,
    pub(super) hint: Hint,
    /// The token or the ring that a hint has chosen for the keys.
    pub(super) pointed_out: Option<usize>,
    pub(super) shows_optimum: bool,
    pub(super) won_at: Option<f64>,
}

/// What the solver makes of a position.
struct Evaluation {
    position: Position,
    job: Job<Result<Optimum, Halt>>,
    optimum: Option<Optimum>,
}

impl Evaluation {
    fn of(puzzle: &Puzzle, position: Position, cx: &PageContext) -> Self {
        let puzzle = puzzle.starting_from(&position);
        let job = cx.workers.compute(move |control| {
            Optimum::of(&puzzle, background_limits(SOLVER_SECONDS), control)
        });
        Self {
            position,
            job,
            optimum: None,
        }
    }

    fn receive(&mut self) {
        while let Some(found) = self.job.next_update() {
            self.optimum = found.ok();
        }
    }

    fn best(&self) -> Option<&[Move]> {
        match &self.optimum {
            Some(Optimum::Known(Ok(moves))) => Some(moves),
            _ => None,
        }
    }
}

impl Game {
    pub(super) fn new(puzzle: &Puzzle, cx: &PageContext) -> Self {
        Self {
            puzzle: puzzle.clone(),
            playback: Playback::standing_at(puzzle.start()),
            input: MoveInput::default(),
            start: Evaluation::of(puzzle, puzzle.start(), cx),
            here: None,
            hint: Hint::None,
            pointed_out: None,
            shows_optimum: false,
            won_at: None,
        }
    }

    /// Takes in what the solver has found, and sets it on the position now if that is new.
    pub(super) fn keep_up(&mut self, cx: &PageContext) {
        let position = self.playback.position();
        if self.evaluation().position != position {
            self.here = (position != self.puzzle.start())
                .then(|| Evaluation::of(&self.puzzle, position, cx));
            self.hint = Hint::None;
        }
        self.start.receive();
        self.here.iter_mut().for_each(Evaluation::receive);
    }

    pub(super) fn made(&self) -> usize {
        self.playback.clock.step()
    }

    fn evaluation(&self) -> &Evaluation {
        self.here.as_ref().unwrap_or(&self.start)
    }

    pub(super) fn is_won(&self) -> bool {
        self.puzzle.is_won(&self.playback.position())
    }

    pub(super) fn make(&mut self, step: Move, done: f32, cx: &mut PageContext) {
        if !self.is_won() {
            let is_made = self.playback.make(&self.puzzle, step, done);
            cx.say(if is_made {
                String::new()
            } else {
                format!("{}: that way is blocked.", step.in_words())
            });
        }
    }

    /// The label of the button that gives the next hint, if there is another.
    pub(super) fn next_hint(&self) -> Option<(Hint, &'static str)> {
        match self.hint {
            _ if self.is_won() => None,
            Hint::None => Some((Hint::Distance, "Hint")),
            Hint::Distance => Some((Hint::Piece, "Another hint")),
            Hint::Piece => Some((Hint::Move, "Show the move")),
            Hint::Move => None,
        }
    }

    /// The best move from here, once the hints have got as far as `hint`.
    pub(super) fn hinted(&self, hint: Hint) -> Option<Move> {
        self.evaluation()
            .best()?
            .first()
            .copied()
            .filter(|_| self.hint >= hint)
    }

    pub(super) fn advice(&self, view: &dyn View) -> Option<String> {
        let distance = match self.evaluation().best() {
            _ if self.hint == Hint::None => return None,
            Some(best) => format!("From here it takes {}.", count_moves(best.len())),
            None if self.evaluation().job.is_running() => {
                return Some("Looking for the best move…".to_owned());
            }
            None => return Some("No way to win from here was found.".to_owned()),
        };
        let piece = self
            .hinted(Hint::Piece)
            .and_then(|step| view.piece_in_words(view.piece_of(step)?));
        let more = self.hinted(Hint::Move).map(Move::in_words).or(piece);
        Some(more.map_or(distance.clone(), |more| format!("{distance} {more}.")))
    }

    /// A headline, and any sentence on the optimum or on why the game is lost.
    pub(super) fn standing(&self) -> (Tone, String, Option<String>) {
        let made = count_moves(self.made());
        let against = match (&self.start.optimum, self.start.best().map(<[_]>::len)) {
            (_, Some(optimum)) if self.is_won() && optimum == self.made() => {
                Some("That is optimal!".to_owned())
            }
            (_, Some(_)) if self.is_won() && !self.shows_optimum => {
                Some("It can be done in fewer.".to_owned())
            }
            _ if !self.shows_optimum => None,
            (_, Some(optimum)) => Some(format!("The optimum is {optimum}.")),
            (Some(Optimum::AtLeast { moves, .. }), _) => {
                Some(format!("The optimum is at least {moves}."))
            }
            _ => Some("Working out the optimum…".to_owned()),
        };
        match (&self.start.optimum, &self.evaluation().optimum) {
            _ if self.is_won() => (Tone::Good, format!("Solved in {made}"), against),
            (Some(Optimum::Known(Err(proof))), _) => (
                Tone::Bad,
                "This puzzle cannot be won".to_owned(),
                Some(proof.clone()),
            ),
            (_, Some(Optimum::Known(Err(_)))) => (
                Tone::Bad,
                "It can no longer be won".to_owned(),
                Some("Undo, or restart.".to_owned()),
            ),
            _ => (Tone::Plain, format!("{made} so far"), against),
        }
    }
}
