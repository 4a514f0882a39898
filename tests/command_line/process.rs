//! What all commands share: usage errors, the cache, pipes and Ctrl-C.

use super::*;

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

#[test]
fn wildcards_are_expanded_where_the_shell_leaves_them() {
    let shell = Shell::with(&[("a.txt", "A.*"), ("b.txt", "A*."), ("c.ron", "")]);
    let files: Vec<_> = shell
        .run(&["solve", "*.txt", "--json"])
        .json()
        .iter()
        .map(|run| run["file"].clone())
        .collect();
    assert_eq!(files, ["a.txt", "b.txt"]);
}

#[test]
fn no_control_character_of_a_name_reaches_the_terminal() {
    let name = "a\u{1b}]0;b\u{7}\u{9b}.txt";
    // Windows allows no such name, so there the file is only missing.
    let shell = Shell::with(&[(if cfg!(windows) { "other" } else { name }, "A.*")]);
    for words in [
        &["solve", name, name][..],
        &["solve", name, "--json"],
        &["compare", name, "--format", "csv"],
        &["solve", name, "--heuristic", name],
        &["convert", name, "\u{1b}[2J/x.ron"],
        &["list", name],
    ] {
        let ran = shell.run(words);
        let printed = ran.out + &ran.err;
        assert!(
            printed.contains("\\u001b") && !printed.contains(['\u{1b}', '\u{7}', '\u{9b}']),
            "{printed:?}"
        );
    }
}
