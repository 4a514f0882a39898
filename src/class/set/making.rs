//! Draws the puzzles of a set. Each has a seed of its own, made of the set's seed and its name.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::check::answer::ReferenceRun;
use crate::puzzle::generate::{GenerateError, PuzzleSpec};
use crate::puzzle::{Algorithm, Move, Puzzle, new_monitor};
use crate::search::{Bug, Control, Halt, Limits};
use crate::system::names;
use crate::system::words::counted;

/// The algorithms whose counters the key holds.
pub(crate) const KEY_ALGORITHMS: [Algorithm; 4] = [
    Algorithm::Bfs,
    Algorithm::AStar,
    Algorithm::IdaStar,
    Algorithm::Rbfs,
];
/// A fair puzzle's BFS expansions are within this factor of the usual, and so within 1.5 of any other's.
const FAIR: f64 = 1.22;
/// The puzzles that are drawn to learn what is usual, and the most that are drawn for one place in the set.
const PILOTS: u64 = 9;
const MAX_DRAWS: u64 = 400;

/// Whom or what a set has a puzzle for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Members {
    /// So many puzzles, whose optima rise evenly to `last_moves` if that is given.
    Numbered {
        count: usize,
        last_moves: Option<u32>,
    },
    Named(Vec<String>),
}

#[derive(Clone, Debug)]
pub(crate) struct SetSpec {
    pub(crate) spec: PuzzleSpec,
    pub(crate) members: Members,
    pub(crate) seed: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// The name of its file, without the extension.
    pub(crate) stem: String,
    /// Its name is the student's or a number. It tells neither the optimum nor the seed.
    pub(crate) puzzle: Puzzle,
    pub(crate) solution: Vec<Move>,
    /// For each of [`KEY_ALGORITHMS`], its counters if it finished.
    pub(crate) counters: [Option<ReferenceRun>; 4],
}

#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub(crate) seed: u64,
    pub(crate) entries: Vec<Entry>,
    /// Whether each puzzle is for a student of that name.
    pub(crate) is_named: bool,
    /// Whether two students have the same puzzle.
    pub(crate) has_twins: bool,
    /// In words, each way in which it is less fair or less varied than it should be.
    pub(crate) warnings: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SetError {
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error(
        "only {0} different puzzles of this kind were found: ask for fewer, or for a larger or longer kind"
    )]
    TooFew(usize),
}

impl SetError {
    /// The limit or the stop that ended the work, if that is what it was.
    pub(crate) fn halt(&self) -> Option<&Halt> {
        if let Self::Generate(GenerateError::Halted(halt)) = self {
            Some(halt)
        } else {
            None
        }
    }
}

struct PuzzlePicker<'a> {
    seed: u64,
    limits: Limits,
    control: &'a Control,
}

impl PuzzlePicker<'_> {
    /// Draw number `draw` for the place of this name.
    fn draw(&self, spec: PuzzleSpec, name: &str, draw: u64) -> Result<Puzzle, GenerateError> {
        let seed = xxh3_64_with_seed(format!("{draw} {}", names::key(name)).as_bytes(), self.seed);
        let generated = spec.generate(seed, &mut new_monitor(self.limits, self.control), |_| ())?;
        generated
            .short
            .map_or(Ok(generated.puzzle), |halt| Err(halt.into()))
    }

    /// The expansions of BFS, unless they are too many. No limit but that on expansions may decide this.
    fn effort(&self, puzzle: &Puzzle) -> Option<f64> {
        let limits = Limits {
            threads: 1,
            ..Limits::default()
        };
        ReferenceRun::of(puzzle, Algorithm::Bfs, limits, self.control)
            .map(|ours| ours.expanded.max(1) as f64)
    }

    /// The expansions that such a puzzle usually takes, unless they are too many.
    fn usual_effort(&self, spec: PuzzleSpec) -> Result<Option<f64>, GenerateError> {
        let mut efforts = Vec::new();
        for pilot in 0..PILOTS {
            efforts.push(
                self.effort(&self.draw(spec, "", pilot)?)
                    .unwrap_or(f64::INFINITY),
            );
            if efforts.iter().filter(|effort| effort.is_infinite()).count() > 1 {
                return Ok(None);
            }
        }
        Ok(efforts
            .into_iter()
            .sorted_by(f64::total_cmp)
            .nth(PILOTS as usize / 2))
    }

    /// The first draw that is new and fair, or else the fairest that is new.
    fn pick(
        &self,
        spec: PuzzleSpec,
        name: &str,
        usual: Option<f64>,
        is_new: impl Fn(&Puzzle) -> bool,
    ) -> Result<Option<Puzzle>, GenerateError> {
        let mut fairest: Option<(f64, Puzzle)> = None;
        for draw in 0..MAX_DRAWS {
            let puzzle = self.draw(spec, name, draw)?;
            if is_new(&puzzle) {
                let off = usual.map_or(0.0, |usual| {
                    (self.effort(&puzzle).unwrap_or(f64::INFINITY) / usual)
                        .ln()
                        .abs()
                });
                if off <= FAIR.ln() {
                    return Ok(Some(puzzle));
                }
                fairest = fairest
                    .filter(|(least, _)| *least <= off)
                    .or(Some((off, puzzle)));
            }
        }
        Ok(fairest.map(|(_, puzzle)| puzzle))
    }

    fn entry(&self, stem: String, name: String, drawn: Puzzle) -> Result<Entry, Halt> {
        let puzzle = Puzzle::new(name, String::new(), drawn.body);
        let solution = puzzle
            .shortest(&mut new_monitor(self.limits, self.control))?
            .map_err(|_| Bug::MissedSolution)?;
        let counters = KEY_ALGORITHMS
            .map(|algorithm| ReferenceRun::of(&puzzle, algorithm, self.limits, self.control));
        Ok(Entry {
            stem,
            puzzle,
            solution,
            counters,
        })
    }
}

