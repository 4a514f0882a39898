//! A line or a CSV row for each road: `Arad Sibiu 140`, `Arad,Sibiu,140` or `Arad -> Sibiu 140`.

use itertools::Itertools;

use super::builder::{MapBuilder, looks_like_number};
use super::columns::{Columns, Row, named_column};
use super::directives::{self, Directive};
use super::fields::{self, COST, SAMPLE, Separator, expected, on_line};
use crate::format::Error;
use crate::format::text::{excerpt, is_space};
use crate::map::{MAX_ROADS, MapFault};

const A_ROAD: &str =
    "a road such as `Arad Sibiu 140`, with commas or quotation marks if a name has spaces";

/// This much of a line is enough to recognise a layout.
const LONGEST_LINE: usize = 2000;

/// The signs that can join two places, each with whether it means one way, if it says.
const ARROWS: [(&str, Option<bool>); 8] = [
    ("<->", Some(false)),
    ("↔", Some(false)),
    ("-->", Some(true)),
    ("->", Some(true)),
    ("=>", Some(true)),
    ("→", Some(true)),
    ("--", None),
    (" - ", None),
];

/// A line such as `Arad -> Sibiu: 140`, whose names may have spaces.
fn row_with_arrow<'a>(line: &'a str) -> Option<Row> {
    let is_gap = |letter: char| is_space(letter) || ":,;=()[]\"".contains(letter);
    let (from, rest, one_way) = ARROWS.iter().find_map(|&(arrow, one_way)| {
        line.split_once(arrow)
            .map(|(from, rest)| (from, rest, one_way))
    })?;
    let rest = rest.trim_matches(is_gap);
    let by_space = rest.rsplit_once(|letter| letter != ',' && is_gap(letter));
    let with_cost = by_space
        .into_iter()
        .chain(rest.rsplit_once(','))
        .find(|(_, cost)| looks_like_number(cost));
    // In `A - B - 4` and `A -> B (cost 4)`, what introduces the cost is no part of the name.
    let without_lead = |name: &'a str| {
        let name = name.trim_end_matches(is_gap);
        let bare =
            [" -", " cost", "(cost", " weight", "(weight"].map(|lead| name.strip_suffix(lead));
        bare.into_iter().flatten().next().unwrap_or(name)
    };
    let to = with_cost
        .map_or(rest, |(to, _)| without_lead(to))
        .trim_matches(is_gap);
    let from = from.trim_matches(is_gap);
    let is_one_name = |name: &str| {
        !name.is_empty()
            && !name.contains([',', ';', ':', '\t', '>', '<', '='])
            && !name.contains("--")
    };
    (is_one_name(from) && is_one_name(to)).then(|| Row {
        ends: [from, to].map(str::to_owned),
        cost: with_cost.map(|(_, cost)| cost.to_owned()),
        one_way,
    })
}

/// The line without the brackets of `(A, B, 4),`, and with networkx's `{'weight': 4}` as a bare
/// cost.
fn unwrapped(line: &str) -> String {
    let inside = line
        .trim_end_matches(',')
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    let line = inside.unwrap_or(line);
    let Some((ends, attributes)) = line.split_once('{').filter(|_| line.ends_with('}')) else {
        return line.to_owned();
    };
    let weight = attributes
        .split_once("'weight':")
        .and_then(|(_, rest)| rest.split([',', '}']).next());
    format!(
        "{ends}{}",
        weight.unwrap_or(attributes.trim_end_matches('}'))
    )
}

fn row(line: &str, separator: Separator, columns: Option<Columns>) -> Option<Row> {
    if let Some(columns) = columns {
        return columns.row(&separator.split(line));
    }
    let line = unwrapped(line);
    let fields = separator.split(&line);
    let by_fields = |from: &str, to: &str, cost: Option<&String>| {
        let is_name =
            |name: &str| name.contains(char::is_alphanumeric) && !name.ends_with([',', ':', ';']);
        let ends = [from, to].map(str::to_owned);
        (is_name(from) && is_name(to)).then(|| Row {
            ends,
            cost: cost.cloned(),
            one_way: None,
        })
    };
    let has_arrow = |field: &String| {
        ARROWS
            .iter()
            .any(|(arrow, one_way)| one_way.is_some() && field.contains(arrow))
    };
    match &fields[..] {
        _ if fields.iter().any(has_arrow) => row_with_arrow(&line),
        [from, to, cost] if let Some(row) = by_fields(from, to, Some(cost)) => Some(row),
        _ if let Some(row) = row_with_arrow(&line) => Some(row),
        [ends, cost]
            if looks_like_number(cost)
                && let Some((from, to)) = ends.trim_end_matches(':').split('-').collect_tuple() =>
        {
            by_fields(from, to, Some(cost))
        }
        [from, to] => by_fields(from, to, None),
        _ => None,
    }
}

