//! Play: solve it by hand. The moves are this page's own, and never touch the draft.

use eframe::egui::Ui;

use super::Page;
use super::celebration::celebrate;
use crate::app::canvas::{Handling, MoveInput};
use crate::app::model::{Action, Command, Job, Playback, Tone, background_limits};
use crate::app::widgets;
use crate::app::widgets::{PageContext, transport};
use crate::puzzle::{Move, Position, Puzzle, count_moves};
use crate::search::Halt;
use crate::study::analysis::Optimum;

/// The seconds that the solver gets for a position.
const SOLVER_SECONDS: u64 = 30;

#[derive(Default)]
pub(crate) struct Play {
    game: Option<Game>,
}

struct Game {
    puzzle: Puzzle,
    playback: Playback,
    input: MoveInput,
    start: Evaluation,
    /// The evaluation of the position now, unless that is the start.
    here: Option<Evaluation>,
    wants_hint: bool,
    won_at: Option<f64>,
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

impl Play {
    /// The game, which begins when the page is first shown.
    fn game(&mut self, cx: &PageContext) -> Option<&mut Game> {
        let puzzle = cx.puzzle().ok()?;
        let game = self.game.get_or_insert_with(|| Game {
            puzzle: puzzle.clone(),
            playback: Playback::standing_at(puzzle.start()),
            input: MoveInput::default(),
            start: Evaluation::of(puzzle, puzzle.start(), cx),
            here: None,
            wants_hint: false,
            won_at: None,
        });
        let position = game.playback.position();
        if game.evaluation().position != position {
            game.here = (position != puzzle.start()).then(|| Evaluation::of(puzzle, position, cx));
            game.wants_hint = false;
        }
        Some(game)
    }
}

impl Game {
    fn made(&self) -> usize {
        self.playback.clock.step()
    }

    fn evaluation(&self) -> &Evaluation {
        self.here.as_ref().unwrap_or(&self.start)
    }

    fn is_won(&self) -> bool {
        self.puzzle.is_won(&self.playback.position())
    }

    fn make(&mut self, step: Move, done: f32, cx: &mut PageContext) {
        let made = !self.is_won() && self.playback.make(&self.puzzle, step, done);
        cx.say(if made || self.is_won() {
            ""
        } else {
            "That token cannot move that way."
        });
    }

    fn hinted(&self) -> Option<Move> {
        let best = self.evaluation().best()?;
        best.first().copied().filter(|_| self.wants_hint)
    }

    fn standing(&self) -> (Tone, String, String) {
        let made = count_moves(self.made());
        let optimum = self.start.best().map(<[_]>::len);
        let against = match (&self.start.optimum, optimum) {
            (_, Some(optimum)) if self.is_won() && optimum == self.made() => {
                "That is optimal!".to_owned()
            }
            (_, Some(optimum)) => format!("The optimum is {optimum}."),
            (Some(Optimum::AtLeast { moves, .. }), _) => {
                format!("The optimum is at least {moves}.")
            }
            _ => "Working out the optimum…".to_owned(),
        };
        match (&self.start.optimum, &self.evaluation().optimum) {
            _ if self.is_won() => (Tone::Good, format!("Solved in {made}"), against),
            (Some(Optimum::Known(Err(proof))), _) => (
                Tone::Bad,
                "This puzzle cannot be won".to_owned(),
                proof.clone(),
            ),
            (_, Some(Optimum::Known(Err(_)))) => (
                Tone::Bad,
                "It can no longer be won".to_owned(),
                format!("After {made} there is no way on. Undo, or restart."),
            ),
            _ => (Tone::Plain, made, against),
        }
    }

