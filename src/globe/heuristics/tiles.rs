//! An estimate from each tile's own distance.

use std::sync::LazyLock;

use crate::globe::{PLACES, Pairs, Place, Turn};

/// The turns that one tile needs to get from `from` to `to`, if no other tile matters.
pub(crate) fn tile_distance(from: Place, to: Place) -> u8 {
    static DISTANCES: LazyLock<Vec<[u8; PLACES]>> =
        LazyLock::new(|| Place::all().map(distances_from).collect());
    DISTANCES[to.index()][from.index()]
}

fn distances_from(start: Place) -> [u8; PLACES] {
    let mut distances = [u8::MAX; PLACES];
    distances[start.index()] = 0;
    let mut queue = std::collections::VecDeque::from([start]);
    while let Some(place) = queue.pop_front() {
        for next in Turn::ALL.map(|turn| place.after(turn)) {
            if distances[next.index()] == u8::MAX {
                distances[next.index()] = distances[place.index()] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}

/// The tiles' own distances, summed and divided by 12, because a turn moves 12 tiles one step each.
pub(crate) fn tiles(position: &Pairs) -> f64 {
    let sum: u32 = Place::all()
        .map(|home| u32::from(tile_distance(position.place_of(home), home)))
        .sum();
    f64::from(sum.div_ceil(12))
}
