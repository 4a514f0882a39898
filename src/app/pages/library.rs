//! The list of puzzles at the left: the bundled ones, the user's folders and the recent files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use eframe::egui::{self, Button, RichText, Ui};

use crate::app::model::{Action, Command, Job};
use crate::app::widgets;
use crate::app::widgets::PageContext;
use crate::format::{Source, bundled};
use crate::puzzle::Kind;
use crate::system::files;
use crate::system::words::capitalised;

const ROW_HEIGHT: f32 = 22.0;

#[derive(Default)]
pub(crate) struct Library {
    listings: HashMap<PathBuf, Listing>,
}

struct Listing {
    job: Job<Vec<Source>>,
    sources: Vec<Source>,
}

impl Library {
    /// Has the folders that hold `path` listed again.
    pub(crate) fn forget(&mut self, path: &Path) {
        self.listings.retain(|folder, _| !path.starts_with(folder));
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.spacing_mut().interact_size.y = ROW_HEIGHT;
                ui.spacing_mut().button_padding = egui::vec2(5.0, 2.0);
                ui.spacing_mut().indent = 14.0;
                for folder in cx.settings.folders.clone() {
                    ui.push_id(&folder, |ui| {
                        group(ui, &files::file_name(&folder), |ui| {
                            self.folder(ui, &folder, cx)
                        })
                    });
                }
                for &kind in Kind::ALL {
                    group(ui, &capitalised(kind.info().name), |ui| {
                        for (file, puzzle) in bundled::PUZZLES
                            .iter()
                            .filter(|(_, puzzle)| puzzle.kind() == kind)
                        {
                            entry(
                                ui,
                                puzzle.name(),
                                puzzle.notes(),
                                Source::Bundled(file.clone()),
                                cx,
                            );
                        }
                    });
                }
                if !cx.settings.recent.is_empty() {
                    group(ui, "Recent", |ui| {
                        for path in cx.settings.recent.clone() {
                            entry(
                                ui,
                                &files::file_name(&path),
                                &path.display().to_string(),
                                Source::File(path),
                                cx,
                            );
                        }
                    });
                }
                ui.add_space(6.0);
                widgets::command_button(ui, Command::AddFolder, cx);
            });
    }

    fn folder(&mut self, ui: &mut Ui, folder: &Path, cx: &mut PageContext) {
        let listing = self.listings.entry(folder.to_owned()).or_insert_with(|| {
            let paths = [folder.to_owned()];
            let list = move |control: &_| {
                if paths[0].is_dir() {
                    Source::gather(&paths, control)
                } else {
                    Vec::new()
                }
            };
            Listing {
                job: cx.workers.compute(list),
                sources: Vec::new(),
            }
        });
        while let Some(sources) = listing.job.next_update() {
            listing.sources = sources;
        }
        if listing.sources.is_empty() {
            let busy = listing.job.is_running();
            ui.weak(if busy {
                "Looking…"
            } else {
                "No puzzles here"
            });
        }
        for source in &listing.sources {
            // A folder may hold thousands, so only those near the visible part are made.
            let row = egui::Rect::from_min_size(ui.cursor().min, egui::vec2(1.0, ROW_HEIGHT));
            match source {
                Source::File(path) if ui.is_rect_visible(row.expand(3.0 * ROW_HEIGHT)) => {
                    let name = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
                    entry(ui, &name, &source.label(), source.clone(), cx);
                }
                _ => drop(ui.allocate_space(row.size())),
            }
        }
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

fn entry(ui: &mut Ui, label: &str, tooltip: &str, source: Source, cx: &mut PageContext) {
    let open = cx.document.source.as_ref() == Some(&source);
    let button = Button::selectable(open, (label, egui::Atom::grow()))
        .truncate()
        .min_size(egui::vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.add(button).on_hover_text(tooltip);
    widgets::keep_in_view(&response);
    if response.clicked() {
        cx.send(Action::Open(source, None));
    }
}
