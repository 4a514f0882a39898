//! Carries out the plan of a set: draws the puzzles that are not kept, and solves them all for the
//! key.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use itertools::Itertools;

use super::drawing::{Picked, PuzzlePicker};
use super::order::Order;
use super::planning::{Former, Plan};
use crate::check::reference::{ReferenceRun, Unfinished};
use crate::class::roster::{Roster, Student};
use crate::explain::steps::{RecordedSearch, WorkedTable};
use crate::format::Format;
use crate::puzzle::generate::{GenerateError, PuzzleSpec};
use crate::puzzle::{Algorithm, Move, Puzzle, Request, RunError, new_monitor};
use crate::search::support::in_order::Workers;
use crate::search::{Control, Halt, Limits};

/// The folder in a set that holds all that students may see.
pub(crate) const FOR_STUDENTS: &str = "for-students";
/// The algorithms whose counters the key holds.
pub(crate) const KEY_ALGORITHMS: [Algorithm; 4] = [
    Algorithm::Bfs,
    Algorithm::AStar,
    Algorithm::IdaStar,
    Algorithm::Rbfs,
];
/// A map that a teacher has changed may take far more expansions than a generated one.
const MAX_WORKED_EXPANSIONS: u64 = 200;

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// The puzzle's path in the set's folder.
    pub(crate) file: String,
    /// Whom the puzzle is for. In a numbered set the name is "Puzzle" and a number.
    pub(crate) student: Student,
    /// The file that the puzzle was handed out in, if it is not new.
    pub(crate) earlier_file: Option<PathBuf>,
    /// Whether the puzzle is proven to have only one distinct optimal solution.
    pub(crate) is_only: bool,
    /// The puzzle's name is the student's or a number. It tells neither the optimum nor the seed.
    pub(crate) puzzle: Puzzle,
    pub(crate) solution: Vec<Move>,
    /// For each of [`KEY_ALGORITHMS`], its counters if it finished.
    pub(crate) counters: [Option<ReferenceRun>; 4],
    /// For a map, the worked table of each algorithm that the set asks for.
    pub(crate) worked: Vec<WorkedTable>,
}

impl Entry {
    /// The counters of BFS, which is the first of [`KEY_ALGORITHMS`], if it finished.
    pub(crate) fn bfs(&self) -> Option<ReferenceRun> {
        self.counters[0]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub(crate) order: Order,
    pub(crate) seed: u64,
    pub(crate) format: Format,
    pub(crate) entries: Vec<Entry>,
    /// The class, if each student has a puzzle of their own.
    pub(crate) roster: Option<Roster>,
    pub(super) former: Vec<Former>,
    /// Whether the set takes the place of one whose puzzles it keeps.
    pub(crate) is_update: bool,
    /// In words, each thing about the set that the teacher should know before handing it out.
    pub(crate) warnings: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SetError {
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error(transparent)]
    Halted(#[from] Halt),
    #[error(transparent)]
    Search(#[from] RunError),
    #[error(
        "only {0} different puzzles of this kind were found: ask for fewer, or for a larger or \
        longer kind"
    )]
    TooFew(usize),
    #[error("the puzzle of {0} has been changed, and has no solution now")]
    Changed(String),
    #[error("“{0}” has no solution, so it cannot be set")]
    Unsolvable(String),
}

impl Plan {
    /// Makes the set. `limits` are for each puzzle, and `progress` hears how many are done, of how
    /// many.
    pub(crate) fn make(
        self,
        limits: Limits,
        control: &Control,
        progress: impl Fn(usize, usize),
    ) -> Result<Set, SetError> {
        let picker = PuzzlePicker {
            seed: self.seed,
            limits,
            control,
        };
        let count = self.slots.len();
        progress(0, count);
        let kept = || self.slots.iter().filter_map(|slot| slot.kept.as_ref());
        let is_level = self.order.last_moves().is_none();
        let usual = match self.order.spec() {
            Some(spec) if is_level && spec.moves().is_some() && kept().count() < count => {
                picker.usual_effort(spec)?
            }
            _ => None,
        };
        let is_given = self.order == Order::Given;
        let mut warnings = self.roster.iter().flat_map(Roster::doubts).collect_vec();
        let mut shapes: HashSet<_> = kept().map(|kept| kept.puzzle.shape()).collect();
        if !is_given && shapes.len() < kept().count() {
            let words = "Some students had the same puzzle already, and keep it. A set in a new \
                folder gives each their own.";
            warnings.push(words.to_owned());
        }
        shapes.extend(self.former.iter().map(|former| former.puzzle.shape()));

        let mut dealt = self.dealt.iter();
        let ready = self.slots.iter().map(|slot| match (&slot.kept, slot.spec) {
            (Some(kept), _) => Some(&kept.puzzle),
            (None, Some(_)) => None,
            (None, None) => dealt.next(),
        });
        let maker = EntryMaker {
            plan: &self,
            ready: ready.collect(),
            usual,
            shapes: Mutex::new(shapes),
        };
        let entries = maker.make_all(limits, control, |done| progress(done, count))?;
        if control.is_cancelled() {
            return Err(Halt::Cancelled.into());
        }
        // Maps are level by their number of places, and BFS takes only a few expansions on any.
        if !is_given && is_level && !matches!(self.order, Order::Maps(_)) {
            warnings.extend(unfairness(&entries));
        } else if is_given && self.roster.is_some() {
            warnings.extend(unequal_optima(&entries));
        }
        Ok(Set {
            order: self.order,
            seed: self.seed,
            format: self.format,
            entries,
            roster: self.roster,
            former: self.former,
            is_update: self.is_update,
            warnings,
        })
    }
}

/// Makes the entries of a set, several at a time, and just as they would be made one after the
/// other.
struct EntryMaker<'a> {
    plan: &'a Plan,
    /// For each slot, its puzzle if that is kept or given, and so need not be drawn.
    ready: Vec<Option<&'a Puzzle>>,
    /// The expansions that BFS usually takes on a puzzle that is drawn.
    usual: Option<f64>,
    /// The shapes that are taken: those of earlier sets, and of the entries that have been
    /// accepted.
    shapes: Mutex<HashSet<Option<Vec<u32>>>>,
}

