//! Whether each command of the menus can be used now, and what it does.

use eframe::egui::{self, ViewportCommand};

use super::App;
use super::frame::LIBRARY_POPUP;
use crate::app::dialogs::palette::Palette;
use crate::app::dialogs::{Dialog, exercise, generate};
use crate::app::model::document::DocumentEdit;
use crate::app::model::{
    Action, AnyDocument, Command, Document, NewLevels, PackAddition, PageId, Purpose, Save, Tab,
    TabAction,
};
use crate::explain::lesson::{Lesson, LessonScene, MAX_SCENES};
use crate::format::{Format, Writer};
use crate::print::handout::Handout;
use crate::puzzle::generate::{fresh_seed, game};
use crate::puzzle::{Draft, Move, Pack};
use crate::search::Limits;

const PRESENTING_ZOOM: f32 = 1.5;

impl App {
    pub(super) fn allows(&self, command: Command) -> bool {
        let (workspace, page) = (&self.workspace, self.views.page(self.page.id));
        if let Some(is_allowed) = page.allows(command, workspace) {
            return is_allowed;
        }
        let document = self.page_tab().map(|tab| &tab.document);
        match command {
            // What comes in next would make the undone part impossible to redo.
            Command::Undo | Command::Redo
                if document.is_some_and(|own| workspace.workers.is_adding_to(own.id())) =>
            {
                false
            }
            Command::Undo => document.is_some_and(|document| document.can_undo()),
            Command::Redo => document.is_some_and(|document| document.can_redo()),
            Command::Save
            | Command::SaveAs
            | Command::CloseTab
            | Command::DuplicateTab
            | Command::MoveTabLeft
            | Command::MoveTabRight => document.is_some(),
            Command::ReopenTab => workspace.tabs.can_reopen(),
            Command::AddScene => page.bookmark(workspace).is_some(),
            Command::ToggleWholeGlobe => self.views.canvas().view.camera().is_some(),
            Command::CopySolution => self.solution().is_some(),
            Command::Copy | Command::CopyPlain | Command::CopyDump => workspace.puzzle().is_ok(),
            Command::Stop => workspace.workers.activity().is_some(),
            // Only a page that has a selection can use these.
            Command::SelectAll | Command::Cut => false,
            _ => true,
        }
    }

    /// Whether a command that turns something on, or chooses it, is in force.
    pub(super) fn is_in_force(&self, command: Command) -> bool {
        let settings = &self.workspace.settings;
        match command {
            Command::SetTheme(theme) => settings.theme == theme,
            Command::ToggleLessMotion => settings.less_motion,
            Command::ToggleWholeGlobe => settings.whole_globe,
            _ => false,
        }
    }

    pub(super) fn run_command(&mut self, command: Command) {
        let kind = self.workspace.kind();
        match command {
            Command::New(kind) => self.open_fresh(Draft::blank(kind), PageId::DRAW),
            Command::NewPack => self.open_fresh(Pack::default(), PageId::PACK),
            Command::NewGame => self.open_fresh(game(kind, fresh_seed()), PageId::PLAY),
            Command::Exercise => {
                let form = exercise::Form::new(self.workspace.draft());
                self.dialogs.push(Dialog::Exercise(Box::new(form)));
            }
            Command::Generate => {
                let form = generate::Form::new(kind);
                self.dialogs.push(Dialog::Generate(Box::new(form)));
            }
            Command::Open => self.ask_for_path(Purpose::Open),
            Command::OpenPath => self.ask_to_type_path(Purpose::Open),
            Command::AddFolder => self.ask_for_path(Purpose::LibraryFolder),
            Command::Save
            | Command::SaveAs
            | Command::Undo
            | Command::Redo
            | Command::CloseTab
            | Command::DuplicateTab
            | Command::MoveTabLeft
            | Command::MoveTabRight => self.run_on_page_tab(command),
            Command::ReopenTab => {
                if let Some(id) = self.workspace.tabs.reopen() {
                    self.show_tab(id);
                }
            }
            Command::NextTab => self.show_neighbour_tab(1),
            Command::PreviousTab => self.show_neighbour_tab(-1),
            Command::AddToPack => self.add_to_pack(PackAddition {
                pack: self.workspace.tabs.current::<Pack>().map(AnyDocument::id),
                at: None,
                levels: NewLevels::Drafts(vec![self.workspace.draft().clone()]),
            }),
            Command::Export => self.export_picture(),
            Command::Quit => self.quit(),
            Command::SelectAll | Command::Cut => {}
            Command::Copy => self.copy_puzzle(Format::Ron),
            Command::CopyDump => self.copy_puzzle(Format::Droids),
            Command::CopyPlain => {
                let plain = Writer::all()
                    .filter(|writer| writer.only == Some(kind))
                    .last();
                self.copy_puzzle(plain.map_or(Format::Ron, |writer| writer.format));
            }
            Command::CopySolution => {
                self.context
                    .copy_text(Move::list(self.solution().unwrap_or_default()));
                self.workspace.say("Copied the solution.");
            }
            Command::Paste => self
                .context
                .send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Run => {
                self.workspace.status.clear();
                self.call(self.page.id, |page, cx| page.run(cx));
            }
            Command::Stop => self.workspace.workers.stop(|_| true),
            Command::Present => self.present(!self.workspace.presenting),
            Command::ToggleLibrary if !self.has_room_for_library() => {
                egui::Popup::toggle_id(&self.context, egui::Id::unique(LIBRARY_POPUP))
            }
            Command::ToggleLibrary => self.workspace.settings.show_library ^= true,
            Command::FindPuzzle => {
                self.library.filter_wants_focus = true;
                self.bring_up_library();
            }
            Command::ToggleWholeGlobe => self.workspace.settings.whole_globe ^= true,
            Command::Booklet => {
                // The Pack page intercepts this command once that page is on show.
                self.turn_to(PageId::PACK);
                self.command(command);
            }
            Command::AddScene => self.add_scene(),
            Command::ResetView => self.views.canvas_mut().reset_view(kind),
            Command::Palette => {
                let palette = Palette::new(self.palette_entries());
                self.dialogs.push(Dialog::Palette(palette));
            }
            Command::SetTheme(theme) => self.workspace.settings.theme = theme,
            Command::ToggleLessMotion => self.workspace.settings.less_motion ^= true,
            Command::LargerText => egui::gui_zoom::zoom_in(&self.context),
            Command::SmallerText => egui::gui_zoom::zoom_out(&self.context),
            Command::UsualText => self.context.set_zoom_factor(1.0),
            Command::Help(topic) => self.dialogs.push(Dialog::Help(topic)),
        }
    }

