//! One game by hand: its moves, and what the solver knows that the player may ask for.

use crate::app::canvas::{MoveInput, View};
use crate::app::model::play_log::{Round, Win};
use crate::app::model::{Playback, Task, Tone, background_limits};
use crate::app::widgets::PageContext;
use crate::puzzle::{Move, Position, Puzzle, count_moves};
use crate::search::Role;

use crate::study::analysis::Optimum;

/// The seconds that the solver gets for a position: a short try, so that a hint need not wait for a
/// proof, and a long one.
const SOLVER_SECONDS: [u64; 2] = [2, 30];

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
    /// The solution, while it is shown in place of the player's moves.
    pub(super) shown_solution: Option<Playback>,
    pub(super) won_at: Option<f64>,
    /// Whether a hint or the solution has been shown since the last restart.
    pub(super) is_helped: bool,
    /// The fewest moves that the player has won in without help.
    fewest: Option<usize>,
}

/// What the solver has found out about a position.
struct Evaluation {
    position: Position,
    /// A known way to win from the position, which is used until the solver has found a shorter
    /// one.
    known: Option<Optimum>,
    /// Solves the position. The task's progress is the best result so far.
    task: Task<Position, (), Option<Optimum>>,
}

impl Evaluation {
    fn of(puzzle: &Puzzle, position: Position, known: Option<Vec<Move>>, cx: &PageContext) -> Self {
        let mut evaluation = Self {
            position,
            known: known.clone().map(|best| Optimum::AtLeast {
                moves: 0,
                best: Some(best),
            }),
            task: Task::default(),
        };
        let (puzzle, workers) = (puzzle.clone(), cx.workers.with_role(Role::Background));
        evaluation
            .task
            .start(position, &workers, move |position, handle| {
                let (puzzle, mut known) = (puzzle.starting_from(&position), known);
                for seconds in SOLVER_SECONDS {
                    let Ok(mut found) =
                        Optimum::of(&puzzle, background_limits(seconds), &handle.control)
                    else {
                        return;
                    };
                    if let Optimum::AtLeast { best, .. } = &mut found {
                        known = known.into_iter().chain(best.take()).min_by_key(Vec::len);
                        best.clone_from(&known);
                    }
                    let is_settled = matches!(found, Optimum::Known(_));
                    handle.update(|optimum| *optimum = Some(found));
                    if is_settled {
                        return;
                    }
                }
            });
        evaluation
    }

    fn optimum(&self) -> Option<&Optimum> {
        let found = self.task.peek(&self.position)?.progress();
        found.as_ref().or(self.known.as_ref())
    }

    fn is_running(&self) -> bool {
        self.task
            .peek(&self.position)
            .is_some_and(|run| run.is_running())
    }

    /// An optimal solution.
    fn best(&self) -> Option<&[Move]> {
        match self.optimum() {
            Some(Optimum::Known(Ok(moves))) => Some(moves),
            _ => None,
        }
    }

    /// The shortest way to win that is known, whether or not it is proven to be optimal.
    fn solution(&self) -> Option<&[Move]> {
        self.optimum()?.solution()
    }
}

impl Game {
    /// Begins a game, or takes it up where `earlier` left it.
    pub(super) fn new(puzzle: &Puzzle, earlier: Option<&Round>, cx: &PageContext) -> Self {
        let mut playback = Playback::of(puzzle, earlier.map_or(&[], |round| &round.moves));
        playback.clock.jump_to(playback.clock.length);
        Self {
            puzzle: puzzle.clone(),
            playback,
            input: MoveInput {
                chosen: cx.draft().round_token().unwrap_or(0),
            },
            start: Evaluation::of(puzzle, puzzle.start(), None, cx),
            here: None,
            hint: Hint::None,
            pointed_out: None,
            shows_optimum: false,
            shown_solution: None,
            won_at: None,
            is_helped: earlier.is_some_and(|round| round.is_helped),
            fewest: earlier.and_then(|round| Some(round.win?.moves)),
        }
    }

    /// Collects what the solver has found, and starts the solver if the position is new.
    pub(super) fn follow_position(&mut self, cx: &PageContext) {
        let position = self.playback.position();
        if self.evaluation().position != position {
            // After a hinted move, keep the rest of the same solution, so that a player who follows
            // the hints reaches its end.
            let before = self.evaluation();
            let followed = before
                .solution()
                .and_then(<[_]>::split_first)
                .filter(|(first, _)| {
                    self.puzzle.after(&before.position, **first) == Some(position)
                });
            let known = followed.map(|(_, rest)| rest.to_vec());
            self.here = (position != self.puzzle.start())
                .then(|| Evaluation::of(&self.puzzle, position, known, cx));
            self.hint = Hint::None;
        }
        if self.is_won() && self.made() > 0 && !self.is_helped {
            self.fewest = Some(self.made().min(self.fewest.unwrap_or(usize::MAX)));
        }
        for evaluation in self.here.iter_mut().chain([&mut self.start]) {
            evaluation.task.get(&evaluation.position);
        }
    }

