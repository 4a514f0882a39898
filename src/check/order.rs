//! Judges the order in which somebody says that an algorithm expands a map's places.

use itertools::Itertools;
use serde::Serialize;

use super::answer::Answer;
use crate::explain::steps::RecordedSearch;
use crate::format::Naming;
use crate::puzzle::trace::{Happening, Trace};
use crate::puzzle::{Move, Puzzle, Request, RunError};
use crate::search::Control;
use crate::search::conventions::{Conventions, Preset, Rules};
use crate::system::words::{all_of, counted, one_of};

/// A search is followed for this many expansions more than an answer lists.
const LOOK_AHEAD: u64 = 200;
/// No order that is worked by hand is longer.
const MAX_PLACES_LISTED: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum OrderVerdict {
    Right,
    /// The order is wrong under the map's conventions, and right under others.
    OtherConvention,
    Wrong,
    Unreadable,
    Missing,
}

/// An order with its verdict. The field names are public, as JSON: never change one.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct CheckedOrder {
    pub(crate) verdict: OrderVerdict,
    given: Vec<String>,
    /// The places that the algorithm expands, without the goal.
    expected: Vec<String>,
    /// The first step that differs, counted from 1.
    step: Option<usize>,
    /// The flags under which the order is right that change the fewest conventions.
    pub(crate) flags: Option<String>,
    /// All the sets of flags under which the order is right.
    all_flags: Vec<String>,
    /// The presets under which the order is right.
    presets: Vec<Preset>,
    pub(crate) sentences: Vec<String>,
}

