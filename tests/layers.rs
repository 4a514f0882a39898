//! Holds the source to the layers of `docs/architecture.md`.
#![allow(clippy::unwrap_used)]

/// From the top. Those in one row do not know each other.
const LAYERS: [&[&str]; 7] =
    [&["app", "cli"], &["study"], &["format"], &["puzzle"], &["slide", "globe"], &["search"], &["system"]];

#[test]
fn imports_point_down_and_only_the_top_prints_or_draws() {
    let mut files = 0;
    for (depth, layer) in
        LAYERS.iter().enumerate().flat_map(|(depth, row)| row.iter().map(move |layer| (depth, layer)))
    {
        let above = LAYERS[..=depth].concat().into_iter().filter(|other| other != layer);
        let mut forbidden: Vec<String> = above.map(|other| format!("crate::{other}")).collect();
        forbidden.extend(
            ["egui", "clap", "print!", "println!", "stdout", "crate::{"]
                .into_iter()
                .filter(|_| depth > 0)
                .map(String::from),
        );
        for entry in walkdir::WalkDir::new(format!("{}/src/{layer}", env!("CARGO_MANIFEST_DIR"))) {
            let path = entry.unwrap().into_path();
            if path.is_file() && !path.ends_with("tests.rs") {
                let text = std::fs::read_to_string(&path).unwrap();
                let code =
                    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<String>();
                assert_eq!(forbidden.iter().find(|word| code.contains(*word)), None, "in {}", path.display());
                files += 1;
            }
        }
    }
    assert!(files > 100);
}
