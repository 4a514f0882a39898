//! A set that is in a folder already, whichever release made it.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::key::Key;
use super::order::Order;
use super::record::{FILE_NAME, ROSTER_FILE, Record, Recorded, VERSION};
use crate::class::roster::Roster;
use crate::format::{self, Error, Format, stored, text};
use crate::puzzle::Puzzle;
use crate::puzzle::generate::DEFAULT_TIME_LIMIT;
use crate::puzzle::new_monitor;
use crate::search::{Control, Halt, Limits};

impl Record {
    /// The record of the set in a folder, if there is a set. A set without `set.record` has its key
    /// as its record.
    pub(crate) fn read(folder: &Path) -> Result<Option<Self>, Error> {
        let path = folder.join(FILE_NAME);
        let record = if path.is_file() {
            let bytes = text::read_bytes(&path);
            let record = bytes.and_then(|bytes| stored::parse(&bytes, "record of a set", VERSION));
            Some(record.map_err(|error| error.in_file(&path))?)
        } else {
            Key::read(folder).and_then(|key| key.as_record(folder))
        };
        if let Some(record) = &record {
            record.check_paths().map_err(|why| why.in_file(folder))?;
        }
        Ok(record)
    }

    /// The roster that the set was made from, if its copy is still there.
    pub(crate) fn roster(&self, folder: &Path) -> Result<Option<Roster>, Error> {
        let path = folder.join(ROSTER_FILE);
        (self.is_personal && folder.join(FILE_NAME).is_file() && path.is_file())
            .then(|| Roster::read(&path, &self.name_columns))
            .transpose()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ExistingSet {
    pub(super) folder: PathBuf,
    pub(super) record: Record,
    /// The recorded order, or for a set that has none, the order that its puzzles show.
    pub(crate) order: Order,
    pub(crate) format: Format,
}

impl ExistingSet {
    /// The set in a folder, if there is one.
    pub(crate) fn open(folder: &Path, control: &Control) -> Result<Option<Self>, Error> {
        let record = Record::read(folder)?.filter(|record| !record.puzzles.is_empty());
        let Some(record) = record else {
            return Ok(None);
        };
        let order = match &record.order {
            Some(order) => order.clone(),
            None => order_shown_by(&record, folder, control)?,
        };
        Ok(Some(Self {
            folder: folder.to_owned(),
            format: Format::of(record.puzzles[0].file.as_ref())?,
            record,
            order,
        }))
    }

    pub(crate) fn seed(&self) -> u64 {
        self.record.seed
    }

    /// The set's first puzzle, if its file can be read.
    pub(crate) fn first_puzzle(&self) -> Option<Puzzle> {
        format::read(self.folder.join(&self.record.puzzles.first()?.file)).ok()
    }

    pub(crate) fn count(&self) -> usize {
        self.record.puzzles.len()
    }

    /// The paper that the sheet was set for, if that is recorded.
    pub(crate) fn paper<Paper: std::str::FromStr>(&self) -> Option<Paper> {
        self.record.paper.as_ref()?.parse().ok()
    }

    /// The class, if each student has a puzzle. Without a copy of the roster it is made from the
    /// record.
    pub(crate) fn roster(&self) -> Result<Option<Roster>, Error> {
        match self.record.roster(&self.folder)? {
            None if self.record.is_personal => {
                let students = self.record.puzzles.iter().map(Recorded::student);
                Roster::of(&students.collect_vec()).map(Some)
            }
            copy => Ok(copy),
        }
    }
}

/// Reads the order off a set's puzzles. Their optima come from the key, or else from solving them.
fn order_shown_by(record: &Record, folder: &Path, control: &Control) -> Result<Order, Error> {
    let unknown = |why: &dyn std::fmt::Display| {
        Error::new(format!("it is not known how hard its puzzles are: {why}")).in_file(folder)
    };
    let in_key = Key::read(folder)
        .map(|key| key.optima())
        .unwrap_or_default();
    let limits = Limits::default().with_time(DEFAULT_TIME_LIMIT);
    let mut optima = Vec::new();
    for recorded in &record.puzzles {
        optima.push(match in_key.get(&recorded.file) {
            Some(&optimum) => optimum,
            None => {
                let solved = (recorded.load(folder)?).shortest(&mut new_monitor(limits, control));
                let solution = solved.map_err(|stopped| unknown(&Halt::from(stopped)))?;
                solution.map_err(|_| unknown(&"one has no solution"))?.len() as u32
            }
        });
    }
    let first = record.puzzles[0].load(folder)?;
    Order::shown_by(&first, &optima, record.is_personal)
        .ok_or_else(|| unknown(&"they are of a kind that is not generated"))
}
