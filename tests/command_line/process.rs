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
        (&["verify", SIX_MOVES, "A sideways"], "a move like"),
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
    let said = |words: &[&str]| {
        String::from_utf8(
            shell
                .command(words)
                .env("PUZZLESCOPE_HOME", shell.path(".home"))
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    };
    assert!(said(&["tables"]).contains("not used"));
    assert!(said(&["tables", "--clear"]).contains("not built") && !table.exists());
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
fn ctrl_c_prints_the_counters_so_far_and_then_kills_the_program() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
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
        (child.wait().unwrap().signal(), &run["status"]),
        (Some(signal_hook::consts::SIGINT), &json!("cancelled"))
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

#[test]
fn no_command_replaces_a_file_without_force() {
    for (command, file) in [
        (format!("convert {SIX_MOVES} mine.ron"), "mine.ron"),
        (format!("render {SIX_MOVES} -o mine.pdf"), "mine.pdf"),
        (
            format!("render {SIX_MOVES} builtin:globe-01-turn -o mine.svg"),
            "mine-2.svg",
        ),
        ("generate globe --moves 2 -o mine.mb".to_owned(), "mine.mb"),
        (format!("compare {SIX_MOVES} --plot mine.pdf"), "mine.pdf"),
        (
            format!("audit {SIX_MOVES} --heuristic relaxed --plot mine.png"),
            "mine.png",
        ),
        (format!("trace {SIX_MOVES} --tree mine.pdf"), "mine.pdf"),
    ] {
        let shell = Shell::with(&[(file, "my thesis")]);
        let refused = shell.line(&command);
        assert!(
            refused.code == 2 && refused.err.contains("--force") && refused.out.is_empty(),
            "{command}"
        );
        assert!(shell.read(file) == "my thesis" && !shell.path("mine-1.svg").exists());
        shell.succeed(&format!("{command} --force"));
        assert_ne!(shell.read(file), "my thesis");
    }
}

#[test]
fn every_picture_has_its_text_in_a_pdf() {
    let shell = Shell::with(&[]);
    for (command, words) in [
        (
            "render builtin:board-02-six-moves --solution -o",
            "Solution:6moves",
        ),
        (
            "compare builtin:board-02-six-moves --plot",
            "Solutionlength",
        ),
        (
            "trace builtin:board-02-six-moves -a rbfs --steps 9 --tree",
            "RBFS",
        ),
    ] {
        shell.succeed(&format!("{command} picture.pdf --force"));
        let pages = shell.pdf_pages("picture.pdf");
        assert!(pages.len() == 1 && pages[0].contains(words), "{pages:?}");
    }
}
