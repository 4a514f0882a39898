//! Small tables of results.

use eframe::egui::{self, Align, Grid, Layout, RichText, Ui};

use crate::study::export::Cell;

/// Numbers go to the right, in digits of one width.
pub(crate) fn cell(ui: &mut Ui, cell: &Cell) {
    if cell.is_number() {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.monospace(cell.shown())
        });
    } else {
        ui.add(egui::Label::new(cell.shown()).truncate());
    }
}

/// A table that scrolls sideways if it must.
pub(crate) fn grid(ui: &mut Ui, name: &str, headings: &[&str], rows: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::horizontal().id_salt(name).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        Grid::new(name)
            .striped(true)
            .spacing([14.0, 2.0])
            .min_row_height(20.0)
            .min_col_width(0.0)
            .show(ui, |ui| {
                for heading in headings {
                    ui.label(RichText::new(*heading).weak().size(12.5));
                }
                ui.end_row();
                rows(ui);
            });
        ui.add_space(6.0);
    });
}

pub(crate) fn of_cells(ui: &mut Ui, name: &str, headings: &[&str], rows: &[Vec<Cell>]) {
    let lengths = |column: usize| rows.iter().map(move |row| row[column].shown().len());
    let width = |column| lengths(column).max().unwrap_or(0);
    let widths: Vec<usize> = (0..headings.len()).map(width).collect();
    grid(ui, name, headings, |ui| {
        for row in rows {
            for (cell, &width) in row.iter().zip(&widths) {
                if cell.is_number() {
                    ui.monospace(format!("{:>width$}", cell.shown()))
                } else {
                    ui.label(cell.shown())
                };
            }
            ui.end_row();
        }
    });
}
