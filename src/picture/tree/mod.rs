//! A search tree, growing from left to right. The larger the tree is drawn, the more detail each
//! node shows.

mod footer;
mod glyph;
mod node;
mod placing;
#[cfg(test)]
mod tests;

use emath::{Pos2, Rect, Vec2, pos2, vec2};

pub(crate) use self::footer::{bound_in_words, footer};
use self::glyph::Glyph;
pub(crate) use self::placing::{READABLE, SMALLEST_CHOSEN_ZOOM, aligned, extent, frame, layout};
use super::layers::{Frame, Layers, bend};
use super::{Colours, Mark, Page, Pen};
use crate::explain::steps::{NodeStatus, RecordedSearch, real_limit};
use crate::puzzle::Sketch;
use crate::puzzle::explanation::Picks;
use crate::puzzle::trace::Happening;

/// The steps over which a forgotten node fades away.
const FADING_STEPS: f32 = 14.0;

/// The tree of a recorded search, as it stands now.
pub(crate) struct TreePicture<'a> {
    pub(crate) recorded: &'a RecordedSearch,
    pub(crate) layers: &'a Layers,
    pub(crate) sketch: &'a Sketch,
    /// Each node's column and row. While the layout changes, these are on their way to those of
    /// `layers`.
    pub(crate) place: &'a dyn Fn(usize) -> Pos2,
    /// The step that is being described.
    pub(crate) step: Option<usize>,
    pub(crate) frame: Frame,
    pub(crate) colours: &'a Colours,
}

