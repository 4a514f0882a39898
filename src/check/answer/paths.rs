//! Groups the lines of a text into paths.
//!
//! Lines of moves that follow each other are one path. After a break, such as a drawn board or an empty line, the path
//! goes on unless it has won already. A heading always begins a new one.

use std::collections::HashMap;

use super::claims::Claims;
use super::claims::denies_a_solution;
use super::grammar::{Grammar, foreign_words};
use super::legend::Legend;
use super::lexer::{Token, lex};
use super::line::{Label, Leftover, Line};
use super::phrase::Phrase;
use crate::format::text::excerpt;
use crate::puzzle::{Kind, Position};

#[derive(Clone, Debug, Default)]
pub(super) struct Path {
    pub(super) phrases: Vec<Phrase>,
    /// The squares that moves are said to lead to, by the moves' numbers.
    pub(super) squares: Vec<(usize, [u64; 2])>,
    /// How many moves came before each break.
    pub(super) breaks: Vec<usize>,
    /// The worst that was left over in or beside it, and in words where.
    pub(super) leftover: (Leftover, String),
    /// Whether it was listed from last to first.
    pub(super) is_backwards: bool,
    /// Whether its last line holds several moves.
    pub(super) ends_with_a_list: bool,
    /// Whether it has a label, or any line that holds nothing but moves.
    is_plain: bool,
    /// Whether any of its lines is a sentence without a label.
    has_prose: bool,
}

/// All that was found in a text.
#[derive(Default)]
pub(super) struct Found {
    pub(super) paths: Vec<Path>,
    pub(super) claims: Claims,
    /// Each different phrase, with the words in which it was first written.
    pub(super) words: HashMap<Phrase, String>,
    /// In words, the first line that looks like a move and could not be read.
    pub(super) unread: Option<String>,
}

#[derive(Default)]
struct Grouper {
    found: Found,
    path: Path,
    /// Where the path has led, as long as its moves are certain and legal.
    position: Option<Position>,
    ordinal: Option<u64>,
    is_after_break: bool,
    is_after_list: bool,
    /// The heading that the lines since the last break stand under.
    heading: Label,
}

pub(super) fn find(text: &str, legend: &Legend, grammar: &Grammar) -> Found {
    let mut grouper = Grouper::default();
    let mut half = String::new();
    // The indent of a note that names moves. The lines that are indented further go on with it.
    let mut note = None;
    let kind = grammar.puzzle.kind();
    for (number, written) in text
        .lines()
        .enumerate()
        .filter(|(number, _)| !legend.lines.contains(number))
    {
        let translated = (!legend.entries.is_empty()).then(|| legend.translate(written));
        let translated =
            translated.or_else(|| written.contains("**").then(|| written.replace("**", "")));
        let mut text = translated.as_deref().unwrap_or(written);
        let lexemes = lex(text, kind);
        let mut line = grammar.line(text, &lexemes);
        let joined;
        if line.is_half {
            joined = format!("{half} {text}");
            text = &joined;
            line = grammar.line(text, &lex(text, kind));
            half = if line.moves.is_empty() {
                written.to_owned()
            } else {
                String::new()
            };
            if line.moves.is_empty() {
                continue;
            }
        } else if line.moves.len() != 1 {
            let bytes = line
                .moves
                .first()
                .zip(line.moves.last())
                .map_or(0..0, |(first, last)| first.bytes.start..last.bytes.end);
            lexemes
                .split(|lexeme| bytes.contains(&lexeme.start))
                .for_each(|outside| grouper.found.claims.take_in(text, outside));
        }
        let indent = written.len() - written.trim_start().len();
        note = note.filter(|&own| indent > own && line.label == Label::None);
        if note.is_some() {
            continue;
        }
        note = (line.label == Label::Aside && !line.moves.is_empty()).then_some(indent);
        if !line.moves.is_empty() && !line.is_clean && denies_a_solution(text) {
            grouper.found.claims.unsolvable = true;
            continue;
        }
        let place = || format!("line {} has {}", number + 1, excerpt(written.trim()));
        if line.moves.is_empty() {
            let is_heading = lexemes
                .last()
                .is_some_and(|last| matches!(last.token, Token::Colon | Token::Open))
                || lexemes.len() == 1;
            let is_like_a_move = foreign_words(&lexemes) <= 1 && line.label != Label::Aside;
            grouper.other_line(&line, is_heading, is_like_a_move, place);
        } else if line.label != Label::Aside
            && (grouper.heading != Label::Aside || line.label == Label::Path)
        {
            grouper.line_of_moves(text, line, grammar, place);
        }
    }
    if !half.is_empty() {
        grouper.doubt(Leftover::Doubtful, || {
            format!("{} is half a move", excerpt(half.trim()))
        });
    }
    grouper.end_path();
    let mut found = grouper.found;
    // Beside a plain path, a move in a sentence is talk about the search.
    if found.paths.iter().any(|path| path.is_plain) {
        found.paths.retain(|path| path.is_plain);
    }
    found
}

