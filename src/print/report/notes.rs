//! Reads the author's Markdown, and sorts it into the sections of the report.

use std::ops::Range;

use itertools::Itertools;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::print::document::Block;
use crate::study::compare::Writing;
use crate::system::table::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Heuristic,
    Results,
    Hardest,
    Verdict,
    Method,
    Appendix,
}

impl Section {
    pub(crate) const ALL: &[Self] = &[
        Self::Heuristic,
        Self::Results,
        Self::Hardest,
        Self::Verdict,
        Self::Method,
        Self::Appendix,
    ];

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Heuristic => "The heuristic",
            Self::Results => "Results",
            Self::Hardest => "The hardest puzzles",
            Self::Verdict => "Verdict: which is best, and why",
            Self::Method => "Method",
            Self::Appendix => "Appendix",
        }
    }

    /// The other headings that name this section.
    fn other_names(self) -> &'static [&'static str] {
        match self {
            Self::Heuristic => &[
                "justification",
                "heuristic and justification",
                "heuristic justification",
                "heuristic and its justification",
            ],
            Self::Results => &["expansions and queue"],
            Self::Hardest => &["hardest", "hardest puzzle for each algorithm"],
            Self::Verdict => &[
                "verdict",
                "conclusion",
                "which is best",
                "which is best and why",
                "best algorithm",
                "which algorithm is best",
            ],
            Self::Method => &[],
            Self::Appendix => &["appendix every puzzle"],
        }
    }

    /// The section that a heading names. A heading may also name one of the study's `heuristics`.
    fn named(heading: &str, heuristics: &[String]) -> Option<Self> {
        let heading = key(heading);
        let is_named = |section: &Self| {
            let mut names = section
                .other_names()
                .iter()
                .copied()
                .chain([section.title()]);
            names.any(|name| key(name) == heading)
        };
        let names_heuristic = heuristics.iter().any(|name| key(name) == heading);
        Self::ALL
            .iter()
            .copied()
            .find(is_named)
            .or(names_heuristic.then_some(Self::Heuristic))
    }
}

/// The words of a heading without its number, its punctuation, its capitals, its plurals and "the".
fn key(heading: &str) -> String {
    let heading = heading.to_lowercase();
    let words = heading.split(|letter: char| !letter.is_alphabetic());
    let words = words.filter(|word| !["", "the", "my", "our"].contains(word));
    words.map(|word| word.trim_end_matches('s')).join(" ")
}

/// The author's text, by where it goes. `None` stands for the opening of the report.
pub(super) struct Notes {
    pub(super) title: Option<String>,
    blocks: Vec<(Option<Section>, Block)>,
}

impl Notes {
    pub(super) fn parse(writing: &Writing, heuristics: &[String]) -> Self {
        let given = writing.title.split_whitespace().join(" ");
        let mut reader = Reader {
            source: &writing.notes,
            heuristics,
            notes: Self {
                title: (!given.is_empty()).then_some(given),
                blocks: Vec::new(),
            },
            section: None,
            text: String::new(),
            lists: Vec::new(),
            marker: String::new(),
            table: Vec::new(),
            closers: Vec::new(),
            is_in_comment: false,
        };
        for (event, range) in
            Parser::new_ext(&writing.notes, Options::ENABLE_TABLES).into_offset_iter()
        {
            reader.read(event, range);
        }
        reader.notes
    }

    pub(super) fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub(super) fn has(&self, section: Section) -> bool {
        self.blocks.iter().any(|(own, _)| *own == Some(section))
    }

    /// The text for one place, marked as the author's.
    pub(super) fn take(&mut self, place: Option<Section>) -> Option<Block> {
        let taken = self.blocks.extract_if(.., |(own, _)| *own == place);
        let blocks = taken.map(|(_, block)| block).collect_vec();
        (!blocks.is_empty()).then_some(Block::Barred(blocks))
    }
}

/// Turns the events of the Markdown parser into blocks.
struct Reader<'a> {
    source: &'a str,
    heuristics: &'a [String],
    notes: Notes,
    /// The section that is being written, and the level of the heading that named it.
    section: Option<(Section, HeadingLevel)>,
    /// The text of the block that is being read.
    text: String,
    /// For each open list, the number of its next item if it is numbered.
    lists: Vec<Option<u64>>,
    /// The number or the bullet of an item whose first paragraph is still to come.
    marker: String,
    table: Vec<Vec<String>>,
    /// For each open link or emphasis, the text that comes after it.
    closers: Vec<String>,
    is_in_comment: bool,
}

