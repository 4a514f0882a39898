//! Undo and redo, by keeping every earlier and later content whole.

use std::sync::atomic::{AtomicU64, Ordering};

/// Identifies one gesture, such as a drag or the typing in one field. Consecutive edits with the
/// same stroke are one undo step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stroke {
    gesture: u64,
    part: usize,
}

impl Stroke {
    /// A stroke that differs from every other.
    pub(crate) fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self {
            gesture: NEXT.fetch_add(1, Ordering::Relaxed),
            part: 0,
        }
    }

    /// One part of a gesture that is undone in several steps.
    pub(crate) fn part(self, part: usize) -> Self {
        Self { part, ..self }
    }
}

#[derive(Clone)]
pub(super) struct History<T> {
    pub(super) present: T,
    /// What undo goes back to, the oldest first.
    pub(super) past: Vec<T>,
    /// What redo goes on to, the nearest last.
    future: Vec<T>,
    /// The gesture that made the latest edit.
    stroke: Option<Stroke>,
}

impl<T: PartialEq> History<T> {
    pub(super) fn new(present: T) -> Self {
        Self {
            present,
            past: Vec::new(),
            future: Vec::new(),
            stroke: None,
        }
    }

    /// Replaces the present content, and returns whether the new content differs.
    pub(super) fn edit(&mut self, content: T, stroke: Option<Stroke>) -> bool {
        if content == self.present {
            return false;
        }
        let before = std::mem::replace(&mut self.present, content);
        if stroke.is_none() || stroke != self.stroke {
            self.past.push(before);
        }
        self.stroke = stroke;
        self.future.clear();
        true
    }

    /// Makes the next edit an undo step of its own, whichever gesture it belongs to.
    pub(super) fn end_stroke(&mut self) {
        self.stroke = None;
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub(super) fn undo(&mut self) {
        if let Some(earlier) = self.past.pop() {
            self.future
                .push(std::mem::replace(&mut self.present, earlier));
            self.end_stroke();
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(later) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.present, later));
        }
    }
}
