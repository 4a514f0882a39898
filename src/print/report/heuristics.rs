//! The report's section on heuristics: what each is, why to trust it, and what an audit found.

use std::time::Duration;

use itertools::Itertools;

use super::numbering::Numbering;
use crate::check::audit::{self, Audit, Fault};
use crate::picture::{Page, chart, descent};
use crate::print::document::Block;
use crate::puzzle::{Heuristic, Puzzle};
use crate::search::{Control, Limits};
use crate::study::descent::Descent;
use crate::study::record::Run;
use crate::system::words::counted;

const AUDIT_TIME: Duration = Duration::from_millis(300);
/// A script has no proof from the program, so its audit gets longer.
const SCRIPT_AUDIT_TIME: Duration = Duration::from_secs(4);
const PICTURE_TIME: Duration = Duration::from_secs(3);
/// So many of the maps whose estimates are too high are named.
const MOST_NAMED: usize = 5;

/// A puzzle, under the name that the report gives it.
type Named<'a> = (&'a str, &'a Puzzle);

fn named(run: &Run) -> Option<Named<'_>> {
    Some((&run.file, &run.subject.as_ref()?.1))
}

/// A subsection for each heuristic of some runs on one kind of puzzle. `is_justified` says whether
/// the author has written on the heuristics.
pub(super) fn blocks(
    runs: &[Run],
    is_justified: bool,
    limits: Limits,
    numbering: &mut Numbering,
    control: &Control,
) -> Vec<Block> {
    let limits = limits.with_expansions(None);
    let mut blocks = Vec::new();
    let heuristics = runs.iter().filter_map(|run| run.heuristic.as_ref());
    for heuristic in heuristics.unique_by(ToString::to_string) {
        let used = runs
            .iter()
            .filter(|run| run.heuristic.as_ref() == Some(heuristic))
            .collect_vec();
        let is_script = matches!(heuristic, Heuristic::Script(_));
        let Some((file, puzzle)) = easiest(&used).and_then(named) else {
            continue;
        };
        blocks.push(Block::Subheading(format!(
            "{heuristic}, for {}s",
            puzzle.kind().info().noun
        )));
        blocks.extend(justification(heuristic, &used, is_justified));

        // The figure comes first, so that the audit's time does not go on building a table.
        let mut figures = Vec::from_iter(descent_figure(runs, heuristic, limits, control));
        let time = if is_script {
            SCRIPT_AUDIT_TIME
        } else {
            AUDIT_TIME
        };
        let audit = audit::audit(puzzle, heuristic, limits.with_time(time), control);
        let finding = match &audit {
            Ok(audit) => finding(audit),
            Err(error) => format!("It could not be made: {error}."),
        };
        blocks.push(Block::Paragraph(format!("Audit, on {file}. {finding}")));

        let plotted = audit.ok().filter(Audit::has_met_distances);
        if let Some(audit) = plotted.filter(|_| is_script || figures.is_empty()) {
            let caption = "The estimates that the audit saw at each true distance. An admissible \
                           heuristic never rises above the line of the perfect one.";
            figures.push((chart::figure(&audit.chart()), caption.to_owned()));
        }
        for figure in figures {
            blocks.push(numbering.figures([figure]));
        }
    }
    blocks
}

/// The run that is quickest to audit, among those whose puzzle takes some moves.
fn easiest<'a>(runs: &[&'a Run]) -> Option<&'a Run> {
    let effort = |run: &&Run| {
        let report = run.report();
        let is_dull = report
            .and_then(|report| report.length())
            .is_none_or(|length| length == 0);
        (
            is_dull,
            report.map(|report| report.progress.counters.expanded),
        )
    };
    runs.iter().copied().min_by_key(effort)
}

fn justification(heuristic: &Heuristic, used: &[&Run], is_justified: bool) -> Vec<Block> {
    let row = heuristic.row();
    match heuristic {
        Heuristic::Script(script) => {
            let words = if is_justified {
                "This script is the author's, and so is its justification above. The program \
                 adds the evidence of an audit, which tests the script against exact distances."
            } else {
                "This script is the author's, who has given no justification of it. The program \
                 can only add the evidence of an audit, which tests it against exact distances."
            };
            let source = Block::Code(script.source().to_owned());
            vec![
                Block::Paragraph(words.to_owned()),
                Block::Barred(vec![source]),
            ]
        }
        Heuristic::Given => given_estimates(used),
        _ => {
            let lead = format!(
                "{}. These steps show that it is admissible: it never overestimates the moves \
                 that remain.",
                row.summary
            );
            std::iter::once(Block::Paragraph(lead))
                .chain(Block::numbered(row.proof))
                .collect()
        }
    }
}

/// No proof covers the estimates that puzzles bring along, so each puzzle's are checked.
fn given_estimates(used: &[&Run]) -> Vec<Block> {
    let puzzles = used
        .iter()
        .filter_map(|run| named(run))
        .unique_by(|(file, _)| *file)
        .collect_vec();
    let fault = |&(file, puzzle): &Named| {
        Some(format!(
            "{file}: {}",
            puzzle.given_estimates()?.overestimate()?
        ))
    };
    let faults = puzzles.iter().filter_map(fault).collect_vec();
    let finding = match faults.len() {
        0 => "None is too high, so they are admissible.".to_owned(),
        count => format!(
            "They are not admissible on {} of {}.",
            count,
            counted(puzzles.len(), "map")
        ),
    };
    let lead = format!(
        "Each map gives its own estimates, and each was held against the true cost. {finding}"
    );
    let faults = faults.into_iter().take(MOST_NAMED).map(Block::bullet);
    std::iter::once(Block::Paragraph(lead))
        .chain(faults)
        .collect()
}

fn finding(audit: &Audit) -> String {
    if audit.is_consistent() && !audit.has_checked_enough() {
        return "It checked too few positions in its time to be evidence either way.".to_owned();
    }
    let faults = audit.faults().map(Fault::in_words);
    std::iter::once(audit.headline())
        .chain(faults)
        .chain([audit.coverage()])
        .join(" ")
}

/// The estimates along the longest optimal solution of the study.
fn descent_figure(
    runs: &[Run],
    heuristic: &Heuristic,
    limits: Limits,
    control: &Control,
) -> Option<(Page, String)> {
    fn solution(run: &Run) -> Option<&[crate::puzzle::Move]> {
        let report = run.report().filter(|report| report.optimal)?;
        Some(&report.moves)
    }
    let run = runs
        .iter()
        .rev()
        .max_by_key(|run| (solution(run).map(<[_]>::len), run.optimum))?;
    let (file, puzzle) = named(run)?;
    let limits = limits.with_time(PICTURE_TIME);
    let descent = Descent::of(puzzle, solution(run), heuristic, limits, control)?;
    let part = if descent.is_whole {
        "an"
    } else {
        "the end of an"
    };
    let finding = if descent.overestimates() {
        "A filled bar that rises above its outline is an overestimate."
    } else {
        "On this way it never rises above what truly remains, and it ends at 0."
    };
    let caption =
        format!("The estimate at each position of {part} optimal solution of {file}. {finding}");
    Some((descent::figure(&descent, puzzle), caption))
}
