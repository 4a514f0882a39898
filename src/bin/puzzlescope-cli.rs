//! The console program.

fn main() -> std::process::ExitCode {
    puzzlescope::cli::main()
}
