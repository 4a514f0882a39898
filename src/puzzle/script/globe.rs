//! What a script can read of a globe.

use rhai::{Array, Dynamic, Engine};

use crate::globe::heuristics::tiles::tile_distance;
use crate::globe::{Arrangement, Place};
use crate::puzzle::domain::ScriptState;

#[derive(Clone, Copy)]
struct Tile {
    at: Place,
    home: Place,
}

pub(in crate::puzzle) fn state(engine: &mut Engine) -> ScriptState {
    let tiles = |tiles: &mut Arrangement| -> Array {
        let tile = |home| Tile {
            at: tiles.place_of(home),
            home,
        };
        Place::all().map(tile).map(Dynamic::from).collect()
    };
    engine
        .register_type_with_name::<Arrangement>("globe")
        .register_get("tiles", tiles)
        .register_type_with_name::<Tile>("tile")
        .register_get("lat", |tile: &mut Tile| i64::from(tile.at.degrees().0))
        .register_get("lon", |tile: &mut Tile| i64::from(tile.at.degrees().1))
        .register_get("target_lat", |tile: &mut Tile| {
            i64::from(tile.home.degrees().0)
        })
        .register_get("target_lon", |tile: &mut Tile| {
            i64::from(tile.home.degrees().1)
        })
        .register_get("distance", |tile: &mut Tile| {
            i64::from(tile_distance(tile.at, tile.home))
        });
    Box::new(|position| Arrangement::try_from(position).map_or(Dynamic::UNIT, Dynamic::from))
}
