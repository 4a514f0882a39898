//! Draw: edit a board or a map, or scramble a globe. An analysis follows each edit.

mod advice;
mod board;
mod brush;
mod editor;
mod findings;
mod globe;
mod map;
mod selection;
mod shape;
mod tools;

use std::collections::HashMap;

use eframe::egui::{TextEdit, Ui};

use self::board::BoardEditor;
use self::editor::Editor;
use self::findings::Findings;
use self::globe::GlobeEditor;
use super::Page;
use crate::app::model::{Action, Command, PageId, Workspace};
use crate::app::widgets;
use crate::app::widgets::PageContext;
use crate::puzzle::{Kind, Move};

pub(crate) struct Edit {
    /// The editor of each kind of puzzle that has one. For any other kind, only the name and the
    /// notes can be changed.
    editors: HashMap<Kind, Box<dyn Editor>>,
    findings: Findings,
}

impl Default for Edit {
    fn default() -> Self {
        let editors: [(Kind, Box<dyn Editor>); _] = [
            (Kind::Slide, Box::new(BoardEditor::default())),
            (Kind::Globe, Box::new(GlobeEditor::default())),
            (Kind::Map, Box::new(map::MapEditor::default())),
        ];
        Self {
            editors: editors.into(),
            findings: Findings::default(),
        }
    }
}

impl Edit {
    fn words(ui: &mut Ui, cx: &mut PageContext) {
        let mut draft = cx.draft().clone();
        let name = ui
            .add(
                TextEdit::singleline(&mut draft.name)
                    .hint_text("Name")
                    .desired_width(f32::INFINITY),
            )
            .accessible_name("Name");
        let notes = TextEdit::multiline(&mut draft.notes)
            .hint_text("Notes")
            .desired_rows(2)
            .desired_width(f32::INFINITY);
        let notes = ui.add(notes).accessible_name("Notes");
        for field in [name, notes] {
            widgets::keep_in_view(&field);
            if field.changed() {
                cx.send(cx.puzzle_edit(draft.clone(), widgets::field_stroke(ui.ctx())));
            }
        }
    }
}

impl Page for Edit {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        self.findings.refresh(cx);
        self.findings.summary(ui, cx);
        if let Some(editor) = self.editors.get_mut(&cx.kind()) {
            editor.side(ui, &mut self.findings, cx);
        }
        widgets::fold(ui, "Name and notes", false, |ui| Self::words(ui, cx));
        self.findings.solutions(ui, cx);
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        self.findings.refresh(cx);
        match self.editors.get_mut(&cx.kind()) {
            Some(editor) => editor.centre(ui, &mut self.findings, cx),
            None => {
                self.findings.show_canvas(ui, None, cx);
            }
        }
    }

    fn hint(&self, cx: &PageContext) -> &'static str {
        self.editors
            .get(&cx.kind())
            .map_or("", |editor| editor.hint())
    }

    fn puzzle_changed(&mut self, workspace: &Workspace) {
        self.findings.puzzle_changed();
        for editor in self.editors.values_mut() {
            editor.puzzle_changed(workspace.draft());
        }
    }

    fn puzzle_replaced(&mut self) {
        for editor in self.editors.values_mut() {
            editor.puzzle_replaced();
        }
    }

    fn allows(&self, command: Command, workspace: &Workspace) -> Option<bool> {
        self.editors.get(&workspace.kind())?.allows(command)
    }

    fn intercept(&mut self, action: Action, cx: &mut PageContext) -> Option<Action> {
        match self.editors.get_mut(&cx.kind()) {
            Some(editor) => editor.intercept(action, cx),
            None => Some(action),
        }
    }

    /// Draw has no search of its own, so running it hands the puzzle to the Solve page.
    fn run(&mut self, cx: &mut PageContext) {
        cx.send(Action::Show(PageId::SOLVE));
        cx.command(Command::Run);
    }

    fn exports_solution(&self) -> bool {
        false
    }

    fn solution(&self, _: &Workspace) -> Option<&[Move]> {
        Some(self.findings.playback.as_ref()?.route.moves())
    }
}
