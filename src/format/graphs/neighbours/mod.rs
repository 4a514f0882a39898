//! A line for each place, with the places one road on: `Arad: Sibiu,140 Zerind,75`. The start and
//! the goals may stand on two lines above. Roads go one way.

mod list;

use hashbrown::HashSet;
use itertools::Itertools;

use self::list::{Heads, is_paired, items, tokens};
use super::builder::{MapBuilder, looks_like_number};
use super::directives::{self, Directive};
use super::fields::{self, SAMPLE, expected, on_line, words};
use crate::format::Error;
use crate::format::text::{excerpt, is_space};
use crate::map::{MAX_PLACES, MAX_ROADS, MapFault};

const A_LIST: &str = "a place and its neighbours, such as `Arad: Sibiu,140 Zerind,75`";
/// What heads a line that describes the graph, and is no place's list.
const LABELS: [&str; 6] = [
    "graph",
    "adjacency list",
    "node",
    "nodes",
    "vertices",
    "edges",
];
const MAX_LINES: usize = MAX_PLACES + MAX_ROADS;

/// The place, and the list of its neighbours.
fn split(line: &str) -> Option<(&str, &str)> {
    let (place, list) = line.split_once(':')?;
    let is_a_road = ["->", "--", "→", " - "]
        .iter()
        .any(|arrow| place.contains(arrow));
    (!is_a_road && place.contains(char::is_alphanumeric)).then(|| {
        (
            place.trim_matches(|letter| is_space(letter) || "\"'".contains(letter)),
            list,
        )
    })
}

/// The lines that may be lists of neighbours, among the first `most` above any estimates. A place
/// may be called Start or Goal, so its list must be told from a line that names the start or the
/// goals.
fn list_lines(text: &str, most: usize) -> Vec<(usize, &str)> {
    let mut lines = fields::lines(text)
        .take_while(|(_, line)| !matches!(Directive::of(line), Some(Directive::EstimatesBelow)))
        .take(most)
        .collect_vec();
    let plain = lines
        .iter()
        .filter(|(_, line)| Directive::of(line).is_none());
    let (heads, lists): (Heads, Vec<_>) = plain.filter_map(|(_, line)| split(line)).unzip();
    let neighbours: HashSet<&str> = lists.into_iter().flat_map(tokens).collect();
    lines.retain(|(_, line)| {
        let Some((place, list)) = split(line) else {
            return Directive::of(line).is_none();
        };
        let is_led_to = neighbours.contains(place) && list.trim() != place;
        let Some(directive) = Directive::of(line) else {
            return is_led_to || !LABELS.contains(&place.to_lowercase().as_str());
        };
        match directive {
            Directive::Start(start) if is_paired(start) || items(start).count() > 1 => true,
            Directive::Start(start) => {
                let has_cost = tokens(start).skip(1).any(looks_like_number);
                is_led_to || has_cost && !heads.contains(start) && !heads.is_empty()
            }
            Directive::Goals(goals) => is_led_to || is_paired(goals),
            Directive::Estimates(_) | Directive::EstimatesBelow => false,
        }
    });
    lines
}

pub(in crate::format) fn recognises(text: &str) -> bool {
    let sample = list_lines(text, SAMPLE);
    let lists = sample
        .iter()
        .filter_map(|(_, line)| split(line))
        .collect_vec();
    let heads: Heads = lists.iter().map(|(place, _)| *place).collect();
    let names_a_place = |(_, list): &(&str, &str)| {
        let is_name_and_cost = |(name, cost)| !looks_like_number(name) && looks_like_number(cost);
        let first = || tokens(list).take(SAMPLE);
        first().chain(items(list)).any(|name| heads.contains(name))
            || first().tuple_windows().any(is_name_and_cost) && list.contains([',', '('])
            || is_paired(list) && tokens(list).all(looks_like_number)
    };
    !lists.is_empty()
        && lists.len() + 4 >= sample.len()
        && 3 * lists.len() >= sample.len()
        && lists.iter().any(names_a_place)
}

