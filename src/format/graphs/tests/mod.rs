mod options;
mod refusals;

use itertools::Itertools;

use super::MapOptions;
use crate::format::opening::Opening;
use crate::format::{self, Format};
use crate::map::MapSketch;
use crate::puzzle::{Algorithm, Request};
use crate::search::conventions::{Conventions, Preset};

fn open(text: &str, options: &MapOptions) -> Result<MapSketch, String> {
    let opened = Opening::parse(text.as_bytes(), options).map_err(|error| error.to_string())?;
    Ok(opened.draft().sketch.try_into().expect(text))
}

/// A map in a line: its roads, and then its start, its goals and its estimates, if it has any.
fn in_short(sketch: &MapSketch) -> String {
    let name = |id| sketch.place(id).name;
    let roads = sketch.roads.iter().map(|road| {
        format!(
            "{}{}{}={}",
            name(road.from),
            if road.one_way { ">" } else { "-" },
            name(road.to),
            road.cost
        )
    });
    let start = sketch.start.map(|start| format!("from {}", name(start)));
    let goals = sketch
        .goals
        .iter()
        .map(|&goal| format!("to {}", name(goal)));
    let known = sketch
        .places
        .iter()
        .filter(|place| place.estimate.as_f64() > 0.0);
    let estimates = known
        .map(|place| format!("h({})={}", place.name, place.estimate))
        .sorted();
    roads.chain(start).chain(goals).chain(estimates).join(" ")
}

