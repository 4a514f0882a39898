use std::time::Duration;

use itertools::Itertools;

use super::findings::FaultKind;
use super::process::{End, Output};
use super::{Findings, Trial};
use crate::format;
use crate::puzzle::{Kind, Move, Puzzle, new_monitor};
use crate::search::{Control, Limits};

/// Tests a program that is given the puzzle and an optimal solution, if there is one. Deep globes are too slow for it.
fn tested(
    kind: Kind,
    program: impl Fn(&Puzzle, Option<Vec<Move>>) -> Result<String, End>,
) -> Findings {
    let runner = |words: &[String], _| {
        let puzzle = format::read(words.last().unwrap()).unwrap();
        let solution = puzzle
            .shortest(&mut new_monitor(Limits::default(), &Control::default()))
            .unwrap()
            .ok();
        let is_too_deep =
            kind == Kind::Globe && solution.as_ref().is_some_and(|moves| moves.len() > 4);
        let (end, text) = match if is_too_deep {
            Err(End::TimedOut)
        } else {
            program(&puzzle, solution)
        } {
            Ok(text) => (End::Finished, text),
            Err(end) => (end, String::new()),
        };
        Ok(Output {
            end,
            text,
            time: Duration::from_millis(1),
        })
    };
    let trial = Trial {
        command: vec!["program".to_owned()],
        kind,
        algorithms: vec!["AStar".to_owned()],
        puzzles: None,
        seed: 5,
        time_limit: Duration::from_secs(1),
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

#[cfg(unix)]
#[test]
fn a_program_is_ended_with_its_children_and_a_flood_is_cut_off() {
    let run = |script: &str, limit| {
        super::process::run(
            &["sh", "-c", script].map(String::from),
            limit,
            &Control::default(),
        )
        .unwrap()
    };
    let long = Duration::from_secs(60);
    assert_eq!(run("yes", long).end, End::TooMuchOutput);
    assert_eq!(
        run("sleep 600", Duration::from_millis(50)).end,
        End::TimedOut
    );
    let child = run("sleep 600 & echo $!", long).text;
    let state = run(&format!("cat /proc/{}/stat", child.trim()), long).text;
    assert!(!state.contains(") S"), "{state}");
}
