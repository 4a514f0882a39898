//! Playing one board in rounds: each round has one of its targets, and starts where the last one ended.

use itertools::Itertools;

use super::packing::scramble;
use super::{Board, Goal, Layout, Slide, Symbol, Tokens};

impl Layout {
    /// What a target looks like. Unless that was chosen it is a star, but in rounds those of one colour differ.
    pub(crate) fn symbol_of(&self, target: usize) -> Symbol {
        use Symbol::{Circle, Hexagon, Square, Star, Triangle, Vortex};
        let own = self.targets[target];
        if own.symbol.is_some() || !matches!(self.goal, Goal::Only(_)) {
            return own.symbol.unwrap_or(Star);
        }
        let mut symbols = vec![Circle, Triangle, Square, Hexagon, Star, Vortex];
        symbols.rotate_right(own.owner.is_none().into());
        let alike = || {
            self.targets
                .iter()
                .enumerate()
                .filter(|(_, other)| other.owner == own.owner)
        };
        symbols.retain(|&symbol| alike().all(|(_, other)| other.symbol != Some(symbol)));
        let before = alike()
            .filter(|&(number, other)| number < target && other.symbol.is_none())
            .count();
        symbols.get(before).copied().unwrap_or(Star)
    }

    /// Whether both are the same board, perhaps in different rounds.
    pub(crate) fn is_same_game(&self, other: &Self) -> bool {
        let mut later = other.clone();
        (later.tokens, later.goal) = (self.tokens.clone(), self.goal);
        later == *self
    }
}

impl Board {
    /// The next round, with the tokens where `end` has them. The targets are drawn in a shuffled order, each once
    /// before any comes again. One that is won already is passed over, and one that [`Board::is_one_slide_away`] is drawn
    /// only if no other is left. `None` if the board has only one target.
    pub(crate) fn next_round(&self, end: &Tokens) -> Option<Layout> {
        let shuffled =
            |&target: &usize| scramble(scramble(1 + self.index(self.targets[target].at) as u64));
        let mut deck = (0..self.targets.len())
            .sorted_by_key(shuffled)
            .collect_vec();
        let drawn = deck
            .iter()
            .position(|&target| self.goal == Goal::Only(target));
        deck.rotate_left(drawn.map_or(0, |place| place + 1));
        let round = |target| {
            let mut layout = Layout::clone(self);
            (layout.tokens, layout.goal) = (end.to_vec(), Goal::Only(target));
            layout
        };
        let rounds = deck
            .into_iter()
            .filter(|_| self.targets.len() > 1)
            .map(round);
        let boards = rounds.filter_map(|layout| Self::new(layout).ok());
        let open = boards.filter(|board| !board.is_won_by(&board.start()));
        open.find_or_first(|board| !board.is_one_slide_away())
            .map(|board| Layout::clone(&board))
    }

    /// Whether a token that must turn can slide straight to its target. Players, and DriftingDroids, disagree on
    /// whether it may then stop there early and bounce back.
    pub(super) fn is_one_slide_away(&self) -> bool {
        let start = self.start();
        let mut ends = Slide::all(start.len()).filter_map(|slide| self.slide(&start, slide));
        ends.any(|tokens| self.yet_to_turn(&tokens).is_some())
    }
}
