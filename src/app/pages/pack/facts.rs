//! What the solver knows of each level of a pack. A level is solved once, however it is moved
//! about.

use std::collections::HashMap;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use crate::app::model::files::wins::WinKey;
use crate::app::model::{Task, Workspace, background_limits};
use crate::format::native;
use crate::print::booklet::BookletEntry;
use crate::puzzle::{Draft, Puzzle};
use crate::search::{Control, Role};
use crate::study::analysis::{self, Optimum};
use crate::study::difficulty::{self, Difficulty};

pub(super) struct LevelFacts {
    pub(super) optimum: Optimum,
    pub(super) rating: (Difficulty, u64),
    pub(super) win_key: WinKey,
    /// Whether the level is proven to have only one distinct solution.
    is_only: bool,
}

impl LevelFacts {
    fn of(puzzle: &Puzzle, control: &Control) -> Option<Self> {
        let limits = background_limits(analysis::SECONDS);
        // A search that fails has proven nothing, and the other levels still need theirs.
        let optimum = Optimum::of(puzzle, limits, control).unwrap_or(Optimum::AtLeast {
            moves: 0,
            best: None,
        });
        let is_only = match &optimum {
            Optimum::Known(Ok(moves)) => puzzle.has_one_solution(moves.len(), limits, control),
            _ => false,
        };
        let facts = Self {
            is_only,
            optimum,
            rating: difficulty::rate(puzzle, control),
            win_key: WinKey::of(puzzle),
        };
        // Cancelling may have cut the rating short, so the facts are then discarded.
        (!control.is_cancelled()).then_some(facts)
    }

    /// The moves of a shortest solution, if that is proven.
    pub(super) fn moves(&self) -> Option<usize> {
        match &self.optimum {
            Optimum::Known(Ok(moves)) => Some(moves.len()),
            _ => None,
        }
    }
}

/// A level, with the facts about it that are known so far.
pub(super) struct Level<'a> {
    pub(super) draft: &'a Draft,
    /// `None` while the level lacks a token or a target.
    pub(super) puzzle: Option<&'a Puzzle>,
    pub(super) facts: Option<&'a LevelFacts>,
}

impl Level<'_> {
    /// Whether the solver has yet to look at the level.
    pub(super) fn is_pending(&self) -> bool {
        self.puzzle.is_some() && self.facts.is_none()
    }

    pub(super) fn is_unsolvable(&self) -> bool {
        self.facts
            .is_some_and(|facts| matches!(facts.optimum, Optimum::Known(Err(_))))
    }

    /// The level for a booklet, if its optimum is known.
    pub(super) fn booklet_entry(&self) -> Option<BookletEntry> {
        let facts = self.facts?;
        let Optimum::Known(answer) = &facts.optimum else {
            return None;
        };
        Some(BookletEntry {
            puzzle: self.puzzle?.clone(),
            solution: answer.clone().ok(),
            is_only: facts.is_only,
        })
    }
}

/// A finished level, and the key by which its facts are kept.
type Keyed = (u64, Puzzle);

/// A fingerprint ignores the names of a map's places, but a route is made of those names.
fn key_of(puzzle: &Puzzle) -> u64 {
    match puzzle.named_positions() {
        Some(_) => xxh3_64(native::write(&Draft::unnamed(puzzle.draft().sketch)).as_bytes()),
        None => puzzle.fingerprint(),
    }
}

type FactsByKey = Vec<(u64, Arc<LevelFacts>)>;

#[derive(Default)]
pub(super) struct PackFacts {
    /// The levels as they were last seen, and each as a puzzle.
    drafts: Vec<Draft>,
    puzzles: Vec<Option<Keyed>>,
    known: HashMap<u64, Arc<LevelFacts>>,
    /// Solves the levels whose facts are not known. The task's progress is the facts found so far.
    task: Task<Vec<Keyed>, (), FactsByKey>,
}

impl PackFacts {
    /// Collects the facts that have been found, and starts the solver on any level that is new.
    pub(super) fn refresh(&mut self, levels: &[Draft], workspace: &Workspace) {
        if let Some((_, run)) = self.task.latest() {
            for (key, facts) in run.progress() {
                self.known.entry(*key).or_insert_with(|| facts.clone());
            }
        }
        if self.drafts == levels {
            return;
        }
        let keyed = |draft: &Draft| draft.puzzle().ok().map(|own| (key_of(&own), own));
        let key = |keyed: &Option<Keyed>| keyed.as_ref().map(|(key, _)| *key);
        let old_keys: Vec<_> = self.puzzles.iter().map(key).collect();
        self.puzzles.resize(levels.len(), None);
        for (index, level) in levels.iter().enumerate() {
            if self.drafts.get(index) != Some(level) {
                self.puzzles[index] = keyed(level);
            }
        }
        self.drafts = levels.to_vec();
        // Renaming a level leaves the solver at its work.
        if self.puzzles.iter().map(key).eq(old_keys) {
            return;
        }
        let new = self
            .puzzles
            .iter()
            .flatten()
            .filter(|(key, _)| !self.known.contains_key(key));
        let workers = workspace.workers.with_role(Role::Background);
        self.task
            .start(new.cloned().collect(), &workers, |puzzles, handle| {
                for (key, puzzle) in puzzles {
                    let Some(facts) = LevelFacts::of(&puzzle, &handle.control) else {
                        return;
                    };
                    handle.update(|found| found.push((key, Arc::new(facts))));
                }
            });
    }

    /// The levels as of the last [`PackFacts::refresh`].
    pub(super) fn levels(&self) -> Vec<Level<'_>> {
        let levels = self
            .drafts
            .iter()
            .zip(&self.puzzles)
            .map(|(draft, keyed)| Level {
                draft,
                puzzle: keyed.as_ref().map(|(_, puzzle)| puzzle),
                facts: keyed
                    .as_ref()
                    .and_then(|(key, _)| self.known.get(key))
                    .map(|facts| &**facts),
            });
        levels.collect()
    }
}
