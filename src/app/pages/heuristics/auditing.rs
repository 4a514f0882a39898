//! The audit's controls and findings.

use std::time::{Duration, Instant};

use eframe::egui::{DragValue, ProgressBar, Ui};

use crate::app::model::{HeuristicChoice, Job, Method, Playback, Tone};
use crate::app::widgets;
use crate::app::widgets::{PageContext, choices, plot, tables};
use crate::check::audit::{self, Audit, Fault};
use crate::puzzle::Algorithm;

pub(super) struct Auditing {
    heuristic: HeuristicChoice,
    seconds: f64,
    pub(super) job: Job<Result<Audit, String>>,
    started: Instant,
    /// What the findings are about: the heuristic, and a script's text as it was.
    subject: (HeuristicChoice, String),
    findings: Option<Result<Audit, String>>,
}

impl Default for Auditing {
    fn default() -> Self {
        let seconds = audit::DEFAULT_TIME_LIMIT.as_secs_f64();
        let subject = (HeuristicChoice::Script, String::new());
        Self {
            heuristic: HeuristicChoice::Script,
            seconds,
            job: Job::default(),
            started: Instant::now(),
            subject,
            findings: None,
        }
    }
}

fn replay(fault: &Fault, cx: &PageContext) -> Option<Playback> {
    Some(Playback::of(&fault.puzzle(cx.puzzle().ok()?), &fault.moves))
}

impl Auditing {
    /// A new audit with the same choices, as far as they suit the puzzle.
    pub(super) fn afresh(&self, cx: &PageContext) -> Self {
        let mut method = Method::of(Algorithm::AStar);
        method.heuristic = self.heuristic.clone();
        method.suit(cx.kind());
        Self {
            heuristic: method.heuristic,
            seconds: self.seconds,
            ..Self::default()
        }
    }

    pub(super) fn start(&mut self, cx: &mut PageContext) {
        let Some(puzzle) = cx.start_run() else { return };
        let heuristic = cx.heuristic(&self.heuristic);
        let limits = cx
            .limit_choice
            .limits()
            .with_time(Duration::from_secs_f64(self.seconds));
        self.job = cx.workers.compute(move |control| {
            audit::audit(&puzzle, &heuristic?, limits, control).map_err(|halt| halt.to_string())
        });
        self.started = Instant::now();
        self.subject = (self.heuristic.clone(), cx.script.text.clone());
        self.findings = None;
    }

    /// Gives the counterexample, when one has just been found.
    pub(super) fn receive(&mut self, cx: &PageContext) -> Option<Playback> {
        let findings = self.job.next_update()?;
        self.job = Job::default();
        let audit = self.findings.insert(findings).as_ref().ok()?;
        replay(audit.counterexample()?, cx)
    }

    /// Gives a counterexample that the user asks to see.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PageContext) -> Option<Playback> {
        widgets::section(ui, "Audit");
        widgets::field(ui, "Heuristic", |ui| {
            choices::heuristic(
                ui,
                "Heuristic",
                &mut self.heuristic,
                cx,
                ui.available_width(),
            )
        });
        ui.horizontal(|ui| {
            widgets::run_button(ui, "Audit", cx.why_not_run(true), cx);
            widgets::stop_button(ui, self.job.is_running(), cx);
            let time = DragValue::new(&mut self.seconds)
                .range(1.0..=3600.0)
                .max_decimals(0)
                .prefix("up to ")
                .suffix(" s");
            ui.add(time)
                .accessible_name("Time for the audit")
                .on_hover_text("It checks as much as fits in this time");
        });
        if self.job.is_running() {
            ui.add(
                ProgressBar::new((self.started.elapsed().as_secs_f64() / self.seconds) as f32)
                    .text("Auditing…"),
            );
            ui.ctx().request_repaint_after_secs(0.1);
        }
        let (heuristic, text) = &self.subject;
        if self.findings.is_some()
            && (*heuristic != self.heuristic
                || *heuristic == HeuristicChoice::Script && *text != cx.script.text)
        {
            Tone::Warning.label(ui, "The heuristic has changed since this audit.");
        }
        match self.findings.as_ref()? {
            Ok(audit) => report(ui, audit, cx).and_then(|fault| replay(fault, cx)),
            Err(error) => {
                widgets::verdict(ui, Tone::Bad, "The audit did not finish", [error.clone()]);
                None
            }
        }
    }
}

/// Gives the fault whose button was clicked.
fn report<'a>(ui: &mut Ui, audit: &'a Audit, cx: &mut PageContext) -> Option<&'a Fault> {
    let tone = match (audit.is_admissible(), audit.is_consistent()) {
        (false, _) => Tone::Bad,
        (true, true) if audit.has_met_distances() && audit.is_exhaustive() => Tone::Good,
        (true, true) if audit.has_met_distances() && audit.has_checked_enough() => Tone::Plain,
        (true, _) => Tone::Warning,
    };
    widgets::verdict(ui, tone, &audit.headline(), None);
    let mut asked = None;
    for (number, fault) in audit.faults().enumerate() {
        Tone::Plain.label(ui, fault.in_words());
        if ui
            .push_id(number, |ui| {
                widgets::button(
                    ui,
                    "Show it",
                    "Put this position on the canvas, with the moves that prove it",
                )
            })
            .inner
        {
            asked = Some(fault);
        }
    }
    Tone::Quiet.label(ui, audit.coverage());
    if !audit.trials.is_empty() {
        if audit.has_met_distances() {
            plot::titled(ui, &audit.chart(), 190.0, cx);
        }
        tables::of_cells(ui, "trials", &Audit::TRIAL_COLUMNS, &audit.trial_cells());
    }
    asked
}
