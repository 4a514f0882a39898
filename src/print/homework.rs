//! A set on paper: a sheet for the class, and a key for the teacher.

use emath::vec2;
use itertools::Itertools;

use super::booklet::{draw_puzzle, goal_in_words};
use super::paper::{CONTENT, INK, PageWriter, Paper};
use super::search_sheet;
use crate::check::reference::ReferenceRun;
use crate::class::set::folder::Documents;
use crate::class::set::{FOR_STUDENTS, KEY_ALGORITHMS, Set};
use crate::picture::export::{self, ExportError};
use crate::picture::fonts::{Fonts, shortened};
use crate::picture::{Mark, Page, Pen};
use crate::puzzle::{Heuristic, Puzzle};
use crate::search::conventions::Strategy;
use crate::system::folders::NamedFile;
use crate::system::words::with_commas;

/// The sheet and the key. A letter that no font has is printed as a question mark, with a warning.
pub(crate) fn documents(set: &Set, paper: Paper) -> Result<Documents, ExportError> {
    let mut fonts = Fonts::new();
    let mut warnings = Vec::new();
    let mut sheet = Vec::new();
    let mut names_in_key = Vec::new();
    for (number, entry) in (1..).zip(&set.entries) {
        let title = fonts.drawable(entry.puzzle.name());
        if title != entry.puzzle.name() {
            warnings.push(format!(
                "No font on this computer has all the letters of {}. Write the name on page \
                 {number} of sheet.pdf by hand, or install a font for that script and make the \
                 set again.",
                entry.puzzle.name()
            ));
        }
        let puzzle = Puzzle::new(title, String::new(), entry.puzzle.body.clone());
        sheet.push(puzzle);
        // The key is for the teacher alone, so it gives a namesake's whole id.
        names_in_key.push(
            fonts.drawable(&if entry.puzzle.name() == entry.student.name {
                entry.student.name.clone()
            } else {
                entry.student.label()
            }),
        );
    }
    let algorithms = set.order.algorithms();
    let sheet =
        (sheet.iter()).map(|puzzle| sheet_page(puzzle, &algorithms, set.roster.is_some(), paper));
    let key = key_pages(set, &names_in_key, paper);
    Ok(Documents {
        files: vec![
            NamedFile::new(format!("{FOR_STUDENTS}/sheet.pdf"), export::pdf(sheet)?),
            NamedFile::new("key.pdf", export::pdf(key)?),
        ],
        paper: paper.to_string(),
        warnings,
    })
}

/// One puzzle's page, with its rules and with room to answer that is the same whatever the optimum.
/// If there are `algorithms`, it asks for their orders and paths, and not for a shortest solution.
pub(crate) fn sheet_page(
    puzzle: &Puzzle,
    algorithms: &[Strategy],
    is_named: bool,
    paper: Paper,
) -> Page {
    let mut page = PageWriter::new(paper);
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
    if !algorithms.is_empty() {
        search_sheet::set_exercise(&mut page, puzzle, algorithms);
        return page.finish(false).swap_remove(0);
    }
    page.paragraph(puzzle.kind().info().printed_rules, 15.0);
    let task = match puzzle.path_cost(&[]) {
        Some(_) => "Find the cheapest path that you can.",
        None => "Find a solution with as few moves as you can.",
    };
    page.paragraph(&format!("{} {task}", goal_in_words(puzzle)), 15.0);
    let room = page.room().with_max_y(page.room().bottom() - 240.0);
    page.at.y = draw_puzzle(&mut page, puzzle, None, room).bottom() + 18.0;
    page.line("Your moves, in order", 15.0, false);
    while page.room().height() >= 34.0 {
        page.at.y += 34.0;
        page.rule(0.8);
    }
    page.finish(false).swap_remove(0)
}

fn key_pages(set: &Set, names: &[String], paper: Paper) -> Vec<Page> {
    let mut page = PageWriter::new(paper);
    page.title("Key");
    if let Some(first) = set.entries.first().filter(|entry| !entry.worked.is_empty()) {
        search_sheet::set_key_opening(&mut page, &first.puzzle, &set.order.algorithms(), set.seed);
        for (entry, name) in set.entries.iter().zip(names) {
            search_sheet::set_key_entry(&mut page, name, &entry.worked);
        }
        return page.finish(true);
    }
    let about = format!(
        "{}Each solution is optimal. Unless it is called the only one, there may be others as \
         good. The counters are states expanded / largest queue, with the heuristic {}. Honest \
         programs differ in them. Unfinished means more than {} expansions.",
        (set.used_seed()).map_or(String::new(), |seed| format!("Made from seed {seed}. ")),
        set.entries
            .iter()
            .map(|entry| Heuristic::default_for(entry.puzzle.kind()))
            .dedup()
            .join(" or "),
        with_commas(ReferenceRun::MAX_EXPANSIONS)
    );
    page.paragraph(&about, 15.0);
    for (entry, name) in set.entries.iter().zip(names) {
        let mut counters = KEY_ALGORITHMS
            .iter()
            .zip(entry.counters)
            .map(|(algorithm, run)| match run {
                Some(run) => format!(
                    "{} {} / {}",
                    algorithm.title(),
                    with_commas(run.expanded),
                    with_commas(run.max_queue)
                ),
                None => format!("{} unfinished", algorithm.title()),
            });
        page.need(110.0);
        page.rule(0.8);
        page.at.y += 10.0;
        page.line(&shortened(name, 18.0, CONTENT.x), 18.0, false);
        let only = if entry.is_only {
            ". It is the only optimal one, apart from order"
        } else {
            ""
        };
        page.paragraph(
            &format!(
                "{}: {}{only}",
                entry.puzzle.measure(&entry.solution),
                entry.solution.iter().join(", ")
            ),
            15.0,
        );
        page.paragraph(&counters.join("     "), 13.0);
    }
    page.finish(false)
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
            let Page { size, marks } = sheet_page(&puzzle, &[], true, Paper::Letter);
            let page = emath::Rect::from_min_size(emath::Pos2::ZERO, size);
            let is_off = |mark: &Mark| match mark {
                Mark::Box(rect, ..) | Mark::Bitmap(rect, _) => !page.contains_rect(*rect),
                Mark::Text(text) => !page.contains(text.at),
                _ => false,
            };
            assert!(!marks.iter().any(is_off), "{width} × {height}");
        }
    }
}