    fn advice(&self) -> String {
        match (self.hinted(), self.evaluation().best()) {
            (Some(step), Some(best)) => {
                format!(
                    "Hint: {}. From here it takes {}.",
                    step.in_words(),
                    count_moves(best.len())
                )
            }
            _ if self.evaluation().job.is_running() => "Looking for the best move…".to_owned(),
            _ => "No way to win from here was found.".to_owned(),
        }
    }
}

impl Page for Play {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let Some(game) = self.game(cx) else {
            Tone::Quiet.label(ui, cx.why_not_run(true).unwrap_or_default());
            return;
        };
        let (tone, headline, detail) = game.standing();
        widgets::verdict(ui, tone, &headline, [detail]);
        ui.horizontal(|ui| {
            if widgets::button_if(
                ui,
                game.made() > 0,
                "Undo",
                &widgets::tooltip(ui, Command::Undo),
            ) {
                cx.command(Command::Undo);
            }
            if widgets::button_if(ui, game.made() > 0, "Restart", "Back to the start") {
                game.playback = Playback::standing_at(game.puzzle.start());
            }
            game.wants_hint |= widgets::button_if(
                ui,
                !game.is_won(),
                "Hint",
                "The next move of a shortest way from here",
            );
        });
        if let Some(step) = game.hinted() {
            game.input.choose_piece_of(step, cx.canvas);
        }
        widgets::section(ui, "Move");
        if let Some(step) =
            game.input
                .buttons(ui, cx.canvas, &game.puzzle, &game.playback.position())
        {
            game.make(step, 0.0, cx);
        }
        if game.wants_hint {
            Tone::Plain.label(ui, game.advice());
        }
        widgets::section(ui, "Your moves");
        transport::move_list(ui, &mut game.playback);
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let Some(game) = self.game(cx) else {
            transport::stage(ui, None, cx);
            return;
        };
        transport::tick(ui, &mut game.playback.clock, 1.0);
        let mut scene = game.playback.scene(cx.draft()).with_trail(3);
        scene.chosen = Some(game.input.chosen);
        scene.hint = game.hinted();
        let shown = cx.canvas.show(ui, &scene, Handling::Move);
        let arrived = game.is_won() && scene.motion().is_none();

        if let Some((step, done)) =
            game.input
                .read(ui, cx.canvas, shown.gesture, &game.playback.position())
        {
            game.make(step, done, cx);
            ui.ctx().request_repaint();
        }
        let now = ui.input(|input| input.time);
        game.won_at = arrived.then(|| game.won_at.unwrap_or(now));
        if let Some(won_at) = game.won_at.filter(|_| game.made() > 0) {
            let (_, headline, detail) = game.standing();
            celebrate(
                ui,
                shown.response.rect,
                (now - won_at) as f32,
                &format!("{headline}. {detail}"),
            );
        }
    }

    fn hint(&self, cx: &PageContext) -> &'static str {
        cx.canvas.view.hint(Handling::Move)
    }

    fn receive(&mut self, _: &mut PageContext) {
        if let Some(game) = &mut self.game {
            game.start.receive();
            game.here.iter_mut().for_each(Evaluation::receive);
        }
    }

    fn puzzle_changed(&mut self, _: &PageContext) {
        self.game = None;
    }

    /// Undo takes back a move here, and not an edit.
    fn intercept(&mut self, action: Action, _: &mut PageContext) -> Option<Action> {
        let (Action::Command(Command::Undo), Some(game)) = (&action, &mut self.game) else {
            return Some(action);
        };
        game.playback.clock.glide_to(game.made().saturating_sub(1));
        None
    }

    fn allows(&self, command: Command) -> Option<bool> {
        match command {
            Command::Undo => Some(self.game.as_ref().is_some_and(|game| game.made() > 0)),
            Command::Redo => Some(false),
            _ => None,
        }
    }

    fn run(&mut self, _: &mut PageContext) {
        self.game
            .iter_mut()
            .for_each(|game| game.wants_hint = !game.is_won());
    }

    fn solution(&self) -> Option<&[Move]> {
        self.game
            .as_ref()
            .filter(|game| game.is_won())
            .map(|game| &game.playback.route.moves()[..game.made()])
    }
}
