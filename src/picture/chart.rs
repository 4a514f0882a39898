//! A chart as marks: its legend, then its axes and its points.

use std::ops::RangeInclusive;

use emath::{Align, Pos2, Rect, TSTransform, Vec2, pos2, remap, vec2};

use super::fonts::text_width;
use super::{Colours, Mark, Page, Pen};
use crate::study::chart::{Axis, Chart, Series};

/// A joined series has about this many symbols along its line.
const SYMBOLS_ON_A_LINE: usize = 8;

/// A chart, laid out in some room. The legend stands above the plot, where it hides no point.
pub(crate) struct ChartPicture<'a> {
    chart: &'a Chart,
    colours: &'a Colours,
    text_size: f32,
    room: Rect,
    /// Where each entry of the legend starts.
    legend: Vec<(Pos2, Key, &'a str)>,
    plot: Rect,
    scales: [Scale; 2],
    /// A low chart has no room to name its axes.
    names_axes: bool,
}

/// What an entry of the legend explains.
#[derive(Clone, Copy)]
enum Key {
    Series(usize),
    Forecast,
    Unfinished,
}

fn legend_entries(chart: &Chart) -> Vec<(Key, &str)> {
    let mut entries = Vec::new();
    for (number, series) in chart.series.iter().enumerate() {
        entries.push((Key::Series(number), series.name.as_str()));
    }
    let any = |has: fn(&Series) -> bool| chart.series.iter().any(has);
    if any(|series| !series.forecasts.is_empty()) {
        entries.push((Key::Forecast, "Unfinished: estimated range"));
    }
    if any(|series| !series.unfinished.is_empty()) {
        entries.push((Key::Unfinished, "Unfinished: it needs more than this"));
    }
    if entries.len() == 1 && chart.joined {
        entries.clear();
    }
    entries
}

/// Ten to a whole power, with the power raised.
fn power_of_ten(power: f64) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |digit: char| {
        digit
            .to_digit(10)
            .map_or('⁻', |digit| RAISED[digit as usize])
    };
    format!(
        "10{}",
        String::from_iter(format!("{power:.0}").chars().map(raise))
    )
}

/// What an axis spans, and the step between its ticks, as [`Chart::placed`] measures them.
struct Scale {
    span: RangeInclusive<f64>,
    step: f64,
}

impl Scale {
    /// A scale that covers 0 and all the values, with no more than `most_ticks` round steps.
    fn of(axis: Axis, values: impl Iterator<Item = f64>, most_ticks: f32) -> Self {
        let (low, high) = values.fold((0.0, 0.0), |(low, high), value| {
            (value.min(low), value.max(high))
        });
        let high = if high > low { high } else { low + 1.0 };
        // Powers of ten, depths and lengths are whole numbers.
        let least = f64::from(axis.logarithmic || high >= 1.0);
        let wanted = ((high - low) / f64::from(most_ticks.max(1.0))).max(least);
        let power = 10_f64.powf(wanted.log10().floor());
        let mut round_steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
        let step = round_steps
            .find(|&step| step >= wanted)
            .unwrap_or(10.0 * power);
        Self {
            span: low..=high + 0.05 * (high - low),
            step,
        }
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        let first = (self.span.start() / self.step).ceil() as i64;
        let last = (self.span.end() / self.step).floor() as i64;
        (first..=last).map(|tick| tick as f64 * self.step)
    }
}

impl<'a> ChartPicture<'a> {
    pub(crate) fn new(chart: &'a Chart, room: Rect, text_size: f32, colours: &'a Colours) -> Self {
        let line = 1.5 * text_size;
        let mut legend = Vec::new();
        let mut at = room.min + vec2(0.0, line / 2.0);
        for (key, name) in legend_entries(chart) {
            let width = text_width(name, text_size) + 2.6 * text_size;
            if at.x > room.left() && at.x + width > room.right() + text_size {
                at = pos2(room.left(), at.y + line);
            }
            legend.push((at, key, name));
            at.x += width;
        }
        let top = if legend.is_empty() { at.y } else { at.y + line };
        let names_axes = room.bottom() - top >= 10.0 * text_size;
        let margin = if names_axes { line } else { 0.0 };
        let corner = pos2(room.left() + 3.2 * text_size + margin, top);
        let far_corner = room.max - vec2(text_size, line + margin);
        let plot = Rect::from_min_max(corner, far_corner.max(corner + Vec2::splat(line)));
        let scale = |axis: usize, spacing: f32| {
            let lists = chart.series.iter().flat_map(|series| {
                [
                    &series.points,
                    &series.unfinished,
                    series.forecasts.as_flattened(),
                ]
            });
            let values = lists
                .flat_map(|points| chart.placed(points))
                .map(|point| point[axis]);
            Scale::of(
                chart.axes[axis],
                values,
                plot.size()[axis] / (spacing * text_size),
            )
        };
        let scales = [scale(0, 4.0), scale(1, 1.8)];
        Self {
            chart,
            colours,
            text_size,
            room,
            legend,
            plot,
            scales,
            names_axes,
        }
    }

