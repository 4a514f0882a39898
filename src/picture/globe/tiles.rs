//! What the sphere and the flat view share: which tile is where, and how it looks.

use ecolor::Color32;
use emath::{Pos2, Vec2, vec2};

use crate::globe::{Arrangement, Globe, Place, Ring, Turn};
use crate::picture::colours::{Colours, ink_on};
use crate::picture::{Mark, Pen, Scene};

/// The tiles at one moment.
pub(crate) struct Tiles<'a> {
    /// The tiles' ids, by home.
    pub(crate) ids: &'a [String],
    pub(crate) arrangement: Arrangement,
    /// A ring that is part of the way round, in tiles forward.
    pub(crate) twist: Option<(Ring, f32)>,
    /// The ring that moves, or that the keys would move.
    pub(crate) lit_ring: Option<Ring>,
    /// The place whose tile is picked for a swap.
    pub(crate) marked: Option<Place>,
}

/// The ring that a scene has turning, and how far, in tiles forward.
pub(crate) fn turning(scene: &Scene) -> Option<(Ring, f32)> {
    let (step, done) = scene.motion()?;
    let turn = Turn::try_from(step.0).ok()?;
    Some((turn.ring, if turn.forward { done } else { -done }))
}

impl<'a> Tiles<'a> {
    /// The tiles of a scene, perhaps with a ring that is being `dragged`.
    pub(crate) fn of(globe: &'a Globe, scene: &Scene, dragged: Option<(Ring, f32)>) -> Self {
        let twist = dragged.or(turning(scene));
        let chosen = scene.chosen.and_then(|ring| Ring::ALL.get(ring).copied());
        Self {
            ids: &globe.ids,
            arrangement: scene.position().try_into().unwrap_or(globe.tiles),
            twist,
            lit_ring: twist.map(|(ring, _)| ring).or(chosen),
            marked: scene.marked,
        }
    }

    /// How far the tile at `place` has been carried, and by which ring.
    pub(crate) fn carried(&self, place: Place) -> Option<(Ring, f32)> {
        self.twist
            .filter(|(ring, _)| ring.places().contains(&place))
    }

    pub(crate) fn edge(&self, place: Place, fill: Color32, colours: &Colours) -> Pen {
        if self.marked == Some(place) {
            Pen::new(4.0, colours.bad)
        } else {
            Pen::new(1.0, fill.lerp_to_gamma(Color32::BLACK, 0.3))
        }
    }

    /// The label of the tile from `home`, within `room`. If that is narrow but tall enough, it takes two lines.
    pub(crate) fn label(
        &self,
        home: Place,
        at: Pos2,
        room: Vec2,
        fill: Color32,
        marks: &mut Vec<Mark>,
    ) {
        let id: String = self.ids[home.index()].chars().take(10).collect();
        let size = |text: &str| room.x * (1.6 / text.chars().count().max(1) as f32).min(0.34);
        let is_narrow = room.x < 50.0 && room.y >= 0.7 * room.x;
        match id.split_once('-').filter(|_| is_narrow) {
            Some((first, second)) => {
                let size = size(first).min(size(second));
                let lines = [(first, -0.55), (second, 0.55)]
                    .into_iter()
                    .filter(|_| size >= 6.5);
                marks.extend(lines.map(|(text, down)| {
                    Mark::bold(at + vec2(0.0, down * size), size, text, ink_on(fill))
                }));
            }
            None if size(&id) >= 6.5 => marks.push(Mark::bold(
                at,
                size(&id).min(room.x * 0.25).min(room.y * 0.8).max(6.5),
                id,
                ink_on(fill),
            )),
            None => {}
        }
    }
}

/// Each ring has a hue, which runs from light to deep along it, so that a solved globe shows three smooth bands.
pub(crate) fn tile_colour(home: Place) -> Color32 {
    let ramp = |light: [u8; 3], deep: [u8; 3], part: f32| {
        let [light, deep] =
            [light, deep].map(|[red, green, blue]| Color32::from_rgb(red, green, blue));
        light.lerp_to_gamma(deep, part)
    };
    let (latitude, longitude) = home.degrees();
    let south = (f32::from(latitude) - 30.0) / 120.0;
    match (latitude, longitude) {
        (0, _) => Color32::from_rgb(250, 250, 250),
        (180, _) => Color32::from_rgb(204, 121, 167),
        (90, _) => ramp(
            [150, 232, 196],
            [0, 128, 94],
            1.0 - (f32::from(longitude) - 180.0).abs() / 180.0,
        ),
        (_, 0 | 180) => ramp([170, 218, 252], [10, 98, 190], south),
        _ => ramp([255, 222, 130], [210, 86, 6], south),
    }
}