    /// The best way to win from the start that is known.
    pub(super) fn solution(&self) -> Option<&[Move]> {
        self.start.solution()
    }

    pub(super) fn best_win(&self) -> Option<Win> {
        Some(Win {
            moves: self.fewest?,
            optimum: self.start.best().map(<[_]>::len),
        })
    }

    pub(super) fn round(&self) -> Round {
        Round {
            draft: self.puzzle.draft(),
            moves: self.playback.route.moves()[..self.made()].to_vec(),
            win: self.best_win(),
            is_helped: self.is_helped,
        }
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
            _ if matches!(self.evaluation().optimum(), Some(Optimum::Known(Err(_)))) => None,
            Hint::None => Some((Hint::Distance, "Hint")),
            Hint::Distance => Some((Hint::Piece, "Another hint")),
            Hint::Piece => Some((Hint::Move, "Show the move")),
            Hint::Move => None,
        }
    }

    /// The best move from here, once the hints have got as far as `hint`.
    pub(super) fn hinted(&self, hint: Hint) -> Option<Move> {
        self.evaluation()
            .solution()?
            .first()
            .copied()
            .filter(|_| self.hint >= hint)
    }

    pub(super) fn advice(&self, view: &dyn View) -> Option<String> {
        let distance = match self.evaluation().solution() {
            _ if self.hint == Hint::None => return None,
            Some(found) if self.evaluation().best().is_none() => format!(
                "From here it can be done in {}, and perhaps in fewer.",
                count_moves(found.len())
            ),
            Some(best) => format!(
                "From here it takes {}.",
                self.puzzle
                    .starting_from(&self.playback.position())
                    .measure(best)
            ),
            None if self.evaluation().is_running() => {
                return Some("Looking for the best move…".to_owned());
            }
            None if matches!(self.evaluation().optimum(), Some(Optimum::Known(_))) => return None,
            None => return Some("No way to win from here was found.".to_owned()),
        };
        let piece = self
            .hinted(Hint::Piece)
            .and_then(|step| view.piece_in_words(view.piece_of(step)?));
        let more = self.hinted(Hint::Move).map(Move::in_words).or(piece);
        Some(more.map_or(distance.clone(), |more| format!("{distance} {more}.")))
    }

    /// A headline, and any sentence on the optimum or on why the game is lost.
    pub(super) fn status_text(&self) -> (Tone, String, Option<String>) {
        let moves = &self.playback.route.moves()[..self.made()];
        let made = match moves {
            [] => count_moves(0),
            _ => self.puzzle.measure(moves),
        };
        let against = match (
            self.start.optimum(),
            self.start.best().map(|best| self.puzzle.cost(best)),
        ) {
            (_, Some(optimum)) if self.is_won() && optimum == self.puzzle.cost(moves) => {
                Some("That is optimal!".to_owned())
            }
            (_, Some(_)) if self.is_won() && !self.shows_optimum => Some(
                if self.puzzle.costs().is_some() {
                    "There is a cheaper way."
                } else {
                    "It can be done in fewer."
                }
                .to_owned(),
            ),
            _ if !self.shows_optimum => None,
            (_, Some(optimum)) => Some(format!("The optimum is {optimum}.")),
            (
                Some(Optimum::AtLeast {
                    moves,
                    best: Some(best),
                }),
                _,
            ) => Some(format!(
                "The optimum is between {moves} and {}.",
                best.len()
            )),
            (Some(Optimum::AtLeast { moves, .. }), _) => {
                Some(format!("The optimum is at least {moves}."))
            }
            _ => Some("Working out the optimum…".to_owned()),
        };
        match (self.start.optimum(), self.evaluation().optimum()) {
            _ if self.is_won() && self.is_helped => (
                Tone::Good,
                format!("Solved in {made}, with help"),
                Some("Restart and win without help to set your best score.".to_owned()),
            ),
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
            _ => (
                Tone::Plain,
                format!("{made} so far"),
                self.puzzle
                    .why_not_won(&self.playback.position())
                    .or(against),
            ),
        }
    }
}
