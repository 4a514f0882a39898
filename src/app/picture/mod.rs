//! Pictures of puzzles, as lists of marks. The screen and the exported files are drawn from the same lists.

pub(super) mod board;
pub(super) mod globe;
pub(super) mod handout;
mod mark;
pub(super) mod sphere;
pub(super) mod strips;
mod svg;

use std::sync::Arc;

pub(super) use mark::{Mark, paint};

use crate::puzzle::{Move, Position, Puzzle, Sketch};

/// Moves, and the positions before, between and after them.
#[derive(Clone, Debug)]
pub(super) struct Route {
    moves: Vec<Move>,
    positions: Vec<Position>,
}

impl Route {
    pub(super) fn standing_at(position: Position) -> Self {
        Self { moves: Vec::new(), positions: vec![position] }
    }

    /// As far as the moves can be made.
    pub(super) fn of(puzzle: &Puzzle, moves: &[Move]) -> Self {
        let positions = puzzle.replay(moves);
        Self { moves: moves[..positions.len() - 1].to_vec(), positions }
    }

    pub(super) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// After so many moves, or after the last.
    pub(super) fn position(&self, moves: usize) -> Position {
        self.positions[moves.min(self.moves.len())]
    }

    /// Keeps the first `kept` moves, and goes on with another.
    pub(super) fn branch(&mut self, kept: usize, step: Move, next: Position) {
        self.moves.truncate(kept);
        self.positions.truncate(kept + 1);
        self.moves.push(step);
        self.positions.push(next);
    }
}

/// A number for some of a board's squares, and what the numbers mean.
#[derive(Clone, Debug)]
pub(super) struct Tint {
    /// In reading order.
    pub(super) values: Arc<[Option<u32>]>,
    pub(super) meaning: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// The fewest moves that stop a token there.
    Heat { hardest: u32 },
    /// The expansion that first had a token there. Those after `now` do not show.
    Visited { now: u32 },
}

/// A puzzle at one moment of a route.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) sketch: &'a Sketch,
    route: &'a Route,
    at: f32,
    /// How many of the latest moves leave a trail.
    pub(super) trail: usize,
    pub(super) tint: Option<&'a Tint>,
    /// The token or the ring that the keys would move.
    pub(super) chosen: Option<usize>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(sketch: &'a Sketch, route: &'a Route, at: f32) -> Self {
        Self {
            sketch,
            route,
            at: at.clamp(0.0, route.moves.len() as f32),
            trail: 40,
            tint: None,
            chosen: None,
        }
    }

    pub(super) fn with_trail(self, trail: usize) -> Self {
        Self { trail, ..self }
    }

    pub(super) fn tinted(self, tint: Option<&'a Tint>) -> Self {
        Self { tint, ..self }
    }

    pub(super) fn choosing(self, chosen: usize) -> Self {
        Self { chosen: Some(chosen), ..self }
    }

    /// The moves that are complete.
    fn made(&self) -> usize {
        self.at as usize
    }

    /// After the complete moves.
    pub(super) fn position(&self) -> Position {
        self.route.position(self.made())
    }

    /// The move under way, and how far it has got. It starts and stops gently.
    pub(super) fn motion(&self) -> Option<(Move, f32)> {
        let part = self.at.fract();
        self.route
            .moves
            .get(self.made())
            .filter(|_| part > 0.0)
            .map(|&step| (step, part * part * (3.0 - 2.0 * part)))
    }
}