/// Whether the lists hold costs beside the names.
fn is_weighted(lists: &[String], heads: &Heads) -> Result<bool, Error> {
    let all_tokens = || lists.iter().flat_map(|list| tokens(list));
    if lists.iter().any(|list| is_paired(list)) {
        return Ok(all_tokens().any(looks_like_number));
    }
    if !heads.iter().all(|place| looks_like_number(place)) {
        // In `Room 1: Room 2, Room 3` the numbers are parts of the names.
        let is_numbered_place =
            |item: &str| heads.contains(item) && tokens(item).skip(1).any(looks_like_number);
        let are_costs = |list: &String| !items(list).any(is_numbered_place);
        let is_cost = |token| looks_like_number(token) && !heads.contains(token);
        return Ok(all_tokens().any(is_cost) && lists.iter().all(are_costs));
    }
    // The places are numbered, so `1: 2,3` could be one road or two.
    if lists
        .iter()
        .all(|list| tokens(list).count().is_multiple_of(2))
        && !all_tokens().all(|token| heads.contains(token))
    {
        let cause = "the places are numbers, so it is unclear which numbers are costs: write each \
                     road as `2(4)`";
        return Err(Error::new(cause));
    }
    Ok(false)
}

pub(in crate::format) fn read(text: &str, map: &mut MapBuilder) -> Result<(), Error> {
    if fields::lines(text).nth(MAX_LINES).is_some() {
        return Err(Error::new(MapFault::TooLarge));
    }
    let lines = list_lines(text, MAX_LINES);
    let first_list = lines.iter().position(|(_, line)| split(line).is_some());
    let (above, lists) = lines.split_at(first_list.unwrap_or(lines.len()));
    add_roads(lists, map)?;
    // Of the lines above, the last two name the start and the goals if they begin with places.
    let is_place = |name: &str| map.find(name).is_some();
    let mut titles = above;
    if let [before @ .., (start_line, start), (goals_line, goals)] = titles
        && (is_place(start) || words(goals).all(is_place))
    {
        map.sketch.start = Some(directives::place(start, *start_line, map)?);
        let goals = directives::places(goals, *goals_line, map)?;
        map.sketch.goals = goals.into_iter().unique().collect();
        titles = before;
    }
    if let Some((number, line)) = titles.iter().find(|(_, line)| map.could_be_a_road(line)) {
        return Err(expected(*number, A_LIST, line));
    }
    let others = fields::lines(text).filter(|line| lists.binary_search(line).is_err());
    directives::read(others, map)
}

fn add_roads(lines: &[(usize, &str)], map: &mut MapBuilder) -> Result<(), Error> {
    let split_line = |&(number, line)| split(line).ok_or_else(|| expected(number, A_LIST, line));
    let (places, lists): (Vec<_>, Vec<_>) = lines.iter().map(split_line).try_collect()?;
    let heads: Heads = places.iter().copied().collect();
    let lists = lists
        .iter()
        .map(|own| list::tidied(own, &heads))
        .collect_vec();
    let is_weighted = is_weighted(&lists, &heads)?;
    let has_numbered_names = heads
        .iter()
        .any(|head| tokens(head).skip(1).any(looks_like_number));
    for (&(number, line), place) in lines.iter().zip(&places) {
        if line.contains('=') && !heads.contains("h") && tokens(line).contains(&"h") {
            let cause = "`h` is no place. List the estimates apart, after a line `heuristic:`";
            return Err(Error::at(number, cause));
        }
        if place.contains(',') {
            let cause = "in a list of neighbours, a place's name cannot have a comma";
            return Err(Error::at(number, cause));
        }
        map.place(place).map_err(on_line(number))?;
    }
    for (&(number, _), place, own) in itertools::izip!(lines, places, &lists) {
        let mut add = |to: &str, cost: Option<&str>| map.road([place, to], cost, Some(true));
        let added = if is_weighted {
            list::pairs(own, &heads, has_numbered_names)
                .and_then(|pairs| pairs.iter().try_for_each(|[to, cost]| add(to, Some(cost))))
        } else {
            let names = list::names(own, &heads);
            names.into_iter().try_for_each(|to| add(to, None))
        };
        added.map_err(on_line(number))?;
    }
    refuse_unjoined(heads.len(), map)
}

/// Refuses lists such as `Node A: B` and `Node B: C`, in which no road leads to a place that heads
/// a line, only because those are written otherwise. They are the first `heads` places of the map.
fn refuse_unjoined(heads: usize, map: &MapBuilder) -> Result<(), Error> {
    if map.sketch.roads.iter().any(|road| road.to.0 < heads) {
        return Ok(());
    }
    for head in map.sketch.places.iter().take(heads) {
        let is_neighbour = |word: &&str| map.find(word).is_some_and(|id| id.0 >= heads);
        if let Some(word) = tokens(&head.name).find(is_neighbour) {
            let [head, word] = [&*head.name, word].map(excerpt);
            let cause = format!("{head} and {word} would be two places: write both alike");
            return Err(Error::new(cause));
        }
    }
    Ok(())
}
