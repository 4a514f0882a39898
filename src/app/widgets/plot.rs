//! Draws a [`Chart`].

use eframe::egui::{RichText, Shape, Stroke, TextStyle, Ui, vec2};
use egui_plot::{GridInput, HoverPosition, Line, LineStyle, MarkerShape, Plot, Points};

use crate::app::theme::Colours;
use crate::study::chart::{self, Chart};

/// Each series has a shape or a dash of its own, for those who see no colour.
const SHAPES: [MarkerShape; 5] =
    [MarkerShape::Square, MarkerShape::Diamond, MarkerShape::Up, MarkerShape::Cross, MarkerShape::Down];
const DASHES: [LineStyle; 3] =
    [LineStyle::Solid, LineStyle::Dashed { length: 9.0 }, LineStyle::Dashed { length: 3.0 }];

pub(in crate::app) fn show(ui: &mut Ui, chart: &Chart, height: f32) {
    let (colours, [across, up]) = (Colours::of(ui), chart.axes);
    ui.label(RichText::new(chart.title).small().weak());
    if chart.series.len() > 1 {
        legend(ui, chart);
    }
    let mut plot = Plot::new(chart.title)
        .height(height)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_zoom(false)
        .set_margin_fraction(vec2(0.03, 0.08))
        .grid_color(colours.quiet.gamma_multiply(0.35))
        .y_axis_min_width(30.0)
        .x_axis_formatter(move |mark, _| across.tick(mark.value))
        .y_axis_formatter(move |mark, _| up.tick(mark.value))
        .label_formatter(move |hover| match hover {
            HoverPosition::NearDataPoint { plot_name, position, .. } => Some(format!(
                "{plot_name}\n{}: {}\n{}: {}",
                across.label,
                across.tick(position.x),
                up.label,
                up.tick(position.y)
            )),
            HoverPosition::Elsewhere { .. } => None,
        });
    // On a logarithmic axis the lines fall on powers of ten.
    let decades =
        |input: GridInput| if input.base_step_size < 0.2 { [1.0, 1.0, 1.0] } else { [1.0, 3.0, 6.0] };
    plot = if across.logarithmic {
        plot.x_grid_spacer(egui_plot::uniform_grid_spacer(decades)).include_x(0.0)
    } else {
        plot.include_x(0.0)
    };
    plot = if up.logarithmic {
        plot.y_grid_spacer(egui_plot::uniform_grid_spacer(decades)).include_y(1.0)
    } else {
        plot
    };
    if height >= 150.0 {
        plot = plot.x_axis_label(RichText::new(across.label).small());
    }
    let shown = plot.include_y(0.0).show(ui, |plot| {
        for (number, series) in chart.series.iter().enumerate() {
            let (name, points, colour) = (&series.name, chart.placed(series), colours.series(number));
            if chart.joined && points.len() > 1 {
                plot.line(
                    Line::new(name, points)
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

/// Over the plot, where it hides nothing.
fn legend(ui: &mut Ui, chart: &Chart) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 12.0;
        ui.spacing_mut().item_spacing = vec2(10.0, 2.0);
        for (number, series) in chart.series.iter().enumerate() {
            let (colours, font) = (Colours::of(ui), TextStyle::Small.resolve(ui.style()));
            let name = ui.painter().layout_no_wrap(series.name.clone(), font, colours.text);
            let (_, rect) = ui.allocate_space(name.size() + vec2(26.0, 0.0));
            let (pen, ends) = (
                Stroke::new(2.0, colours.series(number)),
                [0.0, 22.0].map(|x| rect.left_center() + vec2(x, 0.0)),
            );
            ui.painter().extend(match DASHES[number % DASHES.len()] {
                _ if !chart.joined => {
                    let corners = chart::mark(number, (0, 0))
                        .into_iter()
                        .map(|(x, y)| ends[1] + vec2(x as f32 - 6.0, y as f32));
                    vec![Shape::line(corners.collect(), pen)]
                }
                LineStyle::Dashed { length } => Shape::dashed_line(&ends, pen, length, length * 0.6),
                _ => vec![Shape::line_segment(ends, pen)],
            });
            ui.painter().galley(rect.min + vec2(26.0, 0.0), name, colours.text);
        }
    });
}
