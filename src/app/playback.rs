//! A sequence of moves, and a clock that runs along it.

use eframe::egui::Ui;

use super::picture::{Route, Scene};
use crate::puzzle::{Draft, Move, Position, Puzzle};

/// Moves a second: when playing at a speed of 1, and at least when stepping.
const PLAYING_PACE: f32 = 1.7;
const STEPPING_PACE: f32 = 5.0;

/// A place among `length` moves, on its way to another.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    pub(super) length: usize,
    /// 2.5 is halfway through the third move.
    pub(super) at: f32,
    heading: usize,
    playing: bool,
}

impl Clock {
    pub(super) fn over(length: usize) -> Self {
        Self { length, ..Self::default() }
    }

    pub(super) fn is_playing(&self) -> bool {
        self.playing
    }

    /// The moves made, counting the one under way.
    pub(super) fn step(&self) -> usize {
        if self.playing { self.at.ceil() as usize } else { self.heading }
    }

    /// From the start again, if it is at the end.
    pub(super) fn play(&mut self) {
        let at = if self.step() == self.length { 0.0 } else { self.at };
        *self = Self { at, heading: self.length, playing: self.length > 0, ..*self };
    }

    pub(super) fn toggle(&mut self) {
        if self.playing { self.glide_to(self.step()) } else { self.play() }
    }

    /// Shows the last move of the way there, and skips the rest.
    pub(super) fn glide_to(&mut self, step: usize) {
        let heading = step.min(self.length);
        *self = Self {
            at: self.at.clamp(heading as f32 - 1.0, heading as f32 + 1.0),
            heading,
            playing: false,
            ..*self
        };
    }

    pub(super) fn jump_to(&mut self, step: usize) {
        self.glide_to(step);
        self.at = self.heading as f32;
    }

    /// Call it once a frame.
    pub(super) fn tick(&mut self, ui: &Ui, speed: f32) {
        let pace = if self.playing { PLAYING_PACE * speed } else { STEPPING_PACE * speed.max(1.0) };
        let (gap, stride) =
            (self.heading as f32 - self.at, pace * ui.input(|input| input.stable_dt).min(0.1));
        if gap.abs() <= stride {
            (self.at, self.playing) = (self.heading as f32, false);
        } else {
            self.at += stride.copysign(gap);
        }
        if gap != 0.0 {
            ui.ctx().request_repaint();
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Playback {
    pub(super) route: Route,
    pub(super) clock: Clock,
}

impl Playback {
    pub(super) fn standing_at(position: Position) -> Self {
        Self { route: Route::standing_at(position), clock: Clock::default() }
    }

    /// As far as the moves can be made.
    pub(super) fn of(puzzle: &Puzzle, moves: &[Move]) -> Self {
        let route = Route::of(puzzle, moves);
        Self { clock: Clock::over(route.moves().len()), route }
    }

    #[must_use]
    pub(super) fn playing(mut self) -> Self {
        self.clock.play();
        self
    }

    /// Where it is, or is about to be.
    pub(super) fn position(&self) -> Position {
        self.route.position(self.clock.step())
    }

    /// Makes a move from there, in place of any that followed. The hand has `done` that part of it already.
    pub(super) fn make(&mut self, puzzle: &Puzzle, step: Move, done: f32) -> bool {
        let (made, next) = (self.clock.step(), puzzle.after(&self.position(), step));
        if let Some(next) = next {
            self.route.branch(made, step, next);
            self.clock =
                Clock { length: made + 1, at: made as f32 + done, heading: made + 1, playing: false };
        }
        next.is_some()
    }

    pub(super) fn scene<'a>(&'a self, draft: &'a Draft) -> Scene<'a> {
        Scene::new(&draft.sketch, &self.route, self.clock.at)
    }
}
