//! Sliding tokens as a [`Domain`].

use rhai::Engine;

use crate::puzzle::abilities::{
    Abilities, IndependentMoves, NearWins, Rounds, ScriptState, Scripting, Symmetries,
};
use crate::puzzle::domain::{
    Domain, Graph, GraphTask, KindInfo, Notation, Sketching, SolutionOrProof, Solving,
};
use crate::puzzle::{Kind, Position, Sketch, Step, script};
use crate::search::support::all_shortest::Solutions;
use crate::search::{Halt, Heuristic, Monitor, Stopped};
use crate::slide::graph::BoardGraph;
use crate::slide::packing::{Narrow, Packed, Wide, is_narrow};
use crate::slide::{
    Board, Goal, Layout, MAX_TOKENS, Obstruction, Slide, Square, Tokens, fast, letter,
};

impl Domain for Board {
    type Sketch = Layout;
    type Position = Tokens;
    type Move = Slide;
    type HeuristicInput = Tokens;
    const INFO: KindInfo = KindInfo {
        kind: Kind::Slide,
        name: "sliding",
        in_words: "a sliding puzzle",
        noun: "board",
        blank_in_words: "An empty board to draw on",
        rule: "A token slides until something stops it: the edge, an obstacle, a wall or another \
               token.",
        rules: &[
            "Sliding tokens",
            "A move slides one token up, down, left or right as far as it can go. It stops before \
             the edge, an obstacle, a wall or another token.",
            "The puzzle is won when a token stops on a target. Passing over it does not count. A \
             target with a letter counts only for that token, and some puzzles need all their \
             targets covered at once.",
            "A slide often cannot be undone, so a careless move can leave no way to win.",
            "A board can switch on two more rules, and says so above the picture. If a token must \
             turn, it counts on a target only once it has slid both across and up or down, as in \
             Ricochet Robots. If targets stop a slide, a token stays on a target for it as soon \
             as it gets there.",
            "In a game of rounds, only one target counts at a time. The next round starts where \
             the last one ended.",
        ],
        printed_rules: "A move slides one token, a lettered disc, up, down, left or right as far \
                        as it can go. It stops before the edge, a filled square, a thick wall or \
                        another token. Write a move as its token and its way, such as A:down.",
        move_examples: "a move like `A:down`, `A down` or `red left`",
        script_fields: &[
            ("state.tokens", "The tokens, from A on"),
            (
                "token.x, token.y",
                "Its square, from (0, 0) at the top left",
            ),
            (
                "token.distance",
                "Its moves to a target if it could stop anywhere",
            ),
            ("token.turned", "False while it must still turn to count"),
            ("state.targets", "The targets that count, each with x and y"),
            ("state.width, state.height", "The board's size"),
            ("state.is_obstacle(x, y)", "True off the board too"),
        ],
    };

    const ABILITIES: Abilities<Self> = Abilities {
        rounds: Some(|board| board),
        symmetries: Some(|board| board),
        independent_moves: Some(|board| board),
        near_wins: Some(|board| board),
        scripting: Some(|board| board),
        ..Abilities::NONE
    };

    fn first_position(&self) -> Tokens {
        self.start()
    }

    fn starting_from(&self, tokens: &Tokens) -> Self {
        self.with_tokens(tokens)
    }

    fn moves(&self) -> Vec<Slide> {
        Slide::all(self.tokens.len()).collect()
    }

    fn after(&self, tokens: &Tokens, slide: Slide) -> Option<Tokens> {
        self.slide(tokens, slide)
    }

    fn is_won(&self, tokens: &Tokens) -> bool {
        self.is_won_by(tokens)
    }

    fn why_illegal(tokens: &Tokens, slide: Slide) -> String {
        let name = letter(slide.token.into());
        let direction = slide.direction;
        match tokens.get(usize::from(slide.token)) {
            Some(at) => format!("Token {name} is at {at}, and is blocked from going {direction}."),
            None => format!("There is no token {name}."),
        }
    }

