use strum::VariantArray;

use super::*;
use crate::app::launch::advice;
use crate::app::model::{Task, Topic};
use crate::app::pages::PAGES;
use crate::puzzle::Algorithm;

/// The nodes that Solve's search has expanded, if Solve shows a search.
fn expanded(window: &mut Window) -> Option<u64> {
    let (solve, workspace) = window.page::<Solve>(PageId::SOLVE);
    Some(solve.search(workspace)?.counters().counters.expanded)
}

#[test]
fn a_result_is_shown_only_under_the_algorithm_that_found_it() {
    let mut window = Window::new();
    window.click("Solve");
    window.wait_for("TRUE: 6 moves, optimal");
    window.page::<Solve>(PageId::SOLVE).0.method.algorithm = Algorithm::Dfs;
    window.settle();
    assert!(!window.says("optimal") && !window.says("Slide B left"));
    assert_eq!(expanded(&mut window), None);
}

#[test]
fn one_click_solves_and_plays_and_then_the_window_rests() {
    let mut window = Window::new();
    window.click("Solve");
    window.wait_for("6 moves, optimal");
    window.wait_for("6 / 6");
    window.wait_for("First steps: Very easy");
    window.0.run_steps(20);
    let causes = window.0.ctx.repaint_causes();
    assert!(!window.0.ctx.has_requested_repaint(), "{causes:?}");

    window.0.get_by_label_contains("2.  Slide B left").click();
    window.wait_for("2 / 6");
    window.press(Key::ArrowRight);
    assert!(window.says("3 / 6"));
}

#[test]
fn a_bad_file_gets_a_message_and_what_was_open_stays() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bad.txt"), "A..\n.*\n").unwrap();
    let mut window = Window::new();
    window.open(folder.path().join("bad.txt"));
    assert!(window.says("bad.txt: line 2: this row is 2 wide"));
    window.click("OK");
    assert_eq!(
        window.app().workspace.puzzle_document().title(),
        "Lean on me"
    );
}

#[test]
fn a_dropped_file_opens() {
    #[derive(Debug)]
    struct Dropped(PathBuf);
    impl eframe::egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            std::fs::read(&self.0).map_err(|error| error.to_string())
        }
    }
    let mut window = Window::new();
    let file = Dropped(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/globe.mb").into());
    let dropped = &mut window.0.input_mut().dropped_files;
    dropped.push(std::sync::Arc::new(file));
    window.wait(|window| window.app().workspace.puzzle_document().path().is_some());
    window.click("Solve");
    window.wait_for("1 move, optimal");
}

#[test]
fn the_goal_all_is_shown_and_the_library_stays_within_reach_in_a_narrow_window() {
    let mut window = Window::sized(None, [900.0, 600.0]);
    assert!(!window.says("cover all targets"));
    window.open("builtin:board-05-two-homes");
    assert!(window.says("cover all targets"));
    window.turn_to("Race");
    assert!(!window.says("First steps"));
    window.command(Key::B);
    window.click("First steps: Very easy");
    window.wait(|window| window.app().workspace.puzzle_document().title() == "First steps");
    assert!(!window.says("Filter"));
}

#[test]
fn a_pasted_grid_opens_and_an_impossible_globe_says_why() {
    let mut window = Window::showing("globe-swapped-poles");
    window.click("Solve");
    window.wait_for("The parity is wrong");
    window.0.event(Event::Paste("a..\n..*".to_owned()));
    window.wait_for("Untitled");
    window.click("Solve");
    window.wait_for("2 moves, optimal");
}

#[test]
fn a_search_can_be_paused_and_stopped_and_keeps_its_counters() {
    // On a board there is no forecast to end the search, however long the clicks take.
    let mut window = Window::showing("board-07-four-robots-hard");
    window.page::<Solve>(PageId::SOLVE).0.method.algorithm = Algorithm::Iddfs;
    window.click("Solve");
    window.wait(|window| expanded(window).is_some_and(|count| count > 0));
    window.click("Pause");
    assert!(window.says("Paused"));
    window.click("Stop");
    assert!(window.says("Stopped"));
    window.wait_for("It was stopped. A solution takes at least");
}

#[test]
fn solving_stopping_editing_and_opening_in_a_rush_leaves_nothing_behind() {
    let mut window = Window::new();
    for round in 0..12 {
        let file = ["board-07-four-robots-hard", "board-08-five-robots"][round % 2];
        window.open(format!("builtin:{file}"));
        window.turn_to(["Solve", "Race", "A heuristic"][round % 3]);
        window.command(Key::Enter);
        if round % 4 == 0 {
            window.command(Key::Period);
        }
        window.turn_to("Draw");
        window.click("Rotate");
        assert!(expanded(&mut window).is_none() && window.is_idle());
        window.command(Key::Z);
    }
    window.open("builtin:board-01-first-steps");
    window.wait_for("TRUE: solvable in 3 moves");
    window.wait(|window| window.app().workspace.workers.threads() == 0);
    assert!(expanded(&mut window).is_none() && window.says("TRUE: solvable in 3 moves"));
}

#[test]
fn a_workers_panic_is_a_message() {
    let mut window = Window::new();
    let workers = &window.app().workspace.workers;
    let mut task = Task::<(), ()>::default();
    task.start((), workers, |(), _| panic!("on purpose"));
    window.wait_for("A background task broke down: on purpose");
}

#[test]
fn an_answer_is_checked_and_replayed() {
    let mut window = Window::new();
    window.turn_to("An answer");
    window.fill("Answer", "red down, green left, A left, A down, A right");
    window.click("Check");
    window.wait_for("The last move is missing: Slide A up");
    window.wait_for("5 / 5");
}

/// The harness fails on a control with no name, and on a letter that the font lacks.
#[test]
fn every_page_and_dialog_fits_in_a_small_window() {
    let mut window = Window::sized(None, [900.0, 600.0]);
    for (file, _) in crate::format::bundled::PUZZLES.iter().step_by(4) {
        window.open(format!("builtin:{file}"));
        for page in PAGES {
            window.turn_to(page.title);
            assert_eq!(window.app().page.id, page.id);
            window.assert_fits([900.0, 600.0]);
        }
    }
    window.press(Key::F1);
    for topic in Topic::VARIANTS {
        let tab = window.0.get_by_role_and_label(Role::Tab, topic.into());
        tab.click();
        window.settle();
        window.assert_fits([900.0, 600.0]);
    }
    assert!(window.says("MIT licence"));
}

#[test]
fn a_window_that_cannot_open_says_what_to_install() {
    for (cause, remedy) in [
        (
            "Library libxkbcommon-x11.so could not be loaded.",
            "libxkbcommon-x11-0",
        ),
        (
            "Failed to load one of xlib's shared libraries",
            "libxcursor1",
        ),
        (
            "neither WAYLAND_DISPLAY nor WAYLAND_SOCKET nor DISPLAY is set.",
            "no display",
        ),
        (
            "Library libwayland-egl.so could not be loaded",
            "libwayland-egl1",
        ),
        ("No suitable graphics adapter found", "driver"),
    ] {
        let message = advice(cause);
        assert!(message.contains(remedy), "{cause}");
        assert!(message.contains(cause.trim_end_matches('.')), "{message}");
    }
}
