//! A lesson that is under way: its opening, each scene with its words, and its ending.

use std::collections::BTreeMap;

use eframe::egui::{self, Panel, RichText, Ui};

use super::lesson_searches::{limits, slides_button};
use crate::app::canvas::{paint, take_keys};
use crate::app::model::{Action, Command, Seek, Task, Tone};
use crate::app::widgets::{self, PageContext, diagram, prediction, scale, transport};
use crate::explain::lesson::{BUNDLED, Lesson, Staged, points};
use crate::picture::colours::Colours;
use crate::picture::lesson;
use crate::system::words::counted;

/// The widest that a page of text alone is set.
const TEXT_WIDTH: f32 = 680.0;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Opening,
    Scene(usize),
    Ending,
}

/// Where the user has asked to go from a lesson.
pub(super) enum Exit {
    ToList,
    /// To the bundled lesson of this index.
    ToLesson(usize),
}

pub(super) struct Taking {
    lesson: Lesson,
    /// The lesson's index in [`BUNDLED`], if it is one of those.
    bundled: Option<usize>,
    stage: Stage,
    /// Runs the searches of one scene. The task's input is the scene's index.
    staging: Task<usize, Result<Staged, String>>,
    /// The latest guess at this scene's question.
    guess: Option<Result<(), String>>,
    /// For each scene whose question has been met, whether the first guess was right.
    first_tries: BTreeMap<usize, bool>,
    /// The keys that came while a scene was being made ready.
    waiting: Vec<Seek>,
}

fn paragraph(ui: &mut Ui, tone: Tone, text: &str, size: f32) {
    ui.add(egui::Label::new(tone.text(ui, text).size(size)).wrap());
}

/// A card that fills the page, with a column of text in its middle.
fn text_page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    widgets::card(ui).show(ui, |ui| {
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                let room = ui.available_rect_before_wrap();
                let margin = egui::vec2(
                    (room.width() - TEXT_WIDTH).max(0.0) / 2.0,
                    room.height() / 12.0,
                );
                ui.scope_builder(
                    egui::UiBuilder::new().max_rect(room.shrink2(margin)),
                    |ui| {
                        ui.spacing_mut().item_spacing.y = scale::APART;
                        contents(ui);
                    },
                );
            });
    });
}

fn list(ui: &mut Ui, heading: &str, text: &str, size: f32) {
    if points(text).next().is_some() {
        ui.heading(heading);
    }
    for point in points(text) {
        ui.horizontal_top(|ui| {
            paragraph(ui, Tone::Quiet, "•", size);
            paragraph(ui, Tone::Plain, point, size);
        });
    }
}

impl Taking {
    /// Begins at a scene, or with `None` at the very start.
    pub(super) fn new(
        lesson: Lesson,
        bundled: Option<usize>,
        scene: Option<usize>,
        cx: &PageContext,
    ) -> Self {
        let mut taking = Self {
            lesson,
            bundled,
            stage: Stage::Opening,
            staging: Task::default(),
            guess: None,
            first_tries: BTreeMap::new(),
            waiting: Vec::new(),
        };
        if scene.is_some() || !taking.has_opening() {
            taking.go_to_scene(scene.unwrap_or(0), 0, cx);
        }
        taking
    }

    fn has_opening(&self) -> bool {
        points(&self.lesson.opening).next().is_some()
    }

    /// The scene on show, or why it cannot be shown. `None` while its searches are running, and
    /// outside the scenes.
    fn staged(&self) -> Option<&Result<Staged, String>> {
        let Stage::Scene(number) = self.stage else {
            return None;
        };
        self.staging.peek(&number)?.output()
    }

    fn is_ready(&self) -> bool {
        !matches!(self.stage, Stage::Scene(_)) || self.staged().is_some()
    }

    fn go_to_scene(&mut self, number: usize, step: usize, cx: &PageContext) {
        let scene = self.lesson.scenes[number].clone();
        (self.stage, self.guess) = (Stage::Scene(number), None);
        self.staging.start(number, &cx.workers, move |_, handle| {
            let mut staged =
                Staged::of(&scene, limits(), &handle.control).map_err(|error| error.to_string())?;
            staged.go_to(step);
            Ok(staged)
        });
    }

