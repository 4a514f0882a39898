use std::time::Duration;

use crate::format::Source;

use super::analysis::{Finding, Idle, Optimum};
use super::compare::{Plan, Study};
use super::export::Style;
use super::record::Run;
use super::summary;
use super::updates::Update;
use super::*;
use crate::format::{self, bundled};
use crate::puzzle::generate::PuzzleSpec;
use crate::puzzle::samples::{board, scrambled};
use crate::puzzle::{Algorithm, Draft, Heuristic, Request, Script, Status};
use crate::search::{Control, Halt, Limits, Monitor, Weight};

use crate::slide::{Obstruction, Square};

#[test]
fn the_analysis_counts_solutions_and_finds_idle_obstacles() {
    // Right then down, or down then right.
    let draft = format::parse(b"A..#\n....\n..*#\n#.#.").unwrap().draft();
    let mut findings = Vec::new();
    analysis::analyse(&draft, Limits::default(), &Control::default(), |finding| {
        findings.push(finding)
    })
    .unwrap();
    let [
        Finding::Optimum(Optimum::Known(Ok(best))),
        Finding::Solutions(Some(all)),
    ] = &findings[..]
    else {
        panic!("a finding is missing");
    };
    assert_eq!((best.len(), all.count()), (2, 2));
    assert_eq!(itertools::join(all.nth(0), " "), "A:down A:right");
    assert_eq!(itertools::join(all.nth(1), " "), "A:right A:down");
    // Each obstacle serves only one of the two ways, so any one of them can go.
    let found = [(3, 0), (3, 2), (0, 3), (2, 3)]
        .map(|(x, y)| Obstruction::Obstacle(Square::new(x, y)))
        .into();
    let idle_of = |draft: &Draft, optimum| {
        let layout = (&draft.sketch).try_into().unwrap();
        analysis::idle(layout, optimum, Limits::default(), &Control::default()).unwrap()
    };
    assert_eq!(idle_of(&draft, 2), Idle::new(found, 4, 4));
    let idle = idle_of(&format::parse(b"A.*#\n#...").unwrap().draft(), 1);
    assert_eq!(idle.found, [Obstruction::Obstacle(Square::new(0, 1))]);
}

fn run(file: &str, status: Status, expanded: u64) -> Run {
    let mut report = scrambled("eq+")
        .solve(&Request::of(Algorithm::Bfs))
        .unwrap();
    (report.status, report.progress.counters.expanded) = (status, expanded);
    Run::of(
        file.to_owned(),
        &Request::of(Algorithm::Bfs),
        report.kind,
        Ok(report),
    )
}

#[test]
fn runs_that_hit_a_limit_are_named_and_not_averaged() {
    let runs = [
        run("a", Status::Solved, 10),
        run("b", Status::TimeLimit, 9000),
        run("c", Status::Unsolvable, 30),
    ];
    let summary = summary::summarise(&runs).remove(0);
    assert_eq!(
        summary.expanded,
        summary::Spread {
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
        (3, 2, Some("b"), &["b".to_owned()][..])
    );
    assert_eq!(summary.hardest_answered.as_deref(), Some("c"));
    let two_open = [
        run("a", Status::TimeLimit, 10),
        run("b", Status::TimeLimit, 20),
    ];
    assert_eq!(summary::summarise(&two_open)[0].hardest, None);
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
}

#[test]
fn a_generated_puzzle_takes_exactly_the_moves_that_were_ordered() {
    for moves in [0, 1, 2, 7, 14] {
        for (spec, judge) in [
            (board(8, 6, 2, moves), Algorithm::Bfs),
            (
                PuzzleSpec::Globe {
                    moves,
                    unique: false,
                },
                Algorithm::BiBfs,
            ),
        ] {
            let made = spec
                .generate(moves.into(), &mut Monitor::default(), |_| ())
                .unwrap();
            assert_eq!(
                made.puzzle.solve(&Request::of(judge)).unwrap().length(),
                Some(moves as usize),
                "{spec:?}"
            );
        }
    }
}

/// These files were generated on one machine. When the generator changes, generate them again.
#[test]
fn a_seed_gives_the_same_puzzle_on_every_machine() {
    for (spec, seed, file) in [
        (
            PuzzleSpec::Globe {
                moves: 18,
                unique: false,
            },
            18,
            "globe-18-turns",
        ),
        (PuzzleSpec::RandomGlobe, 4, "globe-random"),
    ] {
        assert_eq!(
            spec.generate(seed, &mut Monitor::default(), |_| ())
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
    let made = board(2, 2, 1, 50).generate(1, monitor, |_| ()).unwrap();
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
    assert_eq!(
        itertools::join(&moves, " "),
        "A:down B:left A:left A:down A:right A:up"
    );
}

fn studied(plan: &Plan, earlier: &[Run]) -> Vec<Run> {
    let sources = ["globe-03-turns", "board-02-six-moves", "map-1-romania"]
        .map(|name| Source::Bundled(name.to_owned()));
    let (sender, updates) = std::sync::mpsc::channel();
    plan.run(&sources, earlier, &Control::default(), move |update| {
        drop(sender.send(update))
    });
    updates
        .try_iter()
        .filter_map(|update| match update {
            Update::Finished(run) => Some(*run),
            _ => None,
        })
        .collect()
}

#[test]
fn a_study_gives_the_same_runs_on_any_number_of_cores_and_when_it_is_saved_and_continued() {
    let plan = |threads| Plan {
        algorithms: vec![Algorithm::Bfs, Algorithm::AStar],
        heuristics: vec![Heuristic::Tiles],
        limits: Limits {
            threads,
            memory: 4 << 30,
            ..Limits::default()
        },
        weight: Weight::default(),
        filter: String::new(),
        must_turn: None,
        maps: Default::default(),
        has_own_limits: true,
    };
    let told = |runs: &[Run]| runs.iter().map(Run::in_words).collect::<Vec<_>>();
    let whole = studied(&plan(1), &[]);
    assert_eq!(told(&studied(&plan(4), &[])), told(&whole));

    let half = Study {
        plan: plan(2),
        paths: Vec::new(),
        runs: whole[..3].to_vec(),
        writing: Default::default(),
    };

    let frozen = include_bytes!("../../tests/formats/study-1.study");
    for mut study in [half.to_text().as_bytes(), frozen].map(|bytes| Study::parse(bytes).unwrap()) {
        study.runs.extend(studied(&study.plan, &study.runs));
        assert_eq!(told(&study.runs), told(&whole));
    }
}
