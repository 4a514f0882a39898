//! A change that would put an end to open work: another puzzle, another script or lesson, or quitting.

use std::path::{Path, PathBuf};

use super::document::LessonDocument;
use super::{Document, ScriptDocument, Work};
use crate::puzzle::{Puzzle, Report};

#[derive(Clone, Debug)]
pub(crate) enum Destination {
    Puzzle(Box<Document>),
    /// A puzzle to open in the editor.
    Draft(Box<Document>),
    /// A puzzle to play.
    Game(Box<Document>),
    /// A puzzle, with an earlier result to show.
    Result(Box<Document>, Box<(Puzzle, Report)>),
    Lesson(LessonDocument),
    Script(ScriptDocument),
    Exit,
}

#[derive(Clone, Debug)]
pub(crate) struct Transition {
    pub(crate) to: Destination,
    /// The recovery file that the new work comes from.
    pub(crate) recovered_from: Option<PathBuf>,
    /// Unsaved work that the user has chosen to keep for next time or to discard.
    pub(crate) settled: Vec<(Work, UnsavedChoice)>,
}

/// What the user wants done with unsaved work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnsavedChoice {
    Save,
    Keep,
    Discard,
}

impl Transition {
    pub(crate) fn to(to: Destination) -> Self {
        Self {
            to,
            recovered_from: None,
            settled: Vec::new(),
        }
    }

    /// The file that the transition would open.
    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.to {
            _ if self.recovered_from.is_some() => None,
            Destination::Puzzle(document)
            | Destination::Draft(document)
            | Destination::Game(document)
            | Destination::Result(document, _) => document.path(),
            Destination::Script(script) => script.file.as_ref().map(|file| file.path.as_path()),
            Destination::Lesson(lesson) => lesson.file.as_ref().map(|file| file.path.as_path()),
            Destination::Exit => None,
        }
    }

    /// Whether it would replace `work` without the user having been asked.
    pub(crate) fn endangers(&self, work: Work) -> bool {
        let replaced = match self.to {
            Destination::Exit => true,
            Destination::Script(_) => work == Work::Script,
            Destination::Lesson(_) => work == Work::Lesson,
            _ => work == Work::Puzzle,
        };
        replaced && self.settled.iter().all(|&(settled, _)| settled != work)
    }
}
