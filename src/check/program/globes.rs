//! Tests one algorithm of a globe's program: the solved position, each single turn, and then deeper
//! and deeper puzzles.
//!
//! Which puzzles are tried depends only on the seed, on the answers, and on whether each run ends
//! within its own limit. How long the runs take decides nothing else.

use itertools::Itertools;

use super::cores::Company;
use super::findings::FaultKind;
use super::process::End;
use super::scrambles;
use super::trial::{Attempt, Case, Flaw, Session, TrialError};
use super::wording::{self, Omission, Wording};
use crate::check::answer::Claims;
use crate::check::verify::PathCheck;
use crate::globe::Turn;
use crate::puzzle::{Algorithm, Move, count_moves};
use crate::system::words::{all_of, with_commas};

const PUZZLES_AT_EACH_DEPTH: usize = 5;
const DEEPEST: usize = 16;
/// No deeper puzzle is tried once an answer counts this many expansions. Deeper puzzles would take
/// most of the test's time, and a fault of the search shows in fewer expansions.
const ENOUGH_EXPANSIONS: u64 = 10_000;
/// With a long time limit, the threshold rises to this many expansions for each second of it.
const EXPANSIONS_PER_SECOND: u64 = 1_000;
/// How many positions lie within 0, 1, 2, 3 and 4 turns of any globe.
const POSITIONS_WITHIN: [u64; 5] = [1, 7, 37, 187, 937];

/// `given` are the user's own puzzles, to use in place of the deeper ones.
pub(super) fn test(session: &mut Session, given: Option<&[Case]>) -> Result<(), TrialError> {
    let solved = session.run(scrambles::case(&[]))?;
    let singles = run_single_turns(session, &solved)?;
    if singles
        .iter()
        .any(|single| single.output.end != End::Finished)
    {
        note_failed_singles(session, &solved, &singles);
        return Ok(());
    }
    let Some(wording) = wording::learn(session, &singles)? else {
        return Ok(());
    };
    for attempt in std::iter::once(&solved).chain(&singles) {
        judge_and_record(session, &wording, attempt)?;
    }
    if let Some(cases) = given {
        try_each(session, &wording, cases.to_vec(), u64::MAX)?;
        return Ok(());
    }
    let enough = EXPANSIONS_PER_SECOND
        .saturating_mul(session.trial.time_limit.as_secs())
        .max(ENOUGH_EXPANSIONS);
    for depth in 2..=DEEPEST {
        let seed = session.trial.seed;
        let cases = scrambles::at_depth(depth, PUZZLES_AT_EACH_DEPTH, seed, session.control)?;
        if !try_each(session, &wording, cases, enough)? {
            break;
        }
    }
    Ok(())
}

fn run_single_turns(session: &Session, solved: &Attempt) -> Result<Vec<Attempt>, TrialError> {
    let mut singles = Vec::new();
    for turn in Turn::ALL {
        singles.push(session.run(scrambles::case(&[Move::new(turn)]))?);
        // A program that answers nothing is not waited for six times.
        if singles
            .iter()
            .chain([solved])
            .all(|attempt| attempt.output.end != End::Finished)
        {
            break;
        }
    }
    Ok(singles)
}

