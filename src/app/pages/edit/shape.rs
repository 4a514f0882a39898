//! The controls that change the whole board: its size, its goal, its rules and its turning.

use eframe::egui::{self, Key, Modifiers, Ui};

use super::editor::redraw;
use crate::app::canvas::arrow;
use crate::app::model::{Action, Choice, Question, Stroke, Tone};
use crate::app::widgets::icons::{self, Icon};
use crate::app::widgets::{self, PageContext, whole};
use crate::puzzle::Draft;
use crate::slide::{Direction, Goal, Layout, LayoutError, MAX_SIDE};

/// Each side of a board, with its name and what is added or removed there.
const SIDES: [(Direction, &str, &str); 4] = [
    (Direction::Left, "Left", "a column at the left"),
    (Direction::Right, "Right", "a column at the right"),
    (Direction::Up, "Top", "a row at the top"),
    (Direction::Down, "Bottom", "a row at the bottom"),
];

/// Replaces the board on screen, if `layout` differs from it.
pub(super) fn redraw_board(layout: Layout, cx: &mut PageContext) {
    let before = <&Layout>::try_from(&cx.draft().sketch);
    if let Some(before) = before.ok().filter(|&before| *before != layout) {
        replace_board(before, layout, None, cx);
    }
}

/// Replaces the board, and tells the user what else changed because a token was lost.
pub(super) fn replace_board(
    before: &Layout,
    layout: Layout,
    stroke: Option<Stroke>,
    cx: &mut PageContext,
) {
    let effects = layout.side_effects_since(before);
    redraw(layout, stroke, cx);
    if let Some(effects) = effects {
        cx.say(format!("{effects} Undo puts it all back."));
    }
}

/// Adds or removes a row or a column, and tells the user what was removed with it.
fn grow(layout: &Layout, side: Direction, by: i16, cx: &mut PageContext) {
    match layout.grown(side, by) {
        Ok(grown) => {
            let lost = (by < 0).then(|| grown.losses_since(layout)).flatten();
            let effects = grown
                .side_effects_since(layout)
                .map_or(String::new(), |own| own + " ");
            redraw(grown, None, cx);
            if let Some(lost) = lost {
                cx.say(format!(
                    "That cut off {lost}. {effects}Undo puts it all back."
                ));
            }
        }
        Err(why) => cx.say(format!("That cannot be done: {why}.")),
    }
}

/// Ctrl and an arrow add a row or a column at that side. With Shift they remove one.
pub(super) fn follow_keys(ui: &Ui, layout: &Layout, cx: &mut PageContext) {
    if ui.ctx().text_edit_focused() || ui.memory(|memory| memory.top_modal_layer().is_some()) {
        return;
    }
    let keys = [
        Key::ArrowLeft,
        Key::ArrowRight,
        Key::ArrowUp,
        Key::ArrowDown,
    ];
    let changes = [
        (Modifiers::COMMAND | Modifiers::SHIFT, -1),
        (Modifiers::COMMAND, 1),
    ];
    for ((modifiers, by), key) in itertools::iproduct!(changes, keys) {
        if ui.input_mut(|input| input.consume_key(modifiers, key))
            && let Some(side) = arrow(key)
        {
            return grow(layout, side, by, cx);
        }
    }
}

fn side_buttons(ui: &mut Ui, layout: &Layout, cx: &mut PageContext) {
    let control = ui.ctx().format_modifiers(Modifiers::COMMAND);
    egui::Grid::new("sides")
        .spacing([4.0, 3.0])
        .min_col_width(10.0)
        .show(ui, |ui| {
            for pair in SIDES.chunks(2) {
                for &(side, name, what) in pair {
                    ui.label(name).on_hover_text(format!(
                        "{control} and an arrow add a row or a column at that side. With Shift \
                         they remove one"
                    ));
                    for (icon, verb, by) in [(Icon::Minus, "Remove", -1), (Icon::Plus, "Add", 1)] {
                        if icons::button(ui, icon, &format!("{verb} {what}")).clicked() {
                            grow(layout, side, by, cx);
                        }
                    }
                    ui.label(" ");
                }
                ui.end_row();
            }
        });
}

