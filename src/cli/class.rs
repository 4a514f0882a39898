//! The commands for teaching a class: `verify`, `mark`, `render`, and `generate` for a set.

use std::path::Path;
use std::time::{Duration, Instant};

use super::arguments::{Delivery, Mark, Render, Verify};
use super::console::{Console, Ending, Exit, Failure};
use crate::format::{self, Format, Source};
use crate::picture::export::{Drawing, Image};
use crate::picture::handout::Handout;
use crate::picture::{homework, pdf};
use crate::puzzle::Puzzle;
use crate::puzzle::generate::{self, Order};
use crate::search::Halt;
use crate::study::analysis::Optimum;
use crate::study::answer::{Answer, Grade, Judgement, Ours, best_convention};
use crate::study::mark::{self, MarkError};
use crate::study::sets::{Members, SetOrder, roster};
use crate::study::verify::DEFAULT_TIME_LIMIT;
use crate::system::files;
use crate::system::phrases::Naming;
use crate::system::typed_paths::expand_wildcards;
use crate::system::words::one_line;

/// Without `--seed`, so many are tried for one that gives no two students the same puzzle.
const SEEDS_TO_TRY: usize = 6;

pub(super) fn verify(flags: &Verify, console: &Console) -> Ending {
    let puzzle = console.load(&flags.file)?;
    let text = match flags.moves.as_str() {
        "-" => console.read()?,
        text => format::text::decode(&format::text::without_colours(text.as_bytes()))?,
    };
    let started = Instant::now();
    let limits = flags.limits.or_time(Some(DEFAULT_TIME_LIMIT));
    let naming = Source::of(&flags.file).naming();
    let Some(answer) = read_within(limits.time, text, puzzle.clone(), naming) else {
        return console.halted(Halt::TimeLimit);
    };
    let left = || {
        limits.with_time(
            limits
                .time
                .map(|time| time.saturating_sub(started.elapsed())),
        )
    };
    let optimum = match answer
        .is_readable()
        .then(|| Optimum::of(&puzzle, left(), &console.control))
    {
        Some(Ok(optimum)) => optimum,
        Some(Err(halt)) => return console.halted(halt),
        None => Optimum::AtLeast {
            moves: 0,
            best: None,
        },
    };
    let ours = |algorithm| Ours::of(&puzzle, algorithm, left(), &console.control);
    let judgement = Judgement::of(
        &answer,
        best_convention([(&answer, &puzzle)].into_iter()),
        &puzzle,
        &optimum,
        ours,
    );
    match judgement.verdict {
        _ if flags.json => console.line(serde_json::to_string(&judgement)?)?,
        Grade::Unreadable => console.error(judgement.sentences.join(" ")),
        _ => console.line(judgement.sentences.join("\n"))?,
    }
    Ok(match judgement.verdict {
        Grade::Wrong => Exit::FaultFound,
        _ if judgement.is_open => Exit::LimitReached,
        Grade::Optimal | Grade::Valid => Exit::Answered,
        Grade::Unreadable | Grade::Missing => Exit::BadInput,
    })
}

/// Reads an answer, unless it is so long that this takes more than `time`. The reading then ends with the program.
fn read_within(
    time: Option<Duration>,
    text: String,
    puzzle: Puzzle,
    naming: Naming,
) -> Option<Answer> {
    const READ_AT_ONCE: usize = 64 << 10;
    let Some(time) = time.filter(|_| text.len() > READ_AT_ONCE) else {
        return Some(Answer::read(&text, &puzzle, naming));
    };
    let (sender, read) = crossbeam_channel::bounded(1);
    std::thread::spawn(move || sender.send(Answer::read(&text, &puzzle, naming)).is_ok());
    read.recv_timeout(time).ok()
}

pub(super) fn mark(flags: &Mark, console: &Console) -> Ending {
    let limits = flags.limits.or_time(Some(DEFAULT_TIME_LIMIT));
    let progress = |text: String| console.bar.set_message(one_line(&text));
    let marks = match mark::mark(
        &flags.puzzles,
        &flags.answers,
        console.must_turn,
        limits,
        &console.control,
        progress,
    ) {
        Err(MarkError::Halted(halt)) => return console.halted(halt),
        marks => marks?,
    };
    // Neither result may be lost because the other could not be written.
    let noted = flags
        .feedback
        .as_ref()
        .map_or(Ok(()), |folder| marks.write_notes(folder));
    console.print(&marks.render(flags.format))?;
    noted?;
    let is_open = marks
        .rows
        .iter()
        .flat_map(|row| &row.marks)
        .any(|(_, judgement)| judgement.is_open);
    if is_open {
        console.remark("note: some optimum was not found within the limits, so a valid answer may yet be optimal");
    }
    Ok(if is_open {
        Exit::LimitReached
    } else {
        Exit::Answered
    })
}

