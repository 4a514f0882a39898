//! Works out which student each sender of a file is.
//!
//! The first of [`SEARCHES`] that applies gives the candidates. A sender is a student only if none
//! of [`DOUBTS`] then has an objection.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::class::hand_ins::origin::Sender;
use crate::class::ids::StudentId;
use crate::class::roster::directory::{Directory, loose};
use crate::class::roster::{Student, Students};
use crate::system::names;
use crate::system::words::one_of;

/// The beginnings of the words that a student may add to their own name when naming a file.
const ABOUT_THE_WORK: &str =
    "ans assign board final globe homework lab out path puzzle result search sol submi task week";
/// A message names no more candidates than this.
const CANDIDATES_SHOWN: usize = 5;

/// Why a sender is not known to be one student.
pub(super) struct Unknown {
    pub(super) why: String,
    /// The students that the sender may be.
    pub(super) candidates: Vec<StudentId>,
}

pub(super) type Identity = Result<StudentId, Unknown>;

/// Gives a sender's candidates, or `None` to leave the sender to the next rule.
type Search = fn(&Class, &Sender) -> Option<Vec<StudentId>>;
/// Says in words why a sender with these candidates cannot be taken for one student.
type Doubt = fn(&Class, &Sender, &[StudentId]) -> Option<String>;

const SEARCHES: [Search; 3] = [by_name_of_file, by_id, by_name];
const DOUBTS: [Doubt; 4] = [
    is_nobody,
    has_several_candidates,
    shares_a_name_with_another_sender,
    may_be_someone_else,
];

/// With no list of students, each id is one student, and so is each name that comes without an id.
pub(super) fn enrol(senders: &[Sender], students: &mut Students) -> Vec<Identity> {
    #[derive(PartialEq, Eq, Hash)]
    enum Key {
        Id(String),
        Name(String),
    }
    let mut enrolled = HashMap::new();
    let mut identities = Vec::new();
    for Sender { name, ids } in senders {
        let id = ids.first().cloned();
        let key = (id.clone()).map_or_else(|| Key::Name(names::key(name)), Key::Id);
        let add = || students.push_and_get_key(Student::new(name.clone(), id));
        identities.push(Ok(*enrolled.entry(key).or_insert_with(add)));
    }
    identities
}

/// Finds each sender among the students. A student who has no id yet takes the sender's.
pub(super) fn identify(senders: &[Sender], students: &mut Students) -> Vec<Identity> {
    let class = Class::new(students, senders);
    let identities = senders.iter().map(|sender| class.identify(sender));
    let identities = identities.collect_vec();
    for (sender, identity) in senders.iter().zip(&identities) {
        if let Ok(student) = *identity
            && students[student].id.is_none()
        {
            students[student].id = sender.ids.first().cloned();
        }
    }
    identities
}

/// The students, and what the senders as a whole say of them.
struct Class<'a> {
    students: &'a Students,
    directory: Directory,
    /// Whether the roster lists the ids of at least two senders, and of more than half of them. If
    /// not, an id may be there by chance.
    shares_ids: bool,
    /// The students whose id some sender has.
    found_by_id: HashSet<StudentId>,
    /// For each student who was found by name alone, the ids of the senders with that name.
    ids_found_by_name: HashMap<StudentId, Vec<&'a String>>,
    /// In how many senders' names each word stands.
    word_counts: HashMap<String, usize>,
    fewest_identifiers: usize,
}

impl<'a> Class<'a> {
    fn new(students: &'a Students, senders: &'a [Sender]) -> Self {
        let words = |sender: &Sender| names::parts(&sender.name).into_iter().unique();
        let identifiers = students.iter().map(|student| student.identifiers.len());
        let directory = Directory::of(students);
        let with_ids = senders.iter().filter(|sender| !sender.ids.is_empty());
        let is_listed =
            |sender: &&Sender| sender.ids.iter().any(|id| !directory.by_id(id).is_empty());
        let listed = with_ids.clone().filter(is_listed).count();
        let mut class = Self {
            students,
            shares_ids: listed > 1 && 2 * listed > with_ids.count(),
            directory,
            found_by_id: HashSet::new(),
            ids_found_by_name: HashMap::new(),
            word_counts: senders.iter().flat_map(words).counts(),
            fewest_identifiers: identifiers.min().unwrap_or(0),
        };
        let found_by_id = senders.iter().flat_map(|sender| class.with_id_of(sender));
        class.found_by_id = found_by_id.copied().collect();
        let claim = |sender: &'a Sender| {
            let id = sender.ids.first()?;
            let student = class.candidates(sender).into_iter().exactly_one().ok()?;
            class.with_id_of(sender).is_empty().then_some((student, id))
        };
        class.ids_found_by_name = senders.iter().filter_map(claim).unique().into_group_map();
        class
    }

    fn candidates(&self, sender: &Sender) -> Vec<StudentId> {
        let found = SEARCHES.iter().find_map(|search| search(self, sender));
        found.unwrap_or_default()
    }

    fn identify(&self, sender: &Sender) -> Identity {
        let candidates = self.candidates(sender);
        match (DOUBTS.iter()).find_map(|doubt| doubt(self, sender, &candidates)) {
            Some(why) => Err(Unknown { why, candidates }),
            None => Ok(candidates[0]),
        }
    }

    /// The students who have the first of the sender's ids that anyone has.
    fn with_id_of(&self, sender: &Sender) -> &[StudentId] {
        let believable = |id: &String| {
            let found = self.directory.by_id(id);
            let fits = |&student: &StudentId| {
                let student = &self.students[student];
                let is_vouched_for = self.shares_ids || has_a_part_of_the_name(sender, student);
                id.contains('@') || is_vouched_for && !has_quite_another_name(sender, student)
            };
            found.iter().any(fits).then_some(found)
        };
        sender.ids.iter().find_map(believable).unwrap_or_default()
    }

    fn may_be_from(&self, candidates: &[StudentId]) -> String {
        let shown = candidates.iter().take(CANDIDATES_SHOWN);
        let labels = shown.map(|&student| self.students[student].label());
        format!("it may be from {}", one_of(labels))
    }
}

