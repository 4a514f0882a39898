//! For each reader of user input, a check of what must hold for whatever it accepts. The targets in
//! `fuzz/` call these checks, and release builds leave them out.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::sync::LazyLock;

use super::model::document::Content;
use super::model::document::kinds::StudyResults;
use super::model::files::recovery::recovered_documents;
use super::model::files::settings::SettingsFile;
use crate::check::answer::{Answer, best_convention};
use crate::check::exercise::CheckedSearch;
use crate::check::verdict::{CheckedAnswer, Verdict};
use crate::class::roster::Roster;
use crate::explain::lesson::Lesson;
use crate::format::{self, Format, MapOptions, Naming, Opening, Writer, bundled, native, text};
use crate::map::MapSketch;
use crate::picture::export::PictureFormat;
use crate::print::handout::Handout;
use crate::puzzle::script::{Evaluator, Script};
use crate::puzzle::{Move, Pack, Puzzle};
use crate::search::conventions::Strategy;
use crate::search::{Control, Limits, Monitor};
use crate::study::analysis::Optimum;
use crate::system::names;

/// A globe, a board with four tokens and a board with one.
static PUZZLES: LazyLock<[Puzzle; 3]> = LazyLock::new(|| {
    let named = |name| bundled::named(name).unwrap().clone();
    [
        named("globe-02-turns"),
        named("board-06-four-robots"),
        format::parse(b"A..\n..*").unwrap(),
    ]
});

/// A puzzle in any format comes back whole from RON. What another format writes of it can be read,
/// and its picture is XML.
pub fn puzzle(bytes: &[u8]) {
    let Ok(puzzle) = format::parse(bytes) else {
        return;
    };
    let Ok(saved) = format::write(&puzzle, Format::Ron) else {
        return;
    };
    assert_eq!(format::parse(saved.as_bytes()).unwrap(), puzzle);
    if saved.len() > 4000 {
        return;
    }
    for text in Writer::all().filter_map(|writer| format::write(&puzzle, writer.format).ok()) {
        format::parse(text.as_bytes()).unwrap();
    }
    let handout = Handout {
        draft: puzzle.draft(),
        solution: None,
        camera: None,
    };
    let svg = PictureFormat::Svg.encode(handout.page()).unwrap();
    resvg::usvg::roxmltree::Document::parse(str::from_utf8(&svg).unwrap()).unwrap();
}

/// A map in any layout, whole or not, comes back from RON, and with its places from DOT and GraphML.
/// Any text is judged as an exercise on a map without a panic.
pub fn map(bytes: &[u8]) {
    let open = |bytes: &[u8]| Opening::parse(bytes, &MapOptions::default()).map(Opening::draft);
    if let Ok(draft) = open(bytes)
        && let Ok(sketch) = <&MapSketch>::try_from(&draft.sketch)
    {
        assert_eq!(
            open(native::write(&draft).as_bytes()).unwrap().sketch,
            draft.sketch
        );
        for format in [Format::Dot, Format::GraphMl] {
            let written = open(format.write(&draft).unwrap().as_bytes()).unwrap();
            assert_eq!(
                MapSketch::try_from(written.sketch).unwrap().places.len(),
                sketch.places.len()
            );
        }
    }
    if let Ok(text) = text::decode(bytes) {
        let algorithms = [Strategy::BreadthFirst, Strategy::AStar];
        CheckedSearch::all_in(&text, &SMALL_MAP, &algorithms, *LIMITS, &Control::default())
            .unwrap();
    }
}

static SMALL_MAP: LazyLock<Puzzle> =
    LazyLock::new(|| format::parse(b"start: S\ngoal: G\nS A 1\nA G 2\nS G 9").unwrap());
static LIMITS: LazyLock<Limits> = LazyLock::new(Limits::default);

