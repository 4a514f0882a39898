//! The keyboard shortcuts of the commands.

use eframe::egui::{Key, KeyboardShortcut, Modifiers};

use crate::app::model::{Command, Topic, Work};
use crate::puzzle::Kind;

impl Command {
    pub(crate) fn shortcut(self) -> Option<KeyboardShortcut> {
        let plain = Modifiers::COMMAND;
        let shifted = Modifiers::COMMAND | Modifiers::SHIFT;
        let (modifiers, key) = match self {
            Self::New(kind) => (*[plain, shifted].get(kind as usize)?, Key::N),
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
            Self::Present => (Modifiers::NONE, Key::F11),
            Self::ToggleLibrary => (plain, Key::B),
            Self::ResetView => (plain, Key::R),
            Self::FindPuzzle => (plain, Key::F),
            Self::AddScene => (plain, Key::D),
            Self::Help(Topic::Rules) => (Modifiers::NONE, Key::F1),
            _ => return None,
        };
        Some(KeyboardShortcut::new(modifiers, key))
    }

    /// The commands that may have a shortcut. One with Shift comes before its twin without, which would match too.
    #[rustfmt::skip]
    pub(crate) fn with_shortcuts(saving: Work) -> impl Iterator<Item = Self> {
        Kind::ALL.iter().rev().map(|&kind| Self::New(kind)).chain([
            Self::Generate, Self::Open, Self::OpenPath, Self::SaveAs(saving), Self::Save(saving), Self::Quit,
            Self::Redo, Self::Undo, Self::CopyPuzzle, Self::Paste,
            Self::Run, Self::Stop, Self::Present, Self::ToggleLibrary, Self::ResetView,
            Self::FindPuzzle, Self::AddScene, Self::Help(Topic::Rules),
        ])
    }
}
