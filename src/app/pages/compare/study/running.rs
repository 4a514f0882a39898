//! The parts of a study that run away from the interface's thread.

use std::path::PathBuf;

use itertools::Itertools;

use crate::app::model::document::DocumentEdit;
use crate::app::model::document::kinds::StudyResults;
use crate::app::model::{Action, DocumentId, Stroke, TaskHandle};
use crate::format::Source;
use crate::puzzle::Kind;
use crate::search::{Control, Progress};
use crate::study::compare::{self};
use crate::study::updates::Update;

/// How far a study has come.
#[derive(Clone, Default)]
pub(super) struct RunUnderWay {
    pub(super) label: String,
    /// The part of the study that is over, from 0 to 1.
    pub(super) done: f32,
    pub(super) progress: Progress,
}

/// The puzzles in some folders, or the bundled ones if there are no folders.
fn sources(paths: &[PathBuf], control: &Control) -> Vec<Source> {
    if paths.is_empty() {
        Source::all_bundled()
    } else {
        Source::gather(paths, control)
    }
}

/// The kinds of the puzzles in a folder that pass a filter and can be read.
pub(super) fn kinds_in(folder: Option<PathBuf>, filter: &str, control: &Control) -> Vec<Kind> {
    let sources = compare::select(sources(folder.as_slice(), control), filter);
    let wanted = sources.iter().take_while(|_| !control.is_cancelled());
    let kinds = wanted.filter_map(|source| Some(source.load().ok()?.kind()));
    kinds.unique().take(Kind::ALL.len()).collect()
}

/// Whether Continue would have any run to make.
pub(super) fn lacks_runs(study: &StudyResults, control: &Control) -> bool {
    let compare::Study {
        plan,
        paths,
        mut runs,
        ..
    } = study.to_study();
    runs.retain(|run| run.is_finished());
    let sources = compare::select(sources(&paths, control), &plan.filter);
    plan.lacks_runs(&sources, &runs, control)
}

/// Makes the runs that a study lacks, and sends each to the study's document. All the runs together
/// are one undo step.
pub(super) fn make_runs(id: DocumentId, study: &StudyResults, handle: &TaskHandle<RunUnderWay>) {
    let stroke = Some(Stroke::unique());
    let drop_unfinished = |study: &mut StudyResults| study.runs.retain(|run| run.is_finished());
    handle.send(Action::Edit(DocumentEdit::new(id, stroke, drop_unfinished)));
    let compare::Study {
        plan,
        paths,
        mut runs,
        ..
    } = study.to_study();
    runs.retain(|run| run.is_finished());
    let sources = sources(&paths, &handle.control);
    let relay = handle.clone();
    plan.run(
        &compare::select(sources, &plan.filter),
        &runs,
        &handle.control,
        move |update| match update {
            Update::Following { label, done } => relay.update(|now| {
                (now.label, now.done, now.progress) = (label, done, Progress::default());
            }),
            Update::Progress(progress) => relay.update(|now| now.progress = *progress),
            Update::Finished(run) => {
                let add = |study: &mut StudyResults| study.add(*run);
                relay.send(Action::Edit(DocumentEdit::new(id, stroke, add)));
            }
        },
    );
}