    fn on_page(&self, [x, y]: [f64; 2]) -> Pos2 {
        let along = |value, scale: &Scale, from: f32, to: f32| {
            remap(value, scale.span.clone(), f64::from(from)..=f64::from(to)) as f32
        };
        let [across, up] = &self.scales;
        pos2(
            along(x, across, self.plot.left(), self.plot.right()),
            along(y, up, self.plot.bottom(), self.plot.top()),
        )
    }

    /// The series and the values of the point nearest to `pointer`, if one is near.
    pub(crate) fn describe_point(&self, pointer: Pos2) -> Option<String> {
        let points = self.chart.series.iter().flat_map(|series| {
            let lists = [
                (&series.points[..], ""),
                (&series.unfinished[..], ", unfinished"),
                (series.forecasts.as_flattened(), ", one end of an estimate"),
            ];
            lists.into_iter().flat_map(move |(points, note)| {
                self.chart
                    .placed(points)
                    .into_iter()
                    .map(move |point| (point, &series.name, note))
            })
        });
        let distance = |point| self.on_page(point).distance(pointer);
        let ([x, y], name, note) = points
            .filter(|&(point, ..)| distance(point) <= 1.5 * self.text_size)
            .min_by(|a, b| distance(a.0).total_cmp(&distance(b.0)))?;
        let [across, up] = self.chart.axes;
        Some(format!(
            "{name}{note}\n{}: {}\n{}: {}",
            across.label,
            across.tick(x),
            up.label,
            up.tick(y)
        ))
    }

    pub(crate) fn draw(&self, marks: &mut Vec<Mark>) {
        self.draw_axes(marks);
        for (number, series) in self.chart.series.iter().enumerate() {
            let on_page = |points: &[[f64; 2]]| -> Vec<Pos2> {
                self.chart
                    .placed(points)
                    .into_iter()
                    .map(|point| self.on_page(point))
                    .collect()
            };
            let points = on_page(&series.points);
            let mut every = 1;
            if self.chart.joined {
                every += points.len() / SYMBOLS_ON_A_LINE;
                marks.push(Mark::Line(
                    points.clone(),
                    Pen::new(1.8, self.colours.series(number)),
                ));
            }
            if !self.legend.is_empty() || points.len() == 1 {
                // Each series starts at another point, so that lines which coincide all show.
                let shown = points.into_iter().skip(number % every).step_by(every);
                marks.extend(shown.map(|at| self.symbol(number, at)));
            }
            let pen = Pen::new(1.2, self.colours.series(number));
            for at in on_page(&series.unfinished) {
                marks.push(self.symbol(number, at));
                marks.extend(self.arrow_up(at - vec2(0.0, 0.4 * self.text_size), pen));
            }
            // Ranges at one length stand a little apart, so that each series shows.
            let aside = number as f32 - (self.chart.series.len() - 1) as f32 / 2.0;
            let aside = vec2(0.2 * self.text_size * aside, 0.0);
            for range in &series.forecasts {
                if let [low, high] = on_page(range)[..] {
                    marks.extend(self.range_bar(low + aside, high + aside, pen));
                    marks.push(
                        self.symbol(number, low.lerp(high, 0.5) + aside)
                            .placed(shrunk_about(low.lerp(high, 0.5) + aside, 0.55)),
                    );
                }
            }
        }
        for &(start, key, name) in &self.legend {
            let at = start + vec2(0.6 * self.text_size, 0.0);
            let (half, pen) = (
                vec2(0.0, 0.45 * self.text_size),
                Pen::new(1.2, self.colours.text),
            );
            match key {
                Key::Series(number) => marks.push(self.symbol(number, at)),
                Key::Forecast => marks.extend(self.range_bar(at + half, at - half, pen)),
                Key::Unfinished => marks.extend(self.arrow_up(at + half, pen)),
            }
            let words_at = start + vec2(1.5 * self.text_size, 0.0);
            marks.push(Mark::caption(
                words_at,
                self.text_size,
                name,
                self.colours.text,
            ));
        }
    }

    /// An upright bar with a cap at each end. It is never so short that it would pass for a point.
    fn range_bar(&self, low: Pos2, high: Pos2, pen: Pen) -> [Mark; 3] {
        let lacking = vec2(
            0.0,
            (0.8 * self.text_size - (low.y - high.y)).max(0.0) / 2.0,
        );
        let (low, high) = (low + lacking, high - lacking);
        let cap = vec2(0.28 * self.text_size, 0.0);
        [
            [low, high],
            [low - cap, low + cap],
            [high - cap, high + cap],
        ]
        .map(|ends| Mark::Line(ends.into(), pen))
    }