    fn numbers(&self) -> Vec<u32> {
        let square = |at: Square| self.index(at) as u32;
        let goal = match self.goal {
            Goal::Any => 0,
            Goal::All => 1,
            Goal::Only(target) => 2 + target as u32,
        };
        let mut numbers = vec![
            self.width().into(),
            self.height().into(),
            goal,
            self.rules.must_turn.into(),
            self.rules.targets_stop.into(),
        ];
        numbers.extend([self.tokens.len(), self.targets.len()].map(|count| count as u32));
        numbers.extend(self.tokens.iter().copied().map(square));
        numbers.extend(self.targets.iter().flat_map(|target| {
            [
                square(target.at),
                target.owner.map_or(0, |owner| 1 + owner as u32),
            ]
        }));
        numbers.extend(self.obstructions().map(|obstruction| match obstruction {
            Obstruction::Obstacle(at) => 3 * square(at),
            Obstruction::EastWall(at) => 3 * square(at) + 1,
            Obstruction::SouthWall(at) => 3 * square(at) + 2,
        }));
        numbers
    }
}

impl Sketching for Board {
    fn blank() -> Layout {
        Layout::new(8, 8).expect("8 × 8 is within the limits")
    }

    fn from_sketch(layout: &Layout) -> Result<Self, String> {
        Self::new(layout.clone()).map_err(|error| error.to_string())
    }

    fn sketch(&self) -> &Layout {
        self
    }

    fn start(layout: &Layout) -> Tokens {
        layout.start()
    }
}

impl Notation for Slide {
    fn describe(self) -> String {
        format!("Slide {} {}", letter(self.token.into()), self.direction)
    }

    fn mistaken_direction(self) -> Self {
        Self {
            direction: self.direction.reversed(),
            ..self
        }
    }

    fn every_move() -> Vec<Slide> {
        Slide::all(MAX_TOKENS).collect()
    }
}

impl Solving for Board {
    fn with_graph<T: GraphTask>(
        &self,
        task: T,
        heuristic: &dyn Heuristic<Tokens>,
        monitor: &mut Monitor,
    ) -> Result<T::Output, Halt> {
        if is_narrow(self) {
            let graph = BoardGraph::<Narrow>::new(self, monitor)?;
            task.run(&graph, &Unpacking(&graph, heuristic), monitor)
        } else {
            let graph = BoardGraph::<Wide>::new(self, monitor)?;
            task.run(&graph, &Unpacking(&graph, heuristic), monitor)
        }
    }

    fn shortest(&self, monitor: &mut Monitor) -> Result<SolutionOrProof<Slide>, Stopped<Slide>> {
        Ok(fast::shortest(self, monitor)?.map_err(|proof| proof.to_string()))
    }

    fn any_solution(&self, monitor: &mut Monitor) -> Result<SolutionOrProof<Slide>, Halt> {
        Ok(fast::any(self, monitor)?.map_err(|proof| proof.to_string()))
    }

    fn all_shortest(
        &self,
        length: u32,
        monitor: &mut Monitor,
    ) -> Result<Option<Solutions<Slide>>, Halt> {
        fast::all_shortest(self, length, monitor).map(Some)
    }
}

impl Scripting for Board {
    fn script_state(
        &self,
        engine: &mut Engine,
        monitor: &mut Monitor,
    ) -> Result<ScriptState, Halt> {
        script::board::state(self, engine, monitor)
    }
}

impl Rounds for Board {
    fn next_round(&self, end: Position, played: &[usize]) -> Option<Sketch> {
        Some(Board::next_round(self, &end.try_into().ok()?, played)?.into())
    }
}

impl Symmetries for Board {
    fn symmetry_key(&self) -> Option<Vec<u32>> {
        self.least_image()
    }
}

impl IndependentMoves for Board {
    fn may_swap(&self, one: Step, other: Step) -> bool {
        let slides = Slide::try_from(one).ok().zip(other.try_into().ok());
        slides.is_some_and(|(one, other)| one.may_swap(&other))
    }
}

impl NearWins for Board {
    fn why_not_won(&self, position: Position) -> Option<String> {
        let name = letter(self.yet_to_turn(&position.try_into().ok()?)?);
        Some(format!(
            "{name} is on its target, but does not count there until it has slid both across and \
             up or down."
        ))
    }
}

impl<State: Packed> Graph for BoardGraph<State> {
    fn position(&self, state: &State) -> Position {
        self.tokens(state).into()
    }

    fn most_positions(&self) -> f64 {
        self.placements()
    }
}

/// Lets a heuristic that reads tokens judge a graph's packed states.
struct Unpacking<'a, State>(&'a BoardGraph<State>, &'a dyn Heuristic<Tokens>);

impl<State: Packed> Heuristic<State> for Unpacking<'_, State> {
    fn estimate(&self, state: &State) -> Result<f64, Halt> {
        self.1.estimate(&self.0.tokens(state))
    }
}
