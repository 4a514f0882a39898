//! Reads the flags' values, and says what was expected of a wrong one.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use crate::format;
use crate::picture::export::Image;
use crate::puzzle::Heuristic;
use crate::search::Weight;
use crate::slide::generate::BoardStyle;
use crate::study::export::Style;
use crate::system::files;

pub(super) fn style() -> impl TypedValueParser<Value = Style> {
    PossibleValuesParser::new(Style::VARIANTS).try_map(|name| name.parse::<Style>())
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse().map(Duration::try_from_secs_f64) {
        Ok(Ok(time)) if !time.is_zero() => Ok(time),
        _ => Err("expected a number of seconds above 0, such as 2.5"),
    }
}

pub(super) fn positive(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse()
        .map_err(|_| "expected a whole number from 1 up")
}

pub(super) fn weight(text: &str) -> Result<Weight, &'static str> {
    let weight = text.parse().ok().and_then(Weight::new);
    weight.ok_or("expected a number from 1 to 1000, such as 1.5")
}

pub(super) fn image_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match Image::of(&path) {
        Some(_) => Ok(path),
        None => Err("the name of a picture must end in .svg or .png"),
    })
}

pub(super) fn size(text: &str) -> Result<(u16, u16), &'static str> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| width.trim().parse().ok().zip(height.trim().parse().ok()));
    sides.ok_or("expected a width and a height from 1 to 4096, such as 8x8")
}

pub(super) fn heuristic(name: &str) -> Result<Heuristic, String> {
    let path = Path::new(name);
    name.parse()
        .or_else(|unknown: crate::puzzle::RequestError| {
            match files::extension(path) == "rhai" || path.is_file() {
                true => format::read_script(path)
                    .map(Heuristic::Script)
                    .map_err(|error| error.without_file()),
                false => Err(unknown.to_string()),
            }
        })
}

pub(super) fn board_style() -> impl TypedValueParser<Value = BoardStyle> {
    PossibleValuesParser::new(BoardStyle::VARIANTS).try_map(|name| name.parse::<BoardStyle>())
}
