//! Puzzles and positions in words, for a screen reader.

use itertools::Itertools;

use crate::globe::{Arrangement, PLACES, Ring};
use crate::map::MapSketch;
use crate::search::Cost;
use crate::slide::{Direction, Goal, Layout, Obstruction, Square, letter};
use crate::system::words::counted;

/// The most items that are read out in one list. The editor's cursor can still describe any square.
const MOST_LISTED: usize = 80;

/// "3 obstacles: a, b, c.", or nothing for an empty list.
fn list(noun: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items = items.take(MOST_LISTED + 1).collect_vec();
    match items.len() {
        0 => None,
        count @ ..=MOST_LISTED => Some(format!("{}: {}.", counted(count, noun), items.join("; "))),
        _ => {
            let first = counted(MOST_LISTED, noun);
            Some(format!(
                "The first {first}: {}.",
                items[..MOST_LISTED].join("; ")
            ))
        }
    }
}

/// A target with its owner. In a game of rounds, also its symbol and whether it counts now.
fn target(layout: &Layout, index: usize) -> String {
    let mut words = "target".to_owned();
    if let Goal::Only(active) = layout.goal {
        let symbol = layout.symbol_of(index).to_string().to_lowercase();
        let role = if index == active {
            "this round's"
        } else {
            "waiting"
        };
        words = format!("{role} {symbol} target");
    }
    words.extend(
        layout.targets[index]
            .owner
            .map(|owner| format!(" for {}", letter(owner))),
    );
    words
}

/// Where each token stands.
pub(super) fn tokens(tokens: &[Square]) -> String {
    let each = (0..)
        .zip(tokens)
        .map(|(token, at)| format!("{} at {at}.", letter(token)));
    each.format(" ").to_string()
}

pub(super) fn board(layout: &Layout) -> String {
    let size = format!(
        "A board {} wide and {} high. A square is its column and then its row, from 0 at the top \
         left.",
        layout.width(),
        layout.height()
    );
    let targets = layout.targets.iter().enumerate();
    let targets = targets.map(|(index, own)| format!("{} at {}", target(layout, index), own.at));
    let obstacles = layout.obstructions().filter_map(|own| match own {
        Obstruction::Obstacle(at) => Some(at.to_string()),
        _ => None,
    });
    let walls = layout.obstructions().filter_map(|own| match own {
        Obstruction::EastWall(at) => Some(format!("right of {at}")),
        Obstruction::SouthWall(at) => Some(format!("below {at}")),
        Obstruction::Obstacle(_) => None,
    });
    let lists = [
        list("target", targets),
        list("obstacle", obstacles),
        list("wall", walls),
    ];
    std::iter::once(size)
        .chain(lists.into_iter().flatten())
        .join(" ")
}

/// A square, what is on it, and the walls around it.
pub(crate) fn square(layout: &Layout, at: Square) -> String {
    let things = [
        layout.is_obstacle(at).then(|| "obstacle".to_owned()),
        layout
            .token_at(at)
            .map(|token| format!("token {}", letter(token))),
        layout.target_at(at).map(|index| target(layout, index)),
    ];
    let mut things = things.into_iter().flatten().collect_vec();
    if things.is_empty() {
        things.push("empty".to_owned());
    }
    for (side, name) in [
        (Direction::Left, "on the left"),
        (Direction::Right, "on the right"),
        (Direction::Up, "above"),
        (Direction::Down, "below"),
    ] {
        if layout.contains(at.step(side)) && layout.has(Obstruction::wall(at, side)) {
            things.push(format!("wall {name}"));
        }
    }
    format!("{at}: {}", things.join(", "))
}

pub(super) fn tiles_at_home(tiles: &Arrangement) -> String {
    format!("{} of {PLACES} tiles are at home.", tiles.count_at_home())
}

/// The tiles of each ring that are not at home.
pub(super) fn globe(tiles: &Arrangement) -> String {
    let ring = |ring: Ring| {
        let places = ring.places().into_iter();
        let away = places.filter(|&place| tiles.home_of(place) != place);
        let away = away.map(|at| format!("{} at {}", tiles.home_of(at).label(), at.label()));
        let away = list("stray tile", away).unwrap_or("no stray tile.".to_owned());
        format!("{} has {away}", ring.title())
    };
    let rings = Ring::ALL.map(ring).join(" ");
    format!("A globe of three rings. A tile is named for its home. {rings}")
}

pub(super) fn map(sketch: &MapSketch) -> String {
    let name = |place| sketch.place(place).name;
    let roads = sketch.roads.iter().map(|road| {
        let way = if road.one_way { "one way to" } else { "to" };
        format!(
            "{} {way} {}, cost {}",
            name(road.from),
            name(road.to),
            road.cost
        )
    });
    let goals = sketch.goals.iter().map(|&goal| name(goal).to_string());
    let size = format!("A map of {}.", counted(sketch.places.len(), "place"));
    let start = sketch
        .start
        .map(|start| format!("The start is {}.", name(start)));
    let estimated = sketch
        .places
        .iter()
        .filter(|place| place.estimate != Cost::ZERO);
    let estimates = estimated.map(|place| format!("{} {}", place.name, place.estimate));
    let lists = [
        start,
        list("goal", goals),
        list("road", roads),
        list("estimate", estimates),
    ];
    std::iter::once(size)
        .chain(lists.into_iter().flatten())
        .join(" ")
}
