//! The legend that a text may bring for words of its own, such as `r1b ----> Decrement 0-180`.

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;

use super::grammar::{Grammar, foreign_words};
use super::words::Token::{self, *};

/// No writer's legend has more lines than this, or a longer line.
const MAX_LINES: usize = 60;
const MAX_LINE_BYTES: usize = 200;
const VERBS: [&str; 5] = ["means ", "stands for ", "is ", "turns ", "= "];

#[derive(Default)]
pub(super) struct Legend {
    /// Each of the writer's words that does not explain itself, with its meaning.
    pub(super) names: HashMap<String, Vec<Token>>,
    /// The lines that the legend takes up, counted from 0.
    pub(super) lines: HashSet<usize>,
}

fn ends_a_word(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
}

/// A word, and its meaning unless it explains itself, if that is what the text is.
fn entry<'a>(text: &'a str, grammar: &Grammar) -> Option<(&'a str, Option<Vec<Token>>)> {
    let text = ["Note:", "Key:", "Legend:"]
        .iter()
        .fold(text.trim_start(), |text, label| {
            text.strip_prefix(label).unwrap_or(text)
        });
    let text = text.trim_start_matches([' ', '\'', '"']);
    // The dash of "eq- (Decrement equator)" is the move's own.
    let (word, rest) = text.split_at(
        text.find(ends_a_word)
            .filter(|&at| !text[at..].starts_with("- "))?,
    );
    let rest = rest.trim_start_matches([' ', '\t', '\'', '"']);
    let verbal = VERBS.iter().find_map(|verb| rest.strip_prefix(verb));
    let meaning = verbal
        .or_else(|| rest.strip_prefix([':', '=', '-', '→']))?
        .trim_start_matches(['-', '>']);
    let own = grammar.lexer.lex(word);
    let is_new = matches!(own.tokens[..], [Unknown] | [_, _, ..])
        && !matches!(own.tokens[0], Filler | Path | Piece)
        || matches!(own.tokens[..], [Letter(_)]) && verbal.is_some();
    let meant = is_new
        .then(|| grammar.lexer.lex(meaning))
        .filter(|meant| foreign_words(&meant.tokens) <= 1)?;
    let is_redundant = match (
        &grammar.line(&own).moves[..],
        &grammar.line(&meant).moves[..],
    ) {
        // An arrow after a move leads to the next move.
        ([_, ..], _) if verbal.is_none() && !rest.starts_with(':') => return None,
        ([said], [meant]) => said.phrase == meant.phrase || meant.phrase.is_open(),
        (_, moves) => (moves.len() == 1 || rest.starts_with("means") && meant.tokens.len() == 1)
            .then_some(false)?,
    };
    Some((word, (!is_redundant).then_some(meant.tokens)))
}

impl Legend {
    pub(super) fn of(text: &str, grammar: &Grammar) -> Self {
        let short = text
            .lines()
            .enumerate()
            .filter(|(_, line)| line.len() <= MAX_LINE_BYTES);
        let found = short.filter_map(|(number, line)| {
            let several: Option<Vec<_>> = line
                .split([',', ';'])
                .map(|part| entry(part, grammar))
                .collect();
            Some((
                number,
                several.or_else(|| {
                    Some(vec![entry(
                        line.contains([',', ';']).then_some(line)?,
                        grammar,
                    )?])
                })?,
            ))
        });
        let (lines, entries): (HashSet<usize>, Vec<_>) = found.take(MAX_LINES + 1).unzip();
        let meanings = entries.into_iter().flatten().into_group_map();
        let others = text
            .lines()
            .enumerate()
            .filter(|(number, _)| !lines.contains(number));
        let mut words = others.flat_map(|(_, line)| line.split(ends_a_word));
        // A word that comes again and again before a move, such as "INFO", is a label.
        let is_legend = (1..=MAX_LINES).contains(&lines.len())
            && meanings.values().all(|all| all.iter().all_equal())
            && words.any(|word| meanings.contains_key(word));
        let names = meanings
            .into_iter()
            .filter_map(|(word, mut all)| Some((word.to_owned(), all.pop()??)))
            .collect();
        if is_legend {
            Self { names, lines }
        } else {
            Self::default()
        }
    }
}
