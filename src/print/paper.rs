//! Pages of A4 or Letter that are filled from the top.

use emath::{Align2, Pos2, Rect, Vec2, pos2, vec2};

use crate::picture::colours::Colours;
use crate::picture::export::UNITS_PER_POINT;
use crate::picture::fonts::{text_width, wrapped};
use crate::picture::mark::{Mark, Page, Pen, Text, fitting};

/// What is printed on. The same content fits both, so either file prints on either paper.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Paper {
    #[default]
    A4,
    Letter,
}

pub(super) const CONTENT: Vec2 = vec2(720.0, 1010.0);
pub(super) const INK: &Colours = &Colours::LIGHT;

pub(super) struct PageWriter {
    size: Vec2,
    pages: Vec<Page>,
    /// The marks of the page that is being filled.
    pub(super) marks: Vec<Mark>,
    /// Where the next thing goes.
    pub(super) at: Pos2,
    /// While this is set, a bar in the margin runs beside what is written, from this height.
    bar_from: Option<f32>,
}

impl PageWriter {
    pub(super) fn new(paper: Paper) -> Self {
        let size = UNITS_PER_POINT
            * if paper == Paper::A4 {
                vec2(595.28, 841.89)
            } else {
                vec2(612.0, 792.0)
            };
        Self {
            size,
            pages: Vec::new(),
            marks: Vec::new(),
            bar_from: None,
            at: ((size - CONTENT) / 2.0).to_pos2(),
        }
    }

    /// What is left of the page.
    pub(super) fn room(&self) -> Rect {
        Rect::from_min_max(self.at, ((self.size + CONTENT) / 2.0).to_pos2())
    }

    /// Writes something with a bar in the margin beside it, on every page that it takes.
    pub(super) fn with_bar(&mut self, write: impl FnOnce(&mut Self)) {
        self.bar_from = Some(self.at.y);
        write(self);
        self.end_bar();
    }

    fn end_bar(&mut self) {
        let (x, bottom) = (self.at.x - 10.0, self.at.y - 8.0);
        if let Some(top) = self.bar_from.take().filter(|&top| top < bottom) {
            let ends = vec![pos2(x, top), pos2(x, bottom)];
            self.marks.push(Mark::Line(ends, Pen::new(2.5, INK.accent)));
        }
    }

    pub(super) fn new_page(&mut self) {
        let has_bar = self.bar_from.is_some();
        self.end_bar();
        if !self.marks.is_empty() {
            self.pages.push(Page {
                size: self.size,
                marks: std::mem::take(&mut self.marks),
            });
        }
        self.at = ((self.size - CONTENT) / 2.0).to_pos2();
        self.bar_from = has_bar.then_some(self.at.y);
    }

    /// Begins a new page unless `height` is left on this page. Returns whether a new page was
    /// begun.
    pub(super) fn need(&mut self, height: f32) -> bool {
        let is_full = self.room().height() < height;
        if is_full {
            self.new_page();
        }
        is_full
    }

    pub(super) fn line(&mut self, text: &str, size: f32, bold: bool) {
        self.need(size);
        self.marks.push(Mark::Text(Text::new(
            self.at + vec2(0.0, size / 2.0),
            size,
            text.to_owned(),
            INK.text,
            bold,
            emath::Align::Min,
        )));
        self.at.y += 1.4 * size;
    }

    /// A title, which is set smaller if it is long.
    pub(super) fn title(&mut self, text: &str) {
        self.line(
            text,
            (CONTENT.x / text_width(text, 1.0)).clamp(8.0, 26.0),
            true,
        );
        self.at.y += 2.0;
    }

    pub(super) fn paragraph(&mut self, text: &str, size: f32) {
        for line in &wrapped(text, size, CONTENT.x) {
            self.line(line, size, false);
        }
        self.at.y += 0.5 * size;
    }

    pub(super) fn rule(&mut self, width: f32) {
        self.marks.push(Mark::Line(
            vec![self.at, self.at + vec2(CONTENT.x, 0.0)],
            Pen::new(width, INK.quiet),
        ));
    }

    /// Puts marks that take the rectangle `taken` at the top of `room`, in the middle and made
    /// smaller if need be. Returns the rectangle that the marks then take.
    pub(super) fn place(&mut self, marks: Vec<Mark>, taken: Rect, room: Rect) -> Rect {
        let fit = fitting(taken, room, Align2::CENTER_TOP);
        // On paper, the shading of a sphere would only grey its labels.
        let marks = marks
            .into_iter()
            .filter(|mark| !matches!(mark, Mark::Shading(..)));
        self.marks.extend(marks.map(|mark| mark.placed(fit)));
        fit * taken
    }

    pub(super) fn finish(mut self, is_numbered: bool) -> Vec<Page> {
        self.new_page();
        let foot = pos2(self.size.x / 2.0, self.room().bottom() + 28.0);
        for (number, page) in (1..).zip(&mut self.pages).filter(|_| is_numbered) {
            page.marks.push(Mark::label(foot, 12.0, number, INK.quiet));
        }
        self.pages
    }
}
