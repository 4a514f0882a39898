//! The grammar of routes on a map.
//!
//! ```text
//! route = place { separator place }       S -> A -> G
//!       | { "(" place place ")" }         (S, A), (A, G)
//!       | letter { letter }               SAG, if each place is one letter
//! ```

use std::sync::LazyLock;

use hashbrown::HashMap;
use itertools::Itertools;

use super::list::{check_layout, without_digits};
use super::lookalikes::settle_lookalikes;
use super::moves::{Grammar, MoveList, RouteEnds, WrittenMove};
use crate::check::answer::scanner::{
    Lexeme, Lexicon, is_drawn_row, is_in_a_word, join_words, scan,
};
use crate::check::answer::statement::Statement;
use crate::check::answer::vocabulary::{Entry, Vocabulary};
use crate::check::answer::word::{Form, Keyword, Mark, Marks, Token, Way, Word, has};
use crate::puzzle::{Algorithm, Move, Puzzle};

const WORDS: &[Entry] = &[
    ("goal/s target destination", Token::Keyword(Keyword::Goal)),
    ("source origin", Token::Keyword(Keyword::Start)),
    ("via", Token::Keyword(Keyword::Via)),
    ("distance", Token::Keyword(Keyword::Cost)),
    (
        "order travers/al traversed dequeued expand/s",
        Token::Keyword(Keyword::Expanded),
    ),
];

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary::with(WORDS));

#[derive(Default)]
pub(super) struct MapGrammar {
    /// The move to each place, by its name as it is and with `_` or nothing for its spaces.
    by_name: HashMap<String, Move>,
    /// The same, with the names in small letters.
    by_small_name: HashMap<String, Move>,
    /// The lengths of those names in bytes, the longest first.
    lengths: Vec<usize>,
    ends: RouteEnds,
    has_numbers_for_names: bool,
}

/// The places of a map, as one line may write them.
struct LineLexicon<'a> {
    map: &'a MapGrammar,
    /// Whether a small letter may be a place whose name is a capital.
    ignores_case_of_letters: bool,
}

impl Lexicon for LineLexicon<'_> {
    fn vocabulary(&self) -> &Vocabulary {
        &VOCABULARY
    }

    fn special(&self, before: &str, rest: &str) -> Option<Lexeme> {
        if before.ends_with(is_in_a_word) {
            return None;
        }

        let place = self
            .map
            .lengths
            .iter()
            .find_map(|&length| self.place(rest, length));
        // "Cities in order" speaks of no expansion order.
        let in_order = rest
            .get(..8)
            .filter(|words| words.eq_ignore_ascii_case("in order"));
        place.or(in_order.map(|words| Lexeme::new(words.len(), Token::Filler)))
    }
}

impl LineLexicon<'_> {
    /// The place whose name is the first `length` bytes of a text.
    fn place(&self, text: &str, length: usize) -> Option<Lexeme> {
        let (name, after) = text.split_at_checked(length)?;
        let is_fraction = name.ends_with(|last: char| last.is_ascii_digit())
            && matches!(after.as_bytes(), [b'.', b'0'..=b'9', ..]);
        if after.starts_with(is_in_a_word) || is_fraction {
            return None;
        }
        let step = match self.map.by_name.get(name) {
            None if length == 1 && !self.ignores_case_of_letters => None,
            None => self.map.by_small_name.get(&name.to_lowercase()),
            exact => exact,
        };
        Some(Lexeme::new(length, Token::Way(Way::Whole(*step?))))
    }
}

impl Grammar for MapGrammar {
    fn words(&self, line: &str) -> Vec<Word> {
        let after_label = line.split_once(':').map_or(line, |(_, rest)| rest);
        let lexicon = LineLexicon {
            map: self,
            ignores_case_of_letters: !after_label.contains(char::is_uppercase),
        };
        let mut words = scan(line, &lexicon);
        join_words(&mut words, line, |_, _| None);
        if is_drawn_row(&words) {
            return Vec::new();
        }
        settle_lookalikes(&mut words, line, &VOCABULARY);
        drop_places_of_label(&mut words);
        self.split_run_of_letters(&mut words, line);
        words
    }

