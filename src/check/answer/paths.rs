//! Groups the lines of a text into paths.
//!
//! Lines of moves that follow each other are one path. After a break, such as a drawn board or an empty line, the path
//! goes on unless it has won already. A heading always begins a new one.

use hashbrown::HashMap;
use itertools::Itertools;

use super::claims::{Claims, denies_a_solution};
use super::grammar::{Grammar, Leftover, Line, foreign_words};
use super::lexer::Lexed;
use super::phrase::{Phrase, Way};
use super::words::Token::{self, Aside, Colon, Open};
use crate::format::text::excerpt;
use crate::puzzle::{Kind, Move, Position, Puzzle};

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
    /// The number that its last line began with.
    ordinal: Option<u64>,
    /// Where it has led, as long as its moves are certain and legal.
    position: Option<Position>,
}

impl Path {
    fn doubt(&mut self, leftover: Leftover, place: impl Fn() -> String) {
        if leftover > self.leftover.0 {
            self.leftover = (leftover, place());
        }
    }
}

/// All that was found in a text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub(crate) claims: Claims,
    pub(super) paths: Vec<Path>,
    /// In words, why there is no path.
    pub(super) unread: Option<String>,
    /// Each different phrase, with the words in which it was first written.
    pub(super) words: HashMap<Phrase, String>,
    /// All the moves of the puzzle.
    pub(super) possible: Vec<Move>,
}

impl Findings {
    /// Finds the paths and the claims in some numbered lines.
    pub(super) fn among<'a>(
        lines: impl Iterator<Item = (usize, &'a str)>,
        grammar: &Grammar,
    ) -> Self {
        let mut found = Self {
            possible: grammar.puzzle.moves(),
            ..Self::default()
        };
        found.take_in(lines, grammar);
        found.drop_talk(grammar.puzzle);
        found
    }

    pub(crate) fn is_readable(&self) -> bool {
        !self.paths.is_empty() || self.claims.unsolvable
    }