fn assert_reads(expected: &str, texts: &[&str]) {
    for text in texts {
        let read = open(text, &MapOptions::default()).map(|sketch| in_short(&sketch));
        assert_eq!(read.as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn a_list_of_roads_is_read_however_it_is_typed_or_saved() {
    assert_reads(
        "Ash-Elm=4 Elm-Oak=2.5",
        &[
            "Ash Elm 4\nElm Oak 2.5\nEND\u{a0}OF INPUT\nnot read",
            "Roads of the wood\n\n# a comment\nAsh\tElm\t4\n  Elm\tOak\t25e-1 # short",
            "Ash, Elm, 4\nElm, Oak, 2.5\nElm, Ash, 4",
            "Week 3;;\nfrom;to;cost\nAsh;Elm;4\n;;\nElm;Oak;2,5",
            ",weight,Target,Source\n0,4.0,Elm,Ash\n1,2.5,Oak,Elm",
            "\"a\",\"b\",\"c\"\n\"Ash\",\"Elm\",\"4\"\n\"Elm\",\"Oak\",\"2,5\"",
            "3 2\nAsh Elm 4\nElm Oak 2.5",
            "Ash -- Elm: 4\nElm <-> Oak (2.5)",
            "Ash-Elm 4\nElm-Oak 2.5",
            "Ash Elm {'weight': 4}\nElm Oak {'weight': 2.5}",
            "| From | To | Cost |\n|---|---|---|\n| Ash | Elm | 4 |\n| Elm | Oak | 2.5 |",
            "edges = [('Ash', 'Elm', 4), ('Elm', 'Oak', 2.5)]",
            r#"{"directed": false, "graph": {}, "nodes": [{"id": "Ash"}], "links": [
                {"weight": 4, "source": "Ash", "target": "Elm"},
                {"weight": 2.5, "source": "Elm", "target": "Oak"}]}"#,
            "wood = UndirectedGraph(dict(Ash=dict(Elm=4), Elm=dict(Oak=2.5)))",
        ],
    );
    assert_reads(
        "1-2=7 2-3=0",
        &["1 2 7\n2 3 0", "3 2\n1 2 7\n2 3 0", "1,2,7\n2,3,0"],
    );
    assert_reads("A-B=1 B-C=1", &["A B\nB C", "source,target\nA,B\nB,C"]);
    assert_reads(
        "Old Ash>Elm=4 Elm-Oak=1",
        &["Old Ash -> Elm 4\nElm Oak 1", "Old Ash→Elm,4\nElm,Oak,1"],
    );
}

#[test]
fn each_layout_gives_its_start_its_goals_and_its_estimates() {
    assert_reads(
        "S>A=1 S>G=9 A>G=2 from S to G h(A)=2 h(S)=3",
        &[
            "A*\nS\nG\n3\nS A 1\nS G 9\nA G 2\n3\nS 3\nA 2\nG 0",
            "start: S\ngoal: G\nS -> A 1\nS -> G 9\nA -> G 2\nheuristic:\nS: 3\nh(A) = 2",
            "# wood\nS\nG\nS: A,1 G,9\nA: G,2\nG:\nEstimates\nS 3\nA 2",
            "start: S\ngoals: G\nS: A(1), G(9)\nA: G(2)\nheuristics:\nS,3\nA,2",
            "diagram: \"\"\"\nS -> G\n\"\"\"\ngraph: \"\"\"\nstart_state: S\ngoal_states: G\nS 0 \
             A\nS 1 G 9.0\nA 0 G 2\n\"\"\"\nheuristic: \"\"\"\nS 3\nA 2\n\"\"\"",
            r#"{"start": "S", "goal": ["G"], "graph": {"S": {"A": 1, "G": 9}, "A": [["G", 2]]},
                "heuristic": {"S": 3, "A": 2}}"#,
            "import heapq\ngraph = {  # roads\n 'S': [('A', 1), (9, 'G')],\n 'A': {'G': 2, 'S': \
             float('inf')},\n}\nh = {'S': 3, 'A': 2}\nstart = 'S'\ngoal = 'G'\ndef \
             search(graph):\n    g = {start: 0}\n",
            "DiGraph { start=S; goal=G; edge [label=1]\n S [label=\"S\\nh=3\"] A [h=2]\n S:n -> \
             A\n S -> G [color=red][label=9] /* far */ G -> A [dir=back, label=<2>] }",
            r#"<graphml><key id="w" for="edge" attr.name="weight"><default>1</default></key>
               <key id="l" for="node" attr.name="label"/><graph edgedefault="directed">
               <node id="n0"><data key="l">S</data><data key="h">3</data><data key="start">true</data></node>
               <node id="n1"><data key="l">&#65;</data><data key="h">2</data></node>
               <node id="n2"><data key="l">G</data><data key="goal">true</data></node>
               <edge source="n0" target="n1"/><edge source="n0" target="n2"><data key="w">9</data></edge>
               <edge source="n1" target="n2"><data key="w">2</data></edge></graph></graphml>"#,
        ],
    );
    assert_reads(
        "É>B=1 É>C=1",
        &[
            "digraph { É -> {B C} }",
            "É: B, C\nB:",
            "g = {'É': {'B', 'C'}}",
        ],
    );
    assert_reads("1>2=4 1>3=9", &["1: 2,4 3,9\n2:\n3:", "{1: {2: 4, 3: 9}}"]);
}

#[test]
fn a_roads_cost_and_direction_are_found_under_any_heading() {
    assert_reads(
        "S>A=4 A-G=7",
        &[
            "from,to,price,airline,oneway\nS,A,4,Red,y\nA,G,7,Blue,N",
            "id,source,target,value,directed\n8,S,A,4,true\n9,A,G,7,false",
            r#"[{"origin": "S", "destination": "A", "km": 4, "directed": true},
                {"origin": "A", "destination": "G", "km": 7, "directed": false}]"#,
            "S -> A ,4\nA <-> G ,7",
        ],
    );
    assert_reads("S-A=1 A-G=1", &["id,from,to\n101,S,A\n102,A,G"]);
    assert_reads(
        "S>G=2 to S",
        &["g = {'S': {'G': 2}}\ngoal = 'G'\ngoal = 'S'"],
    );
    assert_reads("S-G=2 h(G)=7 h(S)=10", &["S G 2\nheuristic:\nS ,10\nG\t,7"]);
}

