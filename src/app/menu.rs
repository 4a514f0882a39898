//! The menu bar, and the shortcuts, drops and pastes that stand for its entries.

use eframe::egui::{self, Event, Key, Modifiers, Ui};

use super::App;
use super::action::Action;
use super::command::Command;
use super::dialogs::help::Topic;
use super::document::Work;
use super::files::settings::Theme;
use super::pages::PageId;
use super::picture::handout::Image;
use crate::format::Source;
use crate::puzzle::Kind;
use crate::system::files;

impl App {
    /// What the shortcut for saving means on this page.
    fn work_in_hand(&self) -> Work {
        if self.page == PageId::Lab { Work::Script } else { Work::Puzzle }
    }

    pub(super) fn menus(&mut self, ui: &mut Ui) {
        ui.menu_button("File", |ui| self.file_menu(ui));
        ui.menu_button("Edit", |ui| {
            let copies = [Command::CopyPuzzle, Command::CopyPlain, Command::CopySolution, Command::Paste];
            self.entries(ui, &[&[Command::Undo, Command::Redo], &copies, &[Command::Run, Command::Stop]]);
        });
        ui.menu_button("View", |ui| self.view_menu(ui));
        ui.menu_button("Help", |ui| self.entries(ui, &[&Topic::ALL.map(Command::Help)]));
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        let new = [Command::New(Kind::Slide), Command::New(Kind::Globe), Command::Generate];
        self.entries(ui, &[&new, &[Command::Open, Command::OpenPath, Command::AddFolder]]);
        ui.add_enabled_ui(!self.desk.settings.recent.is_empty(), |ui| {
            ui.menu_button("Open recent", |ui| {
                for path in &self.desk.settings.recent {
                    if ui.button(files::file_name(path)).on_hover_text(path.display().to_string()).clicked() {
                        self.desk.actions.push(Action::Open(Source::File(path.clone()), None));
                    }
                }
            });
        });
        ui.separator();
        self.entries(
            ui,
            &[[Work::Puzzle, Work::Script]
                .map(|work| [Command::Save(work), Command::SaveAs(work)])
                .as_flattened()],
        );
        ui.menu_button("Export picture", |ui| {
            let [plain, solved] = [false, true]
                .map(|solution| [Image::Svg, Image::Png].map(|image| Command::Export { image, solution }));
            self.entries(ui, &[&plain, &solved]);
        });
        ui.separator();
        self.entries(ui, &[&[Command::Quit]]);
    }

    fn view_menu(&mut self, ui: &mut Ui) {
        self.entries(ui, &[&PageId::ALL.map(Command::Show), &[Command::ToggleLibrary, Command::ResetView]]);
        ui.separator();
        for (theme, label) in
            [(Theme::System, "System theme"), (Theme::Light, "Light"), (Theme::Dark, "Dark")]
        {
            ui.radio_value(&mut self.desk.settings.theme, theme, label);
        }
        ui.separator();
        egui::gui_zoom::zoom_menu_buttons(ui);
    }

    fn entries(&mut self, ui: &mut Ui, groups: &[&[Command]]) {
        for (number, group) in groups.iter().enumerate() {
            if number > 0 {
                ui.separator();
            }
            for &command in *group {
                let (label, tooltip) = command.words();
                let elsewhere = matches!(command, Command::Save(work) | Command::SaveAs(work) if work != self.work_in_hand());
                let keys =
                    command.shortcut().filter(|_| !elsewhere).map(|keys| ui.ctx().format_shortcut(&keys));
                let button = egui::Button::new(label).shortcut_text(keys.unwrap_or_default());
                let response = ui.add_enabled(self.allows(command), button);
                if response.on_hover_text(tooltip).on_disabled_hover_text(tooltip).clicked() {
                    self.desk.order(command);
                }
            }
        }
    }

    /// Turns the input that is meant for the whole window into actions.
    pub(super) fn listen(&mut self) {
        let context = self.context.clone();
        let (closing, dropped) =
            context.input(|input| (input.viewport().close_requested(), input.raw.dropped_files.clone()));
        if closing && !self.closing {
            context.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            // Another click on the window's cross must not ask the same question again.
            self.dialogs.retain(|dialog| !dialog.is_about_unsaved_work());
            self.desk.order(Command::Quit);
        }
        self.open_paths(dropped.iter().map(|file| file.path().to_owned()).collect());
        if !self.dialogs.is_empty() {
            return;
        }
        let typing = context.text_edit_focused();
        let for_text = |command: &Command| {
            matches!(command, Command::Undo | Command::Redo | Command::CopyPuzzle | Command::Paste)
        };
        for command in
            Command::with_shortcuts(self.work_in_hand()).filter(|command| !(typing && for_text(command)))
        {
            if command.shortcut().is_some_and(|keys| context.input_mut(|input| input.consume_shortcut(&keys)))
            {
                self.desk.order(command);
            }
        }
        if typing {
            return;
        }
        if context.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Y)) {
            self.desk.order(Command::Redo);
        }
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::Copy => self.desk.order(Command::CopyPuzzle),
                Event::Paste(text) if self.page == PageId::Check => {
                    self.pages.check.paste(text, &mut self.desk)
                }
                Event::Paste(text) => self.desk.actions.push(Action::Paste(text)),
                _ => {}
            }
        }
    }

    /// Opens the first puzzle among them. The others wait in the library's list of recent files.
    pub(super) fn open_paths(&mut self, paths: Vec<std::path::PathBuf>) {
        let several = paths.len() > 1;
        for path in paths.into_iter().rev() {
            if several && path.is_file() && files::extension(&path) != "rhai" {
                self.desk.settings.note_recent(&std::path::absolute(&path).unwrap_or_else(|_| path.clone()));
            }
            self.open_path(path);
        }
    }
}
