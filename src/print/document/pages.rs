//! Sets a document on pages.

use emath::{Align, Pos2, Rect, pos2, vec2};

use super::table::{set_table, table_lead};
use super::{BODY, Block, Document, SMALL};
use crate::picture::fonts::wrapped;
use crate::picture::mark::{Mark, Page};
use crate::print::paper::{CONTENT, INK, PageWriter, Paper};

const TITLE: f32 = 26.0;
const HEADING: f32 = 18.0;
const FIGURE_GAP: f32 = 20.0;
const TALLEST_FIGURE: f32 = 290.0;

impl Document {
    pub(crate) fn pages(self, paper: Paper) -> Vec<Page> {
        let mut page = PageWriter::new(paper);
        set_blocks(&mut page, &self.0);
        page.finish(true)
    }
}

/// The height of the start of `blocks` that must be on one page. It reaches past any headings.
fn unbroken_height(blocks: &[Block]) -> f32 {
    let mut height = 0.0;
    for block in blocks.iter().take(8) {
        height += match block {
            Block::Heading(text) => heading_height(text, HEADING),
            Block::Subheading(text) => heading_height(text, BODY),
            Block::Barred(inner) => return height + unbroken_height(inner),
            Block::Figures(figures) => return height + figures_height(figures),
            Block::Table { caption, rows, .. } => return height + table_lead(caption, rows.len()),
            _ => return height + 3.0 * 1.4 * BODY,
        };
    }
    height
}

fn set_blocks(page: &mut PageWriter, blocks: &[Block]) {
    for (number, block) in blocks.iter().enumerate() {
        page.need(unbroken_height(&blocks[number..]));
        match block {
            Block::Title(text) => heading(page, text, TITLE),
            Block::Heading(text) => heading(page, text, HEADING),
            Block::Subheading(text) => heading(page, text, BODY),
            Block::Paragraph(text) => page.paragraph(text, BODY),
            Block::Remark(text) => page.paragraph(text, SMALL),
            Block::Item {
                marker,
                depth,
                text,
            } => item(page, marker, *depth, text),
            Block::Code(text) => code(page, text),
            Block::Table {
                caption,
                headings,
                rows,
            } => set_table(page, caption, headings, rows),
            Block::Figures(figures) => set_figures(page, figures),
            Block::Barred(inner) => page.with_bar(|page| set_blocks(page, inner)),
        }
    }
}

/// Bold letters are a little wider than `wrapped` reckons.
fn heading_lines(text: &str, size: f32) -> Vec<String> {
    wrapped(text, size, 0.96 * CONTENT.x)
}

fn heading_height(text: &str, size: f32) -> f32 {
    (0.6 + 1.4 * heading_lines(text, size).len() as f32) * size + 3.0
}

fn heading(page: &mut PageWriter, text: &str, size: f32) {
    page.at.y += 0.6 * size;
    for line in heading_lines(text, size) {
        page.line(&line, size, true);
    }
    page.at.y += 3.0;
}

fn item(page: &mut PageWriter, marker: &str, depth: usize, text: &str) {
    let indent = 24.0 * depth.min(8) as f32;
    for (number, line) in wrapped(text, BODY, CONTENT.x - indent)
        .into_iter()
        .enumerate()
    {
        page.need(BODY);
        let start = page.at + vec2(indent, BODY / 2.0);
        if number == 0 && !marker.is_empty() {
            let at = start - vec2(7.0, 0.0);
            page.marks
                .push(Mark::aligned(at, Align::Max, BODY, marker, INK.text));
        }
        page.marks.push(Mark::caption(start, BODY, line, INK.text));
        page.at.y += 1.4 * BODY;
    }
    page.at.y += 0.35 * BODY;
}

fn code(page: &mut PageWriter, text: &str) {
    for line in text.replace('\t', "    ").lines() {
        let indent = 10.0 + 5.0 * (line.len() - line.trim_start().len()).min(60) as f32;
        for part in wrapped(line.trim(), SMALL, CONTENT.x - indent - 10.0) {
            page.need(1.5 * SMALL);
            let band = Rect::from_min_size(page.at, vec2(CONTENT.x, 1.5 * SMALL));
            page.marks
                .push(Mark::filled(band.expand(0.3), 0.0, INK.backdrop));
            page.marks.push(Mark::caption(
                band.left_center() + vec2(indent, 0.0),
                SMALL,
                part,
                INK.text,
            ));
            page.at.y = band.bottom();
        }
    }
    page.at.y += BODY;
}

fn figure_width(count: usize) -> f32 {
    (CONTENT.x + FIGURE_GAP) / count as f32 - FIGURE_GAP
}

fn figures_height(figures: &[(Page, String)]) -> f32 {
    let width = figure_width(figures.len());
    let height = |(picture, caption): &(Page, String)| {
        (picture.size.y * (width / picture.size.x).min(1.0)).min(TALLEST_FIGURE)
            + 1.4 * SMALL * (wrapped(caption, SMALL, width).len() + 1) as f32
    };
    figures.iter().map(height).fold(0.0, f32::max)
}

fn set_figures(page: &mut PageWriter, figures: &[(Page, String)]) {
    let (width, height) = (figure_width(figures.len()), figures_height(figures));
    for (number, (picture, caption)) in figures.iter().enumerate() {
        let room = Rect::from_min_size(
            page.at + vec2(number as f32 * (width + FIGURE_GAP), 0.0),
            vec2(width, TALLEST_FIGURE),
        );
        let taken = page.place(
            picture.marks.clone(),
            Rect::from_min_size(Pos2::ZERO, picture.size),
            room,
        );
        for (line, text) in (1_u8..).zip(wrapped(caption, SMALL, width)) {
            page.marks.push(Mark::caption(
                pos2(
                    room.left(),
                    taken.bottom() + 1.4 * SMALL * f32::from(line) - 4.0,
                ),
                SMALL,
                text,
                INK.text,
            ));
        }
    }
    page.at.y += height + 6.0;
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::system::table::Cell;

    #[test]
    fn no_heading_is_the_last_thing_on_a_page() {
        let table = || Block::Table {
            caption: "A table".to_owned(),
            headings: vec!["Number".to_owned()],
            rows: (0..40).map(|number| vec![Cell::Count(number)]).collect(),
        };
        let barred = || Block::Barred(vec![Block::Subheading("HEAD".to_owned()), table()]);
        let text = || Block::Paragraph("Some words".to_owned());
        for following in [&table as &dyn Fn() -> Block, &barred, &text] {
            for filling in 20..45 {
                let mut blocks = (0..filling).map(|_| text()).collect_vec();
                let head = || "HEAD".to_owned();
                blocks.extend([
                    Block::Heading(head()),
                    Block::Subheading(head()),
                    following(),
                ]);
                for page in Document(blocks).pages(Paper::A4) {
                    let mut words = page.marks.iter().rev().filter_map(|mark| match mark {
                        Mark::Text(text) => Some(text.text.as_str()),
                        _ => None,
                    });
                    // The last text of a page is its number.
                    assert_ne!(words.nth(1), Some("HEAD"), "after {filling} paragraphs");
                }
            }
        }
    }
}
