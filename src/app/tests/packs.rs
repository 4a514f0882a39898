//! Making a pack, printing it, setting it as homework and playing it through.

use std::fs;

use super::*;
use crate::app::model::{NewLevels, PackAddition};
use crate::format;

const TWO_LEVELS: &str = r#"Pack(title: "Week 3", puzzles: [
    Slide(name: "Across", width: 3, height: 2, tokens: [(0, 0)], targets: [(at: (2, 0))]),
    Slide(name: "Round", width: 3, height: 2, tokens: [(0, 0)], targets: [(at: (2, 1))]),
])"#;

fn level_names(window: &mut Window) -> Vec<String> {
    let (pack, _) = window.app().workspace.level().unwrap();
    pack.levels.iter().map(|level| level.name.clone()).collect()
}

#[test]
fn a_pack_is_gathered_sorted_edited_saved_and_printed() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new();
    window.run(Command::AddToPack);
    window.open("builtin:board-01-first-steps");
    window.run(Command::AddToPack);
    window.turn_to("Pack");
    window.fill("Title", "Mine");
    window.wait(|window| window.says("1. Lean on me: 6 moves") && window.says("2. First steps: 3"));
    window.click("Sort by difficulty");
    assert_eq!(level_names(&mut window), ["First steps", "Lean on me"]);

    window.click("Save as PDF…");
    window.wait_for("Path");
    window.type_path(folder.path().join("book"));
    let text = first_page(folder.path().join("book.pdf"));
    for expected in ["Mine", "1.Firststeps", "2.Leanonme", "Par:6moves"] {
        assert!(text.contains(expected), "{text}");
    }

    window.click("Edit");
    window.click("Rotate");
    let rotated = window.app().workspace.draft().clone();
    window.command(Key::S);
    window.type_path(folder.path().join("mine"));
    let saved = format::parse_pack(&fs::read(folder.path().join("mine.pack")).unwrap()).unwrap();
    assert!(saved.title == "Mine" && saved.levels.len() == 2 && saved.levels.contains(&rotated));
}

#[test]
fn a_puzzle_is_dragged_from_the_library_into_a_pack() {
    let mut window = Window::pasted(TWO_LEVELS);
    window.turn_to("Pack");
    window.fill("Filter", "First steps");
    window.wait_for("First steps: ");
    let from = window
        .0
        .get_by_label_contains("First steps: ")
        .rect()
        .center();
    let to = window
        .0
        .get_by_label_contains("2. Round")
        .rect()
        .left_center()
        + vec2(6.0, 0.0);
    window.drag_through(
        PointerButton::Primary,
        &[from, from + vec2(40.0, 0.0), to, to],
    );
    window.finish_files();
    assert_eq!(level_names(&mut window), ["Across", "First steps", "Round"]);
}

#[test]
fn a_pack_is_played_level_by_level_and_opens_again_where_it_was_left() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("week.pack");
    fs::write(&path, TWO_LEVELS).unwrap();
    let mut window = Window::at_home(home.path());
    window.open(&path);
    assert_eq!(window.app().page.id, PageId::PLAY);
    window.press(Key::ArrowRight);
    window.wait_for("That is optimal!");
    window.press(Key::Enter);
    assert_eq!(window.grid(), "A../..*");
    window.command(Key::W);
    drop(window);

    let mut later = Window::at_home(home.path());
    later.open(&path);
    assert_eq!(later.grid(), "A../..*");
    later.turn_to("Pack");
    later.wait_for("1. Across: 1 move, won in 1");
}

#[test]
fn a_broken_pack_names_its_puzzle_and_leaves_what_is_open() {
    let mut window = Window::pasted(TWO_LEVELS);
    window.paste(&TWO_LEVELS.replace("(at: (2, 1))", "(at: (9, 1))"));
    assert!(window.says("puzzle 2 (Round)"), "{}", window.words());
    window.click("OK");
    assert_eq!(level_names(&mut window), ["Across", "Round"]);
}

#[test]
fn a_pack_is_set_as_homework() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::pasted(TWO_LEVELS);
    window.turn_to("Pack");
    window.click("Set as homework…");
    window.fill("Folder", folder.path().join("set").to_str().unwrap());
    window.click("Make the set");
    window.wait_for("Saved 2 puzzles");
    let second = format::read(folder.path().join("set/for-students/puzzle-02.ron")).unwrap();
    let pack = format::parse_pack(TWO_LEVELS.as_bytes()).unwrap();
    assert_eq!(second.draft().sketch, pack.levels[1].sketch);
}

#[test]
fn a_puzzle_joins_a_pack_with_its_unsaved_edits_and_a_new_level_is_drawn_next() {
    let mut window = Window::showing("board-01-first-steps");
    window.turn_to("Draw");
    window.click("Rotate");
    let edited = window.layout();
    let source = format::Source::Bundled("board-01-first-steps".to_owned());
    window.app().apply(Action::AddToPack(PackAddition {
        pack: None,
        at: None,
        levels: NewLevels::Sources(vec![source]),
    }));
    window.settle();
    window.turn_to("Pack");
    window.click("Edit");
    assert_eq!(window.layout(), edited);
    window.click("A new level");
    assert!(window.says("Level 2 of 2") && window.layout().tokens.is_empty());
}
