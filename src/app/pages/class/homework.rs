//! Set homework: a folder of puzzles, with a sheet to print and a key.
//!
//! If the folder holds a set already, the page opens that set, and keeps its puzzles.

use std::path::PathBuf;
use std::time::Duration;

use eframe::egui::{self, Frame, Panel, ProgressBar, Ui};

use super::making::{Made, Making};
use super::open_set::NEWER_ROSTER;
use super::order_form::{MemberSource, OrderForm, ROSTER};
use super::set_folder::{FolderChoice, SET};
use super::set_summary;
use super::sheet::{Content, Sheet, Subject};
use crate::app::model::{Action, Activity, Choice, DocumentId, PathField, Question, Task, Tone};
use crate::app::pages::Page;
use crate::app::widgets::answers::path_field;
use crate::app::widgets::scale;
use crate::app::widgets::{self, PageContext, choices, diagram};
use crate::class::roster::Roster;
use crate::class::set::{ExistingSet, Order, Set, folder};
use crate::format::{self, Format, Writer};
use crate::print::paper::Paper;
use crate::puzzle::{Draft, Pack};
use crate::system::typed_paths::typed_path;

const FOLDER: PathField = PathField::Folder("Choose a folder for the set");
const FORM_WIDTH: f32 = 440.0;

pub(crate) struct Homework {
    folder: FolderChoice,
    reading_roster: Task<PathBuf, Result<Roster, format::Error>>,
    form: OrderForm,
    format: Format,
    paper: Paper,
    making: Task<Making, Result<Set, String>, Made>,
    ended: Option<Result<Set, String>>,
    sheet: Sheet,
    /// The index of the sheet's page that is on show. It is cleared when the form asks for another
    /// kind of page.
    shown: Option<usize>,
}

impl Default for Homework {
    fn default() -> Self {
        Self {
            folder: FolderChoice::default(),
            reading_roster: Task::default(),
            form: OrderForm::default(),
            format: Format::Ron,
            paper: Paper::A4,
            making: Task::default(),
            ended: None,
            sheet: Sheet::default(),
            shown: None,
        }
    }
}

impl Homework {
    /// Starts a new set whose puzzles are those of an open pack.
    pub(crate) fn set_from_pack(&mut self, pack: DocumentId, cx: &mut PageContext) {
        if self.folder.has_changes() {
            return cx.say("Update the open set first, or discard its changes.");
        }
        self.form.pack = Some(pack);
        if self.folder.open.is_some() && !self.making.has_run() {
            self.folder.text.clear();
        }
    }

