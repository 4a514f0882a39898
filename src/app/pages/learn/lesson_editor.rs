//! The user's own lesson: its title, and its scenes with their order, captions and questions.

use eframe::egui::{self, TextEdit, Ui, vec2};

use super::lesson_searches::{limits, slides_button};
use super::question_editor::{self, Askable, text_field};
use crate::app::canvas::paint;
use crate::app::model::{Command, Document, Task, Tone};
use crate::app::widgets::icons::{self, ListChange};
use crate::app::widgets::{self, PageContext};
use crate::explain::lesson::{
    Lesson, LessonScene, MAX_SCENES, MAX_STEPS, SceneView, questions_that_come_up,
};
use crate::explain::steps::QuestionKind;
use crate::picture::colours::Colours;
use crate::picture::thumbnail;

#[derive(Default)]
pub(super) struct LessonEditor {
    /// For each scene, finds the questions that come up in its search.
    askable: Vec<Task<LessonScene, Result<Vec<QuestionKind>, String>>>,
}

/// What has been asked for with a scene's buttons.
#[derive(Default)]
struct Requests {
    shown: Option<usize>,
    change: Option<ListChange>,
}

fn add_text_button(ui: &mut Ui, lesson: &mut Lesson) {
    let tooltip = "Add a scene of text alone, which may have a question";
    if widgets::button_if(ui, lesson.scenes.len() < MAX_SCENES, "Add text", tooltip) {
        lesson.scenes.push(LessonScene::text(String::new()));
    }
}

impl LessonEditor {
    /// Shows the editor, and returns the index of the scene that the user wants to see.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PageContext) -> Option<usize> {
        widgets::section(ui, "Your own lesson");
        let blank = Document::fresh(Lesson::default());
        let document = cx.document::<Lesson>().unwrap_or(&blank);
        let mut lesson = document.content().clone();
        let mut requests = Requests::default();
        if lesson.scenes.is_empty() {
            Tone::Quiet.label(
                ui,
                "Set up a search on Solve, Race, Look inside or Graph, and press “Add this scene” \
                 there. The scenes gather here, to be captioned, presented and saved.",
            );
            ui.horizontal(|ui| {
                add_text_button(ui, &mut lesson);
                widgets::command_button(ui, Command::Open, cx);
            });
        } else {
            self.fields(ui, &mut lesson, &mut requests, cx);
        }
        if let Some(change) = requests.change {
            change.apply(&mut lesson.scenes);
        }
        if lesson != *document.content() {
            // What is typed or dragged in one field is one undo step.
            let is_typing =
                requests.change.is_none() && lesson.scenes.len() == document.content().scenes.len();
            let stroke = widgets::field_stroke(ui.ctx()).filter(|_| is_typing);
            cx.edit(document, lesson, stroke);
        }
        requests.shown
    }

    fn fields(
        &mut self,
        ui: &mut Ui,
        lesson: &mut Lesson,
        requests: &mut Requests,
        cx: &mut PageContext,
    ) {
        let title = TextEdit::singleline(&mut lesson.title).hint_text("Title");
        ui.add(title.desired_width(f32::INFINITY))
            .accessible_name("Title");
        ui.horizontal_wrapped(|ui| {
            widgets::command_button(ui, Command::Present, cx);
            if widgets::button(ui, "Save lesson", &widgets::tooltip(ui, Command::Save)) {
                cx.command(Command::Save);
            }
            slides_button(ui, lesson, cx);
            add_text_button(ui, lesson);
        });
        let count = lesson.scenes.len();
        self.askable.resize_with(count, Task::default);
        egui::ScrollArea::vertical().id_salt("own").show(ui, |ui| {
            widgets::fold(ui, "Opening and recap", false, |ui| {
                text_field(
                    ui,
                    &mut lesson.opening,
                    "What it will show, a line for each point",
                    "Opening",
                );
                text_field(
                    ui,
                    &mut lesson.recap,
                    "What to remember, a line for each point",
                    "Recap",
                );
            });
            for (index, scene) in lesson.scenes.iter_mut().enumerate() {
                widgets::card(ui).show(ui, |ui| {
                    ui.horizontal(|ui| scene_heading(ui, scene, index, count, requests));
                    let askable = self.askable_in(ui, index, scene, cx);
                    ui.push_id(index, |ui| scene_fields(ui, index + 1, scene, askable));
                });
            }
        });
    }

    /// The questions that come up in a scene. Its search is run only once the scene is in view.
    fn askable_in(
        &mut self,
        ui: &Ui,
        index: usize,
        scene: &LessonScene,
        cx: &PageContext,
    ) -> Askable<'_> {
        if scene.view != SceneView::Tree {
            return Askable::Known(&[]);
        }
        let input = LessonScene {
            caption: String::new(),
            question: None,
            steps: 0,
            ..scene.clone()
        };
        let task = &mut self.askable[index];
        if !ui.is_rect_visible(ui.min_rect()) && task.peek(&input).is_none() {
            return Askable::NotYetKnown;
        }
        let run = task.get_or_start(input, &cx.workers, |scene, handle| {
            questions_that_come_up(&scene, limits(), &handle.control).map_err(|why| why.to_string())
        });
        match run.output() {
            Some(Ok(kinds)) => Askable::Known(kinds),
            Some(Err(why)) => Askable::Failed(why),
            None => Askable::NotYetKnown,
        }
    }
}

/// A scene's picture, what it shows, and its buttons.
fn scene_heading(
    ui: &mut Ui,
    scene: &LessonScene,
    index: usize,
    count: usize,
    requests: &mut Requests,
) {
    if let Some(puzzle) = &scene.puzzle {
        let (_, room) = ui.allocate_space(vec2(34.0, 26.0));
        paint(
            ui.painter(),
            thumbnail(
                &puzzle.draft().sketch,
                puzzle.start(),
                room,
                Colours::of(ui),
            ),
        );
    }
    widgets::at_right(ui, |ui| {
        requests.change = requests
            .change
            .or(icons::order_buttons(ui, "scene", index, count));
        if widgets::button(ui, "Show", "See this scene") {
            requests.shown = Some(index);
        }
        let words = format!("{}. {}", index + 1, scene.description());
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.add(egui::Label::new(words).truncate())
        });
    });
}

fn scene_fields(ui: &mut Ui, number: usize, scene: &mut LessonScene, askable: Askable) {
    let hint = if scene.view == SceneView::Text {
        "Text"
    } else {
        "Caption"
    };
    text_field(ui, &mut scene.caption, hint, &format!("{hint} {number}"));
    ui.horizontal(|ui| {
        if !matches!(
            scene.view,
            SceneView::Text | SceneView::Growth | SceneView::Memory
        ) {
            let steps = widgets::whole(&mut scene.steps, 0..=MAX_STEPS);
            ui.add(steps.prefix("Go on for ").suffix(" steps"))
                .accessible_name(format!("Steps {number}"));
        }
        question_editor::menu(ui, number, &mut scene.question, askable);
    });
    question_editor::details(ui, number, &mut scene.question, askable);
}
