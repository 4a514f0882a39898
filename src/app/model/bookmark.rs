//! Where a page that shows a search stands. A scene of a lesson is made from it, and the next start goes back to it.

use super::Method;
use crate::explain::lesson::SceneView;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bookmark {
    pub(crate) view: SceneView,
    pub(crate) methods: Vec<Method>,
    /// It counts what the view's steps count.
    pub(crate) step: usize,
    /// Whether the searches are quick enough to run again unasked.
    pub(crate) is_quick: bool,
}
