//! A picture of a board: its ground, and on that its targets, the trails and the tokens.

use derive_more::Constructor;
use ecolor::Color32;
use emath::{Pos2, Rect, Vec2, pos2, vec2};
use itertools::iproduct;

use super::{Mark, Pen, Picture, Scene, Tint};
use crate::picture::colours::{Colours, ink_on, token_colour};
use crate::slide::{Board, Direction, Layout, Obstruction, Slide, Square, Target, Tokens, letter};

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

/// Where a board lies on the page.
#[derive(Clone, Copy, Debug, Constructor)]
pub(crate) struct Grid {
    pub(crate) origin: Pos2,
    /// The side of a square.
    pub(crate) cell: f32,
    /// Nothing outside this need be drawn.
    pub(crate) visible: Rect,
}

impl Grid {
    pub(crate) fn whole(origin: Pos2, cell: f32, layout: &Layout) -> Self {
        let board = Self::new(origin, cell, Rect::NOTHING).board(layout);
        Self::new(origin, cell, board.expand(32.0))
    }

    pub(crate) fn board(&self, layout: &Layout) -> Rect {
        Rect::from_min_size(
            self.origin,
            vec2(layout.width().into(), layout.height().into()) * self.cell,
        )
    }

    pub(crate) fn centre(&self, square: Square) -> Pos2 {
        self.origin + vec2(f32::from(square.x) + 0.5, f32::from(square.y) + 0.5) * self.cell
    }

    pub(crate) fn rect(&self, square: Square) -> Rect {
        Rect::from_center_size(self.centre(square), Vec2::splat(self.cell))
    }

    /// A point, in squares from the board's corner.
    pub(crate) fn measure(&self, point: Pos2) -> Pos2 {
        ((point - self.origin) / self.cell).to_pos2()
    }

    /// A token stays large enough to see, however small the squares.
    pub(crate) fn token_radius(&self) -> f32 {
        (self.cell * 0.36).max(self.cell.min(14.0) * 0.2 + 4.5)
    }

    /// The shape of an obstacle or a wall.
    pub(crate) fn shape(&self, obstruction: Obstruction) -> Rect {
        let [a, b] = obstruction.squares().map(|square| self.centre(square));
        let thick = (self.cell * 0.12).max(1.5);
        let size = match obstruction {
            Obstruction::Obstacle(_) => Vec2::splat(if self.cell < 14.0 {
                self.cell
            } else {
                self.cell * 0.92
            }),
            Obstruction::EastWall(_) => vec2(thick, self.cell + thick),
            Obstruction::SouthWall(_) => vec2(self.cell + thick, thick),
        };
        Rect::from_center_size(a.lerp(b, 0.5), size)
    }

    /// The columns and the rows that can be seen.
    fn spans(&self, layout: &Layout) -> [std::ops::Range<u16>; 2] {
        let first = self.measure(self.visible.min);
        let last = self.measure(self.visible.max);
        [
            (first.x, last.x, layout.width()),
            (first.y, last.y, layout.height()),
        ]
        .map(|(first, last, count)| {
            ((first - 1.0) as u16).min(count)..((last + 1.0) as u16).min(count)
        })
    }
}

pub(crate) fn along(direction: Direction) -> Vec2 {
    vec2(direction.offset().0.into(), direction.offset().1.into())
}

impl Tint {
    pub(crate) fn colour(&self, index: usize, colours: &Colours) -> Option<Color32> {
        let value = (*self.values.get(index)?)?;

        // From faint blue to strong amber, which differ in lightness as well as in hue.
        let heat = value as f32 / self.hardest.max(1) as f32;
        let hue =
            Color32::from_rgb(70, 140, 220).lerp_to_gamma(Color32::from_rgb(250, 165, 20), heat);
        Some(colours.floor.lerp_to_gamma(hue, 0.18 + 0.62 * heat * heat))
    }
}

/// The squares, the obstacles and the walls. The work grows with what is visible, not with the board.
pub(crate) fn ground(
    layout: &Layout,
    tint: Option<&Tint>,
    grid: &Grid,
    colours: &Colours,
    marks: &mut Vec<Mark>,
) {
    let board = grid.board(layout);
    let [columns, rows] = grid.spans(layout);
    let squares = || iproduct!(rows.clone(), columns.clone()).map(|(y, x)| Square::new(x, y));
    marks.push(Mark::filled(board, 0.0, colours.floor));
    for (square, tint) in tint
        .into_iter()
        .flat_map(|tint| squares().map(move |square| (square, tint)))
    {
        let Some(colour) = tint.colour(layout.index(square), colours) else {
            continue;
        };
        marks.push(Mark::filled(grid.rect(square), 0.0, colour));
    }
    if grid.cell >= 8.0 {
        let seen = board.intersect(grid.visible);
        let line =
            |from, to| Mark::filled(Rect::from_min_max(from, to).expand(0.5), 0.0, colours.seam);
        let corner = |x, y| grid.rect(Square::new(x, y)).min;
        marks.extend(
            columns
                .clone()
                .map(|x| corner(x, 0).x)
                .map(|x| line(pos2(x, seen.top()), pos2(x, seen.bottom()))),
        );
        marks.extend(
            rows.clone()
                .map(|y| corner(0, y).y)
                .map(|y| line(pos2(seen.left(), y), pos2(seen.right(), y))),
        );
    }
    let radius = grid.cell * if grid.cell < 14.0 { 0.0 } else { 0.1 };
    let possible = squares().flat_map(Obstruction::all_at);
    let obstructions = possible.filter(|&obstruction| layout.has(obstruction));
    marks.extend(
        obstructions
            .map(|obstruction| Mark::filled(grid.shape(obstruction), radius, colours.solid)),
    );
    marks.push(frame(board, grid, colours));
}

