//! The key that a text may bring for words of its own, such as `r1b ----> Decrement 0-180`.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::pattern;
use super::phrases::has_word;
use super::wording::Wording;
use crate::format::Naming;
use crate::puzzle::Puzzle;

/// No writer has more words than this.
const MAX_ENTRIES: usize = 60;

static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    let entry = r#"(?i)^(?:(?:key|note|legend) *:)?[\s*'"]*([\w+/ -]{1,24}?)['"]?\s*(-+>|=+>|→|=|:| - |\bmeans\b|\bis\b|\bstands for\b)\s*(\S.{0,80})$"#;
    pattern(entry)
});

fn is_about_a_path(heading: &str) -> bool {
    has_word(
        heading,
        "path solution moves move steps step actions action answer plan sequence route result output",
    )
}

/// Whether a word is one letter and a number, as `I0`, which a key may give a meaning even if it has one of its own.
fn is_code(word: &str) -> bool {
    word.matches(char::is_alphabetic).count() == 1
        && word.contains(|letter: char| letter.is_ascii_digit())
        && word
            .chars()
            .all(|letter| letter.is_alphanumeric() || letter == '_')
}

/// Whether two texts are one move in different words, as `inc_eq` and `Increment equator`.
fn is_restated(word: &str, meaning: &str, puzzle: &Puzzle, naming: Naming) -> bool {
    let [first, second] =
        [word, meaning].map(|text| match &puzzle.phrases(text, naming).ok()?[..] {
            [only] => only.plain(),
            _ => None,
        });
    first.is_some() && first == second && !word.trim().eq_ignore_ascii_case(meaning)
}

#[derive(Default)]
pub(super) struct Key {
    /// Each word of the writer's, in lower case, with its meaning and whether that is a whole move.
    entries: HashMap<String, (String, bool)>,
}

impl Key {
    /// Takes in a line if it is all entries of a key, and says whether it was. A word with two meanings is an error.
    pub(super) fn learn(
        &mut self,
        line: &str,
        puzzle: &Puzzle,
        naming: Naming,
    ) -> Result<bool, String> {
        let entry = |text: &str| {
            let found = ENTRY.captures(text.trim())?;
            let (word, link, meaning) =
                (found[1].trim().to_lowercase(), &found[2], found[3].trim());
            let moves = |text: &str| puzzle.phrases(text, naming).map(|phrases| phrases.len());
            let is_whole = moves(meaning) == Ok(1);
            // An arrow or a colon after words that mean something is more likely a part of the path.
            let is_link_plain = matches!(link, "=" | "means" | "is" | "stands for");
            let is_private = moves(&word).is_err()
                && !puzzle.mentions_a_move(&found[1])
                && !word.contains(' ')
                && word.contains(char::is_alphabetic)
                && moves(text).is_err()
                || is_code(&word) && meaning.split(' ').all(|word| !is_code(word))
                || link == ":" && is_restated(&found[1], meaning, puzzle, naming);
            let is_part = meaning.split_whitespace().count() <= 2
                && (puzzle.mentions_a_move(meaning) || puzzle.mentions_a_move(&word));
            let is_entry = (is_private && is_whole || is_link_plain && (is_whole || is_part))
                && !is_about_a_path(&word);
            is_entry.then(|| (word, (meaning.to_owned(), is_whole)))
        };
        let several = || {
            line.split([',', ';'])
                .filter(|part| !part.trim().is_empty())
                .map(entry)
                .collect::<Option<Vec<_>>>()
        };
        let entries = (line.len() < 400)
            .then(|| several().or_else(|| Some(vec![entry(line)?])))
            .flatten()
            .unwrap_or_default();
        let is_key = !entries.is_empty();
        for (word, meaning) in entries {
            if *self.entries.entry(word.clone()).or_insert(meaning.clone()) != meaning
                || self.entries.len() > MAX_ENTRIES
            {
                return Err(format!("its key gives `{word}` more than one meaning"));
            }
        }
        Ok(is_key)
    }

    /// The line with the writer's words replaced by their meanings. `used` gains each that it had.
    pub(super) fn translate(&self, line: &str, used: &mut Vec<(String, String)>) -> String {
        if self.entries.is_empty() {
            return line.to_owned();
        }
        let mut translated = String::new();
        let mut rest = line;
        while let Some(first) = rest.chars().next() {
            let begins = |word: &&String| {
                rest.get(..word.len())
                    .is_some_and(|start| start.to_lowercase() == **word)
                    && !rest[word.len()..].starts_with(char::is_alphanumeric)
            };
            let is_inside = translated.ends_with(char::is_alphanumeric)
                || ["nti-", "ter-"]
                    .iter()
                    .any(|prefix| translated.ends_with(prefix));
            let Some(word) = self
                .entries
                .keys()
                .filter(|_| !is_inside)
                .filter(begins)
                .max_by_key(|word| word.len())
            else {
                translated.push(first);
                rest = &rest[first.len_utf8()..];
                continue;
            };
            let (meaning, is_whole) = &self.entries[word];
            translated += &if *is_whole {
                format!(", {meaning} ,")
            } else {
                format!(" {meaning} ")
            };
            if used.iter().all(|(known, _)| known != word) {
                used.push((word.clone(), meaning.clone()));
            }
            rest = &rest[word.len()..];
        }
        translated
    }
}
