//! Graph: the positions of a small puzzle in layers by distance, and the moves between them.

use eframe::egui::{self, Ui, vec2};

use crate::app::canvas::{Camera, paint};
use crate::app::model::{Command, Job, Tone};
use crate::app::pages::Page;
use crate::app::widgets::{self, PageContext, choices, diagram};
use crate::explain::state_graph::StateGraph;
use crate::picture::Colours;
use crate::picture::layers::Layers;
use crate::picture::state_graph::{self, GraphPicture, READABLE};
use crate::puzzle::count_moves;

pub(crate) struct Graph {
    job: Job<(StateGraph, Layers)>,
    drawn: Option<(StateGraph, Layers)>,
    camera: Camera,
}

impl Default for Graph {
    fn default() -> Self {
        Self {
            job: Job::default(),
            drawn: None,
            camera: Camera::new(READABLE, true),
        }
    }
}

impl Graph {
    fn picture(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let Some((graph, layers)) = &self.drawn else {
            return;
        };
        let sketch = &cx.draft().sketch;
        ui.horizontal(|ui| {
            choices::examples(ui, cx);
            widgets::at_right(ui, |ui| {
                if !cx.presenting {
                    widgets::command_button(ui, Command::Present, cx);
                }
                widgets::export_menu(ui, "graph", cx, || state_graph::page(graph, sketch));
                diagram::zoom_buttons(ui, &mut self.camera);
            });
        });
        let (solvable, sentence) = graph.verdict();
        let (tone, headline) = match solvable {
            Some(true) => (Tone::Good, "It can be solved"),
            Some(false) => (Tone::Bad, "It cannot be solved"),
            None => (Tone::Warning, "No goal this near"),
        };
        widgets::verdict(ui, tone, headline, [sentence]);
        let (_, all) = ui.allocate_space(ui.available_size().max(vec2(80.0, 80.0)));
        ui.painter().add(widgets::card(ui).paint(all.shrink(9.0)));
        let view = all.shrink(6.0).with_max_y(all.bottom() - 26.0);
        let response = diagram::area(ui, view, "Graph of positions");
        let extent = layers.extent();
        let extent = extent.expand2(vec2(0.0, extent.height() * 24.0 / view.height()));
        let frame = self
            .camera
            .frame(ui, &response, view, extent, cx.canvas.has_keys(ui));
        let colours = Colours::of(ui);
        let mut picture = GraphPicture {
            graph,
            layers,
            sketch,
            picked: None,
            frame,
            colours,
        };
        picture.picked = response
            .hover_pos()
            .and_then(|point| picture.vertex_at(point));
        let mut marks = Vec::new();
        picture.draw(&mut marks);
        paint(&ui.painter_at(view), marks);
        paint(
            ui.painter(),
            state_graph::legend(all.left_bottom() + vec2(12.0, -14.0), colours),
        );
        if let Some(vertex) = picture.picked.map(|vertex| &graph.vertices[vertex]) {
            response.on_hover_ui_at_pointer(|ui| {
                diagram::position(ui, vertex.position, vec2(200.0, 130.0), cx);
                ui.label(format!(
                    "{} from the start",
                    count_moves(vertex.distance as usize)
                ));
                ui.spacing_mut().item_spacing.y = 0.0;
                for edge in &vertex.edges {
                    let way = if edge.one_way { ", one way" } else { "" };
                    ui.label(
                        egui::RichText::new(format!("{}{way}", edge.step))
                            .small()
                            .weak(),
                    );
                }
            });
        }
    }
}

impl Page for Graph {
    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        match cx.puzzle() {
            Err(flaw) => {
                drop(Tone::Warning.label(ui, format!("This is not a puzzle yet: {flaw}.")))
            }
            Ok(_) if self.drawn.is_some() || self.job.is_running() => self.picture(ui, cx),
            Ok(puzzle) => {
                let puzzle = puzzle.clone();
                self.job = cx.workers.compute(move |_| {
                    let graph = StateGraph::of(&puzzle);
                    let layers = state_graph::layout(&graph);
                    (graph, layers)
                });
            }
        }
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "Each column is one move further from the start. Point at a position to see its moves. Drag to pan, and scroll to zoom."
    }

    fn receive(&mut self, _: &mut PageContext) {
        self.drawn = self.job.result().or(self.drawn.take());
    }

    fn puzzle_changed(&mut self, _: &PageContext) {
        *self = Self::default();
    }
}