impl SetSpec {
    /// The spec, the name and the file's stem for each place in the set.
    fn places(&self) -> Vec<(PuzzleSpec, String, String)> {
        match &self.members {
            Members::Named(roster) => roster
                .iter()
                .map(|name| (self.spec, name.clone(), names::file_stem(name)))
                .collect(),
            &Members::Numbered { count, last_moves } => {
                let rising: Option<RangeInclusive<u32>> = self
                    .spec
                    .moves()
                    .zip(last_moves)
                    .map(|(first, last)| first..=last);
                let place = |number: usize| {
                    let part = number as f64 / (count - 1).max(1) as f64;
                    let moves = rising.as_ref().map(|range| {
                        range.start()
                            + (f64::from(range.end().saturating_sub(*range.start())) * part).round()
                                as u32
                    });
                    let digits = count.to_string().len().max(2);
                    (
                        moves.map_or(self.spec, |moves| self.spec.with_moves(moves)),
                        format!("Puzzle {}", number + 1),
                        format!("puzzle-{:0digits$}", number + 1),
                    )
                };
                (0..count).map(place).collect()
            }
        }
    }

    /// Makes the set. `limits` are for each puzzle, and `progress` hears how many are done, of how many.
    pub(crate) fn generate(
        &self,
        limits: Limits,
        control: &Control,
        progress: impl Fn(usize, usize),
    ) -> Result<Set, SetError> {
        let picker = PuzzlePicker {
            seed: self.seed,
            limits,
            control,
        };
        let places = self.places();
        let is_named = matches!(self.members, Members::Named(_));
        let is_level = !matches!(
            self.members,
            Members::Numbered {
                last_moves: Some(_),
                ..
            }
        );
        progress(0, places.len());
        let usual = if is_level && self.spec.moves().is_some() {
            picker.usual_effort(self.spec)?
        } else {
            None
        };
        let mut set = Set {
            seed: self.seed,
            entries: Vec::new(),
            is_named,
            has_twins: false,
            warnings: Vec::new(),
        };
        let mut shapes = HashMap::new();
        for (spec, name, stem) in &places {
            // A student's puzzle must not depend on who else is in the class.
            let is_new = |puzzle: &Puzzle| is_named || !shapes.contains_key(&puzzle.shape());
            let puzzle = picker
                .pick(*spec, name, usual, is_new)?
                .ok_or(SetError::TooFew(set.entries.len()))?;
            if let Some(twin) = shapes.insert(puzzle.shape(), name) {
                set.has_twins = true;
                set.warnings.push(format!("{twin} and {name} have the same puzzle, but for a rotation or a reflection. Try another seed, or more moves."));
            }
            set.entries.push(
                picker
                    .entry(stem.clone(), name.clone(), puzzle)
                    .map_err(GenerateError::from)?,
            );
            progress(set.entries.len(), places.len());
        }
        if control.is_cancelled() {
            return Err(GenerateError::from(Halt::Cancelled).into());
        }
        set.warnings.extend(set.unfairness().filter(|_| is_level));
        Ok(set)
    }
}

impl Set {
    pub(crate) fn size_in_words(&self) -> String {
        counted(self.entries.len(), "puzzle")
    }

    fn unfairness(&self) -> Option<String> {
        let efforts: Option<Vec<u64>> = self
            .entries
            .iter()
            .map(|entry| Some(entry.counters[0]?.expanded))
            .collect();
        let Some((least, most)) =
            efforts.and_then(|efforts| efforts.into_iter().minmax().into_option())
        else {
            return Some(
                "The puzzles are too large for BFS, so they were not evened out by its expansions."
                    .to_owned(),
            );
        };
        (2 * most > 3 * least.max(1)).then(|| format!("BFS takes from {least} to {most} expansions on them: no nearer puzzles of this kind were found."))
    }
}
