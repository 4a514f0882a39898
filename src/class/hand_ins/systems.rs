//! How each course system names what it hands over.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;
use yaml_rust2::{Yaml, YamlLoader};

use super::download::{Download, GRADESCOPE_LIST, is_hidden, is_program};

/// A row for each system: the name that it gives to a student's file or folder, at any depth of the download.
///
/// `id` is the system's id of the student, and `name` their name. `attempt` orders their uploads. `file` is the name
/// that they gave to the file, if it is no folder. `receipt` marks the system's own record of an attempt.
#[rustfmt::skip]
const SYSTEMS: [(System, &str); 5] = [
    (System::Moodle, r"^(?<name>.+?)_(?<id>\d+)_assignsubmission_[a-z]+_?(?<file>.*)$"),
    (System::Blackboard, r"^(?<key>.*_(?<id>[^_]+))_attempt_(?<attempt>\d{4}(?:-\d\d){5})(?:_(?<file>.*)|(?<receipt>\.txt))$"),
    (System::Brightspace, r"^(?<id>\d+)-\d+ - (?<name>.+?) - (?<attempt>[^-]*\d{4}[^-]*?)(?: - (?<file>.*))?$"),
    (System::Gradescope, r"^submission_(?<id>\d+)$"),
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
}

/// The origin of each of a download's files.
pub(crate) fn origins(download: &mut Download) -> Vec<Origin> {
    static PATTERNS: LazyLock<[(System, Regex); 5]> = LazyLock::new(|| {
        SYSTEMS
            .map(|(system, pattern)| (system, Regex::new(pattern).expect("the pattern is valid")))
    });
    let paths = download.paths.clone();
    let listed = paths
        .iter()
        .position(|path| path.ends_with(GRADESCOPE_LIST) && !is_hidden(path));
    let submissions = listed
        .and_then(|file| gradescope_list(&download.text(file).ok()?))
        .unwrap_or_default();
    let mut receipts = HashMap::new();
    let mut origin = |(file, path): (usize, &String)| {
        let parts = path.split('/').map(String::from).collect_vec();
        let plain = Origin {
            is_own: is_hidden(path) || Some(file) == listed,
            is_program: is_program(path),
            ..Origin::default()
        };
        let named = parts.iter().enumerate().filter(|(_, part)| {
            part.contains(|letter: char| letter.is_ascii_digit())
                && (part.contains('_') || part.contains(" - "))
        });
        let found = named.cartesian_product(PATTERNS.iter()).find_map(
            |((depth, part), (system, pattern))| Some((depth, *system, pattern.captures(part)?)),
        );
        let Some((depth, system, found)) = found.filter(|_| !plain.is_own) else {
            return (
                None,
                Origin {
                    is_own: plain.is_own || parts.len() <= 2 && path.ends_with(INDEX),
                    own_path: parts,
                    ..plain
                },
            );
        };
        let group = |name| found.name(name).map_or("", |group| group.as_str());
        let mut origin = Origin {
            senders: vec![Sender {
                name: group(if found.name("name").is_some() {
                    "name"
                } else {
                    "id"
                })
                .to_owned(),
                ids: vec![group("id").to_owned()],
            }],
            own_path: [group("file").to_owned()]
                .into_iter()
                .chain(parts[depth + 1..].iter().cloned())
                .collect(),
            attempt: moment(group("attempt")),
            is_late: !group("late").is_empty(),
            may_be_renamed: system == System::Canvas,
            ..plain
        };
        if system == System::Gradescope
            && let Some((senders, sent)) = submissions.get(&parts[depth])
        {
            (origin.senders, origin.attempt) = (senders.clone(), moment(sent));
        } else if !group("receipt").is_empty() {
            let (sender, typed) = blackboard_receipt(&download.text(file).unwrap_or_default());
            receipts.extend(sender.map(|sender| (group("key").to_owned(), sender)));
            (origin.is_own, origin.typed) = (typed.is_none(), typed);
        }
        (
            (system == System::Blackboard).then(|| group("key").to_owned()),
            origin,
        )
    };
    let keyed = paths.iter().enumerate().map(&mut origin).collect_vec();
    let with_receipt =
        |(key, origin): (Option<String>, Origin)| match key.and_then(|key| receipts.get(&key)) {
            Some(sender) => Origin {
                senders: vec![sender.clone()],
                ..origin
            },
            None => origin,
        };
    keyed.into_iter().map(with_receipt).collect()
}

/// A date as numbers that sort by time. It is in that order already, or like "Feb 3, 2026 915 PM".
fn moment(text: &str) -> Vec<u64> {
    let numbers: Vec<u64> = text
        .split(|letter: char| !letter.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok())
        .collect();
    let month = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
        .split(' ')
        .position(|month| text.contains(month));
    match (month, &numbers[..]) {
        (Some(month), &[day, year, ref time @ ..]) => {
            let time = time.iter().take(2).fold(0, |sum: u64, part| {
                sum.saturating_mul(100).saturating_add(*part)
            });
            let time = if text.ends_with('M') {
                time % 1200 + 1200 * u64::from(text.ends_with("PM"))
            } else {
                time
            };
            vec![year, month as u64, day, time]
        }
        _ => numbers,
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
            nanohtml2text::html2text(typed)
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
            .filter(|words| !words.is_empty())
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