    fn seek(&mut self, seek: Seek, cx: &mut PageContext) {
        let last = self.lesson.scenes.len() - 1;
        match (seek, self.stage) {
            (Seek::To(part), _) => self.go_to_scene((part * last as f64) as usize, 0, cx),
            (Seek::Back, Stage::Opening) => (),
            (Seek::Back, Stage::Ending) => self.go_to_scene(last, usize::MAX, cx),
            (Seek::Back, Stage::Scene(number)) => self.go_back(number, cx),
            (_, Stage::Opening) => self.go_to_scene(0, 0, cx),
            (_, Stage::Scene(number)) => self.go_on(number, cx),
            (_, Stage::Ending) => (),
        }
    }

    fn go_back(&mut self, number: usize, cx: &PageContext) {
        match self.staging.get(&number).and_then(|run| run.output_mut()) {
            Some(Ok(staged)) if staged.step > 0 => staged.go_to(staged.step - 1),
            _ if number > 0 => self.go_to_scene(number - 1, usize::MAX, cx),
            _ if points(&self.lesson.opening).next().is_some() => self.stage = Stage::Opening,
            _ => (),
        }
    }

    fn go_on(&mut self, number: usize, cx: &mut PageContext) {
        if let Some(Ok(staged)) = self.staging.get(&number).and_then(|run| run.output_mut())
            && staged.step < staged.last_step()
        {
            if staged.prediction().is_some() {
                self.first_tries.entry(number).or_insert(false);
            }
            return staged.go_to(staged.step + 1);
        }
        if let Some(index) = self.bundled {
            cx.send(Action::NoteProgress(BUNDLED[index].0.clone(), number + 1));
        }
        if number + 1 < self.lesson.scenes.len() {
            self.go_to_scene(number + 1, 0, cx);
        } else {
            self.stage = Stage::Ending;
        }
    }

