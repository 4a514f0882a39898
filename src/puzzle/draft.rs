//! A puzzle in the making.

use derive_more::Constructor;

use super::{Body, Domain, Kind, Position, Puzzle, Sketch, dispatch};
use crate::slide::Layout;

/// What an editor holds and a file describes. Unlike a [`Puzzle`], it may lack a token or a target.
#[derive(Clone, Debug, PartialEq, Eq, Constructor)]
pub(crate) struct Draft {
    pub(crate) name: String,
    pub(crate) notes: String,
    pub(crate) sketch: Sketch,
}

impl Draft {
    pub(crate) fn unnamed(sketch: impl Into<Sketch>) -> Self {
        Self::new(String::new(), String::new(), sketch.into())
    }

    /// What a new document of this kind starts from.
    pub(crate) fn blank(kind: Kind) -> Self {
        dispatch!(kind, Kind as D => Self::unnamed(D::blank()))
    }

    pub(crate) fn kind(&self) -> Kind {
        dispatch!(self.sketch, Sketch(_) as D => D::INFO.kind)
    }

    pub(crate) fn start(&self) -> Position {
        dispatch!(&self.sketch, Sketch(sketch) as D => <D as Domain>::start(sketch).into())
    }

    /// The draft with the rule that a token must turn. Only a board has tokens, so any other stays as it is.
    #[must_use]
    pub(crate) fn with_must_turn(mut self) -> Self {
        if let Ok(mut layout) = Layout::try_from(self.sketch.clone()) {
            layout.rules.must_turn = true;
            self.sketch = layout.into();
        }
        self
    }

    /// The puzzle, or in words what the draft lacks.
    pub(crate) fn puzzle(&self) -> Result<Puzzle, String> {
        let body = dispatch!(&self.sketch, Sketch(sketch) as D => D::from_sketch(sketch)?.into());
        Ok(Puzzle::new(self.name.clone(), self.notes.clone(), body))
    }
}

impl Puzzle {
    /// The puzzle, with the rule that a token must turn if that is `wanted`.
    #[must_use]
    pub(crate) fn turning_if(self, wanted: bool) -> Self {
        wanted
            .then(|| self.draft().with_must_turn().puzzle().ok())
            .flatten()
            .unwrap_or(self)
    }

    pub(crate) fn draft(&self) -> Draft {
        let sketch = dispatch!(&self.body, Body(body) => body.sketch().clone().into());
        Draft::new(self.name.clone(), self.notes.clone(), sketch)
    }
}
