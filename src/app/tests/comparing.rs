use super::*;
use crate::app::model::document::kinds::StudyResults;
use crate::app::model::{Method, starters};
use crate::app::pages::compare::Study;
use crate::format::bundled;
use crate::puzzle::{Algorithm, Heuristic, Request, Script};
use crate::search::{Control, Limits};

#[test]
fn a_races_counters_are_those_of_a_lone_run() {
    for file in ["board-02-six-moves", "globe-06-turns"] {
        let mut window = Window::showing(file);
        window.turn_to("Race");
        window.race();
        let heuristic = window.app().workspace.usual_heuristic();
        let (race, workspace) = window.page::<Race>(PageId::RACE);
        for (lane, algorithm) in
            race.lanes(workspace)
                .iter()
                .zip([Algorithm::Bfs, Algorithm::AStar, Algorithm::Rbfs])
        {
            let alone = bundled::named(file)
                .unwrap()
                .solve(&Request::new(
                    algorithm,
                    Some(heuristic.clone()),
                    Limits::default(),
                ))
                .unwrap();
            let raced = lane.search.as_ref().unwrap().report().unwrap();
            assert_eq!(
                (raced.progress.counters, &raced.moves),
                (alone.progress.counters, &alone.moves)
            );
        }
    }
}

#[test]
fn one_lane_at_its_limit_does_not_disturb_the_rest() {
    let mut window = Window::showing("globe-18-turns");
    window.app().workspace.limit_choice.mebibytes = 60;
    window.turn_to("Race");
    window.race();
    let (race, workspace) = window.page::<Race>(PageId::RACE);
    let runs: Vec<_> = race
        .lanes(workspace)
        .iter()
        .flat_map(|lane| lane.search)
        .collect();
    assert_eq!(
        runs.iter().map(|run| run.headline().1).collect::<Vec<_>>(),
        ["Out of memory", "18 moves, optimal", "18 moves, optimal"]
    );
    assert!(runs.iter().all(|run| run.counters().peak_bytes <= 20 << 20));
}

#[test]
fn turning_to_look_inside_leaves_a_race_running() {
    // On a board there is no forecast to end a lane, however long the clicks take.
    let mut window = Window::showing("board-07-four-robots-hard");
    window.app().workspace.lanes = vec![Method::of(Algorithm::Iddfs); 2];
    window.turn_to("Race");
    window.click("Start");
    window.click("Pause");
    window.turn_to("Look inside");
    assert!(window.says("The recording starts when it ends"));
    let (race, workspace) = window.page::<Race>(PageId::RACE);
    assert!(race.lanes(workspace)[0].search.unwrap().is_running());
    window.click("Stop all");
    window.wait_for("Press Right to take the first step");
}

fn study_statuses(window: &mut Window) -> Vec<String> {
    let study = window.app().workspace.tabs.current::<StudyResults>();
    let runs = study.unwrap().content().runs.iter();
    runs.map(|run| run.status()).collect()
}

