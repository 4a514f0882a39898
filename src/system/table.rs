//! Tables as text: aligned columns, Markdown, LaTeX and CSV. A user's text stays plain text in
//! each.

use comfy_table::{CellAlignment, presets};

use super::words::{on_one_line, with_commas};

/// A value in a table. Its kind decides how it is aligned, sorted and escaped.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(crate) enum Cell {
    Text(String),
    Count(u64),
    Seconds(f64),
    Blank,
}

impl Cell {
    /// The text of a field that [`csv_line`] wrote.
    pub(crate) fn text_from_csv(field: &str) -> &str {
        field
            .strip_prefix('\'')
            .filter(|text| looks_like_formula(text))
            .unwrap_or(field)
    }

    pub(crate) fn text(text: Option<impl ToString>) -> Self {
        text.map_or(Self::Blank, |text| Self::Text(text.to_string()))
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Count(_) | Self::Seconds(_))
    }

    /// The value as people read it, on one line.
    pub(crate) fn shown(&self) -> String {
        match self {
            Self::Text(text) => on_one_line(text),
            Self::Count(count) => with_commas(*count),
            Self::Seconds(seconds) => format!("{seconds:.3}"),
            Self::Blank => String::new(),
        }
    }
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

pub(crate) fn markdown(headings: &[&str], rows: &[Vec<Cell>]) -> String {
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

pub(crate) fn escape_markdown(text: &str) -> String {
    text.chars()
        .flat_map(|letter| {
            let escape = "\\`*_[]<>|&~$#!".contains(letter).then_some('\\');
            escape.into_iter().chain([letter])
        })
        .collect()
}

/// A `longtable`, whose `columns` are given in LaTeX's notation.
pub(crate) fn latex(columns: &str, headings: &[&str], rows: &[Vec<Cell>]) -> String {
    // The braces keep a `[` or a `*` that begins a row apart from the line break before it.
    let line = |cells: Vec<String>| format!(r"{{}}{} \\", cells.join(" & "));
    let mut lines = vec![
        format!(r"\begin{{longtable}}{{{columns}}}"),
        r"\hline".to_owned(),
        line(
            headings
                .iter()
                .map(|heading| escape_latex(heading))
                .collect(),
        ),
        r"\hline\endhead".to_owned(),
    ];
    for row in rows {
        lines.push(line(
            row.iter().map(|cell| escape_latex(&cell.shown())).collect(),
        ));
    }
    lines.extend([r"\hline", r"\end{longtable}"].map(str::to_owned));
    lines.join("\n")
}

pub(crate) fn escape_latex(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!(r"\{letter}"),
        '\\' => r"\textbackslash{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '∞' => r"$\infty$".to_owned(),
        '×' => r"$\times$".to_owned(),
        '…' => r"\ldots{}".to_owned(),
        _ => letter.to_string(),
    };
    text.chars().map(escaped).collect()
}

pub(crate) fn csv_heading(columns: &[(&str, &str)]) -> String {
    csv_line(columns.iter().map(|(_, name)| Cell::text(Some(name))))
}

pub(crate) fn csv_line(cells: impl IntoIterator<Item = Cell>) -> String {
    let field = |cell: Cell| match cell {
        Cell::Text(text) => as_text_in_spreadsheet(text),
        Cell::Count(count) => count.to_string(),
        Cell::Seconds(seconds) => format!("{seconds:.6}"),
        Cell::Blank => String::new(),
    };
    csv_text([cells.into_iter().map(field).collect()], b',', false)
}

/// Rows as CSV, with each cell just as it is. `quotes_all` puts every cell in quotation marks.
pub(crate) fn csv_text(
    rows: impl IntoIterator<Item = Vec<String>>,
    separator: u8,
    quotes_all: bool,
) -> String {
    let quoting = if quotes_all {
        csv::QuoteStyle::Always
    } else {
        csv::QuoteStyle::Necessary
    };
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .quote_style(quoting)
        .flexible(true)
        .from_writer(Vec::new());
    for row in rows {
        let written = writer.write_record(row);
        written.expect("writing into memory cannot fail");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// Puts an apostrophe before text that looks like a formula, so that a spreadsheet takes it as
/// text.
pub(crate) fn as_text_in_spreadsheet(text: String) -> String {
    if looks_like_formula(&text) {
        format!("'{text}")
    } else {
        text
    }
}

fn looks_like_formula(text: &str) -> bool {
    text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// CSV as a file holds it. Without the byte-order mark, Excel does not read it as UTF-8.
pub(crate) fn for_spreadsheet(csv: &str) -> String {
    format!("\u{feff}{csv}")
}
