//! The commands that write files: `generate`, `convert` and `tables`.

use std::path::Path;

use super::arguments::{Generate, LimitFlags};
use super::class;
use super::console::{Console, Ending, Exit, Failure};
use crate::format::{self, Format};
use crate::globe::fast::disk_table::{self, BuildError, State};
use crate::puzzle::generate::{self, Generated, Order, OrderError};
use crate::puzzle::{Puzzle, count_moves, new_monitor};
use crate::slide::generate::Wish;
use crate::system::memory::MIB;

fn save(puzzle: &Puzzle, path: &Path) -> Result<(), format::Error> {
    let text = format::write(puzzle, Format::of(path)?).map_err(|error| error.in_file(path))?;
    format::save(path, text.as_bytes())
}

pub(super) fn generate(flags: Generate, console: &Console) -> Ending {
    if console.must_turn {
        return Err(Failure("--must-turn would change the optimum that was asked for: use it with `solve` or `convert`".to_owned()));
    }
    let (order, last_moves, delivery) = match flags {
        Generate::Slide {
            size: (width, height),
            tokens,
            moves: (moves, last_moves),
            style,
            delivery,
        } => (
            Order::Board {
                width,
                height,
                wish: Wish {
                    style,
                    tokens,
                    moves,
                    unique: delivery.unique,
                },
            },
            last_moves,
            delivery,
        ),
        Generate::Globe {
            moves, delivery, ..
        } => (
            moves.map_or(Order::RandomGlobe, |(moves, _)| Order::Globe {
                moves,
                unique: delivery.unique,
            }),
            moves.and_then(|(_, last)| last),
            delivery,
        ),
    };
    if let Some(ending) = class::set(order, last_moves, &delivery, console) {
        return ending;
    }
    if !Format::of(&delivery.output)?.writer().suits(order.kind()) {
        return Err(Failure(format!(
            "{}: this format cannot hold that kind of puzzle: use .ron",
            delivery.output.display()
        )));
    }
    let seed = delivery.seed.unwrap_or_else(generate::fresh_seed);
    let mut monitor = new_monitor(
        delivery.limits.or_time(Some(generate::DEFAULT_TIME_LIMIT)),
        &console.control,
    );
    let nearer = |moves| {
        let text = format!("The nearest so far takes {}", count_moves(moves as usize));
        console.bar.set_message(text)
    };
    let generated = match order.fill(seed, &mut monitor, nearer) {
        Ok(generated) => generated,
        Err(OrderError::Halted(halt)) => return console.halted(halt),
        Err(error) => return Err(error.into()),
    };
    let Generated { puzzle, short, .. } = &generated;
    if let Some(shortfall) = generated.shortfall(order) {
        let offer = if delivery.nearest {
            ""
        } else {
            ": add --nearest to save it"
        };
        console.remark(format_args!("{shortfall}, from seed {seed}{offer}."));
    }
    if short.is_none() || delivery.nearest {
        save(puzzle, &delivery.output)?;
        console.line(format_args!(
            "Saved {}: {}, seed {seed}",
            delivery.output.display(),
            puzzle.name().to_lowercase()
        ))?;
    }
    Ok(short
        .as_ref()
        .map_or(Exit::Answered, |_| Exit::LimitReached))
}

pub(super) fn convert(input: &Path, output: &Path, console: &Console) -> Ending {
    let puzzle = console.load(input)?;
    save(&puzzle, output)?;
    if let Some(lost) = Format::of(output)?.leaves_out(&puzzle.draft()) {
        console.remark(format_args!(
            "note: {} has no place for {lost}",
            output.display()
        ));
    }
    Ok(Exit::Answered)
}

pub(super) fn tables(build: bool, clear: bool, limits: &LimitFlags, console: &Console) -> Ending {
    let place = disk_table::path().map_or_else(
        || "nowhere: this account has no cache folder".to_owned(),
        |path| path.display().to_string(),
    );
    if clear {
        disk_table::clear().map_err(|error| Failure(format!("cannot delete {place}: {error}")))?;
    }
    if build {
        match disk_table::build(&mut console.monitor(limits.or_time(None))) {
            Err(BuildError::Halted(halt)) => return console.halted(halt),
            built => built?,
        }
    }
    let state = match build {
        true => Ok(State::Present),
        false => disk_table::state(&mut console.monitor(limits.or_time(None))),
    };
    let state = match state {
        Err(halt) => return console.halted(halt),
        Ok(State::Present) => "built",
        Ok(State::Missing) => "not built; `tables --build` makes it",
        Ok(State::Unusable) => {
            "damaged, cut short or of another version, so it is not used; `tables --build` replaces it"
        }
    };
    console.line(format_args!(
        "The large globe table ({} MiB) is {state}.\nIts place is {place}",
        disk_table::bytes().div_ceil(MIB)
    ))?;
    Ok(Exit::Answered)
}
