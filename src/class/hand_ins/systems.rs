//! How each course system names what it hands over.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;
use yaml_rust2::{Yaml, YamlLoader};

use super::download::{Download, GRADESCOPE_LIST, is_hidden, is_program, shown_text};

/// A row for each system: the name that it gives to a student's file or folder, at any depth of the download.
///
/// `id` is the system's id of the student, and `name` their name. `attempt` orders their uploads. `file` is the name
/// that they gave to the file, if it is no folder. `receipt` marks the system's own record of an attempt.
#[rustfmt::skip]
const SYSTEMS: [(System, &str); 6] = [
    (System::Moodle, r"^(?<name>.+?)_(?<id>\d+)_assignsubmission_[a-z]+_?(?<file>.*)$"),
    (System::Blackboard, r"^(?<key>.*_(?<id>[^_]+))_attempt_(?<attempt>\d{4}(?:-\d\d){5})(?:_(?<file>.*)|(?<receipt>\.txt))$"),
    (System::Brightspace, r"^(?<id>\d+)-\d+ - (?<name>.+?) - (?<attempt>(?:[^-]|-\d)*\d{4}(?:[^-]|-\d)*?)(?: - (?<file>.*))?$"),
    (System::Gradescope, r"^submission_(?<id>\d+)$"),
    // Canvas, when it hides the students' names.
    (System::Canvas, r"^(?<late>LATE_)?(?<name>anon)_(?<id>[0-9A-Za-z]{5})_(?:(?<attempt>\d+)_(?<file>.*)|(?:text|link)\.html)$"),
    (System::Canvas, r"^(?<name>[^_]*)_(?<late>(?i:late)_)?(?<id>\d+)_(?:(?<attempt>\d{3,})_(?<file>.*)|(?:text|link)\.html)$"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum System {
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
    Canvas,
}

/// Brightspace's list of the download.
const INDEX: &str = "index.html";
/// Who sent a file, as far as the download says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sender {
    pub(crate) name: String,
    /// The system's ids of them, the main one first. With none, `name` is that of a file or a folder.
    pub(crate) ids: Vec<String>,
}

/// What a download says of one of its files.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// Several, for work done in a group. None, if the file has no system's name.
    pub(crate) senders: Vec<Sender>,
    /// The parts of its path below the student's own file or folder, as the student named them.
    pub(crate) own_path: Vec<String>,
    /// A later attempt's is greater.
    pub(crate) attempt: Vec<u64>,
    pub(crate) is_late: bool,
    /// Whether it is the system's own.
    pub(crate) is_own: bool,
    pub(crate) is_program: bool,
    /// Whether the system adds "-1" to the name of a file that is uploaded again.
    pub(crate) may_be_renamed: bool,
    /// An answer that was typed in, and stands in a receipt.
    pub(crate) typed: Option<String>,
    /// If it is the system's list of who has handed in, the words in it that may be their names.
    pub(crate) listed_names: Vec<String>,
}

