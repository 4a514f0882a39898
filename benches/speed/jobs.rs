//! Times whole commands by the clock, on a usual input and on a large one.
//!
//! These variables of the environment change what is done:
//!
//! - `BASELINE` is another build of the command line, which runs each job in turn with this one.
//! - `JOBS` picks the jobs whose names hold it.
//! - `SEED` picks other puzzles.
//!
//! A job on other people's puzzles is left out unless they are in `../shared`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::Failure;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
/// A job is run up to three times, while its runs together take less than this.
const TIME_FOR_REPEATS: Duration = Duration::from_secs(8);

/// The commands that make the jobs' inputs.
const INPUTS: &[&str] = &[
    "generate globe --moves 8 --count 20 --seed {seed} --output globes-20",
    "generate globe --moves 8 --count 200 --seed {seed} --output globes-200",
    "generate globe --moves 6 --roster roster-50.csv --seed {seed} --output class-50",
    "generate globe --moves 6 --roster roster-500.csv --seed {seed} --output class-500",
    "generate slide --moves 8 --count 20 --seed {seed} --output boards-20",
    "generate slide --moves 8 --count 200 --seed {seed} --output boards-200",
    "generate slide --size 10x10 --tokens 2 --moves 6 --seed {seed} --output small.ron",
    "generate slide --size 32x32 --tokens 2 --moves 12 --seed {seed} --output large.ron",
    "generate map --places 9 --seed {seed} --output map.ron",
];

/// Each job's name and command. A word with a `*` stands for the files that match it.
const JOBS: &[(&str, &str)] = &[
    (
        "class: 200 globes",
        "generate globe --moves 8 --count 200 --seed {seed} --output out",
    ),
    (
        "class: 30 boards, 16x16",
        "generate slide --size 16x16 --style walls --tokens 4 --moves 10 --count 30 \
         --seed {seed} --output out",
    ),
    (
        "class: 200 boards, 8x8",
        "generate slide --moves 8 --count 200 --seed {seed} --output out",
    ),
    (
        "class: 200 maps",
        "generate map --places 9 --count 200 --seed {seed} --output out",
    ),
    (
        "class: from 20 boards",
        "generate from boards-20/for-students --output out",
    ),
    (
        "class: from 200 boards",
        "generate from boards-200/for-students --output out",
    ),
    (
        "mark: 50",
        "mark class-50 hand-ins-50 --gradebook out.csv --feedback out",
    ),
    (
        "mark: 500",
        "mark class-500 hand-ins-500 --gradebook out.csv --feedback out",
    ),
    (
        "booklet: 20",
        "render globes-20/for-students --per-page 4 --solution --output out.pdf",
    ),
    (
        "booklet: 200",
        "render globes-200/for-students --per-page 4 --solution --output out.pdf",
    ),
    ("pack: 20", "pack boards-20/for-students --output out.pack"),
    (
        "pack: 200",
        "pack boards-200/for-students --output out.pack",
    ),
    (
        "report: 20 boards",
        "compare boards-20/for-students --output out.pdf",
    ),
    (
        "report: 200 boards",
        "compare boards-200/for-students --output out.pdf",
    ),
    (
        "picture: globe",
        "render builtin:globe-18-turns --solution --output out.png",
    ),
    (
        "picture: 32x32",
        "render large.ron --solution --output out.png",
    ),
    (
        "slides: costs",
        "render {project}/lessons/3-costs.lesson --output out.pdf",
    ),
    (
        "slides: globe",
        "render {project}/lessons/6-globe.lesson --output out.pdf",
    ),
    ("audit: 10x10", "audit small.ron --heuristic blockers"),
    ("audit: 32x32", "audit large.ron --heuristic blockers"),
    (
        "audit: four robots",
        "audit builtin:board-06-four-robots --heuristic relaxed",
    ),
    (
        "audit: globe",
        "audit builtin:globe-08-turns --heuristic tiles",
    ),
    ("why: stuck", "solvable builtin:board-11-walled-in --why"),
    (
        "harder: 10x10",
        "generate harder small.ron --moves 12 --seed {seed} --output out.ron",
    ),
    (
        "harder: 32x32",
        "generate harder large.ron --moves 18 --seed {seed} --output out.ron",
    ),
    (
        "table: map",
        "trace map.ron --algorithm astar --table out.pdf",
    ),
    (
        "steps: four robots",
        "trace builtin:board-06-four-robots --algorithm bfs",
    ),
    ("all solutions: 32x32", "solve large.ron --all"),
    (
        "all solutions: record-24",
        "solve {shared}/corpus/ricochet/record-24.ron --all",
    ),
    (
        "fast: 20 deep globes",
        "solve {shared}/corpus/course/Puzzle-*.mb --json",
    ),
    (
        "fast: three record boards",
        "solve {shared}/corpus/ricochet/record-2*.ron {shared}/corpus/ricochet/hard-20.ron --json",
    ),
    (
        "report: 40 globes",
        "compare {shared}/corpus/course/Puzzle*.mb --output out.pdf",
    ),
    (
        "test-program",
        "test-program --seed {seed} -- python3 {shared}/programs/globe_student.py none",
    ),
];

