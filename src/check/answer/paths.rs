//! Groups the rows of an answer into paths. A path is one list: it borrows no move from a row with
//! another label, and nothing unknown in it is dropped.

use itertools::Itertools;

use super::convention::Convention;
use super::grammar::{RouteEnds, WrittenMove};
use super::reading::Answer;
use super::rows::{Row, Seam};
use super::shapes::Stray;
use crate::format::text::excerpt;
use crate::puzzle::{Move, Position, Puzzle};

/// A longer path on a globe must not use open words, since each convention takes a replay.
const MAX_OPEN_TURNS: usize = 10_000;

/// A row with more moves than this is never passed over as talk.
const MAX_MOVES_IN_TALK: usize = 3;

#[derive(Clone)]
pub(crate) struct Path {
    pub(in crate::check) moves: Vec<Move>,
    /// Whether the path is laid out as no loop would print it, so that it may have been misread.
    pub(in crate::check) is_uneven: bool,
    /// In words, why the path's moves may not be all that the writer listed, or may be more.
    pub(in crate::check) unread: Option<String>,
}

/// A path while rows are added to it.
struct Draft<'a> {
    puzzle: &'a Puzzle,
    rows: Vec<&'a Row>,
    moves: Vec<Move>,
    /// Where the moves lead, if they are all legal.
    end: Option<Position>,
    is_uneven: bool,
    /// Whether another path begins within its last row.
    ends_within_row: bool,
    /// On a map, whether the start is named before the first move.
    names_start: bool,
}

impl<'a> Draft<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            rows: Vec::new(),
            moves: Vec::new(),
            end: Some(puzzle.start()),
            is_uneven: false,
            ends_within_row: false,
            names_start: false,
        }
    }

    fn solves(&self) -> bool {
        self.end.is_some_and(|end| self.puzzle.is_won(&end))
    }

    fn push(&mut self, step: Move) {
        self.end = self.end.and_then(|end| self.puzzle.after(&end, step));
        self.moves.push(step);
    }

    fn is_named(&self) -> bool {
        !self.ends_within_row && self.rows.first().is_some_and(|row| row.is_named)
    }

    /// In words, the first reason why the moves cannot be taken as the writer's whole list.
    fn unread(&self) -> Option<String> {
        if let Some(row) = self.rows.iter().find(|row| row.has_unknown_item) {
            let line = row.line_number;
            Some(match &row.unknown_name {
                Some(name) => format!("{} on line {line} is no place of this map", excerpt(name)),
                None => {
                    format!("the list on line {line} has something that is not one of its moves")
                }
            })
        } else if let Some(Stray { line_number, .. }) = self.stray_line() {
            Some(format!(
                "line {line_number} stands among its moves, but is no move of this puzzle"
            ))
        } else if let Some(row) = self.odd_row() {
            Some(format!(
                "line {} may not belong to the moves beside it",
                row.line_number
            ))
        } else {
            let count = self.possible_count()?;
            Some(format!(
                "the {count} after a move may say how often it is made: write x{count}"
            ))
        }
    }

    /// A line among the rows that may be a mistyped move. If such a line comes with every move,
    /// none of them counts.
    fn stray_line(&self) -> Option<Stray> {
        let (first, others) = self.rows.split_first()?;
        let last = self.rows.last()?;
        let between = others
            .iter()
            .filter_map(|row| row.stray_above)
            .collect_vec();
        let around = [first.stray_above, last.stray_below].into_iter().flatten();
        let is_regular = between.len() == others.len()
            && between.len() + around.count() > 1
            && !others.is_empty();
        // A name is a title or a signature if it is further off than the rows are apart,
        // or above a route that begins at its start.
        let spacing = others
            .first()
            .map_or(1, |second| second.line_number - first.line_number);
        let is_near =
            |stray: &Stray, row: &Row| stray.line_number.abs_diff(row.line_number) <= spacing;
        let above = first.stray_above.filter(|stray| {
            stray.is_item || stray.is_name && is_near(stray, first) && !self.names_start
        });
        let below = last
            .stray_below
            .filter(|stray| stray.is_item || stray.is_name && is_near(stray, last));
        let mut strays = between.into_iter().chain(above).chain(below);
        strays.next().filter(|_| !is_regular)
    }

    /// The first or the last row, if it alone is a remark, beside rows that are plain moves.
    fn odd_row(&self) -> Option<&Row> {
        let follows_a_list = self.rows.first()?.is_list;
        let remark = *self
            .rows
            .iter()
            .filter(|row| row.begins_with_talk || follows_a_list && row.talk > 0 && !row.is_list)
            .exactly_one()
            .ok()?;
        let [first, .., last] = self.rows[..] else {
            return None;
        };
        let is_outermost = std::ptr::eq(remark, first) || std::ptr::eq(remark, last);
        let is_prose = self.rows.iter().all(|row| row.is_sentence);
        (is_outermost && !is_prose).then_some(remark)
    }

    /// A number after a turn that may be a count, because it is no step number and no length.
    fn possible_count(&self) -> Option<u16> {
        // Many paths may share one long row, which must not be gone through for each.
        if !self.rows.iter().any(|row| row.has_numbers_after_moves) {
            return None;
        }
        let written = self.rows.iter().flat_map(|row| &row.moves);
        let numbers = written.map(|step| step.number_after).collect_vec();
        let count = numbers
            .iter()
            .flatten()
            .find(|number| (2..=11).contains(*number))?;
        let length = numbers.len();
        let run_as = |expected: &dyn Fn(usize) -> usize| {
            let steps = (0..length).map(|at| Some(expected(at)));
            length > 1 && steps.eq(numbers.iter().map(|number| number.map(usize::from)))
        };
        let are_steps = run_as(&|at| at + 1)
            || run_as(&|at| at)
            || run_as(&|at| length - at)
            || run_as(&|at| length - at - 1);
        let is_length = self.rows.len() == 1
            && usize::from(*count) == length
            && length > 2
            && numbers[..length - 1].iter().all(Option::is_none);
        (!are_steps && !is_length).then_some(*count)
    }
}

