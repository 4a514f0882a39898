//! Small tables of results.

use std::time::Duration;

use eframe::egui::{self, Align, Grid, Layout, RichText, TextStyle, TextWrapMode, Ui, WidgetText};

use super::meters;
use super::scale;
use crate::system::table::{self, Cell};
use crate::system::words::plain;

fn shown(cell: &Cell) -> String {
    match cell {
        Cell::Seconds(seconds) => meters::duration(Duration::from_secs_f64(*seconds)),
        cell => plain(&cell.shown()),
    }
}

/// A number, or text that `is_figure`, goes to the right, in digits of one width.
pub(crate) fn cell(ui: &mut Ui, cell: &Cell, is_figure: bool) {
    if is_figure || cell.is_number() {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.monospace(shown(cell))
        });
    } else {
        ui.add(egui::Label::new(shown(cell)).truncate());
    }
}

/// A table that scrolls sideways if it must. Each heading comes with whether its column holds
/// numbers. Such a column and its heading are aligned to the right.
pub(crate) fn grid(ui: &mut Ui, name: &str, headings: &[(&str, bool)], rows: Vec<Vec<RichText>>) {
    let heading = |(heading, _): &(&str, bool)| RichText::new(*heading).weak().size(scale::SMALL);
    let lay_out = |text: RichText| {
        WidgetText::from(text).into_galley(
            ui,
            Some(TextWrapMode::Extend),
            f32::INFINITY,
            TextStyle::Body,
        )
    };
    let rows = std::iter::once(headings.iter().map(heading).collect()).chain(rows);
    let rows: Vec<Vec<_>> = rows
        .map(|row| row.into_iter().map(lay_out).collect())
        .collect();
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].size().x)
            .fold(0.0, f32::max)
    };
    let widths: Vec<f32> = (0..headings.len()).map(width).collect();
    egui::ScrollArea::horizontal().id_salt(name).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 17.0;
        let grid = Grid::new(name)
            .striped(true)
            .spacing([12.0, 2.0])
            .min_col_width(0.0);
        grid.show(ui, |ui| {
            for row in rows {
                for ((text, width), (_, is_figure)) in row.into_iter().zip(&widths).zip(headings) {
                    ui.horizontal(|ui| {
                        ui.add_space(if *is_figure {
                            width - text.size().x
                        } else {
                            0.0
                        });
                        ui.label(text);
                    });
                }
                ui.end_row();
            }
        });
        ui.add_space(scale::TIGHT);
    });
}

pub(crate) fn of_cells(ui: &mut Ui, name: &str, headings: &[&str], rows: &[Vec<Cell>]) {
    let heading = |(column, &heading)| (heading, table::is_numeric(rows, column));
    let headings: Vec<_> = headings.iter().enumerate().map(heading).collect();
    let text = |cell: &Cell| {
        if cell.is_number() {
            RichText::new(cell.shown()).monospace()
        } else {
            RichText::new(cell.shown())
        }
    };
    grid(
        ui,
        name,
        &headings,
        rows.iter()
            .map(|row| row.iter().map(text).collect())
            .collect(),
    );
}
