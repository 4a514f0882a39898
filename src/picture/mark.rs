//! The few shapes that all pictures are made of.

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2};
use glam::Vec3;

/// The width and the colour of a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub(crate) width: f32,
    pub(crate) colour: Color32,
}

impl Pen {
    pub(crate) const NONE: Self = Self::new(0.0, Color32::TRANSPARENT);

    pub(crate) const fn new(width: f32, colour: Color32) -> Self {
        Self { width, colour }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Mark {
    /// A rectangle, with the radius of its corners, its fill and its edge.
    Box(Rect, f32, Color32, Pen),
    /// A circle: its centre, its radius, its fill and its edge.
    Disc(Pos2, f32, Color32, Pen),
    Line(Vec<Pos2>, Pen),
    /// A shape that can be seen whole from its centre. Its colour runs from there to each point of its rim.
    Patch {
        centre: (Pos2, Color32),
        rim: Vec<(Pos2, Color32)>,
        edge: Pen,
    },
    /// A sphere with a centre, a radius and a colour, lit as [`lit`] says.
    Ball(Pos2, f32, Color32),
    Text(Text),
}

/// Text that is centred on `at`, unless it `starts` there.
#[derive(Clone, Debug, derive_more::Constructor)]
pub(crate) struct Text {
    pub(crate) at: Pos2,
    pub(crate) size: f32,
    pub(crate) text: String,
    pub(crate) colour: Color32,
    pub(crate) bold: bool,
    pub(crate) starts: bool,
}

impl Mark {
    pub(crate) fn filled(rect: Rect, radius: f32, fill: Color32) -> Self {
        Self::Box(rect, radius, fill, Pen::NONE)
    }

    pub(crate) fn outline(rect: Rect, radius: f32, edge: Pen) -> Self {
        Self::Box(rect, radius, Color32::TRANSPARENT, edge)
    }

    pub(crate) fn ring(centre: Pos2, radius: f32, edge: Pen) -> Self {
        Self::Disc(centre, radius, Color32::TRANSPARENT, edge)
    }

    pub(crate) fn label(at: Pos2, size: f32, text: impl ToString, colour: Color32) -> Self {
        Self::Text(Text::new(at, size, text.to_string(), colour, false, false))
    }

    pub(crate) fn bold(at: Pos2, size: f32, text: impl ToString, colour: Color32) -> Self {
        Self::Text(Text::new(at, size, text.to_string(), colour, true, false))
    }

    pub(crate) fn caption(at: Pos2, size: f32, text: impl ToString, colour: Color32) -> Self {
        Self::Text(Text::new(at, size, text.to_string(), colour, false, true))
    }

    /// A shape of one colour that can be seen whole from `centre`.
    pub(crate) fn polygon(
        centre: Pos2,
        corners: impl IntoIterator<Item = Vec2>,
        fill: Color32,
        edge: Pen,
    ) -> Self {
        let rim = corners
            .into_iter()
            .map(|corner| (centre + corner, fill))
            .collect();
        Self::Patch {
            centre: (centre, fill),
            rim,
            edge,
        }
    }

    /// A star with five points.
    pub(crate) fn star(centre: Pos2, radius: f32, colour: Color32) -> Self {
        let corner = |number: u8| {
            let angle = (f32::from(number) * 36.0 - 90.0).to_radians();
            Vec2::angled(angle) * radius * if number.is_multiple_of(2) { 1.0 } else { 0.43 }
        };
        Self::polygon(centre, (0..10).map(corner), colour, Pen::new(1.0, colour))
    }

    /// A triangle whose tip is at `tip`, pointing along `direction`, which is its length.
    pub(crate) fn arrowhead(tip: Pos2, direction: Vec2, colour: Color32) -> Self {
        let rim = [
            tip,
            tip - direction + direction.rot90() * 0.55,
            tip - direction - direction.rot90() * 0.55,
        ]
        .map(|point| (point, colour));
        Self::Patch {
            centre: (tip - direction * 0.6, colour),
            rim: rim.into(),
            edge: Pen::new(1.0, colour),
        }
    }
}

/// A colour on a surface that faces `normal`, with the light above and to the left of the viewer.
pub(crate) fn lit(colour: Color32, normal: Vec3) -> Color32 {
    let facing = normal.dot(Vec3::new(-0.36, 0.48, 0.8)).max(0.0);
    let shaded = Color32::BLACK.lerp_to_gamma(colour, 0.5 + 0.5 * facing.powf(0.7));
    shaded.lerp_to_gamma(Color32::WHITE, 0.12 * facing.powi(12))
}
