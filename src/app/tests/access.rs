//! The window without a mouse or without sight: the palette, other keyboards, and a screen reader.

use eframe::egui::accesskit::Live;

use super::*;

impl Window {
    /// What a screen reader says unasked: the texts of the live nodes.
    fn spoken(&self) -> String {
        let nodes = self.0.root().children_recursive();
        let live = nodes.filter(|node| node.accesskit_node().live() != Live::Off);
        let texts = live.filter_map(|node| node.accesskit_node().value());
        texts.collect::<Vec<_>>().join(" | ")
    }

    fn find(&mut self, query: &str) {
        self.command(Key::K);
        self.0.event(Event::Text(query.to_owned()));
        self.settle();
        self.press(Key::Enter);
        self.finish_files();
    }
}

#[test]
fn the_palette_finds_a_command_a_page_and_a_puzzle() {
    let mut window = Window::new();
    window.find("romania");
    assert_eq!(window.app().workspace.kind().info().noun, "map");
    window.find("race");
    assert_eq!(window.app().page.id, PageId::RACE);
    window.find("less mot");
    assert!(window.app().workspace.settings.less_motion);

    window.command(Key::K);
    window.0.event(Event::Text("new".to_owned()));
    window.press(Key::ArrowDown);
    assert!(
        window.spoken().contains("New globe, New"),
        "{}",
        window.spoken()
    );
    window.press(Key::Escape);
    assert!(!window.says("New globe"));
}

#[test]
fn the_digit_row_of_a_french_keyboard_chooses_tools_and_pages() {
    let french = |key, digit, modifiers| Event::Key {
        key,
        physical_key: Some(digit),
        pressed: true,
        repeat: false,
        modifiers,
    };
    let mut window = Window::new();
    window.at_once([french(Key::Quote, Key::Num4, Modifiers::COMMAND)]);
    assert_eq!(window.app().page.id, PageId::RACE);
    window.turn_to("Draw");
    for (key, digit, tool) in [
        (Key::Quote, Key::Num4, "Target tool"),
        (Key::Minus, Key::Num6, "Corner tool"),
        // The number pad's 2 without Num Lock is an arrow.
        (Key::ArrowDown, Key::Num2, "Corner tool"),
    ] {
        window.at_once([french(key, digit, Modifiers::NONE)]);
        assert!(window.spoken().contains(tool), "{}", window.spoken());
    }
}

#[test]
fn a_screen_reader_hears_a_board_being_drawn_and_played() {
    let mut window = Window::new();
    window.command(Key::N);
    for (key, expected) in [
        (Key::Num3, "Token tool"),
        (Key::Space, "(0, 0): token A"),
        (Key::ArrowDown, "(0, 1): empty"),
        (Key::Num4, "Target tool"),
        (Key::Space, "(0, 1): target"),
        (Key::ArrowDown, "(0, 2): empty"),
        (Key::Num1, "Obstacle tool"),
        (Key::Space, "(0, 2): obstacle"),
    ] {
        window.press(key);
        assert!(window.spoken().contains(expected), "{}", window.spoken());
    }
    window.wait(|window| window.spoken().contains("TRUE: solvable in 1 move"));
    let canvas = window.0.get_by_role_and_label(Role::Canvas, "Puzzle");
    let description = canvas.accesskit_node().description().unwrap();
    for part in [
        "A at (0, 0).",
        "8 wide",
        "target at (0, 1)",
        "1 obstacle: (0, 2)",
    ] {
        assert!(description.contains(part), "{description}");
    }
    window.turn_to("Play");
    window.press(Key::ArrowDown);
    window.wait(|window| window.spoken().contains("Solved in 1 move"));
    assert!(
        window
            .spoken()
            .contains("Move 1: Slide A down. A at (0, 1).")
    );
}

#[test]
fn a_screen_reader_gets_a_globe_and_a_map() {
    for (puzzle, spoken, described) in [
        (
            "globe-01-turn",
            "18 of 30 tiles are at home",
            "12 stray tiles",
        ),
        ("map-1-romania", "At Arad", "Zerind, cost 75"),
        ("map-1-romania", "At Arad", "Sibiu 253"),
    ] {
        let window = Window::showing(puzzle);
        assert!(window.spoken().contains(spoken), "{}", window.spoken());
        let canvas = window.0.get_by_role_and_label(Role::Canvas, "Puzzle");
        let description = canvas.accesskit_node().description().unwrap();
        assert!(description.contains(described), "{description}");
    }
}

#[test]
fn a_result_moves_no_button_of_solve_or_play() {
    let mut window = Window::showing("globe-01-turn");
    let labels = ["Solve", "Add this scene", "Far side and strips"];
    let before = labels.map(|label| window.control(label).rect());
    window.click("Solve");
    window.wait_for("1 move, optimal");
    assert_eq!(labels.map(|label| window.control(label).rect()), before);

    let mut window = Window::pasted("A.*");
    window.turn_to("Play");
    let labels = ["Undo", "Slide A right"];
    let before = labels.map(|label| window.control(label).rect());
    window.click("Slide A right");
    window.wait_for("That is optimal!");
    assert_eq!(labels.map(|label| window.control(label).rect()), before);
}

#[test]
fn the_example_class_has_each_verdict() {
    let mut window = Window::new();
    window.turn_to("Mark");
    window.click("Mark an example class");
    window.wait_for("Return the results");
    let words = window.words().to_lowercase();
    for verdict in ["optimal", "valid", "wrong", "unreadable"] {
        assert!(words.contains(verdict), "{words}");
    }
    assert!(window.app().workspace.settings.last_set.is_empty());

    window.app().apply(Action::NoteSet("another set".into()));
    window.settle();
    assert!(!window.says("Return the results") && !window.says("Student 1"));
}