pub(crate) fn frame(board: Rect, grid: &Grid, colours: &Colours) -> Mark {
    let width = (grid.cell * 0.06).clamp(1.5, 4.0);
    let pen = Pen::new(width, colours.solid);
    Mark::outline(board.expand(width / 2.0), width, pen)
}

/// The columns' and the rows' numbers, along the top and the left. On a zoomed board they stay at the view's edge.
pub(crate) fn numbers(layout: &Layout, grid: &Grid, colours: &Colours, marks: &mut Vec<Mark>) {
    let every = [1, 2, 5, 10, 20, 50, 100, 200]
        .into_iter()
        .find(|&every| f32::from(every) * grid.cell >= 26.0)
        .unwrap_or(500);
    let [columns, rows] = grid
        .spans(layout)
        .map(|span| span.filter(move |number| number % every == 0));
    let label = |at, number| Mark::label(at, 11.0, number, colours.quiet);
    let view = grid.visible;
    let corner = grid.origin.max(grid.visible.min + vec2(30.0, 20.0));
    if corner.y > grid.origin.y {
        let band = view.with_max_y(corner.y - 4.0);
        marks.push(Mark::filled(band, 0.0, colours.backdrop));
    }
    if corner.x > grid.origin.x {
        let band = view.with_max_x(corner.x - 4.0);
        marks.push(Mark::filled(band, 0.0, colours.backdrop));
    }
    marks
        .extend(columns.map(|x| label(pos2(grid.centre(Square::new(x, 0)).x, corner.y - 13.0), x)));
    marks.extend(rows.map(|y| {
        label(
            pos2(
                corner.x - if y < 100 { 14.0 } else { 18.0 },
                grid.centre(Square::new(0, y)).y,
            ),
            y,
        )
    }));
}

/// The numbers of a heat map, each on a ground of its own so that no trail runs through it.
fn heat_numbers(
    layout: &Layout,
    tint: &Tint,
    grid: &Grid,
    colours: &Colours,
    marks: &mut Vec<Mark>,
) {
    let [columns, rows] = grid.spans(layout);
    for square in iproduct!(rows, columns).map(|(y, x)| Square::new(x, y)) {
        let index = layout.index(square);
        let Some((ground, moves)) = tint
            .colour(index, colours)
            .and_then(|colour| Some((colour, tint.values[index]?)))
        else {
            continue;
        };
        let is_crowded = layout
            .token_at(square)
            .or(layout.target_at(square))
            .is_some();
        let (offset, size) = if is_crowded {
            (-0.36, 0.17)
        } else {
            (0.0, 0.3)
        };
        let at = grid.centre(square) + Vec2::splat(offset * grid.cell);
        let size = (grid.cell * size).max(10.0);
        let write = if moves == tint.hardest {
            Mark::bold
        } else {
            Mark::label
        };
        marks.push(Mark::Disc(at, size * 0.68, ground, Pen::NONE));
        marks.push(write(at, size, moves, ink_on(ground)));
    }
}

/// All that lies on the ground: the targets, the trails, the tokens and the arrow of a hint.
pub(crate) fn pieces(
    layout: &Layout,
    scene: &Scene,
    grid: &Grid,
    colours: &Colours,
    marks: &mut Vec<Mark>,
) {
    for &found in &layout.targets {
        target(found, grid, colours, marks);
    }
    let badges = trails(scene, grid, colours, marks);
    if let Some(tint) = scene.tint.filter(|_| grid.cell >= 20.0) {
        heat_numbers(layout, tint, grid, colours, marks);
    }
    marks.extend(badges);
    let squares = Tokens::try_from(scene.position()).unwrap_or_default();
    let gliding = scene.motion().zip(leg(scene, scene.made(), grid));
    for (number, &square) in squares.iter().enumerate() {
        let centre = match gliding {
            Some(((_, done), (mover, from, to))) if mover == number => from.lerp(to, done),
            _ => grid.centre(square),
        };
        token(number, centre, grid, marks);
        if scene.chosen == Some(number) {
            let pen = Pen::new(2.5, colours.text);
            marks.push(Mark::ring(centre, grid.token_radius() + 1.5, pen));
        }
    }
    if let Some(Ok(Slide { token, direction })) = scene.hint.map(|hint| hint.0.try_into()) {
        let arrow = along(direction) * grid.token_radius();
        let tip = grid.centre(squares[usize::from(token)]) + arrow * 2.2;
        marks.push(Mark::arrowhead(tip, arrow * 0.85, colours.accent));
    }
}

