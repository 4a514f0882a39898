//! The board editor's controls: the tool bar, and those that change the whole board.

use eframe::egui::{self, Button, Ui};
use strum::VariantArray;

use super::brush::Tool;
use super::editor::redraw;
use crate::app::canvas::paint;
use crate::app::model::{Command, Stroke, Tone};
use crate::app::widgets;
use crate::app::widgets::{PageContext, whole};
use crate::picture::board::{self, Grid};
use crate::picture::colours::Colours;
use crate::picture::mark::{Mark, Pen};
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
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (key, tool) in (1..).zip(Tool::VARIANTS.iter().copied()) {
            let (label, usage) = tool.words();
            let button = swatch(ui, label, *chosen == tool, |grid, colours, marks| {
                tool_icon(tool, *stamp, grid, colours, marks)
            });
            if button
                .on_hover_text(format!("{label} ({key}). {usage}"))
                .clicked()
            {
                *chosen = tool;
            }
        }
        ui.add_sized([64.0, 24.0], egui::Label::new(chosen.words().0));
        history(ui, cx);
    });
    // They are always there, so that the canvas does not move when the tool changes.
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let before = *stamp;
        let owners = std::iter::once(None).chain((0..layout.tokens.len()).map(Some));
        let owners = owners.map(|owner| {
            (
                Stamp { owner, ..before },
                owner.map_or("Target for any".to_owned(), |owner| {
                    format!("Target for {}", letter(owner))
                }),
            )
        });
        let symbols = Symbol::VARIANTS.iter().map(|&symbol| {
            (
                Stamp {
                    symbol: Some(symbol).filter(|_| before.symbol != Some(symbol)),
                    ..before
                },
                symbol.to_string(),
            )
        });
        for (number, (choice, label)) in owners.chain(symbols).enumerate() {
            let symbol = number
                .checked_sub(layout.tokens.len() + 1)
                .map(|number| Symbol::VARIANTS[number]);
            ui.add_space(if symbol == Some(Symbol::VARIANTS[0]) {
                12.0
            } else {
                0.0
            });
            let is_chosen = symbol.map_or(choice.owner == before.owner, |symbol| {
                before.symbol == Some(symbol)
            });
            let shown = Stamp {
                symbol: symbol.or(choice.symbol),
                ..choice
            }
            .on(Square::default());
            if swatch(ui, &label, is_chosen, |grid, colours, marks| {
                board::target(shown, grid, colours, marks)
            })
            .on_hover_text(&label)
            .clicked()
            {
                *stamp = choice;
                *chosen = if *chosen == Tool::Corner {
                    Tool::Corner
                } else {
                    Tool::Target
                };
            }
        }
    });
}

/// A button that shows one square of a board.
fn swatch(
    ui: &mut Ui,
    label: &str,
    is_chosen: bool,
    draw: impl FnOnce(&Grid, &Colours, &mut Vec<Mark>),
) -> egui::Response {
    let response = ui
        .add(
            Button::new("")
                .selected(is_chosen)
                .min_size(egui::Vec2::splat(30.0)),
        )
        .accessible_name(label);
    let square = egui::Rect::from_center_size(response.rect.center(), egui::Vec2::splat(24.0));
    let mut marks = Vec::new();
    draw(
        &Grid::new(square.min, square.width(), square),
        Colours::of(ui),
        &mut marks,
    );
    paint(ui.painter(), marks);
    response
}

fn tool_icon(tool: Tool, stamp: Stamp, grid: &Grid, colours: &Colours, marks: &mut Vec<Mark>) {
    let square = grid.rect(Square::default()).shrink(3.0);
    let line = |points: &[egui::Pos2], colour| Mark::Line(points.to_vec(), Pen::new(3.0, colour));
    match tool {
        Tool::Obstacle => marks.push(Mark::filled(square, 3.0, colours.solid)),
        Tool::Wall => marks.push(line(
            &[square.center_top(), square.center_bottom()],
            colours.solid,
        )),
        Tool::Token => board::token(0, square.center(), grid, marks),
        Tool::Target => board::target(stamp.on(Square::default()), grid, colours, marks),
        Tool::Eraser => marks.extend(
            [
                [square.left_top(), square.right_bottom()],
                [square.left_bottom(), square.right_top()],
            ]
            .map(|ends| line(&ends, colours.bad)),
        ),
        Tool::Corner => marks.extend([
            line(
                &[square.left_bottom(), square.left_top(), square.right_top()],
                colours.solid,
            ),
            Mark::star(square.center() + egui::vec2(2.0, 2.0), 7.0, colours.warning),
        ]),
    }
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
    let mut changed = widgets::field(ui, "Size", |ui| size(ui, layout))
        .map(|[width, height]| layout.resized(width, height));
    let (mut goal, mut rules) = (layout.goal, layout.rules);
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let one = if let Goal::Only(_) = goal {
            goal
        } else {
            Goal::Only(0)
        };
        for (choice, label, tooltip) in [
            (
                Goal::Any,
                "Reaching any one target wins",
                "A token must stop on it",
            ),
            (
                Goal::All,
                "Every target needs a token",
                "All of them at the same time",
            ),
            (
                one,
                "One target for each round",
                "One target counts at a time. Click a target to make it this round's",
            ),
        ] {
            ui.radio_value(&mut goal, choice, label)
                .on_hover_text(tooltip);
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut rules.must_turn, "Must turn").on_hover_text("A token counts on a target only once it has slid both across and up or down, as in Ricochet Robots");
        ui.checkbox(&mut rules.targets_stop, "Targets stop").on_hover_text("A slide ends on reaching a target for that token, as on ice grids");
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
