//! Judges the answer to an exercise that asks, for each of several algorithms, for the order of
//! expansion and the path.

mod lists;
mod sections;

use itertools::Itertools;
use serde::Serialize;

use self::lists::Heading;
pub(crate) use self::sections::names_an_algorithm;
use self::sections::{Section, sections};
use super::answer::{Answer, best_convention};
use super::order::{CheckedOrder, OrderError, OrderVerdict};
use crate::puzzle::{Algorithm, Move, Puzzle, Request, RunError};
use crate::search::conventions::Strategy;
use crate::search::{Control, Limits};
use crate::system::names;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum PathVerdict {
    /// The path is the one that the algorithm finds, which need not be the cheapest.
    Right,
    Wrong,
    Unreadable,
    Missing,
}

/// One algorithm's part of an answer. The field names are public, as JSON: never change one.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct CheckedSearch {
    algorithm: Strategy,
    pub(crate) order: CheckedOrder,
    pub(crate) path: PathVerdict,
    /// The moves that the algorithm finds.
    expected_moves: Vec<Move>,
    #[serde(skip)]
    path_sentence: String,
}

impl CheckedSearch {
    /// Judges the part of a text for each algorithm. If there is only one, the text need not name
    /// it.
    pub(crate) fn all_in(
        text: &str,
        puzzle: &Puzzle,
        algorithms: &[Strategy],
        limits: Limits,
        control: &Control,
    ) -> Result<Vec<Self>, OrderError> {
        let sections = sections(text);
        let has_a_spare_order = sections.iter().any(|own| lists::has_two_orders(&own.text));
        let check = |&strategy: &Strategy| {
            let is_its = |section: &&Section| {
                section.algorithm == Some(strategy) || sections.len() == 1 && algorithms.len() == 1
            };
            let own = || sections.iter().filter(is_its);
            let under_its_heading = |Section { text, heading, .. }: &Section| {
                heading.map_or(text.clone(), |heading| heading.applied_to(text, puzzle))
            };
            let text: String = own().map(under_its_heading).collect();
            let has_path_first = own().any(|own| own.heading == Some(Heading::PathThenOrder));
            let labelled = lists::labelled(&text, has_path_first, puzzle);
            let request = Request::new(Algorithm::of_strategy(strategy), None, limits);
            let mut checked = Self::of(strategy, &labelled, puzzle, &request, control)?;
            checked.doubt_what_is_missing(&text, has_a_spare_order, puzzle);
            Ok(checked)
        };
        algorithms.iter().map(check).collect()
    }

    fn of(
        algorithm: Strategy,
        text: &str,
        puzzle: &Puzzle,
        request: &Request,
        control: &Control,
    ) -> Result<Self, OrderError> {
        let answer = Answer::read_with_order(text, puzzle);
        let order = CheckedOrder::of(&answer, puzzle, request, control)?;
        let report = puzzle.solve_watched(request, control.clone(), |_| ());
        let report = report.map_err(RunError::from)?;
        if !report.status.is_answer() {
            control.check().map_err(RunError::from)?;
            return Err(OrderError::NoEnd(request.algorithm.title()));
        }
        let (is_solved, expected_moves) = (report.length().is_some(), report.moves);
        let convention = answer.fitting(best_convention([(&answer, puzzle)].into_iter()));
        let paths = answer.paths(puzzle, convention).map(|paths| {
            let written = paths
                .into_iter()
                .filter(|path| !path.moves.is_empty() || path.unread.is_some());
            written
                .map(|path| (path.moves, path.unread))
                .dedup()
                .collect_vec()
        });
        let has_doubt = answer.unread.is_some() || answer.doubt.is_some();
        let path = match paths.as_deref() {
            Ok([(moves, None)]) if *moves == expected_moves && answer.unread.is_none() => {
                PathVerdict::Right
            }
            Ok([(_, None)]) if !has_doubt => PathVerdict::Wrong,
            Ok([]) if expected_moves.is_empty() && answer.is_readable() => PathVerdict::Right,
            Ok([]) if !has_doubt => PathVerdict::Missing,
            _ => PathVerdict::Unreadable,
        };
        let start = puzzle.name_of(&puzzle.start()).into_iter();
        let places = start
            .chain(expected_moves.iter().map(Move::to_string))
            .join(", ");
        let path_sentence = match path {
            PathVerdict::Right => "The path is right.".to_owned(),
            PathVerdict::Wrong if !is_solved => "The path is wrong: there is none.".to_owned(),
            PathVerdict::Wrong => format!("The path is wrong: the algorithm finds {places}."),
            PathVerdict::Unreadable => "The path cannot be read as one list of places.".to_owned(),
            PathVerdict::Missing => "No path was found.".to_owned(),
        };
        Ok(Self {
            algorithm,
            order,
            path,
            expected_moves,
            path_sentence,
        })
    }

    /// Leaves the answer to a person if a part that was not found may well be in the text.
    fn doubt_what_is_missing(&mut self, section: &str, has_a_spare_order: bool, puzzle: &Puzzle) {
        let lacks_path = self.path == PathVerdict::Missing;
        let lacks_a_part = lacks_path || self.order.verdict == OrderVerdict::Missing;
        let refers = |word: &String| ["same", "ditto", "above", "identical"].contains(&&**word);
        let why = if self.is_missing() && has_a_spare_order {
            "Its name was not found, but another algorithm has two orders."
        } else if lacks_a_part && names::parts(section).iter().any(refers) {
            "A part of the answer only refers to another."
        } else if lacks_path && self.order.goes_on_past(&lists::goal_names(puzzle)) {
            "The order goes on past the goal, so it may hold the path too."
        } else {
            return;
        };
        (self.path, self.path_sentence) = (PathVerdict::Unreadable, why.to_owned());
    }

    /// How many of the answer's two parts, the order and the path, are right.
    pub(crate) fn parts_right(&self) -> usize {
        usize::from(self.order.verdict == OrderVerdict::Right)
            + usize::from(self.path == PathVerdict::Right)
    }

    pub(crate) fn is_missing(&self) -> bool {
        self.order.verdict == OrderVerdict::Missing && self.path == PathVerdict::Missing
    }

    pub(crate) fn is_unreadable(&self) -> bool {
        self.order.verdict == OrderVerdict::Unreadable || self.path == PathVerdict::Unreadable
    }

    /// The verdicts on the order and the path, in a paragraph that begins with the algorithm's
    /// name.
    pub(crate) fn in_words(&self) -> String {
        let title = Algorithm::of_strategy(self.algorithm).title();
        format!(
            "{title}: {} {}",
            self.order.sentences.join(" "),
            self.path_sentence
        )
    }
}