    /// Shows the lesson, and returns where to go if it is being left.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PageContext) -> Option<Exit> {
        self.staging.latest();
        if cx.canvas.has_keys(ui) {
            self.waiting.extend(take_keys(ui, transport::seek_of));
        }
        let mut exit = ui
            .horizontal(|ui| widgets::at_right(ui, |ui| self.heading(ui, cx)))
            .inner;
        let (size, height) = if ui.available_height() < 480.0 {
            (13.5, 116.0)
        } else {
            (16.5, 176.0)
        };
        let large = 1.15 * size;
        match self.stage {
            Stage::Opening => text_page(ui, |ui| {
                list(ui, Lesson::OPENING_HEADING, &self.lesson.opening, large);
                Tone::Quiet.label(ui, self.lesson.length_in_words());
            }),
            Stage::Scene(number) if self.lesson.scenes[number].puzzle.is_none() => {
                text_page(ui, |ui| self.words(ui, number, large));
            }
            Stage::Scene(number) => self.scene(ui, number, size, height),
            Stage::Ending => text_page(ui, |ui| exit = self.ending(ui, large).or(exit.take())),
        }
        while exit.is_none() && self.is_ready() && !self.waiting.is_empty() {
            let seek = self.waiting.remove(0);
            self.seek(seek, cx);
            ui.ctx().request_repaint();
        }
        exit
    }

    /// A scene's picture, over a panel of this height for its words if it has any.
    fn scene(&mut self, ui: &mut Ui, number: usize, size: f32, height: f32) {
        if !matches!(self.staged(), Some(Ok(staged)) if staged.caption().is_none()) {
            let words = Panel::bottom("words")
                .frame(widgets::card(ui))
                .exact_size(height)
                .resizable(false)
                .show_separator_line(false);
            words.show(ui, |ui| {
                let area = egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .stick_to_bottom(true);
                area.show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 3.0;
                    self.words(ui, number, size);
                })
            });
        }
        if let Some(Ok(staged)) = self.staged() {
            let room = ui.available_rect_before_wrap();
            let room = room.with_max_y(room.bottom() - 6.0);
            diagram::area(ui, room, "The scene");
            ui.painter().add(widgets::card(ui).paint(room.shrink(9.0)));
            paint(
                &ui.painter_at(room),
                lesson::draw(staged, room.shrink(8.0), Colours::of(ui)),
            );
        }
    }

    /// The lesson's title and its buttons. The buttons are added from right to left.
    fn heading(&mut self, ui: &mut Ui, cx: &mut PageContext) -> Option<Exit> {
        let mut wants_to_leave = false;
        if !cx.presenting {
            let is_asking =
                matches!(self.staged(), Some(Ok(staged)) if staged.prediction().is_some());
            let next = match self.stage {
                Stage::Opening => widgets::primary(ui, "Begin"),
                Stage::Ending => widgets::primary(ui, "Finish"),
                _ if is_asking => {
                    ui.add(egui::Button::new("Show me").min_size(egui::vec2(88.0, 28.0)))
                }
                Stage::Scene(_) => widgets::primary(ui, "Next"),
            };
            if next.clicked() {
                wants_to_leave = self.stage == Stage::Ending;
                self.waiting.push(Seek::Forward);
            }
            if widgets::button_if(
                ui,
                self.stage != Stage::Opening,
                "Back",
                "The step before (Left)",
            ) {
                self.waiting.push(Seek::Back);
            }
            ui.add_space(scale::APART);
            widgets::command_button(ui, Command::Present, cx);
            slides_button(ui, &self.lesson, cx);
            wants_to_leave |= widgets::button(ui, "All lessons", "Leave this lesson");
        }
        if let Stage::Scene(number) = self.stage {
            ui.weak(format!(
                "Scene {} of {}",
                number + 1,
                self.lesson.scenes.len()
            ));
        }
        let title =
            egui::Label::new(RichText::new(&self.lesson.title).size(scale::TITLE)).truncate();
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.add(title)
        });
        wants_to_leave.then_some(Exit::ToList)
    }

    /// The caption of the scene of this number, and its question or its sentences.
    fn words(&mut self, ui: &mut Ui, number: usize, size: f32) {
        let caption = match self.staged() {
            Some(Ok(staged)) => staged.caption().unwrap_or_default(),
            _ => self.lesson.scenes[number].caption.clone(),
        };
        for point in points(&caption) {
            paragraph(ui, Tone::Plain, point, size);
        }
        let staged = match self.staged() {
            Some(Ok(staged)) => staged,
            Some(Err(why)) => {
                return paragraph(
                    ui,
                    Tone::Bad,
                    &format!("This scene cannot be shown: {why}"),
                    size,
                );
            }
            None => return paragraph(ui, Tone::Quiet, "Searching…", size),
        };
        let Some(question) = staged.prediction() else {
            let mut is_praised = self.guess == Some(Ok(())) && staged.step == 1;
            for sentence in &staged.sentences {
                if std::mem::take(&mut is_praised) {
                    paragraph(ui, Tone::Good, &format!("Yes. {sentence}"), size);
                } else {
                    paragraph(ui, Tone::Quiet, sentence, size);
                }
            }
            return;
        };
        let wrong = self.guess.as_ref().and_then(|guess| guess.as_ref().err());
        if let Some(guess) = prediction::show(ui, question, wrong.map(String::as_str), size) {
            self.first_tries.entry(number).or_insert(guess.is_ok());
            self.waiting.extend(guess.is_ok().then_some(Seek::Forward));
            self.guess = Some(guess);
        }
    }

    /// The recap, the score, and the way to the next lesson.
    fn ending(&self, ui: &mut Ui, size: f32) -> Option<Exit> {
        list(ui, Lesson::RECAP_HEADING, &self.lesson.recap, size);
        let right = self
            .first_tries
            .values()
            .filter(|&&is_right| is_right)
            .count();
        let met = self.first_tries.len();
        let headline = match met {
            0 => "That is the end of the lesson.".to_owned(),
            _ => format!("Your score: {right} of {met} right at the first try"),
        };
        let unmet = self.lesson.questions().saturating_sub(met);
        let note = (unmet > 0)
            .then(|| format!("{} did not come up this time.", counted(unmet, "question")));
        let tone = if met > 0 && right == met {
            Tone::Good
        } else {
            Tone::Plain
        };
        widgets::verdict(ui, tone, &headline, note);

        let index = self.bundled? + 1;
        let Some((_, next)) = BUNDLED.get(index) else {
            Tone::Quiet.label(
                ui,
                "That was the last lesson. Next, open a puzzle of your own in Look inside.",
            );
            return None;
        };
        let is_chosen = widgets::primary(ui, &format!("Next lesson: {}", next.title)).clicked();
        Tone::Quiet.label(ui, &next.summary);
        is_chosen.then_some(Exit::ToLesson(index))
    }
}
