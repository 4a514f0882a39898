//! What stands under a tree: the frontier in a line, and the legend.

use emath::{Rect, pos2, vec2};
use itertools::Itertools;

use super::glyph::{Glyph, brief, struck_out};
use crate::explain::steps::RecordedSearch;
use crate::picture::colours::Colours;
use crate::picture::fonts::text_width;
use crate::picture::mark::Mark;
use crate::puzzle::explanation::Picks;
use crate::puzzle::trace::Happening;

const MAX_LISTED: usize = 12;
const ROW: f32 = 16.0;
const LEGEND_TEXT: f32 = 11.5;

/// The bound that an iterative search has now.
pub(crate) fn bound_in_words(recorded: &RecordedSearch) -> Option<String> {
    let steps = &recorded.trace.steps[..if recorded.explanation.picks == Picks::NextChild {
        recorded.done
    } else {
        0
    }];
    let bound = steps
        .iter()
        .rfind(|step| step.happening == Happening::NewBound)?
        .limit?;
    Some(format!(
        "{}: {}",
        if recorded.explanation.value.is_blind() {
            "Depth limit"
        } else {
            "Bound on f"
        },
        brief(bound)
    ))
}

/// Draws the frontier and the legend at the bottom of `room`, and returns the room that is left.
/// While a question is open, the queue is not shown in order, which would give the answer away.
pub(crate) fn footer(
    recorded: &RecordedSearch,
    room: Rect,
    is_asking: bool,
    colours: &Colours,
    marks: &mut Vec<Mark>,
) -> Rect {
    let is_rbfs = recorded.explanation.picks == Picks::BestChild;
    let entries = [
        (Some(Glyph::Current), "now", true),
        (Some(Glyph::Expanded), "expanded", true),
        (Some(Glyph::Waiting), "waiting", true),
        (
            Some(Glyph::Repeated),
            if recorded.costs().is_some() && !recorded.is_tree_search() {
                "skipped or replaced"
            } else {
                "skipped"
            },
            true,
        ),
        (Some(Glyph::CutOff), "cut off", recorded.has_cut_offs),
        (
            Some(Glyph::Forgotten),
            "forgotten",
            recorded.is_tree_search(),
        ),
        (Some(Glyph::Alternative), "alternative", is_rbfs),
        (None, "old f", is_rbfs),
        (Some(Glyph::Reopened), "reopened", recorded.has_reopenings),
    ];
    let mut at = vec2(0.0, 0.0);
    let place = |(glyph, name, _): (_, &'static str, _)| {
        let width = 32.0 + text_width(name, LEGEND_TEXT);
        at = if at.x + width > room.width() + 8.0 {
            vec2(width, at.y + ROW)
        } else {
            at + vec2(width, 0.0)
        };
        (glyph, name, at - vec2(width, 0.0))
    };
    let placed = entries
        .into_iter()
        .filter(|(.., is_used)| *is_used)
        .map(place)
        .collect_vec();
    let corner = pos2(room.left(), room.bottom() - at.y - ROW / 2.0);
    for (glyph, name, offset) in placed {
        let shape = Rect::from_center_size(corner + offset + vec2(10.0, 0.0), vec2(18.0, 10.0));
        match glyph {
            Some(Glyph::Current) => Glyph::Current.draw(shape.shrink(2.0), 1.0, colours, marks),
            Some(Glyph::Repeated) => {
                Glyph::Repeated.draw(shape.translate(vec2(9.0, 0.0)), 1.0, colours, marks)
            }
            Some(beside @ (Glyph::Alternative | Glyph::Reopened)) => {
                beside.draw(shape.translate(vec2(-17.0, 0.0)), 1.0, colours, marks)
            }
            Some(glyph) => glyph.draw(shape, 1.0, colours, marks),
            None => marks.extend(struck_out(
                shape.right_center(),
                LEGEND_TEXT,
                "12",
                colours.quiet,
            )),
        }
        marks.push(Mark::caption(
            corner + offset + vec2(23.0, 0.0),
            LEGEND_TEXT,
            name,
            colours.quiet,
        ));
    }
    let mut waiting = recorded
        .frontier()
        .take(if is_rbfs { 1000 } else { MAX_LISTED + 1 })
        .collect_vec();
    if is_asking {
        waiting.sort_by_key(|&node| recorded.trace.name(node, 2));
    } else if is_rbfs {
        waiting.sort_by(|&a, &b| recorded.f[a].total_cmp(&recorded.f[b]));
    }
    let mut line = format!(
        "Frontier:{}",
        if waiting.is_empty() { " empty" } else { "" }
    );
    for (number, node) in waiting.into_iter().enumerate() {
        let (name, value) = (recorded.trace.name(node, 2), brief(recorded.f[node]));
        line += if number > 0 { ", " } else { " " };
        let longer = format!("{line}{name} ({value})");
        if number == MAX_LISTED || text_width(&longer, 13.0) > room.width() - 20.0 {
            line.push('…');
            break;
        }
        line = longer;
    }
    marks.push(Mark::caption(
        corner - vec2(0.0, ROW + 1.0),
        13.0,
        line,
        colours.text,
    ));
    room.with_max_y((corner.y - 1.7 * ROW).max(room.top() + ROW))
}
