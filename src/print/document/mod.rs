//! A document as a list of blocks, which can be set on pages or written as Markdown.

mod markdown;
mod pages;
mod table;

use crate::picture::mark::Page;
use crate::system::table::Cell;

/// The sizes of type for running text, and for captions and remarks.
const BODY: f32 = 14.0;
const SMALL: f32 = 12.0;

pub(crate) struct Document(pub(crate) Vec<Block>);

pub(crate) enum Block {
    Title(String),
    Heading(String),
    Subheading(String),
    Paragraph(String),
    /// A paragraph in small type.
    Remark(String),
    /// One item of a list: its number or its bullet, how many lists it lies in, and its text.
    Item {
        marker: String,
        depth: usize,
        text: String,
    },
    Code(String),
    /// A heading such as `"A*\nExpanded"` takes two rows. Adjacent columns with the same upper part
    /// share it.
    Table {
        caption: String,
        headings: Vec<String>,
        rows: Vec<Vec<Cell>>,
    },
    /// Pictures that stand side by side, each with its caption.
    Figures(Vec<(Page, String)>),
    /// Blocks that are set apart by a bar in the margin.
    Barred(Vec<Block>),
}

impl Block {
    pub(crate) fn numbered(steps: impl IntoIterator<Item: ToString>) -> impl Iterator<Item = Self> {
        let item = |(number, text)| Self::Item {
            marker: format!("{number}."),
            depth: 1,
            text,
        };
        (1..)
            .zip(steps.into_iter().map(|step| step.to_string()))
            .map(item)
    }

    pub(crate) fn bullet(text: String) -> Self {
        Self::Item {
            marker: "•".to_owned(),
            depth: 1,
            text,
        }
    }
}
