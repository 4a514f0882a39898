//! Pack: put puzzles in order, see the curve of their optima, play them through, and print them.

mod curve;
mod editing;
mod facts;
mod generating;
mod grid;
mod printing;

use std::path::PathBuf;

use eframe::egui::{self, Panel, TextEdit, Ui};

use self::editing::{LevelAction, OpenPack};
use self::facts::{Level, PackFacts};
use self::generating::Generating;
use self::printing::Printing;
use super::Page;
use crate::app::model::{
    Action, AnyDocument, Command, Document, LoadMode, NewLevels, PackAddition, PageId, PathField,
    Purpose, Question,
};
use crate::app::widgets::icons::Icon;
use crate::app::widgets::scale;
use crate::app::widgets::{self, PageContext};
use crate::format::{Source, bundled};
use crate::puzzle::generate::PuzzleSpec;
use crate::puzzle::{Draft, Kind, Pack};

#[derive(Default)]
pub(crate) struct PackPage {
    facts: PackFacts,
    generating: Generating,
    printing: Printing,
    /// Whether the middle shows the booklet's pages in place of the levels.
    shows_booklet: bool,
}

/// The action that adds puzzles at the end of the pack on show.
fn add(levels: NewLevels, cx: &PageContext) -> Action {
    Action::AddToPack(PackAddition {
        pack: cx.document::<Pack>().map(AnyDocument::id),
        at: None,
        levels,
    })
}

/// The action that turns to Set homework, or else names a level that has no solution.
fn set_as_homework(pack: OpenPack, levels: &[Level]) -> Action {
    let Some(index) = levels.iter().position(Level::is_unsolvable) else {
        return Action::SetAsHomework(pack.document.id());
    };
    let text = format!(
        "Level {} has no solution. Change it, or remove it.",
        index + 1
    );
    Action::Ask(Question::message("It cannot be set yet", text))
}

impl PackPage {
    /// The pack that was selected last, or else `blank`, whose first edit gives it a tab. The facts
    /// are updated to match it.
    fn open_pack<'a>(&mut self, blank: &'a Document<Pack>, cx: &PageContext<'a>) -> OpenPack<'a> {
        let document = cx.document().unwrap_or(blank);
        self.facts.refresh(&document.content().levels, cx);
        OpenPack {
            document,
            selected: cx.tabs.get(document.id()).map_or(0, |tab| tab.level),
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, pack: OpenPack, cx: &mut PageContext) {
        let views = [(false, "Levels"), (true, "Booklet")];
        widgets::segmented(ui, &mut self.shows_booklet, views);
        widgets::divider(ui);
        if widgets::button(ui, "New board", "Add an empty board, and draw on it") {
            pack.add_and_draw(Draft::blank(Kind::ALL[0]), cx);
        }
        ui.menu_button("Add", |ui| add_menu(ui, pack, cx));
        let levels = self.facts.levels();
        let can_sort = levels.len() > 1 && !levels.iter().any(Level::is_pending);
        if widgets::button_if(ui, can_sort, "Sort by difficulty", "The fewest moves first") {
            pack.sort(&levels, cx);
        }
    }

    fn level_buttons(&mut self, ui: &mut Ui, pack: OpenPack, cx: &mut PageContext) {
        let (index, levels) = (pack.selected, self.facts.levels());
        let Some(level) = levels.get(index) else {
            return;
        };
        widgets::section(ui, &format!("Level {}", index + 1));
        let mut name = level.draft.name.clone();
        let field = TextEdit::singleline(&mut name).hint_text("Its name");
        let field = ui.add(field.desired_width(f32::INFINITY));
        if field.accessible_name("Name of the level").changed() {
            let mut renamed = pack.document.content().clone();
            renamed.levels[index].name = name;
            cx.edit(pack.document, renamed, widgets::field_stroke(ui.ctx()));
        }
        let later = Some(index + 1).filter(|&next| next < levels.len());
        let spec = level
            .puzzle
            .zip(level.facts.and_then(|facts| facts.moves()));
        let spec = spec.and_then(|(puzzle, moves)| PuzzleSpec::like(puzzle, moves));
        ui.horizontal_wrapped(|ui| {
            for (label, tooltip, action) in [
                (
                    "Edit",
                    "Change this level in Draw (Enter)",
                    Some(LevelAction::Show(PageId::DRAW)),
                ),
                (
                    "Earlier",
                    "Move it one place earlier (Shift+Left)",
                    index.checked_sub(1).map(LevelAction::MoveTo),
                ),
                (
                    "Later",
                    "Move it one place later (Shift+Right)",
                    later.map(LevelAction::MoveTo),
                ),
                (
                    "Duplicate",
                    "Add a copy of it",
                    Some(LevelAction::Duplicate),
                ),
                (
                    "Remove",
                    "Take it out of the pack (Delete)",
                    Some(LevelAction::Remove),
                ),
            ] {
                if let (true, Some(action)) = (
                    widgets::button_if(ui, action.is_some(), label, tooltip),
                    action,
                ) {
                    pack.apply(index, action, cx);
                }
            }
            let tooltip = "Generate another of its size and optimum in its place";
            if let (true, Some(spec)) = (
                widgets::button_if(ui, spec.is_some(), "Replace", tooltip),
                spec,
            ) {
                self.generating.replace(pack.document, index, spec, cx);
            }
        });
    }
}

fn add_menu(ui: &mut Ui, pack: OpenPack, cx: &mut PageContext) {
    // The first kind, a board, has a button of its own.
    for &kind in &Kind::ALL[1..] {
        if ui.button(format!("A new {}", kind.info().noun)).clicked() {
            pack.add_and_draw(Draft::blank(kind), cx);
        }
    }
    for (label, field) in [
        ("A file…", PathField::File("Add a puzzle or a pack")),
        (
            "A folder…",
            PathField::Folder("Add the puzzles of a folder"),
        ),
    ] {
        if ui.button(label).clicked() {
            cx.send(Action::AskForPath(Purpose::Field(field)));
        }
    }
    let tabs = cx
        .workspace
        .tabs
        .all()
        .iter()
        .filter(|tab| tab.pack().is_none());
    for (tab, draft) in tabs.filter_map(|tab| Some((tab, tab.draft()?))) {
        if ui
            .button(format!("The open “{}”", tab.document.title()))
            .clicked()
        {
            cx.send(add(NewLevels::Drafts(vec![draft.clone()]), cx));
        }
    }
}

fn title_and_notes(ui: &mut Ui, document: &Document<Pack>, cx: &mut PageContext) {
    let Pack { title, notes, .. } = document.content();
    let (mut title, mut notes) = (title.clone(), notes.clone());
    let fields = [
        (TextEdit::singleline(&mut title), "Title"),
        (TextEdit::multiline(&mut notes).desired_rows(2), "Notes"),
    ];
    let responses = fields.map(|(field, name)| {
        ui.add(field.hint_text(name).desired_width(f32::INFINITY))
            .accessible_name(name)
    });
    if responses.iter().any(egui::Response::changed) {
        let levels = document.content().levels.clone();
        cx.edit(
            document,
            Pack {
                title,
                notes,
                levels,
            },
            widgets::field_stroke(ui.ctx()),
        );
    }
}

/// What an empty pack says, and the example that it offers. Puzzles can be dropped on it.
fn empty_state(ui: &mut Ui, pack: OpenPack, cx: &mut PageContext) {
    if ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
        grid::take_drop(ui, Some(pack), 0, cx);
    }
    let title = "A pack is a set of puzzles in order";
    let advice = "Press New board, or drag puzzles here from the library or from their tabs. \
                  Others can play a pack level by level, and it prints as a booklet.";
    if widgets::empty_state(ui, Icon::Layers, title, advice, "Open an example")
        && let Some((name, _)) = bundled::PACKS.first()
    {
        cx.send(Action::load(Source::Bundled(name.clone()), LoadMode::Keep));
    }
}

