//! The board editor's canvas: what the pointer and the keys do there, and the preview of it.

use eframe::egui::{CursorIcon, Event, Key, PointerButton, Pos2, Response, Ui};
use strum::VariantArray;

use super::brush::{Piece, Tool};
use super::editor::Editor;
use super::findings::Findings;
use super::tools::Stamp;
use super::{brush, tools};
use crate::app::canvas::{DIGITS, arrow, paint, take_keys};
use crate::app::model::Stroke;
use crate::app::widgets;
use crate::app::widgets::PageContext;
use crate::picture::board::Grid;
use crate::picture::{Colours, Mark, Pen, board};
use crate::slide::{Direction, Goal, Layout, LayoutError, MAX_TOKENS, Obstruction, Square};

#[derive(Default)]
pub(super) struct BoardEditor {
    tool: Tool,
    stamp: Stamp,
    drag: Option<Drag>,
    /// The square that the keys work on, once they have been used.
    cursor: Option<Square>,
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
    /// A press at a corner of the grid. Which wall it means is not known until the pointer moves, or lets go.
    Undecided(Tool),
    Carry(Piece),
    /// A piece that has been pressed with the target tool. If it is let go where it is, its square gets a target
    /// with the chosen owner.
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
        tools::shape(ui, layout, cx);
        widgets::section(ui, "Show");
        findings.overlays(ui, layout);
    }

    fn centre(&mut self, ui: &mut Ui, findings: &mut Findings, cx: &mut PageContext) {
        let Ok(layout) = <&Layout>::try_from(&cx.draft().sketch) else {
            return;
        };
        self.stamp
            .owner
            .take_if(|owner| *owner >= layout.tokens.len());
        tools::bar(ui, &mut self.tool, &mut self.stamp, layout, cx);
        let shows_start = findings.shows_start();
        let shown = findings.show_canvas(ui, None, cx);
        let Some(grid) = shown.grid else { return };
        let mut changed = layout.clone();
        let stroke_before = self.drag.map(|drag| drag.stroke);
        // While a solution is on show, a press only brings the start back.
        let mut done = Ok(());
        if shows_start || self.drag.is_some() {
            done = self.follow_pointer(ui, &shown.response, &grid, &mut changed);
            self.preview(ui, &shown.response, &grid, layout);
        }
        if cx.canvas.has_keys(ui) && self.drag.is_none() {
            let cursor_before = self.cursor;
            done = done.and(self.follow_keys(ui, &mut changed));
            if let Some(cursor) = self.cursor.filter(|_| self.cursor != cursor_before) {
                cx.canvas
                    .view
                    .reveal(grid.rect(cursor), shown.response.rect);
                ui.ctx().request_repaint();
            }
        }
        if let Err(flaw) = done {
            cx.say(format!("That cannot be added: {flaw}."));
        }
        if changed != *layout {
            let stroke = self.drag.map(|drag| drag.stroke).or(stroke_before);
            tools::redraw_board(changed, stroke, cx);
        }
    }
}

