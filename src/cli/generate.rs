//! `generate`: one puzzle, or a set of them.

use std::path::Path;

use super::arguments::{Delivery, Generate};
use super::console::{Console, Ending, Exit, Failure};
use crate::class::roster::Roster;
use crate::class::set::folder::SetFolder;
use crate::class::set::{Members, SetSpec};
use crate::format::{self, Format};
use crate::picture::fonts::Fonts;
use crate::print::homework;
use crate::puzzle::generate::{self, GenerateError, PuzzleSpec};
use crate::puzzle::{count_moves, new_monitor};
use crate::slide::generate::BoardSpec;

const MAX_SET_SIZE: usize = 10_000;

pub(super) fn generate(flags: Generate, console: &Console) -> Ending {
    let (spec, last_moves, delivery) = match flags {
        Generate::Map { .. } => {
            return Err(Failure::BadInput(
                "maps cannot be generated: draw one in the window, or write it as RON".to_owned(),
            ));
        }
        Generate::Slide {
            size: (width, height),
            tokens,
            moves: (moves, last_moves),
            style,
            delivery,
        } => {
            let must_turn = console.must_turn == Some(true);
            let board_spec = BoardSpec {
                style,
                tokens,
                moves,
                unique: delivery.unique,
                must_turn,
                shared_target: false,
            };
            (
                PuzzleSpec::Board {
                    width,
                    height,
                    board_spec,
                },
                last_moves,
                delivery,
            )
        }
        Generate::Globe {
            moves: Some((moves, last_moves)),
            delivery,
            ..
        } => (
            PuzzleSpec::Globe {
                moves,
                unique: delivery.unique,
            },
            last_moves,
            delivery,
        ),
        Generate::Globe {
            moves: None,
            delivery,
            ..
        } => (PuzzleSpec::RandomGlobe, None, delivery),
    };
    let members = members(spec, last_moves, &delivery)?;
    let format = match members {
        Some(_) => Format::of(Path::new(&format!(
            "puzzle.{}",
            delivery.format.trim_start_matches('.')
        )))?,
        None => Format::of(&delivery.output)?,
    };
    let drops_the_rule = console.must_turn == Some(false) && format.implies_must_turn();
    let spec = format
        .fit(spec)
        .filter(|_| !drops_the_rule)
        .ok_or_else(|| {
            Failure::BadInput(format!(
                "a .{} file cannot hold that kind of puzzle: use .ron",
                format.writer().extension
            ))
        })?;
    let seed = delivery.seed.unwrap_or_else(generate::fresh_seed);
    match members {
        Some(members) => set(
            &SetSpec {
                spec,
                members,
                seed,
            },
            format,
            &delivery,
            console,
        ),
        None => one(spec, seed, format, &delivery, console),
    }
}

/// Whom or what a set is for, if the flags ask for one. `last_moves` is the end of a rising range.
fn members(
    spec: PuzzleSpec,
    last_moves: Option<u32>,
    flags: &Delivery,
) -> Result<Option<Members>, Failure> {
    let span = spec
        .moves()
        .zip(last_moves)
        .map(|(first, last)| (last - first) as usize + 1);
    match (&flags.roster, flags.count.map(usize::from).or(span)) {
        (Some(_), _) if last_moves.is_some() => Err(Failure::BadInput(
            "with --roster every student gets the same optimum: give one number for --moves"
                .to_owned(),
        )),
        (Some(path), _) => Ok(Some(Members::Named(Roster::read(
            path,
            &flags.name_columns,
        )?))),
        (None, Some(count)) if count > MAX_SET_SIZE => Err(Failure::BadInput(format!(
            "a set has at most 10,000 puzzles, not {count}"
        ))),
        (None, count) => Ok(count.map(|count| Members::Numbered { count, last_moves })),
    }
}

fn one(spec: PuzzleSpec, seed: u64, format: Format, flags: &Delivery, console: &Console) -> Ending {
    let path = &flags.output;
    flags.overwrite.check(path)?;
    let limits = flags.limits.or_time(Some(generate::DEFAULT_TIME_LIMIT));
    let nearer = |moves| {
        console.bar.set_message(format!(
            "The nearest so far takes {}",
            count_moves(moves as usize)
        ))
    };
    let generated = match spec.generate(seed, &mut new_monitor(limits, &console.control), nearer) {
        Err(GenerateError::Halted(halt)) => return Err(halt.into()),
        generated => generated?,
    };
    if let Some(shortfall) = generated.shortfall(spec) {
        let offer = if flags.nearest {
            ""
        } else {
            ": add --nearest to save it"
        };
        console.remark(format_args!("{shortfall}, from seed {seed}{offer}."));
    }
    if generated.short.is_none() || flags.nearest {
        let text = format::write(&generated.puzzle, format).map_err(|error| error.in_file(path))?;
        flags.overwrite.save(path, text.as_bytes())?;
        console.line(format_args!(
            "Saved {}: {}, seed {seed}",
            path.display(),
            generated.puzzle.name().to_lowercase()
        ))?;
    }
    Ok(generated
        .short
        .map_or(Exit::Answered, |_| Exit::LimitReached))
}

fn set(spec: &SetSpec, format: Format, flags: &Delivery, console: &Console) -> Ending {
    if let Members::Named(roster) = &spec.members {
        Fonts::check(roster.students.iter().map(|student| student.name.as_str()))?;
    }
    let folder = SetFolder::reserve(&flags.output, flags.overwrite.force)?;
    let progress = |done, all| {
        console
            .bar
            .set_message(format!("{done} of {all} puzzles are made"))
    };
    let limits = flags.limits.or_time(Some(generate::DEFAULT_TIME_LIMIT));
    let mut set = match spec.generate(
        folder.earlier(&spec.members, flags.seed)?,
        limits,
        &console.control,
        progress,
    ) {
        Err(ref error) if let Some(halt) = error.halt() => return Err(halt.clone().into()),
        set => set?,
    };
    let (printed, paper) = (set.clone(), flags.paper);
    let documents = console
        .control
        .wait_for(move || homework::documents(&printed, paper))??;
    folder.write(&mut set, format, documents, &console.control)?;
    set.warnings
        .iter()
        .for_each(|warning| console.remark(format_args!("note: {warning}")));
    console.line(format_args!(
        "Saved {} in {}, from seed {}. Hand out what is in for-students, and keep the rest.",
        set.size_in_words(),
        flags.output.display(),
        set.seed
    ))?;
    Ok(Exit::Answered)
}
