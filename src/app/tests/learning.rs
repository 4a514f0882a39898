//! Lessons, and coming back to where the window was left.

use super::*;
use crate::app::model::{Action, Method};
use crate::puzzle::Algorithm;

#[test]
fn a_lesson_explains_a_wrong_answer_and_its_progress_is_remembered() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::at_home(home.path());
    window.turn_to("Play");
    window.click("Take a lesson");
    window.control("Take Little memory: IDA* and RBFS").focus();
    window.settle();
    window.press(Key::Enter);
    window.wait_for("What this lesson shows");
    window.at_once([Key::PageDown; 4].map(key));
    window.wait_for("What is the next bound?");
    window.click("367");
    assert!(window.says("That lets no new node in"));
    window.click("393");
    assert!(window.says("Yes. Found no goal, so it raises the bound to 393"));
    drop(window);
    let mut later = Window::at_home(home.path());
    later.turn_to("Lessons");
    assert!(later.says("At scene 3 of 11"), "{}", later.words());
}

#[test]
fn scenes_are_added_ordered_saved_presented_and_exported() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::showing("map-1-romania");
    for (page, when_ready) in [("Graph", "of the start"), ("Look inside", "Press Right")] {
        window.turn_to(page);
        window.wait_for(when_ready);
        window.press(Key::ArrowRight);
        window.click("Add this scene");
    }
    window.turn_to("Lessons");
    window.click("Move up scene 2");
    window.fill("Caption 1", "The first step of A*");
    window.click("Save lesson");
    window.type_path(folder.path().join("own"));
    assert!(!window.says("not saved"));

    let mut later = Window::new();
    later.open(folder.path().join("own.lesson"));
    later.click("Slides…");
    later.type_path(folder.path().join("slides"));
    let slides = lopdf::Document::load(folder.path().join("slides.pdf")).unwrap();
    let first = first_page(folder.path().join("slides.pdf"));
    assert!(
        slides.get_pages().len() == 2
            && first.contains("ThefirststepofA*")
            && first.contains("Timisoara"),
        "{first}"
    );
    later.click("Present");
    later.wait_for("Expands Arad");
    assert!(!later.says("Slides…") && !later.says("Caption 1"));
}

#[test]
fn a_lesson_ends_with_its_recap_its_score_and_the_next_lesson() {
    let mut window = Window::new();
    window.turn_to("Lessons");
    window.click("Take A puzzle is a graph");
    window.click("Begin");
    window.wait_for("A token slides");
    window.at_once([Key::PageDown; 30].map(key));
    window.wait_for("Your score: 0 of 2");
    assert!(window.says("What to remember"));
    window.click("Next lesson: Searching blind");
    window.wait_for("What the frontier is");
}

#[test]
fn an_author_writes_a_scene_of_text_with_a_question_of_their_own() {
    let mut window = Window::new();
    window.turn_to("Lessons");
    window.click("Add text");
    window.fill("Text 1", "Think first.");
    window.click("Question 1");
    assert!(!window.says("Which node is next?"));
    window.click("My own question");
    window.fill("Text of question 1", "Is BFS complete?");
    window.fill("Right answer 1", "It is");
    assert!(window.says("has no wrong answer"));
    window.fill("Wrong answer 1.1", "It is not");
    window.fill("Explanation 1", "It tries every depth.");
    window.click("Show");
    window.wait_for("Is BFS complete?");
    window.click("It is");
    window.wait_for("Yes. The answer is “It is”. It tries every depth.");
    window.click("Next");
    window.wait_for("Your score: 1 of 1");
}

#[test]
fn an_unsaved_lesson_comes_back() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::at_home(home.path());
    window.turn_to("Lessons");
    window.0.get_all_by_label("Copy").next().unwrap().click();
    window.settle();
    drop(window);
    let later = Window::at_home(home.path());
    assert!(later.says(", not saved") && later.says("Caption 2"));
}

#[test]
fn the_next_start_comes_back_to_the_puzzle_the_page_the_lanes_and_the_step() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::at_home(home.path());
    window.open("builtin:map-1-romania");
    let lanes = vec![Method::of(Algorithm::Greedy), Method::of(Algorithm::Ucs)];
    window.app().apply(Action::SetLanes(lanes.clone()));
    window.turn_to("Look inside");
    window.wait_for("Press Right");
    window.at_once([Key::ArrowRight; 2].map(key));
    window.command(Key::Q);
    drop(window);
    let mut later = Window::at_home(home.path());
    later.wait_for("Expands Sibiu");
    assert_eq!(later.app().workspace.lanes, lanes);
}

#[test]
fn a_drag_on_solve_starts_playing_and_the_moves_outlive_a_restart() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::at_home(home.path());
    window.open("builtin:lesson-2-second-thoughts");
    window.stroke(PointerButton::Primary, (0, 3), (0, 1));
    assert!(window.says("1 move so far"), "{}", window.words());
    window.command(Key::Q);
    drop(window);
    assert!(Window::at_home(home.path()).says("1 move so far"));
}
