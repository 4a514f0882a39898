//! Finds a student by an id or a name, the exact matches first.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::student::{Student, Students};
use crate::class::ids::StudentId;
use crate::system::names;

/// No more words than this are tried as one name.
const MAX_WORDS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Spelling {
    Identifier,
    /// An identifier without its punctuation or leading zeroes, or the first half of an address.
    LooseIdentifier,
    /// The words of the name, with the given name first.
    Name,
    /// The name with no spaces, and the family name first, as Canvas writes it.
    FamilyFirst,
    /// The words of the name, starting from any of them.
    AnyOrder,
    /// Any order, with no spaces or accents.
    Loose,
}

pub(crate) struct Directory(HashMap<(Spelling, String), Vec<StudentId>>);

/// The words of a name, with the given name first, and how many words the given name has.
fn words(name: &str) -> (Vec<String>, usize) {
    match name.split_once(',') {
        Some((family, given)) => (
            [names::parts(given), names::parts(family)].concat(),
            names::parts(given).len(),
        ),
        None => (
            names::parts(name),
            names::parts(name).len().saturating_sub(1),
        ),
    }
}

/// The words of a name with no spaces or accents.
pub(crate) fn loose(words: &[String]) -> String {
    words
        .concat()
        .nfd()
        .filter(|&letter| !is_combining_mark(letter))
        .collect::<String>()
        .replace('ß', "ss")
}

impl Directory {
    pub(crate) fn of(students: &Students) -> Self {
        let mut entries = Vec::new();
        for (number, student) in students.iter_enumerated() {
            let mut add = |spelling, key: String| {
                entries.extend((!key.is_empty()).then_some(((spelling, key), number)))
            };
            for identifier in &student.identifiers {
                add(Spelling::Identifier, names::key(identifier));
                add(
                    Spelling::LooseIdentifier,
                    names::parts(identifier.split('@').next().unwrap_or_default()).join(" "),
                );
            }
            let (mut words, given) = words(&student.name);
            add(Spelling::Name, words.join(" "));
            add(
                Spelling::FamilyFirst,
                [&words[given..], &words[..given]].concat().concat(),
            );
            for _ in 0..words.len().min(MAX_WORDS) {
                words.rotate_left(1);
                add(Spelling::AnyOrder, words.join(" "));
                add(Spelling::Loose, loose(&words));
            }
        }
        Self(entries.into_iter().unique().into_group_map())
    }

    fn first_found(&self, keys: impl IntoIterator<Item = (Spelling, String)>) -> &[StudentId] {
        keys.into_iter()
            .find_map(|key| self.0.get(&key))
            .map_or(&[], Vec::as_slice)
    }

    pub(crate) fn by_id(&self, id: &str) -> &[StudentId] {
        self.first_found([
            (Spelling::Identifier, names::key(id)),
            (Spelling::LooseIdentifier, names::parts(id).join(" ")),
        ])
    }

    pub(crate) fn by_name(&self, name: &str) -> &[StudentId] {
        let (words, _) = words(name);
        let spaced = words.join(" ");
        self.first_found([
            (Spelling::Name, spaced.clone()),
            (Spelling::FamilyFirst, spaced.clone()),
            (Spelling::AnyOrder, spaced),
            (Spelling::Loose, loose(&words)),
        ])
    }

    /// The students that the name of a file or a folder stands for: as a whole, or else by a part.
    pub(crate) fn within(&self, text: &str) -> Vec<StudentId> {
        for whole in [self.by_id(text), self.by_name(text)] {
            if !whole.is_empty() {
                return whole.to_vec();
            }
        }
        let words = names::parts(text);
        let by_id = self.by_longest_part(&words, Spelling::LooseIdentifier);
        let by_name = (self.by_longest_part(&words, Spelling::Name))
            .or_else(|| self.by_longest_part(&words, Spelling::AnyOrder));
        match (by_id, by_name) {
            // An id tells namesakes apart. If the id and the name disagree, the file may be
            // either's.
            (Some(ids), Some(named)) if !ids.iter().all(|id| named.contains(id)) => {
                ids.into_iter().chain(named).unique().collect()
            }
            (ids, named) => ids.or(named).unwrap_or_default(),
        }
    }

    /// The students that the longest run of `words` stands for, if any run stands for someone.
    fn by_longest_part(&self, words: &[String], spelling: Spelling) -> Option<Vec<StudentId>> {
        (1..=words.len().min(MAX_WORDS)).rev().find_map(|length| {
            let parts = words.windows(length).map(|part| part.join(" "));
            let found = parts
                .filter(|part| part.len() >= 3)
                .flat_map(|part| self.first_found([(spelling, part)]));
            Some(found.copied().unique().collect_vec()).filter(|found| !found.is_empty())
        })
    }
}

/// Finds each student that a set has recorded in a roster: by id, or else by a name that only one
/// student has. No student of the roster is found twice.
pub(crate) fn owners(recorded: &[Student], roster: &Students) -> Vec<Option<StudentId>> {
    let directory = Directory::of(roster);
    let only = |found: &[StudentId]| found.iter().copied().exactly_one().ok();
    let mut taken = HashSet::new();
    let by_id = |student: &Student| {
        // Ids that are only the rows' numbers shift when a row is added, so a known name must
        // agree.
        let (id, named) = (student.id.as_ref()?, directory.by_name(&student.name));
        let found = only(directory.by_id(id))?;
        // Such a number also passes from a student who leaves to one who joins.
        let is_row_number = id.parse().is_ok_and(|number: usize| number <= roster.len());
        let words = names::parts(&roster[found].name);
        let shares_a_word = names::parts(&student.name)
            .iter()
            .any(|own| words.contains(own));
        let is_same =
            named.contains(&found) || named.is_empty() && (shares_a_word || !is_row_number);
        (is_same && taken.insert(found)).then_some(found)
    };
    let mut owners = recorded.iter().map(by_id).collect_vec();
    let has_the_same_ids = owners.iter().any(Option::is_some);
    for (owner, student) in owners.iter_mut().zip(recorded) {
        let has_left = has_the_same_ids
            && (student.id.as_ref()).is_some_and(|id| directory.by_id(id).is_empty());
        let is_a_namesake = |found: StudentId| has_left && roster[found].id.is_some();
        if owner.is_none() {
            *owner = only(directory.by_name(&student.name))
                .filter(|&found| !is_a_namesake(found) && taken.insert(found));
        }
    }
    owners
}
