//! Edit: draw a board or scramble a globe, with an analysis that keeps up.

mod board;
mod brush;
mod findings;
mod globe;
mod tools;

use eframe::egui::{TextEdit, Ui};

use self::board::BoardEditor;
use self::findings::Findings;
use self::globe::GlobeEditor;
use super::Page;
use crate::app::action::Action;
use crate::app::desk::Desk;
use crate::app::document::Stroke;
use crate::app::widgets;
use crate::puzzle::{Draft, Kind, Move, Sketch};

#[derive(Default)]
pub(in crate::app) struct Edit {
    board: BoardEditor,
    globe: GlobeEditor,
    findings: Findings,
}

/// Orders a change of the sketch.
fn redraw(sketch: Sketch, stroke: Option<Stroke>, desk: &mut Desk) {
    desk.actions.push(Action::Edit(Draft { sketch, ..desk.document.draft().clone() }, stroke));
}

impl Edit {
    fn words(ui: &mut Ui, desk: &mut Desk) {
        let mut draft = desk.document.draft().clone();
        widgets::section(ui, "About it");
        let name = ui
            .add(TextEdit::singleline(&mut draft.name).hint_text("Name").desired_width(f32::INFINITY))
            .accessible_name("Name");
        let notes = TextEdit::multiline(&mut draft.notes)
            .hint_text("Notes")
            .desired_rows(2)
            .desired_width(f32::INFINITY);
        let notes = ui.add(notes).accessible_name("Notes");
        for field in [name, notes] {
            widgets::keep_in_view(&field);
            if field.changed() {
                desk.actions.push(Action::Edit(draft.clone(), Some(Stroke(field.id.value()))));
            }
        }
    }
}

impl Page for Edit {
    fn side(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.findings.summary(ui, desk);
        match desk.document.draft().sketch.clone() {
            Sketch::Slide(layout) => {
                tools::shape(ui, &layout, desk);
                widgets::section(ui, "Show");
                self.findings.overlays(ui, &layout);
            }
            Sketch::Globe(globe) => self.globe.side(ui, &globe, desk),
        }
        Self::words(ui, desk);
        self.findings.solutions(ui, desk);
    }

    fn centre(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.findings.tend(ui, desk);
        desk.canvas.follows = false;
        match desk.document.draft().sketch.clone() {
            Sketch::Slide(layout) => self.board.show(ui, &layout, &mut self.findings, desk),
            Sketch::Globe(globe) => self.globe.centre(ui, &globe, &mut self.findings, desk),
        }
    }

    fn hint(&self, desk: &Desk) -> &'static str {
        match desk.kind() {
            Kind::Slide => self.board.hint(),
            Kind::Globe => {
                "Drag a tile along its ring to turn it. Click two tiles to swap them. Drag elsewhere to look around."
            }
        }
    }

    fn receive(&mut self, _: &mut Desk) {
        self.findings.receive();
    }

    fn puzzle_changed(&mut self, desk: &Desk) {
        self.findings.forget();
        self.globe.puzzle_changed(desk);
    }

    fn solution(&self) -> Option<&[Move]> {
        self.findings.playback.as_ref().map(|playback| playback.route.moves())
    }
}
