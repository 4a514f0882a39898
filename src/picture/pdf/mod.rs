//! Pages of marks as PDF. Text stays text, which can be searched and copied.

mod fonts;

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2};
use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point, Transform};
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineJoin, Stroke};
use krilla::surface::Surface;
use krilla::text::TextDirection;

use self::fonts::Fonts;
use super::mark::{Mark, Pen, Text};
use crate::format::Error;

/// The size of a page, and its marks.
pub(crate) type Page = (Vec2, Vec<Mark>);

/// The units of a picture in a printer's point.
pub(crate) const UNITS_PER_POINT: f32 = 1.44;
/// How far along its tangent a quarter circle's control point lies.
const ROUNDNESS: f32 = 0.5523;

pub(crate) fn document(pages: impl IntoIterator<Item = Page>) -> Result<Vec<u8>, Error> {
    let mut document = Document::new();
    let mut fonts = Fonts::new();
    for (size, marks) in pages {
        let points = size / UNITS_PER_POINT;
        let settings = PageSettings::from_wh(points.x, points.y)
            .ok_or_else(|| Error::new("the page has no size"))?;
        let mut page = document.start_page_with(settings);
        let mut surface = page.surface();
        surface.push_transform(&Transform::from_scale(
            1.0 / UNITS_PER_POINT,
            1.0 / UNITS_PER_POINT,
        ));
        marks
            .iter()
            .for_each(|mark| draw(mark, &mut surface, &mut fonts));
        surface.pop();
        surface.finish();
        page.finish();
    }
    document
        .finish()
        .map_err(|error| Error::new(format!("the PDF cannot be made: {error:?}")))
}

fn draw(mark: &Mark, surface: &mut Surface, fonts: &mut Fonts) {
    let (path, fill, edge) = match mark {
        Mark::Box(rect, radius, fill, edge) => (rounded(*rect, *radius), *fill, *edge),
        Mark::Disc(centre, radius, fill, edge) => (
            rounded(
                Rect::from_center_size(*centre, Vec2::splat(2.0 * radius)),
                *radius,
            ),
            *fill,
            *edge,
        ),
        Mark::Line(points, pen) => (through(points), Color32::TRANSPARENT, *pen),
        Mark::Polygon(_, corners, fill, edge) => {
            let mut path = through(corners);
            path.close();
            (path, *fill, *edge)
        }
        // Shading would only grey the labels on paper.
        Mark::Shading(..) => return,
        Mark::Text(text) => return write(text, [Vec2::X, Vec2::Y], surface, fonts),
        Mark::Tilted(text, axes) => return write(text, *axes, surface, fonts),
    };
    if let Some(path) = path.finish().filter(|_| fill.a() > 0 || edge.width > 0.0) {
        set_inks(surface, fill, edge);
        surface.draw_path(&path);
    }
}

fn set_inks(surface: &mut Surface, fill: Color32, edge: Pen) {
    let ink = |colour: Color32| {
        let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
        (
            rgb::Color::new(red, green, blue).into(),
            NormalizedF32::new(f32::from(alpha) / 255.0).unwrap_or(NormalizedF32::ONE),
        )
    };
    surface.set_fill(
        (fill.a() > 0)
            .then(|| ink(fill))
            .map(|(paint, opacity)| Fill {
                paint,
                opacity,
                ..Fill::default()
            }),
    );
    let stroke = |(paint, opacity)| Stroke {
        paint,
        opacity,
        width: edge.width,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    surface.set_stroke((edge.width > 0.0).then(|| ink(edge.colour)).map(stroke));
}

fn through(points: &[Pos2]) -> PathBuilder {
    let mut path = PathBuilder::new();
    points
        .iter()
        .take(1)
        .for_each(|first| path.move_to(first.x, first.y));
    points
        .iter()
        .skip(1)
        .for_each(|next| path.line_to(next.x, next.y));
    path
}

fn rounded(rect: Rect, radius: f32) -> PathBuilder {
    let radius = radius.min(rect.size().min_elem() / 2.0).max(0.0);
    // Each corner, and the way along the side that leads to it.
    let corners = [
        (rect.right_top(), Vec2::X),
        (rect.right_bottom(), Vec2::Y),
        (rect.left_bottom(), -Vec2::X),
        (rect.left_top(), -Vec2::Y),
    ];
    let mut path = through(&[rect.left_top() + Vec2::X * radius]);
    for (corner, way) in corners {
        let (from, to) = (corner - way * radius, corner - way.rot90() * radius);
        let [first, second] = [from, to].map(|end| end.lerp(corner, ROUNDNESS));
        path.line_to(from.x, from.y);
        if radius > 0.0 {
            path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
        }
    }
    path.close();
    path
}

fn write(text: &Text, [right, down]: [Vec2; 2], surface: &mut Surface, fonts: &mut Fonts) {
    let runs = fonts.runs(&text.text.replace(char::is_control, " "));
    let width: f32 = runs.iter().map(|run| run.width * text.size).sum();
    let mut x = if text.starts { 0.0 } else { -width / 2.0 };
    // The font has one weight, which is light, so an outline makes it firm on paper, or bold.
    let weight = text.size * if text.bold { 0.045 } else { 0.012 };
    set_inks(surface, text.colour, Pen::new(weight, text.colour));
    surface.push_transform(&Transform::from_row(
        right.x, right.y, down.x, down.y, text.at.x, text.at.y,
    ));
    for run in runs {
        surface.draw_text(
            Point::from_xy(x, text.size * 0.35),
            run.font,
            text.size,
            &run.text,
            false,
            TextDirection::Auto,
        );
        x += run.width * text.size;
    }
    surface.pop();
}
