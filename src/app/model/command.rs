//! The things that have a name in the menus.

use super::Work;
use crate::puzzle::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    New(Kind),
    NewGame,
    Generate,
    Open,
    OpenPath,
    AddFolder,
    Save(Work),
    SaveAs(Work),
    Export,
    Booklet,
    AddScene,
    Quit,
    Undo,
    Redo,
    CopyPuzzle,
    CopyPlain,
    CopyDump,

    CopySolution,
    Paste,
    Run,
    Stop,
    Present,
    ToggleLibrary,
    FindPuzzle,
    ToggleWholeGlobe,
    ResetView,
    Help(Topic),
}

/// A part of the help. Its name is its title.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub(crate) enum Topic {
    Rules,
    Shortcuts,
    Counters,
    Algorithms,
    About,
}

impl Command {
    /// The command's label, and its tooltip.
    pub(crate) fn words(self) -> (String, &'static str) {
        let (label, tooltip) = match self {
            Self::New(kind) => {
                let info = kind.info();
                return (format!("New {}", info.noun), info.blank_in_words);
            }
            Self::NewGame => (
                "New game",
                "A fresh globe, or a board with four tokens and 17 targets to play in rounds",
            ),
            Self::Generate => (
                "Generate…",
                "Make a puzzle that takes exactly as many moves as you ask",
            ),
            Self::Open => (
                "Open…",
                "Open a puzzle of any format, a script, a lesson or a study",
            ),
            Self::OpenPath => (
                "Open by path…",
                "Type or paste the path of a file or a folder",
            ),
            Self::AddFolder => ("Add a folder…", "List a folder's puzzles in the library"),
            Self::Save(Work::Puzzle) => ("Save", "Save the puzzle"),
            Self::Save(Work::Script) => ("Save script", "Save the heuristic in the editor"),
            Self::SaveAs(Work::Puzzle) => (
                "Save as…",
                "Save the puzzle as .ron, a globe as .mb, or a board as .txt or .dump",
            ),
            Self::SaveAs(Work::Script) => {
                ("Save script as…", "Save the heuristic as a new .rhai file")
            }
            Self::Save(Work::Lesson) => ("Save lesson", "Save your lesson, with its puzzles"),
            Self::SaveAs(Work::Lesson) => {
                ("Save lesson as…", "Save your lesson as a new .lesson file")
            }
            Self::Export => (
                "Export picture…",
                "Save the puzzle as PNG, SVG or PDF, with the solution if one is on show",
            ),
            Self::Booklet => (
                "Print a booklet…",
                "Put puzzles on pages, with their solutions at the back",
            ),
            Self::AddScene => (
                "Add this scene",
                "Add what is on show to your own lesson, under Learn",
            ),
            Self::FindPuzzle => (
                "Find a puzzle",
                "Go to the library's filter. Enter opens the first match",
            ),
            Self::ToggleWholeGlobe => (
                "Far side and strips",
                "Show the back of the globe too, and its three rings laid out flat",
            ),
            Self::Quit => ("Quit", "Close Puzzlescope"),
            Self::Undo => ("Undo", "Take back the last edit, or in Play the last move"),
            Self::Redo => ("Redo", "Make the edit again"),
            Self::CopyPuzzle => ("Copy puzzle", "Put the puzzle on the clipboard as RON"),
            Self::CopyPlain => (
                "Copy as grid or .mb",
                "Put a plain board on the clipboard as a grid, or a globe as .mb text",
            ),
            Self::CopyDump => (
                "Copy for DriftingDroids",
                "Put a board on the clipboard as a dump that DriftingDroids can load",
            ),
            Self::CopySolution => ("Copy solution", "Put the moves on the clipboard"),
            Self::Paste => (
                "Paste puzzle",
                "Open the text on the clipboard, in any format that a file can have",
            ),
            Self::Run => (
                "Run",
                "Solve, race, audit or check: whatever this page does",
            ),
            Self::Stop => ("Stop", "Stop every search"),

            Self::Present => ("Present", "Fill the screen with this page, in large type"),
            Self::ToggleLibrary => ("Library", "Show or hide the list of puzzles"),
            Self::ResetView => (
                "Reset view",
                "Fit the board, or turn the globe back to its first view",
            ),
            Self::Help(topic) => (topic.into(), "Open the help"),
        };
        (label.to_owned(), tooltip)
    }
}