/// A target is a star in a square, where a token is round. The square's corners still show under a token.
pub(crate) fn target(target: Target, grid: &Grid, colours: &Colours, marks: &mut Vec<Mark>) {
    let centre = grid.centre(target.at);
    let half = grid.token_radius() * 1.08;
    let colour = target.owner.map_or(colours.warning, token_colour);
    let square = Rect::from_center_size(centre, Vec2::splat(2.0 * half));
    marks.push(Mark::Box(
        square,
        half * 0.16,
        colour.gamma_multiply(0.16),
        Pen::new((half * 0.08).max(1.2), colour),
    ));
    marks.push(Mark::star(
        centre + vec2(0.0, half * 0.07),
        half * if target.owner.is_some() { 0.94 } else { 0.7 },
        colour,
    ));
    let name = |owner| {
        Mark::bold(
            centre + vec2(0.0, half * 0.05),
            (half * 0.68).max(8.0),
            letter(owner),
            ink_on(colour),
        )
    };
    marks.extend(target.owner.map(name));
}

/// The token that makes move `number` of the route, and where it starts and stops.
fn leg(scene: &Scene, number: usize, grid: &Grid) -> Option<(usize, Pos2, Pos2)> {
    let slide = Slide::try_from(scene.route.moves().get(number)?.0).ok()?;
    let token = usize::from(slide.token);
    let centre =
        |moves| Some(grid.centre(Tokens::try_from(scene.route.position(moves)).ok()?[token]));
    Some((token, centre(number)?, centre(number + 1)?))
}

/// Draws the trails, and gives their numbers, which are to lie over all of them.
fn trails(scene: &Scene, grid: &Grid, colours: &Colours, marks: &mut Vec<Mark>) -> Vec<Mark> {
    let width = (grid.cell * 0.07).clamp(1.5, 5.0);
    let mut badges = Vec::new();
    let mut taken = Vec::<Pos2>::new();
    let whole = scene.whole_trail.then_some(scene.route.moves().len());
    let begun = whole.unwrap_or(scene.at.ceil() as usize);
    for number in begun.saturating_sub(scene.trail)..begun {
        let Some((token, from, to)) = leg(scene, number, grid) else {
            continue;
        };
        let motion = scene.motion().filter(|_| number == scene.made());
        let done = motion.map_or(1.0, |(_, done)| done);
        // Trails keep to their right, each token in its own lane, so that those along one line stay apart.
        let direction = (to - from).normalized();
        let aside = -direction.rot90() * grid.cell * (0.07 + 0.09 * (token % 3) as f32);
        let to = from.lerp(to, done) + aside;
        let from = from + aside;
        let colour = token_colour(token);
        marks.push(Mark::Line(
            vec![from, to - direction * width],
            Pen::new(width, colour.gamma_multiply(0.8)),
        ));
        marks.push(Mark::arrowhead(to, direction * width * 2.8, colour));
        let radius = (grid.cell * 0.17).clamp(7.5, 13.0);
        if done == 1.0 && grid.cell >= 14.0 {
            // A number stands on the line between two squares if it can, where it hides nothing.
            let squares = (from.distance(to) / grid.cell).round();
            let on_line = |part: f32| ((part * squares).floor() + 0.5) / squares;
            let parts = [0.5, 0.3, 0.7, 0.1, 0.9]
                .map(on_line)
                .into_iter()
                .chain([0.3, 0.7, 0.5]);
            let places: Vec<Pos2> = parts.map(|part| from.lerp(to, part)).collect();
            let is_free = |place: &Pos2| {
                let mut latest = taken.iter().rev().take(60);
                latest.all(|other| other.distance(*place) > 1.9 * radius)
            };
            let centre = places.iter().copied().find(is_free).unwrap_or(places[0]);
            taken.push(centre);
            let edge = Pen::new(1.5, colour);
            badges.push(Mark::Disc(centre, radius, colours.floor, edge));
            badges.push(Mark::bold(
                centre,
                radius * if number < 99 { 1.25 } else { 0.9 },
                number + 1,
                colours.text,
            ));
        }
    }
    badges
}

pub(crate) fn token(number: usize, centre: Pos2, grid: &Grid, marks: &mut Vec<Mark>) {
    let radius = grid.token_radius();
    let fill = token_colour(number);
    let shadow = centre + vec2(0.0, radius * 0.1);
    let shade = Color32::from_black_alpha(60);
    marks.push(Mark::Disc(shadow, radius, shade, Pen::NONE));
    marks.push(Mark::Disc(
        centre,
        radius - 0.5,
        fill,
        Pen::new(1.0, fill.lerp_to_gamma(Color32::BLACK, 0.25)),
    ));
    let size = (radius * 1.2).max(8.0);
    marks.push(Mark::bold(centre, size, letter(number), ink_on(fill)));
}
