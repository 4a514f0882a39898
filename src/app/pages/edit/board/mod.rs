//! The board editor: its tools, and what the pointer does with them.

mod keys;
mod preview;

use eframe::egui::{Event, PointerButton, Pos2, Response, Ui};

use super::advice::Advice;
use super::brush::{Piece, Tool};
use super::editor::Editor;
use super::findings::Findings;
use super::selection::Selection;
use super::tools::Stamp;
use super::{brush, shape, tools};
use crate::app::model::{Action, Command, Stroke, Tone};
use crate::app::widgets;
use crate::app::widgets::PageContext;
use crate::picture::board::Grid;
use crate::puzzle::Draft;
use crate::slide::{Goal, Layout, LayoutError, MAX_TOKENS, Square, Symmetry};

#[derive(Default)]
pub(super) struct BoardEditor {
    tool: Tool,
    stamp: Stamp,
    symmetry: Symmetry,
    selection: Selection,
    advice: Advice,
    drag: Option<Drag>,
    /// The square that the keyboard edits. `None` until a key has been used.
    cursor: Option<Square>,
    /// The width and the height of the board when it last changed.
    size: Option<(u16, u16)>,
}

#[derive(Clone, Copy)]
struct Drag {
    stroke: Stroke,
    mode: DragMode,
    /// Where the pointer was last, in squares.
    at: Pos2,
}

#[derive(Clone, Copy)]
enum DragMode {
    Paint(Tool),
    /// A press at a corner of the grid. Which wall it means is not known until the pointer moves,
    /// or lets go.
    Undecided(Tool),
    Carry(Piece),
    /// A piece that has been pressed with the target tool. If the piece is released without moving,
    /// its square gets a target with the chosen owner.
    Hold(Piece, Square),
}

impl Editor for BoardEditor {
    fn hint(&self) -> &'static str {
        self.tool.words().1
    }

    fn side(&mut self, ui: &mut Ui, findings: &mut Findings, cx: &mut PageContext) {
        let Ok(layout) = <&Layout>::try_from(&cx.draft().sketch) else {
            return;
        };
        self.advice
            .show(ui, findings.optimum(), self.selection.region, cx);
        if shape::show(ui, layout, cx) {
            self.forget_regions();
        }
        widgets::section(ui, "Show");
        findings.overlays(ui, layout);
    }

    fn centre(&mut self, ui: &mut Ui, findings: &mut Findings, cx: &mut PageContext) {
        let Ok(layout) = <&Layout>::try_from(&cx.draft().sketch) else {
            return;
        };
        tools::bar(ui, &mut self.tool, self.stamp, cx);
        widgets::toolbar(ui, "tool options", |ui| self.tool_options(ui, layout, cx));
        let shows_start = findings.shows_start();
        let shown = findings.show_canvas(ui, None, cx);
        let Some(grid) = shown.grid else { return };
        self.advice.paint(ui, &grid, layout);
        self.selection.show(ui, &grid);
        let mut edits = Edits::new(layout);
        // While a solution is on show, a press only brings the start back.
        let is_dragging = self.drag.is_some() || self.selection.is_dragging();
        if shows_start || is_dragging {
            self.follow_pointer(ui, &shown.response, &grid, &mut edits, cx);
            self.preview(ui, &shown.response, &grid, layout);
        }
        if cx.canvas.has_keys(ui) && !is_dragging {
            let cursor_before = self.cursor;
            self.follow_keys(ui, &mut edits, cx);
            if let Some(cursor) = self.cursor.filter(|_| self.cursor != cursor_before) {
                cx.canvas
                    .view
                    .reveal(grid.rect(cursor), shown.response.rect);
            }
        }
        self.speak(ui, layout);
        shape::follow_keys(ui, &edits.layout, cx);
    }

    fn puzzle_changed(&mut self, draft: &Draft) {
        if let Ok(layout) = <&Layout>::try_from(&draft.sketch) {
            self.stamp
                .owner
                .take_if(|owner| *owner >= layout.tokens.len());
            let size = Some((layout.width(), layout.height()));
            if std::mem::replace(&mut self.size, size) != size {
                self.forget_regions();
            }
        }
    }

    fn puzzle_replaced(&mut self) {
        (self.selection, self.advice, self.cursor) = Default::default();
    }

    fn allows(&self, command: Command) -> Option<bool> {
        let is_for_selection = matches!(command, Command::Cut | Command::Copy);
        (command == Command::SelectAll || is_for_selection && self.selection.region.is_some())
            .then_some(true)
    }

    fn intercept(&mut self, action: Action, cx: &mut PageContext) -> Option<Action> {
        let Ok(layout) = <&Layout>::try_from(&cx.draft().sketch) else {
            return Some(action);
        };
        let left = self.selection.intercept(action, layout, self.cursor, cx);
        if left.is_none() {
            self.tool = Tool::Select;
        }
        left
    }
}

