//! A picture of a board: its ground, and on that its targets, the trails and the tokens.

mod grid;
mod ground;
mod pieces;

use emath::{Rect, pos2, vec2};

pub(crate) use self::grid::{Grid, along};
pub(crate) use self::ground::{frame, ground, numbers};
pub(crate) use self::pieces::{pieces, target, token};
use super::{Mark, Pen, Picture, Scene};
use crate::picture::colours::{Colours, token_colour};
use crate::slide::{Board, Layout, Square, Target, Tokens, letter};

impl Picture for Board {
    fn draw(
        layout: &Layout,
        scene: &Scene,
        room: Rect,
        colours: &Colours,
        marks: &mut Vec<Mark>,
    ) -> Rect {
        let longest = f32::from(layout.width().max(layout.height()));
        let cell = ((room.size().min_elem() - 40.0) / longest)
            .floor()
            .clamp(4.0, 72.0);
        let left =
            (room.center().x - cell * f32::from(layout.width()) / 2.0).max(room.left() + 20.0);
        let grid = Grid::whole(pos2(left, room.top() + 20.0), cell, layout);
        ground(layout, scene.tint, &grid, colours, marks);
        numbers(layout, &grid, colours, marks);
        pieces(layout, scene, &grid, colours, marks);
        room.with_max_x(grid.board(layout).right() + left - room.left())
            .with_max_y(grid.board(layout).bottom())
    }

    fn thumbnail(
        layout: &Layout,
        scene: &Scene,
        room: Rect,
        colours: &Colours,
        marks: &mut Vec<Mark>,
    ) {
        let squares = vec2(layout.width().into(), layout.height().into());
        let cell = (room.shrink(2.0).size() / squares).min_elem();
        let grid = Grid::whole(room.center() - squares * cell / 2.0, cell, layout);
        if cell >= 2.0 {
            ground(layout, None, &grid, colours, marks);
        } else {
            marks.push(Mark::Box(
                grid.board(layout),
                0.0,
                colours.floor,
                Pen::new(1.0, colours.solid),
            ));
        }
        if cell >= 14.0 {
            return pieces(layout, scene, &grid, colours, marks);
        }
        // There is no room for letters, so the pieces are plain dots and stars.
        let radius = (cell * 0.42).max(2.0);
        for target in &layout.targets {
            let colour = target.owner.map_or(colours.warning, token_colour);
            marks.push(Mark::star(grid.centre(target.at), radius * 1.3, colour));
        }
        for (token, square) in Tokens::try_from(scene.position())
            .into_iter()
            .flatten()
            .enumerate()
        {
            marks.push(Mark::Disc(
                grid.centre(square),
                radius,
                token_colour(token),
                Pen::NONE,
            ));
        }
    }

    fn draw_goal(layout: &Layout, room: Rect, colours: &Colours, marks: &mut Vec<Mark>) -> String {
        let Some(&first) = layout.targets.first() else {
            return String::new();
        };
        let cell = room.width() / 2.6;
        let grid = Grid::new(room.left_center() - vec2(0.0, cell / 2.0), cell, room);
        let start = Square::new(0, 0);
        token(first.owner.unwrap_or(0), grid.centre(start), &grid, marks);
        marks.push(Mark::arrowhead(
            room.center() + vec2(cell * 0.16, 0.0),
            vec2(cell * 0.36, 0.0),
            colours.quiet,
        ));
        let grid = Grid {
            origin: grid.origin + vec2(1.6 * cell, 0.0),
            ..grid
        };
        target(Target { at: start, ..first }, &grid, colours, marks);
        let has_owners = layout.targets.iter().any(|target| target.owner.is_some());
        let aim = match (layout.targets.len(), first.owner) {
            _ if layout.needs_every_target() => "Have a token on every star at once".to_owned(),
            (1, Some(owner)) => {
                return format!(
                    "Stop {} on its star. Sliding over it does not count.",
                    letter(owner)
                );
            }
            (1, None) if layout.tokens.len() == 1 => "Stop the token on the star".to_owned(),
            (1, None) => "Stop any token on the star".to_owned(),
            _ => "Stop a token on any star".to_owned(),
        };
        aim + if has_owners {
            ". A star with a letter is for that token."
        } else {
            ". Sliding over does not count."
        }
    }
}
