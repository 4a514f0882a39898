//! Opens, selects and closes tabs, and keeps the page on show in step with them.

use super::App;
use crate::app::model::document::Content;
use crate::app::model::{
    Action, Choice, Document, DocumentId, PageId, Question, Save, Tab, TabAction,
};
use crate::app::pages::PageRow;
use crate::puzzle::Draft;

impl App {
    /// The tab whose document the page on show works on. Save, Undo and Close apply to this tab.
    pub(in crate::app) fn page_tab(&self) -> Option<&Tab> {
        let tabs = &self.workspace.tabs;
        match self.page.document? {
            kind if kind == Draft::KIND => tabs.get(self.workspace.current.document),
            kind => tabs.current_of(kind),
        }
    }

    pub(super) fn turn_to(&mut self, page: PageId) {
        self.refresh();
        self.page = PageRow::of(page);
        self.last_of_group.insert(self.page.tab_title(), page);
        if self.page.document == Some(Draft::KIND) {
            self.puzzle_page = page;
        }
        if let Some(id) = self.page_tab().map(Tab::id) {
            self.workspace.tabs.select(id);
        }
        self.workspace.status.clear();
        self.unanswered = None;
        self.refresh();
    }

    /// Selects a tab. The page changes only if it cannot show that tab's document.
    pub(super) fn show_tab(&mut self, id: DocumentId) {
        self.workspace.tabs.select(id);
        let Some(tab) = self.workspace.tabs.get(id) else {
            return;
        };
        let kind = tab.document.kind();
        let shows_its_puzzle = self.page.document == Some(Draft::KIND) && tab.draft().is_some();
        self.turn_to(if self.page.document == Some(kind) || shows_its_puzzle {
            self.page.id
        } else if kind == Draft::KIND {
            self.puzzle_page
        } else {
            kind.page
        });
    }

    /// Selects the tab so many places to the right, going round at the ends.
    pub(super) fn show_neighbour_tab(&mut self, offset: isize) {
        let tabs = &self.workspace.tabs;
        let index = self.page_tab().and_then(|tab| tabs.position(tab.id()));
        let count = tabs.all().len() as isize;
        let neighbour = index.map(|index| (index as isize + offset).rem_euclid(count) as usize);
        let id = neighbour.map_or(self.workspace.current.document, |index| {
            tabs.all()[index].id()
        });
        self.show_tab(id);
    }

    /// Opens new content in a tab. It is not marked unsaved until it is edited.
    pub(super) fn open_fresh(&mut self, content: impl Content, page: PageId) {
        self.open_tab(Tab::new(Document::fresh(content)), Some(page));
    }

    /// Adds a tab. A preview replaces the last preview of its kind. An ordinary tab replaces that
    /// preview only if the user never chose it.
    pub(super) fn open_tab(&mut self, tab: Tab, page: Option<PageId>) {
        let gives_way = |old: &Tab| {
            let is_unchosen =
                self.workspace.has_first_puzzle || old.document.home().source.is_none();
            let is_same_kind = old.document.kind() == tab.document.kind();
            let is_idle = !self.workspace.workers.is_adding_to(old.id());
            old.is_preview && is_idle && is_same_kind && (tab.is_preview || is_unchosen)
        };
        let replaced = self.workspace.tabs.latest(gives_way).map(Tab::id);
        self.put_tab(tab, replaced, page);
    }

    /// Puts a tab in the place of another, or else at the end.
    pub(super) fn put_tab(&mut self, tab: Tab, replaced: Option<DocumentId>, page: Option<PageId>) {
        let id = tab.id();
        let removed = replaced.and_then(|old| self.workspace.tabs.remove(old));
        if let Some((_, old)) = &removed {
            self.views.transfer(old.id(), id);
        }
        let index = removed.map_or(usize::MAX, |(index, _)| index);
        self.workspace.tabs.insert(index, tab);
        self.show_opened(id, page);
    }

    /// Shows a document that the user has just opened. A page that uses a puzzle beside its own
    /// document, as the script editor does, stays on show when a puzzle is opened.
    pub(super) fn show_opened(&mut self, id: DocumentId, page: Option<PageId>) {
        self.workspace.tabs.select(id);
        let draft = self.workspace.tabs.get(id).and_then(Tab::draft);
        let (has_puzzle, is_unfinished) = (
            draft.is_some(),
            draft.is_some_and(|draft| draft.puzzle().is_err()),
        );
        match page {
            Some(page) => self.turn_to(page),
            // A map that came without its start or its goal is finished in Draw.
            None if is_unfinished => self.turn_to(PageId::DRAW),
            None if has_puzzle && self.page.is_about_puzzle() => self.turn_to(self.page.id),
            None => self.show_tab(id),
        }
    }

    pub(super) fn apply_to_tab(&mut self, id: DocumentId, action: TabAction) {
        let tabs = &mut self.workspace.tabs;
        let Some(tab) = tabs.get_mut(id) else { return };
        match action {
            TabAction::Select => self.show_tab(id),
            TabAction::ShowLevel(level) => {
                if tab.pack().is_some_and(|pack| level < pack.levels.len()) {
                    tab.level = level;
                    tabs.select(id);
                }
            }
            TabAction::Keep => tab.is_preview = false,
            TabAction::Duplicate => {
                let mut copy = Tab::boxed(tab.document.duplicate());
                copy.level = tab.level;
                let copy_id = copy.id();
                tabs.insert(tabs.position(id).map_or(0, |index| index + 1), copy);
                self.show_tab(copy_id);
            }
            TabAction::MoveTo(index) => tabs.move_to(id, index),
            TabAction::Close if tab.document.is_unsaved() => {
                let question = question_before_closing(tab);
                self.ask(question);
            }
            TabAction::Close | TabAction::Discard => self.close_tab(id),
        }
    }

    pub(super) fn close_tab(&mut self, id: DocumentId) {
        let was_on_show = self.page_tab().is_some_and(|tab| tab.id() == id);
        self.workspace
            .workers
            .stop(|activity| activity.document == Some(id));
        self.workspace.tabs.close(id);
        self.refresh();
        if let Some(next) = self.workspace.tabs.latest(|_| was_on_show).map(Tab::id) {
            self.show_tab(next);
        }
    }
}

fn question_before_closing(tab: &Tab) -> Question {
    let (document, title) = (tab.id(), tab.document.title());
    let flaw = tab.document.flaw();
    let text = match &flaw {
        None => format!("“{title}” has changes that are not saved."),
        Some(flaw) => format!("“{title}” is not saved, and cannot be yet: {flaw}."),
    };
    let save = Action::Save(Save {
        document,
        path: None,
        then_close: true,
    });
    let mut choices = Vec::from_iter(flaw.is_none().then_some((Choice::Harmless("Save"), save)));
    choices.push((
        Choice::Destructive("Discard"),
        Action::Tab(document, TabAction::Discard),
    ));
    Question::new("Unsaved work", text, choices)
}