impl Grouper {
    fn doubt(&mut self, leftover: Leftover, place: impl Fn() -> String) {
        if leftover > self.path.leftover.0 {
            self.path.leftover = (leftover, place());
        }
    }

    fn end_path(&mut self) {
        let path = std::mem::take(&mut self.path);
        self.found
            .paths
            .extend((!path.phrases.is_empty()).then_some(path));
    }

    fn other_line(
        &mut self,
        line: &Line,
        is_heading: bool,
        is_like_a_move: bool,
        place: impl Fn() -> String,
    ) {
        if is_like_a_move && line.leftover != Leftover::None {
            self.found.unread.get_or_insert_with(&place);
            let is_next_item =
                !self.is_after_break && !self.path.phrases.is_empty() && !line.is_clean;
            self.doubt(
                line.leftover.min(if is_next_item {
                    Leftover::Unread
                } else {
                    Leftover::Doubtful
                }),
                &place,
            );
        }
        if is_heading && line.label == Label::Path {
            self.end_path();
        }
        self.heading = if is_heading { line.label } else { Label::None };
        self.is_after_break = true;
    }

    fn line_of_moves(
        &mut self,
        text: &str,
        mut line: Line,
        grammar: &Grammar,
        place: impl Fn() -> String,
    ) {
        let puzzle = grammar.puzzle;
        let is_list = line.moves.len() > 1;
        let restarts = line
            .ordinal
            .zip(self.ordinal)
            .is_some_and(|(now, before)| now <= 1 && now < before);
        let is_prose = !line.is_clean && line.label != Label::Path;
        let is_break = self.is_after_break
            || is_list
            || self.is_after_list
            || restarts
            || line.label == Label::Path;
        let has_won = self
            .position
            .is_some_and(|position| puzzle.is_won(&position));
        let leaves_talk =
            !self.path.is_plain && (line.is_clean || line.label == Label::Path) && is_break;
        let first_place = line.moves[0]
            .phrase
            .meaning(0, false)
            .map(|step| step.to_string());
        let sets_out_again = is_list
            && self.position != Some(puzzle.start())
            && puzzle
                .name_of(&puzzle.start())
                .is_some_and(|start| Some(start) == first_place);
        if !self.path.phrases.is_empty()
            && ((is_break || is_prose && self.path.is_plain) && has_won
                || is_list && line.label == Label::Path
                || leaves_talk
                || sets_out_again)
        {
            self.end_path();
        }
        match self.path.phrases.len() {
            0 => self.position = Some(puzzle.start()),
            moves => self.path.breaks.extend(is_break.then_some(moves)),
        }
        let is_out_of_order = !self.path.phrases.is_empty()
            && line
                .ordinal
                .zip(self.ordinal)
                .is_some_and(|(now, before)| now < before);
        (self.ordinal, self.is_after_break, self.is_after_list) = (line.ordinal, false, is_list);
        self.path.ends_with_a_list = is_list;
        self.path.has_prose |= is_prose;
        let mixes_talk = self.path.has_prose
            && (line.is_clean || is_list || self.path.is_plain && self.heading != Label::Path);
        if is_out_of_order || mixes_talk || is_list && line.ordinal.is_some() {
            self.doubt(Leftover::Doubtful, &place);
        }
        self.path.is_plain |=
            line.is_clean || line.label == Label::Path || self.heading == Label::Path;
        self.doubt(line.leftover, place);
        if line.is_backwards {
            self.path.is_backwards = true;
            line.moves.reverse();
        }
        for said in line.moves {
            let step = said
                .phrase
                .meaning(0, false)
                .filter(|_| !said.phrase.is_open());
            // On a map, a list may name the start, and each road may be given by both its ends.
            let is_here = || {
                self.position.and_then(|position| puzzle.name_of(&position))
                    == step.map(|step| step.to_string())
            };
            if puzzle.kind() == Kind::Map
                && (is_here() || self.path.phrases.last() == Some(&said.phrase))
            {
                continue;
            }
            self.position = self
                .position
                .zip(step)
                .and_then(|(position, step)| puzzle.after(&position, step));
            self.found
                .words
                .entry(said.phrase)
                .or_insert_with(|| text[said.bytes].to_owned());
            self.path
                .squares
                .extend(said.square.map(|square| (self.path.phrases.len(), square)));
            self.path.phrases.push(said.phrase);
        }
    }
}