/// A build of the command line, with a cache of its own.
struct Build {
    program: PathBuf,
    home: tempfile::TempDir,
}

impl Build {
    fn new(program: impl AsRef<Path>) -> Result<Self, Failure> {
        let build = Self {
            program: program.as_ref().canonicalize()?,
            home: tempfile::tempdir()?,
        };
        // A user who has run A* on a globe once has its table in the cache.
        build.time("AStar builtin:globe-05-turns", build.home.path())?;
        Ok(build)
    }

    /// The time that a command takes in `folder`, or `None` if this build refuses it.
    fn time(&self, command: &str, folder: &Path) -> Result<Option<Duration>, Failure> {
        remove_outputs(folder)?;
        let mut process = Command::new(&self.program);
        process
            .args(arguments(command)?)
            .current_dir(folder)
            .env("PUZZLESCOPE_HOME", self.home.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let started = Instant::now();
        let is_refused = process.status()?.code() == Some(2);
        Ok((!is_refused).then(|| started.elapsed()))
    }
}

fn shared() -> String {
    format!("{PROJECT}/../shared")
}

fn arguments(command: &str) -> Result<Vec<PathBuf>, Failure> {
    let seed = std::env::var("SEED").unwrap_or("1".to_owned());
    let mut arguments = Vec::new();
    for word in command.split_whitespace() {
        let word = word
            .replace("{seed}", &seed)
            .replace("{project}", PROJECT)
            .replace("{shared}", &shared());
        if word.contains('*') {
            arguments.extend(glob::glob(&word)?.flatten());
        } else {
            arguments.push(word.into());
        }
    }
    Ok(arguments)
}

fn remove_outputs(folder: &Path) -> Result<(), Failure> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.file_stem() == Some("out".as_ref()) {
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
        }
    }
    Ok(())
}

/// Makes the [`INPUTS`], and for each class a folder in which every student hands in the key's
/// solution.
fn make_inputs(build: &Build, folder: &Path) -> Result<(), Failure> {
    const CLASSES: [u32; 2] = [50, 500];
    for size in CLASSES {
        let names: String = (0..size).map(|id| format!("Student {id:03}\n")).collect();
        fs::write(
            folder.join(format!("roster-{size}.csv")),
            format!("name\n{names}"),
        )?;
    }
    for command in INPUTS {
        build
            .time(command, folder)?
            .ok_or(format!("refused: {command}"))?;
    }
    for size in CLASSES {
        let hand_ins = folder.join(format!("hand-ins-{size}"));
        fs::create_dir(&hand_ins)?;
        let mut key = csv::Reader::from_path(folder.join(format!("class-{size}/key.csv")))?;
        for row in key.deserialize() {
            let row: std::collections::HashMap<String, String> = row?;
            fs::write(
                hand_ins.join(format!("{}.txt", row["name"])),
                &row["solution"],
            )?;
        }
    }
    Ok(())
}

pub(super) fn time_all() -> Result<(), Failure> {
    let mut builds = vec![Build::new(env!("CARGO_BIN_EXE_puzzlescope-cli"))?];
    if let Some(baseline) = std::env::var_os("BASELINE") {
        builds.push(Build::new(baseline)?);
    }
    let folder = tempfile::tempdir()?;
    make_inputs(&builds[0], folder.path())?;
    let wanted = std::env::var("JOBS").unwrap_or_default();
    for (name, command) in JOBS {
        let has_input = !command.contains("{shared}") || Path::new(&shared()).is_dir();
        if !has_input || !name.contains(&wanted) {
            continue;
        }
        let mut runs = vec![Vec::new(); builds.len()];
        let began = Instant::now();
        for _ in (0..3).take_while(|_| began.elapsed() < TIME_FOR_REPEATS) {
            for (build, runs) in builds.iter().zip(&mut runs) {
                runs.extend(build.time(command, folder.path())?);
            }
        }
        let mut quickest = runs.iter().map(|runs| runs.iter().min());
        let ours = quickest
            .next()
            .flatten()
            .ok_or(format!("refused: {command}"))?;
        print!("{name:28}{:7.2} s", ours.as_secs_f64());
        match quickest.next() {
            Some(Some(theirs)) => println!(
                "   baseline {:6.2} s {:6.1} times",
                theirs.as_secs_f64(),
                theirs.div_duration_f64(*ours)
            ),
            Some(None) => println!("   the baseline refuses it"),
            None => println!(),
        }
    }
    Ok(())
}
