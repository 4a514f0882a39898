//! What a grammar is asked, and what it gives back.

use std::ops::Range;

use hashbrown::HashSet;

use crate::check::answer::statement::Statement;
use crate::check::answer::word::{Mover, Token, Way, Word};
use crate::map::PlaceId;
use crate::puzzle::{Move, Position, Puzzle};

pub(in crate::check::answer) trait Grammar {
    /// The words of a line, with its movers and ways found.
    fn words(&self, line: &str) -> Vec<Word>;

    /// The moves that the words of a statement make.
    fn read(&self, statement: &Statement) -> MoveList;

    /// Whether a word that is in no move may be part of a mistyped one.
    fn resembles_a_move(&self, word: &Word, _line: &str) -> bool {
        word.is_mover()
    }

    /// Whether a line is read as if it were not there.
    fn skips(&self, _line: &str) -> bool {
        false
    }

    /// Whether a move is written as the place that it leads to. A list of places may then as well
    /// be an expansion order, or the two ends of a road.
    fn moves_are_places(&self) -> bool {
        false
    }
}

/// The places at which a route on a map begins and ends, each as the move that leads there.
#[derive(Clone, Debug, Default)]
pub(in crate::check) struct RouteEnds {
    pub(crate) start: Option<Move>,
    pub(crate) goals: HashSet<Move>,
}

impl RouteEnds {
    /// The ends of the puzzle's routes. A puzzle that is not a map has none.
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        let mut ends = Self::default();
        for (index, step) in puzzle.moves().into_iter().enumerate() {
            let place = Position::Map(PlaceId(index));
            if place == puzzle.start() {
                ends.start = Some(step);
            }
            if puzzle.is_won(&place) {
                ends.goals.insert(step);
            }
        }
        ends
    }
}

/// A move as it was worded. A convention turns it into a move of the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::check::answer) struct Phrase {
    pub(crate) mover: Option<Mover>,
    pub(crate) way: Way,
}

#[derive(Clone, Debug)]
pub(in crate::check::answer) struct WrittenMove {
    pub(crate) phrase: Phrase,
    /// Where the move is in its line.
    pub(crate) bytes: Range<usize>,
    /// A number right after a turn, as in `eq+ (2)`, which may say how often it is made.
    pub(crate) number_after: Option<u16>,
    /// Whether another route begins here, as it does after "Arad to Bucharest:".
    pub(crate) begins_anew: bool,
}

impl WrittenMove {
    pub(super) fn new(phrase: Phrase, bytes: Range<usize>) -> Self {
        Self {
            phrase,
            bytes,
            number_after: None,
            begins_anew: false,
        }
    }

    /// The move that a word makes on its own, if it is a way that needs no mover.
    pub(super) fn whole(word: &Word) -> Option<Self> {
        let Token::Way(way @ Way::Whole(_)) = word.token else {
            return None;
        };
        Some(Self::new(Phrase { mover: None, way }, word.bytes.clone()))
    }
}

/// The moves of one statement.
#[derive(Debug, Default)]
pub(in crate::check::answer) struct MoveList {
    /// In the order in which they stand.
    pub(crate) moves: Vec<WrittenMove>,
    /// Whether the ways stand before their movers, as in `down A`.
    pub(crate) is_way_first: bool,
    /// Whether all the moves share one mover that is named once, as in `green: S W S`.
    pub(crate) is_grouped: bool,
    /// Whether the moves stand from last to first, as in `c <- b <- a`.
    pub(crate) is_backwards: bool,
    /// Whether there is half a move, or a change to a move that cannot be carried out.
    pub(crate) is_incomplete: bool,
    /// Whether an item of the list is no move, or a move seems to be no item of the list.
    pub(crate) has_unknown_item: bool,
    /// The unknown item as it is written, if it is plainly a name that no place has.
    pub(crate) unknown_name: Option<String>,
    /// Whether there is a sign that a move was missed or made up.
    pub(crate) is_doubtful: bool,
}
