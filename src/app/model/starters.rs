//! The scripts to start from.

use super::ScriptDocument;
use crate::puzzle::Kind;

pub(crate) struct Starter {
    pub(crate) kind: Kind,
    pub(crate) title: &'static str,
    pub(crate) name: &'static str,
    pub(crate) text: &'static str,
}

macro_rules! starter {
    ($kind:ident, $title:literal, $name:literal) => {
        Starter {
            kind: Kind::$kind,
            title: $title,
            name: $name,
            text: include_str!(concat!("../../../assets/scripts/", $name)),
        }
    };
}

pub(crate) const ALL: [Starter; 8] = [
    starter!(Slide, "In line with a target", "in-line.rhai"),
    starter!(Slide, "The nearest token", "nearest-token.rhai"),
    starter!(
        Slide,
        "Squares to go (wrong on purpose)",
        "squares-to-go.rhai"
    ),
    starter!(
        Globe,
        "Tile distances, divided by 12",
        "tile-distances.rhai"
    ),
    starter!(Globe, "Exact turns of chosen tiles", "chosen-tiles.rhai"),
    starter!(Map, "Half the given estimate", "half-estimate.rhai"),
    starter!(Globe, "The farthest tile", "farthest-tile.rhai"),
    starter!(
        Globe,
        "Misplaced tiles (wrong on purpose)",
        "misplaced-tiles.rhai"
    ),
];

impl Starter {
    pub(crate) fn document(&self) -> ScriptDocument {
        ScriptDocument::fresh(self.name, self.text)
    }
}

pub(crate) fn first_for(kind: Kind) -> ScriptDocument {
    let first = ALL.iter().find(|starter| starter.kind == kind);
    first.unwrap_or(&ALL[0]).document()
}

/// Whether a script is just a starter for the other kind of puzzle, which nobody will miss.
pub(crate) fn is_untouched_and_unsuited(script: &ScriptDocument, kind: Kind) -> bool {
    script.file.is_none()
        && !script.is_unsaved()
        && ALL
            .iter()
            .any(|starter| starter.kind != kind && starter.text == script.text)
}
