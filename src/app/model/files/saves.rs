//! The user's own saves. They are written off the interface's thread, one after the other.
//!
//! | State | A save is asked for | The write ends |
//! | --- | --- | --- |
//! | `Idle` | It starts: `Writing` | |
//! | `Writing` | It joins the queue | `Idle`, and the queued saves are asked for again |

use std::path::{Path, PathBuf};

use super::disk::{self, DiskFile};
use crate::app::model::{Action, Choice, Job, Purpose, Question, Transition, Work, Workspace};
use crate::explain::lesson::Lesson;
use crate::format::{Error, Format};
use crate::puzzle::Draft;

/// A save that has been asked for.
pub(crate) struct Save {
    pub(crate) work: Work,
    /// Where to, if not to the work's own file.
    pub(crate) path: Option<PathBuf>,
    /// The transition that the work stood in the way of.
    pub(crate) then: Option<Transition>,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Writing {
        job: Job<Saved>,
        queue: Vec<Save>,
    },
}

#[derive(Default)]
pub(crate) struct Saves {
    state: State,
    /// The files that were written while some file was being read.
    written: Vec<PathBuf>,
}

impl Saves {
    pub(crate) fn is_writing(&self) -> bool {
        matches!(self.state, State::Writing { .. })
    }

    /// Queues a save, or gives it back if it can start now.
    pub(crate) fn enqueue(&mut self, save: Save) -> Option<Save> {
        match &mut self.state {
            State::Idle => return Some(save),
            State::Writing { queue, .. } => queue.push(save),
        }
        None
    }

    /// How the write went, and the saves that waited for it, if it has just ended.
    pub(crate) fn finish(&mut self) -> Option<(Saved, Vec<Save>)> {
        let State::Writing { job, queue } = &mut self.state else {
            return None;
        };
        let broke_down = || Saved::Failed(Error::new("the writing broke down"));
        let saved = job
            .result()
            .or_else(|| (!job.is_running()).then(broke_down))?;
        let queue = std::mem::take(queue);
        self.state = State::Idle;
        Some((saved, queue))
    }

    /// Starts to write the work. With `expected`, it first checks that the file still holds that.
    pub(crate) fn start(
        &mut self,
        work: Work,
        path: PathBuf,
        expected: Option<DiskFile>,
        then: Option<Transition>,
        workspace: &Workspace,
    ) {
        let document = &workspace.document;
        let content = match work {
            Work::Puzzle => {
                // A file keeps its format, whatever it is called.
                let own = document
                    .file
                    .as_ref()
                    .filter(|(file, _)| disk::is_same(&file.path, &path));
                Content::Puzzle(
                    document.draft().clone(),
                    own.and_then(|(_, format)| *format),
                )
            }
            Work::Script => Content::Script(workspace.script.text.clone()),
            Work::Lesson => Content::Lesson(workspace.lesson.lesson.clone()),
        };
        self.written.push(path.clone());
        let job = workspace.workers.write(move || {
            match expected.and_then(|file| question_about(&file, work, then)) {
                Some(question) => Saved::Held(question),
                None => content.write(&path).unwrap_or_else(Saved::Failed),
            }
        });
        self.state = State::Writing {
            job,
            queue: Vec::new(),
        };
    }

    /// Whether it leads to an earlier reading of a file that has been saved since.
    pub(crate) fn would_be_undone_by(&self, transition: &Transition) -> bool {
        let is_written = |opened| self.written.iter().any(|path| disk::is_same(path, opened));
        transition.path().is_some_and(is_written)
    }

    /// For when no file is being read, so that any later reading is of what was written.
    pub(crate) fn forget_written(&mut self) {
        if !self.is_writing() {
            self.written.clear();
        }
    }
}

/// Work as it was when it was to be saved. The user may edit on while it is being written.
enum Content {
    /// With the format of its own file, if that is where it goes.
    Puzzle(Draft, Option<Format>),
    Script(String),
    Lesson(Lesson),
}

/// How a save went.
pub(crate) enum Saved {
    Puzzle(DiskFile, Format, Draft),
    Script(DiskFile, String),
    Lesson(DiskFile, Lesson),
    /// Nothing was written, since the user must be asked first.
    Held(Question),
    Failed(Error),
}

impl Content {
    fn write(self, path: &Path) -> Result<Saved, Error> {
        match self {
            Self::Puzzle(draft, own) => {
                let own = own.filter(|format| format.holds(&draft));
                let format = own.map_or_else(|| Format::of(path), Ok)?;
                let text = format.write(&draft).map_err(|error| error.in_file(path))?;
                Ok(Saved::Puzzle(
                    DiskFile::write(path, text.as_bytes())?,
                    format,
                    draft,
                ))
            }
            Self::Lesson(lesson) => Ok(Saved::Lesson(
                DiskFile::write(path, lesson.to_text().as_bytes())?,
                lesson,
            )),
            Self::Script(text) => Ok(Saved::Script(DiskFile::write(path, text.as_bytes())?, text)),
        }
    }
}

/// The question to ask before writing over a file, if anything in it would be lost.
fn question_about(file: &DiskFile, work: Work, then: Option<Transition>) -> Option<Question> {
    let (title, loss) = file.loss()?;
    let save_as = Action::AskForPath(Purpose::Save(work, then.clone()));
    let overwrite = Action::SaveTo(work, file.path.clone(), then);
    let choices = vec![
        (Choice::Harmless("Save as…"), save_as),
        (Choice::Destructive("Overwrite"), overwrite),
    ];
    let text = format!("{} {loss}.", file.path.display());
    Some(Question::new(title, text, choices))
}
