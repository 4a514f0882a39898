//! A picture that answers to the pointer: the board with its zoom and pan, or the globe with its camera.

mod board;
mod globe;
pub(super) mod hand;
pub(super) mod lens;
mod raster;

use eframe::egui::{self, EventFilter, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo};
use glam::Quat;

use self::board::BoardView;
use self::globe::GlobeView;
use super::picture::Scene;
use super::picture::board::Grid;
use super::theme::Colours;
use crate::globe::Place;
use crate::puzzle::{Move, Sketch};

/// What dragging does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Handling {
    /// It pans or orbits, in a small picture that leaves the wheel and the keys to the page around it.
    Glance,
    /// It pans or orbits.
    Look,
    /// It also moves tokens and rings.
    Move,
    /// On a board it is left to the editor.
    Draw,
}

/// What the hand did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gesture {
    /// With the part of it that the drag has shown already.
    Move(Move, f32),
    Token(usize),
    Tile(Place),
}

pub(super) struct Shown {
    pub(super) response: Response,
    pub(super) gesture: Option<Gesture>,
    /// Where a board was drawn.
    pub(super) grid: Option<Grid>,
}

pub(super) struct Canvas {
    name: String,
    board: BoardView,
    globe: GlobeView,
    began_free: bool,
    /// Whether the camera turns towards the ring that moves.
    pub(super) follows: bool,
    /// The place whose tile is picked for a swap.
    pub(super) marked: Option<Place>,
}

impl Canvas {
    /// A screen reader calls it `name`, which no other canvas may have.
    pub(super) fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            board: BoardView::default(),
            globe: GlobeView::default(),
            began_free: false,
            follows: false,
            marked: None,
        }
    }

    fn id(&self) -> egui::Id {
        egui::Id::unique(("canvas", &self.name))
    }

    pub(super) fn camera(&self) -> Quat {
        self.globe.camera
    }

    pub(super) fn reset_view(&mut self) {
        self.board.lens = lens::Lens::default();
        self.globe = GlobeView::default();
    }

    /// Pans, if it must, to bring a part of the page into view.
    pub(super) fn reveal(&mut self, part: Rect, view: Rect) {
        self.board.lens.reveal(part, view);
    }

    /// Call it before any control is shown: the Enter that leaves a field must not also reach the canvas.
    pub(super) fn begin_frame(&mut self, ui: &Ui) {
        self.began_free = self.is_free(ui);
    }

    /// Whether plain keys are meant for it: they are unless another control has the focus.
    pub(super) fn has_keys(&self, ui: &Ui) -> bool {
        self.began_free && self.is_free(ui)
    }

    fn is_free(&self, ui: &Ui) -> bool {
        let free = ui.memory(|memory| {
            memory.focused().is_none_or(|focused| focused == self.id()) && memory.top_modal_layer().is_none()
        });
        free && !ui.ctx().any_popup_open() && !ui.input(|input| input.modifiers.command)
    }

    /// Fills what is left of `ui`.
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene, handling: Handling) -> Shown {
        let (_, rect) = ui.allocate_space(ui.available_size().max(egui::Vec2::splat(40.0)));
        self.show_in(ui, rect, scene, handling)
    }

    pub(super) fn show_in(&mut self, ui: &mut Ui, rect: Rect, scene: &Scene, handling: Handling) -> Shown {
        let sense = if handling == Handling::Glance { Sense::DRAG } else { Sense::click_and_drag() };
        let response = ui.interact(rect, self.id(), sense);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, &self.name));
        if response.has_focus() {
            let arrows =
                EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
            ui.painter().rect_stroke(rect, 6, Stroke::new(1.0, Colours::of(ui).accent), StrokeKind::Inside);
        }
        let keys = handling != Handling::Glance && self.has_keys(ui);
        let (gesture, grid) = match scene.sketch {
            Sketch::Slide(layout) => {
                let (gesture, grid) = self.board.show(ui, &response, layout, scene, handling, keys);
                (gesture, Some(grid))
            }
            Sketch::Globe(globe) => {
                self.globe.steer(ui, scene, self.follows, keys);
                (self.globe.show(ui, &response, globe, scene, handling, self.marked), None)
            }
        };
        Shown { response, gesture, grid }
    }
}