/// Makes the paths of one answer under one convention.
struct Grouping<'a> {
    answer: &'a Answer,
    puzzle: &'a Puzzle,
    convention: Convention,
    /// How many different moves the puzzle has.
    possible_moves: usize,
    ends: RouteEnds,
}

impl<'a> Grouping<'a> {
    /// The paths, without the short rows that have more talk than `most_talk` and are in no path.
    fn drafts(&self, most_talk: usize) -> Result<Vec<Draft<'a>>, String> {
        let mut drafts: Vec<Draft> = Vec::new();
        for row in &self.answer.rows {
            let is_talk = row.talk > most_talk && row.moves.len() <= MAX_MOVES_IN_TALK;
            let current = drafts.last_mut();
            let is_after_path = |draft: &&mut Draft| {
                draft.solves() && draft.rows.last().is_some_and(|last| last.talk < row.talk)
            };
            if is_talk && current.as_ref().is_none_or(is_after_path) {
                continue;
            }
            if !current.is_some_and(|draft| self.continues_path(draft, row)) {
                drafts.push(Draft::new(self.puzzle));
            }
            self.add_row(&mut drafts, row)?;
        }
        Ok(drafts)
    }

    /// Whether a row continues a path. If it does, but is laid out differently, the path is marked
    /// as uneven.
    fn continues_path(&self, draft: &mut Draft, row: &Row) -> bool {
        let Some(last) = draft.rows.last() else {
            return true;
        };
        let is_alike = last.talk == row.talk && last.is_way_first == row.is_way_first;
        let is_even = is_alike && !last.is_list && !row.is_list;
        let is_break = row.seam == Seam::Break || !is_even;
        let is_odd = !is_even || last.seam != row.seam && draft.rows.len() > 1;
        let is_globe = self.answer.tokens == 0 && !self.answer.moves_are_places;
        let starts_over = row.is_list
            && !draft.moves.is_empty()
            && self.meaning(&row.moves[0]).ok() == self.ends.start
            && draft.end != Some(self.puzzle.start())
            && self.ends.start.is_some();
        if row.seam == Seam::NewPath
            || starts_over
            || is_break && draft.solves()
            || is_odd && is_globe && self.lists_every_move(draft)
        {
            return false;
        }
        draft.is_uneven |= is_odd;
        true
    }

    fn meaning(&self, written: &WrittenMove) -> Result<Move, String> {
        self.answer
            .meaning(written.phrase, self.convention)
            .ok_or_else(|| {
                let words = &self.answer.spellings[&written.phrase];
                format!("“{words}” fits no move of this puzzle")
            })
    }

    /// Adds a row to the last of the drafts.
    fn add_row(&self, drafts: &mut Vec<Draft<'a>>, row: &'a Row) -> Result<(), String> {
        let Some(mut draft) = drafts.pop() else {
            return Ok(());
        };
        draft.rows.push(row);
        for written in &row.moves {
            let step = self.meaning(written)?;
            if written.begins_anew {
                draft.ends_within_row = true;
                drafts.push(draft);
                draft = Draft::new(self.puzzle);
                draft.rows.push(row);
            }
            if self.answer.moves_are_places {
                // A route may name the start, and give each road by both its ends.
                if Some(step) == draft.moves.last().copied().or(self.ends.start) {
                    draft.names_start |= draft.moves.is_empty();
                    continue;
                }
                // A sentence may name places in any order.
                draft.is_uneven |= row.talk > 0 && row.is_list || self.names_a_goal(&draft);
            }
            draft.push(step);
        }
        let is_only_move = self.answer.rows.len() == 1 && row.moves.len() == 1;
        draft.is_uneven |= row.talk > 0 && is_only_move;
        drafts.push(draft);
        Ok(())
    }

    fn lists_every_move(&self, draft: &Draft) -> bool {
        draft.moves.len() == self.possible_moves && draft.moves.iter().all_unique()
    }

    /// Whether the last place of a route is a goal, whether or not roads lead there.
    fn names_a_goal(&self, draft: &Draft) -> bool {
        draft
            .moves
            .last()
            .is_some_and(|last| self.ends.goals.contains(last))
    }

    /// Whether a path is only a title such as "Arad to Bucharest", or has no moves at all.
    fn is_title(&self, draft: &Draft) -> bool {
        let is_only_goal = draft.moves.len() == 1 && self.names_a_goal(draft);
        let stands_apart = draft
            .rows
            .iter()
            .any(|row| row.seam == Seam::NewPath || row.is_list);
        stands_apart && !draft.is_named() && (draft.moves.is_empty() || is_only_goal)
    }

    /// Whether a path is only a list of all the moves that there are.
    fn is_listing(&self, draft: &Draft) -> bool {
        self.lists_every_move(draft) && !draft.solves()
    }

    /// Whether a path is one move under a label of its own, such as "Hint: A up".
    fn is_remark(&self, draft: &Draft) -> bool {
        let [row] = draft.rows[..] else {
            return false;
        };
        let stands_alone = row.moves.len() == 1 && row.seam == Seam::NewPath && !row.is_named;
        stands_alone
            && (row.has_other_label || row.begins_with_talk || self.answer.moves_are_places)
    }

    /// In words, why a path that stands alone may be something other than the answer.
    fn why_no_answer(&self, draft: &Draft) -> Option<String> {
        let first = draft.rows.first().filter(|_| !draft.is_named())?;
        let line = first.line_number;
        let is_labelled_place = |row: &&Row| row.has_other_label && !row.is_list;
        let is_title = self.answer.moves_are_places && self.is_title(draft);
        if let Some(denial) = self
            .answer
            .last_denial
            .filter(|&denial| denial > line || self.answer.moves_are_places)
        {
            Some(format!(
                "line {line} has moves, but line {denial} says that there is no path"
            ))
        } else if is_title && (first.begins_with_talk || draft.rows.iter().any(is_labelled_place)) {
            Some(format!(
                "line {line} may only say where the route is to lead"
            ))
        } else {
            None
        }
    }

    fn paths(&self) -> Result<Vec<Path>, String> {
        let talk = self.answer.rows.iter().map(|row| row.talk);
        let (least_talk, most_talk) = talk.minmax().into_option().unwrap_or_default();
        // If the plainest rows solve the puzzle, the odd move before or after them is only talk.
        let mut drafts = self.drafts(least_talk)?;
        if least_talk < most_talk && !drafts.iter().any(Draft::solves) {
            drafts = self.drafts(most_talk)?;
        }
        let has_a_listing = drafts.iter().any(|draft| self.is_listing(draft));
        let is_labelled_remark = |draft: &Draft| {
            self.is_remark(draft) && (drafts.len() > 1 || draft.rows[0].has_other_label)
        };
        let has_a_remark = drafts.iter().any(is_labelled_remark);
        let is_a_path = |draft: &Draft| {
            !self.is_title(draft) && !self.is_listing(draft) && !self.is_remark(draft)
        };
        if drafts.iter().any(is_a_path) {
            drafts.retain(is_a_path);
        }
        let has_moves = !self.answer.spellings.is_empty();
        let path = |draft: Draft| Path {
            is_uneven: draft.is_uneven
                || has_a_listing
                || has_a_remark
                || has_moves && (draft.moves.is_empty() || self.is_title(&draft)),
            unread: draft.unread().or_else(|| self.why_no_answer(&draft)),
            moves: draft.moves,
        };
        Ok(drafts.into_iter().map(path).collect())
    }
}

impl Answer {
    /// The answer's paths under a convention, or in words why it has none.
    pub(crate) fn paths(
        &self,
        puzzle: &Puzzle,
        convention: Convention,
    ) -> Result<Vec<Path>, String> {
        let moves: usize = self.rows.iter().map(|row| row.moves.len()).sum();
        if self.tokens == 0 && moves > MAX_OPEN_TURNS && self.has_open_words() {
            return Err("it has too many turns to work out what its words mean".to_owned());
        }
        let grouping = Grouping {
            answer: self,
            puzzle,
            convention,
            possible_moves: puzzle.moves().len(),
            ends: RouteEnds::of(puzzle),
        };
        grouping.paths()
    }
}
