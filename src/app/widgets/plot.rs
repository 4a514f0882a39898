//! Draws a [`Chart`].

use eframe::egui::{RichText, Shape, Stroke, TextStyle, Ui, vec2};
use egui_plot::{
    AxisHints, GridInput, GridMark, HoverPosition, Line, LineStyle, MarkerShape, Plot, Points,
};

use super::PageContext;
use crate::picture::export::Drawing;
use crate::picture::{Colours, chart};
use crate::study::chart::{Axis, Chart};

/// Each series has a shape or a dash of its own, for those who see no colour.
const SHAPES: [MarkerShape; 5] = [
    MarkerShape::Square,
    MarkerShape::Diamond,
    MarkerShape::Up,
    MarkerShape::Cross,
    MarkerShape::Down,
];
const DASHES: [LineStyle; 3] = [
    LineStyle::Solid,
    LineStyle::Dashed { length: 9.0 },
    LineStyle::Dashed { length: 3.0 },
];
/// The distance on screen that [`GridInput::base_step_size`] stands for.
const FINEST: f32 = 8.0;

/// A chart under its title.
pub(crate) fn titled(ui: &mut Ui, chart: &Chart, height: f32, cx: &mut PageContext) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(chart.title).small().weak());
        super::at_right(ui, |ui| export(ui, chart, cx));
    });
    show(ui, chart, height);
}

pub(crate) fn export(ui: &mut Ui, chart: &Chart, cx: &mut PageContext) {
    super::export_menu(ui, chart.title, cx, || Drawing::Chart(chart.clone()));
}

/// A chart and its legend, which together take this height.
pub(crate) fn show(ui: &mut Ui, chart: &Chart, height: f32) {
    let bottom = ui.cursor().top() + height;
    let colours = Colours::of(ui);
    let [across, up] = chart.axes;
    if chart.series.len() > 1 || chart.unfinished_note().is_some() {
        legend(ui, chart);
    }
    let height = (bottom - ui.cursor().top()).max(80.0);
    let font = TextStyle::Small.resolve(ui.style());
    let numbers = |hints: AxisHints<'static>, axis: Axis| {
        hints
            .formatter(move |mark, _| axis.tick(mark.value))
            .label_spacing(1.0..=2.0)
            .tick_label_color(colours.quiet)
            .tick_label_font(font.clone())
    };
    let numbers_across = numbers(AxisHints::new_x(), across);
    let plot = Plot::new(chart.title)
        .height(height)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_zoom(false)
        .set_margin_fraction(vec2(0.03, 0.08))
        .grid_color(colours.quiet.gamma_multiply(0.35))
        .grid_spacing(FINEST..=FINEST * 2.0)
        .x_grid_spacer(move |input| grid(across, input, 44.0))
        .y_grid_spacer(move |input| grid(up, input, 17.0))
        .custom_x_axes(vec![if height < 120.0 {
            numbers_across
        } else {
            numbers_across.label(RichText::new(across.label).small())
        }])
        .custom_y_axes(vec![numbers(AxisHints::new_y(), up).min_thickness(34.0)])
        .include_x(0.0)
        .include_y(0.0)
        .include_y(1.0)
        .label_formatter(move |hover| match hover {
            HoverPosition::NearDataPoint {
                plot_name,
                position,
                ..
            } => Some(format!(
                "{plot_name}\n{}: {}\n{}: {}",
                across.label,
                across.tick(position.x),
                up.label,
                up.tick(position.y)
            )),
            HoverPosition::Elsewhere { .. } => None,
        });
    let shown = plot.show(ui, |plot| {
        for (number, series) in chart.series.iter().enumerate() {
            let name = &series.name;
            let points = chart.placed(&series.points);
            let colour = colours.series(number);
            let stopped = Points::new(
                format!("{name}, unfinished"),
                chart.placed(&series.unfinished),
            );
            plot.points(
                stopped
                    .id((number, "unfinished"))
                    .color(colour)
                    .radius(6.0)
                    .filled(false)
                    .shape(MarkerShape::Circle),
            );
            if chart.joined && points.len() > 1 {
                plot.line(
                    // As a band, a line that rises in steps would be drawn with wedges and gaps.
                    Line::new(name, points)
                        .allow_band(false)
                        .id(number)
                        .color(colour)
                        .width(1.8)
                        .style(DASHES[number % DASHES.len()]),
                );
            } else {
                plot.points(
                    Points::new(name, points)
                        .id(number)
                        .color(colour)
                        .radius(4.5)
                        .shape(SHAPES[number % SHAPES.len()]),
                );
            }
        }
    });
    shown.response.accessible_name(chart.title);
}

/// Lines at round values, with at least `room` between them for their numbers.
fn grid(axis: Axis, input: GridInput, room: f32) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    // Powers of ten, depths and lengths are whole numbers.
    let least = f64::from(axis.logarithmic || high >= 1.0);
    let wanted = (input.base_step_size * f64::from(room / FINEST)).max(least);
    let power = 10_f64.powf(wanted.log10().floor());
    let step_size = [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|&step| step >= wanted)
        .unwrap_or(10.0 * power);
    let lines = (low / step_size).ceil() as i64..=(high / step_size).floor() as i64;
    let values = lines.map(|line| line as f64 * step_size);
    values.map(|value| GridMark { value, step_size }).collect()
}

/// The legend goes over the plot, where it hides nothing.
fn legend(ui: &mut Ui, chart: &Chart) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 12.0;
        ui.spacing_mut().item_spacing = vec2(10.0, 2.0);
        for (number, series) in chart.series.iter().enumerate() {
            let colours = Colours::of(ui);
            let font = TextStyle::Small.resolve(ui.style());
            let name = ui
                .painter()
                .layout_no_wrap(series.name.clone(), font, colours.text);
            let (_, rect) = ui.allocate_space(name.size() + vec2(26.0, 0.0));
            let pen = Stroke::new(2.0, colours.series(number));
            let ends = [0.0, 22.0].map(|x| rect.left_center() + vec2(x, 0.0));
            ui.painter().extend(match DASHES[number % DASHES.len()] {
                _ if !chart.joined => {
                    let corners = chart::mark(number, (0, 0))
                        .into_iter()
                        .map(|(x, y)| ends[1] + vec2(x as f32 - 6.0, y as f32));
                    vec![Shape::line(corners.collect(), pen)]
                }
                LineStyle::Dashed { length } => {
                    Shape::dashed_line(&ends, pen, length, length * 0.6)
                }
                _ => vec![Shape::line_segment(ends, pen)],
            });
            ui.painter()
                .galley(rect.min + vec2(26.0, 0.0), name, colours.text);
        }
        if let Some(note) = chart.unfinished_note() {
            let (_, rect) = ui.allocate_space(vec2(12.0, 12.0));
            ui.painter()
                .circle_stroke(rect.center(), 5.5, (1.2, Colours::of(ui).text));
            ui.label(RichText::new(note).small());
        }
    });
}
