//! Works out which student each sender of a file is.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::class::directory::Directory;
use crate::class::hand_ins::Sender;
use crate::class::roster::Student;
use crate::system::names;
use crate::system::words::one_of;

/// How the words begin that a student may add to their name in a file's.
const ABOUT_THE_WORK: &str =
    "ans assign board final globe homework lab out path puzzle result search sol submi task week";

/// Who a sender is: one student, or in words why that is not known, with those that it may be.
pub(super) type Identity = Result<usize, (String, Vec<usize>)>;

/// With no list of students, each id is one, and so is each name that comes without an id.
pub(super) fn enrol(senders: &[Sender], students: &mut Vec<Student>) -> Vec<Identity> {
    let mut numbers = HashMap::new();
    let number = |sender: &Sender| {
        let key = sender
            .ids
            .first()
            .cloned()
            .ok_or_else(|| names::key(&sender.name));
        Ok(*numbers.entry(key).or_insert_with(|| {
            students.push(Student::new(
                sender.name.clone(),
                sender.ids.first().cloned(),
            ));
            students.len() - 1
        }))
    };
    senders.iter().map(number).collect()
}

/// Finds each sender among the students. One who has no id yet takes the sender's.
pub(super) fn identify(senders: &[Sender], students: &mut [Student]) -> Vec<Identity> {
    let directory = Directory::of(students);
    let by_id = |sender: &Sender| {
        // One system's number may by chance be another's id of someone with quite another name.
        let words = names::parts(&sender.name);
        let is_stranger = |&student: &usize| {
            let own = names::parts(&students[student].name);
            words.len() > 1
                && own.len() > 1
                && !sender.ids.contains(&sender.name)
                && sender.name.is_ascii()
                && !words
                    .iter()
                    .any(|word| own.contains(word) || sender.ids.contains(word))
        };
        sender
            .ids
            .iter()
            .map(|id| (id.contains('@'), directory.by_id(id)))
            .find(|(is_address, found)| {
                found
                    .iter()
                    .any(|student| *is_address || !is_stranger(student))
            })
            .map(|(_, found)| found)
            .unwrap_or_default()
    };
    let word_counts = senders
        .iter()
        .flat_map(|sender| names::parts(&sender.name).into_iter().unique())
        .counts();
    let fewest_identifiers = students
        .iter()
        .map(|student| student.identifiers.len())
        .min();
    // "Mary Ann Lee" may not be Ann Lee, while "Ann Lee answers" is.
    let may_be_another = |sender: &Sender, student: &Student| {
        let own = std::iter::once(&student.name)
            .chain(&student.identifiers)
            .flat_map(|name| names::parts(name))
            .collect_vec();
        let is_a_name = |word: &String| {
            word.len() > 2
                && !word.starts_with(char::is_numeric)
                && word_counts[word] == 1
                && !own.contains(word)
                && !ABOUT_THE_WORK
                    .split(' ')
                    .any(|start| word.starts_with(start))
        };
        // "annlee-3" may be the login of a student whose login the roster lacks.
        let words = names::parts(&sender.name);
        let may_be_a_login = matches!(&words[..], [.., login, number] if own.contains(login) && !own.contains(number) && word_counts[number] == 1 && number.parse::<u32>().is_ok())
            && fewest_identifiers < Some(student.identifiers.len());
        sender.ids.is_empty()
            && directory.by_name(&sender.name).is_empty()
            && (may_be_a_login || words.iter().any(is_a_name))
    };
    let has_own_id: HashSet<usize> = senders.iter().flat_map(by_id).copied().collect();
    let candidates = |sender: &Sender| match (by_id(sender), directory.by_name(&sender.name)) {
        _ if sender.ids.is_empty() => directory.within(&sender.name),
        // If the roster has this system's ids, a name does not outweigh another id.
        ([], named) => named
            .iter()
            .copied()
            .filter(|student| {
                !has_own_id.contains(student)
                    && (has_own_id.is_empty() || students[*student].id.is_none())
            })
            .collect(),
        (ids, named) if !named.is_empty() && !ids.iter().any(|id| named.contains(id)) => {
            [ids, named].concat()
        }
        (ids, named) => ids
            .iter()
            .copied()
            .filter(|id| named.is_empty() || named.contains(id))
            .collect(),
    };
    let found = senders.iter().map(candidates).collect_vec();
    let claims = senders
        .iter()
        .zip(&found)
        .filter(|(sender, found)| found.len() == 1 && by_id(sender).is_empty());
    let ids_of = claims
        .filter_map(|(sender, found)| Some((found[0], sender.ids.first()?)))
        .unique()
        .into_group_map();
    let identity = |(sender, found): (&Sender, Vec<usize>)| match found[..] {
        [] => Err((
            format!(
                "no student of the class is known as {}",
                Student::new(sender.name.clone(), sender.ids.first().cloned()).label()
            ),
            found,
        )),
        [student]
            if !sender.ids.is_empty()
                && let Some(ids @ [_, _, ..]) = ids_of.get(&student).map(Vec::as_slice) =>
        {
            Err((
                format!(
                    "the class has one {}, and that may be {}",
                    students[student].name,
                    one_of(ids)
                ),
                found,
            ))
        }
        [student] if !may_be_another(sender, &students[student]) => Ok(student),
        _ => Err((
            format!(
                "it may be from {}",
                one_of(
                    found
                        .iter()
                        .take(5)
                        .map(|&student| students[student].label())
                )
            ),
            found,
        )),
    };
    let identities = senders.iter().zip(found).map(identity).collect_vec();
    for (sender, &student) in senders
        .iter()
        .zip(&identities)
        .filter_map(|(sender, identity)| Some((sender, identity.as_ref().ok()?)))
    {
        students[student].id = students[student].id.take().or(sender.ids.first().cloned());
    }
    identities
}
