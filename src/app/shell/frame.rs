//! The frame around the pages: the bars at the top and the bottom, and the panels at the sides.

use eframe::egui::text::LayoutJob;
use eframe::egui::{self, Align2, CentralPanel, FontId, Frame, Margin, Panel, RichText, Ui};
use itertools::Itertools;

use super::App;
use crate::app::model::{Action, Command, Tone};
use crate::app::pages::{PAGES, PageRow};
use crate::app::{dialogs, widgets};
use crate::picture::Colours;

pub(super) const LIBRARY_POPUP: &str = "library";

impl App {
    pub(super) fn has_room_for_library(&self) -> bool {
        !self.workspace.presenting
            && self.context.content_rect().width() >= PAGES[self.page].library_from
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        self.canvas.begin_frame(ui);
        self.canvas.follows = self.workspace.settings.follow;
        self.canvas.shows_all = self.workspace.settings.whole_globe;
        let colours = Colours::of(ui);
        let panel_frame = Frame::new().fill(colours.panel);
        let frame = |x, y| panel_frame.inner_margin(Margin::symmetric(x, y));
        let presenting = self.workspace.presenting;
        if !presenting {
            Panel::top("menus").frame(frame(8, 4)).show(ui, |ui| {
                // The menus are as high as the tabs, so that their words stand on one line.
                ui.spacing_mut().interact_size.y = 28.0;
                egui::MenuBar::new().ui(ui, |ui| {
                    self.menus(ui);
                    ui.add_space((ui.available_width() / 2.0 - 350.0).max(4.0));
                    self.tabs(ui);
                    widgets::at_right(ui, |ui| self.library_button(ui));
                });
            });
        }
        Panel::bottom("status")
            .frame(frame(10, 2))
            .show(ui, |ui| ui.horizontal(|ui| self.status_bar(ui)));
        if PAGES[self.page].group.is_some() && !presenting {
            Panel::top("group")
                .frame(frame(12, 3))
                .show(ui, |ui| ui.horizontal(|ui| self.group_tabs(ui)));
        }
        let width = ui.available_width();
        // A panel remembers a width that a small window forced on it, so each size of window has its own.
        let roomy = width >= 1100.0;
        // The page's controls come before the library for the Tab key. Their scroll bar has the margin to itself.
        if PAGES[self.page].has_side && !presenting {
            let panel = Panel::right(("side", roomy))
                .frame(frame(0, 8))
                .default_size(316.0)
                .size_range(276.0..=(width * 0.31).max(276.0));
            panel.show(ui, |ui| {
                let scroll = egui::ScrollArea::vertical()
                    .id_salt(self.page)
                    .auto_shrink(false);
                scroll.show(ui, |ui| {
                    frame(12, 0).show(ui, |ui| self.call(self.page, |page, cx| page.side(ui, cx)))
                });
            });
        }
        if self.workspace.settings.show_library && self.has_room_for_library() {
            let panel = Panel::left(("library", roomy))
                .frame(frame(8, 8))
                .default_size(206.0)
                .size_range(130.0..=width * 0.19);
            panel.show(ui, |ui| self.show_library(ui));
        }
        CentralPanel::no_frame()
            .frame(frame(12, 8).fill(colours.backdrop))
            .show(ui, |ui| {
                self.heading(ui);
                ui.push_id(self.page, |ui| {
                    self.call(self.page, |page, cx| page.centre(ui, cx))
                });
            });
        let mut stack = std::mem::take(&mut self.dialogs);
        self.call(self.page, |_, cx| {
            dialogs::show_top(&mut stack, ui.ctx(), cx)
        });
        self.dialogs = stack;
        drop_hint(ui);
    }

    fn show_library(&mut self, ui: &mut Ui) {
        let mut library = std::mem::take(&mut self.library);
        self.call(self.page, |_, cx| library.show(ui, cx));
        self.library = library;
    }