    fn read(&self, statement: &Statement) -> MoveList {
        let mut list = MoveList {
            moves: statement
                .words
                .iter()
                .filter_map(WrittenMove::whole)
                .collect(),
            ..MoveList::default()
        };
        // "S=3 A=2 G=0" is a table of estimates.
        let has_value = |step: &WrittenMove| {
            statement.line[step.bytes.end..]
                .trim_start()
                .starts_with('=')
        };
        if list.moves.len() > 1
            && list.moves.iter().all(has_value)
            && !statement.line[statement.bytes()].contains("=>")
        {
            return MoveList::default();
        }
        // Among other words, a bare letter or number may be anything.
        let is_guess = |word: &Word| word.is_way() && word.form == Form::Bare;
        if statement.has_talk() && statement.words.iter().any(is_guess) {
            if list.moves.len() == 1 {
                return MoveList::default();
            }
            list.is_doubtful = true;
        }
        let places = list.moves.iter().tuple_windows();
        let gaps = places.map(|(one, next)| &statement.line[one.bytes.end..next.bytes.start]);
        let gaps = gaps.map(without_digits).collect_vec();
        self.find_new_beginnings(&mut list.moves, &gaps);
        list.is_incomplete = statement
            .words
            .iter()
            .any(|word| word.token == Token::Unusable);
        list.has_unknown_item =
            self.has_unknown_place(statement, &list.moves) || has_loose_roads(&list.moves, &gaps);
        check_layout(&mut list, statement, self);
        if list.has_unknown_item {
            list.unknown_name = self.only_unknown_name(statement).map(str::to_owned);
        }
        list
    }

    /// A name begins with a capital, or is a letter, or is a number on a map of numbers.
    fn resembles_a_move(&self, word: &Word, line: &str) -> bool {
        let after = &line[word.bytes.end..];
        let precedes_a_word = after
            .strip_prefix(' ')
            .is_some_and(|next| next.starts_with(char::is_lowercase));
        match word.token {
            _ if word.then.colon => false,
            Token::Letter('I') if precedes_a_word => false,
            Token::Letter(_) => true,
            Token::Number(_) => self.has_numbers_for_names && !is_counted(word, line),
            Token::Unknown => word.text(line).starts_with(char::is_uppercase),
            _ => false,
        }
    }

    fn moves_are_places(&self) -> bool {
        true
    }
}