impl TreePicture<'_> {
    fn at(&self, node: usize) -> Pos2 {
        self.frame.on_page((self.place)(node))
    }

    /// How strongly a node shows, from 0 for not at all to 1.
    fn strength(&self, node: usize) -> f32 {
        match self.recorded.status[node] {
            NodeStatus::Unseen => 0.0,
            NodeStatus::Forgotten(step) | NodeStatus::ForgottenRepeat(step)
                if self.layers.overlaps && (step as usize) < self.recorded.last_expansion =>
            {
                0.0
            }
            NodeStatus::Forgotten(step) | NodeStatus::ForgottenRepeat(step) => {
                let age = (self.recorded.done - step as usize) as f32;
                0.6 * (1.0 - age / FADING_STEPS).max(0.0)
            }
            _ => 1.0,
        }
    }

    pub(crate) fn node_rect(&self, node: usize) -> Rect {
        Rect::from_center_size(self.at(node), self.node_size())
    }

    /// The nodes that are drawn: those whose edges reach into view, and only one of any that fall
    /// on one spot.
    fn visible(&self) -> impl Iterator<Item = usize> {
        let rows = self.frame.view.y_range().expand(20.0);
        self.frame
            .columns(self.layers.columns.len())
            .flat_map(move |column| {
                let mut last = f32::MIN;
                self.layers
                    .sample(column, &self.frame)
                    .filter(move |&node| {
                        let shows = self.strength(node) > 0.0;
                        let y = if shows { self.at(node).y } else { return false };
                        let parent = || {
                            self.recorded.trace.nodes[node]
                                .parent
                                .map(|(parent, _)| self.at(parent).y)
                        };
                        // The edges that leave the view lie close together, so a few stand for them
                        // all.
                        let gap = if rows.contains(y) {
                            2.0
                        } else {
                            16.0 + (y - rows.clamp(y)).abs() / 4.0
                        };
                        let is_drawn = (y - last).abs() >= gap
                            && (rows.contains(y) || parent().is_some_and(|y| rows.contains(y)));
                        if is_drawn {
                            last = y;
                        }
                        is_drawn
                    })
            })
    }

    /// The node that is drawn at a point.
    pub(crate) fn node_at(&self, point: Pos2) -> Option<usize> {
        let reach = self.node_size().max(Vec2::splat(12.0));
        let near = self
            .visible()
            .filter(|&node| Rect::from_center_size(self.at(node), reach).contains(point));
        near.min_by(|&a, &b| {
            self.at(a)
                .distance(point)
                .total_cmp(&self.at(b).distance(point))
        })
    }

    pub(crate) fn draw(&self, marks: &mut Vec<Mark>) {
        let Self {
            recorded, colours, ..
        } = *self;
        let current = recorded.node_of(self.step);
        let visible: Vec<usize> = self.visible().collect();
        for &node in &visible {
            let pen = Pen::new(1.0, colours.quiet.gamma_multiply(0.5 * self.strength(node)));
            marks.extend(self.edge(node, pen));
        }
        let near_view = self.frame.view.expand2(self.frame.scale).x_range();
        let path = recorded
            .trace
            .ancestry(current)
            .filter(|&node| near_view.contains(self.at(node).x));
        let path: Vec<usize> = path
            .step_by((3.0 / self.frame.scale.x).ceil() as usize)
            .collect();
        let lit = if recorded.status[current] == NodeStatus::Goal {
            colours.good
        } else {
            colours.accent
        };
        marks.extend(
            path.iter()
                .filter_map(|&node| self.edge(node, Pen::new(2.5, lit))),
        );
        for node in visible.into_iter().filter(|&node| node != current) {
            self.node(node, false, marks);
        }
        self.node(current, true, marks);
        if recorded.explanation.picks == Picks::BestChild {
            self.limits(current, &path, marks);
        }
        if self
            .step
            .is_some_and(|step| recorded.is_reopening(&recorded.trace.steps[step]))
        {
            Glyph::Reopened.draw(self.node_rect(current), 1.0, colours, marks);
        }
    }

    fn edge(&self, node: usize, pen: Pen) -> Option<Mark> {
        let (parent, _) = self.recorded.trace.nodes[node].parent?;
        Some(Mark::Line(
            bend(
                self.node_rect(parent).right_center(),
                self.node_rect(node).left_center(),
            ),
            pen,
        ))
    }

    /// Writes each limit over its node on the path of RBFS, and points out the alternative.
    fn limits(&self, current: usize, path: &[usize], marks: &mut Vec<Mark>) {
        let Self {
            recorded, colours, ..
        } = *self;
        let size = (0.5 * self.frame.scale.y).min(self.text_size());
        let backed_up = self
            .step
            .map(|step| recorded.trace.steps[step])
            .filter(|step| step.happening == Happening::BackUp);
        let has_limit = |&&node: &&usize| {
            recorded.status[node] == NodeStatus::Expanded || backed_up.is_some() && node == current
        };
        for &node in path.iter().filter(has_limit).filter(|_| size >= 7.0) {
            let limit = real_limit(
                recorded
                    .limits
                    .get(recorded.trace.nodes[node].depth as usize)
                    .copied()
                    .or(backed_up.and_then(|step| step.limit)),
            );
            let words = limit.map_or("no limit".to_owned(), |limit| {
                format!("limit {}", glyph::brief(limit))
            });
            marks.push(Mark::bold(
                self.node_rect(node).center_top() - vec2(0.0, 3.0 + 0.6 * size),
                size,
                words,
                colours.accent,
            ));
        }
        let expanding = recorded
            .trace
            .ancestry(current)
            .find(|&node| recorded.status[node] == NodeStatus::Expanded);
        if let Some(node) = expanding
            .and_then(|node| recorded.alternative(node))
            .filter(|_| recorded.status[current] != NodeStatus::Goal && backed_up.is_none())
        {
            Glyph::Alternative.draw(self.node_rect(node), 1.0, colours, marks);
        }
    }
}

/// The tree as it stands now, on a page of its own with a title and a legend. A large tree is drawn
/// smaller.
pub(crate) fn page(
    recorded: &RecordedSearch,
    sketch: &Sketch,
    step: Option<usize>,
    title: &str,
) -> Page {
    let colours = &Colours::LIGHT;
    let layers = &layout(recorded, recorded.nodes_seen(recorded.done));
    let extent = extent(layers);
    let scale = READABLE.min(vec2(3000.0, 3000.0) / extent.size());
    let room = Rect::from_min_size(
        pos2(24.0, 56.0),
        (extent.size() * scale).max(vec2(760.0, 60.0)) + vec2(0.0, 44.0),
    );
    let mut marks = vec![Mark::caption(pos2(24.0, 28.0), 20.0, title, colours.text)];
    let frame = Frame {
        view: footer(recorded, room, false, colours, &mut marks),
        centre: extent.center(),
        scale,
    };
    if !layers.places.is_empty() {
        TreePicture {
            recorded,
            layers,
            sketch,
            place: &|node| layers.places[node],
            step,
            frame,
            colours,
        }
        .draw(&mut marks);
    }
    Page {
        size: room.max.to_vec2() + vec2(40.0, 20.0),
        marks,
    }
}
