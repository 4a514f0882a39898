//! The menu bar.

use eframe::egui::{self, Ui};
use itertools::Itertools;
use strum::VariantArray;

use super::App;
use crate::app::model::files::settings::Theme;
use crate::app::model::{Action, Command, Topic, Work};
use crate::app::pages::{PAGES, PageRow};
use crate::format::Source;
use crate::picture::export::PictureFormat;
use crate::puzzle::Kind;
use crate::system::files;

impl App {
    pub(super) fn menus(&mut self, ui: &mut Ui) {
        ui.menu_button("File", |ui| self.file_menu(ui));
        ui.menu_button("Edit", |ui| {
            use Command::{CopyDump, CopyPlain, CopyPuzzle, CopySolution, Paste};
            let copies = [CopyPuzzle, CopyPlain, CopyDump, CopySolution, Paste];
            self.entries(
                ui,
                &[
                    &[Command::Undo, Command::Redo],
                    &copies,
                    &[Command::Run, Command::Stop],
                ],
            );
        });
        ui.menu_button("View", |ui| self.view_menu(ui));
        let topics: Vec<_> = Topic::VARIANTS.iter().copied().map(Command::Help).collect();
        ui.menu_button("Help", |ui| self.entries(ui, &[&topics]));
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        let mut new: Vec<_> = Kind::ALL.iter().copied().map(Command::New).collect();
        new.extend([Command::NewGame, Command::Generate]);
        let open = [Command::Open, Command::OpenPath, Command::AddFolder];
        self.entries(ui, &[&new, &open]);
        ui.add_enabled_ui(!self.workspace.settings.recent.is_empty(), |ui| {
            ui.menu_button("Open recent", |ui| {
                for path in &self.workspace.settings.recent {
                    if ui
                        .button(files::file_name(path))
                        .on_hover_text(path.display().to_string())
                        .clicked()
                    {
                        self.actions
                            .push(Action::Open(Source::File(path.clone()), None));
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
            let [plain, solved] = [false, true].map(|solution| {
                [PictureFormat::Svg, PictureFormat::Png, PictureFormat::Pdf]
                    .map(|image| Command::Export { image, solution })
            });
            self.entries(ui, &[&plain, &solved]);
        });
        ui.separator();
        self.entries(ui, &[&[Command::Quit]]);
    }

    fn view_menu(&mut self, ui: &mut Ui) {
        for tab in PAGES
            .iter()
            .unique_by(|page| page.group.unwrap_or(page.id.0))
        {
            match tab.group {
                None => self.page_entry(ui, tab),
                Some(group) => drop(ui.menu_button(group, |ui| {
                    let pages = PAGES.iter().filter(|page| page.group == tab.group);
                    pages.for_each(|page| self.page_entry(ui, page));
                })),
            }
        }
        self.entries(
            ui,
            &[
                &[],
                &[Command::Present, Command::ToggleLibrary, Command::ResetView],
            ],
        );
        ui.separator();
        let themes = [Theme::System, Theme::Light, Theme::Dark];
        for (theme, label) in themes.into_iter().zip(["System theme", "Light", "Dark"]) {
            let chosen = self.workspace.settings.theme == theme;
            if ui.radio(chosen, label).clicked() {
                self.actions.push(Action::SetTheme(theme));
            }
        }
        ui.separator();
        egui::gui_zoom::zoom_menu_buttons(ui);
    }

    fn page_entry(&mut self, ui: &mut Ui, page: &PageRow) {
        let keys = page.shortcut().map(|keys| ui.ctx().format_shortcut(&keys));
        let button = egui::Button::new(page.id.0).shortcut_text(keys.unwrap_or_default());
        if ui.add(button).on_hover_text(page.tooltip).clicked() {
            self.actions.push(Action::Show(page.id));
        }
    }

    fn entries(&mut self, ui: &mut Ui, groups: &[&[Command]]) {
        for (number, group) in groups.iter().enumerate() {
            if number > 0 {
                ui.separator();
            }
            for &command in *group {
                let (label, tooltip) = command.words();
                let elsewhere = matches!(command, Command::Save(work) | Command::SaveAs(work) if work != PAGES[self.page].saves);
                let keys = command
                    .shortcut()
                    .filter(|_| !elsewhere)
                    .map(|keys| ui.ctx().format_shortcut(&keys));
                let button = egui::Button::new(label).shortcut_text(keys.unwrap_or_default());
                let response = ui.add_enabled(self.allows(command), button);
                let response = response.on_hover_text(tooltip);
                if response.on_disabled_hover_text(tooltip).clicked() {
                    self.command(command);
                }
            }
        }
    }
}
