use super::running::FIRST_LOOK;
use super::*;
use crate::format::bundled;
use crate::puzzle::{Algorithm, Heuristic, Report, Request, Status};
use crate::search::{Control, Limits};

fn run(
    name: &str,
    algorithm: Algorithm,
    expansions: Option<u64>,
    give_up_past: Option<(GiveUp, Limits)>,
) -> Report {
    let request = &Request::new(
        algorithm,
        Some(Heuristic::Tiles),
        Limits::default().with_expansions(expansions),
    );
    let puzzle = bundled::named(name).unwrap();
    Forecasting {
        puzzle,
        request,
        give_up_past,
        optimum: KnownOptimum::default(),
    }
    .solve(&Control::default(), |_| ())
    .unwrap()
}

#[test]
fn the_range_of_a_run_that_is_cut_short_holds_what_the_whole_run_takes() {
    for algorithm in [
        Algorithm::Bfs,
        Algorithm::Ucs,
        Algorithm::Iddfs,
        Algorithm::AStar,
        Algorithm::Rbfs,
        Algorithm::IdaStar,
    ] {
        let whole = run("globe-08-turns", algorithm, None, None).progress;
        let count = whole.counters.expanded;
        let Forecast { low, high } = run("globe-08-turns", algorithm, Some(count / 5), None)
            .progress
            .forecast()
            .unwrap();
        assert!(
            (low..=high).contains(&count.into()) && high <= 50 * low,
            "{algorithm}: {count} is not from {low} to {high}"
        );
        assert_eq!(whole.forecast(), None);
    }
    assert_eq!(
        run("board-03-twelve-moves", Algorithm::Bfs, Some(50), None)
            .progress
            .forecast(),
        None
    );
}

#[test]
fn the_forecast_of_a_queue_holds_the_largest_queue_of_the_whole_run() {
    let puzzle = bundled::named("globe-08-turns").unwrap();
    let whole = run("globe-08-turns", Algorithm::Bfs, None, None).progress;
    let cut = Some(whole.counters.expanded / 5);
    let part = run("globe-08-turns", Algorithm::Bfs, cut, None);
    let Forecast { low, high } = queue_forecast(puzzle, &part).unwrap();
    assert!((low..=high).contains(&whole.counters.max_queue.into()));
}

#[test]
fn a_range_whose_ends_read_the_same_is_one_number() {
    let range = |low, high| Forecast { low, high }.in_words();
    assert_eq!(range(20_600_000, 21_400_000), "21 million");
    assert_eq!(range(3_000_000, 21_400_000), "3 million to 21 million");
}

#[test]
fn a_run_far_past_its_limits_ends_at_once_and_no_forecast_outnumbers_the_positions() {
    let report = run(
        "globe-25-turns",
        Algorithm::Bfs,
        None,
        Some((GiveUp::WhenHopeless, Limits::default())),
    );
    assert!(
        report.status == Status::OutOfReach && report.progress.counters.expanded < 2 * FIRST_LOOK
    );
    assert!(report.progress.forecast().unwrap().high <= (1..=15).product::<u128>() << 14);
    assert!(
        in_words(&report.progress)
            .unwrap()
            .contains("quadrillion expansions")
    );
}
