//! The board dump of DriftingDroids, which is read but not written: `!DriftingDroids_game!CRC!BASE64!`.

use std::io::{BufReader, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::ZlibDecoder;

use super::Error;
use super::text::{is_space, line_of};
use crate::puzzle::Puzzle;
use crate::slide::Direction::{Down, Left, Right, Up};
use crate::slide::{Board, Direction, Layout, Obstruction, Square, Target};

const MARK: &str = "!driftingdroids_game!";
/// The largest board takes a little over 4 MiB.
const MAX_INFLATED: u32 = 5 << 20;

/// The text in one piece: mail wraps a dump anywhere.
fn joined(text: &str) -> String {
    text.replace(is_space, "")
}

fn find_mark(joined: &str) -> Option<usize> {
    joined
        .as_bytes()
        .windows(MARK.len())
        .position(|window| window.eq_ignore_ascii_case(MARK.as_bytes()))
}

pub(super) fn recognises(text: &str) -> bool {
    text.contains('!') && find_mark(&joined(text)).is_some()
}

pub(super) fn read(text: &str) -> Result<Puzzle, Error> {
    let line = line_of(text, find_mark(text).unwrap_or(0));
    let board = unwrap(&joined(text))
        .and_then(|bytes| read_board(&bytes))
        .map_err(|error| error.on_line(Some(line)))?;
    Ok(Puzzle::unnamed(board))
}

fn damaged(how: &str) -> Error {
    Error::new(format!(
        "the DriftingDroids dump is damaged: {how}. Copy it again, whole"
    ))
}

/// The bytes inside the Base64.
fn unwrap(joined: &str) -> Result<Vec<u8>, Error> {
    let mut parts = joined[find_mark(joined).map_or(0, |at| at + MARK.len())..].splitn(3, '!');
    let (Some(checksum), Some(base64), Some(rest)) = (parts.next(), parts.next(), parts.next())
    else {
        return Err(damaged("it ends before its closing `!`"));
    };
    if find_mark(rest).is_some() {
        return Err(Error::new(
            "there is more than one DriftingDroids dump: keep one in a file",
        ));
    }
    if u32::from_str_radix(checksum, 16) != Ok(crc32fast::hash(base64.as_bytes())) {
        return Err(damaged("its checksum does not match"));
    }
    STANDARD
        .decode(base64)
        .map_err(|_| damaged("it is not Base64"))
}

/// Inflates only as it is read.
struct Stream<R>(R);

impl<R: Read> Stream<R> {
    fn bytes<const COUNT: usize>(&mut self) -> Result<[u8; COUNT], Error> {
        let mut bytes = [0; COUNT];
        let read = self.0.read_exact(&mut bytes).and(Ok(bytes));
        read.map_err(|_| damaged("its data ends too soon"))
    }

    fn byte(&mut self) -> Result<u8, Error> {
        self.bytes().map(u8::from_be_bytes)
    }

    fn number(&mut self) -> Result<u32, Error> {
        self.bytes().map(u32::from_be_bytes)
    }

    /// The next square, or `None` where the dump has -1.
    fn square(&mut self, layout: &Layout) -> Result<Option<Square>, Error> {
        match self.number()? {
            u32::MAX => Ok(None),
            index if (index as usize) < layout.area() => Ok(Some(layout.square(index as usize))),
            _ => Err(damaged("it names a square outside the board")),
        }
    }
}

fn read_board(bytes: &[u8]) -> Result<Board, Error> {
    let mut packed = Stream(bytes);
    let length = packed.number()?;
    if length > MAX_INFLATED {
        return Err(Error::new(format!(
            "the dump is too large: it unpacks to {length} bytes, more than any board of 1024 × 1024"
        )));
    }
    let mut stream = Stream(BufReader::new(
        ZlibDecoder::new(packed.0).take(length.into()),
    ));
    match stream.byte()? {
        0 => {}
        version => {
            return Err(Error::new(format!(
                "the dump has version {version}, and only version 0 is known"
            )));
        }
    }
    let mut layout =
        Layout::new(stream.number()?.into(), stream.number()?.into()).map_err(Error::new)?;
    for _ in 0..stream.byte()? {
        let token = stream
            .square(&layout)?
            .ok_or_else(|| damaged("a token has no square"))?;
        layout.tokens.push(token);
    }
    stream.bytes::<4>()?;

    const SIDES: [Direction; 4] = [Up, Right, Down, Left];
    let mut walls = vec![[false; 4]; layout.area()];
    for side in 0..4 {
        for square in &mut walls {
            square[side] = stream.byte()? != 0;
        }
    }
    for (square, sides) in layout.squares().zip(&walls) {
        layout.set(Obstruction::Obstacle(square), *sides == [true; 4]);
    }
    for (square, sides) in layout.squares().zip(&walls) {
        for (direction, _) in SIDES.into_iter().zip(sides).filter(|(_, walled)| **walled) {
            // An obstacle needs no walls around it.
            if !layout.is_obstacle(square) && !layout.is_obstacle(square.step(direction)) {
                layout.set(Obstruction::wall(square, direction), true);
            }
        }
    }

    for _ in 0..stream.number()? {
        stream.bytes::<6>()?;
    }
    let at = stream
        .square(&layout)?
        .ok_or_else(|| Error::new("the dump has no active goal, so there is no target"))?;
    let owner = Some(stream.byte()?)
        .filter(|&token| token != u8::MAX)
        .map(usize::from);
    // A dump's tokens have colours and no letters. The one that must reach the goal is A, as in any
    // other file of this game, so it changes places with the first.
    let hero = owner.filter(|&token| token < layout.tokens.len());
    if let Some(hero) = hero {
        layout.tokens.swap(0, hero);
    }
    let owner = hero.map(|_| 0).or(owner);
    layout.targets.push(Target { at, owner });
    Board::new(layout).map_err(Error::new)
}
