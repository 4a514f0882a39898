//! The orders and paths here were worked by hand.

use itertools::Itertools;

use super::answer::Answer;
use super::exercise::CheckedSearch;
use super::order::{CheckedOrder, OrderVerdict};
use crate::format;
use crate::puzzle::{Algorithm, Puzzle, Request};
use crate::search::conventions::{Conventions, Repeats, Strategy};
use crate::search::{Control, Limits};

/// UCS expands S, M, P, K and finds S P Z, since P has waited longer than K. BFS expands S, M, P.
fn map() -> Puzzle {
    format::parse(b"start: S\ngoal: Z\nS -> M 1\nS -> P 3\nM -> K 2\nK -> Z 2\nP -> Z 2").unwrap()
}

fn judged(text: &str) -> CheckedOrder {
    let answer = Answer::read_with_order(text, &map());
    CheckedOrder::of(
        &answer,
        &map(),
        &Request::of(Algorithm::Ucs),
        &Control::default(),
    )
    .unwrap()
}

#[test]
fn a_right_order_passes_however_it_is_written() {
    for text in [
        "S M P K",
        "S, M, P, K, Z",
        "SMPKZ",
        "s -> m -> p -> k",
        "['S', 'M', 'P', 'K']",
        "S(0) M(1) P(3) K(3) Z(5)",
        "1. S\n2. M\n3. P\n4. K",
        "Expanded: S M P K\nPath: S P Z\nCost: 5",
        "Path: S-P-Z\nOrder of expansion: S, M, P, K",
        "S M P K\nPath: S P Z",
        "Expanding S\nExpanding M\nExpanding P\nExpanding K",
        "Visited: S\nVisited: S, M\nVisited: S, M, P\nVisited: S, M, P, K",
    ] {
        assert_eq!(
            judged(text).verdict,
            OrderVerdict::Right,
            "{text}: {:?}",
            judged(text)
        );
    }
}

#[test]
fn a_wrong_order_is_told_where_it_goes_astray_and_why() {
    for (text, verdict, words) in [
        (
            "S P M K",
            OrderVerdict::Wrong,
            "at step 2, with P. UCS takes M there: its g of 1 was the lowest",
        ),
        (
            "S P M K",
            OrderVerdict::Wrong,
            "Not P: its g is 3, and another node is waiting with 1.",
        ),
        (
            "S K",
            OrderVerdict::Wrong,
            "Not K: it is not in the frontier",
        ),
        (
            "S M S",
            OrderVerdict::Wrong,
            "Not S: it has been expanded already",
        ),
        ("S M", OrderVerdict::Wrong, "stops after 2 steps"),
        (
            "S M P K Z P",
            OrderVerdict::Wrong,
            "has ended by then, at the goal Z",
        ),
        (
            "S M K P",
            OrderVerdict::OtherConvention,
            "--goal-test chosen --repeats reached --ties newest",
        ),
        ("S M K P", OrderVerdict::OtherConvention, "MIT 6.034"),
        (
            "S M P",
            OrderVerdict::OtherConvention,
            "--goal-test generated --repeats reached --ties oldest",
        ),
        ("S M X P K", OrderVerdict::Unreadable, "no place"),
        ("S M P K X", OrderVerdict::Unreadable, "no place"),
        ("Path: S P Z", OrderVerdict::Missing, "No order"),
    ] {
        let checked = judged(text);
        let said = checked.sentences.iter().chain(&checked.flags).join(" ");
        assert!(
            checked.verdict == verdict && said.contains(words),
            "{text}: {checked:?}"
        );
    }
}

#[test]
fn no_path_is_called_wrong_by_a_search_that_does_not_end() {
    let conventions = Conventions {
        repeats: Some(Repeats::None),
        ..Default::default()
    };
    let circle = format::parse(b"start: S\ngoal: G\nS A 1\nA B 1\nB G 1").unwrap();
    let checked = CheckedSearch::all_in(
        "Path: S A B G",
        &circle.with_conventions(conventions),
        &[Strategy::DepthFirst],
        Limits::default().with_expansions(500),
        &Control::default(),
    );
    assert!(checked.unwrap_err().to_string().contains("does not end"));
}

