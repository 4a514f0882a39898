//! The frame around the pages: the bars at the top and the bottom, and the panels at the sides.

use eframe::egui::text::LayoutJob;
use eframe::egui::{self, Align, Align2, CentralPanel, FontId, Frame, Layout, Margin, Panel, RichText, Ui};

use super::App;
use super::command::Command;
use super::pages::PageId;
use super::theme::Colours;
use super::widgets::{self, Tone};
use crate::puzzle::Sketch;

impl App {
    /// The pages with lanes, tables or code need more width than the others before the library fits beside them.
    pub(super) fn has_room_for_library(&self) -> bool {
        let is_wide = self.page == PageId::Lab || PageId::COMPARE.contains(&self.page);
        self.context.content_rect().width() >= if is_wide { 1060.0 } else { 760.0 }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        self.desk.canvas.begin_frame(ui);
        let colours = Colours::of(ui);
        let frame = |x, y| Frame::new().fill(colours.panel).inner_margin(Margin::symmetric(x, y));
        Panel::top("menus").frame(frame(8, 4)).show(ui, |ui| {
            egui::MenuBar::new().ui(ui, |ui| {
                self.menus(ui);
                ui.add_space((ui.available_width() / 2.0 - 330.0).max(12.0));
                self.tabs(ui);
            });
        });
        Panel::bottom("status").frame(frame(10, 2)).show(ui, |ui| ui.horizontal(|ui| self.status_bar(ui)));
        let width = ui.available_width();
        // A panel remembers a width that a small window forced on it, so each size of window has its own.
        let roomy = width >= 1100.0;
        // The page's controls come before the library for the Tab key. Their scroll bar has the margin to itself.
        let page = self.pages.get(self.page);
        let panel = Panel::right(("side", roomy))
            .frame(frame(0, 8))
            .default_size(316.0)
            .size_range(276.0..=(width * 0.31).max(276.0));
        panel.show(ui, |ui| {
            let scroll = egui::ScrollArea::vertical().id_salt(self.page as usize).auto_shrink(false);
            scroll.show(ui, |ui| frame(12, 0).show(ui, |ui| page.side(ui, &mut self.desk)));
        });
        if self.desk.settings.show_library && self.has_room_for_library() {
            let panel = Panel::left(("library", roomy))
                .frame(frame(8, 8))
                .default_size(196.0)
                .size_range(130.0..=width * 0.19);
            panel.show(ui, |ui| self.library.show(ui, &mut self.desk));
        }
        CentralPanel::no_frame().frame(frame(12, 8).fill(colours.backdrop)).show(ui, |ui| {
            self.heading(ui);
            ui.push_id(self.page as usize, |ui| self.pages.get(self.page).centre(ui, &mut self.desk));
        });
        self.show_dialog();
        drop_hint(ui);
    }

    fn tabs(&mut self, ui: &mut Ui) {
        for page in PageId::ALL.into_iter().filter(|page| !matches!(page, PageId::Inside | PageId::Study)) {
            let (label, chosen) = match page {
                PageId::Race => ("Compare", PageId::COMPARE.contains(&self.page)),
                _ => (page.words().0, page == self.page),
            };
            let tooltip = widgets::tooltip(ui, Command::Show(page));
            if widgets::tab(ui, label, chosen).on_hover_text(tooltip).clicked() && !chosen {
                self.desk.order(Command::Show(page));
            }
        }
    }

    fn heading(&mut self, ui: &mut Ui) {
        if PageId::COMPARE.contains(&self.page) {
            ui.horizontal(|ui| {
                for page in PageId::COMPARE {
                    let tooltip = widgets::tooltip(ui, Command::Show(page));
                    if widgets::tab(ui, page.words().0, page == self.page).on_hover_text(tooltip).clicked() {
                        self.desk.order(Command::Show(page));
                    }
                }
                if self.page != PageId::Study {
                    let title = egui::Label::new(RichText::new(self.desk.document.title()).weak()).truncate();
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(title));
                }
            });
            return;
        }
        ui.horizontal(|ui| {
            ui.add(egui::Label::new(RichText::new(self.desk.document.title()).heading().strong()).truncate());
            if matches!(&self.desk.document.draft().sketch, Sketch::Slide(layout) if layout.needs_every_target()) {
                ui.label(Tone::Warning.text(ui, "cover all targets at once"));
            }
            if self.desk.document.is_unsaved() {
                ui.weak("not saved");
            }
        });
        // The line is there even when it is empty, so that typing the first note does not move the canvas.
        let notes: String = self.desk.document.draft().notes.chars().take(600).collect();
        let (font, colour) = (egui::TextStyle::Body.resolve(ui.style()), Tone::Quiet.colour(ui));
        let mut notes =
            LayoutJob::simple(notes.replace(char::is_control, " "), font, colour, ui.available_width());
        notes.wrap.max_rows = if self.page == PageId::Edit { 1 } else { 2 };
        ui.label(ui.painter().layout_job(notes));
    }

    fn status_bar(&mut self, ui: &mut Ui) {
        ui.set_height(24.0);
        if let Some(activity) = self.desk.activity {
            if ui.small_button("Stop all").on_hover_text(widgets::tooltip(ui, Command::Stop)).clicked() {
                self.desk.order(Command::Stop);
            }
            ui.label(format!("{} is running.", activity.label));
        }
        if let Some(error) = &self.keeper.failure {
            ui.label(Tone::Warning.text(ui, "Recovery copies are not being kept, so save often."))
                .on_hover_text(error.to_string());
        }
        let (tone, text) = match self.desk.status.as_str() {
            _ if self.loading.is_running() => (Tone::Plain, "Opening…"),
            "" => (Tone::Quiet, self.pages.get(self.page).hint(&self.desk)),
            status => (Tone::Plain, status),
        };
        ui.add(egui::Label::new(tone.text(ui, text)).truncate());
    }
}

fn drop_hint(ui: &Ui) {
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let painter =
            ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Foreground, egui::Id::unique("drop")));
        let (window, colours) = (ui.ctx().content_rect(), Colours::of(ui));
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
