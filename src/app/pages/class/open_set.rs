//! A set that has been made already, opened to add or remove students.

use std::collections::HashSet;
use std::path::Path;

use eframe::egui::{self, Key, TextEdit, Ui};

use super::order_form::MAX_COUNT;
use crate::app::model::{Action, PathField, Purpose, Tone};
use crate::app::widgets::{self, PageContext, whole};
use crate::class::roster::{Roster, Student};
use crate::class::set::{ExistingSet, Members, Order};
use crate::format::Error;
use crate::puzzle::Puzzle;
use crate::search::Control;
use crate::system::words::{capitalised, counted};

pub(super) const NEWER_ROSTER: PathField = PathField::File("Choose the newer roster");
const ROW_HEIGHT: f32 = 22.0;

pub(super) struct OpenSet {
    pub(super) saved: ExistingSet,
    pub(super) first_puzzle: Option<Puzzle>,
    /// The labels of the students that the saved set has.
    saved_labels: HashSet<String>,
    /// The class list with the user's changes, if each student has a puzzle of their own.
    pub(super) roster: Option<Roster>,
    /// How many numbered puzzles there are to be.
    count: usize,
    /// Whether every puzzle is to be replaced.
    pub(super) redraws: bool,
    has_changes: bool,
    new_name: String,
    new_id: String,
    /// In words, how the class differs from the saved one, or why it could not be changed.
    status: Option<(Tone, String)>,
}

impl OpenSet {
    /// The set in a folder, if there is one.
    pub(super) fn read(folder: &Path, control: &Control) -> Result<Option<Self>, Error> {
        let Some(saved) = ExistingSet::open(folder, control)? else {
            return Ok(None);
        };
        let roster = saved.roster()?;
        let students = roster.iter().flat_map(|roster| &roster.students);
        Ok(Some(Self {
            saved_labels: students.map(Student::label).collect(),
            count: saved.count(),
            first_puzzle: saved.first_puzzle(),
            saved,
            roster,
            redraws: false,
            has_changes: false,
            new_name: String::new(),
            new_id: String::new(),
            status: None,
        }))
    }

    pub(super) fn members(&self) -> Members {
        match &self.roster {
            Some(roster) => Members::Named(Box::new(roster.clone())),
            None => Members::Numbered(self.count),
        }
    }

    /// Whether students have been added or removed, and not yet saved.
    pub(super) fn has_changes(&self) -> bool {
        self.has_changes
    }

    /// Adopts the changed roster, or shows the error that prevented the change.
    pub(super) fn change_class(&mut self, changed: Result<Roster, Error>) {
        self.status = match changed {
            Err(why) => Some((Tone::Bad, widgets::sentence(why))),
            Ok(roster) => {
                let labels: HashSet<_> = roster.students.iter().map(Student::label).collect();
                let joining = labels.difference(&self.saved_labels).count();
                let leaving = self.saved_labels.difference(&labels).count();
                self.roster = Some(roster);
                let words = format!("Not saved yet: {joining} to add, {leaving} to remove.");
                self.has_changes = joining + leaving > 0;
                self.has_changes.then_some((Tone::Warning, words))
            }
        };
    }

    /// Shows what was ordered for the set, and the controls that change whom the set is for.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        widgets::section(ui, "The set in this folder");
        let order = capitalised(&self.saved.order);
        let is_given = self.saved.order == Order::Given;
        if is_given {
            Tone::Plain.label(
                ui,
                format!("{order}. New ones come from a pack that is open."),
            );
        } else {
            Tone::Plain.label(ui, format!("{order}, from seed {}.", self.saved.seed()));
        }
        if self.roster.is_some() {
            widgets::field(ui, "Student", |ui| self.new_student(ui));
            let tooltip = "Add and remove students as a newer export of the class has them";
            if widgets::button(ui, "Use a newer roster…", tooltip) {
                cx.send(Action::AskForPath(Purpose::Field(NEWER_ROSTER)));
            }
            if let Some((tone, words)) = &self.status {
                tone.label(ui, words);
            }
        } else if !is_given {
            let most = MAX_COUNT.max(self.saved.count());
            widgets::field(ui, "How many", |ui| {
                ui.add(whole(&mut self.count, 1..=most))
            });
        }
    }

    fn new_student(&mut self, ui: &mut Ui) {
        let Some(roster) = &self.roster else {
            return;
        };
        let mut is_entered = false;
        let mut field = |ui: &mut Ui, text: &mut String, name: &str, width: f32| {
            let edit = TextEdit::singleline(text).hint_text(name);
            let response = ui.add(edit.desired_width(width)).accessible_name(name);
            is_entered |= response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        };
        field(ui, &mut self.new_name, "Name", 150.0);
        if roster.has_ids() {
            field(ui, &mut self.new_id, "ID", 80.0);
        }
        let is_clicked = widgets::button(ui, "Add", "Add this student to the class");
        if is_clicked || is_entered {
            self.add_typed_student();
        }
    }

    /// Adds the student whose name has been typed, if any. Returns `false` if a typed name could
    /// not be added.
    pub(super) fn add_typed_student(&mut self) -> bool {
        if let Some(roster) = &self.roster
            && !self.new_name.trim().is_empty()
        {
            let longer = roster.with_student(&self.new_name, &self.new_id);
            if longer.is_ok() {
                self.new_name.clear();
                self.new_id.clear();
            }
            self.change_class(longer);
        }
        self.new_name.trim().is_empty()
    }

    /// Lists the class, with a button to remove each student.
    pub(super) fn class_list(&mut self, ui: &mut Ui) {
        let Some(roster) = &self.roster else {
            return;
        };
        widgets::section(ui, &counted(roster.students.len(), "student"));
        let mut shorter = None;
        let list = egui::ScrollArea::vertical().id_salt("class");
        let list = list.auto_shrink([false, true]).min_scrolled_height(120.0);
        list.show_rows(ui, ROW_HEIGHT, roster.students.len(), |ui, rows| {
            for student in &roster.students.raw[rows] {
                if self.student_row(ui, student) {
                    shorter = Some(roster.without_student(student));
                }
            }
        });
        if let Some(shorter) = shorter {
            self.change_class(shorter);
        }
    }

    /// Shows one student's row, and returns whether the student is to be removed.
    fn student_row(&self, ui: &mut Ui, student: &Student) -> bool {
        let label = student.label();
        let row = ui.horizontal(|ui| {
            ui.set_height(ROW_HEIGHT);
            let remove = (ui.small_button("Remove"))
                .accessible_name(format!("Remove {label}"))
                .on_hover_text("The puzzle is kept, in case the student returns");
            let is_new = !self.saved_labels.contains(&label);
            let text = if is_new {
                format!("{label}, new")
            } else {
                label
            };
            ui.add(egui::Label::new(Tone::Plain.text(ui, text)).truncate());
            remove.clicked()
        });
        row.inner
    }
}
