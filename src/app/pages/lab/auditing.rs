//! The audit's controls and findings.

use std::time::{Duration, Instant};

use eframe::egui::{DragValue, ProgressBar, Ui};

use crate::app::desk::Desk;
use crate::app::job::Job;
use crate::app::method::{Guide, Method};
use crate::app::pages::PageId;
use crate::app::playback::Playback;
use crate::app::widgets::{self, Tone, choices, plot, tables};
use crate::search::Limits;
use crate::study::audit::{self, Audit, Fault};

pub(super) struct Auditing {
    guide: Guide,
    seconds: f64,
    pub(super) job: Job<Result<Audit, String>>,
    started: Instant,
    /// What the findings are about: the heuristic, and a script's text as it was.
    subject: (Guide, String),
    findings: Option<Result<Audit, String>>,
}

impl Default for Auditing {
    fn default() -> Self {
        let (seconds, subject) = (audit::USUAL_TIME.as_secs_f64(), (Guide::Script, String::new()));
        Self {
            guide: Guide::Script,
            seconds,
            job: Job::default(),
            started: Instant::now(),
            subject,
            findings: None,
        }
    }
}

fn replay(fault: &Fault, desk: &Desk) -> Option<Playback> {
    Some(Playback::of(&fault.puzzle(desk.document.puzzle().ok()?), &fault.moves))
}

impl Auditing {
    /// With the same choices, as far as they suit the puzzle.
    pub(super) fn afresh(&self, desk: &Desk) -> Self {
        let mut method = Method { guide: self.guide.clone(), ..Method::default() };
        method.suit(desk.kind());
        Self { guide: method.guide, seconds: self.seconds, ..Self::default() }
    }

    pub(super) fn start(&mut self, desk: &mut Desk) {
        let Some(puzzle) = desk.claim(PageId::Lab) else { return };
        let (heuristic, limits) = (
            desk.heuristic(&self.guide),
            Limits { time: Some(Duration::from_secs_f64(self.seconds)), ..desk.allowance.limits() },
        );
        self.job = desk.workers.compute(move |control| {
            audit::audit(&puzzle, &heuristic?, limits, control).map_err(|halt| halt.to_string())
        });
        (self.started, self.subject, self.findings) =
            (Instant::now(), (self.guide.clone(), desk.script.text.clone()), None);
    }

    /// Gives the counterexample, when one has just been found.
    pub(super) fn receive(&mut self, desk: &Desk) -> Option<Playback> {
        let findings = self.job.news()?;
        self.job = Job::default();
        replay(self.findings.insert(findings).as_ref().ok()?.counterexample()?, desk)
    }

    /// Gives a counterexample that the user asks to see.
    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Option<Playback> {
        widgets::section(ui, "Audit");
        widgets::field(ui, "Heuristic", |ui| choices::guide(ui, "Heuristic", &mut self.guide, desk, 0.0));
        ui.horizontal(|ui| {
            widgets::run_button(ui, "Audit", desk.hindrance(true), desk);
            widgets::stop_button(ui, self.job.is_running(), desk);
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
        let (guide, text) = &self.subject;
        if self.findings.is_some()
            && (*guide != self.guide || *guide == Guide::Script && *text != desk.script.text)
        {
            Tone::Warning.label(ui, "The heuristic has changed since this audit.");
        }
        match self.findings.as_ref()? {
            Ok(audit) => report(ui, audit).and_then(|fault| replay(fault, desk)),
            Err(error) => {
                widgets::verdict(ui, Tone::Bad, "The audit did not finish", [error.clone()]);
                None
            }
        }
    }
}

/// Gives the fault whose button was clicked.
fn report<'a>(ui: &mut Ui, audit: &'a Audit) -> Option<&'a Fault> {
    let tone = match (audit.is_admissible(), audit.is_consistent()) {
        (false, _) => Tone::Bad,
        (true, true) if audit.has_met_distances() => Tone::Good,
        (true, _) => Tone::Warning,
    };
    widgets::verdict(ui, tone, audit.headline(), None);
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
    plot::show(ui, &audit.chart(), 170.0);
    tables::of_cells(ui, "trials", &Audit::TRIAL_COLUMNS, &audit.trial_cells());
    asked
}
