//! A board as it is drawn, which need not be a puzzle yet.

use std::fmt;
use std::sync::Arc;

use super::{Flaw, MOST_SQUARES};

/// From `(0, 0)` at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Square {
    pub(crate) x: u16,
    pub(crate) y: u16,
}

impl Square {
    pub(crate) const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// The next square, which may be off the board.
    #[inline]
    pub(crate) fn step(self, way: Direction) -> Self {
        let (dx, dy) = way.offset();
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "({}, {})", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// In the order that searches try them.
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    #[inline]
    pub(crate) fn offset(self) -> (i16, i16) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }

    #[inline]
    pub(crate) fn reversed(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// 0 for up and down, 1 for left and right.
    pub(crate) fn axis(self) -> usize {
        self as usize / 2
    }

    pub(crate) fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub(crate) at: Square,
    /// The one token that counts here, or `None` if any does.
    pub(crate) owner: Option<usize>,
}

impl Target {
    pub(crate) fn accepts(self, token: usize) -> bool {
        self.owner.is_none_or(|owner| owner == token)
    }
}

/// How many of the targets must be covered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
pub(crate) enum Goal {
    #[default]
    Any,
    All,
}

/// Something that stops a slide. A wall is named by the square to its west or north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Obstruction {
    Obstacle(Square),
    EastWall(Square),
    SouthWall(Square),
}

impl Obstruction {
    /// The wall on that side of `square`.
    pub(crate) fn wall(square: Square, side: Direction) -> Self {
        match side {
            Direction::Up => Self::SouthWall(square.step(side)),
            Direction::Down => Self::SouthWall(square),
            Direction::Left => Self::EastWall(square.step(side)),
            Direction::Right => Self::EastWall(square),
        }
    }

    /// Everything that can be recorded at a square.
    pub(crate) fn all_at(square: Square) -> [Self; 3] {
        [Self::Obstacle(square), Self::EastWall(square), Self::SouthWall(square)]
    }

    /// The two squares that a wall parts, or an obstacle's square twice.
    pub(crate) fn squares(self) -> [Square; 2] {
        match self {
            Self::Obstacle(square) => [square; 2],
            Self::EastWall(square) => [square, square.step(Direction::Right)],
            Self::SouthWall(square) => [square, square.step(Direction::Down)],
        }
    }

    fn bit(self) -> (Square, u8) {
        match self {
            Self::Obstacle(square) => (square, 1),
            Self::EastWall(square) => (square, 2),
            Self::SouthWall(square) => (square, 4),
        }
    }
}

/// Clones share the rows that neither has changed, so a history of a large board stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    width: u16,
    rows: Vec<Arc<[u8]>>,
    pub(crate) tokens: Vec<Square>,
    pub(crate) targets: Vec<Target>,
    pub(crate) goal: Goal,
}

impl Layout {
    /// An empty board. The size is checked before any memory is taken.
    pub(crate) fn new(width: u64, height: u64) -> Result<Self, Flaw> {
        for (side, length) in [("width", width), ("height", height)] {
            if !(1..=u64::from(MOST_SQUARES)).contains(&length) {
                return Err(Flaw::Size { side, length });
            }
        }
        let row: Arc<[u8]> = vec![0; width as usize].into();
        let rows = vec![row; height as usize];
        Ok(Self { width: width as u16, rows, tokens: Vec::new(), targets: Vec::new(), goal: Goal::Any })
    }

    pub(crate) fn width(&self) -> u16 {
        self.width
    }

    pub(crate) fn height(&self) -> u16 {
        self.rows.len() as u16
    }

    pub(crate) fn area(&self) -> usize {
        usize::from(self.width) * self.rows.len()
    }

    pub(crate) fn contains(&self, square: Square) -> bool {
        square.x < self.width && square.y < self.height()
    }

    /// The square's number, in reading order.
    #[inline]
    pub(crate) fn index(&self, square: Square) -> usize {
        usize::from(square.y) * usize::from(self.width) + usize::from(square.x)
    }

    pub(crate) fn square(&self, index: usize) -> Square {
        let width = usize::from(self.width);
        Square::new((index % width) as u16, (index / width) as u16)
    }

    /// In reading order.
    pub(crate) fn squares(&self) -> impl DoubleEndedIterator<Item = Square> + use<> {
        let width = self.width;
        (0..self.height()).flat_map(move |y| (0..width).map(move |x| Square::new(x, y)))
    }

    #[inline]
    pub(crate) fn has(&self, obstruction: Obstruction) -> bool {
        let (square, bit) = obstruction.bit();
        self.contains(square) && self.rows[usize::from(square.y)][usize::from(square.x)] & bit != 0
    }

    pub(crate) fn is_obstacle(&self, square: Square) -> bool {
        self.has(Obstruction::Obstacle(square))
    }

    /// Adds or removes it. Anything off the board is ignored, and so is a wall along the edge.
    pub(crate) fn set(&mut self, obstruction: Obstruction, present: bool) {
        if obstruction.squares().iter().all(|&square| self.contains(square))
            && self.has(obstruction) != present
        {
            let (square, bit) = obstruction.bit();
            Arc::make_mut(&mut self.rows[usize::from(square.y)])[usize::from(square.x)] ^= bit;
        }
    }

    /// In reading order.
    pub(crate) fn obstructions(&self) -> impl Iterator<Item = Obstruction> {
        (0..self.height()).flat_map(|y| self.obstructions_in_row(y))
    }

    pub(crate) fn obstructions_in_row(&self, y: u16) -> impl Iterator<Item = Obstruction> {
        let marked = (0..).zip(self.rows[usize::from(y)].iter()).filter(|(_, bits)| **bits != 0);
        marked.flat_map(move |(x, _)| Obstruction::all_at(Square::new(x, y))).filter(|&found| self.has(found))
    }

    /// Whether row `y` is known to be the same in both, without reading it.
    pub(crate) fn shares_row(&self, other: &Self, y: u16) -> bool {
        other.rows.get(usize::from(y)).is_some_and(|row| Arc::ptr_eq(row, &self.rows[usize::from(y)]))
    }

    /// The next square that way, unless the edge, an obstacle or a wall is in between. Tokens do not count.
    #[inline]
    pub(crate) fn passage(&self, square: Square, way: Direction) -> Option<Square> {
        let next = square.step(way);
        (self.contains(next) && !self.is_obstacle(next) && !self.has(Obstruction::wall(square, way)))
            .then_some(next)
    }

    /// The squares that a lone token passes when it slides from `square`, up to where it stops.
    pub(crate) fn ray(&self, square: Square, way: Direction) -> impl Iterator<Item = Square> {
        std::iter::successors(self.passage(square, way), move |&square| self.passage(square, way))
    }
}