#[test]
fn an_exercise_is_scored_by_each_algorithms_order_and_path() {
    let algorithms = [Strategy::BreadthFirst, Strategy::UniformCost];
    for (text, right) in [
        (
            "BFS order: S M P, path: S P Z\nUCS order: S M P K, path: S P Z",
            [2, 2],
        ),
        (
            "Ada\n\n## Uniform-cost search\nExpanded: S, M, P, K, Z\nPath: S -> P -> \
             Z\n\n**BFS**\nSMP\nSPZ",
            [2, 2],
        ),
        ("(a) BFS: S M P / S P Z\n(b) UCS: S M P K Z | S P Z", [2, 2]),
        (
            "Order for BFS: S M P\nPath for BFS: S P Z\nUCS order S M P K path S P Z",
            [2, 2],
        ),
        (
            "algorithm\torder\tpath\nbfs\tS M P\tS P Z\nucs\tS M P K\tS P Z",
            [2, 2],
        ),
        (
            "| BFS | S, M, P | S, P, Z | 5 |\n| UCS | S, M, P, K, Z | S, P, Z | 5 |",
            [2, 2],
        ),
        ("BFS,S M P,S P Z\nUCS,\"S,M,P,K\",\"S,P,Z\"", [2, 2]),
        ("BFS   S M P     S P Z\nUCS: S M P K Z S P Z", [2, 2]),
        (
            "1)\nB.F.S.\nS M P\nS P Z\ncost 5\n2)\nUCS\nS M\nP K\nS P Z\n\nRed Fox",
            [2, 2],
        ),
        (
            "| Search | Path | Order |\n|-|-|-|\n| BFS | S P Z | S M P |\n| UCS | S P Z | S M P K |",
            [2, 2],
        ),
        (
            "Paths:\nBFS: S P Z\nUCS: S P Z\n\nOrders:\nBFS: S M P\nUCS: S M P K",
            [2, 2],
        ),
        (
            "bfs_order = ['S', 'M', 'P']\nbfs_path = ['S', 'P', 'Z']",
            [2, 0],
        ),
        (
            "BFS order and path: S P Z\nUCS order/path: S M P K / S P Z",
            [1, 2],
        ),
        (
            "Solutions\nBFS: S M P | S P Z\nUCS: S M P K | S P Z",
            [2, 2],
        ),
        (
            "Path and order\nBFS: S M P | S P Z\nUCS: S M P K | S P Z",
            [2, 2],
        ),
        ("BFS order: S M P\npath:\nUCS: S M P K / S P Z", [1, 2]),
        // The second path is as cheap, but is not the one that UCS finds.
        (
            "BFS order: S P M, path: S P Z\nUCS order: S M P K, path: S M K Z",
            [1, 1],
        ),
        ("UCS order: S M K P, path: S M K Z", [0, 0]),
        ("BFS: S M P\nUCS path: S P Z", [1, 1]),
        (
            "BFS\nOrder: S M P\nPath: S P Z\nUCS (by cost, where BFS goes by depth)\n\
             Unlike BFS, it adds the costs up.\nOrder: S M P K\nPath: S P Z",
            [2, 2],
        ),
    ] {
        let checked = CheckedSearch::all_in(
            text,
            &map(),
            &algorithms,
            Limits::default(),
            &Control::default(),
        )
        .unwrap();
        let found: Vec<usize> = checked.iter().map(CheckedSearch::parts_right).collect();
        assert!(
            found == right && !checked.iter().any(CheckedSearch::is_unreadable),
            "{text}: {checked:#?}"
        );
    }
}

#[test]
fn a_part_that_may_be_in_the_text_is_not_scored_as_missing() {
    let algorithms = [Strategy::BreadthFirst, Strategy::UniformCost];
    for second in [
        "UCS order: S M P K, path: same as BFS",
        "USC order: S M P K, path: S P Z",
        "UCS: S M P K Z P Z",
        "UCS: S M P K / S M K Z / S P Z",
    ] {
        let text = format!("BFS order: S M P, path: S P Z\n{second}");
        let (limits, control) = (Limits::default(), Control::default());
        let checked = CheckedSearch::all_in(&text, &map(), &algorithms, limits, &control).unwrap();
        assert!(checked[1].is_unreadable(), "{text}: {checked:#?}");
    }
}
