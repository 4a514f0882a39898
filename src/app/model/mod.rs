//! The window's state, and the actions that change it. Nothing here draws, or knows egui.

mod action;
mod bookmark;
mod command;
mod current_puzzle;
pub(crate) mod document;
mod file_writer;
pub(crate) mod files;
mod method;
mod page_id;
pub(crate) mod play_log;
mod playback;
mod purpose;
mod race_clock;
mod search;
pub(crate) mod starters;
mod task;
mod workspace;

pub(crate) use action::{
    Action, Choice, Load, LoadMode, NewLevels, PackAddition, PuzzleEdit, Question, TabAction,
};
pub(crate) use bookmark::Bookmark;
pub(crate) use command::{Command, Topic};
pub(crate) use document::{AnyDocument, Document, DocumentId, Stroke, Tab};
pub(crate) use file_writer::FileWriter;
pub(crate) use method::{HeuristicChoice, LimitChoice, Method, background_limits};
pub(crate) use page_id::PageId;
pub(crate) use playback::{Clock, Playback, Seek};
pub(crate) use purpose::{PathField, Purpose, Save};
pub(crate) use race_clock::RaceClock;
pub(crate) use search::{SearchInput, SearchOutput, SearchRun, SearchTask, Tone};
pub(crate) use task::{Activity, Task, TaskHandle, TaskRun, Workers, panic_message};
pub(crate) use workspace::Workspace;