/// Why an order cannot be judged on this puzzle.
#[derive(Debug, thiserror::Error)]
pub(crate) enum OrderError {
    #[error("an order of expansion is judged only on a map")]
    NoNames,
    #[error("{0} does not end on this map within the limits, so no answer can be judged by it")]
    NoEnd(&'static str),
    #[error(transparent)]
    Run(#[from] RunError),
}

/// The places that a search expands, and the goal that it ends at.
struct Expansions {
    places: Vec<String>,
    /// The number of the step in which each place, and then the goal, is taken.
    steps: Vec<usize>,
    goal: Option<String>,
    is_whole: bool,
}

impl Expansions {
    fn of(trace: &Trace) -> Self {
        let mut found = Self {
            places: Vec::new(),
            steps: Vec::new(),
            goal: None,
            is_whole: trace.end.is_some(),
        };
        for (number, step) in trace.steps.iter().enumerate() {
            match step.happening {
                Happening::Expand { .. } => found.places.push(trace.name(step.node, 1)),
                Happening::Goal => found.goal = Some(trace.name(step.node, 1)),
                _ => continue,
            }
            found.steps.push(number);
        }
        if trace.steps.is_empty() && matches!(trace.end, Some(Some(_))) {
            found.goal = trace.puzzle.name_of(&trace.puzzle.start());
        }
        found
    }

    /// The first index at which an order differs. The goal may be listed at the end or not.
    fn first_difference(&self, given: &[String]) -> Option<usize> {
        let with_goal = self.places.iter().chain(&self.goal);
        let common = with_goal
            .zip(given)
            .take_while(|(own, other)| own == other)
            .count();
        (common < given.len() || common < self.places.len() || !self.is_whole).then_some(common)
    }
}

impl Answer {
    /// Reads a text that is meant to hold an order. A list without a label is taken for that order.
    pub(crate) fn read_with_order(text: &str, puzzle: &Puzzle) -> Self {
        let answer = Self::read(text, puzzle, Naming::default());
        if !answer.order.is_empty() {
            return answer;
        }
        Self::read(&format!("Order:\n{text}"), puzzle, Naming::default())
    }
}

impl CheckedOrder {
    pub(crate) fn of(
        answer: &Answer,
        puzzle: &Puzzle,
        request: &Request,
        control: &Control,
    ) -> Result<Self, OrderError> {
        puzzle.named_positions().ok_or(OrderError::NoNames)?;
        let given = answer
            .order
            .iter()
            .take(MAX_PLACES_LISTED)
            .map(Move::to_string)
            .collect_vec();
        let limit = given.len() as u64 + LOOK_AHEAD;
        let request = &Request {
            limits: request.limits.with_expansions(limit),
            ..request.clone()
        };
        let mut recorded = RecordedSearch::record(puzzle, request, limit, control)?;
        control.check().map_err(RunError::from)?;
        let right = Expansions::of(&recorded.trace);
        let mut checked = Self {
            verdict: OrderVerdict::Right,
            expected: right.places.clone(),
            step: None,
            flags: None,
            all_flags: Vec::new(),
            presets: Vec::new(),
            sentences: Vec::new(),
            given,
        };
        let title = request.algorithm.title();
        if let Some(why) = &answer.order_doubt {
            return Ok(checked.with(
                OrderVerdict::Unreadable,
                format!("The order cannot be read: {why}, with a name that is no place."),
            ));
        } else if checked.given.is_empty() && !right.places.is_empty() {
            return Ok(checked.with(
                OrderVerdict::Missing,
                "No order of expansion was found.".to_owned(),
            ));
        } else if answer.order.len() > MAX_PLACES_LISTED {
            return Ok(checked.with(
                OrderVerdict::Unreadable,
                "The order is too long to judge.".to_owned(),
            ));
        }
        let Some(index) = right.first_difference(&checked.given) else {
            return Ok(checked.with(
                OrderVerdict::Right,
                format!("That is the order in which {title} expands the places."),
            ));
        };
        checked.verdict = OrderVerdict::Wrong;
        checked.step = Some(index + 1);
        checked.sentences = where_it_goes_astray(&mut recorded, &right, &checked.given, index);
        if let Some(rules) = recorded.rules {
            checked.try_other_rules(rules, puzzle, request, control)?;
        }
        Ok(checked)
    }

    /// Whether the order names one of these places before its end.
    pub(super) fn goes_on_past(&self, places: &[String]) -> bool {
        let mut all_but_last = self.given.iter().dropping_back(1);
        all_but_last.any(|place| places.contains(place))
    }

    fn with(self, verdict: OrderVerdict, sentence: String) -> Self {
        Self {
            verdict,
            sentences: vec![sentence],
            ..self
        }
    }

    fn try_other_rules(
        &mut self,
        own: Rules,
        puzzle: &Puzzle,
        request: &Request,
        control: &Control,
    ) -> Result<(), RunError> {
        let mut fitting = Vec::new();
        for rules in Rules::all(own.strategy).filter(|&rules| rules != own) {
            let puzzle = puzzle.clone().with_conventions(rules.into());
            let trace = puzzle.trace(request, self.given.len() as u64 + 1, control)?;
            control.check()?;
            if Expansions::of(&trace)
                .first_difference(&self.given)
                .is_none()
            {
                fitting.push(rules);
            }
        }
        fitting.sort_by_key(|&rules| changes(own, rules).len());
        let Some(&nearest) = fitting.first() else {
            return Ok(());
        };
        let fits = |preset: &Preset| {
            fitting.contains(&Conventions::of_preset(*preset).rules(own.strategy))
        };
        self.verdict = OrderVerdict::OtherConvention;
        self.presets = <Preset as strum::VariantArray>::VARIANTS
            .iter()
            .copied()
            .filter(fits)
            .collect();
        self.all_flags = fitting.iter().map(|rules| rules.flags()).collect();
        self.flags = Some(nearest.flags());
        let changes = changes(own, nearest).join(" ");
        self.sentences
            .push(format!("It is right under other conventions. {changes}"));
        if !self.presets.is_empty() {
            let presets = one_of(self.presets.iter().map(|preset| preset.title()));
            self.sentences
                .push(format!("The conventions of {presets} give this order."));
        }
        Ok(())
    }
}

/// In words, each convention of `other` that is not that of `own`.
fn changes(own: Rules, other: Rules) -> Vec<String> {
    let all = [
        (own.goal_test != other.goal_test).then(|| other.goal_test_in_words().to_owned()),
        (own.repeats != other.repeats).then(|| other.repeats_in_words().to_owned()),
        (own.ties != other.ties).then(|| other.ties_in_words()),
    ];
    all.into_iter().flatten().collect()
}

/// Sentences on what should have been chosen at `index`, why, and why not the place that was given.
fn where_it_goes_astray(
    recorded: &mut RecordedSearch,
    right: &Expansions,
    given: &[String],
    index: usize,
) -> Vec<String> {
    let (title, step) = (recorded.algorithm.title(), index + 1);
    let opening = match given.get(index) {
        Some(place) => format!("The order goes astray at step {step}, with {place}."),
        None => format!(
            "The order stops after {}, but {title} goes on.",
            counted(index, "step")
        ),
    };
    let Some(&number) = right.steps.get(index) else {
        let why = match &right.goal {
            Some(goal) => format!("{title} has ended by then, at the goal {goal}."),
            None => format!("{title} has ended by then, with an empty frontier."),
        };
        return vec![opening, why];
    };
    let mut sentences = vec![opening, recorded.why_taken(number)];
    if let Some(place) = given.get(index) {
        sentences.extend(recorded.why_not_place(place, number));
    }
    recorded.seek(number);
    let waiting = recorded
        .frontier()
        .take(12)
        .map(|node| recorded.with_value(node))
        .collect_vec();
    if waiting.len() > 1 {
        sentences.push(format!(
            "The frontier then begins with {}.",
            all_of(waiting)
        ));
    }
    sentences
}