    /// The pack that the set's puzzles come from. `None` if they are generated.
    fn pack<'a>(&self, cx: &PageContext<'a>) -> Option<&'a Pack> {
        self.form
            .pack(cx.workspace)
            .filter(|_| self.order() == Order::Given)
    }

    fn is_personal(&self) -> bool {
        (self.folder.open.as_ref()).map_or(self.form.has_roster, |open| open.roster.is_some())
    }

    /// The open set, unless its puzzles are to be replaced.
    fn kept_set(&self) -> Option<&ExistingSet> {
        let open = self.folder.open.as_ref().filter(|open| !open.redraws)?;
        Some(&open.saved)
    }

    fn order(&self) -> Order {
        match self.kept_set() {
            Some(set) => set.order.clone(),
            None => self.form.order(self.is_personal()),
        }
    }

    /// Collects the results of the tasks that have ended.
    fn take_results(&mut self) {
        if let Some((_, ended)) = self.making.take_ended() {
            if let Some(Ok(set)) = &ended {
                // With the same seed, the next set would have the same puzzles.
                self.form.start_from(&set.order);
                self.folder.read_again();
            }
            (self.ended, self.shown) = (ended, Some(0));
        }
        if let Some(open) = self.folder.take_opened() {
            self.format = open.saved.format;
            self.paper = open.saved.paper().unwrap_or(self.paper);
        }
        if let (Some((_, Some(roster))), Some(open)) =
            (self.reading_roster.take_ended(), &mut self.folder.open)
        {
            open.change_class(roster);
        }
    }

    fn form(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        match &mut self.folder.open {
            None => self.form.show(ui, cx),
            Some(open) => {
                open.show(ui, cx);
                let redraw = ui.checkbox(&mut open.redraws, "Replace every puzzle with a new one");
                if redraw.changed() {
                    self.form.start_from(&open.saved.order);
                }
                if open.redraws {
                    self.form.puzzle_controls(ui, cx);
                    if open.roster.is_none() {
                        ui.horizontal(|ui| self.form.rising_length_controls(ui));
                    }
                } else if open.saved.order == Order::Given {
                    self.form.pack_chooser(ui, "No new puzzles", cx);
                }
            }
        }
    }

    /// The folder, and the rare choices of format and paper.
    fn file_controls(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        ui.add_enabled_ui(!self.folder.has_changes(), |ui| {
            path_field(ui, "Folder", FOLDER, &mut self.folder.text, cx)
        });
        let levels = self.pack(cx).into_iter().flat_map(|pack| &pack.levels);
        let generated = self.order().spec().map(|spec| spec.kind());
        let kinds: Vec<_> = levels.map(Draft::kind).chain(generated).collect();
        let holds_all = |writer: &Writer| kinds.iter().all(|&kind| writer.suits(kind));
        if !holds_all(self.format.writer()) {
            self.format = Format::Ron;
        }
        widgets::fold(ui, "Format and paper", false, |ui| {
            let writers = Writer::all().filter(|writer| holds_all(writer));
            let formats = writers.map(|writer| (writer.format, format!(".{}", writer.extension)));
            widgets::field(ui, "Puzzles as", |ui| {
                widgets::segmented(ui, &mut self.format, formats)
            });
            choices::paper(ui, &mut self.paper);
        });
    }

    fn left_panel(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let is_idle = !self.making.has_run();
        ui.add_enabled_ui(is_idle, |ui| self.form(ui, cx));
        let mut files = |ui: &mut Ui, page: &mut Self| {
            ui.add_enabled_ui(is_idle, |ui| page.file_controls(ui, cx));
        };
        if self.folder.open.is_some() {
            widgets::section(ui, "The files");
            files(ui, self);
        } else {
            let is_done = self.folder.is_named();
            widgets::step(ui, 3, "Choose a folder for the set", is_done, |ui| {
                files(ui, self)
            });
        }
        if let Some(open) = &mut self.folder.open {
            ui.add_enabled_ui(is_idle, |ui| open.class_list(ui));
        }
        match &self.ended {
            Some(Ok(set)) => set_summary::table(set, ui),
            _ if self.folder.open.is_none() => set_summary::files(ui),
            _ => {}
        }
    }

    /// The main button. It stays in sight under the form, however far that is scrolled.
    fn run_row(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let label = match &self.folder.open {
            None => "Make the set",
            Some(open) if open.redraws => "Draw new puzzles",
            Some(_) => "Update the set",
        };
        let why_not = self.why_not(cx);
        let run = self.making.latest().map(|(_, run)| &*run);
        widgets::run_row(ui, label, why_not, run, cx);
    }

    fn why_not(&self, cx: &PageContext) -> Option<String> {
        let lacks_roster = self.form.has_roster && self.form.roster.trim().is_empty();
        let why = if !self.folder.is_named() {
            "Choose a folder for the set first."
        } else if self.folder.is_unread() {
            "The folder is still being read."
        } else if self.folder.open.is_none() && lacks_roster {
            "Choose the roster first."
        } else if self.pack(cx).is_some_and(|pack| pack.levels.is_empty()) {
            "The pack has no puzzle yet."
        } else if self.reading_roster.has_run() {
            "The roster is still being read."
        } else {
            return cx.why_busy();
        };
        Some(why.to_owned())
    }

    fn start(&mut self, may_replace: bool, cx: &mut PageContext) {
        let seed = (self.kept_set()).map_or_else(|| self.form.fields.seed(), |set| Ok(set.seed()));
        let given = self.pack(cx).map_or(Ok(Vec::new()), Pack::puzzles);
        let (seed, given) = match (seed, given) {
            (Ok(seed), Ok(given)) => (seed, given),
            (Err(why), _) | (_, Err(why)) => return self.ended = Some(Err(why)),
        };
        let time = Duration::from_secs(self.form.fields.seconds);
        let making = Making {
            folder: typed_path(&self.folder.text),
            order: self.order(),
            members: match &self.folder.open {
                Some(open) => MemberSource::Known(open.members()),
                None => self.form.members(),
            },
            given,
            seed,
            format: self.format,
            paper: self.paper,
            limits: cx.limit_choice.limits().with_time(time),
            may_replace,
            redraws: self.folder.open.as_ref().is_some_and(|open| open.redraws),
        };
        if let Some(workers) = cx.make_way_for(Activity::lasting("Making a set")) {
            self.ended = None;
            self.making.start(making, &workers, |making, handle| {
                making.run(handle).map_err(|error| error.to_string())
            });
        }
    }

    /// The sample that the form asks for.
    fn sample(&self, cx: &PageContext) -> Subject {
        let first = self
            .pack(cx)
            .and_then(|pack| pack.levels.first()?.puzzle().ok());
        let spec = self.order().spec().unwrap_or(self.form.fields.spec());
        let generated = Content::Sample(spec, self.form.fields.seed().unwrap_or(0));
        let kept = self.folder.open.as_ref().filter(|open| !open.redraws);
        let own = kept
            .and_then(|open| open.first_puzzle.clone())
            .map(Content::Made);
        Subject {
            content: own.or(first.map(Content::Given)).unwrap_or(generated),
            algorithms: self.order().algorithms(),
            is_named: self.is_personal(),
            paper: self.paper,
        }
    }

    /// Shows the progress or the result of making the set.
    fn outcome(&mut self, ui: &mut Ui) {
        match &self.ended {
            None => {
                if let Some((_, run)) = self.making.latest() {
                    let Made { done, all } = *run.progress();
                    let text = format!("{done} of {all} are made");
                    ui.add(ProgressBar::new(done as f32 / all.max(1) as f32).text(text));
                }
            }
            Some(Err(why)) => {
                widgets::verdict(ui, Tone::Bad, "Nothing was saved", [widgets::sentence(why)])
            }
            Some(Ok(set)) => set_summary::saved(set, ui),
        }
    }

    /// Shows which page of the sheet is being previewed, and returns that page.
    fn page_chooser(&mut self, ui: &mut Ui, cx: &PageContext) -> Subject {
        let (Some(Ok(set)), Some(shown)) = (&self.ended, &mut self.shown) else {
            ui.vertical_centered(|ui| widgets::section(ui, "A sample page"));
            return self.sample(cx);
        };
        diagram::page_chooser(ui, shown, set.entries.len());
        Subject {
            content: Content::Made(set.entries[*shown].puzzle.clone()),
            algorithms: set.order.algorithms(),
            ..self.sample(cx)
        }
    }
}

