//! The score of a game in rounds, against the optimum.

use crate::puzzle::{Sketch, count_moves};
use crate::slide::Layout;

/// A round that was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Win {
    pub(super) moves: usize,
    /// `None` if it was not found in time.
    pub(super) optimum: Option<usize>,
}

#[derive(Default)]
pub(super) struct Score {
    /// The board of the game, in one of its rounds.
    board: Option<Layout>,
    wins: Vec<Win>,
}

impl Score {
    /// Notes how the round before ended, if `sketch` is another round of that game, and else starts afresh.
    pub(super) fn go_on(&mut self, win: Option<Win>, sketch: &Sketch) {
        let board = <&Layout>::try_from(sketch).ok();
        if self
            .board
            .as_ref()
            .zip(board)
            .is_some_and(|(old, new)| old.is_same_game(new))
        {
            self.wins.extend(win);
        } else {
            self.wins.clear();
        }
        self.board = board.cloned();
    }

    /// The score with the round that is being played, once a round has been left behind.
    pub(super) fn in_words(&self, now: Option<Win>) -> Option<String> {
        self.wins.first()?;
        let wins: Vec<Win> = self.wins.iter().copied().chain(now).collect();
        let moves: usize = wins.iter().map(|win| win.moves).sum();
        let over: usize = wins
            .iter()
            .filter_map(|win| Some(win.moves - win.optimum?))
            .sum();
        let unknown = wins.iter().filter(|win| win.optimum.is_none()).count();
        let rounds = format!(
            "{} round{}",
            wins.len(),
            if wins.len() == 1 { "" } else { "s" }
        );
        let against = match (over, unknown) {
            (0, 0) => "all optimal".to_owned(),
            (_, 0) => format!("{over} over the optimum of {}", moves - over),
            _ => format!(
                "at least {over} over the optimum, which is not known for {unknown} of them"
            ),
        };
        Some(format!(
            "Score: {} in {rounds}, {against}.",
            count_moves(moves)
        ))
    }
}
