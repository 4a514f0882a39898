//! Road maps as a [`Domain`].

use itertools::Itertools;
use rhai::Engine;

use crate::map::estimates::{EstimateFaults, true_costs};
use crate::map::{Drive, MapSketch, PlaceId, RoadMap};
use crate::puzzle::abilities::{
    Abilities, Costs, GivenEstimates, KnownGoals, NamedPositions, OwnConventions, ScriptState,
    Scripting, Symmetries,
};
use crate::puzzle::domain::{
    Domain, Graph, GraphTask, KindInfo, Notation, Sketching, SolutionOrProof, Solving,
};
use crate::puzzle::kind::{Body, Kind, Position, Step};
use crate::puzzle::script;
use crate::search::conventions::Conventions;
use crate::search::support::all_shortest::Solutions;
use crate::search::{self, Cost, Halt, Heuristic, Monitor, Problem, Reversible, Stopped};

impl Domain for RoadMap {
    type Sketch = MapSketch;
    type Position = PlaceId;
    type Move = Drive;
    type HeuristicInput = PlaceId;

    const INFO: KindInfo = KindInfo {
        kind: Kind::Map,
        name: "map",
        in_words: "a map",
        noun: "map",
        blank_in_words: "An empty map to draw places and roads on",
        rule: "Follow the roads to a goal, at the lowest cost. The fewest roads may not be the \
               cheapest.",
        rules: &[
            "Maps",
            "A move follows a road to the next place, and costs the number on that road. A road \
             with an arrow goes one way only.",
            "The puzzle is won at a goal. The best solution is the cheapest, which need not have \
             the fewest roads.",
            "The number under a place is its estimate, h: a guess at the cost from there to a \
             goal.",
        ],
        printed_rules: "A move follows a road to the next place, and costs the number on that \
                        road. A road with an arrow goes one way only. Write the places that you \
                        go to, in order.",
        move_examples: "the name of a place",
        script_fields: &[
            ("state.name", "The place's name"),
            ("state.x, state.y", "Where it is drawn"),
            ("state.estimate", "The estimate that the map gives"),
            ("state.goals", "The goals, each with name, x and y"),
        ],
    };

    const ABILITIES: Abilities<Self> = Abilities {
        costs: Some(|map| map),
        given_estimates: Some(|map| map),
        named_positions: Some(|map| map),
        own_conventions: Some(|map| map),
        known_goals: Some(|map| map),
        symmetries: Some(|map| map),
        scripting: Some(|map| map),
        ..Abilities::NONE
    };

    fn first_position(&self) -> PlaceId {
        Problem::start(self)
    }

    fn starting_from(&self, &place: &PlaceId) -> Self {
        self.with_start(place)
    }

    fn moves(&self) -> Vec<Drive> {
        self.ids().map(|place| self.drive_to(place)).collect()
    }

    fn after(&self, &place: &PlaceId, drive: Drive) -> Option<PlaceId> {
        self.road(place, drive).map(|(to, _)| to)
    }

    fn why_illegal(_: &PlaceId, drive: Drive) -> String {
        format!("No road leads from there to {drive}.")
    }

    fn is_won(&self, place: &PlaceId) -> bool {
        self.is_goal(place)
    }

    fn numbers(&self) -> Vec<u32> {
        let mut numbers = vec![self.goals.len() as u32];
        numbers.extend(
            self.start
                .iter()
                .chain(&self.goals)
                .map(|place| place.0 as u32),
        );
        for road in self.roads.iter() {
            let thousandths = road.cost.in_units_of(-3) as u32;
            numbers.extend([
                road.from.0 as u32,
                road.to.0 as u32,
                thousandths,
                road.one_way.into(),
            ]);
            if !road.cost_fits_in_thousandths() {
                let bits = road.cost.as_f64().to_bits();
                numbers.extend([bits as u32, (bits >> 32) as u32]);
            }
        }
        numbers
    }
}

impl Sketching for RoadMap {
    fn blank() -> MapSketch {
        MapSketch::default()
    }

    fn from_sketch(sketch: &MapSketch) -> Result<Self, String> {
        Self::new(sketch.clone()).map_err(|fault| fault.to_string())
    }

    fn sketch(&self) -> &MapSketch {
        self
    }

    fn start(sketch: &MapSketch) -> PlaceId {
        sketch.start.unwrap_or_default()
    }
}

impl Notation for Drive {
    fn describe(self) -> String {
        format!("Go to {self}")
    }
}

impl Solving for RoadMap {
    fn with_graph<T: GraphTask>(
        &self,
        task: T,
        heuristic: &dyn Heuristic<PlaceId>,
        monitor: &mut Monitor,
    ) -> Result<T::Output, Halt> {
        let unit = self.cost_unit();
        monitor.set_cost_unit(unit);
        task.run(self, &InUnits { heuristic, unit }, monitor)
    }

