//! A study's results as text. Whatever a file is called, its name stays plain text in every format.

use comfy_table::{CellAlignment, presets};

use super::compare::{Spread, Summary, summarise};
use super::record::Run;
use crate::puzzle::Report;
use crate::system::words::with_commas;
use itertools::Itertools;

/// The ways to print a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub(crate) enum Style {
    /// Aligned columns, for reading
    Table,
    /// The runs, for a spreadsheet
    Csv,
    /// The runs and the summary, for a report
    Markdown,
    /// The runs with their moves, and the summary
    Json,
    /// The summary, for a spreadsheet
    SummaryCsv,
}

/// A value in a table. Its kind decides how it is aligned, sorted and escaped.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(crate) enum Cell {
    Text(String),
    Count(u64),
    Seconds(f64),
    Blank,
}

impl Cell {
    fn text(text: Option<impl ToString>) -> Self {
        text.map_or(Self::Blank, |text| Self::Text(text.to_string()))
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Count(_) | Self::Seconds(_))
    }

    /// The value as people read it, on one line.
    pub(crate) fn shown(&self) -> String {
        match self {
            Self::Text(text) => text.replace(char::is_control, " "),
            Self::Count(count) => with_commas(*count),
            Self::Seconds(seconds) => format!("{seconds:.3}"),
            Self::Blank => String::new(),
        }
    }
}

/// Each column's heading, and its name in CSV.
pub(crate) const RUN_COLUMNS: [(&str, &str); 13] = [
    ("File", "file"),
    ("Algorithm", "algorithm"),
    ("Heuristic", "heuristic"),
    ("Status", "status"),
    ("Length", "length"),
    ("Optimal", "optimal"),
    ("Expanded", "expanded"),
    ("Generated", "generated"),
    ("Largest queue", "max_queue"),
    ("Bound", "lower_bound"),
    ("Seconds", "seconds"),
    ("Setup", "setup_seconds"),
    ("Note", "reason"),
];

pub(crate) fn run_cells(run: &Run) -> [Cell; RUN_COLUMNS.len()] {
    let measure = |cell: fn(&Report) -> Cell| run.report().map_or(Cell::Blank, cell);
    [
        Cell::Text(run.file.clone()),
        Cell::text(
            run.report()
                .map(|_| run.algorithm)
                .or(run.heuristic.as_ref().map(|_| run.algorithm)),
        ),
        Cell::text(run.heuristic.as_ref()),
        Cell::Text(run.status()),
        measure(|report| {
            report
                .length()
                .map_or(Cell::Blank, |length| Cell::Count(length as u64))
        }),
        measure(|report| Cell::text(report.length().map(|_| report.optimal))),
        measure(|report| Cell::Count(report.progress.counters.expanded)),
        measure(|report| Cell::Count(report.progress.counters.generated)),
        measure(|report| Cell::Count(report.progress.counters.max_queue)),
        measure(|report| Cell::Count(report.progress.counters.lower_bound)),
        measure(|report| Cell::Seconds(report.progress.search_time.as_secs_f64())),
        measure(|report| Cell::Seconds(report.progress.setup_time.as_secs_f64())),
        Cell::text(run.reason()),
    ]
}

/// Each column's heading, and its name in CSV.
pub(crate) const SUMMARY_COLUMNS: [(&str, &str); 12] = [
    ("Puzzles", "kind"),
    ("Algorithm", "algorithm"),
    ("Heuristic", "heuristic"),
    ("Runs", "runs"),
    ("Answered", "answered"),
    ("Expanded min", "expanded_min"),
    ("mean", "expanded_mean"),
    ("max", "expanded_max"),
    ("Queue min", "max_queue_min"),
    ("mean", "max_queue_mean"),
    ("max", "max_queue_max"),
    ("Hardest", "hardest"),
];

pub(crate) fn summary_cells(summary: &Summary) -> Vec<Cell> {
    let spread = |Spread { min, mean, max }| {
        [min, mean.map(|mean| mean.round() as u64), max]
            .map(|value| value.map_or(Cell::Blank, Cell::Count))
    };
    let mut cells = vec![
        Cell::Text(format!("{}s", summary.kind.info().noun)),
        Cell::Text(summary.algorithm.clone()),
        Cell::text(summary.heuristic.as_ref()),
    ];
    cells.extend([summary.runs, summary.answered].map(|count| Cell::Count(count as u64)));
    cells.extend([summary.expanded, summary.max_queue].map(spread).concat());
    cells.push(Cell::text(summary.hardest.as_ref()));
    cells
}

