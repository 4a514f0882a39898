//! Puzzles to solve on paper: a title, the rules once, so many to a page, and the solutions at the
//! back.

use emath::{Pos2, Rect, Vec2, pos2, vec2};
use itertools::Itertools;

use super::handout::Handout;
use super::paper::{INK, PageWriter, Paper};
use crate::picture::fonts::{shortened, wrapped};
use crate::picture::goal;
use crate::picture::mark::{Mark, Page};
use crate::puzzle::{Move, Puzzle, new_monitor};
use crate::search::{Control, Halt, Limits};

/// How many puzzles a page may hold.
pub(crate) const PER_PAGE: [usize; 4] = [1, 2, 4, 6];
const CAPTION: f32 = 12.5;

#[derive(Clone, Debug)]
pub(crate) struct BookletEntry {
    pub(crate) puzzle: Puzzle,
    /// An optimal solution, or `None` if it is proven that there is none.
    pub(crate) solution: Option<Vec<Move>>,
    /// Whether it is proven that `solution` is the only optimal solution, apart from the order of
    /// moves that do not affect each other.
    pub(crate) is_only: bool,
}

impl BookletEntry {
    pub(crate) fn solve(puzzle: Puzzle, limits: Limits, control: &Control) -> Result<Self, Halt> {
        let solution = puzzle.shortest(&mut new_monitor(limits, control))?.ok();
        let is_only = solution
            .as_ref()
            .is_some_and(|moves| puzzle.has_one_solution(moves.len(), limits, control));
        Ok(Self {
            puzzle,
            solution,
            is_only,
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Booklet {
    pub(crate) title: String,
    /// A paragraph under the title, which may be empty.
    pub(crate) notes: String,
    pub(crate) entries: Vec<BookletEntry>,
    pub(crate) per_page: usize,
    pub(crate) has_solutions: bool,
    pub(crate) paper: Paper,
}

impl Booklet {
    pub(crate) fn pages(&self) -> Vec<Page> {
        let mut page = PageWriter::new(self.paper);
        page.title(&self.title);
        if !self.notes.trim().is_empty() {
            page.paragraph(&self.notes, 13.0);
        }
        for kind in self
            .entries
            .iter()
            .map(|entry| entry.puzzle.kind())
            .unique()
        {
            page.paragraph(kind.info().printed_rules, 13.0);
        }
        page.paragraph("Par is the best that can be done.", 13.0);
        self.grid(&mut page, self.per_page, |entry| {
            let par = entry
                .solution
                .as_ref()
                .map_or("This one has no solution.".to_owned(), |moves| {
                    format!("Par: {}.", entry.puzzle.measure(moves))
                });
            (None, format!("{par} {}", goal_in_words(&entry.puzzle)))
        });
        if self.has_solutions {
            page.title("Solutions");
            self.grid(&mut page, self.per_page.max(4), |entry| {
                let only = if entry.is_only {
                    " It is the only optimal one, apart from order."
                } else {
                    ""
                };
                let words = entry.solution.as_ref().map(|moves| {
                    format!(
                        "{}: {}.{only}",
                        entry.puzzle.measure(moves),
                        moves.iter().join(", ")
                    )
                });
                (
                    entry.solution.clone(),
                    words.unwrap_or("It has no solution.".to_owned()),
                )
            });
        }
        page.finish(true)
    }

    /// Sets every puzzle in a cell, with the solution to draw and the caption that `shown` gives.
    fn grid(
        &self,
        page: &mut PageWriter,
        per_page: usize,
        shown: impl Fn(&BookletEntry) -> (Option<Vec<Move>>, String),
    ) {
        let across = if per_page > 2 { 2 } else { 1 };
        for (first, entries) in (1..).step_by(per_page).zip(self.entries.chunks(per_page)) {
            let room = page.room().expand2(vec2(12.0, 0.0));
            let size = room.size() / vec2(across as f32, (per_page / across) as f32);
            for (place, entry) in entries.iter().enumerate() {
                let corner =
                    room.min + size * vec2((place % across) as f32, (place / across) as f32);
                let cell = Rect::from_min_size(corner, size).shrink2(vec2(12.0, 6.0));
                let heading = format!(
                    "{}. {}",
                    first + place,
                    entry.puzzle.draft().name_without_spoiler()
                );
                page.marks.push(Mark::bold(
                    cell.center_top() + vec2(0.0, 10.0),
                    16.0,
                    shortened(heading.trim_end(), 16.0, cell.width()),
                    INK.text,
                ));
                let (solution, caption) = shown(entry);
                let lines = wrapped(&caption, CAPTION, cell.width());
                // A solution of hundreds of moves is set smaller.
                let size = CAPTION
                    * (cell.height() / 2.0 / (1.4 * CAPTION * lines.len() as f32))
                        .sqrt()
                        .min(1.0);
                let lines = wrapped(&caption, size, cell.width());
                let for_picture = cell
                    .with_min_y(cell.top() + 26.0)
                    .with_max_y(cell.bottom() - 1.4 * size * lines.len() as f32 - 8.0);
                let bottom = draw_puzzle(page, &entry.puzzle, solution, for_picture).bottom();
                for (line, text) in (1_u16..).zip(lines) {
                    page.marks.push(Mark::label(
                        pos2(cell.center().x, bottom + 1.4 * size * f32::from(line)),
                        size,
                        text,
                        INK.text,
                    ));
                }
            }
            page.new_page();
        }
    }
}

pub(super) fn goal_in_words(puzzle: &Puzzle) -> String {
    goal(
        &puzzle.draft().sketch,
        Rect::from_min_size(Pos2::ZERO, Vec2::splat(60.0)),
        INK,
    )
    .0
}

/// Draws a puzzle's start, and any solution, at the top of `room`. Returns the part of the page
/// that the picture takes.
pub(super) fn draw_puzzle(
    page: &mut PageWriter,
    puzzle: &Puzzle,
    solution: Option<Vec<Move>>,
    room: Rect,
) -> Rect {
    let mut marks = Vec::new();
    let taken = Handout {
        draft: puzzle.draft(),
        solution,
        camera: None,
    }
    .picture(Pos2::ZERO, &mut marks);
    page.place(marks, taken, room)
}
