//! What a script can read of a globe.

use derive_more::Constructor;
use rhai::{Array, Dynamic, Engine};

use crate::globe::heuristics::tiles::tile_distance;
use crate::globe::{Arrangement, Place};
use crate::puzzle::domain::ScriptState;

#[derive(Clone, Copy, Constructor)]
struct Tile {
    at: Place,
    home: Place,
}

pub(in crate::puzzle) fn state(engine: &mut Engine) -> ScriptState {
    let latitude = |place: Place| i64::from(place.degrees().0);
    let longitude = |place: Place| i64::from(place.degrees().1);
    let distance = |tile: &mut Tile| i64::from(tile_distance(tile.at, tile.home));
    let tiles = |tiles: &mut Arrangement| -> Array {
        let tile = |home| Tile::new(tiles.place_of(home), home);
        Place::all().map(tile).map(Dynamic::from).collect()
    };
    engine
        .register_type_with_name::<Arrangement>("globe")
        .register_get("tiles", tiles)
        .register_type_with_name::<Tile>("tile")
        .register_get("lat", move |tile: &mut Tile| latitude(tile.at))
        .register_get("lon", move |tile: &mut Tile| longitude(tile.at))
        .register_get("target_lat", move |tile: &mut Tile| latitude(tile.home))
        .register_get("target_lon", move |tile: &mut Tile| longitude(tile.home))
        .register_get("distance", distance);
    Box::new(|position| Arrangement::try_from(position).map_or(Dynamic::UNIT, Dynamic::from))
}
