//! The parts that the pages with a large drawn picture share.

use eframe::egui::{self, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo};

use super::PageContext;
use super::icons::{self, Icon};
use crate::app::canvas::{Camera, paint};
use crate::picture::{Colours, thumbnail};
use crate::puzzle::Position;

/// An area that takes clicks and drags, but leaves the keys to the page.
pub(crate) fn area(ui: &mut Ui, rect: Rect, name: &str) -> Response {
    let id = egui::Id::unique(("diagram", name));
    let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    response
}

/// The buttons of a camera, for a row that is filled from the right. Gives whether a close-up was asked for.
pub(crate) fn zoom_buttons(ui: &mut Ui, camera: &mut Camera) -> bool {
    let (label, tooltip) = match camera.fits {
        true => ("Close up", "Zoom in until everything can be read"),
        false => ("Show all", "Zoom out until the whole picture is in view"),
    };
    let clicked = super::button(ui, label, tooltip);
    match camera.fits {
        true if clicked => camera.close_up(1.0),
        _ => camera.fits |= clicked,
    }
    for (icon, label, factor) in [
        (Icon::Plus, "Zoom in (+)", 1.5),
        (Icon::Minus, "Zoom out (−)", 1.0 / 1.5),
    ] {
        if icons::button(ui, icon, label).clicked() {
            camera.zoom_by(factor);
        }
    }
    clicked && !camera.fits
}

/// A small picture of a position of the open puzzle.
pub(crate) fn position(ui: &mut Ui, position: Position, size: Vec2, cx: &PageContext) {
    let (_, rect) = ui.allocate_space(size);
    let marks = thumbnail(&cx.draft().sketch, position, rect, Colours::of(ui));
    paint(&ui.painter_at(rect.expand(2.0)), marks);
}

/// A card that fills `rect`, whatever is put in it.
pub(crate) fn card_at<R>(
    ui: &mut Ui,
    rect: Rect,
    name: impl egui::AsIdSalt,
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    let inner = rect.shrink(9.0);
    ui.painter().add(super::card(ui).paint(inner));
    let builder = egui::UiBuilder::new().max_rect(inner).id_salt(name);
    let mut child = ui.new_child(builder.layout(egui::Layout::top_down(egui::Align::Min)));
    child.shrink_clip_rect(rect.shrink(1.0));
    content(&mut child)
}
