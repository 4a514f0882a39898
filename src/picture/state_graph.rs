//! A puzzle's positions in columns by their distance from the start, with the moves between them.

use emath::{Pos2, Rect, Vec2, pos2, vec2};
use itertools::Itertools;

use super::fonts::{shortened, text_width};
use super::layers::{Frame, Item, Layers};
use super::{Colours, Mark, Page, Pen, thumbnail};
use crate::explain::state_graph::{Edge, StateGraph};
use crate::map::MapSketch;
use crate::puzzle::{Position, Sketch};

/// The size of a column and a row at which each position is a picture that can be read.
pub(crate) const READABLE: Vec2 = vec2(230.0, 104.0);
/// In a row lower than this height, a position is drawn as a dot.
const LOWEST_PICTURE: f32 = 34.0;
/// A column of more positions than this cannot be seen whole as pictures.
const CROWDED: usize = 100;

pub(crate) fn layout(graph: &StateGraph) -> Layers {
    let items = graph.vertices.iter().map(|vertex| Item {
        parent: vertex.parent,
        height: 1.0,
        pull: 1.0,
    });
    let mut layers = Layers::of(&items.collect::<Vec<_>>(), false);
    fan_out(&mut layers);
    layers
}

/// Spreads the columns before a crowded one over its whole height. Packed closely, they would
/// shrink to a line when all of the crowded column is in view.
fn fan_out(layers: &mut Layers) {
    let tallest = layers
        .columns
        .iter()
        .position_max_by_key(|nodes| nodes.len());
    let Some(tallest) = tallest.filter(|&column| layers.columns[column].len() > CROWDED) else {
        return;
    };
    let rows = layers.extent().y_range();
    for nodes in &layers.columns[..tallest] {
        for (number, &node) in nodes.iter().enumerate() {
            layers.places[node].y = emath::lerp(rows, (number as f32 + 0.5) / nodes.len() as f32);
        }
    }
}

/// The columns and rows that a graph takes, with room at the top of `view` for the distances.
pub(crate) fn extent(layers: &Layers, view: Rect) -> Rect {
    let extent = layers.extent();
    extent.with_min_y(extent.top() - extent.height() * 24.0 / view.height())
}

pub(crate) struct GraphPicture<'a> {
    pub(crate) graph: &'a StateGraph,
    pub(crate) layers: &'a Layers,
    pub(crate) sketch: &'a Sketch,
    /// The position whose moves stand out.
    pub(crate) picked: Option<usize>,
    pub(crate) frame: Frame,
    pub(crate) colours: &'a Colours,
}

