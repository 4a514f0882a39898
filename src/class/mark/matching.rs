//! Works out whose answer to which puzzle each file is. What is not certain is left for a person.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;

use super::decisions::{Assignment, Decisions};
use super::senders::{Identity, enrol, identify};
use super::tasks::{Task, TaskIndex, stem};
use crate::class::directory::{Directory, owners};
use crate::class::hand_ins::{Download, Origin, Sender};
use crate::class::roster::{Roster, Student};
use crate::format::natural_order;

/// What became of a file.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase", tag = "fate", content = "reason")]
pub(crate) enum Fate {
    Marked,
    /// A later attempt counts in its place.
    Replaced,
    /// It is the course system's own, or the operating system's.
    System,
    /// It is a student's, and no answer: their program, say.
    Other,
    Unmatched(String),
}

#[derive(Default)]
pub(super) struct Entrant {
    pub(super) student: Student,
    /// Each puzzle that is theirs to solve, with the files of their last attempt at it.
    pub(super) answers: Vec<(usize, Vec<usize>)>,
    /// A file that could hold an answer of theirs, and could not be placed.
    pub(super) doubt: Option<usize>,
}

pub(super) struct Matching {
    pub(super) entrants: Vec<Entrant>,
    pub(super) fates: Vec<Fate>,
    pub(super) is_personal: bool,
}

/// `is_personal` is what the set's record says. A plain folder has none, and is personal if its puzzles have students' names.
pub(super) fn match_files(
    download: &Download,
    origins: &mut [Origin],
    tasks: &[Task],
    is_personal: Option<bool>,
    roster: Option<&Roster>,
    decisions: &Decisions,
) -> Matching {
    let index = TaskIndex::of(tasks);
    let task_owners = tasks.iter().map(|task| task.owner.clone()).collect_vec();
    let mut students = roster
        .map(|roster| roster.students.clone())
        .unwrap_or_default();
    let known = Directory::of(if roster.is_some() {
        &students
    } else {
        &task_owners
    });
    name_plain_senders(origins, &index, &known, is_personal == Some(true));
    let empty = download.empty_folders.iter().map(|name| Sender {
        name: name.clone(),
        ids: Vec::new(),
    });
    let senders = origins
        .iter()
        .flat_map(|origin| origin.senders.iter().cloned())
        .chain(empty)
        .unique()
        .collect_vec();
    let is_personal = is_personal.unwrap_or_else(|| {
        let by_title = Directory::of(&task_owners);
        let mut people = senders
            .iter()
            .map(|sender| &sender.name)
            .chain(students.iter().map(|student| &student.name));
        people.any(|name| {
            !name.contains(|letter: char| letter.is_ascii_digit())
                && !by_title.by_name(name).is_empty()
        })
    });
    let mut own_task = HashMap::new();
    if is_personal {
        for (task, owner) in owners(&task_owners, &students).into_iter().enumerate() {
            let student = owner.unwrap_or_else(|| {
                students.push(task_owners[task].clone());
                students.len() - 1
            });
            own_task.insert(student, task);
        }
    }
    let identities = if students.is_empty() {
        enrol(&senders, &mut students)
    } else {
        identify(&senders, &mut students)
    };
    let identities: HashMap<&Sender, Identity> = senders.iter().zip(identities).collect();
    let class = Directory::of(&students);
    let mut listed = HashMap::new();
    for (file, origin) in origins.iter().enumerate() {
        // A name that several have may be in the list for a namesake's sake.
        let named = origin
            .listed_names
            .iter()
            .filter_map(|name| class.by_name(name).iter().exactly_one().ok());
        listed.extend(named.map(|&student| (student, file)));
    }
    let entrant = |(number, student)| {
        let own = if is_personal {
            own_task.get(&number).map_or(0..0, |&task| task..task + 1)
        } else {
            0..tasks.len()
        };
        Entrant {
            student,
            answers: own.map(|task| (task, Vec::new())).collect(),
            doubt: None,
        }
    };
    let mut matching = Matching {
        entrants: students.into_iter().enumerate().map(entrant).collect(),
        fates: vec![Fate::System; origins.len()],
        is_personal,
    };
    let by_label: HashMap<String, usize> = matching
        .entrants
        .iter()
        .map(|entrant| entrant.student.label())
        .zip(0..)
        .collect();
    let mut stray = None;
    for (file, origin) in origins
        .iter()
        .enumerate()
        .filter(|(_, origin)| !origin.is_own)
    {
        match decisions.about(download, file) {
            Some(Assignment::NoAnswer) => matching.fates[file] = Fate::Other,
            Some(Assignment::Answer { student, puzzle })
                if let Some(&student) = by_label.get(student) =>
            {
                matching.place(
                    file,
                    student,
                    tasks.iter().position(|task| task.name == *puzzle),
                    origins,
                );
            }
            _ => {
                for sender in &origin.senders {
                    let parts = || origin.own_path.iter().rev().map(|part| stem(part));
                    let named = || {
                        parts()
                            .find_map(|part| Some(index.within(&part)?.0))
                            .or_else(|| {
                                parts().find_map(|part| index.named(&part, origin.may_be_renamed))
                            })
                    };
                    match &identities[sender] {
                        Ok(student) => matching.place(
                            file,
                            *student,
                            (!is_personal).then(named).flatten(),
                            origins,
                        ),
                        Err((why, candidates)) => {
                            matching.fates[file] = Fate::Unmatched(why.clone());
                            candidates
                                .iter()
                                .for_each(|&student| matching.entrants[student].doubt = Some(file));
                            stray = stray.or(candidates.is_empty().then_some(file));
                        }
                    }
                }
            }
        }
    }
    // A file that is nobody's may be that of anyone who has handed in nothing else. So may a list that names them.
    for (number, entrant) in matching.entrants.iter_mut().enumerate() {
        if entrant.answers.iter().all(|(_, files)| files.is_empty()) {
            entrant.doubt = entrant.doubt.or(stray).or(listed.get(&number).copied());
        }
    }
    matching
        .entrants
        .sort_by(|a, b| natural_order(&a.student.label(), &b.student.label()));
    matching
}

