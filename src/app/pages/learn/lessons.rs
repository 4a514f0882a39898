//! Lessons: the list of the bundled ones, the user's own, and the one that is being taken.

use eframe::egui::{self, CursorIcon, ProgressBar, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::lesson_editor::LessonEditor;
use super::lesson_searches::limits;
use super::taking::{Exit, Taking};
use crate::app::canvas::paint;
use crate::app::model::{Action, AnyDocument, Command, Document, DocumentId, Tab, Task, Tone};
use crate::app::pages::Page;
use crate::app::widgets::{self, PageContext, scale};
use crate::explain::lesson::{BUNDLED, Lesson};
use crate::picture::{self, Colours, Mark};

const COVER: egui::Vec2 = vec2(130.0, 85.0);

#[derive(Default)]
pub(crate) struct Lessons {
    taking: Option<Taking>,
    /// The document of the user's own lesson in the last frame. Selecting another ends the lesson
    /// being taken.
    own: Option<DocumentId>,
    editor: LessonEditor,
    /// Draws the picture of each bundled lesson, in the colours that are its input.
    covers: Task<Colours, Vec<Option<picture::Page>>>,
}

/// How many scenes of a bundled lesson the user has gone through.
fn scenes_done(index: usize, cx: &PageContext) -> usize {
    let (name, lesson) = &BUNDLED[index];
    cx.settings
        .lessons
        .get(name)
        .map_or(0, |&done| done.min(lesson.scenes.len()))
}

/// Takes up a bundled lesson where it was left, or from its start if it was finished.
fn take(index: usize, cx: &PageContext) -> Taking {
    let (lesson, done) = (&BUNDLED[index].1, scenes_done(index, cx));
    let scene = (0 < done && done < lesson.scenes.len()).then_some(done);
    Taking::new(lesson.clone(), Some(index), scene, cx)
}

fn card_contents(ui: &mut Ui, index: usize, cover: Option<&picture::Page>, cx: &mut PageContext) {
    let lesson = &BUNDLED[index].1;
    let (_, room) = ui.allocate_space(COVER);
    if let Some(cover) = cover.filter(|_| ui.is_rect_visible(room)) {
        let taken = Rect::from_min_size(egui::Pos2::ZERO, cover.size);
        paint(
            &ui.painter_at(room),
            Mark::fitted(cover.marks.clone(), taken, room),
        );
    }
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = scale::TIGHT / 2.0;
        ui.add(egui::Label::new(egui::RichText::new(&lesson.title).size(scale::LEAD)).truncate());
        Tone::Plain.label(ui, &lesson.summary);
        Tone::Quiet.label(ui, lesson.length_in_words());
        let (done, all) = (scenes_done(index, cx), lesson.scenes.len());
        ui.horizontal(|ui| {
            let bar = ProgressBar::new(done as f32 / all as f32).fill(Colours::of(ui).good);
            if done > 0 {
                ui.add(bar.desired_width(COVER.x / 2.0).desired_height(scale::NEAR));
            }
            match done {
                0 => ui.weak("Not begun"),
                _ if done == all => ui.label(Tone::Good.text(ui, "Done")),
                _ => ui.label(format!("At scene {} of {all}", done + 1)),
            };
            widgets::at_right(ui, |ui| {
                if widgets::small_button(ui, "Copy", "Make it your own lesson, to change it") {
                    cx.send(Action::Open(
                        Tab::new(Document::unsaved(lesson.clone())),
                        None,
                    ));
                }
            });
        });
    });
}

/// The card of a bundled lesson, which is one large button. Returns whether it was clicked.
fn card(ui: &mut Ui, index: usize, cover: Option<&picture::Page>, cx: &mut PageContext) -> bool {
    let builder = egui::UiBuilder::new().id_salt(index).sense(Sense::click());
    let shown = ui.scope_builder(builder, |ui| {
        ui.style_mut().interaction.selectable_labels = false;
        let mut frame = widgets::card(ui);
        if ui.response().hovered() || ui.response().has_focus() {
            frame.stroke.color = Colours::of(ui).accent;
        }
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(|ui| card_contents(ui, index, cover, cx));
        });
    });
    let response = shown.response.on_hover_cursor(CursorIcon::PointingHand);
    let title = &BUNDLED[index].1.title;
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Take {title}")));
    widgets::keep_in_view(&response);
    response.clicked()
}

impl Lessons {
    fn list(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        widgets::section(ui, "Lessons");
        let covers = self
            .covers
            .get_or_start(*Colours::of(ui), &cx.workers, |colours, handle| {
                let cover = |(_, lesson): &(String, Lesson)| {
                    picture::lesson::cover(lesson, limits(), &handle.control, &colours)
                };
                BUNDLED.iter().map(cover).collect()
            });
        egui::ScrollArea::vertical()
            .id_salt("bundled")
            .show(ui, |ui| {
                for index in 0..BUNDLED.len() {
                    let cover = covers.output().and_then(|covers| covers[index].as_ref());
                    if card(ui, index, cover, cx) {
                        self.taking = Some(take(index, cx));
                    }
                }
            });
    }
}

impl Page for Lessons {
    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let own = cx.document::<Lesson>();
        if std::mem::replace(&mut self.own, own.map(AnyDocument::id)) != self.own {
            self.taking = None;
        }
        if let Some(taking) = &mut self.taking {
            match taking.show(ui, cx) {
                Some(Exit::ToList) => self.taking = None,
                Some(Exit::ToLesson(index)) => self.taking = Some(take(index, cx)),
                None => (),
            }
            return;
        }
        let usual = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, scale::WIDE);
        ui.columns_const(|[left, right]| {
            left.spacing_mut().item_spacing.x = usual;
            right.spacing_mut().item_spacing.x = usual;
            left.vertical(|ui| self.list(ui, cx));
            let shown = right.vertical(|ui| self.editor.show(ui, cx)).inner;
            if let Some((scene, own)) = shown.zip(own) {
                self.taking = Some(Taking::new(own.content().clone(), None, Some(scene), cx));
            }
        });
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        match self.taking {
            Some(_) => "Right and Left, or a clicker, go on and back.",
            None => "Click a lesson to take it.",
        }
    }

    /// The command Present starts the user's own lesson, if no lesson is under way.
    fn intercept(&mut self, action: Action, cx: &mut PageContext) -> Option<Action> {
        if matches!(action, Action::Command(Command::Present))
            && !cx.presenting
            && self.taking.is_none()
            && let Some(own) = cx.document::<Lesson>().map(Document::content)
            && !own.scenes.is_empty()
        {
            self.taking = Some(Taking::new(own.clone(), None, None, cx));
        }
        Some(action)
    }
}