/// Asks before replacing something. The answer "Replace" runs the page again, as confirmed.
fn ask_to_replace(title: &'static str, text: String) -> Action {
    let replace = (Choice::Destructive("Replace"), Action::RunConfirmed);
    Action::Ask(Question::new(title, text, vec![replace]))
}

impl Page for Homework {
    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        self.take_results();
        let before = self.sample(cx);
        Panel::left("homework")
            .frame(Frame::new())
            .exact_size(FORM_WIDTH.min(ui.available_width() * 0.6))
            .resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| {
                let foot = Frame::new().inner_margin(egui::vec2(0.0, scale::NEAR));
                Panel::bottom("make")
                    .frame(foot)
                    .resizable(false)
                    .show(ui, |ui| self.run_row(ui, cx));
                let scroll = egui::ScrollArea::vertical().auto_shrink(false);
                scroll.show(ui, |ui| self.left_panel(ui, cx))
            });
        if self.folder.search(cx) {
            self.ended = None;
            self.reading_roster.clear();
        }
        if self.sample(cx) != before {
            self.shown = None;
        }
        let margin = egui::Margin {
            left: 12,
            bottom: 4,
            ..Default::default()
        };
        Frame::new().inner_margin(margin).show(ui, |ui| {
            // These stand beside the form, so that all its steps fit in a small window.
            ui.add_enabled_ui(!self.making.has_run(), |ui| self.folder.buttons(ui, cx));
            self.outcome(ui);
            let subject = self.page_chooser(ui, cx);
            self.sheet.show(ui, subject, &cx.workers);
        });
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        if self.kept_set().is_some() {
            "Updating the set changes no puzzle that was handed out."
        } else {
            "When the answers are in, drop their download on Mark."
        }
    }

    fn path_chosen(&mut self, field: PathField, path: PathBuf, cx: &mut PageContext) {
        let roster = self
            .folder
            .open
            .as_ref()
            .and_then(|open| open.roster.clone());
        match (field, roster) {
            (ROSTER, _) => self.form.roster = path.display().to_string(),
            (FOLDER | SET, _) => self.folder.text = path.display().to_string(),
            (NEWER_ROSTER, Some(roster)) => {
                self.reading_roster
                    .start(path, &cx.workers, move |path, _| roster.read_newer(&path));
            }
            _ => {}
        }
    }

    fn unkept_work(&self) -> Option<&'static str> {
        let words = "Set homework has students to add or remove. To keep that change, cancel and \
                     update the set.";
        self.folder.has_changes().then_some(words)
    }

    fn run_confirmed(&mut self, cx: &mut PageContext) {
        self.start(true, cx);
    }

    fn run(&mut self, cx: &mut PageContext) {
        if let Some(why) = self.why_not(cx) {
            return cx.say(why);
        }
        if (self.folder.open.as_mut()).is_some_and(|open| !open.add_typed_student()) {
            return;
        }
        let folder = typed_path(&self.folder.text);
        if self.kept_set().is_some() {
            self.start(true, cx);
        } else if self.folder.open.is_some() {
            let text = format!(
                "Every puzzle in {} would be replaced, by {}. Answers to the puzzles that were \
                handed out could no longer be marked.",
                folder.display(),
                self.order()
            );
            cx.send(ask_to_replace("Replace every puzzle?", text));
        } else if folder::is_occupied(&folder) {
            let text = format!(
                "{} is not empty. A file there would be replaced if the set has one of the same \
                name. Other files stay.",
                folder.display()
            );
            cx.send(ask_to_replace("Replace the files?", text));
        } else {
            self.start(false, cx);
        }
    }
}
