//! A set on paper and on disk: a sheet for the class, a key for the teacher, and the puzzles' files.

use std::fs;
use std::path::Path;

use emath::{Pos2, Rect, Vec2, pos2, vec2};
use itertools::Itertools;

use super::pdf::{self, Page, UNITS_PER_POINT};
use super::{Colours, Mark, Pen, Route, Scene};
use crate::format::{self, Error, Format};
use crate::puzzle::{Puzzle, count_moves};
use crate::study::answer::Ours;
use crate::study::sets::{Entry, KEY_ALGORITHMS, Set};
use crate::system::files;
use crate::system::words::with_commas;

/// What is printed on. The same content fits both, so either file prints on either paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Paper {
    #[default]
    A4,
    Letter,
}

const CONTENT: Vec2 = vec2(720.0, 1010.0);
const LINE: f32 = 21.0;
const INK: &Colours = &Colours::LIGHT;

/// A page that is filled from the top.
struct Writer {
    size: Vec2,
    marks: Vec<Mark>,
    at: Pos2,
    bottom: f32,
}

impl Writer {
    fn new(paper: Paper) -> Self {
        let size = UNITS_PER_POINT
            * if paper == Paper::A4 {
                vec2(595.28, 841.89)
            } else {
                vec2(612.0, 792.0)
            };
        let at = ((size - CONTENT) / 2.0).to_pos2();
        Self {
            size,
            marks: Vec::new(),
            at,
            bottom: at.y + CONTENT.y,
        }
    }

    fn line(&mut self, text: &str, size: f32) {
        self.marks.push(Mark::caption(
            self.at + vec2(0.0, size / 2.0),
            size,
            text,
            INK.text,
        ));
        self.at.y += size + 6.0;
    }

    /// A title, which is set smaller if it is long.
    fn title(&mut self, text: &str) {
        let width: usize = text
            .chars()
            .map(|letter| if letter.len_utf8() > 2 { 2 } else { 1 })
            .sum();
        self.line(text, (1300.0 / width as f32).clamp(8.0, 26.0));
        self.at.y += 4.0;
    }

    fn picture(&mut self, puzzle: &Puzzle, height: f32) {
        let draft = puzzle.draft();
        let route = Route::standing_at(puzzle.start());
        let room = Rect::from_min_size(self.at, vec2(CONTENT.x, height));
        self.at.y = Scene::new(&draft.sketch, &route, 0.0)
            .draw(room, INK, &mut self.marks)
            .bottom()
            + 18.0;
    }

    fn rule(&mut self, from: f32, to: f32) {
        let ends = [from, to].map(|x| pos2(self.at.x + x, self.at.y));
        self.marks
            .push(Mark::Line(ends.into(), Pen::new(0.8, INK.quiet)));
    }

    fn finish(self) -> Page {
        (self.size, self.marks)
    }
}

