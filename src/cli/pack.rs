//! `pack`: puts puzzles into one file, in order.

use std::path::PathBuf;

use itertools::Itertools;

use super::arguments::MakePack;
use super::console::{Console, Ending, Exit, Failure};
use crate::format::{self, Source};
use crate::puzzle::{Draft, Pack};
use crate::system::files;
use crate::system::typed_paths::expand_wildcards;
use crate::system::words::counted;

pub(super) fn pack(flags: &MakePack, console: &Console) -> Ending {
    let output = &flags.output;
    flags.overwrite.check(output)?;
    let mut sources = Source::gather_in_order(&expand_wildcards(&flags.paths), &console.control);
    // A pack that is made again inside its own folder must not include its own earlier version.
    let names_it =
        |path: &PathBuf| files::is_same_file(path, output) || Source::of(path).is_level_of(output);
    let is_named = flags.paths.iter().any(names_it);
    let is_made_again = sources.iter().any(|source| source.is_level_of(output));
    // A sound pack has been replaced by its levels, unless it has none.
    let is_empty_pack = |source: &Source| source.is_pack() && source.load_pack().is_ok();
    sources.retain(|source| (is_named || !source.is_level_of(output)) && !is_empty_pack(source));
    if sources.is_empty() {
        return Err(Failure::BadInput(
            "there is no puzzle file there".to_owned(),
        ));
    }
    Pack::check_count(sources.len()).map_err(Failure::BadInput)?;

    // When puzzles are added to a pack, the pack keeps its title and notes.
    let first = if is_made_again {
        Some(output)
    } else {
        flags.paths.first()
    };
    let first = first.map(|path| Source::of(path));
    let earlier = first.filter(Source::is_pack).map(|pack| pack.load_pack());
    let earlier = earlier.transpose()?.unwrap_or_default();
    let title = flags
        .title
        .clone()
        .or(Some(earlier.title).filter(|title| !title.is_empty()));
    let mut pack = Pack {
        title: title.unwrap_or_else(|| {
            output
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        }),
        notes: earlier.notes,
        levels: Vec::new(),
    };
    let mut levels = Vec::new();
    for source in &sources {
        console.control.check()?;
        let level = source.load_as_level(&console.maps)?.puzzle();
        let level = level
            .map_err(Failure::BadInput)?
            .with_must_turn(console.must_turn);
        levels.push((source.is_level_of(output), level.draft()));
    }
    // A shell's `*` names the earlier pack beside the files that it was made of.
    let kept = levels.iter().filter(|(was_in_it, _)| *was_in_it);
    let kept = kept
        .map(|(_, level)| level)
        .into_group_map_by(|level| &level.name);
    let is_repeat = |level: &Draft| {
        kept.get(&level.name)
            .is_some_and(|own| own.contains(&level))
    };
    let wanted = levels
        .iter()
        .filter(|(was_in_it, level)| *was_in_it || !is_repeat(level));
    pack.levels = wanted.map(|(_, level)| level.clone()).collect();
    let text = format::write_pack(&pack).map_err(|error| error.in_file(output))?;
    flags.overwrite.save(output, text.as_bytes())?;
    let count = counted(pack.levels.len(), "puzzle");
    console.line(format_args!("Saved {}: {count}", output.display()))?;
    Ok(Exit::Answered)
}
