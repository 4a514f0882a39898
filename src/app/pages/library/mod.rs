//! The list of puzzles: the user's own packs, folders and recent files, and below them the
//! examples.

mod cards;
mod entry;
mod listing;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{self, Rect, RichText, Ui, vec2};
use itertools::Itertools;
use strum::VariantArray;

use self::cards::Cards;
use self::listing::Item;
use crate::app::model::{Action, Command, LoadMode, Task, Workspace};
use crate::app::widgets::scale;
use crate::app::widgets::{self, PageContext};
use crate::format::{Source, bundled};
use crate::puzzle::{Kind, Pack};
use crate::study::difficulty::Difficulty;
use crate::system::files;
use crate::system::words::capitalised;

#[derive(Default)]
pub(crate) struct Library {
    folders: HashMap<PathBuf, Task<PathBuf, Arc<[Item]>>>,
    /// What each folder held when it was last listed. It stays on show while it is listed again.
    last_listings: HashMap<PathBuf, Arc<[Item]>>,
    cards: Cards,
    filter: String,
    /// Whether the filter's field is to get the keyboard focus.
    pub(crate) filter_wants_focus: bool,
    /// The first puzzle that the filter let through in this frame.
    first_match: Option<Source>,
}

impl Library {
    /// Drops what is known of `path` and of the folders that hold it, so that they are read again.
    pub(crate) fn forget(&mut self, path: &Path) {
        self.folders.retain(|folder, _| !path.starts_with(folder));
        self.cards.forget(path);
    }

    /// Rates the examples and lists the folders in the background, also while the library is
    /// hidden.
    pub(crate) fn work_ahead(&mut self, workspace: &Workspace) {
        for source in Source::all_bundled() {
            self.cards.ask(&source);
        }
        self.cards.update(&workspace.workers);
        for folder in &workspace.settings.folders {
            self.listing(folder, workspace);
        }
    }

    /// The puzzles of a folder, once they have been listed in the background.
    fn listing(&mut self, folder: &Path, workspace: &Workspace) -> Option<Arc<[Item]>> {
        let task = self.folders.entry(folder.to_owned()).or_default();
        let run = task.get_or_start(folder.to_owned(), &workspace.workers, |folder, handle| {
            listing::list(&folder, &handle.control).into()
        });
        if let Some(items) = run.output() {
            self.last_listings.insert(folder.to_owned(), items.clone());
        }
        self.last_listings.get(folder).cloned()
    }

    /// The bundled puzzles of a kind, the easiest first.
    fn examples(&self, kind: Kind) -> Vec<Item> {
        let own = bundled::PUZZLES
            .iter()
            .filter(|(_, puzzle)| puzzle.kind() == kind);
        let items =
            own.map(|(file, puzzle)| Item::new(Source::Bundled(file.clone()), puzzle.name(), file));
        let rating = |item: &Item| self.cards.peek(&item.source)?.as_ref()?.rating;
        items.sorted_by_key(rating).collect()
    }

    /// The items for some files, with their titles as far as those are known yet.
    fn titled(&mut self, paths: &[PathBuf]) -> Vec<Item> {
        let item = |path: &PathBuf| {
            let source = Source::File(path.clone());
            let card = self.cards.ask(&source).and_then(Option::as_ref);
            Item::new(
                source,
                card.map_or("", |card| &card.title),
                &files::file_name(path),
            )
        };
        paths.iter().map(item).collect()
    }

    /// The title and the source of every puzzle and pack that the library lists, each once.
    pub(crate) fn everything(&mut self, workspace: &Workspace) -> Vec<(String, Source)> {
        let settings = &workspace.settings;
        let mut items = self.titled(&[&settings.packs[..], &settings.recent].concat());
        for folder in &settings.folders {
            items.extend_from_slice(&self.listing(folder, workspace).unwrap_or_default());
        }
        items.extend(example_packs());
        items.extend(Kind::ALL.iter().flat_map(|&kind| self.examples(kind)));
        let items = items.into_iter().unique_by(|item| item.source.clone());
        items.map(|item| (item.title, item.source)).collect()
    }

