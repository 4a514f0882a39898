//! The three rings laid out flat, so that the far side shows too. An increment moves a strip to the right.

use emath::{Pos2, Rect, pos2, vec2};

use super::tiles::{Tiles, tile_colour};
use crate::globe::{Place, Ring};
use crate::picture::colours::Colours;
use crate::picture::{Mark, Pen};

const CAPTION: f32 = 17.0;

#[derive(Clone, Copy)]
pub(crate) struct Strips {
    pub(crate) rect: Rect,
    /// The width of a place.
    pub(crate) cell: f32,
}

impl Strips {
    /// The strips as large as fits, at the bottom of `room`.
    pub(crate) fn within(room: Rect) -> Self {
        let cell = (room.width() / 12.0).min(62.0);
        let size = vec2(12.0 * cell, (3.0 * (CAPTION + 38.0)).min(room.height()));
        Self {
            rect: Rect::from_min_size(
                pos2(room.center().x - size.x / 2.0, room.bottom() - size.y),
                size,
            ),
            cell,
        }
    }

    fn strip(&self, ring: Ring) -> Rect {
        let row = self.rect.height() / 3.0;
        Rect::from_min_size(
            self.rect.min + vec2(0.0, ring as u8 as f32 * row + CAPTION),
            vec2(self.rect.width(), row - CAPTION - 2.0),
        )
    }

    pub(crate) fn place_under(&self, point: Pos2) -> Option<(Ring, Place)> {
        let is_under = |&ring: &Ring| self.strip(ring).contains(point);
        let ring = Ring::ALL.into_iter().find(is_under)?;
        let slot = ((point.x - self.rect.left()) / self.cell) as usize;
        Some((ring, ring.places()[slot.min(11)]))
    }

    pub(crate) fn draw(&self, tiles: &Tiles, colours: &Colours, marks: &mut Vec<Mark>) {
        for ring in Ring::ALL {
            let strip = self.strip(ring);
            let is_lit = tiles.lit_ring == Some(ring);
            let first = ring.places()[0];
            let caption = format!("{} ({}), from {first}", ring.title(), ring.code());
            marks.push(Mark::caption(
                strip.min + vec2(1.0, -CAPTION / 2.0),
                11.5,
                caption,
                if is_lit { colours.text } else { colours.quiet },
            ));
            let shift = tiles
                .twist
                .filter(|&(turning, _)| turning == ring)
                .map_or(0.0, |(_, turned)| turned);
            // One more at each end shows the tile that is coming round.
            for slot in -1..=12_i8 {
                let place = ring.places()[slot.rem_euclid(12) as usize];
                let whole = Rect::from_min_size(
                    strip.min + vec2((f32::from(slot) + shift) * self.cell, 0.0),
                    vec2(self.cell, strip.height()),
                );
                let rect = whole.shrink(1.5).intersect(strip);
                let home = tiles.arrangement.home_of(place);
                if rect.width() > 1.0 {
                    let fill = tile_colour(home);
                    marks.push(Mark::Box(rect, 5.0, fill, tiles.edge(place, fill, colours)));
                    if rect.width() > self.cell * 0.8 {
                        tiles.label(
                            home,
                            whole.center(),
                            vec2(self.cell - 4.0, rect.height()),
                            fill,
                            marks,
                        );
                    }
                }
            }
            if is_lit {
                let pen = Pen::new(1.5, colours.text);
                marks.push(Mark::outline(strip.expand(0.5), 6.0, pen));
            }
        }
    }
}