impl MapGrammar {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let mut map = Self {
            ends: RouteEnds::of(puzzle),
            ..Self::default()
        };
        for step in puzzle.moves() {
            let name = step.to_string();
            for space in ["", "_"] {
                map.by_name.entry(name.replace(' ', space)).or_insert(step);
            }
            for space in ["", "_", " "] {
                map.by_small_name
                    .insert(name.replace(' ', space).to_lowercase(), step);
            }
            map.has_numbers_for_names |= name.parse::<u64>().is_ok();
            map.by_name.insert(name, step);
        }
        let names = map.by_name.keys().chain(map.by_small_name.keys());
        map.lengths = names.map(String::len).sorted().rev().dedup().collect();
        map
    }

    /// Reads `SABG` as four places, if it begins at the start and the line names no other place.
    fn split_run_of_letters(&self, words: &mut Vec<Word>, line: &str) {
        if words.iter().any(Word::is_way) {
            return;
        }
        for at in 0..words.len() {
            let is_in_a_sentence = words[at].then.count() == 0
                && words
                    .get(at + 1)
                    .is_some_and(|next| next.token == Token::Unknown);
            if !is_in_a_sentence && let Some(mut places) = self.places_in_run(&words[at], line) {
                if let Some(last) = places.last_mut() {
                    last.then = words[at].then;
                }
                words.splice(at..=at, places);
                return;
            }
        }
    }

    fn places_in_run(&self, word: &Word, line: &str) -> Option<Vec<Word>> {
        let text = word.text(line);
        if word.token != Token::Unknown || word.then.colon || text.parse::<Algorithm>().is_ok() {
            return None;
        }
        let place = |start: usize| {
            let step = *self.by_name.get(line.get(start..=start)?)?;
            Some(Word {
                token: Token::Way(Way::Whole(step)),
                form: Form::Spelled,
                then: Marks::default(),
                bytes: start..start + 1,
            })
        };
        let places: Vec<Word> = word.bytes.clone().map(place).collect::<Option<_>>()?;
        (places[0].token == Token::Way(Way::Whole(self.ends.start?))).then_some(places)
    }

    /// Marks each start that follows a goal, with something else between them than the list has
    /// had so far. With the same separator, the route simply goes on.
    fn find_new_beginnings(&self, moves: &mut [WrittenMove], gaps: &[String]) {
        let is_goal = |way| matches!(way, Way::Whole(step) if self.ends.goals.contains(&step));
        for at in 2..moves.len().saturating_sub(1) {
            moves[at].begins_anew = Some(moves[at].phrase.way) == self.ends.start.map(Way::Whole)
                && is_goal(moves[at - 1].phrase.way)
                && gaps[at - 1] != gaps[at - 2]
                && (at == 2 || gaps[at - 1] != gaps[at - 3]);
        }
    }

    /// The one name after a statement's label that is no place. It may be of several words.
    fn only_unknown_name<'a>(&self, statement: &Statement<'a>) -> Option<&'a str> {
        let line = statement.line;
        let words = &statement.words[statement.label.len()..];
        let runs = words.split(|word| !self.resembles_a_move(word, line));
        let name = runs.filter(|run| !run.is_empty()).exactly_one().ok()?;
        Some(&line[name.first()?.bytes.start..name.last()?.bytes.end])
    }

    /// Whether something like a name stands between two places, and is not a remark in brackets,
    /// the start of a sentence, or a word such as `Node` that comes with every place.
    fn has_unknown_place(&self, statement: &Statement, moves: &[WrittenMove]) -> bool {
        let [first, .., last] = moves else {
            return false;
        };
        let line = statement.line;
        let counts = statement.words.iter().map(|word| word.text(line)).counts();
        let body = statement.words_in(first.bytes.start..last.bytes.start);
        let mut is_in_remark = false;
        for (previous, word) in body.iter().tuple_windows() {
            is_in_remark |= previous.is_way() && previous.then.is_only(Mark::Open);
            is_in_remark &= !previous.then.close;
            let begins_a_sentence = previous.then.full_stop && word.token == Token::Unknown;
            let is_unit = previous.is_number() && previous.then.count() == 0;
            let is_excused = is_in_remark
                || begins_a_sentence
                || is_unit && !self.has_numbers_for_names
                || counts[word.text(line)] >= moves.len();
            if !is_excused && self.resembles_a_move(word, line) {
                return true;
            }
        }
        false
    }
}

/// Whether a number is a value or an ordinal, as in `g=2`, `cost 2` and `2)`.
fn is_counted(number: &Word, line: &str) -> bool {
    let before = line[..number.bytes.start].trim_end();
    let is_ordinal = line[number.bytes.end..].starts_with(['.', ')']) && !before.ends_with('(');
    let last_word = before.rsplit(|letter: char| !letter.is_alphabetic()).next();
    let keyword = VOCABULARY.token(&last_word.unwrap_or_default().to_ascii_lowercase());
    is_ordinal || before.ends_with('=') || matches!(keyword, Some(Token::Keyword(Keyword::Cost)))
}

/// The places in "Path from Arad to Sibiu:" belong to the label, and not to the route.
fn drop_places_of_label(words: &mut [Word]) {
    let Some(colon) = words.iter().position(|word| word.then.colon) else {
        return;
    };
    let label = &mut words[..=colon];
    let lead = label.split(Word::is_way).next().unwrap_or_default();
    let places = label.iter().filter(|word| word.is_way()).count();
    if places <= 2 && has(lead, &[Keyword::Path, Keyword::Sequence]) {
        for place in label.iter_mut().filter(|word| word.is_way()) {
            place.token = Token::Filler;
        }
    }
}

/// Whether the places are set out in pairs, as roads, and one road does not begin where the one
/// before it ends: `(S, A), (B, G)`.
fn has_loose_roads(moves: &[WrittenMove], gaps: &[String]) -> bool {
    let is_in_pairs = gaps.len() >= 3
        && gaps.len() % 2 == 1
        && gaps.iter().step_by(2).all_equal()
        && gaps[1..].iter().step_by(2).all(|gap| *gap != gaps[0]);
    let mut joints = moves.iter().skip(1).tuples();
    is_in_pairs && joints.any(|(end, start)| end.phrase != start.phrase)
}
