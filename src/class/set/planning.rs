//! Decides what a set will hold, before anything is drawn. A puzzle that was handed out stays that
//! student's: a request that would change such a puzzle is refused.

use std::collections::HashSet;
use std::path::PathBuf;

use itertools::Itertools;

use super::existing::ExistingSet;
use super::order::Order;
use super::record::Recorded;
use super::titles::titles;
use crate::class::roster::directory::owners;
use crate::class::roster::{Roster, Student, Students};
use crate::format::{Error, Format};
use crate::puzzle::Puzzle;
use crate::puzzle::generate::{PuzzleSpec, fresh_seed};
use crate::system::names;

/// Whom or what a set has a puzzle for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Members {
    /// So many puzzles, which are the same for everybody.
    Numbered(usize),
    Named(Box<Roster>),
}

/// What the user has asked for. What is `None` stays as it is in a set that is there already.
#[derive(Clone, Debug)]
pub(crate) struct SetRequest {
    pub(crate) order: Order,
    pub(crate) members: Members,
    /// The puzzles to hand out, if the order is [`Order::Given`].
    pub(crate) given: Vec<Puzzle>,
    pub(crate) seed: Option<u64>,
    pub(crate) format: Option<Format>,
    /// Whether the rule that a token must turn was asked for, or asked to be off.
    pub(crate) must_turn: Option<bool>,
}

/// One puzzle that a set is to have.
pub(super) struct Slot {
    /// What to generate. `None` in a set of given puzzles.
    pub(super) spec: Option<PuzzleSpec>,
    pub(super) student: Student,
    /// The puzzle's own name, and the name of its file without the extension.
    pub(super) title: String,
    pub(super) stem: String,
    /// The name that the puzzle's seed is made from. No other slot has it.
    pub(super) seed_name: String,
    pub(super) kept: Option<Kept>,
}

/// A puzzle that has been handed out already.
pub(super) struct Kept {
    pub(super) puzzle: Puzzle,
    pub(super) file: PathBuf,
}

/// A puzzle that was handed out, and whose student is not in the set now.
#[derive(Clone, Debug)]
pub(super) struct Former {
    pub(super) recorded: Recorded,
    pub(super) puzzle: Puzzle,
    /// Whether this request is the one that takes the student out.
    pub(super) is_leaving: bool,
}

pub(crate) struct Plan {
    pub(super) order: Order,
    pub(super) seed: u64,
    pub(super) format: Format,
    pub(super) roster: Option<Roster>,
    pub(super) slots: Vec<Slot>,
    /// In a set of given puzzles, the one for each slot that has none yet, in order.
    pub(super) dealt: Vec<Puzzle>,
    pub(super) former: Vec<Former>,
    /// Whether the plan changes an existing set, and keeps its puzzles.
    pub(super) is_update: bool,
}

impl SetRequest {
    /// The plan for this request. With an `existing` set, its order, seed and puzzles are kept.
    pub(crate) fn plan(self, existing: Option<&ExistingSet>) -> Result<Plan, Error> {
        let Some(existing) = existing else {
            let format = self.format.unwrap_or(Format::Ron);
            let order = self.order.fitted_to(format, self.must_turn)?;
            let seed = self.seed.unwrap_or_else(fresh_seed);
            return Plan::new(order, seed, format, self.members).deal(self.given);
        };
        let in_folder = |error: Error| error.in_file(&existing.folder);
        let format = self.format.unwrap_or(existing.format);
        let order = self.order_kept_from(existing).map_err(in_folder)?;
        let order = rewritten(order, existing.format, format).map_err(in_folder)?;
        let mut plan = Plan::new(order, existing.seed(), format, self.members);
        plan.keep_puzzles_of(existing)?;
        // A rising set has reached its last optimum already, so any puzzle after it stays there.
        let last = plan.order.spec().zip(plan.order.last_moves());
        if let Some((spec, moves)) = last.filter(|_| existing.count() > 1) {
            for slot in plan.slots.iter_mut().skip(existing.count()) {
                slot.spec = Some(spec.with_moves(moves));
            }
        }
        plan.deal(self.given).map_err(in_folder)
    }

    /// The existing set's order, unless this request asks for another.
    fn order_kept_from(&self, existing: &ExistingSet) -> Result<Order, Error> {
        let recorded = &existing.order;
        let is_personal = existing.record.is_personal;
        let has_its_rule = !matches!(recorded, Order::Boards { .. })
            || (self.must_turn).is_none_or(|rule| rule == recorded.must_turn());
        let is_alike = has_its_rule && is_personal == matches!(self.members, Members::Named(_));
        if is_alike && recorded.is_as_hard_as(&self.order) {
            return Ok(recorded.clone());
        }
        if is_alike && existing.record.order.is_none() && recorded.may_have_been(&self.order) {
            return Ok(self.order.clone().with_must_turn(recorded.must_turn()));
        }
        let seed = existing.seed();
        let rest = match (recorded, is_personal) {
            (Order::Given, true) => " --roster".to_owned(),
            (Order::Given, false) => String::new(),
            (_, true) => format!(" --seed {seed} --roster"),
            (_, false) => format!(" --seed {seed} --count {}", existing.count()),
        };
        Err(Error::new(format!(
            "its puzzles may have been handed out, and were ordered as `generate {}{rest}`. \
            Ask for the same to keep them, or add --redraw to replace them all",
            recorded.as_flags(),
        )))
    }
}

