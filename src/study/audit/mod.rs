//! Tests a heuristic against exact distances: is it zero at the goal, admissible and consistent?

mod graph;
mod inspect;
mod words;

use std::time::Duration;

use self::inspect::Inspection;
use super::analysis::within_budget;
use super::chart::{Axis, Chart, Series};
use crate::globe::{Arrangement, Globe};
use crate::puzzle::{Algorithm, Body, Heuristic, Move, Position, Puzzle, Report, Request};
use crate::search::{Control, Halt, Limits, Monitor};

/// The time that an audit takes unless the user says otherwise.
pub(crate) const USUAL_TIME: Duration = Duration::from_secs(10);

/// A position on which the heuristic is wrong.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub(crate) position: Position,
    pub(crate) estimate: f64,
    /// The true distance, unless it cannot be won from here.
    pub(crate) distance: Option<u32>,
    /// A shortest solution from it. For an inconsistency, the one move across which the estimate falls too far.
    pub(crate) moves: Vec<Move>,
    /// For an inconsistency, the estimate after that move.
    pub(crate) next_estimate: Option<f64>,
}

/// How far the positions were checked in order, one by one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Reach {
    #[default]
    Nowhere,
    /// Every position up to this many moves from a goal.
    Within(u32),
    /// Every position that can come up before the puzzle is won.
    Everything,
}

/// The estimates seen at one true distance.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Band {
    count: u64,
    sum: f64,
    lowest: f64,
    highest: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Audit {
    /// Of each kind, the fault nearest to the goal.
    pub(crate) overestimate: Option<Fault>,
    pub(crate) inconsistency: Option<Fault>,
    pub(crate) reach: Reach,
    /// Positions checked in order, and positions checked by sampling.
    pub(crate) in_order: u64,
    pub(crate) sampled: u64,
    /// Positions of unknown distance, checked for consistency alone.
    unplaced: u64,
    /// By true distance.
    bands: Vec<Option<Band>>,
    /// A* on this puzzle: with the audited heuristic first, then with the built-in ones.
    pub(crate) trials: Vec<Report>,
}

/// The time limit is shared out: most to the checks, and a fifth to the trials. To run out of it is no failure.
pub(crate) fn audit(
    puzzle: &Puzzle,
    heuristic: &Heuristic,
    limits: Limits,
    control: &Control,
) -> Result<Audit, Halt> {
    let time = limits.time.unwrap_or(USUAL_TIME);
    // All globes share one graph, so the audit does not depend on this one being possible.
    let subject = match &puzzle.body {
        Body::Globe(_) => Puzzle::unnamed(Body::Globe(Globe::new(Arrangement::solved()))),
        Body::Slide(_) => puzzle.clone(),
    };
    let inspection = Inspection { puzzle: &subject, limits, time: time.mul_f64(0.8) };
    let mut audit = subject.perform(
        inspection,
        heuristic,
        &mut Monitor::new(Limits { time: None, ..limits }, control.clone()),
    )?;

    let rivals = Heuristic::BUILT_IN.into_iter().filter(|rival| {
        rival.suits(puzzle.kind()) && rival != heuristic && *rival != Heuristic::PatternLarge
    });
    let contestants: Vec<_> = std::iter::once(heuristic.clone()).chain(rivals).collect();
    let limits = Limits { time: Some(time / 5 / contestants.len() as u32), ..limits };
    for heuristic in contestants {
        let request = Request { algorithm: Algorithm::AStar, heuristic: Some(heuristic), limits };
        audit.trials.push(
            puzzle
                .solve_watched(&request, control.clone(), |_| ())
                .map_err(|error| Halt::Failed(error.to_string()))?,
        );
    }
    within_budget(Monitor::new(limits, control.clone()).check())?;
    Ok(audit)
}

impl Audit {
    pub(crate) fn is_admissible(&self) -> bool {
        self.overestimate.is_none()
    }

    /// Whether any estimate was held against a true distance.
    pub(crate) fn has_met_distances(&self) -> bool {
        !self.bands.is_empty()
    }

    /// Consistency implies admissibility, so an overestimate refutes both.
    pub(crate) fn is_consistent(&self) -> bool {
        self.counterexample().is_none()
    }

    /// The graver fault.
    pub(crate) fn counterexample(&self) -> Option<&Fault> {
        self.overestimate.as_ref().or(self.inconsistency.as_ref())
    }

    pub(crate) fn chart(&self) -> Chart {
        let series = |name: &str, value: fn(f64, Band) -> f64| {
            let known =
                (0..).zip(&self.bands).filter_map(|(distance, band)| Some((f64::from(distance), (*band)?)));
            Series {
                name: name.to_owned(),
                points: known.map(|(distance, band)| [distance, value(distance, band)]).collect(),
            }
        };
        Chart {
            title: "Estimate against true distance",
            axes: [Axis::linear("True distance"), Axis::linear("Estimate")],
            joined: true,
            series: vec![
                series("Perfect", |distance, _| distance),
                series("Highest", |_, band| band.highest),
                series("Mean", |_, band| band.sum / band.count as f64),
                series("Lowest", |_, band| band.lowest),
            ],
        }
    }
}
