//! A page to print: the puzzle's name, its picture and perhaps its solution, on white.

use emath::{Pos2, Rect, pos2, vec2};
use glam::Quat;

use crate::picture::{Colours, Mark, Page, Route, Scene};
use crate::puzzle::{Draft, Move};

const MARGIN: f32 = 32.0;
const MIN_WIDTH: f32 = 720.0;
const LINE: f32 = 22.0;
const COLUMN: f32 = 240.0;

#[derive(Clone, Debug)]
pub(crate) struct Handout {
    pub(crate) draft: Draft,
    pub(crate) solution: Option<Vec<Move>>,
    pub(crate) camera: Option<Quat>,
}

impl Handout {
    /// A puzzle's start alone, with no words around it.
    pub(super) fn picture_of(draft: &Draft) -> Page {
        let mut marks = Vec::new();
        let taken = Self {
            draft: draft.clone(),
            solution: None,
            camera: None,
        }
        .picture(Pos2::ZERO, &mut marks);
        Page {
            size: vec2(taken.right().max(MIN_WIDTH), taken.bottom()),
            marks,
        }
    }

    pub(crate) fn page(&self) -> Page {
        let colours = &Colours::LIGHT;
        let mut marks = Vec::new();
        let title = match self.solution {
            Some(_) => self.draft.name.trim(),
            None => self.draft.name_without_spoiler(),
        };
        let picture = self.picture(
            pos2(MARGIN, MARGIN + if title.is_empty() { 0.0 } else { 36.0 }),
            &mut marks,
        );
        let mut size = vec2(
            picture.width().max(MIN_WIDTH) + 2.0 * MARGIN,
            picture.bottom() + MARGIN,
        );
        if !title.is_empty() {
            marks.push(Mark::label(
                pos2(size.x / 2.0, MARGIN + 4.0),
                24.0,
                title,
                colours.text,
            ));
        }
        if let Some(moves) = &self.solution {
            marks.push(Mark::caption(
                pos2(MARGIN, size.y),
                18.0,
                format!(
                    "Solution: {}",
                    self.draft
                        .puzzle()
                        .map_or(String::new(), |puzzle| puzzle.measure(moves))
                ),
                colours.text,
            ));
            let rows = moves
                .len()
                .div_ceil(((size.x - 2.0 * MARGIN) / COLUMN) as usize);
            for (number, step) in moves.iter().enumerate() {
                let at = pos2(
                    MARGIN + (number / rows) as f32 * COLUMN,
                    size.y + 30.0 + (number % rows) as f32 * LINE,
                );
                marks.push(Mark::caption(
                    at,
                    14.0,
                    format!("{}. {}", number + 1, step.in_words()),
                    colours.text,
                ));
            }
            size.y += 16.0 + rows as f32 * LINE + MARGIN;
        }
        Page { size, marks }
    }

    /// Draws the start from `corner`, and gives the room that it took.
    pub(super) fn picture(&self, corner: Pos2, marks: &mut Vec<Mark>) -> Rect {
        let route = match (self.draft.puzzle(), &self.solution) {
            (Ok(puzzle), Some(moves)) => Route::of(&puzzle, moves),
            _ => Route::standing_at(self.draft.start()),
        };
        let start = Scene::new(&self.draft.sketch, &route, 0.0).with_trail(usize::MAX);
        let mut scene = start;
        scene.whole_trail = true;
        scene.camera = self.camera;
        let room = Rect::from_min_size(corner, vec2(MIN_WIDTH, MIN_WIDTH));
        scene.draw(room, &Colours::LIGHT, marks)
    }
}