/// Whether two full names share no word. One system's number may by chance be another's id of
/// someone else.
fn has_quite_another_name(sender: &Sender, student: &Student) -> bool {
    let (words, own) = (names::parts(&sender.name), names::parts(&student.name));
    words.len() > 1
        && own.len() > 1
        && !sender.ids.contains(&sender.name)
        && sender.name.is_ascii()
        && !(words.iter()).any(|word| own.contains(word) || sender.ids.contains(word))
}

/// Whether a word of a student's name stands in a sender's, which may be written without spaces. A
/// login, or a name in another script than the sender's, gives nothing to compare.
fn has_a_part_of_the_name(sender: &Sender, student: &Student) -> bool {
    let whole = loose(&names::parts(&sender.name));
    let is_in_it = |word: String| word.len() > 1 && whole.contains(&loose(&[word]));
    let is_latin = |name: &str| name.contains(|letter: char| letter.is_ascii_alphabetic());
    sender.ids.contains(&sender.name)
        || is_latin(&sender.name) != is_latin(&student.name)
        || names::parts(&student.name).into_iter().any(is_in_it)
}

/// A sender without an id is the name of a file or a folder, which may hold a student's name or id.
fn by_name_of_file(class: &Class, sender: &Sender) -> Option<Vec<StudentId>> {
    (sender.ids.is_empty()).then(|| class.directory.within(&sender.name))
}

/// If the roster has the sender's id, that id decides. If the sender's name is someone else's, both
/// are candidates.
fn by_id(class: &Class, sender: &Sender) -> Option<Vec<StudentId>> {
    let with_id = Some(class.with_id_of(sender)).filter(|found| !found.is_empty())?;
    let named = class.directory.by_name(&sender.name);
    let with_both = with_id.iter().copied().filter(|one| named.contains(one));
    let with_both = with_both.collect_vec();
    Some(if with_both.is_empty() {
        [with_id, named].concat()
    } else {
        with_both
    })
}

/// The name decides, unless the roster has this system's ids and gives that student a different id.
fn by_name(class: &Class, sender: &Sender) -> Option<Vec<StudentId>> {
    let has_no_other_id = |student: &StudentId| {
        !class.found_by_id.contains(student)
            && (class.found_by_id.is_empty() || class.students[*student].id.is_none())
    };
    let named = class.directory.by_name(&sender.name).iter().copied();
    Some(named.filter(has_no_other_id).collect())
}

fn is_nobody(_: &Class, sender: &Sender, candidates: &[StudentId]) -> Option<String> {
    candidates.is_empty().then(|| {
        let stranger = Student::new(sender.name.clone(), sender.ids.first().cloned());
        format!("no student of the class is known as {}", stranger.label())
    })
}

fn has_several_candidates(class: &Class, _: &Sender, candidates: &[StudentId]) -> Option<String> {
    (candidates.len() > 1).then(|| class.may_be_from(candidates))
}

/// Two senders with one name and different ids cannot both be the class's one student of that name.
fn shares_a_name_with_another_sender(
    class: &Class,
    sender: &Sender,
    candidates: &[StudentId],
) -> Option<String> {
    let student = *candidates.first()?;
    let ids = class.ids_found_by_name.get(&student)?;
    let name = &class.students[student].name;
    (!sender.ids.is_empty() && ids.len() > 1)
        .then(|| format!("the class has one {name}, and that may be {}", one_of(ids)))
}

/// A file's name that holds a student's name and more may be another person's: "Mary Ann Lee" need
/// not be Ann Lee, while "Ann Lee answers" is.
fn may_be_someone_else(class: &Class, sender: &Sender, candidates: &[StudentId]) -> Option<String> {
    if !sender.ids.is_empty() || !class.directory.by_name(&sender.name).is_empty() {
        return None;
    }
    let student = &class.students[*candidates.first()?];
    let own = std::iter::once(&student.name).chain(&student.identifiers);
    let own = own.flat_map(|name| names::parts(name)).collect_vec();
    let is_strange = |word: &String| class.word_counts[word] == 1 && !own.contains(word);
    let is_a_name = |word: &String| {
        is_strange(word)
            && word.len() > 2
            && !word.starts_with(char::is_numeric)
            && !ABOUT_THE_WORK
                .split(' ')
                .any(|start| word.starts_with(start))
    };
    let words = names::parts(&sender.name);
    // "annlee-3" may be the login of a student whose login the roster lacks.
    let may_be_a_login = class.fewest_identifiers < student.identifiers.len()
        && matches!(&words[..], [.., login, number]
            if own.contains(login) && is_strange(number) && number.parse::<u32>().is_ok());
    (may_be_a_login || words.iter().any(is_a_name)).then(|| class.may_be_from(candidates))
}