impl GraphPicture<'_> {
    fn at(&self, vertex: usize) -> Pos2 {
        self.frame.on_page(self.layers.places[vertex])
    }

    /// The side of a position's picture, or the width of its dot.
    fn side(&self) -> f32 {
        let room = self.frame.scale.y.min(self.frame.scale.x * 0.6);
        if room >= LOWEST_PICTURE {
            room * 0.8
        } else {
            (room * 0.6).clamp(3.0, 12.0)
        }
    }

    pub(crate) fn vertex_at(&self, point: Pos2) -> Option<usize> {
        let distance = |&vertex: &usize| (self.at(vertex) - point).abs().max_elem();
        let nearest =
            (0..self.graph.vertices.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|vertex| distance(vertex) <= (self.side() / 2.0).max(8.0))
    }

    pub(crate) fn draw(&self, marks: &mut Vec<Mark>) {
        let Self { graph, colours, .. } = *self;
        let view = self.frame.view.expand(self.side());
        let shown: Vec<usize> = (0..graph.vertices.len())
            .filter(|&vertex| view.contains(self.at(vertex)))
            .collect();
        let strength = if self.picked.is_some() { 0.45 } else { 0.9 };
        for (to, vertex) in graph.vertices.iter().enumerate() {
            let found_by = vertex.parent.and_then(|from| {
                Some((
                    from,
                    graph.vertices[from]
                        .edges
                        .iter()
                        .find(|edge| edge.to == to)?,
                ))
            });
            if let Some((from, edge)) = found_by
                .filter(|&(from, _)| view.contains(self.at(from)) || view.contains(self.at(to)))
            {
                // Crowded edges are faint, or they would merge into a solid block.
                let column = &self.layers.columns[vertex.distance as usize];
                let apart =
                    self.layers.extent().height() * self.frame.scale.y / column.len() as f32;
                self.edge(
                    from,
                    edge,
                    1.2,
                    strength * (apart / 3.0).clamp(0.15, 1.0),
                    marks,
                );
            }
        }
        let goal = graph.nearest_goal().filter(|_| self.picked.is_none());
        let way: Vec<Pos2> = goal
            .iter()
            .flat_map(|&goal| graph.way_back(goal))
            .map(|vertex| self.at(vertex))
            .collect();
        marks.push(Mark::Line(way, Pen::new(3.0, colours.good)));
        let moves = self.picked.into_iter().flat_map(|from| {
            graph.vertices[from]
                .edges
                .iter()
                .map(move |edge| (from, edge))
        });
        let names: Vec<_> = moves
            .map(|(from, edge)| {
                (
                    self.edge(from, edge, 2.2, 1.0, marks),
                    edge.step.to_string(),
                )
            })
            .collect();
        // Goals are drawn last, so that no neighbour covers one.
        for vertex in shown
            .into_iter()
            .sorted_by_key(|&vertex| graph.vertices[vertex].is_goal)
        {
            self.vertex(vertex, marks);
        }
        for (at, name) in names {
            marks.push(Mark::filled(
                Rect::from_center_size(at, vec2(text_width(&name, 12.0) + 8.0, 15.0)),
                4.0,
                colours.panel,
            ));
            marks.push(Mark::label(at, 12.0, name, colours.text));
        }
        let every = (44.0 / self.frame.scale.x).ceil() as usize;
        marks.push(Mark::filled(
            self.frame.view.with_max_y(self.frame.view.top() + 18.0),
            0.0,
            colours.panel,
        ));
        for distance in (0..self.layers.columns.len()).step_by(every) {
            let at = pos2(
                self.frame.on_page(pos2(distance as f32, 0.0)).x,
                self.frame.view.top() + 9.0,
            );
            let words = if distance == 0 {
                "start".to_owned()
            } else {
                distance.to_string()
            };
            marks.push(Mark::bold(at, 12.0, words, colours.quiet));
        }
    }

    /// Draws an edge, and returns the place for the move's name. A move that can be taken back is a
    /// plain line. A one-way move is a curve with an arrowhead.
    fn edge(
        &self,
        from: usize,
        edge: &Edge,
        width: f32,
        strength: f32,
        marks: &mut Vec<Mark>,
    ) -> Pos2 {
        let [start, end] = [from, edge.to].map(|vertex| self.at(vertex));
        let colour = if edge.one_way {
            self.colours.warning
        } else {
            self.colours.accent
        };
        let pen = Pen::new(width, colour.gamma_multiply(strength));
        // Within a column, and across one, a straight line would run through other positions.
        let is_clear = ((end.x - start.x).abs() - self.frame.scale.x).abs() < 1.0;
        let bow = if is_clear {
            0.0
        } else {
            (start.distance(end) * 0.3).min(self.frame.scale.x * 0.45) + self.side()
        };
        let control = start.lerp(end, 0.5) + (end - start).normalized().rot90() * bow;
        let pieces = if is_clear { 1 } else { 10_u8 };
        let outside = |centre: Pos2| {
            let towards = control - centre;
            centre + towards / towards.abs().max_elem().max(1.0) * (self.side() / 2.0 + 2.0)
        };
        let [start, end] = [start, end].map(outside);
        let point = |piece| {
            let part = f32::from(piece) / f32::from(pieces);
            start
                .lerp(control, part)
                .lerp(control.lerp(end, part), part)
        };
        marks.push(Mark::Line((0..=pieces).map(point).collect(), pen));
        if edge.one_way && (self.side() >= 6.0 || width > 2.0) {
            marks.push(Mark::arrowhead(
                end,
                (end - control).normalized() * (4.0 + 3.0 * width),
                pen.colour,
            ));
        }
        start.lerp(control, 0.6).lerp(control.lerp(end, 0.6), 0.6)
    }

    /// On a map, the name of the place that a position stands for. Small maps all look alike.
    fn place_name(&self, position: Position) -> Option<String> {
        let map = <&MapSketch>::try_from(self.sketch).ok()?;
        Some(map.place(position.try_into().ok()?).name.to_string())
    }

    fn vertex(&self, number: usize, marks: &mut Vec<Mark>) {
        let Self { graph, colours, .. } = *self;
        let vertex = &graph.vertices[number];
        let rect = Rect::from_center_size(self.at(number), Vec2::splat(self.side()));
        if self.side() > 12.0 {
            marks.extend(thumbnail(self.sketch, vertex.position, rect, colours));
            if let Some(name) = self.place_name(vertex.position) {
                let name = shortened(&name, 12.0, 2.0 * rect.width());
                marks.push(Mark::label(
                    rect.center_bottom() - vec2(0.0, 7.0),
                    12.0,
                    name,
                    colours.text,
                ));
            }
            if vertex.is_goal {
                marks.push(Mark::outline(
                    rect.expand(1.0),
                    3.0,
                    Pen::new(3.0, colours.good),
                ));
                marks.push(Mark::star(rect.right_top(), 9.0, colours.good));
            }
        } else if vertex.is_goal {
            marks.push(Mark::star(
                rect.center(),
                (self.side() * 0.8).max(7.0),
                colours.good,
            ));
        } else {
            marks.push(Mark::Disc(
                rect.center(),
                self.side() / 2.0,
                colours.text,
                Pen::NONE,
            ));
        }
        if self.picked == Some(number) {
            marks.push(Mark::outline(
                rect.expand(4.0),
                5.0,
                Pen::new(2.0, colours.text),
            ));
        }
    }
}

