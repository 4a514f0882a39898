//! The names that a format gives to a puzzle's pieces, which answers use too.

/// How a puzzle's own file names its pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Naming {
    /// By letter. Any other naming must show in the answer itself.
    #[default]
    Letters,
    /// By the first letter of their colours.
    Initials,
    /// By numbers, of which this is the first.
    Numbers(usize),
}
