//! The list of puzzles: the user's folders, the bundled ones from the easiest on, and the recent files.

mod cards;
mod entry;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use eframe::egui::{self, RichText, Ui};
use itertools::Itertools;

use self::cards::Cards;
use crate::app::model::{Action, Command, Job, Workspace};
use crate::app::widgets::{self, PageContext};
use crate::format::{Source, bundled};
use crate::puzzle::Kind;
use crate::study::difficulty::Difficulty;
use crate::system::files;
use crate::system::words::capitalised;

#[derive(Default)]
pub(crate) struct Library {
    listings: HashMap<PathBuf, Listing>,
    cards: Cards,
    filter: String,
    /// The only kind of bundled puzzle to list, if any.
    kind: Option<Kind>,
    /// Whether the filter is to take the keys.
    pub(crate) is_sought: bool,
    /// The first puzzle that the filter let through in this frame.
    first_match: Option<Source>,
}

struct Listing {
    job: Job<Vec<Source>>,
    /// Each puzzle, with its path from the folder.
    entries: Vec<(String, Source)>,
}

impl Library {
    /// Has `path`, and the folders that hold it, read again.
    pub(crate) fn forget(&mut self, path: &Path) {
        self.listings.retain(|folder, _| !path.starts_with(folder));
        self.cards
            .known
            .retain(|source, _| !matches!(source, Source::File(file) if file.starts_with(path)));
    }

    pub(crate) fn receive(&mut self, workspace: &Workspace) {
        for source in Source::all_bundled() {
            self.cards.ask(&source);
        }
        self.cards.keep_up(&workspace.workers);
    }

    /// The bundled puzzles of a kind, each with its name, the easiest first.
    fn bundled(&self, kind: Kind) -> Vec<(String, Source)> {
        let own = bundled::PUZZLES
            .iter()
            .filter(|(_, puzzle)| puzzle.kind() == kind);
        let entries =
            own.map(|(file, puzzle)| (puzzle.name().to_owned(), Source::Bundled(file.clone())));
        entries
            .sorted_by_key(|(_, source)| self.cards.get(source).map(|card| card.rating))
            .collect()
    }

