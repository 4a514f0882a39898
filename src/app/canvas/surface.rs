//! The place on a page where a puzzle is shown, with the view of its kind.

use eframe::egui::{self, EventFilter, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo};
use itertools::Itertools;

use super::board::BoardView;
use super::globe::GlobeView;
use super::keys::{DigitKeys, use_digit_keys};
use super::map::MapView;
use super::view::ViewInput;
use super::{Handling, Shown, View};
use crate::app::widgets::speech;
use crate::picture::{Colours, Scene};
use crate::puzzle::Kind;

fn view_of(kind: Kind) -> Box<dyn View> {
    match kind {
        Kind::Slide => Box::new(BoardView::default()),
        Kind::Globe => Box::new(GlobeView::default()),
        Kind::Map => Box::new(MapView::default()),
    }
}

pub(crate) struct Canvas {
    name: String,
    pub(crate) view: Box<dyn View>,
    /// Whether no other control had the keyboard focus when the frame began.
    began_free: bool,
    /// Whether the camera turns towards what moves, unless the user is making the moves.
    pub(crate) follows: bool,
    pub(crate) shows_all: bool,
    /// Whether pieces jump to their places.
    pub(crate) less_motion: bool,
}

impl Canvas {
    /// A canvas that a screen reader calls `name`. No other canvas may have the same name.
    pub(crate) fn new(name: &str, kind: Kind) -> Self {
        Self {
            name: name.to_owned(),
            view: view_of(kind),
            began_free: false,
            follows: false,
            shows_all: false,
            less_motion: false,
        }
    }

    fn id(&self) -> egui::Id {
        egui::Id::unique(("canvas", &self.name))
    }

    pub(crate) fn reset_view(&mut self, kind: Kind) {
        self.view = view_of(kind);
    }

    /// Records who has the keyboard focus. Call this before any control is shown, so that the Enter
    /// which leaves a field does not also reach the canvas.
    pub(crate) fn begin_frame(&mut self, ui: &Ui) {
        self.began_free = self.is_free(ui);
    }

    /// Whether plain keys are meant for the canvas, as they are unless another control has the
    /// focus.
    pub(crate) fn has_keys(&self, ui: &Ui) -> bool {
        self.began_free && self.is_free(ui)
    }

    fn is_free(&self, ui: &Ui) -> bool {
        let free = ui.memory(|memory| {
            memory.focused().is_none_or(|focused| focused == self.id())
                && memory.top_modal_layer().is_none()
        });
        free && !ui.ctx().any_popup_open() && !ui.input(|input| input.modifiers.command)
    }

    /// Shows a scene in what is left of `ui`.
    pub(crate) fn show(&mut self, ui: &mut Ui, scene: &Scene, handling: Handling) -> Shown {
        let (_, rect) = ui.allocate_space(ui.available_size().max(egui::Vec2::splat(40.0)));
        let response = ui.interact(rect, self.id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, &self.name));
        if response.has_focus() {
            let arrows = EventFilter {
                horizontal_arrows: true,
                vertical_arrows: true,
                ..EventFilter::default()
            };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
            ui.painter().rect_stroke(
                rect,
                6,
                Stroke::new(1.0, Colours::of(ui).accent),
                StrokeKind::Inside,
            );
        }
        let keys = self.has_keys(ui);
        let follows = self.follows && handling == Handling::Look;
        let input = ViewInput::new(handling, keys, follows, self.shows_all);
        if keys && handling != Handling::Look {
            use_digit_keys(ui.ctx(), DigitKeys::All);
        }
        self.speak(ui, &response, scene);
        let mut scene = *scene;
        if self.less_motion {
            scene.at = scene.at.round();
        }
        self.view.show(ui, response, &scene, input)
    }

    /// Gives a screen reader the whole puzzle to read, and has it say each move as it is made.
    fn speak(&self, ui: &Ui, canvas: &egui::Response, scene: &Scene) {
        let made = scene.heading_for.min(scene.route.moves().len());
        let position = || scene.route.position(made);
        let pieces = || self.view.position_in_words(scene.sketch, position());
        speech::describe(canvas, || {
            let whole = self.view.puzzle_in_words(scene.sketch, position());
            [pieces(), whole].into_iter().flatten().join(" ")
        });
        speech::announce(ui, self.id().with("move"), || {
            let latest = match made.checked_sub(1) {
                Some(index) => format!("Move {made}: {}.", scene.route.moves()[index].in_words()),
                None => "At the start.".to_owned(),
            };
            format!("{latest} {}", pieces().unwrap_or_default())
        });
        if let Some(piece) = scene.chosen {
            let words = || self.view.piece_in_words(piece).unwrap_or_default();
            speech::announce(ui, self.id().with("piece"), words);
        }
    }
}