#[test]
fn a_study_lists_a_bad_file_exports_and_opens_a_solution() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("=1+1.txt", "A..\n..*"), ("broken.ron", "Slide(")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut window = Window::new();
    window.turn_to("Study a folder");
    window.click("Choose a folder…");
    window.type_path(folder.path());
    window.click("Run");
    window.wait(|window| window.is_idle());
    let statuses = study_statuses(&mut window);
    assert_eq!(statuses, ["solved", "solved", "solved", "error"]);
    assert!(window.says("| Solved |") && !window.says("0.000"));
    assert!(window.says("broken.ron: line 1"), "{}", window.words());
    window.click("CSV");
    window.type_path(folder.path().join("out.csv"));
    assert!(
        std::fs::read_to_string(folder.path().join("out.csv"))
            .unwrap()
            .contains("=1+1.txt,bfs,")
    );
    window.0.get_by_role_and_label(Role::Tab, "Plot").click();
    window.settle();
    window.export_picture(&folder.path().join("plot.png"));
    assert!(
        std::fs::read(folder.path().join("plot.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );

    window
        .0
        .get_by_role_and_label(Role::Tab, "Your text for the report")
        .click();
    window.settle();
    window
        .0
        .get_by_role_and_label(Role::TextInput, "Your name")
        .focus();
    window.settle();
    window.0.event(Event::Text("Fox".to_owned()));
    window.0.get_by_role_and_label(Role::Tab, "Summary").click();
    window.settle();
    assert!(!window.says(&folder.path().join("broken").display().to_string()));
    window.wait_for("blockers");
    assert!(
        !window.says("pattern-large"),
        "only boards are in the folder"
    );

    window.click("Report…");
    window.type_path(folder.path().join("report"));
    assert!(first_page(folder.path().join("report.pdf")).contains("Fox"));
    window.click("Save study");
    window.type_path(folder.path().join("kept"));
    let mut later = Window::new();
    later.open(folder.path().join("kept.study"));
    later.wait_for("=1+1.txt");
    let kept = later
        .app()
        .workspace
        .tabs
        .current::<StudyResults>()
        .unwrap();
    assert_eq!(kept.content().writing.author, "Fox");
    later.wait(|window| window.app().workspace.workers.threads() == 0);
    assert!(!later.says("Continue"), "the study lacks no run");
    std::fs::write(folder.path().join("broken.ron"), "A.*").unwrap();
    let mut mended = Window::new();
    mended.open(folder.path().join("kept.study"));
    mended.wait_for("Continue");
    mended.click("Continue");
    mended.wait(|window| window.is_idle());
    assert_eq!(study_statuses(&mut mended), ["solved"; 6]);

    // A second study gets a tab of its own.
    window.0.get_by_role(Role::TextInput).focus();
    window.settle();
    window.0.event(Event::Text("=1*".to_owned()));
    window.click("Run");
    window.wait(|window| window.is_idle());
    assert_eq!(study_statuses(&mut window).len(), 3);
    assert_eq!(window.tabs().len(), 3);
    window.press(Key::Escape);
    window.click("=1+1.txt");
    window.wait_for("2 moves, optimal");
}

#[test]
fn a_study_offers_the_heuristics_of_the_files_that_pass_its_filter() {
    let mut window = Window::new();
    window.turn_to("Study a folder");
    window.wait_for("blockers");
    window.0.get_by_role(Role::TextInput).focus();
    window.settle();
    window.0.event(Event::Text("globe".to_owned()));
    window.wait(|window| !window.says("blockers"));
    assert!(window.says("pattern-large"));
}

#[test]
fn undo_takes_no_run_out_of_a_study_that_is_running() {
    let mut window = Window::new();
    window.turn_to("Study a folder");
    // IDDFS solves the first boards at once, and never the later ones.
    window.page::<Study>(PageId::STUDY).0.algorithms = vec![Algorithm::Iddfs];
    window.click("Run");
    window.wait_for("board-01");
    window.run(Command::Undo);
    assert!(!window.is_idle() && !study_statuses(&mut window).is_empty());
}

#[test]
fn a_script_shows_its_value_its_error_and_its_counterexample() {
    let mut window = Window::new();
    window.turn_to("A heuristic");
    window.fill("Script", "fn estimate(state) { state.width / 4.0 }");
    window.wait_for("Estimate: 1.5");
    window.click("Audit");
    window.wait_for("Not zero at the goal");
    assert!(window.says("the audit's counterexample"));
    window.fill("Script", "fn estimate(state) { 0 }");
    window.click("Audit");
    window.wait_for("Proven for this puzzle");
    assert!(!window.says("counterexample"));
    window.fill("Script", "fn estimate(state) { state.colour }");
    window.wait_for("Line 1:");
}

#[test]
fn an_audit_charts_estimates_only_where_it_met_true_distances() {
    for (puzzle, verdict, has_chart) in [
        ("board-02-six-moves", "Proven for this puzzle", true),
        ("board-10-open-floor", "only consistency", false),
    ] {
        let mut window = Window::showing(puzzle);
        window.turn_to("A heuristic");
        window.click("Audit");
        window.wait_for(verdict);
        window.wait_for("A* with");
        assert_eq!(window.says("Estimate against true distance"), has_chart);
    }
}

#[test]
fn only_the_starters_that_are_wrong_on_purpose_fail_their_audit() {
    for starter in starters::ALL {
        let puzzle = bundled::named(
            ["board-02-six-moves", "globe-03-turns", "map-1-romania"][starter.kind as usize],
        )
        .unwrap();
        let heuristic = Heuristic::Script(Script::new(starter.name, starter.text).unwrap());
        let limits = Limits::default().with_time(Duration::from_secs(2));
        let audit =
            crate::check::audit::audit(puzzle, &heuristic, limits, &Control::default()).unwrap();
        assert_eq!(
            audit.is_consistent(),
            !starter.title.contains("wrong on purpose"),
            "{}",
            starter.name
        );
    }
}
