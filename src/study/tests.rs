use std::time::Duration;

use itertools::Itertools;

use super::analysis::{Finding, Idle, Optimum};
use super::answer::notation;
use super::export::Style;
use super::record::Run;
use super::story::{Story, Stride};
use super::verify::Slip;
use super::*;
use crate::format::{self, bundled};
use crate::puzzle::generate::Order;
use crate::puzzle::{Algorithm, Draft, Heuristic, Kind, Move, Puzzle, Request, Script, Status};
use crate::search::{Control, Halt, Limits, Monitor};
use crate::slide::generate::{BoardStyle, Wish};
use crate::slide::{Obstruction, Square};

fn moves(text: &str, kind: Kind) -> Vec<Move> {
    notation::parse(text, kind).unwrap_or_else(|error| panic!("{error} in {text}"))
}

fn codes(moves: &[Move]) -> String {
    moves.iter().join(" ")
}

pub(super) fn board(width: u16, height: u16, tokens: usize, moves: u32) -> Order {
    Order::Board {
        width,
        height,
        wish: Wish {
            style: BoardStyle::Obstacles,
            tokens,
            moves,
            unique: false,
        },
    }
}

/// The globe that these turns make of a solved one.
pub(super) fn scrambled(turns: &str) -> Puzzle {
    let solved = Draft::blank(Kind::Globe).puzzle().unwrap();
    solved.starting_from(&solved.replay(&moves(turns, Kind::Globe)).pop().unwrap())
}

#[test]
fn paths_are_read_as_people_write_them() {
    for text in [
        "lon0+ eq- lon90-",
        "Increment Long 0/180, decrement equator, DECREMENT longitude 90/270",
        "1. inc 0/180\r\n2) Equator dec\r\n3: lon90−",
        "['lon0+', 'eq-'] -> lon90-",
        &Move::list(&moves("lon0+ eq- lon90-", Kind::Globe)),
    ] {
        assert_eq!(codes(&moves(text, Kind::Globe)), "lon0+ eq- lon90-");
    }
    for text in [
        "A:down B:left",
        "a down → b left",
        "1 A down 2 B left",
        "* A down\n* B left",
        "1. red down\n2. Green west",
        "Slide A down, then move token B left.",
    ] {
        assert_eq!(codes(&moves(text, Kind::Slide)), "A:down B:left");
    }
    for repeated in ["lon0-*3", "3 * lon0-", "(lon0-)2", "lon0-'", "eq+ 5 lon0-"] {
        notation::parse(repeated, Kind::Globe).expect_err(repeated);
    }
    let error = notation::parse("A down\nB sideways", Kind::Slide).unwrap_err();
    let expected = "move 2, on line 2, cannot be read: found `b sideways`";
    assert!(error.to_string().starts_with(expected), "{error}");
}

#[test]
fn the_usual_slips_are_named() {
    let globe = scrambled("lon0+ eq+ lon90- eq+");
    let verdict = |path: &str| verify::Verdict::of(&globe, moves(path, Kind::Globe));
    let optimum = Optimum::of(&globe, Limits::default(), &Control::default()).unwrap();
    for (path, slip) in [
        ("lon0- eq- lon90+ eq-", Some(Slip::ReversedOrder)),
        ("lon0+ eq+ lon90- eq+", Some(Slip::Scramble)),
        ("eq+ lon90+ eq+ lon0-", Some(Slip::RingSwapped("equator"))),
        (
            "eq- lon90+ eq-",
            Some(Slip::MissingLast(moves("lon0-", Kind::Globe)[0])),
        ),
        ("eq- lon90+ eq- lon0- eq+", Some(Slip::WentOn(4))),
        ("eq- eq-", None),
    ] {
        let found = verdict(path);
        assert_eq!((found.solves, found.slip), (false, slip), "{path}");
    }
    let shortest = verdict("eq- lon90+ eq- lon0-");
    assert_eq!(shortest.against(&optimum), "That is optimal.");
    assert_eq!(
        verdict("lon0+ lon0- eq- lon90+ eq- lon0-").against(&optimum),
        "That is 2 moves longer than the optimum of 4."
    );
}

