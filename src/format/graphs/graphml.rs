//! GraphML, as networkx, Gephi, igraph and yEd write it, read and written.

use hashbrown::HashMap;
use itertools::Itertools;
use quick_xml::Reader;
use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};

use super::attributes::{self, AttributedGraph, Attributes, Edge};
use super::builder::MapBuilder;
use super::fields::on_line;
use crate::format::Error;
use crate::format::text::line_of;
use crate::map::MapSketch;
use crate::puzzle::Draft;

const COST_NAMES: &[&str] = &[
    "cost",
    "weight",
    "distance",
    "length",
    "label",
    "edge label",
];

pub(in crate::format) fn recognises(text: &str) -> bool {
    text[..text.floor_char_boundary(4000)].contains("<graphml")
}

/// The element whose data are being read.
#[derive(Clone, Copy)]
enum Owner {
    Graph,
    Node(usize),
    Edge(usize),
    /// The declaration of a key, whose default is for nodes, for edges, or for both.
    Key {
        for_nodes: bool,
        for_edges: bool,
    },
}

struct Parser {
    graph: AttributedGraph,
    /// The name of the attribute that each key stands for.
    key_names: HashMap<String, String>,
    node_defaults: Attributes,
    edge_defaults: Attributes,
    /// For each graph that is open, from the outermost, whether its edges go one way by default.
    are_directed: Vec<bool>,
    owner: Owner,
    /// The attribute whose value is being read, and its text so far.
    attribute: String,
    value: String,
}

pub(in crate::format) fn read(text: &str, map: &mut MapBuilder) -> Result<(), Error> {
    let mut parser = Parser {
        graph: AttributedGraph::default(),
        key_names: HashMap::new(),
        node_defaults: Attributes::default(),
        edge_defaults: Attributes::default(),
        are_directed: Vec::new(),
        owner: Owner::Graph,
        attribute: String::new(),
        value: String::new(),
    };
    let start = text.find("<graphml").unwrap_or(0);
    let mut reader = Reader::from_str(&text[start..]);
    reader.config_mut().expand_empty_elements = true;
    let (mut line, mut counted_to) = (line_of(text, start), start);
    loop {
        let at = (start + reader.buffer_position() as usize).min(text.len());
        line += text.as_bytes()[counted_to..at]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        counted_to = at;
        match reader
            .read_event()
            .map_err(|error| Error::at(line, error))?
        {
            Event::Start(element) => parser.open(&element, line).map_err(on_line(line))?,
            Event::End(element) if element.local_name().as_ref() == b"graphml" => break,
            Event::End(element) => parser.close(element.local_name().as_ref()),
            Event::Text(part) => parser.value += &String::from_utf8_lossy(&part),
            Event::CData(part) => parser.value += &String::from_utf8_lossy(&part),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", String::from_utf8_lossy(&name));
                parser.value += &unescape(&reference).map_err(|error| Error::at(line, error))?;
            }
            Event::Eof => return Err(Error::at(line, "the file ends before `</graphml>`")),
            _ => {}
        }
    }
    parser.graph.fill(COST_NAMES, map)
}

