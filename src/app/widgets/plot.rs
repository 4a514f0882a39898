//! Shows a [`Chart`].

use eframe::egui::{RichText, Role, Sense, Ui, WidgetInfo, vec2};

use super::PageContext;
use crate::app::canvas::paint;
use crate::picture::Colours;
use crate::picture::chart::{self, ChartPicture};
use crate::study::chart::Chart;

const TEXT_SIZE: f32 = 12.0;
const MIN_HEIGHT: f32 = 80.0;

/// A chart under its title.
pub(crate) fn titled(ui: &mut Ui, chart: &Chart, height: f32, cx: &mut PageContext) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(chart.title).small().weak());
        super::at_right(ui, |ui| export(ui, chart, cx));
    });
    show(ui, chart, height);
}

pub(crate) fn export(ui: &mut Ui, chart: &Chart, cx: &mut PageContext) {
    super::export_button(ui, chart.title, cx, || chart::page(chart));
}

/// A chart and its legend, which together take this height.
pub(crate) fn show(ui: &mut Ui, chart: &Chart, height: f32) {
    let size = vec2(ui.available_width(), height.max(MIN_HEIGHT));
    let (room, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, chart.title));
    let picture = ChartPicture::new(chart, room, TEXT_SIZE, Colours::of(ui));
    let mut marks = Vec::new();
    picture.draw(&mut marks);
    paint(&ui.painter_at(room), marks);
    if let Some(words) = response
        .hover_pos()
        .and_then(|at| picture.describe_point(at))
    {
        response.on_hover_text_at_pointer(words);
    }
}
