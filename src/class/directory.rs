//! Finds a student by an id or a name, the exact matches first.

use std::collections::HashMap;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::roster::Student;
use crate::system::names;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Spelling {
    Identifier,
    /// An identifier without its punctuation or leading zeroes, or the first half of an address.
    LooseIdentifier,
    /// The words of the name, with the given name first.
    Name,
    /// The same with no spaces, and the family name first, as Canvas writes it.
    FamilyFirst,
    AnyOrder,
    /// Any order, with no spaces or accents.
    Loose,
}

pub(super) struct Directory(HashMap<(Spelling, String), Vec<usize>>);

/// The words of a name, with the given name first, and how many of them are that.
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

fn loose(words: &[String]) -> String {
    words
        .concat()
        .nfd()
        .filter(|&letter| !is_combining_mark(letter))
        .collect::<String>()
        .replace('ß', "ss")
}

impl Directory {
    pub(super) fn of(students: &[Student]) -> Self {
        let mut entries = Vec::new();
        for (number, student) in students.iter().enumerate() {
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
            for _ in 0..words.len().min(12) {
                words.rotate_left(1);
                add(Spelling::AnyOrder, words.join(" "));
                add(Spelling::Loose, loose(&words));
            }
        }
        Self(entries.into_iter().unique().into_group_map())
    }

    fn first_found(&self, keys: impl IntoIterator<Item = (Spelling, String)>) -> &[usize] {
        keys.into_iter()
            .find_map(|key| self.0.get(&key))
            .map_or(&[], Vec::as_slice)
    }

    pub(super) fn by_id(&self, id: &str) -> &[usize] {
        self.first_found([
            (Spelling::Identifier, names::key(id)),
            (Spelling::LooseIdentifier, names::parts(id).join(" ")),
        ])
    }

    pub(super) fn by_name(&self, name: &str) -> &[usize] {
        let (words, _) = words(name);
        let spaced = words.join(" ");
        self.first_found([
            (Spelling::Name, spaced.clone()),
            (Spelling::FamilyFirst, spaced.clone()),
            (Spelling::AnyOrder, spaced),
            (Spelling::Loose, loose(&words)),
        ])
    }

    /// The students that the name of a file or a folder stands for, as a whole or by the longest part that is someone's.
    pub(super) fn within(&self, text: &str) -> Vec<usize> {
        let whole = [self.by_id(text), self.by_name(text)]
            .into_iter()
            .find(|found| !found.is_empty());
        let words = names::parts(text);
        let of_length = |spelling, length: usize| {
            let spans = words
                .windows(length)
                .map(|span| span.join(" "))
                .filter(|span| span.len() >= 3);
            Some(
                spans
                    .flat_map(|span| self.first_found([(spelling, span)]))
                    .copied()
                    .unique()
                    .collect_vec(),
            )
            .filter(|found| !found.is_empty())
        };
        let in_part = |spelling| {
            (1..=words.len().min(12))
                .rev()
                .find_map(|length| of_length(spelling, length))
        };
        let (by_id, by_name) = (
            || in_part(Spelling::LooseIdentifier),
            || in_part(Spelling::Name).or_else(|| in_part(Spelling::AnyOrder)),
        );
        whole
            .map(<[_]>::to_vec)
            .unwrap_or_else(|| match (by_id(), by_name()) {
                // An id tells namesakes apart. If the two disagree, it may be either's.
                (Some(ids), Some(named)) if !ids.iter().all(|id| named.contains(id)) => {
                    ids.into_iter().chain(named).unique().collect()
                }
                (ids, named) => ids.or(named).unwrap_or_default(),
            })
    }
}

/// For each student that a set has recorded, their number in a roster: by id, or else by a name that only they have.
pub(super) fn owners(recorded: &[Student], roster: &[Student]) -> Vec<Option<usize>> {
    let directory = Directory::of(roster);
    let only = |found: &[usize]| found.iter().copied().exactly_one().ok();
    let mut owners = recorded
        .iter()
        .map(|student| {
            // Ids that are only the rows' numbers shift when a row is added.
            let named = directory.by_name(&student.name);
            only(directory.by_id(student.id.as_ref()?))
                .filter(|number| named.is_empty() || named.contains(number))
        })
        .collect_vec();
    let ids_agree = owners.iter().any(Option::is_some);
    let mut taken: std::collections::HashSet<usize> = owners.iter().flatten().copied().collect();
    for (owner, student) in owners
        .iter_mut()
        .zip(recorded)
        .filter(|(owner, _)| owner.is_none())
    {
        let is_another = |number: usize| {
            ids_agree
                && student
                    .id
                    .as_ref()
                    .is_some_and(|id| directory.by_id(id).is_empty())
                && roster[number].id.is_some()
        };
        *owner = only(directory.by_name(&student.name))
            .filter(|&number| !is_another(number) && taken.insert(number));
    }
    owners
}
