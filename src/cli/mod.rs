//! The console program. `docs/command-line.md` describes it.

mod arguments;
mod class;
mod console;
mod help;
mod make;
mod solve;
mod study;
mod trace;
mod values;

use std::process::ExitCode;

use clap::CommandFactory;

use self::arguments::{Arguments, Command};
use self::console::{Console, Ending, Exit};

/// Runs the command in the process's arguments. It takes over Ctrl-C.
pub fn main() -> ExitCode {
    let arguments = Arguments::from_process();
    let console = Console::new(arguments.must_turn);
    console.finish(run(arguments.command, &console))
}

fn run(command: Command, console: &Console) -> Ending {
    match command {
        Command::Solve(solve) => solve::solve(&solve, console),
        Command::Solvable { file, limits } => solve::solvable(&file, &limits, console),
        Command::Compare(compare) => study::compare(compare, console),
        Command::Trace(trace) => trace::trace(&trace, console),
        Command::Verify(verify) => class::verify(&verify, console),
        Command::Mark(mark) => class::mark(&mark, console),
        Command::Render(render) => class::render(&render, console),
        Command::Audit(audit) => study::audit(&audit, console),
        Command::Generate(generate) => make::generate(generate, console),
        Command::Convert { input, output } => make::convert(&input, &output, console),
        Command::Tables {
            build,
            clear,
            limits,
        } => make::tables(build, clear, &limits, console),
        Command::List => solve::list(console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut Arguments::command(),
                "puzzlescope-cli",
                &mut script,
            );
            console
                .print(&String::from_utf8_lossy(&script))
                .map(|()| Exit::Answered)
        }
    }
}
