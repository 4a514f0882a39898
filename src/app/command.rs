//! The things that have a name in the menus: their words, their shortcuts, and what they do.

use eframe::egui::{Key, KeyboardShortcut, Modifiers, ViewportCommand};

use super::App;
use super::canvas::hand::DIGITS;
use super::dialogs::{Dialog, generate, help};
use super::document::{Document, Work};
use super::files::opening::{Departure, Destination};
use super::files::picker::Purpose;
use super::pages::PageId;
use super::picture::handout::{Handout, Image};
use crate::format::Format;
use crate::globe::{Arrangement, Globe};
use crate::puzzle::{Draft, Kind, Move, Sketch};
use crate::slide::Layout;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    New(Kind),
    Generate,
    Open,
    OpenPath,
    AddFolder,
    Save(Work),
    SaveAs(Work),
    Export { image: Image, solution: bool },
    Quit,
    Undo,
    Redo,
    CopyPuzzle,
    CopyPlain,
    CopySolution,
    Paste,
    Run,
    Stop,
    Show(PageId),
    ToggleLibrary,
    ResetView,
    Help(help::Topic),
}

impl Command {
    /// Its label, and its tooltip.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::New(Kind::Slide) => ("New board", "An empty board to draw on"),
            Self::New(Kind::Globe) => ("New globe", "A solved globe to scramble"),
            Self::Generate => ("Generate…", "Make a puzzle that takes exactly as many moves as you ask"),
            Self::Open => ("Open…", "Open a puzzle of any format, or a script"),
            Self::OpenPath => ("Open by path…", "Type or paste the path of a file or a folder"),
            Self::AddFolder => ("Add a folder…", "List a folder's puzzles in the library"),
            Self::Save(Work::Puzzle) => ("Save", "Save the puzzle"),
            Self::Save(Work::Script) => ("Save script", "Save the heuristic in the editor"),
            Self::SaveAs(Work::Puzzle) => {
                ("Save as…", "Save the puzzle as .ron, a globe as .mb, or a plain board as .txt")
            }
            Self::SaveAs(Work::Script) => ("Save script as…", "Save the heuristic as a new .rhai file"),
            Self::Export { image: Image::Svg, solution: false } => {
                ("Puzzle as SVG…", "The start, for a handout")
            }
            Self::Export { image: Image::Png, solution: false } => {
                ("Puzzle as PNG…", "The start, for a handout")
            }
            Self::Export { image: Image::Svg, .. } => ("With its solution as SVG…", "Solve the puzzle first"),
            Self::Export { image: Image::Png, .. } => ("With its solution as PNG…", "Solve the puzzle first"),
            Self::Quit => ("Quit", "Close Puzzlescope"),
            Self::Undo => ("Undo", "Take back the last edit, or in Play the last move"),
            Self::Redo => ("Redo", "Make the edit again"),
            Self::CopyPuzzle => ("Copy puzzle", "Put the puzzle on the clipboard as RON"),
            Self::CopyPlain => (
                "Copy as grid or .mb",
                "Put a plain board on the clipboard as a grid, or a globe as .mb text",
            ),
            Self::CopySolution => ("Copy solution", "Put the moves on the clipboard"),
            Self::Paste => {
                ("Paste puzzle", "Open the text on the clipboard: RON, .mb, a grid or a DriftingDroids dump")
            }
            Self::Run => ("Run", "Solve, race, audit or check: whatever this page does"),
            Self::Stop => ("Stop", "Stop every search"),
            Self::Show(page) => page.words(),
            Self::ToggleLibrary => ("Library", "Show or hide the list of puzzles"),
            Self::ResetView => ("Reset view", "Fit the board, or turn the globe back to its first view"),
            Self::Help(topic) => (topic.title(), "Open the help"),
        }
    }

    pub(super) fn shortcut(self) -> Option<KeyboardShortcut> {
        let (plain, shifted) = (Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
        let (modifiers, key) = match self {
            Self::New(Kind::Slide) => (plain, Key::N),
            Self::New(Kind::Globe) => (shifted, Key::N),
            Self::Generate => (plain, Key::G),
            Self::Open => (plain, Key::O),
            Self::OpenPath => (plain, Key::L),
            Self::Save(_) => (plain, Key::S),
            Self::SaveAs(_) => (shifted, Key::S),
            Self::Quit => (plain, Key::Q),
            Self::Undo => (plain, Key::Z),
            Self::Redo => (shifted, Key::Z),
            Self::CopyPuzzle => (plain, Key::C),
            Self::Paste => (plain, Key::V),
            Self::Run => (plain, Key::Enter),
            Self::Stop => (plain, Key::Period),
            Self::Show(page) => (plain, DIGITS[page as usize]),
            Self::ToggleLibrary => (plain, Key::B),
            Self::ResetView => (plain, Key::R),
            Self::Help(help::Topic::Rules) => (Modifiers::NONE, Key::F1),
            _ => return None,
        };
        Some(KeyboardShortcut::new(modifiers, key))
    }

    /// Those with a shortcut. One with Shift comes before its twin without, which would match too.
    pub(super) fn with_shortcuts(saving: Work) -> impl Iterator<Item = Self> {
        let files =
            [Self::New(Kind::Globe), Self::New(Kind::Slide), Self::Generate, Self::Open, Self::OpenPath];
        let edits = [
            Self::SaveAs(saving),
            Self::Save(saving),
            Self::Quit,
            Self::Redo,
            Self::Undo,
            Self::CopyPuzzle,
            Self::Paste,
        ];
        let others =
            [Self::Run, Self::Stop, Self::ToggleLibrary, Self::ResetView, Self::Help(help::Topic::Rules)];
        files.into_iter().chain(edits).chain(others).chain(PageId::ALL.map(Self::Show))
    }
}

