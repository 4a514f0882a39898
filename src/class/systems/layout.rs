//! Where in a roster the scores of one assignment go, and which other columns go back with them.

use itertools::Itertools;

use crate::class::roster::table::Headed;
use crate::format::{Error, text};
use crate::system::names;
use crate::system::words::all_of;

#[derive(Clone, Debug)]
pub(crate) enum ScoreColumn {
    Existing(usize),
    New { heading: String },
}

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// The roster's columns that are kept before the scores, and after them.
    pub(crate) before: Vec<usize>,
    pub(crate) after: Vec<usize>,
    pub(crate) scores: ScoreColumn,
    /// The kept columns whose cells the system's import reads, so that they must not be changed.
    pub(crate) imported: Vec<usize>,
    /// Full marks for the assignment, as the roster writes the number.
    pub(crate) maximum: Option<String>,
    /// The row that holds each column's full marks.
    pub(crate) maximum_row: Option<usize>,
}

impl Layout {
    /// The first `width` columns, and then the scores.
    pub(crate) fn after_columns(width: usize, scores: ScoreColumn) -> Self {
        Self {
            before: (0..width).collect(),
            after: Vec::new(),
            scores,
            imported: Vec::new(),
            maximum: None,
            maximum_row: None,
        }
    }
}

impl ScoreColumn {
    /// The column of the assignment with this title, or else a new one under `new_heading`.
    /// `title_in` gives the title in a heading, if the column is an assignment's.
    ///
    /// An exact title wins. Failing that, `week2` also finds "Week 2".
    pub(crate) fn find(
        roster: Headed,
        title: &str,
        title_in: impl Fn(&str) -> Option<&str>,
        new_heading: String,
    ) -> Result<Self, Error> {
        let headings = roster.headings();
        let matching = |is_same: &dyn Fn(&str) -> bool| {
            let is_titled = |heading: &String| title_in(heading).is_some_and(is_same);
            headings.iter().positions(is_titled).collect_vec()
        };
        let mut found = matching(&|own| own == title);
        let words = names::parts(title);
        if found.is_empty() && !words.is_empty() {
            found = matching(&|own| names::parts(own) == words);
        }
        match found[..] {
            [] => Ok(Self::New {
                heading: new_heading,
            }),
            [column] => Ok(Self::Existing(column)),
            _ => Err(Error::new(format!(
                "the roster has several columns for {title}, {}: delete all but one from it",
                all_of(found.iter().map(|&column| text::excerpt(&headings[column])))
            ))),
        }
    }

    pub(crate) fn existing(&self) -> Option<usize> {
        match *self {
            Self::Existing(column) => Some(column),
            Self::New { .. } => None,
        }
    }
}

/// The first number in a text, as it is written there, but without the comma of `1,000`.
pub(super) fn first_number(text: &str) -> Option<String> {
    let from_digit = &text[text.find(|letter: char| letter.is_ascii_digit())?..];
    let mut runs = from_digit.split(|letter: char| !"0123456789.,".contains(letter));
    let number = runs.next()?.trim_end_matches(['.', ',']);
    Some(match number.split_once(',') {
        Some((thousands, rest)) if rest.len() == 3 => [thousands, rest].concat(),
        _ => number.to_owned(),
    })
}
