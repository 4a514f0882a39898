//! Routes on a map, which are easily confused with other lists of places.

use super::grammar::grammar_for;
use super::parts::{self, Label};
use super::*;
use crate::puzzle::Cost;

#[test]
fn a_text_is_split_into_labelled_parts() {
    let text = "Running\nExpansion order:\n\nS A\nB G\nPath: S A B G, cost: 3\nGoal: G\n\
                Trying S G\nNo path found";
    let mut labels = Vec::new();
    parts::split(text, &*grammar_for(&letters()), |part| {
        if !part.statement.words.is_empty() {
            labels.push((part.line_number, part.label));
        }
    });
    let expected = [
        (1, Label::Other),
        (2, Label::Order),
        (4, Label::Order),
        (5, Label::Order),
        (6, Label::Path),
        (6, Label::Counter),
        (7, Label::Endpoint),
        (8, Label::Aside),
        (9, Label::Denial),
    ];
    assert_eq!(labels, expected);
}

#[test]
fn a_route_is_read_in_the_usual_layouts() {
    let texts = [
        "SABG",
        "Path: SABG (cost 3)",
        "s a b g",
        "S, A, B and finally G",
        "S => A => B => G",
        "S -> A -> B (one way) -> G",
        "Jane Doe\n\nS\nA\nB\nG\n\nRegards",
        "A B G",
        "S-A-B-G",
        "G <- B <- A <- S",
        "S -> A\nA -> B\nB -> G",
        "[(S, A), (A, B), (B, G)]",
        "S -> A ->\nB -> G",
        "Path: [S, A,\n  B, G]",
        "S (g=0) -> A (g=1) -> B (g=2) -> G (g=3)",
        "S --1--> A --1--> B --1--> G",
        "Node(S) -> Node(A) -> Node(B) -> Node(G)",
        "Cities in order: S, A, B, G",
        "Start: S\nGoal: G\nPath: S A B G",
        "Start: S\nVia: A, B\nGoal: G",
        "Path from S to G: S A B G",
        "Expansion order: S, A, G, B\nPath: S -> A -> B -> G\nCost: 3",
        "Expanding S\nExpanding A\nExpanding B\nS A B G",
        r#"{"order": ["S", "G"], "path": ["S", "A", "B", "G"], "goal": "G"}"#,
    ];
    assert_verdicts(&letters(), &[Verdict::Optimal], &texts);
    let dearer = [
        "Expansion order: S A B G\nPath: S -> G",
        "S -> G -> S -> A -> B -> G",
    ];
    assert_verdicts(&letters(), &[Verdict::Valid], &dearer);
}

#[test]
fn a_route_borrows_no_place_from_another_line_or_label() {
    let texts = [
        "Path: S -> A -> B\nGoal: G",
        "Path: S -> A -> B\nG",
        "Path: S -> A -> B\ng = 2",
        "Path: S -> A -> B (goal: G)",
        "Path: S -> A -> B, goal G",
        "S A B\nThe goal is G",
        "S\nA\nB\nNearest: G",
        "Start: S\nGoal: G",
        "Start S, goal G",
        "1) A 2) B 3) G 4) S",
        "Path: S -> A -> B; remaining G",
        "Path: S -> A -> B (G not reached)",
        "Path: S -> A -> B. G is unreachable",
        "Path: S A B | G",
        "S\nA\nB\nh(G) = 0",
        "Heuristics: S=3 A=2 B=1 G=0",
        "Start: S\nEnd: G",
        "Searching from S to G\nCost: 9",
        "S -> A\nB -> G",
        "(S, A), (B, G)",
        r#"{"path": ["S", "A", "B"], "next": "G"}"#,
    ];
    assert_verdicts(&letters(), FAILING, &texts);
    let counters = [
        "Path: 0 -> 1 -> 2\nExpanded: 3",
        "Path: 0 -> 1 -> 2\n3",
        "Path: 0 1 2, cost 3",
        "0 1 2 (3 nodes)",
        "Path: [0, 1, 2], 3",
        "Path: 0 -> 1 -> 2 (3)",
        "Path: 0 -> 1 -> 2 at depth 3",
        "Steps: 3",
        "0\n1\n2\nDepth: 3",
        "0\n1\n2\ng = 3",
    ];
    assert_verdicts(&line_map(["0", "1", "2", "3"]), FAILING, &counters);
}

#[test]
fn an_unknown_place_is_never_dropped() {
    let texts = [
        "S -> A -> X -> B -> G",
        "S A X B G",
        "SAXBG",
        "S, A, nowhere, B, G",
        "S -> X -> G",
        "X -> S -> A -> B -> G",
        "S -> A -> B -> G -> X",
        "S\nA\nX\nB\nG",
        "S -> A -> 7 -> B -> G",
    ];
    assert_verdicts(&letters(), FAILING, &texts);
    assert_verdicts(
        &line_map(["0", "1", "2", "3"]),
        FAILING,
        &["0 -> 1 -> 7 -> 2 -> 3"],
    );
}

#[test]
fn an_expansion_order_is_never_the_path() {
    let texts = [
        "Expansion order: S A B G\nNo path found",
        "Expansion order: S A B G",
        "Order: S A B G",
        "Expansion sequence: S A B G",
        "Order of expansion\n------\nS A B G",
        "Visited (4):\nS\nA\nB\nG",
        "Expanded 4 nodes: S A B G",
        "Expanded: S,\nA, B, G",
        "S A B G (expansion order)",
        "S A B G\nNo path found",
        "Expansion order: SABG",
        "Expanded: S\nA\nB\nG",
        "No path found\nS A B G",
    ];
    assert_verdicts(&letters(), FAILING, &texts);
}

#[test]
fn a_stated_cost_is_a_cost_and_not_a_length() {
    let checked = |text| judged(text, &letters(), Naming::Letters);
    let claims = Answer::read("S G\nCost: 9.5", &letters(), Naming::Letters).claims;
    assert_eq!(
        (claims.length, claims.cost),
        (None, "9.5".parse::<Cost>().ok())
    );
    assert!(claims.cost.is_some());
    let says = |text| checked(text).sentences.join(" ");
    assert!(says("Path: S G\nCost: 1").contains("claims a cost of 1, but its moves cost 9"));
    assert!(!says("Path: S G\nCost: 9").contains("claims"));
    assert_eq!(checked("Path: S A B\nCost: 2").verdict, Verdict::Wrong);
}

#[test]
fn a_name_that_no_place_has_is_quoted() {
    for (text, name) in [
        ("Path: S -> Narnia -> G", "`Narnia`"),
        ("S, A, New York, G", "`New York`"),
        ("Path: S -> A -> B -> Gaol", "`Gaol`"),
    ] {
        let checked = judged(text, &letters(), Naming::Letters);
        let expected = format!("{name} on line 1 is no place of this map");
        assert!(checked.sentences[0].contains(&expected), "{checked:?}");
    }
}
