use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::findings::FaultKind;
use super::process::{self, End, Output};
use super::{Findings, Trial};
use crate::format;
use crate::puzzle::{Kind, Move, Puzzle, new_monitor};
use crate::search::{Control, Limits};

const TIME_LIMIT: Duration = Duration::from_secs(1);

/// Tests a program that is given the puzzle and an optimal solution, if there is one. Globes of
/// more than four moves are too slow for the program.
fn tested(
    kind: Kind,
    program: impl Fn(&Puzzle, Option<Vec<Move>>) -> Result<String, End> + Sync,
) -> Findings {
    tested_up_to(4, kind, Duration::from_millis(1), program)
}

/// Like [`tested`], but for globes of up to `deepest` moves, and each run says that it took `time`.
fn tested_up_to(
    deepest: usize,
    kind: Kind,
    time: Duration,
    program: impl Fn(&Puzzle, Option<Vec<Move>>) -> Result<String, End> + Sync,
) -> Findings {
    let runner = |words: &[String], _| {
        let puzzle = format::read(words.last().unwrap()).unwrap();
        let solution = puzzle
            .shortest(&mut new_monitor(Limits::default(), &Control::default()))
            .unwrap()
            .ok();
        let is_too_deep =
            kind == Kind::Globe && solution.as_ref().is_some_and(|moves| moves.len() > deepest);
        let (end, text) = match if is_too_deep {
            Err(End::TimedOut)
        } else {
            program(&puzzle, solution)
        } {
            Ok(text) => (End::Finished, text),
            Err(end) => (end, String::new()),
        };
        Ok(Output { end, text, time })
    };
    let trial = Trial {
        command: vec!["program".to_owned()],
        kind,
        algorithms: vec!["AStar".to_owned()],
        puzzles: None,
        seed: 5,
        time_limit: TIME_LIMIT,
        keep: "".into(),
    };
    trial
        .run_with(&runner, &Control::default(), &|_| ())
        .unwrap()
}

fn faults(findings: &Findings) -> Vec<FaultKind> {
    findings.faults.iter().map(|fault| fault.kind).collect()
}

fn listed(moves: impl IntoIterator<Item = Move>) -> Result<String, End> {
    Ok(format!("Path: {}", moves.into_iter().join(" ")))
}

#[test]
fn a_sound_program_has_no_fault_whatever_its_words() {
    let findings = tested(Kind::Globe, |puzzle, solution| {
        let word = |step| {
            ["k", "m", "p", "q", "v", "z"]
                [puzzle.moves().iter().position(|&own| own == step).unwrap()]
        };
        Ok(format!(
            "Path: {}",
            solution.unwrap().into_iter().map(word).join(" ")
        ))
    });
    assert_eq!(
        (faults(&findings), findings.reach["AStar"]),
        (vec![], Some(4))
    );
    assert_eq!(findings.words["AStar"].values().sorted().join(""), "kmpqvz");
}

#[test]
fn no_deeper_puzzle_is_tried_after_a_long_search() {
    let reach = |expanded: u64| {
        let program = |_: &Puzzle, solution: Option<Vec<Move>>| {
            listed(solution.unwrap()).map(|path| format!("{path}\nExpanded: {expanded}"))
        };
        tested_up_to(6, Kind::Globe, Duration::from_millis(1), program).reach["AStar"]
    };
    assert_eq!([reach(10_000), reach(10_001)], [Some(6), Some(5)]);
}

#[test]
fn a_programs_words_are_found_among_whatever_else_it_prints() {
    for (page, between) in [
        (
            "Expanded 9 states, explored route: PATH, length LENGTH",
            ", ",
        ),
        ("Moves are ka mo pi qu ve zo\nPATH\nLENGTH moves", " -> "),
        ("Trying ka\nTrying mo\nFound:\nPATH\nDone", "\n"),
        ("PATH", "\n#..\n.#.\n"),
        ("{\"last\": [\"PATH\"], \"length\": LENGTH}", "\", \""),
    ] {
        let findings = tested(Kind::Globe, |puzzle, solution| {
            let word = |step| {
                let index = puzzle.moves().iter().position(|own| own == step).unwrap();
                ["ka", "mo", "pi", "qu", "ve", "zo"][index]
            };
            let moves = solution.unwrap();
            let path = moves.iter().map(word).join(between);
            Ok(page
                .replace("PATH", &path)
                .replace("LENGTH", &moves.len().to_string()))
        });
        assert_eq!(
            (faults(&findings), findings.reach["AStar"]),
            (vec![], Some(4)),
            "{page}"
        );
    }
}

