//! What the sphere and the strips share: which tile is where, its colour, and what is being pointed
//! out.

use ecolor::Color32;
use glam::Vec3;

use crate::globe::heuristics::tiles::tile_distance;
use crate::globe::{Arrangement, Globe, Place, Ring, Turn};
use crate::picture::Scene;
use crate::picture::colours::hex;
use crate::puzzle::Move;

/// The gaps between the tiles.
pub(super) const GAP: Color32 = hex(0x10131a);

/// The tiles at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Tiles {
    pub(crate) arrangement: Arrangement,
    /// A ring that is in the middle of a turn, and how many tiles forward it has turned.
    pub(crate) twist: Option<(Ring, f32)>,
    /// The ring that moves, or that the keys would move.
    pub(crate) lit_ring: Option<Ring>,
    /// The place whose tile is picked for a swap.
    pub(crate) marked: Option<Place>,
    /// The place under the pointer.
    pub(crate) hovered: Option<Place>,
    /// The ring whose two direction arrows are shown, and which arrow stands out, if any: `true` is
    /// forward.
    pub(crate) arrows: Option<(Ring, Option<bool>)>,
}

/// The ring that a scene has turning, and how far, in tiles forward.
pub(crate) fn turning(scene: &Scene) -> Option<(Ring, f32)> {
    let (step, done) = scene.motion()?;
    twist_of(step, done)
}

/// The ring that a move turns, and how far, in tiles forward, once the part `done` of it is made.
pub(crate) fn twist_of(step: Move, done: f32) -> Option<(Ring, f32)> {
    let turn = Turn::try_from(step.0).ok()?;
    Some((turn.ring, if turn.forward { done } else { -done }))
}

impl Tiles {
    pub(crate) fn still(arrangement: Arrangement) -> Self {
        Self {
            arrangement,
            twist: None,
            lit_ring: None,
            marked: None,
            hovered: None,
            arrows: None,
        }
    }

    /// The tiles of a scene, perhaps with a ring that is being `dragged`.
    pub(crate) fn of(globe: &Globe, scene: &Scene, dragged: Option<(Ring, f32)>) -> Self {
        let twist = dragged.or(turning(scene));
        let chosen = scene.chosen.and_then(|ring| Ring::ALL.get(ring).copied());
        let hint = scene.hint.and_then(|hint| Turn::try_from(hint.0).ok());
        Self {
            twist,
            lit_ring: twist.map(|(ring, _)| ring).or(chosen),
            marked: scene.marked,
            arrows: hint.map(|turn| (turn.ring, Some(turn.forward))),
            ..Self::still(scene.position().try_into().unwrap_or(globe.tiles))
        }
    }

    /// How far the tile at `place` has been carried, and by which ring.
    pub(super) fn carried(&self, place: Place) -> Option<(Ring, f32)> {
        self.twist
            .filter(|(ring, _)| ring.places().contains(&place))
    }

    /// Whether the tile at a place belongs there, and is at rest.
    pub(super) fn is_home(&self, place: Place) -> bool {
        self.arrangement.place_of(place) == place && self.carried(place).is_none()
    }

    /// The places to frame: the tile that is picked for a swap, the one under the pointer, and its
    /// home.
    pub(super) fn framed(&self) -> impl Iterator<Item = Place> + Clone {
        [
            self.marked,
            self.hovered,
            self.hovered.map(|place| self.arrangement.home_of(place)),
        ]
        .into_iter()
        .flatten()
    }

    /// A shortest way home for the tile under the pointer, if no other tile mattered: each turn,
    /// and the place before it.
    pub(crate) fn way_home(&self) -> Vec<(Place, Turn)> {
        let Some(start) = self.hovered else {
            return Vec::new();
        };
        let home = self.arrangement.home_of(start);
        let onward = |from: Place| {
            let nears =
                |turn: &Turn| tile_distance(from.after(*turn), home) < tile_distance(from, home);
            Some((from, Turn::ALL.into_iter().find(nears)?))
        };
        std::iter::successors(onward(start), |&(from, turn)| onward(from.after(turn))).collect()
    }
}

/// The colour that belongs at a point of the globe: that of the nearest of the six places where
/// rings cross. The six colours are from Okabe and Ito's palette, with white.
pub(super) fn colour_at(point: Vec3) -> Color32 {
    const COLOURS: [[u32; 2]; 3] = [
        [0x00a87a, 0xf0e442],
        [0xe8790f, 0x3d9be0],
        [0xf4f3ee, 0xd683b2],
    ];
    let axis = point.abs().max_position();
    hex(COLOURS[axis][usize::from(point[axis] < 0.0)])
}

pub(super) fn tile_colour(home: Place) -> Color32 {
    colour_at(home.point().into())
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::picture::colours::{contrast, ink_on};

    #[test]
    fn six_colours_each_have_a_cross_of_five_tiles_whose_labels_can_be_read() {
        let counts = Place::all().map(tile_colour).counts();
        assert_eq!(counts.values().collect_vec(), [&5; 6]);
        assert!(
            counts
                .keys()
                .all(|&fill| contrast(ink_on(fill), fill) >= 4.5)
        );
    }

    #[test]
    fn the_way_that_is_shown_takes_a_tile_home() {
        let turns = [0, 4, 4, 2, 5, 0].map(|turn| Turn::ALL[turn]);
        let mut tiles = Tiles::still(
            turns
                .iter()
                .fold(Arrangement::solved(), |tiles, &turn| tiles.after(turn)),
        );
        for home in Place::all() {
            let start = tiles.arrangement.place_of(home);
            tiles.hovered = Some(start);
            let way = tiles.way_home();
            assert_eq!(
                way.iter().fold(start, |at, &(_, turn)| at.after(turn)),
                home
            );
            assert_eq!(way.len(), usize::from(tile_distance(start, home)));
        }
    }
}
