//! Play: solve it by hand. The moves are this page's own, and never touch the draft.

mod celebration;
mod game;

use eframe::egui::{Key, Modifiers, Ui, vec2};

use self::celebration::celebrate;
use self::game::{Game, Hint};
use super::Page;
use crate::app::canvas::{Handling, paint};
use crate::app::model::job::Job;
use crate::app::model::play_log::{PlayLog, Round};
use crate::app::model::{
    Action, Command, Destination, Document, PageId, Playback, Seek, Tone, Transition,
    background_limits,
};
use crate::app::widgets::{self, PageContext, rounds, transport};
use crate::picture::{self, Colours};
use crate::puzzle::generate::{PuzzleSpec, fresh_seed};
use crate::puzzle::{Draft, Move, new_monitor};
use crate::slide::{Goal, Layout};

#[derive(Default)]
pub(crate) struct Play {
    game: Option<Game>,
    log: PlayLog,
    /// The last game in rounds that was left for another puzzle.
    pub(crate) left: Option<Document>,
    /// Makes another puzzle like the one that was won.
    generating: Job<Action>,
}

impl Play {
    /// Starts over with a move that was made on another page.
    pub(crate) fn begin_with(&mut self, step: Move, cx: &mut PageContext) {
        if let Some(game) = self.game(cx) {
            game.playback.clock.jump_to(0);
            game.input.choose_piece_of(step, cx.canvas);
            game.make(step, 0.0, cx);
        }
    }

    /// What has been played of the open puzzle, in all its rounds.
    pub(crate) fn played(&mut self, cx: &PageContext) -> Vec<Round> {
        self.game
            .iter()
            .for_each(|game| self.log.note(game.round()));
        self.log
            .0
            .iter()
            .filter(|round| {
                round.draft.sketch == cx.draft().sketch
                    || round.draft.is_same_game(cx.draft())
                    || self
                        .left
                        .as_ref()
                        .is_some_and(|left| round.draft.is_same_game(left.draft()))
            })
            .cloned()
            .collect()
    }

    pub(crate) fn take_up(&mut self, played: Vec<Round>, left: Option<Document>) {
        (self.log, self.left) = (PlayLog(played), left);
    }

    /// The game, which begins when the page is first shown.
    fn game(&mut self, cx: &PageContext) -> Option<&mut Game> {
        let puzzle = cx.puzzle().ok()?;
        let game = self
            .game
            .get_or_insert_with(|| Game::new(puzzle, self.log.round(cx.draft()), cx));
        game.keep_up(cx);
        Some(game)
    }
}

fn has_rounds(draft: &Draft) -> bool {
    <&Layout>::try_from(&draft.sketch).is_ok_and(|layout| matches!(layout.goal, Goal::Only(_)))
}

/// What comes after a win: the next round of this board if it has rounds, and else the next puzzle.
fn onward(game: &Game, cx: &PageContext) -> (&'static str, &'static str, Action) {
    match rounds::next(&game.playback.position(), cx).filter(|_| has_rounds(cx.draft())) {
        Some(round) => (
            rounds::CONTINUE,
            rounds::CONTINUE_TOOLTIP,
            Action::BeginRound(round),
        ),
        None => (
            "Next puzzle",
            "The next in the library that you have not won",
            Action::OpenNext,
        ),
    }
}

/// What the app is, on its first start.
fn welcome(ui: &mut Ui, cx: &mut PageContext) {
    widgets::card(ui).show(ui, |ui| {
        Tone::Plain.label(
            ui,
            "Puzzlescope lets you draw puzzles, solve them, and watch how search algorithms do it.",
        );
        if widgets::primary(ui, "Take a lesson").clicked() {
            cx.send(Action::Show(PageId::LESSONS));
        }
    });
}

fn another_like(spec: PuzzleSpec, cx: &PageContext) -> Job<Action> {
    cx.workers
        .with_role(crate::search::Role::Background)
        .compute(move |control| {
            match spec.generate(
                fresh_seed(),
                &mut new_monitor(background_limits(10), control),
                |_| (),
            ) {
                Ok(made) => {
                    let draft = Draft {
                        name: "Another like it".to_owned(),
                        ..Draft::unnamed(made.puzzle.draft().sketch)
                    };
                    Action::GoTo(Transition::to(Destination::Game(Box::new(
                        Document::fresh(draft),
                    ))))
                }
                Err(why) => Action::Say(widgets::sentence(format!("No puzzle was made: {why}"))),
            }
        })
}