#[test]
fn each_fault_of_a_globes_program_is_named_once_on_a_small_puzzle() {
    type Program = fn(&Puzzle, Option<Vec<Move>>) -> Result<String, End>;
    let programs: [(FaultKind, usize, Program); 5] = [
        (FaultKind::Reversed, 2, |_, solution| {
            listed(solution.unwrap().into_iter().rev())
        }),
        (FaultKind::Crash, 3, |_, solution| {
            solution
                .filter(|moves| moves.len() < 3)
                .map_or(Err(End::Crashed("1".to_owned())), listed)
        }),
        (FaultKind::Timeout, 2, |_, solution| {
            solution
                .filter(|moves| moves.len() < 2)
                .map_or(Err(End::TimedOut), listed)
        }),
        (FaultKind::NoPath, 1, |_, _| Ok("Solved!".to_owned())),
        (FaultKind::TooLong, 3, |_, solution| {
            let moves = solution.unwrap();
            listed(if moves.len() < 3 {
                moves
            } else {
                [&[moves[0].reversed(), moves[0]], &moves[..]].concat()
            })
        }),
    ];
    for (kind, depth, program) in programs {
        let findings = tested(Kind::Globe, program);
        assert_eq!(faults(&findings), [kind]);
        assert!(findings.faults[0].paths[1].len() <= depth, "{kind}");
    }
}

#[test]
fn a_boards_program_is_held_to_true_and_false() {
    let answer = |is_solvable: bool| Ok(is_solvable.to_string().to_uppercase());
    assert_eq!(
        faults(&tested(Kind::Slide, |_, solution| answer(
            solution.is_some()
        ))),
        []
    );
    assert_eq!(
        faults(&tested(Kind::Slide, |_, _| answer(true))),
        [FaultKind::WrongAnswer]
    );
}

#[test]
fn the_puzzles_that_are_tried_do_not_depend_on_how_long_the_runs_take() {
    let goes_wrong_at_four = |_: &Puzzle, solution: Option<Vec<Move>>| {
        let mut moves = solution.unwrap();
        if moves.len() >= 4 {
            moves[1] = moves[1].reversed();
        }
        listed(moves)
    };
    let [quiet, busy] = [Duration::from_millis(1), TIME_LIMIT.mul_f64(0.99)]
        .map(|time| tested_up_to(4, Kind::Globe, time, goes_wrong_at_four));
    assert_eq!(faults(&busy), [FaultKind::WrongPath]);
    let runs = |findings: &Findings| {
        findings
            .runs
            .iter()
            .map(|run| (run.depth, run.result.clone()))
            .collect_vec()
    };
    assert_eq!(runs(&quiet), runs(&busy));
}

/// A path with the digits 0 to 5 for its moves. In `each`, `$` is the move and `#` its number.
fn in_digits(puzzle: &Puzzle, moves: &[Move], each: &str, between: &str) -> String {
    let digit = |step| puzzle.moves().iter().position(|own| own == step).unwrap();
    let word = |(number, step): (usize, _)| {
        each.replace('#', &number.to_string())
            .replace('$', &digit(step).to_string())
    };
    (1..).zip(moves).map(word).join(between)
}

#[test]
fn a_digit_that_is_a_move_is_no_length_and_a_length_is_no_move() {
    for (page, each, between) in [
        ("moves -> PATH", "$", " "),
        ("moves -> PATH\nlength -> LENGTH", "$", " -> "),
        ("Expanded: 4\nsteps: [PATH]\nTook 2 s", "$", ", "),
        ("Length LENGTH: PATH (LENGTH moves)", "$", ""),
        ("Found it\nPATH\nLength: LENGTH", "Step #: $", "\n"),
        ("Solution: PATH", "#) $", " "),
        ("PATH", "$", "\n"),
    ] {
        let findings = tested(Kind::Globe, |puzzle, solution| {
            let moves = solution.unwrap();
            let path = in_digits(puzzle, &moves, each, between);
            Ok(page
                .replace("PATH", &path)
                .replace("LENGTH", &moves.len().to_string()))
        });
        assert_eq!(
            (faults(&findings), findings.reach["AStar"]),
            (vec![], Some(4)),
            "{page}"
        );
    }
    let counts_the_start = tested(Kind::Globe, |puzzle, solution| {
        let moves = solution.unwrap();
        let path = in_digits(puzzle, &moves, "$", " ");
        Ok(format!("moves -> {path}\nlength -> {}", moves.len() + 1))
    });
    assert_eq!(faults(&counts_the_start), [FaultKind::WrongLength]);
}

