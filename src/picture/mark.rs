//! The few shapes that all pictures are made of.

use std::sync::Arc;

use ecolor::Color32;
use emath::{Align, Align2, Pos2, Rect, TSTransform, Vec2};

/// A whole picture, as it is saved or printed.
#[derive(Clone, Debug)]
pub(crate) struct Page {
    pub(crate) size: Vec2,
    pub(crate) marks: Vec<Mark>,
}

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
    /// A shape that can be seen whole from a point: that point, its corners, its fill and its edge.
    Polygon(Pos2, Vec<Pos2>, Color32, Pen),
    /// The light and the shadow that make a disc, of this centre and radius, look like a sphere.
    /// See [`SHADING`].
    Shading(Pos2, f32),
    /// Pixels that fill a rectangle, for detail that would take millions of other marks.
    Bitmap(Rect, Arc<Bitmap>),
    /// Marks of which only what lies in a rectangle shows.
    Clipped(Rect, Vec<Mark>),
    Text(Text),
    /// Text on a tilted surface. The two vectors are the page offsets of one unit to the right and
    /// one unit down on that surface.
    Tilted(Text, [Vec2; 2]),
}

#[derive(Debug)]
pub(crate) struct Bitmap {
    /// The width and the height.
    pub(crate) size: [usize; 2],
    /// Row by row, each pixel's place in the palette.
    pub(crate) pixels: Vec<u8>,
    pub(crate) palette: Vec<Color32>,
}

/// A line of text.
#[derive(Clone, Debug, derive_more::Constructor)]
pub(crate) struct Text {
    pub(crate) at: Pos2,
    pub(crate) size: f32,
    pub(crate) text: String,
    pub(crate) colour: Color32,
    pub(crate) bold: bool,
    /// Whether the text's left end, middle or right end is at `at`.
    pub(crate) align: Align,
}

impl Text {
    /// How far below the middle of a line of text its letters stand, in sizes of the text.
    pub(super) const BASELINE: f32 = 0.35;

    /// The built-in font has one weight, which is light. An outline makes it firm on paper, or
    /// bold.
    pub(super) fn outline(&self) -> Pen {
        let weight = if self.bold { 0.045 } else { 0.012 };
        Pen::new(self.size * weight, self.colour)
    }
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
        Self::Text(Text::new(
            at,
            size,
            text.to_string(),
            colour,
            false,
            Align::Center,
        ))
    }

    pub(crate) fn bold(at: Pos2, size: f32, text: impl ToString, colour: Color32) -> Self {
        Self::Text(Text::new(
            at,
            size,
            text.to_string(),
            colour,
            true,
            Align::Center,
        ))
    }

    pub(crate) fn caption(at: Pos2, size: f32, text: impl ToString, colour: Color32) -> Self {
        Self::aligned(at, Align::Min, size, text, colour)
    }

    pub(crate) fn aligned(
        at: Pos2,
        align: Align,
        size: f32,
        text: impl ToString,
        colour: Color32,
    ) -> Self {
        Self::Text(Text::new(at, size, text.to_string(), colour, false, align))
    }

    /// A label that reads from the bottom to the top.
    pub(crate) fn upwards(at: Pos2, size: f32, text: &str, colour: Color32) -> Self {
        let text = Text::new(at, size, text.to_owned(), colour, false, Align::Center);
        Self::Tilted(text, [Vec2::UP, Vec2::RIGHT])
    }

    /// A shape of one colour that can be seen whole from `centre`.
    pub(crate) fn polygon(
        centre: Pos2,
        corners: impl IntoIterator<Item = Vec2>,
        fill: Color32,
        edge: Pen,
    ) -> Self {
        Self::Polygon(
            centre,
            corners.into_iter().map(|corner| centre + corner).collect(),
            fill,
            edge,
        )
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
        let wing = direction.rot90() * 0.55;
        let corners = vec![tip, tip - direction + wing, tip - direction - wing];
        Self::Polygon(
            tip - direction * 0.6,
            corners,
            colour,
            Pen::new(1.0, colour),
        )
    }

    /// A tick in a square of this side, on a surface with these steps to the right and down.
    pub(crate) fn tick(centre: Pos2, side: f32, [right, down]: [Vec2; 2], colour: Color32) -> Self {
        let point = |(x, y): (f32, f32)| centre + (right * x + down * y) * side;
        let points = [(-0.5, 0.0), (-0.15, 0.36), (0.5, -0.4)].map(point);
        Self::Line(points.into(), Pen::new((side * 0.18).max(1.2), colour))
    }

    /// Bold text on a surface with these steps to the right and down.
    pub(crate) fn tilted(
        at: Pos2,
        size: f32,
        text: String,
        axes: [Vec2; 2],
        colour: Color32,
    ) -> Self {
        Self::Tilted(Text::new(at, size, text, colour, true, Align::Center), axes)
    }

    /// Marks that take the rectangle `taken`, moved to the middle of `room` and made smaller if
    /// need be.
    pub(crate) fn fitted(marks: Vec<Self>, taken: Rect, room: Rect) -> Vec<Self> {
        let fit = fitting(taken, room, Align2::CENTER_CENTER);
        marks.into_iter().map(|mark| mark.placed(fit)).collect()
    }

    /// The same mark, moved and scaled.
    pub(crate) fn placed(self, to: TSTransform) -> Self {
        let scale = to.scaling;
        let pen = |pen: Pen| Pen::new(pen.width * scale, pen.colour);
        let points = |points: Vec<Pos2>| points.into_iter().map(|point| to * point).collect();
        let lettering = |text: Text| Text {
            at: to * text.at,
            size: text.size * scale,
            ..text
        };
        match self {
            Self::Box(rect, radius, fill, edge) => {
                Self::Box(to * rect, radius * scale, fill, pen(edge))
            }
            Self::Disc(centre, radius, fill, edge) => {
                Self::Disc(to * centre, radius * scale, fill, pen(edge))
            }
            Self::Line(along, ink) => Self::Line(points(along), pen(ink)),
            Self::Polygon(centre, corners, fill, edge) => {
                Self::Polygon(to * centre, points(corners), fill, pen(edge))
            }
            Self::Shading(centre, radius) => Self::Shading(to * centre, radius * scale),
            Self::Bitmap(rect, bitmap) => Self::Bitmap(to * rect, bitmap),
            Self::Clipped(rect, marks) => Self::Clipped(
                to * rect,
                marks.into_iter().map(|mark| mark.placed(to)).collect(),
            ),
            Self::Text(text) => Self::Text(lettering(text)),
            Self::Tilted(text, axes) => Self::Tilted(lettering(text), axes),
        }
    }
}

/// Where the light falls on a sphere, in radii from its centre.
pub(crate) const HIGHLIGHT: Vec2 = Vec2::new(-0.3, -0.38);
/// The gradient from [`HIGHLIGHT`] to the rim. Each stop is a fraction of the way, a grey level and
/// an opacity.
pub(crate) const SHADING: [(f32, u8, u8); 6] = [
    (0.0, 255, 46),
    (0.4, 255, 0),
    (0.45, 0, 0),
    (0.72, 0, 22),
    (0.9, 0, 58),
    (1.0, 0, 112),
];

/// Moves the rectangle `taken` to one side of `room`, and makes it smaller if need be.
pub(crate) fn fitting(taken: Rect, room: Rect, side: Align2) -> TSTransform {
    let scale = (room.size() / taken.size()).min_elem().min(1.0);
    let [from, to] = [taken, room].map(|rect| side.pos_in_rect(&rect).to_vec2());
    TSTransform::new(to - scale * from, scale)
}
