//! Files that must not be read, and what the user is told.

use super::*;

#[test]
fn what_could_be_misread_is_refused_with_its_cause() {
    let deep = format!("graph = {{'A': {}", "[".repeat(9999));
    let nested = format!("graph {}", "{".repeat(9999));
    for (text, expected) in [
        (
            "A B 1\nB C -2",
            "line 2: read as a list of roads: the cost of the road from `B` to `C` is `-2`: it \
             must not be negative",
        ),
        (
            "A B x\nB C 2\nC A 1",
            "line 1: read as a list of roads: expected a road",
        ),
        ("A B 1\nB C\nC A 2", "line 2"),
        ("S -> A\nA -> G 5\nS -> G 9", "line 1"),
        ("S - A 1O\nA - G 5\nS - G 9", "line 1"),
        ("S A 1\nA,G,5\nS,G,9", "line 1"),
        ("S A,1 G,9\nA: G,5\nB: S,1 G,20", "line 1"),
        ("from,to,cost\nS,A,2\nS,G,1,5", "line 3"),
        ("from,to,cost,oneway\nS,A,2,y\nS,G,1,-1", "line 3"),
        ("from,to,toll,road\nS,A,$2,Old", "`$2`"),
        ("from,to,toll,hours\nS,A,2,3", "could be `toll` or `hours`"),
        (
            "g = {'S': {'G': 1}}\ndel g['S']['G']",
            "this line changes `g`",
        ),
        (
            "g = {'S': {'G': 1}}\ng['S']['G'] *= 9",
            "this line changes `g`",
        ),
        (
            "g = {'S': {'G': 1}}\ng |= {'G': {}}",
            "this line changes `g`",
        ),
        (
            "g = {'S': {'G': 1}}\nh = {'S': 1}\nh['S']=9",
            "this line changes `h`",
        ),
        ("g = {'S': {'G': 1, 'G': 9}}", "`G` is a key twice"),
        (
            "g = {'S': {'G': 1}}\ngoals = ['G', 'a']",
            "the goal `a` is no place",
        ),
        ("Old Ash B 1\nB C 2\nC D 2", "line 1"),
        (
            "from,to,cost\n,B,1\n,C,2",
            "line 2: read as a list of roads: expected a road",
        ),
        ("A;B;1,250\nB;C;2", "decimals or thousands"),
        ("A b 1\nB C 2", "two places are called"),
        (
            "BFS\nS\nG\n2\nS G 1\n0",
            "line 4: read as a counted map: this line promises 2 roads, but 1 follow",
        ),
        ("A: B,1 C\nB: A,2", "line 1"),
        ("A -> B, C\nB -> A\nC -> G", "line 1"),
        ("S -> A 1 km\nA -> G 2 km", "`1 km`"),
        ("S: A(1km)\nA: S(2km)", "`1km`"),
        (
            "Node S: A(1)\nNode A: G(2)",
            "`Node A` and `A` would be two places",
        ),
        (
            "g = {'S': ['A', 'G']}\nweights = {'S': [1, 5]}",
            "has no `cost`",
        ),
        (
            "g = {'S': {'G': 1}}\nh = {'S': 1, 'G': None}",
            "`h` does not give",
        ),
        ("S: A 1 B 2\nA: G 1 2\nB: G 3", "line 2"),
        ("A: B, C(2)\nB: C(3)", "found only `B`"),
        ("A: B(1,200), C(2)\nB: C(3)", "decimals or thousands"),
        ("A: B 1,5 C 2\nB: C 3", "found only `5`"),
        ("A: B(1) h=3\nB: C(3)", "`h` is no place"),
        ("graph { A -- B [label=\"w=4\"] }", "`w=4`"),
        ("graph { A -- B [label=\"4 km\", weight=2] }", "`4 km`"),
        ("graph { goal=D; A -- B }", "the goal `D` is no place"),
        (
            "g = {'A': {'B': __import__('os').getpid()}}",
            "Nothing in the file is run",
        ),
        ("g = {'A': {'B': 1}}\ng['B'] = {'C': 2}", "line 2"),
        ("a = {'A': {'B': 1}}\nb = {'A': {'B': 2}}", "several graphs"),
        (
            "graph {\n A -- B [label=1]\n B -- C\n}",
            "line 3: read as DOT: the road from `B` to `C` has no `label`",
        ),
        (
            "graph {\n A -- B\n B -- = C\n C -- D\n}",
            "line 3: read as DOT: this is not valid DOT",
        ),
        ("graph { A -- B [label=\"4 km\"] }", "expected a number"),
        (
            "<graphml><graph>\n<edge source=\"A\"/>",
            "line 2: read as GraphML: this element has no `target`",
        ),
        (&deep, "fewer brackets"),
        (&nested, "too many subgraphs"),
    ] {
        let error = open(text, &MapOptions::default())
            .map(|sketch| in_short(&sketch))
            .unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn every_reader_holds_to_the_limit_on_places() {
    let chain = |line: fn(usize) -> String| (0..10_000).map(line).collect::<String>();
    for text in [
        chain(|at| format!("p{at} p{} 1\n", at + 1)),
        chain(|at| format!("p{at}: p{},1\n", at + 1)),
        format!(
            "BFS\np0\np1\n10000\n{}",
            chain(|at| format!("p{at} p{} 1\n", at + 1))
        ),
        format!(
            "graph: \"\"\"\n{}\"\"\"",
            chain(|at| format!("p{at} go p{}\n", at + 1))
        ),
        format!("{{{}}}", chain(|at| format!("'p{at}': ['p{}'],", at + 1))),
        format!("graph {{{}}}", chain(|at| format!("p{at} -- p{};", at + 1))),
        format!(
            "<graphml>{}</graphml>",
            chain(|at| format!("<edge source='{at}' target='{}'/>", at + 1))
        ),
    ] {
        let error = open(&text, &MapOptions::default()).map(drop).unwrap_err();
        assert!(error.contains("at most 10,000 places"), "{error}");
    }
}
