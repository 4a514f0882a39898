//! `render`: puzzles as pictures.

use std::path::{Path, PathBuf};

use super::arguments::Render;
use super::console::{Console, Ending, Exit, Failure};
use crate::format::{Error, Source};
use crate::picture::export::{self, PictureFormat};
use crate::print::handout::Handout;
use crate::search::{Control, Halt};
use crate::system::files;
use crate::system::typed_paths::expand_wildcards;

pub(super) fn render(flags: &Render, console: &Console) -> Ending {
    let gather = |path: PathBuf| Source::gather(&[path], &console.control);
    let sources: Vec<_> = expand_wildcards(&flags.files)
        .into_iter()
        .flat_map(gather)
        .collect();
    if sources.is_empty() {
        return Err(Failure::BadInput(
            "there are no puzzle files to draw".to_owned(),
        ));
    }
    let format = PictureFormat::of(&flags.output)?;
    let paths = match sources.len() {
        count @ 2.. if format != PictureFormat::Pdf => (1..=count)
            .map(|number| numbered(&flags.output, number))
            .collect(),
        _ => vec![flags.output.clone()],
    };
    paths
        .iter()
        .try_for_each(|path| flags.overwrite.check(path))?;

    // The time limit is for each puzzle, and what one leaves over goes to the drawing.
    let limits = flags.limits.or_time(None);
    let all = console.control.within(
        limits
            .time
            .and_then(|time| time.checked_mul(sources.len() as u32)),
    );
    let handouts = sources
        .iter()
        .map(|source| handout(source, flags, &all.within(limits.time), console));
    let handouts: Vec<Handout> = handouts.collect::<Result<_, _>>()?;
    let per_file = handouts.len() / paths.len();
    for (path, handouts) in paths.iter().zip(handouts.chunks(per_file)) {
        let handouts = handouts.to_vec();
        let bytes = all.wait_for(move || match format {
            PictureFormat::Pdf => export::pdf(handouts.iter().map(Handout::page)),
            _ => format.encode(handouts[0].page()),
        })?;
        flags.overwrite.save(
            path,
            &bytes.map_err(|error| Error::new(error).in_file(path))?,
        )?;
    }
    Ok(Exit::Answered)
}

fn handout(
    source: &Source,
    flags: &Render,
    control: &Control,
    console: &Console,
) -> Result<Handout, Failure> {
    let puzzle = console.load(source, control)?;
    let mut solution = None;
    if flags.solution {
        let monitor = &mut console.monitor(flags.limits.or_time(None), control);
        match puzzle.shortest(monitor).map_err(Halt::from)? {
            Ok(moves) => solution = Some(moves),
            Err(proof) => console.remark(format_args!(
                "note: {} has no solution to show. {proof}",
                source.label()
            )),
        }
    }
    Ok(Handout {
        draft: puzzle.draft(),
        solution,
        camera: None,
    })
}

fn numbered(path: &Path, number: usize) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().display();
    path.with_file_name(format!("{stem}-{number}.{}", files::extension(path)))
}