#[test]
fn a_list_of_neighbours_invents_no_place() {
    assert_reads(
        "A>B=5 A>C=2 B>C=1.5",
        &[
            "A: B(5) -> C(2)\nB: C(1,5)",
            "A: B 5 and C 2\nB: C 1.5",
            "A: B:5 | C:2\nB: C=1.5",
            "A: [('B', 5), ('C', 2)]\nB: [('C', 1.5)]",
        ],
    );
    assert_reads(
        "Gate 1>Gate 2=4 Gate 1>Gate 3=9 Gate 2>Gate 3=1 from Gate 1 to Gate 3",
        &[
            "start: Gate 1\ngoal: Gate 3\nGate 1: Gate 2(4), Gate 3(9)\nGate 2: Gate 3(1)",
            "start: Gate 1\ngoal: Gate 3\nGate 1: Gate 2 4, Gate 3 9\nGate 2: Gate 3 1",
        ],
    );
    for (expected, text) in [
        ("R 1>R 2=1 R 1>R 3=1 R 2>R 3=1", "R 1: R 2, R 3\nR 2: R 3"),
        ("1>2=1 1>3=2 2>3=1", "1: 2 1, 3 2\n2: 3 1\n3:"),
        (
            "A>B=1 A>C=1 B>Rest and Be=1",
            "A: B and C\nB: Rest and Be,\nC:",
        ),
        (
            "Start>A=1 Start>B=1 A>Goal=1 Goal>B=1",
            "Start: A, B\nA: Goal\nGoal: B",
        ),
        (
            "A>B=1 B>C=1 h(A)=2 h(B)=1",
            "A: B(1)\nheuristic: A=2, B=1, C=0\nB: C(1)",
        ),
        (
            "S>A=1 A>End=3 from S to End",
            "S\nEnd\nS: A,1\nA: End,3\nEND\nnot read",
        ),
        (
            "Start>End=1 from Start to End",
            "UCS\nStart\nEnd\n1\nStart End 1",
        ),
    ] {
        assert_reads(expected, &[text]);
    }
}

#[test]
fn what_stands_beside_the_roads_is_neither_lost_nor_taken_for_a_place() {
    assert_reads(
        "S>A=1 A>G=2 h(A)=2 h(S)=3",
        &[
            "graph = {'S': ['A'], 'A': ['G']}\ncost = {('S', 'A'): 1, ('G', 'A'): 2}\n\
             sld = {'S': 3, 'A': 2, 'G': 0}",
            "adj = {'S': {'A': 1}, 'A': {'G': 2}}\nqueue = [(0, 'S')]\ndef ucs(start):\n    \
             h1 = {'S': 3, 'A': 2}\n    todo = [(0, start)]\n    cost = {'S': 0}",
            "S -> A (cost 1) #near\nA -> G - 2\nheuristic: S=3, A=2",
            "Nodes: S, A, G\n'S': A - 1\n'A': G - 2\n'G': None\nheuristic: S=3, A=2",
            r#"digraph { S [label="S\nh(n)=3\ng=0"] A [xlabel="H: 2"];; S -> A [label=1]
                A -> G [label=2] };"#,
        ],
    );
    for (expected, text) in [
        ("1-4=1 1-2=1 2-3=1", "4 3\n1 4\n1 2\n2 3"),
        ("1-2=1 2-3=1 3-1=1", "1 2\n2 3\n3 1"),
        ("S>G=1 from S to G", "Initial: S\nEnd: G\nS: G(1)\nG: -"),
        ("0>1=4 h(0)=3", "graph = {0: {1: 4}}\nheuristic = [3, 0]"),
        ("S>A=1 A-G=2", "from,to,cost,one-way\nS,A,1,1.0\nA,G,2,no"),
        (
            "S>A=1 A-G=2",
            "from,to,cost,bidirectional\nS,A,1,no\nA,G,2,yes",
        ),
    ] {
        assert_reads(expected, &[text]);
    }
}

