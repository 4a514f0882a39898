//! A plot as SVG.

use plotters::prelude::*;

use super::colours::PALETTE;
use crate::study::chart::Chart;

impl Chart {
    pub(crate) fn svg(&self) -> String {
        let mut svg = String::new();
        self.draw(&mut svg)
            .expect("drawing into a string cannot fail");
        svg
    }

    fn draw(&self, svg: &mut String) -> Result<(), Box<dyn std::error::Error>> {
        let placed: Vec<_> = self
            .series
            .iter()
            .map(|own| self.placed(&own.points))
            .collect();
        let unfinished: Vec<_> = self
            .series
            .iter()
            .map(|own| self.placed(&own.unfinished))
            .collect();
        let [across, up] = [0, 1].map(|axis| {
            let values = placed
                .iter()
                .chain(&unfinished)
                .flatten()
                .map(|point| point[axis]);
            let (low, high) = values.fold((0.0, f64::MIN_POSITIVE), |(low, high), value| {
                (value.min(low), value.max(high))
            });
            if self.axes[axis].logarithmic {
                low.floor()..high.floor() + 1.0
            } else {
                low..(high * 1.04).max(1e-6)
            }
        });
        let ticks = |axis: usize, span: &std::ops::Range<f64>| {
            if self.axes[axis].logarithmic {
                (span.end - span.start) as usize + 1
            } else {
                10
            }
        };
        let counts = [ticks(0, &across), ticks(1, &up)];
        let page = SVGBackend::with_string(svg, (800, 500)).into_drawing_area();
        page.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&page)
            .caption(self.title, ("sans-serif", 22))
            .margin(16)
            .x_label_area_size(48)
            .y_label_area_size(64)
            .build_cartesian_2d(across, up)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.1))
            .label_style(("sans-serif", 16))
            .x_labels(counts[0])
            .y_labels(counts[1])
            .x_label_formatter(&|&place| self.axes[0].tick(place))
            .y_label_formatter(&|&place| self.axes[1].tick(place))
            .x_desc(self.axes[0].label)
            .y_desc(self.axes[1].label)
            .draw()?;
        for (number, (series, points)) in self.series.iter().zip(&placed).enumerate() {
            let [_, red, green, blue] = PALETTE[number % PALETTE.len()].to_be_bytes();
            let style = RGBColor(red, green, blue).stroke_width(2);
            let points = || points.iter().map(|&[x, y]| (x, y));
            if self.joined {
                chart.draw_series(LineSeries::new(points(), style))?;
            }
            chart.draw_series(unfinished[number].iter().map(|&[x, y]| {
                EmptyElement::at((x, y))
                    + Circle::new((0, 0), 9, style)
                    + PathElement::new(mark(number, (0, 0)), style)
            }))?;
            // Each series has a shape too, for those who see no colour.
            let every = 1 + if self.joined { points().len() / 12 } else { 0 };
            chart
                .draw_series(points().step_by(every).map(|at| {
                    EmptyElement::at(at) + PathElement::new(mark(number, (0, 0)), style)
                }))?
                .label(super::svg::writable(&series.name))
                .legend(move |(x, y)| PathElement::new(mark(number, (x + 10, y)), style));
        }
        if let Some(note) = self.unfinished_note() {
            let nothing = chart.draw_series(std::iter::empty::<Circle<(f64, f64), i32>>())?;
            nothing
                .label(note)
                .legend(|(x, y)| Circle::new((x + 10, y), 7, BLACK));
        }
        let mut legend = chart.configure_series_labels();
        legend
            .position(SeriesLabelPosition::UpperLeft)
            .label_font(("sans-serif", 16))
            .background_style(WHITE.mix(0.85))
            .draw()?;
        Ok(page.present()?)
    }
}

/// The outline of series `number`'s mark around a point.
pub(crate) fn mark(number: usize, (x, y): (i32, i32)) -> Vec<(i32, i32)> {
    const SHAPES: [&[(i32, i32)]; 5] = [
        &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
        &[(0, -5), (5, 0), (0, 5), (-5, 0)],
        &[(0, -5), (5, 4), (-5, 4)],
        &[(-4, -4), (4, 4), (0, 0), (4, -4), (-4, 4), (0, 0)],
        &[(0, 5), (5, -4), (-5, -4)],
    ];
    let shape = SHAPES[number % SHAPES.len()];
    let closed = shape.iter().chain(&shape[..2]);
    closed.map(|(dx, dy)| (x + dx, y + dy)).collect()
}
