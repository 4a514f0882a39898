//! A search tree, growing from left to right. The larger it is drawn, the more it says of each node.

pub(crate) mod glyph;
#[cfg(test)]
mod tests;

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2, pos2, vec2};

use self::glyph::Glyph;
use super::layers::{Frame, Item, Layers, bend};
use super::{Colours, Mark, Page, Pen};
use crate::explain::steps::{NodeStatus, Story, real_limit};
use crate::puzzle::explanation::{Picks, Value};
use crate::puzzle::trace::{Happening, TraceNode};
use crate::system::words::short_number;

/// The size of a column and a row at which every node can be read.
pub(crate) const READABLE: Vec2 = vec2(150.0, 24.0);
/// The steps over which a forgotten node fades away.
const FADING_STEPS: f32 = 14.0;

/// A search that forgets gets a place for each node up to this many. Past it, a family takes the place of the forgotten.
const MAX_KEPT_APART: usize = 90;

/// The layout of the first `count` nodes of a story.
pub(crate) fn layout(story: &Story, count: usize) -> Layers {
    let trace = &story.trace;
    // The earlier nodes get the better places, as they are alone at first.
    let item = |node: &TraceNode| Item {
        pull: (node
            .parent
            .map_or(0, |(parent, _)| trace.nodes[parent].children.start) as f64
            + 4.0)
            .powi(-4),
        parent: node.parent.map(|(parent, _)| parent),
        height: 1.0,
    };
    let mut items: Vec<Item> = trace.nodes[..count].iter().map(item).collect();
    for step in trace.steps.iter().filter(|step| step.node < count) {
        match step.happening {
            // A repeat is only a cross, and a node on the path of RBFS has its limit above it.
            Happening::Repeat { .. } => items[step.node].height = 0.55,
            Happening::Expand { .. } if story.explanation.picks == Picks::BestChild => {
                items[step.node].height = 2.1
            }
            _ => {}
        }
    }
    Layers::of(
        &items,
        story.is_tree_search() && trace.nodes.len() > MAX_KEPT_APART,
    )
}

