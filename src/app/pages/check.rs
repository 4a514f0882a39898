//! Check: paste an answer, see it replayed, and hear what is wrong with it.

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

/// More text than this would slow the box that shows it. The command line takes any length.
const MOST_LETTERS: usize = 200_000;

#[derive(Default)]
pub(in crate::app) struct Check {
    text: String,
    job: Job<News>,
    /// With its sentences, or why the text is no path.
    verdict: Option<Result<(Verdict, Vec<String>), String>>,
    optimum: Option<Optimum>,
    playback: Option<Playback>,
}

enum News {
    Verdict(Result<(Verdict, Vec<String>), String>),
    Optimum(Optimum),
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
        match &self.verdict {
            Some(Err(why)) => widgets::verdict(ui, Tone::Bad, "It cannot be read", [widgets::sentence(why)]),
            Some(Ok((verdict, sentences))) => {
                let (tone, headline) = match &self.optimum {
                    _ if !verdict.solves => (Tone::Bad, "Wrong"),
                    Some(Optimum::Known(Ok(best))) if best.len() == verdict.moves.len() => {
                        (Tone::Good, "Right, and optimal")
                    }
                    Some(Optimum::Known(_)) => (Tone::Warning, "Right, but not the shortest"),
                    _ => (Tone::Good, "Right"),
                };
                let pending = self.job.is_running().then(|| "Working out the optimum…".to_owned());
                let last = self.optimum.as_ref().map(|optimum| verdict.against(optimum)).or(pending);
                widgets::verdict(ui, tone, headline, sentences.iter().cloned().chain(last));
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
        while let Some(news) = self.job.news() {
            match news {
                News::Optimum(optimum) => self.optimum = Some(optimum),
                News::Verdict(verdict) => {
                    let replay = verdict.as_ref().ok().zip(desk.document.puzzle().ok());
                    self.playback =
                        replay.map(|((verdict, _), puzzle)| Playback::of(puzzle, &verdict.moves).playing());
                    self.verdict = Some(verdict);
                }
            }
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
            let verdict = match notation::parse(&text, puzzle.kind()) {
                Ok(moves) => Verdict::of(&puzzle, moves),
                Err(unreadable) => return outbox.send(News::Verdict(Err(unreadable.to_string()))),
            };
            let sentences = verdict.sentences(&puzzle);
            outbox.send(News::Verdict(Ok((verdict, sentences))));
            let limits = Limits { time: limits.time.or(Some(verify::USUAL_TIME)), ..limits };
            Optimum::of(&puzzle, limits, &outbox.control)
                .into_iter()
                .for_each(|optimum| outbox.send(News::Optimum(optimum)));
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