impl EntryMaker<'_> {
    /// `progress` hears how many entries are done.
    fn make_all(
        &self,
        limits: Limits,
        control: &Control,
        progress: impl Fn(usize),
    ) -> Result<Vec<Entry>, SetError> {
        let count = self.plan.slots.len();
        let mut entries = Vec::new();
        let mut workers = Workers::sharing(limits, count);
        loop {
            let make = |number, control: &Control| self.make(number, workers, control);
            let made = workers.in_order(entries.len()..count, control, make, |made| {
                for entry in made {
                    entries.push(self.accept(entries.len(), entry?, workers, control)?);
                    progress(entries.len());
                }
                Ok::<_, SetError>(())
            });
            match made {
                // What does not fit in a worker's share of the memory may fit in the whole.
                Err(error) if error.halt() == Some(&Halt::MemoryLimit) && !workers.is_alone() => {
                    workers = Workers::alone(limits);
                }
                made => return made.map(|()| entries),
            }
        }
    }

    fn shapes(&self) -> MutexGuard<'_, HashSet<Option<Vec<u32>>>> {
        self.shapes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Accepts an entry, or draws it again if an earlier entry has the same shape. Entries are
    /// accepted in order, so the set is the same for any number of workers.
    fn accept(
        &self,
        number: usize,
        mut entry: Entry,
        workers: Workers,
        control: &Control,
    ) -> Result<Entry, SetError> {
        while self.ready[number].is_none() && !self.shapes().insert(entry.puzzle.shape()) {
            entry = self.make(number, workers, control)?;
        }
        Ok(entry)
    }

    fn make(&self, number: usize, workers: Workers, control: &Control) -> Result<Entry, SetError> {
        let (slot, limits) = (&self.plan.slots[number], workers.limits);
        let Picked { puzzle, bfs } = self.pick(number, limits, control)?;
        let solved = puzzle.shortest(&mut new_monitor(limits, control));
        let solution = solved.map_err(Halt::from)?.map_err(|_| match slot.kept {
            Some(_) => SetError::Changed(slot.student.label()),
            None => SetError::Unsolvable(puzzle.name().to_owned()),
        })?;
        let runs = key_runs(&puzzle, solution.len(), bfs, limits, control);
        if !workers.is_alone() && runs.contains(&Err(Unfinished::OutOfMemory)) {
            return Err(Halt::MemoryLimit.into());
        }
        // A new puzzle's own name and notes may give away its seed, its optimum or its trick.
        let notes = slot.kept.as_ref().map_or("", |kept| kept.puzzle.notes());
        let puzzle = Puzzle::new(slot.title.clone(), notes.to_owned(), puzzle.body);
        let work = |strategy| {
            let request = Request::new(Algorithm::of_strategy(strategy), None, limits);
            let mut recorded =
                RecordedSearch::record(&puzzle, &request, MAX_WORKED_EXPANSIONS, control)?;
            Ok::<_, RunError>(recorded.worked_table(usize::MAX))
        };
        let strategies = slot.spec.into_iter().flat_map(PuzzleSpec::algorithms);
        let extension = self.plan.format.writer().extension;
        Ok(Entry {
            worked: strategies.map(work).try_collect()?,
            file: format!("{FOR_STUDENTS}/{}.{extension}", slot.stem),
            student: slot.student.clone(),
            earlier_file: slot.kept.as_ref().map(|kept| kept.file.clone()),
            is_only: puzzle.has_one_solution(solution.len(), limits, control),
            counters: runs.map(Result::ok),
            puzzle,
            solution,
        })
    }

    fn pick(&self, number: usize, limits: Limits, control: &Control) -> Result<Picked, SetError> {
        if let Some(puzzle) = self.ready[number].cloned() {
            return Ok(Picked { puzzle, bfs: None });
        }
        let slot = &self.plan.slots[number];
        let spec = slot.spec.ok_or(SetError::TooFew(number))?;
        let picker = PuzzlePicker {
            seed: self.plan.seed,
            limits,
            control,
        };
        let is_new = |puzzle: &Puzzle| {
            let shape = puzzle.shape();
            !self.shapes().contains(&shape)
        };
        let picked = picker.pick(spec, &slot.seed_name, self.usual, is_new)?;
        picked.ok_or_else(|| SetError::TooFew(self.shapes().len()))
    }
}

