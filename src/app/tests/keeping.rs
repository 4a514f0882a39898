use std::fs;

use eframe::egui::{ViewportCommand, ViewportEvent, ViewportId};

use super::*;
use crate::app::model::{Purpose, Save};
use crate::puzzle::Kind;

/// The first puzzle, turned once and so unsaved.
fn edited(mut window: Window) -> Window {
    window.turn_to("Draw");
    window.click("Rotate");
    window.app().autosave.wait();
    window.settle();
    window
}

#[test]
fn new_and_open_leave_unsaved_work_in_its_tab_and_closing_that_asks_first() {
    let mut window = edited(Window::new());
    let draft = window.layout();
    window.command(Key::N);
    window.open("builtin:globe-01-turn");
    assert_eq!(window.tabs(), ["*Lean on me", "Untitled", "A nudge"]);
    window.click("Close Lean on me");
    assert!(window.says("has changes that are not saved"));
    window.click("Cancel");
    window.click_tab("Lean on me, not saved");
    assert_eq!(window.layout(), draft);
}

#[test]
fn a_killed_windows_draft_comes_back_but_not_a_living_windows() {
    let home = tempfile::tempdir().unwrap();
    let mut first = edited(Window::at_home(home.path()));
    let draft = first.layout();
    assert_eq!(Window::at_home(home.path()).tabs(), ["Lean on me"]);
    drop(first);

    let mut second = Window::at_home(home.path());
    assert!(second.layout() == draft && second.tabs().contains(&"*Lean on me".to_owned()));
    second.command(Key::W);
    second.click("Discard");
    drop(second);
    assert!(
        !Window::at_home(home.path())
            .tabs()
            .iter()
            .any(|tab| tab.starts_with('*'))
    );
}

#[test]
fn every_kind_of_unsaved_work_survives_a_restart_unasked() {
    let home = tempfile::tempdir().unwrap();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), "A..\n..*").unwrap();
    let mut window = Window::at_home(home.path());
    window.command(Key::N);
    window.click_square((2, 2));
    window.turn_to("A heuristic");
    window.fill("Script", "fn half");
    window.turn_to("Study a folder");
    window.click("Choose a folder…");
    window.type_path(folder.path());
    window.click("Run");
    window.wait(|window| window.is_idle());
    window.run(Command::AddToPack);
    window.command(Key::Q);
    assert!(window.app().closing);
    let (draft, tabs) = (window.layout(), window.tabs());
    assert_eq!(tabs.iter().filter(|tab| tab.starts_with('*')).count(), 4);
    drop(window);

    let mut window = Window::at_home(home.path());
    assert_eq!((window.layout(), window.tabs()), (draft, tabs));
    assert_eq!(window.app().workspace.script().content().0, "fn half");
    window.turn_to("Study a folder");
    assert!(window.says("a.txt") && window.says("| Solved |"));
}

#[test]
fn unsaved_work_reaches_the_disk_while_no_frame_is_drawn() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::at_home(home.path());
    window.turn_to("Draw");
    window.click("Rotate");
    let is_kept = || {
        let files = fs::read_dir(home.path().join("recovery"))
            .into_iter()
            .flatten()
            .flatten();
        files
            .map(|file| file.path())
            .any(|path| crate::system::files::extension(&path) == "ron")
    };
    // The limit only keeps a failing test from hanging.
    assert!((0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        is_kept()
    }));
}

#[test]
fn closing_a_minimised_window_brings_the_question_forward() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut window = edited(Window::at_home(file.path()));
    let viewport = window
        .0
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default();
    viewport.minimized = Some(true);
    viewport.events.push(ViewportEvent::Close);
    window.0.step();
    let commands = &window.0.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(
        commands.contains(&ViewportCommand::CancelClose)
            && commands.contains(&ViewportCommand::Minimized(false))
    );
}

#[test]
fn quitting_waits_for_an_export_and_stays_if_it_fails() {
    for result in [Ok(()), Err(crate::format::Error::new("the disk is full"))] {
        let mut window = Window::new();
        let fails = result.is_err();
        let (finish, held) = std::sync::mpsc::channel();
        let held = std::sync::Mutex::new(held);
        let purpose = Purpose::export("a", &["png"], move |_| held.lock().unwrap().recv().unwrap());
        window.app().apply(Action::UsePath {
            purpose,
            path: "a.png".into(),
            confirmed: true,
        });
        window.command(Key::Q);
        assert!(!window.app().closing && window.says("Writing a file"));
        finish.send(result).unwrap();
        window.wait(|window| window.app().workspace.workers.threads() == 0);
        assert_eq!(
            (window.app().closing, window.says("the disk is full")),
            (!fails, fails)
        );
    }
}

