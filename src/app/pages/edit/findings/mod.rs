//! The live analysis: when it runs, and what it has found. The heat map and the idle obstacles can
//! take seconds, so each is worked out only while it is on show.

mod heat;
mod heat_map;
mod show;

use std::sync::Arc;
use std::time::Duration;

use self::heat::{HeatChoice, HeatMap};
use crate::app::model::{Playback, Task, background_limits};
use crate::app::widgets::PageContext;
use crate::puzzle::{Draft, OptimalSolutions, Sketch};
use crate::search::{Control, Role};
use crate::slide::Layout;
use crate::study::analysis::{self, Finding, Idle, Optimum};

/// The analysis waits this long after an edit, so that it does not restart for each square of a
/// stroke.
const ANALYSIS_DELAY: Duration = Duration::from_millis(120);

#[derive(Default)]
pub(super) struct Findings {
    shows_heat: bool,
    shows_idle: bool,
    heat_choice: HeatChoice,
    task: Task<Sketch, (), Found>,
    heat_task: Task<(Layout, HeatChoice), Option<Arc<HeatMap>>>,
    /// The input is a board and its optimum.
    idle_task: Task<(Layout, usize), Option<Arc<Idle>>>,
    heat: Option<Arc<HeatMap>>,
    idle: Option<Arc<Idle>>,
    /// What `task` has found of the puzzle on screen, and whether more is to come.
    found: Found,
    is_working: bool,
    /// The optimal solution on show, and its number.
    pub(super) playback: Option<Playback>,
    number: u128,
}

/// What the analysis has found so far.
#[derive(Clone, Default)]
struct Found {
    optimum: Option<Optimum>,
    /// The inner `None` says that there were too many positions to count them.
    solutions: Option<Option<Arc<OptimalSolutions>>>,
}

impl Found {
    fn add(&mut self, finding: Finding) {
        match finding {
            Finding::Optimum(optimum) => self.optimum = Some(optimum),
            Finding::Solutions(solutions) => self.solutions = Some(solutions.map(Arc::new)),
        }
    }
}

/// Waits for [`ANALYSIS_DELAY`], and gives `None` if the work has been cancelled meanwhile.
fn wait_for_more_edits(control: &Control) -> Option<()> {
    std::thread::sleep(ANALYSIS_DELAY);
    control.check().ok()
}

impl Findings {
    /// Drops the solution on show, which belonged to the puzzle before the change.
    pub(super) fn puzzle_changed(&mut self) {
        self.task.clear();
        (self.playback, self.number) = (None, 0);
    }

    pub(super) fn optimum(&self) -> Option<&Optimum> {
        self.found.optimum.as_ref()
    }

    /// Starts the analysis of the puzzle on screen if it is new, and takes in what has been found.
    pub(super) fn refresh(&mut self, cx: &PageContext) {
        let sketch = &cx.draft().sketch;
        let workers = cx.workers.with_role(Role::Background);
        let limits = background_limits(analysis::SECONDS);
        // The work fails only when it is cancelled, and then nobody wants the result.
        let run = self
            .task
            .get_or_start(sketch.clone(), &workers, move |sketch, handle| {
                if wait_for_more_edits(&handle.control).is_some() {
                    let tell = |finding| handle.update(|found| found.add(finding));
                    analysis::analyse(&Draft::unnamed(sketch), limits, &handle.control, tell).ok();
                }
            });
        (self.found, self.is_working) = (run.progress().clone(), run.is_running());

        let layout = <&Layout>::try_from(sketch).ok();
        self.heat = if let Some(layout) = layout.filter(|_| self.shows_heat) {
            let input = (layout.clone(), self.heat_choice);
            let run =
                self.heat_task
                    .get_or_start(input, &workers, move |(layout, choice), handle| {
                        wait_for_more_edits(&handle.control)?;
                        HeatMap::of(&layout, choice, limits, &handle.control)
                            .ok()
                            .map(Arc::new)
                    });
            run.output().cloned().flatten()
        } else {
            self.heat_task.clear();
            None
        };
        self.idle = if let Some(layout) = layout.filter(|_| self.shows_idle)
            && let Some(Optimum::Known(Ok(moves))) = &self.found.optimum
        {
            let input = (layout.clone(), moves.len());
            let run =
                self.idle_task
                    .get_or_start(input, &workers, move |(layout, optimum), handle| {
                        analysis::idle(&layout, optimum, limits, &handle.control)
                            .ok()
                            .map(Arc::new)
                    });
            self.is_working |= run.is_running();
            run.output().cloned().flatten()
        } else {
            self.idle_task.clear();
            None
        };
    }
}