/// The order of a set that is written in another format, if the puzzles stay the same in it.
fn rewritten(order: Order, from: Format, to: Format) -> Result<Order, Error> {
    let fitted = order.fitted_to(to, None)?;
    if from == to {
        // Version 1 of a set could hold dumps without the must-turn rule. The recorded rule stays.
        return Ok(fitted.with_must_turn(order.must_turn()));
    }
    if fitted.must_turn() != order.must_turn() {
        return Err(Error::new(format!(
            "in a .{} file a token must turn, which would change the puzzles that were handed \
            out: use another format",
            to.writer().extension
        )));
    }
    Ok(fitted)
}

impl Plan {
    fn new(order: Order, seed: u64, format: Format, members: Members) -> Self {
        let (slots, roster) = match members {
            Members::Numbered(count) => (numbered_slots(&order, count), None),
            Members::Named(roster) => (named_slots(&order, &roster.students), Some(*roster)),
        };
        Self {
            order,
            seed,
            format,
            roster,
            slots,
            dealt: Vec::new(),
            former: Vec::new(),
            is_update: false,
        }
    }

    /// Puts each puzzle of the existing set into its student's slot, or else among the former ones.
    fn keep_puzzles_of(&mut self, existing: &ExistingSet) -> Result<(), Error> {
        let ExistingSet { folder, record, .. } = existing;
        let is_there = |former: &&Recorded| folder.join(&former.file).is_file();
        let recorded = (record.puzzles.iter())
            .chain(record.former.iter().filter(is_there))
            .collect_vec();
        let members: Students = self.slots.iter().map(|slot| slot.student.clone()).collect();
        let students = recorded.iter().map(|own| own.student()).collect_vec();
        let mut leaving = Vec::new();
        for (place, owner) in owners(&students, &members).into_iter().enumerate() {
            let (recorded, is_current) = (recorded[place], place < record.puzzles.len());
            let file = folder.join(&recorded.file);
            if let Some(owner) = owner {
                let puzzle = recorded.load(folder)?;
                self.slots[usize::from(owner)].kept = Some(Kept { puzzle, file });
                continue;
            }
            if is_current {
                leaving.push(recorded);
            }
            if file.is_file() {
                self.former.push(Former {
                    puzzle: recorded.load(folder)?,
                    recorded: recorded.clone(),
                    is_leaving: is_current,
                });
            }
        }
        self.is_update = true;
        (self.check_none_is_mistaken(&leaving)).map_err(|error| error.in_file(folder))
    }

    /// A student without a puzzle whose name is this one, with a word such as an initial added or
    /// taken away.
    fn newcomer_named_like(&self, name: &str) -> Option<&Student> {
        let words = names::parts(name);
        let is_within = |part: &[String], whole: &[String]| {
            part.len() > 1 && part.iter().all(|word| whole.contains(word))
        };
        let newcomers = self.slots.iter().filter(|slot| slot.kept.is_none());
        newcomers.map(|slot| &slot.student).find(|student| {
            let own = names::parts(&student.name);
            is_within(&own, &words) || is_within(&words, &own)
        })
    }

    /// Refuses a roster in which a student who seems to be leaving may be one who seems to be new.
    fn check_none_is_mistaken(&self, leaving: &[&Recorded]) -> Result<(), Error> {
        let by_name = (self.slots.iter()).into_group_map_by(|slot| names::key(&slot.student.name));
        for recorded in leaving {
            let namesakes = by_name.get(&names::key(&recorded.name));
            let why = match namesakes.map_or(&[][..], Vec::as_slice) {
                [_, _, ..] if recorded.id.is_none() => format!(
                    "{} has a puzzle in it, and the roster now has several of that name: keep \
                    that student's name as it was, and make the others' differ",
                    recorded.name
                ),
                [only] if only.kept.is_none() => format!(
                    "{} has a puzzle in it, and the roster now has {} instead. If that is the \
                    same student, leave out their ids for one run. If not, list both for one run",
                    recorded.student().label(),
                    only.student.label()
                ),
                [] if let Some(new) = self.newcomer_named_like(&recorded.name) => format!(
                    "{} has a puzzle in it, and the roster now has {} instead. If that is the \
                    same student, keep the name as it was. If not, list both for one run",
                    recorded.student().label(),
                    new.label()
                ),
                _ => continue,
            };
            return Err(Error::new(why));
        }
        Ok(())
    }
}

fn named_slots(order: &Order, students: &Students) -> Vec<Slot> {
    let mut stems = HashSet::new();
    let slot = |(student, mut title): (&Student, String)| {
        // A name may by chance be another student's name and hint. Letter case does not count on
        // some systems.
        while !stems.insert(names::file_stem(&title).to_lowercase()) {
            title += " (2)";
        }
        Slot {
            spec: order.spec(),
            student: student.clone(),
            stem: names::file_stem(&title),
            seed_name: if title == student.name {
                title.clone()
            } else {
                student.label()
            },
            title,
            kept: None,
        }
    };
    students.iter().zip(titles(students)).map(slot).collect()
}

fn numbered_slots(order: &Order, count: usize) -> Vec<Slot> {
    let digits = count.to_string().len().max(2);
    let slot = |place: usize| {
        let title = format!("Puzzle {}", place + 1);
        Slot {
            spec: order.spec_at(place, count),
            student: Student::new(title.clone(), None),
            stem: format!("puzzle-{:0digits$}", place + 1),
            seed_name: title.clone(),
            title,
            kept: None,
        }
    };
    (0..count).map(slot).collect()
}
