//! The puzzle that the pages work on.

use super::document::{DocumentId, Tab};
use crate::puzzle::{Draft, Puzzle};
use crate::search::conventions::Conventions;
use crate::system::words::on_one_line;

/// The puzzle of the tab that was selected last among those that have one. It is worked out again
/// after each action, so that pages need not check the draft in every frame.
pub(crate) struct CurrentPuzzle {
    pub(crate) document: DocumentId,
    /// The puzzle's index in its pack, if it is a level of one.
    pub(crate) level: Option<usize>,
    pub(crate) title: String,
    pub(super) draft: Draft,
    /// The draft as a puzzle, or in words what it lacks. A map without conventions has the user's.
    pub(super) puzzle: Result<Puzzle, String>,
    revision: u64,
    users_conventions: Conventions,
}

impl CurrentPuzzle {
    pub(super) fn of(tab: &Tab, users_conventions: Conventions) -> Option<Self> {
        let draft = tab.draft()?.clone();
        let level = tab.pack().map(|_| tab.level);
        let title = match (level, draft.name.trim()) {
            (None, _) => tab.document.title(),
            (Some(index), "") => format!("Level {}", index + 1),
            (Some(_), name) => on_one_line(name),
        };
        Some(Self {
            document: tab.id(),
            level,
            title,
            puzzle: draft.puzzle().map(|puzzle| {
                if puzzle.conventions().is_empty() {
                    puzzle.with_conventions(users_conventions)
                } else {
                    puzzle
                }
            }),
            users_conventions,
            draft,
            revision: tab.document.revision(),
        })
    }

    pub(super) fn is_up_to_date_with(&self, tab: &Tab, users_conventions: Conventions) -> bool {
        let own = (self.document, self.revision, self.level.unwrap_or(0));
        own == (tab.id(), tab.document.revision(), tab.level)
            && self.users_conventions == users_conventions
    }
}
