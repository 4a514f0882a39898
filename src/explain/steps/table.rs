//! The table that a student draws by hand: a row for each expansion, with the node that was chosen,
//! its values, the frontier after it, and what has been expanded.

use itertools::Itertools;

use super::replay::RecordedSearch;
use crate::puzzle::Algorithm;
use crate::puzzle::explanation::{Picks, Value};
use crate::puzzle::trace::Happening;
use crate::system::table::{self, Cell};
use crate::system::words::{on_one_line, short_number, with_commas};

/// A table has this many rows at most, and a list in a cell this many names.
const MAX_ROWS: usize = 1000;
const MAX_LISTED: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WorkedTable {
    pub(crate) algorithm: Algorithm,
    /// The algorithm, and the puzzle's name if it has one.
    pub(crate) title: String,
    /// What the values mean, and the conventions.
    pub(crate) caption: String,
    pub(crate) rows: Vec<WorkedRow>,
    /// The nodes of the path, if the table ends with one. On a map the start is the first.
    pub(crate) path: Vec<String>,
    /// The path and its cost, or why the table ends without one.
    pub(crate) ending: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WorkedRow {
    /// The step of the recording in which the node is chosen.
    pub(crate) step: usize,
    /// The text under each of [`WorkedTable::HEADINGS`].
    pub(crate) cells: [String; 7],
}

/// The first [`MAX_LISTED`] items, and a sign if there are more.
fn listed(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut items = items.take(MAX_LISTED + 1).collect_vec();
    if let Some(past_the_end) = items.get_mut(MAX_LISTED) {
        *past_the_end = "…".to_owned();
    }
    items
}

impl RecordedSearch {
    /// The table of the first `steps` steps. The recording is left at the step where it was.
    pub(crate) fn worked_table(&mut self, steps: usize) -> WorkedTable {
        let stood_at = self.done;
        let steps = steps.min(self.trace.steps.len());
        let has_row = |&number: &usize| {
            matches!(
                self.trace.steps[number].happening,
                Happening::Expand { .. } | Happening::Goal
            )
        };
        let numbers = (0..steps).filter(has_row).take(MAX_ROWS + 1).collect_vec();
        let is_whole = steps == self.trace.steps.len() && numbers.len() <= MAX_ROWS;
        let mut expanded = Vec::new();
        let numbers = numbers.into_iter().take(MAX_ROWS);
        let rows = numbers
            .map(|number| self.worked_row(number, &mut expanded))
            .collect_vec();
        self.seek(stood_at);
        let name = self.trace.puzzle.name().trim();
        let algorithm = self.algorithm.title();
        let (puzzle, end) = (
            &self.trace.puzzle,
            self.trace.end.as_ref().filter(|_| is_whole),
        );
        let path = end
            .into_iter()
            .flatten()
            .flat_map(|moves| {
                puzzle
                    .name_of(&puzzle.start())
                    .into_iter()
                    .chain(moves.iter().map(ToString::to_string))
            })
            .collect_vec();
        WorkedTable {
            algorithm: self.algorithm,
            title: if name.is_empty() {
                algorithm.to_owned()
            } else {
                format!("{algorithm} on {name}")
            },
            caption: self.table_caption(),
            ending: match end {
                Some(Some(moves)) => {
                    format!("Path: {} ({}).", path.join(", "), puzzle.measure(moves))
                }
                Some(None) => "The frontier is empty, and no goal was found.".to_owned(),
                None => format!(
                    "The search goes on past these {} rows.",
                    with_commas(rows.len() as u64)
                ),
            },
            rows,
            path,
        }
    }

    fn worked_row(&mut self, number: usize, expanded: &mut Vec<String>) -> WorkedRow {
        let step = self.trace.steps[number];
        self.seek(self.after_children(number));
        let label = if step.happening == Happening::Goal {
            "Goal".to_owned()
        } else {
            expanded.push(self.name(step.node));
            expanded.len().to_string()
        };
        let node = &self.trace.nodes[step.node];
        // A goal that ends the search as it is generated is never given an estimate.
        let is_valued =
            step.happening != Happening::Goal || !self.tests_children() || node.depth == 0;
        let is_blind = self.explanation.value.is_blind();
        let waiting = self.frontier().map(|node| self.with_value(node));
        let cells = [
            label,
            self.name(step.node),
            node.g.short(),
            if is_blind || !is_valued {
                String::new()
            } else {
                short_number(node.h)
            },
            if is_blind || is_valued {
                short_number(step.f)
            } else {
                String::new()
            },
            listed(waiting).join(", "),
            listed(expanded.iter().rev().cloned())
                .iter()
                .rev()
                .join(", "),
        ];
        WorkedRow {
            step: number,
            cells,
        }
    }

    /// A node's name, with the value that the search goes by unless that is its depth.
    pub(crate) fn with_value(&self, node: usize) -> String {
        match self.explanation.value {
            Value::Depth => self.name(node),
            _ => format!("{} ({})", self.name(node), short_number(self.f[node])),
        }
    }

    fn table_caption(&self) -> String {
        let first = match self.explanation.picks {
            Picks::BestChild => "the deepest nodes",
            _ => "the next node",
        };
        let mut caption = format!(
            "f = {}. The frontier is shown after each expansion, with {first} first.",
            self.explanation.value.formula(self.weight)
        );
        if let Some(rules) = self
            .rules
            .filter(|_| self.trace.puzzle.own_conventions().is_some())
        {
            caption += &format!(" {}", rules.in_words());
        }
        caption
    }
}

impl WorkedTable {
    pub(crate) const HEADINGS: [&str; 7] = ["Step", "Node", "g", "h", "f", "Frontier", "Expanded"];

    /// The nodes in the order in which they are chosen. A goal is the last.
    pub(crate) fn order(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|row| row.cells[1].as_str())
    }

    fn cells(&self) -> Vec<Vec<Cell>> {
        self.rows
            .iter()
            .map(|row| row.cells.clone().map(Cell::Text).into())
            .collect()
    }

    pub(crate) fn csv(&self) -> String {
        let headings = Self::HEADINGS
            .map(|heading| Cell::Text(heading.to_lowercase()))
            .into();
        let lines: String = std::iter::once(headings)
            .chain(self.cells())
            .map(table::csv_line)
            .collect();
        table::for_spreadsheet(&lines)
    }

    pub(crate) fn markdown(&self) -> String {
        let [title, caption, ending] = self.texts(table::escape_markdown);
        let rows = table::markdown(&Self::HEADINGS, &self.cells());
        format!("# {title}\n\n{caption}\n\n{rows}\n\n{ending}\n")
    }

    /// A whole document. Its `longtable` can be copied into another.
    pub(crate) fn latex(&self) -> String {
        let [title, caption, ending] = self.texts(table::escape_latex);
        let wrapping = r">{\raggedright\arraybackslash}p{0.26\linewidth}";
        let rows = table::latex(
            &format!("rlrrr{wrapping}{wrapping}"),
            &Self::HEADINGS,
            &self.cells(),
        );
        let lines = [
            r"\documentclass{article}",
            r"\usepackage[T1]{fontenc}",
            r"\usepackage[margin=2cm]{geometry}",
            r"\usepackage{array,longtable}",
            r"\begin{document}",
            &format!(r"\section*{{{title}}}"),
            &caption,
            "",
            &rows,
            "",
            &format!(r"\noindent {ending}"),
            r"\end{document}",
        ];
        lines.join("\n") + "\n"
    }

    /// The title, the caption and the ending, each on one line and escaped.
    fn texts(&self, escape: fn(&str) -> String) -> [String; 3] {
        [&self.title, &self.caption, &self.ending].map(|text| escape(&on_one_line(text)))
    }
}