fn goal(ui: &mut Ui, cx: &PageContext) {
    if let Ok(layout) = <&Layout>::try_from(&cx.draft().sketch)
        && has_rounds(cx.draft())
    {
        let round = cx.document.rounds().len();
        ui.strong(format!(
            "Round {round} of {}",
            round.next_multiple_of(layout.targets.len().max(1))
        ));
    }
    Tone::Quiet.label(ui, cx.kind().info().rule);
    ui.horizontal(|ui| {
        let (_, room) = ui.allocate_space(vec2(76.0, 62.0));
        let (words, marks) = picture::goal(&cx.draft().sketch, room, Colours::of(ui));
        paint(ui.painter(), marks);
        Tone::Plain.label(ui, words);
    });
}

fn pressed(ui: &Ui, key: Key, cx: &PageContext) -> bool {
    cx.canvas.has_keys(ui) && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

fn buttons(ui: &mut Ui, game: &mut Game, cx: &mut PageContext) {
    if widgets::button_if(
        ui,
        game.made() > 0 || cx.document.can_undo_round(),
        "Undo",
        &widgets::tooltip(ui, Command::Undo),
    ) {
        cx.command(Command::Undo);
    }
    if widgets::button_if(ui, game.made() > 0, "Restart", "Back to the start (R)")
        || pressed(ui, Key::R, cx)
    {
        game.shown_solution = None;
        game.playback = Playback::standing_at(game.puzzle.start());
    }
    let label = game.next_hint().map_or("Hint", |(_, label)| label);
    if widgets::button_if(
        ui,
        game.next_hint().is_some(),
        label,
        "First how far it is, then what to move, and last the move (T)",
    ) || game.next_hint().is_some() && pressed(ui, Key::T, cx)
    {
        cx.command(Command::Run);
    }
}

impl Page for Play {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let best_win = self.game(cx).and_then(|game| game.best_win());
        let score = self.log.score(cx.draft(), best_win);
        if let Some(left) = self
            .left
            .as_ref()
            .filter(|left| !left.draft().is_same_game(cx.draft()))
            && widgets::button(
                ui,
                "Back to your game",
                &format!("Go on with {}, its moves and its score", left.title()),
            )
        {
            cx.send(Action::GoTo(Transition::to(Destination::Game(Box::new(
                left.clone(),
            )))));
        }
        if cx.has_first_puzzle {
            welcome(ui, cx);
        }
        let is_generating = self.generating.is_running();
        let mut wanted = None;
        let Some(game) = self.game(cx) else {
            Tone::Quiet.label(ui, cx.why_not_run(true).unwrap_or_default());
            return;
        };
        goal(ui, cx);
        // What changes its height comes after the buttons, so that they stay under the pointer.
        if let Some(step) =
            game.input
                .buttons(ui, cx.canvas, &game.puzzle, &game.playback.position())
        {
            game.make(step, 0.0, cx);
        }
        ui.horizontal(|ui| buttons(ui, game, cx));
        let (tone, headline, detail) = game.standing();
        widgets::verdict(ui, tone, &headline, detail);
        if let Some(advice) = game.advice(&*cx.canvas.view) {
            Tone::Warning.label(ui, advice);
        }
        ui.horizontal_wrapped(|ui| {
            if game.is_won() {
                let (label, tooltip, action) = onward(game, cx);
                if widgets::primary(ui, label).on_hover_text(tooltip).clicked() {
                    cx.send(action);
                }
                let spec = PuzzleSpec::like(
                    &game.puzzle,
                    game.solution().map_or(game.made(), <[_]>::len),
                );
                wanted = spec.filter(|_| {
                    widgets::button_if(
                        ui,
                        !is_generating,
                        "Another like this",
                        "A new puzzle of the same size and optimum",
                    )
                });
            }
            if game.shown_solution.is_some() {
                game.shown_solution.take_if(|_| {
                    widgets::button(ui, "Back to my moves", "Go on with your own try")
                });
            } else if game.shows_optimum
                && game.solution().is_some()
                && widgets::button(ui, "Show the solution", "Play it here. Your own moves stay")
            {
                game.shown_solution = game
                    .solution()
                    .map(|moves| Playback::of(&game.puzzle, moves).playing());
            }
            game.shows_optimum |= !game.shows_optimum
                && widgets::button(
                    ui,
                    "Show the optimum",
                    "The fewest moves that it can be done in",
                );
            if has_rounds(cx.draft())
                && !game.is_won()
                && widgets::button(
                    ui,
                    "Skip this target",
                    "Leave the tokens where they began, and draw another target",
                )
            {
                cx.actions
                    .extend(rounds::next(&game.puzzle.start(), cx).map(Action::BeginRound));
            }
            widgets::command_button(ui, Command::NewGame, cx);
        });
        if let Some(score) = score {
            Tone::Plain.label(ui, score);
        }
        widgets::section(
            ui,
            if game.shown_solution.is_some() {
                "The solution"
            } else {
                "Your moves"
            },
        );
        transport::move_list(
            ui,
            game.shown_solution.as_mut().unwrap_or(&mut game.playback),
        );
        if let Some(spec) = wanted {
            self.generating = another_like(spec, cx);
        }
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let Some(game) = self.game(cx) else {
            transport::stage(ui, None, Handling::Look, cx);
            return;
        };
        if let Some(solution) = &mut game.shown_solution {
            return drop(transport::stage(ui, Some(solution), Handling::Look, cx));
        }
        transport::tick(ui, &mut game.playback.clock, 1.0);
        let mut scene = game.playback.scene(cx.draft()).with_trail(3);
        let pointed_out = game
            .hinted(Hint::Piece)
            .and_then(|step| cx.canvas.view.piece_of(step));
        game.input.chosen = pointed_out
            .filter(|_| game.pointed_out != pointed_out)
            .unwrap_or(game.input.chosen);
        game.pointed_out = pointed_out;
        scene.chosen = Some(game.input.chosen);
        scene.hint = game.hinted(Hint::Move);
        let shown = cx.canvas.show(ui, &scene, Handling::Move);
        rounds::follow_clicks(&shown.gestures, cx);
        let has_arrived = game.is_won() && game.made() > 0 && scene.made() == game.made();

        for (step, done) in
            game.input
                .read(ui, cx.canvas, &shown.gestures, &game.playback.position())
        {
            game.make(step, done, cx);
        }
        let now = ui.input(|input| input.time);
        if has_arrived && game.won_at.is_none() {
            cx.send(Action::NoteWin(game.made()));
        }
        game.won_at = has_arrived.then(|| game.won_at.unwrap_or(now));
        if let Some(won_at) = game.won_at {
            celebrate(ui, shown.response.rect, (now - won_at) as f32);
        }
    }

    fn hint(&self, cx: &PageContext) -> &'static str {
        cx.canvas.view.hint(Handling::Move)
    }

    fn receive(&mut self, cx: &mut PageContext) {
        self.game.iter_mut().for_each(|game| game.keep_up(cx));
        cx.actions.extend(self.generating.result());
    }

    fn puzzle_changed(&mut self, cx: &PageContext) {
        self.generating = Job::default();
        let Some(game) = self.game.take() else { return };
        let round = game.round();
        let has_progress = !round.moves.is_empty() || self.log.score(&round.draft, None).is_some();
        if has_progress && has_rounds(&round.draft) && !round.draft.is_same_game(cx.draft()) {
            self.left = Some(game.document);
        }
        self.log.note(round);
    }

    /// Undo takes back a move here, or with none made, goes back to the round before. It never takes back an edit.
    fn intercept(&mut self, action: Action, _: &mut PageContext) -> Option<Action> {
        let (Action::Command(Command::Undo), Some(game)) = (&action, &mut self.game) else {
            return Some(action);
        };
        if game.made() == 0 {
            return Some(Action::UndoRound);
        }
        game.playback.clock.seek(Seek::Back);
        None
    }

    fn allows(&self, command: Command) -> Option<bool> {
        match command {
            Command::Undo => Some(
                self.game
                    .as_ref()
                    .is_some_and(|game| game.made() > 0 || game.document.can_undo_round()),
            ),
            Command::Redo => Some(false),
            _ => None,
        }
    }

    /// Gives the next hint, or after a win the next round or puzzle.
    fn run(&mut self, cx: &mut PageContext) {
        let Some(game) = &mut self.game else { return };
        match game.next_hint() {
            Some((hint, _)) => game.hint = hint,
            None if game.is_won() => cx.send(onward(game, cx).2),
            None => {}
        }
    }

    fn solution(&self) -> Option<&[Move]> {
        self.game
            .as_ref()
            .filter(|game| game.is_won())
            .map(|game| &game.playback.route.moves()[..game.made()])
    }
}
