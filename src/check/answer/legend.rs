//! The legend that a text may bring for words of its own, such as `r1b ----> Decrement 0-180`.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::grammar::Grammar;
use super::lexer::{Token, lex};
use super::words::Word;

/// No writer has more words than this, or a longer line for them.
const MAX_ENTRIES: usize = 60;
const MAX_LINE: usize = 200;
const VERBS: [&str; 5] = ["means ", "stands for ", "is ", "turns ", "= "];

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// A word and its meaning, if that is what the text is.
fn entry<'a>(text: &'a str, grammar: &Grammar) -> Option<(&'a str, &'a str)> {
    let text = text.trim_start();
    let text = ["Note:", "Key:", "Legend:"]
        .iter()
        .find_map(|label| text.strip_prefix(label))
        .unwrap_or(text)
        .trim_start_matches([' ', '\'', '"']);
    let (word, rest) = text.split_at(text.find(|letter| !is_in_word(letter))?);
    let rest = rest.trim_start_matches([' ', '\t', '\'', '"']);
    let verbal = VERBS.iter().find_map(|verb| rest.strip_prefix(verb));
    let meaning = verbal.or_else(|| {
        Some(rest.trim_start_matches([':', '=', '-', '>', '→']))
            .filter(|meaning| meaning.len() < rest.len())
    })?;
    let kind = grammar.puzzle.kind();
    let own = lex(word, kind);
    let is_known = match own[..] {
        [only] => {
            only.token != Token::Word(Word::Unknown)
                && !(matches!(only.token, Token::Letter(_)) && verbal.is_some())
        }
        _ => own.first().is_none_or(|first| {
            matches!(
                first.token,
                Token::Word(Word::Filler | Word::Path | Word::Piece)
            )
        }),
    };
    if is_known {
        return None;
    }
    let meant = grammar.line(meaning, &lex(meaning, kind));
    let is_part = rest.starts_with("means") && !meaning.trim().contains(' ');
    // An arrow after a move leads to the next move.
    let is_link =
        verbal.is_none() && !rest.starts_with(':') && !grammar.line(word, &own).moves.is_empty();
    ((meant.moves.len() == 1 || is_part) && !is_link).then_some((word, meaning.trim()))
}

#[derive(Default)]
pub(super) struct Legend<'a> {
    /// Each of the writer's words that the rest of the text uses, with its meaning.
    pub(super) entries: BTreeMap<&'a str, &'a str>,
    /// The lines that the legend takes up, counted from 0.
    pub(super) lines: HashSet<usize>,
}

impl<'a> Legend<'a> {
    pub(super) fn of(text: &'a str, grammar: &Grammar) -> Self {
        let entries = |line: &'a str| {
            let several = line
                .split([',', ';'])
                .map(|part| entry(part, grammar))
                .collect::<Option<Vec<_>>>();
            several.or_else(|| {
                Some(vec![
                    entry(line, grammar).filter(|_| line.contains([',', ';']))?,
                ])
            })
        };
        let short = text
            .lines()
            .enumerate()
            .filter(|(_, line)| line.len() <= MAX_LINE);
        let found = short
            .filter_map(|(number, line)| Some((number, entries(line)?)))
            .take(MAX_ENTRIES + 1)
            .collect_vec();
        let meanings = found
            .iter()
            .flat_map(|(_, entries)| entries)
            .copied()
            .into_group_map();
        // A word that comes again and again before a move, such as "INFO", is a label.
        if found.is_empty()
            || found.len() > MAX_ENTRIES
            || meanings
                .values()
                .any(|meanings| !meanings.iter().all_equal())
        {
            return Self::default();
        }
        let lines: HashSet<usize> = found.iter().map(|&(number, _)| number).collect();
        let others = text
            .lines()
            .enumerate()
            .filter(|(number, _)| !lines.contains(number));
        let words = others.flat_map(|(_, line)| line.split(|letter| !is_in_word(letter)));
        let entries: BTreeMap<_, _> = words
            .filter_map(|word| Some((word, meanings.get(word)?[0])))
            .collect();
        if entries.is_empty() {
            Self::default()
        } else {
            Self { entries, lines }
        }
    }

    /// The line with the writer's words replaced by their meanings.
    pub(super) fn translate(&self, line: &str) -> String {
        let mut translated = String::new();
        for piece in line.split_inclusive(|letter| !is_in_word(letter)) {
            let word = piece.trim_end_matches(|letter| !is_in_word(letter));
            match self.entries.get(word) {
                Some(meaning) => translated.extend([" ", meaning, " ", &piece[word.len()..]]),
                None => translated += piece,
            }
        }
        translated
    }
}
