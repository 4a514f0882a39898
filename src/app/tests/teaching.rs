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
    window.fill("Roster", path("names.csv").to_str().unwrap());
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
    window.wait_for("missing");
    window.click("wrong");
    window.wait_for("11 / 11");
    assert!(window.says("The last move is missing"));
    window.click("Change the verdict");
    window.click("Valid");
    window.wait(|window| window.app().activity().is_none());
    window.click("Mark");
    window.wait_for("0.5");
    window.click("Gradebook…");
    window.type_path(path("marks.csv"));
    let saved = std::fs::read_to_string(path("marks.csv")).unwrap();
    assert_eq!(
        saved.lines().collect::<Vec<_>>(),
        ["\u{feff}Name,set", "Red Fox,0.5", "Grey Owl,0"]
    );
}

#[test]
fn a_booklet_is_gathered_from_the_library_ordered_and_printed() {
    let mut window = Window::new();
    window.turn_to("Booklet");
    window.click("Add the open puzzle");
    window.command(Key::F);
    window.0.event(Event::Text("first steps".to_owned()));
    window.press(Key::Enter);
    window.wait_for("2. First steps");
    window.wait(|window| window.app().activity().is_none());
    window.click("Move up puzzle 2");
    window.wait_for("Page 1 of 2");
    let folder = tempfile::tempdir().unwrap();
    window.click("Save as PDF…");
    window.type_path(folder.path().join("book"));
    let text = first_page(folder.path().join("book.pdf"));
    assert!(
        text.contains("1.Firststeps") && text.contains("2.Leanonme") && text.contains("Par:6moves"),
        "{text}"
    );
}

#[cfg(unix)]
#[test]
fn a_programs_fault_is_replayed_beside_a_right_path() {
    let mut window = Window::new();
    window.turn_to("A program");
    window.fill("Command", "sh -c 'exit 3'");
    window.click("Test");
    window.wait(|window| window.app().activity().is_none());
    window.click("crash");
    assert!(
        window.says("RBFS: 0 of") && window.says("A right path"),
        "{}",
        window.words()
    );
}
