//! Draws marks on the screen.

use std::f32::consts::TAU;

use eframe::egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Shape, Stroke, StrokeKind, Vec2, vec2,
};
use glam::Vec3;

use crate::picture::mark::{Mark, Pen, Text, lit};

impl From<Pen> for Stroke {
    fn from(pen: Pen) -> Self {
        Self::new(pen.width, pen.colour)
    }
}

pub(crate) fn paint(painter: &Painter, marks: impl IntoIterator<Item = Mark>) {
    for mark in marks {
        match mark {
            // A large board has tens of thousands of these, and they need no soft edges.
            Mark::Box(rect, radius, fill, edge) if radius < 1.0 && edge.width == 0.0 => {
                painter.rect_filled(rect, 0, fill)
            }
            Mark::Box(rect, radius, fill, edge) => {
                painter.rect(rect, radius, fill, edge, StrokeKind::Middle)
            }
            Mark::Disc(centre, radius, fill, edge) => painter.circle(centre, radius, fill, edge),
            Mark::Line(points, stroke) => painter.line(points, Stroke::from(stroke)),
            Mark::Patch { centre, rim, edge } => {
                painter.add(fan(centre, &rim));
                // A mesh has hard edges, which the outline smooths. It is drawn in pieces, as a joined line
                // grows spikes where a tile folds over at the horizon.
                let sides = rim.iter().zip(rim.iter().cycle().skip(1));
                painter.add(Shape::Vec(
                    sides
                        .map(|(from, to)| Shape::line_segment([from.0, to.0], edge))
                        .collect(),
                ))
            }
            Mark::Ball(centre, radius, colour) => {
                painter.add(ball(centre, radius, colour));
                painter.circle_stroke(centre, radius - 0.5, Stroke::new(1.5, lit(colour, Vec3::X)))
            }
            Mark::Text(Text {
                at,
                size,
                text,
                colour,
                bold,
                starts,
            }) => {
                // Every size takes room in the font's atlas, so a zoom must not ask for all of them.
                let font = FontId::proportional(if size > 24.0 {
                    (size / 4.0).round().min(40.0) * 4.0
                } else {
                    size.round().max(1.0)
                });
                let galley = painter.layout_no_wrap(text, font, colour);
                let corner = if starts {
                    Align2::LEFT_CENTER
                } else {
                    Align2::CENTER_CENTER
                }
                .anchor_size(at, galley.size())
                .min;
                // The font has one weight, and it is light.
                let weight = if bold { (size / 22.0) as i8 } else { -1 };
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
    for (band, sector) in
        (0..=BANDS).flat_map(|band| (0..SECTORS).map(move |sector| (band, sector)))
    {
        let (out, z) = (band as f32 / BANDS as f32 * TAU / 4.0).sin_cos();
        let direction = Vec2::angled(sector as f32 / SECTORS as f32 * TAU) * out;
        mesh.colored_vertex(
            centre + direction * radius,
            lit(colour, Vec3::new(direction.x, -direction.y, z)),
        );
        if band > 0 {
            let [here, beside] =
                [sector, (sector + 1) % SECTORS].map(|sector| band * SECTORS + sector);
            mesh.add_triangle(here, beside, here - SECTORS);
            mesh.add_triangle(beside, beside - SECTORS, here - SECTORS);
        }
    }
    mesh
}
