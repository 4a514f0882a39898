//! The three-ring globe as a [`Domain`].

use rhai::Engine;

use crate::globe::fast::breadth_first::BreadthFirstOrder;
use crate::globe::fast::table_cache::TABLES;
use crate::globe::{Arrangement, Globe, GlobeGraph, Pairs, Place, Turn, fast};
use crate::puzzle::abilities::{
    Abilities, Growth, KnownGoals, RegularGrowth, ScriptState, Scripting, SolvabilityTest,
    Symmetries, Undoable,
};
use crate::puzzle::domain::{
    Domain, Graph, GraphTask, KindInfo, Notation, Sketching, SolutionOrProof, Solving,
};
use crate::puzzle::{Kind, Move, Position, Step, script};
use crate::search::{Bug, Counters, Halt, Heuristic, Monitor, Reversible, Stopped};

/// There are 15! orders of the pairs, times 2¹⁴ ways to flip them.
const POSITIONS: f64 = 21_424_936_845_312_000.0;

impl Domain for Globe {
    type Sketch = Self;
    type Position = Arrangement;
    type Move = Turn;
    type HeuristicInput = Pairs;
    const INFO: KindInfo = KindInfo {
        kind: Kind::Globe,
        name: "globe",
        in_words: "a globe",
        noun: "globe",
        blank_in_words: "A solved globe to scramble",
        rule: "A move turns one ring by one tile. Bring every tile home.",
        rules: &[
            "The globe",
            "Three rings of 12 tiles cross at six places. A move turns one ring by one tile: an \
             increment (+) carries the tiles to the right in the flat view, and a decrement (−) \
             to the left.",
            "The puzzle is won when every tile is home. A place is a latitude and a longitude, \
             with latitude 0 at the north pole. A tile has the colour and the name of its home, \
             such as 60-90, and a tick when it is there. The body under the rings never moves.",
            "Opposite tiles always stay opposite, so some arrangements can never be solved.",
        ],
        printed_rules: "Three rings of 12 tiles cross at six places. A place is named by its \
                        latitude and longitude, and a tile for the place where it belongs. A move \
                        turns one ring by one tile: + carries its tiles to the right in the \
                        strips below, and - to the left. Write a move as lon0 (longitude 0/180), \
                        lon90 (longitude 90/270) or eq (the equator), and its sign, such as eq+.",
        move_examples: "a move like `lon0+`, `eq-`, `Increment Long 90/270` or `decrement equator`",
        script_fields: &[
            ("state.tiles", "The 30 tiles"),
            ("tile.lat, tile.lon", "Where it is, in degrees"),
            ("tile.target_lat, tile.target_lon", "Where it belongs"),
            ("tile.distance", "The turns that this tile alone needs"),
            (
                "state.turns_for(\"NP 30-0\")",
                "The turns that up to five named tiles need",
            ),
        ],
    };

    const ABILITIES: Abilities<Self> = Abilities {
        known_goals: Some(|globe| globe),
        undoable: Some(|globe| globe),
        symmetries: Some(|globe| globe),
        solvability_test: Some(|globe| globe),
        regular_growth: Some(|globe| globe),
        scripting: Some(|globe| globe),
        ..Abilities::NONE
    };

    fn first_position(&self) -> Arrangement {
        self.tiles
    }

    fn starting_from(&self, &tiles: &Arrangement) -> Self {
        Self {
            tiles,
            ..self.clone()
        }
    }

    fn moves(&self) -> Vec<Turn> {
        Turn::ALL.into()
    }

    fn after(&self, tiles: &Arrangement, turn: Turn) -> Option<Arrangement> {
        Some(tiles.after(turn))
    }

    fn is_won(&self, tiles: &Arrangement) -> bool {
        tiles.is_solved()
    }

    fn numbers(&self) -> Vec<u32> {
        Place::all()
            .map(|home| self.tiles.place_of(home).index() as u32)
            .collect()
    }
}

