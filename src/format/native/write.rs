//! Writes RON as a person would: in a stable order, a row of the board to a line.

use super::VERSION;
use crate::format::tiles;
use crate::puzzle::{Draft, Sketch};
use crate::slide::{Goal, Layout, Obstruction};

pub(crate) fn write(draft: &Draft) -> String {
    let mut fields = vec![format!("version: {VERSION}")];
    for (field, text) in [("name", &draft.name), ("notes", &draft.notes)] {
        if !text.is_empty() {
            fields.push(format!("{field}: {}", quoted(text)));
        }
    }
    let kind = match &draft.sketch {
        Sketch::Slide(layout) => {
            fields.extend(board_fields(layout));
            "Slide"
        }
        Sketch::Globe(globe) => {
            let tile = |(id, at, home): (&str, crate::globe::Place, crate::globe::Place)| {
                format!("(id: {}, at: {:?}, target: {:?})", quoted(id), at.degrees(), home.degrees())
            };
            fields.push(list("tiles", tiles::in_order(globe).map(tile).collect()));
            "Globe"
        }
    };
    format!("{kind}(\n    {},\n)\n", fields.join(",\n    "))
}

fn board_fields(layout: &Layout) -> Vec<String> {
    let by_row = |entry: fn(Obstruction) -> Option<String>| -> Vec<String> {
        let row = |y| layout.obstructions_in_row(y).filter_map(entry).collect::<Vec<_>>().join(", ");
        (0..layout.height()).map(row).filter(|row| !row.is_empty()).collect()
    };
    let obstacles =
        by_row(|found| matches!(found, Obstruction::Obstacle(_)).then(|| found.squares()[0].to_string()));
    let walls = by_row(|found| match found {
        Obstruction::Obstacle(_) => None,
        Obstruction::EastWall(at) => Some(format!("({}, {}, East)", at.x, at.y)),
        Obstruction::SouthWall(at) => Some(format!("({}, {}, South)", at.x, at.y)),
    });
    let targets = layout.targets.iter().map(|target| match target.owner {
        Some(owner) => format!("(at: {}, token: Some({owner}))", target.at),
        None => format!("(at: {})", target.at),
    });
    let mut fields = vec![format!("width: {}", layout.width()), format!("height: {}", layout.height())];
    fields.extend(
        [("obstacles", obstacles), ("walls", walls)]
            .into_iter()
            .filter(|(_, rows)| !rows.is_empty())
            .map(|(field, rows)| list(field, rows)),
    );
    fields.push(list("tokens", layout.tokens.iter().map(ToString::to_string).collect()));
    fields.push(list("targets", targets.collect()));
    fields.extend((layout.goal == Goal::All).then(|| "goal: All".to_owned()));
    fields
}

/// On one line if it is short, and otherwise a line for each of `rows`.
fn list(field: &str, rows: Vec<String>) -> String {
    if rows.iter().map(|row| row.len() + 2).sum::<usize>() <= 80 {
        format!("{field}: [{}]", rows.join(", "))
    } else {
        format!("{field}: [\n        {},\n    ]", rows.join(",\n        "))
    }
}

fn quoted(text: &str) -> String {
    ron::to_string(text).expect("any string can be written")
}