    fn take_in<'a>(&mut self, lines: impl Iterator<Item = (usize, &'a str)>, grammar: &Grammar) {
        let mut path = Path::default();
        let (mut heading, mut is_after_break, mut half) = (None, false, String::new());
        // The indent of a note that names moves. The lines that are indented further go on with it.
        let mut note = None;
        for (number, written) in lines {
            let place = || format!("line {} has {}", number + 1, excerpt(written.trim()));
            let joined;
            let mut lexed = grammar.lexer.lex(written);
            let mut line = grammar.line(&lexed);
            if line.is_half {
                joined = format!("{} {written}", std::mem::take(&mut half));
                lexed = grammar.lexer.lex(&joined);
                line = grammar.line(&lexed);
                if line.moves.is_empty() {
                    written.clone_into(&mut half);
                    continue;
                }
            }
            let all = &lexed.tokens;
            match &line.moves[..] {
                [] => self.claims.take_in(&lexed, 0..all.len()),
                // A cost that stands between the moves is not the path's.
                [first, .., last]
                    if !all[first.tokens.start..last.tokens.start].contains(&Token::Length) =>
                {
                    let ordinal = all
                        .iter()
                        .position(|token| line.ordinal.map(Token::Number) == Some(*token));
                    self.claims
                        .take_in(&lexed, 0..ordinal.unwrap_or(first.tokens.start));
                    self.claims.take_in(&lexed, last.tokens.end..all.len());
                }
                _ => {}
            }
            let indent = written.len() - written.trim_start().len();
            note = note.filter(|&own| indent > own && line.label.is_none());
            note = note.or((line.label == Some(Aside) && !line.moves.is_empty()).then_some(indent));
            if !line.moves.is_empty() && !line.is_clean && denies_a_solution(&lexed) {
                self.claims.unsolvable = true;
            } else if line.moves.is_empty() && note.is_none() {
                let is_item = foreign_words(&lexed.tokens) <= 1;
                let follows_moves = !is_after_break && !path.phrases.is_empty();
                if line.leftover != Leftover::None
                    && line.label != Some(Aside)
                    && (is_item || follows_moves || line.halves > 1)
                {
                    self.unread.get_or_insert_with(place);
                    let is_next_move = is_item && follows_moves && !line.is_clean;
                    path.doubt(
                        if is_next_move {
                            line.leftover
                        } else {
                            Leftover::Doubtful
                        },
                        place,
                    );
                }
                heading = line
                    .label
                    .filter(|_| matches!(lexed.tokens[..], [_] | [.., Colon | Open]));
                if heading == Some(Token::Path) {
                    self.paths.push(std::mem::take(&mut path));
                }
                is_after_break = true;
            } else if note.is_none() && line.label.or(heading) != Some(Aside) {
                let is_after_break = std::mem::take(&mut is_after_break);
                self.extend(
                    &mut path,
                    (line, &lexed),
                    heading.is_some(),
                    is_after_break,
                    grammar.puzzle,
                    place,
                );
            } else if grammar.lexer.kind == Kind::Map
                && !path.phrases.is_empty()
                && line.moves.len() == 1
            {
                // As in "Via: Sibiu", followed by "End: Bucharest".
                path.doubt(Leftover::Doubtful, place);
            }
        }
        if !half.is_empty() {
            path.doubt(Leftover::Doubtful, || {
                format!("{} is half a move", excerpt(half.trim()))
            });
        }
        self.paths.push(path);
        self.paths.retain(|path| !path.phrases.is_empty());
    }

    /// Beside a plain path, a move in a sentence is talk about the search. So is a list of all the possible moves.
    fn drop_talk(&mut self, puzzle: &Puzzle) {
        let possible = self.possible.len();
        for path in &mut self.paths {
            let lists_all = path.ends_with_a_list
                && path.phrases.len() == possible
                && path.phrases.iter().all_unique();
            path.is_plain &= !lists_all || path.position.is_some_and(|at| puzzle.is_won(&at));
        }
        if !self.paths.iter().map(|path| path.is_plain).all_equal() {
            self.paths.retain(|path| path.is_plain);
            self.paths[0].doubt(Leftover::Doubtful, || {
                "another line holds more moves".to_owned()
            });
        }
    }

    /// Adds a line of moves to a path, or begins the next path with it.
    fn extend(
        &mut self,
        path: &mut Path,
        (mut line, lexed): (Line, &Lexed),
        has_heading: bool,
        is_after_break: bool,
        puzzle: &Puzzle,
        place: impl Fn() -> String,
    ) {
        let (is_list, has_label) = (line.moves.len() > 1, line.label.is_some());
        let is_prose = !line.is_clean && !has_label;
        let counts_down = line.ordinal.is_some() && line.ordinal < path.ordinal;
        let is_break = is_after_break
            || is_list
            || path.ends_with_a_list
            || has_label
            || counts_down && line.ordinal <= Some(1);
        // On a map, a list may name the start, and each road may be given by both its ends.
        let names = |phrase: Phrase, position: &Option<Position>| match (phrase.way, position) {
            (Way::Road(place), Some(Position::Map(here))) => usize::from(place) == here.0,
            _ => false,
        };
        let sets_out_again = is_list
            && path.position != Some(puzzle.start())
            && names(line.moves[0].phrase, &Some(puzzle.start()));
        let has_ended = (is_break || is_prose && path.is_plain)
            && path.position.is_some_and(|at| puzzle.is_won(&at));
        let leaves_talk = is_break && !path.is_plain && !is_prose;
        if !path.phrases.is_empty()
            && (has_ended || leaves_talk || sets_out_again || is_list && has_label)
        {
            self.paths.push(std::mem::take(path));
        }
        match path.phrases.len() {
            0 => path.position = Some(puzzle.start()),
            moves => path.breaks.extend(is_break.then_some(moves)),
        }
        path.has_prose |= is_prose;
        // Numbered lists on several lines may be columns.
        let is_out_of_order = counts_down || is_list && line.ordinal.is_some();
        let mixes_talk =
            path.has_prose && (line.is_clean || is_list || path.is_plain && !has_heading);
        line.doubt_if(mixes_talk || is_out_of_order && !path.phrases.is_empty());
        path.doubt(line.leftover, place);
        (path.ordinal, path.ends_with_a_list) = (line.ordinal, is_list);
        path.is_plain |= !is_prose || has_heading;
        path.is_backwards |= line.is_backwards;
        if line.is_backwards {
            line.moves.reverse();
        }
        for said in line.moves {
            let phrase = said.phrase;
            if names(phrase, &path.position)
                || matches!(phrase.way, Way::Road(_)) && path.phrases.last() == Some(&phrase)
            {
                continue;
            }
            let step = phrase
                .meaning(0, false, &self.possible)
                .filter(|_| !phrase.is_open());
            path.position = path
                .position
                .as_ref()
                .and_then(|at| puzzle.after(at, step?));
            let bytes = lexed.spans[said.tokens.start].start..lexed.spans[said.tokens.end - 1].end;
            self.words
                .entry(phrase)
                .or_insert_with(|| lexed.text[bytes].to_owned());
            path.squares
                .extend(said.square.map(|square| (path.phrases.len(), square)));
            path.phrases.push(phrase);
        }
    }
}
