//! Tests a board's program, which prints TRUE or FALSE, or a path, on boards that tell the usual misreadings apart.

use std::collections::HashSet;

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::findings::FaultKind;
use super::process::{End, Output};
use super::trial::{Case, Session, TrialError};
use crate::check::answer::Answer;
use crate::format::{self, Naming};
use crate::puzzle::{Move, Puzzle, count_moves};
use crate::slide::{Board, Direction, Square};

/// How the rules are often misread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Misreading {
    NoBackstop,
    PassingWins,
    OnlyTheFirst,
}

const MISREADINGS: [(Misreading, &str); 3] = [
    (Misreading::NoBackstop, "tokens do not stop each other"),
    (
        Misreading::PassingWins,
        "passing over the target wins, without stopping on it",
    ),
    (Misreading::OnlyTheFirst, "only the first token may win"),
];
const SIDES: [usize; 7] = [3, 4, 5, 6, 8, 12, 16];
const DRAWS: usize = 150;

/// Whether a board with two tokens and one target can be solved, by the rules or by a misreading of them.
pub(super) fn is_solvable(puzzle: &Puzzle, misreading: Option<Misreading>) -> Option<bool> {
    let board = <&Board>::try_from(&puzzle.body)
        .ok()
        .filter(|board| board.area() <= 1024)?;
    let (&[first, second], [target]) = (&board.tokens[..], &board.targets[..]) else {
        return None;
    };
    let is = |own| misreading == Some(own);
    let mut waiting: Vec<[Square; 2]> = vec![[first, second]];
    let mut seen = HashSet::from([[first, second]]);
    while let Some(tokens) = waiting.pop() {
        if tokens[0] == target.at || tokens[1] == target.at && !is(Misreading::OnlyTheFirst) {
            return Some(true);
        }
        for (mover, direction) in (0..2).cartesian_product(Direction::ALL) {
            let mut after = tokens;
            while let Some(ahead) = board
                .passage(after[mover], direction)
                .filter(|&ahead| ahead != tokens[1 - mover] || is(Misreading::NoBackstop))
            {
                after[mover] = ahead;
                if ahead == target.at && is(Misreading::PassingWins) {
                    return Some(true);
                }
            }
            waiting.extend(seen.insert(after).then_some(after));
        }
    }
    Some(false)
}

/// Square boards of rising size. Of each size it takes one for each way in which the rules and the misreadings answer.
fn fresh(seed: u64) -> Vec<Puzzle> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut draw = |side: usize| {
        let mut squares = (0..side * side)
            .map(|_| if random.random_bool(0.22) { '#' } else { '.' })
            .collect_vec();
        squares[..3].copy_from_slice(&['A', 'B', '*']);
        squares.shuffle(random);
        format::parse(
            squares
                .chunks(side)
                .map(String::from_iter)
                .join("\n")
                .as_bytes(),
        )
        .ok()
    };
    let answers = |puzzle: &Puzzle| {
        (
            is_solvable(puzzle, None),
            MISREADINGS.map(|(misreading, _)| is_solvable(puzzle, Some(misreading))),
        )
    };
    SIDES
        .into_iter()
        .flat_map(|side| {
            (0..DRAWS.min(9000 / side.pow(2)))
                .filter_map(|_| draw(side))
                .unique_by(answers)
                .collect_vec()
        })
        .collect()
}

/// What the program says: whether there is a solution, and its path if it prints one.
fn reply(case: &Case, output: &Output) -> Option<(bool, Option<Vec<Move>>)> {
    let answer = Answer::read(&output.text, &case.puzzle, Naming::Letters);
    let truth = |word: &str| {
        [("true", true), ("false", false)]
            .into_iter()
            .find(|(known, _)| word.eq_ignore_ascii_case(known))
            .map(|(_, truth)| truth)
    };
    let said = output
        .text
        .rsplit(|letter: char| !letter.is_alphabetic())
        .find_map(truth);
    let path = answer
        .best_moves(&case.puzzle)
        .filter(|moves| !moves.is_empty() && said != Some(false));
    let plain = ["no", "yes"]
        .iter()
        .position(|word| output.text.trim().eq_ignore_ascii_case(word))
        .map(|word| word == 1);
    Some((
        said.or(plain)
            .or(path.is_some().then_some(true))
            .or(answer.claims.unsolvable.then_some(false))?,
        path,
    ))
}