#[test]
fn a_report_that_is_stopped_leaves_the_earlier_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.pdf");
    fs::write(&path, "whole").unwrap();
    let purpose = Purpose::searched_pdf("report", "The export", |control| {
        while !control.is_cancelled() {
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(b"cut short".to_vec())
    });
    let mut window = Window::new();
    window.app().apply(Action::UsePath {
        purpose,
        path: path.clone(),
        confirmed: true,
    });
    window.wait_for("The export is running");
    window.click("Stop all");
    window.wait_for("Stopped, so report.pdf was not written.");
    assert_eq!(fs::read_to_string(&path).unwrap(), "whole");
}

#[test]
fn what_is_asked_for_while_a_save_is_being_written_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    let with_the_save = |then: &dyn Fn(&mut App)| {
        fs::write(&path, "A.*").unwrap();
        let mut window = Window::new();
        window.open(&path);
        let mut window = edited(window);
        window.app().apply(Action::Command(Command::Save));
        then(window.app());
        window.finish_files();
        assert_eq!(fs::read_to_string(&path).unwrap(), "A\n.\n*\n");
        window
    };
    let mut undone = with_the_save(&|app| app.apply(Action::Command(Command::Undo)));
    assert!(undone.layout().width() == 3 && undone.app().workspace.puzzle_document().is_unsaved());
    let mut new = with_the_save(&|app| app.apply(Action::Command(Command::New(Kind::Slide))));
    new.wait(|window| window.app().workspace.puzzle_document().path().is_none());
    assert!(!new.says("not saved"));
    let mut reopened = with_the_save(&|app| app.open_paths(vec![path.clone()]));
    assert!(
        reopened.layout().width() == 1 && reopened.app().workspace.puzzle_document().can_undo()
    );

    let copy = folder.path().join("b.txt");
    let mut quit = with_the_save(&|app| {
        app.apply(Action::Save(Save {
            document: app.workspace.current.document,
            path: Some(copy.clone()),
            then_close: false,
        }));
        app.apply(Action::Command(Command::Quit));
    });
    quit.wait(|window| window.app().closing);
    assert_eq!(fs::read(&copy).unwrap(), fs::read(&path).unwrap());
}

#[test]
fn a_failed_save_says_so_and_keeps_the_draft() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = edited(Window::new());
    window.command(Key::W);
    window.click("Save");
    window.type_path(folder.path().join("no such folder/a.ron"));
    assert!(
        window.says("It was not saved")
            && window.app().workspace.puzzle_document().is_unsaved()
            && window.layout().width() == 6
    );
}

#[test]
fn a_file_that_changed_on_disk_is_not_overwritten_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    fs::write(&path, "A.*").unwrap();
    let mut window = Window::new();
    window.open(&path);
    let mut window = edited(window);
    fs::write(&path, "A..*").unwrap();
    window.command(Key::S);
    window.wait_for("has been changed by something else");
    assert_eq!(fs::read_to_string(&path).unwrap(), "A..*");
    window.click("Overwrite");
    window.wait_for("Saved a.txt");
    assert_eq!(fs::read_to_string(&path).unwrap(), "A\n.\n*\n");
}

#[test]
fn with_a_home_that_cannot_be_written_it_warns_and_does_not_pretend_to_keep_work() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut window = edited(Window::at_home(file.path()));
    assert!(window.says("are not being kept"));
    window.command(Key::Q);
    assert!(window.says("cannot be kept for next time") && !window.app().closing);
}

#[test]
fn a_files_comments_are_not_dropped_unasked() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), "A.* // the easy one").unwrap();
    let mut window = Window::new();
    window.open(folder.path().join("a.txt"));
    let mut window = edited(window);
    window.command(Key::S);
    window.wait_for("has comments or a title");
}

#[test]
fn a_file_that_arrives_during_a_dialog_does_not_change_what_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new();
    window.command(Key::S);
    window
        .app()
        .open_paths(vec!["builtin:globe-01-turn".into()]);
    window.wait(|window| window.app().workspace.workers.threads() == 0);
    window.type_path(folder.path().join("a.ron"));
    let saved = crate::format::read(folder.path().join("a.ron")).unwrap();
    assert_eq!(saved.name(), "Lean on me");
    assert_eq!(window.app().workspace.puzzle_document().title(), "A nudge");
}

#[test]
fn a_preview_that_is_being_saved_keeps_its_tab() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new();
    window.command(Key::S);
    window.run(Command::New(Kind::Globe));
    window.type_path(folder.path().join("a.ron"));
    assert_eq!(window.tabs(), ["Lean on me", "Untitled"]);
}

#[test]
fn after_a_restart_save_still_leaves_a_format_that_it_cannot_write_alone() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("exercise.txt");
    let exercise = "n = 3\ntarget = (2, 0)\ntokens = [(0, 0)]";
    fs::write(&path, exercise).unwrap();
    let mut window = Window::at_home(home.path());
    window.open(&path);
    drop(edited(window));
    let mut later = Window::at_home(home.path());
    later.command(Key::S);
    later.wait_for("Path");
    assert_eq!(fs::read_to_string(&path).unwrap(), exercise);
}