    /// The first puzzle after the open one that is not known to be won or unsolvable.
    pub(crate) fn next_to_win(&self, workspace: &Workspace) -> Option<Source> {
        let folders = workspace
            .settings
            .folders
            .iter()
            .filter_map(|folder| self.listings.get(folder));
        let bundled = Kind::ALL.iter().flat_map(|&kind| self.bundled(kind));
        let mut all = folders
            .flat_map(|listing| listing.entries.clone())
            .chain(bundled)
            .map(|(_, source)| source)
            .collect_vec();
        if let Some(open) = all
            .iter()
            .position(|source| Some(source) == workspace.document.source.as_ref())
        {
            all.rotate_left(open + 1);
        }
        all.into_iter()
            .find(|source| match self.cards.known.get(source) {
                Some(Some(card)) => {
                    card.rating.0 != Difficulty::Unsolvable
                        && workspace
                            .settings
                            .wins
                            .fewest_moves(&card.win_key)
                            .is_none()
                }
                unread => unread.is_none(),
            })
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let filter = egui::TextEdit::singleline(&mut self.filter)
            .hint_text("Filter by name or difficulty")
            .desired_width(f32::INFINITY);
        let filter = ui.add(filter).accessible_name("Filter");
        if !ui.is_sizing_pass() && std::mem::take(&mut self.is_sought) {
            filter.request_focus();
        }
        self.first_match = None;
        ui.horizontal_wrapped(|ui| {
            (
                ui.spacing_mut().button_padding.x,
                ui.spacing_mut().item_spacing.x,
            ) = (4.0, 1.0);
            ui.selectable_value(&mut self.kind, None, "All");
            for &kind in Kind::ALL {
                ui.selectable_value(
                    &mut self.kind,
                    Some(kind),
                    capitalised(format!("{}s", kind.info().noun)),
                );
            }
        });
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.spacing_mut().interact_size.y = 22.0;
                ui.spacing_mut().button_padding = egui::vec2(5.0, 2.0);
                ui.spacing_mut().indent = 14.0;
                for folder in &cx.workspace.settings.folders {
                    ui.push_id(folder, |ui| {
                        group(ui, &files::file_name(folder), |ui| {
                            self.folder(ui, folder, cx)
                        })
                    });
                }
                let only = self.kind;
                for &kind in Kind::ALL
                    .iter()
                    .filter(|&&kind| only.is_none_or(|only| only == kind))
                {
                    let entries = self.bundled(kind);
                    group(
                        ui,
                        &format!("{} puzzles", capitalised(kind.info().name)),
                        |ui| self.list(ui, &entries, cx),
                    );
                }
                let recent = cx
                    .settings
                    .recent
                    .iter()
                    .map(|path| (files::file_name(path), Source::File(path.clone())))
                    .collect_vec();
                if !recent.is_empty() {
                    group(ui, "Recent", |ui| self.list(ui, &recent, cx));
                }
                widgets::command_button(ui, Command::AddFolder, cx);
                widgets::command_button(ui, Command::Booklet, cx);
            });
        if filter.lost_focus()
            && ui.input(|input| input.key_pressed(egui::Key::Enter))
            && !self.filter.trim().is_empty()
        {
            cx.actions.extend(
                self.first_match
                    .take()
                    .map(|source| Action::Open(source, None)),
            );
        }
        self.cards.keep_up(&cx.workers);
    }

    /// The entries whose file, name or difficulty holds the filter.
    fn list(&mut self, ui: &mut Ui, entries: &[(String, Source)], cx: &mut PageContext) {
        let filter = self.filter.trim().to_lowercase();
        let holds = |text: &str| filter.is_empty() || text.to_lowercase().contains(&filter);
        let mut is_any_shown = entries.is_empty();
        for (name, source) in entries {
            if holds(name)
                || self
                    .cards
                    .ask(source)
                    .and_then(Option::as_ref)
                    .is_some_and(|card| holds(&card.draft.name) || holds(card.rating.0.into()))
            {
                entry::show(ui, name, source, &mut self.cards, cx);
                self.first_match.get_or_insert_with(|| source.clone());
                is_any_shown = true;
            }
        }
        if !is_any_shown {
            ui.weak("None matches");
        }
    }

    fn folder(&mut self, ui: &mut Ui, folder: &Path, cx: &mut PageContext) {
        let listing = self.listings.entry(folder.to_owned()).or_insert_with(|| {
            let paths = [folder.to_owned()];
            let gather = move |control: &_| {
                if paths[0].is_dir() {
                    Source::gather(&paths, control)
                } else {
                    Vec::new()
                }
            };
            Listing {
                job: cx.workers.compute(gather),
                entries: Vec::new(),
            }
        });
        let named = |source: Source| match &source {
            Source::File(path) => (
                path.strip_prefix(folder)
                    .unwrap_or(path)
                    .display()
                    .to_string(),
                source,
            ),
            Source::Bundled(name) => (name.clone(), source),
        };
        listing
            .entries
            .extend(listing.job.result().into_iter().flatten().map(named));
        if listing.entries.is_empty() {
            ui.weak(if listing.job.is_running() {
                "Looking…"
            } else {
                "No puzzles here"
            });
        }
        let entries = std::mem::take(&mut listing.entries);
        self.list(ui, &entries, cx);
        self.listings
            .entry(folder.to_owned())
            .and_modify(|listing| listing.entries = entries);
        ui.horizontal(|ui| {
            if widgets::small_button(ui, "Refresh", "List the folder again") {
                self.forget(folder);
            }
            if widgets::small_button(ui, "Hide", "Take it off the library. No file is deleted") {
                cx.send(Action::HideFolder(folder.to_owned()));
                self.forget(folder);
            }
        });
    }
}

fn group(ui: &mut Ui, title: &str, entries: impl FnOnce(&mut Ui)) {
    widgets::fold(ui, RichText::new(title).strong(), true, entries);
    ui.add_space(6.0);
}
