//! A puzzle in the making.

use super::{Body, Kind, Position, Puzzle};
use crate::globe::Globe;
use crate::slide::{Board, Flaw, Layout, Tokens};

/// What an editor holds and a file describes. Unlike a [`Puzzle`], it may lack a token or a target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Draft {
    pub(crate) name: String,
    pub(crate) notes: String,
    pub(crate) sketch: Sketch,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Sketch {
    Slide(Layout),
    Globe(Globe),
}

impl Draft {
    pub(crate) fn unnamed(sketch: Sketch) -> Self {
        Self { name: String::new(), notes: String::new(), sketch }
    }

    pub(crate) fn kind(&self) -> Kind {
        match self.sketch {
            Sketch::Slide(_) => Kind::Slide,
            Sketch::Globe(_) => Kind::Globe,
        }
    }

    pub(crate) fn start(&self) -> Position {
        match &self.sketch {
            Sketch::Slide(layout) => {
                Position::Slide(Tokens::from_fn(layout.tokens.len(), |token| layout.tokens[token]))
            }
            Sketch::Globe(globe) => Position::Globe(globe.tiles),
        }
    }

    pub(crate) fn puzzle(&self) -> Result<Puzzle, Flaw> {
        let body = match &self.sketch {
            Sketch::Slide(layout) => Body::Slide(Board::new(layout.clone())?),
            Sketch::Globe(globe) => Body::Globe(globe.clone()),
        };
        Ok(Puzzle { name: self.name.clone(), notes: self.notes.clone(), body })
    }
}

impl Puzzle {
    pub(crate) fn draft(&self) -> Draft {
        let sketch = match &self.body {
            Body::Slide(board) => Sketch::Slide(Layout::clone(board)),
            Body::Globe(globe) => Sketch::Globe(globe.clone()),
        };
        Draft { name: self.name.clone(), notes: self.notes.clone(), sketch }
    }
}