#[test]
fn a_path_that_lacks_one_move_is_a_wrong_path() {
    let without_last = |_: &Puzzle, solution: Option<Vec<Move>>| match solution {
        Some(moves) => listed(moves.into_iter().dropping_back(1)),
        None => Ok("FALSE".to_owned()),
    };
    let without_first =
        |_: &Puzzle, solution: Option<Vec<Move>>| listed(solution.unwrap().into_iter().skip(1));
    for (findings, says) in [
        (tested(Kind::Globe, without_last), "last move is missing"),
        (tested(Kind::Slide, without_last), "last move is missing"),
        (tested(Kind::Globe, without_first), "first move is missing"),
    ] {
        assert_eq!(faults(&findings), [FaultKind::WrongPath]);
        assert!(
            findings.faults[0].says.contains(says),
            "{}",
            findings.faults[0].says
        );
    }
}

#[test]
fn control_codes_do_not_discard_a_programs_output() {
    let printed = b"|\x08/\x08\x07Path: eq+, eq+, \x08\x08\n\x08\x01\x1b[1mDone\x1b[0m";
    assert_eq!(format::text::decode_output(printed), "Path: eq+, eq+\nDone");
}

#[test]
fn a_command_that_windows_does_not_have_is_not_the_students_crash() {
    let error = process::check_installed(Some(9009)).unwrap_err();
    assert!(error.to_string().contains("Microsoft Store"));
    assert!(process::check_installed(Some(1)).is_ok());
}

/// Longer than any of these processes needs, however busy the machine is.
const PATIENCE: Duration = Duration::from_secs(60);

#[cfg(unix)]
#[test]
fn a_flood_is_cut_off_a_sleeper_is_ended_and_python_is_told_to_use_utf8() {
    let run = |script: &str, limit| {
        let words = ["sh", "-c", script].map(String::from);
        process::run(&words, limit, &Control::default()).unwrap()
    };
    assert_eq!(run("yes", PATIENCE).end, End::TooMuchOutput);
    assert_eq!(
        run("sleep 600", Duration::from_millis(50)).end,
        End::TimedOut
    );
    assert_eq!(run("echo $PYTHONUTF8", PATIENCE).text, "1\n");
}

fn comes_true(mut condition: impl FnMut() -> bool) -> bool {
    let began = Instant::now();
    while !condition() {
        if began.elapsed() > PATIENCE {
            return false;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    true
}

/// The test runs itself as a program, which runs it once more as its child. The child locks a file
/// and sleeps, and the system frees that lock only when the child has ended.
#[test]
fn a_programs_children_end_with_it() {
    // To the test harness, the role is one more name of a test to run, and matches none.
    let command = |role: &str, folder: &Path| {
        let program = std::env::current_exe().unwrap().display().to_string();
        let test = "a_programs_children_end_with_it".to_owned();
        [program, test, format!("{role}={}", folder.display())]
    };
    let folder_as = |role: &str| {
        let prefix = format!("{role}=");
        std::env::args().find_map(|word| word.strip_prefix(&prefix).map(PathBuf::from))
    };
    if let Some(folder) = folder_as("child") {
        let file = File::create(folder.join("lock")).unwrap();
        file.lock().unwrap();
        File::create(folder.join("is-locked")).unwrap();
        std::thread::sleep(3 * PATIENCE);
    } else if let Some(folder) = folder_as("program") {
        let [program, words @ ..] = command("child", &folder);
        #[expect(
            clippy::zombie_processes,
            reason = "the child is left behind on purpose"
        )]
        Command::new(program).args(words).spawn().unwrap();
        assert!(comes_true(|| folder.join("is-locked").exists()));
    } else {
        let folder = tempfile::tempdir().unwrap();
        let words = command("program", folder.path());
        let output = process::run(&words, 2 * PATIENCE, &Control::default()).unwrap();
        assert_eq!(output.end, End::Finished);
        assert!(folder.path().join("is-locked").exists());
        let file = File::open(folder.path().join("lock")).unwrap();
        assert!(comes_true(|| file.try_lock().is_ok()), "the child lives on");
    }
}