#[test]
fn the_first_illegal_move_is_named() {
    let board = format::parse(b"A..\n.*.\n..B").unwrap();
    let verdict = verify::Verdict::of(&board, moves("A right, A up, A down", Kind::Slide));
    assert!(verdict.sentences(&board)[0].ends_with(
        "move 2 (A:up) is illegal. Token A is at (2, 0), and is blocked from going up."
    ));
}

fn audit_of(sum_of: &str, result: &str, puzzle: &Puzzle) -> audit::Audit {
    let source = format!(
        "fn estimate(state) {{ let sum = 0; for tile in state.tiles {{ sum += {sum_of}; }} {result} }}"
    );
    let limits = Limits::default().with_time(Duration::from_secs(3));
    audit::audit(
        puzzle,
        &Heuristic::Script(Script::new("test", &source).unwrap()),
        limits,
        &Control::default(),
    )
    .unwrap()
}

#[test]
fn the_audit_refutes_the_common_globe_heuristics_with_a_proof() {
    let globe = scrambled("eq+ lon0+");
    for audit in [
        audit_of("tile.distance", "sum / 11.0", &globe),
        audit_of(
            "abs(tile.lat - tile.target_lat) + abs(tile.lon - tile.target_lon)",
            "sum / 360.0",
            &globe,
        ),
    ] {
        let fault = audit.overestimate.unwrap();
        assert!(
            fault.distance == Some(1)
                && fault.estimate > 1.0
                && fault.puzzle(&globe).is_solved_by(&fault.moves),
            "{fault:?}"
        );
    }
    let sound = audit_of("tile.distance", "(sum / 12.0).ceiling()", &globe);
    assert!(
        sound.is_consistent() && sound.in_order > 0 && sound.headline().contains("not a proof")
    );
    assert!(
        audit_of("0", "1", &globe)
            .counterexample()
            .unwrap()
            .in_words()
            .starts_with("Not zero at the goal")
    );
}

#[test]
fn only_an_exhaustive_audit_is_called_a_proof() {
    // The token reaches the three other corners, and the far one wins.
    let board = format::parse(b"A..\n...\n..*").unwrap();
    let audit = |heuristic: Heuristic| {
        audit::audit(&board, &heuristic, Limits::default(), &Control::default()).unwrap()
    };
    let relaxed = audit(Heuristic::Relaxed);
    assert!(relaxed.headline().starts_with("Proven") && relaxed.in_order == 4);
    let jumpy = audit(Heuristic::Script(
        Script::new(
            "test",
            "fn estimate(state) { if state.tokens[0].distance == 2 { 2 } else { 0 } }",
        )
        .unwrap(),
    ));
    assert!(jumpy.is_admissible() && !jumpy.is_consistent());
}

#[test]
fn the_analysis_counts_solutions_and_finds_idle_obstacles() {
    // Right then down, or down then right.
    let draft = format::parse(b"A..#\n....\n..*#\n#.#.").unwrap().draft();
    let mut findings = Vec::new();
    analysis::analyse(
        &draft,
        analysis::HeatChoice::default(),
        Limits::default(),
        &Control::default(),
        |finding| findings.push(finding),
    )
    .unwrap();
    let [
        Finding::Optimum(Optimum::Known(Ok(best))),
        Finding::Solutions(Some(all)),
        Finding::Heat(heat),
        Finding::Idle(idle),
    ] = &findings[..]
    else {
        panic!("a finding is missing");
    };
    assert_eq!((best.len(), all.count()), (2, 2));
    assert_eq!((heat.moves[2], heat.moves[5]), (Some(1), None));
    assert_eq!(codes(&all.nth(0)), "A:down A:right");
    assert_eq!(codes(&all.nth(1)), "A:right A:down");
    // Each obstacle serves only one of the two ways, so any one of them can go.
    let found = [(3, 0), (3, 2), (0, 3), (2, 3)]
        .map(|(x, y)| Obstruction::Obstacle(Square::new(x, y)))
        .into();
    assert_eq!(*idle, Idle::new(found, 4, 4));

    let mut idle = Idle::default();
    let note = |finding| {
        if let Finding::Idle(found) = finding {
            idle = found
        }
    };
    analysis::analyse(
        &format::parse(b"A.*#\n#...").unwrap().draft(),
        analysis::HeatChoice::default(),
        Limits::default(),
        &Control::default(),
        note,
    )
    .unwrap();
    assert_eq!(idle.found, [Obstruction::Obstacle(Square::new(0, 1))]);
}

