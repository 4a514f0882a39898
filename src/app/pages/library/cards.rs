//! What the library knows of each puzzle. It is worked out in the background, and only for those that are asked about.

use std::collections::HashMap;

use crate::app::model::files::wins::WinKey;
use crate::app::model::{Job, Workers};
use crate::format::Source;
use crate::puzzle::Draft;
use crate::study::difficulty::{self, Difficulty};

/// So many cards are made at a time, so that the first of a large folder come soon.
const BATCH: usize = 48;

pub(super) struct Card {
    pub(super) draft: Draft,
    pub(super) win_key: WinKey,
    pub(super) rating: (Difficulty, u64),
}

#[derive(Default)]
pub(super) struct Cards {
    /// A file that cannot be read has `None`.
    pub(super) known: HashMap<Source, Option<Card>>,
    wanted: Vec<Source>,
    job: Job<Vec<(Source, Option<Card>)>>,
}

impl Cards {
    /// The card of a source, if it has been made. If not, it soon will be.
    pub(super) fn ask(&mut self, source: &Source) -> Option<&Option<Card>> {
        if !self.known.contains_key(source)
            && !self.job.is_running()
            && self.wanted.len() < BATCH
            && !self.wanted.contains(source)
        {
            self.wanted.push(source.clone());
        }
        self.known.get(source)
    }

    pub(super) fn get(&self, source: &Source) -> Option<&Card> {
        self.known.get(source)?.as_ref()
    }

    pub(super) fn keep_up(&mut self, workers: &Workers) {
        self.known.extend(self.job.result().into_iter().flatten());
        if self.wanted.is_empty() {
            return;
        }
        let wanted = std::mem::take(&mut self.wanted);
        self.job = workers.compute(|control| {
            let card = |source: Source| {
                let card = source.load().ok().map(|puzzle| Card {
                    win_key: WinKey::of(&puzzle),
                    rating: difficulty::rate(&puzzle, control),
                    draft: puzzle.draft(),
                });
                (source, card)
            };
            wanted.into_iter().map(card).collect()
        });
    }
}
