//! Marks as SVG, and SVG as PNG.

use ecolor::Color32;
use emath::{Pos2, Vec2};

use itertools::Itertools;
use resvg::{tiny_skia, usvg};

use super::mark::{HIGHLIGHT, Mark, Pen, SHADING, Text};
use crate::format::Error;

pub(crate) fn document(size: Vec2, marks: &[Mark]) -> String {
    let width = size.x.ceil();
    let height = size.y.ceil();
    let elements: String = marks.iter().map(|mark| element(mark) + "\n").collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"Ubuntu, Helvetica, Arial, sans-serif\" stroke-linejoin=\"round\">\n{elements}</svg>\n"
    )
}

fn element(mark: &Mark) -> String {
    match mark {
        Mark::Box(rect, radius, fill, edge) => {
            let Pos2 { x, y } = rect.min;
            let [width, height] = rect.size().into();
            format!(
                r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius:.1}"{}/>"#,
                inks(*fill, *edge)
            )
        }
        Mark::Disc(centre, radius, fill, edge) => circle(*centre, *radius, &inks(*fill, *edge)),
        Mark::Line(points, stroke) => {
            format!(
                r#"<polyline points="{}"{}/>"#,
                list(points.iter()),
                inks(Color32::TRANSPARENT, *stroke)
            )
        }
        Mark::Polygon(_, corners, fill, edge) => format!(
            r#"<polygon points="{}"{}/>"#,
            list(corners.iter()),
            inks(*fill, *edge)
        ),
        Mark::Shading(centre, radius) => {
            let stop = |(part, grey, alpha): (f32, u8, u8)| {
                let opacity = f32::from(alpha) / 255.0;
                format!(
                    r#"<stop offset="{part}" stop-color="{}" stop-opacity="{opacity:.3}"/>"#,
                    rgb(Color32::from_gray(grey))
                )
            };
            let Vec2 { x, y } = (HIGHLIGHT + Vec2::ONE) / 2.0;
            let id = format!("shading-{:.0}-{:.0}", centre.x, centre.y);
            let stops = SHADING.map(stop).concat();
            let disc = circle(*centre, *radius, &format!(r#" fill="url(#{id})""#));
            format!(
                r#"<radialGradient id="{id}" fx="{x:.2}" fy="{y:.2}">{stops}</radialGradient>{disc}"#
            )
        }
        Mark::Tilted(text, [right, down]) => {
            let flat = element(&Mark::Text(Text {
                at: Pos2::ZERO,
                ..text.clone()
            }));
            let matrix = [right.x, right.y, down.x, down.y, text.at.x, text.at.y];
            format!(
                r#"<g transform="matrix({:.3})">{flat}</g>"#,
                matrix.iter().format(" ")
            )
        }
        Mark::Text(Text {
            at,
            size,
            text,
            colour,
            bold,
            starts,
        }) => {
            let anchor = if *starts { "start" } else { "middle" };
            let weight = if *bold { "bold" } else { "normal" };
            let x = at.x;
            let y = at.y + size * 0.35;
            let inks = inks(*colour, Pen::NONE);
            format!(
                r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" font-weight="{weight}" text-anchor="{anchor}"{inks}>{}</text>"#,
                escaped(text)
            )
        }
    }
}

fn circle(centre: Pos2, radius: f32, inks: &str) -> String {
    let Pos2 { x, y } = centre;
    format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"{inks}/>"#)
}

fn list<'a>(points: impl Iterator<Item = &'a Pos2>) -> String {
    let pair = |Pos2 { x, y }: &Pos2| format!("{x:.1},{y:.1}");
    points.map(pair).join(" ")
}

fn rgb(colour: Color32) -> String {
    let [red, green, blue, _] = colour.to_srgba_unmultiplied();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn inks(fill: Color32, edge: Pen) -> String {
    let ink = |part: &str, colour: Color32| match colour.a() {
        0 => format!(r#" {part}="none""#),
        u8::MAX => format!(r#" {part}="{}""#, rgb(colour)),
        alpha => format!(
            r#" {part}="{}" {part}-opacity="{:.2}""#,
            rgb(colour),
            f32::from(alpha) / 255.0
        ),
    };
    let outline = if edge.width == 0.0 {
        String::new()
    } else {
        let stroke = ink("stroke", edge.colour);
        format!(r#"{stroke} stroke-width="{:.1}""#, edge.width)
    };
    ink("fill", fill) + outline.as_str()
}

/// The text without what XML has no way at all to write: control characters, and the two that end the basic plane.
pub(super) fn writable(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

fn escaped(text: &str) -> String {
    writable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// An SVG as PNG: at twice the size, for print, unless that would be huge.
pub(crate) fn to_png(svg: &str) -> Result<Vec<u8>, Error> {
    let fonts = usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(epaint_default_fonts::UBUNTU_LIGHT.to_vec());
        fonts.set_sans_serif_family("Ubuntu");
        // These have the letters of names that the window's own font lacks.
        fonts.load_system_fonts();
        fonts
    });
    let resolvers = usvg::Resolvers {
        font: &fonts,
        ..usvg::Resolvers::default()
    };
    let tree =
        usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).map_err(Error::new)?;
    let longest = tree.size().width().max(tree.size().height());
    let scale = if longest > 2000.0 { 1.0 } else { 2.0 };
    let [width, height] =
        [tree.size().width(), tree.size().height()].map(|length| (length * scale) as u32);
    let mut pixels = tiny_skia::Pixmap::new(width, height)
        .ok_or_else(|| Error::new("the picture is too large for PNG"))?;
    let transform = tiny_skia::Transform::from_scale(scale, scale);
    resvg::render(&tree, transform, &mut pixels.as_mut());
    pixels.encode_png().map_err(Error::new)
}
