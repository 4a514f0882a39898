//! Several documents at once.

use super::*;
use crate::app::model::{Action, Activity, PuzzleEdit, Task};

#[test]
fn each_tab_has_its_own_undo_result_and_unsaved_mark() {
    let mut window = Window::showing("board-01-first-steps");
    window.click("Solve");
    window.wait_for("3 moves, optimal");
    window.paste("A.*\n...");
    assert!(!window.says("3 moves, optimal"));
    window.turn_to("Draw");
    window.click("Flip");
    assert_eq!(window.tabs(), ["First steps", "*Untitled"]);

    window.click_tab("First steps");
    assert!(!window.app().workspace.puzzle_document().can_undo());
    window.turn_to("Solve");
    assert!(window.says("3 moves, optimal"));
    window.command(Key::PageDown);
    assert_eq!(window.grid(), ".../A.*");
    window.command(Key::Z);
    assert_eq!(window.grid(), "A.*/...");
}

#[test]
fn tabs_are_reordered_duplicated_closed_and_reopened_with_their_undo() {
    let shifted = Modifiers::COMMAND | Modifiers::SHIFT;
    let mut window = Window::showing("board-01-first-steps");
    window.open("builtin:globe-01-turn");
    window.press_with(shifted, Key::PageUp);
    assert_eq!(window.tabs(), ["A nudge", "First steps"]);
    let centre_of = |window: &Window, title| window.0.get_by_label(title).rect().center();
    let (from, to) = (
        centre_of(&window, "Tab: A nudge"),
        centre_of(&window, "Tab: First steps"),
    );
    window.drag_through(PointerButton::Primary, &[from, to, to + vec2(20.0, 0.0)]);
    assert_eq!(window.tabs(), ["First steps", "A nudge"]);

    window.click_tab("First steps");
    window.press_with(shifted, Key::D);
    assert!(window.says("Tab: First steps (2)"));
    window.turn_to("Draw");
    let before = window.layout();
    window.click("Rotate");
    window.command(Key::W);
    window.click("Discard");
    assert_eq!(window.tabs(), ["First steps", "A nudge"]);
    window.press_with(shifted, Key::T);
    assert!(window.tabs()[1].starts_with('*') && window.layout() != before);
    window.command(Key::Z);
    assert_eq!(window.layout(), before);
}

#[test]
fn browsing_the_library_reuses_one_tab_until_it_is_edited() {
    let mut window = Window::new();
    let browse = |window: &mut Window, title: &str| {
        window.fill("Filter", title);
        window.wait_for(&format!("{title}: "));
        let entry = format!("{title}: ");
        window.0.get_by_label_contains(&entry).click();
        window.settle();
        window.finish_files();
    };
    browse(&mut window, "First steps");
    browse(&mut window, "Two homes");
    assert_eq!(window.tabs(), ["Two homes"]);
    window.turn_to("Draw");
    window.click("Rotate");
    browse(&mut window, "First steps");
    assert_eq!(window.tabs(), ["*Two homes", "First steps"]);
}

#[test]
fn a_tiny_search_does_not_wait_for_lasting_work_or_stop_it() {
    let mut window = Window::new();
    let study = Activity::lasting("A study");
    let mut task = Task::<(), ()>::default();
    let workers = window.app().workspace.workers.with_activity(study);
    task.start((), &workers, |(), handle| {
        while !handle.control.is_cancelled() {
            std::thread::sleep(Duration::from_millis(2));
        }
    });
    window.click("Solve");
    window.wait_for("6 moves, optimal");
    assert_eq!(workers.activity(), Some(study));
}

#[test]
fn an_edit_goes_to_its_own_tab_though_another_has_been_selected_meanwhile() {
    let mut window = Window::showing("board-01-first-steps");
    let first = window.app().workspace.current.document;
    let mut draft = window.app().workspace.draft().clone();
    draft.name = "Renamed".to_owned();
    window.paste("A.*\n...");
    window.app().apply(Action::EditPuzzle(PuzzleEdit {
        document: first,
        level: None,
        draft,
        stroke: None,
    }));
    window.settle();
    assert_eq!(window.grid(), "A.*/...");
    assert_eq!(window.tabs()[0], "*Renamed");
}

#[test]
fn each_visit_to_a_field_is_an_undo_step_and_undo_brings_in_no_other_tabs_text() {
    let name = |window: &mut Window| window.app().workspace.draft().name.clone();
    let mut window = Window::pasted("A.*\n...");
    window.turn_to("Draw");
    window.click("Name and notes");
    for text in ["One", "Two"] {
        window.fill("Name", text);
        window.press(Key::Enter);
    }
    window.run(Command::Undo);
    assert_eq!(name(&mut window), "One");

    window.paste("A..\n..*");
    window.control("Name").focus();
    window.settle();
    window.command(Key::Z);
    assert_eq!(name(&mut window), "");
}

#[test]
fn a_group_of_pages_opens_on_the_one_that_was_left() {
    let mut window = Window::new();
    window.turn_to("Graph");
    window.turn_to("Draw");
    window.0.get_by_role_and_label(Role::Tab, "Learn").click();
    window.settle();
    assert_eq!(window.app().page.title, "Graph");
}
