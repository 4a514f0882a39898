//! Brightspace. Its roster is the export of the grades, in which every row ends in a `#`.

use super::layout::{Layout, ScoreColumn, first_number};
use super::named_file::NamedFile;
use super::system::{CourseSystem, Export};
use crate::class::hand_ins::download::Download;
use crate::class::hand_ins::origin::Origins;
use crate::class::roster::headings::Column;
use crate::class::roster::table::Headed;
use crate::format::Error;
use crate::system::names;

pub(super) static BRIGHTSPACE: CourseSystem = CourseSystem {
    title: "Brightspace",
    export,
    name_patterns: &[concat!(
        r"^(?<id>\d+)-\d+ - (?<name>.+?) - ",
        r"(?<attempt>(?:[^-]|-\d)*\d{4}(?:[^-]|-\d)*?)(?: - (?<file>.*))?$"
    )],
    describe,
    gradebook: Some(gradebook),
    ..CourseSystem::PLAIN
};

/// The download's list of who has handed in.
const INDEX: &str = "index.html";
/// The words after an assignment's title, in the heading of its scores.
const POINTS_GRADE: &str = " Points Grade";
const SCHEME_SYMBOL: &str = " Scheme Symbol";
/// Words that only the heading of a column of grades has.
const GRADE_WORDS: [&str; 5] = ["<", " Grade", " Symbol", " Numerator", " Denominator"];

/// The column of `#`, which must stay last.
fn end_column(roster: Headed) -> Option<usize> {
    roster.column("End-of-Line Indicator")
}

fn identity_width(roster: Headed) -> Option<usize> {
    let end = end_column(roster)?;
    let has_grades = |heading: &String| GRADE_WORDS.iter().any(|words| heading.contains(words));
    let first_grades = roster.headings()[..end].iter().position(has_grades);
    Some(first_grades.unwrap_or(end))
}

fn export(roster: Headed) -> Option<Export> {
    Some(Export::with_identity(roster, identity_width(roster)?))
}

/// A heading is like `Week 2 Points Grade <Numeric MaxPoints:10 Weight:5>`.
fn gradebook(roster: Headed, title: &str) -> Result<Layout, Error> {
    let scores = ScoreColumn::find(
        roster,
        title,
        |heading| Some(heading.rsplit_once(POINTS_GRADE)?.0),
        format!("{title}{POINTS_GRADE}"),
    )?;
    let heading = scores.existing().map(|column| &roster.headings()[column]);
    let is_its_symbol = |heading: &String| {
        let own = heading.rsplit_once(SCHEME_SYMBOL);
        own.is_some_and(|(own, _)| names::parts(own) == names::parts(title))
    };
    if heading.is_none() && roster.headings().iter().any(is_its_symbol) {
        return Err(Error::new(
            "the roster has this assignment's grades only as symbols: export it again, with \
             Points grade ticked",
        ));
    }
    let (width, kinds) = (identity_width(roster).unwrap_or(0), roster.kinds());
    let is_key = |&column: &usize| matches!(kinds[column], Some(Column::Id | Column::Login));
    Ok(Layout {
        after: end_column(roster).into_iter().collect(),
        imported: (0..width).filter(is_key).collect(),
        maximum: heading.and_then(|heading| first_number(heading.split_once("MaxPoints:")?.1)),
        ..Layout::after_columns(width, scores)
    })
}

fn describe(named: &[NamedFile], download: &mut Download, origins: &mut Origins) {
    for file in named {
        file.describe(origins);
    }
    for (file, origin) in origins.iter_mut_enumerated() {
        let is_index = origin.senders.is_empty()
            && origin.own_path.len() <= 2
            && download.paths[file].ends_with(INDEX);
        // If the download has no folder that Brightspace named, an index counts as Brightspace's
        // own only if it is the download's only file.
        if is_index && (!named.is_empty() || download.paths.raw == [INDEX]) {
            let text = download.text(file).unwrap_or_default();
            origin.listed_names = text.lines().map(String::from).collect();
            origin.is_system_file = true;
        }
    }
}