    /// Runs one of the commands that are about the document of the page on show.
    fn run_on_page_tab(&mut self, command: Command) {
        let Some(id) = self.page_tab().map(Tab::id) else {
            return;
        };
        let save = Save {
            document: id,
            path: None,
            then_close: false,
        };
        let index = self.workspace.tabs.position(id).unwrap_or(0);
        match command {
            Command::Save => self.save(save),
            Command::SaveAs => self.save_as(save),
            Command::Undo => self.step_history(id, |document| document.undo()),
            Command::Redo => self.step_history(id, |document| document.redo()),
            Command::CloseTab => self.apply_to_tab(id, TabAction::Close),
            Command::DuplicateTab => self.apply_to_tab(id, TabAction::Duplicate),
            Command::MoveTabLeft => {
                self.apply_to_tab(id, TabAction::MoveTo(index.saturating_sub(1)))
            }
            Command::MoveTabRight => self.apply_to_tab(id, TabAction::MoveTo(index + 1)),
            _ => {}
        }
    }

    fn export_picture(&mut self) {
        let page = self.views.page(self.page.id);
        let solution = page
            .solution(&self.workspace)
            .filter(|_| page.exports_solution());
        let handout = Handout {
            draft: self.workspace.draft().clone(),
            solution: solution.map(<[_]>::to_vec),
            camera: self.views.canvas().view.camera(),
        };
        let mut stem = self.workspace.puzzle_document().file_stem();
        if let Some(level) = self.workspace.current.level {
            stem += &format!("-{}", level + 1);
        }
        self.ask_for_path(Purpose::picture(&stem, move || handout.page()));
    }

    /// Adds what the page shows to the current lesson, or to a new one.
    fn add_scene(&mut self) {
        let workspace = &self.workspace;
        let bookmark = self.views.page(self.page.id).bookmark(workspace);
        let Some((bookmark, puzzle)) = bookmark.zip(workspace.puzzle().ok()) else {
            return;
        };
        let request = |method| workspace.request(method, Limits::default());
        let scene = LessonScene {
            puzzle: Some(puzzle.clone()),
            view: bookmark.view,
            searches: bookmark.methods.iter().flat_map(request).collect(),
            step: bookmark.step,
            steps: 0,
            caption: String::new(),
            question: None,
        };
        let blank = Document::fresh(Lesson::default());
        let lesson = workspace.tabs.current().unwrap_or(&blank);
        let (id, count) = (lesson.id(), lesson.content().scenes.len());
        if count == MAX_SCENES {
            return self
                .workspace
                .say(format!("A lesson has at most {MAX_SCENES} scenes."));
        }
        if id == blank.id() {
            self.open_tab(Tab::new(blank), Some(self.page.id));
        }
        let edit = DocumentEdit::new(id, None, |lesson: &mut Lesson| lesson.scenes.push(scene));
        let number = count + 1;
        let news = format!("That is now scene {number} of your lesson, under Learn > Lessons.");
        self.actions.extend([Action::Edit(edit), Action::Say(news)]);
    }

    /// Enters or leaves presentation mode. Its zoom is not kept in the settings.
    fn present(&mut self, presenting: bool) {
        self.workspace.presenting = presenting;
        let least = if presenting { PRESENTING_ZOOM } else { 0.0 };
        self.context
            .set_zoom_factor(self.workspace.settings.zoom.max(least));
        self.context
            .send_viewport_cmd(ViewportCommand::Fullscreen(presenting));
        self.context.memory_mut(|memory| memory.stop_text_input());
        self.workspace.status.clear();
        self.settling = 2;
    }

    /// The solution on this page, or else the one on Solve.
    fn solution(&self) -> Option<&[Move]> {
        let solution_on = |id| self.views.page(id).solution(&self.workspace);
        solution_on(self.page.id).or_else(|| solution_on(PageId::SOLVE))
    }

    fn copy_puzzle(&mut self, format: Format) {
        match format.write(self.workspace.draft()) {
            Ok(text) => {
                self.context.copy_text(text);
                self.workspace.say("Copied the puzzle.");
            }
            Err(error) => self.show_error("It cannot be copied that way", error),
        }
    }
}
