//! Deals a teacher's own puzzles to the slots of a set.

use std::collections::HashSet;

use super::order::Order;
use super::planning::Plan;
use crate::format::{self, Error};
use crate::puzzle::{Pack, Puzzle};
use crate::system::words::counted;

impl Plan {
    /// The plan with a puzzle from `given` for each slot that has none. A set that is generated
    /// stays as it is.
    pub(super) fn deal(mut self, given: Vec<Puzzle>) -> Result<Self, Error> {
        if self.order != Order::Given {
            return Ok(self);
        }
        for (index, puzzle) in given.iter().enumerate() {
            let name = || Pack::name_level(index, puzzle.name());
            format::write(puzzle, self.format)
                .map_err(|error| Error::new(format!("{}: {error}", name())))?;
        }
        let needed = self.slots.iter().filter(|slot| slot.kept.is_none()).count();
        self.dealt = if self.roster.is_some() {
            self.unused_of(given)
        } else {
            self.places_left_of(given)?
        };
        if self.dealt.len() < needed {
            return Err(Error::new(self.shortage(needed)));
        }
        Ok(self)
    }

    /// The puzzles that no student has had, each once. A turned or mirrored copy is the same
    /// puzzle.
    fn unused_of(&self, mut given: Vec<Puzzle>) -> Vec<Puzzle> {
        let identity = |puzzle: &Puzzle| puzzle.shape().ok_or_else(|| puzzle.fingerprint());
        let kept = self.slots.iter().filter_map(|slot| slot.kept.as_ref());
        let former = self.former.iter().map(|former| &former.puzzle);
        let used = kept.map(|kept| &kept.puzzle).chain(former);
        let mut used: HashSet<_> = used.map(identity).collect();
        given.retain(|puzzle| used.insert(identity(puzzle)));
        given
    }

    /// The puzzles of the numbered places that are new. The others must be as they were handed out.
    fn places_left_of(&self, given: Vec<Puzzle>) -> Result<Vec<Puzzle>, Error> {
        let mut left = Vec::new();
        for (index, (slot, puzzle)) in self.slots.iter().zip(given).enumerate() {
            match &slot.kept {
                None => left.push(puzzle),
                Some(kept) if is_unchanged(&kept.puzzle, &puzzle) => {}
                Some(_) => {
                    return Err(Error::new(format!(
                        "{} may have been handed out, and {} differs from it. Put new puzzles at \
                         the end, or replace every puzzle (on the command line, --redraw)",
                        slot.title,
                        Pack::name_level(index, puzzle.name())
                    )));
                }
            }
        }
        Ok(left)
    }

    fn shortage(&self, needed: usize) -> String {
        let left = counted(self.dealt.len(), "different puzzle");
        if self.roster.is_none() {
            return format!("the set would need {needed} more of your puzzles, and has {left}");
        }
        format!(
            "each student gets a puzzle of their own, so it takes {needed} that nobody has had, \
             and you gave {left} of that sort. Add puzzles, or leave the roster out to set them \
             all for everybody"
        )
    }
}

/// Whether a student would see no difference. A fingerprint ignores a map's names and estimates.
fn is_unchanged(kept: &Puzzle, given: &Puzzle) -> bool {
    kept.fingerprint() == given.fingerprint()
        && (kept.named_positions().is_none() || kept.body == given.body)
}
