//! Decides which of a student's files for one puzzle count: those of the last attempt that can be
//! read.

use std::collections::HashSet;

use itertools::Itertools;

use super::puzzle_names::without_copy_number;
use super::puzzles::stem;
use crate::class::hand_ins::download::Download;
use crate::class::hand_ins::origin::{Origin, Origins};
use crate::class::ids::FileId;

/// The files that a later attempt replaces. A PDF, a picture, a bare receipt or an empty file
/// replaces no text.
pub(super) fn replaced(
    files: &[FileId],
    origins: &Origins,
    download: &mut Download,
) -> HashSet<FileId> {
    let attempt = |file: FileId| &origins[file].attempt;
    let dated = files
        .iter()
        .copied()
        .filter(|&file| !attempt(file).is_empty());
    let mut replaced = HashSet::new();
    for mut rivals in
        (dated.into_group_map_by(|&file| replacement_key(&origins[file]))).into_values()
    {
        if rivals.iter().map(|&file| attempt(file)).all_equal() {
            continue;
        }
        rivals.sort_by_key(|&file| std::cmp::Reverse(attempt(file)));
        let mut has_text = |file: FileId| {
            let has_words = origins[file].typed.is_some()
                || (download.text(file)).is_ok_and(|text| !text.trim().is_empty());
            has_words && !origins[file].is_receipt
        };
        let last_text = rivals.iter().copied().find(|&file| has_text(file));
        let last = attempt(last_text.unwrap_or(rivals[0]));
        replaced.extend(rivals.into_iter().filter(|&file| attempt(file) < last));
    }
    replaced
}

/// A key that is equal for files that can replace each other. Where a course system numbers files
/// and not attempts, only a file of the same name is another try.
fn replacement_key(origin: &Origin) -> Option<String> {
    let name = stem(origin.own_path.first().filter(|_| origin.may_be_renamed)?);
    let originals = std::iter::successors(Some(&*name), |name| without_copy_number(name, true));
    originals.last().map(String::from)
}
