//! Runs a command once, within limits of time and output, without a shell or standard input.

use std::io::{self, Read};
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use process_wrap::std::CommandWrap;

use crate::format::text;
use crate::search::Control;
use crate::system::memory::MIB;

pub(super) const MAX_OUTPUT: usize = 4 * MIB;
const POLL: Duration = Duration::from_millis(2);
/// The longest wait for the last of the output. The wait is long enough for a busy machine, and is
/// used up only if a child has left its group and holds the pipe open.
const DRAIN: Duration = Duration::from_secs(5);
/// The flag `CREATE_NO_WINDOW`, without which Windows opens a console for each run.
#[cfg(windows)]
const NO_CONSOLE: u32 = 0x0800_0000;
/// Windows' exit code for a command that is not installed. The `python` and `python3` that only
/// lead to the Microsoft Store end with it too.
const NOT_INSTALLED: i32 = 9009;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum End {
    Finished,
    /// The program failed. The text says how.
    Crashed(String),
    TimedOut,
    TooMuchOutput,
}

#[derive(Clone, Debug)]
pub(super) struct Output {
    pub(super) end: End,
    pub(super) text: String,
    pub(super) time: Duration,
}

/// The output that has been read from a pipe so far.
#[derive(Default)]
struct Collected {
    bytes: Mutex<Vec<u8>>,
    is_closed: AtomicBool,
}

impl Collected {
    fn from(pipe: Option<impl Read + Send + 'static>) -> Arc<Self> {
        let collected = Arc::new(Self::default());
        let shared = collected.clone();
        std::thread::spawn(move || {
            let mut buffer = [0; 8192];
            let mut pipe = pipe.map(|pipe| pipe.take(MAX_OUTPUT as u64 + 1));
            while let Some(Ok(count @ 1..)) = pipe.as_mut().map(|pipe| pipe.read(&mut buffer)) {
                shared
                    .bytes
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .extend(&buffer[..count]);
            }
            shared.is_closed.store(true, Ordering::Release);
        });
        collected
    }

    fn size(&self) -> usize {
        self.bytes.lock().map_or(0, |bytes| bytes.len())
    }

    fn text(&self) -> String {
        let bytes = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        text::decode_output(&bytes)
    }
}

/// An error if an exit code says that the student's program was never started.
pub(super) fn check_installed(exit_code: Option<i32>) -> io::Result<()> {
    if exit_code == Some(NOT_INSTALLED) {
        let why = "Windows says that it is not installed. If it is Python, this name may only \
                   lead to the Microsoft Store: try py or python instead";
        return Err(io::Error::new(io::ErrorKind::NotFound, why));
    }
    Ok(())
}

/// Runs the command `words`. On return, the program and all its children have ended.
pub(super) fn run(words: &[String], limit: Duration, control: &Control) -> io::Result<Output> {
    let mut command = CommandWrap::with_new(&words[0], |command| {
        command
            .args(&words[1..])
            // On Windows, Python otherwise prints in a code page, and crashes on an arrow.
            .env("PYTHONUTF8", "1")
            .env("PYTHONIOENCODING", "utf-8")
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
    });
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command
        .wrap(process_wrap::std::CreationFlags(NO_CONSOLE))
        .wrap(process_wrap::std::JobObject);
    // After Ctrl-C, Puzzlescope waits until the student's program has ended.
    let _running = crate::system::files::begin_writing();
    let began = Instant::now();
    let mut child = command.spawn()?;
    let pipes = [
        Collected::from(child.stdout().take()),
        Collected::from(child.stderr().take()),
    ];
    let is_flooded = || pipes.iter().map(|pipe| pipe.size()).sum::<usize>() > MAX_OUTPUT;
    let status = loop {
        // Only the program itself is waited for. A job on Windows would wait for its children too.
        match child.inner_mut().try_wait() {
            Ok(None) if began.elapsed() < limit && !is_flooded() && !control.is_cancelled() => {
                std::thread::sleep(POLL)
            }
            status => break status,
        }
    };
    let time = began.elapsed();
    child.kill().ok();
    while !pipes
        .iter()
        .all(|pipe| pipe.is_closed.load(Ordering::Acquire))
        && began.elapsed() < time + DRAIN
    {
        std::thread::sleep(POLL);
    }
    let status = status?;
    check_installed(status.and_then(|status| status.code()))?;
    let end = match status {
        _ if is_flooded() => End::TooMuchOutput,
        None => End::TimedOut,
        Some(status) if status.success() => End::Finished,
        Some(status) => End::Crashed(match text::lines(&pipes[1].text()).last() {
            Some((_, line)) => format!(
                "{status}, and said: {}",
                &line[..line.floor_char_boundary(200)]
            ),
            None => status.to_string(),
        }),
    };
    Ok(Output {
        end,
        text: pipes[0].text(),
        time,
    })
}
