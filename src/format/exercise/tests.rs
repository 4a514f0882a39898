use super::*;
use crate::format::parse;

const GRID: &str = ".A.#..\n......\n..*...\n......\n#.....\n....B.";

fn error(text: &str) -> String {
    parse(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn every_way_to_write_it_gives_the_board_of_the_grid() {
    for text in [
        "n = 6\nobstacles = [(0, 4), (3, 0)]\ntarget = (2, 2)\ntokens = [(1, 0), (4, 5)]",
        "Homework 3\n\nN: 6\nTarget: 2 2\nTokens: 1,0 4,5 # two\nObstacles:\n0 4\n#1 1\n3 0\nBy Jo",
        "Example 1 (easy, two tokens)\nDue 12/10/2026, 23:59\nWeek 3, 10 points\nn = 6\ntarget = (2, 2)\n\
         tokens = (1, 0), (4, 5)\nObstacles:\n#1 (0, 4)\n#2 (3, 0) #the last",
        "n 6\nobstacles (1,5) (4,1)\ntarget (3,3)\ntokens (2,1) (5,6)",
        "n=6; obstacles=[[0,4],[3,0]]; target=[2,2]; tokens=[[1,0],[4,5]]",
        "{\n\"n\": 6,\n\"obstacles\": [[0, 4], [3, 0]],\n\"target\": [2, 2],\n\"tokens\": \
         [[1, 0], [4, 5]]\n}",
    ] {
        assert_eq!(parse(text.as_bytes()), parse(GRID.as_bytes()), "{text}");
    }
}

#[test]
fn a_mistyped_field_is_refused_wherever_it_stands() {
    let rest = "n = 3\ntarget = (1, 0)\ntokens = [(0, 0)]";
    for line in [
        "obstacle list: [[2, 0]]",
        "blocked: [2, 0]",
        "obstacels: 2 0",
        "Obstacles at 2,0 and 2,2.",
    ] {
        assert!(
            error(&format!("{rest}\n{line}")).contains("line 4"),
            "{line}"
        );
        assert!(
            error(&format!("{line}\n{rest}")).contains("line 1"),
            "{line}"
        );
    }
}

#[test]
fn the_frozen_sample_opens_whole() {
    let frozen = crate::format::parse(include_bytes!("../../../tests/formats/exercise.txt"));
    let grid = crate::format::parse(b".A.#..\n......\n..*...\n......\n#.....\n....B.");
    assert_eq!(frozen.unwrap().body, grid.unwrap().body);
}

#[test]
fn squares_that_could_count_either_way_need_first() {
    let text = "n = 3\nobstacles = []\ntarget = (2, 1)\ntokens = [(1, 1)]\n";
    assert!(error(text).contains("`first = 0` or `first = 1`"));
    let expected = ["...\n.A*\n...", "A*.\n...\n..."].map(|grid| parse(grid.as_bytes()).unwrap());
    assert_eq!(both_readings(text).unwrap(), expected);
    for (first, expected) in expected.into_iter().enumerate() {
        let told = format!("{text}first = {first}");
        assert_eq!(parse(told.as_bytes()).unwrap(), expected);
        assert_eq!(both_readings(&told), None);
    }
}

#[test]
fn a_fault_is_named_with_its_line_and_nothing_is_dropped() {
    let with = |line: &str| error(&format!("n = 4\n{line}\ntarget = 0 1\ntokens = 2 2"));
    for (line, expected) in [
        (
            "obstacles = (4, 1)",
            "line 2: a square has 4 in it, and one on line 3 has 0",
        ),
        (
            "obstacles = (7, 1)",
            "line 2: (7, 1) in `obstacles` is outside",
        ),
        (
            "obstacles = (1, 1), (3)",
            "line 2: `obstacles` has an odd count",
        ),
        ("obstacles = (1, -1)", "line 2: expected a whole number"),
        ("obstacles = (1, 1.5)", "line 2: expected a whole number"),
        ("obstacels = (1, 1)", "line 2: expected n, obstacles"),
        ("walls 1 1", "line 2: expected n, obstacles"),
        (
            "obstacles = (2, 2)",
            "line 4: (2, 2) in `tokens` is an obstacle too",
        ),
        ("tokens = (1, 1)", "line 4: `tokens` is given twice"),
        ("first = 2", "line 2: `first` must be 0 or 1"),
    ] {
        assert!(with(line).starts_with(expected), "{}", with(line));
    }
    assert!(error("n = 5000\ntarget = 0 0\ntokens = 1 1").contains("from 1 to 4096"));
    assert!(error("Target: (0, 0)\nTokens: (1, 1)").contains("`n` must be"));
    assert!(error("n = 4\ntarget = 0 0\ntokens = 1 1\nmust_turn = true").contains("line 4"));
    assert!(error("n = 4\ntarget = 0 0").contains("there is no token"));
}