    fn arrow_up(&self, foot: Pos2, pen: Pen) -> [Mark; 2] {
        let length = vec2(0.0, -0.9 * self.text_size);
        [
            Mark::Line(vec![foot, foot + length], pen),
            Mark::arrowhead(foot + length, 0.35 * length, pen.colour),
        ]
    }

    fn draw_axes(&self, marks: &mut Vec<Mark>) {
        let Self {
            plot,
            text_size,
            colours,
            ..
        } = *self;
        let [across, up] = self.chart.axes;
        let rule = |from, to| Mark::Line(vec![from, to], Pen::new(1.0, colours.border));
        for tick in self.scales[0].ticks() {
            let x = self.on_page([tick, 0.0]).x;
            marks.push(rule(pos2(x, plot.top()), pos2(x, plot.bottom())));
            let at = pos2(x, plot.bottom() + 0.9 * text_size);
            marks.push(Mark::label(at, text_size, across.tick(tick), colours.quiet));
        }
        // From a trillion up, ticks are powers of ten, since few readers know the suffixes T and P.
        let is_vast = up.logarithmic && *self.scales[1].span.end() >= 12.0;
        for tick in self.scales[1].ticks() {
            let y = self.on_page([0.0, tick]).y;
            marks.push(rule(pos2(plot.left(), y), pos2(plot.right(), y)));
            let at = pos2(plot.left() - 0.6 * text_size, y);
            marks.push(Mark::aligned(
                at,
                Align::Max,
                text_size,
                if is_vast {
                    power_of_ten(tick)
                } else {
                    up.tick(tick)
                },
                colours.quiet,
            ));
        }
        let corner = vec![plot.left_top(), plot.left_bottom(), plot.right_bottom()];
        marks.push(Mark::Line(corner, Pen::new(1.0, colours.quiet)));
        if self.names_axes {
            let below = pos2(plot.center().x, self.room.bottom() - 0.6 * text_size);
            marks.push(Mark::label(below, text_size, across.label, colours.text));
            let beside = pos2(self.room.left() + 0.6 * text_size, plot.center().y);
            marks.push(Mark::upwards(beside, text_size, up.label, colours.text));
        }
    }

    /// Each series has a shape of its own, for those who see no colour.
    fn symbol(&self, series: usize, at: Pos2) -> Mark {
        const SHAPES: [&[(f32, f32)]; 5] = [
            &[(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)],
            &[(0.0, -1.1), (1.1, 0.0), (0.0, 1.1), (-1.1, 0.0)],
            &[(0.0, -1.1), (1.0, 0.8), (-1.0, 0.8)],
            &[
                (-0.9, -0.9),
                (0.0, 0.0),
                (0.9, -0.9),
                (0.0, 0.0),
                (0.9, 0.9),
                (0.0, 0.0),
                (-0.9, 0.9),
                (0.0, 0.0),
            ],
            &[(0.0, 1.1), (1.0, -0.8), (-1.0, -0.8)],
        ];
        let colour = self.colours.series(series);
        let corners = SHAPES[series % SHAPES.len()]
            .iter()
            .map(|&corner| Vec2::from(corner) * 0.3 * self.text_size);
        Mark::polygon(
            at,
            corners,
            colour.gamma_multiply(0.35),
            Pen::new(1.5, colour),
        )
    }
}

fn shrunk_about(centre: Pos2, scale: f32) -> TSTransform {
    TSTransform::new(centre.to_vec2() * (1.0 - scale), scale)
}

/// A chart on a page of its own, under its title.
pub(crate) fn page(chart: &Chart) -> Page {
    let colours = &Colours::LIGHT;
    let size = vec2(800.0, 520.0);
    let mut marks = vec![Mark::bold(
        pos2(size.x / 2.0, 28.0),
        20.0,
        chart.title,
        colours.text,
    )];
    let room = Rect::from_min_max(pos2(20.0, 52.0), (size - vec2(12.0, 16.0)).to_pos2());
    ChartPicture::new(chart, room, 15.0, colours).draw(&mut marks);
    Page { size, marks }
}

/// A chart without its title, to stand in half of a page's width.
pub(crate) fn figure(chart: &Chart) -> Page {
    let size = vec2(460.0, 380.0);
    let mut marks = Vec::new();
    ChartPicture::new(
        chart,
        Rect::from_min_size(Pos2::ZERO, size).shrink(4.0),
        14.0,
        &Colours::LIGHT,
    )
    .draw(&mut marks);
    Page { size, marks }
}
