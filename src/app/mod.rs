//! The window. `docs/architecture.md` tells how its parts fit together.

mod action;
mod canvas;
mod command;
mod desk;
mod dialogs;
mod document;
mod files;
mod job;
mod launch;
mod library;
mod menu;
mod method;
mod pages;
mod picture;
mod playback;
mod search;
mod shell;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

use std::path::PathBuf;

use eframe::egui::{self, ViewportCommand};

use self::desk::Desk;
use self::dialogs::Dialog;
use self::document::Document;
use self::files::keeper::Keeper;
use self::files::opening::Destination;
use self::files::settings::SettingsFile;
use self::job::{Job, Workers};
pub use self::launch::main;
use self::library::Library;
use self::pages::{PageId, Pages};
use crate::format::{self, Source};

/// The bundled puzzle that the window opens on.
const FIRST_PUZZLE: &str = "board-02-six-moves";

struct App {
    context: egui::Context,
    desk: Desk,
    pages: Pages,
    page: PageId,
    library: Library,
    /// Only the last is shown.
    dialogs: Vec<Dialog>,
    /// Whether to try the system's file dialogs before asking for a typed path.
    system_dialogs: bool,
    loading: Job<Result<Destination, format::Error>>,
    loading_script: Job<Result<Destination, format::Error>>,
    exports: Vec<Job<Result<PathBuf, format::Error>>>,
    keeper: Keeper,
    title: String,
    /// Set once all unsaved work has been dealt with.
    closing: bool,
}

impl App {
    /// `home` is the folder for settings and recovery files.
    fn new(context: &egui::Context, home: Option<PathBuf>, files: Vec<PathBuf>) -> Self {
        let mut settings = SettingsFile::open(home.as_deref());
        theme::install(context);
        context.set_zoom_factor(settings.known.zoom);
        let first = Document::open(Source::Bundled(FIRST_PUZZLE.to_owned())).expect("it is built in");
        let mut desk = Desk::new(first, settings.known.clone(), Workers::new(context));
        desk.status = settings.complaint.take().unwrap_or_default();
        let mut app = Self {
            context: context.clone(),
            desk,
            pages: Pages::default(),
            page: PageId::Solve,
            library: Library::default(),
            dialogs: Vec::new(),
            system_dialogs: true,
            loading: Job::default(),
            loading_script: Job::default(),
            exports: Vec::new(),
            keeper: Keeper::new(home, settings),
            title: String::new(),
            closing: false,
        };
        app.offer_orphans();
        app.open_paths(files);
        app
    }

    /// Takes in what the workers have sent.
    fn receive(&mut self) {
        self.receive_loaded();
        self.receive_exported();
        PageId::ALL.into_iter().for_each(|page| self.pages.get(page).receive(&mut self.desk));
        self.desk.activity = self.pages.activity();
        if let Some(why) = self.desk.workers.breakdown() {
            let text = format!(
                "A background task broke down: {why}.\n\nThis is a fault in Puzzlescope. Your work is safe."
            );
            self.complain("Something went wrong", text);
        }
    }

    fn apply_actions(&mut self) {
        while !self.desk.actions.is_empty() {
            std::mem::take(&mut self.desk.actions).into_iter().for_each(|action| self.apply(action));
            self.context.request_repaint();
        }
    }

    /// Keeps the title, the theme and the remembered size in step with the window.
    fn reflect(&mut self) {
        let mark = if self.desk.document.is_unsaved() || self.desk.script.is_unsaved() { "* " } else { "" };
        let title = format!("{mark}{} – Puzzlescope", self.desk.document.title());
        if title != self.title {
            self.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        let settings = &mut self.desk.settings;
        theme::choose(&self.context, settings.theme);
        settings.zoom = self.context.zoom_factor();
        let stretched = self.context.input(|input| {
            input.viewport().maximized == Some(true) || input.viewport().fullscreen == Some(true)
        });
        if !stretched {
            settings.window = (self.context.viewport_rect().size() * settings.zoom).round().into();
        }
    }
}

impl eframe::App for App {
    /// This also runs while the window is hidden, so that results do not pile up and unsaved work is kept.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.receive();
        self.listen();
        self.apply_actions();
        if !self.closing {
            self.keeper.tend(&self.desk, context);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
        self.apply_actions();
        self.reflect();
        if !self.closing {
            self.keeper.tend(&self.desk, ui.ctx());
        }
    }

    /// The system may end the program without asking, as at the end of a login.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        if !self.closing {
            self.keeper.flush(&self.desk);
        }
    }
}