#[test]
fn a_story_matches_a_trace_worked_out_on_paper() {
    // A* from the top left corner. Down and right both have f = 1 + 1, and down came first.
    let board = format::parse(b"A..\n...\n..*").unwrap();
    let mut story = Story::record(
        &board,
        &Request::of(Algorithm::AStar),
        9,
        &Control::default(),
    )
    .unwrap();
    let stops = story.stops(Stride::Expansion);
    let told = |stop: &story::Stop| {
        let sentence = story.sentence(stop.step);
        story.seek(stop.done);
        let waiting = story
            .frontier()
            .map(|node| format!("{} f={}", story.name(node), story.f[node]));
        format!("{sentence} [{}]", waiting.format(", "))
    };
    let expected = [
        "Expands the start: to expand a node is to list every position that is one move on. [A:down f=2, A:right f=2]",
        "Expands A:down: it has the lowest f, 2, and among those the lowest h, 1, and of those that tie on both it has waited longest. [A:down A:right f=2, A:right f=2]",
        "Takes A:down A:right, which is a goal, and ends with a solution of 2 moves. No node is left with a lower f, so if h never guesses too high, none is shorter. [A:right f=2]",
    ];
    assert_eq!(stops[1..].iter().map(told).collect_vec(), expected);
}

fn run(file: &str, status: Status, expanded: u64) -> Run {
    let mut report = scrambled("eq+")
        .solve(&Request::of(Algorithm::Bfs))
        .unwrap();
    (report.status, report.progress.counters.expanded) = (status, expanded);
    Run::new(file.to_owned(), Algorithm::Bfs, None, Ok(report))
}

#[test]
fn runs_that_hit_a_limit_are_named_and_not_averaged() {
    let runs = [
        run("a", Status::Solved, 10),
        run("b", Status::TimeLimit, 9000),
        run("c", Status::Unsolvable, 30),
    ];
    let summary = compare::summarise(&runs).remove(0);
    assert_eq!(
        summary.expanded,
        compare::Spread {
            min: Some(10),
            mean: Some(20.0),
            max: Some(30)
        }
    );
    assert_eq!(
        (
            summary.runs,
            summary.answered,
            summary.hardest.as_deref(),
            &summary.unanswered[..]
        ),
        (3, 2, Some("c"), &["b".to_owned()][..])
    );
}

#[test]
fn names_stay_text_in_every_export() {
    let mut runs = ["=1+1", "a|b"].map(|file| run(file, Status::Solved, 1));
    let script = Script::new("<b>&.rhai", "fn estimate(state) { 0 }").unwrap();
    runs[1].heuristic = Some(Heuristic::Script(script));
    assert!(export::render(&runs, Style::Csv).contains("\n'=1+1,bfs,"));
    assert!(export::render(&runs, Style::Markdown).contains("\n| a\\|b | bfs | \\<b\\>\\&.rhai |"));
    let json: serde_json::Value =
        serde_json::from_str(&export::render(&runs, Style::Json)).unwrap();
    assert_eq!(json["runs"][0]["file"], "=1+1");
    assert!(compare::chart(&runs).svg().contains("&lt;b&gt;&amp;.rhai"));
    runs[1].heuristic = Some(Heuristic::Script(
        Script::new("a\u{fffe}\u{1b}b", "fn estimate(state) { 0 }").unwrap(),
    ));
    assert!(compare::chart(&runs).svg().contains("a  b"));
}

