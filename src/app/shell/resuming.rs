//! Notes where the window is left, and goes back there at the next start.

use super::App;
use crate::app::model::files::session::Session;
use crate::app::pages::PAGES;
use crate::app::pages::booklet::BookletPage;
use crate::app::pages::play::Play;
use crate::explain::race::MAX_LANES;

impl App {
    /// Failing to write it loses no work, so that is not reported.
    pub(super) fn note_session(&mut self) {
        let (mut played, mut left) = Default::default();
        self.call_page(|play: &mut Play, cx| (played, left) = (play.played(cx), play.left.clone()));
        let mut booklet = Default::default();
        self.call_page(|page: &mut BookletPage, _| booklet = page.kept());
        let session = Session::of(
            &self.workspace,
            PAGES[self.page].id.0,
            self.pages[self.page].bookmark(),
            &played,
            left.as_ref(),
            booklet,
        );
        self.autosave
            .home
            .iter()
            .for_each(|home| drop(session.write(home)));
    }

    pub(super) fn resume_session(&mut self) {
        let Some(session) = self.autosave.home.as_deref().and_then(Session::read) else {
            return;
        };
        self.page = PAGES
            .iter()
            .position(|row| row.id.0 == session.page)
            .unwrap_or(self.page);
        if let Some(booklet) = session.booklet() {
            self.call_page(|page: &mut BookletPage, cx| page.take_up(booklet, cx));
        }
        self.call_page(|play: &mut Play, _| play.take_up(session.played(), session.left_game()));
        let Some(document) = session.document() else {
            return;
        };
        self.open_document(document, None);
        let lanes = session.lanes(&self.workspace);
        if (2..=MAX_LANES).contains(&lanes.len()) {
            self.workspace.lanes = lanes;
        }
        if let Some(bookmark) = session.bookmark(&self.workspace) {
            self.call(self.page, |page, cx| page.go_to(bookmark, cx));
        }
    }
}