impl App {
    /// The solution on this page, or else the one that Solve found.
    fn solution(&mut self) -> Option<Vec<Move>> {
        [self.page, PageId::Solve]
            .into_iter()
            .find_map(|page| self.pages.get(page).solution().map(<[_]>::to_vec))
    }

    pub(super) fn allows(&mut self, command: Command) -> bool {
        match command {
            Command::Undo if self.page == PageId::Play => self.pages.play.has_moves(),
            Command::Redo if self.page == PageId::Play => false,
            Command::Undo => self.desk.document.can_undo(),
            Command::Redo => self.desk.document.can_redo(),
            Command::CopySolution | Command::Export { solution: true, .. } => self.solution().is_some(),
            Command::CopyPuzzle | Command::CopyPlain => self.desk.document.puzzle().is_ok(),
            Command::Stop => self.pages.activity().is_some(),
            _ => true,
        }
    }

    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::New(kind) => {
                let sketch = match kind {
                    Kind::Slide => Sketch::Slide(Layout::new(8, 8).expect("8 × 8 is within the limits")),
                    Kind::Globe => Sketch::Globe(Globe::new(Arrangement::solved())),
                };
                self.depart(Departure::to_puzzle(
                    Document::fresh(Draft::unnamed(sketch)),
                    Some(PageId::Edit),
                ));
            }
            Command::Generate => {
                self.dialogs.push(Dialog::Generate(Box::new(generate::Form::new(self.desk.kind()))))
            }
            Command::Open => self.ask_for_path(Purpose::Open),
            Command::OpenPath => self.ask_to_type_path(Purpose::Open),
            Command::AddFolder => self.ask_for_path(Purpose::LibraryFolder),
            Command::Save(work) => self.save(work, None),
            Command::SaveAs(work) => self.save_as(work, None),
            Command::Export { image, solution } => {
                let moves = self.solution().filter(|_| solution);
                let handout = Handout::new(&self.desk.document, moves, self.desk.canvas.camera());
                self.ask_for_path(Purpose::Picture(Box::new(handout), image));
            }
            Command::Quit => self.depart(Departure::to(Destination::Exit)),
            Command::Undo if self.page == PageId::Play => self.pages.play.take_back(),
            Command::Undo => self.revise(Document::undo),
            Command::Redo => self.revise(Document::redo),
            Command::CopyPuzzle => self.copy_puzzle(Format::Ron),
            Command::CopyPlain => {
                self.copy_puzzle(if self.desk.kind() == Kind::Globe { Format::Marble } else { Format::Grid })
            }
            Command::CopySolution => {
                let text = Move::list(&self.solution().unwrap_or_default());
                self.context.copy_text(text);
                self.desk.say("Copied the solution.");
            }
            Command::Paste => self.context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Run => {
                // The editor's own way to run is to hand over to the solver.
                self.page = if self.page == PageId::Edit { PageId::Solve } else { self.page };
                self.pages.get(self.page).run(&mut self.desk);
            }
            Command::Stop => PageId::ALL.into_iter().for_each(|page| self.pages.get(page).stop()),
            Command::Show(page) => {
                self.page = page;
                self.desk.status.clear();
            }
            Command::ToggleLibrary if !self.has_room_for_library() => {
                self.desk.say(
                    "There is no room for the library beside this page. Widen the window, or go to Solve.",
                );
            }
            Command::ToggleLibrary => self.desk.settings.show_library ^= true,
            Command::ResetView => self.desk.canvas.reset_view(),
            Command::Help(topic) => self.dialogs.push(Dialog::Help(topic)),
        }
    }

    fn copy_puzzle(&mut self, format: Format) {
        match format.write(self.desk.document.draft()) {
            Ok(text) => {
                self.context.copy_text(text);
                self.desk.say("Copied the puzzle.");
            }
            Err(error) => self.complain("It cannot be copied that way", error),
        }
    }
}
