//! The Mark page: turns a course system's download into its gradebook. Cases that need the
//! teacher's decision are listed first.

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{self, Panel, RichText, Ui};

use super::example::ExampleClass;
use super::hand_in_files;
use super::marks_table::{self, MarkPlace};
use super::scoring::Scoring;
use crate::app::canvas::{Canvas, Handling};
use crate::app::model::{Action, Activity, PathField, Playback, Purpose, Question, Task, Tone};
use crate::app::pages::Page;
use crate::app::widgets::answers::{self, path_field};
use crate::app::widgets::icons::Icon;
use crate::app::widgets::{self, PageContext, transport};
use crate::check::verdict::Verdict;
use crate::check::verify;
use crate::class::mark::{Decision, MarkRequest, Marks};
use crate::class::roster::Roster;
use crate::puzzle::Draft;
use crate::system::files::is_same_file;
use crate::system::typed_paths::typed_path;
use crate::system::words::{capitalised, plain};

const SET: PathField = PathField::Folder("Choose the set");
const HAND_INS: PathField = PathField::File("Choose the download");
const ROSTER: PathField = PathField::File("Choose the roster to fill in");
const NOTES: PathField = PathField::Folder("Choose a folder for the students' notes");

const DOWNLOADS: &str = "Take the zip as Canvas, Moodle, Blackboard, Brightspace or Gradescope gave \
    it. A folder will do too, with a file or a folder for each student.";
const CLICK_A_VERDICT: &str = "Click a verdict to see why, to replay that answer, or to change \
    it. A * marks one that holds under a reading of the student's own words.";

/// All that decides what is marked.
#[derive(Clone, PartialEq)]
struct MarkInput {
    set: PathBuf,
    hand_ins: PathBuf,
    roster: Option<PathBuf>,
    must_turn: bool,
    /// Makes marks stale once their set may have changed.
    sets_written: usize,
}

/// A class's marks, with the form and the request that they came from.
#[derive(Clone)]
struct Marked {
    input: MarkInput,
    request: MarkRequest,
    marks: Arc<Marks>,
}

/// The answer that has been clicked, as it plays on its puzzle.
struct Replay {
    place: MarkPlace,
    draft: Draft,
    playback: Playback,
    canvas: Canvas,
}

#[derive(Default)]
pub(crate) struct Marking {
    set: String,
    /// The folder of the latest homework set, as this page last saw it in the settings.
    offered_set: String,
    hand_ins: String,
    roster: String,
    must_turn: bool,
    scoring: Scoring,
    /// Marks the class. The task's progress says what is being worked on.
    marking: Task<MarkInput, Result<Marked, String>, String>,
    failure: Option<String>,
    marked: Option<Marked>,
    replay: Option<Replay>,
    example: Option<ExampleClass>,
}

impl Replay {
    fn of(place: MarkPlace, marks: &Marks) -> Option<Self> {
        let mark = place.mark(marks)?;
        let puzzle = &marks.puzzles[mark.puzzle].puzzle;
        Some(Self {
            place,
            draft: puzzle.draft(),
            playback: Playback::of(puzzle, &mark.checked.moves).playing(),
            canvas: Canvas::new("Replay", puzzle.kind()),
        })
    }
}

impl Marking {
    fn why_not(&self, cx: &PageContext) -> Option<String> {
        let is_lacking = self.set.trim().is_empty() || self.hand_ins.trim().is_empty();
        is_lacking
            .then(|| "Choose the set and the hand-ins first.".to_owned())
            .or(cx.why_busy())
    }

    fn input(&self, cx: &PageContext) -> MarkInput {
        MarkInput {
            set: typed_path(&self.set),
            hand_ins: typed_path(&self.hand_ins),
            roster: (!self.roster.trim().is_empty()).then(|| typed_path(&self.roster)),
            must_turn: self.must_turn,
            sets_written: cx.sets_written,
        }
    }

    /// Marks the class that the fields name.
    fn mark_anew(&mut self, cx: &mut PageContext) {
        let limits = cx.limit_choice.limits();
        let MarkInput {
            set,
            hand_ins,
            roster,
            must_turn,
            ..
        } = self.input(cx);
        let mut request = MarkRequest {
            set,
            hand_ins,
            roster: None,
            must_turn: must_turn.then_some(true),
            maps: Default::default(),
            algorithms: Vec::new(),
            limits: limits.with_time(limits.time.or(Some(verify::DEFAULT_TIME_LIMIT))),
        };
        (self.marked, self.replay) = (None, None);
        self.scoring.turn_off_regrading();
        self.start(cx, move || {
            request.roster = roster.map(|path| Roster::read(&path, &[])).transpose()?;
            Ok(request)
        });
    }

    /// Saves a decision with the set, and marks the same class again.
    fn decide(&mut self, decision: Decision, cx: &mut PageContext) {
        if let Some(Marked { request, .. }) = self.marked.clone() {
            self.start(cx, move || decision.save(&request.set).map(|()| request));
        }
    }

