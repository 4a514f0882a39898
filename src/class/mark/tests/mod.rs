mod gradebooks;
mod hand_ins;
mod senders;

use itertools::Itertools;

use crate::class::mark::{MarkError, MarkRequest, Marks, Row};
use crate::class::roster::Roster;
use crate::search::{Control, Limits};

/// Marks the files under `answers/` against those under `set/`.
fn try_marking(files: &[(&str, &[u8])], roster: Option<&str>) -> Result<Marks, MarkError> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let request = MarkRequest {
        set: folder.path().join("set"),
        hand_ins: folder.path().join("answers"),
        roster: roster.map(|text| Roster::parse(text, &[]).unwrap()),
        must_turn: None,
        maps: Default::default(),
        algorithms: Vec::new(),
        limits: Limits::default(),
    };
    request.mark(&Control::default(), |_| ())
}

/// The marks, and a line for each student.
fn marked(files: &[(&str, &[u8])]) -> (Marks, Vec<String>) {
    let marks = try_marking(files, None).unwrap();
    let line = |row: &Row| {
        let mut verdicts = row.marks.iter().map(|mark| mark.headline());
        format!("{}: {}", row.student.name, verdicts.join(", "))
    };
    let lines = marks.rows.iter().map(line).collect();
    (marks, lines)
}
