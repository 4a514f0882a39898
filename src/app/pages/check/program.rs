//! A program: run it on fresh puzzles, and replay each fault beside a right path.

use std::path::PathBuf;
use std::time::Duration;

use eframe::egui::{self, TextEdit, Ui};

use crate::app::canvas::{Canvas, Handling};
use crate::app::model::{Activity, Clock, Job, Playback, Tone};
use crate::app::pages::Page;
use crate::app::widgets::{self, PageContext, transport};
use crate::check::program::{Fault, Findings, Trial};
use crate::puzzle::generate::fresh_seed;
use crate::puzzle::{Draft, Kind};

pub(crate) struct Program {
    /// It is never saved, so that no file can start a program.
    command: String,
    kind: Kind,
    algorithms: String,
    seconds: u64,
    job: Job<Result<Findings, String>>,
    findings: Findings,
    failure: Option<String>,
    replay: Option<Replay>,
}

/// The program's path and a right one, which play in step.
struct Replay {
    says: String,
    draft: Draft,
    clock: Clock,
    sides: [(&'static str, Playback, Canvas); 2],
}

impl Default for Program {
    fn default() -> Self {
        Self {
            command: String::new(),
            kind: Kind::Globe,
            algorithms: "BFS,AStar,RBFS".to_owned(),
            seconds: 10,
            job: Job::default(),
            findings: Findings::default(),
            failure: None,
            replay: None,
        }
    }
}

impl Replay {
    fn of(fault: &Fault) -> Self {
        let side = |name, moves| {
            (
                name,
                Playback::of(&fault.puzzle, moves),
                Canvas::new(name, fault.puzzle.kind()),
            )
        };
        let sides = [
            side("The program's path", &fault.paths[0]),
            side("A right path", &fault.paths[1]),
        ];
        let mut clock = Clock::over(sides[0].1.clock.length.max(sides[1].1.clock.length));
        clock.play();
        Self {
            says: fault.says.clone(),
            draft: fault.puzzle.draft(),
            clock,
            sides,
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        Tone::Plain.label(ui, &self.says);
        transport::bar(ui, &mut self.clock, cx.canvas.has_keys(ui), cx);
        ui.columns(2, |columns| {
            for (ui, (name, playback, canvas)) in columns.iter_mut().zip(&mut self.sides) {
                playback.clock.at = self.clock.at.min(playback.clock.length as f32);
                let moves: Vec<String> = playback
                    .route
                    .moves()
                    .iter()
                    .take(30)
                    .map(ToString::to_string)
                    .collect();
                ui.add(
                    egui::Label::new(format!(
                        "{name}: {}",
                        if moves.is_empty() {
                            "no moves".to_owned()
                        } else {
                            moves.join(" ")
                        }
                    ))
                    .truncate(),
                );
                canvas.show(ui, &playback.scene(&self.draft), Handling::Look);
            }
        });
    }
}

impl Program {
    fn why_not(&self, cx: &PageContext) -> Option<String> {
        self.command
            .trim()
            .is_empty()
            .then(|| "Type the command first.".to_owned())
            .or(cx.why_not_run(false))
    }
}

impl Page for Program {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        ui.label("Command");
        ui.add(
            TextEdit::singleline(&mut self.command)
                .hint_text("python3 /path/to/Search.py")
                .desired_width(f32::INFINITY),
        )
        .accessible_name("Command");
        widgets::field(ui, "It solves", |ui| {
            ui.radio_value(&mut self.kind, Kind::Globe, "Globes");
            ui.radio_value(&mut self.kind, Kind::Slide, "Boards");
        });
        if self.kind == Kind::Globe {
            widgets::field(ui, "Algorithms", |ui| {
                ui.text_edit_singleline(&mut self.algorithms)
            });
        }
        widgets::field(ui, "Each run", |ui| {
            ui.add(
                widgets::whole(&mut self.seconds, 1..=3600)
                    .prefix("at most ")
                    .suffix(" s"),
            )
        });
        ui.horizontal(|ui| {
            widgets::run_button(ui, "Test", self.why_not(cx), cx);
            widgets::stop_button(ui, self.job.is_running(), cx);
        });
        Tone::Quiet.label(ui, "The algorithm and a puzzle's file are added to the command, or put in for {alg} and {file}. The program runs with your rights, so test only one that you trust.");
        self.failure.iter().for_each(|why| {
            widgets::verdict(
                ui,
                Tone::Bad,
                "The test did not end",
                [widgets::sentence(why)],
            )
        });
        self.findings
            .remarks
            .iter()
            .for_each(|remark| drop(Tone::Plain.label(ui, remark)));
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        for algorithm in &self.findings.algorithms {
            widgets::card(ui).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.horizontal_wrapped(|ui| {
                    ui.label(format!(
                        "{}: {}",
                        Findings::name(algorithm),
                        self.findings.summary(algorithm)
                    ));
                    for fault in self.findings.faults_of(algorithm) {
                        if ui
                            .button(Tone::Bad.text(ui, fault.kind.to_string()))
                            .on_hover_text(&fault.says)
                            .clicked()
                        {
                            self.replay = Some(Replay::of(fault));
                        }
                    }
                });
            });
        }
        match &mut self.replay {
            Some(replay) => replay.show(ui, cx),
            None if self.job.is_running() => drop(ui.weak("Testing…")),
            None if !self.findings.faults.is_empty() => drop(ui.weak("Click a fault to see it.")),
            None if self.findings.runs.is_empty() || self.failure.is_some() => {
                drop(ui.centered_and_justified(|ui| {
                    ui.weak("Type the command that runs the program, and press Test.")
                }))
            }
            None => widgets::verdict(ui, Tone::Good, "No fault was found", []),
        }
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "The program gets fresh puzzles of rising depth, until it is too slow. Each fault is shown on the smallest puzzle that has it."
    }

    fn receive(&mut self, _: &mut PageContext) {
        while let Some(update) = self.job.next_update() {
            match update {
                Ok(findings) => self.findings = findings,
                Err(why) => self.failure = Some(why),
            }
        }
    }

    fn run(&mut self, cx: &mut PageContext) {
        if let Some(why) = self.why_not(cx) {
            return cx.say(why);
        }
        // On Windows a backslash is a part of a path, and escapes nothing.
        let Ok(command) = shell_words::split(
            &self
                .command
                .replace('\\', if cfg!(windows) { "/" } else { "\\" }),
        ) else {
            return self.failure = Some("a quotation mark in the command is not closed".to_owned());
        };
        let algorithms = self
            .algorithms
            .split([',', ' '])
            .filter(|name| !name.is_empty())
            .map(String::from)
            .collect();
        let trial = Trial {
            command,
            kind: self.kind,
            algorithms,
            puzzles: None,
            seed: fresh_seed(),
            time_limit: Duration::from_secs(self.seconds),
            keep: PathBuf::new(),
        };
        (self.findings, self.failure, self.replay) = (Findings::default(), None, None);
        self.job = cx.workers.start(move |sender| {
            let ended = trial.run(&sender.control, |findings| {
                sender.send(Ok(findings.clone()))
            });
            sender.send(ended.map_err(|error| error.to_string()));
        });
    }

    fn stop(&mut self) {
        self.job.stop();
    }

    fn activity(&self) -> Option<Activity> {
        Activity::lasting(self.job.is_running(), "A test of a program")
    }
}