#[test]
fn a_drawing_in_dot_gives_the_roads_that_it_shows() {
    assert_reads(
        "A>B=1 A>C=1 from A",
        &[
            "digraph G // the wood\n{ \"\" [shape=none]; \"\" -> A; A -> B, C }",
            "/* wood */ digraph { start=A; A, B, C [shape=circle]; A -> { rank=same; B C } }",
            "digraph { A [start=true] start=random; A -> subgraph s { B C } B -> C [style=invis] }",
            "digraph { start=n0; n0 [label=A] n1 [label=B] n2 [label=C] n0 -> { n1 n2 n2 }
                subgraph { goal=B } }",
        ],
    );
    assert_reads(
        "A-B=3 B-C=4 to B to C",
        &[
            r#"digraph { goal="B, C"; edge [arrowhead=none, len=1] A -> B [dist=3] B -> C [dist=4] }"#,
            r#"graph { goal="B,C"; A -- B [label="Route 6", weight=3] B -- C [weight=4] }"#,
        ],
    );
    assert_reads(
        "1>2=1 2>3=1 from 2 to 3",
        &["digraph { start=1; goal=2; 0 [label=1] 1 [label=2] 2 [label=3] 0 -> 1 -> 2 }"],
    );
}

#[test]
fn graphml_is_read_as_yed_and_gephi_mean_it() {
    let yed = r#"<graphml><graph edgedefault="directed">
        <node id="n0"><y:NodeLabel>A</y:NodeLabel><y:NodeLabel>h=3</y:NodeLabel></node>
        <node id="n1"><graph><node id="n1::n0"><y:NodeLabel>B</y:NodeLabel></node></graph></node>
        <node id="n2"><y:NodeLabel>C</y:NodeLabel></node>
        <edge source="n0" target="n1::n0" weight="4"><y:Arrows source="none" target="none"/></edge>
        <edge source="n2" target="n1::n0" weight="7"><y:Arrows source="delta" target="none"/></edge>
        </graph></graphml>"#;
    let gephi = r#"<graphml><key id="weight" for="edge"><default>1.0</default></key>
        <graph edgedefault="undirected">
        <node id="A"><data key="h">3</data><graph edgedefault="directed"/></node>
        <edge source="A" target="B"><data key="km">4</data></edge>
        <edge source="B" target="C" directed="True"><data key="km">7</data></edge>
        </graph></graphml>"#;
    assert_reads("A-B=4 B>C=7 h(A)=3", &[yed, gephi]);
}

#[test]
fn the_frozen_map_of_version_4_opens_whole_and_comes_back_from_each_format() {
    let text = include_str!("../../../../tests/formats/map-4.ron");
    let puzzle = format::parse(text.as_bytes()).unwrap();
    let sketch = MapSketch::try_from(puzzle.draft().sketch).unwrap();
    let expected = "A \"1\" \\>B <&>=1.4142135623730951 B <&>>B <&>=0 B <&>>node=4e-12 A \"1\" \
                    \\>Dead end=1 from A \"1\" \\ to node h(A \"1\" \\)=0.0625 h(Dead end)=inf";
    assert_eq!(in_short(&sketch), expected);
    let chosen = sketch
        .conventions
        .fields()
        .into_iter()
        .map(|(_, value)| value);
    assert_eq!(
        chosen.collect_vec(),
        ["berkeley", "generated", "path", "lower-h"]
    );
    assert_eq!(
        format::write(&puzzle, Format::Ron).unwrap(),
        text.replace('\r', "")
    );
    for format in [Format::Dot, Format::GraphMl] {
        let written = format::write(&puzzle, format).unwrap();
        assert_eq!(
            open(&written, &MapOptions::default()).as_ref(),
            Ok(&sketch),
            "{written}"
        );
    }
}

#[test]
fn a_barrier_in_asp_may_give_its_side_as_a_step() {
    let board = |sides: [&str; 4]| {
        let barriers = sides
            .iter()
            .enumerate()
            .map(|(at, side)| format!("barrier({},3,{side}).", 2 * at + 1));
        let text = format!(
            "dim(1..8). pos(red,1,1). target(red,8,8). {}",
            barriers.collect::<String>()
        );
        format::parse(text.as_bytes()).unwrap()
    };
    assert_eq!(
        board(["1,0", "-1,0", "0,1", "0,-1"]),
        board(["east", "west", "south", "north"])
    );
}
