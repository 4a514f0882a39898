//! The shapes that tell a tree's nodes apart, so that colour is never the only signal.

use ecolor::Color32;
use emath::{Align, Pos2, Rect, Vec2, vec2};

use crate::explain::steps::NodeStatus;
use crate::picture::fonts::text_width;
use crate::picture::{Colours, Mark, Pen};
use crate::system::words::short_number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Glyph {
    /// A frame around the node of the present step.
    Current,
    /// A filled shape with round ends.
    Expanded,
    /// An empty box.
    Waiting,
    /// A cross.
    Repeated,
    /// A shape with pointed ends.
    CutOff,
    /// The corners of a box.
    Forgotten,
    /// A round shape with a star.
    Goal,
    /// A pointer beside the node whose `f` is the limit of RBFS.
    Alternative,
    /// Two rings beside a node that must be expanded again.
    Reopened,
}

impl Glyph {
    pub(super) fn of(status: NodeStatus) -> Self {
        match status {
            NodeStatus::Expanded => Self::Expanded,
            NodeStatus::Waiting => Self::Waiting,
            NodeStatus::Repeated | NodeStatus::ForgottenRepeat(_) => Self::Repeated,
            NodeStatus::CutOff => Self::CutOff,
            NodeStatus::Forgotten(_) | NodeStatus::Unseen => Self::Forgotten,
            NodeStatus::Goal => Self::Goal,
        }
    }

    /// The part of a node's box that the shape takes.
    pub(super) fn outline(self, rect: Rect) -> Rect {
        let side = rect.height().min(8.0);
        match self {
            Self::Repeated => Rect::from_center_size(
                rect.left_center() + vec2(side / 2.0, 0.0),
                Vec2::splat(side),
            ),
            _ => rect,
        }
    }

    /// Draws the frame of the present step around the shape.
    pub(super) fn frame(self, rect: Rect, colours: &Colours, marks: &mut Vec<Mark>) {
        let rect = self.outline(rect).expand(3.0);
        let round = if self == Self::Waiting {
            4.0
        } else {
            (rect.height() / 2.0).min(13.0)
        };
        marks.push(Mark::outline(rect, round, Pen::new(2.0, colours.text)));
    }

    /// Draws the shape in a node's box, with a `strength` from 0 to 1.
    pub(super) fn draw(self, rect: Rect, strength: f32, colours: &Colours, marks: &mut Vec<Mark>) {
        let rect = self.outline(rect);
        let round = (rect.height() / 2.0).min(10.0);
        let thin = rect.height() < 6.0;
        let pen = |width: f32, colour: Color32| {
            Pen::new(
                if thin { 0.8 } else { width },
                colour.gamma_multiply(strength),
            )
        };
        let tinted = |colour| {
            colours
                .panel
                .lerp_to_gamma(colour, if thin { 0.8 } else { 0.26 })
        };
        match self {
            Self::Current => self.frame(rect, colours, marks),
            Self::Alternative => marks.push(Mark::arrowhead(
                rect.right_center() + vec2(4.0, 0.0),
                vec2(-11.0, 0.0),
                colours.warning,
            )),
            Self::Reopened => marks.extend([3.0, 6.0].map(|radius| {
                Mark::ring(
                    rect.right_center() + vec2(11.0, 0.0),
                    radius,
                    pen(1.5, colours.series(2)),
                )
            })),
            Self::Expanded => marks.push(Mark::Box(
                rect,
                round,
                tinted(colours.accent),
                pen(1.0, colours.accent),
            )),
            Self::Waiting => {
                marks.push(Mark::Box(rect, 1.0, colours.panel, pen(1.2, colours.quiet)))
            }
            Self::Goal => {
                marks.push(Mark::Box(
                    rect,
                    round,
                    tinted(colours.good),
                    pen(1.5, colours.good),
                ));
                marks.push(Mark::star(
                    rect.right_center() + vec2(11.0, 0.0),
                    7.0,
                    colours.good,
                ));
            }
            Self::Repeated => {
                for ends in [
                    [rect.left_top(), rect.right_bottom()],
                    [rect.left_bottom(), rect.right_top()],
                ] {
                    marks.push(Mark::Line(ends.into(), pen(1.3, colours.quiet)));
                }
            }
            Self::CutOff => {
                let Vec2 { x, y } = rect.size() / 2.0;
                let flat = x - y.min(6.0);
                let corners = [
                    (-x, 0.0),
                    (-flat, -y),
                    (flat, -y),
                    (x, 0.0),
                    (flat, y),
                    (-flat, y),
                ];
                marks.push(Mark::polygon(
                    rect.center(),
                    corners.map(Vec2::from),
                    colours.panel,
                    pen(1.2, colours.bad),
                ));
            }
            Self::Forgotten => {
                for corner in [
                    rect.left_top(),
                    rect.right_top(),
                    rect.left_bottom(),
                    rect.right_bottom(),
                ] {
                    let inwards = rect.center() - corner;
                    let [across, down] =
                        [vec2(inwards.x, 0.0), vec2(0.0, inwards.y)].map(|arm| corner + arm * 0.45);
                    marks.push(Mark::Line(
                        vec![across, corner, down],
                        pen(1.2, colours.quiet),
                    ));
                }
            }
        }
    }
}

/// A value in few digits. One with up to three decimals, as a map's costs have, is not rounded, so
/// that different values do not look like a tie.
pub(super) fn brief(value: f64) -> String {
    let rounded = |scale: f64| (value * scale).round() / scale;
    match value.abs() {
        size if size < 0.05 || (rounded(1000.0) - value).abs() < 1e-9 => short_number(value),
        ..1.0 => short_number(rounded(100.0)),
        _ => short_number(rounded(10.0)),
    }
}

/// Words that end at `at`, with a line through them.
pub(super) fn struck_out(at: Pos2, size: f32, words: &str, ink: Color32) -> [Mark; 2] {
    let across = vec![
        at + vec2(-text_width(words, size) - 1.5, 0.2 * size),
        at + vec2(1.5, -0.2 * size),
    ];
    [
        Mark::aligned(at, Align::Max, size, words, ink),
        Mark::Line(across, Pen::new(size / 10.0, ink)),
    ]
}
