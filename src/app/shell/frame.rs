//! The frame around the pages: the bars at the top and the bottom, and the panels at the sides.

use eframe::egui::{self, Align2, CentralPanel, FontId, Frame, Margin, Panel, RichText, Ui};
use itertools::Itertools;

use super::App;
use crate::app::model::{Action, Command, Tone};
use crate::app::pages::{PAGES, PageRow};
use crate::app::widgets::icons::{self, Icon};
use crate::app::widgets::{scale, speech};
use crate::app::{dialogs, widgets};
use crate::picture::Colours;

pub(super) const LIBRARY_POPUP: &str = "library";
/// About how wide the tabs of the top bar are together.
const TABS_WITH_ICONS: f32 = 650.0;
const PLAIN_TABS: f32 = 475.0;

impl App {
    pub(super) fn has_room_for_library(&self) -> bool {
        !self.workspace.presenting && self.context.content_rect().width() >= self.page.library_from
    }

    /// Shows the library: beside the page, or where there is no room, over it.
    pub(super) fn bring_up_library(&mut self) {
        self.workspace.settings.show_library = true;
        if !self.has_room_for_library() {
            egui::Popup::open_id(&self.context, egui::Id::unique(LIBRARY_POPUP));
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let canvas = self.views.canvas_mut();
        canvas.begin_frame(ui);
        canvas.less_motion = self.workspace.settings.less_motion;
        canvas.follows = self.workspace.settings.follow && !canvas.less_motion;
        canvas.shows_all = self.workspace.settings.whole_globe;
        let colours = Colours::of(ui);
        let panel_frame = Frame::new().fill(colours.panel);
        let frame = |x, y| panel_frame.inner_margin(Margin::symmetric(x, y));
        let presenting = self.workspace.presenting;
        if !presenting {
            Panel::top("menus").frame(frame(8, 4)).show(ui, |ui| {
                // The menus are as high as the tabs, so that their words stand on one line.
                ui.spacing_mut().interact_size.y = scale::BAR;
                egui::MenuBar::new().ui(ui, |ui| {
                    self.menus(ui);
                    self.page_tabs(ui);
                    widgets::at_right(ui, |ui| {
                        self.palette_button(ui);
                        self.library_button(ui);
                    });
                });
            });
            let tab_frame = frame(8, 0).fill(colours.backdrop);
            Panel::top("documents")
                .frame(tab_frame)
                .show(ui, |ui| self.tab_bar(ui));
        }
        Panel::bottom("status")
            .frame(frame(10, 2))
            .show(ui, |ui| ui.horizontal(|ui| self.status_bar(ui)));
        if self.page.group.is_some() && !presenting {
            Panel::top("group")
                .frame(frame(12, 3))
                .show(ui, |ui| ui.horizontal(|ui| self.group_tabs(ui)));
        }
        let width = ui.available_width();
        // An egui panel remembers a width that a small window forced on it, so small and large
        // windows use different panel ids.
        let roomy = width >= 1100.0;
        // The side panel is added before the library, so that the Tab key reaches its controls
        // first. Its scroll bar lies in the margin.
        if self.page.has_side && !presenting {
            let panel = Panel::right(("side", roomy))
                .frame(frame(0, 8))
                .default_size(316.0)
                .size_range(276.0..=(width * 0.31).max(276.0));
            panel.show(ui, |ui| {
                let scroll = egui::ScrollArea::vertical()
                    .id_salt(self.page.id)
                    .auto_shrink(false);
                scroll.show(ui, |ui| {
                    frame(12, 0).show(ui, |ui| {
                        self.call(self.page.id, |page, cx| page.side(ui, cx))
                    })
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
                ui.push_id(self.page.id, |ui| {
                    self.call(self.page.id, |page, cx| page.centre(ui, cx))
                });
            });
        let mut stack = std::mem::take(&mut self.dialogs);
        self.call(self.page.id, |_, cx| {
            dialogs::show_top(&mut stack, ui.ctx(), cx)
        });
        self.dialogs = stack;
        drop_hint(ui);
    }

    fn show_library(&mut self, ui: &mut Ui) {
        let mut library = std::mem::take(&mut self.library);
        self.call(self.page.id, |_, cx| library.show(ui, cx));
        self.library = library;
    }

    /// The button that shows the library when there is no room for it beside the page.
    fn library_button(&mut self, ui: &mut Ui) {
        let has_room = self.has_room_for_library();
        if has_room && self.workspace.settings.show_library {
            return;
        }
        let button = widgets::tab(ui, None, "Library", false)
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
                    .any(|action| matches!(action, Action::Load(_) | Action::Command(_)))
                {
                    ui.close();
                }
            });
    }

    fn palette_button(&mut self, ui: &mut Ui) {
        let label = widgets::with_shortcut(ui, "Find anything", Command::Palette.shortcut());
        if icons::button(ui, Icon::Search, &label).clicked() {
            self.command(Command::Palette);
        }
    }

    /// The tabs of the top bar, near its middle. They have icons where there is room.
    fn page_tabs(&mut self, ui: &mut Ui) {
        let has_icons = ui.available_width() >= TABS_WITH_ICONS + 140.0;
        let width = if has_icons {
            TABS_WITH_ICONS
        } else {
            PLAIN_TABS
        };
        let start = (ui.ctx().content_rect().width() - width) / 2.0;
        ui.add_space((start - ui.cursor().left()).max(0.0));
        ui.spacing_mut().item_spacing.x = 2.0;
        for row in PAGES.iter().unique_by(|row| row.tab_title()) {
            let is_chosen = row.tab_title() == self.page.tab_title();
            let icon = row.icon.filter(|_| has_icons);
            let last = self.last_of_group.get(row.tab_title());
            let leads_to = last.map_or(row, |&id| PageRow::of(id));
            self.tab(ui, icon, row.tab_title(), is_chosen, leads_to);
        }
    }

    fn tab(&mut self, ui: &mut Ui, icon: Option<Icon>, label: &str, chosen: bool, row: &PageRow) {
        let tooltip = widgets::with_shortcut(ui, row.tooltip, row.shortcut());
        let tab = widgets::tab(ui, icon, label, chosen);
        if tab.on_hover_text(tooltip).clicked() && !chosen {
            self.actions.push(Action::Show(row.id));
        }
    }

    /// The tabs of the pages in a group. They span the window, so that they stay put as the panels
    /// come and go.
    fn group_tabs(&mut self, ui: &mut Ui) {
        let shown = self.page;
        for row in PAGES.iter().filter(|row| row.group == shown.group) {
            self.tab(ui, None, row.title, row.id == shown.id, row);
        }
        if shown.is_about_puzzle() {
            let title = RichText::new(&self.workspace.current.title).size(scale::LEAD);
            widgets::at_right(ui, |ui| {
                self.page_buttons(ui);
                ui.add(egui::Label::new(title).truncate());
            });
        }
    }

    fn status_bar(&mut self, ui: &mut Ui) {
        ui.set_height(24.0);
        if self.workspace.presenting {
            if widgets::small_button(ui, "Leave", "Go back to the usual window (Esc or F11)") {
                self.command(Command::Present);
            }
            if self.page.group.is_some() && self.page.is_about_puzzle() {
                ui.label(&self.workspace.current.title);
            }
        }
        if let Some(activity) = self.workspace.workers.activity() {
            if widgets::small_button(ui, "Stop all", &widgets::tooltip(ui, Command::Stop)) {
                self.command(Command::Stop);
            }
            ui.label(format!("{} is running.", activity.label));
        }
        if let Some(error) = self.autosave.failure() {
            ui.label(Tone::Warning.text(ui, "Recovery copies are not being kept, so save often."))
                .on_hover_text(error.to_string());
        }
        if let Some(purpose) = &self.unanswered {
            let tooltip = "If no file dialog appeared, the path can be typed";
            if widgets::small_button(ui, "Type a path instead", tooltip) {
                self.actions.push(Action::TypePath(purpose.clone()));
            }
            ui.label("No file was chosen.");
        }
        let hint = self.call(self.page.id, |page, cx| page.hint(cx));
        let control = ui.ctx().format_modifiers(egui::Modifiers::COMMAND);
        let keys = format!(
            "{control}+Enter runs, Space plays, Left and Right step, {control}+1 to 9 turn the \
             page."
        );
        let (tone, text) = match self.workspace.status.as_str() {
            _ if !self.loads.is_empty() => (Tone::Plain, "Opening…"),
            "" if self.workspace.presenting && self.page.is_about_puzzle() => {
                (Tone::Quiet, keys.as_str())
            }
            "" => (Tone::Quiet, hint),
            status => (Tone::Plain, status),
        };
        let label = ui.add(egui::Label::new(tone.text(ui, text)).truncate());
        if tone == Tone::Plain {
            speech::make_live(&label);
        }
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