impl BoardEditor {
    /// Goes through every event, so that nothing of a quick stroke falls between two frames.
    fn follow_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        grid: &Grid,
        layout: &mut Layout,
    ) -> Result<(), LayoutError> {
        let is_ours = |point: Pos2| {
            response.rect.contains(point) && ui.ctx().layer_id_at(point) == Some(ui.layer_id())
        };
        let dragged = ui.ctx().dragged_id();
        let taken =
            dragged.is_some_and(|dragged| dragged != response.id) || ui.ctx().any_popup_open();
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton {
                    pos,
                    button: button @ (PointerButton::Primary | PointerButton::Secondary),
                    pressed: true,
                    ..
                } if is_ours(pos) && !taken => {
                    let erases = button == PointerButton::Secondary;
                    let tool = if erases { Tool::Eraser } else { self.tool };
                    let mode = self.begin(layout, tool, grid.measure(pos))?;
                    self.drag = Some(Drag {
                        stroke: Stroke(ui.ctx().cumulative_pass_nr()),
                        mode,
                        at: grid.measure(pos),
                    });
                    self.cursor = None;
                }
                Event::PointerMoved(pos) => self
                    .drag
                    .iter_mut()
                    .for_each(|drag| drag.go_on(layout, grid.measure(pos))),
                Event::PointerButton { pressed: false, .. } => {
                    match self.drag.take().map(|drag| (drag.mode, drag.at)) {
                        Some((DragMode::Hold(_, square), _)) => {
                            brush::apply_tool(layout, Tool::Target, self.stamp.on(square))?
                        }
                        Some((DragMode::Undecided(tool), at)) => brush::sweep(layout, tool, at, at),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        self.drag = self
            .drag
            .filter(|_| ui.input(|input| input.pointer.any_down()));
        Ok(())
    }

    /// The piece that a press there would pick up. The wall tool leaves it be near the square's sides.
    fn piece_under(layout: &Layout, tool: Tool, point: Pos2) -> Option<Piece> {
        let near_side =
            brush::wall_near(layout, point).is_some_and(|(_, distance)| distance < 0.25);
        Piece::at(layout, brush::square_at(layout, point)?, tool).filter(|_| {
            !(matches!(tool, Tool::Eraser | Tool::Corner) || tool == Tool::Wall && near_side)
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

    fn follow_keys(&mut self, ui: &Ui, layout: &mut Layout) -> Result<(), LayoutError> {
        let is_dab = |key| matches!(key, Key::Space | Key::Enter);
        let is_erasure = |key| matches!(key, Key::Delete | Key::Backspace);
        let tool_of = |key| {
            Tool::VARIANTS
                .get(DIGITS.iter().position(|&digit| digit == key)?)
                .copied()
        };
        let is_ours =
            |key| is_dab(key) || is_erasure(key) || tool_of(key).is_some() || arrow(key).is_some();
        let mut done = Ok(());
        for (key, shift) in take_keys(ui, |key, shift| is_ours(key).then_some((key, shift))) {
            if let Some(tool) = tool_of(key) {
                self.tool = tool;
                continue;
            }
            // Until the cursor shows, an arrow or Delete only brings it up.
            let shown = self.cursor.filter(|&cursor| layout.contains(cursor));
            let mut cursor = shown.unwrap_or_default();
            match (arrow(key), shown) {
                (Some(direction), _) if shift => {
                    cursor = self.draw_towards(layout, cursor, direction)
                }
                (Some(direction), Some(_)) if layout.contains(cursor.step(direction)) => {
                    cursor = cursor.step(direction)
                }
                (None, Some(_)) if is_erasure(key) => layout.erase(cursor),
                _ if is_dab(key) => {
                    done = done.and(brush::apply_tool(layout, self.tool, self.stamp.on(cursor)))
                }
                _ => {}
            }
            self.cursor = Some(cursor);
        }
        done
    }

    /// What Shift and an arrow do. Gives the cursor's new square.
    fn draw_towards(&self, layout: &mut Layout, cursor: Square, direction: Direction) -> Square {
        let next = cursor.step(direction);
        let wall = Obstruction::wall(cursor, direction);
        let centre =
            |square: Square| Pos2::new(f32::from(square.x) + 0.5, f32::from(square.y) + 0.5);
        let moved = match (self.tool, Piece::at(layout, cursor, self.tool)) {
            _ if !layout.contains(next) => false,
            (Tool::Wall, _) => {
                layout.set(wall, !layout.has(wall));
                false
            }
            (Tool::Token | Tool::Target, Some(piece)) => piece.carry(layout, next),
            (tool, _) => {
                brush::sweep(layout, tool, centre(cursor), centre(next));
                true
            }
        };
        if moved { next } else { cursor }
    }

    fn preview(&self, ui: &Ui, response: &Response, grid: &Grid, layout: &Layout) {
        let colours = Colours::of(ui);
        let mut painter = ui.painter_at(response.rect);
        let mut marks = Vec::new();
        let outline = |square, colour| {
            Mark::outline(
                grid.rect(square).expand((4.0 - grid.cell).max(0.0)),
                3.0,
                Pen::new(2.5, colour),
            )
        };
        paint(
            &painter,
            self.cursor
                .filter(|&cursor| layout.contains(cursor))
                .map(|cursor| outline(cursor, colours.accent)),
        );
        let point = response
            .hover_pos()
            .filter(|_| self.drag.is_none())
            .map(|point| grid.measure(point));
        let Some((point, square)) =
            point.and_then(|point| Some((point, brush::square_at(layout, point)?)))
        else {
            return;
        };
        let solid =
            |obstruction| Mark::filled(grid.shape(obstruction), grid.cell * 0.1, colours.solid);
        match self.tool {
            _ if Self::piece_under(layout, self.tool, point).is_some() => {
                ui.ctx().set_cursor_icon(CursorIcon::Grab)
            }
            Tool::Obstacle => marks.push(solid(Obstruction::Obstacle(square))),
            Tool::Wall => {
                marks.extend(brush::wall_near(layout, point).map(|(wall, _)| solid(wall)))
            }
            Tool::Token if layout.tokens.len() < MAX_TOKENS => {
                board::token(layout.tokens.len(), grid.centre(square), grid, &mut marks)
            }
            Tool::Token => ui.ctx().set_cursor_icon(CursorIcon::NotAllowed),
            Tool::Target => board::target(self.stamp.on(square), grid, colours, &mut marks),
            Tool::Corner => {
                board::target(self.stamp.on(square), grid, colours, &mut marks);
                let sides = brush::corner_near(point)
                    .into_iter()
                    .filter(|&side| layout.contains(square.step(side)));
                marks.extend(sides.map(|side| solid(Obstruction::wall(square, side))));
            }
            Tool::Eraser => marks.push(outline(square, colours.bad)),
        }
        painter.set_opacity(0.5);
        paint(&painter, marks);
    }
}

impl Drag {
    fn go_on(&mut self, layout: &mut Layout, to: Pos2) {
        if let DragMode::Undecided(tool) = self.mode {
            if self.at.distance(to) < 0.2 {
                return;
            }
            self.mode = DragMode::Paint(tool);
        }
        let from = std::mem::replace(&mut self.at, to);
        match (self.mode, brush::square_at(layout, to)) {
            (DragMode::Paint(tool), _) if from != to => brush::sweep(layout, tool, from, to),
            (DragMode::Carry(piece), Some(square)) => drop(piece.carry(layout, square)),
            (DragMode::Hold(piece, _), Some(square)) if piece.carry(layout, square) => {
                self.mode = DragMode::Carry(piece)
            }
            _ => {}
        }
    }
}