/// An answer is called right only if the moves that were read of it solve the puzzle.
pub fn answer(bytes: &[u8]) {
    let Ok(text) = text::decode(bytes) else {
        return;
    };
    text.parse::<Move>().ok();
    let namings = [Naming::Letters, Naming::Initials, Naming::Numbers(0)];
    for puzzle in &*PUZZLES {
        let answer = Answer::read(&text, puzzle, namings[bytes.len() % 3]);
        let convention = best_convention([(&answer, puzzle)].into_iter());
        let unknown = Optimum::AtLeast {
            moves: 0,
            best: None,
        };
        let judged = CheckedAnswer::of(&answer, convention, puzzle, &unknown, |_| None);
        assert!(
            !matches!(judged.verdict, Verdict::Optimal | Verdict::Valid)
                || puzzle.is_solved_by(&judged.moves)
        );
    }
}

/// Each name of a roster gets a file of its own, inside the folder.
pub fn roster(bytes: &[u8]) {
    let roster = text::decode(bytes)
        .and_then(|text| Roster::parse(&text, &[]))
        .map(|roster| roster.students)
        .unwrap_or_default();
    let mut taken = std::collections::HashSet::new();
    for stem in roster
        .iter()
        .map(|student| names::file_stem(&student.label()))
    {
        assert!(!stem.contains(['/', '\\', ':']) && !stem.starts_with('.') && taken.insert(stem));
    }
}

/// A script ends, and gives a usable estimate or an error.
pub fn script(bytes: &[u8]) {
    let source = format!(
        "fn estimate(state) {{ {} }}",
        String::from_utf8_lossy(bytes)
    );
    let Ok(script) = Script::new("", &source) else {
        return;
    };
    let puzzle = &PUZZLES[bytes.len() % 2];
    let evaluator = Evaluator::new(&script, puzzle, &mut Monitor::default()).unwrap();
    assert!(
        evaluator
            .call(&puzzle.start())
            .ok()
            .is_none_or(|estimate| estimate >= 0.0)
    );
}

/// A pack, a lesson or a study that can be read is written as text that reads the same again.
pub fn document(bytes: &[u8]) {
    fn comes_back<T: Content>(bytes: &[u8]) {
        if let Ok(content) = T::parse(bytes) {
            let text = content.to_text();
            assert_eq!(T::parse_unfinished(&text).unwrap().to_text(), text);
        }
    }
    comes_back::<Pack>(bytes);
    comes_back::<Lesson>(bytes);
    comes_back::<StudyResults>(bytes);
}

/// Any settings give a window of a usable size, and no recovery file is deleted by being read.
pub fn stored(bytes: &[u8]) {
    let home = tempfile::tempdir().unwrap();
    let recovery = home.path().join("recovery");
    fs::create_dir(&recovery).unwrap();
    fs::write(home.path().join("settings.ron"), bytes).unwrap();
    fs::write(recovery.join("1.ron"), bytes).unwrap();
    let settings = SettingsFile::open(Some(home.path())).known;
    assert!(
        [
            settings.zoom,
            settings.speed,
            settings.window.0,
            settings.window.1
        ]
        .iter()
        .all(|value| value.is_normal() && *value > 0.0)
    );
    recovered_documents(home.path());
    assert!(
        fs::read_dir(recovery)
            .unwrap()
            .any(|file| fs::read(file.unwrap().path()).unwrap() == bytes)
    );
}

#[test]
fn the_checks_hold_of_the_samples_of_every_format() {
    let entries = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats"));
    for file in entries
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file())
    {
        let bytes = fs::read(file.path()).unwrap();
        for check in [puzzle, map, answer, roster, script, document, stored] {
            check(&bytes);
        }
    }
}

#[test]
fn the_check_of_maps_holds_of_its_seeds_and_of_every_part_of_them() {
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/seeds")).unwrap() {
        let bytes = fs::read(file.unwrap().path()).unwrap();
        for cut in 0..bytes.len() {
            map(&bytes[..=cut]);
            map(&[&bytes[..cut], &bytes[cut + 1..]].concat());
        }
    }
}
