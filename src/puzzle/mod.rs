//! A puzzle of either kind, and the one way to run a search on it: [`Puzzle::solve`].

mod draft;
pub(crate) mod generate;
mod position;
mod report;
mod request;
mod run;
pub(crate) mod script;
pub(crate) mod space;
pub(crate) mod trace;

pub(crate) use draft::{Draft, Sketch};
pub use position::Move;
pub(crate) use position::{Position, Step};
pub use report::{Report, Status};
pub use request::{Algorithm, Heuristic, Request, RequestError};
pub(crate) use run::{Answer, count_moves};
pub use script::{Script, ScriptError};
pub use space::Explorer;

use crate::globe::Globe;
use crate::slide::Board;

/// The two kinds of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// Tokens that slide on a grid.
    Slide,
    /// The three-ring globe.
    Globe,
}

impl Kind {
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Slide => "a sliding puzzle",
            Self::Globe => "a globe",
        }
    }
}

/// A well-formed puzzle, which may still have no solution. Get one from [`crate::format`]. Clones are cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) name: String,
    pub(crate) notes: String,
    pub(crate) body: Body,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Body {
    Slide(Board),
    Globe(Globe),
}

impl Puzzle {
    pub(crate) fn unnamed(body: Body) -> Self {
        Self { name: String::new(), notes: String::new(), body }
    }

    /// Its title, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What its author has to say of it, which may be nothing.
    pub fn notes(&self) -> &str {
        &self.notes
    }

    /// Which kind it is.
    pub fn kind(&self) -> Kind {
        match self.body {
            Body::Slide(_) => Kind::Slide,
            Body::Globe(_) => Kind::Globe,
        }
    }
}
