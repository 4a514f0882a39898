//! From an empty folder to the gradebook.

use super::*;

#[test]
fn homework_is_set_and_marked_and_a_wrong_answer_is_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("names.csv"), "Name\nRed Fox\nGrey Owl\n").unwrap();
    let mut window = Window::new();
    window.turn_to("Set homework");
    window.wait_for("A page of the sheet");
    window.click("One for each student");
    window.fill("Names", path("names.csv").to_str().unwrap());
    window.fill("Folder", path("set").to_str().unwrap());
    window.click("Make the set");
    window.wait_for("Saved 2 puzzles");
    window.click("Previous page");
    assert!(window.says("Page 2 of 2"));
    window.click("Make the set");
    assert!(window.says("is not empty"));
    window.click("Cancel");

    let key = std::fs::read_to_string(path("set/key.csv")).unwrap();
    let solution = key.lines().nth(1).unwrap().split(',').nth(3).unwrap();
    std::fs::create_dir(path("answers")).unwrap();
    std::fs::write(
        path("answers/Red Fox.txt"),
        solution.rsplit_once(' ').unwrap().0,
    )
    .unwrap();
    window.turn_to("Mark a folder");
    window.fill("Puzzles", path("set").to_str().unwrap());
    window.fill("Answers", path("answers").to_str().unwrap());
    let width = window.control("Answers").rect().width();
    window.0.run_steps(20);
    assert_eq!(window.control("Answers").rect().width(), width);
    window.click("Mark");
    window.wait_for("missing");
    window.click("wrong");
    window.wait_for("11 / 11");
    assert!(window.says("The last move is missing"));
    window.click("Gradebook…");
    window.type_path(path("marks.csv"));
    let saved = std::fs::read_to_string(path("marks.csv")).unwrap();
    assert!(saved.starts_with("\u{feff}student,") && saved.contains("Red Fox,wrong,0,0,1"));
}
