//! The terminal: results, errors, progress, Ctrl-C and the exit code.

use std::any::Any;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};

use super::interrupt;
use crate::format::{MapOptions, Opened, Source};
use crate::puzzle::{Puzzle, new_monitor};
use crate::search::{Control, Halt, Limits, Monitor, Progress};
use crate::study::forecast;
use crate::system::words::{for_terminal, with_commas};

/// How a command ended. If files end differently, the variant that comes last in this list is the
/// command's result.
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
pub(super) enum Failure {
    BadInput(String),
    /// A limit was reached, or Ctrl-C was pressed.
    Halted(Halt),
}

impl<E: std::error::Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        match (&error as &dyn Any).downcast_ref::<Halt>() {
            Some(halt) if !halt.is_failure() => Self::Halted(halt.clone()),
            _ => Self::BadInput(error.to_string()),
        }
    }
}

pub(super) struct Console {
    /// The control of every search, which Ctrl-C cancels.
    pub(super) control: Control,
    /// The progress bar. It draws on standard error, and only if that is a terminal.
    pub(super) bar: ProgressBar,
    /// What `--must-turn` or `--no-must-turn` asks for.
    pub(super) must_turn: Option<bool>,
    /// What the flags add to each map.
    pub(super) maps: MapOptions,
    /// Whether standard output has been closed by its reader.
    output_closed: std::cell::Cell<bool>,
}

impl Console {
    pub(super) fn new(must_turn: Option<bool>, maps: MapOptions) -> Self {
        let control = Control::default();
        interrupt::watch(control.clone());
        let style = ProgressStyle::with_template("{spinner} {prefix}{wide_msg}")
            .unwrap_or_else(|_| ProgressStyle::default_spinner());
        Self {
            control,
            bar: ProgressBar::new_spinner().with_style(style),
            output_closed: false.into(),
            must_turn,
            maps,
        }
    }

    /// A control under which all the work on one puzzle, from reading it on, ends within the time
    /// limit.
    pub(super) fn timed(&self, limits: Limits) -> Control {
        self.control.within(limits.time)
    }

    /// Reads a puzzle, and notes on standard error whatever was assumed in that.
    pub(super) fn load(&self, source: &Source, control: &Control) -> Result<Puzzle, Failure> {
        let opened = source.open_within(&self.maps, control)??;
        if let Some(direction) = opened.direction {
            self.remark(format_args!("note: {}", direction.in_words()));
        }
        Ok(self.adopt(opened))
    }

    /// The puzzle under the rule that the flags ask for. The reader's remarks are noted.
    pub(super) fn adopt(&self, opened: Opened) -> Puzzle {
        for remark in &opened.remarks {
            self.remark(format_args!("note: {remark}"));
        }
        opened.puzzle.with_must_turn(self.must_turn)
    }

    pub(super) fn print(&self, text: &str) -> Result<(), Failure> {
        self.bar.set_message("");
        let written = self.bar.suspend(|| {
            io::stdout()
                .write_all(for_terminal(text).as_bytes())
                .and_then(|()| io::stdout().flush())
        });
        match written {
            // The reader has closed the pipe, as `head` does. The command must still end with its
            // true exit code.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.output_closed.set(true),
            written => written
                .map_err(|error| Failure::BadInput(format!("cannot write the output: {error}")))?,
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

    /// Writes a line to standard error. A failure to write is ignored, since there is nowhere left
    /// to report it.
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
                Some(setup) => setup.to_string(),
                None => format!(
                    "{} expanded, bound {}{}{}",
                    with_commas(progress.counters.expanded),
                    progress.counters.lower_bound,
                    progress
                        .best_length
                        .map_or(String::new(), |best| format!(", best so far {best}")),
                    forecast::time_left(progress).map_or(String::new(), |left| format!(", {left}"))
                ),
            });
            bar.tick();
        }
    }

    pub(super) fn monitor(&self, limits: Limits, control: &Control) -> Monitor {
        new_monitor(limits, control).observed_by(self.observer())
    }

    pub(super) fn finish(&self, result: Ending) -> ExitCode {
        self.bar.finish_and_clear();
        let exit = match result {
            Ok(exit) => exit,
            Err(Failure::Halted(halt)) => {
                self.remark(format_args!("No answer: {halt}."));
                Exit::LimitReached
            }
            Err(Failure::BadInput(error)) => {
                self.error(error);
                Exit::BadInput
            }
        };
        if self.control.is_cancelled() {
            interrupt::exit_as_interrupted();
        }
        ExitCode::from(match exit {
            Exit::Answered => 0,
            Exit::FaultFound => 1,
            Exit::BadInput => 2,
            Exit::LimitReached => 3,
        })
    }
}
