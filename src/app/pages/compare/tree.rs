//! The search tree, as far as it has grown by some expansion.

use eframe::egui::{self, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, pos2};
use hashbrown::{HashMap, HashSet};
use itertools::Itertools;

use crate::app::canvas::viewport::{Controls, Viewport};
use crate::picture::Colours;
use crate::study::inside::Recording;

#[derive(Default)]
pub(super) struct TreeView {
    viewport: Viewport,
}

/// A node that has been expanded: its number in the trace, and its parent's place in the list of these.
struct TreeNode {
    number: usize,
    parent: Option<usize>,
}

/// Each node's place in the unit square, and the number of leaves. Leaves stand evenly, with each parent over its own.
fn arrange(nodes: &[TreeNode]) -> (Vec<Pos2>, f32) {
    let mut leaves = vec![0.0_f32; nodes.len()];
    for (number, node) in nodes.iter().enumerate().rev() {
        leaves[number] = leaves[number].max(1.0);
        if let Some(parent) = node.parent {
            leaves[parent] += leaves[number];
        }
    }
    // `free` is where a node's next child begins.
    let mut places = Vec::<Pos2>::new();
    let mut free = Vec::new();
    let mut all = 0.0;
    for (node, width) in nodes.iter().zip(leaves) {
        let edge = node.parent.map_or(&mut all, |parent| &mut free[parent]);
        let left = std::mem::replace(edge, *edge + width);
        free.push(left);
        places.push(pos2(
            left + width / 2.0,
            node.parent.map_or(0.0, |parent| places[parent].y + 1.0),
        ));
    }
    let depth = places.iter().fold(2.0, |depth, place| place.y.max(depth));
    let scaled = |place: Pos2| pos2(place.x / all, place.y / depth);
    (places.into_iter().map(scaled).collect(), all)
}

impl TreeView {
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        rect: Rect,
        name: &str,
        recording: &Recording,
        step: usize,
    ) {
        let colours = Colours::of(ui);
        let trace = &recording.trace;
        let painter = ui.painter_at(rect);
        let response = ui.interact(rect, egui::Id::unique(("tree", name)), Sense::drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, format!("Tree of {name}")));
        let mut listed = HashMap::new();
        let mut nodes = Vec::new();
        let expanded = (0..=step).map(|step| recording.expanded(step).node);
        for number in expanded.unique() {
            let parent = trace.nodes[number].parent.map(|(node, _)| listed[&node]);
            listed.insert(number, nodes.len());
            nodes.push(TreeNode { number, parent });
        }
        let (places, leaves) = arrange(&nodes);
        let controls = Controls {
            drag: true,
            wheel: false,
            keys: response.has_focus(),
            max_zoom: (leaves * 24.0 / rect.width()).max(4.0),
        };
        let whole = rect.shrink(10.0);
        let mut frame = self.viewport.place(ui, &response, whole, controls);
        // A tree is far wider than it is deep, so past a point it is zoomed only sideways.
        if frame.height() > 4.0 * whole.height() {
            let top = (whole.top() - frame.top()) / (frame.height() - whole.height())
                * 3.0
                * whole.height();
            frame = Rect::from_x_y_ranges(
                frame.x_range(),
                whole.top() - top..=whole.bottom() - top + 3.0 * whole.height(),
            );
        }
        let at = |node: usize| frame.lerp_inside(places[node].to_vec2());
        let expansions = |node: usize| &recording.expansions_of[nodes[node].number];
        let times = |node: usize| expansions(node).partition_point(|&expansion| expansion <= step);
        let radius = (frame.width() / leaves * 0.35).clamp(1.2, 4.5);

        painter.rect_filled(rect, 6, colours.backdrop);
        let mut marks = [Vec::new(), Vec::new()];
        let mut drawn = HashSet::new();
        for (number, node) in nodes.iter().enumerate() {
            let here = at(number);
            let above = at(node.parent.unwrap_or(number));
            let again = times(number) > 1;
            // Of the nodes that fall on one spot, one is enough.
            if rect.intersects(Rect::from_two_pos(here, above).expand(radius))
                && drawn.insert(((here.x / 2.0) as i32, (here.y / 2.0) as i32, again))
            {
                painter.line_segment(
                    [above, here],
                    Stroke::new(1.0, colours.quiet.gamma_multiply(0.4)),
                );
                let corners = || {
                    [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT]
                        .map(|direction| here + direction * (radius + 2.0))
                        .into()
                };
                marks[usize::from(again)].push(match again {
                    true => Shape::convex_polygon(corners(), colours.series(4), Stroke::NONE),
                    false => Shape::circle_filled(here, radius, colours.quiet),
                });
            }
        }
        painter.extend(marks.into_iter().flatten());
        let current = listed[&recording.expanded(step).node];
        painter.line(
            std::iter::successors(Some(current), |&node| nodes[node].parent)
                .map(at)
                .collect(),
            Stroke::new(2.0, colours.accent),
        );
        painter.circle_stroke(at(current), radius + 3.5, Stroke::new(2.0, colours.accent));

        let Some(pointer) = response.hover_pos() else {
            return;
        };
        let nearest = (0..nodes.len()).min_by(|&a, &b| {
            at(a)
                .distance_sq(pointer)
                .total_cmp(&at(b).distance_sq(pointer))
        });
        if let Some(node) = nearest.filter(|&node| at(node).distance(pointer) < 8.0) {
            let first = expansions(node)[0] + 1;
            response.on_hover_text_at_pointer(format!(
                "{}\nFirst at expansion {first}. Times expanded: {}",
                trace.name(nodes[node].number),
                times(node)
            ));
        }
    }
}