    /// Where the library is not beside the page, this brings it up.
    fn library_button(&mut self, ui: &mut Ui) {
        let has_room = self.has_room_for_library();
        if has_room && self.workspace.settings.show_library {
            return;
        }
        let button = widgets::tab(ui, "Library", false)
            .on_hover_text(widgets::tooltip(ui, Command::ToggleLibrary));
        if has_room {
            return self.actions.extend(
                button
                    .clicked()
                    .then_some(Action::Command(Command::ToggleLibrary)),
            );
        }
        let popup =
            egui::Popup::from_toggle_button_response(&button).id(egui::Id::unique(LIBRARY_POPUP));
        popup
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| {
                ui.set_width(230.0);
                ui.set_height(ui.ctx().content_rect().height() - 90.0);
                self.show_library(ui);
                if self
                    .actions
                    .iter()
                    .any(|action| matches!(action, Action::Open(..) | Action::Command(_)))
                {
                    ui.close();
                }
            });
    }

    fn tabs(&mut self, ui: &mut Ui) {
        let tab_of = |row: &PageRow| row.group.unwrap_or(row.id.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        for row in PAGES
            .iter()
            .filter(|row| row.has_tab)
            .unique_by(|row| tab_of(row))
        {
            let chosen = tab_of(row) == tab_of(&PAGES[self.page]);
            self.tab(ui, tab_of(row), chosen, row);
        }
    }

    fn tab(&mut self, ui: &mut Ui, label: &str, chosen: bool, row: &PageRow) {
        let tooltip = widgets::with_shortcut(ui, row.tooltip, row.shortcut());
        let tab = widgets::tab(ui, label, chosen);
        if tab.on_hover_text(tooltip).clicked() && !chosen {
            self.actions.push(Action::Show(row.id));
        }
    }

    /// The tabs of the pages that share one. They span the window, so that they stay put as the panels come and go.
    fn group_tabs(&mut self, ui: &mut Ui) {
        let shown = &PAGES[self.page];
        for row in PAGES.iter().filter(|row| row.group == shown.group) {
            self.tab(ui, row.id.0, row.id == shown.id, row);
        }
        if shown.note_lines > 0 {
            let title = RichText::new(self.workspace.document.title()).size(17.0);
            widgets::at_right(ui, |ui| {
                self.page_buttons(ui);
                ui.add(egui::Label::new(title).truncate());
            });
        }
    }

    /// The commands that belong to what is on show, for a row that is filled from the right.
    fn page_buttons(&mut self, ui: &mut Ui) {
        let row = &PAGES[self.page];
        let has_scene = self.allows(Command::AddScene);
        let offered = [
            (Command::Present, has_scene && row.group.is_some()),
            (Command::AddScene, has_scene),
            (
                Command::ToggleWholeGlobe,
                row.has_side && self.allows(Command::ToggleWholeGlobe),
            ),
        ];
        for (command, _) in offered
            .into_iter()
            .filter(|&(_, is_offered)| is_offered && !self.workspace.presenting)
            .collect::<Vec<_>>()
        {
            let is_on = command == Command::ToggleWholeGlobe && self.workspace.settings.whole_globe;
            if ui
                .add(egui::Button::new(command.words().0).selected(is_on))
                .on_hover_text(widgets::tooltip(ui, command))
                .clicked()
            {
                self.command(command);
            }
        }
    }

    fn heading(&mut self, ui: &mut Ui) {
        let shown = &PAGES[self.page];
        if shown.group.is_some() || shown.note_lines == 0 {
            return;
        }
        let title = |app: &Self, ui: &mut Ui| {
            ui.add(
                egui::Label::new(
                    RichText::new(app.workspace.document.title())
                        .heading()
                        .strong(),
                )
                .truncate(),
            );
            if let Some(note) = app
                .canvas
                .view
                .goal_note(&app.workspace.document.draft().sketch)
            {
                ui.add(egui::Label::new(Tone::Warning.text(ui, note)).truncate());
            }
            if app.workspace.document.is_unsaved() {
                ui.weak("not saved");
            }
        };
        ui.horizontal(|ui| {
            widgets::at_right(ui, |ui| {
                self.page_buttons(ui);
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    title(self, ui)
                });
            })
        });
        // The line is there even when it is empty, so that typing the first note does not move the canvas.
        let notes = &self.workspace.document.draft().notes;
        let notes: String = notes.chars().take(600).collect();
        let font = egui::TextStyle::Body.resolve(ui.style());
        let colour = Tone::Quiet.colour(ui);
        let mut notes = LayoutJob::simple(
            notes.replace(char::is_control, " "),
            font,
            colour,
            ui.available_width(),
        );
        notes.wrap.max_rows = shown.note_lines;
        ui.label(ui.painter().layout_job(notes));
    }

    fn status_bar(&mut self, ui: &mut Ui) {
        ui.set_height(24.0);
        if self.workspace.presenting {
            if widgets::small_button(ui, "Leave", "Go back to the usual window (Esc or F11)") {
                self.command(Command::Present);
            }
            if PAGES[self.page].group.is_some() && PAGES[self.page].note_lines > 0 {
                ui.label(self.workspace.document.title());
            }
        }
        if let Some(activity) = self.workspace.activity {
            if widgets::small_button(ui, "Stop all", &widgets::tooltip(ui, Command::Stop)) {
                self.command(Command::Stop);
            }
            ui.label(format!("{} is running.", activity.label));
        }
        if let Some(error) = self.autosave.failure() {
            ui.label(Tone::Warning.text(ui, "Recovery copies are not being kept, so save often."))
                .on_hover_text(error.to_string());
        }
        let hint = self.call(self.page, |page, cx| page.hint(cx));
        let control = ui.ctx().format_modifiers(egui::Modifiers::COMMAND);
        let keys = format!(
            "{control}+Enter runs, Space plays, Left and Right step, {control}+1 to 9 turn the page."
        );
        let (tone, text) = match self.workspace.status.as_str() {
            _ if self.loading.is_running() => (Tone::Plain, "Opening…"),
            "" if self.workspace.presenting && PAGES[self.page].note_lines > 0 => {
                (Tone::Quiet, keys.as_str())
            }
            "" => (Tone::Quiet, hint),
            status => (Tone::Plain, status),
        };
        ui.add(egui::Label::new(tone.text(ui, text)).truncate());
    }
}

fn drop_hint(ui: &Ui) {
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let painter = ui.ctx().layer_painter(egui::LayerId::new(
            egui::Order::Foreground,
            egui::Id::unique("drop"),
        ));
        let window = ui.ctx().content_rect();
        let colours = Colours::of(ui);
        painter.rect_filled(window, 0, colours.backdrop.gamma_multiply(0.85));
        painter.text(
            window.center(),
            Align2::CENTER_CENTER,
            "Drop to open",
            FontId::proportional(32.0),
            colours.text,
        );
    }
}