#[test]
fn the_effective_branching_factor_is_that_of_an_even_tree() {
    assert!((race::effective_branching(3 + 9 + 27, 3).unwrap() - 3.0).abs() < 1e-9);
    assert_eq!(race::effective_branching(0, 0), None);
}

#[test]
fn a_generated_puzzle_takes_exactly_the_moves_that_were_ordered() {
    for moves in [0, 1, 2, 7, 14] {
        for (order, judge) in [
            (board(8, 6, 2, moves), Algorithm::Bfs),
            (
                Order::Globe {
                    moves,
                    unique: false,
                },
                Algorithm::BiBfs,
            ),
        ] {
            let made = order
                .fill(moves.into(), &mut Monitor::default(), |_| ())
                .unwrap();
            assert_eq!(
                made.puzzle.solve(&Request::of(judge)).unwrap().length(),
                Some(moves as usize),
                "{order:?}"
            );
        }
    }
}

/// These files were generated once. If this fails, a seed that somebody noted down now gives another puzzle.
#[test]
fn a_seed_gives_the_same_puzzle_on_every_machine() {
    let board = board(7, 7, 2, 12);
    for (order, seed, file) in [
        (board, 5, "board-03-twelve-moves"),
        (
            Order::Globe {
                moves: 18,
                unique: false,
            },
            18,
            "globe-18-turns",
        ),
        (Order::RandomGlobe, 4, "globe-random"),
    ] {
        assert_eq!(
            order
                .fill(seed, &mut Monitor::default(), |_| ())
                .unwrap()
                .puzzle
                .body,
            bundled::named(file).unwrap().body
        );
    }
}

#[test]
fn an_impossible_order_ends_at_its_limit_with_the_nearest() {
    let monitor = &mut Monitor::new(
        Limits::default().with_time(Duration::from_millis(500)),
        Control::default(),
    );
    let made = board(2, 2, 1, 50).fill(1, monitor, |_| ()).unwrap();
    assert_eq!(made.short, Some(Halt::TimeLimit));
    assert_eq!(
        made.puzzle.solve(&Request::default()).unwrap().length(),
        made.moves.map(|moves| moves as usize)
    );
}

#[test]
fn the_bundled_puzzles_are_what_their_names_say() {
    for (file, puzzle) in bundled::PUZZLES.iter() {
        let unsolvable = puzzle.disprove(&mut Monitor::default()).unwrap().is_some();
        assert_eq!(unsolvable, puzzle.name().contains("unsolvable"), "{file}");
        if let Some(turns) = puzzle
            .name()
            .split_once(" turn")
            .and_then(|(turns, _)| turns.parse().ok())
        {
            assert_eq!(
                puzzle
                    .solve(&Request::of(Algorithm::AStar))
                    .unwrap()
                    .length(),
                Some(turns),
                "{file}"
            );
        }
    }
    let six = bundled::named("board-02-six-moves").unwrap();
    let moves = six.solve(&Request::of(Algorithm::Bfs)).unwrap().moves;
    assert_eq!(codes(&moves), "A:down B:left A:left A:down A:right A:up");
}

#[test]
fn a_board_too_large_to_list_is_still_audited_and_one_that_cannot_be_won_proves_little() {
    let audit = |file: &str, body: &str| {
        let heuristic = Heuristic::Script(
            Script::new("test", &format!("fn estimate(state) {{ {body} }}")).unwrap(),
        );
        let limits = Limits::default().with_memory(4 << 20);
        let puzzle = bundled::named(file).unwrap();
        audit::audit(puzzle, &heuristic, limits, &Control::default()).unwrap()
    };
    assert!(
        audit("board-06-four-robots", "0.0001")
            .counterexample()
            .unwrap()
            .in_words()
            .ends_with("a solved position is 0.0001.")
    );
    let unsolvable = audit("board-10-open-floor", "1000");
    assert!(unsolvable.headline().contains("only consistency"));
}