/// A paragraph in lines that fit the page at a size of 15.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines
            .last_mut()
            .filter(|line| line.len() + word.len() < 100)
        {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

/// One puzzle's page, with its rules and with room to answer that is the same whatever the optimum.
fn sheet_page(entry: &Entry, is_named: bool, paper: Paper) -> Page {
    let mut page = Writer::new(paper);
    if !is_named {
        page.marks.push(Mark::caption(
            page.at + vec2(380.0, 15.0),
            15.0,
            "Name",
            INK.text,
        ));
        page.marks.push(Mark::Line(
            vec![page.at + vec2(426.0, 24.0), page.at + vec2(CONTENT.x, 24.0)],
            Pen::new(0.8, INK.quiet),
        ));
    }
    page.title(entry.puzzle.name());
    let goal = super::goal(
        &entry.puzzle.draft().sketch,
        Rect::from_min_size(Pos2::ZERO, Vec2::splat(60.0)),
        INK,
    )
    .0;
    for paragraph in [
        entry.puzzle.kind().info().printed_rules,
        &format!("{goal} Find a solution with as few moves as you can."),
    ] {
        wrapped(paragraph)
            .iter()
            .for_each(|line| page.line(line, 15.0));
        page.at.y += 5.0;
    }
    page.picture(&entry.puzzle, page.bottom - page.at.y - 240.0);
    page.line("Your moves, in order", 15.0);
    while page.at.y + 34.0 <= page.bottom {
        page.at.y += 34.0;
        page.rule(0.0, CONTENT.x);
    }
    page.finish()
}

fn key_pages(set: &Set, paper: Paper) -> Vec<Page> {
    let mut pages = Vec::new();
    let mut page = Writer::new(paper);
    page.title("Key");
    let about = format!(
        "Made from seed {}. Each solution is optimal, and there may be others as short. The counters are states expanded / largest queue, with the default heuristic. Honest programs differ in them.",
        set.seed
    );
    wrapped(&about)
        .iter()
        .for_each(|line| page.line(line, 15.0));
    for entry in &set.entries {
        let counters =
            KEY_ALGORITHMS
                .iter()
                .zip(entry.counters)
                .map(|(algorithm, ours)| match ours {
                    Some(ours) => format!(
                        "{} {} / {}",
                        algorithm.title(),
                        with_commas(ours.expanded),
                        with_commas(ours.max_queue)
                    ),
                    None => format!("{} unfinished", algorithm.title()),
                });
        let mut lines = wrapped(&format!(
            "{}: {}",
            count_moves(entry.solution.len()),
            entry.solution.iter().join(", ")
        ));
        lines.push({ counters }.join("     "));
        for (number, line) in lines.iter().enumerate() {
            let needed = if number == 0 {
                46.0 + LINE * lines.len().min(8) as f32
            } else {
                LINE
            };
            if page.at.y + needed > page.bottom {
                pages.push(std::mem::replace(&mut page, Writer::new(paper)).finish());
            }
            if number == 0 {
                page.at.y += 8.0;
                page.rule(0.0, CONTENT.x);
                page.at.y += 10.0;
                page.line(entry.puzzle.name(), 18.0);
            }
            page.line(
                line,
                if number + 1 == lines.len() {
                    13.0
                } else {
                    15.0
                },
            );
        }
    }
    if set
        .entries
        .iter()
        .flat_map(|entry| entry.counters)
        .any(|ours| ours.is_none())
    {
        page.at.y += 10.0;
        page.line(
            &format!(
                "Unfinished: it was stopped at a limit, at most {} expansions.",
                with_commas(Ours::MAX_EXPANSIONS)
            ),
            13.0,
        );
    }
    pages.push(page.finish());
    pages
}

/// Whether a set written there would meet other files.
pub(crate) fn is_occupied(folder: &Path) -> bool {
    fs::read_dir(folder).map_or(folder.exists(), |mut entries| entries.next().is_some())
}

/// Writes a set's files into a folder, in place of any of the same names. All are made before any is moved there.
pub(crate) fn write(set: &Set, folder: &Path, format: Format, paper: Paper) -> Result<(), Error> {
    let extension = format.writer().extension;
    let mut contents = vec![
        (
            "sheet.pdf".to_owned(),
            pdf::document(
                set.entries
                    .iter()
                    .map(|entry| sheet_page(entry, set.is_named, paper)),
            )?,
        ),
        ("key.pdf".to_owned(), pdf::document(key_pages(set, paper))?),
        // The mark makes a spreadsheet read the names as UTF-8.
        (
            "key.csv".to_owned(),
            format!(
                "{}{}",
                if set.key_csv(extension).is_ascii() {
                    ""
                } else {
                    "\u{feff}"
                },
                set.key_csv(extension)
            )
            .into(),
        ),
    ];
    for entry in &set.entries {
        contents.push((
            format!("{}.{extension}", entry.stem),
            format::write(&entry.puzzle, format)?.into(),
        ));
    }
    let failed = |error| Error::io("the set cannot be written", &error).in_file(folder);
    let folder = &std::path::absolute(folder).map_err(failed)?;
    let is_there = folder.is_dir();
    let beside = if is_there {
        folder
    } else {
        folder.parent().unwrap_or(folder)
    };
    fs::create_dir_all(beside).map_err(failed)?;
    let draft = tempfile::Builder::new()
        .prefix(files::DRAFT_PREFIX)
        .tempdir_in(beside)
        .map_err(failed)?;
    let made = draft.path().join("set");
    fs::create_dir(&made).map_err(failed)?;
    for (name, bytes) in &contents {
        if folder.join(name).is_dir() {
            return Err(
                Error::new("a folder of this name is in the way").in_file(&folder.join(name))
            );
        }
        files::write(&made.join(name), bytes).map_err(failed)?;
    }
    match is_there {
        true => contents
            .iter()
            .try_for_each(|(name, _)| fs::rename(made.join(name), folder.join(name))),
        false => fs::rename(&made, folder),
    }
    .map_err(failed)
}