impl Reader<'_> {
    fn read(&mut self, event: Event, range: Range<usize>) {
        match event {
            Event::Text(text) | Event::Code(text) => self.text += &text,
            // A preview hides a comment, so its author does not mean it to be printed.
            Event::InlineHtml(text) | Event::Html(text) => {
                self.is_in_comment |= text.trim_start().starts_with("<!--");
                if !self.is_in_comment {
                    self.text += &text;
                } else if let Some((_, after)) = text.split_once("-->") {
                    self.text += after;
                    self.is_in_comment = false;
                }
            }
            Event::SoftBreak => self.text.push(' '),
            Event::HardBreak if self.table.is_empty() => self.end_paragraph(),
            Event::Start(tag) => self.start(tag, range),
            Event::End(tag) => self.end(tag),
            _ => (),
        }
    }

    fn start(&mut self, tag: Tag, range: Range<usize>) {
        match tag {
            Tag::Emphasis | Tag::Strong => {
                // Stars inside a word, as in 2*n*m or h(n)*w, are meant as they stand.
                let is_in_word = self.source[..range.start]
                    .ends_with(|last: char| last.is_alphanumeric() || ")]".contains(last));
                let stars = match tag {
                    _ if !is_in_word => "",
                    Tag::Strong => "**",
                    _ => "*",
                };
                self.text += stars;
                self.closers.push(stars.to_owned());
            }
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                let is_bare = self.source[range].starts_with('<');
                self.closers.push(if is_bare {
                    String::new()
                } else {
                    format!(" ({dest_url})")
                });
            }
            Tag::List(first) => {
                self.end_paragraph();
                self.lists.push(first);
            }
            Tag::Item => {
                self.marker = match self.lists.last_mut() {
                    Some(Some(number)) => format!("{}.", std::mem::replace(number, *number + 1)),
                    _ => "•".to_owned(),
                };
            }
            Tag::TableHead | Tag::TableRow => self.table.push(Vec::new()),
            _ => self.end_paragraph(),
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image => {
                self.text.extend(self.closers.pop());
            }
            TagEnd::Heading(level) => self.end_heading(level),
            TagEnd::CodeBlock => {
                let code = std::mem::take(&mut self.text);
                self.add(Block::Code(code));
            }
            TagEnd::List(_) => {
                self.lists.pop();
            }
            TagEnd::TableCell => {
                let text = self.take_text();
                if let Some(row) = self.table.last_mut() {
                    row.push(text);
                }
            }
            TagEnd::Table => {
                let mut rows = std::mem::take(&mut self.table).into_iter();
                let headings = rows.next().unwrap_or_default();
                let cells = |row: Vec<String>| {
                    let cells = row
                        .into_iter()
                        .map(Cell::Text)
                        .chain(std::iter::repeat(Cell::Blank));
                    cells.take(headings.len()).collect()
                };
                let rows = rows.map(cells).collect();
                self.add(Block::Table {
                    caption: String::new(),
                    headings,
                    rows,
                });
            }
            _ => self.end_paragraph(),
        }
    }

    fn take_text(&mut self) -> String {
        std::mem::take(&mut self.text).split_whitespace().join(" ")
    }

    fn add(&mut self, block: Block) {
        self.notes
            .blocks
            .push((self.section.map(|(section, _)| section), block));
    }

    fn end_paragraph(&mut self) {
        let text = self.take_text();
        let block = match self.lists.len() {
            _ if text.is_empty() => return,
            0 => Block::Paragraph(text),
            depth => Block::Item {
                marker: std::mem::take(&mut self.marker),
                depth,
                text,
            },
        };
        self.add(block);
    }

    fn end_heading(&mut self, level: HeadingLevel) {
        let text = self.take_text();
        let is_within = self.section.is_some_and(|(_, own)| level > own);
        if let Some(section) = Section::named(&text, if is_within { &[] } else { self.heuristics })
        {
            self.section = Some((section, level));
            return;
        }
        let opens_notes =
            level == HeadingLevel::H1 && self.section.is_none() && self.notes.is_empty();
        if opens_notes
            && !text.is_empty()
            && self.notes.title.as_ref().is_none_or(|title| *title == text)
        {
            self.notes.title = Some(text);
            return;
        }
        if !is_within {
            self.section = None;
        }
        self.add(Block::Subheading(text));
    }
}