/// Gives the board a new size. If that would cut something off, it asks first.
fn resize(layout: &Layout, [width, height]: [u16; 2], cx: &mut PageContext) {
    let Ok(resized) = layout.resized(width, height) else {
        return;
    };
    let Some(lost) = resized.losses_since(layout) else {
        return redraw(resized, None, cx);
    };
    let draft = Draft {
        sketch: resized.into(),
        ..cx.draft().clone()
    };
    let text =
        format!("A board of {width} × {height} has no room for {lost} at the right or the bottom.");
    let choices = vec![(Choice::Destructive("Cut off"), cx.puzzle_edit(draft, None))];
    cx.send(Action::Ask(Question::new("Cut the board?", text, choices)));
}

/// Gives whether the whole board was turned or cleared.
pub(super) fn show(ui: &mut Ui, layout: &Layout, cx: &mut PageContext) -> bool {
    type Change = fn(&Layout) -> Result<Layout, LayoutError>;
    const CHANGES: [(&str, &str, Change); 5] = [
        ("Rotate", "A quarter turn clockwise", Layout::rotated),
        ("Mirror", "Flip left and right", Layout::flipped_left_right),
        ("Flip", "Flip top and bottom", Layout::flipped_top_bottom),
        ("Clear", "Take everything off the board", Layout::cleared),
        (
            "16 × 16 template",
            "Start again from an empty Ricochet Robots board. Undo brings this one back",
            |_| Layout::template(),
        ),
    ];
    widgets::section(ui, "Board");
    if let Some(size) = widgets::field(ui, "Size", |ui| size(ui, layout)) {
        resize(layout, size, cx);
    }
    side_buttons(ui, layout, cx);
    let mut changed = None;
    let (mut goal, mut rules) = (layout.goal, layout.rules);
    ui.horizontal_wrapped(|ui| {
        for (label, tooltip, change) in CHANGES {
            if widgets::button(ui, label, tooltip) {
                changed = Some(change(layout));
            }
        }
    });
    let is_rearranged = changed.is_some();
    widgets::section(ui, "To win, cover");
    let one = if let Goal::Only(_) = goal {
        goal
    } else {
        Goal::Only(0)
    };
    let goals = [
        (Goal::Any, "Any target"),
        (Goal::All, "All"),
        (one, "One a round"),
    ];
    widgets::segmented(ui, &mut goal, goals);
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut rules.must_turn, "Must turn")
            .on_hover_text(
                "A token counts on a target only once it has slid both across and up or down, as \
                 in Ricochet Robots",
            );
        ui.checkbox(&mut rules.targets_stop, "Targets stop")
            .on_hover_text("A slide ends on reaching a target for that token, as on ice grids");
    });
    if let Some([one, other]) = layout.equal_targets() {
        Tone::Warning.label(
            ui,
            format!(
                "The targets at ({}, {}) and ({}, {}) have the same colour and symbol.",
                one.x, one.y, other.x, other.y
            ),
        );
    }
    if (goal, rules) != (layout.goal, layout.rules) {
        let mut ruled = layout.clone();
        (ruled.goal, ruled.rules) = (goal, rules);
        changed = Some(Ok(ruled));
    }
    if let Some(Ok(layout)) = changed {
        redraw_board(layout, cx);
    }
    is_rearranged
}

/// Shows the fields for the size. A new size is returned only once the drag or the typing is over,
/// so that passing through a small size cuts nothing off.
fn size(ui: &mut Ui, layout: &Layout) -> Option<[u16; 2]> {
    let id = egui::Id::unique("size");
    let now = [layout.width(), layout.height()];
    let mut size = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(now);
    let mut dragging = false;
    for (length, name) in size.iter_mut().zip(["Width", "Height"]) {
        if name == "Height" {
            ui.label("×");
        }
        let field = ui.add(whole(length, 1..=MAX_SIDE).update_while_editing(false));
        dragging |= field
            .accessible_name(name)
            .on_hover_text(format!("{name}: drag it, or click and type"))
            .dragged();
    }
    if dragging {
        ui.data_mut(|data| data.insert_temp(id, size));
    }
    (!dragging && size != now).then_some(size)
}
