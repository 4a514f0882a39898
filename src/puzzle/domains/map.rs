//! Road maps as a [`Domain`].

use itertools::Itertools;
use rhai::Engine;

use crate::map::estimates::{EstimateFaults, true_costs};
use crate::map::{Cost, Drive, MapSketch, PlaceId, RoadMap};
use crate::puzzle::domain::{
    Domain, Graph, GraphTask, Identity, KindInfo, Mistakes, Notation, ScriptState, Scripting,
    Sketching, SolutionOrProof, Solving,
};
use crate::puzzle::kind::{Kind, Position};
use crate::puzzle::script;
use crate::search::support::all_shortest::Solutions;
use crate::search::{self, Halt, Heuristic, Monitor, Problem, Reversible, Stopped};

/// A map's graph counts in thousandths.
const UNIT: f64 = Cost::ONE.0 as f64;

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
        rule: "Follow the roads to a goal, at the lowest cost. The fewest roads may not be the cheapest.",
        rules: &[
            "Maps",
            "A move follows a road to the next place, and costs the number on that road. A road with an arrow goes one way only.",
            "The puzzle is won at a goal. The best solution is the cheapest, which need not have the fewest roads.",
            "The number under a place is its estimate, h: a guess at the cost from there to a goal.",
        ],
        printed_rules: "A move follows a road to the next place, and costs the number on that road. A road with an arrow goes one way only. Write the places that you go to, in order.",
        move_examples: "the name of a place",
        reversible: false,
        searches_backward: true,
        has_costs: true,
        growth: None,
        script_fields: &[
            ("state.name", "The place's name"),
            ("state.x, state.y", "Where it is drawn"),
            ("state.estimate", "The estimate that the map gives"),
            ("state.goals", "The goals, each with name, x and y"),
        ],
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

    fn cost(&self, &place: &PlaceId, drive: Drive) -> Cost {
        self.road(place, drive).map_or(Cost::ZERO, |(_, cost)| cost)
    }

    fn is_won(&self, place: &PlaceId) -> bool {
        self.is_goal(place)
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

impl Notation for RoadMap {
    fn describe(drive: Drive) -> String {
        format!("Go to {drive}")
    }

    fn name_of(&self, &place: &PlaceId) -> Option<String> {
        Some(self.place(place).name.to_string())
    }
}

impl Solving for RoadMap {
    fn with_graph<T: GraphTask>(
        &self,
        task: T,
        heuristic: &dyn Heuristic<PlaceId>,
        monitor: &mut Monitor,
    ) -> Result<T::Output, Halt> {
        monitor.set_cost_unit(UNIT);
        task.run(self, &InThousandths(heuristic), monitor)
    }

    fn shortest(&self, monitor: &mut Monitor) -> Result<SolutionOrProof<Drive>, Stopped<Drive>> {
        monitor.set_cost_unit(UNIT);
        Ok(search::ucs(self, monitor)?
            .ok_or_else(|| "No road leads from the start to a goal.".to_owned()))
    }

    fn any_solution(&self, monitor: &mut Monitor) -> Result<SolutionOrProof<Drive>, Halt> {
        Ok(self.shortest(monitor)?)
    }

    fn all_shortest(&self, _: u32, _: &mut Monitor) -> Result<Option<Solutions<Drive>>, Halt> {
        let costs = true_costs(self);
        Ok(Some(Solutions::of_exact_costs(
            self,
            self.ids().collect(),
            |place| Some(costs[place.0]?.0),
        )))
    }

    fn has_one_cost(&self) -> bool {
        self.roads.iter().map(|road| road.cost).all_equal()
    }

    fn given_overestimate(&self) -> Option<String> {
        let &(place, cost) = EstimateFaults::of(self).too_high.first()?;
        let place = self.place(place);
        Some(format!(
            "The estimate of {} is {}, but a goal can be reached from there for {cost}.",
            place.name, place.estimate
        ))
    }
}

impl Scripting for RoadMap {
    fn script_state(&self, engine: &mut Engine, _: &mut Monitor) -> Result<ScriptState, Halt> {
        Ok(script::map::state(self, engine))
    }
}

impl Mistakes for RoadMap {
    fn reversed(drive: Drive) -> Drive {
        drive
    }

    fn why_illegal(_: &PlaceId, drive: Drive) -> String {
        format!("No road leads from there to {drive}.")
    }
}

impl Identity for RoadMap {
    fn numbers(&self) -> Vec<u32> {
        let ends = self
            .start
            .iter()
            .chain(&self.goals)
            .map(|place| place.0 as u32);
        let roads = self.roads.iter().flat_map(|road| {
            [
                road.from.0 as u32,
                road.to.0 as u32,
                road.cost.0 as u32,
                road.one_way.into(),
            ]
        });
        std::iter::once(self.goals.len() as u32)
            .chain(ends)
            .chain(roads)
            .collect()
    }
}

impl Graph for RoadMap {
    const COST_UNIT: f64 = UNIT;

    fn position(&self, &place: &PlaceId) -> Position {
        place.into()
    }

    fn reversible(&self) -> Option<&dyn Reversible<State = PlaceId, Move = Drive>> {
        Some(self)
    }
}

struct InThousandths<'a>(&'a dyn Heuristic<PlaceId>);

impl Heuristic<PlaceId> for InThousandths<'_> {
    fn estimate(&self, place: &PlaceId) -> Result<f64, Halt> {
        Ok((self.0.estimate(place)? * UNIT).round())
    }
}
