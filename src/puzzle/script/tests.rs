use super::*;
use crate::format::{self, bundled};
use crate::puzzle::{Algorithm, Heuristic, Request};

fn value(body: &str, puzzle: &Puzzle) -> Result<f64, ScriptError> {
    let script = Script::new("test", &format!("fn estimate(state) {{\n{body}\n}}"))?;
    Evaluator::new(&script, puzzle, &mut Monitor::default())
        .unwrap()
        .call(&puzzle.start())
}

fn board() -> Puzzle {
    format::parse(b"A.#.\n..*.\n#..B").unwrap()
}

#[test]
fn a_script_reads_a_board() {
    let cases = [
        ("state.width * 10 + state.height", 43.0),
        ("state.tokens[1].x * 10 + state.tokens[1].y", 32.0),
        ("state.targets[0].x * 10 + state.targets[0].y", 21.0),
        ("state.tokens[0].distance", 2.0),
        (
            "if state.is_obstacle(2, 0) && state.is_obstacle(-1, 0) && !state.is_obstacle(1, 0) { 1 } else { 0 }",
            1.0,
        ),
        ("1 / 4.0", 0.25),
    ];
    for (body, expected) in cases {
        assert_eq!(value(body, &board()), Ok(expected), "{body}");
    }
}

#[test]
fn a_script_reads_a_globe() {
    // The equator of this one has been turned forward once.
    let globe = format::parse(include_bytes!("../../../tests/formats/globe.mb")).unwrap();
    let count = |test: &str| value(&format!("state.tiles.filter(|tile| {test}).len()"), &globe);
    assert_eq!(
        count("tile.distance == 1 && tile.lat == 90 && tile.lon == (tile.target_lon + 30) % 360"),
        Ok(12.0)
    );
    assert_eq!(
        count("tile.distance == 0 && tile.lat == tile.target_lat && tile.lon == tile.target_lon"),
        Ok(18.0)
    );
}

#[test]
fn estimate_sees_the_constants_at_the_top_and_other_functions_are_told_that_they_do_not() {
    let board = board();
    let top = "const HALF = 0.5; let list = [1, 4]; fn other() { HALF }";
    let call = |body: &str| {
        let script =
            Script::new("test", &format!("{top} fn estimate(state) {{ {body} }}")).unwrap();
        Evaluator::new(&script, &board, &mut Monitor::default())
            .unwrap()
            .call(&board.start())
    };
    assert_eq!(call("HALF * list[1]"), Ok(2.0));
    let cause = call("other()").unwrap_err().cause;
    assert!(cause.contains("`HALF` is not declared here"));
}

#[test]
fn a_script_that_misbehaves_gets_a_clear_error() {
    let cases = [
        ("loop {}", "endless loop"),
        ("estimate(state)", "recursion"),
        ("let text = \"x\"; loop { text += text; }", "too large"),
        ("let list = []; list.pad(1_000_000_000, 0); 0", "too large"),
        ("blob(1_000_000_000_000).len()", "too large"),
        (
            "let list = []; list.pad(9000, 0); loop { list.sort(); }",
            "endless loop",
        ),
        ("let f = Fn(\"x\"); f.curry(f); 0", "line 2"),
        ("let f = Fn(\"x\"); curry(f, f); 0", "curry"),
        ("-1", "from 0 up"),
        ("0.0 / 0.0", "finite"),
        ("\"three\"", "not a number"),
        ("let unused = 1;", "gave nothing"),
        ("1 / (state.width - 4)", "line 2"),
        (
            "state.tiles.len()",
            "line 2: a sliding puzzle has no `tiles`: this script is for the other kind",
        ),
        ("state.tokens[0].z", "line 2: a token has no `z`"),
        ("let = 3;", "line 2"),
        ("import \"other\" as other; 0", "line 2"),
    ];
    for (body, cause) in cases {
        let error = value(body, &board()).expect_err(body).to_string();
        assert!(error.contains(cause), "{body}: {error}");
    }
    assert!(
        Script::new("test", "fn guess(state) { 0 }")
            .unwrap_err()
            .to_string()
            .contains("fn estimate(state)")
    );
}

#[test]
fn a_result_is_called_optimal_only_when_the_built_in_solver_confirms_it() {
    let run = |body: &str| {
        let script = Script::new("test", &format!("fn estimate(state) {{ {body} }}")).unwrap();
        let request = Request {
            algorithm: Algorithm::AStar,
            heuristic: Some(Heuristic::Script(script)),
            ..Request::default()
        };
        let board = bundled::named("board-03-twelve-moves").unwrap();
        board.solve(&request).unwrap()
    };
    let sound = run("0");
    assert_eq!((sound.length(), sound.optimal), (Some(12), true));
    let wild = run("100 * (state.tokens[0].x + state.tokens[1].y)");
    let longer = format!(
        "It is {} longer than the optimum of 12.",
        crate::puzzle::count_moves(wild.moves.len() - 12)
    );
    assert_eq!((wild.optimal, wild.reason), (false, Some(longer)));
}
