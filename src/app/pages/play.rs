//! Play: solve it by hand. The moves are this page's own, and never touch the draft.

use eframe::egui::{Button, Ui};

use super::Page;
use super::celebration::celebrate;
use crate::app::canvas::Handling;
use crate::app::canvas::hand::Hand;
use crate::app::command::Command;
use crate::app::desk::Desk;
use crate::app::job::Job;
use crate::app::picture::board::{Grid, along};
use crate::app::picture::{self, Mark};
use crate::app::playback::Playback;
use crate::app::theme::Colours;
use crate::app::widgets::{self, Tone, transport};
use crate::puzzle::{Kind, Move, Position, Puzzle, Step, count_moves};
use crate::search::Halt;
use crate::study::analysis::Optimum;

/// The seconds that the solver gets for a position.
const PATIENCE: u64 = 30;

#[derive(Default)]
pub(in crate::app) struct Play {
    game: Option<Game>,
}

struct Game {
    puzzle: Puzzle,
    playback: Playback,
    hand: Hand,
    start: Outlook,
    /// Of the position now, unless that is the start.
    here: Option<Outlook>,
    wants_hint: bool,
    won_at: Option<f64>,
}

/// What the solver makes of a position.
struct Outlook {
    position: Position,
    job: Job<Result<Optimum, Halt>>,
    optimum: Option<Optimum>,
}

impl Outlook {
    fn of(puzzle: &Puzzle, position: Position, desk: &Desk) -> Self {
        let puzzle = puzzle.starting_from(&position);
        let job = desk
            .workers
            .compute(move |control| Optimum::of(&puzzle, Desk::background_limits(PATIENCE), control));
        Self { position, job, optimum: None }
    }

    fn receive(&mut self) {
        while let Some(found) = self.job.news() {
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
    pub(in crate::app) fn has_moves(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.made() > 0)
    }

    pub(in crate::app) fn take_back(&mut self) {
        if let Some(game) = &mut self.game {
            game.playback.clock.glide_to(game.made().saturating_sub(1));
        }
    }

    /// The game, which begins when the page is first shown.
    fn game(&mut self, desk: &Desk) -> Option<&mut Game> {
        let puzzle = desk.document.puzzle().ok()?;
        let game = self.game.get_or_insert_with(|| Game {
            puzzle: puzzle.clone(),
            playback: Playback::standing_at(puzzle.start()),
            hand: Hand::default(),
            start: Outlook::of(puzzle, puzzle.start(), desk),
            here: None,
            wants_hint: false,
            won_at: None,
        });
        let position = game.playback.position();
        if game.outlook().position != position {
            game.here = (position != puzzle.start()).then(|| Outlook::of(puzzle, position, desk));
            game.wants_hint = false;
        }
        Some(game)
    }
}

impl Game {
    fn made(&self) -> usize {
        self.playback.clock.step()
    }

    fn outlook(&self) -> &Outlook {
        self.here.as_ref().unwrap_or(&self.start)
    }

    fn is_won(&self) -> bool {
        self.puzzle.is_won(&self.playback.position())
    }

    fn make(&mut self, step: Move, done: f32, desk: &mut Desk) {
        let made = !self.is_won() && self.playback.make(&self.puzzle, step, done);
        desk.say(if made || self.is_won() { "" } else { "That token cannot move that way." });
    }

    fn hinted(&self) -> Option<Move> {
        self.outlook().best()?.first().copied().filter(|_| self.wants_hint)
    }

    fn standing(&self) -> (Tone, String, String) {
        let (made, optimum) = (count_moves(self.made()), self.start.best().map(<[_]>::len));
        let against = match (&self.start.optimum, optimum) {
            (_, Some(optimum)) if self.is_won() && optimum == self.made() => "That is optimal!".to_owned(),
            (_, Some(optimum)) => format!("The optimum is {optimum}."),
            (Some(Optimum::AtLeast { moves, .. }), _) => format!("The optimum is at least {moves}."),
            _ => "Working out the optimum…".to_owned(),
        };
        match (&self.start.optimum, &self.outlook().optimum) {
            _ if self.is_won() => (Tone::Good, format!("Solved in {made}"), against),
            (Some(Optimum::Known(Err(proof))), _) => {
                (Tone::Bad, "This puzzle cannot be won".to_owned(), proof.clone())
            }
            (_, Some(Optimum::Known(Err(_)))) => (
                Tone::Bad,
                "It can no longer be won".to_owned(),
                format!("After {made} there is no way on. Undo, or restart."),
            ),
            _ => (Tone::Plain, made, against),
        }
    }

