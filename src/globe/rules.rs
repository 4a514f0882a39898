//! A globe's tiles, where they are, and whether they can get home.

use std::sync::LazyLock;

use itertools::Itertools;

use super::geometry::Ring;
use super::{PLACES, Place, Turn};

/// Where every tile is. A tile is known by its home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Arrangement([Place; PLACES]);

/// Why no sequence of turns solves an arrangement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Impossible {
    #[error(
        "The tiles {} and {} are opposites, and opposite tiles always stay opposite, but they are \
         at {} and {}.",
home.label(), home.opposite().label(), at.label(), partner_at.label()
    )]
    Parted {
        home: Place,
        at: Place,
        partner_at: Place,
    },
    #[error(
        "The parity is wrong. Every turn changes both the parity of the pairs' order and the \
         parity of the number of flipped pairs, so the two always agree; here one is odd and the \
         other even."
    )]
    Parity,
}

impl Arrangement {
    pub(crate) fn count_at_home(&self) -> usize {
        Place::all()
            .filter(|&home| self.place_of(home) == home)
            .count()
    }

    pub(crate) fn solved() -> Self {
        Self::from_fn(|home| home)
    }

    /// The arrangement in which each tile is where `place_of` says. `place_of` must give each home
    /// a different place.
    pub(crate) fn from_fn(mut place_of: impl FnMut(Place) -> Place) -> Self {
        let mut places = [Place::in_slot(0, false); PLACES];
        for home in Place::all() {
            places[home.index()] = place_of(home);
        }
        Self(places)
    }

    pub(crate) fn place_of(&self, home: Place) -> Place {
        self.0[home.index()]
    }

    /// The home of the tile that is at `place`.
    pub(crate) fn home_of(&self, place: Place) -> Place {
        Place::all()
            .find(|&home| self.place_of(home) == place)
            .unwrap_or(place)
    }

    /// A key that is equal for arrangements that are rotations or reflections of each other: the
    /// least list of tile places over the 48 symmetries that keep the rings.
    pub(crate) fn least_image(&self) -> Option<Vec<u32>> {
        let image = |(axes, signs): (Vec<usize>, u8)| {
            let carried = |place: Place| {
                let moved = |axis: usize| {
                    place.point()[axes[axis]] * if signs >> axis & 1 == 1 { -1.0 } else { 1.0 }
                };
                Place::all().find(|other| {
                    (0..3).all(|axis| (other.point()[axis] - moved(axis)).abs() < 0.01)
                })
            };
            let mut places = vec![0; PLACES];
            for home in Place::all() {
                places[carried(home)?.index()] = carried(self.place_of(home))?.index() as u32;
            }
            Some(places)
        };
        (0..3)
            .permutations(3)
            .cartesian_product(0..8)
            .filter_map(image)
            .min()
    }

    pub(crate) fn is_solved(&self) -> bool {
        *self == Self::solved()
    }

    #[must_use]
    pub(crate) fn after(&self, turn: Turn) -> Self {
        static DESTINATIONS: LazyLock<[[Vec<Place>; 2]; 3]> = LazyLock::new(|| {
            let of = |turn| Place::all().map(|place| place.after(turn)).collect();
            Ring::ALL.map(|ring| [false, true].map(|forward| of(Turn { ring, forward })))
        });
        let destinations = &DESTINATIONS[turn.ring as usize][usize::from(turn.forward)];
        Self(self.0.map(|place| destinations[place.index()]))
    }

    /// The arrangement with the tiles at two places exchanged, which no turn does.
    #[must_use]
    pub(crate) fn swapped(&self, a: Place, b: Place) -> Self {
        Self(self.0.map(|place| {
            if place == a {
                b
            } else if place == b {
                a
            } else {
                place
            }
        }))
    }

    /// Tests the pairs and the parity. Every arrangement that passes these two tests can be solved.
    pub(crate) fn check(&self) -> Result<(), Impossible> {
        let near_homes = || Place::all().filter(|home| !home.is_far());
        for home in near_homes() {
            let at = self.place_of(home);
            let partner_at = self.place_of(home.opposite());
            if partner_at != at.opposite() {
                return Err(Impossible::Parted {
                    home,
                    at,
                    partner_at,
                });
            }
        }
        let places: Vec<_> = near_homes().map(|home| self.place_of(home)).collect();
        let flipped = places.iter().filter(|place| place.is_far()).count();
        let out_of_order = |(index, place): (usize, &Place)| {
            let is_higher = |earlier: &&Place| earlier.slot() > place.slot();
            places[..index].iter().filter(is_higher).count()
        };
        let inversions: usize = places.iter().enumerate().map(out_of_order).sum();
        if flipped % 2 == inversions % 2 {
            Ok(())
        } else {
            Err(Impossible::Parity)
        }
    }
}

/// A globe as its file gives it. It may be impossible to solve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Globe {
    /// Each tile's id, by its home. Ids are free text and mean nothing to the rules.
    pub(crate) ids: std::sync::Arc<[String]>,
    /// The tiles' homes, in the order that the file lists them. Some students' programs number
    /// tiles by their lines.
    pub(crate) order: [Place; PLACES],
    pub(crate) tiles: Arrangement,
}

impl Globe {
    /// A globe whose tiles have the usual ids, and the order of the course's files.
    pub(crate) fn new(tiles: Arrangement) -> Self {
        let mut homes: Vec<Place> = Place::all().collect();
        // The poles come first, then the two meridians' rings by latitude, and last the rest of the
        // equator.
        homes.sort_by_key(|home| match home.degrees() {
            (latitude @ (0 | 180), _) => (0, latitude, 0, 0),
            (latitude, longitude) if longitude % 90 == 0 => {
                (1, latitude, longitude % 180, longitude)
            }
            (latitude, longitude) => (2, latitude, 0, longitude),
        });
        Self {
            order: std::array::from_fn(|line| homes[line]),
            ids: Place::all().map(Place::label).collect(),
            tiles,
        }
    }
}
