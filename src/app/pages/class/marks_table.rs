//! The table of students against puzzles. Those who need a person's decision come first.

use eframe::egui::{self, Button, Ui};
use egui_extras::{Column, TableBuilder};
use itertools::Itertools;

use crate::app::model::Tone;
use crate::app::widgets::answers;
use crate::class::mark::{Marks, Points};
use crate::system::words::{plain, short_number};

/// A student's row, and the place of a mark in it.
pub(super) type MarkPlace = (usize, usize);

/// Gives the mark that was clicked.
pub(super) fn show(
    ui: &mut Ui,
    marks: &Marks,
    points: Points,
    chosen: Option<MarkPlace>,
) -> Option<MarkPlace> {
    let columns = marks.columns();
    let is_settled = |&row: &usize| {
        marks.rows[row].score(points).is_some()
            && marks.rows[row]
                .marks
                .iter()
                .all(|mark| mark.solves_puzzle_of.is_none())
    };
    let order = (0..marks.rows.len())
        .sorted_by_cached_key(is_settled)
        .collect_vec();
    let label = |ui: &mut Ui, tone: Tone, text: &str| {
        drop(ui.add(egui::Label::new(tone.text(ui, text)).truncate()))
    };
    let mut clicked = None;
    egui::ScrollArea::horizontal()
        .id_salt("marks")
        .show(ui, |ui| {
            let table = TableBuilder::new(ui)
                .striped(true)
                .cell_layout(egui::Layout::left_to_right(egui::Align::Center))
                .auto_shrink(false)
                .min_scrolled_height(40.0);
            let table = table
                .column(Column::exact(220.0).clip(true))
                .column(Column::exact(100.0))
                .columns(Column::exact(96.0).clip(true), columns.len());
            let table = table.header(20.0, |mut header| {
                let verdicts = if marks.is_personal {
                    &["Verdict"]
                } else {
                    &columns[..]
                };
                for heading in ["Student", "Score"].iter().chain(verdicts) {
                    header.col(|ui| label(ui, Tone::Quiet, heading));
                }
            });
            table.body(|body| {
                body.rows(26.0, order.len(), |mut line| {
                    let number = order[line.index()];
                    let row = &marks.rows[number];
                    let late = if row.marks.iter().any(|mark| mark.is_late) {
                        ", late"
                    } else {
                        ""
                    };
                    let (tone, score) = row
                        .score(points)
                        .map_or((Tone::Warning, "to decide".to_owned()), |score| {
                            (Tone::Plain, short_number(score))
                        });
                    line.col(|ui| label(ui, Tone::Plain, &row.student.label()));
                    line.col(|ui| label(ui, tone, &format!("{score}{late}")));
                    for (place, mark) in row.marks.iter().enumerate() {
                        line.col(|ui| {
                            let button = Button::selectable(
                                chosen == Some((number, place)),
                                answers::tone(mark.checked.verdict)
                                    .text(ui, mark.checked.headline()),
                            );
                            if ui
                                .add(button)
                                .on_hover_text(plain(&mark.checked.sentences.join(" ")))
                                .clicked()
                            {
                                clicked = Some((number, place));
                            }
                        });
                    }
                    if row.marks.is_empty() {
                        line.col(|ui| label(ui, Tone::Quiet, "no puzzle"));
                    }
                });
            });
        });
    clicked
}
