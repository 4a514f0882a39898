//! A set on paper: a sheet for the class, and a key for the teacher.

use emath::{Pos2, Rect, TSTransform, Vec2, pos2, vec2};
use itertools::Itertools;

use crate::check::answer::ReferenceRun;
use crate::class::set::{KEY_ALGORITHMS, Set};
use crate::picture::export::{self, ExportError, UNITS_PER_POINT};
use crate::picture::fonts::text_width;
use crate::picture::{Colours, Mark, Page, Pen, Route, Scene, goal};
use crate::puzzle::{Puzzle, count_moves};
use crate::system::folders::NamedFile;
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
        self.line(text, (CONTENT.x / text_width(text, 1.0)).clamp(8.0, 26.0));
        self.at.y += 4.0;
    }

    fn picture(&mut self, puzzle: &Puzzle, height: f32) {
        let draft = puzzle.draft();
        let route = Route::standing_at(puzzle.start());
        let room = Rect::from_min_size(self.at, vec2(CONTENT.x, height));
        let mut marks = Vec::new();
        let taken = Scene::new(&draft.sketch, &route, 0.0).draw(room, INK, &mut marks);
        // A board of hundreds of squares takes more than it is given.
        let scale = match taken.height() > 1.02 * height || taken.width() > 1.02 * CONTENT.x {
            true => (room.size() / taken.size()).min_elem(),
            false => 1.0,
        };
        let fit = TSTransform::new(room.min.to_vec2() * (1.0 - scale), scale);
        // On paper, the shading of a sphere would only grey its labels.
        marks.retain(|mark| !matches!(mark, Mark::Shading(..)));
        self.marks
            .extend(marks.into_iter().map(|mark| mark.placed(fit)));
        self.at.y = (fit * taken).bottom() + 18.0;
    }

    fn rule(&mut self, from: f32, to: f32) {
        let ends = [from, to].map(|x| pos2(self.at.x + x, self.at.y));
        self.marks
            .push(Mark::Line(ends.into(), Pen::new(0.8, INK.quiet)));
    }

    fn finish(self) -> Page {
        Page {
            size: self.size,
            marks: self.marks,
        }
    }
}

/// A paragraph in lines that fit the page at a size of 15.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines
            .last_mut()
            .filter(|line| text_width(&format!("{line} {word}"), 15.0) <= CONTENT.x)
        {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

/// The sheet and the key, each with the name of its file.
pub(crate) fn documents(set: &Set, paper: Paper) -> Result<Vec<NamedFile>, ExportError> {
    let sheet = set
        .entries
        .iter()
        .map(|entry| sheet_page(&entry.puzzle, set.is_named, paper));
    Ok(vec![
        NamedFile::new("sheet.pdf", export::pdf(sheet)?),
        NamedFile::new("key.pdf", export::pdf(key_pages(set, paper))?),
    ])
}

/// One puzzle's page, with its rules and with room to answer that is the same whatever the optimum.
pub(crate) fn sheet_page(puzzle: &Puzzle, is_named: bool, paper: Paper) -> Page {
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
    page.title(puzzle.name());
    let goal = goal(
        &puzzle.draft().sketch,
        Rect::from_min_size(Pos2::ZERO, Vec2::splat(60.0)),
        INK,
    )
    .0;
    for paragraph in [
        puzzle.kind().info().printed_rules,
        &format!("{goal} Find a solution with as few moves as you can."),
    ] {
        wrapped(paragraph)
            .iter()
            .for_each(|line| page.line(line, 15.0));
        page.at.y += 5.0;
    }
    page.picture(puzzle, page.bottom - page.at.y - 240.0);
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
                with_commas(ReferenceRun::MAX_EXPANSIONS)
            ),
            13.0,
        );
    }
    pages.push(page.finish());
    pages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_of_any_shape_stays_on_the_page_and_leaves_room_to_answer() {
        for (width, height) in [(8, 8), (300, 4), (4, 300)] {
            let row = |start: &str| format!("{start:.<width$}\n");
            let grid = [row("A*"), row("").repeat(height - 1)].concat();
            let puzzle = crate::format::parse(grid.as_bytes()).unwrap();
            let Page { size, marks } = sheet_page(&puzzle, true, Paper::Letter);
            let page = Rect::from_min_size(Pos2::ZERO, size);
            let is_off = |mark: &Mark| match mark {
                Mark::Box(rect, ..) | Mark::Bitmap(rect, _) => !page.contains_rect(*rect),
                Mark::Text(text) => !page.contains(text.at),
                _ => false,
            };
            assert!(!marks.iter().any(is_off), "{width} × {height}");
        }
    }
}
