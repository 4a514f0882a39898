//! Sets a table on pages.

use emath::{Align, vec2};
use itertools::Itertools;

use super::{BODY, SMALL};
use crate::picture::fonts::{shortened, text_width, wrapped};
use crate::picture::mark::{Mark, Text};
use crate::print::paper::{CONTENT, INK, PageWriter};
use crate::system::table::{self, Cell};

const TABLE_ROW: f32 = 17.0;

/// The height that a table needs before it begins on a page. A short table is never split.
pub(super) fn table_lead(caption: &str, rows: usize) -> f32 {
    let caption = 1.4 * SMALL * wrapped(caption, SMALL, CONTENT.x).len() as f32;
    caption + TABLE_ROW * (4 + if rows <= 12 { rows } else { 5 }) as f32
}

/// Where a table's columns lie. A table that is too wide gets smaller type, and then its widest
/// columns give way.
struct Columns {
    type_size: f32,
    widths: Vec<f32>,
    gap: f32,
}

impl Columns {
    fn of(heads: &[(&str, &str)], rows: &[Vec<Cell>]) -> Self {
        const GAP: f32 = 0.9;
        // These widths are for a type size of 1.
        let natural = |column: usize| {
            let (upper, lower) = heads[column];
            let sharing = heads.iter().filter(|(other, _)| *other == upper).count() as f32;
            let head = text_width(lower, 1.04).max(text_width(upper, 1.04) / sharing);
            let cells = rows.iter().map(|row| text_width(&row[column].shown(), 1.0));
            cells.fold(head, f32::max)
        };
        let widths = (0..heads.len()).map(natural).collect_vec();
        let gaps = heads.len().saturating_sub(1).max(1) as f32;
        let type_size = (CONTENT.x / (widths.iter().sum::<f32>() + GAP * gaps)).clamp(9.0, 11.5);
        let mut widths = widths.iter().map(|width| width * type_size).collect_vec();
        let room = (CONTENT.x - GAP * type_size * gaps).max(CONTENT.x / 2.0);
        while widths.iter().sum::<f32>() > room + 0.5 {
            let most = 0.98 * widths.iter().copied().fold(0.0, f32::max);
            widths = widths.iter().map(|width| width.min(most)).collect();
        }
        let gap = ((CONTENT.x - widths.iter().sum::<f32>()) / gaps).min(CONTENT.x / 5.0);
        Self {
            type_size,
            widths,
            gap,
        }
    }

    fn left(&self, column: usize) -> f32 {
        self.widths[..column].iter().sum::<f32>() + self.gap * column as f32
    }

    /// Writes text across the columns from `first` to `last`, in the row that begins at `page.at`.
    fn write(
        &self,
        page: &mut PageWriter,
        text: &str,
        [first, last]: [usize; 2],
        align: Align,
        bold: bool,
    ) {
        let (left, right) = (self.left(first), self.left(last) + self.widths[last]);
        let x = if align == Align::Max { right } else { left };
        let text = shortened(text, self.type_size, right - left + 0.5);
        if !text.is_empty() {
            let at = page.at + vec2(x, TABLE_ROW / 2.0);
            page.marks.push(Mark::Text(Text::new(
                at,
                self.type_size,
                text,
                INK.text,
                bold,
                align,
            )));
        }
    }
}

/// A table with rules above and below, and under its headings, which come again on each page.
pub(super) fn set_table(
    page: &mut PageWriter,
    caption: &str,
    headings: &[String],
    rows: &[Vec<Cell>],
) {
    let heads = headings
        .iter()
        .map(|own| own.rsplit_once('\n').unwrap_or(("", own)))
        .collect_vec();
    let columns = Columns::of(&heads, rows);
    let side = |column| {
        let is_figure = table::is_numeric(rows, column) || !heads[column].0.is_empty();
        if is_figure { Align::Max } else { Align::Min }
    };
    let sides = (0..heads.len()).map(side).collect_vec();
    let set_row = |page: &mut PageWriter, cells: Vec<String>, bold| {
        for (column, text) in cells.iter().enumerate() {
            columns.write(page, text, [column; 2], sides[column], bold);
        }
        page.at.y += TABLE_ROW;
    };
    let rule = |page: &mut PageWriter, width| {
        page.at.y += 2.0;
        page.rule(width);
        page.at.y += 3.0;
    };
    let set_headings = |page: &mut PageWriter| {
        rule(page, 1.2);
        if heads.iter().any(|(upper, _)| !upper.is_empty()) {
            let mut first = 0;
            for group in heads.chunk_by(|a, b| a.0 == b.0) {
                columns.write(
                    page,
                    group[0].0,
                    [first, first + group.len() - 1],
                    Align::Max,
                    true,
                );
                first += group.len();
            }
            page.at.y += TABLE_ROW;
        }
        set_row(
            page,
            heads.iter().map(|(_, lower)| (*lower).to_owned()).collect(),
            true,
        );
        rule(page, 0.6);
    };
    if !caption.is_empty() {
        page.paragraph(caption, SMALL);
    }
    set_headings(page);
    for row in rows {
        if page.need(TABLE_ROW + 5.0) {
            set_headings(page);
        }
        set_row(page, row.iter().map(Cell::shown).collect(), false);
    }
    rule(page, 1.2);
    page.at.y += BODY;
}