/// The origin of each of a download's files.
pub(crate) fn origins(download: &mut Download) -> Vec<Origin> {
    let paths = download.paths.clone();
    let listed = paths
        .iter()
        .position(|path| path.ends_with(GRADESCOPE_LIST) && !is_hidden(path));
    let submissions = listed
        .and_then(|file| gradescope_list(&download.text(file).ok()?))
        .unwrap_or_default();
    let names = system_names(&paths);
    let has_index = names
        .iter()
        .flatten()
        .any(|name| name.system == System::Brightspace);
    let blackboard = || {
        names
            .iter()
            .flatten()
            .filter(|name| name.system == System::Blackboard)
    };
    // A login may hold `_` too, so the assignment's title is what all the names begin with.
    let title = blackboard()
        .map(|name| &name.group("key")[..name.group("key").len() - name.group("id").len()])
        .reduce(|title, other| {
            let common = title
                .split_inclusive('_')
                .zip(other.split_inclusive('_'))
                .take_while(|(a, b)| a == b);
            &title[..common.map(|(part, _)| part.len()).sum()]
        });
    let files_in_attempt =
        blackboard().counts_by(|name| (name.group("key"), name.group("attempt")));
    let mut receipts = HashMap::new();
    let mut origin = |(file, name): (usize, &Option<SystemName>)| {
        let path = &paths[file];
        let parts = path.split('/').map(String::from).collect_vec();
        let plain = Origin {
            is_own: is_hidden(path) || Some(file) == listed,
            is_program: is_program(path),
            ..Origin::default()
        };
        let Some(name) = name else {
            let is_index = has_index && parts.len() <= 2 && path.ends_with(INDEX);
            let listed_names = if is_index {
                let text = download.text(file).unwrap_or_default();
                text.lines().map(String::from).collect()
            } else if Some(file) == listed {
                let senders = submissions.values().flat_map(|(senders, _)| senders);
                senders.map(|sender| sender.name.clone()).collect()
            } else {
                Vec::new()
            };
            return Origin {
                is_own: plain.is_own || is_index,
                own_path: parts,
                listed_names,
                ..plain
            };
        };
        let id = title
            .filter(|title| !title.is_empty())
            .and_then(|title| name.group("key").strip_prefix(title))
            .unwrap_or(name.group("id"));
        let mut origin = Origin {
            senders: vec![Sender {
                name: name
                    .found
                    .name("name")
                    .map_or(id, |name| name.as_str())
                    .to_owned(),
                ids: vec![id.to_owned()],
            }],
            own_path: [name.group("file").to_owned()]
                .into_iter()
                .chain(parts[name.depth + 1..].iter().cloned())
                .collect(),
            attempt: moment(name.group("attempt")),
            is_late: !name.group("late").is_empty(),
            may_be_renamed: name.system == System::Canvas,
            ..plain
        };
        if name.system == System::Gradescope
            && let Some((senders, sent)) = submissions.get(&parts[name.depth])
        {
            (origin.senders, origin.attempt) = (senders.clone(), moment(sent));
        } else if !name.group("receipt").is_empty() {
            let text = download.text(file).unwrap_or_default();
            let (sender, typed) = blackboard_receipt(&text);
            receipts.extend(sender.map(|sender| (name.group("key").to_owned(), sender)));
            // With no file beside it, the answer may stand anywhere in the receipt.
            origin.typed = typed.or((files_in_attempt
                [&(name.group("key"), name.group("attempt"))]
                == 1)
                .then_some(text));
            origin.is_own = origin.typed.is_none();
        }
        origin
    };
    let mut origins = names.iter().enumerate().map(&mut origin).collect_vec();
    for (origin, name) in origins.iter_mut().zip(&names) {
        if let Some(sender) = name
            .as_ref()
            .and_then(|name| receipts.get(name.group("key")))
        {
            origin.senders = vec![sender.clone()];
        }
    }
    origins
}

/// The part of a path that a system has named.
struct SystemName<'a> {
    system: System,
    depth: usize,
    found: regex_lite::Captures<'a>,
}

impl<'a> SystemName<'a> {
    fn group(&self, name: &str) -> &'a str {
        self.found.name(name).map_or("", |group| group.as_str())
    }
}

fn system_names(paths: &[String]) -> Vec<Option<SystemName<'_>>> {
    static PATTERNS: LazyLock<[(System, Regex); 6]> = LazyLock::new(|| {
        SYSTEMS
            .map(|(system, pattern)| (system, Regex::new(pattern).expect("the pattern is valid")))
    });
    // The names of Canvas and Gradescope could be anybody's. They count only outside the students' own folders.
    let folders_at = |depth: usize| {
        paths
            .iter()
            .filter(|path| !is_hidden(path))
            .filter_map(|path| {
                path.split('/')
                    .skip(depth)
                    .tuple_windows()
                    .next()
                    .map(|(folder, _)| folder)
            })
            .unique()
            .take(2)
            .count()
    };
    let class_depth = (0..8).take_while(|&depth| folders_at(depth) == 1).count();
    let is_believable = |system, depth: usize, path: &str, part: &str| {
        let is_outside = depth <= class_depth
            || path
                .split('/')
                .nth(depth - 1)
                .is_some_and(|parent| parent.to_lowercase().contains("submissions"));
        match system {
            System::Canvas => {
                is_outside && (path.ends_with(part) || part.to_lowercase().ends_with(".zip"))
            }
            System::Gradescope => is_outside,
            _ => true,
        }
    };
    let mut names = paths
        .iter()
        .map(|path| {
            let parts = path.split('/').enumerate().filter(|(_, part)| {
                !is_hidden(path)
                    && part.contains(|letter: char| letter.is_ascii_digit())
                    && (part.contains('_') || part.contains(" - "))
            });
            parts.cartesian_product(PATTERNS.iter()).find_map(
                |((depth, part), &(system, ref pattern))| {
                    Some(SystemName {
                        system,
                        depth,
                        found: pattern
                            .captures(part)
                            .filter(|_| is_believable(system, depth, path, part))?,
                    })
                },
            )
        })
        .collect_vec();
    // If two names have one id, it is no id but a date or the like.
    let canvas = names
        .iter()
        .flatten()
        .filter(|name| name.system == System::Canvas);
    if !canvas
        .map(|name| (name.group("id"), name.group("name")))
        .unique()
        .map(|(id, _)| id)
        .all_unique()
    {
        names
            .iter_mut()
            .for_each(|name| drop(name.take_if(|name| name.system == System::Canvas)));
    }
    names
}

