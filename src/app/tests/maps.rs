//! Drawing a map, and playing one.

use super::*;
use crate::map::MapSketch;
use crate::puzzle::Cost;

#[test]
fn a_map_is_drawn_with_clicks_and_drags_and_its_bad_estimate_is_pointed_out() {
    let mut window = Window::new();
    window.click("New tab");
    window.click("New map");
    let places = [-200.0, 0.0, 200.0].map(|x| window.canvas().center() + vec2(x, 0.0));
    for place in places {
        window.drag_through(PointerButton::Primary, &[place]);
    }
    window.press(Key::G);
    for (pair, cost) in places.windows(2).zip(["2.5", "4"]) {
        window.drag_through(
            PointerButton::Primary,
            &[pair[0], pair[0] + vec2(30.0, 0.0), pair[1]],
        );
        window.0.event(Event::Text(cost.to_owned()));
        window.press(Key::Enter);
    }
    window.wait_for("TRUE: solvable in 2 moves costing 6.5");
    window.click("Fill from straight lines");
    assert!(window.says("admissible and consistent"));
    window.drag_through(PointerButton::Primary, &[places[1] + vec2(0.0, 10.0)]);
    window.0.event(Event::Text("9".to_owned()));
    window.press(Key::Enter);
    assert!(
        window.says("too high: 1. Roads that break consistency: 2"),
        "{}",
        window.words()
    );
    window.command(Key::Z);
    let sketch = MapSketch::try_from(window.app().workspace.draft().sketch.clone()).unwrap();
    assert_eq!(sketch.places[1].estimate, Cost::new(25, -1));
}

#[test]
fn the_fewest_roads_are_not_called_optimal_in_play() {
    let mut window = Window::showing("map-5-goal-too-early");
    window.turn_to("Play");
    window.click("Go to Town");
    window.wait_for("There is a cheaper way.");
    window.press(Key::R);
    for label in ["Go to Farm", "Go to Mill", "Go to Town"] {
        window.click(label);
    }
    window.wait_for("That is optimal!");
}

/// From S, UCS expands S, M, P and K, of which the last two tie.
const ROADS: &str = "S -> M 1\nS -> P 3\nM -> K 2\nK -> Z 2\nP -> Z 2\n";

fn with_ends() -> Window {
    Window::pasted(&format!("start: S\ngoal: Z\n{ROADS}"))
}

#[test]
fn a_pasted_list_of_roads_opens_in_draw_and_asks_for_its_ends() {
    let mut window = Window::pasted(ROADS);
    for (request, name) in [
        ("Click the place to start from", "S"),
        ("Click the place to get to", "Z"),
    ] {
        window.wait_for(request);
        let sketch = MapSketch::try_from(window.app().workspace.draft().sketch.clone()).unwrap();
        let place = sketch
            .places
            .iter()
            .find(|place| *place.name == *name)
            .unwrap();
        let at =
            crate::picture::map::MapFrame::for_drawing(&sketch, window.canvas()).on_page(place.at);
        window.drag_through(PointerButton::Primary, &[at]);
    }
    window.wait_for("costing 5");
    window.paste("S: 4\nN: 9\nP: 1");
    assert!(
        window.says("“N” has an estimate but is no place"),
        "{}",
        window.words()
    );
    window.click("OK");
    window.paste("S: 4\nM: 9");
    window.wait_for("Estimates that are too high: 1");
}

#[test]
fn the_worked_table_keeps_step_with_the_tree() {
    let mut window = with_ends();
    window.turn_to("Look inside");
    window.wait_for("Press Right");
    window.click("Table");
    window.wait_for("A row is added");
    assert!(!window.says("M (1), P (3)"));
    window.press(Key::ArrowRight);
    window.wait_for("M (1), P (3)");
    assert!(!window.says("P (3), K (3)"));
}

#[test]
fn an_order_is_judged_by_the_users_conventions_unless_the_map_has_its_own() {
    let mut window = with_ends();
    let choose = |window: &mut Window, menu, entry| {
        window.click(menu);
        window.click(entry);
    };
    window.turn_to("An answer");
    choose(&mut window, "What to check", "Order of UCS");
    window.paste("S M K P");
    window.wait_for("Right under other conventions");
    window.click("Conventions");
    choose(&mut window, "Ties of your maps", "By name");
    window.run(Command::Run);
    window.wait_for("The order is right");
    choose(&mut window, "Course of this map", "Berkeley CS 188");
    window.run(Command::Run);
    window.wait_for("Right under other conventions");
}