    fn shortest(&self, monitor: &mut Monitor) -> Result<SolutionOrProof<Drive>, Stopped<Drive>> {
        monitor.set_cost_unit(self.cost_unit());
        Ok(search::ucs(self, monitor)?
            .ok_or_else(|| "No road leads from the start to a goal.".to_owned()))
    }

    fn any_solution(&self, monitor: &mut Monitor) -> Result<SolutionOrProof<Drive>, Halt> {
        Ok(self.shortest(monitor)?)
    }

    fn all_shortest(
        &self,
        _: u32,
        monitor: &mut Monitor,
    ) -> Result<Option<Solutions<Drive>>, Halt> {
        let costs = true_costs(self);
        let is_cheapest = |&from: &PlaceId, &drive: &Drive| {
            let (to, cost) = self.road(from, drive)?;
            Some(costs[to.0]? + cost == costs[from.0]?)
        };
        Solutions::along(
            self,
            |from, drive| is_cheapest(from, drive) == Some(true),
            monitor,
        )
        .map(Some)
    }
}

impl Costs for RoadMap {
    fn cost_of(&self, position: Position, step: Step) -> Option<Cost> {
        let (_, cost) = self.road(position.try_into().ok()?, step.try_into().ok()?)?;
        Some(cost)
    }

    fn has_one_cost(&self) -> bool {
        self.roads.iter().map(|road| road.cost).all_equal()
    }
}

impl GivenEstimates for RoadMap {
    fn overestimate(&self) -> Option<String> {
        let &(place, cost) = EstimateFaults::of(self).too_high.first()?;
        let place = self.place(place);
        Some(format!(
            "The estimate of {} is {}, but a goal can be reached from there for {cost}.",
            place.name, place.estimate
        ))
    }

    fn inconsistency(&self) -> Option<String> {
        let &(road, from, to) = EstimateFaults::of(self).inconsistent.first()?;
        let [from, to] = [from, to].map(|place| self.place(place));
        Some(format!(
            "The estimate falls from {} at {} to {} at {}, though the road costs only {}.",
            from.estimate, from.name, to.estimate, to.name, self.roads[road].cost
        ))
    }
}

impl NamedPositions for RoadMap {
    fn name_of(&self, position: Position) -> Option<String> {
        Some(self.place(position.try_into().ok()?).name.to_string())
    }
}

impl OwnConventions for RoadMap {
    fn conventions(&self) -> Conventions {
        self.conventions
    }

    fn under(&self, conventions: Conventions) -> Body {
        self.with_conventions(conventions).into()
    }
}

impl KnownGoals for RoadMap {
    fn goals(&self) -> Vec<Position> {
        self.goals.iter().map(|&goal| goal.into()).collect()
    }
}

/// Where a map's places are drawn does not change how it plays.
impl Symmetries for RoadMap {
    fn symmetry_key(&self) -> Option<Vec<u32>> {
        Some(self.numbers())
    }
}

impl Scripting for RoadMap {
    fn script_state(&self, engine: &mut Engine, _: &mut Monitor) -> Result<ScriptState, Halt> {
        Ok(script::map::state(self, engine))
    }
}

impl Graph for RoadMap {
    fn cost_unit(&self) -> f64 {
        self.unit().per_cost_of_one()
    }

    fn rounding_error(&self) -> f64 {
        self.unit().rounding_error(self.sketch().places.len())
    }

    fn exact_cost(&self, &place: &PlaceId, &drive: &Drive) -> Cost {
        self.road(place, drive).map_or(Cost::ZERO, |(_, cost)| cost)
    }

    fn position(&self, &place: &PlaceId) -> Position {
        place.into()
    }

    fn most_positions(&self) -> f64 {
        self.sketch().places.len() as f64
    }

    fn name_rank(&self, &place: &PlaceId) -> u32 {
        RoadMap::name_rank(self, place)
    }

    fn reversible(&self) -> Option<&dyn Reversible<State = PlaceId, Move = Drive>> {
        Some(self)
    }
}

/// A heuristic whose estimates are counted in the unit of the map's graph.
struct InUnits<'a> {
    heuristic: &'a dyn Heuristic<PlaceId>,
    unit: f64,
}

impl Heuristic<PlaceId> for InUnits<'_> {
    fn estimate(&self, place: &PlaceId) -> Result<f64, Halt> {
        let estimate = self.heuristic.estimate(place)?;
        // A finite estimate must stay finite, also when it is weighted, or its place would be
        // dropped.
        Ok(if estimate.is_finite() {
            (estimate * self.unit).round().min(1e300)
        } else {
            estimate
        })
    }
}