/// A sentence that names the runs which the figures leave out, if there are any.
pub(crate) fn left_out(summary: &Summary) -> Option<String> {
    let with = summary
        .heuristic
        .as_ref()
        .map_or(String::new(), |heuristic| format!(" with {heuristic}"));
    let count = summary.unanswered.len();
    let files = summary.unanswered.join(", ");
    (count > 0).then(|| {
        format!(
            "{}{with} did not finish {count} of its {} runs on {}s, which the figures leave out: {files}", summary.algorithm, summary.runs, summary.kind.info().noun
        )
    })
}

pub(crate) fn render(runs: &[Run], style: Style) -> String {
    match style {
        Style::Table => report(runs, aligned, str::to_owned),
        Style::Markdown => report(runs, markdown, escape_markdown),
        Style::Csv => {
            csv_heading(&RUN_COLUMNS) + &*runs.iter().map(|run| csv_line(run_cells(run))).join("")
        }
        Style::SummaryCsv => {
            let lines = summarise(runs)
                .iter()
                .map(summary_cells)
                .map(csv_line)
                .join("");
            csv_heading(&SUMMARY_COLUMNS) + &*lines
        }
        Style::Json => {
            #[derive(serde::Serialize)]
            struct Study<'a> {
                runs: &'a [Run],
                summary: Vec<Summary>,
            }
            let summary = summarise(runs);
            serde_json::to_string(&Study { runs, summary }).expect("all keys are strings") + "\n"
        }
    }
}

type Table = fn(&[&str], &[Vec<Cell>]) -> String;

fn report(runs: &[Run], table: Table, escape: fn(&str) -> String) -> String {
    let summaries = summarise(runs);
    let mut parts = vec![
        table(
            &RUN_COLUMNS.map(|(heading, _)| heading),
            &runs
                .iter()
                .map(|run| run_cells(run).into())
                .collect::<Vec<_>>(),
        ),
        table(
            &SUMMARY_COLUMNS.map(|(heading, _)| heading),
            &summaries.iter().map(summary_cells).collect::<Vec<_>>(),
        ),
    ];
    parts.extend(
        summaries
            .iter()
            .filter_map(left_out)
            .map(|sentence| escape(&Cell::Text(sentence).shown())),
    );
    parts.join("\n\n") + "\n"
}

pub(crate) fn is_numeric(rows: &[Vec<Cell>], column: usize) -> bool {
    rows.iter().any(|row| row[column].is_number())
}

pub(crate) fn aligned(headings: &[&str], rows: &[Vec<Cell>]) -> String {
    let mut table = comfy_table::Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(headings)
        .add_rows(rows.iter().map(|row| row.iter().map(Cell::shown)));
    for (number, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if is_numeric(rows, number) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

fn markdown(headings: &[&str], rows: &[Vec<Cell>]) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let rule = |column| ["---", "---:"][usize::from(is_numeric(rows, column))].to_owned();
    let escaped = |cell: &Cell| escape_markdown(&cell.shown());
    let mut lines = vec![
        line(headings.iter().map(ToString::to_string).collect()),
        line((0..headings.len()).map(rule).collect()),
    ];
    for row in rows {
        lines.push(line(row.iter().map(escaped).collect()));
    }
    lines.join("\n")
}

fn escape_markdown(text: &str) -> String {
    text.chars()
        .flat_map(|letter| {
            let escape = "\\`*_[]<>|&~$#!".contains(letter).then_some('\\');
            escape.into_iter().chain([letter])
        })
        .collect()
}

pub(crate) fn csv_heading(columns: &[(&str, &str)]) -> String {
    csv_line(columns.iter().map(|(_, name)| Cell::text(Some(name))))
}

pub(crate) fn csv_line(cells: impl IntoIterator<Item = Cell>) -> String {
    let field = |cell: Cell| match cell {
        // A spreadsheet would run this as a formula. After an apostrophe it is text.
        Cell::Text(text)
            if text.starts_with(['\t', '\r'])
                || text.trim_start().starts_with(['=', '+', '-', '@']) =>
        {
            format!("'{text}")
        }
        Cell::Text(text) => text,
        Cell::Count(count) => count.to_string(),
        Cell::Seconds(seconds) => format!("{seconds:.6}"),
        Cell::Blank => String::new(),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    let written = writer.write_record(cells.into_iter().map(field));
    written.expect("writing into memory cannot fail");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
