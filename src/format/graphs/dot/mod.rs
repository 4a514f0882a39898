//! Graphviz's DOT language, read and written. A road's cost is its `cost`, its `label` or its
//! `weight`.

mod simplify;
mod tokens;

use hashbrown::HashMap;
use itertools::Itertools;
use layout::gv::DotParser;
use layout::gv::parser::ast::{
    ArrowKind, AttrStmtTarget, AttributeList, EdgeStmt, Graph, NodeId, Stmt,
};

use self::simplify::Simplified;
use super::attributes::{self, AttributedGraph, Attributes, Edge};
use super::builder::MapBuilder;
use super::fields;
use crate::format::Error;
use crate::format::text::excerpt;
use crate::map::MapSketch;
use crate::puzzle::Draft;

/// A label is what the drawing shows, and Graphviz takes `weight` only as a hint for its layout.
const COST_NAMES: &[&str] = &["cost", "label", "xlabel", "weight", "distance", "length"];

/// The offset at which the graph begins, past any comments or title.
fn opening(text: &str) -> Option<usize> {
    let offsets = fields::lines(text)
        .take(fields::SAMPLE)
        .map(|(_, line)| line.as_ptr() as usize - text.as_ptr() as usize);
    offsets
        .into_iter()
        .find(|&offset| tokens::open_a_graph(&text[offset..]))
}

pub(in crate::format) fn recognises(text: &str) -> bool {
    opening(text).is_some()
}

pub(in crate::format) fn read(text: &str, map: &mut MapBuilder) -> Result<(), Error> {
    let simplified = Simplified::of(text, opening(text).unwrap_or(0))?;
    let parse = |text: &str| DotParser::new(text).process();
    let graph = parse(&simplified.text).map_err(|_| {
        // The library does not say where it failed, so the first part that fails is looked for.
        let line = simplified.first_line_where(|part| parse(part).is_err());
        let found = text.lines().nth(line - 1).unwrap_or_default().trim();
        Error::at(line, format!("this is not valid DOT: {}", excerpt(found)))
    })?;
    let mut reader = Reader {
        simplified: &simplified,
        graph: AttributedGraph::default(),
        strict_edges: HashMap::new(),
    };
    reader.statements(&graph, Defaults::default())?;
    for node in &mut reader.graph.nodes {
        let position = node.attributes.get("pos").and_then(|pos| {
            let (x, y) = pos.trim_end_matches('!').split_once(',')?;
            // In DOT, y grows upwards.
            Some((x.to_owned(), (-y.trim().parse::<f64>().ok()?).to_string()))
        });
        if let Some((x, y)) = position {
            node.attributes.set("x", &x);
            node.attributes.set("y", &y);
        }
    }
    // An edge that is not drawn only steers the layout.
    let is_hidden = |edge: &Edge| {
        edge.attributes
            .get("style")
            .is_some_and(|own| own.contains("invis"))
    };
    reader.graph.edges.retain(|edge| !is_hidden(edge));
    reader.graph.fill(COST_NAMES, map)
}

/// The attributes that `node [...]` and `edge [...]` have set so far.
#[derive(Clone, Default)]
struct Defaults {
    node: Attributes,
    edge: Attributes,
}

struct Reader<'a> {
    simplified: &'a Simplified,
    graph: AttributedGraph,
    /// In a strict graph, the edge between each pair of nodes. A later statement changes that edge.
    strict_edges: HashMap<[usize; 2], usize>,
}

