//! The page "A program": runs a student's program on fresh puzzles, and replays each fault beside a
//! correct path.

use std::path::PathBuf;
use std::time::Duration;

use eframe::egui::{self, TextEdit, Ui};

use crate::app::canvas::{Canvas, Handling};
use crate::app::model::{Activity, Clock, Playback, Task, Tone};
use crate::app::pages::Page;
use crate::app::widgets::icons::Icon;
use crate::app::widgets::{self, PageContext, transport};
use crate::check::program::{Fault, Findings, Trial};
use crate::puzzle::generate::fresh_seed;
use crate::puzzle::{Draft, Kind};

const ABOUT_THE_COMMAND: &str = "The algorithm and a puzzle's file are added to the command, or put \
    in for {alg} and {file}. The program runs with your rights, so test only one that you trust.";

#[derive(Default)]
pub(crate) struct Program {
    form: Form,
    /// Tests the program. The task's output is the reason why the test could not finish, if there
    /// is one. Its progress is the findings so far.
    task: Task<Form, Option<String>, Findings>,
    replay: Option<Replay>,
}

/// What the user has asked to test.
#[derive(Clone, PartialEq)]
struct Form {
    /// The command that runs the program. It is never saved, so that no file can start a program.
    command: String,
    kind: Kind,
    algorithms: String,
    seconds: u64,
}

/// The program's path and a right one, which play in step.
struct Replay {
    says: String,
    draft: Draft,
    clock: Clock,
    sides: [(&'static str, Playback, Canvas); 2],
}

impl Default for Form {
    fn default() -> Self {
        Self {
            command: String::new(),
            kind: Kind::Globe,
            algorithms: "BFS,AStar,RBFS".to_owned(),
            seconds: 10,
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

impl Form {
    fn why_not(&self, cx: &PageContext) -> Option<String> {
        let is_empty = self.command.trim().is_empty();
        is_empty
            .then(|| "Type the command first.".to_owned())
            .or(cx.why_busy())
    }

    fn trial(&self) -> Result<Trial, String> {
        // On Windows a backslash is a part of a path, and escapes nothing.
        let command = self
            .command
            .replace('\\', if cfg!(windows) { "/" } else { "\\" });
        let names = self
            .algorithms
            .split([',', ' '])
            .filter(|name| !name.is_empty());
        Ok(Trial {
            command: shell_words::split(&command)
                .map_err(|_| "a quotation mark in the command is not closed")?,
            kind: self.kind,
            algorithms: names.map(String::from).collect(),
            puzzles: None,
            seed: fresh_seed(),
            time_limit: Duration::from_secs(self.seconds),
            keep: PathBuf::new(),
        })
    }

    fn show(&mut self, ui: &mut Ui) {
        let has_command = !self.command.trim().is_empty();
        widgets::step(ui, 1, "Type its command", has_command, |ui| {
            let command = TextEdit::singleline(&mut self.command)
                .hint_text("python3 /path/to/Search.py")
                .desired_width(f32::INFINITY);
            ui.add(command).accessible_name("Command");
            Tone::Quiet.label(ui, ABOUT_THE_COMMAND);
        });
        widgets::step(ui, 2, "Say what it solves", false, |ui| {
            let kinds = [(Kind::Globe, "Globes"), (Kind::Slide, "Boards")];
            widgets::segmented(ui, &mut self.kind, kinds);
            widgets::fold(ui, "Algorithms and time", false, |ui| self.rare_fields(ui));
        });
    }

    fn rare_fields(&mut self, ui: &mut Ui) {
        if self.kind == Kind::Globe {
            widgets::field(ui, "Algorithms", |ui| {
                ui.text_edit_singleline(&mut self.algorithms)
            });
        }
        let seconds = widgets::whole(&mut self.seconds, 1..=3600);
        widgets::field(ui, "Each run", |ui| {
            ui.add(seconds.prefix("at most ").suffix(" s"))
        });
    }

    /// The form that tests this project's own command line, which is installed beside the window.
    fn example() -> Option<Self> {
        let name = format!("puzzlescope-cli{}", std::env::consts::EXE_SUFFIX);
        let path = std::env::current_exe().ok()?.with_file_name(name);
        path.is_file().then(|| Self {
            command: shell_words::quote(&path.to_string_lossy()).into_owned(),
            algorithms: "AStar".to_owned(),
            ..Self::default()
        })
    }
}

impl Page for Program {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let is_running = self
            .task
            .get(&self.form)
            .is_some_and(|run| run.is_running());
        ui.add_enabled_ui(!is_running, |ui| self.form.show(ui));
        let run = self.task.peek(&self.form);
        let is_done = run.is_some_and(|run| run.has_ended());
        widgets::step(ui, 3, "Test it", is_done, |ui| {
            widgets::run_row(ui, "Test", self.form.why_not(cx), run, cx)
        });
        if let Some(Some(why)) = run.and_then(|run| run.output()) {
            widgets::verdict(
                ui,
                Tone::Bad,
                "The test did not end",
                [widgets::sentence(why)],
            );
        }
        for remark in run.iter().flat_map(|run| &run.progress().remarks) {
            Tone::Plain.label(ui, remark);
        }
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let Some(run) = self.task.get(&self.form) else {
            let title = "Find the faults of a program";
            let advice = "Type the command that runs it, and press Test. It gets fresh puzzles of \
                          rising depth, and each fault is replayed beside a right path.";
            if widgets::empty_state(
                ui,
                Icon::SquareTerminal,
                title,
                advice,
                "Test our own solver",
            ) {
                match Form::example() {
                    Some(example) => {
                        self.form = example;
                        self.run(cx);
                    }
                    None => cx.say("puzzlescope-cli is not installed beside this program."),
                }
            }
            return;
        };
        let findings = run.progress();
        for algorithm in &findings.algorithms {
            widgets::card(ui).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.horizontal_wrapped(|ui| {
                    ui.label(format!(
                        "{}: {}",
                        Findings::name(algorithm),
                        findings.summary(algorithm)
                    ));
                    for fault in findings.faults_of(algorithm) {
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
            None if run.is_running() => {
                ui.weak("Testing…");
            }
            None if !findings.faults.is_empty() => {
                ui.weak("Click a fault to see it.");
            }
            None if run.output() == Some(&None) && !findings.runs.is_empty() => {
                widgets::verdict(ui, Tone::Good, "No fault was found", [])
            }
            None => {}
        }
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "The program gets fresh puzzles of rising depth. Each fault is \
         shown on the smallest puzzle that has it."
    }

    fn run(&mut self, cx: &mut PageContext) {
        if let Some(why) = self.form.why_not(cx) {
            return cx.say(why);
        }
        let Some(workers) = cx.make_way_for(Activity::lasting("A test of a program")) else {
            return;
        };
        self.replay = None;
        self.task
            .start(self.form.clone(), &workers, |form, handle| {
                let tell = |findings: &Findings| handle.update(|told| told.clone_from(findings));
                let test = |trial: Trial| {
                    trial
                        .run(&handle.control, tell)
                        .map_err(|why| why.to_string())
                };
                form.trial().and_then(test).inspect(tell).err()
            });
    }
}