/// How a file's lines are to be read.
#[derive(Clone, Copy)]
struct Layout {
    separator: Separator,
    /// The line of the headings, and what they say.
    headings: Option<(usize, Columns)>,
    is_weighted: bool,
    /// How many of the first lines are roads, and how many lines could have been.
    roads: usize,
    lines: usize,
}

impl Layout {
    /// The layout by which most of the first lines are roads.
    fn of(text: &str) -> Option<Self> {
        let sample = road_lines(text)
            .take(SAMPLE)
            .map(|(number, line)| (number, &line[..line.floor_char_boundary(LONGEST_LINE)]))
            .collect_vec();
        let with = |separator: Separator| {
            let heading = |&(number, line): &(usize, &str)| {
                Some((number, Columns::of(&separator.split(line))?))
            };
            // A title can look like headings, as in "From Arad to Sibiu", so the last such line
            // counts.
            let headings = sample
                .iter()
                .take(8)
                .take_while(|(_, line)| !is_road_with_cost(line, separator))
                .filter_map(heading)
                .last();
            let headings = headings.filter(|&(number, columns)| {
                separator != Separator::Spaces && columns.cost.is_some()
                    || fits(&sample, number, columns, separator)
            });
            let below = sample
                .iter()
                .filter(|(number, _)| headings.is_none_or(|(above, _)| *number > above));
            let mut layout = Self {
                separator,
                headings,
                is_weighted: false,
                roads: 0,
                lines: below.clone().count(),
            };
            let rows = below.filter_map(|(_, line)| layout.row(line)).collect_vec();
            let costs = rows
                .iter()
                .filter(|row| row.cost.as_deref().is_some_and(looks_like_number))
                .count();
            layout.is_weighted =
                costs > 0 || headings.is_some_and(|(_, columns)| columns.cost.is_some());
            layout.roads = if layout.is_weighted {
                costs
            } else {
                rows.iter().filter(|row| row.cost.is_none()).count()
            };
            layout
        };
        let layouts = Separator::ALL.map(with).into_iter().rev();
        layouts
            .filter(|layout| layout.roads > 0 || layout.headings.is_some())
            .max_by_key(|layout| (layout.is_weighted, layout.roads))
    }

    /// Where no heading names the cost, takes the one other column that holds numbers, and says so.
    fn settle_cost_column(&mut self, text: &str, map: &mut MapBuilder) -> Result<(), Error> {
        let Some((above, columns)) = &mut self.headings else {
            return Ok(());
        };
        let lines = road_lines(text)
            .skip_while(|(number, _)| number < above)
            .take(SAMPLE);
        let rows = lines
            .map(|(_, line)| self.separator.split(line))
            .collect_vec();
        let Some((headings, rows)) = rows.split_first() else {
            return Ok(());
        };
        // A cell such as "4 km" or "$4" is meant as a cost too, so reading it gives the error.
        let is_amount = |cell: &String| {
            let first = cell.chars().find(|letter| letter.is_alphanumeric());
            first.is_some_and(|first| first.is_ascii_digit())
        };
        let has_numbers = |&at: &usize| rows.iter().any(|row| row.get(at).is_some_and(is_amount));
        if named_column(headings, COST).is_none() {
            let numeric = columns.others(headings).filter(has_numbers).collect_vec();
            let names = numeric
                .iter()
                .map(|&at| headings[at].as_str())
                .collect_vec();
            columns.cost = map.only_cost_among(&names)?.map(|_| numeric[0]);
            self.is_weighted = columns.cost.is_some();
        }
        Ok(())
    }

    fn row(self, line: &str) -> Option<Row> {
        row(
            line,
            self.separator,
            self.headings.map(|(_, columns)| columns),
        )
    }
}

fn is_road_with_cost(line: &str, separator: Separator) -> bool {
    row(line, separator, None)
        .and_then(|row| row.cost)
        .is_some_and(|cost| looks_like_number(&cost))
}

/// Whether headings suit the line below them. Words in a sentence may look like headings.
fn fits(
    sample: &[(usize, &str)],
    heading_line: usize,
    columns: Columns,
    separator: Separator,
) -> bool {
    let below = sample.iter().find(|(number, _)| *number > heading_line);
    let row = below.and_then(|(_, line)| columns.row(&separator.split(line)));
    let is_sentence = separator == Separator::Spaces && (columns.from, columns.to) != (0, 1);
    row.is_some() && !is_sentence
}

