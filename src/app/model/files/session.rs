//! Where the window was left: its puzzle, page, lanes and step, and the game that was being played.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::stored::{self, Stored, VERSION};
use crate::app::model::play_log::{Round, Win};
use crate::app::model::{Bookmark, Document, Method, Workspace};
use crate::explain::lesson::SceneView;
use crate::format::stored::StoredSearch;
use crate::format::{Error, Source, native};
use crate::puzzle::Puzzle;
use crate::search::Limits;

const FILE_NAME: &str = "session.ron";

/// The field names here are a file format: add to them, but never change them.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Session {
    version: u32,
    pub(crate) page: String,
    /// The puzzle's file, or its built-in name.
    source: Option<String>,
    /// The puzzle's RON in each round so far, where its source does not tell that.
    rounds: Vec<String>,
    /// The same for a game that was left for another puzzle.
    left_game: Vec<String>,
    played: Vec<Played>,
    lanes: Vec<StoredSearch>,
    /// The booklet's title, and its puzzles as RON.
    booklet: (String, Vec<String>),
    /// The view, the searches and the step of the page, and whether to run those again.
    bookmark: Option<(SceneView, Vec<StoredSearch>, usize, bool)>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Played {
    puzzle: String,
    moves: Vec<String>,
    win: Option<Win>,
}

impl Session {
    pub(crate) fn of(
        workspace: &Workspace,
        page: &str,
        bookmark: Option<Bookmark>,
        played: &[Round],
        left_game: Option<&Document>,
        (title, puzzles): (String, Vec<Puzzle>),
    ) -> Self {
        let document = &workspace.document;
        let searches = |methods: &[Method]| {
            methods
                .iter()
                .flat_map(|method| workspace.request(method, Limits::default()))
                .map(|request| StoredSearch::of(&request))
                .collect()
        };
        // Unsaved work that was not kept has been given up.
        let rounds = Some(document.rounds()).filter(|rounds| {
            rounds.len() > 1 || document.source.is_none() && !document.is_unsaved()
        });
        let played = played.iter().map(|round| Played {
            puzzle: native::write(&round.draft),
            moves: round.moves.iter().map(ToString::to_string).collect(),
            win: round.win,
        });
        Self {
            version: VERSION,
            page: page.to_owned(),
            source: document.source.as_ref().map(Source::label),
            rounds: rounds.into_iter().flatten().map(native::write).collect(),
            left_game: left_game
                .into_iter()
                .flat_map(Document::rounds)
                .map(native::write)
                .collect(),
            played: played.collect(),
            booklet: (
                title,
                puzzles
                    .iter()
                    .map(|puzzle| native::write(&puzzle.draft()))
                    .collect(),
            ),
            lanes: searches(&workspace.lanes),
            bookmark: bookmark.map(|bookmark| {
                (
                    bookmark.view,
                    searches(&bookmark.methods),
                    bookmark.step,
                    bookmark.is_quick,
                )
            }),
        }
    }

    pub(crate) fn read(home: &Path) -> Option<Self> {
        if let Stored::Read(session) = stored::read(&home.join(FILE_NAME)) {
            Some(session)
        } else {
            None
        }
    }

    pub(crate) fn write(&self, home: &Path) -> Result<(), Error> {
        match stored::read::<Self>(&home.join(FILE_NAME)) {
            Stored::Foreign => Ok(()),
            _ => stored::write(&home.join(FILE_NAME), self),
        }
    }

    /// The puzzle in its latest round, if it can still be had.
    pub(crate) fn document(&self) -> Option<Document> {
        in_latest_round(self.source.as_deref(), &self.rounds)
    }

    pub(crate) fn left_game(&self) -> Option<Document> {
        in_latest_round(None, &self.left_game)
    }

    pub(crate) fn played(&self) -> Vec<Round> {
        let round = |played: &Played| {
            let draft = native::read_draft(&played.puzzle, true).ok()?;
            let puzzle = draft.puzzle().ok()?;
            Some(Round {
                moves: played
                    .moves
                    .iter()
                    .map_while(|word| puzzle.parse_move(word))
                    .collect(),
                draft,
                win: played.win,
            })
        };
        self.played.iter().filter_map(round).collect()
    }

    pub(crate) fn booklet(&self) -> Option<(String, Vec<Puzzle>)> {
        let (title, texts) = &self.booklet;
        (!texts.is_empty()).then(|| {
            (
                title.clone(),
                texts
                    .iter()
                    .flat_map(|text| crate::format::parse(text.as_bytes()))
                    .collect(),
            )
        })
    }

    pub(crate) fn lanes(&self, workspace: &Workspace) -> Vec<Method> {
        methods(&self.lanes, workspace)
    }

    pub(crate) fn bookmark(&self, workspace: &Workspace) -> Option<Bookmark> {
        let &(view, ref searches, step, is_quick) = self.bookmark.as_ref()?;
        Some(Bookmark {
            view,
            methods: methods(searches, workspace),
            step,
            is_quick,
        })
    }
}

fn in_latest_round(source: Option<&str>, rounds: &[String]) -> Option<Document> {
    let mut rounds = rounds
        .iter()
        .filter_map(|text| native::read_draft(text, false).ok());
    let mut document = match source {
        Some(source) => Document::open(Source::of(source.as_ref())).ok()?,
        None => Document::fresh(rounds.next()?),
    };
    let first = document.draft().clone();
    rounds
        .filter(|round| round.is_same_game(&first))
        .for_each(|round| document.begin_round(round));
    Some(document)
}

fn methods(searches: &[StoredSearch], workspace: &Workspace) -> Vec<Method> {
    let requests = searches
        .iter()
        .flat_map(StoredSearch::request)
        .filter(|request| request.check(workspace.kind()).is_ok());
    requests
        .map(|request| Method::of_request(request, &workspace.usual_heuristic()))
        .collect()
}