/// A story's tree, as it stands now.
pub(crate) struct TreePicture<'a> {
    pub(crate) story: &'a Story,
    pub(crate) layers: &'a Layers,
    /// Each node's column and row. While the layout changes, these are on their way to those of `layers`.
    pub(crate) place: &'a dyn Fn(usize) -> Pos2,
    /// The step that is being told of.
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
        match self.story.status[node] {
            NodeStatus::Unseen => 0.0,
            NodeStatus::Forgotten(step) | NodeStatus::ForgottenRepeat(step)
                if self.layers.overlaps && (step as usize) < self.story.last_expansion =>
            {
                0.0
            }
            NodeStatus::Forgotten(step) | NodeStatus::ForgottenRepeat(step) => {
                let age = (self.story.done - step as usize) as f32;
                0.6 * (1.0 - age / FADING_STEPS).max(0.0)
            }
            _ => 1.0,
        }
    }

    /// The room for a node's box. It has numbers in it if it is high enough.
    fn node_size(&self) -> Vec2 {
        let Vec2 { x: column, y: row } = self.frame.scale;
        match row {
            17.0.. if column >= 120.0 => vec2(
                if self.story.explanation.value == Value::G {
                    40.0
                } else {
                    80.0
                },
                (row - 4.0).min(24.0),
            ),
            13.0.. if column >= 40.0 => vec2(26.0, (row - 2.0).min(20.0)),
            _ => Vec2::splat((row - 1.0).min(column / 2.0).clamp(2.5, 10.0)),
        }
    }

    pub(crate) fn node_rect(&self, node: usize) -> Rect {
        Rect::from_center_size(self.at(node), self.node_size())
    }

    /// The nodes that are drawn: those whose edges reach into view, and only one of any that fall on one spot.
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
                            self.story.trace.nodes[node]
                                .parent
                                .map(|(parent, _)| self.at(parent).y)
                        };
                        // The edges that leave the view lie close together, so a few stand for them all.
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
        let Self { story, colours, .. } = *self;
        let current = self.step.map_or(0, |step| story.trace.steps[step].node);
        let visible: Vec<usize> = self.visible().collect();
        for &node in &visible {
            let pen = Pen::new(1.0, colours.quiet.gamma_multiply(0.5 * self.strength(node)));
            marks.extend(self.edge(node, pen));
        }
        let near_view = self.frame.view.expand2(self.frame.scale).x_range();
        let path = story
            .trace
            .ancestry(current)
            .filter(|&node| near_view.contains(self.at(node).x));
        let path: Vec<usize> = path
            .step_by((3.0 / self.frame.scale.x).ceil() as usize)
            .collect();
        let lit = if story.status[current] == NodeStatus::Goal {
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
        if story.is_tree_search() && self.node_size().y >= 12.0 {
            self.limits(current, &path, marks);
        }
        if self
            .step
            .is_some_and(|step| story.is_reopening(&story.trace.steps[step]))
        {
            self.tag(current, "reopened", marks);
        }
    }

    fn edge(&self, node: usize, pen: Pen) -> Option<Mark> {
        let (parent, _) = self.story.trace.nodes[node].parent?;
        let half = vec2(self.node_size().x / 2.0, 0.0);
        let from = self.at(parent) + half;
        let to = self.at(node) - half;
        // The move is written on a level stretch before the node.
        let label = if self.has_labels() {
            ((to.x - from.x) * 0.6).min(50.0)
        } else {
            0.0
        };
        let mut points = bend(from, to - vec2(label, 0.0));
        points.push(to);
        Some(Mark::Line(points, pen))
    }

    fn has_labels(&self) -> bool {
        self.node_size().x >= 40.0
    }

    fn node(&self, node: usize, is_current: bool, marks: &mut Vec<Mark>) {
        let Self { story, colours, .. } = *self;
        let traced = &story.trace.nodes[node];
        let rect = self.node_rect(node);
        if !rect.expand2(vec2(60.0, 0.0)).intersects(self.frame.view) {
            return;
        }
        let strength = self.strength(node);
        let glyph = Glyph::of(story.status[node]);
        glyph.draw(rect, strength, colours, marks);
        if is_current {
            glyph.frame(rect, colours, marks);
        }
        let faded = |colour: Color32| colour.gamma_multiply(strength);
        if let Some((_, step)) = traced.parent.filter(|_| self.has_labels()) {
            let is_repeat = glyph == Glyph::Repeated;
            let at = rect.left_center()
                + if is_repeat {
                    vec2(38.0, 0.0)
                } else {
                    vec2((rect.width() - self.frame.scale.x).max(-52.0) / 2.0, -7.0)
                };
            marks.push(Mark::label(
                at,
                if is_repeat { 10.0 } else { 11.0 },
                step,
                faded(colours.quiet),
            ));
        }
        if glyph == Glyph::Repeated || rect.height() < 11.0 || rect.width() < 20.0 {
            return;
        }
        let f = brief(story.f[node]);
        let is_raised = story.explanation.picks == Picks::BestChild
            && story.f[node] > f64::from(traced.g) + traced.h;
        let ink = faded(if is_raised {
            colours.warning
        } else {
            colours.text
        });
        if !self.has_labels() {
            marks.push(Mark::bold(rect.center(), 11.0, f, ink));
        } else if story.explanation.value == Value::G {
            marks.push(Mark::bold(rect.center(), 12.0, format!("g {f}"), ink));
        } else {
            let parts = format!("g{} h{}", traced.g, brief(traced.h));
            marks.push(Mark::label(
                rect.center() - vec2(14.0, 0.0),
                11.0,
                parts,
                faded(colours.quiet),
            ));
            marks.push(Mark::bold(
                rect.center() + vec2(23.0, 0.0),
                13.0,
                format!("f{f}"),
                ink,
            ));
        }
    }

    /// Tags a tree search's path with its limits, and for RBFS the alternative and a value that has just been backed up.
    fn limits(&self, current: usize, path: &[usize], marks: &mut Vec<Mark>) {
        let Self { story, colours, .. } = *self;
        let size = self.node_size();
        let above = |node: usize| self.at(node) - vec2(0.0, size.y / 2.0 + 10.0);
        if story.explanation.picks == Picks::NextChild {
            return;
        }
        for &node in path
            .iter()
            .filter(|&&node| story.status[node] == NodeStatus::Expanded)
        {
            let limit = real_limit(
                story
                    .limits
                    .get(story.trace.nodes[node].g as usize)
                    .copied(),
            );
            let words = limit.map_or("no limit".to_owned(), |limit| {
                format!("limit {}", brief(limit))
            });
            marks.push(Mark::bold(above(node), 11.5, words, colours.accent));
        }
        let happening = self.step.map(|step| story.trace.steps[step].happening);
        let expanding = story
            .trace
            .ancestry(current)
            .find(|&node| story.status[node] == NodeStatus::Expanded);
        match (
            happening,
            expanding.and_then(|node| story.alternative(node)),
        ) {
            (Some(Happening::BackUp), _) => marks.push(Mark::bold(
                above(current),
                11.5,
                "backed up",
                colours.warning,
            )),
            (Some(Happening::Goal), _) | (_, None) => {}
            (_, Some(node)) => {
                marks.push(Mark::outline(
                    self.node_rect(node),
                    1.0,
                    Pen::new(2.0, colours.warning),
                ));
                self.tag(node, "alternative", marks);
            }
        }
    }

    /// Puts a few words at a node's right.
    fn tag(&self, node: usize, words: &str, marks: &mut Vec<Mark>) {
        let Colours { panel, warning, .. } = *self.colours;
        let tag = Rect::from_min_size(
            self.node_rect(node).right_center() + vec2(0.0, -8.0),
            vec2(68.0, 16.0),
        );
        marks.push(Mark::Box(tag, 4.0, panel, Pen::new(1.0, warning)));
        marks.push(Mark::bold(tag.center(), 11.0, words, warning));
    }
}

/// A value with room for one decimal.
fn brief(value: f64) -> String {
    short_number((value * 10.0).round() / 10.0)
}

/// The tree as it stands now, on a page of its own with a title and a legend. A large one is drawn smaller.
pub(crate) fn page(story: &Story, step: Option<usize>, title: &str) -> Page {
    let colours = &Colours::LIGHT;
    let seen = story
        .status
        .iter()
        .rposition(|&status| status != NodeStatus::Unseen);
    let layers = layout(story, seen.map_or(0, |last| last + 1));
    let extent = layers.extent();
    let scale = READABLE.min(vec2(3000.0, 3000.0) / extent.size());
    let view = Rect::from_min_size(
        pos2(20.0, 90.0),
        (extent.size() * scale).max(vec2(640.0, 60.0)),
    );
    let mut marks = vec![Mark::caption(pos2(24.0, 28.0), 20.0, title, colours.text)];
    glyph::legend(story, pos2(24.0, 58.0), colours, &mut marks);
    if seen.is_some() {
        let frame = Frame {
            view,
            centre: extent.center(),
            scale,
        };
        let place = &|node: usize| layers.places[node];
        TreePicture {
            story,
            layers: &layers,
            place,
            step,
            frame,
            colours,
        }
        .draw(&mut marks);
    }
    Page {
        size: view.max.to_vec2() + vec2(60.0, 24.0),
        marks,
    }
}
