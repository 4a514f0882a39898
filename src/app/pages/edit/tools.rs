//! The board editor's controls: the tool bar, and those that change the whole board.

use eframe::egui::{self, Button, ComboBox, RichText, Ui};
use strum::VariantArray;

use super::brush::Tool;
use super::editor::redraw;
use crate::app::model::{Command, Stroke};
use crate::app::widgets;
use crate::app::widgets::{PageContext, whole};
use crate::slide::{Goal, Layout, LayoutError, MAX_SIDE, Square, Symbol, Target, letter};

/// What the targets that are placed will be.
#[derive(Clone, Copy, Default)]
pub(super) struct Stamp {
    pub(super) owner: Option<usize>,
    symbol: Option<Symbol>,
}

impl Stamp {
    pub(super) fn on(self, at: Square) -> Target {
        Target {
            at,
            owner: self.owner,
            symbol: self.symbol,
        }
    }
}

pub(super) fn bar(
    ui: &mut Ui,
    chosen: &mut Tool,
    stamp: &mut Stamp,
    layout: &Layout,
    cx: &mut PageContext,
) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 7.0;
        for (key, tool) in (1..).zip(Tool::VARIANTS.iter().copied()) {
            let (label, usage) = tool.words();
            let button = Button::new(label)
                .selected(*chosen == tool)
                .right_text(RichText::new(format!("{key}")).small().weak());
            let response = ui.add(button).accessible_name(label);
            if response.on_hover_text(usage).clicked() {
                *chosen = tool;
            }
        }
        // It is always there, so that the canvas does not move when the tool changes.
        let whose = |owner: Option<usize>| {
            owner.map_or_else(
                || "Target for any".to_owned(),
                |owner| format!("Target for {}", letter(owner)),
            )
        };
        if ui.available_size_before_wrap().x < 130.0 {
            ui.end_row();
        }
        let mut is_picked = false;
        let menu = ComboBox::from_id_salt("owner")
            .width(126.0)
            .height(600.0)
            .selected_text(whose(stamp.owner))
            .show_ui(ui, |ui| {
                for choice in std::iter::once(None).chain((0..layout.tokens.len()).map(Some)) {
                    is_picked |= ui
                        .selectable_value(&mut stamp.owner, choice, whose(choice))
                        .clicked();
                }
                ui.separator();
                for choice in
                    std::iter::once(None).chain(Symbol::VARIANTS.iter().copied().map(Some))
                {
                    let label =
                        choice.map_or("Automatic symbol".to_owned(), |symbol| symbol.to_string());
                    is_picked |= ui
                        .selectable_value(&mut stamp.symbol, choice, label)
                        .clicked();
                }
            });
        if is_picked && *chosen != Tool::Corner {
            *chosen = Tool::Target;
        }
        menu.response.accessible_name("Owner").on_hover_text(
            "Which token counts on the targets that you place or click, and their symbol",
        );
        if ui.available_size_before_wrap().x < 110.0 {
            ui.end_row();
        }
        history(ui, cx);
    });
}

/// Replaces the board, and tells of whatever the change did that was not asked for.
pub(super) fn redraw_board(layout: Layout, stroke: Option<Stroke>, cx: &mut PageContext) {
    let before = <&Layout>::try_from(&cx.draft().sketch);
    let effects = before
        .ok()
        .and_then(|before| layout.side_effects_since(before));
    redraw(layout, stroke, cx);
    if let Some(effects) = effects {
        cx.say(format!("{effects} Undo puts it all back."));
    }
}

pub(super) fn history(ui: &mut Ui, cx: &mut PageContext) {
    let possible = [cx.document.can_undo(), cx.document.can_redo()];
    for (command, possible) in [Command::Undo, Command::Redo].into_iter().zip(possible) {
        let tooltip = widgets::tooltip(ui, command);
        if widgets::button_if(ui, possible, &command.words().0, &tooltip) {
            cx.command(command);
        }
    }
}

pub(super) fn shape(ui: &mut Ui, layout: &Layout, cx: &mut PageContext) {
    type Change = fn(&Layout) -> Result<Layout, LayoutError>;
    const CHANGES: [(&str, &str, Change); 4] = [
        ("Rotate", "A quarter turn clockwise", Layout::rotated),
        ("Mirror", "Flip left and right", Layout::flipped_left_right),
        ("Flip", "Flip top and bottom", Layout::flipped_top_bottom),
        ("Clear", "Take everything off the board", Layout::cleared),
    ];
    widgets::section(ui, "Board");
    let mut changed = widgets::field(ui, "Size", |ui| size(ui, layout))
        .map(|[width, height]| layout.resized(width, height));
    let (mut goal, mut rules) = (layout.goal, layout.rules);
    widgets::field(ui, "Cover", |ui| {
        let one = if let Goal::Only(_) = goal {
            goal
        } else {
            Goal::Only(0)
        };
        for (choice, label, tooltip) in [
            (Goal::Any, "any", "One covered target wins"),
            (Goal::All, "all", "All the targets must be covered at once"),
            (
                one,
                "in rounds",
                "One target counts at a time. Click a target to make it this round's",
            ),
        ] {
            ui.selectable_value(&mut goal, choice, label)
                .on_hover_text(tooltip);
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut rules.must_turn, "Must turn").on_hover_text("A token counts on a target only once it has slid both across and up or down, as in Ricochet Robots");
        ui.checkbox(&mut rules.targets_stop, "Targets stop").on_hover_text("A slide ends on reaching a target for that token, as on ice grids");
    });
    if (goal, rules) != (layout.goal, layout.rules) {
        let mut ruled = layout.clone();
        (ruled.goal, ruled.rules) = (goal, rules);
        changed = Some(Ok(ruled));
    }
    ui.horizontal_wrapped(|ui| {
        for (label, tooltip, change) in CHANGES {
            if widgets::button(ui, label, tooltip) {
                changed = Some(change(layout));
            }
        }
    });
    if let Some(Ok(layout)) = changed {
        redraw_board(layout, None, cx);
    }
}

/// A new size counts only once the drag or the typing is over, so that passing through a small one cuts nothing off.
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
