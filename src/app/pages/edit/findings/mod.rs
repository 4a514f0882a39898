//! The live analysis: when it runs, and what it has found.

mod heat_map;
mod show;

use eframe::egui::Ui;

use crate::app::model::{Job, Playback, background_limits};
use crate::app::widgets::PageContext;
use crate::picture::Tint;
use crate::puzzle::OptimalSolutions;
use crate::search::Role;
use crate::study::analysis::{self, Finding, HeatChoice, Idle, Optimum};

/// The seconds of calm after an edit before the analysis starts.
const ANALYSIS_DELAY: f64 = 0.12;

#[derive(Default)]
pub(super) struct Findings {
    shows_heat: bool,
    shows_idle: bool,
    heat_choice: HeatChoice,
    due: Option<f64>,
    started: bool,
    job: Job<Finding>,
    optimum: Option<Optimum>,
    /// The inner `None` says that there were too many positions to count them.
    solutions: Option<Option<OptimalSolutions>>,
    /// The heat map, with the depth at which it was cut short, if it was.
    heat: Option<(Tint, Option<u32>)>,
    idle: Option<Idle>,
    /// The optimal solution on show, and its number.
    pub(super) playback: Option<Playback>,
    number: u128,
}

impl Findings {
    pub(super) fn forget(&mut self) {
        *self = Self {
            shows_heat: self.shows_heat,
            shows_idle: self.shows_idle,
            heat_choice: self.heat_choice,
            ..Self::default()
        };
    }

    /// Starts the analysis once the edits have paused for a moment.
    pub(super) fn start_when_due(&mut self, ui: &Ui, cx: &PageContext) {
        if self.started {
            return;
        }
        let now = ui.input(|input| input.time);
        let due = *self.due.get_or_insert(now + ANALYSIS_DELAY);
        if now < due {
            return ui.ctx().request_repaint_after_secs((due - now) as f32);
        }
        let draft = cx.draft().clone();

        let heat_choice = self.heat_choice;
        self.started = true;
        self.job = cx.workers.with_role(Role::Background).start(move |sender| {
            // It fails only when it is cancelled, and then nobody is listening.
            analysis::analyse(
                &draft,
                heat_choice,
                background_limits(analysis::SECONDS),
                &sender.control,
                sender.relay(),
            )
            .ok();
        });
    }

    pub(super) fn receive(&mut self) {
        while let Some(finding) = self.job.next_update() {
            match finding {
                Finding::Optimum(optimum) => self.optimum = Some(optimum),
                Finding::Solutions(solutions) => self.solutions = Some(solutions),
                Finding::Idle(idle) => self.idle = Some(idle),
                Finding::DistinctCounts(counts) => {
                    let most = counts.iter().flatten().copied().max().unwrap_or(0);
                    self.heat = Some((Tint::new(counts.into(), most), None));
                }
                Finding::Heat(_) if self.heat_choice.counts_solutions => {}
                Finding::Heat(heat) => {
                    let hardest = heat.hardest().unwrap_or(0);
                    let tint = Tint::new(heat.moves.into(), hardest);
                    self.heat = Some((tint, heat.cut_at));
                }
            }
        }
    }
}
