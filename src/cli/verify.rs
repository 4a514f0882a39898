//! `verify`: the verdict on one answer.

use super::arguments::Verify;
use super::console::{Console, Ending, Exit};
use crate::check::answer::{Answer, best_convention};
use crate::check::order::{CheckedOrder, OrderError, OrderVerdict};
use crate::check::reference::ReferenceRun;
use crate::check::verdict::{CheckedAnswer, Verdict};
use crate::check::verify::DEFAULT_TIME_LIMIT;
use crate::format::{self, Source, text};
use crate::puzzle::{Request, RunError};
use crate::study::analysis::Optimum;

pub(super) fn verify(flags: &Verify, console: &Console) -> Ending {
    let limits = flags.limits.or_time(Some(DEFAULT_TIME_LIMIT));
    // The clock starts after standard input is read, which may be typed or come from a slow solver.
    let bytes = match flags.moves.as_str() {
        "-" => console
            .control
            .wait_for(|| text::read_limited(std::io::stdin()))??,
        text => text.as_bytes().to_vec(),
    };
    let control = &console.timed(limits);
    let source = Source::of(&flags.file);
    let puzzle = console.load(&source, control)?;
    let answered = puzzle.clone();
    let has_order = flags.algorithm.is_some();
    let read = move || {
        let text = text::decode(&bytes)?;
        Ok::<_, format::Error>(if has_order {
            Answer::read_with_order(&text, &answered)
        } else {
            Answer::read(&text, &answered, source.naming())
        })
    };
    let answer = control.wait_for(read)??;
    let optimum = if answer.is_readable() {
        Optimum::of(&puzzle, limits, control)?
    } else {
        Optimum::AtLeast {
            moves: 0,
            best: None,
        }
    };
    let reference = |algorithm| ReferenceRun::of(&puzzle, algorithm, limits, control);
    let judgement = CheckedAnswer::of(
        &answer,
        best_convention([(&answer, &puzzle)].into_iter()),
        &puzzle,
        &optimum,
        reference,
    );
    if let Some(algorithm) = flags.algorithm {
        let mut request = Request::new(algorithm, flags.heuristic.clone(), limits);
        request.weight = flags.weight.unwrap_or_default();
        let order = match CheckedOrder::of(&answer, &puzzle, &request, control) {
            Err(OrderError::Run(RunError::Halted(halt))) => return Err(halt.into()),
            order => order?,
        };
        let path = (answer.is_readable() || answer.order.is_empty()).then_some(judgement);
        return with_order(path.unwrap_or_default(), &order, flags.json, console);
    }
    match judgement.verdict {
        _ if flags.json => console.line(serde_json::to_string(&judgement)?)?,
        Verdict::Unreadable => console.error(judgement.sentences.join(" ")),
        _ => console.line(judgement.sentences.join("\n"))?,
    }
    Ok(match judgement.verdict {
        Verdict::Wrong => Exit::FaultFound,
        _ if judgement.is_open => Exit::LimitReached,
        Verdict::Optimal | Verdict::Valid => Exit::Answered,
        Verdict::Unreadable | Verdict::Missing => Exit::BadInput,
    })
}

/// Prints the verdict on an order, and that on the path if the text has one.
fn with_order(
    path: CheckedAnswer,
    order: &CheckedOrder,
    as_json: bool,
    console: &Console,
) -> Ending {
    #[derive(serde::Serialize)]
    struct Line<'a> {
        #[serde(flatten)]
        path: &'a CheckedAnswer,
        order: &'a CheckedOrder,
    }
    if as_json {
        console.line(serde_json::to_string(&Line { path: &path, order })?)?;
    } else {
        let flags = order.flags.iter();
        let flags: Vec<_> = flags
            .map(|flags| format!("The flags for them are {flags}."))
            .collect();
        console.line(
            [&order.sentences[..], &flags, &path.sentences]
                .concat()
                .join("\n"),
        )?;
    }
    Ok(match (order.verdict, path.verdict) {
        (OrderVerdict::Wrong | OrderVerdict::OtherConvention, _) | (_, Verdict::Wrong) => {
            Exit::FaultFound
        }
        (OrderVerdict::Unreadable | OrderVerdict::Missing, _) | (_, Verdict::Unreadable) => {
            Exit::BadInput
        }
        (OrderVerdict::Right, _) => Exit::Answered,
    })
}
