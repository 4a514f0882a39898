//! A page to print: the puzzle's name, its picture and perhaps its solution, on white.

use eframe::egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};
use glam::Quat;

use super::board::{self, Grid};
use super::globe::Tiles;
use super::sphere::Sphere;
use super::strips::Strips;
use super::{Mark, Route, Scene, svg};
use crate::app::document::Document;
use crate::app::theme::Colours;
use crate::format::Error;
use crate::puzzle::{Draft, Move, Position, Sketch, count_moves};

const MARGIN: f32 = 32.0;
const LEAST_WIDTH: f32 = 720.0;
const LINE: f32 = 22.0;
const COLUMN: f32 = 240.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Image {
    Svg,
    Png,
}

impl Image {
    pub(in crate::app) fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
        }
    }
}

pub(in crate::app) struct Handout {
    title: String,
    draft: Draft,
    solution: Option<Vec<Move>>,
    camera: Quat,
}

impl Handout {
    pub(in crate::app) fn new(document: &Document, solution: Option<Vec<Move>>, camera: Quat) -> Self {
        Self { title: document.title(), draft: document.draft().clone(), solution, camera }
    }

    pub(in crate::app) fn render(&self, image: Image) -> Result<Vec<u8>, Error> {
        let colours = &Colours::LIGHT;
        let mut marks = vec![Mark::caption(pos2(MARGIN, MARGIN + 6.0), 24.0, &self.title, colours.text)];
        let picture = self.picture(pos2(MARGIN, MARGIN + 44.0), &mut marks);
        let mut size = vec2(picture.width().max(LEAST_WIDTH) + 2.0 * MARGIN, picture.bottom() + MARGIN);
        if let Some(moves) = &self.solution {
            marks.push(Mark::caption(
                pos2(MARGIN, size.y),
                18.0,
                format!("Solution: {}", count_moves(moves.len())),
                colours.text,
            ));
            let rows = moves.len().div_ceil(((size.x - 2.0 * MARGIN) / COLUMN) as usize);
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
        marks.insert(0, Mark::filled(Rect::from_min_size(Pos2::ZERO, size.ceil()), 0.0, Color32::WHITE));
        let svg = svg::document(size, &marks);
        match image {
            Image::Svg => Ok(svg.into_bytes()),
            Image::Png => svg::to_png(&svg),
        }
    }

    /// Draws the start from `corner`, and gives the room that it took.
    fn picture(&self, corner: Pos2, marks: &mut Vec<Mark>) -> Rect {
        let (colours, start) = (&Colours::LIGHT, Route::standing_at(self.draft.start()));
        let scene = Scene::new(&self.draft.sketch, &start, 0.0);
        match (&self.draft.sketch, self.draft.start()) {
            (Sketch::Globe(globe), Position::Globe(arrangement)) => {
                let tiles = Tiles { ids: &globe.ids, arrangement, twist: None, lit_ring: None, marked: None };
                let sphere = Sphere {
                    centre: corner + vec2(LEAST_WIDTH / 2.0, 230.0),
                    radius: 230.0,
                    camera: self.camera,
                };
                let strips =
                    Strips::within(Rect::from_min_size(corner + vec2(0.0, 480.0), vec2(LEAST_WIDTH, 220.0)));
                sphere.draw(&tiles, colours, marks);
                strips.draw(&tiles, colours, marks);
                Rect::from_min_max(corner, strips.rect.max)
            }
            (Sketch::Slide(layout), _) => {
                let cell = ((LEAST_WIDTH - 20.0) / f32::from(layout.width().max(layout.height())))
                    .floor()
                    .clamp(4.0, 72.0);
                let grid = Grid::whole(corner + Vec2::splat(20.0), cell, layout);
                board::ground(layout, None, &grid, colours, marks);
                board::numbers(layout, &grid, colours, marks);
                board::targets(layout, &grid, colours, marks);
                if let (Ok(puzzle), Some(moves)) = (self.draft.puzzle(), &self.solution) {
                    let route = Route::of(&puzzle, moves);
                    let solved =
                        Scene::new(&self.draft.sketch, &route, moves.len() as f32).with_trail(moves.len());
                    board::trails(&solved, &grid, colours, marks);
                }
                board::tokens(&scene, &grid, colours, marks);
                Rect::from_min_max(corner, grid.board(layout).max)
            }
            (Sketch::Globe(_), Position::Slide(_)) => Rect::from_min_size(corner, Vec2::ZERO),
        }
    }
}