/// Tries the cases in order, until an answer counts more than `enough` expansions. Says whether
/// deeper cases could show anything new.
fn try_each(
    session: &mut Session,
    wording: &Wording,
    cases: Vec<Case>,
    enough: u64,
) -> Result<bool, TrialError> {
    for case in cases.into_iter().filter(|case| case.solution.is_some()) {
        let mut attempt = session.run_in(Company::BesideOthers, case)?;
        // Two runs at once may spoil a file that the program keeps, so only a run that is alone
        // shows a fault.
        let (claims, flaw) = judge(session, wording, &attempt);
        // The shallow puzzles are all tried, whatever the program counts.
        let is_enough = claims.expanded.is_some_and(|count| count > enough)
            && attempt.case.depth() >= POSITIONS_WITHIN.len();
        let has_failed = !matches!(attempt.output.end, End::Finished | End::TimedOut);
        if has_failed || flaw.is_some_and(|flaw| !session.has(flaw.kind)) {
            attempt = session.run(attempt.case)?;
        }
        let fault = judge_and_record(session, wording, &attempt)?;
        let is_final = matches!(
            fault,
            Some(FaultKind::TooLong | FaultKind::WrongPath | FaultKind::NoPath)
        );
        if is_final || is_enough || attempt.output.end != End::Finished {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Records the faults in the first runs of a program that failed to finish on some single turn.
fn note_failed_singles(session: &mut Session, solved: &Attempt, singles: &[Attempt]) {
    let failed = singles
        .iter()
        .filter(|single| single.output.end != End::Finished)
        .collect_vec();
    let undone = singles.len() - failed.len();
    let turns = all_of(
        failed
            .iter()
            .flat_map(|single| single.case.solution.iter().flatten()),
    );
    for attempt in std::iter::once(solved).chain(singles) {
        let flaw = session.flaw_in_ending(attempt);
        session.record(
            attempt,
            &attempt.answer().claims,
            flaw.as_ref().map(|flaw| flaw.kind),
        );
        let Some(mut flaw) = flaw else {
            continue;
        };
        if undone > 0 && attempt.case.depth() == 1 {
            flaw.says = format!(
                "{}. It undoes {undone} of the six single turns, but not {turns}: look at that \
                 ring's table.",
                flaw.says.trim_end_matches('.')
            );
        }
        session.fault(flaw, &attempt.case);
    }
}

/// Judges a run and notes it. A new fault is first shrunk to the smallest puzzle that shows it.
fn judge_and_record(
    session: &mut Session,
    wording: &Wording,
    attempt: &Attempt,
) -> Result<Option<FaultKind>, TrialError> {
    let (claims, flaw) = judge(session, wording, attempt);
    let kind = flaw.as_ref().map(|flaw| flaw.kind);
    session.record(attempt, &claims, kind);
    if attempt.output.end == End::Finished {
        check_counters(session, attempt.case.depth(), &claims);
    }
    if let Some(mut flaw) = flaw.filter(|flaw| !session.has(flaw.kind)) {
        let mut case = attempt.case.clone();
        while let Some(smaller) = shrunk(session, wording, &case, flaw.kind)? {
            (case, flaw) = smaller;
        }
        session.fault(flaw, &case);
    }
    Ok(kind)
}

/// The case without its first or its last move, if that shows a fault of the same kind.
fn shrunk(
    session: &Session,
    wording: &Wording,
    case: &Case,
    kind: FaultKind,
) -> Result<Option<(Case, Flaw)>, TrialError> {
    let Some(moves) = case.solution.as_ref().filter(|moves| moves.len() > 2) else {
        return Ok(None);
    };
    for shorter in [&moves[1..], &moves[..moves.len() - 1]] {
        let attempt = session.run(scrambles::case(shorter))?;
        let (_, flaw) = judge(session, wording, &attempt);
        if let Some(flaw) = flaw.filter(|flaw| flaw.kind == kind) {
            return Ok(Some((attempt.case, flaw)));
        }
    }
    Ok(None)
}

/// What a run claims about its search, and the run's flaw if it has one.
fn judge(session: &Session, wording: &Wording, attempt: &Attempt) -> (Claims, Option<Flaw>) {
    let answer = wording.read(attempt);
    if attempt.output.end != End::Finished {
        return (answer.claims, session.flaw_in_ending(attempt));
    }
    let path = answer.last_moves(&attempt.case.puzzle).unwrap_or_default();
    let flaw = flaw_in_path(session, wording, &attempt.case, &path)
        .or_else(|| flaw_in_length(session, answer.claims.length?, path.len()));
    // With no move to print, a counter may look like a word that is a digit.
    let is_misread = attempt.case.depth() == 0 && path.len() == 1;
    (
        answer.claims,
        flaw.filter(|_| !is_misread)
            .map(|flaw| flaw.with_path(path)),
    )
}

fn flaw_in_path(session: &Session, wording: &Wording, case: &Case, path: &[Move]) -> Option<Flaw> {
    let (name, puzzle, depth) = (session.name(), &case.puzzle, case.depth());
    let moves = count_moves(depth);
    let backwards = path.iter().rev().copied().collect_vec();
    let (kind, says) = if puzzle.is_solved_by(path) {
        if path.len() <= depth {
            return None;
        }
        let (length, why) = (path.len(), why_too_long(session, depth));
        let says = format!("{name} gave {length} turns where {depth} are enough, so {why}.");
        (FaultKind::TooLong, says)
    } else if let Some(omission) = wording
        .omission
        .filter(|omission| omission.explains(path, puzzle))
    {
        let which = match omission {
            Omission::FirstMove => "first",
            Omission::LastMove => "last",
        };
        let says = format!(
            "The {which} move is missing from each path of {name}: it printed {} for a puzzle of \
             {moves}. Look at where the loop that collects the path begins and ends.",
            count_moves(path.len())
        );
        (FaultKind::WrongPath, says)
    } else if path.is_empty() {
        let says =
            format!("{name} printed no path on a puzzle of {moves}, though it does on others.");
        (FaultKind::NoPath, says)
    } else if puzzle.is_solved_by(&backwards) {
        let says = format!(
            "{name} prints its path from last to first. Following the parents leads back from the \
             goal, so reverse that list."
        );
        (FaultKind::Reversed, says)
    } else {
        let sentences = PathCheck::of(puzzle, path.to_vec()).sentences(puzzle);
        let advice = sentences.get(1).map_or(
            "Check each ring's table, and that a child does not share its path or its tiles with \
             its parent.",
            String::as_str,
        );
        let printed = path.iter().join(" ");
        let says =
            format!("{name} printed {printed}, which does not solve a puzzle of {moves}. {advice}");
        (FaultKind::WrongPath, says)
    };
    Some(Flaw::new(kind, says))
}

fn flaw_in_length(session: &Session, claim: u64, length: usize) -> Option<Flaw> {
    let hint = if claim == length as u64 + 1 {
        " It may be counting the start."
    } else {
        ""
    };
    let (name, moves) = (session.name(), count_moves(length));
    let says = format!("{name} says that a path of {moves} has length {claim}.{hint}");
    (claim != length as u64).then(|| Flaw::new(FaultKind::WrongLength, says))
}

fn algorithm(session: &Session) -> Option<Algorithm> {
    session.algorithm.as_ref()?.parse().ok()
}

fn why_too_long(session: &Session, depth: usize) -> &'static str {
    match algorithm(session) {
        _ if depth == 0 => "it does not test whether the start is the goal",
        Some(Algorithm::Bfs) => "it does not take the oldest node first",
        Some(Algorithm::Rbfs) => {
            "its heuristic overestimates, or it goes on past the f of the best alternative"
        }
        _ => "its heuristic overestimates, or it tests for the goal too early",
    }
}

/// Remarks on counters that are missing, or that no breadth-first search could have.
fn check_counters(session: &mut Session, depth: usize, claims: &Claims) {
    if depth < 2 {
        return;
    }
    let name = session.name();
    for (claim, counter) in [
        (claims.expanded, "states expanded"),
        (claims.max_queue, "largest queue"),
    ] {
        if claim.is_none() {
            session.remark(format!(
                "No count of its {counter} was found in the output of {name}."
            ));
        }
    }
    if let Some(expanded) = claims.expanded
        && algorithm(session) == Some(Algorithm::Bfs)
        && depth < POSITIONS_WITHIN.len()
    {
        check_breadth_first_count(session, depth, expanded);
    }
}

fn check_breadth_first_count(session: &mut Session, depth: usize, expanded: u64) {
    // A search may test for the goal when it generates a node or when it takes one, and it may meet
    // the goal first or last in its layer.
    let (least, most) = (POSITIONS_WITHIN[depth - 2], POSITIONS_WITHIN[depth]);
    let opening = format!("{} says that it expanded", session.name());
    let is_remarked = session
        .findings
        .remarks
        .iter()
        .any(|remark| remark.starts_with(&opening));
    if is_remarked || (least..=most).contains(&expanded) {
        return;
    }
    let cause = if expanded > most {
        "It may be counting the states that it generates, or expanding some twice"
    } else {
        "It may be counting layers, or not searching breadth first"
    };
    session.remark(format!(
        "{opening} {} states on a puzzle of {depth} moves, where any breadth-first graph search \
         expands from {least} to {most}. {cause}.",
        with_commas(expanded)
    ));
}
