//! The rows of an answer, which are its parts with moves, and how each follows the one before.

use super::grammar::{Grammar, MoveList, WrittenMove};
use super::parts::Part;
use super::shapes::{LineShape, RowShape, Stray};
use super::statement::Statement;
use super::word::{Form, Mover, Token, Way, count_foreign};

/// How a row follows the row before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Seam {
    Direct,
    /// After an empty line or a drawn board, for example. The path goes on, unless it has won.
    Break,
    /// The row has another label, or the list before it was complete.
    #[default]
    NewPath,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    /// In the order in which they are made.
    pub(super) moves: Vec<WrittenMove>,
    pub(super) line_number: usize,
    pub(super) seam: Seam,
    /// How many foreign words the row has. The fewer, the likelier it is to be the answer.
    pub(super) talk: usize,
    /// Whether foreign words lead up to the first move, on a line that is not numbered.
    pub(super) begins_with_talk: bool,
    pub(super) is_sentence: bool,
    /// Whether the row or the heading above it calls the row the path.
    pub(super) is_named: bool,
    /// Whether the row has a label, which does not call it the path.
    pub(super) has_other_label: bool,
    pub(super) is_list: bool,
    pub(super) is_way_first: bool,
    pub(super) has_unknown_item: bool,
    pub(super) unknown_name: Option<String>,
    pub(super) has_numbers_after_moves: bool,
    pub(super) stray_above: Option<Stray>,
    pub(super) stray_below: Option<Stray>,
}

/// Collects the rows from the parts of a text, from first to last.
pub(super) struct Rows<'a> {
    grammar: &'a dyn Grammar,
    rows: Vec<Row>,
    /// How the next row follows, by the parts since the last one.
    seam: Seam,
    is_below_heading: bool,
    last_row: Option<RowShape>,
    /// The last part with words, if it had no moves, and the first stray line since the last row.
    last_line: Option<LineShape>,
    stray: Option<Stray>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(grammar: &'a dyn Grammar) -> Self {
        Self {
            grammar,
            rows: Vec::new(),
            seam: Seam::NewPath,
            is_below_heading: false,
            last_row: None,
            last_line: None,
            stray: None,
        }
    }

    pub(super) fn finish(self) -> Vec<Row> {
        self.rows
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether the last part was a row.
    pub(super) fn is_in_a_path(&self) -> bool {
        self.seam == Seam::Direct
    }

    /// Notes a part that has no moves, or whose moves are not the answer.
    pub(super) fn pass_over(&mut self, part: &Part) {
        self.seam = self.seam.max(Seam::Break);
        if part.statement.words.is_empty() {
            return;
        }
        let line = LineShape::of(part, self.grammar);
        let stray = self
            .last_row
            .as_ref()
            .and_then(|row| line.as_stray_beside(row));
        if let Some(row) = self.rows.last_mut().filter(|_| self.last_line.is_none()) {
            row.stray_below = stray;
        }
        self.stray = self.stray.or(stray);
        self.last_line = Some(line);
    }

    /// Notes a heading such as "Path:", below which a new path begins.
    pub(super) fn add_heading(&mut self, part: &Part) {
        self.pass_over(part);
        self.seam = Seam::NewPath;
        self.is_below_heading = true;
    }

    /// Adds a part that has moves.
    pub(super) fn add_row(&mut self, part: &Part, mut list: MoveList) {
        let statement = &part.statement;
        let shape = RowShape::of(statement, &list, self.last_row.as_ref(), self.grammar);
        let is_titled = list.moves.len() > 1 && !statement.label.is_empty();
        let seam = match &self.last_row {
            _ if shape.names_path && is_titled => Seam::NewPath,
            Some(last) if !shape.may_continue(last, self.is_in_a_path(), self.grammar) => {
                Seam::NewPath
            }
            Some(last) if shape.names_path && !last.names_path => self.seam.max(Seam::Break),
            _ => self.seam,
        };
        let line_above = self
            .last_line
            .take()
            .and_then(|line| line.as_stray_beside(&shape));
        let stray_since_last_row = self.stray.take().filter(|_| seam != Seam::NewPath);
        let has_plain_list = is_titled && (shape.names_path || !statement.has_talk());
        let before_moves = statement.words_in(0..list.moves[0].bytes.start);
        let is_numbered = statement.words[0].form == Form::Bare && !before_moves.is_empty();
        let talk = if has_plain_list {
            0
        } else {
            talk(statement, &list)
        };
        if list.is_backwards {
            list.moves.reverse();
        }
        list.moves.shrink_to_fit();
        self.rows.push(Row {
            line_number: part.line_number,
            seam,
            talk,
            begins_with_talk: count_foreign(before_moves) > 0 && !is_numbered && !shape.names_path,
            is_sentence: statement.line.trim_end().ends_with('.'),
            is_named: std::mem::take(&mut self.is_below_heading)
                || shape.names_path && !shape.is_title(),
            has_other_label: shape.has_label() && !shape.names_path,
            is_list: shape.is_list,
            is_way_first: list.is_way_first,
            has_unknown_item: list.has_unknown_item,
            unknown_name: list.unknown_name,
            has_numbers_after_moves: list.moves.iter().any(|step| step.number_after.is_some()),
            stray_above: line_above.or(stray_since_last_row),
            stray_below: None,
            moves: list.moves,
        });
        self.seam = Seam::Direct;
        self.last_row = Some(shape);
    }
}

/// How many foreign words a row has. "0 moves left" and "move(s)" look like moves, so a move with
/// a numbered token or a heading of one letter counts as one more.
fn talk(statement: &Statement, list: &MoveList) -> usize {
    let first_way = &statement.words[statement.lead.len()];
    let is_initial =
        first_way.form == Form::Bare && matches!(first_way.token, Token::Way(Way::Heading(_)));
    let is_numbered = matches!(list.moves[0].phrase.mover, Some(Mover::Numbered(_)));
    count_foreign(statement.words) + usize::from(is_initial || is_numbered)
}
