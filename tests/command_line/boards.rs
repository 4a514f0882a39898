//! What only boards have: a solution at a limit, distinct solutions, the extra rules and the generator's styles.

use super::*;

const HARD: &str = "builtin:board-07-four-robots-hard";

fn words(moves: &Value) -> String {
    moves
        .as_array()
        .unwrap()
        .iter()
        .map(|step| format!("{} ", step.as_str().unwrap()))
        .collect()
}

#[test]
fn a_run_at_a_limit_keeps_its_status_and_gives_its_best_solution() {
    let shell = Shell::with(&[]);
    let ran = shell.run(&["solve", HARD, "--json", "--memory-limit", "6"]);
    let run = &ran.json()[0];
    assert_eq!((ran.code, &run["status"]), (3, &json!("memory-limit")));
    assert_eq!(
        [&run["length"], &run["moves"], &run["optimal"]],
        [&json!(null), &json!([]), &json!(false)]
    );
    let checked = shell.run(&["verify", HARD, &words(&run["best_moves"])]);
    assert!(checked.out.starts_with(&format!(
        "It solves the puzzle in {} moves.",
        run["best_length"]
    )));
}

#[test]
fn any_solution_is_called_optimal_only_with_a_proof() {
    let shell = Shell::with(&[]);
    for (file, is_proven) in [
        (HARD, false),
        ("builtin:board-01-first-steps", true),
        ("builtin:globe-02-turns", true),
    ] {
        let ran = shell.run(&["solve", file, "--json", "--any"]);
        let run = &ran.json()[0];
        assert_eq!(
            (ran.code, &run["status"], &run["optimal"]),
            (0, &json!("solved"), &json!(is_proven)),
            "{file}"
        );
        assert_eq!(run["lower_bound"] == run["length"], is_proven);
    }
}

#[test]
fn two_orders_of_independent_moves_are_one_distinct_solution() {
    let both = "Slide(width: 3, height: 2, tokens: [(0, 0), (0, 1)], targets: [(at: (2, 0)), (at: (2, 1))], goal: All)";
    let shell = Shell::with(&[
        ("both.ron", both),
        ("round.txt", "A..\n...\n..*"),
        ("stuck.txt", "A*."),
    ]);
    let ran = shell.run(&[
        "solve",
        "--all",
        "--max",
        "1",
        "--json",
        "both.ron",
        "round.txt",
        "stuck.txt",
    ]);
    let counts = |run: &Value| {
        json!([
            run["solution_count"],
            run["distinct_count"],
            run["solutions"]
        ])
    };
    assert_eq!(
        ran.json().iter().map(counts).collect::<Vec<_>>(),
        [
            json!([2, 1, [["A:right", "B:right"]]]),
            json!([2, 2, [["A:down", "A:right"]]]),
            json!([0, 0, []])
        ]
    );
    assert!(
        shell
            .run(&["solve", "--all", "both.ron"])
            .out
            .contains("Optimal solutions: 2\nDistinct solutions: 1\n")
    );
}

#[test]
fn the_flag_must_turn_holds_for_every_algorithm_the_checker_and_the_audit() {
    let shell = Shell::with(&[("line.txt", "A.*\n...")]);
    assert_eq!(
        shell.run(&["solve", "--json", "line.txt"]).json()[0]["length"],
        1
    );
    for algorithm in ["fast", "bfs", "ucs", "iddfs", "astar", "idastar", "rbfs"] {
        let ran = shell.run(&[algorithm, "line.txt", "--json", "--must-turn"]);
        assert_eq!(ran.json()[0]["length"], 3, "{algorithm}");
    }
    let checked = shell.run(&["verify", "--must-turn", "line.txt", "A:right"]);
    assert!(checked.code == 1 && checked.out.contains("does not count there until"));
    for heuristic in ["relaxed", "blockers"] {
        let audit = &shell
            .run(&[
                "audit",
                "line.txt",
                "--must-turn",
                "--json",
                "--heuristic",
                heuristic,
            ])
            .json()[0];
        assert_eq!(
            [
                &audit["admissible"],
                &audit["consistent"],
                &audit["exhaustive"]
            ],
            [true; 3]
        );
    }
    let converted = shell.run(&["convert", "--must-turn", "line.txt", "line.dump"]);
    assert!(converted.err.contains("no place for the rule"));
    assert!(
        shell
            .run(&["solve", "line.dump"])
            .err
            .contains("--must-turn")
    );
}

/// What a seed generates never changes.
#[test]
fn the_styles_and_unique_boards_keep_their_seeds() {
    let shell = Shell::with(&[]);
    let mut made = String::new();
    for order in [
        "--style walls --size 16x16 --tokens 4 --moves 11",
        "--unique --tokens 3 --moves 9",
    ] {
        let command = format!("generate slide {order} --seed 1 --output made.ron");
        assert_eq!(shell.run(&command.split(' ').collect::<Vec<_>>()).code, 0);
        made += &fs::read_to_string(shell.0.path().join("made.ron")).unwrap();
    }
    assert_eq!(
        made,
        include_str!("../released/generated.txt").replace("\r\n", "\n")
    );
    assert_eq!(
        shell.run(&["solve", "--all", "--json", "made.ron"]).json()[0]["distinct_count"],
        1
    );
}
