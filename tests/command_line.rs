//! The console program, run as a user runs it.
#![allow(clippy::unwrap_used)]

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

const SIX_MOVES: &str = "builtin:board-02-six-moves";

/// A folder to work in, which also holds the cache.
struct Shell(TempDir);

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Shell {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files
            .iter()
            .for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    fn command(&self, words: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_puzzlescope-cli"));
        command
            .args(words)
            .current_dir(&self.0)
            .env("PUZZLESCOPE_HOME", self.0.path().join(".home"));
        command
    }

    fn run(&self, words: &[&str]) -> Ran {
        let output = assert_cmd::Command::from_std(self.command(words))
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran {
            code: output.status.code().unwrap(),
            out,
            err,
        }
    }
}

impl Ran {
    fn json(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

fn keys(object: &Value) -> String {
    object
        .as_object()
        .unwrap()
        .keys()
        .cloned()
        .collect::<std::collections::BTreeSet<_>>()
        .into_iter()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn the_courses_form_prints_the_counters_and_the_path() {
    let shell = Shell::with(&[("one.mb", include_str!("formats/globe.mb"))]);
    // One expansion, and the five other turns wait when the sixth is found to win.
    let ran = shell.run(&["BFS", "one.mb"]);
    assert_eq!(
        (ran.code, &*ran.out),
        (
            0,
            "States expanded: 1\nMaximum queue size: 5\nPath length: 1\nPath:\n  1. Decrement equator (eq-)\n"
        )
    );
    for name in ["AStar", "rbfs", "IDASTAR", "bibfs", "greedy", "fast"] {
        assert!(
            shell
                .run(&[name, "one.mb"])
                .out
                .ends_with("Path length: 1\nPath:\n  1. Decrement equator (eq-)\n"),
            "{name}"
        );
    }
}

#[test]
fn a_bad_file_is_reported_and_the_rest_still_run() {
    let shell = Shell::with(&[("bad.txt", "A..\n.*\n"), ("stuck.txt", "A*.")]);
    let ran = shell.run(&["solve", "bad.txt", SIX_MOVES, "stuck.txt", "--json"]);
    let runs = ran.json();
    assert!(
        ran.code == 2 && ran.err.contains("bad.txt: line 2: this row is 2 wide"),
        "{}",
        ran.err
    );
    assert_eq!(
        runs.iter()
            .map(|run| json!([run["status"], run["length"], run["optimal"]]))
            .collect::<Value>(),
        json!([
            ["error", null, false],
            ["solved", 6, true],
            ["unsolvable", null, false]
        ])
    );
    assert_eq!(
        keys(&runs[1]),
        "algorithm expanded file generated heuristic kind length lower_bound max_queue moves optimal peak_bytes reason seconds setup_seconds status weight"
    );
}

#[test]
fn a_limit_exits_3_with_the_counters() {
    let ran = Shell::with(&[]).run(&[
        "solve",
        "builtin:globe-random",
        "-a",
        "bfs",
        "--memory-limit",
        "2",
        "--json",
    ]);
    let run = &ran.json()[0];
    assert_eq!((ran.code, &run["status"]), (3, &json!("memory-limit")));
    assert!(run["expanded"].as_u64() > Some(1000) && run["lower_bound"].as_u64() > Some(5));
}

#[test]
fn an_expansion_limit_ends_every_algorithm_at_that_count() {
    for algorithm in [
        "bfs", "dfs", "iddfs", "ucs", "astar", "wastar", "rbfs", "idastar",
    ] {
        let ran = Shell::with(&[]).run(&[
            "solve",
            SIX_MOVES,
            "-a",
            algorithm,
            "--expansion-limit",
            "4",
            "--json",
        ]);
        let run = &ran.json()[0];
        let seen = json!([ran.code, run["status"], run["expanded"], run["length"]]);
        assert_eq!(seen, json!([3, "expansion-limit", 4, null]), "{algorithm}");
    }
}

#[test]
fn weighted_a_star_says_how_far_from_optimal_it_may_be() {
    let solve = |weight| {
        Shell::with(&[]).run(&[
            "solve",
            "builtin:lesson-3-more-haste",
            "-a",
            "wastar",
            "--heuristic",
            "blockers",
            "--weight",
            weight,
            "--json",
        ])
    };
    let run = &solve("2").json()[0];
    assert_eq!(
        json!([run["length"], run["optimal"], run["weight"]]),
        json!([8, false, 2.0])
    );
    assert!(run["reason"].as_str().unwrap().contains("at most 2 times"));
    assert_eq!(solve("1").json()[0]["optimal"], true);
    assert_eq!(["0.5", "nan"].map(|weight| solve(weight).code), [2, 2]);
}

#[test]
fn a_trace_has_an_expand_event_for_each_expansion_and_saves_its_tree() {
    let shell = Shell::with(&[]);
    let puzzle = "builtin:lesson-2-second-thoughts";
    for algorithm in [
        "bfs", "dfs", "iddfs", "ucs", "astar", "wastar", "greedy", "rbfs", "idastar",
    ] {
        let steps = shell
            .run(&["trace", puzzle, "--algorithm", algorithm])
            .json();
        let run = &shell
            .run(&["solve", puzzle, "-a", algorithm, "--json"])
            .json()[0];
        let expansions = steps.iter().filter(|step| step["event"] == "expand");
        assert_eq!(run["expanded"], expansions.count(), "{algorithm}");
        let last = steps.last().unwrap();
        assert_eq!(keys(last), "event f from_goal g h limit path says");
        assert_eq!(
            (&last["event"], &last["path"]),
            (&json!("goal"), &run["moves"])
        );
    }
    for (name, start) in [("tree.png", &b"\x89PNG"[..]), ("tree.svg", b"<svg")] {
        let ran = shell.run(&[
            "trace", puzzle, "-a", "rbfs", "--steps", "7", "--tree", name,
        ]);
        assert_eq!((ran.code, ran.json().len()), (0, 7));
        assert!(
            fs::read(shell.0.path().join(name))
                .unwrap()
                .starts_with(start)
        );
    }
}

#[test]
fn compare_filters_by_name_tells_of_each_run_and_sums_the_kinds_apart() {
    let shell = Shell::with(&[
        ("Puzzle2-0.mb", include_str!("formats/globe.mb")),
        ("Puzzle2-1.txt", "A.*"),
        ("Puzzle3-0.txt", "A.*"),
    ]);
    let ran = shell.run(&[
        "compare",
        ".",
        "--algorithms",
        "bfs",
        "--only",
        "puzzle2-*",
        "--format",
        "summary-csv",
        "--plot",
        "plot.png",
    ]);
    let rows: Vec<_> = ran
        .out
        .lines()
        .map(|line| line.split(",1,1,").next().unwrap())
        .skip(1)
        .collect();
    assert_eq!(rows, ["globes,bfs,", "boards,bfs,"]);
    assert!(
        ran.err.contains("Puzzle2-1.txt") && !ran.err.contains("Puzzle3"),
        "{}",
        ran.err
    );
    assert!(
        fs::read(shell.0.path().join("plot.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}

#[test]
fn bad_usage_exits_2_and_says_what_is_allowed() {
    let shell = Shell::with(&[]);
    for (words, advice) in [
        (&["solve", SIX_MOVES, "-a", "dijkstra"][..], "use fast, bfs"),
        (&["beam", SIX_MOVES], "the algorithms are fast, bfs"),
        (&["solve", SIX_MOVES, "--threads", "0"], "from 1 up"),
        (&["compare", SIX_MOVES, "--plot", "plot.gif"], "end in .svg"),
        (&["generate", "globe", "--output", "out.mb"], "--random"),
        (
            &[
                "generate", "globe", "--random", "--moves", "3", "--output", "out.mb",
            ],
            "cannot be used with",
        ),
        (&["bibfs", SIX_MOVES], "does not work on a sliding puzzle"),
        (
            &["astar", SIX_MOVES, "--heuristic", "tiles"],
            "does not work on a sliding puzzle",
        ),
        (&["solve", SIX_MOVES, "--time-limit", "0"], "above 0"),
        (&["convert", SIX_MOVES, "out.mb"], "use .ron"),
        (&["verify", SIX_MOVES, "A sideways"], "expected a move like"),
    ] {
        let ran = shell.run(words);
        assert!(
            ran.code == 2 && ran.err.contains(advice),
            "{words:?}: {}",
            ran.err
        );
    }
}

#[test]
fn solvable_answers_in_a_word() {
    let shell = Shell::with(&[]);
    assert_eq!(shell.run(&["solvable", SIX_MOVES]).out, "TRUE\n");
    assert_eq!(
        shell.run(&["solvable", "builtin:board-10-open-floor"]).out,
        "FALSE\n"
    );
    assert_eq!(
        shell.run(&["solvable", "builtin:globe-swapped-poles"]).out,
        "FALSE\n"
    );
    let ran = shell.run(&[
        "solvable",
        "builtin:board-09-wide-field",
        "--memory-limit",
        "1",
    ]);
    assert_eq!((ran.code, &*ran.out), (3, "UNKNOWN\n"));
}

#[test]
fn compare_goes_through_a_folder_in_natural_order() {
    let shell = Shell::with(&[
        ("p10.txt", "A..\n..*"),
        ("p2.txt", "A.*"),
        ("p3.ron", "Slide("),
        ("notes.md", "Hello"),
    ]);
    let ran = shell.run(&[
        "compare",
        ".",
        "--algorithms",
        "bfs,astar",
        "--heuristics",
        "zero,relaxed",
        "--format",
        "json",
    ]);
    let study = &ran.json()[0];
    let files: Vec<_> = study["runs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|run| &run["file"].as_str().unwrap()[2..])
        .collect();
    assert_eq!(
        files,
        [
            "p2.txt", "p2.txt", "p2.txt", "p3.ron", "p10.txt", "p10.txt", "p10.txt"
        ]
    );
    assert_eq!(
        keys(&study["summary"][0]),
        "algorithm answered expanded hardest heuristic kind max_queue runs unanswered"
    );
    assert_eq!(
        study["summary"][0]["expanded"],
        json!({"min": 1, "mean": 1.5, "max": 2})
    );
    assert_eq!(
        shell
            .run(&[
                "compare",
                "builtin:globe-random",
                "--algorithms",
                "bfs",
                "--memory-limit",
                "1"
            ])
            .code,
        0
    );
}

#[test]
fn verify_and_audit_exit_1_on_a_fault() {
    let shell = Shell::with(&[
        (
            "wrong.rhai",
            include_str!("../assets/scripts/squares-to-go.rhai"),
        ),
        ("line.txt", "A..*\n...."),
    ]);
    assert_eq!(
        shell
            .run(&["verify", "line.txt", "A down, A right, A up"])
            .code,
        0
    );
    assert_eq!(shell.run(&["verify", "line.txt", "A down"]).code, 1);
    let ran = shell.run(&["audit", "line.txt", "--heuristic", "wrong.rhai", "--json"]);
    let audit = &ran.json()[0];
    assert_eq!(
        json!([
            ran.code,
            audit["admissible"],
            audit["consistent"],
            audit["exhaustive"],
            audit["states_checked"]
        ]),
        json!([1, false, false, true, 4])
    );
    assert_eq!(
        json!([
            audit["counterexample"]["estimate"],
            audit["counterexample"]["moves"]
        ]),
        json!([3.0, ["A:right"]])
    );
    assert_eq!(
        shell
            .run(&["audit", "line.txt", "--heuristic", "relaxed"])
            .code,
        0
    );
}

#[test]
fn a_generated_globe_converts_and_keeps_its_optimum() {
    let shell = Shell::with(&[]);
    assert_eq!(
        shell
            .run(&[
                "generate", "globe", "--moves", "9", "--seed", "3", "--output", "a.ron"
            ])
            .code,
        0
    );
    assert_eq!(shell.run(&["convert", "a.ron", "a.mb"]).code, 0);
    assert_eq!(
        shell.run(&["solve", "a.mb", "--json"]).json()[0]["length"],
        9
    );
}

#[test]
fn a_damaged_table_is_reported_and_can_be_cleared() {
    let shell = Shell::with(&[]);
    let table = shell.0.path().join(".home/cache/globe-seven-pairs.table");
    fs::create_dir_all(table.parent().unwrap()).unwrap();
    fs::write(&table, "Puzzlescope table 1").unwrap();
    assert!(shell.run(&["tables"]).out.contains("not used"));
    assert!(shell.run(&["tables", "--clear"]).out.contains("not built") && !table.exists());
}

#[test]
fn a_closed_pipe_is_quiet_and_leaves_the_exit_code_alone() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let shell = Shell::with(&[]);
    let output = shell
        .command(&["verify", SIX_MOVES, "A down"])
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(1), &b""[..])
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_counters_so_far() {
    use std::io::{BufRead, BufReader};
    let shell = Shell::with(&[]);
    let mut command = shell.command(&[
        "solve",
        "builtin:globe-01-turn",
        "builtin:globe-random",
        "-a",
        "idastar",
        "--heuristic",
        "zero",
        "--json",
    ]);
    let mut child = command
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    // Once the first answer is out, the handler is in place and the endless search is next.
    lines.next().unwrap().unwrap();
    std::thread::sleep(std::time::Duration::from_millis(300));
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    let run: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
    assert_eq!(
        (child.wait().unwrap().code(), &run["status"]),
        (Some(130), &json!("cancelled"))
    );
    assert!(run["expanded"].is_u64());
}
