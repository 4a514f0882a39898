//! Check: paste an answer, see it replayed, and hear what is wrong with it.

use eframe::egui::{self, TextEdit, Ui};

use super::Page;
use crate::app::model::{Action, Activity, Job, Playback, Tone};
use crate::app::widgets;
use crate::app::widgets::{PageContext, transport};
use crate::puzzle::Move;
use crate::study::analysis::Optimum;
use crate::study::notation;
use crate::study::verify::{self, Verdict};

/// More text than this would slow the box that shows it. The command line takes any length.
const MAX_LETTERS: usize = 200_000;

#[derive(Default)]
pub(crate) struct Check {
    text: String,
    job: Job<Update>,
    /// The verdict with its sentences, or why the text is no path.
    verdict: Option<Result<(Verdict, Vec<String>), String>>,
    optimum: Option<Optimum>,
    playback: Option<Playback>,
}

enum Update {
    Verdict(Result<(Verdict, Vec<String>), String>),
    Optimum(Optimum),
}

impl Check {
    fn forget(&mut self) {
        self.text = std::mem::take(self).text;
    }
}

impl Page for Check {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        Tone::Quiet.label(
            ui,
            "Type or paste a path, in notation or in words, separated by commas, arrows, lines or numbers.",
        );
        let example = cx.kind().info().move_examples.replace('`', "");
        let editor = TextEdit::multiline(&mut self.text)
            .hint_text(example)
            .desired_rows(5)
            .desired_width(f32::INFINITY)
            .char_limit(MAX_LETTERS);
        let typed = egui::ScrollArea::vertical()
            .id_salt("answer")
            .max_height(130.0)
            .show(ui, |ui| ui.add(editor).accessible_name("Answer"));
        if typed.inner.changed() {
            self.forget();
        }
        ui.horizontal(|ui| {
            widgets::run_button(ui, "Check", cx.why_not_run(true), cx);
            widgets::stop_button(ui, self.job.is_running(), cx);
        });
        match &self.verdict {
            Some(Err(why)) => {
                widgets::verdict(ui, Tone::Bad, "It cannot be read", [widgets::sentence(why)])
            }
            Some(Ok((verdict, sentences))) => {
                let (tone, headline) = match self
                    .optimum
                    .as_ref()
                    .and_then(|optimum| verdict.is_optimal(optimum))
                {
                    _ if !verdict.solves => (Tone::Bad, "Wrong"),
                    Some(true) => (Tone::Good, "Right, and optimal"),
                    Some(false) => (Tone::Warning, "Right, but not the shortest"),
                    None => (Tone::Good, "Right"),
                };
                let last = match &self.optimum {
                    Some(optimum) => Some(verdict.against(optimum)),
                    None if self.job.is_running() => Some("Working out the optimum…".into()),
                    None => None,
                };
                widgets::verdict(ui, tone, headline, sentences.iter().cloned().chain(last));
            }
            None => {}
        }
        if let Some(playback) = &mut self.playback {
            transport::move_list(ui, playback);
        }
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        transport::stage(ui, self.playback.as_mut(), cx);
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "A wrong path is replayed as far as it is legal."
    }

    fn receive(&mut self, cx: &mut PageContext) {
        while let Some(update) = self.job.next_update() {
            match update {
                Update::Optimum(optimum) => self.optimum = Some(optimum),
                Update::Verdict(verdict) => {
                    let replay = verdict.as_ref().ok().zip(cx.puzzle().ok());
                    self.playback = replay.map(|((verdict, _), puzzle)| {
                        Playback::of(puzzle, &verdict.moves).playing()
                    });
                    self.verdict = Some(verdict);
                }
            }
        }
    }

    fn puzzle_changed(&mut self, _: &PageContext) {
        self.forget();
    }

    fn intercept(&mut self, action: Action, cx: &mut PageContext) -> Option<Action> {
        let Action::Paste(text) = action else {
            return Some(action);
        };
        self.text = text.chars().take(MAX_LETTERS).collect();
        self.run(cx);
        None
    }

    fn run(&mut self, cx: &mut PageContext) {
        let Some(puzzle) = cx.start_run() else { return };
        self.forget();
        let text = self.text.clone();
        let limits = cx.limit_choice.limits();
        self.job = cx.workers.start(move |sender| {
            let verdict = match notation::parse(&text, puzzle.kind()) {
                Ok(moves) => Verdict::of(&puzzle, moves),
                Err(unreadable) => {
                    return sender.send(Update::Verdict(Err(unreadable.to_string())));
                }
            };
            let sentences = verdict.sentences(&puzzle);
            sender.send(Update::Verdict(Ok((verdict, sentences))));
            let limits = limits.with_time(limits.time.or(Some(verify::DEFAULT_TIME_LIMIT)));
            Optimum::of(&puzzle, limits, &sender.control)
                .into_iter()
                .for_each(|optimum| sender.send(Update::Optimum(optimum)));
        });
    }

    fn stop(&mut self) {
        self.job.stop();
    }

    fn activity(&self) -> Option<Activity> {
        Activity::brief(self.job.is_running(), "A check")
    }

    fn solution(&self) -> Option<&[Move]> {
        match &self.verdict {
            Some(Ok((verdict, _))) if verdict.solves => Some(&verdict.moves),
            _ => None,
        }
    }
}
