//! The few shapes that all pictures are made of, and how the screen draws them.

use std::f32::consts::TAU;

use eframe::egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2,
};
use glam::Vec3;

#[derive(Clone, Debug)]
pub(in crate::app) enum Mark {
    Box {
        rect: Rect,
        radius: f32,
        fill: Color32,
        edge: Stroke,
    },
    Disc {
        centre: Pos2,
        radius: f32,
        fill: Color32,
        edge: Stroke,
    },
    Line {
        points: Vec<Pos2>,
        stroke: Stroke,
    },
    /// A shape that can be seen whole from its centre. Its colour runs from there to each point of its rim.
    Patch {
        centre: (Pos2, Color32),
        rim: Vec<(Pos2, Color32)>,
        edge: Stroke,
    },
    /// A sphere, lit as [`lit`] says.
    Ball {
        centre: Pos2,
        radius: f32,
        colour: Color32,
    },
    /// Centred on `at`, unless it `starts` there.
    Text {
        at: Pos2,
        size: f32,
        text: String,
        colour: Color32,
        bold: bool,
        starts: bool,
    },
}

impl Mark {
    pub(in crate::app) fn filled(rect: Rect, radius: f32, fill: Color32) -> Self {
        Self::Box { rect, radius, fill, edge: Stroke::NONE }
    }

    pub(in crate::app) fn outline(rect: Rect, radius: f32, edge: Stroke) -> Self {
        Self::Box { rect, radius, fill: Color32::TRANSPARENT, edge }
    }

    pub(in crate::app) fn ring(centre: Pos2, radius: f32, edge: Stroke) -> Self {
        Self::Disc { centre, radius, fill: Color32::TRANSPARENT, edge }
    }

    pub(in crate::app) fn label(at: Pos2, size: f32, text: impl ToString, colour: Color32) -> Self {
        Self::Text { at, size, text: text.to_string(), colour, bold: false, starts: false }
    }

    pub(in crate::app) fn bold(at: Pos2, size: f32, text: impl ToString, colour: Color32) -> Self {
        Self::Text { at, size, text: text.to_string(), colour, bold: true, starts: false }
    }

    pub(in crate::app) fn caption(at: Pos2, size: f32, text: impl ToString, colour: Color32) -> Self {
        Self::Text { at, size, text: text.to_string(), colour, bold: false, starts: true }
    }

    /// A triangle whose tip is at `tip`, pointing along `way`, which is its length.
    pub(in crate::app) fn arrowhead(tip: Pos2, way: Vec2, colour: Color32) -> Self {
        let rim = [tip, tip - way + way.rot90() * 0.55, tip - way - way.rot90() * 0.55]
            .map(|point| (point, colour));
        Self::Patch { centre: (tip - way * 0.6, colour), rim: rim.into(), edge: Stroke::new(1.0, colour) }
    }
}

/// A colour on a surface that faces `normal`, with the light above and to the left of the viewer.
pub(super) fn lit(colour: Color32, normal: Vec3) -> Color32 {
    let facing = normal.dot(Vec3::new(-0.36, 0.48, 0.8)).max(0.0);
    let shaded = Color32::BLACK.lerp_to_gamma(colour, 0.5 + 0.5 * facing.powf(0.7));
    shaded.lerp_to_gamma(Color32::WHITE, 0.12 * facing.powi(12))
}

pub(in crate::app) fn paint(painter: &Painter, marks: impl IntoIterator<Item = Mark>) {
    for mark in marks {
        match mark {
            // A large board has tens of thousands of these, and they need no soft edges.
            Mark::Box { rect, radius, fill, edge } if radius < 1.0 && edge.is_empty() => {
                painter.rect_filled(rect, 0, fill)
            }
            Mark::Box { rect, radius, fill, edge } => {
                painter.rect(rect, radius, fill, edge, StrokeKind::Middle)
            }
            Mark::Disc { centre, radius, fill, edge } => painter.circle(centre, radius, fill, edge),
            Mark::Line { points, stroke } => painter.line(points, stroke),
            Mark::Patch { centre, rim, edge } => {
                painter.add(fan(centre, &rim));
                // A mesh has hard edges, which the outline smooths. It is drawn in pieces, as a joined line
                // grows spikes where a tile folds over at the horizon.
                let sides = rim.iter().zip(rim.iter().cycle().skip(1));
                painter.add(Shape::Vec(
                    sides.map(|(from, to)| Shape::line_segment([from.0, to.0], edge)).collect(),
                ))
            }
            Mark::Ball { centre, radius, colour } => {
                painter.add(ball(centre, radius, colour));
                painter.circle_stroke(centre, radius - 0.5, Stroke::new(1.5, lit(colour, Vec3::X)))
            }
            Mark::Text { at, size, text, colour, bold, starts } => {
                // Every size takes room in the font's atlas, so a zoom must not ask for all of them.
                let font = FontId::proportional(if size > 24.0 {
                    (size / 4.0).round().min(40.0) * 4.0
                } else {
                    size.round().max(1.0)
                });
                let galley = painter.layout_no_wrap(text, font, colour);
                let corner = if starts { Align2::LEFT_CENTER } else { Align2::CENTER_CENTER }
                    .anchor_size(at, galley.size())
                    .min;
                // The font has one weight, and it is light.
                let weight = if bold { (size / 22.0).floor() as i8 } else { -1 };
                (0..=weight).for_each(|shift| {
                    painter.galley(corner + vec2(f32::from(shift), 0.0), galley.clone(), colour)
                });
                painter.add(Shape::galley(corner, galley, colour))
            }
        };
    }
}

fn fan((middle, colour): (Pos2, Color32), rim: &[(Pos2, Color32)]) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.colored_vertex(middle, colour);
    for (number, &(point, colour)) in (1..).zip(rim) {
        mesh.colored_vertex(point, colour);
        mesh.add_triangle(0, number, number % rim.len() as u32 + 1);
    }
    mesh
}

fn ball(centre: Pos2, radius: f32, colour: Color32) -> Mesh {
    const BANDS: u32 = 16;
    const SECTORS: u32 = 96;
    let mut mesh = Mesh::default();
    for (band, sector) in (0..=BANDS).flat_map(|band| (0..SECTORS).map(move |sector| (band, sector))) {
        let (out, z) = (band as f32 / BANDS as f32 * TAU / 4.0).sin_cos();
        let way = Vec2::angled(sector as f32 / SECTORS as f32 * TAU) * out;
        mesh.colored_vertex(centre + way * radius, lit(colour, Vec3::new(way.x, -way.y, z)));
        if band > 0 {
            let [here, beside] = [sector, (sector + 1) % SECTORS].map(|sector| band * SECTORS + sector);
            mesh.add_triangle(here, beside, here - SECTORS);
            mesh.add_triangle(beside, beside - SECTORS, here - SECTORS);
        }
    }
    mesh
}
