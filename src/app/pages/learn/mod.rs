//! The pages that teach: lessons, a search step by step, and the graph of positions.

mod graph;
mod inside;
mod lesson_editor;
mod lesson_searches;
mod lessons;
mod question_editor;
mod taking;

pub(crate) use graph::Graph;
pub(crate) use inside::Inside;
pub(crate) use lessons::Lessons;
