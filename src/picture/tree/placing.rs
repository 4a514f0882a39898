//! Where the nodes of a search tree stand, and which part of the tree is on show.

use emath::{Pos2, Rect, Vec2, vec2};
use itertools::Itertools;

use crate::explain::steps::{NodeStatus, RecordedSearch};
use crate::picture::layers::{Frame, Item, Layers};
use crate::puzzle::explanation::Picks;
use crate::puzzle::trace::{Happening, TraceNode};

/// The size of a column and a row at which every node can be read.
pub(crate) const READABLE: Vec2 = vec2(164.0, 24.0);
/// The least zoom that is chosen automatically in order to show more than one family of nodes.
pub(crate) const SMALLEST_CHOSEN_ZOOM: f32 = 0.68;
/// In a tree search with more nodes than this, new nodes reuse the rows of forgotten ones.
const MAX_KEPT_APART: usize = 90;

/// The layout of the first `count` nodes of a recorded search.
pub(crate) fn layout(recorded: &RecordedSearch, count: usize) -> Layers {
    let trace = &recorded.trace;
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
            Happening::Expand { .. } if recorded.explanation.picks == Picks::BestChild => {
                items[step.node].height = 2.2
            }
            _ => {}
        }
    }
    Layers::of(
        &items,
        recorded.is_tree_search() && trace.nodes.len() > MAX_KEPT_APART,
    )
}

/// The columns and rows that a tree takes, with room for the limit over its top row.
pub(crate) fn extent(layers: &Layers) -> Rect {
    layers.extent().expand2(vec2(0.03, 0.7))
}

/// In a wide tree, a node's children may lie too far from it to be seen with it. In that case this
/// function gives the layout with the later columns moved, so that the children of the step's node
/// are beside it.
pub(crate) fn aligned(
    recorded: &RecordedSearch,
    layers: &Layers,
    step: Option<usize>,
    view: Rect,
) -> Option<Layers> {
    let current = recorded.node_of(step);
    let children = seen_children(recorded, current);
    let (top, bottom) = children
        .map(|child| layers.places[child].y)
        .minmax()
        .into_option()?;
    let parent = layers.places[current];
    let shift = parent.y - parent.y.clamp(top, bottom);
    (shift != 0.0 && (bottom - top + shift.abs() + 2.0) * READABLE.y > view.height()).then(|| {
        let mut moved = layers.clone();
        for place in moved.places.iter_mut().filter(|place| place.x > parent.x) {
            place.y += shift;
        }
        moved.bounds = Some(Rect::from_points(&moved.places));
        moved
    })
}

/// A frame that shows the node of a step and its children whole, and its parent and the alternative
/// if they fit too. The frame lies as near to `near` as possible.
pub(crate) fn frame(
    recorded: &RecordedSearch,
    layers: &Layers,
    step: Option<usize>,
    view: Rect,
    near: Option<Pos2>,
) -> Frame {
    let current = recorded.node_of(step);
    let around = |node: usize| {
        let has_limit = recorded.explanation.picks == Picks::BestChild
            && !recorded.trace.nodes[node].children.is_empty();
        Rect::from_center_size(
            layers.places[node],
            vec2(1.06, if has_limit { 2.4 } else { 1.1 }),
        )
    };
    let children = seen_children(recorded, current);
    let family = children.map(around).fold(around(current), Rect::union);
    let zoom_for = |part: Rect| (view.size() / part.size() / READABLE).min_elem().min(1.0);
    let others = recorded
        .alternative(current)
        .into_iter()
        .chain(recorded.trace.ancestry(current).nth(1))
        .map(around)
        .chain([extent(layers)]);
    let wanted = others.fold(family, |part, other| {
        Some(part.union(other))
            .filter(|&both| zoom_for(both) >= SMALLEST_CHOSEN_ZOOM)
            .unwrap_or(part)
    });
    let scale = Frame::scale_at(zoom_for(wanted), READABLE, view, extent(layers));
    Frame {
        view,
        centre: near.unwrap_or(wanted.center()),
        scale,
    }
    .revealing(wanted)
    .kept_on(extent(layers))
}

/// The children of a node that the search has generated so far.
fn seen_children(recorded: &RecordedSearch, node: usize) -> impl Iterator<Item = usize> {
    let children = recorded.trace.nodes[node].children.clone();
    children.filter(|&child| recorded.status[child] != NodeStatus::Unseen)
}
