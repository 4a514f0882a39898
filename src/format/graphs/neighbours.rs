//! A line for each place, with the places one road on: `Arad: Sibiu,140 Zerind,75`. The start and
//! the goals may stand on two lines above. Roads go one way.

use hashbrown::HashSet;
use itertools::Itertools;

use super::builder::{MapBuilder, looks_like_number};
use super::directives::{self, Directive};
use super::fields::{self, SAMPLE, expected, on_line, words};
use crate::format::Error;
use crate::format::text::is_space;
use crate::map::{MAX_PLACES, MAX_ROADS, MapFault};

const A_LIST: &str = "a place and its neighbours, such as `Arad: Sibiu,140 Zerind,75`";

/// The place, and the list of its neighbours.
fn split(line: &str) -> Option<(&str, &str)> {
    let (place, list) = line.split_once(':')?;
    let is_a_road = ["->", "--", "→", " - "]
        .iter()
        .any(|arrow| place.contains(arrow));
    (!is_a_road && place.contains(char::is_alphanumeric))
        .then(|| (place.trim_matches(is_space), list))
}

/// The names and numbers of a list.
fn tokens(list: &str) -> impl Iterator<Item = &str> {
    let is_gap = |letter: char| is_space(letter) || ",;:=()[]{}\"".contains(letter);
    list.split(is_gap)
        .map(|token| token.trim_matches('\''))
        .filter(|token| !token.is_empty())
}

/// The lines before any estimates, without those that name the start or the goals. A place may be
/// called Start, so a line with a cost in it does not count as naming the start.
fn list_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    fields::lines(text)
        .take_while(|(_, line)| !matches!(Directive::of(line), Some(Directive::Estimates)))
        .filter(|(_, line)| !is_directive(line))
}

fn is_directive(line: &str) -> bool {
    let has_cost = |(_, list)| {
        tokens(list).skip(1).any(looks_like_number) && !tokens(list).all(looks_like_number)
            || is_paired(list)
    };
    Directive::of(line).is_some() && !split(line).is_some_and(has_cost)
}

/// Whether a list plainly holds pairs, as `2,4 3,9` or `2(4)` do, even if its names are numbers.
fn is_paired(list: &str) -> bool {
    let is_pair = |word: &str| tokens(word).count() == 2;
    list.contains(['(', ':', '=']) || words(list).count() > 1 && words(list).all(is_pair)
}

pub(in crate::format) fn recognises(text: &str) -> bool {
    let sample = list_lines(text).take(SAMPLE).collect_vec();
    let lists = sample
        .iter()
        .filter_map(|(_, line)| split(line))
        .collect_vec();
    let places: HashSet<&str> = lists.iter().map(|(place, _)| *place).collect();
    let names_a_place = |(_, list): &(&str, &str)| {
        let is_name_and_cost = |(name, cost)| !looks_like_number(name) && looks_like_number(cost);
        tokens(list)
            .take(SAMPLE)
            .any(|token| places.contains(token))
            || tokens(list)
                .take(SAMPLE)
                .tuple_windows()
                .any(is_name_and_cost)
                && list.contains([',', '('])
            || is_paired(list) && tokens(list).all(looks_like_number)
    };
    !lists.is_empty()
        && lists.len() + 4 >= sample.len()
        && 3 * lists.len() >= sample.len()
        && lists.iter().any(names_a_place)
}

/// Whether the lists hold costs beside the names.
fn is_weighted(lists: &[(usize, &str, &str)]) -> Result<bool, Error> {
    let places: HashSet<&str> = lists.iter().map(|(_, place, _)| *place).collect();
    let all_tokens = || lists.iter().flat_map(|(_, _, list)| tokens(list));
    if lists.iter().any(|(_, _, list)| is_paired(list)) {
        return Ok(all_tokens().any(looks_like_number));
    }
    if !places.iter().all(|place| looks_like_number(place)) {
        return Ok(all_tokens().any(|token| looks_like_number(token) && !places.contains(token)));
    }
    // The places are numbered, so `1: 2,3` could be one road or two.
    if lists
        .iter()
        .all(|(_, _, list)| tokens(list).count().is_multiple_of(2))
        && !all_tokens().all(|token| places.contains(token))
    {
        let cause = "the places are numbers, so it is unclear which numbers are costs: write each \
                     road as `2(4)`";
        return Err(Error::new(cause));
    }
    Ok(false)
}

pub(in crate::format) fn read(text: &str, map: &mut MapBuilder) -> Result<(), Error> {
    let mut lines = list_lines(text).peekable();
    let above = lines
        .peeking_take_while(|(_, line)| split(line).is_none())
        .collect_vec();
    let list = |(number, line)| {
        split(line)
            .map(|(place, list)| (number, place, list))
            .ok_or_else(|| expected(number, A_LIST, line))
    };
    let lists: Vec<_> = lines
        .take(MAX_PLACES + MAX_ROADS + 1)
        .map(list)
        .try_collect()?;
    if lists.len() > MAX_PLACES + MAX_ROADS {
        return Err(Error::new(MapFault::TooLarge));
    }
    let is_weighted = is_weighted(&lists)?;
    for &(number, place, _) in &lists {
        map.place(place).map_err(on_line(number))?;
    }
    for (number, place, list) in lists {
        let add = if is_weighted { add_pairs } else { add_names };
        add(place, list, map).map_err(on_line(number))?;
    }
    // Of the lines above, the last two name the start and the goals if they begin with places.
    let is_place = |name: &str| map.find(name).is_some();
    let mut titles = &above[..];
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
    let is_list_of_start = |line: &str| Directive::of(line).is_some() && !is_directive(line);
    directives::read(
        fields::lines(text).filter(|(_, line)| !is_list_of_start(line)),
        map,
    )
}

/// Adds the roads of a list in which each name, of one word or several, is followed by its cost.
fn add_pairs(place: &str, list: &str, map: &mut MapBuilder) -> Result<(), Error> {
    let mut tokens = tokens(list).peekable();
    while let Some(first) = tokens.next() {
        let rest = tokens.peeking_take_while(|token| !looks_like_number(token));
        let name = std::iter::once(first).chain(rest).take(60).join(" ");
        let cost = tokens.next().ok_or_else(|| {
            Error::new(format!(
                "expected a place and then its cost, but found only {}",
                crate::format::text::excerpt(&name)
            ))
        })?;
        map.road([place, &name], Some(cost), Some(true))?;
    }
    Ok(())
}

fn add_names(place: &str, list: &str, map: &mut MapBuilder) -> Result<(), Error> {
    let list = list.trim_matches(|letter: char| is_space(letter) || "[]{}".contains(letter));
    let has_commas = list.contains([',', ';']) || map.find(list).is_some();
    let is_gap = |letter: char| {
        if has_commas {
            ",;".contains(letter)
        } else {
            is_space(letter)
        }
    };
    for name in list
        .split(is_gap)
        .map(|name| name.trim_matches([' ', '"', '\'']))
        .filter(|name| !name.is_empty())
    {
        map.road([place, name], None, Some(true))?;
    }
    Ok(())
}