impl Sketching for Globe {
    fn blank() -> Self {
        Self::new(Arrangement::solved())
    }

    fn from_sketch(globe: &Self) -> Result<Self, String> {
        Ok(globe.clone())
    }

    fn sketch(&self) -> &Self {
        self
    }

    fn start(globe: &Self) -> Arrangement {
        globe.tiles
    }
}

impl Notation for Turn {
    fn describe(self) -> String {
        let verb = if self.forward {
            "Increment"
        } else {
            "Decrement"
        };
        format!("{verb} {}", self.ring.name())
    }

    fn mistaken_direction(self) -> Self {
        self.reversed()
    }

    fn every_move() -> Vec<Turn> {
        Turn::ALL.into()
    }
}

impl Solving for Globe {
    fn with_graph<T: GraphTask>(
        &self,
        task: T,
        heuristic: &dyn Heuristic<Pairs>,
        monitor: &mut Monitor,
    ) -> Result<T::Output, Halt> {
        let start = Pairs::of(&self.tiles).map_err(|_| Bug::InvalidPuzzle)?;
        task.run(&GlobeGraph(start), heuristic, monitor)
    }

    fn shortest(&self, monitor: &mut Monitor) -> Result<SolutionOrProof<Turn>, Stopped<Turn>> {
        match Pairs::of(&self.tiles) {
            Ok(start) => Ok(Ok(fast::solve(start, monitor)?)),
            Err(impossible) => Ok(Err(impossible.to_string())),
        }
    }

    fn shared_bfs_counters(&self, monitor: &mut Monitor) -> Result<Option<Counters>, Halt> {
        let Ok(start) = Pairs::of(&self.tiles) else {
            return Ok(None);
        };
        let allowed = monitor.expansions_left();
        match TABLES.breadth_first(monitor)?.counters(start) {
            Some(counters) if counters.expanded <= allowed => Ok(Some(counters)),
            None if allowed > BreadthFirstOrder::EXPANSIONS => Ok(None),
            _ => Err(Halt::ExpansionLimit),
        }
    }

    fn shrink_tables(room: usize) {
        TABLES.shrink_to(room);
    }
}

impl Scripting for Globe {
    fn script_state(
        &self,
        engine: &mut Engine,
        monitor: &mut Monitor,
    ) -> Result<ScriptState, Halt> {
        Ok(script::globe::state(engine, monitor))
    }
}

impl KnownGoals for Globe {
    fn goals(&self) -> Vec<Position> {
        vec![Arrangement::solved().into()]
    }
}

impl Undoable for Globe {
    fn undo(&self, step: Step) -> Option<Step> {
        Some(Turn::try_from(step).ok()?.reversed().into())
    }
}

impl Symmetries for Globe {
    fn symmetry_key(&self) -> Option<Vec<u32>> {
        self.tiles.least_image()
    }
}

impl SolvabilityTest for Globe {
    fn why_unsolvable(&self) -> Option<String> {
        Some(self.tiles.check().err()?.to_string())
    }
}

impl RegularGrowth for Globe {
    fn growth(&self) -> Growth {
        Growth {
            positions_per_move: 4.68,
            paths_per_move: 4.95,
            positions: POSITIONS,
        }
    }
}

impl Move {
    /// The name of the ring that the move turns, if it is a move of the globe.
    pub(crate) fn ring(self) -> Option<&'static str> {
        Some(Turn::try_from(self.0).ok()?.ring.name())
    }
}

impl From<Pairs> for Position {
    fn from(pairs: Pairs) -> Self {
        pairs.arrangement().into()
    }
}

impl Graph for GlobeGraph {
    fn position(&self, &state: &Pairs) -> Position {
        state.into()
    }

    fn most_positions(&self) -> f64 {
        POSITIONS
    }

    fn reversible(&self) -> Option<&dyn Reversible<State = Pairs, Move = Turn>> {
        Some(self)
    }
}
