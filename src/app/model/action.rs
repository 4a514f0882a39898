//! Everything that can be asked of the window, as plain data. Pages and dialogs return actions, and
//! the shell applies them.

use std::path::{Path, PathBuf};

use super::document::{DocumentEdit, DocumentId, Stroke, Tab};
use super::play_log::Round;
use super::{Command, LimitChoice, Method, PageId, Purpose, Save};
use crate::format::Source;
use crate::puzzle::{Draft, Move, Puzzle, Report};
use crate::search::conventions::Conventions;

pub(crate) enum Action {
    Command(Command),
    Show(PageId),
    /// Puts a line in the status bar.
    Say(String),
    Ask(Question),
    /// Puts a text on the clipboard.
    CopyText(String),

    /// Changes a document of any kind. `PageContext::edit` makes these.
    Edit(DocumentEdit),
    /// Replaces a puzzle. `PageContext::puzzle_edit` makes these.
    EditPuzzle(PuzzleEdit),
    /// Replaces the board with another round of it.
    BeginRound(Draft),
    /// Goes back to the round before.
    UndoRound,

    /// Reads a document in the background, and then opens it.
    Load(Load),
    /// Adds a tab, and turns to the page given, or else to one that can show the document.
    Open(Tab, Option<PageId>),
    /// Files have been dropped on the window.
    Drop(Vec<PathBuf>),
    Paste(String),
    Tab(DocumentId, TabAction),
    AddToPack(PackAddition),
    /// Turns to the form for a set, with the puzzles of this pack chosen.
    SetAsHomework(DocumentId),
    Save(Save),
    /// Quits, though unsaved work could not be kept for the next start.
    QuitAnyway,

    /// Turns to Play, and makes a move there.
    PlayMove(Move),
    /// Turns to Solve and shows a report, if the report's puzzle is still the current one.
    ShowReport(Box<(Puzzle, Report)>),
    LookInside(Method),
    /// Opens the next puzzle in the library that has not been won.
    OpenNext,
    /// Records the moves that have been played on a puzzle so far.
    NoteRound(Round),
    /// The current puzzle has been won by hand. A win with help does not count as a best score.
    NoteWin {
        moves: usize,
        was_helped: bool,
    },
    /// Records how many scenes of the named bundled lesson the user has gone through.
    NoteProgress(String, usize),
    /// Records the folder of the latest homework set.
    NoteSet(PathBuf),
    /// A homework set has been made or changed, so marks from before may be wrong.
    CountSetWritten,

    SetLanes(Vec<Method>),
    SetLimits(LimitChoice),
    /// Sets the conventions for every map that has none of its own.
    SetConventions(Conventions),
    SetSpeed(f32),
    SetCameraFollows(bool),
    /// Takes a folder or a pack off the library.
    HideFromLibrary(PathBuf),
    /// Shows a file in the system's file manager.
    ShowInFolder(PathBuf),

    AskForPath(Purpose),
    TypePath(Purpose),
    /// The system's file dialog has closed without a path, which may also mean that it failed.
    NoPathChosen(Purpose),
    /// `confirmed` says that the user has agreed to replace any file of just that name.
    UsePath {
        purpose: Purpose,
        path: PathBuf,
        confirmed: bool,
    },
    /// Runs the page on show, now that the user has agreed to replace whatever the run replaces.
    RunConfirmed,
}

/// A new draft for a puzzle. It names its document, because another tab may have been selected by
/// the time that it is applied.
pub(crate) struct PuzzleEdit {
    pub(crate) document: DocumentId,
    /// The puzzle's index, if the document is a pack.
    pub(crate) level: Option<usize>,
    pub(crate) draft: Draft,
    pub(crate) stroke: Option<Stroke>,
}

/// What is to be done with one tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TabAction {
    Select,
    /// Selects the tab of a pack, and shows the level at this index.
    ShowLevel(usize),
    /// Turns a preview into an ordinary tab, which the next preview does not replace.
    Keep,
    Duplicate,
    MoveTo(usize),
    /// Closes the tab, or asks first if its document is unsaved.
    Close,
    /// Closes the tab without saving.
    Discard,
}

/// A document to read.
#[derive(Clone)]
pub(crate) struct Load {
    pub(crate) source: Source,
    pub(crate) mode: LoadMode,
    /// An earlier result to show, with the puzzle that it is about.
    pub(crate) report: Option<Box<(Puzzle, Report)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoadMode {
    /// In a tab of its own.
    Keep,
    /// In the tab that browsing reuses.
    Preview,
    /// As a copy without a file.
    Duplicate,
}

impl Action {
    pub(crate) fn load(source: Source, mode: LoadMode) -> Self {
        Self::Load(Load {
            source,
            mode,
            report: None,
        })
    }
}

/// Puzzles to add to a pack.
#[derive(Clone)]
pub(crate) struct PackAddition {
    /// `None` stands for a new pack.
    pub(crate) pack: Option<DocumentId>,
    /// The index in the pack that the first puzzle gets. `None` stands for the end.
    pub(crate) at: Option<usize>,
    pub(crate) levels: NewLevels,
}

/// Puzzles on their way into a pack.
#[derive(Clone)]
pub(crate) enum NewLevels {
    Drafts(Vec<Draft>),
    /// Puzzles, folders and packs, which have yet to be read.
    Sources(Vec<Source>),
}

/// A question for the user. With no choices it is just a message.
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
    /// A choice that loses something, so Enter never takes it.
    Destructive(&'static str),
    /// A choice that cannot be taken yet. The dialog says why.
    Unavailable(&'static str),
}

impl Question {
    /// A message that the user only has to acknowledge.
    pub(crate) fn message(title: &'static str, text: impl ToString) -> Self {
        Self {
            dismissal: "OK",
            ..Self::new(title, text.to_string(), Vec::new())
        }
    }

    /// The message that a chosen path is no folder.
    pub(crate) fn no_folder(path: &Path) -> Self {
        let text = format!("There is no folder {}.", path.display());
        Self::message("That is not a folder", text)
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
