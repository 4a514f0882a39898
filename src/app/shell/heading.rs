//! What stands above a page that shows the current puzzle: its title, its notes and a few buttons.

use eframe::egui::text::LayoutJob;
use eframe::egui::{self, Label, RichText, Ui};

use super::App;
use crate::app::model::{Action, Command, NewLevels, PackAddition, PageId, TabAction, Tone};
use crate::app::widgets;
use crate::app::widgets::icons::{self, Icon};
use crate::puzzle::Draft;
use crate::system::words::on_one_line;

/// Longer notes are cut before they are laid out.
const MAX_NOTE_LETTERS: usize = 600;

impl App {
    pub(super) fn heading(&mut self, ui: &mut Ui) {
        if self.page.group.is_some() || !self.page.is_about_puzzle() {
            return;
        }
        ui.horizontal(|ui| {
            widgets::at_right(ui, |ui| {
                self.page_buttons(ui);
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    self.title(ui)
                });
            })
        });
        // The line for notes is kept even when it is empty, so that typing the first note does not
        // move the canvas.
        let notes: String = self
            .workspace
            .draft()
            .notes
            .chars()
            .take(MAX_NOTE_LETTERS)
            .collect();
        let mut notes = LayoutJob::simple(
            on_one_line(&notes),
            egui::TextStyle::Body.resolve(ui.style()),
            Tone::Quiet.colour(ui),
            ui.available_width(),
        );
        notes.wrap.max_rows = self.page.note_lines;
        ui.label(ui.painter().layout_job(notes));
    }

    fn title(&self, ui: &mut Ui) {
        let title = RichText::new(&self.workspace.current.title)
            .heading()
            .strong();
        ui.add(Label::new(title).truncate());
        if let Some(note) = self
            .views
            .canvas()
            .view
            .goal_note(&self.workspace.draft().sketch)
        {
            ui.add(Label::new(Tone::Warning.text(ui, note)).truncate());
        }
    }

    /// The buttons that belong to what is on show, for a row that is filled from the right.
    pub(super) fn page_buttons(&mut self, ui: &mut Ui) {
        if self.workspace.presenting {
            return;
        }
        self.level_buttons(ui);
        let has_scenes = self.page.has_scenes;
        let has_globe = self.page.has_side && self.allows(Command::ToggleWholeGlobe);
        let is_loose = self.page.id == PageId::DRAW && self.workspace.level().is_none();
        // A button that cannot be used yet keeps its place, so that its neighbours never move.
        for (command, is_offered) in [
            (Command::AddToPack, is_loose),
            (Command::Present, has_scenes && self.page.group.is_some()),
            (Command::AddScene, has_scenes),
            (Command::ToggleWholeGlobe, has_globe),
        ] {
            let (label, tooltip) = (command.words().0, widgets::tooltip(ui, command));
            let is_clicked = match command {
                _ if !is_offered => false,
                _ if self.is_in_force(command) => {
                    let button = ui.add(egui::Button::new(label).selected(true));
                    button.on_hover_text(tooltip).clicked()
                }
                _ if self.allows(command) => widgets::button(ui, &label, &tooltip),
                _ => widgets::button_if(ui, false, &label, "Run a search first"),
            };
            if is_clicked {
                self.command(command);
            }
        }
    }

    /// In a pack: the level before, the list of all, and the next level.
    fn level_buttons(&mut self, ui: &mut Ui) {
        let Some((pack, level)) = self.workspace.level() else {
            return;
        };
        let (id, count) = (self.workspace.current.document, pack.levels.len());
        let show = |level| Action::Tab(id, TabAction::ShowLevel(level));
        if self.page.id == PageId::DRAW && icons::button(ui, Icon::Plus, "A new level").clicked() {
            self.actions.push(Action::AddToPack(PackAddition {
                pack: Some(id),
                at: Some(level + 1),
                levels: NewLevels::Drafts(vec![Draft::blank(self.workspace.kind())]),
            }));
            self.actions.push(show(level + 1));
        }
        if icons::button_if(ui, level + 1 < count, Icon::ChevronRight, "The next level") {
            self.actions.push(show(level + 1));
        }
        let label = format!("Level {} of {count}", level + 1);
        if widgets::button(ui, &label, "Show all the levels of the pack") {
            self.actions.push(Action::Show(PageId::PACK));
        }
        if icons::button_if(ui, level > 0, Icon::ChevronLeft, "The level before") {
            self.actions.push(show(level - 1));
        }
    }
}
