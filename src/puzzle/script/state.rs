//! What a script can read of a position.

use rhai::{Array, Dynamic, Engine};

use crate::globe::Place;
use crate::globe::heuristics::tile_distance;
use crate::puzzle::{Body, Position, Puzzle};
use crate::search::{Halt, Monitor};
use crate::slide::{Board, Relaxed, Square};

#[derive(Clone)]
struct GlobeState(Vec<Tile>);

#[derive(Clone, Copy)]
struct Tile {
    at: Place,
    home: Place,
}

#[derive(Clone)]
struct BoardState {
    board: Board,
    tokens: Vec<Token>,
}

#[derive(Clone, Copy)]
struct Token {
    at: Square,
    distance: i64,
}

fn array<T: Clone + 'static>(items: impl Iterator<Item = T>) -> Array {
    items.map(Dynamic::from).collect()
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<GlobeState>("globe")
        .register_get("tiles", |state: &mut GlobeState| array(state.0.iter().copied()))
        .register_type_with_name::<Tile>("tile")
        .register_get("lat", |tile: &mut Tile| i64::from(tile.at.degrees().0))
        .register_get("lon", |tile: &mut Tile| i64::from(tile.at.degrees().1))
        .register_get("target_lat", |tile: &mut Tile| i64::from(tile.home.degrees().0))
        .register_get("target_lon", |tile: &mut Tile| i64::from(tile.home.degrees().1))
        .register_get("distance", |tile: &mut Tile| i64::from(tile_distance(tile.at, tile.home)));
    engine
        .register_type_with_name::<BoardState>("sliding puzzle")
        .register_get("tokens", |state: &mut BoardState| array(state.tokens.iter().copied()))
        .register_get("targets", |state: &mut BoardState| {
            array(state.board.targets.iter().map(|target| target.at))
        })
        .register_get("width", |state: &mut BoardState| i64::from(state.board.width()))
        .register_get("height", |state: &mut BoardState| i64::from(state.board.height()))
        .register_fn("is_obstacle", |state: &mut BoardState, x: i64, y: i64| {
            let square = u16::try_from(x).ok().zip(u16::try_from(y).ok()).map(|(x, y)| Square::new(x, y));
            square.is_none_or(|square| !state.board.contains(square) || state.board.is_obstacle(square))
        })
        .register_type_with_name::<Token>("token")
        .register_get("x", |token: &mut Token| i64::from(token.at.x))
        .register_get("y", |token: &mut Token| i64::from(token.at.y))
        .register_get("distance", |token: &mut Token| token.distance)
        .register_type_with_name::<Square>("target")
        .register_get("x", |target: &mut Square| i64::from(target.x))
        .register_get("y", |target: &mut Square| i64::from(target.y));
}

/// What stays the same from one position of a puzzle to the next. A globe has nothing of the kind.
pub(super) struct Stage(Option<(Board, Relaxed)>);

impl Stage {
    pub(super) fn new(puzzle: &Puzzle, monitor: &mut Monitor) -> Result<Self, Halt> {
        Ok(Self(match &puzzle.body {
            Body::Slide(board) => Some((board.clone(), Relaxed::new(board, monitor)?)),
            Body::Globe(_) => None,
        }))
    }

    /// The argument of `estimate`.
    pub(super) fn state(&self, position: &Position) -> Dynamic {
        match (position, &self.0) {
            (Position::Globe(tiles), _) => Dynamic::from(GlobeState(
                Place::all().map(|home| Tile { at: tiles.place_of(home), home }).collect(),
            )),
            (Position::Slide(tokens), Some((board, relaxed))) => {
                // With no way to a target, a token is farther than any that has one.
                let token = |(token, &at)| Token {
                    at,
                    distance: relaxed.distance(token, at).map_or(board.area() as i64, i64::from),
                };
                Dynamic::from(BoardState {
                    board: board.clone(),
                    tokens: tokens.iter().enumerate().map(token).collect(),
                })
            }
            (Position::Slide(_), None) => Dynamic::UNIT,
        }
    }
}