/// The runs of [`KEY_ALGORITHMS`] on a puzzle whose optimal solution has so many `moves`. `bfs`
/// is the first, if it is known.
fn key_runs(
    puzzle: &Puzzle,
    moves: usize,
    bfs: Option<ReferenceRun>,
    limits: Limits,
    control: &Control,
) -> [Result<ReferenceRun, Unfinished>; 4] {
    let limits = limits.with_expansions(ReferenceRun::MAX_EXPANSIONS);
    let bfs = bfs.map_or_else(|| ReferenceRun::shared_bfs(puzzle, limits, control), Ok);
    let astar = ReferenceRun::within(puzzle, Algorithm::AStar, limits, control);
    let [idastar, rbfs] = ReferenceRun::tree_searches(puzzle, moves, astar.ok(), limits, control);
    [bfs, astar, idastar, rbfs]
}

impl SetError {
    /// The limit or the stop that ended the work, if that is what happened.
    pub(crate) fn halt(&self) -> Option<&Halt> {
        match self {
            Self::Generate(GenerateError::Halted(halt))
            | Self::Search(RunError::Halted(halt))
            | Self::Halted(halt) => Some(halt),
            _ => None,
        }
    }
}

impl Set {
    /// The seed, unless the puzzles were given and no seed had a part in them.
    pub(crate) fn used_seed(&self) -> Option<u64> {
        (self.order != Order::Given).then_some(self.seed)
    }
}

/// In words, how the puzzles differ in the work that they take, if that is more than is fair.
fn unfairness(entries: &[Entry]) -> Option<String> {
    let bfs_expansions = |entry: &Entry| Some(entry.bfs()?.expanded);
    let Some(efforts) = entries
        .iter()
        .map(bfs_expansions)
        .collect::<Option<Vec<_>>>()
    else {
        let words = "The puzzles are too large for BFS, so they were not evened out by its \
            expansions.";
        return Some(words.to_owned());
    };
    let (least, most) = efforts.into_iter().minmax().into_option()?;
    (2 * most > 3 * least.max(1)).then(|| {
        format!(
            "BFS takes from {least} to {most} expansions on them: no nearer puzzles of this kind \
            were found."
        )
    })
}

/// In words, how the optima of a class's given puzzles differ, if they do.
fn unequal_optima(entries: &[Entry]) -> Option<String> {
    let optima = entries.iter().map(|entry| entry.solution.len());
    let (least, most) = optima.minmax().into_option()?;
    (least < most).then(|| {
        format!("The puzzles are not equally hard: they take from {least} to {most} moves.")
    })
}