impl Page for PackPage {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let blank = Document::fresh(Pack::default());
        let pack = self.open_pack(&blank, cx);
        let is_empty = pack.document.content().levels.is_empty();
        title_and_notes(ui, pack.document, cx);
        ui.horizontal(|ui| {
            widgets::run_button(
                ui,
                "Play it",
                is_empty.then(|| "Add a puzzle first.".to_owned()),
                cx,
            );
            let has_tab = cx.document::<Pack>().is_some();
            if widgets::button_if(ui, has_tab, "Save", &widgets::tooltip(ui, Command::Save)) {
                cx.command(Command::Save);
            }
        });
        self.level_buttons(ui, pack, cx);
        widgets::section(ui, "Print it as a booklet");
        self.printing.options(ui);
        ui.horizontal_wrapped(|ui| {
            if widgets::button_if(
                ui,
                !is_empty,
                "Save as PDF…",
                "The puzzles on pages, each with its par",
            ) {
                self.printing.save(pack.document, &self.facts.levels(), cx);
            }
            let tooltip = "Make a set of these puzzles, with a sheet and a key, to mark later";
            if widgets::button_if(ui, !is_empty, "Set as homework…", tooltip) {
                cx.send(set_as_homework(pack, &self.facts.levels()));
            }
        });
        widgets::fold(ui, "Generate levels", false, |ui| {
            self.generating.show(ui, pack.document, cx)
        });
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let blank = Document::fresh(Pack::default());
        let pack = self.open_pack(&blank, cx);
        widgets::toolbar(ui, "pack", |ui| self.toolbar(ui, pack, cx));
        let levels = self.facts.levels();
        if levels.is_empty() {
            return empty_state(ui, pack, cx);
        } else if self.shows_booklet {
            return self.printing.preview(ui, pack.document, &levels, cx);
        }
        let panel = Panel::bottom("curve")
            .frame(egui::Frame::new())
            .resizable(false);
        panel.show_separator_line(false).show(ui, |ui| {
            ui.add_space(scale::NEAR);
            if let Some(index) = curve::show(ui, &levels, pack.selected) {
                pack.apply(index, LevelAction::Select, cx);
            }
        });
        grid::show(ui, pack, &levels, cx);
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "Drag a puzzle from the library to add it. Drag a level to move it, and \
         double-click to edit it."
    }

    /// A puzzle that is dropped from outside joins the pack.
    fn intercept(&mut self, action: Action, cx: &mut PageContext) -> Option<Action> {
        let sources: Vec<_> = match &action {
            Action::Drop(paths) => paths.iter().map(|path| Source::of(path)).collect(),
            Action::Command(Command::Booklet) => {
                self.shows_booklet = true;
                return None;
            }
            _ => return Some(action),
        };
        if sources.iter().any(Source::is_pack) {
            return Some(action);
        }
        Some(add(NewLevels::Sources(sources), cx))
    }

    /// Plays the pack from its first level that has not been won.
    fn run(&mut self, cx: &mut PageContext) {
        let blank = Document::fresh(Pack::default());
        let pack = self.open_pack(&blank, cx);
        if !pack.document.content().levels.is_empty() {
            let first = cx.settings.first_level_to_win(pack.document.content());
            pack.apply(first, LevelAction::Show(PageId::PLAY), cx);
        }
    }

    fn path_chosen(&mut self, _: PathField, path: PathBuf, cx: &mut PageContext) {
        cx.send(add(NewLevels::Sources(vec![Source::of(&path)]), cx));
    }
}
