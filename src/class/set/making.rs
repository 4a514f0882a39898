//! Draws the puzzles of a set. Each has a seed of its own, made of the set's seed and its name.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::check::reference::ReferenceRun;
use crate::class::roster::{Roster, Student};
use crate::puzzle::generate::{GenerateError, PuzzleSpec};
use crate::puzzle::{Algorithm, Move, Puzzle, new_monitor};
use crate::search::{Bug, Control, Halt, Limits};
use crate::system::names;
use crate::system::words::counted;

/// The folder in a set that holds all that students may see.
pub(crate) const FOR_STUDENTS: &str = "for-students";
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
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Members {
    /// So many puzzles, whose optima rise evenly to `last_moves` if that is given.
    Numbered {
        count: usize,
        last_moves: Option<u32>,
    },
    Named(Roster),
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
    /// The student that it is for, or its number.
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    /// The file that its student had it in already.
    pub(crate) earlier_file: Option<PathBuf>,
    /// Whether it is proven to have only one distinct optimal solution.
    pub(crate) is_only: bool,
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
    /// The class, if each student has a puzzle of their own.
    pub(crate) roster: Option<Roster>,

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

impl Entry {
    /// Its path in the set's folder.
    pub(super) fn file(&self, extension: &str) -> String {
        format!("{FOR_STUDENTS}/{}.{extension}", self.stem)
    }
}

/// A puzzle that a student has been given already.
pub(crate) struct Earlier {
    /// Their number in the roster.
    pub(super) student: usize,
    pub(super) puzzle: Puzzle,
    pub(super) file: PathBuf,
}

/// One puzzle that a set is to have.
struct Slot {
    spec: PuzzleSpec,
    student: Student,
    /// The puzzle's own name. It has the student's id if they have a namesake.
    title: String,
    stem: String,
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
            .map(|reference| reference.expanded.max(1) as f64)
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

    fn entry(
        &self,
        slot: &Slot,
        drawn: Puzzle,
        earlier_file: Option<PathBuf>,
    ) -> Result<Entry, Halt> {
        let puzzle = Puzzle::new(slot.title.clone(), String::new(), drawn.body);
        let solution = puzzle
            .shortest(&mut new_monitor(self.limits, self.control))?
            .map_err(|_| Bug::MissedSolution)?;
        let counters = KEY_ALGORITHMS
            .map(|algorithm| ReferenceRun::of(&puzzle, algorithm, self.limits, self.control));
        Ok(Entry {
            stem: slot.stem.clone(),
            name: slot.student.name.clone(),
            id: slot.student.id.clone(),
            earlier_file,
            is_only: puzzle.has_one_solution(solution.len(), self.limits, self.control),
            puzzle,
            solution,
            counters,
        })
    }
}

impl SetSpec {
    fn slots(&self) -> Vec<Slot> {
        match &self.members {
            Members::Named(roster) => {
                let counts = roster
                    .students
                    .iter()
                    .counts_by(|student| names::key(&student.name));
                let slot = |student: &Student| {
                    let title = if counts[&names::key(&student.name)] > 1 {
                        student.label()
                    } else {
                        student.name.clone()
                    };
                    Slot {
                        spec: self.spec,
                        student: student.clone(),
                        stem: names::file_stem(&title),
                        title,
                    }
                };
                roster.students.iter().map(slot).collect()
            }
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
                    let title = format!("Puzzle {}", number + 1);
                    Slot {
                        spec: moves.map_or(self.spec, |moves| self.spec.with_moves(moves)),
                        student: Student::new(title.clone(), None),
                        title,
                        stem: format!("puzzle-{:0digits$}", number + 1),
                    }
                };
                (0..count).map(place).collect()
            }
        }
    }

    /// Makes the set. Students keep their `earlier` puzzles, if those are of the kind that is asked for.
    /// `limits` are for each puzzle, and `progress` hears how many are done, of how many.
    pub(crate) fn generate(
        &self,
        earlier: Vec<Earlier>,
        limits: Limits,
        control: &Control,
        progress: impl Fn(usize, usize),
    ) -> Result<Set, SetError> {
        let picker = PuzzlePicker {
            seed: self.seed,
            limits,
            control,
        };
        let slots = self.slots();

        let is_level = !matches!(
            self.members,
            Members::Numbered {
                last_moves: Some(_),
                ..
            }
        );
        progress(0, slots.len());
        let usual = if is_level && self.spec.moves().is_some() {
            picker.usual_effort(self.spec)?
        } else {
            None
        };
        let mut set = Set {
            seed: self.seed,
            entries: Vec::new(),
            roster: if let Members::Named(roster) = &self.members {
                Some(roster.clone())
            } else {
                None
            },
            warnings: Vec::new(),
        };
        let mut kept = HashMap::new();
        for Earlier {
            student,
            puzzle,
            file,
        } in earlier
            .into_iter()
            .filter(|earlier| self.spec.could_make(&earlier.puzzle))
        {
            let entry = picker
                .entry(&slots[student], puzzle, Some(file))
                .map_err(GenerateError::from)?;
            kept.extend(
                self.spec
                    .moves()
                    .is_none_or(|moves| moves as usize == entry.solution.len())
                    .then_some((student, entry)),
            );
        }
        let mut shapes: HashSet<_> = kept.values().map(|entry| entry.puzzle.shape()).collect();
        if shapes.len() < kept.len() {
            set.warnings.push("Some students had the same puzzle already, and keep it. A set in a new folder gives each their own.".to_owned());
        }
        for (number, slot) in slots.iter().enumerate() {
            set.entries.push(match kept.remove(&number) {
                Some(entry) => entry,
                None => {
                    let puzzle = picker
                        .pick(slot.spec, &slot.title, usual, |puzzle| {
                            !shapes.contains(&puzzle.shape())
                        })?
                        .ok_or(SetError::TooFew(shapes.len()))?;
                    shapes.insert(puzzle.shape());
                    picker
                        .entry(slot, puzzle, None)
                        .map_err(GenerateError::from)?
                }
            });
            progress(set.entries.len(), slots.len());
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
        match self
            .entries
            .iter()
            .filter(|entry| entry.earlier_file.is_some())
            .count()
        {
            0 => counted(self.entries.len(), "puzzle"),
            kept => format!(
                "{} ({kept} as before)",
                counted(self.entries.len(), "puzzle")
            ),
        }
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