/// The lines before any estimates, without those that name the start or the goals.
fn road_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    fields::lines(text)
        .take_while(|(_, line)| !matches!(Directive::of(line), Some(Directive::EstimatesBelow)))
        .filter(|(_, line)| Directive::of(line).is_none())
}

pub(in crate::format) fn recognises(text: &str) -> bool {
    Layout::of(text).is_some_and(|layout| {
        let has_arrow = || {
            road_lines(text)
                .take(SAMPLE)
                .any(|(_, line)| line.contains("->"))
        };
        if layout.headings.is_some() {
            true
        } else if layout.is_weighted || has_arrow() {
            2 * layout.roads >= layout.lines
        } else {
            // Without costs, any two words are a road. A graph names some place twice.
            let rows = road_lines(text)
                .take(SAMPLE)
                .filter_map(|(_, line)| layout.row(line));
            layout.roads == layout.lines && !rows.flat_map(|row| row.ends).all_unique()
        }
    })
}

pub(in crate::format) fn read(text: &str, map: &mut MapBuilder) -> Result<(), Error> {
    let mut layout = Layout::of(text).ok_or_else(|| Error::new(format!("expected {A_ROAD}")))?;
    layout.settle_cost_column(text, map)?;
    let is_road = |row: &Row| match &row.cost {
        Some(cost) => layout.is_weighted && looks_like_number(cost),
        None => !layout.is_weighted,
    };
    let mut lines = road_lines(text).peekable();
    let is_above_roads = |&(number, line): &(usize, &str)| match layout.headings {
        Some((headings, _)) => number <= headings,
        None => !layout.row(line).is_some_and(|row| is_road(&row)),
    };
    let titles = lines.peeking_take_while(is_above_roads).collect_vec();
    if let Some((_, counts)) = lines.next_if(|&(number, _)| is_count_line(text, number, layout)) {
        let remark = format!(
            "{} was taken for the numbers of places and roads.",
            excerpt(counts)
        );
        map.remarks.push(remark);
    }
    let mut count = 0;
    for (number, line) in lines {
        let row = layout
            .row(line)
            .filter(|row| row.cost.is_some() == layout.is_weighted);
        let Row {
            ends: [from, to],
            cost,
            one_way,
        } = row.ok_or_else(|| expected(number, A_ROAD, line))?;
        map.road([&from, &to], cost.as_deref(), one_way)
            .map_err(on_line(number))?;
        count += 1;
        if count > 2 * MAX_ROADS {
            return Err(Error::at(number, MapFault::TooLarge));
        }
    }
    if layout.headings.is_none() {
        for (number, line) in titles {
            check_title(number, line, layout.separator, count, map)?;
        }
    }
    directives::read(fields::lines(text), map)
}

/// Whether the first road of a list without costs, on line `first`, is really the `n m` that says
/// how many places and roads follow.
fn is_count_line(text: &str, first: usize, layout: Layout) -> bool {
    let lines = road_lines(text).skip_while(|&(number, _)| number < first);
    let mut rows = lines.map_while(|(_, line)| layout.row(line));
    let Some(Row {
        ends, cost: None, ..
    }) = rows.next().filter(|_| layout.headings.is_none())
    else {
        return false;
    };
    let [Ok(places), Ok(roads @ 2..=MAX_ROADS)] = ends.map(|end| end.parse::<usize>()) else {
        return false;
    };
    let ends = rows.take(roads + 1).flat_map(|row| row.ends).collect_vec();
    ends.len() == 2 * roads && ends.iter().unique().count() <= places
}

/// Refuses a line above the roads that begins as a road does. Any other is a title, or the `count`
/// of the roads.
fn check_title(
    number: usize,
    line: &str,
    separator: Separator,
    count: usize,
    map: &MapBuilder,
) -> Result<(), Error> {
    let fields = separator.split(line);
    let is_count = fields.len() <= 2 && fields.last().is_some_and(|last| last.parse() == Ok(count));
    let ends_in_cost =
        fields.len() > 3 && fields.last().is_some_and(|last| looks_like_number(last));
    let named = fields
        .iter()
        .take(if ends_in_cost { fields.len() - 1 } else { 2 });
    let has_arrow = ARROWS
        .iter()
        .any(|(arrow, one_way)| one_way.is_some() && line.contains(arrow));
    let beside_arrows = line
        .split(['-', '=', '<', '>', '→', '↔', ',', ':'])
        .filter(|_| has_arrow);
    let mut names = named.map(String::as_str).chain(beside_arrows);
    if !is_count && (names.any(|name| map.find(name).is_some()) || map.could_be_a_road(line)) {
        return Err(expected(number, A_ROAD, line));
    }
    Ok(())
}
