//! Ricochet Robots by its rules: entering a board, rounds, the score and dumps.

use super::*;
use crate::format::{self, Format};
use crate::slide::{Direction, Goal, Obstruction, Square};

const TWO_ROUNDS: &str = "Slide(width: 4, height: 3, tokens: [(0, 0)], \
    targets: [(at: (3, 0)), (at: (0, 2))], goal: Only(0))";

#[test]
fn a_game_goes_on_from_where_a_round_ended_and_keeps_its_score() {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp};
    let mut window = Window::pasted(TWO_ROUNDS);
    window.turn_to("Play");
    window.at_once([ArrowDown, ArrowRight, ArrowUp].map(key));
    window.wait_for("It can be done in fewer.");
    window.click("Continue from here");
    let round = window.layout();
    assert_eq!(
        (round.goal, round.tokens),
        (Goal::Only(1), vec![Square::new(3, 0)])
    );
    assert!(window.says("Score: 3 moves in 1 round, 2 over the optimum of 1."));
    window.at_once([ArrowDown, ArrowLeft].map(key));
    window.wait_for("Score: 5 moves in 2 rounds, 2 over the optimum of 3.");

    window.click("New game");
    assert!(window.says("a token must turn") && !window.says("Score:"));
    assert_eq!(window.layout().targets.len(), 17);
}

#[test]
fn a_click_picks_the_rounds_target_and_a_solution_can_be_continued() {
    let mut window = Window::pasted(TWO_ROUNDS);
    window.click_square((0, 2));
    assert_eq!(window.layout().goal, Goal::Only(1));
    let canvas = window.0.get_by_role_and_label(Role::Canvas, "Puzzle");
    let spoken = canvas.accesskit_node().description().unwrap();
    assert!(
        spoken.contains("this round's circle target at (0, 2)"),
        "{spoken}"
    );
    window.click("Solve");
    window.wait_for("1 move, optimal");
    window.click("Continue from here");
    let round = window.layout();
    assert_eq!(
        (round.goal, round.tokens),
        (Goal::Only(0), vec![Square::new(0, 2)])
    );
}

#[test]
fn one_click_places_a_target_with_its_two_walls_and_the_editor_switches_the_rules() {
    let mut window = Window::pasted("A....\n.....\n.....\n....*");
    window.turn_to("Draw");
    window.click("Corner");
    let spot = window.spot(2.8, 1.2);
    window.drag_through(PointerButton::Primary, &[spot]);
    let (board, at) = (window.layout(), Square::new(2, 1));
    assert!(
        board
            .obstructions()
            .eq([Direction::Up, Direction::Right].map(|side| Obstruction::wall(at, side)))
    );
    assert_eq!((board.target_at(at), board.goal), (Some(1), Goal::Any));
    window.click("Targets stop");
    assert!(window.layout().rules.targets_stop && window.says("targets stop a slide"));
}

#[test]
fn a_dump_opens_with_the_rule_that_a_token_must_turn() {
    let board = format::parse(b"A.*\n...")
        .unwrap()
        .with_must_turn(Some(true));
    let mut window = Window::pasted(&format::write(&board, Format::Droids).unwrap());
    window.turn_to("Play");
    window.press(Key::ArrowRight);
    window.wait_for("does not count there until");
}

#[test]
fn neither_another_puzzle_nor_another_target_loses_a_games_moves_or_score() {
    let mut window = Window::pasted(TWO_ROUNDS);
    window.turn_to("Play");
    window.press(Key::ArrowRight);
    window.wait_for("That is optimal!");
    window.click("Continue from here");
    window.press(Key::ArrowDown);
    let is_as_it_was =
        |window: &Window| window.says("1 move so far") && window.says("Score: 1 move in 1 round");

    window.click_square((3, 0));
    assert_eq!(window.layout().goal, Goal::Only(0));
    window.click("Undo");
    assert!(is_as_it_was(&window));

    window.open("builtin:globe-01-turn");
    window.click_tab("Untitled, not saved");
    assert!(is_as_it_was(&window));
}

#[test]
fn the_editor_counts_distinct_solutions_also_on_the_heat_map() {
    let mut window = Window::pasted(
        "Slide(width: 3, height: 2, tokens: [(0, 0), (0, 1)], targets: [(at: (2, 0)), (at: (2, \
         1))], goal: All)",
    );
    window.turn_to("Draw");
    window.wait_for("just one distinct solution, in 2 orders");
    window.click("Heat map");
    window.click("Distinct solutions");
    window.wait_for("1 marks a unique one");
}

#[test]
fn a_game_comes_back_after_a_restart_with_its_round_and_its_score() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("game.ron"), TWO_ROUNDS).unwrap();
    let mut window = Window::at_home(home.path());
    window.open(home.path().join("game.ron"));
    window.turn_to("Play");
    window.press(Key::ArrowRight);
    window.wait_for("That is optimal!");
    window.click("Continue from here");
    window.command(Key::Q);
    drop(window);
    let mut later = Window::at_home(home.path());
    assert!(
        later.says("Round 2 of 2") && later.says("Score: 1 move in 1 round"),
        "{}",
        later.words()
    );

    later.open("builtin:globe-01-turn");
    later.command(Key::Q);
    drop(later);
    let mut last = Window::at_home(home.path());
    last.command(Key::W);
    assert!(last.says("Round 2 of 2") && last.says("Score: 1 move in 1 round"));
}
