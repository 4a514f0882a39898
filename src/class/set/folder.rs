//! A set on disk: the sheet, the key, and the puzzles' files.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::key;
use super::making::{Earlier, Entry, FOR_STUDENTS, Members, Set};
use super::record::{self, Record, Recorded};
use crate::class::directory::owners;
use crate::format::{self, Error, Format, stored};
use crate::search::Control;
use crate::system::folders::{FolderUpdate, NamedFile};
use crate::system::table::for_spreadsheet;
use crate::system::words::counted;
use crate::system::{files, names};

/// The folder in a set that keeps the puzzles of students who have left the roster.
const FORMER_STUDENTS: &str = "former-students";

/// Whether a set written there would meet other files.
pub(crate) fn is_occupied(folder: &Path) -> bool {
    fs::read_dir(folder).map_or(folder.exists(), |mut entries| entries.next().is_some())
}

/// A folder that a set is about to be written to. No other run can have it meanwhile.
pub(crate) struct SetFolder {
    path: PathBuf,
    update: FolderUpdate,
}

impl SetFolder {
    /// Takes a folder that is new or empty, or with `may_replace`, one that holds files.
    pub(crate) fn reserve(path: &Path, may_replace: bool) -> Result<Self, Error> {
        let update = FolderUpdate::begin(path).map_err(|error| not_written(path, &error))?;
        if is_occupied(path) && !(may_replace && path.is_dir()) {
            let why = "it is there already: name a new or empty folder, or add --force to replace the set in it";
            return Err(Error::new(why).in_file(path));
        }
        Ok(Self {
            path: path.to_owned(),
            update,
        })
    }

    /// The puzzles that students have in the set that is there, if any. A new seed for the same students asks for new ones.
    pub(crate) fn earlier(
        &self,
        members: &Members,
        seed: Option<u64>,
    ) -> Result<Vec<Earlier>, Error> {
        let (
            Members::Named(roster),
            Some(
                record @ Record {
                    is_personal: true, ..
                },
            ),
        ) = (members, Record::read(&self.path)?)
        else {
            return Ok(Vec::new());
        };
        let mut earlier = Vec::new();
        let former = record
            .former
            .iter()
            .filter(|puzzle| self.path.join(&puzzle.file).is_file());
        let recorded = record.puzzles.iter().chain(former).collect_vec();
        let owners = owners(
            &recorded.iter().map(|puzzle| puzzle.student()).collect_vec(),
            &roster.students,
        );
        let staying = owners[..record.puzzles.len()].iter().flatten().count();
        for (number, (puzzle, student)) in recorded.into_iter().zip(owners).enumerate() {
            let file = self.path.join(&puzzle.file);
            if student.is_none()
                && number < record.puzzles.len()
                && puzzle.id.is_none()
                && roster
                    .students
                    .iter()
                    .filter(|other| names::key(&other.name) == names::key(&puzzle.name))
                    .count()
                    > 1
            {
                let why = format!(
                    "{} has a puzzle in it, and the roster now has several of that name: keep that student's name as it was, and make the others' differ",
                    puzzle.name
                );
                return Err(Error::new(why).in_file(&self.path));
            }
            if let Some(student) = student {
                earlier.push(Earlier {
                    student,
                    puzzle: format::read(&file)?.with_must_turn(Some(puzzle.must_turn)),
                    file,
                });
            }
        }
        let starts_over =
            staying == roster.students.len() && seed.is_some_and(|seed| seed != record.seed);
        Ok(if starts_over { Vec::new() } else { earlier })
    }

    /// Writes the set and its `documents` in place of any earlier set, or changes nothing. Other files stay, and the
    /// set gains a warning if some lie among those to hand out.
    pub(crate) fn write(
        self,
        set: &mut Set,
        format: Format,
        documents: Vec<NamedFile>,
        control: &Control,
    ) -> Result<(), Error> {
        let extension = format.writer().extension;
        let mut new_files = documents;
        new_files.push(NamedFile::new(key::FILE_NAME, key::text(set, extension)));
        for entry in &set.entries {
            let kept = entry
                .earlier_file
                .as_ref()
                .filter(|file| files::extension(file) == extension)
                .and_then(|file| fs::read(file).ok());
            new_files.push(NamedFile::new(
                entry.file(extension),
                kept.map_or_else(
                    || format::write(&entry.puzzle, format).map(String::into_bytes),
                    Ok,
                )?,
            ));
        }
        let recorded = |entry: &Entry| Recorded {
            file: entry.file(extension),
            name: entry.name.clone(),
            id: entry.id.clone(),
            must_turn: entry.puzzle.must_turn(),
        };
        let name_columns = set
            .roster
            .iter()
            .flat_map(|roster| roster.name_columns.clone())
            .collect();
        let mut record = Record::new(
            set.seed,
            set.roster.is_some(),
            name_columns,
            set.entries.iter().map(recorded).collect(),
        );
        let last = Record::read(&self.path)?;
        let earlier = last
            .iter()
            .flat_map(|last| last.puzzles.iter().chain(&last.former))
            .collect_vec();
        if let Some(roster) = set
            .roster
            .as_ref()
            .filter(|_| last.as_ref().is_some_and(|last| last.is_personal))
        {
            let owners = owners(
                &earlier.iter().map(|puzzle| puzzle.student()).collect_vec(),
                &roster.students,
            );
            for (puzzle, owner) in earlier.iter().zip(owners) {
                if owner.is_none()
                    && let Ok(bytes) = fs::read(self.path.join(&puzzle.file))
                {
                    let file = format!(
                        "{FORMER_STUDENTS}/{}.{}",
                        record.former.len() + 1,
                        files::extension(puzzle.file.as_ref())
                    );
                    new_files.push(NamedFile::new(file.clone(), bytes));
                    record.former.push(Recorded {
                        file,
                        ..(*puzzle).clone()
                    });
                }
            }
        }
        new_files.push(NamedFile::new(record::FILE_NAME, stored::to_text(&record)));
        new_files.extend(
            set.roster
                .iter()
                .map(|roster| NamedFile::new(record::ROSTER_FILE, for_spreadsheet(&roster.text))),
        );
        let earlier_puzzles = earlier
            .iter()
            .flat_map(|puzzle| [puzzle.file.clone(), "sheet.pdf".to_owned()])
            .collect_vec();
        let written = self
            .update
            .commit(&new_files, &earlier_puzzles, || !control.is_cancelled());
        written.map_err(|error| not_written(&self.path, &error))?;
        set.warnings.extend(other_files(&self.path, &new_files));
        Ok(())
    }
}

fn not_written(folder: &Path, error: &std::io::Error) -> Error {
    Error::io("the set cannot be written", error).in_file(folder)
}

/// In words, the files among those to hand out that are not the set's.
fn other_files(folder: &Path, own: &[NamedFile]) -> Option<String> {
    let own: HashSet<&String> = own.iter().map(|file| &file.name).collect();
    let names = fs::read_dir(folder.join(FOR_STUDENTS))
        .ok()?
        .flatten()
        .map(|file| files::file_name(&file.path()));
    let others = names
        .filter(|name| !name.starts_with('.') && !own.contains(&format!("{FOR_STUDENTS}/{name}")))
        .sorted()
        .collect_vec();
    Some(format!(
        "{FOR_STUDENTS} also holds {} of your own, such as {}.",
        counted(others.len(), "file"),
        others.first()?
    ))
}
