//! Writes a document as Markdown.

use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Block, Document};
use crate::picture::mark::Page;
use crate::system::table::{self, escape_markdown};
use crate::system::words::on_one_line;

/// The characters of a file's name that must be escaped in a link. `#`, `?` and `%` are among them.
const NOT_IN_A_LINK: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

impl Document {
    /// The text, and the pictures that it refers to. `picture_name` gives the file of each, counted
    /// from 1.
    pub(crate) fn markdown(self, picture_name: impl Fn(usize) -> String) -> (String, Vec<Page>) {
        let mut pictures = Vec::new();
        let text = markdown(self.0, &picture_name, &mut pictures);
        (text + "\n", pictures)
    }
}

fn markdown(
    blocks: Vec<Block>,
    picture_name: &dyn Fn(usize) -> String,
    pictures: &mut Vec<Page>,
) -> String {
    let plain = |text: &str| escape_markdown(&on_one_line(text));
    let mut parts = blocks.into_iter().map(|block| match block {
        Block::Title(text) => format!("# {}", plain(&text)),
        Block::Heading(text) => format!("## {}", plain(&text)),
        Block::Subheading(text) => format!("### {}", plain(&text)),
        Block::Paragraph(text) | Block::Remark(text) => plain(&text),
        Block::Item {
            marker,
            depth,
            text,
        } => {
            let indent = "    ".repeat(depth - 1);
            format!("{indent}{:3} {}", marker.replace('•', "-"), plain(&text))
        }
        Block::Code(text) => {
            // A fence that is longer than any run of backticks cannot be ended by the text.
            let longest = text.split(|letter| letter != '`').map(str::len).max();
            let fence = "`".repeat(longest.unwrap_or(0).max(2) + 1);
            format!("{fence}\n{}\n{fence}", text.trim_end())
        }
        Block::Table {
            caption,
            headings,
            rows,
        } => {
            let headings = headings
                .iter()
                .map(|own| plain(&own.replace('\n', ": ")))
                .collect_vec();
            let headings = headings.iter().map(String::as_str).collect_vec();
            let parts = [plain(&caption), table::markdown(&headings, &rows)];
            parts.iter().filter(|part| !part.is_empty()).join("\n\n")
        }
        Block::Figures(figures) => {
            let mut figures = figures.into_iter().map(|(picture, caption)| {
                pictures.push(picture);
                let name = picture_name(pictures.len());
                let link = utf8_percent_encode(&name, NOT_IN_A_LINK);
                format!(
                    "![Figure {}]({link})\n\n{}",
                    pictures.len(),
                    plain(&caption)
                )
            });
            figures.join("\n\n")
        }
        Block::Barred(inner) => {
            let text = markdown(inner, picture_name, pictures);
            text.lines()
                .map(|line| format!("> {line}").trim_end().to_owned())
                .join("\n")
        }
    });
    parts.join("\n\n")
}

#[cfg(test)]
mod tests {
    use emath::vec2;

    use super::*;

    #[test]
    fn a_pictures_name_is_escaped_in_its_link() {
        let picture = Page {
            size: vec2(10.0, 10.0),
            marks: Vec::new(),
        };
        let document = Document(vec![Block::Figures(vec![(picture, String::new())])]);
        let (text, _) = document.markdown(|number| format!("hw #3 (50%)?-figure-{number}.png"));
        assert!(
            text.starts_with("![Figure 1](hw%20%233%20%2850%25%29%3F-figure-1.png)"),
            "{text}"
        );
    }
}
