//! The terminal: results, errors, progress, Ctrl-C and the exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};

use crate::format::{self, Format, Source, text};
use crate::puzzle::{Puzzle, new_monitor};
use crate::search::{Control, Halt, Limits, Monitor, Progress};
use crate::system::words::{for_terminal, with_commas};

/// How a command ended. Over several files, the latest in this list wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Answered,
    FaultFound,
    LimitReached,
    BadInput,
}

/// What every command returns.
pub(super) type Ending = Result<Exit, Failure>;

/// Why a command broke off.
pub(super) struct Failure(pub(super) String);

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

pub(super) struct Console {
    /// The control of every search, which Ctrl-C cancels.
    pub(super) control: Control,
    /// The progress bar. It draws on standard error, and only if that is a terminal.
    pub(super) bar: ProgressBar,
    /// Whether `--must-turn` was given.
    pub(super) must_turn: bool,
    /// Whether standard output has been closed by its reader.
    output_closed: std::cell::Cell<bool>,
}

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// Set while the program waits for typing, when Ctrl-C has no search to end.
static READING: AtomicBool = AtomicBool::new(false);

impl Console {
    pub(super) fn new(must_turn: bool) -> Self {
        let control = Control::default();
        let remote = control.clone();
        // The first Ctrl-C ends the search, so that its counters are printed. A second ends the program.
        let interrupt = move || {
            if remote.is_cancelled() || READING.load(Ordering::Relaxed) {
                std::process::exit(INTERRUPTED.into())
            } else {
                remote.cancel()
            }
        };
        ctrlc::set_handler(interrupt).ok();
        let style = ProgressStyle::with_template("{spinner} {prefix}{wide_msg}")
            .unwrap_or_else(|_| ProgressStyle::default_spinner());
        Self {
            control,
            bar: ProgressBar::new_spinner().with_style(style),
            output_closed: false.into(),
            must_turn,
        }
    }

    /// Reads the puzzle that a path on the command line names.
    pub(super) fn load(&self, path: &Path) -> Result<Puzzle, format::Error> {
        let (puzzle, format) = Source::of(path).load_with_format()?;
        if format.is_some_and(Format::expects_turning) && !self.must_turn {
            self.remark("note: in DriftingDroids a robot must turn on its way to the goal; add --must-turn to play by that rule");
        }
        Ok(puzzle.turning_if(self.must_turn))
    }

    /// All of standard input.
    pub(super) fn read(&self) -> Result<String, format::Error> {
        READING.store(true, Ordering::Relaxed);
        let bytes = text::read_limited(io::stdin());
        READING.store(false, Ordering::Relaxed);
        text::decode(&text::without_colours(&bytes?))
    }

    pub(super) fn print(&self, text: &str) -> Result<(), Failure> {
        self.bar.set_message("");
        let written = self.bar.suspend(|| {
            io::stdout()
                .write_all(for_terminal(text).as_bytes())
                .and_then(|()| io::stdout().flush())
        });
        match written {
            // Whoever read the output has had enough, as `head` does. The exit code must still be the true one.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.output_closed.set(true),
            written => {
                written.map_err(|error| Failure(format!("cannot write the output: {error}")))?
            }
        }
        Ok(())
    }

    /// Whether there is any point in going on to another file.
    pub(super) fn wants_more(&self) -> bool {
        !self.output_closed.get() && !self.control.is_cancelled()
    }

    pub(super) fn line(&self, text: impl Display) -> Result<(), Failure> {
        self.print(&format!("{text}\n"))
    }

    /// A line on standard error. If that is closed there is nobody left to tell.
    pub(super) fn remark(&self, text: impl Display) {
        let text = for_terminal(&text.to_string());
        self.bar.suspend(|| writeln!(io::stderr(), "{text}").ok());
    }

    pub(super) fn error(&self, error: impl Display) {
        self.remark(format_args!("error: {error}"));
    }

    /// Shows a search's progress.
    pub(super) fn observer(&self) -> impl Fn(&Progress) + Clone + Send + 'static {
        let bar = self.bar.clone();
        move |progress| {
            bar.set_message(match progress.setup {
                Some(setup) => format!("{}: {:.0}%", setup.task, 100.0 * setup.done.min(1.0)),
                None => format!(
                    "{} expanded, bound {}{}",
                    with_commas(progress.counters.expanded),
                    progress.counters.lower_bound,
                    progress
                        .best_length
                        .map_or(String::new(), |best| format!(", best so far {best}"))
                ),
            });
            bar.tick();
        }
    }

    pub(super) fn monitor(&self, limits: Limits) -> Monitor {
        new_monitor(limits, &self.control).observed_by(self.observer())
    }

    pub(super) fn finish(&self, result: Ending) -> ExitCode {
        self.bar.finish_and_clear();
        let exit = result.unwrap_or_else(|Failure(error)| {
            self.error(error);
            Exit::BadInput
        });
        ExitCode::from(match exit {
            _ if self.control.is_cancelled() => INTERRUPTED,
            Exit::Answered => 0,
            Exit::FaultFound => 1,
            Exit::BadInput => 2,
            Exit::LimitReached => 3,
        })
    }

    /// Says why work stopped early. Only a failure is the input's fault.
    pub(super) fn halted(&self, halt: Halt) -> Ending {
        if halt.is_failure() {
            return Err(halt.into());
        }
        self.remark(format_args!("No answer: {halt}."));
        Ok(Exit::LimitReached)
    }
}