    fn advice(&self) -> String {
        match (self.hinted(), self.outlook().best()) {
            (Some(step), Some(best)) => {
                format!("Hint: {}. From here it takes {}.", step.in_words(), count_moves(best.len()))
            }
            _ if self.outlook().job.is_running() => "Looking for the best move…".to_owned(),
            _ => "No way to win from here was found.".to_owned(),
        }
    }

    /// An arrow beside the token that the hint would move.
    fn point_out(&self, grid: &Grid, colours: &Colours) -> Option<Mark> {
        let (Step::Slide(slide), Position::Slide(tokens)) = (self.hinted()?.0, self.playback.position())
        else {
            return None;
        };
        let way = along(slide.way) * grid.token_radius();
        Some(Mark::arrowhead(
            grid.centre(tokens[usize::from(slide.token)]) + way * 2.2,
            way * 0.85,
            colours.accent,
        ))
    }
}

impl Page for Play {
    fn side(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let Some(game) = self.game(desk) else {
            Tone::Quiet.label(ui, desk.hindrance(true).unwrap_or_default());
            return;
        };
        let (tone, headline, detail) = game.standing();
        widgets::verdict(ui, tone, &headline, [detail]);
        ui.horizontal(|ui| {
            if ui
                .add_enabled(game.made() > 0, Button::new("Undo"))
                .on_hover_text(widgets::tooltip(ui, Command::Undo))
                .clicked()
            {
                desk.order(Command::Undo);
            }
            if ui
                .add_enabled(game.made() > 0, Button::new("Restart"))
                .on_hover_text("Back to the start")
                .clicked()
            {
                game.playback = Playback::standing_at(game.puzzle.start());
            }
            game.wants_hint |= ui
                .add_enabled(!game.is_won(), Button::new("Hint"))
                .on_hover_text("The next move of a shortest way from here")
                .clicked();
        });
        if let Some(step) = game.hinted() {
            game.hand.take(step);
        }
        widgets::section(ui, "Move");
        if let Some(step) = game.hand.buttons(ui, &game.playback.position()) {
            game.make(step, 0.0, desk);
        }
        if game.wants_hint {
            Tone::Plain.label(ui, game.advice());
        }
        widgets::section(ui, "Your moves");
        transport::move_list(ui, &mut game.playback);
    }

    fn centre(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let Some(game) = self.game(desk) else {
            transport::stage(ui, None, desk);
            return;
        };
        game.playback.clock.tick(ui, 1.0);
        desk.canvas.follows = false;
        let scene = game.playback.scene(desk.document.draft()).choosing(game.hand.chosen).with_trail(3);
        let shown = desk.canvas.show(ui, &scene, Handling::Move);
        let arrived = game.is_won() && scene.motion().is_none();
        let painter = ui.painter_at(shown.response.rect);
        picture::paint(&painter, shown.grid.and_then(|grid| game.point_out(&grid, Colours::of(ui))));
        if let Some((step, done)) = game.hand.read(ui, &desk.canvas, shown.gesture, &game.playback.position())
        {
            game.make(step, done, desk);
            ui.ctx().request_repaint();
        }
        let now = ui.input(|input| input.time);
        game.won_at = arrived.then(|| game.won_at.unwrap_or(now));
        if let Some(won_at) = game.won_at.filter(|_| game.made() > 0) {
            let (_, headline, detail) = game.standing();
            celebrate(ui, shown.response.rect, (now - won_at) as f32, &format!("{headline}. {detail}"));
        }
    }

    fn hint(&self, desk: &Desk) -> &'static str {
        match desk.kind() {
            Kind::Slide => {
                "Flick a token, or press its letter and an arrow key. A token must stop on the target: passing over it does not count."
            }
            Kind::Globe => {
                "Drag a tile along its ring, or press 1, 2 or 3 and then Left or Right. Drag elsewhere to look around."
            }
        }
    }

    fn receive(&mut self, _: &mut Desk) {
        if let Some(game) = &mut self.game {
            game.start.receive();
            game.here.iter_mut().for_each(Outlook::receive);
        }
    }

    fn puzzle_changed(&mut self, _: &Desk) {
        self.game = None;
    }

    fn run(&mut self, _: &mut Desk) {
        self.game.iter_mut().for_each(|game| game.wants_hint = !game.is_won());
    }

    fn solution(&self) -> Option<&[Move]> {
        self.game
            .as_ref()
            .filter(|game| game.is_won())
            .map(|game| &game.playback.route.moves()[..game.made()])
    }
}