/// How each month's name begins, in the languages of western Europe.
const MONTHS: [&str; 12] = [
    "jan ene gen",
    "feb fév fev",
    "mar mär maa mrt",
    "apr avr abr",
    "may mai mei mag",
    "jun juin giu",
    "jul juil lug",
    "aug aoû ago",
    "sep set",
    "oct okt ott out",
    "nov",
    "dec dez déc dic",
];

/// A date as numbers that sort by time. It is in that order already, or like "Feb 3, 2026 915 PM".
/// Any other gives none, so that neither of two attempts counts as the later.
fn moment(text: &str) -> Vec<u64> {
    let numbers: Vec<u64> = text
        .split(|letter: char| !letter.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok())
        .collect();
    let lower = text.to_lowercase().replace('.', "");
    let words = lower
        .split(|letter: char| !letter.is_alphabetic())
        .collect_vec();
    let month = MONTHS.iter().position(|starts| {
        starts
            .split(' ')
            .any(|start| words.iter().any(|word| word.starts_with(start)))
    });
    match (month, &numbers[..]) {
        (Some(month), &[day, year, ref time @ ..]) => {
            let time = time.iter().take(2).fold(0, |sum: u64, part| {
                sum.saturating_mul(100).saturating_add(*part)
            });
            let half = ["am", "pm"].iter().position(|half| words.contains(half));
            vec![
                year,
                month as u64,
                day,
                half.map_or(time, |half| time % 1200 + 1200 * half as u64),
            ]
        }
        (_, [_] | [1000..=9999, ..]) => numbers,
        _ => Vec::new(),
    }
}

/// The student that a receipt names, and any answer that they typed in.
fn blackboard_receipt(text: &str) -> (Option<Sender>, Option<String>) {
    let sender = text.lines().next().and_then(|line| {
        line.split_once(": ")?
            .1
            .trim()
            .strip_suffix(')')?
            .rsplit_once(" (")
    });
    let field = text
        .split_once("Submission Field:")
        .map(|(_, rest)| rest.split("\nComments:").next().unwrap_or(rest).trim());
    let typed = field.filter(|field| {
        !field.is_empty()
            && !field.starts_with("There is no student submission")
            && !field.starts_with("(none")
    });
    let plain = |typed: &str| {
        if typed.starts_with('<') {
            shown_text(typed)
        } else {
            typed.to_owned()
        }
    };
    (
        sender.map(|(name, login)| Sender {
            name: name.to_owned(),
            ids: vec![login.to_owned()],
        }),
        typed.map(plain),
    )
}

/// For each submission's folder, who sent it and when.
fn gradescope_list(text: &str) -> Option<HashMap<String, (Vec<Sender>, String)>> {
    let words = |value: &Yaml| {
        value
            .as_str()
            .map(String::from)
            .or(value.as_i64().map(|number| number.to_string()))
            .filter(|words| {
                !["", "n/a", "none", "-"].contains(&words.trim().to_lowercase().as_str())
            })
    };
    let sender = |person: &Yaml| Sender {
        name: words(&person[":name"]).unwrap_or_default(),
        ids: [":sid", ":email"]
            .iter()
            .filter_map(|&field| words(&person[field]))
            .collect(),
    };
    let entry = |(folder, facts): (&Yaml, &Yaml)| {
        let senders = facts[":submitters"]
            .as_vec()
            .filter(|all| !all.is_empty())?
            .iter()
            .map(sender)
            .collect();
        Some((
            words(folder)?,
            (senders, words(&facts[":created_at"]).unwrap_or_default()),
        ))
    };
    Some(
        YamlLoader::load_from_str(text)
            .ok()?
            .first()?
            .as_hash()?
            .iter()
            .filter_map(entry)
            .collect(),
    )
}
