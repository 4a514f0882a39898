//! The window's state, and the actions that change it. Nothing here draws, or knows egui.

mod action;
mod bookmark;
mod command;
mod document;
mod file_writer;
pub(crate) mod files;
pub(crate) mod job;
mod method;
pub(crate) mod play_log;
mod playback;
mod race_clock;
mod search;
pub(crate) mod starters;
mod transition;
mod workspace;

pub(crate) use action::{Action, Choice, PageId, PathField, Purpose, Question};
pub(crate) use bookmark::Bookmark;
pub(crate) use command::{Command, Topic};
pub(crate) use document::{Document, LessonDocument, ScriptDocument, Stroke, Work};
pub(crate) use job::{Job, Workers};
pub(crate) use method::{HeuristicChoice, LimitChoice, Method, background_limits};
pub(crate) use playback::{Clock, Playback, Seek};
pub(crate) use race_clock::RaceClock;
pub(crate) use search::{Search, Tone, Update};
pub(crate) use transition::{Destination, Transition, UnsavedChoice};
pub(crate) use workspace::{Activity, Workspace};