/// The board as the events of one frame change it. Each event sends an edit of its own, so that the
/// undo steps do not depend on how many events a frame holds.
struct Edits {
    layout: Layout,
    sent: Layout,
}

impl Edits {
    fn new(layout: &Layout) -> Self {
        Self {
            layout: layout.clone(),
            sent: layout.clone(),
        }
    }

    /// Repeats what has been drawn by `symmetry`, and sends the board if it has changed.
    fn send(&mut self, symmetry: Symmetry, stroke: Option<Stroke>, cx: &mut PageContext) {
        if self.layout != self.sent {
            symmetry.repeat_changes(&self.sent, &mut self.layout);
            shape::replace_board(&self.sent, self.layout.clone(), stroke, cx);
            self.sent = self.layout.clone();
        }
    }
}

fn report(done: Result<(), LayoutError>, cx: &mut PageContext) {
    if let Err(flaw) = done {
        cx.say(format!("That cannot be added: {flaw}."));
    }
}

impl BoardEditor {
    /// Lets go of the selection and the kept parts, since the board has moved under them.
    fn forget_regions(&mut self) {
        self.selection = Selection::default();
        self.advice.release_kept_parts();
    }

    fn tool_options(&mut self, ui: &mut Ui, layout: &Layout, cx: &mut PageContext) {
        match self.tool {
            Tool::Obstacle | Tool::Wall | Tool::Eraser => {
                tools::symmetry_options(ui, &mut self.symmetry)
            }
            Tool::Target | Tool::Corner => tools::stamp_options(ui, &mut self.stamp, layout),
            Tool::Select => self.selection.buttons(ui, layout, cx),
            Tool::Token => {
                ui.label(Tone::Quiet.text(ui, format!("A board has up to {MAX_TOKENS} tokens.")));
            }
        }
        if self.tool != Tool::Select {
            self.selection = Selection::default();
        }
    }

    /// The symmetry of the chosen tool. Only the tools that show that option have any.
    fn active_symmetry(&self) -> Symmetry {
        match self.tool {
            Tool::Obstacle | Tool::Wall | Tool::Eraser => self.symmetry,
            _ => Symmetry::default(),
        }
    }