/// A line that names the kinds of edge and the goal, from `start` to the right.
pub(crate) fn legend(start: Pos2, colours: &Colours) -> Vec<Mark> {
    let at = |x: f32| start + vec2(x, 0.0);
    let line = |x: f32, pen: Pen| Mark::Line(vec![at(x), at(x + 24.0)], pen);
    let words = |x: f32, text: &str| Mark::caption(at(x), 12.0, text, colours.quiet);
    vec![
        line(0.0, Pen::new(1.2, colours.accent)),
        words(30.0, "both ways"),
        line(106.0, Pen::new(1.2, colours.warning)),
        Mark::arrowhead(at(132.0), vec2(8.0, 0.0), colours.warning),
        words(138.0, "one way"),
        line(206.0, Pen::new(3.0, colours.good)),
        words(236.0, "a shortest solution"),
        Mark::star(at(362.0), 7.0, colours.good),
        words(374.0, "goal"),
    ]
}

/// The whole graph on a page of its own, under a caption.
pub(crate) fn page(graph: &StateGraph, sketch: &Sketch) -> Page {
    let colours = &Colours::LIGHT;
    let layers = &layout(graph);
    let extent = layers.extent().expand2(vec2(0.0, 0.6));
    let scale = READABLE.min(vec2(3000.0, 2400.0) / extent.size());
    let view = Rect::from_min_size(
        pos2(20.0, 50.0),
        (extent.size() * scale).max(vec2(860.0, 60.0)),
    );
    let mut marks = vec![Mark::caption(
        pos2(24.0, 26.0),
        15.0,
        graph.verdict().1,
        colours.text,
    )];
    let frame = Frame {
        view,
        centre: extent.center(),
        scale,
    };
    GraphPicture {
        graph,
        layers,
        sketch,
        picked: None,
        frame,
        colours,
    }
    .draw(&mut marks);
    marks.extend(legend(view.left_bottom() + vec2(4.0, 14.0), colours));
    Page {
        size: view.max.to_vec2() + vec2(20.0, 36.0),
        marks,
    }
}
