//! RON, the native format.

mod outline;
mod write;

use serde::Deserialize;
use serde::de::DeserializeOwned;

pub(super) use self::outline::WORDS;
use self::outline::{Outline, opening};
pub(crate) use self::write::write;
use super::Error;
use super::tiles::{self, Entry};
use crate::puzzle::{Draft, Kind, Puzzle, Sketch};
use crate::slide::{Direction, Flaw, Goal, Layout, Obstruction, Square, Target};

/// The version that is written. `tests/formats` keeps a sample of every version that ever was.
const VERSION: u64 = 1;

type Pair = (u32, u32);

#[derive(Deserialize)]
#[serde(rename = "Slide", deny_unknown_fields)]
struct SlideFile {
    #[serde(default, rename = "version")]
    _version: u64,
    #[serde(default)]
    name: String,
    #[serde(default)]
    notes: String,
    width: u64,
    height: u64,
    #[serde(default)]
    obstacles: Vec<Pair>,
    #[serde(default)]
    walls: Vec<(u32, u32, Side)>,
    tokens: Vec<Pair>,
    targets: Vec<TargetEntry>,
    #[serde(default)]
    goal: Goal,
}

#[derive(Clone, Copy, Deserialize)]
enum Side {
    North,
    South,
    West,
    East,
}

#[derive(Deserialize)]
#[serde(rename = "Target", deny_unknown_fields)]
struct TargetEntry {
    at: Pair,
    #[serde(default)]
    token: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename = "Globe", deny_unknown_fields)]
struct GlobeFile {
    #[serde(default, rename = "version")]
    _version: u64,
    #[serde(default)]
    name: String,
    #[serde(default)]
    notes: String,
    tiles: Vec<TileEntry>,
}

#[derive(Deserialize)]
#[serde(rename = "Tile", deny_unknown_fields)]
struct TileEntry {
    id: String,
    at: Pair,
    target: Pair,
}

pub(super) fn recognises(text: &str) -> bool {
    opening(text).is_some()
}

pub(super) fn read(text: &str) -> Result<Puzzle, Error> {
    let outline = Outline::of(text);
    interpret(&outline)?.puzzle().map_err(|flaw| locate(flaw, &outline))
}

/// Like [`read`], but a board may lack tokens or targets.
pub(crate) fn read_draft(text: &str) -> Result<Draft, Error> {
    interpret(&Outline::of(text))
}

fn interpret(outline: &Outline) -> Result<Draft, Error> {
    // A newer file may have fields that are unknown here, and to complain of those would mislead.
    if let Some((line, version)) = outline.version().filter(|&(_, version)| version != VERSION) {
        let cause = match version {
            0 => "there is no version 0: the first is 1".to_owned(),
            _ => format!(
                "this file has version {version}, and this program reads up to version {VERSION}: install a newer Puzzlescope"
            ),
        };
        return Err(Error::at(line, cause));
    }
    match outline.kind {
        Kind::Slide => slide(deserialize(&outline.text)?, outline),
        Kind::Globe => {
            let GlobeFile { name, notes, tiles, .. } = deserialize(&outline.text)?;
            let lines = outline.item_lines("tiles").chain(std::iter::repeat(1));
            let entries = tiles
                .into_iter()
                .zip(lines)
                .map(|(TileEntry { id, at, target }, line)| Ok(Entry { id, at, target, line }));
            Ok(Draft { name, notes, sketch: Sketch::Globe(tiles::assemble(entries)?) })
        }
    }
}

fn deserialize<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.from_str(text).map_err(|error| {
        let at = error.span.end;
        let rest_is_blank =
            || text.lines().skip(at.line - 1).flat_map(str::chars).skip(at.col - 1).all(char::is_whitespace);
        let cause = match error.code {
            ron::Error::MissingStructField { .. } => error.code.to_string(),
            _ if rest_is_blank() => format!("the file ends too soon ({})", error.code),
            ron::Error::IntegerOutOfBounds => {
                "this number is out of range: expected a whole number from 0 to 1024".to_owned()
            }
            ron::Error::SuggestRawIdentifier(found) => {
                format!(
                    "expected a field's name, but found {found}: a target, for one, is written (at: (2, 3))"
                )
            }
            ron::Error::InvalidIntegerDigit { .. } | ron::Error::ExpectedInteger => {
                format!("expected a whole number in column {}. Tokens go by number too: A is 0", at.col)
            }
            other => format!("{other} (column {})", at.col),
        };
        Error::at(at.line, cause)
    })
}

fn slide(file: SlideFile, outline: &Outline) -> Result<Draft, Error> {
    let SlideFile { name, notes, width, height, .. } = file;
    let mut layout = Layout::new(width, height).map_err(|flaw| locate(flaw, outline))?;
    let square = |field: &str, item: usize, (x, y): Pair| {
        if u64::from(x) < width && u64::from(y) < height {
            return Ok(Square::new(x as u16, y as u16));
        }
        let cause = format!(
            "({x}, {y}) in `{field}` is outside the board, which runs from (0, 0) to ({}, {})",
            width - 1,
            height - 1
        );
        Err(Error::new(cause).on_line(outline.line(field, Some(item))))
    };
    for (item, &at) in file.obstacles.iter().enumerate() {
        layout.set(Obstruction::Obstacle(square("obstacles", item, at)?), true);
    }
    for (item, &(x, y, side)) in file.walls.iter().enumerate() {
        layout.set(Obstruction::wall(square("walls", item, (x, y))?, Direction::ALL[side as usize]), true);
    }
    for (item, &at) in file.tokens.iter().enumerate() {
        layout.tokens.push(square("tokens", item, at)?);
    }
    for (item, target) in file.targets.iter().enumerate() {
        layout.targets.push(Target { at: square("targets", item, target.at)?, owner: target.token });
    }
    layout.goal = file.goal;
    layout.check_draft().map_err(|flaw| locate(flaw, outline))?;
    Ok(Draft { name, notes, sketch: Sketch::Slide(layout) })
}

fn locate(flaw: Flaw, outline: &Outline) -> Error {
    let (field, item) = match flaw {
        Flaw::Size { side, .. } => (side, None),
        Flaw::NoToken | Flaw::TooManyTokens => ("tokens", None),
        Flaw::NoTarget | Flaw::TooManyTargets => ("targets", None),
        Flaw::TokenBlocked { token, .. } | Flaw::TokensTogether { token, .. } => ("tokens", Some(token)),
        Flaw::TargetBlocked { target, .. } | Flaw::NoSuchOwner { target, .. } => ("targets", Some(target)),
    };
    Error::new(flaw).on_line(outline.line(field, item))
}
