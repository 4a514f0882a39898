//! The search tree on the screen: its camera, its legend, and what the pointer picks.

use eframe::egui::{self, Pos2, Rect, RichText, Ui, vec2};

use super::inspector::{self, Pointed};
use super::recording::Recording;
use crate::app::canvas::{Camera, paint};
use crate::app::widgets::{PageContext, diagram};
use crate::explain::steps::{NodeStatus, Stop};
use crate::picture::tree::{READABLE, TreePicture, glyph};
use crate::picture::{Colours, Mark, Pen};

/// The seconds in which the nodes move to a layout with more room.
const GLIDE: f32 = 0.5;

pub(super) struct TreeView {
    pub(super) camera: Camera,
    /// The stop that the camera last turned to, and the view that it had.
    pub(super) followed: Option<(Stop, Rect)>,
    /// Whether a node's position is shown at the pointer, for want of an inspector that shows it.
    pub(super) has_tooltips: bool,
}

impl Default for TreeView {
    fn default() -> Self {
        Self {
            camera: Camera::new(READABLE, false),
            followed: None,
            has_tooltips: false,
        }
    }
}

impl TreeView {
    /// Fills `ui`. The node `marked` gets a ring.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        name: &str,
        recording: &Recording,
        marked: Option<usize>,
        cx: &PageContext,
    ) -> Pointed {
        let Recording {
            story,
            layouts,
            stop,
            ..
        } = recording;
        let (_, all) = ui.allocate_space(ui.available_size().max(vec2(60.0, 60.0)));
        let view = all.with_max_y(all.bottom() - 18.0);
        let response = diagram::area(ui, view, name);

        let number = recording.layout();
        let layers = &layouts[number];
        let id = response.id.with(story.trace.nodes.len());
        let lag = ui.ctx().animate_value_with_time(id, number as f32, GLIDE) - number as f32;
        let earlier = if lag < 0.0 {
            &layouts[number.saturating_sub(1)]
        } else {
            layouts.get(number + 1).unwrap_or(layers)
        };
        let place = |node: usize| {
            let place = layers.places[node];
            earlier
                .places
                .get(node)
                .map_or(place, |&from| place.lerp(from, lag.abs().min(1.0)))
        };
        let extent = layers
            .extent()
            .expand2(vec2(0.0, 1.0))
            .with_max_x(layers.extent().right() + 0.4);
        let before = self.followed.replace((*stop, view));
        if before.is_none_or(|(_, before)| before != view) && !self.camera.fits {
            // A small view gets smaller nodes, which still say everything.
            self.camera
                .close_up(if view.width() < 700.0 || view.height() < 400.0 {
                    0.88
                } else {
                    1.0
                });
        }
        if before != self.followed {
            let places = in_focus(recording).map(|node| layers.places[node]);
            self.camera.reveal(places, view, extent);
        }
        let frame = self
            .camera
            .frame(ui, &response, view, extent, cx.canvas.has_keys(ui));

        let colours = Colours::of(ui);
        let picture = TreePicture {
            story,
            layers,
            place: &place,
            step: stop.step,
            frame,
            colours,
        };
        let mut marks = Vec::new();
        picture.draw(&mut marks);
        let hovered = response
            .hover_pos()
            .and_then(|point| picture.node_at(point));
        if let Some(node) = hovered
            .or(marked)
            .filter(|&node| node < layers.places.len())
        {
            let rect: Rect = picture.node_rect(node).expand(3.0);
            marks.push(Mark::outline(rect, 4.0, Pen::new(2.0, colours.warning)));
        }
        paint(&ui.painter_at(view), marks);
        let mut legend = Vec::new();
        let start: Pos2 = all.left_bottom() - vec2(0.0, 6.0);
        glyph::legend(story, start, colours, &mut legend);
        paint(ui.painter(), legend);

        let clicked = hovered.filter(|_| response.clicked());
        if let Some(node) = hovered.filter(|_| self.has_tooltips && !response.dragged()) {
            response.on_hover_ui_at_pointer(|ui| {
                ui.set_width(220.0);
                diagram::position(ui, story.trace.nodes[node].position, vec2(220.0, 130.0), cx);
                ui.add(egui::Label::new(RichText::new(story.trace.name(node, 24)).strong()).wrap());
                inspector::values(ui, recording, node);
            });
        }
        Pointed { hovered, clicked }
    }
}

/// The nodes that the present step is about, with the most important last.
fn in_focus(recording: &Recording) -> impl Iterator<Item = usize> {
    let story = &recording.story;
    let current = recording.current();
    let children = story.trace.nodes[current].children.clone();
    let seen = children.filter(|&child| story.status[child] != NodeStatus::Unseen);
    let parent = story.trace.ancestry(current).nth(1);
    story
        .alternative(current)
        .into_iter()
        .chain(seen)
        .chain(parent)
        .chain([current])
}