    /// Marks the request that `prepare` gives. Quitting waits for `prepare`, which may write a
    /// file.
    fn start(
        &mut self,
        cx: &mut PageContext,
        prepare: impl FnOnce() -> Result<MarkRequest, crate::format::Error> + Send + 'static,
    ) {
        let Some(workers) = cx.make_way_for(Activity::lasting("Marking")) else {
            return;
        };
        self.failure = None;
        self.marking
            .start(self.input(cx), &workers, move |input, handle| {
                let mark = || -> Result<_, Box<dyn Error>> {
                    let writing = handle.writing();
                    let request = prepare()?;
                    drop(writing);
                    let progress = |words| handle.update(|shown| *shown = words);
                    let marks = Arc::new(request.mark(&handle.control, progress)?);
                    Ok(Marked {
                        input,
                        request,
                        marks,
                    })
                };
                mark().map_err(|error| error.to_string())
            });
    }

    fn form(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        if self.offered_set != cx.settings.last_set {
            self.offered_set = cx.settings.last_set.clone();
            // Marks and hand-ins belong to one set, so a new set starts afresh.
            let is_same = is_same_file(&typed_path(&self.set), &typed_path(&self.offered_set));
            if !is_same && !self.marking.has_run() {
                if !self.set.trim().is_empty() {
                    self.hand_ins.clear();
                }
                self.set = self.offered_set.clone();
            }
        }
        let is_given = |path: &str| !path.trim().is_empty();
        widgets::step(ui, 1, "Choose the set", is_given(&self.set), |ui| {
            path_field(ui, "Set", SET, &mut self.set, cx)
        });
        widgets::step(ui, 2, "Add the hand-ins", is_given(&self.hand_ins), |ui| {
            path_field(ui, "Hand-ins", HAND_INS, &mut self.hand_ins, cx)
        });
        widgets::step(ui, 3, "Mark them", self.marked.is_some(), |ui| {
            self.mark_controls(ui, cx)
        });
    }

    fn mark_controls(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let why_not = self.why_not(cx);
        let run = self.marking.latest().map(|(_, run)| &*run);
        widgets::run_row(ui, "Mark", why_not, run, cx);
        widgets::fold(ui, "Roster, points and rules", false, |ui| {
            path_field(ui, "Another roster", ROSTER, &mut self.roster, cx);
            self.scoring.controls(ui);
            ui.checkbox(&mut self.must_turn, "Tokens must turn")
                .on_hover_text(
                    "On every board, a token counts on a target only once it has turned, as in \
                Ricochet Robots",
                );
        });
    }

    /// Marks a small class that is made up for the purpose.
    fn mark_example(&mut self, cx: &mut PageContext) {
        match ExampleClass::write() {
            Ok(example) => {
                self.set = example.set().display().to_string();
                self.hand_ins = example.hand_ins().display().to_string();
                self.roster.clear();
                self.example = Some(example);
                self.run(cx);
            }
            Err(error) => self.failure = Some(format!("the example cannot be written: {error}")),
        }
    }

    fn take_marks(&mut self, marked: Marked, cx: &mut PageContext) {
        let place = self.replay.as_ref().map(|replay| replay.place);
        self.replay = place.and_then(|place| Replay::of(place, &marked.marks));
        self.scoring.score(&marked.marks);
        if self
            .example
            .as_ref()
            .is_none_or(|own| own.set() != marked.request.set)
        {
            cx.send(Action::NoteSet(marked.request.set.clone()));
        }
        self.marked = Some(marked);
    }
}

/// The chosen answer: its verdict, the menu that changes it, and the text that was handed in.
fn answer(ui: &mut Ui, marks: &Marks, place: MarkPlace) -> Option<Decision> {
    let mark = place.mark(marks)?;
    let student = marks.rows[place.row].student.label();
    let puzzle = &marks.puzzles[mark.puzzle].name;
    ui.separator();
    if marks.is_personal {
        Tone::Plain.label(ui, student);
    } else {
        Tone::Plain.label(ui, format!("{student}, on {puzzle}"));
    }
    answers::verdict(ui, &mark.checked);
    if let Some(other) = &mark.solves_puzzle_of {
        Tone::Warning.label(ui, format!("It solves the puzzle of {other}."));
    }
    let judge = |verdict| Decision::Judge {
        answer: mark.key.clone(),
        verdict,
    };
    let mut decision = None;
    ui.horizontal_wrapped(|ui| {
        ui.menu_button("Change the verdict", |ui| {
            for verdict in [Verdict::Optimal, Verdict::Valid, Verdict::Wrong] {
                if ui.button(capitalised(verdict)).clicked() {
                    decision = Some(judge(Some(verdict)));
                }
            }
        });
        if let Some(own) = mark.changed_from
            && widgets::button(ui, &format!("Back to {own}"), "Undo the change of verdict")
        {
            decision = Some(judge(None));
        }
    });
    if let Some(file) = &mark.file {
        Tone::Quiet.label(ui, file);
    }
    let text = egui::Label::new(RichText::new(plain(&mark.text)).monospace());
    ui.add(text.wrap().selectable(true));
    decision
}

