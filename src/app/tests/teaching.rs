//! Setting and marking homework, from an empty folder to the gradebook.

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
    window.fill("Roster", path("names.csv").to_str().unwrap());
    window.fill("Folder", path("set").to_str().unwrap());
    window.click("Make the set");
    window.wait_for("Saved 2 puzzles");
    window.click("Previous page");
    assert!(window.says("Page 2 of 2"));

    let key = std::fs::read_to_string(path("set/key.csv")).unwrap();
    let solution = key.lines().nth(1).unwrap().split(',').nth(3).unwrap();
    std::fs::create_dir(path("answers")).unwrap();
    std::fs::write(
        path("answers/Red Fox.txt"),
        solution.rsplit_once(' ').unwrap().0,
    )
    .unwrap();
    std::fs::write(path("answers/stray.txt"), "A down").unwrap();
    window.turn_to("Mark");

    window.fill("Hand-ins", path("answers").to_str().unwrap());
    let width = window.control("Hand-ins").rect().width();
    window.0.run_steps(20);
    assert_eq!(window.control("Hand-ins").rect().width(), width);
    window.click("Mark");
    window.wait_for("stray.txt: no student");
    window.click("Give to…");
    window.click("Nobody: it is no answer");
    window.wait_for("stray.txt: set aside");
    window.click("Undo giving stray.txt");
    window.wait_for("stray.txt: no student");
    window.click("Give to…");
    window.click("Nobody: it is no answer");
    window.wait_for("missing");
    window.click("wrong");
    window.wait_for("11 / 11");
    assert!(window.says("The last move is missing"));
    window.click("Change the verdict");
    window.click("Optimal");
    window.wait_for("optimal (changed)");
    window.click("Back to wrong");
    window.wait(|window| window.says("Change the verdict") && !window.says("(changed)"));
    window.click("Change the verdict");
    window.click("Valid");
    window.wait(|window| window.is_idle());
    window.click("Mark");
    window.wait_for("valid (changed)");
    window.click("Gradebook…");
    window.type_path(path("marks.csv"));
    let saved = std::fs::read_to_string(path("marks.csv")).unwrap();
    assert_eq!(
        saved.lines().collect::<Vec<_>>(),
        ["\u{feff}Name,set", "Red Fox,0.5", "Grey Owl,0"]
    );

    // Marks from before the class was changed would give a gradebook of the wrong students.
    window.turn_to("Set homework");
    window.click("Remove Grey Owl");
    window.click("Update the set");
    window.wait_for("Saved 1 puzzle");
    window.turn_to("Mark");
    assert!(!window.says("Gradebook…"));
}

#[test]
fn a_set_opens_with_its_order_and_students_are_added_and_removed() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let puzzle_of = |name| std::fs::read(path(&format!("set/for-students/{name}.ron"))).ok();
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/homework-2");
    std::fs::create_dir_all(path("set/for-students")).unwrap();
    for entry in walkdir::WalkDir::new(&frozen).into_iter().flatten() {
        if entry.file_type().is_file() {
            let inside = entry.path().strip_prefix(&frozen).unwrap();
            std::fs::write(
                path("set").join(inside),
                std::fs::read(entry.path()).unwrap(),
            )
            .unwrap();
        }
    }
    let first = puzzle_of("Red Fox").unwrap();

    let mut window = Window::new();
    window.turn_to("Set homework");
    window.click("Open a set…");
    window.type_path(path("set"));
    window.wait_for("Boards of 5 × 5 with 2 tokens and 4 moves, from seed 5");
    window.fill("Name", "Brown Hare");
    window.fill("ID", "13");
    window.click("Add");
    window.click("Remove Grey Owl (12)");
    assert!(window.says("1 to add, 1 to remove"));
    assert!(window.says("Discard the changes") && !window.says("New set"));
    window.run(Command::Quit);
    assert!(window.says("cancel and update the set"));
    window.click("Cancel");
    window.click("Update the set");
    window.wait_for("Saved 2 puzzles (1 as before)");
    assert_eq!(puzzle_of("Red Fox").unwrap(), first);
    assert!(puzzle_of("Brown Hare").is_some() && puzzle_of("Grey Owl").is_none());

    window.wait(|window| !window.says("Not saved yet"));
    window.click("Replace every puzzle with a new one");
    window.click("Draw new puzzles");
    assert!(window.says("could no longer be marked"));
    window.click("Replace");
    window.wait(|window| window.says("Saved 2 puzzles") && !window.says("as before"));
    assert!(!path("set/former-students/1.ron").exists());
}

#[cfg(unix)]
#[test]
fn a_programs_fault_is_replayed_beside_a_right_path() {
    let mut window = Window::new();
    window.turn_to("A program");
    window.fill("Command", "sh -c 'exit 3'");
    window.click("Test");
    window.wait(|window| window.is_idle());
    window.click("crash");
    assert!(
        window.says("RBFS: 0 of") && window.says("A right path"),
        "{}",
        window.words()
    );
}
