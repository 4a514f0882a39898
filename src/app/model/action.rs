//! Everything that can be asked of the window, as plain data. Pages and dialogs return actions, and the shell
//! applies them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file_writer::FileWriter;
use super::files::settings::Theme;
use super::{Command, LimitChoice, Method, Stroke, Transition, UnsavedChoice, Work};
use crate::explain::lesson::Lesson;
use crate::format::{self, Error, Source};
use crate::picture::{Page, export};
use crate::puzzle::{Draft, Move, Puzzle, Report};
use crate::system::names;

/// A page, by its title. The table of pages is in `pages/table.rs`; those named here are led to from elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PageId(pub(crate) &'static str);

impl PageId {
    pub(crate) const SOLVE: Self = Self("Solve");
    pub(crate) const EDIT: Self = Self("Draw");
    pub(crate) const LESSONS: Self = Self("Lessons");
    pub(crate) const BOOKLET: Self = Self("Booklet");
    pub(crate) const PLAY: Self = Self("Play");
    pub(crate) const RACE: Self = Self("Race");
    pub(crate) const INSIDE: Self = Self("Look inside");
    pub(crate) const HEURISTICS: Self = Self("A heuristic");
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Command(Command),
    Show(PageId),
    /// Puts a line in the status bar.
    Say(String),
    Edit(Draft, Option<Stroke>),
    /// Replaces the board with another round of it.
    BeginRound(Draft),
    /// Goes back to the round before.
    UndoRound,
    EditScript(String),
    EditLesson(Lesson),
    /// So many scenes of the bundled lesson of this name have been gone through.
    NoteProgress(String, usize),
    /// The folder of the latest homework set.
    NoteSet(PathBuf),
    /// Turns to Play, and makes a move there.
    PlayMove(Move),
    /// Files have been dropped on the window.
    Drop(Vec<PathBuf>),
    SetLanes(Vec<Method>),
    SetLimits(LimitChoice),
    SetTheme(Theme),
    SetSpeed(f32),
    SetCameraFollows(bool),
    HideFolder(PathBuf),
    /// Opens a puzzle, perhaps to show an earlier result on it.
    Open(Source, Option<Box<(Puzzle, Report)>>),
    /// Shows a result, unless the open puzzle is not the one that it is about.
    ShowReport(Box<(Puzzle, Report)>),
    /// Opens the next puzzle in the library that has not been won.
    OpenNext,
    /// The open puzzle has been won by hand, in so many moves.
    NoteWin(usize),
    Paste(String),
    GoTo(Transition),
    /// Deals with the unsaved work that stands in the way of a transition.
    Settle(Work, UnsavedChoice, Transition),
    DeleteRecoveryFile(PathBuf),
    AskForPath(Purpose),
    TypePath(Purpose),
    /// `confirmed` says that the user has agreed to replace any file of just that name.
    UsePath {
        purpose: Purpose,
        path: PathBuf,
        confirmed: bool,
    },
    SaveTo(Work, PathBuf, Option<Transition>),
    /// Runs the page on show, now that the user has agreed to what that replaces.
    RunConfirmed,
    LookInside(Method),
    Ask(Question),
    /// Stops every search but this page's, which then has the whole memory budget.
    StopAllBut(PageId),
}

/// A question for the user. With no choices it is just a message.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub(crate) title: &'static str,
    pub(crate) text: String,
    pub(crate) choices: Vec<(Choice, Action)>,
    /// The label of the button that does nothing.
    pub(crate) dismissal: &'static str,
}

/// A button of a dialog, with its label.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Choice {
    Harmless(&'static str),
    /// It loses something, so it is never the one that Enter takes.
    Destructive(&'static str),
}

impl Question {
    /// Something to be acknowledged.
    pub(crate) fn message(title: &'static str, text: impl ToString) -> Self {
        Self {
            dismissal: "OK",
            ..Self::new(title, text.to_string(), Vec::new())
        }
    }

    /// A question that can be cancelled.
    pub(crate) fn new(title: &'static str, text: String, choices: Vec<(Choice, Action)>) -> Self {
        Self {
            title,
            text,
            choices,
            dismissal: "Cancel",
        }
    }
}

/// A path that the page on show wants for itself. The page declares it, and hears of the choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathField {
    /// Each holds the title of its dialog.
    File(&'static str),
    Folder(&'static str),
}

impl PathField {
    pub(crate) fn title(self) -> &'static str {
        let (Self::File(title) | Self::Folder(title)) = self;
        title
    }
}

/// What a path is wanted for.
#[derive(Clone, Debug)]
pub(crate) enum Purpose {
    Open,
    LibraryFolder,
    Field(PathField),

    /// To save work, and then to make the transition that it stood in the way of.
    Save(Work, Option<Transition>),
    /// To write a file. Its path may have any of the `extensions`, of which the first is the usual one.
    Export {
        stem: String,
        extensions: &'static [&'static str],
        writer: FileWriter,
    },
}

impl Purpose {
    pub(crate) fn export(
        stem: &str,
        extensions: &'static [&'static str],
        write: impl Fn(&Path) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        Self::Export {
            stem: names::file_stem(stem),
            extensions,
            writer: FileWriter(Arc::new(write)),
        }
    }

    pub(crate) fn picture(stem: &str, page: impl Fn() -> Page + Send + Sync + 'static) -> Self {
        Self::export(stem, &["png", "svg", "pdf"], move |path| {
            export::save(page(), path)
        })
    }

    pub(crate) fn text(stem: &str, extensions: &'static [&'static str], text: String) -> Self {
        Self::export(stem, extensions, move |path| {
            format::save(path, text.as_bytes())
        })
    }

    pub(crate) fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a file",
            Self::LibraryFolder => "Add a folder to the library",
            Self::Field(field) => field.title(),
            Self::Save(Work::Puzzle, _) => "Save the puzzle",
            Self::Save(Work::Script, _) => "Save the script",
            Self::Save(Work::Lesson, _) => "Save the lesson",
            Self::Export {
                extensions: [_], ..
            } => "Export",
            Self::Export { .. } => "Export as PNG, SVG or PDF",
        }
    }
}
