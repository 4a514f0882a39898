//! The pages and canvases. Each tab with a puzzle has its own, so it keeps its view and its
//! results.

use std::collections::HashMap;

use crate::app::canvas::Canvas;
use crate::app::model::{DocumentId, PageId, Workspace};
use crate::app::pages::{PAGES, Page};
use crate::puzzle::Sketch;

/// A level's index, and how many levels its pack has. If either changes, another level may be on show.
type LevelPlace = (usize, usize);

type Pages = HashMap<PageId, Box<dyn Page>>;

/// The canvas and the pages of one tab that holds a puzzle or a pack.
struct PuzzleViews {
    canvas: Canvas,
    pages: Pages,
    /// The puzzle that the pages were last told about, and its level. `None` after a preview was
    /// replaced.
    seen: Option<(Sketch, Option<LevelPlace>)>,
}

pub(in crate::app) struct Views {
    /// The pages that are not about the current puzzle, of which there is one each.
    shared: Pages,
    of_puzzles: HashMap<DocumentId, PuzzleViews>,
    /// The document of the current puzzle, which always has an entry in `of_puzzles`.
    current: DocumentId,
}

impl PuzzleViews {
    /// The pages start with the choices of those in the `previous` tab.
    fn new(workspace: &Workspace, previous: Option<&Self>) -> Self {
        let rows = PAGES.iter().filter(|row| row.is_about_puzzle());
        let pages = rows.map(|row| {
            let successor = previous.and_then(|views| views.pages[&row.id].for_new_tab());
            (row.id, successor.unwrap_or_else(row.create))
        });
        Self {
            canvas: Canvas::new("Puzzle", workspace.kind()),
            pages: pages.collect(),
            seen: None,
        }
    }
}

impl Views {
    pub(super) fn new(workspace: &Workspace) -> Self {
        let shared = PAGES.iter().filter(|row| !row.is_about_puzzle());
        let mut views = Self {
            shared: shared.map(|row| (row.id, (row.create)())).collect(),
            of_puzzles: HashMap::new(),
            current: workspace.current.document,
        };
        views.follow(workspace);
        views
    }

    /// Switches to the views of the current puzzle's tab, and tells its pages if the puzzle has
    /// changed. Returns whether a different puzzle is now on show.
    pub(super) fn follow(&mut self, workspace: &Workspace) -> bool {
        let id = workspace.current.document;
        let level = (workspace.level()).map(|(pack, index)| (index, pack.levels.len()));
        if !self.of_puzzles.contains_key(&id) {
            let views = PuzzleViews::new(workspace, self.of_puzzles.get(&self.current));
            self.of_puzzles.insert(id, views);
        }
        self.of_puzzles
            .retain(|&id, _| workspace.tabs.get(id).is_some());
        let is_other_tab = std::mem::replace(&mut self.current, id) != id;
        let views = self.current_mut();
        let sketch = &workspace.draft().sketch;
        let index = |level: Option<LevelPlace>| level.map(|(index, _)| index);
        match &mut views.seen {
            Some((seen, seen_level)) if seen == sketch && index(*seen_level) == index(level) => {
                *seen_level = level;
                return is_other_tab;
            }
            Some((seen, seen_level)) if *seen_level == level && is_same_kind(seen, sketch) => {}
            _ => {
                views.canvas.reset_view(workspace.kind());
                for page in views.pages.values_mut() {
                    page.puzzle_replaced();
                }
            }
        }
        views.seen = Some((sketch.clone(), level));
        for page in views.pages.values_mut() {
            page.puzzle_changed(workspace);
        }
        true
    }

    /// Gives the views of a preview to the document that takes its tab.
    pub(super) fn transfer(&mut self, from: DocumentId, to: DocumentId) {
        if let Some(views) = self.of_puzzles.remove(&from) {
            self.of_puzzles.insert(
                to,
                PuzzleViews {
                    seen: None,
                    ..views
                },
            );
            if self.current == from {
                self.current = to;
            }
        }
    }

    fn current_mut(&mut self) -> &mut PuzzleViews {
        self.of_puzzles
            .get_mut(&self.current)
            .expect("`follow` makes the entry")
    }

    /// The first [`Page::unkept_work`] of the pages that are not about a puzzle.
    pub(super) fn unkept_work(&self) -> Option<&'static str> {
        self.shared.values().find_map(|page| page.unkept_work())
    }

    pub(super) fn canvas(&self) -> &Canvas {
        &self.of_puzzles[&self.current].canvas
    }

    pub(super) fn canvas_mut(&mut self) -> &mut Canvas {
        &mut self.current_mut().canvas
    }

    pub(super) fn page(&self, id: PageId) -> &dyn Page {
        let own = self.of_puzzles[&self.current].pages.get(&id);
        &**own.unwrap_or_else(|| &self.shared[&id])
    }

    pub(in crate::app) fn page_and_canvas(&mut self, id: PageId) -> (&mut dyn Page, &mut Canvas) {
        let views = self
            .of_puzzles
            .get_mut(&self.current)
            .expect("`follow` makes the entry");
        let page = views.pages.get_mut(&id).or(self.shared.get_mut(&id));
        (
            &mut **page.expect("every page has a row"),
            &mut views.canvas,
        )
    }
}

/// An undo in a pack can put a puzzle of another kind in the same place.
fn is_same_kind(one: &Sketch, other: &Sketch) -> bool {
    std::mem::discriminant(one) == std::mem::discriminant(other)
}