impl Reader<'_> {
    fn statements(&mut self, graph: &Graph, mut defaults: Defaults) -> Result<(), Error> {
        let simplified = self.simplified;
        for statement in &graph.list.list {
            match statement {
                Stmt::Attribute(statement) => {
                    let target = match statement.target {
                        AttrStmtTarget::Graph => &mut self.graph.attributes,
                        AttrStmtTarget::Node => &mut defaults.node,
                        AttrStmtTarget::Edge => &mut defaults.edge,
                    };
                    set_all(simplified, &statement.list, target);
                }
                Stmt::Node(statement) => {
                    for node in self.nodes(&statement.id, &defaults)? {
                        set_all(
                            simplified,
                            &statement.list,
                            &mut self.graph.nodes[node].attributes,
                        );
                    }
                }
                Stmt::Edge(statement) => self.edges(statement, &defaults)?,
                Stmt::SubGraph(inner) => {
                    // A subgraph's attributes are its own.
                    let outer = self.graph.attributes.clone();
                    self.statements(inner, defaults.clone())?;
                    self.graph.attributes = outer;
                }
            }
        }
        Ok(())
    }

    /// The node of an id, or the nodes of a group such as `{B C}`. A node without a name is no
    /// place: it is only drawn, as the tail of an arrow that points at the start.
    fn nodes(&mut self, id: &NodeId, defaults: &Defaults) -> Result<Vec<usize>, Error> {
        let word = self.simplified.word(&id.name);
        word.texts
            .iter()
            .filter(|name| !name.is_empty())
            .unique()
            .map(|name| self.graph.node(name, word.line, &defaults.node))
            .collect()
    }

    fn edges(&mut self, statement: &EdgeStmt, defaults: &Defaults) -> Result<(), Error> {
        let mut attributes = defaults.edge.clone();
        set_all(self.simplified, &statement.list, &mut attributes);
        let mut tails = self.nodes(&statement.from, defaults)?;
        for (id, arrow) in &statement.to {
            let heads = self.nodes(id, defaults)?;
            let is_arrow = matches!(arrow, ArrowKind::Arrow);
            let has_head = is_arrow && attributes.get("arrowhead") != Some("none");
            let usual = if has_head { "forward" } else { "none" };
            let direction = attributes.get("dir").unwrap_or(usual);
            if let ([], &[head], true) = (&tails[..], &heads[..], has_head) {
                self.graph.nodes[head].attributes.set("start", "true");
            }
            for (&tail, &head) in tails.iter().cartesian_product(&heads) {
                let pair = if is_arrow {
                    [tail, head]
                } else {
                    [tail.min(head), tail.max(head)]
                };
                if self.simplified.is_strict
                    && let Some(&known) = self.strict_edges.get(&pair)
                {
                    set_all(
                        self.simplified,
                        &statement.list,
                        &mut self.graph.edges[known].attributes,
                    );
                    continue;
                }
                self.strict_edges.insert(pair, self.graph.edges.len());
                self.graph.add_edge(Edge {
                    ends: if direction == "back" {
                        [head, tail]
                    } else {
                        [tail, head]
                    },
                    one_way: matches!(direction, "forward" | "back"),
                    line: self.simplified.word(&id.name).line,
                    attributes: attributes.clone(),
                })?;
            }
            tails = heads;
        }
        Ok(())
    }
}

fn set_all(simplified: &Simplified, list: &AttributeList, attributes: &mut Attributes) {
    for (name, value) in list.iter() {
        let [name, value] = [name, value].map(|number| simplified.word(number).texts.concat());
        attributes.set(&name, &value);
    }
}

pub(in crate::format) fn write(draft: &Draft) -> Result<String, Error> {
    let sketch =
        <&MapSketch>::try_from(&draft.sketch).map_err(|_| Error::new("DOT holds only maps"))?;
    let quoted = |text: &str| format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""));
    let assignment = |(name, value): (&str, String)| format!("{name}={}", quoted(&value));
    let name = |id| quoted(&sketch.place(id).name);
    let is_directed = sketch.roads.iter().any(|road| road.one_way);
    let (keyword, arrow) = if is_directed {
        ("digraph", "->")
    } else {
        ("graph", "--")
    };
    let mut statements = sketch
        .conventions
        .fields()
        .into_iter()
        .map(assignment)
        .collect_vec();
    for id in sketch.ids() {
        let [x, y] = sketch.place(id).at.xy();
        let mut own = attributes::of_place(sketch, id);
        own.push(("pos", format!("{x},{}", 0.0 - y)));
        if sketch.goals.contains(&id) {
            own.push(("peripheries", "2".to_owned()));
        }
        statements.push(format!(
            "{} [{}]",
            name(id),
            own.into_iter().map(assignment).join(", ")
        ));
    }
    for road in sketch.roads.iter() {
        let both_ways = if is_directed && !road.one_way {
            ", dir=none"
        } else {
            ""
        };
        let label = assignment(("label", road.cost.to_string()));
        statements.push(format!(
            "{} {arrow} {} [{label}{both_ways}]",
            name(road.from),
            name(road.to)
        ));
    }
    let body = statements
        .iter()
        .map(|statement| format!("    {statement};\n"))
        .join("");
    Ok(format!("{keyword} map {{\n{body}}}\n"))
}
