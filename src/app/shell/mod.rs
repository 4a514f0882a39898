//! The top of the window. It owns all the state, shows the frame around the pages, and applies
//! their actions.

mod apply;
mod commands;
mod frame;
mod heading;
mod input;
mod loading;
mod menu;
mod menu_table;
mod packs;
mod paths;
mod quitting;
mod resuming;
mod saving;
mod tab_bar;
mod tabs;
mod views;

use std::any::Any;
use std::collections::HashMap;
use std::collections::VecDeque;
use std::path::PathBuf;

use eframe::egui::{self, ViewportCommand};

use self::views::Views;
use super::dialogs::Dialog;
use super::model::document::{Home, SaveError, Saved};
use super::model::files::autosave::Autosave;
use super::model::files::settings::SettingsFile;
use super::model::{Action, Command, Document, PageId, Purpose, Save, Task, Workers, Workspace};
use super::pages::library::Library;
use super::pages::{Page, PageRow};
use super::widgets::{PageContext, theme};
use crate::app::widgets::follow_focus;
use crate::format::Source;

/// The bundled puzzle that the window opens on.
const FIRST_PUZZLE: &str = "board-02-six-moves";

/// What is left to do on the interface's thread once something has been read.
type Completion = Box<dyn FnOnce(&mut App) + Send>;

/// The file reads that are under way. They complete in the order in which they were requested.
type Loads = VecDeque<Task<(), Completion>>;

#[derive(Default)]
struct Saves {
    /// The save that is being written, and its path.
    writing: Task<(Save, PathBuf), Result<Saved, SaveError>>,
    waiting: VecDeque<Save>,
}

pub(super) struct App {
    context: egui::Context,
    pub(super) workspace: Workspace,
    pub(super) views: Views,
    /// The page on show.
    pub(super) page: &'static PageRow,
    /// The page that last showed a puzzle, to which a click on a puzzle's tab goes back.
    puzzle_page: PageId,
    /// For each group of pages, by its title, the one that was last on show.
    last_of_group: HashMap<&'static str, PageId>,
    library: Library,
    /// The open dialogs, as a stack. Only the last is shown.
    dialogs: Vec<Dialog>,
    /// The actions that have been returned and not yet applied.
    actions: Vec<Action>,
    /// Whether to try the system's file dialogs before asking for a typed path.
    pub(super) system_dialogs: bool,
    /// Makes a file dialog that belongs to this window, and so stays in front of it.
    pub(super) file_dialog: Box<dyn Fn() -> rfd::AsyncFileDialog>,
    /// What the last file dialog was for, if it gave no path. The status bar offers to type one.
    unanswered: Option<Purpose>,
    loads: Loads,
    saves: Saves,
    pub(super) autosave: Autosave,
    pub(super) title: String,
    /// Set once the window may close.
    pub(super) closing: bool,
    /// The frames until a change of zoom has taken effect.
    settling: u8,
}

impl App {
    /// `home` is the folder for settings and recovery files.
    pub(super) fn new(context: &egui::Context, home: Option<PathBuf>, files: Vec<PathBuf>) -> Self {
        let mut settings = SettingsFile::open(home.as_deref());
        theme::install(context);
        context.set_zoom_factor(settings.known.zoom);
        let source = Source::Bundled(FIRST_PUZZLE.to_owned());
        let first = Document::fresh(source.load().expect("it is built in").draft()).at_home(Home {
            source: Some(source),
            ..Home::default()
        });
        let woken = context.clone();
        let wake = move || woken.request_repaint();
        let workspace = Workspace::new(first, settings.known.clone(), Workers::new(wake.clone()));
        let warning = settings.warning.take();
        let mut app = Self {
            context: context.clone(),
            views: Views::new(&workspace),
            workspace,
            page: PageRow::of(PageId::PLAY),
            puzzle_page: PageId::PLAY,
            last_of_group: HashMap::new(),
            library: Library::default(),
            dialogs: Vec::new(),
            actions: Vec::new(),
            system_dialogs: true,
            file_dialog: Box::new(rfd::AsyncFileDialog::new),
            unanswered: None,
            loads: Loads::default(),
            saves: Saves::default(),
            autosave: Autosave::new(home, settings, wake),
            title: String::new(),
            closing: false,
            settling: 0,
        };
        app.resume_session();
        if !files.is_empty() {
            app.turn_to(PageId::SOLVE);
            app.open_paths(files);
        }
        app.actions.extend(warning.map(Action::Say));
        app
    }

