//! A picture of a board: its ground, and on that its targets, the trails and the tokens.

mod grid;
mod ground;
mod pieces;
mod target;

use emath::{Rect, pos2, vec2};
use itertools::Itertools;

pub(crate) use self::grid::{Grid, along};
pub(crate) use self::ground::{frame, ground, numbers};
pub(crate) use self::pieces::{pieces, token};
pub(crate) use self::target::target;
use super::{Mark, Pen, Picture, Scene};
use crate::picture::colours::{Colours, token_colour};
use crate::slide::{Board, Layout, Rules, Square, Symbol, Target, Tokens, letter};

/// A board takes more room than it is given if its squares would be too small to see, but its side
/// never grows past this length.
const MAX_SIDE: f32 = 4096.0;
/// A board with more squares than this along a side has its ground drawn as a bitmap.
const MAX_SQUARES_AS_SHAPES: f32 = 160.0;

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
            .clamp((MAX_SIDE / longest).floor().clamp(1.0, 4.0), 72.0);
        let left =
            (room.center().x - cell * f32::from(layout.width()) / 2.0).max(room.left() + 20.0);
        let grid = Grid::whole(pos2(left, room.top() + 20.0), cell, layout);
        if longest <= MAX_SQUARES_AS_SHAPES {
            ground(layout, scene.tint, &grid, colours, marks);
        } else {
            marks.push(ground::ground_as_bitmap(layout, &grid, colours));
            marks.push(frame(grid.board(layout), &grid, colours));
        }
        numbers(layout, &grid, colours, marks);
        pieces(layout, scene, &grid, colours, marks);
        let board = grid.board(layout);
        let mut bottom = board.bottom();
        if layout.rules != Rules::default() {
            bottom += 34.0;
            let rules = format!("Rules: {}.", layout.rules.in_words().join(", and "));
            marks.push(Mark::label(
                pos2(board.center().x, bottom - 10.0),
                16.0,
                rules,
                colours.text,
            ));
        }
        room.with_max_x(board.right() + left - room.left())
            .with_max_y(bottom)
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
        if cell >= 1.5 {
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
        for &own in layout.active_targets() {
            let colour = target::colour_of(own, colours);
            marks.push(Mark::star(grid.centre(own.at), radius * 1.3, colour));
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
        let Some(&first) = layout.active_targets().first() else {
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
        let active = layout.target_at(first.at).unwrap_or(0);
        target(
            Target {
                at: start,
                symbol: Some(layout.symbol_of(active)),
                ..first
            },
            &grid,
            colours,
            marks,
        );
        goal_in_words(layout, first, layout.symbol_of(active))
    }
}

fn goal_in_words(layout: &Layout, first: Target, symbol: Symbol) -> String {
    let symbol = symbol.to_string().to_lowercase();
    let mut words = match (layout.active_targets().len(), first.owner) {
        _ if layout.needs_every_target() => "Have a token on every target at once.".to_owned(),
        (1, Some(owner)) => format!("Stop {} on its {symbol}.", letter(owner)),
        (1, None) if layout.tokens.len() == 1 => format!("Stop the token on the {symbol}."),
        (1, None) => format!("Stop any token on the {symbol}."),
        _ => "Stop a token on any target.".to_owned(),
    };
    let has_owners = layout.active_targets().len() > 1
        && layout.targets.iter().any(|target| target.owner.is_some());
    let Rules {
        must_turn,
        targets_stop,
        ..
    } = layout.rules;
    let notes = [
        (has_owners, " A target with a letter is for that token."),
        (must_turn, " It must turn at least once on the way."),
        (targets_stop, " It stops when it gets there."),
        (
            !has_owners && !must_turn && !targets_stop,
            " Sliding over it does not count.",
        ),
    ];
    words.extend(
        notes
            .into_iter()
            .filter_map(|(applies, note)| applies.then_some(note)),
    );
    words
}
