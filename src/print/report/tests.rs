use super::*;
use crate::format::Source;
use crate::puzzle::{Algorithm, Script};
use crate::search::Limits;
use crate::study::compare::Writing;
use crate::study::summary;
use crate::study::updates::Update;

/// A study of bundled puzzles, as if they lay in a user's folder.
fn study(puzzles: &[&str], algorithms: &[Algorithm], heuristics: Vec<Heuristic>) -> Study {
    let mut study = Study::parse(include_bytes!("../../../tests/formats/study-1.study")).unwrap();
    study.plan.algorithms = algorithms.into();
    study.plan.heuristics = heuristics;
    study.plan.limits = Limits::default().with_expansions(3000);
    let sources = puzzles
        .iter()
        .map(|name| Source::Bundled((*name).to_owned()))
        .collect_vec();
    let (sender, updates) = std::sync::mpsc::channel();
    study
        .plan
        .run(&sources, &[], &Control::default(), move |update| {
            drop(sender.send(update))
        });
    study.runs.clear();
    for update in updates {
        if let Update::Finished(mut run) = update {
            run.file = run.file.replace("builtin:", "/home/private/");
            study.paths.push(run.file.clone().into());
            study.runs.push(*run);
        }
    }
    study.paths.dedup();
    study
}

fn markdown(study: &Study) -> String {
    document(study, &Control::default())
        .markdown(|number| format!("{number}.png"))
        .0
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let at = rest
            .find(part)
            .unwrap_or_else(|| panic!("{part:?} is not in its place:\n{text}"));
        rest = &rest[at + part.len()..];
    }
}

#[test]
fn the_report_follows_the_assignment_and_estimates_what_did_not_finish() {
    let puzzles = ["globe-02-turns", "globe-03-turns", "globe-08-turns"];
    let study = study(
        &puzzles,
        &[Algorithm::Bfs, Algorithm::AStar],
        vec![Heuristic::Tiles],
    );
    let text = markdown(&study);
    assert_in_order(
        &text,
        &[
            "wrote all of the text",
            "## 1. The heuristic",
            "\n1.  ",
            "\n4.  ",
            "![Figure 1]",
            "## 2. Results",
            "| BFS | 2 finished |",
            "1 unfinished, as far as they got | 3,000 | 3,000 | 3,000 |",
            "All 3, estimated | ≈",
            "## 3. The hardest puzzles",
            "BFS: globe-08-turns, of 8 moves. It did not finish",
            "## 4. Verdict",
            "(tiles) did best",
            "## Appendix",
            "\n| globe-02-turns | 2 |",
            "\n| globe-08-turns | 8 | ≈",
        ],
    );
    assert_eq!(text.matches("\n| globe-03-turns |").count(), 1);
    assert!(
        !text.contains("private") && !text.contains("IDA") && !text.contains("RBFS"),
        "{text}"
    );

    for chart in summary::charts(&study.runs) {
        let bfs = &chart.series[0];
        let [[length, low], [_, high]] = bfs.forecasts[0];
        assert!(bfs.unfinished.is_empty() && length == 8.0 && 3000.0 < low && low < high);
    }
}

#[test]
fn the_authors_text_goes_under_the_heading_that_it_names_and_is_marked_as_theirs() {
    let script = Script::new("/home/private/mine.rhai", "fn estimate(state) { 99 }").unwrap();
    let mut study = study(
        &["board-02-six-moves"],
        &[Algorithm::AStar],
        vec![Heuristic::Script(script)],
    );
    assert!(markdown(&study).contains("has given no justification"));
    study.writing = Writing {
        title: "Week 2".to_owned(),
        author: "Red Fox".to_owned(),
        notes: "First words.\n\n## 4) CONCLUSION:\nIt is *good*.\n\n### Aside\n- 2*n*m <b>\n\n\
                ## Heuristics\nMy <!-- or Jo's -->reason.\n\n<!--\nto do\n-->\n\nh(n)*w in A*.\n\n\
                ## Thanks\nTo all."
            .to_owned(),
    };
    let text = markdown(&study);
    assert!(!text.contains("to do"));
    assert_in_order(
        &text,
        &[
            "# Week 2",
            "Red Fox",
            "bar at their left are by Red Fox",
            "> First words.",
            "> ### Thanks",
            "> To all.",
            "## 1. The heuristic",
            "> My reason.",
            r"> h(n)\*w in A\*.",
            "mine.rhai",
            "Refuted",
            "## 4. Verdict",
            "> It is good.",
            "> ### Aside",
            r"2\*n\*m \<b\>",
        ],
    );
    assert!(!text.contains("private"), "{text}");
}

#[test]
fn heuristics_that_finish_nothing_are_compared_on_nearer_positions() {
    let mut study = study(
        &["globe-08-turns"],
        &[Algorithm::AStar],
        vec![Heuristic::Zero, Heuristic::Tiles],
    );
    for run in &mut study.runs {
        run.result.as_mut().unwrap().status = crate::puzzle::Status::TimeLimit;
    }
    let parts = [
        "positions nearer the goal",
        "| Moves left | zero | tiles |",
        "No run finished",
    ];
    assert_in_order(&markdown(&study), &parts);
}

#[test]
fn a_study_keeps_its_title_its_author_and_its_notes() {
    let frozen = Study::parse(include_bytes!("../../../tests/formats/study-2.study")).unwrap();
    let writing = Writing {
        title: "Week 2".to_owned(),
        author: "Red Fox".to_owned(),
        notes: "## Verdict\nA* is \"best\".\n".to_owned(),
    };
    assert_eq!(frozen.writing, writing);
    let again = Study::parse(frozen.to_text().as_bytes()).unwrap();
    assert_eq!((again.writing, again.runs.len()), (writing, 3));
}

#[test]
fn a_study_that_was_stopped_says_so() {
    let mut study = study(&["board-01-first-steps"], &[Algorithm::Bfs], Vec::new());
    assert!(!markdown(&study).contains("stopped by hand"));
    study.runs[0].result.as_mut().unwrap().status = crate::puzzle::Status::Cancelled;
    assert!(markdown(&study).contains("stopped by hand, which cut 1 run short"));
}
