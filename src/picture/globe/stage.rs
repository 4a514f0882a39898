//! How the parts of the globe's picture share a page. The screen and the exported files both use
//! this.

use emath::{Pos2, Rect, pos2, vec2};
use glam::Quat;

use super::sphere::Sphere;
use super::strips::Strips;
use super::tiles::Tiles;
use crate::globe::{Arrangement, PLACES, Place};
use crate::picture::fonts::text_width;
use crate::picture::{Colours, Mark};

/// The room over and under the sphere for the names of the rings, and under a small globe for its
/// caption.
const NAMES: f32 = 24.0;
/// The room at each side of the sphere for a ring's name, which takes two lines there.
const BESIDE: f32 = 72.0;

#[derive(Clone, Copy)]
pub(crate) struct Stage {
    pub(crate) sphere: Sphere,
    /// The solved globe, the far side and the strips, where they are wanted and there is room for
    /// them.
    goal: Option<Sphere>,
    far_side: Option<Sphere>,
    pub(crate) strips: Option<Strips>,
    corner: Pos2,
}

impl Stage {
    pub(crate) fn within(mut room: Rect, camera: Quat, shows_all: bool) -> Self {
        let mut strips = None;
        if shows_all && room.width() >= 300.0 && room.height() >= 360.0 {
            let below = Strips::within(room.with_min_y(room.bottom() - room.height() * 0.3));
            room.max.y = below.rect.top();
            strips = Some(below);
        }
        let room = room.shrink2(vec2(
            (room.width() - 2.8 * room.height()).max(0.0) / 2.0,
            0.0,
        ));
        let side = (room.height() / 2.0 - NAMES - 6.0)
            .min(room.width() * if shows_all { 0.2 } else { 0.16 });
        let small = (side >= 44.0).then(|| {
            let at = |down: f32| {
                pos2(
                    room.right() - side / 2.0 - 8.0,
                    room.top() + side / 2.0 + 2.0 + down * (side + NAMES + 8.0),
                )
            };
            [
                Sphere::new(at(0.0), side / 2.0, camera),
                Sphere::new(at(1.0), side / 2.0, camera).turned_round(),
            ]
        });
        let main = room.with_max_x(
            room.right() - small.map_or(0.0, |_| if shows_all { side + 16.0 } else { side / 2.0 }),
        );
        let radius = (main.height() / 2.0 - NAMES)
            .min(main.width() / 2.0 - BESIDE)
            .max(4.0);
        // Where it can, the sphere keeps clear of the words in the corner.
        let clear = (main.left() + 135.0 + 0.85 * radius).min(main.right() - radius - BESIDE);
        let centre = pos2(main.center().x.max(clear), main.center().y);
        Self {
            sphere: Sphere::new(centre, radius, camera),
            goal: small.map(|[goal, _]| goal),
            far_side: small.map(|[_, far]| far).filter(|_| shows_all),
            strips,
            corner: room.min,
        }
    }

    pub(crate) fn place_under(&self, point: Pos2) -> Option<Place> {
        let on_strips = self.strips.and_then(|strips| strips.place_under(point));
        let on_far_side = self.far_side.and_then(|far| far.place_under(point));
        on_strips.or(self.sphere.place_under(point)).or(on_far_side)
    }

    /// Whether a tile at this point can be dragged. Those on the far side can only be pointed at.
    pub(crate) fn can_grab(&self, point: Pos2) -> bool {
        let is_on_strips = self
            .strips
            .is_some_and(|strips| strips.ring_under(point).is_some());
        is_on_strips || self.sphere.place_under(point).is_some()
    }

    /// Draws lines of text under the count of tiles that are home.
    pub(crate) fn note(&self, lines: &[String], colours: &Colours, marks: &mut Vec<Mark>) {
        let longest = lines
            .iter()
            .map(|line| text_width(line, 13.0))
            .fold(0.0, f32::max);
        let ground = Rect::from_min_size(
            self.corner + vec2(0.0, 23.0),
            vec2(longest + 4.0, 16.0 * lines.len() as f32 + 3.0),
        );
        marks.push(Mark::filled(ground, 4.0, colours.backdrop));
        for (number, line) in lines.iter().enumerate() {
            marks.push(Mark::caption(
                ground.min + vec2(2.0, 9.0 + 16.0 * number as f32),
                13.0,
                line,
                colours.text,
            ));
        }
    }

    pub(crate) fn draw(&self, tiles: &Tiles, colours: &Colours, marks: &mut Vec<Mark>) {
        self.sphere.draw(tiles, colours, marks);
        self.sphere.names(colours, marks);
        self.sphere.guides(tiles, marks);
        let solved = Tiles::still(Arrangement::solved());
        for (sphere, tiles, name) in [
            (self.goal, &solved, "The goal"),
            (self.far_side, tiles, "The far side"),
        ] {
            let Some(sphere) = sphere else { continue };
            sphere.draw(tiles, colours, marks);
            sphere.guides(tiles, marks);
            marks.push(Mark::label(
                sphere.centre + vec2(0.0, sphere.radius + 10.0),
                12.5,
                name,
                colours.quiet,
            ));
        }
        self.strips
            .inspect(|strips| strips.draw(tiles, colours, marks));
        let count = tiles.arrangement.count_at_home();
        let ink = if count == PLACES {
            colours.good
        } else {
            colours.text
        };
        marks.push(Mark::caption(
            self.corner + vec2(2.0, 11.0),
            16.0,
            format!("{count} of {PLACES} at home"),
            ink,
        ));
    }
}