    /// Calls a page, which may read the workspace and return actions.
    fn call<R>(
        &mut self,
        id: PageId,
        call: impl FnOnce(&mut dyn Page, &mut PageContext) -> R,
    ) -> R {
        let (page, canvas) = self.views.page_and_canvas(id);
        call(
            page,
            &mut PageContext::new(&self.workspace, canvas, id, &mut self.actions),
        )
    }

    /// Turns to a page, and calls it as its own type.
    fn turn_to_and<P: Page>(&mut self, id: PageId, call: impl FnOnce(&mut P, &mut PageContext)) {
        self.turn_to(id);
        self.call(id, |page, cx| {
            call(
                <dyn Any>::downcast_mut(page).expect("the id is that page's"),
                cx,
            );
        });
    }

    pub(super) fn command(&mut self, command: Command) {
        self.actions.push(Action::Command(command));
    }

    /// Whether any file is being read or written for the user.
    #[cfg(test)]
    pub(super) fn is_busy_with_files(&self) -> bool {
        !self.loads.is_empty() || self.is_writing()
    }

    /// Brings the current puzzle and its views in line with the tabs.
    fn refresh(&mut self) {
        self.workspace.refresh();
        if self.views.follow(&self.workspace) {
            self.workspace.has_first_puzzle = false;
            self.workspace.status.clear();
        }
    }

    fn apply_actions(&mut self) {
        if self.actions.is_empty() {
            return;
        }
        while !self.actions.is_empty() {
            for action in std::mem::take(&mut self.actions) {
                self.apply(action);
            }
        }
        self.schedule_autosave();
        self.context.request_repaint();
    }

    /// Keeps the title, the theme and the remembered size in step with the window.
    fn sync_window(&mut self) {
        let document = self.page_tab().map(|tab| &*tab.document);
        let document = document.unwrap_or(self.workspace.puzzle_document());
        let mark = if document.is_unsaved() { "* " } else { "" };
        let title = format!("{mark}{} – Puzzlescope", document.title());
        if title != self.title {
            self.context
                .send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        let settings = &mut self.workspace.settings;
        theme::choose(&self.context, settings.theme);
        theme::set_less_motion(&self.context, settings.less_motion);
        self.settling = self.settling.saturating_sub(1);
        if self.workspace.presenting || self.settling > 0 {
            return;
        }
        settings.zoom = self.context.zoom_factor();
        let stretched = self.context.input(|input| {
            input.viewport().maximized == Some(true) || input.viewport().fullscreen == Some(true)
        });
        if !stretched {
            settings.window = (self.context.viewport_rect().size() * settings.zoom)
                .round()
                .into();
        }
    }
}

impl eframe::App for App {
    /// This also runs while the window is hidden, so that results are taken in and kept on disk.
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        // A thread sends its action before it stops counting as writing. Checking for writes before
        // taking the actions therefore misses no error.
        let was_writing = self.is_writing();
        self.actions.extend(self.workspace.workers.take_actions());
        self.finish_saves();
        self.finish_loads();
        self.library.work_ahead(&self.workspace);
        self.read_close_request();
        self.apply_actions();
        if !was_writing {
            self.stop_waiting_to_quit();
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.read_input();
        self.apply_actions();
        self.show(ui);
        self.apply_actions();
        let shown = self.page_tab().map(|tab| (tab.id(), tab.level));
        follow_focus(ui.ctx(), shown);
        self.sync_window();
        self.autosave.note(&self.workspace);
    }
}

/// eframe drops the window when the program ends, also when the system ends it without asking.
/// `eframe::App::on_exit` is not used, because its parameters depend on eframe's features.
impl Drop for App {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.finish_writing();
        }
    }
}