/// Writes the notes for the students, and returns the action that reports success or failure.
fn write_notes(marks: &Marks, folder: &std::path::Path) -> Action {
    match marks.write_notes(folder, true) {
        Ok(()) => Action::Say(format!(
            "Saved {} notes in {}.",
            marks.rows.len(),
            folder.display()
        )),
        Err(error) => Action::Ask(Question::message("The notes were not all saved", error)),
    }
}

impl Page for Marking {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        match self.marking.take_ended().and_then(|(_, ended)| ended) {
            Some(Ok(marked)) => self.take_marks(marked, cx),
            // Marks from before a decision would give a wrong gradebook.
            Some(Err(why)) => (self.failure, self.marked, self.replay) = (Some(why), None, None),
            None => {}
        }
        self.form(ui, cx);
        let input = self.input(cx);
        if self
            .marked
            .take_if(|marked| marked.input != input)
            .is_some()
        {
            self.replay = None;
        }
        if let Some((_, run)) = self.marking.latest() {
            Tone::Quiet.label(ui, format!("{}…", run.progress()));
            return;
        }
        if let Some(why) = &self.failure {
            widgets::verdict(
                ui,
                Tone::Bad,
                "Nothing was marked",
                [widgets::sentence(why)],
            );
        }
        let Some(marks) = self.marked.as_ref().map(|marked| marked.marks.clone()) else {
            return;
        };
        widgets::step(ui, 4, "Return the results", false, |ui| {
            ui.horizontal_wrapped(|ui| {
                self.scoring.gradebook_button(ui, &marks, cx);
                let tooltip = "Save a note for each student, which names their slips";
                if widgets::button(ui, "Notes…", tooltip) {
                    cx.send(Action::AskForPath(Purpose::Field(NOTES)));
                }
            });
            self.scoring.about_gradebook(ui);
        });
        let Some(replay) = &self.replay else {
            Tone::Quiet.label(ui, CLICK_A_VERDICT);
            return;
        };
        if let Some(decision) = answer(ui, &marks, replay.place) {
            self.decide(decision, cx);
        }
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let Some(marks) = self.marked.as_ref().map(|marked| marked.marks.clone()) else {
            let title = "Drop the download here";
            if widgets::empty_state(ui, Icon::Inbox, title, DOWNLOADS, "Mark an example class") {
                self.mark_example(cx);
            }
            return;
        };
        let files = ui.add_enabled_ui(!self.marking.has_run(), |ui| {
            hand_in_files::show(ui, &marks)
        });
        if let Some(decision) = files.inner {
            self.decide(decision, cx);
        }
        let chosen = self.replay.as_ref().map(|replay| replay.place);
        let height = if chosen.is_some() {
            (ui.available_height() * 0.4).min(44.0 + 32.0 * marks.rows.len() as f32)
        } else {
            ui.available_height()
        };
        let table = Panel::top("marks")
            .frame(egui::Frame::new())
            .exact_size(height)
            .show(ui, |ui| {
                marks_table::show(ui, &marks, self.scoring.points(), chosen)
            });
        if let Some(clicked) = table.inner {
            self.replay = Replay::of(clicked, &marks);
        } else if let Some(replay) = &mut self.replay {
            transport::bar(ui, &mut replay.playback.clock, cx.canvas.has_keys(ui), cx);
            let scene = replay.playback.scene(&replay.draft);
            replay.canvas.show(ui, &scene, Handling::Look);
        }
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "Your decisions are saved with the set, and hold when you mark again. No student's \
        program is ever run."
    }

    fn intercept(&mut self, action: Action, cx: &mut PageContext) -> Option<Action> {
        let Action::Drop(paths) = action else {
            return Some(action);
        };
        self.hand_ins = paths.first()?.display().to_string();
        self.run(cx);
        None
    }

    fn path_chosen(&mut self, field: PathField, path: PathBuf, cx: &mut PageContext) {
        match (field, &self.marked) {
            (SET, _) => self.set = path.display().to_string(),
            (HAND_INS, _) => self.hand_ins = path.display().to_string(),
            (ROSTER, _) => self.roster = path.display().to_string(),
            (NOTES, Some(marked)) => {
                let marks = marked.marks.clone();
                cx.workers.write(move |_| write_notes(&marks, &path));
            }
            _ => {}
        }
    }

    fn run(&mut self, cx: &mut PageContext) {
        match self.why_not(cx) {
            Some(why) => cx.say(why),
            None => self.mark_anew(cx),
        }
    }
}