pub(super) fn test(session: &mut Session, given: Option<&[Case]>) -> Result<(), TrialError> {
    let cases = match given {
        Some(cases) => cases.to_vec(),
        None => fresh(session.trial.seed)
            .into_iter()
            .map(|puzzle| Case::of(puzzle, session.control))
            .try_collect()?,
    };
    let mut replies = Vec::new();
    for case in &cases {
        let output = session.run(case, session.trial.time_limit)?;
        let reply = reply(case, &output).filter(|_| output.end == End::Finished);
        let is_wrong = reply
            .as_ref()
            .is_some_and(|(said, _)| *said != case.solution.is_some());
        let path = reply
            .clone()
            .and_then(|(_, path)| path)
            .filter(|_| !is_wrong);
        let is_tiny = <&Board>::try_from(&case.puzzle.body).is_ok_and(|board| board.area() <= 16);
        let fault = match (&reply, &path) {
            (None, _) if output.end == End::Finished => Some((FaultKind::NoPath, "It printed neither TRUE nor FALSE, and no path.".to_owned())),
            (None, _) if output.end == End::TimedOut && case.solution.is_none() && is_tiny => Some((FaultKind::Timeout, "It gave no answer on a tiny board with no solution. It may not remember the positions that it has seen.".to_owned())),
            (None, _) => session.fault_in_ending(case, &output),
            (_, Some(path)) if case.puzzle.is_solved_by(path) => (path.len() > case.depth()).then(|| (FaultKind::TooLong, format!("It gave {} where {} are enough.", count_moves(path.len()), case.depth()))),
            (_, Some(path)) if case.puzzle.is_solved_by(&path.iter().rev().copied().collect_vec()) => Some((FaultKind::Reversed, "It prints its path from last to first.".to_owned())),
            (_, Some(path)) => Some((FaultKind::WrongPath, crate::check::verify::PathCheck::of(&case.puzzle, path.clone()).sentences(&case.puzzle).join(" "))),
            _ => None,
        };
        session.record(
            case,
            &output,
            fault
                .as_ref()
                .map(|(kind, _)| *kind)
                .or(is_wrong.then_some(FaultKind::WrongAnswer)),
        );
        replies.extend(reply.map(|(said, _)| (case, said)));
        if let Some((kind, says)) = fault {
            session.fault(kind, says, case, path.unwrap_or_default());
        }
        if output.end == End::TimedOut {
            break;
        }
    }
    let area = |case: &Case| <&Board>::try_from(&case.puzzle.body).map_or(0, |board| board.area());
    if let Some(&(case, said)) = replies
        .iter()
        .filter(|(case, said)| *said != case.solution.is_some())
        .min_by_key(|(case, _)| (area(case), case.depth()))
    {
        let fits = |(misreading, _): &&(Misreading, &str)| {
            replies
                .iter()
                .all(|(case, said)| is_solvable(&case.puzzle, Some(*misreading)) == Some(*said))
        };
        let cause = match MISREADINGS
            .iter()
            .filter(fits)
            .map(|(_, words)| words)
            .join(", or if ")
        {
            words if words.is_empty() => {
                "None of the usual misreadings of the rules fits all its answers.".to_owned()
            }
            words => format!("All its answers would be right if {words}."),
        };
        let truth = case
            .solution
            .as_ref()
            .map_or("has no solution".to_owned(), |moves| {
                format!("is solved by {}", moves.iter().join(" "))
            });
        // Paths that break the same rule are that same fault.
        session
            .findings
            .faults
            .retain(|fault| !matches!(fault.kind, FaultKind::WrongPath | FaultKind::TooLong));
        session.fault(
            FaultKind::WrongAnswer,
            format!(
                "It says {} on a board that {truth}. {cause}",
                if said { "TRUE" } else { "FALSE" }
            ),
            case,
            Vec::new(),
        );
    }
    Ok(())
}