    /// Goes through every event, so that nothing of a quick stroke falls between two frames.
    fn follow_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        grid: &Grid,
        edits: &mut Edits,
        cx: &mut PageContext,
    ) {
        let is_ours = |point: Pos2| {
            response.rect.contains(point) && ui.ctx().layer_id_at(point) == Some(ui.layer_id())
        };
        let dragged = ui.ctx().dragged_id();
        let taken =
            dragged.is_some_and(|dragged| dragged != response.id) || ui.ctx().any_popup_open();
        for event in ui.input(|input| input.events.clone()) {
            let layout = &mut edits.layout;
            let mut stroke = self.drag.map(|drag| drag.stroke);
            match event {
                Event::PointerButton {
                    pos,
                    button: button @ (PointerButton::Primary | PointerButton::Secondary),
                    pressed: true,
                    ..
                } if is_ours(pos) && !taken => {
                    let new = Stroke::unique();
                    let tool = if button == PointerButton::Secondary {
                        Tool::Eraser
                    } else {
                        self.tool
                    };
                    report(self.press(layout, tool, grid.measure(pos), new), cx);
                    stroke = Some(new);
                }
                Event::PointerMoved(pos) => match &mut self.drag {
                    Some(drag) => drag.continue_drag(layout, grid.measure(pos)),
                    None => stroke = self.selection.drag_to(layout, grid.measure(pos)),
                },
                Event::PointerButton { pressed: false, .. } => report(self.release(layout), cx),
                _ => continue,
            }
            edits.send(self.active_symmetry(), stroke, cx);
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.drag = None;
            self.selection.release();
        }
    }

    fn press(
        &mut self,
        layout: &mut Layout,
        tool: Tool,
        at: Pos2,
        stroke: Stroke,
    ) -> Result<(), LayoutError> {
        self.cursor = None;
        if tool == Tool::Select {
            self.selection.press(layout, at, stroke);
        } else {
            let mode = self.begin(layout, tool, at)?;
            self.drag = Some(Drag { stroke, mode, at });
        }
        Ok(())
    }

    fn release(&mut self, layout: &mut Layout) -> Result<(), LayoutError> {
        self.selection.release();
        match self.drag.take().map(|drag| (drag.mode, drag.at)) {
            Some((DragMode::Hold(_, square), _)) => {
                brush::apply_tool(layout, Tool::Target, self.stamp.on(square))?;
            }
            Some((DragMode::Undecided(tool), at)) => brush::sweep(layout, tool, at, at),
            _ => {}
        }
        Ok(())
    }

    /// The piece that a press at `point` would pick up. Near a square's sides the wall tool draws a
    /// wall instead.
    fn piece_under(layout: &Layout, tool: Tool, point: Pos2) -> Option<Piece> {
        let near_side =
            brush::wall_near(layout, point).is_some_and(|(_, distance)| distance < 0.25);
        Piece::at(layout, brush::square_at(layout, point)?, tool).filter(|_| {
            !(matches!(tool, Tool::Eraser | Tool::Corner | Tool::Select)
                || tool == Tool::Wall && near_side)
        })
    }

    fn begin(&self, layout: &mut Layout, tool: Tool, point: Pos2) -> Result<DragMode, LayoutError> {
        let piece = Self::piece_under(layout, tool, point);
        match (piece, brush::square_at(layout, point)) {
            (_, Some(square)) if tool == Tool::Corner => {
                layout.add_corner(self.stamp.on(square), brush::corner_near(point))?;
                Ok(DragMode::Paint(tool))
            }
            (Some(piece), Some(square)) if tool == Tool::Target => {
                Ok(DragMode::Hold(piece, square))
            }
            (Some(Piece::Target(target)), _) if matches!(layout.goal, Goal::Only(_)) => {
                layout.goal = Goal::Only(target);
                Ok(DragMode::Carry(Piece::Target(target)))
            }
            (Some(piece), _) => Ok(DragMode::Carry(piece)),
            (None, Some(square)) if matches!(tool, Tool::Token | Tool::Target) => {
                brush::apply_tool(layout, tool, self.stamp.on(square))?;
                Ok(Piece::at(layout, square, tool).map_or(DragMode::Paint(tool), DragMode::Carry))
            }
            (None, _)
                if matches!(tool, Tool::Wall | Tool::Eraser) && brush::is_at_corner(point) =>
            {
                Ok(DragMode::Undecided(tool))
            }
            (None, _) => {
                brush::sweep(layout, tool, point, point);
                Ok(DragMode::Paint(tool))
            }
        }
    }
}

impl Drag {
    fn continue_drag(&mut self, layout: &mut Layout, to: Pos2) {
        if let DragMode::Undecided(tool) = self.mode {
            if self.at.distance(to) < 0.2 {
                return;
            }
            self.mode = DragMode::Paint(tool);
        }
        let from = std::mem::replace(&mut self.at, to);
        match (self.mode, brush::square_at(layout, to)) {
            (DragMode::Paint(tool), _) if from != to => brush::sweep(layout, tool, from, to),
            (DragMode::Carry(piece), Some(square)) => {
                piece.carry(layout, square);
            }
            (DragMode::Hold(piece, _), Some(square)) if piece.carry(layout, square) => {
                self.mode = DragMode::Carry(piece)
            }
            _ => {}
        }
    }
}
