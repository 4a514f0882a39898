//! What flags and a second file add to a map.

use super::*;

#[test]
fn the_options_give_what_the_file_leaves_out() {
    let folder = tempfile::tempdir().unwrap();
    let estimates = folder.path().join("h.csv");
    let options = MapOptions {
        start: Some("ash".to_owned()),
        goals: vec!["Oak".to_owned()],
        estimates: Some(estimates.clone()),
        one_way: true,
        ..MapOptions::default()
    };
    let roads = "Ash Elm 4\nElm Oak 2";
    for text in [
        "place,h\nAsh,5.5\nElm,inf",
        "Ash 5,5\nElm ∞\nEND OF INPUT",
        "{\"Ash\": 5.5, \"Elm\": Infinity}",
    ] {
        std::fs::write(&estimates, text).unwrap();
        let map = in_short(&open(roads, &options).unwrap());
        assert_eq!(
            map,
            "Ash>Elm=4 Elm>Oak=2 from Ash to Oak h(Ash)=5.5 h(Elm)=inf"
        );
    }
    // An infinite estimate that is wrong must not make the map pass for unsolvable.
    let puzzle = Opening::parse(roads.as_bytes(), &options)
        .unwrap()
        .finish()
        .unwrap()
        .puzzle;
    let error = puzzle
        .solve(&Request::of(Algorithm::AStar))
        .unwrap_err()
        .to_string();
    assert!(error.contains("The estimate of Elm is inf"), "{error}");

    std::fs::write(&estimates, "Ash 5\nElk 2").unwrap();
    assert!(
        open(roads, &options)
            .unwrap_err()
            .contains("line 2: `Elk` has an estimate but is no place")
    );
    let error = format::parse(roads.as_bytes()).unwrap_err().to_string();
    assert!(error.contains("--start and --goal"));
}

#[test]
fn a_maps_options_are_written_as_the_flags_that_give_them() {
    let options = MapOptions {
        start: Some("S".to_owned()),
        goals: vec!["G".to_owned(), "H".to_owned()],
        estimates: Some("week/h.txt".into()),
        one_way: true,
        conventions: Conventions::of_preset(Preset::Mit),
    };
    assert_eq!(
        options.as_flags().join(" "),
        "--start S --estimates h.txt --conventions mit --goal G --goal H --one-way"
    );
}

#[test]
fn a_table_of_estimates_is_read_by_its_headings() {
    let folder = tempfile::tempdir().unwrap();
    let read = |roads: &str, table: &str| {
        let path = folder.path().join("h.csv");
        std::fs::write(&path, table).unwrap();
        let options = MapOptions {
            estimates: Some(path),
            ..MapOptions::default()
        };
        open(roads, &options).map(|sketch| in_short(&sketch))
    };
    let roads = "S,Old Mill,1\nOld Mill,G,2";
    for table in [
        "Place,h\nS,2.5\nOld Mill,2\nG,0",
        "City Straight-line distance\nS 2.5\nOld Mill 2\nG 0",
        "h(n),Node\n2.5,S\n2,Old Mill\n0,G",
        "Estimates, week 2\n\nx;y;Ort;HEURISTIC;note\n7;8;S;2,5;start\n5;6;Old Mill;2;\n3;4;G;0;",
        "City,Estimated cost,Cost so far\nS,2.5,0\nOld Mill,2,1\nG,0,3",
        ",city,distance_to_goal\n0,S,2.5\n1,Old Mill,2\n2,G,0",
        "| h | place |\n|---|---|\n| 2.5 | S |\n| 2 | Old Mill |",
    ] {
        let expected = "S-Old Mill=1 Old Mill-G=2 h(Old Mill)=2 h(S)=2.5";
        assert_eq!(read(roads, table).as_deref(), Ok(expected), "{table}");
    }
    // Where places are numbers, only the headings tell them from the estimates and the rows'
    // numbers.
    for table in [
        "h node\n2 0\n0 1\n1 2",
        "Heuristic values\n0 2\n1 0\n2 1",
        ",n,h\n0,2,1\n1,0,2\n2,1,0",
    ] {
        let expected = "0-2=4 2-1=5 h(0)=2 h(2)=1";
        assert_eq!(
            read("0 2 4\n2 1 5", table).as_deref(),
            Ok(expected),
            "{table}"
        );
    }
    let refusal = read(roads, "place,h1,h2\nS,1,2\nOld Mill,1,1").unwrap_err();
    assert!(
        refusal.contains("`h1` and `h2` could each hold"),
        "{refusal}"
    );
}