impl Matching {
    /// Gives a student's file to the puzzle that it is named for, or to their only one.
    fn place(&mut self, file: usize, student: usize, named: Option<usize>, origins: &[Origin]) {
        let Entrant {
            student,
            answers,
            doubt,
        } = &mut self.entrants[student];
        let origin = &origins[file];
        let is_about_the_work = origin.own_path.last().is_some_and(|name| {
            ["readme", "license", "makefile", "requirements"]
                .contains(&stem(name).to_lowercase().as_str())
        });
        let slot = if answers.len() == 1 {
            Some(0)
        } else {
            named.filter(|&task| task < answers.len())
        };
        self.fates[file] = match slot.map(|slot| &mut answers[slot].1) {
            _ if origin.is_program || is_about_the_work && slot.is_none() => {
                doubt.get_or_insert(file);
                Fate::Other
            }
            Some(files) => {
                // Canvas numbers files, not attempts. Only one of the same name is replaced there.
                let is_rival = |other: usize| {
                    !origin.may_be_renamed
                        || original_name(&origins[other]) == original_name(origin)
                };
                for earlier in files.extract_if(.., |other| {
                    is_rival(*other) && origins[*other].attempt < origin.attempt
                }) {
                    self.fates[earlier] = Fate::Replaced;
                }
                let is_replaced = files
                    .iter()
                    .any(|&other| is_rival(other) && origins[other].attempt > origin.attempt);
                files.extend((!is_replaced).then_some(file));
                if is_replaced {
                    Fate::Replaced
                } else {
                    Fate::Marked
                }
            }
            None => {
                *doubt = Some(file);
                Fate::Unmatched(format!(
                    "it is from {}, {}",
                    student.label(),
                    if answers.is_empty() {
                        "who has no puzzle in the set"
                    } else {
                        "but its name does not say for which puzzle"
                    }
                ))
            }
        };
    }
}

/// A file's name without the "-1" or " (1)" that a second upload adds.
fn original_name(origin: &Origin) -> String {
    let name = origin
        .own_path
        .first()
        .map_or(String::new(), |name| stem(name));
    let mut name = name.as_str();
    while let Some((original, count)) = name.trim_end_matches(')').rsplit_once(['-', '('])
        && count.parse::<u8>().is_ok()
    {
        name = original.trim_end();
    }
    name.to_owned()
}

/// Takes the sender of a file that has no system's name from its folder, or from its own name.
fn name_plain_senders(
    origins: &mut [Origin],
    index: &TaskIndex,
    known: &Directory,
    is_personal: bool,
) {
    let mut plain = origins
        .iter_mut()
        .filter(|origin| origin.senders.is_empty() && !origin.is_own)
        .collect_vec();
    // One folder around everything is the class's, unless it is a student's.
    while let Ok(top) = plain
        .iter()
        .map(|origin| &origin.own_path[0])
        .all_equal_value()
        && plain.iter().all(|origin| origin.own_path.len() > 1)
    {
        let inside = || plain.iter().map(|origin| &origin.own_path[1]).unique();
        let names_a_puzzle = |name: &String| {
            index.named(&stem(name), false).is_some()
                && index
                    .within(&stem(name))
                    .is_none_or(|(_, rest)| rest.is_empty())
        };
        let holds_students = inside()
            .any(|name| !known.by_name(&stem(name)).is_empty() && !names_a_puzzle(name))
            || inside().count() > 1
                && !inside().any(names_a_puzzle)
                && !plain
                    .iter()
                    .any(|origin| origin.is_program && origin.own_path.len() == 2);
        if !known.within(top).is_empty() || !holds_students {
            break;
        }
        plain
            .iter_mut()
            .for_each(|origin| drop(origin.own_path.remove(0)));
    }
    for origin in plain {
        let first = origin.own_path[0].clone();
        let is_folder = origin.own_path.len() > 1 && !first.to_lowercase().ends_with(".zip");
        let name = if is_folder {
            origin.own_path.remove(0)
        } else {
            stem(&first)
        };
        let rest = index.within(&name).map(|(_, rest)| rest).filter(|rest| {
            !is_folder && !is_personal && !rest.is_empty() && known.by_name(&name).is_empty()
        });
        origin.senders = vec![Sender {
            name: rest.map_or(name, |rest| rest.join(" ")),
            ids: Vec::new(),
        }];
    }
}
