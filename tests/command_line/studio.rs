//! Why a board is unsolvable, harder boards, packs, and sets made from them.

use super::*;

const PACK: &str = "builtin:one-trick-at-a-time.pack";

fn optima(shell: &Shell, paths: &str) -> Vec<u64> {
    let lines = shell.succeed(&format!("solve --json {paths}")).json();
    lines
        .iter()
        .map(|line| line["length"].as_u64().unwrap())
        .collect()
}

#[test]
fn why_prints_its_evidence_after_the_answer() {
    let shell = Shell::with(&[
        (
            "no.txt",
            "n = 3\nobstacles = []\ntarget = (1, 0)\ntokens = [(0, 0)]",
        ),
        ("yes.txt", "A.*"),
    ]);
    assert_eq!(shell.succeed("solvable no.txt").out, "FALSE\n");
    let out = shell.succeed("solvable no.txt --why").out;
    assert!(
        out.starts_with("FALSE\n") && out.contains("All 4 positions"),
        "{out}"
    );
    assert!(out.contains("o * o\n. . .\no . o\n"), "{out}");
    assert!(out.contains("Add an obstacle at (2, 0): 1 move\n"), "{out}");
    let out = shell.succeed("solvable yes.txt --why").out;
    assert!(
        out.starts_with("TRUE\n") && out.contains("Slide A right"),
        "{out}"
    );
    let out = shell
        .succeed("solvable builtin:globe-swapped-poles --why")
        .out;
    assert!(
        out.starts_with("FALSE\n") && out.contains("parity"),
        "{out}"
    );
}

#[test]
fn harder_raises_the_optimum_or_says_that_it_found_nothing() {
    let shell = Shell::with(&[("a.txt", "A...*\n.....\n.....\n.....\n.....")]);
    shell.succeed("generate harder a.txt --output most.ron");
    shell.succeed("generate harder a.txt --moves 5 --changes 2 --output five.ron");
    let found = optima(&shell, "five.ron most.ron");
    assert!(found[0] == 5 && found[1] > 5, "{found:?}");

    let kept = shell.line("generate harder a.txt --keep 0,0,5x1 --output kept.ron");
    assert!(
        kept.code == 3 && kept.err.contains("Nothing was saved"),
        "{}",
        kept.err
    );
    assert!(!shell.path("kept.ron").exists());
    for (flags, why) in [
        ("a.txt --keep 3,3,3x1", "reaches past this board"),
        ("builtin:globe-01-turn", "only a board"),
    ] {
        let ran = shell.line(&format!("generate harder {flags} --output b.ron"));
        assert!(ran.code == 2 && ran.err.contains(why), "{}", ran.err);
    }
}

#[test]
fn a_pack_keeps_its_order_and_stands_for_its_puzzles() {
    let shell = Shell::with(&[("one.txt", "A.*"), ("two.txt", "A.\n.*")]);
    shell.succeed("pack two.txt one.txt --title Mine --output mine.pack");
    assert_eq!(optima(&shell, "mine.pack"), [2, 1]);
    assert_eq!(optima(&shell, "mine.pack#2"), [1]);
    shell.succeed("render mine.pack --per-page 2 --output mine.pdf");
    assert!(shell.pdf_pages("mine.pdf")[0].contains("Mine"));

    for _ in 0..2 {
        shell.succeed("pack . --output mine.pack --force");
        assert_eq!(optima(&shell, "mine.pack"), [1, 2]);
        assert!(shell.read("mine.pack").contains("Mine"));
    }
    shell.write("three.txt", "A.*\n...");
    for (inputs, expected) in [
        ("three.txt mine.pack", &[1, 1, 2][..]),
        ("mine.pack one.txt three.txt two.txt", &[1, 1, 2]),
        ("mine.pack#3 mine.pack#1", &[2, 1]),
    ] {
        shell.succeed(&format!("pack {inputs} --output mine.pack --force"));
        assert_eq!(optima(&shell, "mine.pack"), expected, "{inputs}");
        assert!(shell.read("mine.pack").contains("Mine"));
    }
}

#[test]
fn a_harder_board_fits_its_format_and_has_a_true_name() {
    let shell = Shell::with(&[]);
    shell.succeed("generate slide --size 6x6 --tokens 2 --moves 5 --seed 1 --output a.ron");
    shell.succeed("generate harder a.ron --changes 1 --output b.ron");
    let moves = &optima(&shell, "b.ron")[0];
    assert!(
        shell
            .read("b.ron")
            .contains(&format!("Board of {moves} moves"))
    );
    shell.succeed("generate harder builtin:board-02-six-moves --changes 2 --output c.txt");
    assert_ne!(optima(&shell, "c.txt"), [6]);
}

#[test]
fn a_set_from_a_pack_keeps_what_was_handed_out_and_can_be_marked() {
    let shell = Shell::with(&[("one.txt", "A.*"), ("two.txt", "A.\n.*")]);
    shell.succeed("generate from one.txt --output set");
    shell.succeed("generate from one.txt two.txt --output set --force");
    let swapped = shell.line("generate from two.txt one.txt --output set --force");
    assert!(
        swapped.code == 2 && swapped.err.contains("--redraw"),
        "{}",
        swapped.err
    );
    shell.write("in/Red Fox/puzzle-02.txt", "A right, A down");
    let marks = shell.line("mark set in --format csv").out;
    assert!(marks.contains("optimal"), "{marks}");

    shell.write("class.csv", "name\nRed Fox\nGrey Owl\n");
    shell.succeed(&format!(
        "generate from {PACK} --roster class.csv --output own"
    ));
    let before = shell.read("own/for-students/Grey Owl.ron");
    assert!(!before.contains("brake"), "{before}");
    shell.write("class.csv", "name\nBrown Bear\nGrey Owl\n");
    shell.succeed(&format!(
        "generate from {PACK} --roster class.csv --output own --force"
    ));
    assert_eq!(shell.read("own/for-students/Grey Owl.ron"), before);
    let newcomer = shell.run(&["solve", "--json", "own/for-students/Brown Bear.ron"]);
    assert_eq!(newcomer.json()[0]["length"], 3);

    let short = shell.line("generate from one.txt one.txt --roster class.csv --output short");
    assert!(
        short.code == 2 && short.err.contains("1 different puzzle"),
        "{}",
        short.err
    );
}

#[test]
fn a_class_is_marked_against_a_pack_and_a_changed_map_is_not_passed_over() {
    let shell = Shell::with(&[("one.txt", "A.*"), ("two.txt", "A.\n.*")]);
    shell.succeed("pack one.txt two.txt --output week.pack");
    shell.write("in/Red Fox/week-1.txt", "A right");
    shell.write("in/Red Fox/week-2.txt", "A right, A down");
    let marks = shell.line("mark week.pack in --format csv").out;
    assert_eq!(marks.matches(",optimal,").count(), 2, "{marks}");

    shell.succeed("convert builtin:map-1-romania map.ron");
    shell.succeed("generate from map.ron --output set");
    shell.succeed("generate from map.ron --output set --force");
    shell.write("map.ron", shell.read("map.ron").replace("366", "100"));
    assert_eq!(
        shell
            .line("generate from map.ron --output set --force")
            .code,
        2
    );
}