    /// The first puzzle after the current one that is not known to be won or unsolvable.
    pub(crate) fn next_to_win(&self, workspace: &Workspace) -> Option<Source> {
        let listed = |folder| self.last_listings.get(folder);
        let own = workspace.settings.folders.iter().filter_map(listed);
        let examples = Kind::ALL.iter().flat_map(|&kind| self.examples(kind));
        let items = own.flat_map(|items| items.iter().cloned()).chain(examples);
        let mut all = items
            .map(|item| item.source)
            .filter(|own| !own.is_pack())
            .collect_vec();
        let current = workspace.puzzle_document().home().source.as_ref();
        if let Some(index) = all.iter().position(|source| Some(source) == current) {
            all.rotate_left(index + 1);
        }
        all.into_iter()
            .find(|source| match self.cards.peek(source) {
                Some(Some(card)) => {
                    let is_unsolvable = matches!(card.rating, Some((Difficulty::Unsolvable, _)));
                    !is_unsolvable && !card.is_won(&workspace.settings)
                }
                Some(None) => false,
                None => true,
            })
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let filter = egui::TextEdit::singleline(&mut self.filter)
            .hint_text("Filter by name or difficulty")
            .desired_width(f32::INFINITY);
        let filter = ui.add(filter).accessible_name("Filter");
        if !ui.is_sizing_pass() && std::mem::take(&mut self.filter_wants_focus) {
            filter.request_focus();
        }
        self.first_match = None;
        let scroll = egui::ScrollArea::vertical().auto_shrink(false);
        scroll.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().interact_size.y = 22.0;
            ui.spacing_mut().button_padding = vec2(5.0, 2.0);
            ui.spacing_mut().indent = 8.0;
            self.own_groups(ui, cx);
            self.example_groups(ui, cx);
            widgets::command_button(ui, Command::AddFolder, cx);
        });
        let is_entered =
            filter.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        let first_match = self
            .first_match
            .take()
            .filter(|_| is_entered && self.is_filtering());
        cx.actions
            .extend(first_match.map(|source| Action::load(source, LoadMode::Preview)));
        self.cards.update(&cx.workers);
    }

    fn is_filtering(&self) -> bool {
        !self.filter.trim().is_empty()
    }

    fn own_groups(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let settings = &cx.workspace.settings;
        if !settings.packs.is_empty() {
            let packs = self.titled(&settings.packs);
            self.group(ui, "My packs", true, |library, ui| {
                library.list(ui, &packs, cx)
            });
        }
        for folder in &settings.folders {
            ui.push_id(folder, |ui| {
                let title = files::file_name(folder);
                self.group(ui, &title, true, |library, ui| {
                    library.folder(ui, folder, cx)
                });
            });
        }
        if !settings.recent.is_empty() {
            let recent = self.titled(&settings.recent);
            self.group(ui, "Recent", true, |library, ui| {
                library.list(ui, &recent, cx)
            });
        }
    }

    /// The examples are folded, unless the user has nothing of their own to list.
    fn example_groups(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let settings = &cx.workspace.settings;
        let own = [&settings.packs, &settings.folders, &settings.recent];
        let is_alone = own.iter().all(|list| list.is_empty());
        ui.push_id(is_alone, |ui| {
            self.group(ui, "Examples", is_alone, |library, ui| {
                library.list(ui, &example_packs(), cx);
                for &kind in Kind::ALL {
                    let title = capitalised(format!("{}s", kind.info().noun));
                    // The ratings decide the order, and no entry may move under the pointer.
                    let mut examples = library.examples(kind);
                    if (examples.iter()).any(|item| library.cards.peek(&item.source).is_none()) {
                        examples.clear();
                    }
                    library.group(ui, &title, true, |library, ui| {
                        library.list(ui, &examples, cx)
                    });
                }
            });
        });
    }

    /// A heading that folds. While there is a filter, every group is open.
    fn group(
        &mut self,
        ui: &mut Ui,
        title: &str,
        is_open: bool,
        body: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let is_filtering = self.is_filtering();
        ui.push_id(is_filtering, |ui| {
            let title = RichText::new(title).strong();
            widgets::fold(ui, title, is_open || is_filtering, |ui| body(self, ui));
        });
        ui.add_space(scale::TIGHT);
    }

    /// The items whose title, file or difficulty holds the filter. A folder may hold thousands, so
    /// only the rows near the visible part are made.
    fn list(&mut self, ui: &mut Ui, items: &[Item], cx: &mut PageContext) {
        let filter = self.filter.trim().to_lowercase();
        let is_meant =
            |difficulty: &Difficulty| <&str>::from(*difficulty).to_lowercase().contains(&filter);
        let difficulties = Difficulty::VARIANTS
            .iter()
            .copied()
            .filter(is_meant)
            .collect_vec();
        let mut has_meant_difficulty = |item: &Item| {
            let rating = self
                .cards
                .ask(&item.source)
                .and_then(|card| card.as_ref()?.rating);
            rating.is_some_and(|(own, _)| difficulties.contains(&own))
        };
        let shown = items
            .iter()
            .filter(|item| {
                item.mentions(&filter) || !difficulties.is_empty() && has_meant_difficulty(item)
            })
            .collect_vec();
        let Some(first) = shown.first() else {
            if !items.is_empty() {
                ui.weak("None matches");
            }
            return;
        };
        self.first_match.get_or_insert_with(|| first.source.clone());
        let size = vec2(ui.available_width(), entry::HEIGHT);
        let (_, all) = ui.allocate_space(size * vec2(1.0, shown.len() as f32));
        for index in widgets::rows_in_view(ui, all, entry::HEIGHT) {
            let corner = all.min + vec2(0.0, index as f32 * entry::HEIGHT);
            let rect = Rect::from_min_size(corner, size - vec2(0.0, 1.0));
            entry::show(ui, rect, shown[index], &mut self.cards, cx);
        }
    }

    fn folder(&mut self, ui: &mut Ui, folder: &Path, cx: &mut PageContext) {
        ui.horizontal(|ui| {
            if widgets::small_button(ui, "Refresh", "List the folder again") {
                self.forget(folder);
            }
            if widgets::small_button(ui, "Hide", "Take it off the library. No file is deleted") {
                cx.send(Action::HideFromLibrary(folder.to_owned()));
                self.forget(folder);
            }
        });
        match self.listing(folder, cx) {
            Some(items) if !items.is_empty() => self.list(ui, &items, cx),
            listed => {
                ui.weak(if listed.is_some() {
                    "No puzzles here"
                } else {
                    "Looking…"
                });
            }
        }
    }
}

fn example_packs() -> Vec<Item> {
    let item =
        |(file, pack): &(String, Pack)| Item::new(Source::Bundled(file.clone()), &pack.title, file);
    bundled::PACKS.iter().map(item).collect()
}
