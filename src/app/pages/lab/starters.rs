//! The scripts to start from, and the list of what a script can read.

use crate::app::document::ScriptDocument;
use crate::puzzle::Kind;

pub(in crate::app) struct Starter {
    pub(in crate::app) kind: Kind,
    pub(in crate::app) title: &'static str,
    pub(in crate::app) name: &'static str,
    pub(in crate::app) text: &'static str,
}

macro_rules! starter {
    ($kind:ident, $title:literal, $name:literal) => {
        Starter {
            kind: Kind::$kind,
            title: $title,
            name: $name,
            text: include_str!(concat!("../../../../assets/scripts/", $name)),
        }
    };
}

pub(in crate::app) const ALL: [Starter; 6] = [
    starter!(Slide, "In line with a target", "in-line.rhai"),
    starter!(Slide, "The nearest token", "nearest-token.rhai"),
    starter!(Slide, "Squares to go (wrong on purpose)", "squares-to-go.rhai"),
    starter!(Globe, "Tile distances, divided by 12", "tile-distances.rhai"),
    starter!(Globe, "The farthest tile", "farthest-tile.rhai"),
    starter!(Globe, "Misplaced tiles (wrong on purpose)", "misplaced-tiles.rhai"),
];

impl Starter {
    pub(super) fn document(&self) -> ScriptDocument {
        ScriptDocument::fresh(self.name, self.text)
    }
}

pub(in crate::app) fn first_for(kind: Kind) -> ScriptDocument {
    ALL.iter().find(|starter| starter.kind == kind).unwrap_or(&ALL[0]).document()
}

/// Whether it is just a starter for the other kind of puzzle, which nobody will miss.
pub(in crate::app) fn is_untouched_and_unsuited(script: &ScriptDocument, kind: Kind) -> bool {
    script.file.is_none()
        && !script.is_unsaved()
        && ALL.iter().any(|starter| starter.kind != kind && starter.text == script.text)
}

/// Each thing that a script can read, and what it is.
pub(super) fn readable(kind: Kind) -> &'static [(&'static str, &'static str)] {
    match kind {
        Kind::Slide => &[
            ("state.tokens", "The tokens, from A on"),
            ("token.x, token.y", "Its square, from (0, 0) at the top left"),
            ("token.distance", "Its moves to a target if it could stop anywhere"),
            ("state.targets", "The targets, each with x and y"),
            ("state.width, state.height", "The board's size"),
            ("state.is_obstacle(x, y)", "True off the board too"),
        ],
        Kind::Globe => &[
            ("state.tiles", "The 30 tiles"),
            ("tile.lat, tile.lon", "Where it is, in degrees"),
            ("tile.target_lat, tile.target_lon", "Where it belongs"),
            ("tile.distance", "The turns that this tile alone needs"),
        ],
    }
}
