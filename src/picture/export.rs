//! Anything that can be saved as a picture, and the kinds of file that it can be saved as.

use std::path::Path;

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2};

use super::handout::Handout;
use super::{Mark, pdf, svg};
use crate::format::{self, Error};
use crate::study::chart::Chart;
use crate::system::files;

/// The kinds of file that a picture can be saved as. Each displays as its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Image {
    Svg,
    Png,
    Pdf,
}

impl Image {
    /// The kind that a file's extension asks for.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        files::extension(path).parse().ok()
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Drawing {
    Puzzle(Box<Handout>),
    Chart(Chart),
    /// A page of some size, and its marks.
    Sheet((Vec2, Vec<Mark>)),
}

impl Drawing {
    /// Saves the picture on white: as PNG or PDF if the name ends so, and otherwise as SVG.
    pub(crate) fn save(self, path: &Path) -> Result<(), Error> {
        if Image::of(path) == Some(Image::Pdf) {
            let page = match self {
                Self::Puzzle(handout) => handout.sheet(),
                Self::Sheet(sheet) => sheet,
                Self::Chart(_) => {
                    return Err(Error::new("a plot can be saved as .svg or .png").in_file(path));
                }
            };
            return format::save(
                path,
                &pdf::document([page]).map_err(|error| error.in_file(path))?,
            );
        }
        let svg = self.svg();
        match Image::of(path) {
            Some(Image::Png) => format::save(
                path,
                &svg::to_png(&svg).map_err(|error| error.in_file(path))?,
            ),
            _ => format::save(path, svg.as_bytes()),
        }
    }

    /// The picture on white.
    pub(crate) fn svg(self) -> String {
        let on_white = |(size, mut marks): (Vec2, Vec<Mark>)| {
            marks.insert(
                0,
                Mark::filled(
                    Rect::from_min_size(Pos2::ZERO, size.ceil()),
                    0.0,
                    Color32::WHITE,
                ),
            );
            svg::document(size, &marks)
        };
        match self {
            Self::Puzzle(handout) => on_white(handout.sheet()),
            Self::Chart(chart) => chart.svg(),
            Self::Sheet(sheet) => on_white(sheet),
        }
    }
}