impl Parser {
    fn open(&mut self, element: &BytesStart, line: usize) -> Result<(), Error> {
        let get = |name: &str| -> Result<Option<String>, Error> {
            let Some(found) = element.try_get_attribute(name).map_err(Error::new)? else {
                return Ok(None);
            };
            Ok(Some(
                unescape(&String::from_utf8_lossy(&found.value))
                    .map_err(Error::new)?
                    .into_owned(),
            ))
        };
        let needed =
            |name| get(name)?.ok_or_else(|| Error::new(format!("this element has no `{name}`")));
        match element.local_name().as_ref() {
            b"key" => {
                let id = needed("id")?;
                self.attribute = get("attr.name")?.unwrap_or_else(|| id.clone());
                self.key_names.insert(id, self.attribute.clone());
                let scope = get("for")?.unwrap_or_else(|| "all".to_owned());
                let is_for = |own| scope == own || scope == "all";
                self.owner = Owner::Key {
                    for_nodes: is_for("node"),
                    for_edges: is_for("edge"),
                };
            }
            b"graph" => {
                let default = get("edgedefault")?.unwrap_or_default();
                self.are_directed
                    .push(!default.eq_ignore_ascii_case("undirected"));
            }
            b"node" => {
                self.owner =
                    Owner::Node(self.graph.node(&needed("id")?, line, &self.node_defaults)?)
            }
            b"edge" => {
                let mut end = |name| self.graph.node(&needed(name)?, line, &self.node_defaults);
                let ends = [end("source")?, end("target")?];
                let usual = self.are_directed.last().is_none_or(|&own| own);
                let is_true = |word: String| word.eq_ignore_ascii_case("true") || word == "1";
                let one_way = get("directed")?.map_or(usual, is_true);
                self.owner = Owner::Edge(self.graph.edges.len());
                self.graph.add_edge(Edge {
                    ends,
                    one_way,
                    line,
                    attributes: self.edge_defaults.clone(),
                })?;
                // A file that was typed may have `weight="4"` in place of a `data` element.
                for name in COST_NAMES {
                    self.set(name, &get(name)?.unwrap_or_default());
                }
            }
            // In yEd every edge is directed, and only its arrowheads say which way it goes.
            b"Arrows" if let Owner::Edge(number) = self.owner => {
                let has_head = |end| Ok::<_, Error>(get(end)?.is_some_and(|head| head != "none"));
                let (leads_back, leads_on) = (has_head("source")?, has_head("target")?);
                let edge = &mut self.graph.edges[number];
                edge.one_way = leads_back != leads_on;
                if leads_back && !leads_on {
                    edge.ends.reverse();
                }
            }
            b"hyperedge" => {
                return Err(Error::new(
                    "a road joins two places, so a hyperedge is none",
                ));
            }
            b"default" | b"NodeLabel" | b"EdgeLabel" => self.value.clear(),
            b"data" => {
                self.value.clear();
                let key = needed("key")?;
                self.attribute = self.key_names.get(&key).cloned().unwrap_or(key);
            }
            // yEd keeps a node's position in an element of its own.
            b"Geometry" => {
                for axis in ["x", "y"] {
                    self.set(axis, &get(axis)?.unwrap_or_default());
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &[u8]) {
        match name {
            b"data" | b"default" => {
                let (attribute, value) = (self.attribute.clone(), std::mem::take(&mut self.value));
                self.set(&attribute, &value);
            }
            b"NodeLabel" | b"EdgeLabel" => {
                let mut label = std::mem::take(&mut self.value);
                // A node's second label, such as `h=3`, is a further line of its first.
                if let Owner::Node(number) = self.owner
                    && let Some(first) = self.graph.nodes[number].attributes.get("label")
                {
                    label = format!("{first}\n{label}");
                }
                self.set("label", &label);
            }
            b"graph" => drop(self.are_directed.pop()),
            b"node" | b"edge" | b"key" => self.owner = Owner::Graph,
            _ => {}
        }
    }

    fn set(&mut self, name: &str, value: &str) {
        if value.trim().is_empty() {
            return;
        }
        match self.owner {
            Owner::Graph => self.graph.attributes.set(name, value),
            Owner::Node(number) => self.graph.nodes[number].attributes.set(name, value),
            Owner::Edge(number) => self.graph.edges[number].attributes.set(name, value),
            Owner::Key {
                for_nodes,
                for_edges,
            } => {
                if for_nodes {
                    self.node_defaults.set(name, value);
                }
                if for_edges {
                    self.edge_defaults.set(name, value);
                }
            }
        }
    }
}

pub(in crate::format) fn write(draft: &Draft) -> Result<String, Error> {
    let sketch =
        <&MapSketch>::try_from(&draft.sketch).map_err(|_| Error::new("GraphML holds only maps"))?;
    let conventions = sketch.conventions.fields();
    let data =
        |(key, value): (&str, String)| format!(r#"<data key="{key}">{}</data>"#, escape(value));
    let name = |id| escape(&*sketch.place(id).name);
    let is_directed = sketch.roads.iter().any(|road| road.one_way);
    let keys = [
        ("estimate", "node", "double"),
        ("x", "node", "double"),
        ("y", "node", "double"),
        ("start", "node", "boolean"),
        ("goal", "node", "boolean"),
        ("weight", "edge", "double"),
    ];
    let mut lines = vec![
        r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned(),
        r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#.to_owned(),
    ];
    for (key, owner, kind) in keys
        .into_iter()
        .chain(conventions.iter().map(|(key, _)| (*key, "graph", "string")))
    {
        lines.push(format!(
            r#"  <key id="{key}" for="{owner}" attr.name="{key}" attr.type="{kind}"/>"#
        ));
    }
    lines.push(format!(
        r#"  <graph edgedefault="{}">"#,
        if is_directed {
            "directed"
        } else {
            "undirected"
        }
    ));
    lines.extend(
        conventions
            .into_iter()
            .map(|choice| format!("    {}", data(choice))),
    );
    for id in sketch.ids() {
        let [x, y] = sketch.place(id).at.xy();
        let own = attributes::of_place(sketch, id)
            .into_iter()
            .chain([("x", x.to_string()), ("y", y.to_string())]);
        lines.push(format!(
            r#"    <node id="{}">{}</node>"#,
            name(id),
            own.map(data).join("")
        ));
    }
    for road in sketch.roads.iter() {
        // Few programs read a graph that mixes the two kinds of edge, so a road is then two edges.
        for (from, to) in road.ways().take(if is_directed { 2 } else { 1 }) {
            let cost = data(("weight", road.cost.to_string()));
            lines.push(format!(
                r#"    <edge source="{}" target="{}">{cost}</edge>"#,
                name(from),
                name(to)
            ));
        }
    }
    lines.extend(["  </graph>", "</graphml>\n"].map(str::to_owned));
    Ok(lines.join("\n"))
}
