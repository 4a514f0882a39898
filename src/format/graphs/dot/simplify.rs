//! Rewrites DOT into the part of the language that the parser of `layout-rs` takes.
//!
//! That parser knows only ASCII names and keywords in lower case, has no groups such as `{B C}`,
//! and keeps no line numbers. So each name, value or group is replaced by its number in a list of
//! words.

use super::tokens::{self, Token};
use crate::format::Error;

/// The library's parser recurses for each brace.
const MAX_DEPTH: usize = 64;

/// A name or a value, or the names of a group.
pub(super) struct Word {
    pub(super) texts: Vec<String>,
    pub(super) line: usize,
}

pub(super) struct Simplified {
    pub(super) text: String,
    pub(super) is_strict: bool,
    words: Vec<Word>,
    /// Where the text can be cut between two statements: the offset, the open braces and the line.
    cuts: Vec<(usize, usize, usize)>,
}

impl Simplified {
    /// Simplifies the graph that begins at the offset `start`.
    pub(super) fn of(source: &str, start: usize) -> Result<Self, Error> {
        let tokens = tokens::all(source, start)?;
        let is_strict = tokens
            .first()
            .is_some_and(|(token, _)| *token == Token::Fixed("strict"));
        let mut simplified = Self {
            text: String::new(),
            is_strict,
            words: Vec::new(),
            cuts: Vec::new(),
        };
        let (mut rest, mut depth, mut in_list) = (&tokens[..], 0_usize, false);
        while let [(token, line), after @ ..] = rest {
            let follows = |sign| simplified.text.ends_with(sign);
            let group = if depth == 0 || in_list || follows("= ") {
                None
            } else {
                names_in_braces(rest, follows("-> ") || follows("-- "))
                    .or_else(|| names_with_commas(rest))
            };
            rest = after;
            match (token, group) {
                (_, Some((texts, after_group))) => {
                    simplified.push_word(texts, *line);
                    rest = after_group;
                }
                (Token::Word(text), _) => simplified.push_word(vec![text.clone()], *line),
                // Two lists of attributes in a row are one list.
                (Token::Fixed("]"), _) if let [(Token::Fixed("["), _), after @ ..] = rest => {
                    rest = after
                }
                (Token::Fixed(";"), _) if depth == 0 || simplified.text.ends_with("; ") => {}
                // A port says only where an edge is drawn.
                (Token::Fixed(":"), _) if let [(Token::Word(_), _), after @ ..] = rest => {
                    rest = after
                }
                (Token::Fixed(sign), _) => {
                    match *sign {
                        "{" => depth += 1,
                        "}" => depth = depth.saturating_sub(1),
                        "[" | "]" => in_list = *sign == "[",
                        _ => {}
                    }
                    if depth > MAX_DEPTH {
                        return Err(Error::at(*line, "too many subgraphs lie inside each other"));
                    }
                    simplified.text += sign;
                    simplified.text.push(' ');
                }
            }
            let next_starts_line = matches!(
                rest,
                [(next, next_line), ..] if next_line > line
                    && !matches!(next, Token::Fixed("[" | "->" | "--" | "="))
            );
            if depth > 0 && !in_list && next_starts_line {
                simplified.cuts.push((simplified.text.len(), depth, *line));
            }
            // The library takes no keyword straight after a bare name.
            if !in_list
                && matches!(token, Token::Word(_))
                && matches!(
                    rest,
                    [
                        (Token::Fixed("node" | "edge" | "graph" | "subgraph"), _),
                        ..
                    ]
                )
            {
                simplified.text += "; ";
            }
        }
        simplified.cuts.push((
            simplified.text.len(),
            0,
            tokens.last().map_or(1, |(_, line)| *line),
        ));
        Ok(simplified)
    }

    fn push_word(&mut self, texts: Vec<String>, line: usize) {
        self.text += &format!("{} ", self.words.len());
        self.words.push(Word { texts, line });
    }

    /// The word that a number in the simplified text stands for.
    pub(super) fn word(&self, number: &str) -> &Word {
        &self.words[number.parse::<usize>().unwrap_or(0)]
    }

    /// The last line of the shortest beginning of the graph that `fails`, once its braces are
    /// closed.
    pub(super) fn first_line_where(&self, fails: impl Fn(&str) -> bool) -> usize {
        let passes = |&(end, depth, _): &(usize, usize, usize)| {
            !fails(&format!("{}{}", &self.text[..end], "} ".repeat(depth)))
        };
        let first = self.cuts.partition_point(passes).min(self.cuts.len() - 1);
        self.cuts[first].2
    }
}

type Tokens<'a> = &'a [(Token, usize)];

/// The names of a group such as `{B C}` or `subgraph { rank=same; B C }` at the start of `tokens`,
/// and what follows it. Braces are a group only beside an arrow.
fn names_in_braces(tokens: Tokens<'_>, follows_arrow: bool) -> Option<(Vec<String>, Tokens<'_>)> {
    let braces = match tokens {
        [
            (Token::Fixed("subgraph"), _),
            (Token::Word(_), _),
            rest @ ..,
        ]
        | [(Token::Fixed("subgraph"), _), rest @ ..] => rest,
        _ => tokens,
    };
    let [(Token::Fixed("{"), _), inside @ ..] = braces else {
        return None;
    };
    let (mut rest, mut names) = (inside, Vec::new());
    let after = loop {
        rest = match rest {
            [(Token::Fixed("}"), _), after @ ..] => break after,
            [_, (Token::Fixed("="), _), _, after @ ..]
            | [(Token::Fixed("," | ";"), _), after @ ..] => after,
            [(Token::Word(name), _), after @ ..] => {
                names.push(name.clone());
                after
            }
            _ => return None,
        };
    };
    (follows_arrow || matches!(after, [(Token::Fixed("->" | "--"), _), ..]))
        .then_some((names, after))
}

/// The names of a group such as `B, C` at the start of `tokens`, and what follows it.
fn names_with_commas(mut tokens: Tokens<'_>) -> Option<(Vec<String>, Tokens<'_>)> {
    let mut names = Vec::new();
    while let [(Token::Word(name), _), after @ ..] = tokens {
        names.push(name.clone());
        match after {
            [(Token::Fixed(","), _), next @ ..] => tokens = next,
            _ => return (names.len() > 1).then_some((names, after)),
        }
    }
    (!names.is_empty()).then_some((names, tokens))
}
