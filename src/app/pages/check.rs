//! Check: paste an answer, see it replayed, and hear what is wrong with it.

use std::time::Duration;

use eframe::egui::{self, TextEdit, Ui};

use super::{Activity, Page, PageId};
use crate::app::command::Command;
use crate::app::desk::Desk;
use crate::app::job::Job;
use crate::app::playback::Playback;
use crate::app::widgets::{self, Tone, transport};
use crate::puzzle::Move;
use crate::search::Limits;
use crate::study::analysis::Optimum;
use crate::study::notation;
use crate::study::verify::{self, Verdict};

/// Whether a path solves the puzzle is told after this long at most. The optimum may follow.
const FIRST_LOOK: Duration = Duration::from_millis(150);
/// More text than this would slow the box that shows it. The command line takes any length.
const MOST_LETTERS: usize = 200_000;

#[derive(Default)]
pub(in crate::app) struct Check {
    text: String,
    job: Job<Finding>,
    finding: Option<Finding>,
    playback: Option<Playback>,
}

enum Finding {
    Unreadable(String),
    Judged { verdict: Verdict, sentences: Vec<String> },
}

impl Check {
    pub(in crate::app) fn paste(&mut self, text: String, desk: &mut Desk) {
        self.text = text.chars().take(MOST_LETTERS).collect();
        desk.order(Command::Run);
    }

    fn forget(&mut self) {
        *self = Self { text: std::mem::take(&mut self.text), ..Self::default() };
    }
}

impl Page for Check {
    fn side(&mut self, ui: &mut Ui, desk: &mut Desk) {
        Tone::Quiet.label(
            ui,
            "Type or paste a path, in notation or in words, parted by commas, arrows, lines or numbers.",
        );
        let example = notation::examples(desk.kind()).replace('`', "");
        let editor = TextEdit::multiline(&mut self.text)
            .hint_text(example)
            .desired_rows(5)
            .desired_width(f32::INFINITY)
            .char_limit(MOST_LETTERS);
        let typed = egui::ScrollArea::vertical()
            .id_salt("answer")
            .max_height(130.0)
            .show(ui, |ui| ui.add(editor).accessible_name("Answer"));
        if typed.inner.changed() {
            self.forget();
        }
        ui.horizontal(|ui| {
            widgets::run_button(ui, "Check", desk.hindrance(true), desk);
            widgets::stop_button(ui, self.job.is_running(), desk);
        });
        match &self.finding {
            Some(Finding::Unreadable(why)) => {
                widgets::verdict(ui, Tone::Bad, "It cannot be read", [widgets::sentence(why)])
            }
            Some(Finding::Judged { verdict, sentences }) => {
                let (tone, headline) = match &verdict.optimum {
                    _ if !verdict.solves => (Tone::Bad, "Wrong"),
                    Optimum::Known(Ok(best)) if best.len() == verdict.moves.len() => {
                        (Tone::Good, "Right, and optimal")
                    }
                    Optimum::Known(_) => (Tone::Warning, "Right, but not the shortest"),
                    Optimum::AtLeast { .. } => (Tone::Good, "Right"),
                };
                // The last sentence is the one about the optimum.
                let pending = self.job.is_running().then(|| "Working out the optimum…".to_owned());
                let known = sentences[..sentences.len() - usize::from(pending.is_some())].iter().cloned();
                widgets::verdict(ui, tone, headline, known.chain(pending));
            }
            None => {}
        }
        if let Some(playback) = &mut self.playback {
            transport::move_list(ui, playback);
        }
    }

    fn centre(&mut self, ui: &mut Ui, desk: &mut Desk) {
        transport::stage(ui, self.playback.as_mut(), desk);
    }

    fn hint(&self, _: &Desk) -> &'static str {
        "A wrong path is replayed as far as it is legal."
    }

    fn receive(&mut self, desk: &mut Desk) {
        while let Some(finding) = self.job.news() {
            if let (Finding::Judged { verdict, .. }, Ok(puzzle)) = (&finding, desk.document.puzzle()) {
                self.playback.get_or_insert_with(|| Playback::of(puzzle, &verdict.moves).playing());
            }
            self.finding = Some(finding);
        }
    }

    fn puzzle_changed(&mut self, _: &Desk) {
        self.forget();
    }

    fn run(&mut self, desk: &mut Desk) {
        let Some(puzzle) = desk.claim(PageId::Check) else { return };
        self.forget();
        let (text, limits) = (self.text.clone(), desk.allowance.limits());
        self.job = desk.workers.start(move |outbox| {
            let moves = match notation::parse(&text, puzzle.kind()) {
                Ok(moves) => moves,
                Err(unreadable) => return outbox.send(Finding::Unreadable(unreadable.to_string())),
            };
            for time in [FIRST_LOOK, limits.time.unwrap_or(verify::USUAL_TIME)] {
                let Ok(verdict) = verify::verify(
                    &puzzle,
                    moves.clone(),
                    Limits { time: Some(time), ..limits },
                    &outbox.control,
                ) else {
                    return;
                };
                let is_final = matches!(verdict.optimum, Optimum::Known(_));
                outbox.send(Finding::Judged { sentences: verdict.sentences(&puzzle), verdict });
                if is_final {
                    return;
                }
            }
        });
    }

    fn stop(&mut self) {
        self.job.stop();
    }

    fn activity(&self) -> Option<Activity> {
        Activity::brief(self.job.is_running(), "A check")
    }

    fn solution(&self) -> Option<&[Move]> {
        match &self.finding {
            Some(Finding::Judged { verdict, .. }) if verdict.solves => Some(&verdict.moves),
            _ => None,
        }
    }
}