pub(super) fn render(flags: &Render, console: &Console) -> Ending {
    let mut handouts = Vec::new();
    for path in &expand_wildcards(&flags.files) {
        for source in Source::gather(std::slice::from_ref(path), &console.control) {
            let puzzle = source.load()?.turning_if(console.must_turn);
            let solved = flags
                .solution
                .then(|| puzzle.shortest(&mut console.monitor(flags.limits.or_time(None))));
            let solution = match solved.transpose() {
                Ok(Some(Err(proof))) => {
                    console.remark(format_args!(
                        "note: {} has no solution to show. {proof}",
                        source.label()
                    ));
                    None
                }
                Ok(solution) => solution.and_then(Result::ok),
                Err(stopped) => return console.halted(stopped.halt),
            };
            handouts.push(Handout {
                draft: puzzle.draft(),
                solution,
                camera: None,
            });
        }
    }
    let output = &flags.output;
    match handouts.len() {
        0 => return Err(Failure("there are no puzzle files to draw".to_owned())),
        _ if Image::of(output) == Some(Image::Pdf) => {
            format::save(output, &pdf::document(handouts.iter().map(Handout::sheet))?)?
        }
        count => {
            for (number, handout) in (1..).zip(handouts) {
                let stem = output.file_stem().unwrap_or_default().to_string_lossy();
                let numbered =
                    output.with_file_name(format!("{stem}-{number}.{}", files::extension(output)));
                Drawing::Puzzle(Box::new(handout)).save(if count == 1 {
                    output
                } else {
                    &numbered
                })?;
            }
        }
    }
    Ok(Exit::Answered)
}

/// Makes a set, if the flags ask for one. `last_moves` is the end of a rising range.
pub(super) fn set(
    order: Order,
    last_moves: Option<u32>,
    flags: &Delivery,
    console: &Console,
) -> Option<Ending> {
    let span = order
        .moves()
        .zip(last_moves)
        .map(|(first, last)| (last - first) as usize + 1);
    let members = match (&flags.roster, flags.count.map(usize::from).or(span)) {
        (Some(_), _) if last_moves.is_some() => Err(Failure(
            "with --roster every student gets the same optimum: give one number for --moves"
                .to_owned(),
        )),
        (Some(path), _) => roster::read(path)
            .map(Members::Named)
            .map_err(Failure::from),
        (None, Some(..=10_000)) => Ok(Members::Numbered {
            count: flags.count.map(usize::from).or(span)?,
            last_moves,
        }),
        (None, count) => Err(Failure(format!(
            "a set has at most 10,000 puzzles, not {}",
            count?
        ))),
    };
    Some(members.and_then(|members| write_set(order, members, flags, console)))
}

fn write_set(order: Order, members: Members, flags: &Delivery, console: &Console) -> Ending {
    let folder = &flags.output;
    let format = Format::of(Path::new(&format!(
        "puzzle.{}",
        flags.format.trim_start_matches('.')
    )))?;
    if !format.writer().suits(order.kind()) {
        return Err(Failure(format!(
            "--format {} cannot hold that kind of puzzle",
            flags.format
        )));
    }
    if homework::is_occupied(folder) && !(flags.force && folder.is_dir()) {
        return Err(Failure(format!(
            "{} is there already: name a new or empty folder, or add --force to replace the set's files in it",
            folder.display()
        )));
    }
    let mut order = SetOrder {
        order,
        members,
        seed: flags.seed.unwrap_or_else(generate::fresh_seed),
    };
    let progress = |done, all| {
        console
            .bar
            .set_message(format!("{done} of {all} puzzles are made"))
    };
    let limits = flags.limits.or_time(Some(generate::DEFAULT_TIME_LIMIT));
    let mut set = order.fill(limits, &console.control, progress);
    for _ in 1..SEEDS_TO_TRY {
        if flags.seed.is_none() && set.as_ref().is_ok_and(|set| set.has_twins) {
            order.seed = generate::fresh_seed();
            set = order.fill(limits, &console.control, progress);
        }
    }
    let mut set = match set {
        Err(ref error) if let Some(halt) = error.halt() => return console.halted(halt.clone()),
        set => set?,
    };
    homework::write(&mut set, folder, format, flags.paper)?;
    set.warnings
        .iter()
        .for_each(|warning| console.remark(format_args!("note: {warning}")));
    console.line(format_args!(
        "Saved {} in {}, from seed {}. Hand out sheet.pdf and the puzzles, and keep key.pdf and key.csv.",
        set.size_in_words(), folder.display(), set.seed
    ))?;
    Ok(Exit::Answered)
}
